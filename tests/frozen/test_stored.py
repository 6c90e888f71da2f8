"""The scenes, goldens, manifests and sheets that each release wrote."""

import json
import os
import shlex
import subprocess

from abi import compile_client
from command import SOURCE, needs
from frozen_case import BUILD, FrozenTest, for_each_release
from PIL import Image

SUITE = ["scenes", "cocos", "level.json"]
# Those releases drew a shrunk image without mipmaps, and so lost its thin lines.
WRONG = "scenes/sprite-smoothing"


@for_each_release
class GoldensTest(FrozenTest):
    def setUp(self):
        super().setUp()
        self.correction, = json.loads(
            self.celtree("test", f"{WRONG}.json", "--update", "--json").out)["shots"]

    def test_a_picture_that_was_wrong_differs_with_the_edition_as_its_cause(self):
        self.assertEqual(self.correction["outcome"], "updated")
        self.assertEqual(self.correction["causes"][0]["subject"], "edition")

    def counts(self, *options):
        return json.loads(self.celtree("test", *SUITE, "--json", *options).out)["counts"]

    def test_every_golden_passes_and_an_upgrade_makes_it_exact(self):
        total = len(list(self.frozen.rglob("golden/*.manifest")))
        self.assertEqual([self.counts()[key] for key in ("passed", "older", "stale")],
                         [total, total - 1, 0])
        self.assertEqual(self.counts("--upgrade")["updated"], total - 1)
        self.assertEqual([self.counts()[key] for key in ("passed", "older")], [total, 0])

    def test_the_smallest_change_fails_and_is_named(self):
        self.assertEqual(self.causes("level.json", "--set", "coin.fill=#ffd701"),
                         [{("property", "coin", "fill")}])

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
        results = self.celtree("test", "scenes", "--prune", "--json").out
        self.assertEqual(json.loads(results)["stale"],
                         [{"golden": "scenes/golden/blur.png", "state": "pruned"}])


@needs("build")
class CanvasesTest(FrozenTest):
    def check(self, *arguments, update="0"):
        run = subprocess.run(["./check", *arguments], cwd=self.folder, text=True,
                             capture_output=True, env={**os.environ, "CELTREE_UPDATE": update,
                                                       "CELTREE_FAILURES": "failures"})
        return run.returncode, run.stdout

    def setUp(self):
        super().setUp()
        compile_client(SOURCE / "tests/frozen/canvases.c", [SOURCE / "lib", SOURCE / "render"],
                       BUILD, self.folder / "check")

    def test_they_pass_and_an_update_makes_them_exact(self):
        self.assertEqual(self.check(), (0, ""))
        self.assertEqual(self.check(update="1"), (0, ""))
        for manifest in self.folder.glob("canvases/*.manifest"):
            self.assertGreater(json.loads(manifest.read_text())["edition"], 2)
        self.assertEqual(self.check(), (0, ""))

    def test_only_a_canvas_with_text_may_move_by_a_hair(self):
        failures, said = self.check("0.004")
        self.assertEqual((failures, "chart" in said), (1, False), said)
        failures, said = self.check("0.02")
        self.assertEqual(failures, 2, said)
        self.assertRegex(said, r"(?m)^  fillRect\(.*: x ")


@for_each_release
class SheetsTest(FrozenTest):
    def packs(self):
        return [shlex.split(line) for line in (self.frozen / "sheets.txt").read_text().splitlines()]

    def test_a_sheet_of_images_is_up_to_date_and_one_of_scenes_says_that_it_is_older(self):
        if not self.has_recorded("libdeflate"):
            self.skipTest("another libdeflate writes other bytes")
        for pack in self.packs():
            with self.subTest(shlex.join(pack)):
                if pack[1] in ("art", "run"):
                    self.celtree(*pack, "--check")
                    continue
                run = self.celtree(*pack, "--check", code=1)
                self.assertIn("edition", run.out + run.err)
                self.celtree(*pack)
                self.celtree(*pack, "--check")

    def test_every_sheet_is_known_as_ours_and_replaced(self):
        for pack in self.packs():
            with self.subTest(shlex.join(pack)):
                self.celtree(*pack, "--padding", 0)

    def test_every_readable_sheet_unpacks_to_its_art(self):
        for pack in self.packs():
            page = self.folder / pack[pack.index("-o") + 1]
            art = [file for name in pack[1:pack.index("-o")] for file in
                   (self.frozen / name).glob("*.png")]
            if page.parent.name in ("css", "godot", "clip", "keeper"):
                continue
            with self.subTest(page.parent.name):
                description, = set(page.parent.glob("sheet.*")) - {page}
                out = self.folder / "out" / page.parent.name
                self.celtree("unpack", description, "-o", out, "--strict")
                self.assertEqual(sorted(file.name for file in out.glob("*.png")),
                                 sorted(file.name for file in art))
                for file in art:
                    self.celtree("diff", file, out / file.name)
