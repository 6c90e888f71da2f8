"""Font files of every format in a scene's `fonts`."""

import json
import subprocess

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from command import CommandTest, scene


def installed(family):
    return subprocess.run(["fc-match", "-f", "%{file}", family], capture_output=True, text=True,
                          check=True).stdout


def bar(width):
    pen = TTGlyphPen(None)
    if width:
        pen.moveTo((0, 0))
        for point in ((0, 500), (width, 500), (width, 0)):
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def bars(width=300):
    """A font whose "a" is a bar, kerned against itself, and whose emoji has no outline."""
    glyphs = {".notdef": bar(100), "a": bar(width), "face": bar(0)}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord("a"): "a", ord("😀"): "face"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (1000, 0) for name in glyphs})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.addOpenTypeFeatures("feature kern { pos a a -200; } kern;")
    return builder


class FontFileTest(CommandTest):
    def save(self, name, builder, flavor=None):
        builder.font.flavor = flavor
        builder.save(self.folder / name)
        return name

    def write_scene(self, name, string, font, **keys):
        self.write(name, scene({"type": "text", "text": string, "font": font, "y": 40},
                               width=100, height=60, **keys))

    def render(self, string, font="40px Bars", code=0, **keys):
        self.write_scene("a.json", string, font, **keys)
        return self.celtree("render", "a.json", "-o", "a.png", code=code)

    def test_woff_and_woff2_are_shaped_and_drawn_as_the_plain_font_is(self):
        for flavor in (None, "woff", "woff2"):
            for system in (False, True):
                with self.subTest(flavor=flavor, system=system):
                    fonts = [self.save(f"bars.{flavor}", bars(), flavor)]
                    self.assertEqual(self.render("aa", fonts=fonts, systemFonts=system).err, "")
                    self.assertEqual(self.image("a.png").getbbox(), (0, 20, 44, 40))

    def test_a_cut_woff_is_named(self):
        for flavor in ("woff", "woff2"):
            whole = (self.folder / self.save("bars", bars(), flavor)).read_bytes()
            self.write("cut.woff", whole[:len(whole) // 2])
            self.assertIn("cut.woff: the WOFF font is damaged",
                          self.render("a", fonts=["cut.woff"], code=2).err)

    def test_folders_tested_at_once_each_get_their_own_font(self):
        for i in range(1, 25):
            font = self.save(f"{i}.font", bars(25 * i), (None, "woff", "woff2")[i % 3])
            self.write_scene(f"scenes/{i}/s.json", "a", "40px Bars", fonts=["../../" + font])
        self.celtree("test", "scenes", "--update", "--jobs", 8)
        for i in range(1, 25):
            golden, = (self.folder / f"scenes/{i}").rglob("*.png")
            self.assertEqual(self.image(golden).getbbox(), (0, 20, i, 40))
        for _ in range(3):
            self.celtree("test", "scenes", "--jobs", 8)

    def test_bitmap_emoji_are_as_large_as_among_the_machines_fonts(self):
        emoji, letters = installed("Noto Color Emoji"), installed("DejaVu Sans")
        for font in ("32px Noto Color Emoji", "20px Noto Color Emoji"):
            self.render("😀😀", font)
            expected = self.image("a.png").tobytes()
            for fonts in ([emoji], [letters, emoji]):
                self.render("😀😀", font, fonts=fonts)
                self.assertTrue(self.image("a.png").tobytes() == expected, (font, fonts))
        self.write_scene("a.json", "😀", "32px Noto Color Emoji", fonts=[emoji])
        node = json.loads(self.celtree("inspect", "a.json", "--json").out)["nodes"][1]
        self.assertAlmostEqual(node["bounds"][2], 42, delta=1)
        self.assertAlmostEqual(node["bounds"][3], 40, delta=1)

    def test_layered_colour_glyphs_are_drawn_or_else_named(self):
        red = {"Format": 2, "PaletteIndex": 0, "Alpha": 1}
        for version, layers in enumerate(([("a", 0)], {"Format": 10, "Glyph": "a", "Paint": red})):
            builder = bars()
            builder.setupCPAL([[(1, 0, 0, 1)]])
            builder.setupCOLR({"face": layers}, version=version)
            warnings = self.render("😀", fonts=[self.save("colour.ttf", builder)]).err
            if version == 0 or not warnings:
                self.assertEqual(self.image("a.png").getpixel((10, 22)), (255, 0, 0, 255))
                self.assertEqual(warnings, "")
            else:
                self.assertIn('COLRv1 colour glyphs of "Bars" cannot be drawn', warnings)
            self.assertEqual(self.render("a", fonts=["colour.ttf"]).err, "")

    def test_a_layer_may_reach_past_the_outline_of_its_glyph(self):
        builder = bars()
        builder.font["glyf"]["face"] = bar(100)
        builder.setupCPAL([[(1, 0, 0, 1)]])
        builder.setupCOLR({"face": [("a", 0)]})
        self.render("😀", fonts=[self.save("colour.ttf", builder)])
        self.assertEqual(self.image("a.png").getpixel((10, 22)), (255, 0, 0, 255))
