"""`celtree diff` as a review: of any engine's screenshots, of animations, and of two scenes."""

import base64
import io
import json
import os
import re
import shutil
import subprocess
import unittest
import xml.etree.ElementTree as xml

from command import CELTREE, SOURCE, CommandTest, needs, scene
from golden_case import box
from PIL import Image


def picture(colour, dot=None):
    image = Image.new("RGB", (8, 8), colour)
    if dot:
        image.putpixel(dot, (0, 0, 0))
    return image


class ReviewTest(CommandTest):
    def result(self, *arguments, code=1, **options):
        return json.loads(self.celtree("diff", *arguments, "--json", code=code, **options).out)

    def shell(self, command):
        path = f"{os.path.dirname(CELTREE)}:{os.environ['PATH']}"
        names = {"PATH": path, "HOME": str(self.folder), "GIT_CONFIG_NOSYSTEM": "1"}
        run = subprocess.run(["sh", "-ec", command], cwd=self.folder, capture_output=True,
                             text=True, env=names)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout


class Screenshots(ReviewTest):
    def setUp(self):
        super().setUp()
        for name in "same.png", "ui/menu.png", "gone.png":
            self.write("a/" + name, picture("red"))
        for name in "same.png", "deep/fresh.gif":
            self.write("b/" + name, picture("red"))
        self.write("b/ui/menu.png", picture("red", (2, 3)))

    def contents(self, folder):
        top = self.folder / folder
        return {str(path.relative_to(top)): path.read_bytes() for path in top.rglob("*.*")}

    def test_every_report_has_every_failure(self):
        self.celtree("diff", "a", "b", "--report", "b/report", "--junit", "r.xml",
                     "--markdown", "r.md", code=1)
        failed = [case.get("name") for case in xml.parse(self.folder / "r.xml").iter("testcase")
                  if len(case)]
        self.assertEqual(failed, ["deep/fresh.gif", "gone.png", "ui/menu.png"])
        self.assertEqual(xml.parse(self.folder / "r.xml").findall(".//failure")[2].get("message"),
                         "1 px differ")
        for name in failed:
            self.assertIn(name, (self.folder / "r.md").read_text("utf-8"))
        page = (self.folder / "b/report/index.html").read_text("utf-8")
        pictures = [Image.open(io.BytesIO(base64.b64decode(text))).tobytes()
                    for text in re.findall(r"iVBORw0KGgo[\w+/=]+", page)]
        self.assertEqual((len(pictures), len(set(pictures))), (5, 3))

    def test_an_update_gives_a_the_files_of_b(self):
        self.celtree("diff", "a", "b", "--update", "--filter", "./a/gone.png")
        self.assertEqual(sorted(self.contents("a")), ["same.png", "ui/menu.png"])
        self.write("a/same.png", "version https://git-lfs.github.com/spec/v1\n")
        self.celtree("diff", "a", "b", code=2)
        for folder in "a", "first":
            self.celtree("diff", folder, "b", "--update")
            self.assertEqual(self.contents(folder), self.contents("b"))

    def test_an_update_keeps_what_passes_and_takes_nothing_damaged(self):
        before = self.contents("a")
        self.write("b/same.png", b"junk")
        self.celtree("diff", "a", "b", "--update", "--max-pixels", 1, code=2)
        for name in "same.png", "ui/menu.png":
            self.assertEqual(self.contents("a")[name], before[name])

    def test_an_update_gives_no_file_another_format(self):
        before = self.contents("a")
        run = self.celtree("diff", "a/same.png", "b/deep/fresh.gif", "--update", code=2)
        self.assertIn("same format", run.err)
        self.assertEqual(self.contents("a"), before)

    @needs("posix")
    def test_a_pipe_is_refused_as_one(self):
        said = self.shell("echo | celtree diff /dev/fd/0 a/same.png 2>&1 || :")
        self.assertIn("not a pipe", said)

    def test_a_capture_that_made_nothing_empties_no_folder(self):
        (self.folder / "empty").mkdir()
        self.assertIn("has no images", self.celtree("diff", "a", "empty", "--update", code=2).err)
        self.assertEqual(len(self.contents("a")), 3)

    @needs("unix")
    def test_the_command_in_a_report_accepts_the_changes(self):
        self.celtree("diff", "a/", "./b", "-o", "diffs", "--tolerance=1", "--markdown", "r.md",
                     code=1)
        summary = (self.folder / "r.md").read_text("utf-8")
        self.shell(re.search(r"celtree diff .*--update", summary)[0])
        self.assertEqual(self.contents("a"), self.contents("b"))

    def test_warnings_are_in_the_json(self):
        warnings = self.result("a", "b", "--filter", "menu*", "--filter", "nothing")["warnings"]
        self.assertEqual([warning["code"] for warning in warnings], ["unmatched-filter"])


class Animations(ReviewTest):
    def film(self, name, *frames, duration=100):
        frames[0].save(self.folder / name, save_all=True, append_images=frames[1:],
                       duration=duration, lossless=True, loop=0)
        return name

    def setUp(self):
        super().setUp()
        self.frames = [picture(colour) for colour in ("red", "lime", "blue", "white")]
        self.film("a.png", *self.frames)

    def test_the_same_frames_pass_in_any_format(self):
        for name in "b.png", "b.gif", "b.webp":
            self.film(name, *self.frames)
            self.assertEqual(self.result("a.png", name, code=0)["frames"], 4)

    def test_the_first_frame_that_differs_is_reported_and_drawn(self):
        self.frames[1::2] = picture("lime", (2, 3)), picture("white", (5, 5))
        result = self.result("a.png", self.film("b.gif", *self.frames), "-o", "d.png")
        keys = "frame", "differing_frames", "bounds", "message"
        self.assertEqual([result[key] for key in keys],
                         [1, 2, [2, 3, 1, 1], "frames 1, 3 differ (2 of 4)"])
        self.assertEqual(self.image("d.png").getpixel((2, 3)), (255, 0, 0, 255))
        self.result("a.png", "b.gif", "--max-pixels", 1, code=0)

    def test_another_length_or_pace_fails(self):
        self.write("still.png", self.frames[0])
        for other, words in [("still.png", "frames 4 → 1"),
                             (self.film("short.png", *self.frames[:3]), "frames 4 → 3"),
                             (self.film("slow.png", *self.frames, duration=[100, 100, 100, 200]),
                              "frame 3 lasts 100 → 200 ms")]:
            self.assertEqual(self.result("a.png", other)["message"], words)


class Scenes(ReviewTest):
    def level(self, name, x, **keys):
        self.write("game/art/tile.png", picture("blue"))
        tile = {"type": "sprite", "image": "art/tile.png", "y": 20}
        return self.write(name, scene(box("hero", x=x), tile, **keys))

    def test_what_changed_is_named(self):
        self.level("game/a.json", 0)
        self.level("game/b.json", 9)
        run = self.celtree("diff", "game/a.json", "game/b.json", "-o", "d.png", code=1)
        self.assertIn("\n  hero: x 0 → 9 (32 px)\n", run.out)
        self.assertEqual(self.image("d.png").getpixel((9, 0)), (255, 0, 0, 255))
        self.celtree("diff", "game/a.json", "game/b.json", "--set", "hero.x=3")
        self.assertIn("only images",
                      self.celtree("diff", "game/a.json", "game/b.json", "--update", code=2).err)

    def test_two_checkouts_are_told_apart_by_their_files(self):
        self.level("game/a.json", 0)
        shutil.copytree(self.folder / "game", self.folder / "other")
        self.write("other/art/tile.png", picture("blue", (1, 1)))
        causes = self.result("game/a.json", "other/a.json")["causes"]
        self.assertEqual([cause["text"] for cause in causes], ["other/art/tile.png changed"])

    def test_each_shot_is_compared(self):
        def shots(*more):
            return {"shots": [{}, *({"name": name, "set": [f"hero.y={y}"]} for name, y in more)]}
        self.level("game/a.json", 0, test=shots(("up", 5), ("old", 1)))
        self.level("game/b.json", 0, test=shots(("up", 6), ("new", 1)))
        self.assertEqual([(shot["name"], shot["status"])
                          for shot in self.result("game/a.json", "game/b.json")["shots"]],
                         [("game/b.json", "passed"), ("game/b.json@up", "different"),
                          ("game/b.json@new", "added"), ("game/b.json@old", "removed")])

    def test_shots_are_paired_by_name_in_any_order(self):
        shots = [{"name": f"n{i}", "scale": 1 + i} for i in range(5)]
        for name, order in ("a.json", shots), ("b.json", shots[::-1]):
            self.write(name, {"width": 4, "height": 4, "root": {}, "test": {"shots": order}})
        self.assertEqual(len(self.result("a.json", "b.json", code=0)["shots"]), 5)

    def test_a_scene_compares_with_a_picture_and_from_stdin(self):
        text = self.level("game/a.json", 0).read_bytes()
        self.celtree("render", "game/a.json", "-o", "a.png")
        self.celtree("diff", "a.png", "game/a.json")
        self.celtree("diff", "-", "a.png", "--as", "game/a.json", stdin=text)
        self.assertIn("tile.png", self.celtree("diff", "-", "a.png", stdin=text, code=2).err)

    def test_an_svg_keeps_its_own_picture_wherever_it_is_said_to_lie(self):
        for name, fill in ("old/a.svg", "red"), ("a.svg", "blue"):
            file = self.write(name, '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">'
                                    f'<rect width="2" height="3" fill="{fill}"/></svg>')
        self.assertEqual(self.result("old/a.svg", "a.svg", "--as", "a.svg")["differing"], 6)
        self.celtree("diff", "-", "a.svg", "--as", "a.svg", stdin=file.read_bytes())
        self.celtree("diff", "-", "old/a.svg", "--as", "old/a.svg", stdin=file.read_bytes(), code=1)

    def test_a_broken_scene_is_named_with_its_place(self):
        self.level("game/a.json", 0)
        self.write("b.json", '{"width": 3,,')
        self.assertIn("b.json:1:", self.celtree("diff", "game/a.json", "b.json", code=2).err)

    @unittest.skipUnless(shutil.which("git"), "needs git")
    @needs("unix")
    def test_the_manual_sets_up_git_difftool(self):
        manual = (SOURCE / "docs/diff.md").read_text("utf-8")
        setup = re.search(r"^git config difftool.*$", manual, re.M)
        self.level("game/a b.json", 0)
        self.write("logo.png", picture("red"))
        self.shell("git init -q; git add .; git -c user.name=a -c user.email=a@b commit -qm a")
        self.shell(setup[0])
        self.level("game/a b.json", 9)
        self.write("logo.png", picture("red", (1, 1)))
        self.write("new.png", picture("red"))
        out = self.shell("git add new.png; cd game; git difftool -y -t celtree HEAD")
        for words in "hero: x 0 → 9", "different: 1 px", "only in":
            self.assertIn(words, out)
        self.assertTrue((self.folder / ".git/celtree/game/a b.json/index.html").exists())
