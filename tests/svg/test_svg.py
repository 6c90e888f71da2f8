"""SVG files as scenes, includes and images, against the same drawing in celtree's own shapes."""

import gzip
import os
import shutil
import subprocess
import unittest

import numpy as np
from PIL import Image

from command import CommandTest, needs, scene

SHAPES = ('<g opacity="0.5"><rect x="2" y="2" width="8" height="6" fill="red"/></g>'
          '<circle cx="14" cy="6" r="3" fill="blue"/>')
NODES = [{"type": "rect", "x": 2, "y": 2, "width": 8, "height": 6, "fill": "red", "alpha": 0.5},
         {"type": "ellipse", "x": 11, "y": 3, "width": 6, "height": 6, "fill": "blue"}]
SPRITE = {"type": "sprite", "image": "a.svg"}


def svg(body=SHAPES, size='width="20" height="12"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


class SvgTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.svg", svg())

    def pixels(self, name):
        return np.array(self.image(name).convert("RGBa"), int)

    def draw(self, file, *options):
        self.err = self.celtree("render", file, "-o", "out.png", *options).err
        return self.pixels("out.png")

    def draw_nodes(self, *nodes, options=(), width=200, height=150):
        self.write("s.json", scene(*nodes, width=width, height=height))
        return self.draw("s.json", *options)

    def assert_alike(self, got, want):
        """Rasterisers differ at edges, by far less than a magnified image would."""
        self.assertEqual(got.shape, want.shape)
        self.assertGreater(want.sum(), 0)
        self.assertLess(abs(got - want).max(), 64)
        self.assertLess(abs(got - want).mean(), 0.4)


class Drawing(SvgTest):
    def test_a_scene_is_sharp_at_any_scale(self):
        self.assert_alike(self.draw("a.svg", "--scale", 12),
                          self.draw_nodes(*NODES, options=["--scale", 12], width=20, height=12))

    def test_sprites_and_includes_are_sharp_under_any_matrix(self):
        self.write("art/b.svg", svg())
        for place in [{"scaleX": 9, "scaleY": 7, "x": 3.5},
                      {"scaleX": 6, "scaleY": 6, "rotation": np.pi / 4, "x": 70},
                      {"scaleX": -8, "scaleY": 8, "x": 190, "alpha": 0.5},
                      {"scaleX": 3000, "scaleY": 3000, "x": -5900, "y": -5950}]:
            want = self.draw_nodes({**place, "children": NODES})
            self.assert_alike(self.draw_nodes({**SPRITE, **place}), want)
            self.assert_alike(self.draw_nodes({"type": "scene", "file": "art/b.svg", **place}),
                              want)

    def test_a_sprite_takes_a_size_a_source_and_a_tint(self):
        got = self.draw_nodes({**SPRITE, "source": [10, 2, 8, 8], "width": 80, "height": 80,
                               "tint": "#808080"})
        self.assert_alike(got, self.draw_nodes(
            {"type": "ellipse", "x": 10, "y": 10, "width": 60, "height": 60, "fill": "#000080"}))

    def test_slices_and_tiles_stay_sharp_and_seamless(self):
        self.write("a.svg", svg('<rect width="12" height="12" rx="4" fill="green"/>',
                                'width="12" height="12"'))
        panel = {"width": 30, "height": 20, "scaleX": 5, "scaleY": 5}
        round_rect = {"type": "rect", "radius": 4, "fill": "green"}
        self.assert_alike(self.draw_nodes({**SPRITE, **panel, "slice": [4, 4, 4, 4]}),
                          self.draw_nodes({**round_rect, **panel}))
        copies = [{**round_rect, "width": 12, "height": 12, "x": x} for x in (0, 12)]
        self.assert_alike(
            self.draw_nodes({**SPRITE, **panel, "tiled": True, "width": 24, "height": 12}),
            self.draw_nodes({"scaleX": 5, "scaleY": 5, "children": copies}))

    def test_a_pattern_takes_its_pixels(self):
        got = self.draw_nodes({"type": "rect", "width": 20, "height": 12,
                               "fill": {"type": "pattern", "image": "a.svg"}}, width=20, height=12)
        self.assertLessEqual(abs(got - self.draw("a.svg")).max(), 1)

    def test_a_blur_has_no_seams_and_ignores_threads(self):
        self.write("a.svg", svg('<filter id="f"><feGaussianBlur stdDeviation="6"/></filter>'
                                '<rect x="9" y="30" width="2200" height="70" filter="url(#f)"/>',
                                'width="2220" height="130"'))
        got = self.draw("a.svg", "--jobs", 1)
        np.testing.assert_array_equal(got, self.draw("a.svg", "--jobs", 5))
        self.assertTrue(0 < got[29, 100, 3] < 200)
        self.assertEqual(np.ptp(got[:, 100:2150], axis=1).max(), 0)

    def test_a_gradient_far_below_a_pixel(self):
        self.write("a.svg", svg(
            '<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="-819" x2="819" '
            'gradientTransform="matrix(0 .01 -.01 0 468 268)"><stop stop-color="red"/>'
            '<stop offset="1" stop-color="#f10"/></linearGradient>'
            '<rect width="800" height="800" fill="red"/><rect x="460" y="260" width="16" '
            'height="16" fill="url(#g)"/>', 'width="800" height="800"'))
        self.assertEqual(self.draw("a.svg", "--scale", 0.0025)[0, 0].tolist(), [255, 0, 0, 255])

    def test_a_drop_shadow(self):
        self.write("a.svg", svg('<filter id="f" width="3"><feDropShadow dx="6" dy="0" '
                                'stdDeviation="0" flood-color="red"/></filter>'
                                '<rect width="8" height="8" fill="blue" filter="url(#f)"/>'))
        self.assertEqual(self.draw("a.svg", "--strict")[4, [7, 8, 13, 14]].tolist(),
                         [[0, 0, 255, 255], [255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 0, 0]])

    def test_frames_match_stills(self):
        track = {"node": "n", "property": "rotation", "keys": [[0, 0], [1, 1]]}
        self.write("s.json", scene({**SPRITE, "name": "n", "x": 9},
                                   animations={"go": {"duration": 1, "tracks": [track]}}))
        self.celtree("render", "s.json", "-o", "%d.png", "--animation=go", "--fps=4", "--jobs=3")
        np.testing.assert_array_equal(self.pixels("3.png"),
                                      self.draw("s.json", "--animation=go", "--time=0.75"))

    @unittest.skipUnless(shutil.which("pdftocairo"), "needs poppler-utils")
    @needs("linux")
    @needs("build")
    def test_vector_output_keeps_shapes(self):
        """A package has a Cairo of its own, which librsvg cannot draw on."""
        want = self.draw_nodes({**SPRITE, "scaleX": 6, "scaleY": 6, "rotation": 0.7, "x": 70})
        # Cairo 1.16's SVG writer leaks a reference to each group that it is given.
        leaky = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}
        for name, environment in ("out.pdf", None), ("out.svg", leaky):
            self.celtree("render", "s.json", "-o", name, env=environment)
            self.assertNotRegex((self.folder / name).read_bytes(), b"/Subtype /Image|<image")
        subprocess.run(["pdftocairo", "-png", "-transp", "-singlefile", "-r", "72", "out.pdf", "p"],
                       cwd=self.folder, check=True)
        self.assert_alike(self.pixels("p.png"), want)
        self.assert_alike(self.draw("out.svg"), want)

    def test_pixel_art_stays_hard_in_svg_output(self):
        self.write("p.png", Image.frombytes("L", (2, 2), b"\0\xff\xff\0"))
        want = self.draw_nodes({"type": "sprite", "image": "p.png", "width": 40, "height": 40,
                                "smoothing": False})
        self.celtree("render", "s.json", "-o", "out.svg")
        self.assert_alike(self.draw("out.svg"), want)


class Sizes(SvgTest):
    def test_stated_sizes(self):
        for size, shape in [('viewBox="5,5 30 10"', (10, 30)),
                            ('width="60" viewBox="0 0 30 10"', (20, 60)),
                            ('height="2em" viewBox="0 0 30 10"', (32, 96)),
                            ('width="100%" height="100%" viewBox="0 0 30 10"', (10, 30)),
                            ('width="1in" height="12.7mm"', (48, 96))]:
            self.write("a.svg", svg(size=size))
            self.assertEqual(self.draw("a.svg").shape[:2], shape, size)

    def test_one_with_no_size_takes_its_inks(self):
        want = self.draw("a.svg")[2:9, 2:17]
        for x in 0, -40, 900:
            self.write("a.svg", svg(f'<g transform="translate({x} {x})">{SHAPES}</g>', ""))
            self.assertLessEqual(abs(self.draw("a.svg") - want).max(), 2)

    def test_ink_is_exact_under_rotation(self):
        self.write("a.svg", svg('<circle r="19.5" transform="rotate(45)"/>', ""))
        self.assertEqual(self.draw("a.svg").shape[:2], (40, 40))


class Files(SvgTest):
    def refused(self, content, *options):
        self.write("bad.svg", content)
        return self.celtree("render", "bad.svg", "-o", "out.png", *options, code=2).err

    def test_files_as_people_save_them(self):
        want = self.draw("a.svg")
        entity = '<!DOCTYPE svg [<!ENTITY c "blue">]>\r\n' + svg().replace("blue", "&c;")
        styled = svg('<style>g > rect {fill: red} svg > circle {fill: blue}</style>'
                     + SHAPES.replace("fill=", "class="))
        for name, content in {"B.SVG": svg().encode("utf-8-sig"),
                              "c #1.svg": svg().encode("utf-16"),
                              "d.svgz": gzip.compress(svg().encode()), "e.svg": entity,
                              "f.xml": svg(), "g.svg": styled,
                              "h.svg": svg().replace("xmlns=", "class=")}.items():
            self.write(name, content)
            self.assertLessEqual(abs(self.draw(name, "--strict") - want).max(), 1, name)

    def test_damage_is_placed(self):
        self.assertRegex(self.refused(svg("\n\n<g>")), r"bad.svg:3:\d+: expected XML")
        self.assertIn("expected <svg>, not <html>", self.refused("<html/>"))
        self.assertIn("draws nothing", self.refused(svg("", "")))
        self.assertIn("limit", self.refused(svg("<g>" * 500 + "</g>" * 500)))
        self.assertIn("limit", self.refused(svg(size='width="1e9" height="1"')))

    def test_other_links_are_left_out_with_a_warning(self):
        self.write("b.svg", svg('<rect id="r" width="20" height="12"/>'))
        self.write("b.css", "rect {fill: red}")
        for body in ['<image href="example:pic.png" width="9" height="9"/>',
                     '<image href="gone.png" width="9" height="9"/>', '<use href="b.svg#r"/>',
                     '<style>@import "b.css";</style><rect width="9" height="9" fill="none"/>',
                     '<x:include xmlns:x="http://www.w3.org/2001/XInclude" href="b.svg"/>']:
            self.write("a.svg", svg(body))
            self.assertEqual(self.draw("a.svg").max(), 0, body)
            self.assertEqual(self.err.count("is left out"), 1, body)

    def test_animation_is_ignored_with_a_warning(self):
        self.write("a.svg", svg("<animate/>"))
        self.draw("a.svg")
        self.assertIn("<animate> is ignored", self.err)

    def test_librsvg_is_loaded_only_for_svg(self):
        self.write("s.json", scene(*NODES))
        for file, is_loaded in ("s.json", False), ("a.svg", True):
            run = self.celtree("render", file, "-o", "out.png",
                               env={**os.environ, "LD_DEBUG": "files"})
            self.assertEqual("librsvg" in run.err, is_loaded)
