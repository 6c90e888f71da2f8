"""Text in a PDF is text, in an embedded subset of its font."""

import os
import subprocess

from PIL import ImageChops, ImageFilter

from command import CommandTest, needs, scene
from made_fonts import axes, bars


def text(string, y, font="12px sans-serif", **keys):
    return {"type": "text", "text": string, "font": font, "x": 20, "y": y, **keys}


@needs("linux")
class PdfTest(CommandTest):
    def render(self, *nodes, **keys):
        self.write("a.json", scene(*nodes, width=400, height=800, background="white", **keys))
        # Only a whole stack shows that a leak is the one of Cairo's in lsan.supp.
        whole_stacks = {**os.environ, "ASAN_OPTIONS": "fast_unwind_on_malloc=0"}
        self.celtree("render", "a.json", "-o", "a.pdf", env=whole_stacks)

    def poppler(self, *command):
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True,
                              check=True).stdout

    def test_a_page_of_words_is_small_and_can_be_searched(self):
        lines = [f"Line {i}: the office’s fine waffle, naïve Жук" for i in range(45)]
        self.render(*(text(line, 20 + 17 * i) for i, line in enumerate(lines)))
        self.assertEqual(self.poppler("pdftotext", "-raw", "a.pdf", "-").strip().split("\n"), lines)
        self.assertRegex(self.poppler("pdffonts", "a.pdf"), r"\+DejaVuSans .* yes +yes +yes")
        self.assertLess((self.folder / "a.pdf").stat().st_size, 20000)

    def test_chinese_can_be_searched(self):
        self.render(text("你好世界", 20))
        self.assertIn("你好世界", self.poppler("pdftotext", "a.pdf", "-"))

    def test_right_to_left_words_can_be_searched(self):
        self.render(text("שלום עולם", 20), text("مرحبا", 50))
        for word in ("שלום עולם", "مرحبا"):
            self.assertIn(word, self.poppler("pdftotext", "a.pdf", "-"))

    def test_embedded_text_looks_as_the_picture_does(self):
        bars().save(self.folder / "bars.ttf")
        axes().save(self.folder / "axes.ttf")
        ramp = {"type": "linear", "from": [0, 0], "to": [99, 0],
                "stops": [[0, "red"], [1, "blue"]]}
        self.render(text("Wafer مرحباً e\u0301", 60, "40px serif", fill=ramp),
                    text("Squeezed", 120, "italic 40px Arial", maxWidth=90, rotation=0.2),
                    text("aaa", 220, "italic bold 90px Bars"), text("III", 300, "900 70px Axes"),
                    text("III", 370, "italic 300 70px Axes"),
                    text("a<span size='60' fill='red' underline='3'>b</span>", 450, "30px serif",
                         markup=True),
                    text("Edge\ufffe", 520, "50px serif", fill="yellow", stroke="black"),
                    text("I", 9000, "90000px serif", x=-99999),
                    fonts=["bars.ttf", "axes.ttf"], systemFonts=True)
        self.celtree("render", "a.json", "-o", "a.png")
        self.poppler("pdftoppm", "-png", "-singlefile", "-scale-to", "800", "a.pdf", "page")
        page, picture = (self.image(name).convert("RGB").filter(ImageFilter.BoxBlur(2))
                         for name in ("page.png", "a.png"))
        self.assertLess(max(most for _, most in ImageChops.difference(page, picture).getextrema()),
                        80)
        self.assertEqual(self.poppler("pdftotext", "a.pdf", "-").replace(" ", "").count("III"), 2)
