"""Text in BMFont files."""

import json
import struct

from PIL import Image

from command import CommandTest, scene

# id, x, y, width, height, xoffset, yoffset, xadvance, page
CHARS = [(65, 0, 0, 4, 6, 1, 2, 6, 0), (66, 4, 0, 3, 8, -1, 1, 4, 0), (32, 0, 0, 0, 0, 0, 0, 3, 0),
         (0x5B57, 1, 1, 5, 5, 0, 3, 7, 1)]
FIELDS = "id x y width height xoffset yoffset xadvance page".split()
TAGS = [("info", {"face": "A = b", "size": -8}), ("common", {"lineHeight": 10, "base": 8}),
        ("page", {"id": 0, "file": "page 0.png"}), ("page", {"id": 1, "file": "page 1.png"}),
        *(("char", dict(zip(FIELDS, char))) for char in CHARS),
        ("kerning", {"first": 65, "second": 66, "amount": -2})]


def text_form():
    return "".join(name + "".join(f"  {key}={json.dumps(value)}" for key, value in fields.items())
                   + "\n" for name, fields in TAGS)


def xml_form():
    return '<?xml version="1.0"?>\n<font>' + "".join(
        f"<{name} " + " ".join(f'{key}="{value}"' for key, value in fields.items()) + "/>\n"
        for name, fields in TAGS) + "</font>"


def binary_form():
    blocks = [struct.pack("<h12x", -8) + b"A\0", struct.pack("<5H5x", 10, 8, 8, 8, 2),
              b"page 0.png\0page 1.png\0",
              b"".join(struct.pack("<I4H3hBB", *char, 15) for char in CHARS),
              struct.pack("<IIh", 65, 66, -2)]
    return b"BMF\3" + b"".join(struct.pack("<BI", index + 1, len(block)) + block
                               for index, block in enumerate(blocks))


class BitmapFontTest(CommandTest):
    def setUp(self):
        super().setUp()
        for page in range(2):
            image = Image.new("RGB", (8, 8))
            image.putdata([(30 * (i % 8), 30 * (i // 8), 255 - 99 * page) for i in range(64)])
            self.write(f"fonts/page {page}.png", image)
        self.write("fonts/f.fnt", text_form())

    def draw(self, text, *options, code=0, **keys):
        self.write("a.json", scene({"type": "text", "text": text, "bitmapFont": "fonts/f.fnt",
                                    "x": 20, "y": 20, "smoothing": False, **keys},
                                   width=64, height=64))
        return self.celtree("render", "a.json", "-o", "a.png", *options, code=code).err

    def assert_glyphs(self, *placed, scale=1, **keys):
        """Each is a character, and the pen's place at the top of its line."""
        sprites = []
        for character, left, top in placed:
            _, x, y, width, height, across, down, _, page = next(
                char for char in CHARS if char[0] == ord(character))
            sprites.append({"type": "sprite", "image": f"fonts/page {page}.png", "smoothing": False,
                            "source": [x, y, width, height], "width": width * scale,
                            "x": left + across * scale, "y": top + down * scale, **keys})
        self.write("expected.json", scene(*sprites, width=64, height=64))
        self.celtree("render", "expected.json", "-o", "expected.png")
        self.assert_same_pixels("a.png", "expected.png")

    def test_every_form_as_people_save_it(self):
        windows = "\ufeff" + text_form().replace("page=0\n", 'page=0 letter="""\n')
        windows = windows.replace("\n", "\r\n")
        for form in (text_form(), windows, xml_form(), "\ufeff\n" + xml_form(), binary_form()):
            self.write("fonts/f.fnt", form)
            self.draw("AB 字\nBA", "--strict")
            self.assert_glyphs(("A", 20, 12), ("B", 24, 12), ("字", 31, 12),
                               ("B", 20, 22), ("A", 24, 22))

    def test_the_font_gives_the_size_and_the_fill_tints(self):
        self.draw("AA", font="16px any", fill="#ff8000", letterSpacing=1, textBaseline="top")
        self.assert_glyphs(("A", 20, 20), ("A", 33, 20), scale=2, tint="#ff8000")

    def test_wrapping_and_alignment(self):
        self.draw("AA A", width=14, textAlign="right", lineHeight=12, alignY=1)
        self.assert_glyphs(("A", 9, 0), ("A", 15, 0), ("A", 15, 12))

    def test_shrinking_to_fit(self):
        self.draw("AA", font="24px any", width=23, wrap=False, shrink=True)
        self.assert_glyphs(("A", 20, 4), ("A", 32, 4), scale=2)

    def test_what_cannot_be_shown_is_warned_of(self):
        self.assertIn("has no glyph for U+0043", self.draw("ACA"))
        self.assert_glyphs(("A", 20, 12), ("A", 26, 12))
        self.assertIn("without a stroke", self.draw("A", stroke="red"))

    def test_bounds_are_the_glyphs(self):
        self.draw("AB")
        self.assertIn("bounds [21, 13, 5, 8]", self.celtree("inspect", "a.json").out)

    def test_damage_is_named_with_its_place(self):
        for form, words in (
                (text_form().replace("xadvance=4", "xadvance=x"), "f.fnt:6: char xadvance: "),
                (text_form().replace("page=1", "page=7"), "is on page 7, which is not listed"),
                (text_form().replace("base=8", "packed=1"), "f.fnt:2: its glyphs are packed"),
                (text_form().replace("width=4", "width=40"), "f.fnt: char 65: "),
                (text_form().replace("page 0", "gone"), "gone.png: no such file"),
                (text_form().encode("utf-16"), "saved as UTF-8"),
                (xml_form()[:-3], "f.fnt:11:1: expected XML"),
                (binary_form()[:-1], "the block at byte 157: the file ends too soon"),
                ("hello", "expected a BMFont description")):
            self.write("fonts/f.fnt", form)
            self.assertIn(words, self.draw("A", code=2))

    def test_a_golden_notices_a_changed_page(self):
        self.draw("A", name="label")
        self.celtree("test", "a.json", "--update")
        self.write("fonts/page 0.png", Image.new("RGB", (8, 8), "red"))
        self.assertIn("fonts/page 0.png changed", self.celtree("test", "a.json", code=1).out)
