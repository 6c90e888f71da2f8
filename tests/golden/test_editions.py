"""An upgrade fails no golden and makes no sheet stale."""

import json

from golden_case import GoldenTest
from PIL import Image

NEWEST = 2
CURVE = {"name": "curve", "type": "path", "d": "M2 3C40 1 -9 30 29 27", "stroke": "navy",
         "lineWidth": 2.7, "fill": "gold"}


class Editions(GoldenTest):
    def setUp(self):
        super().setUp()
        self.put("a", CURVE)

    def recorded(self, name="a"):
        return json.loads((self.folder / f"s/golden/{name}.manifest").read_text()).get("edition")

    def editions(self, *arguments, code=0):
        return [shot["edition"] for shot in self.results(*arguments, code=code)["shots"]]

    def assert_drawn_in(self, edition):
        self.celtree("render", "s/a.json", "--edition", edition, "-o", "a.png")
        self.assert_same_pixels("a.png", "s/golden/a.png")

    def test_each_golden_is_checked_in_its_own_edition_and_a_new_one_gets_the_newest(self):
        self.update("--edition", 1)
        self.put("b", CURVE)
        self.update()
        self.assertEqual([self.recorded("a"), self.recorded("b")], [None, NEWEST])
        self.assertEqual(self.editions(), [1, NEWEST])
        self.assert_drawn_in(1)

    def test_an_accepted_change_keeps_the_edition(self):
        self.update("--edition", 1)
        self.put("a", {**CURVE, "x": 1})
        self.assertEqual([cause["text"] for cause in self.results(code=1)["shots"][0]["causes"]],
                         ["curve: x 0 → 1"])
        self.update()
        self.assertIsNone(self.recorded())
        self.assert_drawn_in(1)

    def test_an_upgrade_moves_what_passes_and_accepts_no_change(self):
        self.put("b", CURVE)
        self.update("--edition", 1)
        self.put("b", {**CURVE, "x": 1})
        self.assertEqual(self.outcomes("--upgrade", code=1), {"s/a": "updated", "s/b": "different"})
        self.assertEqual([self.recorded("a"), self.recorded("b")], [NEWEST, None])
        self.assert_drawn_in("newest")
        self.assertEqual(self.outcomes("--upgrade", "--update"),
                         {"s/a": "passed", "s/b": "updated"})
        self.assertEqual(self.editions(), [NEWEST, NEWEST])

    def test_a_golden_of_either_edition_passes_without_its_manifest(self):
        for edition in (NEWEST, 1):
            self.update("--edition", edition)
            (self.folder / "s/golden/a.manifest").unlink()
            self.results()

    def test_an_edition_from_the_future_is_an_error(self):
        self.update()
        path = self.folder / "s/golden/a.manifest"
        path.write_text(json.dumps({**json.loads(path.read_text()), "edition": 99}))
        self.assertIn("edition 99", self.update(code=2).out)
        self.assertIn("--edition", self.celtree("test", "s", "--edition", 99, code=2).err)
        self.update("--edition", NEWEST)
        self.assertEqual(self.recorded(), NEWEST)

    def test_a_sheet_is_checked_in_the_edition_that_drew_it(self):
        pack = ["pack", "s/a.json", "-o", "out/sheet.png"]
        for edition, other in ((1, NEWEST), (NEWEST, 1)):
            self.celtree(*pack, "--edition", edition)
            self.celtree(*pack, "--check")
            self.celtree(*pack, "--check", "--edition", other, code=1)
        page = self.folder / "out/sheet.png"
        page.write_bytes(page.read_bytes().replace(b"edition %d" % NEWEST, b"edition 9"))
        self.assertIn("edition 9", self.celtree(*pack, "--check", code=2).err)

    def test_a_sheet_of_images_has_no_edition(self):
        self.write("art/a.png", Image.new("RGB", (4, 4), "red"))
        self.celtree("pack", "art", "-o", "out/sheet.png")
        self.assertNotIn(b"edition", (self.folder / "out/sheet.png").read_bytes())
