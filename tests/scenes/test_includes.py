"""What an include can do to its instance of a file."""

import json

from PIL import Image

from command import CommandTest, scene

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 128, 0, 255), (0, 0, 255, 255)
FACE = {"name": "face", "type": "rect", "width": 4, "height": 4, "fill": "blue"}


def include(name, file="parts/hero.json", **keys):
    return {"type": "scene", "name": name, "file": file, **keys}


def blink(colours, step, own_frames=True):
    times = [round(i * step, 3) for i in range(len(colours))]
    keys = [[time, colour, "step"] for time, colour in zip(times, colours)]
    return {"duration": round(len(colours) * step, 3), "loop": True,
            "tracks": [{"node": "face", "property": "fill", "keys": keys}],
            **({"frames": times} if own_frames else {})}


class IncludeTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("parts/hero.json", scene(FACE, animations={
            "three": blink(["red", "green", "blue"], 0.1), "two": blink(["red", "green"], 0.1),
            "plain": blink(["red", "green"], 0.5, own_frames=False)}))

    def faces(self, name, count=2):
        return [self.image(name).getpixel((8 * i + 1, 1)) for i in range(count)]

    def shown(self, *options, file="a.json", count=2):
        self.celtree("render", file, "-o", "a.png", "--strict", *options)
        return self.faces("a.png", count)

    def convert(self, *options):
        self.celtree("convert", "a.json", "-o", "out/deep/b.json", "--strict", *options)
        return json.loads((self.folder / "out/deep/b.json").read_text())["root"]["children"]


class SetTest(IncludeTest):
    def test_it_changes_one_instance(self):
        self.write("a.json", scene(include("a", set=["face.fill=red"]), include("b", x=8)))
        self.assertEqual(self.shown(), [RED, BLUE])

    def test_an_outer_set_has_the_last_word(self):
        self.write("parts/pair.json", scene(include("a", "hero.json", set=["face.fill=red"]),
                                            include("b", "hero.json", set=["face.fill=red"], x=8)))
        self.write("a.json", scene(include("p", "parts/pair.json", set=["b/[0]/face.fill=green"])))
        self.assertEqual(self.shown(), [RED, GREEN])
        [pair] = self.convert("--set", "p/[0]/a/[0]/face.fill=blue")
        self.assertEqual(pair, include("p", "../../parts/pair.json", set=[
            "b/[0]/face.fill=#008000", "a/[0]/face.fill=#0000ff"]))
        self.assertEqual(self.shown(file="out/deep/b.json"), [BLUE, GREEN])

    def test_every_kind_of_value_survives_convert(self):
        self.write("art/a b.png", Image.new("RGB", (2, 2), "green"))
        self.write("parts/all.json", scene(FACE, {"name": "s", "type": "sprite", "image": None},
                                           *({"name": name, "type": "text"} for name in "tuv")))
        self.write("a.json", scene(include("a", "parts/all.json", set=[
            "s.image=art/a b.png", "s.x=8", "s.smoothing=false", "y=0.5", "face.radius=[1, 2]",
            'face.fill={"type": "pattern", "image": "art/a b.png"}', 'face.shadow={"blur": 2}',
            't.text=say "hi"', "t.active=false", "u.text=null", "u.y=20",
            "v.text=100", "v.name=w.x", "w.x.y=30"])))
        self.assertIn("s.image=../../art/a b.png", self.convert()[0]["set"])
        listings = [json.loads(self.celtree("inspect", file, "--json").out.replace("../../", ""))
                    for file in ("a.json", "out/deep/b.json")]
        self.assertEqual(listings[0]["nodes"], listings[1]["nodes"])
        self.assertEqual(self.shown(file="out/deep/b.json")[1], GREEN)

    def test_a_mistake_is_named_with_its_place(self):
        for keys, words in (
                ({"set": "face.fill=red"}, "children[0].set: expected a list"),
                ({"set": ["x=1", 2]}, "children[0].set[1]: expected"),
                ({"set": ["fase.fill=red"]}, "children[0].set[0]: "),
                ({"set": ["face.fill=rde"]}, "set[0]: fill: expected a CSS colour"),
                ({"animation": "four"}, "animation: parts/hero.json: no animation is called"),
                ({"level": "One"}, 'has no level "One"')):
            self.write("a.json", scene(include("a", **keys)))
            self.assertIn(words, self.celtree("inspect", "a.json", code=2).err)


class PlayTest(IncludeTest):
    def setUp(self):
        super().setUp()
        self.write("a.json", scene(include("a", animation="three", animationOffset=0.7),
                                   include("b", animation="two", x=8)))
        self.cycle = [[[GREEN, BLUE, RED][i % 3], [RED, GREEN][i % 2]] for i in range(6)]

    def test_each_plays_at_its_own_offset(self):
        self.assertEqual(self.shown(), self.cycle[0])
        for step in range(1, 9):
            self.assertEqual(self.shown("--time", step / 10), self.cycle[step % 6], step)

    def test_frames_run_until_all_are_back_in_step(self):
        self.convert()
        for file in ("a.json", "out/deep/b.json"):
            self.celtree("render", file, "-o", "frames/%d.png")
            self.assertEqual(len(list((self.folder / "frames").iterdir())), 6)
            self.assertEqual([self.faces(f"frames/{i}.png") for i in range(6)], self.cycle)

    def test_clips_without_frames_are_sampled(self):
        self.celtree("render", "a.json", "--set", "a.animation=plain", "--set", "b.animation=",
                     "--fps", "2", "-o", "%d.png")
        self.assertEqual([self.faces(f"{i}.png") for i in range(2)], [[GREEN, BLUE], [RED, BLUE]])

    def test_the_scenes_clip_can_switch_and_overrule_them(self):
        self.write("a.json", scene(
            include("a", animation="two"), include("b", animation="two", x=8),
            animations={"go": {"duration": 1, "tracks": [
                {"node": "a", "property": "animation", "keys": [[0, "two"], [0.4, "three"]]},
                {"node": "b/[0]/face", "property": "fill", "keys": [[0, "blue"]]}]}}))
        self.celtree("render", "a.json", "--animation", "go", "--fps", "10", "-o", "%d.png")
        self.assertEqual([self.faces(f"{i}.png") for i in range(6)],
                         [[colour, BLUE] for colour in (RED, GREEN, RED, GREEN, GREEN, BLUE)])

    def test_offsets_add_up_and_files_are_found_from_the_clips_folder(self):
        for colour in ("red", "green"):
            self.write(f"parts/{colour}.png", Image.new("RGB", (4, 4), colour))
        self.write("parts/flip.json", {
            "root": {"type": "sprite", "image": "red.png"},
            "animations": {"go": {"duration": 2, "tracks": [
                {"node": "", "property": "image", "keys": [[0, "red.png"], [1, "green.png"]]}]}}})
        self.write("parts/room.json",
                   scene(include("f", "flip.json", animation="go", animationOffset=0.5)))
        self.write("a.json", scene(include("a", "parts/room.json"),
                                   include("b", "parts/room.json", animationOffset=0.5, x=8)))
        self.assertEqual(self.shown(), [RED, GREEN])

    def test_a_broken_clip_matters_only_when_played(self):
        self.write("parts/hero.json", scene(FACE, animations={"go": {"duraton": 1}}))
        self.write("a.json", scene(include("a")))
        self.assertEqual(self.shown(count=1), [BLUE])
        run = self.celtree("inspect", "a.json", "--set", "a.animation=go", code=2)
        self.assertIn("parts/hero.json: animations.go.duration: is missing", run.err)

    def test_a_shot_has_its_time(self):
        content = json.loads((self.folder / "a.json").read_text())
        self.write("a.json", {**content, "test": {"shots": [{"name": "later", "time": 0.1}]}})
        self.celtree("test", "a.json", "--update")
        [golden] = self.folder.glob("**/a@later.png")
        self.assertEqual(self.faces(golden), self.cycle[1])

    def test_pack_takes_every_frame(self):
        self.celtree("pack", "a.json", "-o", "sheet.png")
        frames = json.loads((self.folder / "sheet.json").read_text())["frames"]
        self.assertEqual([frame["duration"] for frame in frames.values()], [100] * 6)


class ConvertTest(IncludeTest):
    def test_the_time_is_written_once_into_each_playing_include(self):
        self.write("parts/room.json", scene(include("in", "hero.json", animation="three")))
        self.write("a.json", scene(include("a", animation="three", animationOffset=0.1),
                                   include("b", "parts/room.json", x=8), include("c", x=16)))
        self.assertNotIn("animationOffset", self.convert("--time", 0.1)[2])
        self.assertEqual(self.shown(file="out/deep/b.json"), [BLUE, GREEN])
