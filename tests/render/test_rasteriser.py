"""The fast paths, held to Cairo drawing the same scene eight times as large."""

import math
import random

import numpy as np
from command import CommandTest, scene
from PIL import Image

SIDE, FINER = 96, 8


def points(rng, count, low=-20, high=SIDE + 20):
    return " ".join(f"{rng.uniform(low, high):.2f}" for _ in range(2 * count))


def tangle(rng, curves=True):
    parts = []
    for _ in range(rng.randint(1, 2)):
        parts.append("M" + points(rng, 1))
        for _ in range(rng.randint(2, 4)):
            parts.append("C" + points(rng, 3) if curves and rng.random() < 0.6
                         else "L" + points(rng, 1))
        parts.append(rng.choice(["", "Z"]))
    return "".join(parts)


def fill(rng):
    return {"type": "path", "d": tangle(rng), "fillRule": rng.choice(["nonzero", "evenodd"])}


def stroke(rng):
    return {"type": "path", "d": tangle(rng), "stroke": "#000",
            "lineWidth": rng.choice([1.1, 1.5, 2.5, 7]), "miterLimit": rng.choice([2, 10]),
            "lineCap": rng.choice(["butt", "round", "square"]),
            "lineJoin": rng.choice(["miter", "round", "bevel"])}


def dashes(rng):
    return {**stroke(rng), "d": tangle(rng, curves=False), "lineDashOffset": rng.uniform(-30, 30),
            "lineDash": rng.choice([[9, 4], [5], [0, 11], [12, 2, 3, 2]]),
            "scaleX": rng.choice([1, -1, 1.6]), "x": rng.choice([0, 60]),
            "skewX": rng.choice([0, 0.2])}


def shape(rng):
    return {**rng.choice([{"type": "rect"}, {"type": "rect", "radius": 9}, {"type": "ellipse"}]),
            "x": rng.uniform(10, 30), "y": rng.uniform(10, 30), "width": rng.uniform(20, 60),
            "height": rng.uniform(20, 60), "rotation": rng.choice([0, 0, 0.3]),
            "stroke": rng.choice([None, "#000"]), "lineWidth": rng.choice([1.2, 3, 12]),
            "lineJoin": rng.choice(["miter", "miter", "round", "bevel"])}


def round_shape(rng):
    """Circles, rings, round boxes and round lines, small and large."""
    r, more = rng.choice([2.5, 4, 6, 19, 70]), rng.uniform(0, 40)
    arc, scale = f"a{r} {r} 0 1 {rng.choice('01')}", rng.choice([1, 1.5])
    outline = rng.choice([
        {"type": "ellipse", "width": 2 * r, "height": 2 * r},
        {"type": "rect", "radius": r, "width": 2 * r + more, "height": 2 * r + rng.choice([0, 30])},
        {"type": "path", "d": f"M0 0{arc} {2 * r} 0{arc} {-2 * r} 0"},
        {"type": "path", "d": f"M0 0l{more} {rng.choice([0, 9])}", "stroke": "#000",
         "lineCap": "round", "lineWidth": r}])
    return {"rotation": rng.choice([0, 0, math.pi / 2, 0.02, rng.uniform(-3, 3)]),
            "x": rng.uniform(-2, 50), "y": rng.uniform(-2, 70), "scaleX": scale,
            "scaleY": rng.choice([scale, -scale]), "stroke": rng.choice([None, "#000"]),
            "lineWidth": rng.choice([1.6, rng.uniform(1.6, r)]), **outline}


def nearly_round_shape(rng):
    arc = "a15 15 0 1 1"
    return {"x": rng.uniform(20, 30), "y": rng.randrange(120, 160) / 4, "lineWidth": 6,
            "stroke": rng.choice([None, "#000"]), **rng.choice([
                {"type": "path", "d": f"M0 0{arc} 30 0l4 9{arc} -30 0Z"},
                {"type": "path", "d": f"M0 0{arc} 30 0v9{arc} -30 0"},
                {"type": "path", "d": f"M0 0{arc} 30 0m0 9{arc} -30 0"},
                {"type": "path", "d": f"M0 0{arc} 30 0{arc} -30 0", "lineCap": "square"},
                {"type": "ellipse", "width": 30, "height": 31},
                {"type": "ellipse", "width": 30, "height": 30, "scaleY": 1.03},
                {"type": "rect", "radius": [9, 8], "width": 40, "height": 30},
                {"type": "rect", "radius": 9, "width": 40, "height": 30, "skewX": 0.02}])}


def gradient(rng):
    offsets = sorted(rng.sample([0, 0.2, 0.45, 0.7, 1], rng.randint(1, 4)))
    paint = {"stops": [[offset, f"#{rng.getrandbits(32):08x}"] for offset in offsets]}
    if rng.random() < 0.5:
        paint |= {"type": "linear", "from": [rng.uniform(0, 30), 5], "to": [80, rng.uniform(0, 90)]}
    else:
        paint |= {"type": "radial", "from": [rng.uniform(35, 55), 50, rng.uniform(0, 9)],
                  "to": [45, 45, rng.uniform(50, 70)]}
    return {**rng.choice([fill(rng), {"type": "ellipse", "width": 90, "height": 80}]),
            "fill": paint, "alpha": rng.choice([1, 0.6])}


def clips(rng):
    inner = {"clip": "M10 20H80V90H10Z" if rng.random() < 0.3 else tangle(rng),
             "children": [{"type": "sprite", "image": "flat.png", "x": -8, "y": -8,
                           "rotation": rng.choice([0, 0.02])}]}
    return {"clip": tangle(rng), "clipRule": rng.choice(["nonzero", "evenodd"]),
            "children": [rng.choice([inner, {"type": "rect", "width": SIDE, "height": SIDE}])]}


def blends(rng):
    """The backdrop has whole pixels, so that blending commutes with averaging."""
    backdrop = {"type": "rect", "x": 20, "width": 50, "height": SIDE, "fill": "#604020a0"}
    source = rng.choice([{**fill(rng), "fill": "#2080f090"}, {**gradient(rng), "alpha": 0.3},
                         {"type": "sprite", "image": "flat.png", "y": 9, "alpha": 0.7}])
    blend = rng.choice(["source-atop", "destination-over", "destination-out", "xor", "lighter",
                        "multiply", "screen"])
    return {"children": [backdrop, {"clip": rng.choice([None, tangle(rng)]),
                                    "children": [{**source, "blend": blend}]}]}


# Where summing areas would be wrong by up to half of the ink.
OVERLAPS = [
    {"type": "path", "d": "M10.5 10.5H60.5V60.5H10.5Z" * 3},
    {"type": "path", "d": "M10.5 10.5H60.5V60.5H10.5Z" * 2, "fillRule": "evenodd"},
    {"type": "path", "d": "M10 10H40.5V60H10Z M40.5 10V60H80V10Z"},
    {"type": "path", "d": "M10 20.25L80 60L10 20.25L80 60", "stroke": "#000", "lineWidth": 1.25},
    {"type": "path", "d": "M48 18A30 30 0 0 1 78 48", "stroke": "#000", "lineWidth": 30},
    {"type": "path", "d": "".join(f"M{10 + i / 2} 10h.2v50h-.2z" for i in range(100))},
]


def premultiplied(file):
    with Image.open(file) as image:
        pixels = np.asarray(image.convert("RGBA")).astype(float)
    pixels[..., :3] *= pixels[..., 3:] / 255
    return pixels


class RasteriserTest(CommandTest):
    def assert_true_to_cairo(self, nodes, most, mean):
        """Levels: the most that a pixel may be off, and the mean over those that are off."""
        self.write("flat.png", Image.new("RGBA", (120, 120), "#3070d0c0"))
        scenes = [self.write(f"{i}.json", scene(node, width=SIDE, height=SIDE))
                  for i, node in enumerate(nodes)]
        self.celtree("render", *scenes, "-o", "fast")
        self.celtree("render", *scenes, "-o", "fine", "--cairo-only", "--scale", FINER)
        for i, node in enumerate(nodes):
            fine = premultiplied(self.folder / f"fine/{i}.png")
            truth = fine.reshape(SIDE, FINER, SIDE, FINER, 4).mean((1, 3))
            errors = np.abs(premultiplied(self.folder / f"fast/{i}.png") - truth).max(2)
            with self.subTest(str(node)):
                self.assertLessEqual(errors.max(), most)
                self.assertLessEqual(errors.sum(), mean * np.count_nonzero(errors))

    def seeded(self, make):
        return [make(random.Random(seed)) for seed in range(24)]

    def test_fills(self):
        self.assert_true_to_cairo(self.seeded(fill), 24, 2.5)

    def test_strokes(self):
        self.assert_true_to_cairo(self.seeded(stroke), 18, 2.5)

    def test_dashes(self):
        self.assert_true_to_cairo(self.seeded(dashes), 14, 5)

    def test_a_dash_longer_than_a_band_is_whole_on_every_route(self):
        self.write("flat.png", Image.new("RGBA", (4, 4), "#000"))
        line = {"type": "path", "d": "M200 390 100 10", "stroke": "#000", "lineWidth": 4,
                "lineJoin": "round", "lineDash": [100, 20]}
        pattern = {"stroke": {"type": "pattern", "image": "flat.png"}}
        for keys, *flags in [{}], [{}, "--cairo-only"], [pattern], [{"blend": "darken"}]:
            self.write("a.json", scene(line | keys, width=400, height=400))
            self.celtree("render", "a.json", "-o", "a.png", *flags)
            # 393 px of line, less three gaps.
            self.assertAlmostEqual(premultiplied(self.folder / "a.png")[..., 3].sum() / 255,
                                   (393 - 60) * 4, delta=6)

    def test_an_offset_that_uses_up_a_dash_leaves_no_cap(self):
        self.write("a.json", scene({"type": "path", "d": "M8 16H30", "stroke": "#000",
                                    "lineWidth": 4, "lineCap": "square", "lineDash": [4, 10],
                                    "lineDashOffset": 4}))
        for flags in [], ["--cairo-only"]:
            self.celtree("render", "a.json", "-o", "a.png", *flags)
            self.assertEqual(self.image("a.png").getbbox(), (16, 14, 24, 18))

    def test_rects_and_ellipses(self):
        self.assert_true_to_cairo(self.seeded(shape), 20, 5)

    def test_round_shapes(self):
        self.assert_true_to_cairo([round_shape(random.Random(seed)) for seed in range(80)], 9, 2)

    def test_shapes_that_are_only_nearly_round(self):
        self.assert_true_to_cairo(self.seeded(nearly_round_shape), 20, 7)

    def test_a_circle_covers_its_exact_area(self):
        fine = (np.mgrid[:32 * 64, :32 * 64] + 0.5) / 64
        for seed, r in enumerate([1, 1.3, 2.5, 4, 11]):
            rng = random.Random(seed)
            x, y = rng.uniform(15, 17), rng.uniform(15, 17)
            distance = np.hypot(fine[1] - x, fine[0] - y)
            circle = {"type": "ellipse", "x": x - r, "y": y - r, "width": 2 * r, "height": 2 * r}
            ways = [({}, distance < r), ({"stroke": "#000", "lineWidth": 2}, abs(distance - r) < 1)]
            for keys, inside in ways[:1 + (r > 2)]:
                self.celtree("render", self.write("a.json", scene(circle | keys, width=32,
                                                                  height=32)), "-o", "a.png")
                truth = 255 * inside.reshape(32, 64, 32, 64).mean((1, 3))
                with self.subTest(r=r, keys=keys):
                    self.assertLess(abs(premultiplied(self.folder / "a.png")[..., 3] - truth).max(),
                                    2 + 6 / r)

    def test_a_slanting_line_covers_its_exact_area(self):
        fine = (np.mgrid[:40 * 32, :40 * 32] + 0.5) / 32
        for seed in range(16):
            rng = random.Random(seed)
            x, y, length = rng.uniform(15, 25), rng.uniform(15, 25), rng.choice([2, 25, 90])
            width, cap = rng.choice([1.5, 3.3, 31]), rng.choice(["butt", "square"])
            turn = rng.choice([0.02, 1.56, rng.uniform(-3, 3), rng.uniform(-3, 3)])
            c, s = math.cos(turn), math.sin(turn)
            dx, dy = fine[1] - x, fine[0] - y
            inside = ((abs(dx * c + dy * s) < (length + width * (cap == "square")) / 2)
                      & (abs(dy * c - dx * s) < width / 2))
            line = {"type": "path", "x": x, "y": y, "stroke": "#000", "lineWidth": width,
                    "lineCap": cap,
                    "d": f"M{-c * length / 2} {-s * length / 2}l{c * length} {s * length}"}
            self.celtree("render", self.write("a.json", scene(line, width=40, height=40)),
                         "-o", "a.png")
            errors = abs(premultiplied(self.folder / "a.png")[..., 3]
                         - 255 * inside.reshape(40, 32, 40, 32).mean((1, 3)))
            with self.subTest(str(line)):
                self.assertLess(errors.max(), 8)
                self.assertLessEqual(np.count_nonzero(errors > 3), 8)  # at the corners

    def test_gradients(self):
        self.assert_true_to_cairo(self.seeded(gradient), 18, 1.5)

    def test_clips(self):
        """As in a browser, the edges of two clips in one pixel multiply."""
        self.assert_true_to_cairo(self.seeded(clips), 48, 2)

    def test_blends(self):
        self.assert_true_to_cairo(self.seeded(blends), 14, 2)

    def test_a_hairline_shares_one_pixel_of_ink_at_each_step(self):
        """The pen's width fades it, and a gradient, a clip or a blend leaves its shape alone."""
        black = {"type": "linear", "from": [0, 0], "to": [9, 9], "stops": [[0, "#000"]]}
        for seed in range(28):
            rng = random.Random(seed)
            start, end = np.reshape([rng.randrange(-1280, 14080) / 64 for _ in "xyxy"], (2, 2))
            if seed >= 16:  # level or upright, and some along the pixels' centres
                axis = int(seed % 3 > 0)
                start[axis] = end[axis] = start[axis] if seed % 2 else int(start[axis]) + 0.5
            width, steep = rng.choice([1, 0.4]), int(np.argmax(abs(end - start)))
            along, across = np.mgrid[:200, :200][::1 if steep else -1] + 0.5
            middle = start[1 - steep] + (along - start[steep]) * (
                (end - start)[1 - steep] / (end - start)[steep])
            low, high = sorted([start[steep], end[steep]])
            truth = (255 * width * np.clip(1 - abs(across - middle), 0, 1)
                     * np.clip(np.minimum(along + 0.5, high) - np.maximum(along - 0.5, low), 0, 1))
            line = {"type": "path", "d": "M{} {}L{} {}".format(*start, *end), "stroke": "#000",
                    "lineWidth": width}
            ways = [line, line | {"stroke": black}, line | {"blend": "lighter"},
                    {"clip": "M-9 -9H500L-9 500Z", "children": [line]}]
            self.celtree("render", *(self.write(f"{i}.json", scene(way, width=200, height=200))
                                     for i, way in enumerate(ways)), "-o", "out")
            for i in range(len(ways)):
                with self.subTest(seed=seed, way=i):
                    alpha = premultiplied(self.folder / f"out/{i}.png")[..., 3]
                    self.assertLess(abs(alpha - truth).max(), 3)

    def test_outlines_that_overlap(self):
        self.assert_true_to_cairo(OVERLAPS, 15, 5)

    def test_a_pen_wider_than_its_circle_leaves_no_hole(self):
        self.write("a.json", scene({"type": "path", "d": "M16 14A2 2 0 1 1 16 18A2 2 0 1 1 16 14Z",
                                    "stroke": "#000", "lineWidth": 24}))
        self.celtree("render", "a.json", "-o", "a.png")
        self.assertEqual(self.image("a.png").crop((8, 8, 24, 24)).getchannel("A").getextrema(),
                         (255, 255))

    def test_a_segment_of_rounding_error_makes_no_corner_but_still_a_dot(self):
        pen = {"type": "path", "stroke": "#000", "lineWidth": 8, "lineCap": "round"}
        for keys, *flags in [{}], [{"lineDash": [99]}, "--cairo-only"]:
            for name, d in (("plain", "M4 8H16H28"), ("jog", "M4 8H16l-1e-12 1e-12H28"),
                            ("dot", "M16 16h1e-9")):
                self.celtree("render", self.write("a.json", scene({**pen, **keys, "d": d})),
                             "-o", f"{name}.png", *flags)
            self.assert_same_pixels("plain.png", "jog.png")
            self.assertEqual(self.image("dot.png").getbbox(), (12, 12, 20, 20))

    def test_level_edges_of_paths_and_clips_lie_on_quarters_as_in_chromium(self):
        box, wall = "M4 4.4H24V20.1H4Z", {"type": "rect", "width": 30, "height": 30}
        for node, top, bottom in [
                ({"type": "path", "d": box}, 0.6, 0.1),
                ({"type": "path", "d": box + "M26 2h2v2z"}, 0.5, 0),
                ({"type": "path", "d": "M4 4.4L2 9 4 20.1H24V4.4"}, 0.5, 0),
                ({"clip": box, "children": [wall]}, 0.5, 0),
                ({"clip": "M.5 .5H29V29H.5Z", "children": [{"type": "path", "d": box}]}, 0.5, 0)]:
            self.celtree("render", self.write("a.json", scene(node)), "-o", "a.png")
            for y, share in (4, top), (20, bottom):
                with self.subTest(str(node)):
                    self.assertAlmostEqual(self.image("a.png").getpixel((9, y))[3], 255 * share,
                                           delta=1.5)

    def test_a_picture_is_moved_in_sixteenths_as_in_chromium(self):
        dot = Image.new("RGBA", (5, 5))
        dot.putpixel((2, 2), (0, 0, 0, 255))
        self.write("dot.png", dot)
        self.write("a.json", scene({"type": "sprite", "image": "dot.png", "x": 2.4}))
        self.celtree("render", "a.json", "-o", "a.png")
        for x, sixteenths in (4, 9), (5, 7):
            self.assertAlmostEqual(self.image("a.png").getpixel((x, 2))[3], 255 * sixteenths / 16,
                                   delta=1)

    def test_an_upright_box_covers_its_exact_area(self):
        box = {"type": "rect", "x": 4, "y": 4.03, "width": 20, "height": 20}
        for keys, alpha in ({}, 0.97), ({"stroke": "#000", "lineWidth": 0.1}, 0.08):
            self.celtree("render", self.write("a.json", scene(box | keys)), "-o", "a.png")
            self.assertAlmostEqual(self.image("a.png").getpixel((9, 4))[3], 255 * alpha, delta=1)
