"""Each source, under each blend and a clip, held to Cairo and to the same bytes without AVX2."""

import math
import os
import random

import numpy as np
from command import CommandTest, scene
from PIL import Image
from test_blends import MODES, OPERATORS
from test_rasteriser import premultiplied

WIDTH, HEIGHT = 101, 90
WHOLE = {"type": "rect", "width": WIDTH, "height": HEIGHT}
# These divide by almost nothing, or turn on the hue of a grey, so one level in becomes many out.
TOUCHY = {"color-dodge", "color-burn", "hue", "saturation"}


def stops(rng):
    offsets = sorted(rng.sample(range(41), rng.choice([1, 2, 3, 8, 30])))
    return [[offset / 40, f"#{rng.getrandbits(32):08x}"] for offset in offsets]


def point(rng):
    return [rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT)]


def color(rng):
    return WHOLE | {"fill": f"#{rng.getrandbits(32):08x}"}


def linear(rng):
    return WHOLE | {"fill": {"type": "linear", "from": [-9, point(rng)[1]],
                             "to": [120, point(rng)[1]], "stops": stops(rng)}}


def radial(rng):
    x, y = point(rng)
    return WHOLE | {"fill": {"type": "radial", "from": [x, y, rng.choice([0, 6])],
                             "to": [x + rng.choice([0, 20]), y, 110], "stops": stops(rng)}}


def conic(rng):
    return WHOLE | {"fill": {"type": "conic", "center": point(rng), "rotation": rng.uniform(-7, 7),
                             "stops": stops(rng)}}


def pattern(rng):
    scale, turn = rng.choice([1, 0.3, 0.8, 2.5]), rng.choice([0, 0, 0.4])
    a, b = scale * math.cos(turn), scale * math.sin(turn)
    repeat = rng.choice(["repeat", "no-repeat", *(["repeat-x", "repeat-y"] * (scale > 0.5))])
    return WHOLE | {"fill": {"type": "pattern", "image": "art.png", "repeat": repeat},
                    "fillMatrix": [a, b, -b, a, *rng.choice([[7, 3], point(rng)])]}


def sprite(rng):
    """It covers the frame, since the two routes antialias edges differently."""
    return {"type": "sprite", "image": "art.png", "x": -60, "y": -90, "width": 290, "height": 270,
            "rotation": rng.choice([0, 0.1]),
            **rng.choice([{}, {"tiled": True}, {"crop": [1.5, 2, 20, 17.25]}])}


def strips(rng):
    """Each is narrow enough to be painted by columns."""
    return {"isolate": True, "children": [
        {"type": "sprite", "image": "art.png", "crop": [x % 25, 0, width, 23], "x": x, "y": x % 7,
         "width": width, "height": rng.randint(30, 80)}
        for x in range(0, WIDTH, 5) for width in [rng.randint(1, 4)]]}


def shadowed(rng):
    return {"children": [{"type": "sprite", "image": "art.png", "x": 30, "y": 45}],
            "shadow": {"color": "#c02080c0", "blur": rng.choice([0, 3, 12]),
                       "offsetX": rng.choice([4, -2.25]), "offsetY": rng.choice([-5, 7.5])},
            "filter": rng.choice(["none", "drop-shadow(3.5px 2px 1px teal)", "sepia(1) blur(2px)"])}


def masked(rng):
    """The last child is far smaller than the layer."""
    return {"children": [sprite(rng), {"type": "rect", "x": 40, "width": 9, "height": HEIGHT}],
            "mask": linear(rng), "maskInverted": rng.random() < 0.5}


SOURCES = [color, linear, radial, conic, pattern, sprite, strips, shadowed, masked]


class Sources(CommandTest):
    def setUp(self):
        super().setUp()
        y, x = np.mgrid[:23, :29]
        art = np.dstack([128 + 100 * np.sin(x / 4.6), 128 + 100 * np.cos(y / 3.7),
                         40 + 4 * x + 3 * y, 255 - 5 * abs(x - y)])
        self.write("art.png", Image.fromarray(art.astype(np.uint8)))

    def render(self, scenes, route, *flags, **environment):
        self.celtree("render", *scenes, "-o", route, *flags, env=os.environ | environment)
        return [premultiplied(self.folder / route / f"{file.stem}.png") for file in scenes]

    def assert_true_to_cairo(self, cases):
        """Each case is a list of nodes."""
        scenes = [self.write(f"{i}.json", scene(*nodes, width=WIDTH, height=HEIGHT))
                  for i, nodes in enumerate(cases)]
        for nodes, fast, narrow, cairo in zip(
                cases, self.render(scenes, "fast"),
                self.render(scenes, "narrow", "--jobs", 1, CELTREE_NO_SIMD="1"),
                self.render(scenes, "cairo", "--cairo-only")):
            errors = abs(fast - cairo)
            with self.subTest(str(nodes)):
                self.assertTrue((fast == narrow).all())
                self.assertLess(errors.mean(), 0.8)
                if nodes[-1].get("children", [{}])[0].get("blend") not in TOUCHY:
                    self.assertLess(errors.max(), 5)

    def test_each_source_alone(self):
        self.assert_true_to_cairo([[make(random.Random(seed)) | {"alpha": [1, 0.6][seed % 2]}]
                                   for make in SOURCES for seed in range(16)])

    def test_each_source_under_each_blend_and_a_clip(self):
        """The clip has whole pixels, but is no rectangle."""
        backdrop = {"type": "sprite", "image": "art.png", "width": 87, "height": 92,
                    "smoothing": False}
        self.assert_true_to_cairo([
            [backdrop, {"clip": rng.choice([None, "M3 2H99V40H50V88H3Z"]),
                        "children": [make(rng) | {"blend": blend}]}]
            for make in SOURCES for blend in (*OPERATORS, *MODES)
            for rng in [random.Random(blend + make.__name__)]])

    def test_a_conic_gradient_follows_the_angle(self):
        """Cairo has none of its own."""
        paint = {"type": "conic", "center": [40.2, 50.1], "rotation": 1,
                 "stops": [[0, "#000"], [0.5, "#f00"], [0.5, "#00f"], [1, "#0f0"]]}
        picture, = self.render([self.write("a.json", scene(WHOLE | {"fill": paint}, width=WIDTH,
                                                           height=HEIGHT))], "out")
        y, x = np.mgrid[:HEIGHT, :WIDTH] + 0.5
        halves = (np.arctan2(y - 50.1, x - 40.2) - 1) / np.pi % 2
        truth = np.dstack([halves * (halves < 1), (halves - 1) * (halves >= 1),
                           (2 - halves) * (halves >= 1)])
        self.assertLess(abs(picture[..., :3] - 255 * truth).max(), 0.51)
