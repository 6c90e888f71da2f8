"""The base of the command's tests: each runs celtree in an empty folder of its own."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

from PIL import Image

CELTREE = os.environ["CELTREE"]
SOURCE = Path(__file__).resolve().parents[2]

# The platform of a packaged command, which tests/packages/test_commands.py sets; else None.
SYSTEM = os.environ.get("CELTREE_SYSTEM")
IS_WINDOWS = SYSTEM == "windows-x64"
IS_LINUX = SYSTEM is None or SYSTEM.startswith("linux")
# What a test may need: whether it is there, and what it is.
NEEDS = {
    "build": (SYSTEM is None, "the programs and libraries of a build folder"),
    "limits": (SYSTEM in (None, "linux-x64"), "Linux's limits on a process, without an emulator"),
    "linux": (IS_LINUX, "Linux's devices, tools or Fontconfig"),
    "posix": (not IS_WINDOWS, "POSIX's pipes, modes, signals, names or shell"),
    "links": (not IS_WINDOWS, "symbolic links, which Wine hides and Windows keeps for developers"),
    "windows": (IS_WINDOWS, "Windows"),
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
