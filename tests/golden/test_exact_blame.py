"""One edit is one cause, however it is reached; and what renames and merges leave is explained."""

import json
import re

from command import needs, scene
from golden_case import GoldenTest, box
from PIL import Image


def sprite(image, **keys):
    return {"type": "sprite", "image": image, **keys}


def crc64(data):
    crc = 2 ** 64 - 1
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xC96C5795D7870F42 if crc & 1 else 0)
    return f"{crc ^ 2 ** 64 - 1:016x}"


class BlameTest(GoldenTest):
    def paint(self, name, colour):
        self.write(name, Image.new("RGB", (4, 4), colour))

    def causes(self, key="text"):
        return [[cause[key] for cause in shot["causes"]] for shot in self.results(code=1)["shots"]]


class Files(BlameTest):
    @needs("posix")
    def test_one_file_is_one_cause_by_any_path_link_or_include(self):
        self.paint("s/art/hero.png", "red")
        (self.folder / "s/alias.png").symlink_to("art/hero.png")
        self.put("parts/p", sprite("../art/hero.png"), test=False)
        self.put("a", sprite("art/hero.png"), sprite("./art/hero.png", x=5),
                 sprite("alias.png", x=10), {"type": "scene", "file": "parts/p.json", "y": 9})
        self.put("deep/b", sprite("../art/hero.png"))
        self.update()
        self.paint("s/art/hero.png", "blue")
        self.assertEqual(self.causes("group"), [["s/art/hero.png changed"]] * 2)
        self.assertEqual(self.causes("pixels"), [[64], [16]])

    def test_two_files_with_one_name_are_two_causes(self):
        for colour in "red", "blue":
            for folder in "x", "y":
                self.paint(f"s/{folder}/hero.png", colour)
                self.put(f"{folder}/a", sprite("hero.png"))
            if colour == "red":
                self.update()
        self.assertEqual(self.causes("group"), [["s/x/hero.png changed"], ["s/y/hero.png changed"]])

    def test_an_edited_include_is_one_cause_and_an_edit_to_its_instance_is_not(self):
        self.put("parts/p", box("score"), test=False)
        self.put("a", {"type": "scene", "name": "hud", "file": "parts/p.json"})
        self.put("deep/b", {"type": "scene", "name": "ui", "file": "../parts/p.json"})
        self.update()
        run = self.results("--filter", "a", "--set", "hud/[0]/score.x=2", code=1)
        self.assertEqual(run["shots"][0]["causes"][0]["group"], "hud/[0]/score: x 0 → 2")
        self.put("parts/p", box("score", x=1), test=False)
        self.assertEqual(self.causes(), [["hud/[0]/score: x 0 → 1"], ["ui/[0]/score: x 0 → 1"]])
        self.assertEqual(self.causes("group"), [["s/parts/p.json changed"]] * 2)


class Atlases(BlameTest):
    def sheet(self, *frames, ending="\n"):
        page = Image.new("RGBA", (4 * len(frames), 4))
        for i, (_, colour) in enumerate(frames):
            page.paste(colour, (4 * i, 0, 4 * i + 4, 4))
        self.write("s/sheet.png", page)
        places = {name: {"frame": {"x": 4 * i, "y": 0, "w": 4, "h": 4}}
                  for i, (name, _) in enumerate(frames)}
        text = json.dumps({"frames": places, "meta": {"image": "sheet.png"}}, indent=1)
        return self.write("s/sheet.json", text.replace("\n", ending).encode())

    def show(self, *others):
        self.put("a", *({"type": "sprite", "atlas": "sheet.json", "frame": name, "x": 2 * i}
                        for i, name in enumerate(("idle", "run"))), *others)

    def setUp(self):
        super().setUp()
        self.sheet(("idle", "red"), ("run", "lime"))
        self.show()
        self.update()

    def test_a_repainted_frame_is_named_and_the_one_under_it_is_not(self):
        self.sheet(("idle", "red"), ("run", "blue"))
        self.assertEqual(self.causes(), [["s/sheet.png changed: frame run"]])
        self.sheet(("idle", "tan"), ("run", "blue"))
        self.assertEqual(self.causes(), [["s/sheet.png changed: frames idle, run"]])

    def test_a_repacked_sheet_is_blamed_only_for_what_it_shows_differently(self):
        self.sheet(("new", "tan"), ("run", "blue"), ("idle", "red"))
        self.assertEqual(self.causes(), [["s/sheet.png changed: frame run"]])
        self.sheet(("new", "tan"), ("run", "lime"), ("idle", "red"))
        self.show(box("over"))
        self.assertEqual(self.causes(), [["over: added"]])

    def test_a_description_that_moves_a_frame_is_blamed(self):
        path = self.folder / "s/sheet.json"
        path.write_text(path.read_text().replace('"x": 4', '"x": 0'))
        self.assertEqual(self.causes(), [["s/sheet.json changed: frame run"]])

    def test_line_endings_change_no_manifest(self):
        before = self.stamps()
        self.sheet(("idle", "red"), ("run", "lime"), ending="\r\n")
        self.update()
        self.assertEqual(self.stamps(), before)

    def test_line_endings_are_not_blamed_against_a_manifest_of_the_first_release(self):
        data = self.sheet(("idle", "red"), ("run", "lime"), ending="\r\n").read_bytes()
        manifest = json.loads((self.folder / "s/golden/a.manifest").read_text())
        del manifest["parts"]
        manifest["files"]["sheet.json"] = crc64(data)
        self.write("s/golden/a.manifest", manifest)
        self.show(box("over"))
        for ending in "\n", "\r\n":
            self.sheet(("idle", "red"), ("run", "lime"), ending=ending)
            self.assertEqual(self.causes(), [["over: added"]])


class Maps(BlameTest):
    def map(self, name, cells, width=3, orientation="orthogonal"):
        """Tiles 1 and 2 are of one set, and 3, which is twice as tall, of another."""
        def tileset(first, image, height, count):
            return {"firstgid": first, "name": image, "image": image, "tilewidth": 4,
                    "tileheight": height, "tilecount": count, "columns": count,
                    "imagewidth": 4 * count, "imageheight": height}
        size = {"width": width, "height": len(cells) // width}
        return self.write(name, {
            "type": "map", "tiledversion": "1.10", "orientation": orientation, **size,
            "tilewidth": 4, "tileheight": 4,
            "tilesets": [tileset(1, "two.png", 4, 2), tileset(3, "tall.png", 8, 1)],
            "layers": [{"type": "tilelayer", "name": "ground", "data": cells, **size}]})

    def setUp(self):
        super().setUp()
        two = Image.new("RGB", (8, 4), "red")
        two.paste("lime", (4, 0, 7, 4))
        self.write("s/two.png", two)
        self.write("s/tall.png", Image.new("RGB", (4, 8), "blue"))
        self.map("s/m.json", [1, 1, 1, 1, 2, 1])
        self.update("--also", "tiled")

    def test_each_cell_is_named_with_its_own_box(self):
        self.map("s/m.json", [0, 1, 1, 1, 2 | 1 << 31, 3])
        self.assertEqual(self.causes(), [["ground: tile 2,1: 1 → 3", "ground: tile 0,0: 1 → 0",
                                          "ground: tile 1,1: 2 → 2h"]])
        self.assertEqual(self.causes("new_bounds"), [[[8, 0, 4, 8], None, [4, 4, 4, 4]]])

    def test_a_repainted_tileset_is_named(self):
        self.write("s/two.png", Image.new("RGB", (8, 4), "tan"))
        self.assertEqual(self.causes(), [["s/two.png changed"]])

    def test_two_large_maps_are_told_apart_by_cell_or_by_area(self):
        cells = [1 + i * i // 7 % 2 for i in range(900)]
        for orientation in "orthogonal", "isometric":
            self.map("s/old.tmj", [*cells[:222], 3, *cells[223:]], 30, orientation)
            for new, words in ((cells, f"tile 12,7: 3 → {cells[222]}"),
                               ([*cells[:210], *[0] * 60, *cells[270:]],
                                "60 tiles changed, from tile 0,7 to 29,8")):
                self.map("s/new.tmj", new, 30, orientation)
                run = self.celtree("diff", "s/old.tmj", "s/new.tmj", "--json", code=1)
                self.assertEqual([cause["text"] for cause in json.loads(run.out)["causes"]],
                                 [f"ground: {words}"])

    def test_a_renamed_map_stays_in_the_suite(self):
        (self.folder / "s/m.json").rename(self.folder / "s/n.json")
        self.map("s/other.json", [3])
        self.write("s/broken.tmj", "{")
        results = self.results("--prune", code=1)
        self.assertEqual([(shot["name"], shot["old_golden"]) for shot in results["shots"]],
                         [("s/n.json", "s/golden/m.json.png")])
        self.assertIn("passed over 2 files", results["warnings"][0]["text"])
        self.update()
        self.assertEqual(self.goldens(), ["n.json.png"])

    def test_a_search_takes_a_map_only_with_a_golden_or_when_asked(self):
        self.map("s/n.tmj", [1, 1, 1])
        self.map("s/o.json", [1, 1, 1])
        results = self.results()
        self.assertEqual([shot["name"] for shot in results["shots"]], ["s/m.json"])
        self.assertEqual([warning["text"] for warning in results["warnings"]],
                         ["passed over 2 files without a golden; --also tiled tests them"])
        self.assertEqual(len(self.results("--also", "svg")["shots"]), 1)
        self.assertEqual(len(self.results("--also", "svg,tiled", code=1)["shots"]), 3)
        self.assertEqual(len(self.results("s/o.json", code=1)["shots"]), 2)
        self.assertIn("--also", self.celtree("test", "s", "--also", "tile", code=2).err)
        self.write("s/m.json", "{")
        self.assertEqual(self.outcomes(code=2), {"s/m": "error"})


class Renames(BlameTest):
    def level(self, name, art="art", x=9):
        self.put(name, box("hero", x=x), box("coin", y=9), sprite(f"{art}/tile.png", x=x),
                 test={"shots": [{}, {"scale": 2}]})

    def setUp(self):
        super().setUp()
        self.paint("s/art/tile.png", "blue")
        self.level("old")
        self.update()
        self.before = (self.folder / "s/golden/old.png").read_bytes()
        (self.folder / "s/old.json").unlink()

    def test_a_renamed_scene_keeps_its_goldens(self):
        self.level("new")
        results = self.results("--prune", code=1)
        self.assertEqual([(shot["old_golden"], shot["differing"]) for shot in results["shots"]],
                         [("s/golden/old.png", 0), ("s/golden/old@2x.png", 0)])
        self.assertEqual(results["stale"], [])
        self.assertIn("renamed from s/old.json", results["shots"][0]["message"])
        self.update("--filter", "2x")
        self.assertEqual(self.goldens(), ["new@2x.png", "old.png"])
        self.celtree("test", "s/new.json", "--update")
        self.assertEqual(self.files(), ["new.manifest", "new.png", "new@2x.manifest", "new@2x.png"])
        self.assertEqual((self.folder / "s/golden/new.png").read_bytes(), self.before)
        self.assertEqual(self.results()["warnings"], [])

    def test_a_moved_scene_is_blamed_for_its_change_and_not_for_its_paths(self):
        self.level("deep/new", art="../art", x=10)
        self.assertEqual([sorted(causes) for causes in self.causes()],
                         [["[2]: x 9 → 10", "hero: x 9 → 10"]] * 2)
        self.update()
        self.assertEqual((self.files(), self.goldens("s/deep/golden")),
                         ([], ["new.png", "new@2x.png"]))
        self.results()

    def test_the_likest_scene_inherits_in_every_shard(self):
        self.level("a", x=10)
        self.level("b")
        heirs = [shot["name"] for i in (1, 2, 3, 4)
                 for shot in self.results("--shard", f"{i}/4", code=1)["shots"]
                 if shot["old_golden"]]
        self.assertEqual(heirs, ["s/b", "s/b@2x"])

    def test_another_scene_inherits_nothing(self):
        self.write("s/new.json", scene({"type": "ellipse", "name": "sun", "width": 9, "height": 9}))
        self.update()
        self.assertEqual(self.goldens(), ["new.png", "old.png", "old@2x.png"])


class Merges(BlameTest):
    """One branch moves the hero and the other the coin. The merge keeps the first one's picture."""

    def record(self, hero, coin):
        self.put("a", box("sky", width=32, height=32, fill="navy"), box("hero", x=hero),
                 box("coin", x=coin, y=20))
        self.update()
        return [(self.folder / "s/golden" / name).read_bytes() for name in ("a.png", "a.manifest")]

    def merged(self, manifest):
        self.record(1, 9)
        self.write("s/golden/a.png", self.ours[0])
        self.write("s/golden/a.manifest", manifest)
        shot = self.results(code=1)["shots"][0]
        self.assertIn("two branches", shot["message"])
        self.update()
        self.assertEqual(self.results()["warnings"], [])
        return shot

    def conflict(self, is_conflict):
        pairs = zip(self.theirs[1].splitlines(True), self.ours[1].splitlines(True))
        return b"".join(b"<<<<<<< HEAD\n%s=======\n%s>>>>>>> other\n" % (theirs, ours)
                        if ours != theirs and is_conflict(ours) else
                        ours if b"hero" in ours else theirs for theirs, ours in pairs)

    def setUp(self):
        super().setUp()
        self.ours, self.theirs = self.record(1, 0), self.record(0, 9)

    def test_conflict_markers_give_the_change_that_the_picture_lacks(self):
        shot = self.merged(self.conflict(lambda line: True))
        self.assertEqual([cause["text"] for cause in shot["causes"]], ["coin: x 0 → 9"])

    def test_a_change_that_git_merged_in_is_found_by_its_pixels(self):
        for manifest in self.conflict(re.compile(b"pixels").search), self.theirs[1]:
            self.assertIn("differ most at coin", self.merged(manifest)["message"])
