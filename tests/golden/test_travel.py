"""Goldens and sheets hold in another checkout, on a system with other line endings and names."""

import json
import os
import re
import shutil

from PIL import Image

from command import SOURCE, scene
from golden_case import GoldenTest, box

SVG = ("<svg xmlns='http://www.w3.org/2000/svg' width='16' height='16'>\n<style>\nrect {\nfill: "
       "teal }\n</style>\n<rect width='9' height='9'/>\n"
       "<image href='pics/dot.png' x='9'/>\n</svg>\n")
MAP = """<map orientation="orthogonal" width="2" height="2" tilewidth="6" tileheight="6">
<properties><property name="story">one
two</property></properties>
<tileset firstgid="1" tilewidth="6" tileheight="6" columns="2" tilecount="4">
<image source="art/tile.png" width="12" height="12"/></tileset>
<layer name="ground" width="2" height="2"><data encoding="csv">
1,2,
3,4
</data></layer>
</map>
"""


class TravelTest(GoldenTest):
    def contents(self, folder="."):
        return {name: (self.folder / folder / name).read_bytes() for name in self.files(folder)}

    def add_carriage_returns(self):
        """As git's core.autocrlf does."""
        for name, content in self.contents().items():
            if b"\0" not in content:
                self.write(name, content.replace(b"\n", b"\r\n"))

    def put_drawing(self):
        self.write("s/art/logo.svg", SVG)
        self.write("s/art/pics/dot.png", Image.new("RGB", (4, 4), "red"))
        self.put("logo", {"type": "sprite", "image": "art/logo.svg"})

    def put_every_kind(self):
        shutil.copytree(SOURCE / "tests/render/scenes/art", self.folder / "s/art")
        self.put_drawing()
        self.write("s/map.tmx", MAP)
        self.write("s/all.json", json.dumps(scene(
            {"type": "scene", "file": "map.tmx"}, {"type": "scene", "file": "logo.json", "x": 14},
            {"type": "text", "text": "AB", "bitmapFont": "art/tile.fnt", "y": 28},
            box("box", x=26, y=26)), indent=1))

    def test_carriage_returns_change_no_golden_and_take_no_blame(self):
        self.put_every_kind()
        self.update("--also", "tiled,svg")
        self.add_carriage_returns()
        before = self.stamps()
        self.assertEqual(self.update("--also", "tiled,svg").err, "")
        self.assertEqual(self.stamps(), before)
        shot, = self.results("--filter", "all", "--set", "box.x=20", code=1)["shots"]
        self.assertEqual([cause["subject"] for cause in shot["causes"]], ["box"])

    def test_another_checkout_writes_the_same_manifests_and_reports(self):
        def record():
            self.update("--also", "tiled,svg")
            self.celtree("test", "s", "--filter", "all", "--set", "box.x=20", "--report", "r",
                         "--junit", "r/junit.xml", "--markdown", "r/summary.md", code=1)
            reports = self.contents("r")
            for name in "junit.xml", "celtree-results.json":
                reports[name] = re.sub(rb'(time="|"seconds": )[\d.]+', b"", reports[name])
            return self.contents("s/golden"), reports

        top, made = self.folder, []
        for checkout in "first", "deeper/second":
            self.folder = top / checkout
            self.put_every_kind()
            if made:
                self.add_carriage_returns()
            made.append(record())
        self.assertEqual(*made)

    def test_a_sheet_with_carriage_returns_is_neither_stale_nor_rewritten(self):
        self.write("art/a.png", Image.new("RGB", (4, 4), "red"))
        self.write("list.txt", "{{#frames}}\n{{name}}\n{{/frames}}\nend\n")
        kinds = [["-o", f"out/{name}.png", "--format", name]
                 for name in ("phaser", "libgdx", "starling", "css")]
        kinds.append(["-o", "out/own.png", "--template", "list.txt"])
        for kind in kinds:
            self.celtree("pack", "art", *kind)
        self.add_carriage_returns()
        before = self.contents()
        for kind in kinds:
            self.celtree("pack", "art", *kind, "--check")
            self.celtree("pack", "art", *kind)
        self.assertEqual(self.contents(), before)
        self.write("out/own.txt", before["out/own.txt"].replace(b"end", b"en\rd"))
        self.celtree("pack", "art", *kinds[-1], "--check", code=1)

    def test_a_page_passes_in_other_bytes_but_not_with_another_pixel(self):
        def with_pixels_of(image):
            old, new = self.contents()["out/a.png"], self.write("new.png", image).read_bytes()
            self.write("out/a.png", old[:old.index(b"IDAT") - 4] + new[new.index(b"IDAT") - 4:])

        art = Image.effect_mandelbrot((64, 64), (-2, -1, 1, 1), 50).convert("RGBA")
        art.putpixel((0, 0), (1, 2, 3, 4))
        self.write("art/a.png", art)
        self.celtree("pack", "art", "-o", "out/a.png")
        page = self.image("out/a.png")
        with_pixels_of(page)
        self.celtree("pack", "art", "-o", "out/a.png", "--check")
        page.putpixel((9, 9), (9, 8, 7, 255))
        with_pixels_of(page)
        self.celtree("pack", "art", "-o", "out/a.png", "--check", code=1)

    def assert_collides(self, *arguments):
        run = self.celtree(*arguments, code=2)
        self.assertIn("differs only in case from", run.out + run.err)

    def test_shots_that_differ_only_in_case_are_refused(self):
        for first, second in ("Idle", "idle"), ("Éa", "éA"), ("ЖУК", "жук"):
            self.put("a", box(), test={"shots": [{"name": first}, {"name": second}]})
            self.assert_collides("test", "s", "--update")
            self.assert_collides("test", "s", "--filter", second)
            self.assertEqual(self.goldens(), [f"a@{first}.png"])
            shutil.rmtree(self.folder / "s/golden")

    def test_outputs_that_differ_only_in_case_are_refused(self):
        self.write("a/Hero.json", scene(box()))
        self.write("b/hero.json", scene(box()))
        self.assert_collides("render", "a/Hero.json", "b/hero.json", "-o", "out/")
        self.write("page.png", Image.new("RGB", (4, 4), "red"))
        frame = {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}
        self.write("page.json", {"frames": {"A": frame, "a": frame}, "meta": {"image": "page.png"}})
        self.assert_collides("unpack", "page.json", "-o", "out")
        self.assertFalse((self.folder / "out").exists())
        self.assert_collides("test", "a", "--junit", "r.txt", "--markdown", "R.txt")
        self.write("project.json", {"sheets": [{"inputs": "page.png", "output": name}
                                               for name in ("ui.png", "UI.png")]})
        self.assert_collides("pack", "--project", "project.json")

    def test_a_changed_librsvg_is_named(self):
        self.put_drawing()
        self.put("plain", box())
        self.update()
        self.assertNotIn(b"librsvg", self.contents()["s/golden/plain.manifest"])
        # Another librsvg would have recorded other pixels for the same files.
        files = json.loads(self.contents()["s/golden/logo.manifest"])["files"]
        self.write("s/art/logo.svg", SVG.replace("teal", "navy"))
        self.update()
        manifest = json.loads(self.contents()["s/golden/logo.manifest"])
        version, manifest["libraries"]["librsvg"] = manifest["libraries"]["librsvg"], "2.1.0"
        self.write("s/golden/logo.manifest", {**manifest, "files": files})
        self.write("s/art/logo.svg", SVG)
        self.assertRegex(version, r"^2\.\d+\.\d+$")
        self.assertIn(f"librsvg 2.1.0 → {version}", self.celtree("test", "s", code=1).out)

    def test_an_image_that_an_svg_links_to_is_blamed(self):
        self.put_drawing()
        self.update()
        self.write("s/art/pics/dot.png", Image.new("RGB", (4, 4), "blue"))
        self.assertIn("s/art/pics/dot.png changed", self.celtree("test", "s", code=1).out)

    def test_without_librsvg_the_error_says_how_to_get_it(self):
        self.put_drawing()
        run = self.celtree("render", "s/logo.json", "-o", "a.png", code=2,
                           env={**os.environ, "CELTREE_LIBRSVG": str(self.folder / "absent")})
        self.assertRegex(run.err, "needs librsvg .*absent.*Install it with .*CELTREE_LIBRSVG")
