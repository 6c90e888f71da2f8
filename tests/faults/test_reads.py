"""No verb waits on a pipe, reads a device without end, misreads an encoding or leaves --root."""

import os
import shutil
import subprocess

from capped import CappedTest
from command import needs, scene


def users_of(image, atlas, font, part):
    """A scene for each way of naming a file."""
    text = {"type": "text", "text": "a"}
    return [scene({"type": "sprite", "image": image}),
            scene({"type": "rect", "width": 5, "height": 5,
                   "fill": {"type": "pattern", "image": image}}),
            scene({**text, "text": "<img/>", "markup": True, "inlineImage": image}),
            scene({"type": "sprite", "atlas": atlas, "frame": "b"}),
            scene(text, fonts=[font]),
            scene({"type": "scene", "file": part})]


def atlas_of(image, **meta):
    return {"frames": {"b": {"frame": dict(x=0, y=0, w=4, h=4)}}, "meta": {"image": image, **meta}}


READERS = (("render", "-o", "out/"), ("inspect",), ("test", "--update"),
           ("pack", "-o", "out/sheet.png"))


@needs("unix")
class PipesAndDevices(CappedTest):
    def setUp(self):
        super().setUp()
        os.mkfifo(self.folder / "pipe.json")
        os.mkfifo(self.folder / "pipe.png")
        (self.folder / "device.json").symlink_to("/dev/zero")

    def test_as_an_asset(self):
        for name in ("pipe.json", "/dev/zero"):
            for content in users_of(name, name, name, name):
                self.scene_refused("pipe or device", content)

    def test_as_an_operand(self):
        for name in ("pipe.json", "device.json"):
            for verb in (*READERS, ("convert", "-o", "-"), ("unpack", "-o", "out")):
                self.refused("pipe or device", *verb, name)
        self.refused("pipe or device", "pack", "pipe.png", "-o", "out/sheet.png")
        self.refused("pipe or device", "diff", "pipe.png", "device.json")
        self.refused("pipe or device", "diff", "pipe.png", "pipe.png")

    def test_as_the_page_of_an_atlas(self):
        self.write("atlas.json", atlas_of("pipe.png"))
        self.refused("pipe or device", "unpack", "atlas.json", "-o", "out")

    def test_as_a_golden_or_its_manifest(self):
        self.write("a.json", scene())
        (self.folder / "golden").mkdir()
        os.mkfifo(self.folder / "golden/a.png")
        os.mkfifo(self.folder / "golden/a.manifest")
        self.refused("pipe or device", "test", "a.json")
        self.refused("pipe or device", "test", "a.json", "--update")

    def test_inside_a_cocos_project(self):
        self.copy_assets()
        os.mkfifo(self.folder / "assets/pipe.png.meta")
        self.celtree("render", "assets/a.scene", "-o", "a.png")


class Encodings(CappedTest):
    def test_the_cause_is_named(self):
        self.scene_refused("it is empty", b"")
        for encoding in ("utf-16", "utf-16-le", "utf-16-be", "latin-1"):
            self.scene_refused("saved as UTF-8", '{"width": "é"}'.encode(encoding))


@needs("posix")
@needs("linux")
class Root(CappedTest):
    def setUp(self):
        super().setUp()
        # Its name starts with the root's.
        self.copy_assets("root-neighbour")
        self.copy_assets("root")
        font = subprocess.check_output(["fc-match", "-f", "%{file}", "DejaVu Sans"], text=True)
        shutil.copyfile(font, self.folder / "root-neighbour/font.ttf")
        shutil.copyfile(font, self.folder / "root/font.ttf")
        self.names = ("tile.png", "atlas.json", "font.ttf", "part.json")
        (self.folder / "root/door").symlink_to("../root-neighbour")
        for name in self.names:
            (self.folder / f"root/link-{name}").symlink_to(f"../root-neighbour/{name}")

    def test_files_inside_are_read(self):
        (self.folder / "alias").symlink_to("root")
        for content in users_of(*(f"../root/{name}" for name in self.names)):
            self.write("root/a.json", content)
            self.celtree("render", "root/a.json", "-o", "a.png", "--root", "alias/")

    def test_no_name_leads_outside(self):
        for way in ("../root-neighbour/", "..\\root-neighbour\\", f"{self.folder}/root-neighbour/",
                    "door/", "link-"):
            for content in users_of(*(way + name for name in self.names)):
                self.write("root/a.json", content)
                for verb in READERS:
                    self.refused("outside the root", *verb, "root/a.json", "--root", "root")
            self.refused("outside the root", "convert", "root/a.json", "-o", "-", "--root", "root")

    def test_an_operand_outside(self):
        for verb in (*READERS, ("convert", "-o", "-")):
            self.refused("outside the root", *verb, "root/link-part.json", "--root", "root")
        self.refused("outside the root", "pack", "root/link-tile.png", "-o", "a.png", "--root",
                     "root")
        self.refused("outside the root", "unpack", "root/link-atlas.json", "-o", "out", "--root",
                     "root")

    def test_the_pages_of_an_atlas(self):
        self.write("root/a.json", scene({"type": "sprite", "atlas": "sheet.json", "frame": "b"}))
        for atlas in (atlas_of("link-tile.png"),
                      atlas_of("tile.png", related_multi_packs=["link-atlas.json"])):
            self.write("root/sheet.json", atlas)
            self.refused("outside the root", "render", "root/a.json", "-o", "out/", "--root",
                         "root")
            self.refused("outside the root", "unpack", "root/sheet.json", "-o", "out", "--root",
                         "root")

    def test_a_file_named_by_set(self):
        self.write("root/a.json", scene({"name": "a", "type": "sprite", "image": "tile.png"}))
        self.refused("outside the root", "render", "root/a.json", "-o", "out/", "--root", "root",
                     "--set", "a.image=door/tile.png")

    def test_whether_a_file_outside_exists_is_not_told(self):
        for name, words in (("door/none", "outside the root"), ("../no/ne", "outside the root"),
                            ("none", "no such file"), ("no/ne", "no such file")):
            for content in users_of(name, name, name, name):
                self.write("root/a.json", content)
                self.refused(words, "render", "root/a.json", "-o", "out/", "--root", "root")
                self.refused(words, "inspect", "a.json", "--root", ".", cwd=self.folder / "root")
