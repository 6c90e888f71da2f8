"""The JSON Schema and the reader accept the same scenes."""

import json
import os
import subprocess

from command import SOURCE, CommandTest, needs, scene
from jsonschema import Draft202012Validator
from random_scenes import THEMES, random_scene

SCHEMA = json.loads((SOURCE / "docs/scene.schema.json").read_text())
NODE = SCHEMA["$defs"]["node"]
VALIDATOR = Draft202012Validator(SCHEMA)


def keys_of(kind):
    keys = dict(NODE["properties"])
    for rule in NODE["allOf"]:
        if kind in rule["if"]["properties"]["type"]["enum"]:
            keys.update(rule["then"]["properties"])
    return keys


class SchemaTest(CommandTest):
    @needs("build")
    def test_it_has_exactly_the_keys_of_the_property_table(self):
        table = subprocess.run([os.environ["BUILD_DIR"] + "/tests/lib/list-properties"],
                               capture_output=True, text=True, check=True).stdout.splitlines()
        described = {f"{kind} {key}{member}"
                     for kind in NODE["properties"]["type"]["enum"]
                     for key, rule in keys_of(kind).items()
                     if key not in ("type", "children", "mask", "set")
                     for member in [f".{name}" for name in rule.get("properties", [])] or [""]}
        self.assertEqual(described, set(table))

    def test_it_agrees_with_the_reader_on_each_kind_of_value(self):
        probes = [-1, 0, 0.5, 2, True, None, {"blur": 1}, [1, 2, 3, 4], [-1.5] * 6]
        rules = {key: (kind, rule) for kind in ("camera", "sprite", "text", "path", "rect")
                 for key, rule in keys_of(kind).items() if key not in ("type", "children", "mask")}
        cases = [scene({"type": kind, "active": False,
                        **({"image": None} if kind == "sprite" else {}),
                        key: value}, width=1, height=1)
                 for key, (kind, rule) in rules.items()
                 for value in probes + (rule["enum"] + ["other"] if "enum" in rule else [])]
        files = [self.write(f"{i}.json", case).name for i, case in enumerate(cases)]
        self.celtree("render", *files, "-o", "out", "--strict", code=2)
        for i, case in enumerate(cases):
            with self.subTest(case["root"]):
                self.assertEqual(VALIDATOR.is_valid(case), (self.folder / f"out/{i}.png").exists())

    def test_the_samples_and_random_scenes_are_valid(self):
        Draft202012Validator.check_schema(SCHEMA)
        for file in (SOURCE / "samples").rglob("*.json"):
            if file.name != "package.json":
                VALIDATOR.validate(json.loads(file.read_text()))
        for theme in THEMES:
            VALIDATOR.validate(random_scene(0, theme))
        self.assertFalse(VALIDATOR.is_valid(scene({"type": "rect", "zoom": 2})))
