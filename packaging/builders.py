"""The ways to build a static library for a platform: its own Meson or CMake, or a list of files."""
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

import sources
from platforms import JOBS, Platform

# Nothing of a dependency is exported from celtree's libraries by accident.
LIBRARY_FLAGS = ["-fPIC", "-fvisibility=hidden", "-DNDEBUG"]


@dataclass(frozen=True)
class Build:
    name: str
    platform: Platform
    scratch: Path

    @property
    def source(self) -> Path:
        return sources.folder(self.name)

    def find(self, patterns: str, but: str = "") -> list[Path]:
        found = {file for pattern in patterns.split() for file in self.source.glob(pattern)}
        return sorted(found - set(self.find(but) if but else []))

    def run(self, *words: object) -> None:
        self.platform.run(*words, cwd=self.scratch)

    def meson(self, options: str, *flags: str) -> None:
        platform, compile_flags = self.platform, [*LIBRARY_FLAGS, *flags]
        (self.scratch / "cross.ini").write_text(
            f"""[binaries]
c = '{platform.tool("cc")}'
cpp = '{platform.tool("c++")}'
ar = '{platform.tool("ar")}'
ranlib = '{platform.tool("ranlib")}'
pkg-config = 'pkg-config'
[built-in options]
c_args = {compile_flags!r}
cpp_args = {compile_flags!r}
[properties]
needs_exe_wrapper = true
[host_machine]
system = '{platform.system}'
cpu_family = '{platform.cpu}'
cpu = '{platform.cpu}'
endian = 'little'
"""
        )
        # The generators that run during a build are compiled for this machine.
        self.run(
            "env",
            "-u",
            "CC",
            "-u",
            "CXX",
            "-u",
            "AR",
            "-u",
            "RANLIB",
            "meson",
            "setup",
            "out",
            self.source,
            "--cross-file=cross.ini",
            f"--prefix={platform.prefix}",
            "--libdir=lib",
            "--buildtype=plain",
            "--default-library=static",
            "--auto-features=disabled",
            "--wrap-mode=nodownload",
            *(f"-D{option}" for option in options.split()),
        )
        self.run("ninja", "-C", "out", "-j", JOBS)
        self.run("meson", "install", "-C", "out", "--no-rebuild", "--tags=devel")

    def cmake(self, options: str, folder: str = ".") -> None:
        platform = self.platform
        self.run(
            "cmake",
            "-G",
            "Ninja",
            "-S",
            self.source / folder,
            "-B",
            "out",
            f"-DCMAKE_SYSTEM_NAME={platform.system.title()}",
            f"-DCMAKE_SYSTEM_PROCESSOR={platform.cpu}",
            f"-DCMAKE_AR={platform.tool('ar')}",
            f"-DCMAKE_RANLIB={platform.tool('ranlib')}",
            f"-DCMAKE_C_FLAGS={' '.join(LIBRARY_FLAGS)}",
            "-DCMAKE_BUILD_TYPE=None",
            f"-DCMAKE_INSTALL_PREFIX={platform.prefix}",
            "-DCMAKE_INSTALL_LIBDIR:STRING=lib",
            # Static libraries need neither of these tools, but CMake looks for them.
            "-DCMAKE_INSTALL_NAME_TOOL=/bin/false",
            "-DCMAKE_RC_COMPILER=/bin/false",
            *(f"-D{option}" for option in options.split()),
        )
        self.run("ninja", "-C", "out", "-j", JOBS, "install")

    def compile(self, files: Sequence[Path], *flags: str, tool: Sequence[str] = ()) -> None:
        """Adds objects to those that archive() takes. The tool is zig unless given."""

        def one(file: Path) -> None:
            compiler = tool or [
                self.platform.tool("c++" if file.suffix == ".cc" else "cc"),
                "-c",
                *LIBRARY_FLAGS,
                f"-I{self.scratch}",
                f"-I{self.platform.prefix}/include",
            ]
            made = self.scratch / f"{file.parent.name}-{file.name}.o"
            self.platform.run(*compiler, *flags, file, "-o", made, cwd=self.source)

        with ThreadPoolExecutor(int(JOBS)) as pool:
            list(pool.map(one, files))

    def archive(self, library: str) -> None:
        file = self.platform.prefix / f"lib/lib{library}.a"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
        self.run(self.platform.tool("ar"), "rcs", file, *sorted(self.scratch.glob("*.o")))

    def headers(self, files: Sequence[Path], folder: str = ".") -> None:
        (self.platform.prefix / "include" / folder).mkdir(parents=True, exist_ok=True)
        for file in files:
            shutil.copy(file, self.platform.prefix / "include" / folder)

    def describe(self, module: str, libraries: str, flags: str = "", version: str = "") -> None:
        """Writes the file by which pkg-config finds the library."""
        prefix = self.platform.prefix
        (prefix / "lib/pkgconfig").mkdir(parents=True, exist_ok=True)
        (prefix / f"lib/pkgconfig/{module}.pc").write_text(
            f"Name: {module}\nDescription: {self.name}\n"
            f"Version: {version or sources.version(self.name)}\n"
            f"Cflags: -I{prefix}/include {flags}\nLibs: -L{prefix}/lib {libraries}\n"
        )

    def plain(self, module: str, library: str, files: Sequence[Path], *flags: str) -> None:
        """All of the above, for a library that needs no configuring."""
        self.compile(files, *flags)
        self.archive(library)
        self.describe(module, f"-l{library}")
