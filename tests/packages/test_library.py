"""C programs are built against each package's library, by the files that it has for their tools."""

import shlex
import shutil
import unittest

from systems import NATIVE, PLATFORMS, RUNNABLE, TOP, WORK, fresh, launcher, program, run, unpacked

ZIG_TARGETS = {
    "linux-x64": "x86_64-linux-gnu.2.28",
    "linux-arm64": "aarch64-linux-gnu.2.28",
    "macos-arm64": "aarch64-macos",
    "macos-x64": "x86_64-macos",
    "windows-x64": "x86_64-windows-gnu",
}


def build(platform, source):
    package, folder = unpacked(platform), fresh(WORK / f"program-{platform}")
    flags, _ = run(
        "pkg-config",
        "--cflags",
        "--libs",
        "celtree-render",
        env={"PKG_CONFIG_LIBDIR": (package / "lib/pkgconfig").as_posix(), "PKG_CONFIG_PATH": ""},
    )
    if "windows" in platform:
        shutil.copy(package / "bin/libceltree-0.dll", folder)
    else:
        flags += " " + shlex.quote(f"-Wl,-rpath,{package}/lib")
    compiler = ["gcc"] if NATIVE else ["zig", "cc", "-O2", "-target", ZIG_TARGETS[platform]]
    run(*compiler, source, *shlex.split(flags), "-o", folder / program(platform, "sample"))
    return folder / program(platform, "sample")


class Library(unittest.TestCase):
    def test_a_program_shares_the_library_s_cairo(self):
        for platform in RUNNABLE if NATIVE else PLATFORMS:
            with self.subTest(platform):
                sample = build(platform, TOP / "tests/packages/embed.c")
                if platform in RUNNABLE:
                    run(*launcher(platform), sample)

    def test_a_sample_draws_the_same_file_everywhere(self):
        pictures = set()
        for platform in RUNNABLE:
            sample = build(platform, TOP / "samples/hello.c")
            run(*launcher(platform), sample, cwd=sample.parent)
            pictures.add((sample.parent / "hello.png").read_bytes())
        self.assertEqual([picture[1:4] for picture in pictures], [b"PNG"])

    @unittest.skipIf(NATIVE == "windows-x64", "Windows would have to be told where the DLL is")
    def test_cmake_finds_it(self):
        package, folder = unpacked(NATIVE or "linux-x64"), fresh(WORK / "cmake")
        (folder / "CMakeLists.txt").write_text(
            f"""cmake_minimum_required(VERSION 3.16)
project(sample C)
find_package(celtree 0.3 REQUIRED)
add_executable(sample "{TOP}/tests/packages/embed.c")
target_link_libraries(sample celtree::render)
"""
        )
        run("cmake", "-S", folder, "-B", folder, f"-DCMAKE_PREFIX_PATH={package}")
        run("cmake", "--build", folder)
        run(folder / "sample")
