"""Unpacks each package, and runs its programs: natively, or as near to that as Linux x64 can.

With CELTREE_NATIVE=PLATFORM only that package is run, as it is, on a machine of its own kind.
"""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
VERSION = json.loads((TOP / "package.json").read_text())["version"]
PACKAGES = TOP / "out/packages"
WORK = TOP / "build-packages/tests"
# ./dev check-packages installs these from conda-forge.
TOOLS = Path(os.environ.get("CELTREE_TOOLS", ""))
NATIVE = os.environ.get("CELTREE_NATIVE")
PLATFORMS = ["linux-x64", "linux-arm64", "macos-arm64", "macos-x64", "windows-x64"]
RUNNABLE = [NATIVE] if NATIVE else ["linux-x64", "linux-arm64", "windows-x64"]
# Debian's Wine has no preloader, so once in some thousands of starts a randomly placed heap takes
# an address that Windows needs, and Wine exits with status 1.
WINE = ["setarch", "--addr-no-randomize", "wine"]


def fresh(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


@cache
def unpacked(platform):
    name, folder = f"celtree-{VERSION}-{platform}", fresh(WORK / platform)
    shutil.unpack_archive(
        PACKAGES / f"{name}{'.zip' if 'windows' in platform else '.tar.gz'}", folder
    )
    return folder / name


def program(platform, name):
    return f"{name}.exe" if "windows" in platform else name


def command(platform):
    return unpacked(platform) / "bin" / program(platform, "celtree")


def glibc(platform):
    """A root that has glibc 2.28, the oldest that the packages allow."""
    return next((TOOLS / "glibc").glob(f"{'x86_64' if 'x64' in platform else 'aarch64'}-*/sysroot"))


@cache
def start_wine():
    os.environ.update(WINEPREFIX=str(TOOLS / "wine"), WINEDLLOVERRIDES="mscoree,mshtml=")
    os.environ["WINEDEBUG"] = "-all,err+virtual"
    (TOOLS / "wine").mkdir(exist_ok=True)
    # Wine's own processes would hold a test's pipes open, so they are started first, without any.
    for words in (["wineserver", "--persistent=60"], [*WINE, "winecfg", "-v", "win10"]):
        subprocess.run(
            words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )


def launcher(platform, bare=True):
    """The words before a program of that platform. A bare root has only glibc and the work."""
    if NATIVE or (platform == "linux-x64" and not bare):
        return []
    if platform == "windows-x64":
        start_wine()
        return WINE
    if platform == "linux-arm64":
        return ["qemu-aarch64", "-L", glibc(platform)]
    return ["bwrap", "--ro-bind", glibc(platform) / "lib64", "/lib64", "--bind", WORK, WORK]


def run(*words, cwd=None, status=0, env=None):
    words = [str(word) for word in words]
    # Node under Wine cannot write to a pipe of Linux's.
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
        done = subprocess.run(
            [shutil.which(words[0]) or words[0], *words[1:]],
            cwd=cwd or WORK,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=errors,
            env={**os.environ, **(env or {})},
            timeout=900,
        )
        out.seek(0)
        errors.seek(0)
        said = out.read().decode(), errors.read().decode(errors="replace")
    assert done.returncode == status, f"{shlex.join(words)} said:\n{''.join(said)[-4000:]}"
    return said


def celtree(platform, *words, **options):
    """Returns what the command wrote to its standard output and its standard error."""
    return run(*launcher(platform), command(platform), *words, **options)
