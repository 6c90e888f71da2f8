"""The tilemap node, as a scene file has it."""

import json
import random

from command import scene
from PIL import Image
from tiles import SHEET, MapTest, picture, tile


def tilemap(cells, image="tiles.png", **keys):
    return {"type": "tilemap", "name": "ground", "cellWidth": 4, "cellHeight": 4,
            "tilesets": [{"image": image}], "cells": cells, **keys}


class TilemapTest(MapTest):
    def test_cells_take_runs_flips_shifts_and_opacity(self):
        self.write("s.json", scene(tilemap(["2*1 5hd", [0, "6v+1-2", "2@50"]]), width=12, height=8))
        faint = tile(2)
        faint.putalpha(128)
        self.assert_alike(self.render("s.json"), picture(
            (12, 8), (tile(1), 0, 0), (tile(1), 4, 0), (tile(5, "dh"), 8, 0), (tile(6, "v"), 5, 2),
            (faint, 8, 4)), levels=1)

    def test_it_draws_as_one_sprite_of_its_tiles_would(self):
        whole = picture((24, 16), *((SHEET, x, y) for x in (0, 12) for y in (0, 8)))
        self.write("whole.png", whole)
        place = {"x": 130, "y": -290, "rotation": 0.4, "scaleX": 33.3, "scaleY": 31.7}
        for name, node in (("map", tilemap(["1 2 3 1 2 3", "4 5 6 4 5 6"] * 2, **place)),
                           ("sprite", {"type": "sprite", "image": "whole.png", **place})):
            self.write(f"{name}.json", scene(node, width=300, height=70))
        for way in ([], ["--cairo-only"]):
            self.assert_alike(self.render("map.json", *way), self.render("sprite.json", *way),
                              levels=4)

    def test_no_scale_or_turn_shows_a_seam(self):
        diamond = Image.new("RGBA", (8, 4))
        diamond.putdata([(0, 255, 0, 255 * (abs(x - 3.5) < 4 - 2 * abs(y - 1.5)))
                         for y in range(4) for x in range(8)])
        self.write("diamond.png", diamond)
        self.write("square.png", Image.new("RGBA", (8, 4), "lime"))
        chance = random.Random(1)
        for index in range(24):
            scale = chance.choice([0.25, 0.5, 1.5, 2.5, chance.uniform(0.2, 9)])
            shape = chance.choice([{"image": "square.png"},
                                   {"image": "diamond.png", "orientation": "isometric"}])
            self.write(f"{index}.json", scene(tilemap(
                ["from -200 -200"] + ["200*1 200*1h"] * 400, cellWidth=8, **shape, scaleX=scale,
                scaleY=scale, x=chance.choice([0, 0.5, 7.3]), rotation=chance.choice([0, 0, 0.7]),
                smoothing=[True, False, "high"][index % 3]), width=40, height=70))
        for way in ([], ["--cairo-only"]):
            self.celtree("render", *(f"{i}.json" for i in range(24)), "-o", "out", *way)
            for index in range(24):
                with self.subTest(index=index, way=way):
                    self.assertEqual(self.image(f"out/{index}.png").getcolors(),
                                     [(40 * 70, (0, 255, 0, 255))])

    def test_cairo_alone_picks_the_same_texels(self):
        self.write("s.json", scene(tilemap(["1 2h 3d", "4v 0 6"], smoothing=False, rotation=0.3,
                                           x=9, scaleX=2.5, scaleY=1.5)))
        self.assert_alike(self.render("s.json", "--cairo-only"), self.render("s.json"))

    def test_a_vector_file_holds_one_picture_of_it(self):
        self.write("s.json", scene(tilemap(["1 2 3", "4 5 6"], scaleX=2.5, scaleY=2.5)))
        self.celtree("render", "s.json", "-o", "s.svg")
        self.assertEqual((self.folder / "s.svg").read_text().count("<image"), 1)

    def test_a_hundred_million_tiles_cost_only_those_in_sight(self):
        self.write("s.json", scene(tilemap(["100000*2"] * 1000, x=-200000, y=-2000),
                                   width=4, height=4))
        self.assert_alike(self.render("s.json"), tile(2))

    def test_convert_keeps_it_and_finds_its_images_from_another_folder(self):
        self.write("s.json", scene(tilemap([[1, 1, 1, 2], [0, "3h"]], tileTint="#ff8000")))
        self.celtree("convert", "s.json", "-o", "far/s.json")
        node = json.loads((self.folder / "far/s.json").read_text())["root"]["children"][0]
        self.assertEqual((node["cells"], node["tilesets"]),
                         (["3*1 2", "0 3h 0 0"], [{"image": "../tiles.png"}]))
        self.assert_alike(self.render("far/s.json"), self.render("s.json"))

    def test_set_replaces_its_cells(self):
        self.write("s.json", scene(tilemap(["1"]), width=4, height=8))
        self.assert_alike(self.render("s.json", "--set", "ground.cells=2;3"),
                          picture((4, 8), (tile(2), 0, 0), (tile(3), 0, 4)))

    def test_a_large_one_is_small_in_a_manifest(self):
        self.write("s.json", scene(tilemap(["1 2 3 4 5 6 " * 50] * 300)))
        self.celtree("test", "s.json", "--update")
        self.assertLess(next(self.folder.rglob("*.manifest")).stat().st_size, 2000)

    def test_mistakes_are_named(self):
        for keys, words in (
                ({"cells": ["1", "2 7"]}, "tile 1,1 is 7, which is in no tileset's image"),
                ({"cells": ["1 ?"]}, "root.children[0].cells: tile 1,0: expected a tile"),
                ({"cells": "zstd:AAAA"}, "the packed cells are damaged"),
                ({"tilesets": [{"image": "tiles.png", "spacing": -1}]}, "[0]: spacing: expected"),
                ({"tilesets": [{"image": "tiles.png"}] * 2}, '[1]: expected a "first" above')):
            self.write("s.json", scene({**tilemap(["1"]), **keys}))
            self.assertIn(words, self.refusal("s.json"))
