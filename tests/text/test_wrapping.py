"""Where lines break in a script that has no spaces."""

from command import CommandTest, scene
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen


class Thai(CommandTest):
    def test_it_wraps_between_words(self):
        pen, builder = TTGlyphPen(None), FontBuilder(1000)
        pen.moveTo((0, 0)), pen.lineTo((0, 800)), pen.lineTo((1000, 800)), pen.lineTo((1000, 0))
        pen.closePath()
        builder.setupGlyphOrder([".notdef", "a"])
        builder.setupCharacterMap({code: "a" for code in range(0xE01, 0xE5C)})
        builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "a": pen.glyph()})
        builder.setupHorizontalMetrics({".notdef": (1000, 0), "a": (1000, 0)})
        builder.setupHorizontalHeader(ascent=800, descent=-200)
        builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
        builder.setupOS2(), builder.setupPost(), builder.save(self.folder / "blocks.ttf")
        text = {"type": "text", "text": "ภาษาไทยภาษา", "font": "10px Blocks", "width": 55,
                "wrap": True, "lineHeight": 10, "textBaseline": "top"}
        self.write("a.json", scene(text, width=60, height=30, fonts=["blocks.ttf"]))
        self.celtree("render", "a.json", "-o", "a.png", "--strict")
        ink = self.image("a.png").getchannel("A")
        self.assertEqual([ink.crop((0, y, 60, y + 1)).getbbox()[2] for y in (4, 14, 24)],
                         [40, 30, 40])
