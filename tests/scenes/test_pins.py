"""Nodes that follow the view: pinned ones, and those with parallax."""

import json

from command import CommandTest, scene

BOX = {"name": "box", "type": "rect", "width": 6, "height": 4, "fill": "red"}
CAMERA = {"name": "eye", "type": "camera", "x": 1234.567, "y": -89.1, "zoom": 3.3, "rotation": 0.4}


class PinTest(CommandTest):
    def ink(self, content, *options):
        self.write("a.json", content)
        self.celtree("render", "a.json", "-o", "a.png", "--strict", *options)
        return self.image("a.png").getbbox()

    def test_each_point_of_the_frame_at_any_size_and_scale(self):
        names = "top-left top top-right left center right bottom-left bottom bottom-right".split()
        for index, name in enumerate(names):
            across, down = index % 3, index // 3
            box = {**BOX, "pin": name, "anchorX": across / 2, "anchorY": down / 2}
            left, top = 2 * across * (50 - 6) // 2, 2 * down * (20 - 4) // 2
            self.assertEqual(self.ink(scene(CAMERA, box), "--size", "50x20", "--scale", "2"),
                             (left, top, left + 12, top + 8), name)

    def test_neither_camera_nor_parent_moves_a_pixel(self):
        hud = {"x": -20.5, "y": 3.25, "children": [
            BOX, {"type": "text", "text": "Hi", "font": "12px DejaVu Sans", "y": 15.25}]}
        self.write("plain.json", scene({**hud, "x": 32 - 20.5}))
        self.celtree("render", "plain.json", "-o", "plain.png")
        crowd = [{**BOX, "x": 9000 + i} for i in range(300)]
        far = {"x": -5000, "scaleX": 7, "rotation": 2,
               "children": [*crowd, {**hud, "pin": "top-right"}]}
        for cameras in ([CAMERA], [{**CAMERA, "zoom": 0.9, "x": 3e5}], []):
            self.ink(scene(*cameras, far))
            self.assert_same_pixels("a.png", "plain.png")

    def test_bounds_and_picking_agree_with_the_picture(self):
        content = scene(CAMERA, {**CAMERA, "name": "other", "zoom": 0.2, "x": 0},
                        {**BOX, "pin": "bottom-right", "x": -10, "y": -10})
        for options in ((), ("--camera", "other")):
            self.assertEqual(self.ink(content, *options), (22, 22, 28, 26))
            for point, expected in (("23,23", [[22, 22, 6, 4]]), ("21,23", [])):
                run = self.celtree("inspect", "a.json", "--json", "--at", point, *options)
                nodes = json.loads(run.out)["nodes"]
                self.assertEqual([node["bounds"] for node in nodes], expected)

    def test_it_stays_while_a_clip_moves_the_camera(self):
        tracks = [{"node": "eye", "property": key, "keys": [[0, 1], [1, 9]]}
                  for key in ("x", "zoom")]
        self.write("a.json", scene(CAMERA, {**BOX, "pin": "left"},
                                   animations={"go": {"duration": 1, "tracks": tracks}}))
        self.celtree("render", "a.json", "--animation", "go", "--fps", "4", "-o", "%d.png")
        for frame in range(4):
            self.assertEqual(self.image(f"{frame}.png").getbbox(), (0, 16, 6, 20))

    def test_a_pin_above_the_camera_does_nothing(self):
        carrier = {"pin": "bottom", "x": 100, "children": [{"type": "camera"}]}
        self.assertEqual(self.ink(scene(carrier, {**BOX, "x": 100})), (16, 16, 22, 20))

    def test_blame_names_the_pinned_node_alone(self):
        self.write("a.json", scene(CAMERA, {**BOX, "pin": "center"}))
        self.celtree("test", "a.json", "--update")
        self.celtree("test", "a.json", "--set", "eye.zoom=9", "--set", "eye.x=0")
        run = self.celtree("test", "a.json", "--set", "box.pin=top", code=1)
        self.assertRegex(run.out, r"box: pin.*center.*top")

    def test_parallax_takes_a_share_of_the_cameras_move(self):
        layer = {**BOX, "x": 500, "parallaxX": 0.5, "parallaxY": 0, "parallaxOrigin": [0, 2]}
        camera = {"type": "camera", "x": 1004, "y": 70}
        self.assertEqual(self.ink(scene(camera, layer)), (14, 14, 20, 18))
        self.assertEqual(self.ink(scene({**layer, "x": 1})), (1, 0, 7, 4))
