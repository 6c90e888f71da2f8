"""LDtk's projects."""

import random

from PIL import Image
from tiles import SHEET, MapTest, picture, tile


def placed(number, x, y, **keys):
    return {"px": [x, y], "src": [(number - 1) % 3 * 4, (number - 1) // 3 * 4], **keys}


def layer(*tiles, **keys):
    return {"__identifier": "Walls", "__gridSize": 4, "__tilesetDefUid": 1,
            "autoLayerTiles": list(tiles), **keys}


def level(name, *layers, **keys):
    return {"identifier": name, "pxWid": 8, "pxHei": 8, "__bgColor": "#0000ff",
            "layerInstances": list(layers), **keys}


def project(*levels, **keys):
    tilesets = [{"uid": uid, "relPath": path, "pxWid": 12, "tileGridSize": 4}
                for uid, path in ((1, "tiles.png"), (2, "unused.png"), (3, None))]
    return {"jsonVersion": "1.5.3", "bgColor": "#ff0000", "defs": {"tilesets": tilesets},
            "levels": list(levels), **keys}


BLUE = Image.new("RGBA", (8, 8), "blue")


class LdtkTest(MapTest):
    def test_tiles_are_drawn_in_file_order_wherever_they_lie(self):
        chance = random.Random(1)
        tiles = [(chance.randint(1, 6), chance.randint(-4, 22), chance.randint(-4, 22),
                  chance.randrange(4)) for _ in range(80)]
        self.write("p.ldtk", project(level(
            "A", layer(*(placed(n, x, y, f=f) for n, x, y, f in tiles)), pxWid=24, pxHei=24)))
        self.assert_alike(self.render("p.ldtk", "--level", "A"), picture(
            (24, 24), *((tile(n, ["", "h", "v", "hv"][f]), x, y) for n, x, y, f in tiles),
            background="blue"))

    def test_the_first_layer_is_on_top_with_its_offset_and_opacity(self):
        entity = {"__identifier": "Hero", "px": [0, 0], "width": 8, "height": 8}
        self.write("p.ldtk", project(level(
            "A", layer(entityInstances=[entity]), layer(placed(3, 0, 0), visible=False),
            layer(placed(1, 0, 0, a=0.5), **{"__opacity": 0.5, "__pxTotalOffsetX": 1}),
            layer(gridTiles=[placed(2, 0, 0)])), exportLevelBg=False))
        faint = tile(1)
        faint.putalpha(64)
        self.assert_alike(self.render("p.ldtk", "--level", "A"),
                          picture((8, 8), (tile(2), 0, 0), (faint, 1, 0)), levels=1)

    def test_a_background_image_is_cropped_and_scaled(self):
        position = {"cropRect": [4, 0, 4, 4], "scale": [2, 2], "topLeftPx": [0, 0]}
        self.write("p.ldtk", project(level("A", bgRelPath="tiles.png", **{"__bgPos": position})))
        self.assert_alike(self.render("p.ldtk", "--level", "A"),
                          SHEET.crop((4, 0, 8, 4)).resize((8, 8), Image.NEAREST))

    def test_a_world_lays_out_its_levels_and_cuts_each_off(self):
        self.write("p/B.ldtkl", level("B", layer(placed(2, 0, 0))))
        levels = [level("A", layer(placed(1, 6, 0)), worldX=-10, worldY=-2),
                  level("B", layerInstances=None, externalRelPath="p/B.ldtkl")]
        cut = tile(1).crop((0, 0, 2, 4))
        for keys, size, x, y in (({}, (18, 10), 10, 2),
                                 ({"worldLayout": "LinearHorizontal"}, (48, 8), 40, 0)):
            self.write("p.ldtk", project(worlds=[{"levels": levels, **keys}]))
            self.assert_alike(self.render("p.ldtk"), picture(
                size, (BLUE, 0, 0), (cut, 6, 0), (BLUE, x, y), (tile(2), x, y), background="red"))

    def test_each_level_of_each_world_is_a_shot(self):
        self.write("p.ldtk", project(worlds=[
            {"identifier": name, "levels": [level("A", layer(placed(number, 0, 0)))]}
            for number, name in ((1, "Up"), (2, "Down"))]))
        self.celtree("test", "p.ldtk", "--update")
        self.assertEqual(
            {self.image(file).tobytes() for file in self.folder.rglob("p.ldtk@*.png")},
            {picture((8, 8), (tile(n), 0, 0), background="blue").tobytes() for n in (1, 2)})
        self.assertIn('no level is called "B"; it has A, Down/A',
                      self.refusal("p.ldtk", "--level", "B"))
        self.assertIn("each world but the first", self.refusal("p.ldtk"))

    def test_what_is_wrong_or_left_out_is_named(self):
        for broken, words in (
                (level("A", layer({"px": [0], "src": [0, 0]})),
                 "p.ldtk: levels[0].layerInstances[0].autoLayerTiles[0].px: expected a list of 2"),
                (level("A", layerInstances=None, externalRelPath="no.ldtkl"), "no.ldtkl"),
                (level("A", layer(placed(1, 0, 0), **{"__tilesetDefUid": 3})), "built into LDtk")):
            self.write("p.ldtk", project(broken))
            self.assertIn(words, self.refusal("p.ldtk"))
