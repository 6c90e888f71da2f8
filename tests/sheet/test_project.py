"""Project files, their schema, and --watch."""

import json
import re
import subprocess
import threading

from jsonschema import Draft202012Validator

from command import CELTREE, SOURCE, scene
from test_games import BLUE, RED, GameTest, solid
from test_pack import framed

SCHEMA = json.loads((SOURCE / "docs/project.schema.json").read_text("utf-8"))


class ProjectTest(GameTest):
    def build(self, *more, sheets=None, code=0, **keys):
        self.write("p.json", {"sheets": sheets or [
            {"output": "out/sheet.png", "inputs": "art", **keys}]})
        return self.celtree("pack", "--project", "p.json", *more, code=code)


class Projects(ProjectTest):
    def test_sheets_are_those_of_the_command_from_any_folder(self):
        self.write_noise("ui/a.png", "ui/old/b.png", "ui/c.wip.png", "fx/x/d.png", "fx/e.bmp")
        self.write("p.json", "\ufeff// notes\r\n" + json.dumps({
            "defaults": {"name": "{path}", "padding": 5, "exclude": "*.wip.png", "quality": 50},
            "sheets": [{"output": "out\\ui.png", "inputs": ["art\\ui"], "exclude": "art/ui/old/"},
                       {"output": "out/fx.webp", "inputs": "art/**/?.{png,bmp}", "padding": 0,
                        "exclude": "ui", "scale": [1, 2]}]}))
        self.celtree("pack", "--project", "../p.json", cwd=self.folder / "art")
        self.celtree("pack", "art/ui/a.png", "--name", "{path}", "-o", "same/ui.png")
        self.celtree("pack", "art", "--exclude", "ui", "--name", "{path}", "--padding", 0,
                     "--quality", 50, "--scale", "1,2", "-o", "same/fx.webp")
        self.assertEqual(self.outputs(), self.outputs("same"))
        self.assertEqual(list(self.json("fx.json")["frames"]), ["fx/e", "fx/x/d"])
        self.celtree("pack", "--project", "p.json", "--check")
        self.write("art/ui/a.png", solid(RED))
        self.assertRegex(self.celtree("pack", "--project", "p.json", "--check", code=1).out,
                         r"(?s)ui.png: stale.*fx.webp: up to date")

    def test_rules_apply_by_glob_and_the_later_wins(self):
        for name in "ui/a", "ui/b", "run_1", "run_2", "tile":
            self.write(f"art/{name}.png", framed(solid(RED), (8, 8), (2, 2)))
        self.build(padding=0, fps=10, rules=[
            {"match": "**", "pivot": [0, 0]}, {"match": "ui", "trim": False, "pivot": [0.5, 1]},
            {"match": "art/ui/b.png", "borders": [1, 2, 3, 4], "scale": 2},
            {"match": "run_[2-9].png", "duration": 250}, {"match": "t*", "extrude": 3}])
        frames = self.json()["frames"]
        self.assertEqual({name: (frame["frame"]["w"], frame["anchor"]["y"], frame.get("duration"))
                          for name, frame in frames.items()},
                         {"ui/a.png": (8, 1, None), "ui/b.png": (16, 1, None),
                          "run_1.png": (4, 0, 100), "run_2.png": (4, 0, 250),
                          "tile.png": (4, 0, None)})
        self.assertEqual(list(frames["ui/b.png"]["borders"].values()), [2, 4, 6, 8])
        x, y, _, _ = frames["tile.png"]["frame"].values()
        self.assertEqual(self.image("out/sheet.png").crop((x - 3, y - 3, x + 7, y + 7)).getcolors(),
                         [(100, RED)])
        self.assertIn('"nothing" matches no', self.build(rules=[{"match": "nothing"}]).err)

    def test_a_glob_may_start_in_a_folder_with_brackets(self):
        self.write_noise("[old]/{x}/a.png", "[old]/{x}/b.bmp", "o/{x}/c.png")
        self.build(inputs="art/[old]/{x}/*.png")
        self.assertEqual(list(self.json()["frames"]), ["a.png"])
        self.build(inputs="art/[no]/*/*.png")
        self.assertEqual(list(self.json()["frames"]), ["o/{x}/c.png"])

    def test_a_fault_names_its_place_and_changes_no_sheet(self):
        self.write_noise("a.png")
        self.build()
        before = self.outputs()
        first = {"output": "out/sheet.png", "inputs": "art", "extrude": 1}
        for second, words in (({"inputs": "gone"}, "gone: no such"),
                              ({"inputs": "art/*.jpg"}, "matches no file"),
                              ({"paddng": 1}, 'paddng.*"padding"'),
                              ({"rules": [{"match": "*", "borders": 5}]}, "a.png: the borders"),
                              ({"output": "./out/sheet.webp"}, "sheet.json: is a file of two")):
            run = self.build(sheets=[first, {"output": "out/b.png", "inputs": "art", **second}],
                             code=2)
            self.assertRegex(run.err, r"p.json: sheets\[1\].*" + words)
        self.assertIn("--padding belongs in p.json", self.build("--padding", 1, code=2).err)
        self.assertEqual(self.outputs(), before)

    def test_the_schema_and_the_reader_agree(self):
        Draft202012Validator.check_schema(SCHEMA)
        validator = Draft202012Validator(SCHEMA)
        tables = re.findall(r"(?s)_rows\[\] = \{(.*?)\n\};",
                            (SOURCE / "render/sheet/project-keys.c").read_text())
        values = True, -1, 0, 1.5, 2, 300, "", "libgdx", ["a"], [2, 2], [1, 1, 1, 1], {}, None

        def project(*options):
            return {"sheets": [{"output": "o.png", "inputs": "x", **keys} for keys in options]}

        def is_read(*options):
            self.write("p.json", project(*options))
            error = self.celtree("pack", "--project", "p.json", code=2).err
            return not re.search(r"p.json: sheets\[\d+\]\.", error), error

        allowed = []
        for table, kind in zip(tables, ("options", "rule")):
            keys = re.findall(r'\{"(\w+)"', table)
            self.assertEqual(set(keys), set(SCHEMA["$defs"][kind]["properties"]))
            for turn, key in enumerate(keys):
                refused, types = [], set()
                for value in values:
                    given = {key: value} if kind == "options" else {
                        "rules": [{"match": "*", key: value}]}
                    if key in ("background", "also", "wrap") and value in ("libgdx", ["a"]):
                        continue
                    if validator.is_valid(project(given)):
                        allowed.append(given)
                        types.add(type(value))
                    else:
                        refused.append((type(value), given))
                # Each refusal costs a run, so try the near misses, and one of the rest in turn.
                for i, (its_type, given) in enumerate(refused):
                    if its_type in types or i == turn % len(refused):
                        self.assertFalse(is_read(given)[0], given)
        self.assertTrue(*is_read(*allowed))


class Watch(ProjectTest):
    def watch(self, *arguments):
        self.process = subprocess.Popen([CELTREE, *arguments, "--watch"], cwd=self.folder,
                                        stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                                        text=True)
        self.addCleanup(self.process.communicate)
        self.addCleanup(self.process.terminate)
        return self.next_run()

    def next_run(self):
        # A change that is missed then fails the test, and does not hang it.
        deadline = threading.Timer(120, self.process.kill)
        deadline.start()
        self.addCleanup(deadline.cancel)
        said = ""
        while "watching" not in said:
            line = self.process.stderr.readline()
            self.assertTrue(line, said)
            said += line
        deadline.cancel()
        return said

    def save(self, name, content):
        """In one step, so that it is one change, and while the command waits."""
        self.write(".saving/" + name, content).rename(self.folder / name)
        return self.next_run()

    def test_pack_follows_its_project_its_folders_and_a_half_saved_file(self):
        whole = self.write("art/a.png", solid(BLUE)).read_bytes()
        self.write("art/a.png", solid(RED))
        sheet = {"output": "out/sheet.png", "inputs": "art"}
        self.write("p.json", {"sheets": [sheet]})
        self.watch("pack", "--project", "p.json")
        self.assertIn("a.png: ", self.save("art/a.png", whole[:40]))
        self.assertEqual(self.visible("a.png")[0], RED)
        self.save("art/a.png", whole)
        self.assertEqual(self.visible("a.png")[0], BLUE)
        self.save("art/b.png", whole)
        self.save("p.json", "{")
        self.save("p.json", {"sheets": [{**sheet, "name": "{path}"}]})
        self.assertEqual(list(self.json()["frames"]), ["a", "b"])

    def test_render_waits_for_a_missing_image(self):
        self.write("s.json", scene({"type": "sprite", "image": "a.png"}))
        self.assertIn("a.png", self.watch("render", "s.json", "-o", "s.png"))
        for colour in RED, BLUE:
            self.save("a.png", solid(colour))
            self.assertEqual(self.image("s.png").getpixel((1, 1)), colour)
