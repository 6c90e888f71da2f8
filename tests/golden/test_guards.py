"""celtree test neither loses a file nor passes what it has not compared."""

import json

from PIL import Image

from command import scene
from golden_case import GoldenTest, box


class Files(GoldenTest):
    def test_a_golden_never_replaces_what_its_scene_draws(self):
        for image, options in ("hero.png", ["--goldens", "."]), ("golden/hero.png", []):
            path = self.write(f"s/{image}", Image.new("RGB", (3, 3), "blue"))
            before = path.read_bytes()
            self.put("hero", {"type": "sprite", "image": image})
            self.update(*options, code=2)
            self.assertEqual(path.read_bytes(), before)

    def test_a_report_replaces_only_a_report(self):
        path, page = self.put("a", box()), self.write("index.html", "<p>mine")
        for options in ["--junit", path], ["--report", "."]:
            self.assertIn("would replace", self.update(*options, code=2).err)
        self.assertEqual((json.loads(path.read_text()), page.read_text()),
                         (scene(box()), "<p>mine"))
        for _ in range(2):
            self.update("--junit", "out.xml", "--report", "out")

    def test_a_misspelt_key_prunes_nothing(self):
        shots = [{"name": "x"}]
        self.put("a", box(), test={"shots": shots})
        self.update()
        for keys in {"test": {"shot": shots}}, {"tests": {"shots": shots}}:
            self.put("a", box(), **keys)
            self.celtree("test", "s", "--prune", code=2)
            self.celtree("test", "s", "--prune", "--no-strict", code=1)
            self.assertEqual(self.goldens(), ["a@x.png"])


class Scenes(GoldenTest):
    def test_labelled_goldens_keep_their_own_scene_in_the_suite(self):
        self.put("a", box(), test={"shots": [{"name": "x"}]})
        self.put("b@2x", box())
        self.update()
        self.write("s/a.json", {})
        self.write("s/b.json", {})
        self.assertEqual(self.outcomes(code=2), {"s/a": "error", "s/b@2x": "passed"})

    def test_a_named_file_is_tested_or_warned_of(self):
        self.write("z.celtree", scene(box()))
        self.write("notes.txt", "words")
        run = self.celtree("test", "z.celtree", "notes.txt", "--update")
        self.assertIn("notes.txt: is not a scene", run.err)
        self.assertEqual(self.goldens("golden"), ["z.png"])

    def test_text_that_does_not_parse_fails_only_if_it_looks_like_a_scene(self):
        self.put("a", box())
        for text in "", '// lint\n{"root": true, "rules": {}}', '{"name": "x",}':
            self.write("s/b.json", text)
            self.update()
        whole = json.dumps(scene(box()))
        for text in (whole[:1], whole[:6], whole[:20], whole[:-1], whole.replace('"', "'"),
                     "// level\n" + whole[:-1], whole.encode("utf-16")):
            self.write("s/b.json", text)
            self.update(code=2)


class Ignoring(GoldenTest):
    def put_corners(self, fill, x=0, **keys):
        hud = {"name": "hud", "children": [box(x=x), box(x=28, y=28)], **keys}
        self.put("a", hud, box(x=14, y=14, fill=fill), test={"ignore": ["hud"]})

    def test_what_lies_between_ignored_children_is_compared(self):
        for keys in {}, {"blur": 1}:
            self.put_corners("red", **keys)
            self.update()
            self.put_corners("red", x=24, **keys)
            self.celtree("test", "s")
            self.put_corners("blue", **keys)
            self.assertEqual(self.results(code=1)["shots"][0]["differing"], 16)

    def put_clock(self, *children, **keys):
        self.put("a", box("hero", x=20, y=20), box("clock", children=list(children), **keys),
                 test={"ignore": ["clock"]})

    def test_a_node_may_grow_to_four_times_its_area(self):
        # A node hides one pixel more on each side: 6x6 at first, then 12x12, then 13x12.
        self.put_clock(x=2, y=2)
        self.update()
        self.put_clock(x=2, y=2, width=10, height=10)
        self.celtree("test", "s")
        self.put_clock(x=2, y=2, width=11, height=10)
        shot = self.results(code=1)["shots"][0]
        self.assertEqual((shot["outcome"], shot["differing"]), ("different", 11 * 10 - 5 * 5))
        self.assertIn("clock: is ignored, but has grown from 36 px to 156 px", shot["message"])
        self.assertEqual(self.outcomes("--update"), {"s/a": "updated"})
        self.celtree("test", "s")

    def test_children_add_to_the_area_but_overlaps_do_not(self):
        self.put_clock()
        self.update()
        self.put_clock(*[box(x=1)] * 9)
        self.celtree("test", "s")
        self.put_clock(*[box(x=6 * i, y=9) for i in range(4)])
        self.celtree("test", "s", code=1)

    def test_a_node_may_come_into_sight_but_not_hide_the_frame(self):
        self.put_clock(x=-40, width=12, height=12)
        self.update()
        self.put_clock(width=12, height=12)
        self.celtree("test", "s")
        self.put_clock(active=False)
        self.update()
        self.put_clock()
        self.celtree("test", "s")
        self.put_clock(width=30, height=30)
        self.assertIn("grown from 0 px", self.celtree("test", "s", code=1).out)

    def test_growth_cannot_be_checked_without_a_manifest(self):
        self.put_clock()
        self.update()
        (self.folder / "s/golden/a.manifest").unlink()
        self.assertIn("may grow unnoticed", self.celtree("test", "s").err)

    def test_something_must_be_left(self):
        self.put("a", box("top", width=32, height=16), test={"ignore": ["top", [0, 16, 32, 16]]})
        self.assertIn("every pixel is ignored", self.update(code=2).out)


class Causes(GoldenTest):
    def test_a_node_comes_before_a_file_that_explains_as_much(self):
        for tint in "white", "red":
            self.write("s/i.png", Image.new("RGB", (4, 4), tint))
            self.put("a", {"name": "n", "type": "sprite", "image": "i.png", "tint": tint})
            causes = self.results("--update")["shots"][0]["causes"]
        self.assertEqual([cause["kind"] for cause in causes], ["property", "file"])
