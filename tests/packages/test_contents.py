"""What each package holds, and what it asks of a machine."""

import re
import tarfile
import unittest
from functools import cache
from pathlib import Path

from systems import PACKAGES, PLATFORMS, TOP, VERSION, WORK, command, run, unpacked

SYSTEM_LIBRARIES = {
    "linux": r"lib(c|m|dl|pthread|rt)\.so\.\d|ld-linux.*",
    "macos": r"/usr/lib/libSystem\.B\.dylib|@rpath/libceltree\.0\.dylib",
    "windows": r"(?i)((kernel|user|gdi|msimg|shell|ole|advapi)32|ntdll|api-ms-.*)\.dll|node\.exe",
}
PINNED = [line.split()[0] for line in (TOP / "packaging/sources.lock").read_text().splitlines()[1:]]


@cache
def binaries(platform):
    """The command, the library and the Node addon."""
    with tarfile.open(PACKAGES / f"npm/celtree-{platform}-{VERSION}.tgz") as package:
        addon = WORK / f"{platform}.node"
        library = next(unpacked(platform).glob("*/libceltree[.-]*0*"))
        addon.write_bytes(package.extractfile("package/celtree.node").read())
    return [command(platform), library, addon]


def read(option, file):
    return run("llvm-objdump", *option.split(), file)[0]


def each_binary(platforms=PLATFORMS):
    return [(platform, file) for platform in platforms for file in binaries(platform)]


class Contents(unittest.TestCase):
    def test_binaries_need_only_the_system(self):
        for platform, file in each_binary():
            needed = re.findall(r"(?:NEEDED|DLL Name:|^ +name) +(\S+)", read("-p", file), re.M)
            needed = [
                name for name in needed if "." in name and not name.endswith(("/dyld", ".node"))
            ]
            self.assertTrue(needed)
            allowed = SYSTEM_LIBRARIES[platform.split("-")[0]]
            self.assertEqual([name for name in needed if not re.fullmatch(allowed, name)], [], file)

    def test_an_addon_leaves_only_node_s_functions_to_be_found_when_it_is_loaded(self):
        for platform in PLATFORMS[:4]:
            lines = run(
                "llvm-nm", "-u", "-m" if "macos" in platform else "-D", binaries(platform)[2]
            )
            left = [
                line for line in lines[0].splitlines() if not re.search("libSystem|GLIBC| w ", line)
            ]
            self.assertTrue(left)
            self.assertEqual([line for line in left if "napi_" not in line], [], platform)

    def test_linux_needs_no_glibc_past_2_28(self):
        for _, file in each_binary(PLATFORMS[:2]):
            self.assertLessEqual(max(map(int, re.findall(r"GLIBC_2\.(\d+)", read("-p", file)))), 28)

    def test_no_multiply_and_add_is_fused(self):
        for platform in PLATFORMS:
            with self.subTest(platform):
                code = read("-d --no-show-raw-insn --no-leading-addr", command(platform))
                self.assertRegex(code, r"\t(fmul|mulsd)\b")
                # On Arm, fmod by a power of two is a truncation and a multiply-add, both exact.
                code = re.sub(r"frintz.*\n(.*\n){0,3}?.*fmadd", "", code)
                self.assertEqual(re.findall(r"\t(v?fn?m(?:add|sub)\w*|fml[as])\b", code), [])

    def test_memory_is_copied_by_the_system_s_routines_and_not_by_zig_s_slower_ones(self):
        for platform, file in each_binary():
            imports = read(
                "--macho --lazy-bind --bind"
                if "macos" in platform
                else "-p"
                if "windows" in platform
                else "-T",
                file,
            )
            self.assertRegex(imports, r"memmove\b", file)

    def test_the_command_is_under_10_mb_without_its_fonts(self):
        listed = re.findall(
            r'X\(\w+, \w+, "([^"]+)"', (TOP / "render/paint/text/built-in.c").read_text()
        )
        folder = Path(
            re.findall(r'"(.*)"', (WORK.parent / "linux-x64/font-folders.h").read_text())[0]
        )
        fonts = sum((folder / f"{name}.ttf").stat().st_size for name in listed)
        for platform in PLATFORMS:
            with self.subTest(platform):
                self.assertTrue(2e6 < command(platform).stat().st_size - fonts < 10e6)

    def test_no_file_names_the_machine_that_built_it(self):
        for platform in PLATFORMS:
            for file in filter(Path.is_file, [*unpacked(platform).rglob("*"), *binaries(platform)]):
                for folder in (TOP, Path.home() / ".cache"):
                    self.assertFalse(
                        bytes(folder) + b"/" in file.read_bytes(), f"{file} names {folder}"
                    )

    def test_each_library_has_its_terms(self):
        for platform in PLATFORMS:
            licences = unpacked(platform) / "licenses"
            self.assertEqual([name for name in PINNED if not any((licences / name).iterdir())], [])
            self.assertIn("LESSER GENERAL PUBLIC", (licences / "fribidi/COPYING").read_text())
            self.assertIn(
                f"celtree-{VERSION}-sources.tar.gz", (licences / "NOTICE.txt").read_text()
            )

    def test_the_sources_that_the_notice_offers_are_there(self):
        with tarfile.open(PACKAGES / f"celtree-{VERSION}-sources.tar.gz") as archive:
            names = "\n".join(archive.getnames())
        for wanted in (
            "/configure",
            "/packaging/build.py",
            "/docs/install.md",
            *(f"/packaging/downloads/{name}_" for name in PINNED),
        ):
            self.assertIn(wanted, names)
