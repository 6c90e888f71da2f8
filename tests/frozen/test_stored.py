"""The scenes, goldens, manifests and sheets that 0.1 wrote."""

import json
import shlex

from frozen_case import FROZEN, FrozenTest
from PIL import Image

SUITE = ["scenes", "cocos", "level.json"]
DRAWING = ["cairo", "pixman", "pango", "harfbuzz", "freetype", "libjpeg-turbo"]
# Enough for Cairo 1.18 with pixman 0.46.
OTHER_LIBRARIES = ["--tolerance", 2]
PACKS = [shlex.split(line) for line in (FROZEN / "sheets.txt").read_text().splitlines()]


class GoldensTest(FrozenTest):
    def test_every_golden_passes(self):
        options = [] if self.has_recorded(*DRAWING) else OTHER_LIBRARIES
        results = json.loads(self.celtree("test", *SUITE, "--json", *options).out)
        self.assertEqual(results["counts"]["passed"], len(list(FROZEN.rglob("*.manifest"))))
        self.assertEqual(results["stale"], [])

    def causes(self, *arguments):
        shots = json.loads(self.celtree("test", *arguments, "--json", code=1).out)["shots"]
        return [{(cause["kind"], cause["subject"], cause["property"]) for cause in shot["causes"]
                 if cause["kind"] != "library"}
                for shot in shots if shot["outcome"] != "passed"]

    def test_no_manifest_blames_what_has_not_changed(self):
        for causes in self.causes("scenes", "cocos", "--background", "#123"):
            self.assertEqual([kind for kind, *_ in causes], ["setting"], causes)

    def test_a_manifest_blames_each_kind_of_change(self):
        level = json.loads((self.folder / "level.json").read_text())
        hero, _, tile, door, key, *cameras = level["root"]["children"]
        hero["children"][0]["fill"] = "black"
        gem = {"name": "gem", "type": "ellipse", "x": 2, "y": 36, "width": 8, "height": 8}
        level["root"]["children"] = [hero, tile, door, key, gem, *cameras]
        self.write("level.json", level)
        self.write("art/tile.png", Image.new("RGB", (12, 12), "red"))
        self.assertEqual(self.causes("level.json"), [{
            ("property", "hero/sword", "fill"), ("removed", "coin", None), ("added", "gem", None),
            ("file", "art/tile.png", None)}])

    def test_a_manifest_blames_a_node_of_a_cocos_scene(self):
        causes = self.causes("cocos/assets/main.scene", "--set", "Canvas/bar.x=0")
        self.assertEqual(causes, [{("property", "Canvas/bar", "x")}])

    def test_a_stale_golden_is_known_as_ours_and_pruned(self):
        (self.folder / "scenes/blur.json").unlink()
        results = self.celtree("test", "scenes", "--prune", "--json", *OTHER_LIBRARIES).out
        self.assertEqual(json.loads(results)["stale"],
                         [{"golden": "scenes/golden/blur.png", "state": "pruned"}])


class SheetsTest(FrozenTest):
    def test_every_sheet_is_up_to_date(self):
        if not self.has_recorded("libdeflate"):
            self.skipTest("another libdeflate writes other bytes")
        for pack in PACKS:
            with self.subTest(shlex.join(pack)):
                self.celtree(*pack, "--check")

    def test_every_sheet_is_known_as_ours_and_replaced(self):
        for pack in PACKS:
            with self.subTest(shlex.join(pack)):
                self.celtree(*pack, "--padding", 0)

    def test_every_readable_sheet_unpacks_to_its_art(self):
        for pack in PACKS:
            page = self.folder / pack[pack.index("-o") + 1]
            art = [file for name in pack[1:pack.index("-o")] for file in
                   (FROZEN / name).glob("*.png")]
            if page.parent.name in ("css", "godot", "clip"):
                continue
            with self.subTest(page.parent.name):
                description, = set(page.parent.glob("sheet.*")) - {page}
                out = self.folder / "out" / page.parent.name
                self.celtree("unpack", description, "-o", out, "--strict")
                self.assertEqual(sorted(file.name for file in out.glob("*.png")),
                                 sorted(file.name for file in art))
                for file in art:
                    self.celtree("diff", file, out / file.name)
