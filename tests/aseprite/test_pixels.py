"""The pixels of Aseprite files, and what is said of those that are damaged."""

import struct

from ase_file import (BACKGROUND, BLUE, CLEAR, FLIP_DIAGONAL, FLIP_X, FLIP_Y, GREEN, GROUP, RED,
                      REFERENCE, TILEMAP, VISIBLE, any_cel, cel, chunk, document, layer, link,
                      old_palette, palette, tags, tiles, tileset, walker)
from command import CommandTest, scene

WHITE, BLACK = (255, 255, 255, 255), (0, 0, 0, 255)


class Pixels(CommandTest):
    def pixels(self, data, *options):
        self.write("a.ase", data)
        self.celtree("render", "a.ase", "-o", "a.png", "--strict", *options)
        return list(self.image("a.png").getdata())

    def test_each_blend_mode_rounds_as_aseprite_does(self):
        under, top = (200, 100, 50), (60, 180, 120, 255)
        for mode, colour in enumerate(BLENDED):
            data = document((1, 1), [layer("a"), layer("b", blend=mode), cel(0, [(*under, 255)]),
                                     cel(1, [top])])
            self.assertEqual(self.pixels(data), [(*colour, 255)], mode)

    def test_a_blend_over_a_translucent_layer_moves_twice(self):
        # Normal gives 255 and multiply 0. Half way, and half way again, leaves a quarter.
        data = document((1, 1), [layer("a"), layer("b", blend=1), cel(0, [(0, 0, 0, 128)]),
                                 cel(1, [WHITE])])
        self.assertEqual(self.pixels(data), [(63, 63, 63, 255)])
        self.assertEqual(self.pixels(data, "--set", "a.active=false"), [WHITE])

    def test_opacities_multiply_and_count_for_groups_only_by_the_flag(self):
        chunks = [layer("black"), layer("g", kind=GROUP, opacity=0), layer("in", level=1),
                  layer("half", opacity=128), cel(0, [BLACK] * 2), cel(2, [RED]),
                  cel(3, [WHITE], x=1, opacity=128)]
        for flags, pixels in (0, [RED, (128,) * 3]), (1, [RED, (64,) * 3]), (3, [BLACK, (64,) * 3]):
            self.assertEqual(self.pixels(document((2, 1), chunks, flags=flags)),
                             [pixels[0], (*pixels[1], 255)])

    def test_hidden_groups_and_reference_layers_are_left_out(self):
        data = document((2, 1), [layer("g", 0, GROUP), layer("in", level=1),
                                 layer("photo", VISIBLE | REFERENCE), cel(1, [RED]),
                                 cel(2, [BLUE], x=1)])
        self.assertEqual(self.pixels(data), [CLEAR, CLEAR])
        self.assertEqual(self.pixels(data, "--set", "g.active=true"), [RED, CLEAR])

    def test_z_index_counts_groups_and_hidden_layers(self):
        for z, colour in (2, BLUE), (3, RED):
            self.assertEqual(self.pixels(document((1, 1), [
                layer("a"), layer("hidden", 0), layer("g", kind=GROUP), layer("b", level=1),
                cel(0, [RED], z=z), cel(3, [BLUE])])), [colour])

    def test_indexed_pixels_follow_the_palette_of_their_frame(self):
        for flags, first in (VISIBLE, CLEAR), (VISIBLE | BACKGROUND, RED):
            data = document((3, 1), [old_palette(RED, GREEN), layer("a", flags, opacity=9),
                                     cel(0, [0, 1, 1])],
                            [palette(RED, BLUE), link(0, 0, x=1)], bits=8)
            self.assertEqual(self.pixels(data), [first, GREEN, GREEN])
            self.assertEqual(self.pixels(data, "--frames", 1), [CLEAR, first, BLUE])

    def test_a_translucent_index_replaces_what_is_under_it(self):
        glass = (0, 0, 255, 51)
        self.assertEqual(self.pixels(document((2, 1), [
            palette(RED, glass), layer("a"), layer("b"), cel(0, [0, 0]), cel(1, [1, 9])],
            bits=8, clear=9)), [glass, RED])

    def test_grey_and_raw_cels_are_cut_to_the_canvas(self):
        raw = any_cel(0, 0, struct.pack("<2H", 3, 1) + bytes((1, 255, 70, 255, 3, 255)), x=-1)
        self.assertEqual(self.pixels(document((1, 1), [layer("a"), raw], bits=16)),
                         [(70, 70, 70, 255)])

    def test_tiles_flip(self):
        data = document((10, 2), [
            tileset(2, [CLEAR] * 4 + [RED, GREEN, BLUE, WHITE]), layer("map", kind=TILEMAP),
            tiles(0, [1 | FLIP_X, 1 | FLIP_Y, 1 | FLIP_DIAGONAL, 1 | FLIP_DIAGONAL | FLIP_X, 7])])
        self.assertEqual(self.pixels(data)[:10],
                         [GREEN, RED, BLUE, WHITE, RED, BLUE, BLUE, RED, CLEAR, CLEAR])

    def test_names_may_repeat_and_hold_anything(self):
        names = ["a/b\\#&layer=", "a/b\\#&layer=", "", "..", "é"]
        data = document((5, 1), [*map(layer, names), *(cel(i, [RED], x=i) for i in range(5))], [])
        self.assertEqual(self.pixels(data, "--frames", 0), [RED] * 5)
        self.celtree("convert", "a.ase", "-o", "deep/a.json")
        self.celtree("render", "deep/a.json", "-o", "b.png", "--strict")
        self.assert_same_pixels("a.png", "b.png")

    def test_a_transformed_layer_is_drawn_by_itself(self):
        data = document((2, 1), [layer("a"), layer("b", blend=17), cel(0, [RED]), cel(1, [CLEAR])])
        self.assertEqual(self.pixels(data, "--set", "a.x=1"), [CLEAR, RED])
        run = self.celtree("render", "a.ase", "-o", "a.png", "--set", "a.scaleX=2")
        self.assertIn("celBlend", run.err)
        self.assertEqual(list(self.image("a.png").getdata()), [RED, RED])

    def test_what_is_not_understood_warns(self):
        for chunks, words in (([chunk(0x3000, b"")], "0x3000"), ([layer("odd", kind=9)], '"odd"'),
                              ([layer("odd", blend=40)], "blend mode 40"),
                              ([layer("a"), any_cel(0, 7, b"")], "type 7"),
                              ([tileset(1, [RED], flags=1)], "another file")):
            self.write("a.ase", document((1, 1), chunks))
            self.assertIn(words, self.celtree("render", "a.ase", "-o", "a.png").err)

    def test_damage_is_an_error_that_names_the_place(self):
        huge = any_cel(0, 2, struct.pack("<2H", 20000, 20000) + bytes(20))
        for data, words in (
                (walker()[:100], "header: is cut short"), (walker()[:-1], "frame 3, byte "),
                (b"ASEF" + bytes(200), "Adobe"), (bytes(200), "mark of an Aseprite file"),
                (document((1, 1), [], bits=24), "not 24"),
                (document((60000, 1), []), "past the limit"),
                (document((1, 1), [cel(3, [RED])]), "frame 0, byte 144: cel: is on layer 3"),
                (document((1, 1), [layer("a"), huge]), '"a": 20 bytes are too few'),
                (document((1, 1), [layer("a"), link(0, 0)]), "links to frame 0"),
                (document((1, 1), [layer("a", level=1)]), "follows no such group"),
                (document((1, 1), [layer("a", kind=TILEMAP)]), "no tileset 0"),
                (document((1, 1), [layer("a"), cel(0, [RED])[:-1] + b"?"]),
                 'frame 0, layer "a": the cel\'s compressed data is damaged'),
                (document((1, 1), [tags(("long", 0, 99, 0, 65535))], *[[]] * 99), 'tag "long"')):
            self.write("a.ase", data)
            self.assertIn(words, self.celtree("render", "a.ase", "-o", "a.png", code=2).err)

    def test_a_file_is_an_image_and_an_include(self):
        self.write("art/A.ASEPRITE", walker())
        self.write("a.json", scene(
            {"type": "sprite", "image": "art/A.ASEPRITE"},
            {"type": "sprite", "image": "art/A.ASEPRITE#frame=3", "y": 2},
            {"type": "scene", "file": "art/A.ASEPRITE", "y": 4}, width=4, height=6))
        self.celtree("render", "a.json", "-o", "a.png", "--strict")
        drawn = {i: pixel for i, pixel in enumerate(self.image("a.png").getdata()) if pixel[3]}
        self.assertEqual(drawn, {0: BLUE, 4: RED, 15: RED, 16: BLUE, 20: RED})


# (60, 180, 120) on (200, 100, 50), in the order of the file's numbers.
BLENDED = [
    (60, 180, 120), (47, 71, 24), (213, 209, 146), (171, 141, 47), (60, 100, 50), (200, 180, 120),
    (255, 255, 94), (21, 35, 0), (94, 164, 47), (177, 125, 48), (140, 80, 70), (166, 138, 122),
    (27, 177, 102), (184, 104, 64), (47, 167, 107), (212, 112, 62), (255, 255, 170), (140, 0, 0),
    (255, 142, 106)]
