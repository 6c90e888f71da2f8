"""No verb replaces a file that it read, or one of another kind."""

import os

from command import CommandTest, needs, scene
from PIL import Image

RED = Image.new("RGB", (8, 8), "red")
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">{}</svg>'


def sprite(image, **keys):
    return {"type": "sprite", "image": image, **keys}


class Guard(CommandTest):
    def keeps(self, name, *arguments, words="would replace", **options):
        before = (self.folder / name).read_bytes()
        self.assertIn(words, self.celtree(*arguments, code=2, **options).err)
        self.assertEqual((self.folder / name).read_bytes(), before)
        self.assertEqual(list(self.folder.rglob(".celtree-*")), [])

    @needs("unix")
    def test_an_image_is_known_under_any_name(self):
        art = self.write("art/hero.png", RED)
        self.write("a.json", scene(sprite("art/hero.png")))
        (self.folder / "soft.png").symlink_to(art)
        (self.folder / "linked").symlink_to("art")
        os.link(art, self.folder / "hard.png")
        for output in ("art/hero.png", art, "./art//hero.png", "soft.png", "hard.png",
                       "linked/hero.png", "new/../art/hero.png"):
            with self.subTest(output):
                self.keeps("art/hero.png", "render", "a.json", "-o", output)

    def test_each_way_of_naming_an_image_protects_it(self):
        self.write("a.png", RED)
        self.write("b.png", RED)
        self.write("atlas.json", {"frames": {"f": {"frame": dict(x=0, y=0, w=4, h=4)}},
                                  "meta": {"image": "a.png"}})
        self.write("inner/b.json", scene(sprite("../a.png")))
        self.write("linking.svg", SVG.format('<image href="a.png" width="8" height="8"/>'))
        for node in (sprite("a.png", active=False), sprite("linking.svg"),
                     {"type": "sprite", "atlas": "atlas.json", "frame": "f"},
                     {"type": "rect", "width": 4, "height": 4, "active": False,
                      "fill": {"type": "pattern", "image": "a.png"}},
                     sprite("b.png", mask=sprite("a.png")),
                     {"type": "scene", "file": "inner/b.json"}):
            with self.subTest(node):
                self.write("a.json", scene(node))
                self.keeps("a.png", "render", "a.json", "-o", ".")
                self.keeps("a.png", "pack", "a.json", "-o", "a.png")

    @needs("unix")
    def test_an_input_is_not_its_own_output(self):
        logo = self.write("logo.svg", SVG.format('<circle r="4"/>'))
        self.keeps("logo.svg", "render", "logo.svg", "-o", "./logo.svg")
        self.keeps("logo.svg", "render", "-", "-o", "logo.svg", stdin=None,
                   preexec_fn=lambda: os.dup2(os.open(logo, os.O_RDONLY), 0))

    def test_a_batch_keeps_what_any_of_its_scenes_reads(self):
        self.write("a.png", RED)
        self.write("atlas.txt", "a.png\nf\nbounds: 0,0,4,4\n")
        self.write("a.json", scene())
        self.write("z.json", scene({"type": "sprite", "atlas": "atlas.txt", "frame": "f"}))
        for order in ("a.json", "z.json"), ("z.json", "a.json"):
            for jobs in 1, 2:
                self.write("z.png", RED)
                self.keeps("a.png", "render", *order, "-o", ".", "--jobs", jobs)
                self.assertEqual(self.image("z.png").size, (32, 32))

    def test_a_frame_keeps_what_a_later_frame_reads(self):
        self.write("a-0000.png", RED)
        self.write("atlas.txt", "a-0000.png\nf\nbounds: 0,0,4,4\n")
        late = {"type": "sprite", "name": "late", "atlas": "atlas.txt", "frame": "f",
                "active": False}
        track = {"node": "late", "property": "active", "keys": [[0, False], [0.5, True]]}
        self.write("a.json", scene(late, animations={"go": {"duration": 1, "tracks": [track]}}))
        self.keeps("a-0000.png", "render", "a.json", "-o", ".", "--animation", "go", "--fps", 4,
                   "--jobs", 1)

    def test_a_scene_replaces_only_a_scene(self):
        self.write("a.json", scene())
        for name, content in (("art.png", RED), ("notes.txt", "{"), ("lint.json", {"root": True}),
                              ("tree.json", {"root": {"children": []}}),
                              ("atlas.json", {"frames": {}, "width": 1, "height": 1})):
            self.write(name, content)
            self.keeps(name, "convert", "a.json", "-o", name, words="is not a celtree scene")
        for content in "", scene(width=5):
            self.write("b.json", content)
            self.celtree("convert", "a.json", "-o", "b.json")
            self.assertIn('"width": 32', (self.folder / "b.json").read_text())

    def test_a_scene_is_converted_in_place_but_not_over_its_include(self):
        self.write("part.json", scene())
        whole = self.write("a.json", scene({"type": "scene", "file": "part.json"}))
        self.keeps("part.json", "convert", "a.json", "-o", "part.json")
        self.celtree("convert", "a.json", "-o", "./a.json", "--background", "red")
        self.assertIn("background", whole.read_text())

    def test_a_page_replaces_only_a_page(self):
        self.write("b.png", RED)
        for content in RED, "version https://git-lfs.github.com/spec/v1\n":
            self.write("a.png", content)
            self.keeps("a.png", "pack", "-o", "a.png", "b.png")
            self.assertFalse((self.folder / "a.json").exists())

    def test_an_old_page_that_is_an_input_is_not_cleared_away(self):
        self.write("art/a.png", RED)
        self.write("art/b.png", Image.new("RGB", (8, 8), "blue"))
        self.celtree("pack", "art", "-o", "s.png", "--max-size", 8)
        self.write("uses.json", scene(sprite("s-1.png"), width=8, height=8))
        self.celtree("pack", "uses.json", "-o", "s.png")
        self.assertTrue((self.folder / "s-1.png").exists())
        self.celtree("pack", "art", "-o", "s.png")
        self.assertFalse((self.folder / "s-1.png").exists())

    def test_unpack_keeps_a_hard_link_to_its_page(self):
        page = self.write("page.png", RED)
        (self.folder / "out").mkdir()
        os.link(page, self.folder / "out/f.png")
        self.write("atlas.txt", "page.png\nf\nbounds: 0,0,4,4\n")
        self.keeps("out/f.png", "unpack", "atlas.txt", "-o", "out")
