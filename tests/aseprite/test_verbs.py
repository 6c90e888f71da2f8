"""An Aseprite file's frames, tags and slices in each verb."""

import json
import shutil
import subprocess

from PIL import Image, ImageSequence

from ase_file import BLUE, GREEN, RED, buttons, cel, document, layer, walker
from command import CELTREE, SOURCE, CommandTest, needs, scene


class Verbs(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("art/hero.aseprite", walker())

    def played(self, *options, source="art/hero.aseprite"):
        """Where the dot is in each frame of a GIF, and for how long."""
        self.celtree("render", source, "-o", "a.gif", "--strict", *options)
        with Image.open(self.folder / "a.gif") as gif:
            return [(list(frame.convert("RGBA").getdata()).index(RED) - 4, frame.info["duration"])
                    for frame in ImageSequence.Iterator(gif)]

    def test_animations_keep_the_files_frames(self):
        self.assertEqual(self.played(), [(0, 100), (1, 200), (2, 50), (3, 400)])
        self.assertEqual(self.played("--frames", "1..2"), [(1, 200), (2, 50)])

    def test_tags_play_in_their_directions_also_after_convert(self):
        self.celtree("convert", "art/hero.aseprite", "-o", "hero.json", "--strict")
        for source in "art/hero.aseprite", "hero.json":
            self.assertEqual(self.played("--animation", "walk", source=source),
                             [(0, 100), (1, 200), (2, 50), (1, 200)])
            self.assertEqual(self.played("--animation", "back", source=source),
                             [(3, 400), (2, 50)] * 2)

    def test_a_hidden_layer_stays_hidden_in_every_frame(self):
        self.celtree("render", "art/hero.aseprite", "-o", "%d.png", "--set", "head.active=false")
        for frame in range(4):
            self.assertEqual(self.image(f"{frame}.png").getbbox(), (frame, 1, frame + 1, 2))

    def test_a_failure_names_the_layer_and_frame_and_no_other(self):
        self.celtree("test", "art/hero.aseprite", "--update")
        self.write("art/hero.aseprite", walker(hat=GREEN))
        said = self.celtree("test", "art", code=1).out
        self.assertRegex(said, "head/hat.*frame 2")
        self.assertNotRegex(said, "body|frame[- ][013]")

    def test_diff_compares_it_with_a_scene_of_another_format(self):
        self.celtree("convert", "art/hero.aseprite", "-o", "hero.json")
        self.celtree("diff", "art/hero.aseprite", "hero.json")
        self.celtree("convert", "art/hero.aseprite", "-o", "hero.json", "--set", "body.x=1")
        self.assertIn("body: x 0 → 1",
                      self.celtree("diff", "art/hero.aseprite", "hero.json", code=1).out)

    def test_diff_compares_an_only_frame_with_the_first_of_several(self):
        self.write("a.ase", document((1, 1), [layer("body"), cel(0, [RED])]))
        self.write("b.ase", document((1, 1), [layer("body"), cel(0, [BLUE])], [cel(0, [RED])]))
        for pair, second in (("a.ase", "b.ase"), "added"), (("b.ase", "a.ase"), "removed"):
            shots = json.loads(self.celtree("diff", *pair, "--json", code=1).out)["shots"]
            self.assertEqual([shot["status"] for shot in shots], ["different", second])

    def test_a_slice_is_a_frame_of_an_atlas(self):
        self.write("ui.ase", buttons())
        self.write("a.json", scene(
            {"type": "sprite", "atlas": "ui.ase", "frame": "button", "frameSlice": True,
             "width": 7, "smoothing": False},
            {"type": "sprite", "atlas": "ui.ase", "frame": "icon", "framePivot": True, "x": 8,
             "y": 2}, width=9, height=3))
        self.celtree("render", "a.json", "-o", "a.png", "--strict")
        self.assertEqual(list(self.image("a.png").getdata())[9:18],
                         [RED, *[GREEN] * 4, RED, RED, BLUE, BLUE])
        self.celtree("unpack", "ui.ase", "-o", "out")
        self.assertEqual(list(self.image("out/icon.png").getdata()), [BLUE, BLUE])


class Packing(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("art/hero.aseprite", walker())

    def pack(self, *arguments, to="out/s", extension="json"):
        self.said = self.celtree("pack", *arguments, "-o", f"{to}.png").err
        text = (self.folder / f"{to}.{extension}").read_text()
        return json.loads(text) if extension == "json" else text

    def test_aseprite_json_has_the_frames_tags_and_pivots(self):
        sheet = self.pack("art/hero.aseprite", "--format", "aseprite", "--strict")
        self.assertEqual([(frame["duration"], frame["pivot"]["x"])
                          for frame in sheet["frames"].values()],
                         [(100, 0.25), (200, 0.25), (50, 0.75), (400, 0.75)])
        self.assertEqual(sheet["meta"]["frameTags"], [
            {"name": "walk", "from": 0, "to": 2, "direction": "pingpong"},
            {"name": "back", "from": 2, "to": 3, "direction": "reverse", "repeat": "2"}])
        keys = sheet["meta"]["slices"][0]["keys"]
        self.assertEqual([(key["frame"], key["pivot"]) for key in keys],
                         [(0, {"x": 1, "y": 2}), (2, {"x": 3, "y": 2})])

    def test_each_format_plays_the_tags(self):
        walk = [f"hero_000{frame}.png" for frame in (0, 1, 2, 1)]
        hero = "art/hero.aseprite", "--format"
        self.assertEqual(self.pack(*hero, "json")["animations"]["walk"], walk)
        self.assertEqual([(frame["frame"], frame["duration"])
                          for frame in self.pack(*hero, "phaser")["anims"][0]["frames"]],
                         list(zip(walk, (100, 200, 50, 200))))
        self.assertRegex(self.pack(*hero, "css", extension="css"),
                         r"(?s)sprite-walk 0.55s.* 18.1818182% .* 54.5454545% .* 63.6363636% ")
        self.assertIn("loses pivots", self.said)
        self.assertRegex(self.pack(*hero, "godot", extension="tres"),
                         r'(?s)2.000000.*4.000000.*1.000000.*4.000000.*&"walk",\n"speed": 20')
        for name, extension in ("plist", "plist"), ("starling", "xml"), ("libgdx", "atlas"):
            self.pack(*hero, name, extension=extension)
            self.assertIn("own durations", self.said)
            self.assertEqual(self.pack(f"out/s.{extension}", to="again/s")["animations"]["walk"],
                             walk)

    def test_a_tag_or_a_rate_can_be_asked_for(self):
        sheet = self.pack("art/hero.aseprite", "--animation", "back", "--scale", 2)
        self.assertEqual([(name, frame["duration"], frame["pivot"], frame["sourceSize"]["w"])
                          for name, frame in sheet["frames"].items()][:2],
                         [(f"back_000{i}.png", duration, {"x": 0.75, "y": 1}, 8)
                          for i, duration in enumerate((400, 50))])
        sheet = self.pack("art/hero.aseprite", "--fps", 20)
        self.assertEqual({name: len(frames) for name, frames in sheet["animations"].items()},
                         {"hero": 15, "walk": 11, "back": 18})

    def test_slices_become_sprites(self):
        self.write("ui.ase", buttons())
        frames = self.pack("ui.ase", "--scale", 2)["frames"]
        self.assertEqual(list(frames), ["ui.png", "ui/button.png", "ui/icon.png"])
        self.assertEqual(frames["ui/button.png"]["borders"],
                         {"left": 2, "top": 2, "right": 4, "bottom": 2})
        self.assertEqual(frames["ui/icon.png"]["pivot"], {"x": 0.5, "y": 1})

    def test_nothing_is_lost_by_packing_a_sheet_or_its_files_again(self):
        self.write("art/ui.ase", buttons())
        for name in "aseprite", "json", "phaser":
            first = self.pack("art", "--also", "aseprite", "--format", name, "--scale", 2)
            self.celtree("unpack", "out/s.json", "-o", name)
            for again in ["out/s.json", "out/s.png"], [name]:
                self.assertEqual(self.pack(*again, "--format", name, "--strict", to="b/s"), first)
                self.assert_same_pixels("out/s.png", "b/s.png")

    def test_a_frame_that_is_added_after_unpacking_joins_its_run(self):
        for name in "run_1.png", "run_2.png":
            self.write(f"run/{name}", Image.new("RGBA", (1, 1), RED))
        self.pack("run")
        self.celtree("unpack", "out/s.json", "-o", "back")
        self.write("back/run_3.png", Image.new("RGBA", (1, 1), BLUE))
        self.assertEqual(self.pack("back")["animations"],
                         {"run": ["run_1.png", "run_2.png", "run_3.png"]})

    def test_a_search_takes_the_new_formats_only_when_asked(self):
        self.write("art/dot.png", Image.new("RGBA", (1, 1), RED))
        self.write("art/deep/box.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="3" '
                   'height="2"><rect width="3" height="2"/></svg>')
        self.assertEqual(list(self.pack("art", "--strict")["frames"]), ["dot.png"])
        self.assertIn("passed over 2 files", self.said)
        self.assertEqual(list(self.pack("art", "--also", "svg")["frames"]),
                         ["deep/box.png", "dot.png"])
        self.assertEqual(list(self.pack("art", "--also", "svg,aseprite")["animations"]),
                         ["hero/walk", "hero/back"])
        self.assertEqual(self.said, "")
        self.write("art/dot.ase", buttons())
        said = self.celtree("pack", "art", "--also", "aseprite", "-o", "c/s.png", code=2).err
        self.assertTrue("art/dot.ase" in said and "art/dot.png" in said, said)


class Sample(CommandTest):
    @needs("unix")
    def test_it_goes_to_a_golden_test_a_sheet_and_a_gif(self):
        shutil.copytree(SOURCE / "samples/lantern", self.folder / "lantern")
        run = subprocess.run(["sh", "lantern/run", "out"], cwd=self.folder, capture_output=True,
                             text=True, env={"CELTREE": CELTREE, "PATH": "/usr/bin:/bin"})
        self.assertEqual((run.returncode, run.stderr), (0, ""), run.stdout)
        sheet = json.loads((self.folder / "out/keeper.json").read_text())
        self.assertEqual([tag["name"] for tag in sheet["meta"]["frameTags"]], ["idle", "walk"])
        with Image.open(self.folder / "out/night.gif") as gif:
            self.assertGreater(gif.n_frames, 20)
