import json

from command import CommandTest, scene
from PIL import Image


class ConvertTest(CommandTest):
    def converted(self, *options):
        self.celtree("convert", "a.json", "-o", "out/b.json", *options)
        return json.loads((self.folder / "out/b.json").read_text())

    def test_notes_tests_and_awkward_text_are_kept(self):
        node = {"type": "text", "name": 'a"\\/[%s', "text": "<b>\n\u2028😀", "x": 0.1, "x-id": [1]}
        source = scene(node, version=1, test={"tolerance": 2}, **{"//": "why"})
        self.write("a.json", source)
        self.assertEqual(self.converted(), source)

    def test_file_names_follow_the_scene_to_its_new_folder(self):
        self.write("a.json", scene({"type": "sprite", "image": "art\\a.png"}, fonts=["f.ttf"]))
        result = self.converted()
        self.assertEqual(result["root"]["children"][0]["image"], "../art/a.png")
        self.assertEqual(result["fonts"], ["../f.ttf"])

    def test_an_include_stays_a_file_name_even_when_it_was_changed(self):
        self.write("parts/dot.png", Image.new("RGB", (2, 2), "red"))
        self.write("parts/p.json", {"root": {"type": "sprite", "name": "dot", "image": "dot.png"}})
        self.write("a.json", scene({"type": "scene", "name": "p", "file": "parts/p.json"}))
        self.assertEqual(self.converted()["root"]["children"],
                         [{"type": "scene", "name": "p", "file": "../parts/p.json"}])
        self.celtree("convert", "a.json", "--set", "p/dot.x=7", "-o", "out/b.json", "--strict")
        self.assertIn('"file": "../parts/p.json", "set": ["x=7"]',
                      (self.folder / "out/b.json").read_text())
        self.celtree("render", "out/b.json", "-o", "b.png", "--strict")
        self.assertEqual(self.image("b.png").getbbox(), (7, 0, 9, 2))

    def test_a_cocos_file_is_never_replaced(self):
        self.write("a.json", scene())
        self.assertIn("cocos", self.celtree("convert", "a.json", "-o", "a.scene", code=2).err)

    def test_set_keeps_a_number_as_text_where_text_is_wanted(self):
        self.write("a.json", scene({"type": "text", "name": "v1.0=x"}))
        result = self.converted("--set", "v1.0=x.text=100", "--set", "v1.0=x.lineDash=[1, 2]")
        self.assertEqual(result["root"]["children"][0],
                         {"type": "text", "name": "v1.0=x", "text": "100", "lineDash": [1, 2]})
