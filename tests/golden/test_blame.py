"""What a failure says about its cause."""

import json
import os

from command import needs, scene
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from golden_case import GoldenTest, box
from PIL import Image


def row(count, **keys):
    return [box(x=3 * i, width=2, **keys) for i in range(count)]


class Blame(GoldenTest):
    def causes(self):
        return [cause["text"] for cause in self.results(code=1)["shots"][0]["causes"]]

    def blame(self, before, after):
        self.put("a", *before)
        self.update()
        self.put("a", *after)
        return self.causes()

    def edit_manifest(self, old, new):
        path = self.folder / "s/golden/a.manifest"
        self.assertIn(old, path.read_text("utf-8"))
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    def test_a_line_has_the_node_the_values_and_the_pixels(self):
        self.blame(*([{"name": "hero", "children": [box("sword", x=9, rotation=angle)]}]
                     for angle in ("30deg", "35deg")))
        differing = self.results(code=1)["shots"][0]["differing"]
        self.assertIn(f"hero/sword: rotation 0.52 → 0.61 ({differing} px)",
                      self.celtree("test", "s", code=1).out)

    def test_values_are_readable(self):
        def ramp(colour):
            return {"type": "linear", "from": [0, 0], "to": [4, 0],
                    "stops": [[0, "red"], [1, colour]]}
        for before, after, words in [
            ({}, {"opacity": 0.9}, "opacity 1 → 0.9"),
            ({}, {"fill": "lime"}, "fill #ff0000 → #00ff00"),
            ({}, {"active": False}, "active true → false"),
            ({}, {"stroke": "blue"}, "stroke none → #0000ff"),
            ({}, {"type": "ellipse"}, "type rect → ellipse"),
            ({"shadow": {"blur": 2}}, {"shadow": {"blur": 3}}, "shadow.blur 2 → 3"),
            ({"fill": ramp("red")}, {"fill": ramp("tan")}, "fill.stops [[0, "),
            ({"scaleX": 1.0011111111, "width": 3000, "x": -2990},
             {"scaleX": 1.0022222222, "width": 3000, "x": -2990}, "scaleX 1.001 → 1.002"),
        ]:
            causes = self.blame([box("a", **before)], [box("a", **after)])
            self.assertEqual([cause[:len(words) + 3] for cause in causes], [f"a: {words}"])

    def test_the_ancestor_that_moved_is_blamed_alone(self):
        self.assertEqual(self.blame(*([{"name": "army", "y": y, "children": row(100)}]
                                      for y in (1, 2))), ["army: y 1 → 2"])

    def test_a_subtree_comes_and_goes_as_one(self):
        coin = box("coin3", children=row(3, y=9))
        self.assertEqual(self.blame([coin], []), ["coin3: removed"])
        self.assertEqual(self.blame([], [coin]), ["coin3: added"])

    def test_an_unnamed_sibling_does_not_shift_the_blame(self):
        nodes = row(8)
        self.assertEqual(self.blame(nodes, [box(y=9), *nodes]), ["[0]: added"])
        self.assertEqual(self.blame(nodes, nodes[:3] + nodes[4:]), ["[3]: removed"])
        changed = [box(y=9), *nodes[:5], {**nodes[5], "fill": "blue"}, *nodes[6:]]
        self.assertEqual(self.blame(nodes, changed), ["[0]: added", "[6]: fill #ff0000 → #0000ff"])

    def test_siblings_that_all_changed_still_pair_up(self):
        causes = self.blame(row(3, name="c"), [box("c", y=20), *row(3, name="c", alpha=0.5)])
        self.assertEqual(causes, ["c[0]: added"] + [f"c[{i}]: alpha 1 → 0.5" for i in (1, 2, 3)])

    def test_so_do_thousands_of_them(self):
        def dots(**keys):
            return [box(x=i % 40 / 2, y=i // 40 / 2, **keys) for i in range(1200)]
        causes = self.blame(dots(), dots(fill="blue")[2:])
        self.assertEqual({cause.split(": ")[1] for cause in causes} - {"removed"},
                         {"fill #ff0000 → #0000ff"})

    def test_a_change_of_order_is_named(self):
        nodes = [box(name, fill=name, x=i) for i, name in enumerate(("red", "blue", "lime"))]
        self.assertEqual(self.blame(nodes, nodes[1:] + nodes[:1]),
                         ["red: reordered among its siblings"])

    def test_changes_that_show_nowhere_are_left_out(self):
        before = [box("a"), box("hidden", active=False), box("away", x=90), box("old", y=20)]
        after = [box("a", x=1), box("hidden", active=False, y=2), box("away", x=80),
                 box("new", y=20)]
        self.assertEqual(self.blame(before, after), ["a: x 0 → 1"])

    def test_a_camera_and_a_shadow_reach_past_their_nodes(self):
        def nodes(step):
            return [box("a", shadow={"offsetY": 20 + step}), box("b", x=20 + step, width=8)]
        self.assertEqual(sorted(self.blame(nodes(0), nodes(1))),
                         ["a: shadow.offsetY 20 → 21", "b: x 20 → 21"])
        self.assertEqual(self.blame(*([box(), {"type": "camera", "name": "eye", "zoom": zoom}]
                                      for zoom in (1, 2))), ["eye: zoom 1 → 2"])

    def test_settings_are_named(self):
        self.put("a", box())
        self.update()
        self.put("a", box(), width=40, background="white")
        self.assertEqual(self.causes(), ["width 32 → 40", "background #00000000 → #ffffff"])

    def test_a_changed_image_is_named(self):
        frames = {"f": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}
        self.write("s/art/sheet.json", {"frames": frames, "meta": {"image": "hero.png"}})
        self.write("s/art/part.json", scene({"type": "sprite", "image": "hero.png"}, test=False))
        for node in ({"type": "sprite", "image": "art/hero.png"},
                     {"type": "sprite", "atlas": "art/sheet.json", "frame": "f"},
                     {"type": "scene", "file": "art/part.json"},
                     box(fill={"type": "pattern", "image": "art/hero.png"})):
            self.write("s/art/hero.png", Image.new("RGB", (4, 4), "red"))
            self.put("a", node)
            self.update()
            self.write("s/art/hero.png", Image.new("RGB", (4, 4), "blue"))
            self.assertEqual(self.causes(),
                             ["s/art/hero.png changed" + (": frame f" if "atlas" in node else "")])

    def test_an_unchanged_scene_points_to_the_libraries(self):
        self.put("a", box("a", x=1))
        self.update()
        self.edit_manifest('"x": 1', '"x": 2')
        self.edit_manifest("[1, 0, 4, 4]", "[2, 0, 4, 4]")
        self.put("a", box("a", x=2))
        self.assertIn("but the scene and the library versions do not",
                      self.celtree("test", "s", code=1).out)
        self.edit_manifest('"cairo": "', '"cairo": "0.')
        out = self.celtree("test", "s", code=1).out
        self.assertRegex(out, r"cairo 0\.([\d.]+) → \1 \(8 px\)")
        self.assertIn("the pixels differ and the scene does not", out)

    def test_a_golden_compares_without_a_usable_manifest(self):
        self.put("a", box())
        self.update()
        self.write("s/golden/a.png", Image.new("RGB", (32, 32)))
        self.assertIn("written for other pixels", self.celtree("test", "s", code=1).out)
        self.update()
        self.edit_manifest('"celtree-manifest": 1', '"celtree-manifest": 7')
        self.celtree("test", "s")
        self.put("a", box(x=1))
        self.assertIn("version 7", self.celtree("test", "s", code=1).out)
        (self.folder / "s/golden/a.manifest").unlink()
        self.assertEqual(self.results(code=1)["shots"][0]["differing"], 8)


class Groups(GoldenTest):
    def groups(self):
        return [cause["group"] for shot in self.results(code=1)["shots"]
                for cause in shot["causes"]]

    def test_a_node_that_moves_alike_in_many_scenes_is_one_group(self):
        for step in 0, 6:
            for i in range(4):
                self.put(f"s{i}", box("hero", x=1.1 * i + step))
            self.put("t", box("hero", x=step // 2))
            if not step:
                self.update()
        self.assertEqual(self.groups(), ["hero: x +6"] * 4 + ["hero: x 0 → 3"])

    def test_an_edited_key_is_one_group(self):
        for end in 8, 24:
            track = {"node": "hero", "property": "x", "keys": [[0, 0], [1, end]]}
            self.put("a", box("hero"), animations={"go": {"duration": 1, "tracks": [track]}},
                     test={"animation": "go", "time": [0.25, 0.5, 0.75]})
            if end == 8:
                self.update()
        self.assertEqual(self.groups(), ["hero: x changed"] * 3)


class MachineFonts(GoldenTest):
    def machine(self, *files):
        """Options for a run on a machine that has only these fonts."""
        for old in self.folder.glob("fonts/*"):
            old.unlink()
        for file in files:
            self.write(f"fonts/{file.name}", file.read_bytes())
        config = self.write("fonts.conf",
                            f"<fontconfig><dir>{self.folder}/fonts</dir></fontconfig>")
        return {"env": {**os.environ, "FONTCONFIG_FILE": str(config)}}

    def font(self, name, advance):
        pen, builder = TTGlyphPen(None), FontBuilder(1000)
        pen.moveTo((0, 0)), pen.lineTo((0, 700)), pen.lineTo((400, 0)), pen.closePath()
        builder.setupGlyphOrder([".notdef", "a"]), builder.setupCharacterMap({ord("a"): "a"})
        builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "a": pen.glyph()})
        builder.setupHorizontalMetrics({".notdef": (500, 0), "a": (advance, 0)})
        builder.setupHorizontalHeader(ascent=800, descent=-200)
        builder.setupNameTable({"familyName": "Wedge", "styleName": "Regular"})
        builder.setupOS2(), builder.setupPost(), builder.save(self.folder / name)
        return self.folder / name

    @needs("linux")
    def test_one_is_recorded_with_a_warning_and_is_named_first_when_it_differs(self):
        text = {"type": "text", "text": "aa", "y": 12, "font": "12px Wedge, sans-serif"}
        self.put("a", text, box("bar", y=16, width=30, height=14))
        self.put("b", {**text, "font": "12px sans-serif"})
        said = self.celtree("test", "s", "--update", **self.machine(self.font("w.ttf", 500))).err
        self.assertRegex(said, r"^[^\n]*a\.png: uses this machine's font Wedge.*fonts[^\n]*\n$")
        self.put("a", text, box("bar", y=16, width=9, height=14))
        for fonts, words in ([self.font("w.ttf", 800)], "differs from"), ([], "is not used"):
            run = self.celtree("test", "s", "--json", "--no-strict", code=1, **self.machine(*fonts))
            first, second = json.loads(run.out)["shots"]
            self.assertIn(f"the machine's font Wedge (w.ttf) {words}", first["causes"][0]["text"])
            self.assertEqual(second["outcome"], "passed")
