"""What a PDF or an SVG stores, and that a viewer draws it as celtree does."""

import base64
import os
import random
import re
import shutil
import subprocess
import unittest

import numpy as np
from command import CommandTest, needs, scene
from PIL import Image
from test_rasteriser import dashes

PHOTO = {"type": "sprite", "image": "a.jpg"}
WAYS = [PHOTO, PHOTO | {"x": 70, "rotation": 0.2, "alpha": 0.5},
        PHOTO | {"y": 70, "width": 5, "smoothing": "high"},
        PHOTO | {"x": 20, "y": 70, "crop": [8, 16.5, 40, 20]},
        {"type": "rect", "y": 100, "width": 60, "height": 60,
         "fill": {"type": "pattern", "image": "a.jpg"}}]


class Vectors(CommandTest):
    def setUp(self):
        super().setUp()
        small = np.random.default_rng(1).integers(0, 256, (3, 4, 3), np.uint8)
        self.photo = Image.fromarray(small).resize((64, 48), Image.BICUBIC)
        self.jpeg = self.write("a.jpg", self.photo).read_bytes()
        self.write("a.png", self.photo)

    def render(self, name, *nodes):
        self.write("s.json", scene(*nodes, width=160, height=160, background="white"))
        # Cairo 1.16 leaks a few bytes for each group in an SVG.
        leaks = {"ASAN_OPTIONS": "detect_leaks=0"} if name.endswith(".svg") else {}
        self.celtree("render", "s.json", "-o", name, env=os.environ | leaks)
        return (self.folder / name).read_bytes()

    def assert_viewed_alike(self, *nodes):
        self.render("s.pdf", *nodes)
        self.render("s.png", *nodes)
        subprocess.run(["pdftocairo", "-png", "-singlefile", "-r", "72", "s.pdf", "viewed"],
                       cwd=self.folder, check=True)
        self.assertLess(self.errors().mean(), 1)

    def errors(self):
        return abs(np.asarray(self.image("viewed.png"), int) - np.asarray(self.image("s.png")))

    def test_an_image_is_stored_once_however_it_is_placed(self):
        nodes = [node | {"image": "a.png"} for node in WAYS[:3]]
        self.assertEqual(self.render("s.pdf", *nodes).count(b"/Subtype /Image"), 1)
        self.assertEqual(self.render("s.svg", *nodes).count(b"<image"), 1)

    def test_a_jpeg_is_stored_once_as_its_own_bytes(self):
        pdf = self.render("s.pdf", *WAYS)
        self.assertEqual((pdf.count(b"/Subtype /Image"), pdf.count(self.jpeg)), (1, 1))
        self.assertEqual(re.findall(rb"data:image/(\w+);base64,([^\"]*)",
                                    self.render("s.svg", *WAYS)),
                         [(b"jpeg", base64.b64encode(self.jpeg))])

    def test_a_jpeg_that_is_changed_is_stored_as_pixels(self):
        turned = Image.Exif()
        turned[0x112] = 6
        self.photo.save(self.folder / "turned.jpg", exif=turned)
        for keys in {"tint": "red"}, {"image": "turned.jpg"}, {"source": [0, 0, 9, 9]}:
            self.assertNotIn(b"DCTDecode", self.render("s.pdf", PHOTO | keys))

    def test_an_svg_that_shares_images_draws_as_its_scene_does(self):
        self.render("s.svg", *WAYS)
        self.render("s.png", *WAYS)
        self.celtree("render", "s.svg", "-o", "viewed.png")
        self.assertLess(self.errors().mean(), 1)

    def test_dashes_in_vectors_are_those_of_the_pixels(self):
        """Each has its own stroker."""
        pen = {"type": "path", "stroke": "#000", "lineWidth": 8, "lineCap": "square"}
        for node in (*(dashes(random.Random(seed)) for seed in range(12)),
                     pen | {"d": "M8 16H90", "lineDash": [4, 20], "lineDashOffset": 4},
                     pen | {"d": "M8 16H40l-1e-12 1e-12H90", "lineDash": [99]},
                     pen | {"d": "M16 16h1e-9", "lineDash": [99]}):
            self.render("s.svg", node)
            self.render("s.png", node)
            self.celtree("render", "s.svg", "-o", "viewed.png")
            with self.subTest(str(node)):
                self.assertLess(self.errors().max(), 40)

    @unittest.skipUnless(shutil.which("pdftocairo"), "needs poppler-utils")
    @needs("linux")
    def test_a_viewer_draws_the_images_in_their_places(self):
        sliced = PHOTO | {"x": 70, "y": 80, "width": 90, "height": 70, "slice": [9, 9, 9, 9]}
        self.assert_viewed_alike(*WAYS, sliced)
        self.assert_viewed_alike(*(node | {"image": "a.png"} for node in [*WAYS[:4], sliced]))

    @unittest.skipUnless(shutil.which("pdftocairo"), "needs poppler-utils")
    @needs("linux")
    def test_a_viewer_draws_a_dash_that_crosses_the_whole_page(self):
        self.assert_viewed_alike({"type": "path", "d": "M200 390 10 -200", "stroke": "#000",
                                  "lineWidth": 9, "lineJoin": "round", "lineDash": [500, 20]})
