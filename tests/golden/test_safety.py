"""`test` and `diff` lose no file, show none from outside the repository, and pass no change."""

import random

from command import needs
from golden_case import GoldenTest, box
from PIL import Image

RED, BLUE = (Image.new("RGBA", (8, 8), color) for color in ("red", "blue"))


def sprite(image):
    return {"type": "sprite", "image": str(image)}


class SafetyTest(GoldenTest):
    def link(self, name, target):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).symlink_to(target)

    def assert_keeps(self, name, *arguments, code=2):
        before = (self.folder / name).read_bytes()
        run = self.celtree(*arguments, code=code)
        self.assertEqual((self.folder / name).read_bytes(), before)
        return run.out + run.err

    def animate(self, name, durations, loop=0):
        frames = [Image.frombytes("RGB", (32, 32), random.Random(i).randbytes(3072))
                  .quantize(16).convert("RGB") for i in range(len(durations))]
        (self.folder / name).parent.mkdir(exist_ok=True)
        frames[0].save(self.folder / name, save_all=True, append_images=frames[1:],
                       duration=durations, loop=loop, lossless=True)
        return name


class Updates(SafetyTest):
    def test_a_file_that_any_scene_draws_is_never_replaced_or_pruned(self):
        for user in "0", "z":
            with self.subTest(user):
                self.write("s/golden/m.png", BLUE)
                self.put("m", box())
                self.put(user, sprite("golden/m.png"))
                self.assert_keeps("s/golden/m.png", "test", "s", "--update", "--jobs", 1)
                (self.folder / f"s/{user}.json").unlink()
        self.update("--prune")
        self.put("z", sprite("golden/m.png"), width=9)
        (self.folder / "s/m.json").unlink()
        self.assert_keeps("s/golden/m.png", "test", "s", "--update", "--prune", code=0)

    @needs("posix")
    def test_a_golden_that_links_to_art_does_not_replace_it(self):
        self.write("art/hero.png", BLUE)
        self.link("s/golden/a.png", "../../art/hero.png")
        self.put("a", box())
        self.assertIn("is a link", self.assert_keeps("art/hero.png", "test", "s", "--update"))

    @needs("posix")
    def test_a_manifest_replaces_only_a_manifest(self):
        self.put("a", box())
        self.write("s/golden/a.manifest", "mine")
        self.assert_keeps("s/golden/a.manifest", "test", "s", "--update")
        (self.folder / "s/golden/a.manifest").rename(self.folder / "notes.txt")
        self.update()
        (self.folder / "s/golden/a.manifest").unlink()
        self.link("s/golden/a.manifest", "../../notes.txt")
        self.assert_keeps("notes.txt", "test", "s", "--update")

    def test_art_that_is_named_and_not_drawn_stays(self):
        self.write("cave.png", BLUE)
        self.write("set.tsx", '<tileset tilewidth="4" tileheight="4"><image source="cave.png"/>'
                   "</tileset>")
        self.write("cave.tmx", '<map width="1" height="1" tilewidth="4" tileheight="4">'
                   '<tileset firstgid="1" source="set.tsx"/></map>')
        self.assert_keeps("cave.png", "render", "cave.tmx", "-o", "./")
        self.write("s/t.atlas", "../cave.png\nsize: 8,8\nrock\nbounds: 0,0,4,4\n")
        self.put("a", {"type": "sprite", "atlas": "t.atlas", "frame": "rock", "active": False})
        self.assert_keeps("cave.png", "render", "s/a.json", "-o", "cave.png")

    def test_art_of_a_scene_that_is_broken_stays(self):
        self.write("s/golden/m.png", BLUE)
        self.put("m", box())
        self.put("z", {**sprite("golden/m.png"), "x": "oops"})
        self.assert_keeps("s/golden/m.png", "test", "s", "--update")

    @needs("unix")
    def test_no_output_replaces_what_the_run_read(self):
        self.write("s/hero.png", BLUE)
        self.put("a", sprite("hero.png"))
        self.put("b", box())
        self.assert_keeps("s/hero.png", "diff", "s/a.json", "s/b.json", "-o", "s/hero.png")
        self.write("A/x.png", RED)
        self.write("B/x.png", BLUE)
        self.link("out/x.png", "../A/x.png")
        self.assert_keeps("A/x.png", "diff", "A", "B", "-o", "out")
        self.write("A/ui/x.png", RED)
        self.assert_keeps("A/ui/x.png", "diff", "A", "B", "-o", "A/ui")
        self.celtree("diff", "A", "B", "-o", "A/new/diffs", code=2)

    def test_a_report_replaces_only_a_report(self):
        self.put("a", box())
        for name in "index.html", "celtree-results.json":
            self.write(f"{name}.d/{name}", "mine")
            self.assert_keeps(f"{name}.d/{name}", "test", "s", "--report", f"{name}.d")
        self.write(f"r/pictures/{'0' * 16}.js", "mine")
        self.assert_keeps(f"r/pictures/{'0' * 16}.js", "test", "s", "--report", "r", code=1)

    @needs("posix")
    def test_an_update_follows_no_link(self):
        self.write("art/photo.png", BLUE)
        self.write("B/a.png", RED)
        self.link("A/art", "../art")
        self.assert_keeps("art/photo.png", "diff", "A", "B", "--update", code=0)
        self.write("B/art/photo.png", RED)
        self.write("B/art/new.png", RED)
        self.link("A/alias.png", "../art/photo.png")
        self.write("B/alias.png", RED)
        said = self.assert_keeps("art/photo.png", "diff", "A", "B", "--update")
        self.assertIn("A/art: is a link", said)
        self.assertIn("A/alias.png: is a link", said)
        self.assertEqual(self.files("art"), ["photo.png"])

    @needs("unix")
    def test_the_folder_that_is_named_may_be_a_link(self):
        self.write("store/a.png", BLUE)
        self.write("B/a.png", RED)
        self.link("A", "store")
        self.celtree("diff", "./A/", "B", "--update")
        self.assert_same_pixels("store/a.png", "B/a.png")

    def test_an_update_of_a_folder_around_b_is_refused(self):
        self.write("art/photo.png", BLUE)
        self.write("deep/shots/a.png", RED)
        self.assertIn("lies inside",
                      self.assert_keeps("art/photo.png", "diff", ".", "deep/shots", "--update"))
        self.celtree("diff", "deep/shots/approved", "deep/shots", "--update")

    def test_an_update_takes_no_file_that_is_damaged_in_a_later_frame(self):
        data = bytearray((self.folder / self.animate("whole.apng", [100] * 4)).read_bytes())
        data[-200:-100] = b"\xff" * 100
        for name in "new.apng", "still.apng":
            self.write(f"B/{name}", bytes(data))
        self.animate("A/still.apng", [100])
        self.assert_keeps("A/still.apng", "diff", "A", "B", "--update")
        self.assertEqual(self.files("A"), ["still.apng"])


class Animations(SafetyTest):
    def test_small_changes_of_pace_add_up(self):
        for kind in "gif", "apng", "webp":
            said = self.celtree("diff", self.animate(f"a.{kind}", [20] * 6),
                                self.animate(f"b.{kind}", [30] * 6), code=1).out
            self.assertIn("the first 2 frames last 40 → 60 ms", said)

    def test_rounding_to_a_gifs_hundredths_does_not(self):
        self.celtree("diff", self.animate("a.apng", [33, 34, 33] * 4),
                     self.animate("b.gif", [30, 40, 30] * 4))

    def test_looping_counts(self):
        for before, after, words in (0, 1, "for ever → once"), (2, 3, "2 times → 3 times"):
            said = self.celtree("diff", self.animate("a.apng", [50] * 3, before),
                                self.animate("b.apng", [50] * 3, after), code=1).out
            self.assertIn(f"plays {words}", said)


class Leaks(SafetyTest):
    """The repository is the folder `repo`, and `private` lies beside it."""

    def setUp(self):
        super().setUp()
        (self.folder / "repo/.git").mkdir(parents=True)
        self.secret = self.write("private/photo.png", BLUE)
        self.write("repo/art/hero.png", RED)

    def scene(self, node, name="repo/s/a.json"):
        self.write(name, {"width": 8, "height": 8, "root": node})
        return name

    @needs("posix")
    def test_a_reference_stays_in_the_repository_by_any_route(self):
        self.link("repo/art/link.png", self.secret)
        self.link("repo/out", "../private")
        self.scene(sprite(self.secret), "repo/part.json")
        for node in (sprite("../../private/photo.png"), sprite(self.secret),
                     sprite("../art/link.png"), sprite("../out/photo.png"),
                     {"type": "scene", "file": "../part.json"}):
            with self.subTest(node):
                run = self.celtree("test", self.scene(node), "--update", code=2)
                self.assertIn("outside", run.out)
                self.assertIn("outside", self.celtree("diff", "repo/s/a.json", "repo/art/hero.png",
                                                      code=2).err)
        self.celtree("test", self.scene(sprite("../art/hero.png")), "--update")

    def test_a_root_says_otherwise_and_a_scene_in_no_repository_is_free(self):
        self.celtree("test", self.scene(sprite(self.secret)), "--update", "--root", ".")
        self.celtree("test", self.scene(sprite(self.secret), "free/a.json"), "--update")
        self.celtree("test", "free", "repo", "--jobs", 1, code=2)

    def test_a_submodule_may_use_its_superproject(self):
        self.write("repo/s/.git", "gitdir: ../.git/modules/s")
        self.write("repo/.gitmodules", '[submodule "s"]\n\tpath = s\n')
        self.celtree("test", self.scene(sprite("../art/hero.png")), "--update")

    def test_an_old_version_is_confined_as_the_file_that_it_stands_for(self):
        old = self.scene(sprite(self.secret), "elsewhere/old.json")
        new = self.scene(sprite("../art/hero.png"))
        self.assertIn("outside", self.celtree("diff", old, new, "--as", new, code=2).err)

    @needs("posix")
    def test_a_folder_that_is_named_may_not_be_a_link_out_of_it(self):
        self.link("repo/approved", "../private")
        self.scene(box(), "repo/photo.json")
        for command in (("diff", "repo/approved", "repo/art", "--update"),
                        ("test", "repo/photo.json", "--goldens", "repo/approved", "--update"),
                        ("test", "repo/approved")):
            self.assertIn("outside the repository",
                          self.assert_keeps("private/photo.png", *command))
        self.celtree("diff", "repo/approved", "repo/art", "--root", ".", code=1)

    def results_of(self, *arguments, code):
        self.celtree(*arguments, "--report", "report", code=code)
        return (self.folder / "report/celtree-results.json").read_text()

    @needs("posix")
    def test_a_linked_golden_or_screenshot_is_not_shown(self):
        self.scene(box())
        self.link("repo/s/golden/a.png", self.secret)
        self.link("repo/s/golden/stale.png", self.secret)
        self.assertNotIn('"expected": "data', self.results_of("test", "repo", code=2))
        self.assertNotIn('"expected": "data',
                         self.results_of("diff", "repo/s/golden", "repo/art", code=2))
        self.assertNotIn('"actual": "data',
                         self.results_of("diff", "repo/art", "repo/s/golden", code=2))


class Renames(GoldenTest):
    def test_each_of_many_alike_scenes_finds_its_own_golden(self):
        def nodes(i, x):
            return [box(f"n{j}", y=j) for j in range(5)] + [box("own", x=x, fill=f"#{i + 1:06x}")]

        for i in range(150):
            self.put(f"a{i}", *nodes(i, 9))
            self.put(f"same{i}", box())
        self.update()
        for i in range(150):
            (self.folder / f"s/a{i}.json").unlink()
            (self.folder / f"s/same{i}.json").rename(self.folder / f"s/twin{i}.json")
            self.put(f"z{i}", *nodes(i, 10))
        old = {shot["name"]: shot["old_golden"] for shot in self.results(code=1)["shots"]}
        self.assertEqual([old[f"s/z{i}"] for i in range(150)],
                         [f"s/golden/a{i}.png" for i in range(150)])
        self.assertEqual(len(set(old.values()) - {None}), 300)
