import json

from command import CommandTest, scene
from PIL import Image

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


class SpriteTest(CommandTest):
    def drawn(self, *nodes, **keys):
        """The picture by each route."""
        self.write("a.json", scene(*({"type": "sprite", **node} for node in nodes), **keys))
        for route in ([], ["--cairo-only"]):
            self.celtree("render", "a.json", "-o", "a.png", "--strict", *route)
            yield self.image("a.png")

    def test_sampling_never_leaves_the_source_rectangle(self):
        image = Image.new("RGB", (6, 6), "blue")
        image.paste("red", (2, 2, 4, 4))
        self.write("i.png", image)
        for picture in self.drawn({"image": "i.png", "source": [2, 2, 2, 2], "width": 32}):
            self.assertEqual(picture.getcolors(), [(1024, RED)])

    def test_tiles_and_slices_show_no_seams_at_a_fractional_scale(self):
        self.write("i.png", Image.new("RGB", (7, 7), "red"))
        scale = {"image": "i.png", "scaleX": 1.37, "scaleY": 1.37}
        grid = [{**scale, "x": 9.59 * x, "y": 9.59 * y} for x in range(4) for y in range(4)]
        for nodes in (grid, [{**scale, "slice": [2, 2, 2, 2], "width": 30, "height": 30}],
                      [{**scale, "tiled": True, "width": 30, "height": 30}]):
            for picture in self.drawn(*nodes):
                self.assertEqual(picture.getcolors(), [(1024, RED)])

    def test_a_trimmed_and_rotated_frame_draws_as_the_whole_sprite(self):
        whole = Image.new("RGBA", (12, 9))
        whole.paste(Image.effect_noise((7, 5), 90).convert("RGBA"), (3, 1))
        self.write("whole.png", whole)
        self.write("sheet.png", whole.crop((3, 1, 10, 6)).rotate(-90, expand=True))
        self.write("sheet.json", {"meta": {"image": "sheet.png"}, "frames": {"f": {
            "frame": {"x": 0, "y": 0, "w": 7, "h": 5}, "rotated": True, "trimmed": True,
            "spriteSourceSize": {"x": 3, "y": 1, "w": 7, "h": 5}, "sourceSize": {"w": 12,
                                                                                 "h": 9}}}})
        for form in ({"rotation": 0.3}, {"slice": [3, 4, 3, 4], "width": 30, "height": 5}):
            expected = next(self.drawn({"image": "whole.png", **form}))
            actual = next(self.drawn({"atlas": "sheet.json", "frame": "f", **form}))
            self.assertEqual(actual.tobytes(), expected.tobytes())

    def test_borders_that_meet_stretch_the_texels_at_their_seam(self):
        image = Image.new("RGB", (4, 4), "red")
        image.paste("blue", (2, 0, 4, 4))
        self.write("i.png", image)
        for keys, middle in (({}, (128, 0, 128, 255)), ({"smoothing": False}, BLUE),
                             ({"tiled": True}, (128, 0, 128, 255)), ({"slice": [4, 4, 0, 0]}, RED)):
            for picture in self.drawn({"image": "i.png", "slice": [2, 2, 2, 2], "width": 32,
                                       "height": 32, **keys}):
                self.assertEqual([picture.getpixel((x, 16)) for x in (1, 2, 27, 30)],
                                 [RED, middle, middle, BLUE])
                self.assertEqual(picture.getchannel("A").getextrema(), (255, 255))

    def test_a_vast_texel_ends_on_the_right_pixel(self):
        image = Image.new("RGB", (3, 1), "blue")
        image.putpixel((1, 0), RED)
        self.write("i.png", image)
        for texel in (170, 7000, 3e6, 1e10):
            for form in ({}, {"tiled": True}):
                node = {"image": "i.png", "smoothing": False, "x": 1900 - 2 * texel, **form,
                        "scaleX": texel, "scaleY": 2}
                for picture in self.drawn(node, width=2000, height=2):
                    self.assertEqual([picture.getpixel((x, 1)) for x in (1899, 1900)], [RED, BLUE])

    def test_a_frames_pivot_and_scale_count_only_when_asked_for(self):
        self.write("sheet.png", Image.new("RGB", (8, 8), "red"))
        self.write("sheet.json", {"meta": {"image": "sheet.png", "scale": "2"}, "frames": {"f": {
            "frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "pivot": {"x": 0.5, "y": 1}}}})
        for keys, box in (({}, (16, 16, 24, 24)), ({"framePivot": True}, (12, 8, 20, 16)),
                          ({"frameScale": True}, (16, 16, 20, 20)),
                          ({"framePivot": True, "frameScale": True, "anchorX": 1},
                           (14, 12, 18, 16))):
            for picture in self.drawn({"atlas": "sheet.json", "frame": "f", "x": 16, "y": 16,
                                       **keys}):
                self.assertEqual(picture.getbbox(), box)
            nodes = json.loads(self.celtree("inspect", "a.json", "--json").out)["nodes"]
            self.assertEqual(nodes[1]["bounds"], [*box[:2], box[2] - box[0], box[3] - box[1]])

    def test_a_flipped_frame_is_mirrored(self):
        image = Image.new("RGB", (2, 1), "red")
        image.putpixel((1, 0), BLUE)
        self.write("sheet.png", image)
        self.write("sheet.xml", '<TextureAtlas imagePath="sheet.png"><SubTexture name="f" x="0" '
                                'y="0" width="2" height="1" flipX="true"/></TextureAtlas>')
        for picture in self.drawn({"atlas": "sheet.xml", "frame": "f"}):
            self.assertEqual([picture.getpixel((x, 0)) for x in (0, 1)], [BLUE, RED])

    def test_smoothing_picks_mixes_or_averages(self):
        stripes = Image.new("RGB", (320, 320), "blue")
        for x in range(0, 320, 5):
            stripes.paste("red", (x, 0, x + 1, 320))
        self.write("i.png", stripes)
        for picture in self.drawn({"image": "i.png", "width": 32, "smoothing": "high"}):
            self.assertAlmostEqual(picture.getpixel((16, 16))[0], 51, delta=4)
        for picture in self.drawn({"image": "i.png", "width": 800, "smoothing": False}):
            self.assertEqual({colour for _, colour in picture.getcolors()}, {RED, BLUE})
        for picture in self.drawn({"image": "i.png", "width": 800}):
            self.assertGreater(len(picture.getcolors()), 2)

    def test_tiles_are_right_however_far_off_or_small(self):
        image = Image.new("RGB", (4, 4), "blue")
        image.paste("red", (0, 0, 2, 4))
        self.write("i.png", image)
        tiled = {"image": "i.png", "tiled": True, "width": 1e8, "height": 1e8}
        for picture in self.drawn({**tiled, "x": -4e6}):
            self.assertEqual([picture.getpixel((x, 9)) for x in (1, 2)], [RED, BLUE])
        for picture in self.drawn({**tiled, "scaleX": 1e-4, "scaleY": 1e-4}):
            self.assertAlmostEqual(picture.getpixel((9, 9))[0], 128, delta=2)
