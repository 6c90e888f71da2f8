"""Colour profiles, BMP files and shrunk images are drawn as Chromium draws them.

The pictures in chromium/ are Chromium's. To record them again, run "make npm-packages", and then
these tests with CELTREE_CHROMIUM=1.
"""

import os
import random
import subprocess

import numpy
from PIL import Image

from command import SOURCE, CommandTest, scene
from image_files import bmp_files, profiled_files

PICTURES = SOURCE / "tests/image/chromium"


class Chromium(CommandTest):
    def differences(self, name, nodes, width, height, *options):
        self.write(f"{name}.json", scene(*nodes, width=width, height=height, background="#468"))
        if "CELTREE_CHROMIUM" in os.environ:
            subprocess.run(["node", SOURCE / "tests/browser/render.mjs", "-o", PICTURES,
                            f"{name}.json"], cwd=self.folder, check=True)
        self.celtree("render", f"{name}.json", "-o", "ours.png", *options)
        return abs(numpy.array(self.image("ours.png"), int)
                   - numpy.array(self.image(PICTURES / f"{name}.png"), int))

    def check_files(self, name, files, width, height, tolerances):
        nodes = [{"type": "sprite", "image": self.write(file, data).name, "y": height * row}
                 for row, (file, data) in enumerate(files.items())]
        differences = self.differences(name, nodes, width, height * len(files))
        for file, rows in zip(files, numpy.split(differences, len(files))):
            with self.subTest(file):
                self.assertLessEqual(rows.max(), tolerances.get(file, 1))

    def test_each_kind_of_profile(self):
        # One swatch lies outside sRGB, where Chromium makes the highlights of HLG a little darker.
        self.check_files("profiles", profiled_files(), 64, 16, {"pq.png": 2, "hlg.png": 10})

    def test_each_kind_of_bmp(self):
        self.check_files("bmp", bmp_files(), 7, 5, {})

    def test_shrunk_images(self):
        noise = random.Random(1)
        for name, size in ("even.png", (128, 96)), ("odd.png", (101, 77)):
            bits = Image.frombytes("RGB", (43, 48), noise.randbytes(43 * 48 * 3))
            self.write(name, bits.point(lambda v: 255 * (v > 127)).resize(size, Image.NEAREST))
        looks = [{"width": width, "height": height}
                 for width, height in ((32, 24), (26, 20), (30, 22), (13, 10), (7, 5), (31, 8))]
        looks += [{"x": 8, "rotation": 20, "scaleX": 0.16, "scaleY": 0.16}]
        nodes = [{"x": 32 * column, "y": 32 * row, "children": [node]}
                 for row, image in enumerate(("even.png", "odd.png"))
                 for column, node in enumerate(
                     [{"type": "sprite", "image": image, **look} for look in looks]
                     + [{"type": "rect", "width": 256, "height": 256, "scaleX": 0.125,
                         "scaleY": 0.125, "fill": {"type": "pattern", "image": image}}])]
        for options in [], ["--cairo-only"]:
            differences = self.differences("shrunk", nodes, 32 * 8, 64, *options)
            # Chromium places a sample only to a sixteenth of a texel. A wrong level is off by 15.
            cells = differences[..., :3].reshape(2, 32, 8, 32, 3).mean((1, 3, 4))
            self.assertLess(cells.max(), 4.5, cells)
