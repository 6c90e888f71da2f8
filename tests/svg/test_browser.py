"""What librsvg alone would draw wrongly is drawn as Chromium draws it, or refused by name."""

import os

import numpy as np
from PIL import Image

from cases import BOX, CASES, FULL, PICTURES, SIDE, filtered, styled, svg, text
from command import CommandTest

REFUSED = [
    ("<textPath>", '<path id="p" d="M0 9H40"/><text><textPath href="#p">a</textPath></text>'),
    ("<foreignObject>", '<foreignObject width="9" height="9"><p xmlns="http://www.w3.org/1999/'
                        'xhtml">a</p></foreignObject>'),
    ("rotate", '<text rotate="0 9">ab</text>'),
    ("text-shadow", '<g style="text-shadow: 1px 1px red"><text>a</text></g>'),
    ("@font-face", '<style>@font-face {font-family: F; src: url(data:,a)}</style>'
                   '<text font-family="F">a</text>'),
    ("calc(", f'{BOX} style="x: calc(50% - 2px)"/>'),
    ("perspective(", f'{BOX} style="transform: perspective(9px) rotateY(9deg)"/>'),
    ("plus-lighter", f'{BOX} style="mix-blend-mode: plus-lighter"/>'),
    ("linear-gradient", f'{BOX} style="mask-image: linear-gradient(red, transparent)"/>'),
    ("<feImage>", f'<filter id="f"><feImage href="#r"/></filter><mask id="m">{BOX} id="r" '
                  f'filter="url(#f)"/></mask>{BOX} mask="url(#m)"/>'),
    ("xywh", f'{BOX} clip-path="xywh(0 0 4px 4px)"/>'),
    ("@media (hover)", f"<style>@media (hover) {{rect {{fill: red}}}}</style>{BOX}/>"),
    ("nested", f"<style>rect {{&amp;.a {{fill: red}}}}</style>{BOX}/>"),
]


def smoothed(picture):
    """Rasterisers differ at edges, and means of 3x3 pixels far less."""
    levels = np.array(picture.convert("RGBa"), float)
    return sum(np.roll(levels, (y, x), (0, 1)) for y in range(3) for x in range(3)) / 9


class Browser(CommandTest):
    def draw(self, content, *options, **keys):
        self.write("a.svg", content)
        self.celtree("render", "a.svg", "-o", "out.png", "--strict", *options, **keys)
        return self.image("out.png")

    def test_each_case_matches_chromiums_picture(self):
        with Image.open(PICTURES) as sheet:
            self.assertEqual(sheet.height, SIDE * len(CASES))
            for i, (name, content) in enumerate(CASES.items()):
                want = smoothed(sheet.crop((0, SIDE * i, SIDE, SIDE * (i + 1))))
                with self.subTest(name):
                    self.assertGreater(want.sum(), -("nothing" in name))
                    # Chromium rounds a font's ascent to whole pixels.
                    self.assertLess(abs(smoothed(self.draw(content)) - want).max(),
                                    70 if name.startswith("text") else 30)

    def test_the_machines_language_changes_nothing(self):
        environment = {**os.environ, "LANG": "de_DE.UTF-8", "LANGUAGE": "de", "LC_ALL": ""}
        picture = self.draw(CASES["systemLanguage"], env=environment)
        self.assertEqual(picture.getpixel((9, 13)), (0, 255, 0, 255))

    def test_a_tile_reaches_across_a_large_picture(self):
        picture = self.draw(filtered(
            '<feFlood width="4" height="4"/><feOffset x="0" y="0" width="8" height="8"/><feTile/>',
            'x="0" y="0" width="1" height="1"', FULL.replace("48", "4800", 1)
        ).replace('width="48" height="48"', 'width="4800" height="8"', 1))
        row = np.array(picture)[1, :, 3]
        np.testing.assert_array_equal(row, np.tile([255] * 4 + [0] * 4, 600))

    def test_the_rest_is_refused_by_name_where_it_is_drawn(self):
        for name, body in REFUSED:
            self.write("a.svg", svg("\n" + body))
            said = self.celtree("render", "a.svg", "-o", "out.png", code=2).err
            self.assertRegex(said, "a.svg:2: .* is not supported")
            self.assertIn(name, said)
            for around in "defs", 'g display="none"', 'g opacity="0"':
                self.draw(svg(f"<{around}>{body}</{around.split()[0]}>"))

    def test_what_changes_nothing_is_not_refused(self):
        self.draw(styled("a, .none {offset-path: ray(9deg)} g {text-shadow: 1px 1px}"))
        self.draw(text('rotate="0" style="font-feature-settings: normal"'))
        self.draw(svg(f'<switch><foreignObject width="9" height="9"><p>a</p></foreignObject>{BOX}/>'
                      "</switch>"))
