"""A node is drawn alike by itself and after one that differs from it in a single key."""

import json

import numpy as np
from command import SOURCE, CommandTest, chunk, scene
from PIL import Image

CELL = 64
BITMAP_FONT = """info size=10
common lineHeight=10 base=8 scaleW=16 scaleH=16 pages=1
page id=0 file="{}"
char id=65 x=0 y=0 width=8 height=10 xoffset=0 yoffset=0 xadvance=8 page=0
"""

# Serbian has a "б" of its own.
TEXT = {"type": "text", "text": "AV б! x\nTo",
        "font": "12px DejaVu Sans", "x": 20, "y": 30}
TEXT_CHANGES = {
    "text": ["AV"], "bitmapFont": ["a.fnt"], "textAlign": ["center"], "textBaseline": ["top"],
    "font": [f"{font} DejaVu Sans" for font in ("13px", "bold 12px", "italic 12px",
                                                "small-caps 12px")] + ["12px DejaVu Serif"],
    "direction": ["rtl"], "lineHeight": [20], "letterSpacing": [1], "wordSpacing": [3],
    "maxWidth": [20], "fontKerning": ["none"], "fontVariantCaps": ["small-caps"], "lang": ["sr"],
    "textRendering": ["auto"], "alignX": [0.5], "alignY": [1], "baselineShift": [3],
    "underline": [1], "width": [25], "anchorX": [0.5], "anchorY": [0.5], "scaleX": [1.1],
    "x": [20.5], "rotation": [0.1]}
BOXED_CHANGES = {"wrap": [False], "shrink": [False], "height": [20]}
MARKUP_CHANGES = {"markup": [False], "inlineImage": ["b.png"], "paintOrder": ["stroke"]}

SPRITE_CHANGES = {
    "image": ["b.png"], "source": [[1, 0, 8, 8], [0, 0, 8, 9]], "rotated": [True],
    "trim": [[1, 1, 20, 20]], "grayscale": [True], "crop": [[1, 1, 4, 4]], "tiled": [True],
    "slice": [[2, 2, 2, 2]], "tint": ["#0ff", "#f0f", "#ff0", "#fff8"]}
ATLAS_CHANGES = {"atlas": ["b.json"], "frame": ["two"], "framePivot": [True], "frameScale": [True]}


def atlas(image):
    frames = {name: {"frame": {"x": x, "y": 0, "w": 8, "h": 8}, "pivot": {"x": 0.5, "y": 0.5}}
              for name, x in (("one", 0), ("two", 8))}
    return {"frames": frames, "meta": {"image": image, "scale": 2}}


class Caches(CommandTest):
    def setUp(self):
        super().setUp()
        for seed, name in enumerate("ab"):
            noise = np.random.default_rng(seed).integers(0, 256, (16, 16, 3), np.uint8)
            noise[:4, :4] = 0
            self.write(f"{name}.png", Image.fromarray(noise))
            self.write(f"{name}.json", atlas(f"{name}.png"))
            self.write(f"{name}.fnt", BITMAP_FONT.format(f"{name}.png"))
            self.write(f"{name}.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="16" '
                       f'height="16"><circle r="{9 + seed}"/></svg>')

    def draw(self, *nodes):
        """Each in a cell of its own, in one run, so that they share every cache."""
        cells = [{"x": CELL * i, "width": CELL, "height": CELL, "clip": True, "children": [node]}
                 for i, node in enumerate(nodes)]
        self.write("s.json", scene(*cells, width=CELL * len(nodes), height=CELL))
        self.celtree("render", "s.json", "-o", "s.png")
        return np.hsplit(np.asarray(self.image("s.png")), len(nodes))

    def assert_keys_count(self, node, changes):
        edits = [{key: value} for key, values in changes.items() for value in values]
        first, *together = self.draw(node, *(node | edit for edit in edits))
        for edit, picture in zip(edits, together):
            with self.subTest(str(edit)):
                self.assertFalse(np.array_equal(picture, first), "the change is not seen")
                alone = self.draw(node | edit)[0].astype(int)
                self.assertLessEqual(abs(picture[..., 3] - alone[..., 3]).max(), 1)
                self.assertLessEqual(abs(picture - alone)[alone[..., 3] > 99].max(), 3)

    def test_text(self):
        self.assert_keys_count(TEXT, TEXT_CHANGES)
        self.assert_keys_count(TEXT | {"width": 25, "height": 30, "shrink": True}, BOXED_CHANGES)
        self.assert_keys_count(TEXT | {"text": "A<img/>", "markup": True, "inlineImage": "a.png",
                                       "fill": "red", "stroke": "blue"}, MARKUP_CHANGES)

    def test_text_in_a_bitmap_font(self):
        self.assert_keys_count({"type": "text", "text": "AA", "bitmapFont": "a.fnt", "y": 20},
                               {"bitmapFont": ["b.fnt"], "fill": ["red"], "font": ["20px a"]})

    def test_sprites(self):
        sprite = {"type": "sprite", "x": 20, "y": 20}
        self.assert_keys_count(sprite | {"image": "a.png", "source": [0, 0, 8, 8], "width": 30,
                                         "tint": "#fff"}, SPRITE_CHANGES)
        self.write("dim.png", Image.new("RGB", (8, 8), "#468"))
        png = (self.folder / "dim.png").read_bytes()
        self.write("dim.png", png[:33] + chunk(b"gAMA", (100000).to_bytes(4, "big")) + png[33:])
        self.assert_keys_count(sprite | {"image": "dim.png"}, {"storedColors": [True]})
        self.assert_keys_count(sprite | {"atlas": "a.json", "frame": "one"}, ATLAS_CHANGES)
        self.assert_keys_count(sprite | {"image": "a.svg"},
                               {"image": ["b.svg"], "source": [[2, 2, 8, 8]], "tint": ["#fff8"]})

    def test_patterns(self):
        paint = {"type": "pattern", "image": "a.png"}
        self.assert_keys_count(
            {"type": "rect", "width": 50, "height": 50, "fill": paint},
            {"fill": [paint | {"image": "b.png"},
                      *(paint | {"repeat": way} for way in ("repeat-x", "repeat-y", "no-repeat"))]})

    def test_tilemaps(self):
        tiles = {"image": "a.png", "colorKey": "#000"}
        self.assert_keys_count(
            {"type": "tilemap", "cellWidth": 8, "cellHeight": 8, "tilesets": [tiles],
             "cells": ["1 2"]},
            {"tilesets": [[tiles | {"image": "b.png"}], [tiles | {"colorKey": "#123"}]],
             "cells": [["1 3"]], "tileTint": ["red"], "cellWidth": [4]})

    def test_layers_of_pixel_art(self):
        def art(**keys):
            return [{"type": "layer", "cel": "a.png", "celBox": [0, 0, 16, 16]},
                    {"type": "layer", "cel": "b.png", "celBox": [4, 4, 16, 16], **keys}]

        self.assert_keys_count(
            {"type": "layer", "width": 18, "height": 18, "children": art()},
            {"width": [19], "children": [
                art(cel="a.png"), art(celBox=[5, 4, 16, 16]), art(celOrder=-1), art(x=1),
                art(celBlend="divide"), art(blend="screen"), art(opacity=0.5), art(alpha=0.25)]})

    def test_no_key_of_text_is_left_out_above(self):
        node = json.loads((SOURCE / "docs/scene.schema.json").read_text())["$defs"]["node"]
        keys, = (rule["then"]["properties"] for rule in node["allOf"]
                 if rule["if"]["properties"]["type"]["enum"] == ["text"])
        self.assertEqual(set(keys) - {*TEXT_CHANGES, *BOXED_CHANGES, *MARKUP_CHANGES}, set())
