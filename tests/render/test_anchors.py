"""An anchor puts a point of the node's box at its position."""

import shutil

from command import SOURCE, CommandTest, scene
from PIL import Image

FONT = """info size=10
common lineHeight=10 base=8 scaleW=8 scaleH=10 pages=1
page id=0 file="page.png"
char id=65 x=0 y=0 width=8 height=10 xoffset=0 yoffset=0 xadvance=8 page=0
"""


class Anchors(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copy(SOURCE / "tests/render/scenes/art/five-letters.ttf", self.folder / "a.ttf")
        self.write("a.fnt", FONT)
        self.write("page.png", Image.new("RGBA", (8, 10), "white"))
        self.write("part.json", scene({"type": "rect", "width": 20, "height": 10},
                                      width=20, height=10))

    def draw(self, node, name="a", *flags, **keys):
        self.write(f"{name}.json", scene({"name": "it", "x": 50, "y": 50, **node}, width=100,
                                         height=100, fonts=["a.ttf"], **keys))
        self.celtree("render", f"{name}.json", "-o", f"{name}.png", *flags)
        return self.image(f"{name}.png").getbbox()

    def test_text_is_placed_by_its_lines_whatever_its_alignment(self):
        text = {"type": "text", "text": "AV\nA", "font": "20px Five Letters", "lineHeight": 24}
        for anchored, aligned in (
                ({"anchorX": 0.5}, {"alignX": 0.5}),
                ({"anchorX": 1, "textAlign": "center"}, {"alignX": 1, "textAlign": "center"}),
                ({"anchorX": 1, "maxWidth": 9}, {"alignX": 1, "maxWidth": 9}),
                ({"anchorY": 0.5}, {"alignY": 0.5, "textBaseline": "middle"}),
                ({"anchorY": 1, "textBaseline": "top"}, {"alignY": 1, "textBaseline": "bottom"}),
                ({"anchorX": 0.5, "width": 80}, {"x": 10}),
                ({"anchorY": 1, "height": 50}, {"y": 0, "textBaseline": "top"})):
            with self.subTest(str(anchored)):
                self.assertIsNotNone(self.draw(text | anchored))
                self.draw(text | aligned, "b")
                self.assert_same_pixels("a.png", "b.png")

    def test_text_in_a_bitmap_font(self):
        text = {"type": "text", "text": "AA\nAA", "bitmapFont": "a.fnt"}
        self.assertEqual(self.draw(text), (50, 42, 66, 62))
        self.assertEqual(self.draw(text | {"anchorX": 0.5, "anchorY": 1}), (42, 30, 58, 50))
        self.assertEqual(self.draw(text | {"anchorX": 1, "maxWidth": 8}), (42, 42, 50, 62))

    def test_an_include_is_placed_by_its_file_or_by_its_own_size(self):
        part = {"type": "scene", "file": "part.json", "anchorX": 0.5, "anchorY": 1}
        self.assertEqual(self.draw(part), (40, 40, 60, 50))
        self.assertEqual(self.draw(part | {"clip": True, "scaleX": 2}), (30, 40, 70, 50))
        self.assertEqual(self.draw(part | {"width": 60}), (20, 40, 40, 50))
        self.assertEqual(self.draw(part | {"x": 150, "anchorX": 5}), (50, 40, 70, 50))
        child = {"type": "rect", "width": 5, "height": 5}
        self.assertEqual(self.draw(part | {"children": [child]}), (40, 40, 60, 55))

    def test_an_include_follows_a_track_on_its_anchor(self):
        track = {"node": "it", "property": "anchorX", "keys": [[0, 0], [1, 1]]}
        self.draw({"type": "scene", "file": "part.json"},
                  animations={"go": {"duration": 1, "tracks": [track]}})
        self.celtree("render", "a.json", "-o", "a.apng", "--animation", "go", "--fps", 2)
        with Image.open(self.folder / "a.apng") as frames:
            frames.seek(1)
            self.assertEqual(frames.convert("RGBA").getbbox(), (40, 50, 60, 60))

    def test_a_converted_include_keeps_its_file_and_its_place(self):
        box = self.draw({"type": "scene", "file": "part.json", "anchorX": 1})
        self.celtree("convert", "a.json", "-o", "b.json")
        self.assertIn("part.json", (self.folder / "b.json").read_text())
        self.celtree("render", "b.json", "-o", "b.png")
        self.assertEqual(self.image("b.png").getbbox(), box)

    def test_an_anchor_that_can_move_nothing_draws_a_warning(self):
        for node, warns in (({"type": "path", "d": "M0 0H9V9Z"}, True), ({}, True),
                            ({"type": "layer"}, True), ({"width": 9, "clip": True}, False)):
            self.write("a.json", scene(node | {"anchorY": 0.5}))
            said = self.celtree("render", "a.json", "-o", "a.png").err
            self.assertEqual("anchorY: is ignored" in said, warns, said)
