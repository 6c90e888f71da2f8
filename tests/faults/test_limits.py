"""Input past a limit is refused by the limit's name, before it can use much time or memory."""

import io
import json
import struct
import zlib

from capped import CappedTest, clip, rect
from command import needs, scene
from PIL import Image


def claiming(kind, width, height):
    """A tiny image whose header claims another size."""
    saved = io.BytesIO()
    Image.new("RGB", (8, 8)).save(saved, kind)
    data = bytearray(saved.getvalue())
    if kind == "PNG":
        data[16:24] = struct.pack(">II", width, height)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    else:
        start = data.index(b"\xff\xc0") + 5
        data[start:start + 4] = struct.pack(">HH", height, width)
    return bytes(data)


def nested(depth, opening='{"children": [', closing="]}"):
    root = opening * (depth - 1) + json.dumps(rect()) + closing * (depth - 1)
    return f'{{"width": 8, "height": 8, "root": {root}}}'


def include(file):
    return {"type": "scene", "file": file}


class Limits(CappedTest):
    def test_the_side_of_a_frame(self):
        self.scene_refused("16384", scene(width=16385))
        self.scene_refused("16384", scene(), "--scale", "1e9")
        self.scene_refused("16384", scene(), "--size", "2000000000x2000000000")
        self.scene_refused('node "a".*16384', scene(rect(name="a", width=1e15)), "--node", "a")
        self.write("ok.json", scene(rect(), width=16384, height=1))
        self.celtree("render", "ok.json", "-o", "ok.png")

    def test_an_image_that_claims_a_huge_size(self):
        for name, data in {"a.png": claiming("PNG", 16385, 16384),
                           "b.png": claiming("PNG", 2**32 - 1, 2**31),
                           "c.jpg": claiming("JPEG", 65000, 65000)}.items():
            self.write(name, data)
            self.write("atlas.json", {"frames": {"a": {"frame": dict(x=0, y=0, w=1, h=1)}},
                                      "meta": {"image": name}})
            self.scene_refused(name + ".*16384", scene({"type": "sprite", "image": name}))
            self.refused("16384", "diff", name, name)
            self.refused("16384", "pack", name, "-o", "out/sheet.png")
            self.refused("16384", "unpack", "atlas.json", "-o", "out")

    def test_a_short_file_that_claims_the_largest_size_is_not_believed(self):
        self.write("a.png", claiming("PNG", 16384, 16384))
        self.scene_refused("damaged", scene({"type": "sprite", "image": "a.png"}))

    def test_the_side_of_a_sheet_or_sprite(self):
        self.write("a.png", Image.new("RGB", (8, 8)))
        for option in ("--max-size", "--padding", "--extrude", "--scale"):
            self.refused("16384|4096", "pack", "a.png", "-o", "out/sheet.png", option, 1000000)
        self.scene_refused("16384", scene({"type": "sprite", "image": "a.png",
                                           "trim": [0, 0, 20000, 20000]}))
        self.write("atlas.json", {"meta": {"image": "a.png"}, "frames": {"a": {
            "frame": dict(x=0, y=0, w=1, h=1), "sourceSize": dict(w=1e9, h=1e9)}}})
        self.refused("16384", "unpack", "atlas.json", "-o", "out")

    def test_includes_that_multiply_to_billions_of_nodes(self):
        self.write("0.json", scene(rect()))
        for level in range(1, 25):
            self.write(f"{level}.json", scene(*[include(f"{level - 1}.json")] * 10))
        for verb in (("render", "-o", "out/"), ("inspect",), ("convert", "-o", "-"), ("test",),
                     ("pack", "-o", "out/sheet.png")):
            self.refused("2000000 nodes", *verb, "24.json")

    def test_includes_that_multiply_a_long_path(self):
        self.write("0.json", scene({"type": "path", "d": "M0 0" + "l1 1l1-1" * 20000}))
        for level in range(1, 5):
            self.write(f"{level}.json", scene(*[include(f"{level - 1}.json")] * 10))
        self.refused("with its includes.*256 MB", "inspect", "4.json")

    @needs("posix")
    def test_include_cycles(self):
        self.scene_refused("itself|cycle", scene(include("bad.json")))
        self.write("in/other.json", scene(rect(mask=include("../in/../bad.json"))))
        self.scene_refused("itself|cycle", scene(include("in/other.json")))
        (self.folder / "again").symlink_to(".")
        self.scene_refused("itself|cycle", scene(include("again/bad.json")))

    def test_depth(self):
        self.write("ok.json", nested(400, '{"opacity": 0.999, "clip": "M0 0H9V9z", "children": ['))
        self.celtree("convert", "ok.json", "-o", "ok.json")
        for depth in (401, 100000):
            self.scene_refused("400", nested(depth))
            self.scene_refused("400", nested(depth, '{"mask": ', "}"))
        for level in range(500):
            self.write(f"{level}.json", scene(include(f"{level + 1}.json")))
        self.scene_refused("400", scene(include("0.json")))

    @needs("unix")
    def test_file_size(self):
        with open(self.folder / "vast.json", "wb") as file:
            file.truncate((256 << 20) + 1)
        self.refused("256 MB", "render", "vast.json", "-o", "out/")
        self.refused("256 MB", "unpack", "vast.json", "-o", "out/")
        self.scene_refused("256 MB", scene(include("vast.json")))
        self.scene_refused("256 MB", scene({"type": "sprite", "atlas": "vast.json", "frame": "a"}))
        with open("/dev/zero", "rb") as endless:
            self.assertIn("256 MB", self.attempt("inspect", "-", stdin=endless).stderr)

    def test_the_memory_of_layers(self):
        node = rect(width=16000, height=16000)
        for _ in range(8):
            node = {"blur": 1, "children": [node]}
        self.scene_refused(r'node "\[0\].*4096 MB', scene(node, width=16000, height=16000))

    def test_the_parts_of_one_node(self):
        self.scene_refused("50000 characters", scene({"type": "text", "text": "a" * 50001}))
        self.scene_refused("256", scene(rect(stroke="red", lineDash=[1] * 257)))
        conic = {"type": "conic", "center": [0, 0], "stops": [[0, "red"]] * 4097}
        self.scene_refused("4096", scene(rect(fill=conic)))

    def test_a_limit_met_while_drawing_names_the_node(self):
        self.scene_refused('node "fence".*dashes', scene({"blur": 1, "children": [rect()]}, rect(
            name="fence", width=30, height=30, stroke="red", lineDash=[1e-5])))
        self.scene_refused('node "sun".*32767', scene(rect(
            name="sun", x=-4e4, width=5e4, height=1, shadow={"offsetX": 4e4, "blur": 1})))

    def test_frames(self):
        for duration, rate in ((1, 1000001), (1e300, 1e300)):
            self.scene_refused("1000000 frames", scene(animations=clip(duration)), "--animation",
                               "go", "--fps", rate)
            self.refused("1000000 frames", "render", "bad.json", "-o", "a.apng", "--animation",
                         "go", "--fps", rate)
            self.refused("1000000 frames", "pack", "bad.json", "-o", "a.png", "--animation", "go",
                         "--fps", rate)
