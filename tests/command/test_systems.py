"""Names, streams and messages, which each system treats in its own way."""

import json
import os
import random
import sys

from command import CommandTest, needs, scene
from PIL import Image

BOX = {"type": "rect", "width": 8, "height": 8, "fill": "red"}


def sprite(image):
    return {"type": "sprite", "image": image}


class SystemTest(CommandTest):
    def art(self, *names):
        for i, name in enumerate(names):
            self.write(name, Image.new("RGBA", (4, 4), (i, 200, 0, 255)))

    def names(self, folder):
        top = self.folder / folder
        return sorted(path.relative_to(top).as_posix() for path in top.rglob("*") if path.is_file())


class EverySystem(SystemTest):
    def test_names_in_any_script_are_read_listed_written_and_printed(self):
        self.art("絵 ü/😀.png")
        self.write("絵 ü/Ω.json", scene(sprite("😀.png")))
        self.celtree("test", "絵 ü", "--update")
        self.assertEqual(self.names("絵 ü/golden"), ["Ω.manifest", "Ω.png"])
        self.assertEqual(self.image("絵 ü/golden/Ω.png").getpixel((1, 1)), (0, 200, 0, 255))
        self.assertIn("絵 ü/д.json: no such", self.celtree("inspect", "絵 ü/д.json", code=2).err)

    def test_a_path_may_be_longer_than_260_characters(self):
        deep = "/".join(["folder-" + "x" * 40] * 7)
        self.write("a.json", scene(BOX))
        self.celtree("convert", "a.json", "-o", f"{deep}/a.json")
        self.celtree("test", deep, "--update")
        self.assertIn("1 passed", self.celtree("test", deep.split("/")[0]).out)

    def test_streams_carry_every_byte(self):
        noise = Image.frombytes("RGB", (64, 64), random.Random(1).randbytes(64 * 64 * 3))
        self.write("noise.png", noise)
        self.write("a.json", scene(sprite("noise.png"), width=64, height=64))
        self.celtree("render", "a.json", "-o", "a.png")
        png = self.celtree("render", "a.json", "-o", "-").stdout
        self.assertEqual(png, (self.folder / "a.png").read_bytes())
        self.celtree("diff", "noise.png", "-", stdin=png)
        self.assertNotIn(b"\r", self.celtree("--help").stdout + self.celtree(code=2).stderr)

    def test_mistakes_in_options_have_one_wording(self):
        for word, message in (("--nope=1", "unrecognized option '--nope=1'"),
                              ("-x", "invalid option -- 'x'"),
                              ("-o", "option '-o' requires an argument"),
                              ("--scale", "option '--scale' requires an argument"),
                              ("--watch=1", "option '--watch' doesn't allow an argument"),
                              ("--s", "option '--s' is ambiguous")):
            lines = self.celtree("render", "a.json", word, code=2).err.splitlines()
            self.assertEqual(lines[:-1], [f"celtree: {message}"])

    def test_an_input_is_guarded_under_another_name(self):
        self.art("a.png")
        os.link(self.folder / "a.png", self.folder / "b.png")
        self.write("a.json", scene(sprite("a.png")))
        run = self.celtree("render", "a.json", "-o", "b.png", code=2)
        self.assertIn("would replace this input, which was read as", run.err)

    def test_the_machine_is_asked_for_a_font_in_silence(self):
        self.write("a.json", scene({"type": "text", "text": "a", "font": "9px Nonesuch"}))
        lines = self.celtree("render", "a.json", "-o", "a.png").err.splitlines()
        self.assertEqual([line for line in lines if not line.startswith("celtree: warning")], [])
        self.assertIn("Nonesuch", lines[0])

    def test_threads_have_room_for_the_deepest_scene(self):
        node = '{"opacity": 0.99, "isolate": true, "children": ['
        root = node * 390 + json.dumps(BOX) + "]}" * 390
        for name in "abcd":
            self.write(f"{name}.json", f'{{"width": 8, "height": 8, "root": {root}}}')
        self.celtree("test", ".", "--update", "--jobs", "4")
        self.assertIn("4 passed", self.celtree("test", ".", "--jobs", "4").out)


@needs("windows")
class Windows(SystemTest):
    def absolute(self, name):
        """Wine has the root of the machine as drive Z."""
        path = str(self.folder / name)
        return path if sys.platform == "win32" else "Z:" + path.replace("/", "\\")

    def test_backslashes_and_drives_give_the_same_files_as_slashes(self):
        self.art("game/art/a.png")
        self.write("game/ui/menu.json", scene(sprite("../art/a.png")))
        (self.folder / ".git").mkdir()
        stored = []
        spellings = str, lambda name: ".\\" + name.replace("/", "\\"), self.absolute
        for i, spell in enumerate(spellings):
            self.celtree("test", spell("game/ui"), "--update", "--root", spell("game"))
            self.celtree("pack", spell("game/art"), "-o", spell(f"out{i}/deep/s.png"))
            self.celtree("convert", spell("game/ui/menu.json"), "-o", spell(f"out{i}/menu.json"))
            (self.folder / "game/ui/golden").rename(self.folder / f"out{i}/golden")
            stored.append({name: (self.folder / f"out{i}" / name).read_bytes()
                           for name in self.names(f"out{i}")})
        self.assertEqual(len(stored[0]), 5)
        self.assertEqual(stored[0], stored[1])
        self.assertEqual(stored[0], stored[2])

    def test_results_name_files_with_slashes(self):
        self.write("s/ui/a.json", scene(BOX))
        shot = json.loads(self.celtree("test", "s\\ui", "--json", code=1).out)["shots"][0]
        self.assertEqual((shot["scene"], shot["golden"]), ("s/ui/a.json", "s/ui/golden/a.png"))

    def test_a_scene_may_name_a_file_by_its_drive_within_the_root(self):
        self.art("in/a.png", "in-other/a.png")
        for folder, code in (("in", 0), ("in-other", 2)):
            self.write("in/a.json", scene(sprite(self.absolute(f"{folder}/a.png"))))
            run = self.celtree("render", "in\\a.json", "-o", "a.png", "--root", "IN", code=code)
        self.assertIn("outside the root", run.err)

    def test_an_input_is_guarded_in_another_case(self):
        self.art("a.png")
        self.write("a.json", scene(sprite("a.png")))
        self.assertIn("would replace", self.celtree("render", "a.json", "-o", "A.PNG", code=2).err)

    def test_wildcards_are_expanded_in_operands_only(self):
        for name in ("s/a.json", "s/B.JSON", "s/[c].json", "s/.d.json", "s/e.jsonl", "t/f.json"):
            self.write(name, scene(BOX))
        self.celtree("render", "s\\*.json", "-o", "one\\")
        self.assertEqual(self.names("one"), ["B.png", "[c].png", "a.png"])
        self.celtree("render", "?/?.json", "s/[c]*", "-o", "two/")
        self.assertEqual(self.names("two"), ["B.png", "[c].png", "a.png", "f.png"])
        self.celtree("test", "s", "t", "--filter", "*f.json", "--update")
        self.assertEqual(self.names("t/golden") + self.names("s/golden"), ["f.manifest", "f.png"])
        self.assertIn("s/*.tmx: no such", self.celtree("inspect", "s/*.tmx", code=2).err)

    def test_pack_expands_its_own_patterns(self):
        self.art("art/x/a.png", "art/y/z/a.png")
        self.celtree("pack", "art\\**\\*.png", "-o", "s.png")
        frames = json.loads((self.folder / "s.json").read_text())["frames"]
        self.assertEqual(sorted(frames), ["x/a.png", "y/z/a.png"])

    def test_a_name_that_windows_would_change_is_refused(self):
        self.write("a.json", scene(BOX))
        for name in ("out/a:b.png", "out/nul.png", "out/a./b.png", "out/a|b.png"):
            run = self.celtree("render", "a.json", "-o", name, code=2)
            self.assertIn("allows no file of that name", run.err)
        self.assertEqual(self.names("out"), [])
