"""What a game reads from an Aseprite file fails `test` and `diff`, though no pixel moves."""

import json
import struct

from ase_file import RED, cel, chunk, document, layer, palette, region, string, tags, tileset
from command import CommandTest, scene


def value(name, kind, form, *numbers):
    return string(name) + struct.pack("<H" + form, kind, *numbers)


def user_data(text="", *properties, owner=0):
    maps = struct.pack("<3I", 1, owner, len(properties)) + b"".join(properties)
    return chunk(0x2020, struct.pack("<I", 5) + string(text)
                 + struct.pack("<I", len(maps) + 4) + maps)


def sprite(duration=200, last=1, passes=0, hit=1, pivot=1, tag="", author="me", role="", event="",
           tile="", box="", properties=(value("hp", 3, "B", 5),), extension=7):
    externals = chunk(0x2008, struct.pack("<I8xIB7x", 1, extension, 2) + string("a/tool"))
    return document(
        (4, 4),
        [externals, palette(RED), user_data(author, *properties), tileset(1, [RED, RED]),
         user_data(), user_data(), user_data(tile), layer("body"), user_data(role), cel(0, [RED]),
         tags(("idle", 0, 0, 0, 0), ("walk", 0, last, 0, passes)), user_data(), user_data(tag),
         region("hit", (0, 0, 0, 2, 2, pivot, 0), (2, hit, 0, 2, 3, 1, 0), pivot=True),
         user_data(box, value("on", 1, "B", 1), owner=extension)],
        [cel(0, [RED], x=1), user_data(event)], [cel(0, [RED], x=2)],
        durations=[100, duration, 100])


class Facts(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.aseprite", sprite())
        self.celtree("test", "a.aseprite", "--update")

    def failures(self, file="a.aseprite", **changes):
        self.write("a.aseprite", sprite(**changes))
        report = json.loads(self.celtree("test", file, "--json", code=1).out)
        return [(shot["name"][-1], cause["text"], cause["new_bounds"])
                for shot in report["shots"] for cause in shot.get("causes", [])]

    def test_each_change_is_named_in_one_frame(self):
        for changes, *failure in (
                ({"duration": 300}, "1", "frame 1: duration 200 → 300", None),
                ({"last": 2}, "0", "tags/walk: to 1 → 2", None),
                ({"passes": 2}, "0", "tags/walk: repeat none → 2", None),
                ({"tag": "loud"}, "0", "tags/walk: text none → loud", None),
                ({"hit": 2}, "2", "slices/hit: x 1 → 2", [2, 0, 2, 3]),
                ({"pivot": 2}, "0", "slices/hit: pivot [1, 0] → [2, 0]", [0, 0, 2, 2]),
                ({"box": "fist"}, "0", "slices/hit: text none → fist", [0, 0, 2, 2]),
                ({"author": "you"}, "0", "sprite: text me → you", None),
                ({"role": "solid"}, "0", "layers/body: text none → solid", None),
                ({"tile": "ice"}, "0", "tileset 0/tile 1: text none → ice", None),
                ({"event": "step"}, "1", "frame 1/body: text none → step", [1, 0, 1, 1])):
            with self.subTest(changes):
                self.assertEqual(self.failures(**changes), [tuple(failure)])

    def test_each_type_of_property_is_read(self):
        for kind, form, numbers, text in (
                (1, "B", [0], "false"), (2, "b", [-3], "-3"), (5, "H", [65535], "65535"),
                (8, "q", [-2 ** 63], str(-2 ** 63)), (9, "Q", [2 ** 64 - 1], str(2 ** 64 - 1)),
                (10, "i", [-98304], "-1.5"), (11, "f", [0.25], "0.25"), (12, "d", [1e999], "inf"),
                (13, "H2s", [2, b"hi"], "hi"), (16, "4i", [1, -2, 3, 4], "[1, -2, 3, 4]"),
                (17, "IHHBHb", [2, 0, 1, 1, 2, -1], "[true, -1]"),
                (18, "IH1sHB", [1, 1, b"k", 3, 9], '{"k": 9}'),
                (19, "16s", [b"\xab" * 16], "ab" * 16)):
            with self.subTest(kind):
                self.assertEqual(self.failures(properties=[value("hp", kind, form, *numbers)]),
                                 [("0", f"sprite: hp 5 → {text}", None)])

    def test_damaged_properties_are_still_compared(self):
        for damaged in (value("hp", 99, "B", 5), value("hp", 17, "IH", 2 ** 32 - 1, 17),
                        value("hp", 17, "") + struct.pack("<IH", 1, 17) * 9000):
            self.assertTrue(self.failures(properties=[damaged]))

    def test_the_way_a_value_is_stored_is_no_change(self):
        self.write("a.aseprite", sprite(properties=[value("hp", 6, "i", 5)], extension=2))
        self.celtree("test", "a.aseprite")

    def test_diff_names_it_also_for_standard_input(self):
        self.assertIn("frame 1: duration 200 → 300",
                      self.celtree("diff", "a.aseprite", "-", stdin=sprite(300), code=1).out)
        self.celtree("diff", "-", "a.aseprite", stdin=sprite())
        self.write("a.aseprite.orig", sprite())
        self.celtree("diff", "a.aseprite.orig", "a.aseprite")

    def test_an_include_has_the_facts_of_every_frame_and_an_image_has_none(self):
        self.write("s.json", scene({"type": "scene", "file": "a.aseprite", "y": 3}))
        self.write("image.json", scene({"type": "sprite", "image": "a.aseprite"}))
        self.celtree("test", "s.json", "image.json", "--update")
        self.assertEqual(self.failures("s.json", hit=2),
                         [("s", "a.aseprite: slices/hit: x 1 → 2", [2, 3, 2, 3])])
        self.celtree("test", "image.json")

    def test_every_frame_gives_the_warnings_of_the_file(self):
        self.write("b.aseprite", document((1, 1), [layer("a"), chunk(0x7777, b"")], [], []))
        report = json.loads(self.celtree("test", "b.aseprite", "--json", "--update", code=2).out)
        self.assertEqual(["0x7777" in shot["message"] for shot in report["shots"]], [True] * 3)
