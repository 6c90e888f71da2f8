"""Which scenes and shots `celtree test` runs, and how it judges them."""

import json
import os

import jsonschema
from command import SOURCE, needs, scene
from golden_case import GoldenTest, box

SLIDE = {"go": {"duration": 1, "tracks": [
    {"node": "a", "property": "x", "keys": [[0, 0], [1, 20]]}]}}


class Finding(GoldenTest):
    def test_a_missing_golden_fails_and_nothing_is_written(self):
        self.put("a", box())
        self.assertIn("s/golden/a.png is missing", self.celtree("test", "s", code=1).out)
        self.assertEqual(self.files("s"), ["a.json"])

    def test_the_golden_is_what_render_draws(self):
        self.put("a", box(rotation=0.3, x=9))
        self.update()
        self.celtree("render", "s/a.json", "-o", "a.png")
        self.assert_same_pixels("a.png", "s/golden/a.png")
        self.assertEqual(self.outcomes(), {"s/a": "passed"})

    def test_other_files_are_passed_over(self):
        self.put("a", box())
        self.put("part", box(), test=False)
        self.put(".cache/b", box())
        self.put("node_modules/c", box())
        self.write("s/sheet.json", {"frames": {}, "meta": {"image": "sheet.png"}})
        self.write("s/map.json", {"width": 4, "height": 4, "layers": []})
        self.write("s/list.json", [1, 2])
        self.write("s/logging.json", {"root": {"level": "info"}})
        self.write("s/tsconfig.json", '{/* a comment */ "compilerOptions": {}}')
        self.assertEqual(self.outcomes("--update"), {"s/a": "created"})

    def test_a_run_of_nothing_fails(self):
        self.write("s/list.json", [])
        run = self.celtree("test", "s", "--junit", "-", code=1)
        self.assertIn("no scenes were found", run.err)
        self.assertIn('errors="1"', run.out)
        self.put("a", box())
        self.assertIn("matches no shot", self.update("--filter", "b", code=1).out)
        self.assertIn("nowhere", self.celtree("test", "s", "nowhere", code=2).err)

    @needs("unix")
    def test_broken_scenes_fail_and_stop_no_other(self):
        self.write("s/a.json", '{"width": 3')
        self.put("b", {"type": "sprite", "image": "gone.png"})
        self.write("s/c.json", {"width": 4, "height": 4, "rot": {"children": []}})
        os.mkfifo(self.folder / "s/d.json")
        self.put("e", box())
        self.assertEqual(list(self.outcomes("--update", code=2).values()),
                         ["error"] * 4 + ["created"])
        self.assertEqual(self.goldens(), ["e.png"])

    def test_a_file_with_a_golden_is_a_scene_whatever_it_holds(self):
        self.put("a", box())
        self.update()
        self.write("s/a.json", {})
        self.assertEqual(self.outcomes("--prune", code=2), {"s/a": "error"})
        self.assertEqual(self.goldens(), ["a.png"])

    def test_overlapping_paths_run_a_scene_once(self):
        self.put("sub/a", box())
        self.assertEqual(len(self.results("--update", "./s/sub/", "s/sub/a.json")["shots"]), 1)

    def test_warnings_fail_unless_allowed(self):
        self.put("a", box(fil="red"))
        self.assertIn('"fill"', self.update(code=2).out)
        self.assertIn("warning", self.update("--no-strict").err)
        self.put("a", box(fil="red"), test={"strict": False})
        self.celtree("test", "s")

    def test_root_confines_scenes_but_not_goldens(self):
        self.put("a", box())
        self.update("--root", "s", "--goldens", "g")
        self.celtree("test", "s", "--root", "s", "--goldens", "g")
        self.assertIn("outside the root", self.update("--root", "g", code=2).out)

    def test_the_mirror_does_not_depend_on_how_scenes_are_named(self):
        self.put("a", box())
        self.put("sub/a", box(x=3))
        self.update("--goldens", "g")
        self.assertEqual(self.goldens("."), ["g/s/a.png", "g/s/sub/a.png"])
        self.celtree("test", self.folder / "s/sub/a.json", "--goldens", "g")
        self.celtree("test", ".", "--goldens", "../../g", cwd=self.folder / "s/sub")

    def test_a_mirror_outside_the_repository_starts_at_its_top(self):
        self.write("work/repo/.git/HEAD", "")
        self.write("work/repo/ui/a.json", scene(box()))
        self.celtree("test", "work", "--update", "--goldens", "g")
        self.assertEqual(self.goldens("g"), ["ui/a.png"])


class Shots(GoldenTest):
    def test_each_shot_is_drawn_as_it_asks(self):
        shots = {
            "a@go-0.5s": ({"animation": "go", "time": 0.5}, "--animation go --time 0.5"),
            "a@far": ({"camera": "far"}, "--camera far"),
            "a@40x20-2x": ({"size": [40, 20], "scale": 2}, "--size 40x20 --scale 2"),
            "a@night": ({"name": "night", "background": "navy", "set": ["a.y=9"]},
                        "--background navy --set a.y=9"),
            "a": ({}, ""),
        }
        self.put("a", box("a"), {"type": "camera"},
                 {"type": "camera", "name": "far", "zoom": 0.5},
                 animations=SLIDE, test={"shots": [shot for shot, _ in shots.values()]})
        self.update()
        self.assertEqual(self.goldens(), sorted(f"{name}.png" for name in shots))
        for name, (_, flags) in shots.items():
            self.celtree("render", "s/a.json", "-o", "one.png", *flags.split())
            self.assert_same_pixels("one.png", f"s/golden/{name}.png")

    def test_a_list_of_times_is_a_shot_for_each(self):
        self.put("a", box("a"), animations=SLIDE, test={"animation": "go", "time": [0, 0.25]})
        self.update()
        self.assertEqual(self.goldens(), ["a@0.25s.png", "a@0s.png"])
        self.assertEqual(self.image("s/golden/a@0.25s.png").getbbox(), (5, 0, 9, 4))

    def test_a_name_cannot_leave_the_golden_folder(self):
        self.put("a", box(), test={"shots": [{"name": "../../x"}]})
        self.update()
        self.assertEqual(self.goldens("."), ["s/golden/a@.._.._x.png"])

    def test_two_shots_cannot_share_a_golden(self):
        self.put("a", box(), test={"shots": [{"name": "b"}]})
        self.put("a@b", box())
        self.assertIn("has the golden s/golden/a@b.png already", self.update(code=2).out)

    def test_mistakes_in_the_test_key_are_located(self):
        for test, words in [
            (3, "test: expected an object"),
            ({"shots": []}, "test.shots: expected"),
            ({"tolerance": 300}, "test.tolerance: expected"),
            ({"threshold": 5}, "test.threshold: expected"),
            ({"maxPixels": "200%"}, "test.maxPixels: expected"),
            ({"shots": [{"scale": 0}]}, "test.shots[0].scale: expected"),
            ({"shots": [{"time": 1}]}, "test.shots[0].animation: is missing"),
            ({"shots": [{"name": "n" * 300}]}, "a shorter name"),
            ({"ignore": [[1, 2]]}, "test.ignore[0]: expected"),
            ({"ignore": ["nobody"]}, "nobody"),
            ({"animation": "none"}, "none"),
            ({"tolerence": 1}, 'did you mean "tolerance"'),
        ]:
            with self.subTest(test):
                self.put("a", box(), test=test)
                self.assertIn(words, self.update(code=2).out)

    def test_the_schema_agrees_on_the_keys(self):
        schema = json.loads((SOURCE / "docs/scene.schema.json").read_text("utf-8"))
        validator = jsonschema.Draft202012Validator(schema)
        full = {"animation": "go", "time": [0], "camera": "c", "scale": 2, "size": [8, 8],
                "background": "red", "set": ["a.x=1"], "strict": True, "tolerance": 1,
                "threshold": 0.1, "ignoreAntialiasing": True, "maxPixels": "0.5%",
                "ignore": ["a", [0, 0, 1, 1]], "// why": 1}
        for test, valid in [({**full, "shots": [{**full, "name": "n"}]}, True), (True, True),
                            ({"name": "n"}, False), ({"shots": [{"shots": [{}]}]}, False)]:
            path = self.put("a", box("a"), {"type": "camera", "name": "c"},
                            animations=SLIDE, test=test)
            self.assertEqual(validator.is_valid(json.loads(path.read_text())), valid)
            self.update(code=0 if valid else 2)

    def test_filters_match_names_scenes_and_shots(self):
        self.put("ui/menu", box(), test={"shots": [{}, {"name": "wide"}]})
        self.put("hero", box())
        for glob, names in [("menu", ["s/ui/menu", "s/ui/menu@wide"]), ("hero.json", ["s/hero"]),
                            ("wide", ["s/ui/menu@wide"]), ("ui/*@*", ["s/ui/menu@wide"]),
                            ("he*", ["s/hero"]), ("./hero", [])]:
            self.assertEqual(list(self.outcomes("--filter", glob, code=1)), names, glob)

    def test_shards_are_disjoint_and_complete(self):
        for i in range(4):
            self.put(f"d{i % 2}/a{i}", box(x=i), test={"shots": [{}, {"scale": 2}]})
        whole = sorted(self.outcomes("--update"))
        for count in (1, 3, 10):
            shares = [list(self.outcomes("--shard", f"{i + 1}/{count}", *["s/d1"] * (i % 2)))
                      for i in range(count)]
            self.assertEqual(sorted(sum(shares, [])), whole)
            self.assertLessEqual(max(map(len, shares)) - min(map(len, shares)), 1)

    def test_results_do_not_depend_on_the_jobs(self):
        for i in range(12):
            self.put(f"a{i}", box("a", x=i))
        self.update()
        shots = [[{**shot, "accept": None}
                  for shot in self.results("--set", "a.y=2", "--jobs", jobs, code=1)["shots"]]
                 for jobs in (1, 5)]
        self.assertEqual(*shots)


class Tolerance(GoldenTest):
    def test_one_level_fails_unless_excused(self):
        self.put("a", box(fill="#808080"))
        self.update()
        self.put("a", box(fill="#818080"))
        self.celtree("test", "s", code=1)
        for flags in ("--tolerance 1", "--threshold 0.05", "--max-pixels 16", "--ignore 0,0,4,4"):
            self.celtree("test", "s", *flags.split())
        for test, code in [({"tolerance": 1}, 0), ({"threshold": 0.05}, 0), ({"maxPixels": 15}, 1),
                           ({"maxPixels": "2%"}, 0), ({"ignore": [[0, 0, 4, 4]]}, 0),
                           ({"tolerance": 1, "shots": [{"tolerance": 0}]}, 1)]:
            self.put("a", box(fill="#818080"), test=test)
            self.celtree("test", "s", code=code)

    def test_an_ignored_node_is_left_out_where_it_was_and_where_it_is(self):
        def put(x, fill):
            clock = box("clock", x=x, children=[box(y=5)], shadow={"offsetY": 12})
            self.put("a", clock, box("b", x=40, y=50, fill=fill), width=64, height=64,
                     test={"ignore": ["clock"]})
        put(0, "red")
        self.update()
        put(40, "red")
        self.celtree("test", "s")
        put(40, "blue")
        shot = self.results(code=1)["shots"][0]
        self.assertEqual((shot["differing"], [cause["subject"] for cause in shot["causes"]]),
                         (16, ["b"]))

    def test_a_node_can_be_ignored_after_it_has_moved(self):
        self.put("a", box("clock"))
        self.update()
        self.put("a", box("clock", x=20), test={"ignore": ["clock"]})
        self.celtree("test", "s")


class Cocos(GoldenTest):
    def prefab(self, path):
        self.write(path, [
            {"__type__": "cc.Prefab", "data": {"__id__": 1}},
            {"__type__": "cc.Node", "_name": "panel", "_lpos": {"x": 0, "y": 0, "z": 0},
             "_components": [{"__id__": 2}, {"__id__": 3}]},
            {"__type__": "cc.UITransform", "_contentSize": {"width": 8, "height": 8}},
            {"__type__": "a1be2AiDydHLZfm1EWsPQ34"}])

    def test_goldens_lie_outside_assets(self):
        self.prefab("s/assets/ui/panel.prefab")
        self.prefab("s/assets/ui/old.prefab")
        self.prefab("s/temp/copy.prefab")
        self.write("s/settings/v2/packages/project.json", {})
        self.assertIn("scripts", self.update().err)
        self.assertEqual(self.goldens("s"),
                         ["golden/ui/old.prefab.png", "golden/ui/panel.prefab.png"])
        (self.folder / "s/assets/ui/old.prefab").unlink()
        self.celtree("test", ".", "--prune", cwd=self.folder / "s/assets/ui")
        self.assertEqual(self.goldens("s"), ["golden/ui/panel.prefab.png"])
        self.assertEqual(self.files("s/assets"), ["ui/panel.prefab"])
        self.celtree("test", "s", "--strict", code=2)

    @needs("posix")
    def test_a_folder_linked_into_assets_is_not_written_to(self):
        self.prefab("common/panel.prefab")
        (self.folder / "s/assets").mkdir(parents=True)
        (self.folder / "s/assets/common").symlink_to("../../common")
        self.celtree("test", "s/assets/common", "--update")
        self.assertEqual(self.files("common"), ["panel.prefab"])
        self.assertEqual(self.goldens(), ["common/panel.prefab.png"])
