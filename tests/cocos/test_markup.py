"""The scene format's own keys for boxed and styled text, which labels are built from."""

from command import CommandTest, scene
from project import BLUE, RED, quarters


class Text(CommandTest):
    def draw(self, text, code=0, **keys):
        label = {"type": "text", "text": text, "x": 100, "y": 60, "font": "20px DejaVu Sans",
                 **keys}
        self.write("s.json", scene(label, width=200, height=120))
        run = self.celtree("render", "s.json", "-o", "s.png", "--strict", code=code)
        return run.err if code else self.image("s.png")

    def assert_alike(self, first, second):
        self.assertIsNotNone(first.getbbox())
        self.assertTrue(first.tobytes() == second.tobytes(), "the pixels differ")

    def test_block_is_placed_by_its_widest_and_last_lines(self):
        self.assert_alike(self.draw("HH\nHH", alignX=1, alignY=1, baselineShift=4),
                          self.draw("HH\nHH", textAlign="right", y=40))

    def test_shrinking_picks_the_largest_whole_size(self):
        self.assert_alike(self.draw("H\nH", shrink=True, height=25),
                          self.draw("H\nH", font="10px DejaVu Sans"))
        self.assert_alike(self.draw("H H", shrink=True, wrap=False, width=19),
                          self.draw("H H", font="10px DejaVu Sans"))
        self.assert_alike(self.draw("H H", shrink=True, width=90, height=90), self.draw("H H"))

    def test_spans_nest_and_match_the_nodes_own_keys(self):
        self.assert_alike(
            self.draw("<span fill='red' weight='700'><span size='40' underline='3'>H&lt;</span>"
                      "</span>", markup=True),
            self.draw("H<", fill="red", font="bold 40px DejaVu Sans", underline=3))

    def test_stroke_of_a_span_is_within_the_ink(self):
        plain = self.draw("H").getbbox()
        self.assertEqual(self.draw("<span stroke='red' lineWidth='40'>H</span>",
                                   markup=True).getbbox()[0], plain[0] - 20)

    def test_colour_glyph_may_be_far_larger_than_the_font(self):
        image = self.draw("<span size='60'>😀</span>", markup=True, font="2px DejaVu Sans, emoji")
        left, _, right, _ = image.getbbox()
        self.assertGreater(right - left, 45)

    def test_image_stands_on_the_baseline(self):
        self.write("q.png", quarters())
        image = self.draw("<img/><img source='0 0 8 8' rotated='true'/>", markup=True,
                          inlineImage="q.png")
        self.assertEqual(image.getbbox(), (100, 52, 116, 60))
        self.assertEqual([image.getpixel(at) for at in [(101, 53), (101, 58), (109, 58)]],
                         [RED, BLUE, RED])

    def test_tags_are_letters_without_markup_and_nothing_is_nothing(self):
        self.assert_alike(self.draw("<b>"), self.draw("&lt;b&gt;", markup=True))
        self.assertIsNone(self.draw("<span></span>", markup=True).getbbox())

    def test_bad_markup_is_named(self):
        for text, words in [("a < b", "&lt;"), ("<b>x</b>", "not <b>"), ("<img/>", "inlineImage"),
                            ("<span size='big'/>", "size: expected a number"),
                            ("<span colour='red'/>", '"colour"'), ("<span>", "expected XML"),
                            ("<img source='1 2'/>", "whole pixels")]:
            self.assertIn(words, self.draw(text, code=2, markup=True))
