"""A golden of an older edition passes for antialiasing and rounding, and for nothing else."""

import json

from golden_case import GoldenTest, box
from PIL import Image, ImageChops, ImageDraw

CURVE = {"name": "curve", "type": "path", "d": "M2 3C40 1 -9 30 29 27", "stroke": "navy",
         "lineWidth": 2.7, "fill": "gold"}
PANEL = box("panel", x=36, y=4, width=20, height=24, fill="#336699")
RULE = box("rule", x=60, width=1, height=32, fill="#e8e8e8")


def crc64(data):
    crc = 2 ** 64 - 1
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0xC96C5795D7870F42 * (crc & 1)
    return f"{crc ^ 2 ** 64 - 1:016x}"


def harden(picture):
    """Gives smoothed edges another weight, and rounds the panel otherwise."""
    flat = {(255, 255, 255, 255), (0, 0, 128, 255), (255, 215, 0, 255), (232, 232, 232, 255)}
    picture.putdata([pixel if pixel in flat else (*(level - 3 for level in pixel[:3]), 255)
                     for pixel in picture.getdata()])
    return picture


class Editions(GoldenTest):
    def setUp(self):
        super().setUp()
        self.draw()
        self.update()
        self.present = self.manifest()["edition"]

    def draw(self, name="a", curve=CURVE, panel=PANEL, background="white"):
        self.put(name, curve, panel, RULE, width=64, background=background)

    def manifest(self, name="a"):
        return json.loads((self.folder / f"s/golden/{name}.manifest").read_text())

    def age(self, edit=harden, edition=1, name="a"):
        """Makes the golden one that another edition drew, with `edit`'s pixels."""
        picture = edit(self.image(f"s/golden/{name}.png"))
        self.write(f"s/golden/{name}.png", picture)
        self.write(f"s/golden/{name}.manifest", {**self.manifest(name), "edition": edition,
                                                 "pixels": crc64(picture.tobytes())})

    def causes(self):
        return [cause["text"] for cause in self.results(code=1)["shots"][0]["causes"]]

    def test_it_passes_and_is_counted(self):
        self.age()
        results = self.results()
        self.assertEqual(results["counts"]["older"], 1)
        self.assertEqual([results["shots"][0][key] for key in ("golden_edition", "differing")],
                         [1, 0])
        self.assertRegex(self.celtree("test", "s").out, "1 golden is of an older .* --upgrade")

    def test_colour_counts_only_as_far_as_it_shows(self):
        self.put("a", box(width=32, height=32, fill="#c8643202"))
        self.update()
        self.age(lambda picture: Image.new("RGBA", picture.size, (255, 0, 0, 2)))
        self.results()

    def test_a_golden_of_the_present_edition_is_compared_exactly(self):
        self.age(edition=self.present)
        self.assertEqual(self.results(code=1)["counts"]["older"], 0)

    def test_without_its_own_manifest_it_is_compared_exactly(self):
        self.age()
        self.write("s/golden/a.manifest", {**self.manifest(), "pixels": "0" * 16})
        self.results(code=1)
        (self.folder / "s/golden/a.manifest").unlink()
        self.results(code=1)

    def test_the_smallest_change_to_the_scene_fails_and_is_named_first(self):
        self.age()
        for change, cause in [({"curve": {**CURVE, "x": 0.001}}, "curve: x 0 → 0.001"),
                              ({"panel": {**PANEL, "fill": "#336698"}}, "panel: fill"),
                              ({"background": "#fffffe"}, "background")]:
            self.draw(**change)
            self.assertIn(cause, self.causes()[0])

    def test_a_visible_difference_fails_with_the_edition_as_its_cause(self):
        def painted(area, color):
            return lambda picture: ImageDraw.Draw(picture).rectangle(area, color) or picture

        for name, edit in {"a flat area": painted((36, 4, 55, 27), "#3d70a3"),
                           "a dot": painted((44, 10, 46, 12), "black"),
                           "a new faint line": painted((60, 0, 60, 31), "white"),
                           "a lost faint line": painted((33, 0, 33, 31), "#e8e8e8"),
                           "a shift": lambda picture: ImageChops.offset(picture, 1, 0)}.items():
            with self.subTest(name):
                self.age(edit)
                self.assertEqual(self.causes()[0], f"edition 1 → {self.present}")
                self.update()

    def test_a_level_edge_may_have_had_its_true_coverage_but_a_line_beside_it_may_not(self):
        """An edge at 10.9 now lies at 11, where it used to leave a faint row above it."""
        self.put("a", {"type": "path", "d": "M0 10.9h32l-3 9.1h-29z", "fill": "black"},
                 background="white")
        self.update()
        drawn = self.image("s/golden/a.png")
        self.assertEqual(drawn.getpixel((5, 10)), (255, 255, 255, 255))
        for row, code in ((10, 0), (5, 1)):
            older = drawn.copy()
            ImageDraw.Draw(older).line((0, row, 31, row), "#e5e5e5")
            self.age(lambda _: older, edition=2)
            self.results(code=code)

    def test_an_update_leaves_it_and_an_upgrade_makes_it_exact(self):
        self.age()
        before = self.stamps()
        self.update()
        self.assertEqual(self.stamps(), before)
        self.assertEqual(self.outcomes("--upgrade"), {"s/a": "updated"})
        self.celtree("render", "s/a.json", "-o", "a.png")
        self.assert_same_pixels("a.png", "s/golden/a.png")
        self.assertEqual(self.manifest()["edition"], self.present)
        self.assertNotIn("older", self.celtree("test", "s").out)

    def test_an_upgrade_accepts_no_change(self):
        self.age()
        self.draw(curve={**CURVE, "x": 0.01})
        self.assertEqual(self.outcomes("--upgrade", code=1), {"s/a": "different"})
        self.assertEqual(self.manifest()["edition"], 1)

    def test_a_renamed_scene_takes_an_exact_golden(self):
        self.age()
        (self.folder / "s/a.json").rename(self.folder / "s/b.json")
        self.assertEqual(self.outcomes("--update"), {"s/b": "created"})
        self.assertEqual(self.goldens(), ["b.png"])
        self.assertEqual(self.results()["counts"]["older"], 0)

    def test_an_edition_from_the_future_is_an_error(self):
        self.age(edition=99)
        self.assertIn("edition 99", self.update(code=2).out)
        self.assertEqual(self.manifest()["edition"], 99)

    def test_a_sheet_of_images_has_no_edition(self):
        self.write("art/a.png", Image.new("RGB", (4, 4), "red"))
        self.celtree("pack", "art", "-o", "out/sheet.png")
        self.assertNotIn(b"edition", (self.folder / "out/sheet.png").read_bytes())
