"""Whatever stops a write, the old file stays whole and nothing is left beside it."""

import contextlib
import ctypes
import os
import random
import signal
import struct
import subprocess
import time
from pathlib import Path

from capped import SANITIZED, CappedTest, cap, clip
from command import CELTREE, needs, scene
from PIL import Image

FRAMES = ("--animation", "go", "--fps", "4")
WRITERS = (
    ("render", "a.json", "-o", "out/a.png"),
    ("render", "a.json", "-o", "out/a.apng", *FRAMES),
    ("render", "a.json", "-o", "out/", *FRAMES),
    ("convert", "a.json", "-o", "out/a.json"),
    ("test", "a.json", "--update", "--goldens", "out"),
    ("pack", "a.json", "-o", "out/sheet.png"),
    ("unpack", "atlas.json", "-o", "out"),
)
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def obey_permissions():
    """Root gives up its right to write anywhere. For other users this fails, and need not work."""
    ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)


def hear_ctrl_c():
    """A shell's background jobs start with it ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Writes(CappedTest):
    def setUp(self):
        super().setUp()
        self.write("atlas.json", {"frames": {"cut": {"frame": dict(x=0, y=0, w=32, h=32)}},
                                  "meta": {"image": "noise.png"}})
        self.write_input(1)
        for arguments in WRITERS:
            self.celtree(*arguments)
        self.good = self.outputs()
        self.write_input(2)

    def write_input(self, seed):
        noise = random.Random(seed).randbytes(32 * 32 * 3)
        sprite = {"type": "sprite", "image": "noise.png", "x-note": str(seed) * 2000}
        self.write("noise.png", Image.frombytes("RGB", (32, 32), noise))
        self.write("a.json", scene(sprite, animations=clip()))

    def outputs(self):
        return {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}

    def assert_untouched(self):
        now = self.outputs()
        self.assertEqual([name for name, _ in now.items() ^ self.good.items()], [])

    def test_a_scene_that_is_broken_or_in_another_shard_keeps_its_art(self):
        art = self.write("hero.png", Image.new("RGB", (8, 8), "red"))
        before = art.read_bytes()
        self.write("hero.json", scene())
        for x, more in ("oops", ()), (1, ("--shard", "1/2")):
            self.write("level.json", scene({"type": "sprite", "image": "hero.png", "x": x}))
            run = self.celtree("render", "hero.json", "level.json", "-o", "./", *more, code=2)
            self.assertIn("would replace", run.err)
            self.assertEqual(art.read_bytes(), before)

    @needs("limits")
    def test_a_cap_on_file_size(self):
        for size in (0, 1500):
            for arguments in WRITERS:
                self.refused("File too large", *arguments, preexec_fn=lambda: cap(size))
            self.assert_untouched()

    @needs("linux")
    def test_a_full_disk(self):
        self.refused("No space left", "render", "a.json", "-o", "/dev/full")
        self.refused("No space left", "test", "a.json", "--junit", "/dev/full")
        with open("/dev/full", "wb") as full:
            self.assert_stdout_fails(full, "No space left")

    @needs("posix")
    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as closed:
            self.assert_stdout_fails(closed, "Broken pipe")

    def assert_stdout_fails(self, stdout, words):
        for arguments in (("render", "a.json", "-o", "-"), ("convert", "a.json", "-o", "-"),
                          ("inspect", "a.json"),
                          ("diff", "noise.png", "noise.png", "--json"),
                          ("test", "a.json", "--json"), ("render", "--help")):
            with self.subTest(arguments):
                run = self.attempt(*arguments, stdout=stdout)
                self.assertEqual((run.returncode, run.stderr.count(words)), (2, 1), run.stderr)

    @needs("linux")
    @needs("posix")
    def test_a_read_only_folder(self):
        (self.folder / "out").chmod(0o555)
        self.addCleanup((self.folder / "out").chmod, 0o755)
        for arguments in WRITERS:
            self.refused("Permission denied", *arguments, preexec_fn=obey_permissions)
        self.assert_untouched()

    def wait_until_writing(self, process):
        deadline = time.monotonic() + 60
        while process.poll() is None and time.monotonic() < deadline:
            for link in Path(f"/proc/{process.pid}/fd").iterdir():
                with contextlib.suppress(OSError):
                    if "/out/" in os.readlink(link) and link.stat().st_size > 0:
                        return
        self.fail("nothing was being written")

    def interrupt(self, number, output):
        command = [CELTREE, "render", "a.json", "-o", output, "--animation", "go", "--fps",
                   "500000", "--scale", "20"]
        with subprocess.Popen(command, cwd=self.folder, preexec_fn=hear_ctrl_c) as process:
            try:
                self.wait_until_writing(process)
                process.send_signal(number)
                self.assertEqual(process.wait(60), -number)
            finally:
                process.kill()

    def has_unnamed_files(self):
        try:
            os.close(os.open(self.folder, os.O_TMPFILE | os.O_WRONLY))
        except OSError:
            return False
        return True

    @needs("posix")
    def test_a_signal_during_an_animated_png(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            self.interrupt(number, "out/a.apng")
            self.assertTrue(self.outputs()["a.apng"] == self.good["a.apng"])
            if self.has_unnamed_files():
                self.assert_untouched()

    @needs("posix")
    def test_a_signal_during_frames(self):
        for number in (signal.SIGINT, signal.SIGKILL) * 3:
            self.interrupt(number, "out/")
            for path in self.folder.glob("out/*.png"):
                with Image.open(path) as image:
                    image.verify()

    @needs("posix")
    def test_an_interrupted_batch_leaves_no_waiting_file(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            self.interrupt(number, "out/")
            now = self.outputs()
            self.assertEqual([name for name in now if name.endswith(".tmp")], [])
            self.assertTrue(now["a-0000.png"] == self.good["a-0000.png"])

    @needs("limits")
    def test_only_what_dead_writers_left_is_cleared(self):
        import fcntl

        # No process has a number above 2**22. The lock is that of a writer in another container.
        dead, elsewhere = 1 << 23, 1 << 24
        kept = [f".celtree-{os.getpid()}-0.tmp", f".celtree-{elsewhere}-0.tmp",
                f".celtree-{dead}-notes.tmp"]
        folder = os.open(self.folder / "out", os.O_RDONLY)
        self.addCleanup(os.close, folder)
        fcntl.fcntl(folder, fcntl.F_OFD_SETLK,
                    struct.pack("hhqqi4x", fcntl.F_RDLCK, os.SEEK_SET, elsewhere, 1, 0))
        for arguments in WRITERS:
            for name in (*kept, f".celtree-{dead}-7.tmp"):
                self.write(f"out/{name}", "")
            self.celtree(*arguments)
            self.assertCountEqual([name for name in self.outputs() if ".tmp" in name], kept)


KILL_AT_RENAME = """
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
int rename(const char *from, const char *to) {
    static int count;
    if (count++ == atoi(getenv("RENAMES"))) raise(SIGKILL);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
"""


class Sheets(CappedTest):
    def setUp(self):
        super().setUp()
        for folder, colour in ("old", "red"), ("new", "blue"):
            self.write(f"{folder}/a.png", Image.new("RGB", (60, 60), colour))
            noise = random.Random(folder).randbytes(50 * 50 * 3)
            self.write(f"{folder}/b.png", Image.frombytes("RGB", (50, 50), noise))
        self.write("new/c.png", Image.new("RGB", (62, 62), "green"))

    def pack(self, art, *arguments, **options):
        return self.celtree("pack", art, "-o", "out/s.png", "--max-size", 64, *arguments, **options)

    def files(self, folder="out"):
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir()}

    @needs("limits")
    def test_a_disk_that_fills_on_a_late_file_changes_nothing(self):
        self.pack("old", "--scale", "0.25,1")
        self.celtree("unpack", "out/s.json", "-o", "back")
        before = self.files(), self.files("back")
        self.pack("new", "--scale", "0.25,1", code=2, preexec_fn=lambda: cap(4000))
        self.assertEqual(self.files(), before[0])
        self.pack("new")
        self.celtree("unpack", "out/s.json", "-o", "back", code=2, preexec_fn=lambda: cap(4000))
        self.assertEqual(self.files("back"), before[1])

    @needs("limits")
    def test_a_kill_at_any_rename_leaves_the_old_sheet_or_says_so(self):
        if SANITIZED:
            self.skipTest("a sanitizer must be the first library loaded")
        self.write("kill.c", KILL_AT_RENAME)
        subprocess.run([*os.environ.get("CC", "cc").split(), "-shared", "-fPIC", "kill.c", "-o",
                        "kill.so"], cwd=self.folder, check=True)
        self.pack("old")
        old = self.files()
        # Two notices, three pages and three descriptions.
        for renames in range(8):
            self.pack("new", code=-signal.SIGKILL, env={
                **os.environ, "LD_PRELOAD": str(self.folder / "kill.so"), "RENAMES": str(renames)})
            if renames == 0:
                self.assertLess(old.items(), self.files().items())
            else:
                self.refused("has not finished replacing", "unpack", "out/s.json", "-o", "back")
            self.pack("old")
            self.assertEqual(self.files(), old)
