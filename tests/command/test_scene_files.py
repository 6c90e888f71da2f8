import json

from command import CommandTest, scene
from PIL import Image


def clip(**track):
    return {"go": {"duration": 1,
                   "tracks": [{"node": "a", "property": "x", "keys": [[0, 0]], **track}]}}


class SceneFileTest(CommandTest):
    def test_a_file_as_windows_saves_it_is_read(self):
        self.write("圖 片/héros.png", Image.new("RGB", (4, 4), "white"))
        text = json.dumps(scene({"type": "sprite", "name": "héros", "image": "圖 片\\héros.png",
                                 "tint": "#FF00AA"}), indent=1, ensure_ascii=False)
        self.write("a.json", text.replace("\n", "\r\n").encode("utf-8-sig"))
        self.celtree("render", "a.json", "-o", "a.png", "--node", "héros", "--strict")
        self.assertEqual(self.image("a.png").getcolors(), [(16, (255, 0, 170, 255))])

    def test_comments_and_trailing_commas_are_passed_over(self):
        self.write("a.json", """// A scene
            {"width": 8, /* } */ "height": 8, "root": {"children": [
              {"type": "rect", "name": "// /* ,]", "width": 0.4e1, "height": 20E-1,}, // last
            ],},} // end""")
        self.celtree("render", "a.json", "-o", "a.png", "--strict")
        self.assertEqual(self.image("a.png").getbbox(), (0, 0, 4, 2))
        self.assertIn("// /* ,]", self.celtree("inspect", "a.json").out)

    def test_an_error_says_where_and_what_and_leaves_the_output_alone(self):
        self.write("a.png", "precious")
        self.write("loop.json", {"root": {"type": "scene", "file": "a.json"}})
        gradient = {"type": "linear", "from": [0, 0], "to": [1], "stops": []}
        for content, words in [
            ('{"width": 1,\n "height": }', "a.json:2:12: expected JSON"),
            ('{"width": 1, "width": 2}', "duplicate object key"),
            ("{}".encode("utf-16"), "expected a file saved as UTF-8"),
            (b'{"a": "\xe9"}', "expected a file saved as UTF-8"),
            ('{"a": "\\udc00"}', "UTF-8"),
            ('{"a": 1e999}', "expected JSON"),
            ('{"a": [1,,]}', "expected JSON"),
            ("{} /* open", "expected JSON"),
            ("{}\0{}", "expected JSON"),
            ([], "a.json: expected a scene object"),
            (scene(version=2), "version 2 needs a newer celtree"),
            (scene(width=1.5), "a.json: width: expected a whole number"),
            ({"width": 1, "height": 1}, "a.json: root: is missing"),
            (scene({}, {"x": "3"}), 'a.json: root.children[1].x: expected a number, not "3"'),
            (scene({"type": "circle"}), "root.children[0].type: expected group, rect"),
            (scene({"type": "rect", "fill": gradient}),
             "root.children[0].fill.to: expected [x, y]"),
            (scene({"shadow": {"color": "noir"}}), "shadow.color: expected a CSS colour"),
            (scene({"fade": {"near": 1}}), 'expected both "near" and "far"'),
            (scene({"type": "path", "d": "M0 0 L"}), ".d: expected a number at character 7"),
            (scene({"type": "sprite"}), "root.children[0].image: is missing"),
            (scene({"type": "sprite", "name": "far", "x": 9e9, "image": "no.png"}),
             'a.json: node "far": no.png: no such file'),
            (scene({"type": "scene", "file": "loop.json"}), "cycle"),
            (scene({"name": "b"}, animations=clip()), 'animations.go.tracks[0].node: no node "a"'),
            (scene({"name": "a"}, animations=clip(keys=[[1, 0], [0, 0]])),
             "keys[1]: expected a time"),
            (scene({"name": "a", "matrix": [1, 0, 0, 1, 0, 0]}, animations=clip()), '"matrix"'),
        ]:
            with self.subTest(words):
                self.write("a.json", content)
                self.assertIn(words, self.celtree("render", "a.json", "-o", "a.png", code=2).err)
                self.assertEqual((self.folder / "a.png").read_text(), "precious")

    def test_an_unknown_key_warns_and_fails_only_when_strict(self):
        self.write("a.json", scene({"opactiy": 0.5, "//": "note", "x-tool": 1}, **{"$schema": "s"}))
        warnings = self.celtree("render", "a.json", "-o", "a.png").err.splitlines()
        self.assertEqual(len(warnings), 1)
        self.assertIn('the nearest is "opacity"', warnings[0])
        self.celtree("render", "a.json", "-o", "b.png", "--strict", code=2)
        self.assertFalse((self.folder / "b.png").exists())

    def test_a_warning_is_data_with_its_node(self):
        self.write("parts/p.json", {"root": {"opactiy": 1, "name": "inner"}})
        self.write("a.json", scene({"name": "p", "type": "scene", "file": "parts/p.json"},
                                   {"name": "t", "type": "text", "text": "a", "font": "9px None"}))
        warnings = json.loads(self.celtree("inspect", "a.json", "--json").out)["warnings"]
        self.assertEqual([(each["code"], each["file"], each["node"]) for each in warnings],
                         [("unknown-key", "parts/p.json", "p/inner"),
                          ("font-stand-in", "a.json", "t")])
        self.assertTrue(warnings[0]["text"].startswith("root.opactiy: unknown key"))

    def test_a_well_known_format_is_refused_by_its_name(self):
        for title, content in {"Lottie": {"v": "5.7", "fr": 30, "op": 60, "w": 9, "layers": []},
                               "Spine": {"skeleton": {"spine": "4.1"}, "bones": []},
                               "Godot": "[gd_scene format=3]\n", "Rive": b"RIVE\7\0"}.items():
            self.write("other.json", content)
            self.write("a.json", scene({"type": "scene", "file": "other.json"}))
            for file in ("other.json", "a.json"):
                self.assertIn(title, self.celtree("inspect", file, code=2).err)

    def test_an_include_finds_files_beside_itself_and_ignores_its_frame(self):
        self.write("parts/dot.png", Image.new("RGB", (2, 2), "red"))
        self.write("parts/part.json",
                   scene({"type": "sprite", "image": "dot.png"}, background="blue"))
        self.write("a.json", scene({"type": "scene", "file": "parts/part.json", "x": 5}))
        self.celtree("render", "a.json", "-o", "a.png")
        self.assertEqual(self.image("a.png").getbbox(), (5, 0, 7, 2))
