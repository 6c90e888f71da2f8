import json

from command import CommandTest, scene
from PIL import Image


class InspectTest(CommandTest):
    def nodes(self, *options):
        return json.loads(self.celtree("inspect", "a.json", "--json", *options).out)["nodes"]

    def test_world_excludes_the_view_and_bounds_include_it(self):
        box = {"type": "rect", "x": 1, "width": 4, "height": 2}
        group = {"name": 'a/"', "x": 10, "children": [box, {**box, "active": False}]}
        self.write("a.json", scene(group, {"type": "camera", "name": "eye", "x": 10, "zoom": 2}))
        self.assertEqual([(n["path"], n["type"], n["world"][4], n["bounds"])
                          for n in self.nodes("--scale", "2")],
                         [("", "group", 0, None), ('a\\/"', "group", 10, None),
                          ('a\\/"/[0]', "rect", 11, [36, 32, 16, 8]),
                          ('a\\/"/[1]', "rect", 11, None),
                          ("eye", "camera", 10, None)])

    def test_at_sees_through_a_sprites_transparent_pixels(self):
        image = Image.new("RGBA", (2, 1))
        image.putpixel((0, 0), (255, 0, 0, 255))
        self.write("half.png", image)
        self.write("a.json", scene({"type": "rect", "name": "floor", "width": 20, "height": 20},
                                   {"type": "sprite", "name": "half", "image": "half.png",
                                    "width": 20}))
        for at, paths in [("5,5", ["half"]), ("15,5", ["floor"]), ("25,5", [])]:
            self.assertEqual([node["path"] for node in self.nodes("--at", at)], paths)
        self.assertIn("half", self.celtree("inspect", "a.json", "--at", "5,5").out)
