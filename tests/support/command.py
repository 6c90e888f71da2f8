"""The base of the command's tests: each runs celtree in an empty folder of its own."""

import json
import os
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

from PIL import Image

CELTREE = os.environ["CELTREE"]
SOURCE = Path(__file__).resolve().parents[2]

# The platform of a packaged command, which tests/packages/test_commands.py sets; else None.
SYSTEM = os.environ.get("CELTREE_SYSTEM")
# What a test may need: whether it is there, and what it is. Wine runs on a Linux machine.
NEEDS = {
    "build": (SYSTEM is None, "the programs and libraries of a build folder"),
    "limits": (SYSTEM in (None, "linux-x64"), "Linux's limits and locks, without an emulator"),
    "fontconfig": ("linux" in (SYSTEM or "linux"), "a command that reads the machine's fonts.conf"),
    "posix": (SYSTEM != "windows-x64", "a command that sees links, modes, signals and any name"),
    "windows": (SYSTEM == "windows-x64", "a command for Windows"),
    "unix": (os.name == "posix", "a machine that makes links and pipes, and has sh"),
    "linux": (sys.platform == "linux", "a machine with Linux's devices, fonts and tools"),
}


def has(need):
    return NEEDS[need][0]


def needs(need):
    """Skips a test, or a class of them, on a system that lacks one of NEEDS."""
    return unittest.skipUnless(has(need), f"needs {NEEDS[need][1]}")


def scene(*nodes, width=32, height=32, **keys):
    return {"width": width, "height": height, "root": {"children": list(nodes)}, **keys}


def chunk(kind, content):
    """Of a PNG file."""
    return (struct.pack(">I", len(content)) + kind + content
            + struct.pack(">I", zlib.crc32(kind + content)))


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="celtree-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def celtree(self, *arguments, code=0, stdin=b"", **options):
        """Asserts the exit code. The result has `out` and `err` as text."""
        run = subprocess.run([CELTREE, *map(str, arguments)], input=stdin, capture_output=True,
                             timeout=120, **{"cwd": self.folder, **options})
        run.out, run.err = (text.decode(errors="replace") for text in (run.stdout, run.stderr))
        if SYSTEM not in (None, "linux-x64") and "needs librsvg" in run.err + run.out:
            self.skipTest("needs librsvg")
        self.assertEqual(run.returncode, code, run.err + run.out[:2000])
        return run

    def write(self, name, content):
        """Saves an image, bytes, text, or anything else as JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(path)
        elif isinstance(content, bytes):
            path.write_bytes(content)
        else:
            text = content if isinstance(content, str) else json.dumps(content)
            path.write_bytes(text.encode())
        return path

    def image(self, name):
        with Image.open(self.folder / name) as image:
            return image.convert("RGBA")

    def assert_same_pixels(self, first, second):
        first, second = self.image(first), self.image(second)
        self.assertEqual(first.size, second.size)
        self.assertTrue(first.tobytes() == second.tobytes(), "the pixels differ")
