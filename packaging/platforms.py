"""The platforms that have a package, and the cross compiler's setup for each."""
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from sources import CACHE

# A fused multiply-add rounds once where two operations round twice, and only some CPUs have it.
# A plain char is signed on x86-64, and unsigned on Arm Linux.
FLAGS = [
    "-O2",
    "-g0",
    "-ffp-contract=off",
    "-fsigned-char",
    "-ffunction-sections",
    "-fdata-sections",
]
JOBS = str(len(os.sched_getaffinity(0)))


def zig_libraries() -> Path:
    return Path(
        re.findall(r'lib_dir\W+"(.*)"', subprocess.check_output(["zig", "env"], text=True))[0]
    )


@dataclass(frozen=True)
class Platform:
    name: str
    zig_target: str
    host: str  # as configure calls it
    system: str  # as Meson calls it
    node_system: str
    nasm_format: str = ""

    @property
    def cpu(self) -> str:
        return self.zig_target.split("-")[0]

    @property
    def command(self) -> str:
        return "celtree.exe" if self.system == "windows" else "celtree"

    @property
    def folder(self) -> Path:
        return CACHE / self.name

    @property
    def prefix(self) -> Path:
        """Where the static libraries and their headers are installed."""
        return self.folder / "libraries"

    def tool(self, name: str) -> str:
        return str(self.folder / "bin" / name)

    def write_tools(self) -> None:
        """Build systems want a compiler that is one word, so each tool gets a script."""
        zig = shutil.which("zig") or sys.exit("zig is missing: ./dev packages installs it")
        # Without evex512, zig keeps 512-bit vectors even from a function that asks for AVX-512.
        cpu = "-mcpu=baseline+evex512" if self.cpu == "x86_64" else "-mcpu=baseline"
        target = shlex.join(
            ["-target", self.zig_target, cpu, *FLAGS, f"-ffile-prefix-map={CACHE}=."]
        )
        # Nothing needs the C++ runtime, which zig would take a minute to build for a link.
        driver = '"$(case " $* " in *" -"[cE]" "*) echo c++ ;; *) echo cc ;; esac)"'
        commands = {
            "cc": f"cc {target}",
            "c++": f"{driver} {target}",
            "link": f"cc {target} -s -rtlib=none {shlex.quote(str(self.prefix / 'runtime.o'))}",
            "ar": "ar",
            "ranlib": "ranlib",
            "dlltool": "dlltool",
        }
        (self.folder / "bin").mkdir(parents=True, exist_ok=True)
        for name, words in commands.items():
            Path(self.tool(name)).write_text(f'#!/bin/sh\nexec {shlex.quote(zig)} {words} "$@"\n')
            os.chmod(self.tool(name), 0o755)

    def run(self, *words: object, cwd: Path) -> None:
        """Runs a build tool, which finds this platform's libraries and none of the machine's."""
        own_flags = ("CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "PKG_CONFIG_PATH", "MAKEFLAGS")
        environment = {name: value for name, value in os.environ.items() if name not in own_flags}
        environment |= {
            "CC": self.tool("cc"),
            "CXX": self.tool("c++"),
            "AR": self.tool("ar"),
            "RANLIB": self.tool("ranlib"),
            "ZIG_GLOBAL_CACHE_DIR": str(CACHE / "zig"),
            "ZIG_LOCAL_CACHE_DIR": str(CACHE / "zig"),
            "PKG_CONFIG_LIBDIR": str(self.prefix / "lib/pkgconfig"),
        }
        command = [str(word) for word in words]
        done = subprocess.run(
            command,
            cwd=cwd,
            env=environment,
            text=True,
            errors="replace",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        if done.returncode != 0:
            sys.exit(
                f"{done.stdout[-6000:]}\n{self.name}: this failed in {cwd}: {shlex.join(command)}"
            )


PLATFORMS = {
    platform.name: platform
    for platform in [
        Platform(
            "linux-x64", "x86_64-linux-gnu.2.28", "x86_64-linux-gnu", "linux", "linux", "elf64"
        ),
        Platform("linux-arm64", "aarch64-linux-gnu.2.28", "aarch64-linux-gnu", "linux", "linux"),
        Platform("macos-arm64", "aarch64-macos.11.0", "aarch64-apple-darwin20", "darwin", "darwin"),
        Platform(
            "macos-x64", "x86_64-macos.11.0", "x86_64-apple-darwin20", "darwin", "darwin", "macho64"
        ),
        Platform(
            "windows-x64", "x86_64-windows-gnu", "x86_64-w64-mingw32", "windows", "win32", "win64"
        ),
    ]
}
