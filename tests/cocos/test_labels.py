import os
import subprocess
from pathlib import Path

from command import needs
from PIL import ImageChops
from project import (BLUE, GREEN, RED, ProjectTest, asset, color, component, node, quarters, vector)


def label(text, **fields):
    return component("cc.Label", **{"string": text, "fontSize": 20, "lineHeight": 30,
                                    "fontFamily": "DejaVu Sans", **fields})


def font_file(pattern):
    return Path(subprocess.check_output(["fc-match", "-f", "%{file}", pattern], text=True))


def box_of(image, wanted):
    """The box around the pixels of one colour."""
    bands = [band.point(lambda level, near=near: 255 * (abs(level - near) < 40))
             for band, near in zip(image.split(), wanted)]
    return ImageChops.darker(ImageChops.darker(*bands[:2]), bands[2]).getbbox()


class TextTest(ProjectTest):
    def show(self, *components, size=(120, 80), **fields):
        return self.draw(node("a", *components, size=size, **fields), size=(200, 200))


class Labels(TextTest):
    """An H of 20 px stands on the baseline, 15 px tall, with 2 px clear on each side of 11."""

    def test_alignment_in_the_box(self):
        for align, left, baseline in (0, 42, 77.4), (1, 94.5, 107.4), (2, 147, 134.8):
            image = self.show(label("H", overflow=1, horizontalAlign=align, verticalAlign=align))
            self.assert_near(self.ink(image), (left, baseline - 15, left + 11, baseline))

    def test_box_that_follows_the_text_keeps_its_anchor(self):
        image = self.show(label("H\nHHH", horizontalAlign=2), anchor=(0, 0))
        self.assert_near(self.ink(image), (102, 43.5, 143, 88.5))
        self.assert_near(self.ink(image.crop((0, 0, 200, 65)))[:1], [132])

    def test_clamp_cuts_and_resize_grows(self):
        text = "HHH HHH HHH"
        self.assertEqual(self.ink(self.show(label(text, overflow=1, enableWrapText=False),
                                            size=(20, 10)))[1::2], (95, 105))
        self.assert_near(self.ink(self.show(label(text, overflow=3), size=(60, 1), anchor=(0, 1))),
                         (109.5, 111.3, 150.5, 186.3))

    def test_shrink_fits_the_box(self):
        for wrap, lines_height in (False, range(3, 8)), (True, range(18, 31)):
            left, top, right, bottom = self.ink(self.show(
                label("HHH HHH HHH", overflow=2, enableWrapText=wrap), size=(60, 30)))
            self.assertTrue(left >= 70 and right <= 130 and right - left > 40)
            self.assertIn(bottom - top, lines_height)

    def test_outline_lies_behind_in_both_of_its_forms(self):
        plain = box_of(self.show(label("H", color=color(RED))), RED)
        new = self.show(label("H", color=color(RED), enableOutline=True, outlineWidth=4,
                              outlineColor=color(BLUE)))
        old = self.show(label("H", color=color(RED)),
                        component("cc.LabelOutline", width=4, color=color(BLUE)))
        self.assertEqual(new.tobytes(), old.tobytes())
        self.assertEqual(box_of(new, RED), plain)
        self.assert_near(box_of(new, BLUE), [a + b for a, b in zip(plain, (-4, -4, 4, 4))])

    def test_shadow_grows_with_the_node(self):
        image = self.show(label("H", color=color(RED), enableShadow=True, shadowBlur=0,
                                shadowColor=color(BLUE), shadowOffset=vector(10, 15)),
                          lscale=vector(2, 2, 1))
        left, top, right, bottom = box_of(image, RED)
        self.assert_near(box_of(image, BLUE), (left + 20, top - 30, right + 20, bottom - 30))

    def test_underline(self):
        image = self.show(label("H", isUnderline=True, underlineHeight=4))
        self.assert_near(self.ink(image), (92.5, 92.4, 107.5, 113.9))

    @needs("linux")
    def test_font_file_brings_its_family_and_weight(self):
        font = asset(self.add("fonts/title.ttf", font_file("DejaVu Serif:bold").read_bytes()))
        own = self.show(label("Hg", font=font, isSystemFontUsed=False))
        installed = self.show(label("Hg", fontFamily="DejaVu Serif", isBold=True))
        self.assertEqual(own.tobytes(), installed.tobytes())

    @needs("fontconfig")
    def test_font_with_the_same_widths_stands_for_another(self):
        self.add_prefab("p", node("p", label("H", fontFamily="Calibri")))
        for binding, warns in ("same", False), ("weak", True):
            self.write("fonts.conf", f"""<fontconfig><dir>{font_file("DejaVu Sans").parent}</dir>
                <cachedir>{self.folder}/cache</cachedir><alias binding="{binding}">
                <family>Calibri</family><accept><family>DejaVu Sans</family></accept>
                </alias></fontconfig>""")
            run = self.celtree("render", "assets/p.prefab", "-o", "p.png",
                               env={**os.environ, "FONTCONFIG_FILE": self.folder / "fonts.conf"})
            self.assertEqual("Calibri" in run.err, warns)

    def test_bitmap_font(self):
        def glyph(x):
            return {"rect": {"x": x, "y": 0, "width": 4, "height": 4}, "yOffset": 1, "xAdvance": 5}
        page = self.add_frame("page.png", quarters()).split("@")[0]
        font = asset(self.add("f.fnt", "", userData={"textureUuid": page, "_fntConfig": {
            "fontSize": 10, "fontDefDictionary": {"65": glyph(0), "23383": glyph(4)}}}))
        image = self.show(label("A字A", font=font, isSystemFontUsed=False, overflow=3,
                                horizontalAlign=0, verticalAlign=0), size=(20, 1), anchor=(0, 1))
        self.assertEqual(box_of(image, GREEN), (110, 102, 118, 110))
        self.assertEqual(box_of(image, RED), (100, 102, 108, 140))


class RichText(TextTest):
    def rich(self, text, **fields):
        return self.show(component("cc.RichText", string=text, fontSize=20, lineHeight=30,
                                   fontFamily="DejaVu Sans", **fields), anchor=(0, 1))

    def test_pieces_hang_from_the_top_of_their_line(self):
        image = self.rich("<color=red>H</c><size=40><color=#00ff00>H</color></size><br/>"
                          "<outline color=blue width=3>H</outline>")
        self.assert_near(box_of(image, RED), (102, 102.4, 113, 117.4))
        self.assert_near(box_of(image, GREEN), (119, 105.6, 141, 134.8))
        self.assert_near(box_of(image, BLUE), (102, 129.4, 119, 150.4))

    def test_images_take_room_and_wrap(self):
        atlas = asset(self.add_frame("atlas.png", quarters()).split("@")[0])
        image = self.rich("H<img src='face' /><img src=\"face\" width=20 height=10/>",
                          imageAtlas=atlas, maxWidth=50)
        self.assert_near(box_of(image.crop((0, 0, 200, 140)), RED), (115, 104, 130, 119), 2)
        self.assert_near(box_of(image.crop((0, 140, 200, 200)), RED), (100, 14, 110, 19), 2)

    def test_what_is_no_tag_stays_text(self):
        plain = self.show(label("1 < 2 & <b> '", verticalAlign=0), anchor=(0, 1))
        self.assertEqual(self.rich("1 < 2 & &lt;b&gt; '").tobytes(), plain.tobytes())
