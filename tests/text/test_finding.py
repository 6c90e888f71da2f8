"""The rule for finding a font: a scene's own, then the built-in ones, then the machine's."""

import os
import shutil
import subprocess
from pathlib import Path

from command import CommandTest, needs, scene
from made_fonts import axes, bars, box, build

BUILT_IN = {
    "DejaVu Sans": ["sans-serif", "cursive", "fantasy", "system-ui", "ui-sans-serif", "ui-rounded",
                    "-apple-system", "BlinkMacSystemFont"],
    "DejaVu Serif": ["serif", "ui-serif"],
    "DejaVu Sans Mono": ["monospace", "ui-monospace"],
    "Liberation Sans": ["Arial", "helvetica", "Helvetica Neue"],
    "Liberation Serif": ["Times", "Times New Roman"],
    "Liberation Mono": ["Courier", "Courier New"]}
STYLES = ("", "bold", "italic", "bold italic", "condensed", "200")
SAMPLE = "Wafer Æß Жук αβ שלום مرحبا → ☂"


def installed(pattern):
    return sorted(subprocess.run(["fc-list", "-f", "%{file}\n", pattern], capture_output=True,
                                 text=True, check=True).stdout.split("\n"))[-1]


def text(string, font, y=40):
    return {"type": "text", "text": string, "font": font, "y": y}


class FindingTest(CommandTest):
    def machine(self, name, *fonts, rules=""):
        """The environment of a machine that has only these fonts."""
        folder = self.folder / name
        folder.mkdir()
        for i, font in enumerate(fonts):
            font.save(folder / f"{i}.ttf")
        self.write(f"{name}.conf", f"<fontconfig><dir>{folder}</dir>"
                   f"<cachedir>{folder}/cache</cachedir>{rules}</fontconfig>")
        return {**os.environ, "FONTCONFIG_FILE": str(self.folder / f"{name}.conf")}

    def own(self, **fonts):
        for name, font in fonts.items():
            font.save(self.folder / name)

    def draw(self, string, font, env=None, **keys):
        self.write("a.json", scene(text(string, font), width=400, height=60, **keys))
        self.ran = self.celtree("render", "a.json", "-o", "a.png", env=env)
        return self.image("a.png")

    def bar(self, font, string="a", **keys):
        """The width of the bar that is drawn, in thousandths of an em."""
        return self.draw(string, font.replace("*", "100px"), **keys).getbbox()[2] * 10

    @needs("linux")
    def test_goldens_recorded_once_pass_with_other_fonts_and_with_none(self):
        self.own(own=bars())
        for family, names in BUILT_IN.items():
            lines = [text(SAMPLE, f"{STYLES[i % 6]} 17px {name}", 20 + 20 * i)
                     for i, name in enumerate(6 * [family] + names)]
            self.write(f"scenes/{family}.json", scene(*lines, width=400, height=300))
        self.write("scenes/own.json", scene(text("a Жук", "bold italic 30px Bars"), width=200,
                                            height=60, fonts=["../own"], systemFonts=True))
        self.celtree("test", "scenes", "--update", "--strict", "--root", ".")
        impostors = [bars(family=name) for name in ("Arial", "Bars", "Other", *BUILT_IN)]
        rules = """<match><edit name="family" mode="assign" binding="strong"><string>Other</string>
            </edit></match><match target="font"><edit name="embolden"><bool>true</bool></edit>
            </match>"""
        for env in (self.machine("none"), self.machine("others", *impostors, rules=rules)):
            self.celtree("test", "scenes", "--strict", "--root", ".", env=env)

    @needs("linux")
    def test_each_built_in_name_draws_as_the_installed_file_does(self):
        for family, names in BUILT_IN.items():
            file = Path(installed(f"{family}:weight=80:slant=0:width=100"))
            if file.parent.with_name("liberation2").joinpath(file.name).exists():
                file = file.parent.with_name("liberation2") / file.name
            shutil.copy(file, self.folder / "own")
            expected = self.draw("Wafer Ж", "30px Own", fonts=["own#family=Own"]).tobytes()
            for name in [family, *names]:
                self.assertTrue(self.draw("Wafer Ж", f"30px {name}").tobytes() == expected, name)
                self.assertEqual(self.ran.err, "")

    def test_the_machines_fonts_are_not_loaded_until_one_is_needed(self):
        debug = {**os.environ, "FC_DEBUG": "1024"}
        for string, font, loads in ((SAMPLE, "Arial", False), ("a", "serif, Other", False),
                                    ("a", "Other, serif", True), ("你", "serif", True)):
            self.draw(string, f"9px {font}", debug)
            self.assertEqual("Loading config" in self.ran.out, loads, font)

    @needs("linux")
    def test_the_machine_gives_a_named_family_and_a_glyph_that_nobody_else_has(self):
        han = build("Han", {".notdef": box(0), "han": box(700)}, {"你": "han", "Ж": "han"})
        env = self.machine("some", bars(300), bars(500, usWeightClass=700), han)
        self.assertEqual(self.bar("* Bars", env=env), 300)
        self.assertEqual(self.bar("bold * Bars", env=env), 500)
        self.assertEqual(self.bar("* Bars", "你", env=env), 700)
        self.assertEqual(self.draw("Ж", "30px Bars", env).tobytes(),
                         self.draw("Ж", "30px sans-serif").tobytes())

    def test_a_scenes_fonts_stand_for_the_generic_names_unless_it_is_open(self):
        self.own(own=bars(300), arial=bars(200, "Arial"))
        self.assertEqual(self.bar("* serif", fonts=["own"]), 300)
        self.assertEqual(self.bar("* Arial", fonts=["own", "arial"], systemFonts=True), 200)
        for string, font, keys in (("a", "serif", {"systemFonts": True}), ("a", "Times", {}),
                                   ("Ж", "serif", {})):
            self.assertEqual(self.draw(string, f"30px {font}", fonts=["own"], **keys).tobytes(),
                             self.draw(string, f"30px {font}").tobytes())

    def test_a_face_is_chosen_by_stretch_then_slant_then_weight(self):
        self.own(**{str(width): bars(width) for width in range(100, 700, 100)})
        fonts = ["100#weight=300", "200#weight=500", "300#weight=600%20700", "400#weight=900",
                 "500#style=italic&weight=900", "600#stretch=condensed&weight=900"]
        for font, width in (("100", 100), ("390", 100), ("400", 200), ("510", 300), ("650", 300),
                            ("750", 400), ("italic 100", 500), ("semi-condensed", 600),
                            ("expanded 300", 100)):
            self.assertEqual(self.bar(f"{font} * Bars", fonts=fonts), width, font)

    @needs("linux")
    def test_bold_and_italic_are_made_up_whatever_the_machine_has(self):
        self.own(own=bars(300))
        keys = {"fonts": ["own"], "systemFonts": True, "env": self.machine("none")}
        self.assertEqual(self.draw("a", "bold 48px Bars", **keys).getbbox(), (0, 14, 17, 40))
        self.assertEqual(self.draw("a", "italic 80px Bars", **keys).getbbox(), (0, 0, 32, 40))

    def test_the_last_font_given_a_family_wins_within_its_range(self):
        self.own(first=bars(100), second=bars(200))
        for codes, width in (("U+6?", 200), ("u+0-60,%20U+62-7f", 100), ("U+100,U+61", 200)):
            fonts = ["first#family=X", f"second#family=X&unicode-range={codes}"]
            self.assertEqual(self.bar("* X", fonts=fonts), width, codes)

    def test_a_descriptor_that_cannot_be_read_is_named(self):
        self.own(own=bars())
        for descriptor in ("weight=0", "weight=1 2 3", "style=bold", "stretch=80",
                           "unicode-range=U+9-1", "family=X&size=9"):
            self.write("a.json", scene(text("a", "9px X"), fonts=[f"own#{descriptor}"]))
            self.assertIn(descriptor.split("=")[-1] + '"',
                          self.celtree("render", "a.json", "-o", "a.png", code=2).err)

    def test_a_variable_font_follows_the_style_within_its_stated_range(self):
        self.own(own=axes())
        for font, entry, width in (("", "", 120), ("900", "", 620), ("600", "", 320),
                                   ("ultra-condensed", "", 20), ("expanded", "", 220),
                                   ("900", "#weight=100%20700", 420), ("100", "#weight=bold", 420)):
            self.assertAlmostEqual(self.bar(f"{font} * Axes", "I", fonts=["own" + entry]), width,
                                   delta=10, msg=font)
        self.assertEqual(self.draw("I", "20px Axes", fonts=["own"]).getbbox()[2], 4)
        self.assertEqual(self.draw("I", "italic 20px Axes", fonts=["own"]).getbbox()[2], 10)

    def test_an_own_emoji_or_icon_font_wins_over_the_machines(self):
        icons = build("Icons", {".notdef": box(0), "face": box(400)}, {"😀": "face"})
        colour = bars(200, "Colour")
        colour.setupCPAL([[(1, 0, 0, 1)]])
        colour.setupCOLR({"face": [("a", 0)]})
        self.own(icons=icons, colour=colour)
        for font, fonts, width in (("Icons", ["colour", "icons"], 400), ("serif", ["icons"], 400),
                                   ("serif", ["icons", "colour"], 200)):
            for string in ("😀", "😀\ufe0f"):
                self.assertAlmostEqual(self.bar(f"* {font}", string, fonts=fonts, systemFonts=True),
                                       width, delta=10)
