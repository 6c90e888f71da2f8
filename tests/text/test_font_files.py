"""Font files of every format in a scene's `fonts`."""

import json
import subprocess
from pathlib import Path

from PIL import Image, ImageChops

from command import CommandTest, needs, scene
from made_fonts import PAINTS, bars, box, inside, paints, solid


def installed(family):
    return subprocess.run(["fc-match", "-f", "%{file}", family], capture_output=True, text=True,
                          check=True).stdout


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

    @needs("fontconfig")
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
        self.assertAlmostEqual(node["bounds"][2], 40, delta=1)
        self.assertAlmostEqual(node["bounds"][3], 37.5, delta=1)

    def test_layered_colour_glyphs_of_both_versions_are_drawn(self):
        for layers in ([("a", 0)], inside(solid(0), "a")):
            builder = bars()
            builder.setupCPAL([[(1, 0, 0, 1)]])
            builder.setupCOLR({"face": layers}, version=int(isinstance(layers, dict)))
            self.assertEqual(self.render("😀", fonts=[self.save("colour.ttf", builder)]).err, "")
            self.assertEqual(self.image("a.png").getpixel((10, 22)), (255, 0, 0, 255))

    def test_every_kind_of_paint_looks_as_in_chromium(self):
        letters = "".join(PAINTS)
        lines = [{"type": "text", "text": line, "font": "64px Paints", "x": 10, "y": y,
                  "fill": "#204080"} for line, y in ((letters[:13], 63), (letters[13:], 153))]
        self.write("a.json", scene(*lines, width=860, height=180, background="white",
                                   fonts=[self.save("paints.ttf", paints())]))
        self.celtree("render", "a.json", "-o", "a.png", "--strict")
        with Image.open(Path(__file__).with_name("paints-chromium.png")) as theirs:
            difference = ImageChops.difference(self.image("a.png").convert("RGB").reduce(4),
                                               theirs.convert("RGB").reduce(4))
        self.assertLess(max(most for _, most in difference.getextrema()), 40)

    def test_a_paint_that_draws_itself_comes_to_an_end(self):
        again = {"Format": 11, "Glyph": "a"}
        looping = paints({"a": {"Format": 1, "Layers": [inside(solid(0)), again, again]}})
        self.render("a", "40px Paints", fonts=[self.save("loop.ttf", looping)])
        self.assertEqual(self.image("a.png").getpixel((10, 22)), (255, 0, 0, 255))

    def test_a_layer_may_reach_past_the_outline_of_its_glyph(self):
        builder = bars()
        builder.font["glyf"]["face"] = box(100)
        builder.setupCPAL([[(1, 0, 0, 1)]])
        builder.setupCOLR({"face": [("a", 0)]})
        self.render("😀", fonts=[self.save("colour.ttf", builder)])
        self.assertEqual(self.image("a.png").getpixel((10, 22)), (255, 0, 0, 255))
