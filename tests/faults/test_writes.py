"""Whatever stops a write, the old file stays whole and nothing is left beside it."""

import contextlib
import ctypes
import os
import random
import signal
import subprocess
import time
from pathlib import Path

from capped import CappedTest, cap, clip
from command import CELTREE, scene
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

    def test_a_cap_on_file_size(self):
        for size in (0, 1500):
            for arguments in WRITERS:
                self.refused("File too large", *arguments, preexec_fn=lambda: cap(size))
            self.assert_untouched()

    def test_a_full_disk(self):
        self.refused("No space left", "render", "a.json", "-o", "/dev/full")
        self.refused("No space left", "test", "a.json", "--junit", "/dev/full")
        with open("/dev/full", "wb") as full:
            self.assert_stdout_fails(full, "No space left")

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

    def test_a_signal_during_an_animated_png(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            self.interrupt(number, "out/a.apng")
            self.assertTrue(self.outputs()["a.apng"] == self.good["a.apng"])
            if self.has_unnamed_files():
                self.assert_untouched()

    def test_a_signal_during_frames(self):
        for number in (signal.SIGINT, signal.SIGKILL) * 3:
            self.interrupt(number, "out/")
            for path in self.folder.glob("out/*.png"):
                with Image.open(path) as image:
                    image.verify()
