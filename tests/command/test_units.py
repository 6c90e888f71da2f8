"""A scene drawn in much smaller or larger units gives the same picture."""

import re

import numpy as np
from command import CommandTest, scene
from random_scenes import random_scene

LENGTHS = {"x", "y", "width", "height", "radius", "lineWidth", "lineDash", "lineDashOffset", "from",
           "to", "center"}
NUMBER = r"-?[\d.]+"


def scaled_path(data, factor):
    def command(match):
        numbers = re.findall(NUMBER, match[2])
        kept = (2, 3, 4) if match[1] == "A" else ()
        return match[1] + " ".join(number if i in kept else repr(float(number) * factor)
                                   for i, number in enumerate(numbers))
    return re.sub(r"([A-Za-z])([^A-Za-z]*)", command, data)


def scaled(value, factor, key=None):
    if isinstance(value, dict):
        return {key: scaled(item, factor, key) for key, item in value.items()}
    if isinstance(value, list):
        return [scaled(item, factor, key) for item in value]
    if key in ("d", "clip"):
        return scaled_path(value, factor)
    return value * factor if key in LENGTHS else value


def without_texel_lengths(node):
    """Patterns, slices and tiles are one unit to a texel, so they cannot change units."""
    for key in ("slice", "tiled"):
        node.pop(key, None)
    for key in ("fill", "stroke"):
        if isinstance(node.get(key), dict) and node[key]["type"] == "pattern":
            node[key] = "teal"
    if node.get("type") == "sprite":
        node.setdefault("width", 40)
    for part in [*node.get("children", []), *filter(None, [node.get("mask")])]:
        without_texel_lengths(part)
    return node


class UnitsTest(CommandTest):
    def test_random_scenes_do_not_depend_on_their_units(self):
        cases = {f"{theme}-{seed}": random_scene(seed, theme) for seed in range(4)
                 for theme in ("shapes", "strokes", "paints", "sprites", "layers")}
        for factor in (1, 1e-4, 1e4):
            for name, case in cases.items():
                root = {**scaled(without_texel_lengths(case["root"]), factor),
                        "scaleX": 1 / factor, "scaleY": 1 / factor}
                self.write(f"{factor}/{name}.json", {**case, "root": root, "background": "white"})
        for route in ([], ["--cairo-only"]):
            for factor in (1, 1e-4, 1e4):
                self.celtree("render", *(f"{factor}/{name}.json" for name in cases), *route,
                             "-o", f"{factor}/")
            for name in cases:
                want, *others = (np.asarray(self.image(f"{factor}/{name}.png"), int)
                                 for factor in (1, 1e-4, 1e4))
                for got in others:
                    with self.subTest(name=name, route=route):
                        # Rounding may move an edge across one of Cairo's sample rows.
                        self.assertLessEqual((np.abs(got - want).max(2) > 2).sum(), 12)
                        self.assertLessEqual(np.abs(got - want).max(), 32)

    def test_dashes_survive_a_large_scale(self):
        self.write("a.json", scene({"type": "path", "d": "M0 0.01H0.12", "scaleX": 1000,
                                    "scaleY": 1000, "stroke": "black", "lineWidth": 0.004,
                                    "lineDash": [0.006, 0.002]}))
        self.celtree("render", "a.json", "-o", "a.png")
        self.assertEqual([self.image("a.png").getpixel((x, 10))[3] for x in range(16)],
                         ([255] * 6 + [0] * 2) * 2)
