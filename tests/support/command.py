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
        self.folder = Path(scratch.name)

    def celtree(self, *arguments, code=0, stdin=b"", **options):
        """Asserts the exit code. The result has `out` and `err` as text."""
        run = subprocess.run([CELTREE, *map(str, arguments)], input=stdin, capture_output=True,
                             timeout=120, **{"cwd": self.folder, **options})
        run.out, run.err = (text.decode(errors="replace") for text in (run.stdout, run.stderr))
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
            path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    def image(self, name):
        with Image.open(self.folder / name) as image:
            return image.convert("RGBA")

    def assert_same_pixels(self, first, second):
        first, second = self.image(first), self.image(second)
        self.assertEqual(first.size, second.size)
        self.assertTrue(first.tobytes() == second.tobytes(), "the pixels differ")
