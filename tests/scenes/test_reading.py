"""Reading scenes as a stream of tokens."""

import json
import os
import random

from command import CommandTest, needs, scene


def shuffled(value, generator):
    if isinstance(value, list):
        return [shuffled(item, generator) for item in value]
    if not isinstance(value, dict):
        return value
    keys = generator.sample(list(value), len(value))
    return {key: shuffled(value[key], generator) for key in keys}


class ReadingTest(CommandTest):
    def converted(self, content, *options):
        self.write("a.json", content)
        return json.loads(self.celtree("convert", "a.json", "-o", "-", *options).out)

    def test_keys_may_come_in_any_order(self):
        self.write("part.json", {"root": {"type": "rect"}})
        ramp = {"type": "linear", "from": [0, 0], "to": [9, 0], "stops": [[0, "red"]]}
        content = scene(
            {"type": "path", "d": "M0 0H9V9Z", "fill": ramp, "x": 4, "matrix": [2, 0, 0, 2, 0, 0],
             "children": [{"type": "text", "text": "a", "name": "t", "shadow": {"blur": 2}}],
             "mask": {"type": "rect", "radius": [1, 2]}, "x-note": {"type": 1}},
            {"type": "scene", "file": "part.json", "set": ["x=2"], "children": [{"y": 1}]},
            animations={"go": {"duration": 1, "tracks": [
                {"node": "[0]/t", "property": "x", "keys": [[0, 1]]}]}})
        expected, generator = self.converted(content), random.Random(1)
        self.assertNotIn("x", expected["root"]["children"][0])
        for _ in range(10):
            self.assertEqual(self.converted(shuffled(content, generator)), expected)

    def test_nodes_that_are_alike_keep_their_own_values(self):
        generator = random.Random(2)
        choices = {"width": [1, 2], "lineDash": [[1], [1, 1], [1, 2]], "x": [1, -1],
                   "fill": ["#ff0000", "#ff0001"], "clip": [True, "M0 0H1V1Z"],
                   "lineCap": ["round", "square"]}
        nodes = [{"type": generator.choice(["rect", "ellipse"]),
                  **{key: generator.choice(values) for key, values in choices.items()
                     if generator.random() < 0.8}} for _ in range(600)]
        result = self.converted(scene(*nodes), "--set", "[7].width=50")
        nodes[7]["width"] = 50
        self.assertEqual(result["root"]["children"], nodes)

    def test_a_key_repeats_only_within_its_own_object(self):
        start = '{"width": 1, "height": 1, "root": {"x": 1, "children": [{"x": 2}, {"x": 3}],\n'
        self.assertEqual(len(self.converted(start + '"y": 1}}')["root"]["children"]), 2)
        self.write("a.json", start + '"x": 1}}')
        self.assertIn('a.json:2:4: expected JSON: duplicate object key "x"',
                      self.celtree("inspect", "a.json", code=2).err)

    def test_each_of_two_equal_mistakes_is_warned_of(self):
        node = {"type": "rect", "fill": {"type": "pattern", "image": "a.png", "repaet": 1}}
        self.write("a.json", scene(node, node))
        warnings = self.celtree("convert", "a.json", "-o", "-").err
        for index in (0, 1):
            self.assertIn(f"root.children[{index}].fill.repaet: unknown key", warnings)

    @needs("limits")
    def test_too_many_nodes_are_refused_in_little_memory(self):
        import resource

        if "sanitize" in os.environ.get("CFLAGS", ""):
            self.skipTest("a sanitizer needs more address space")
        self.write("a.json", '{"width": 1, "height": 1, "root": {"children": ['
                   + '{"x": 1},' * 2_000_000 + "]}}")
        run = self.celtree("render", "a.json", "-o", "a.png", code=2, preexec_fn=lambda:
                           resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20)))
        self.assertIn("children[1999999]: past the limit of 2000000 nodes", run.err)
