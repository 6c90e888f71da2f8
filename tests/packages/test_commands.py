"""The command's own tests pass with each package's command, as far as its system allows.

`needs` in tests/support/command.py skips the tests that cannot apply.
"""

import os
import shlex
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor

from systems import NATIVE, RUNNABLE, TOP, WORK, command, fresh, launcher

TESTS = TOP / "tests"
# These test a build folder or a browser, and not the command.
OF_OTHER_THINGS = ["browser/*", "package/*", "packages/*", "frozen/test_abi.py"]
# An emulator is slow, so it gets the tests that bear on what differs. test_travel.py holds the
# pixels of every system to the same bytes. With CELTREE_ALL_TESTS=1 it gets them all.
EMULATED = {
    "linux-arm64": """command/test_systems.py command/test_convert.py command/test_inspect.py
        command/test_text.py cocos/test_files.py frozen/test_commands.py golden/test_editions.py
        faults/test_guard.py report/test_tutorial.py aseprite/test_stdin.py""".split(),
    "windows-x64": """command/test_systems.py command/test_convert.py command/test_inspect.py
        command/test_render.py command/test_scene_files.py command/test_text.py
        cocos/test_files.py cocos/test_goldens.py faults/test_guard.py faults/test_writes.py
        frozen/test_*.py golden/test_*.py image/test_diff.py report/test_*.py
        scenes/test_includes.py sheet/test_pack.py sheet/test_project.py sheet/test_unpack.py
        aseprite/test_stdin.py aseprite/test_verbs.py maps/test_tiled.py""".split(),
}


def files_for(platform):
    takes_all = NATIVE or platform not in EMULATED or os.environ.get("CELTREE_ALL_TESTS")
    wanted = ["*/*"] if takes_all else EMULATED[platform]
    return [
        file
        for file in sorted(TESTS.glob("*/test_*.py"))
        if any(map(file.match, wanted)) and not any(map(file.match, OF_OTHER_THINGS))
    ]


def as_one_program(platform):
    """The command, or a script that starts it even when a test empties the environment."""
    words = launcher(platform, bare=False)
    if not words:
        return command(platform)
    settings = [f"{name}={value}" for name, value in os.environ.items() if name.startswith("WINE")]
    words = ["/usr/bin/env", *settings, "LC_ALL=C.UTF-8", *words, command(platform)]
    script = fresh(WORK / f"{platform}-command") / "celtree"
    script.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
    script.chmod(0o755)
    return script


def run_file(file, platform, program):
    return subprocess.run(
        [sys.executable, "-B", "-X", "utf8", TESTS / "support/tap.py", file],
        # As in Git Bash, since the tests paste the commands of reports into sh.
        env={**os.environ, "CELTREE": str(program), "CELTREE_SYSTEM": platform, "MSYSTEM": "MSYS"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


class Commands(unittest.TestCase):
    def check(self, platform):
        if platform not in RUNNABLE:
            self.skipTest("this machine cannot run it")
        program, files = as_one_program(platform), files_for(platform)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            runs = list(pool.map(lambda file: run_file(file, platform, program), files))
        for file, run in zip(files, runs):
            with self.subTest(file=file.relative_to(TESTS).as_posix()):
                self.assertEqual(run.returncode, 0, run.stdout)
        results = [line for run in runs for line in run.stdout.splitlines() if line[:3] == "ok "]
        skipped = sum("# SKIP" in line for line in results)
        print(f"{len(results) - skipped} passed, {skipped} skipped", end=" ", file=sys.stderr)
        self.assertLess(skipped, len(results) / 3)

    def test_linux_arm64(self):
        self.check("linux-arm64")

    def test_linux_x64(self):
        self.check("linux-x64")

    def test_macos(self):
        self.check(NATIVE if NATIVE and NATIVE.startswith("macos") else "macos-arm64")

    def test_windows_x64(self):
        self.check("windows-x64")
