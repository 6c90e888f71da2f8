"""Letter spacing, units and limits."""

import json

from PIL import Image, ImageChops

from command import CommandTest, scene


def text(string, **keys):
    return {"type": "text", "text": string, "font": "40px DejaVu Sans", **keys}


def samples(unit):
    """Each kind of text with its lengths in `unit`."""
    def sized(string, **keys):
        return text(string, font=f"{20 * unit}px DejaVu Sans", **keys)

    return [
        sized("one two three", width=90 * unit, lineHeight=25 * unit, textAlign="center"),
        sized("fine مرحبا", letterSpacing=3 * unit, underline=2 * unit, baselineShift=4 * unit),
        sized("Ag", fill="white", stroke="red", lineWidth=2 * unit, lineJoin="round"),
        sized("a😀"),
        sized(f"a<span size='{30 * unit}' padding='{5 * unit}'>b</span>"
              f"<img width='{10 * unit}' height='{8 * unit}'/>", markup=True, inlineImage="i.png"),
        *(sized("Ag", textBaseline=baseline)
          for baseline in ("top", "hanging", "middle", "ideographic", "bottom"))]


class LengthTest(CommandTest):
    def bounds(self, *nodes):
        self.write("a.json", scene(*nodes))
        listing = json.loads(self.celtree("inspect", "a.json", "--json", "--strict").out)
        return [node["bounds"] for node in listing["nodes"][1:]]

    def test_spacing_parts_cursive_words_and_not_their_letters(self):
        for string, gaps in (("مرحبا", 0), ("مَرْحـبا", 0), ("مرحبا بالعالم", 1), ("HHمرحبا", 2),
                             ("مرحباHH", 1), ("H مرحبا H", 3), ("אבג", 2)):
            with self.subTest(string):
                plain, spaced = self.bounds(text(string), text(string, letterSpacing=8))
                self.assertAlmostEqual(spaced[0], plain[0], delta=0.02)
                self.assertAlmostEqual(spaced[2] - plain[2], 8 * gaps, delta=0.02)

    def test_only_a_spaced_letter_leaves_room_at_the_right_end(self):
        for string, room in (("Hمرحبا", 0), ("مرحباH", 8)):
            plain, spaced = self.bounds(text(string, textAlign="right"),
                                        text(string, textAlign="right", letterSpacing=8))
            self.assertAlmostEqual(plain[0] + plain[2] - spaced[0] - spaced[2], room, delta=0.02)

    def test_the_shorthand_reaches_the_picture(self):
        for font, same in (("2rem", "32px"), ("xx-large", "32px"),
                           ("oblique 10deg 9px", "oblique 9px"), ("oblique 0deg 9px", "9px")):
            first, second = self.bounds(text("H", font=font + " DejaVu Sans"),
                                        text("H", font=same + " DejaVu Sans"))
            self.assertEqual(first, second)

    def draw_samples(self, unit):
        nodes = [{**node, "x": 60, "y": 30 + 60 * i, "scaleX": 1 / unit, "scaleY": 1 / unit}
                 for i, node in enumerate(samples(unit))]
        self.write("a.json", scene(*nodes, width=220, height=620, background="white"))
        self.celtree("render", "a.json", "-o", "a.png", "--strict")
        return self.image("a.png").convert("RGB")

    def test_the_size_of_the_unit_does_not_change_the_picture(self):
        self.write("i.png", Image.new("RGB", (4, 4), "blue"))
        expected = self.draw_samples(1)
        for unit in (1e-4, 1 / 300, 700, 1e4):
            with self.subTest(unit):
                difference = ImageChops.difference(self.draw_samples(unit), expected)
                self.assertIsNone(difference.point(lambda level: 255 * (level > 3)).getbbox())

    def test_text_shrinks_to_fit_in_any_unit(self):
        for unit in (1e-8, 1e-4, 1e4, 1e6):
            fitted, = self.bounds(text(
                "HH", font=f"{40 * unit}px DejaVu Sans", shrink=True, wrap=False,
                width=20 * 2 * 1540 / 2048 * unit, scaleX=1 / unit, scaleY=1 / unit))
            self.assertAlmostEqual(fitted[3], 20 * 1493 / 2048, delta=0.05)

    def test_a_limit_names_the_node(self):
        for string, limit in (("a" * 50001, "50000 characters"), ("a" + "\u0301" * 251, "250")):
            self.write("a.json", scene(text(string, name="caption")))
            for command in (("render", "a.json", "-o", "a.png"), ("inspect", "a.json")):
                self.assertRegex(self.celtree(*command, code=2).err, f"caption.*{limit}")

    def test_a_long_line_is_drawn_as_its_start_is(self):
        pictures = []
        for count in (1000, 4000):
            self.write("a.json", scene(text("word and " * count, y=40, stroke="red", lineWidth=9),
                                       width=200, height=60))
            self.celtree("render", "a.json", "-o", "a.png")
            pictures.append(self.image("a.png"))
        self.assertEqual(pictures[0].tobytes(), pictures[1].tobytes())
        self.assertEqual(pictures[0].getbbox()[2], 200)

    def test_a_line_breaks_between_words_and_ideographs_but_not_inside_an_emoji(self):
        for string, broken, width in (("well-known  words", "well-\nknown\nwords", 140),
                                      ("你好，世界", "你\n好，\n世界", 90), ("HHHHH", "HH\nHH\nH", 70),
                                      ("👨‍👩‍👧👍🏽", "👨‍👩‍👧\n👍🏽", 9), ("אב גד ab", "אב גד\nab", 120)):
            with self.subTest(string):
                wrapped, expected = self.bounds(text(string, width=width, textAlign="right"),
                                                text(broken, textAlign="right"))
                self.assertEqual(wrapped, expected)

    def test_in_a_scene_a_space_takes_the_font_of_the_word_before_it(self):
        named, fallen = self.bounds(text("你 好", font="40px Noto Sans CJK JP"), text("你 好"))
        self.assertEqual(named, fallen)
