"""celtree pack, checked from its files without celtree's own readers."""

import json
import plistlib
import random
import re
from xml.etree import ElementTree

from PIL import Image

from command import CommandTest, needs, scene

RED = (255, 0, 0, 255)


def noise(width, height, seed=0):
    pixels = random.Random(seed).randbytes(3 * width * height)
    return Image.frombytes("RGB", (width, height), pixels).convert("RGBA")


def framed(image, size, corner):
    whole = Image.new("RGBA", size)
    whole.paste(image, corner)
    return whole


def sliding(**clips):
    """A square that moves 8 px right in each clip, given as name=loop."""
    track = {"node": "box", "property": "x", "keys": [[0, 4], [1, 12]]}
    return scene({"name": "box", "type": "ellipse", "x": 4, "y": 6, "width": 10, "height": 10},
                 animations={name: {"duration": 1, "loop": loop, "tracks": [track]}
                             for name, loop in clips.items()})


class PackTest(CommandTest):
    def pack(self, *arguments, **options):
        return self.celtree("pack", *arguments, "-o", "out/sheet.png", **options)

    def text(self, name):
        return (self.folder / "out" / name).read_text("utf-8")

    def json(self, name="sheet.json"):
        return json.loads(self.text(name))

    def outputs(self, folder="out"):
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir()}

    def write_noise(self, *names, side=8):
        for name in names:
            self.write(f"art/{name}", noise(side, side, name))


class Images(PackTest):
    def test_frames_are_named_by_path_and_numbered_ones_animate_in_natural_order(self):
        run = [f"hero/run_{i}.png" for i in (1, 2, 10)]
        self.write_noise(*run, "hero/run_1_old.png", "only7.png", "jump/01.png", "jump/02.png")
        self.write("art/notes.txt", "not an image")
        self.write("art/._only7.png", "a resource fork")
        out = self.pack("art/", "--fps", 10).out
        self.assertRegex(out, r"sheet.png: \d+x\d+, [\d.]+% occupied\n.*7 frames on 1 page\n")
        self.assertEqual(self.json()["animations"],
                         {"hero/run": run, "jump": ["jump/01.png", "jump/02.png"]})
        self.assertEqual(self.json()["frames"][run[0]]["duration"], 100)

    def test_sprites_that_look_alike_are_stored_once(self):
        self.write("art/a.png", framed(noise(5, 4), (9, 9), (1, 2)))
        self.write("art/b.png", framed(noise(5, 4), (20, 7), (3, 0)))
        self.pack("art")
        self.assertEqual(self.image("out/sheet.png").tobytes(), noise(5, 4).tobytes())
        self.assertEqual(self.json()["frames"]["b.png"]["spriteSourceSize"],
                         {"x": 3, "y": 0, "w": 5, "h": 4})

    def test_extrusion_repeats_the_trimmed_edge(self):
        self.write("art/a.png", framed(noise(5, 4), (9, 9), (2, 2)))
        self.pack("art", "--extrude", 2)
        sheet, core = self.image("out/sheet.png"), noise(5, 4)
        self.assertEqual(list(sheet.getdata()),
                         [core.getpixel((min(max(x, 0), 4), min(max(y, 0), 3)))
                          for y in range(-2, 6) for x in range(-2, 7)])

    def test_colour_is_bled_under_transparent_pixels_and_into_padding(self):
        self.write("art/a.png", framed(Image.new("RGBA", (1, 1), RED), (5, 5), (2, 2)))
        self.write("art/b.png", Image.new("RGBA", (5, 5), RED))
        self.pack("art", "--grid", 2)
        pixels = list(self.image("out/sheet.png").getdata())
        self.assertEqual((pixels.count(RED), pixels.count((255, 0, 0, 0))), (26, 12 * 5 - 26))

    def test_a_grid_keeps_duplicates_and_margins_in_order(self):
        for i in range(1, 12):
            self.write(f"art/{i}.png", framed(noise(2, 2), (6, 4), (1, 1)))
        self.pack("art", "--grid", 4, "--padding", 0)
        self.assertEqual(self.image("out/sheet.png").size, (24, 12))
        self.assertEqual(self.json()["frames"]["10.png"]["frame"], {"x": 6, "y": 8, "w": 6, "h": 4})
        self.assertEqual(list(self.json()["animations"]), ["sheet"])

    def test_scaling_averages_by_alpha(self):
        self.write("art/a.png", framed(Image.new("RGBA", (1, 2), RED), (2, 2), (0, 0)))
        self.pack("art", "--scale", "0.5,1,3")
        self.assertEqual(list(self.image("out/sheet@0.5x.png").getdata()), [(255, 0, 0, 128)])
        self.assertEqual(list(self.image("out/sheet@3x.png").getdata()), [RED] * 18)

    def test_an_animation_stays_on_one_page_where_it_fits(self):
        self.write_noise(*(f"{name}{i}.png" for name in "abc" for i in range(3)), "z.png")
        self.write("art/c3.png", noise(8, 8, "a0.png"))
        for layout in ([], ["--grid", 2]):
            self.assertEqual(self.pack("art", "--max-size", 18, *layout).err, "")
            links = self.json()["meta"]["related_multi_packs"]
            for page in map(self.json, ["sheet.json", *links]):
                for frames in page["animations"].values():
                    self.assertLessEqual(set(frames), set(page["frames"]))
            self.assertNotIn("related_multi_packs", self.json(links[0])["meta"])
        self.assertIn('"a" does not fit on one page', self.pack("art", "--max-size", 8).err)
        self.pack("art", "--max-size", 8, "--strict", code=2)

    def test_art_that_cannot_be_read_is_named(self):
        self.write_noise("a.png", "b.GIF", "deep/c.tga", "d.bmp")
        self.write("art/bare", (self.folder / "art/a.png").read_bytes())
        self.write("art/LICENSE", "words")
        self.pack("art", "--strict", code=2)
        self.assertFalse((self.folder / "out").exists())
        self.assertEqual(re.findall(r"warning: (\S+): is left out", self.pack("art").err),
                         ["art/b.GIF", "art/bare", "art/deep/c.tga"])

    def test_large_sprites_survive_being_kept_compact(self):
        flat = framed(noise(9, 9), (200, 90), (3, 3))
        flat.paste(RED, (50, 0, 200, 90))
        images = {"a.png": flat, "b.png": flat, "c.png": noise(90, 90)}
        for name, image in images.items():
            self.write(f"art/{name}", image)
        self.pack("art")
        frames = self.json()["frames"]
        self.assertEqual(frames["a.png"], frames["b.png"])
        self.celtree("unpack", "out/sheet.json", "-o", "back")
        for name, image in images.items():
            self.assertTrue(self.image(f"back/{name}").convert("RGBa") == image.convert("RGBa"))

    @needs("posix")
    def test_mistakes_are_named_and_write_nothing(self):
        self.write_noise("big.png", "c:d.png", "e f.png", "e-f.png")
        self.write("more/big.png", noise(1, 1))
        self.write("bad/broken.png", "not an image")
        self.write("none/notes.txt", "")
        for arguments, words in [
                (["art", "--max-size", 7], "art/big.png: needs 8x8, past the page size limit of 7"),
                (["art", "--max-size", 20000], "limit of 16384"),
                (["art", "--grid", 3, "--max-size", 20], "3 columns"),
                (["art", "more"], "art/big.png and more/big.png"),
                (["art", "--root", "more"], "outside the root"),
                (["art", "--format", "libgdx"], "colon"),
                (["art", "--format", "css"], "one CSS class"),
                (["art", "--scale", "1,1"], "--scale"),
                (["bad"], "broken.png"), (["none"], "no PNG"), (["gone"], "no such file"),
                *((["art", "--rotate", "--format", name], f"{name} format cannot have rotated")
                  for name in ("phaser", "aseprite", "godot", "css"))]:
            self.assertIn(words, self.pack(*arguments, code=2).err)
        self.assertFalse((self.folder / "out").exists())


class Files(PackTest):
    def test_check_finds_a_stale_sheet_and_writes_nothing(self):
        self.write_noise("a.png", "b.png")
        self.assertIn("missing", self.pack("art", "--check", code=1).out)
        self.pack("art", "--jobs", 1)
        before = self.outputs()
        self.pack("art/b.png", "art/a.png", "--jobs", 4, "--check")
        self.write("art/a.png", noise(8, 8, "edited"))
        self.assertIn("sheet.png: stale", self.pack("art", "--check", code=1).out)
        self.assertEqual(self.outputs(), before)

    def test_earlier_output_among_the_inputs_is_passed_over(self):
        self.write_noise("a.png", "b.png")
        arguments = ["-o", "art/sheet.png", "--scale", "1,2", "--max-size", 16]
        self.celtree("pack", "art", *arguments)
        self.assertIn("sheet@2x-1.png", self.outputs("art"))
        self.celtree("pack", "art", *arguments, "--check")
        self.celtree("pack", *self.folder.glob("art/*"), *arguments, "--check")
        self.write("art/sheet.png", self.image("art/sheet.png"))
        self.assertIn("2 frames", self.celtree("pack", "art", *arguments).out)

    def test_pages_no_longer_needed_are_removed(self):
        self.write_noise("a.png", "b.png")
        self.pack("art", "--max-size", 8)
        self.write("out/sheet-2.png", noise(1, 1))
        self.pack("art")
        self.assertEqual(sorted(self.outputs()), ["sheet-2.png", "sheet.json", "sheet.png"])

    def test_inputs_and_scenes_are_never_replaced(self):
        self.write_noise("run-1.png", "run-2.png")
        self.write("hero.json", sliding())
        before = self.outputs("art")
        for arguments in (["hero.json", "-o", "hero.png"], ["art", "-o", "hero.png"],
                          ["art", "-o", "art/run-1.png"],
                          ["art", "-o", "art/run.png", "--max-size", 8]):
            self.assertIn("would replace", self.celtree("pack", *arguments, code=2).err)
        self.assertEqual(self.outputs("art"), before)


class OtherFiles(PackTest):
    def setUp(self):
        super().setUp()
        self.write_noise("a.png", "b.png")

    def assert_refused(self, *arguments):
        def everything():
            return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
        before = everything()
        self.assertIn("would replace", self.celtree("pack", *arguments, code=2).err)
        self.assertEqual(everything(), before)

    def test_files_that_are_not_descriptions_are_kept(self):
        self.write("art/a.json", {"value": 5})
        self.assert_refused("art", "-o", "art/a.png")
        self.write("game.json", '{"width": 3, "root": {')
        self.assert_refused("art", "-o", "game.png")
        self.celtree("pack", "art", "-o", "style.png")
        self.write("style.css", '@charset "UTF-8";\nbody {}')
        self.assert_refused("art", "-o", "style.png", "--format", "css")

    def test_what_a_scene_draws_is_kept(self):
        self.write("h.png", noise(4, 4))
        self.write("s/h.json", scene({"type": "sprite", "image": "../h.png"}))
        self.assert_refused("s/h.json", "-o", "h.png")
        self.pack("art")
        self.write("s/h.json",
                   scene({"type": "sprite", "atlas": "../out/sheet.json", "frame": "a.png"}))
        self.assert_refused("s/h.json", "-o", "out/sheet.png")

    def test_another_sheet_is_kept(self):
        self.celtree("pack", "art", "-o", "level-1.png")
        self.assert_refused("art", "-o", "level.png", "--max-size", 8)
        self.pack("art", "--max-size", 8)
        self.assert_refused("art", "-o", "out/sheet-1.png")

    def test_every_format_replaces_itself_when_optimised_or_damaged(self):
        for name in "json phaser aseprite plist libgdx starling godot css".split():
            arguments = ["pack", "art", "-o", f"{name}/s.png", "--format", name, "--max-size", 8]
            self.celtree(*arguments)
            files = self.outputs(name)
            for page in "s.png", "s-1.png":
                self.write(f"{name}/{page}", self.image(f"{name}/{page}"))
            self.celtree(*arguments)
            for file, content in files.items():
                self.write(f"{name}/{file}", content[:len(content) * 3 // 4])
            self.celtree(*arguments, "--check", code=1)
            self.celtree(*arguments)
            self.assertEqual(self.outputs(name), files)

    def test_only_descriptions_go_with_a_leftover_page(self):
        for name in "plist", "libgdx", "phaser":
            self.pack("art", "--max-size", 8, "--format", name)
        self.write("out/sheet-1.json", {"mine": True})
        self.pack("art", "--format", "phaser")
        self.assertEqual(sorted(self.outputs()), ["sheet-1.json", "sheet.json", "sheet.png"])

    def test_goldens_are_not_sprites(self):
        self.write("art/s.json", sliding())
        self.celtree("test", "art", "--update")
        self.write_noise("golden/coin.png")
        self.pack("art")
        self.assertEqual(list(self.json()["frames"]), ["a.png", "b.png", "golden/coin.png"])


class Animations(PackTest):
    def test_numbers_may_be_bracketed_or_come_before_a_scale(self):
        groups = {"run": ["run_1.png", "run_2.png"], "run@2x": ["run_2@2x.png", "run_10@2x.png"],
                  "walk": ["walk (2).png", "walk (10).png"]}
        self.write_noise(*sum(groups.values(), []), "icon@2x.png", "icon@3x.png")
        self.pack("art")
        self.assertEqual(self.json()["animations"], groups)

    def test_the_clips_of_a_node_share_one_region(self):
        content = sliding(near=False, far=False)
        content["animations"]["far"]["tracks"] = [
            {"node": "box", "property": "y", "keys": [[0, 6], [1, -20]]}]
        self.write("s.json", content)
        self.pack("s.json", "--node", "box")
        frames = self.json()["frames"]
        self.assertEqual(frames["near_0000.png"], frames["far_0000.png"])
        self.assertEqual(len({str(frame["sourceSize"]) for frame in frames.values()}), 1)

    def test_scene_options_need_a_scene(self):
        self.write_noise("a.png")
        for option in "--node", "--animation", "--camera":
            self.assertIn(option, self.pack("art", option, "x", code=2).err)


class RoundTrips(PackTest):
    def setUp(self):
        super().setUp()
        self.write("skin.png", framed(noise(18, 6), (20, 8), (1, 1)))
        self.write("skin.atlas", "skin.png\nbutton\nbounds: 0,0,10,8\nsplit: 1,2,3,4\n"
                   "pad: 4,3,-1,1\nknob1\nbounds: 10,1,2,6\nknob2\nbounds: 12,1,2,6\n")
        self.said = self.celtree("unpack", "skin.atlas", "-o", "art").out

    def test_a_skin_keeps_its_names_splits_and_pads(self):
        self.assertIn("Not kept in the files: a skin's filter", self.said)
        self.pack("art", "--format", "libgdx", "--rotate", "--scale", "1,2", "--strict")
        self.assertRegex(self.text("sheet.atlas"), r"\nbutton\n  bounds: \d+, \d+, 10, 8\n"
                         r"  split: 1, 2, 3, 4\n  pad: 4, 3, -1, 1\nknob1\n.*\nknob2\n.*\n$")
        self.assertIn("split: 2, 4, 6, 8\n  pad: 8, 6, -1, 2\n",
                      self.text("sheet@2x.atlas"))

    def test_indexes_come_back_as_unpack_says(self):
        self.write("coins.atlas", "skin.png\ncoin\nbounds: 1,1,2,2\nindex: 7\n")
        self.assertIn("--name '{path}'", self.celtree("unpack", "coins.atlas", "-o", "coins").out)
        self.pack("coins", "--format", "libgdx", "--name", "{path}")
        self.assertRegex(self.text("sheet.atlas"), r"\ncoin\n  bounds: .*\n  index: 7\n$")

    def test_other_formats_keep_what_they_can_and_name_the_rest(self):
        self.assertIn("loses nine-slice padding", self.pack("art").err)
        frame = self.json()["frames"]["button.png"]
        self.assertEqual(frame["borders"], {"left": 1, "top": 3, "right": 2, "bottom": 4})
        self.assertEqual(frame["scale9Borders"], {"x": 1, "y": 3, "w": 7, "h": 1})
        self.assertIn("loses nine-slice borders", self.pack("art", "--format", "plist").err)


class Starling(PackTest):
    def test_the_alphabet_gives_the_order_of_play(self):
        names = ["a.png", *(f"run_{i}.png" for i in (1, 2, 10, 100)), "s1.png", "s2.png"]
        self.write_noise(*names)
        self.pack("art", "--format", "starling")
        self.assertEqual([item.get("name") for item in ElementTree.XML(self.text("sheet.xml"))],
                         ["a.png", "run_001.png", "run_002.png", "run_010.png", "run_100.png",
                          "s1.png", "s2.png"])
        self.celtree("unpack", "out/sheet.xml", "-o", "back")
        for name in names:
            self.assert_same_pixels(f"art/{name}", f"back/{name}")
        self.write("out/sheet.xml", re.sub('name="[^"]*" sourceN', "n", self.text("sheet.xml")))
        self.assertIn("out of order", self.pack("art", "--format", "starling", "--check").out)


class Formats(PackTest):
    """A 4x6 piece at (1, 2) of a 10x9 sprite, twice."""

    def setUp(self):
        super().setUp()
        for i in (1, 2):
            self.write(f"art/a&b_{i}.png", framed(noise(4, 6), (10, 9), (1, 2)))

    def test_plist_counts_from_the_centre_with_y_up(self):
        self.pack("art", "--format", "plist", "--pivot", "0.5,1")
        self.assertEqual(plistlib.loads(self.text("sheet.plist").encode())["frames"]["a&b_1.png"], {
            "aliases": [], "anchor": "{0.5,0}", "spriteOffset": "{-2,-0.5}", "spriteSize": "{4,6}",
            "spriteSourceSize": "{10,9}", "textureRect": "{{0,0},{4,6}}", "textureRotated": False})

    def test_starling_has_negative_margins_and_a_pivot_in_pixels(self):
        self.pack("art", "--format", "starling", "--pivot", "0.5,1")
        self.assertEqual(ElementTree.fromstring(self.text("sheet.xml"))[0].attrib, {
            "name": "a&b_1.png", "x": "0", "y": "0", "width": "4", "height": "6", "frameX": "-1",
            "frameY": "-2", "frameWidth": "10", "frameHeight": "9", "pivotX": "5", "pivotY": "9"})

    def test_libgdx_counts_from_the_bottom_and_indexes_animations(self):
        self.pack("art", "--format", "libgdx")
        self.assertIn("\na&b\n  bounds: 0, 0, 4, 6\n  offsets: 1, 1, 10, 9\n  index: 1\n",
                      self.text("sheet.atlas"))

    def test_godot_margins_hold_all_that_was_removed(self):
        self.pack("art", "--format", "godot")
        self.assertIn("region = Rect2(0, 0, 4, 6)\nmargin = Rect2(1, 2, 6, 3)",
                      self.text("sheet.tres"))
        self.assertIn('"name": &"a&b",\n"speed": 24', self.text("sheet.tres"))

    def test_aseprite_tags_count_frames_whose_durations_add_up(self):
        self.write_noise("A.png")
        self.pack("art", "--format", "aseprite", "--fps", 3)
        self.assertEqual({key: frame["duration"] for key, frame in self.json()["frames"].items()},
                         {"0": 100, "1": 333, "2": 334})
        self.assertEqual(self.json()["meta"]["frameTags"],
                         [{"name": "a&b", "from": 1, "to": 2, "direction": "forward"}])

    def test_css_is_escaped_and_untrimmed(self):
        self.pack("art", "--format", "css", "--scale", 2)
        self.assertIn(r".a\&b_1\.png { display: inline-block; width: 10px; height: 9px;",
                      self.text("sheet.css"))


class Scenes(PackTest):
    def visible(self, name):
        return [pixel if pixel[3] else None for pixel in self.image(name).getdata()]

    def test_each_frame_is_what_render_gives_at_each_scale(self):
        self.write("hero.json", sliding(run=True, hit=False))
        self.pack("hero.json", "--fps", 3, "--scale", "1,2")
        for scale, name in ((1, "sheet.json"), (2, "sheet@2x.json")):
            sheet = self.json(name)
            self.assertEqual((sheet["meta"]["scale"], list(sheet["animations"])),
                             (str(scale), ["hit", "run"]))
            self.celtree("unpack", f"out/{name}", "-o", "back")
            for i, frame in enumerate(sheet["animations"]["run"]):
                self.celtree("render", "hero.json", "--animation", "run", "--time", i / 3,
                             "--scale", scale, "-o", "direct.png")
                self.assertEqual(self.visible(f"back/{frame}"), self.visible("direct.png"))
                self.assertEqual(sheet["frames"][frame]["anchor"], {"x": 0.5, "y": 0.5})

    def test_several_scenes_prefix_their_clips_and_one_without_is_a_frame(self):
        self.write("hero.json", sliding(run=False))
        self.write("rock.json", sliding())
        self.pack("hero.json", "rock.json", "--fps", 2, "--format", "phaser")
        self.assertEqual([frame["filename"] for frame in self.json()["textures"][0]["frames"]],
                         ["hero/run_0000.png", "hero/run_0001.png", "rock.png"])
        self.assertEqual([(anim["key"], anim["repeat"]) for anim in self.json()["anims"]],
                         [("hero/run", 0)])

    def test_one_clip_or_one_pose_can_be_chosen(self):
        self.write("hero.json", sliding(run=True, hit=False))
        self.pack("hero.json", "--animation", "hit")
        self.assertEqual(list(self.json()["animations"]), ["hit"])
        self.pack("hero.json", "--animation", "hit", "--time", 0.5)
        self.assertEqual(self.json()["frames"]["hero.png"]["spriteSourceSize"]["x"], 8)

    def test_several_clips_can_be_chosen(self):
        self.write("hero.json", sliding(run=True, hit=False, die=False))
        chosen = ["hero.json", "--animation", "run", "--animation", "die", "--animation", "run"]
        self.pack(*chosen)
        self.assertEqual(list(self.json()["animations"]), ["die", "run"])
        self.assertIn('"fly"', self.pack(*chosen, "--animation", "fly", code=2).err)
        self.assertIn("one --animation", self.pack(*chosen, "--time", 1, code=2).err)

    def test_a_node_pivots_on_its_origin_at_rest(self):
        self.write("hero.json", {**sliding(run=True), "background": "red"})
        self.pack("hero.json", "--node", "box", "--fps", 2)
        for moved, frame in zip((0, 4), self.json()["frames"].values()):
            origin = frame["anchor"]["x"] * frame["sourceSize"]["w"]
            self.assertAlmostEqual(frame["spriteSourceSize"]["x"] - origin, moved, places=5)
            self.assertEqual(frame["frame"]["w"], 10)

    def test_sprite_nodes_draw_from_a_packed_sheet(self):
        self.write("art/a.png", framed(noise(3, 20), (32, 32), (5, 6)))
        self.write("art/b.png", noise(20, 3))
        self.pack("art", "--format", "libgdx", "--rotate")
        for name, size in (("a.png", (32, 32)), ("b.png", (20, 3))):
            self.write("use.json", scene({"type": "sprite", "atlas": "out/sheet.atlas",
                                          "frame": name}, width=size[0], height=size[1]))
            self.celtree("render", "use.json", "-o", "drawn.png")
            self.assertEqual(self.visible("drawn.png"), self.visible(f"art/{name}"))

    def test_too_many_frames_are_refused_at_once(self):
        self.write("hero.json", sliding(run=True))
        self.assertIn("limit of 1000000 frames", self.pack("hero.json", "--fps", 1e9, code=2).err)
