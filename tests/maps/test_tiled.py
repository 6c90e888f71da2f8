"""Tiled's maps."""

import base64
import gzip
import io
import json
import struct
import zlib

from command import scene
from PIL import Image, PngImagePlugin
from tiles import SHEET, MapTest, picture, tile

TILESET = '<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>'
H, V, D = 1 << 31, 1 << 30, 1 << 29


def attributes(values):
    return " ".join(f'{key}="{value}"' for key, value in values.items())


def tmx(*parts, tileset=TILESET, **keys):
    keys = {"width": 2, "height": 2, "tilewidth": 4, "tileheight": 4, **keys}
    return "\n".join([f"<map {attributes(keys)}>", tileset, *parts, "</map>"])


def layer(data, encoding='encoding="csv"', **keys):
    return f'<layer name="ground" {attributes(keys)}><data {encoding}>{data}</data></layer>'


def encoded(data):
    return base64.b64encode(data).decode()


def embedded(image, kind="PNG", **keys):
    file = io.BytesIO()
    image.convert("RGB").save(file, kind)
    return (f'<image format="{kind.lower()}" {attributes(keys)}><data encoding="base64">\n '
            f'{base64.encodebytes(file.getvalue()).decode()}</data></image>')


class TiledTest(MapTest):
    def draw(self, text, *options):
        self.write("m.tmx", text)
        return self.render("m.tmx", *options)

    def test_every_encoding_gives_the_same_flipped_tiles(self):
        gids = [1 | H, 2 | V | 1 << 28, 0, 6 | D | H]
        raw = struct.pack("<4I", *gids)
        zstd = b"\x28\xb5\x2f\xfd\x20\x10\x81\0\0" + raw
        expected = picture((8, 8), (tile(1, "h"), 0, 0), (tile(2, "v"), 4, 0),
                           (tile(6, "dh"), 4, 4))
        layers = [layer(",\r\n".join(map(str, gids))),
                  layer("".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids), "")]
        layers += [layer(f"\n {encoded(data)}\n", f'encoding="base64" compression="{name}"')
                   for name, data in (("", raw), ("zlib", zlib.compress(raw)),
                                      ("gzip", gzip.compress(raw)), ("zstd", zstd))]
        for each in layers:
            self.assert_alike(self.draw(tmx(each)), expected)
        for encoding in ("utf-8-sig", "utf-16"):
            self.assert_alike(self.draw(tmx(layers[0]).encode(encoding)), expected)
        self.write("m.json", {"width": 2, "height": 2, "tilewidth": 4, "tileheight": 4,
                              "layers": [{"type": "tilelayer", "data": gids}],
                              "tilesets": [{"firstgid": 1, "source": "t.tsj"}]})
        self.write("t.tsj", {"image": "tiles.png", "tilewidth": 4, "tileheight": 4})
        self.assert_alike(self.render("m.json"), expected)

    def test_each_orientation_places_and_orders_its_cells(self):
        for keys, size, corners in (
                ({"tilewidth": 2, "tileheight": 2, "renderorder": "left-up"}, (4, 4),
                 {4: (2, 0), 3: (0, 0), 2: (2, -2), 1: (0, -2)}),
                ({"orientation": "isometric"}, (8, 8),
                 {1: (2, 0), 3: (0, 2), 2: (4, 2), 4: (2, 4)}),
                ({"orientation": "isometric", "tileheight": 5}, (8, 10),
                 {1: (2, 2), 3: (0, 4), 2: (4, 4), 4: (2, 7)}),
                ({"orientation": "staggered", "staggerindex": "even"}, (10, 6),
                 {1: (2, 0), 2: (6, 0), 3: (0, 2), 4: (4, 2)}),
                ({"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "even",
                  "hexsidelength": 2}, (7, 10), {2: (3, 0), 1: (0, 2), 4: (3, 4), 3: (0, 6)}),
                ({"orientation": "oblique", "skewx": 1}, (10, 8),
                 {1: (1, 0), 2: (5, 0), 3: (2, 4), 4: (6, 4)})):
            with self.subTest(keys):
                self.assert_alike(self.draw(tmx(layer("1,2,3,4"), **keys)),
                                  picture(size, *((tile(n), *at) for n, at in corners.items())))

    def test_a_hexagon_turns_where_a_square_transposes(self):
        self.assert_alike(
            self.draw(tmx(layer(5 | D | 1 << 28), orientation="hexagonal", width=1, height=1)),
            tile(5, "hv"))

    def test_an_infinite_map_is_framed_in_whole_chunks_and_offsets(self):
        chunks = ('<chunk x="-2" y="16" width="2" height="1">0,3</chunk>'
                  '<chunk x="64" y="64" width="1" height="1">0</chunk>')
        self.assert_alike(self.draw(tmx(layer(chunks, offsetx=3, offsety=-2), infinite=1)),
                          picture((67, 66), (tile(3), 63, 0)))

    def test_groups_pass_on_offset_tint_opacity_and_visibility(self):
        self.write("white.png", Image.new("RGB", (4, 4), "white"))
        image = ('<imagelayer tintcolor="#80ff80" offsetx="1"><image source="white.png"/>'
                 '</imagelayer>')
        text = tmx(f'<group offsetx="1" opacity="0.5" tintcolor="#ff0080">{image}</group>',
                   f'<group visible="0">{layer("1,1,1,1")}</group>', backgroundcolor="#000000")
        self.assert_alike(self.draw(text), picture(
            (10, 8), (Image.new("RGBA", (4, 4), (64, 0, 32)), 2, 0), background="black"), levels=1)

    def test_image_layers_repeat_and_have_a_transparent_colour(self):
        self.write("one.png", tile(1))
        text = tmx('<imagelayer repeatx="1" offsetx="1"><image source="one.png"/></imagelayer>',
                   '<imagelayer><image source="tiles.png" trans="0a0a00"/></imagelayer>')
        keyed = SHEET.copy()
        keyed.putpixel((0, 0), 0)
        self.assert_alike(self.draw(text), picture((9, 8), (tile(1), -3, 0), (keyed, 0, 0)))

    def test_a_repeated_image_has_a_transparent_colour(self):
        self.write("one.png", tile(1))
        keyed = tile(1)
        keyed.putpixel((0, 0), 0)
        for image in ('<image source="one.png" trans="0a0a00"/>',
                      embedded(tile(1), trans="0a0a00")):
            self.assert_alike(self.draw(tmx(f'<imagelayer repeaty="1">{image}</imagelayer>')),
                              picture((8, 8), (keyed, 0, 0), (keyed, 0, 4)))

    def test_images_may_be_embedded_in_maps_and_tilesets(self):
        def text(number):
            return tmx('<tileset firstgid="20" source="art/set.tsx"/>', layer("2,0,23,0"),
                       f'<imagelayer offsetx="4">{embedded(tile(number))}</imagelayer>',
                       tileset=TILESET.replace('<image source="tiles.png"/>', embedded(SHEET)))

        self.write("art/set.tsx",
                   f'<tileset><tile id="3">{embedded(tile(5), "BMP")}</tile></tileset>')
        expected = picture((12, 8), (tile(2), 0, 0), (tile(6), 4, 0), (tile(5), 0, 4))
        self.assert_alike(self.draw(text(6)), expected)
        self.write("far/s.json", scene({"type": "scene", "file": "../m.tmx"}, width=12, height=8))
        self.assert_alike(self.render("far/s.json"), expected)
        self.celtree("convert", "m.tmx", "-o", "far/m.json")
        self.assert_alike(self.render("far/m.json"), expected)
        self.celtree("diff", "m.tmx", "-", stdin=text(6).encode())
        self.celtree("diff", "m.tmx", "-", stdin=text(1).encode(), code=1)

    def test_a_map_is_an_image_with_its_background(self):
        self.write("art/tiles.png", SHEET)
        unplayed = '<tile id="2"><animation><frame tileid="0" duration="9"/></animation></tile>'
        self.write("art/part.tmx", tmx(layer("3,0"), height=1, backgroundcolor="#0000ff",
                                       tileset=TILESET.replace("</t", unplayed + "</t")))
        text = tmx(layer("2,1,0,0"), '<imagelayer repeatx="1" offsety="4">'
                   '<image source="art/part.tmx" trans="0000ff"/></imagelayer>',
                   tileset=TILESET.replace("tiles.png", "art/part.tmx"))
        self.assert_alike(self.draw(text), picture(
            (8, 12), (Image.new("RGBA", (4, 4), "blue"), 0, 0), (tile(3), 4, 0), (tile(3), 0, 4)))
        self.celtree("render", "m.tmx", "-o", "art/tiles.png", code=2)
        self.celtree("test", "m.tmx", "--update")
        self.write("art/tiles.png", SHEET.rotate(180))
        self.assertIn("art/part.tmx changed", self.celtree("test", "m.tmx", code=1).out)

    def test_maps_that_are_images_may_not_form_a_cycle_or_a_long_chain(self):
        def shows(*names):
            return tmx(*(f'<imagelayer><image source="{name}"/></imagelayer>' for name in names))

        self.write("a.tmx", shows("b.tmx"))
        self.write("b.tmx", shows("./a.tmx"))
        self.write("s.json", scene({"type": "sprite", "image": "a.tmx"}))
        self.write("not.tmx", scene({"type": "sprite", "image": "not.tmx"}))
        for file in ("a.tmx", "s.json"):
            self.assertIn("a.tmx is an image in itself", self.refusal(file))
        self.refusal("not.tmx")
        for i in range(20):
            self.write(f"{i}.tmx", shows(*[f"{i - 1}.tmx" if i else "tiles.png"] * 9))
        self.assert_alike(self.render("15.tmx"), SHEET.crop((0, 0, 8, 8)))
        self.assertIn("more than 16 deep", self.refusal("19.tmx"))

    def test_a_colour_profile_changes_nothing(self):
        gamma = PngImagePlugin.PngInfo()
        gamma.add(b"gAMA", struct.pack(">I", 100000))
        SHEET.save(self.folder / "tiles.png", pnginfo=gamma)
        text = tmx(layer("2,0,0,0"),
                   '<imagelayer offsetx="4"><image source="tiles.png"/></imagelayer>')
        self.assert_alike(self.draw(text), picture((12, 8), (tile(2), 0, 0), (SHEET, 4, 0)))

    def test_objects_take_collections_templates_and_their_own_folders(self):
        self.write("art/one.png", tile(1))
        self.write("art/set.tsx", '<tileset objectalignment="topleft">'
                   '<tile id="2"><image source="one.png"/></tile><tile id="7" x="4" y="4" '
                   'width="4" height="4"><image source="../tiles.png"/></tile>'
                   '<tile id="8"><image source="unused.png"/></tile></tileset>')
        self.write("art/more/t.tx", '<template><tileset firstgid="1" source="../set.tsx"/>'
                   '<object name="coin" gid="8" width="8" height="4"/></template>')
        self.write("m.tmx", tmx(
            '<tileset firstgid="10" source="art/set.tsx"/><tileset firstgid="99" source="no.tsx"/>',
            f'<objectgroup name="things"><object gid="{2 | H}" x="1" y="7"/>'
            '<object template="art/more/t.tx" x="0" y="1"/><object gid="12" x="8" y="4" '
            'rotation="90"/><object id="4" width="8" height="8"/><object id="5"><text>Hi</text>'
            '</object><object><polygon points="0,0 8,8 0,8"/></object></objectgroup>'))
        self.assert_alike(self.render("m.tmx"), picture(
            (8, 8), (tile(5).resize((8, 4), Image.NEAREST), 0, 1), (tile(1, "dh"), 4, 4),
            (tile(2, "h"), 1, 3)))
        self.celtree("convert", "m.tmx", "-o", "m.json")
        things = json.loads((self.folder / "m.json").read_text())["root"]["children"][0]
        self.assertEqual([(node["type"], node.get("active", True)) for node in things["children"]],
                         [("rect", False), ("text", False), ("path", False)]
                         + [("tilemap", True)] * 3)
        self.assert_alike(self.render("m.json"), self.render("m.tmx"))

    def test_animated_tiles_are_a_clip_with_a_frame_for_each_change(self):
        def cycle(tile_id, *frames):
            listed = "".join(f'<frame tileid="{n - 1}" duration="{ms}"/>' for n, ms in frames)
            return f'<tile id="{tile_id}"><animation>{listed}</animation></tile>'

        cycles = cycle(0, (3, 100), (4, 100)) + cycle(1, (5, 100), (6, 200))
        self.write("m.tmx", tmx(layer("1,2"), height=1,
                                tileset=TILESET.replace("</tileset>", cycles + "</tileset>")))
        self.celtree("render", "m.tmx", "--animation", "tiles", "--frames", "0..5", "-o", "%d.png")
        for frame, (left, right) in enumerate(zip([3, 4] * 3, [5, 6, 6] * 2)):
            self.assert_alike(self.image(f"{frame}.png"),
                              picture((8, 4), (tile(left), 0, 0), (tile(right), 4, 0)))
        self.assert_alike(self.render("m.tmx", "--time", "6.15"), self.image("1.png"))
        self.assert_alike(self.render("m.tmx"), self.image("0.png"))

    def test_an_included_map_has_parallax_under_a_camera(self):
        self.write("maps/m.tmx", tmx(
            f'<group parallaxx="0.5">{layer("1,0,0,0", parallaxx=0.5, parallaxy=0)}</group>',
            layer("0,0,0,2"), tileset=TILESET.replace("tiles.png", "../tiles.png"),
            parallaxoriginx=4))
        self.write("s.json", scene({"type": "scene", "file": "maps/m.tmx"},
                                   {"type": "camera", "x": 8, "y": 2}, width=16, height=16))
        self.assert_alike(self.render("s.json"),
                          picture((16, 16), (tile(1), 3, 8), (tile(2), 4, 10)))

    def test_a_map_past_the_frame_limit_draws_at_a_smaller_size(self):
        self.write("m.tmx", tmx(layer("2" + ",0" * 4999), width=5000, height=1))
        self.assertIn("16384", self.refusal("m.tmx"))
        self.assert_alike(self.render("m.tmx", "--size", "4x4"), tile(2))

    def test_damage_is_named_with_its_place(self):
        bomb = layer(encoded(zlib.compress(bytes(1 << 20))), 'encoding="base64" compression="zlib"')
        for text, words in (
                (tmx(layer("1,2,3")), "m.tmx:3: data: expected 2x2 tiles, not 3"),
                (tmx(layer("1,2,x,4")), "m.tmx:3: data: tile 0,1: expected a tile's number"),
                (tmx(layer("1,1,1,1", opacity="lots")), "m.tmx:3: opacity: expected a number"),
                ("<map >\n<layer></map>", "m.tmx:2:10: expected XML"),
                (tmx(bomb), "damaged, or more than 2x2"),
                (tmx(bomb, width=900000, height=900000), "limit"),
                (tmx(orientation="round"), "m.tmx:1: orientation: expected one of orthogonal"),
                (tmx(layer("0,1,0,0"), tileset=""), "tile 1,0 is 1, which no tileset has"),
                (tmx(layer("1,1,1,1"), tileset='<tileset firstgid="1" source="no.tsx"/>'),
                 "m.tmx:2: source: no.tsx"),
                (tmx('<imagelayer><image format="png"><data>AA</data></image></imagelayer>'),
                 "m.tmx: embedded image: "),
                ({"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4,
                  "layers": [{"data": [1.5]}]}, "m.tmx: layers[0].data: tile 0,0")):
            self.write("m.tmx", text)
            self.assertIn(words, self.refusal("m.tmx"))

    def test_tilesets_are_not_read_outside_the_root(self):
        self.write("t.tsx", TILESET)
        self.write("in/m.tmx", tmx(layer("1,1,1,1"),
                                   tileset='<tileset firstgid="1" source="../t.tsx"/>'))
        self.assertRegex(self.refusal("in/m.tmx", "--root", "in"), "t.tsx.*outside")

    def test_a_search_takes_maps_but_not_their_tilesets_or_templates(self):
        self.write("m.tmx", tmx(layer("1,1,1,1")))
        self.write("t.tsx", TILESET)
        self.write("t.tx", "<template/>")
        self.write("t.json", {"type": "tileset", "tilewidth": 4, "tilecount": 6})
        self.celtree("test", ".", "--also", "tiled", "--update")
        self.assertEqual(len(list(self.folder.rglob("*.manifest"))), 1)
        self.assertIn("is a Tiled tileset", self.refusal("t.tsx"))
