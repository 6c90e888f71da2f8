import json
import os
import subprocess

from command import CommandTest, needs, scene


def font_file(family):
    return subprocess.run(["fc-match", "-f", "%{file}", family], capture_output=True, text=True,
                          check=True).stdout


def text(string, **keys):
    return {"type": "text", "text": string, "font": "20px DejaVu Sans", "x": 100, "y": 50, **keys}


class TextTest(CommandTest):
    def bounds(self, *nodes):
        self.write("a.json", scene(*nodes))
        listing = json.loads(self.celtree("inspect", "a.json", "--json", "--strict").out)
        return [node["bounds"] for node in listing["nodes"][1:]]

    def render(self, *nodes, code=0, env=None, **keys):
        self.write("a.json", scene(*nodes, width=240, height=80, **keys))
        return self.celtree("render", "a.json", "-o", "a.png", code=code,
                            env={**os.environ, **(env or {})})

    def test_alignment_and_baselines_move_the_text_as_in_canvas2d(self):
        plain, right, rtl, top, middle = self.bounds(
            text("H"), text("H", textAlign="right"), text("H", direction="rtl"),
            text("H", textBaseline="top"), text("H", textBaseline="middle"))
        self.assertAlmostEqual(plain[1] + plain[3], 50, delta=0.01)
        self.assertAlmostEqual(plain[0] - right[0], 20 * 1540 / 2048, delta=0.01)
        self.assertEqual(rtl, right)
        self.assertAlmostEqual(top[1] - middle[1], 10, delta=0.01)
        self.assertAlmostEqual(top[1] - plain[1], 15.2, delta=0.1)

    def test_wrapping_starts_lines_as_a_newline_does(self):
        wrapped, broken, crlf, spaced = self.bounds(
            text("one two three", width=90), text("one two\nthree"), text("one two\r\nthree"),
            text("one two\nthree", lineHeight=34))
        self.assertEqual([wrapped, crlf], [broken, broken])
        self.assertAlmostEqual(spaced[3] - broken[3], 10, delta=0.01)

    def test_scripts_are_shaped_and_ordered(self):
        joined, apart = self.bounds(text("ببب"), text("ب\u200cب\u200cب"))
        self.assertLess(joined[2], 0.7 * apart[2])
        self.render(text("אב"))
        logical = self.image("a.png").tobytes()
        self.render(text("\u202dבא"))
        self.assertEqual(self.image("a.png").tobytes(), logical)

    @needs("fontconfig")
    def test_chinese_and_colour_emoji_fall_back_to_fonts_that_have_them(self):
        self.assertEqual(self.render(text("你好😀")).err, "")
        colours = [colour for _, colour in self.image("a.png").getcolors(9999)]
        self.assertTrue(any(r > 240 and g > 190 and b < 90 and a == 255 for r, g, b, a in colours))

    @needs("linux")
    def test_a_missing_family_or_glyph_is_named(self):
        warnings = self.render(text("a你", font="20px Comic Neue Nope"),
                               fonts=[font_file("DejaVu Sans")]).err
        self.assertIn('"Comic Neue Nope" is missing', warnings)
        self.assertIn("U+4F60", warnings)

    @needs("linux")
    def test_an_include_cannot_open_a_scene_with_its_own_fonts_to_the_machines(self):
        self.write("part.json", {"systemFonts": True, "root": {}})
        run = self.render(text("你"), {"type": "scene", "file": "part.json"},
                          fonts=[font_file("DejaVu Sans")])
        self.assertIn("U+4F60", run.err)

    def test_every_level_baseline_lies_on_a_pixel_edge(self):
        gradient = {"type": "linear", "from": [0, 0], "to": [1, 0], "stops": [[0, "black"]]}
        for fill in ("black", gradient):
            self.render(text("I\nI", y=20.3, lineHeight=30.4, fill=fill))
            picture = self.image("a.png")
            self.assertEqual([picture.getpixel((102, y))[3] for y in (19, 20, 50, 51)],
                             [255, 0, 255, 0])

    def test_a_tower_of_combining_marks_is_refused(self):
        self.render(text("a" + "\u0301" * 250))
        self.assertIn("250 combining marks", self.render(text("a" + "\u0301" * 251), code=2).err)

    def test_a_file_that_is_no_font_is_an_error(self):
        self.write("f.ttf", "text")
        self.assertIn("f.ttf: expected a TrueType",
                      self.render(text("a"), fonts=["f.ttf"], code=2).err)

    @needs("linux")
    def test_a_scenes_own_fonts_make_the_machine_irrelevant(self):
        self.write("odd.conf", """<fontconfig><match target="font">
            <edit name="embolden"><bool>true</bool></edit>
            <edit name="antialias"><bool>false</bool></edit></match></fontconfig>""")
        pictures = set()
        for env in ({}, {"FONTCONFIG_FILE": str(self.folder / "odd.conf"), "LANGUAGE": "sr",
                         "LC_ALL": "C"}):
            self.render(text("Affe бг", font="italic 20px sans-serif"), env=env,
                        fonts=[font_file("DejaVu Serif")])
            pictures.add(self.image("a.png").tobytes())
            self.assertIsNotNone(self.image("a.png").getbbox())
        self.assertEqual(len(pictures), 1)
