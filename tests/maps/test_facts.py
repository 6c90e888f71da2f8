"""What a game reads from a map fails `test` and `diff`, though no pixel moves."""

import copy
import json

from command import scene
from test_ldtk import layer as ldtk_layer
from test_ldtk import level, placed, project
from tiles import MapTest

TILESET = """<tileset name="cave" tilewidth="4" tileheight="4"><image source="tiles.png"/>
<tile id="1" type="rock"><properties><property name="solid" type="bool" value="true"/></properties>
 <objectgroup id="2"><object id="1" x="0" y="1" width="4" height="3"/></objectgroup></tile>
<tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="70"/>
 </animation></tile>
<wangsets><wangset name="soil"><wangcolor name="mud"><properties>
 <property name="drag" type="int" value="3"/></properties></wangcolor></wangset></wangsets>
</tileset>"""
TEMPLATE = """<template><object name="chest" type="Loot" width="2" height="2"><properties>
<property name="gold" type="int" value="50"/><property name="trap" value="dart"/>
</properties></object></template>"""
MAP = """<map version="1.8" nextobjectid="9" width="8" height="4" tilewidth="4" tileheight="4">
<properties><property name="music" type="file" value="a.ogg"/></properties>
<tileset firstgid="1" source="cave.tsx"/><tileset firstgid="50" source="gone.tsx"/>
<layer name="hits" visible="0"><data encoding="csv">0,4,ZEROS</data></layer>
<layer name="ground"><properties><property name="z" type="float" value="1.5"/></properties>
 <data encoding="csv">1,2,ZEROS</data></layer>
<objectgroup name="walls" offsetx="0">
 <object id="1" name="door" x="2" y="8" width="6" height="5"><properties>
  <property name="note">one
two</property><property name="key" type="class" propertytype="Key"><properties>
   <property name="uses" type="int" value="2"/></properties></property></properties></object>
 <object id="2" x="10.3333" y="1"><polygon points="0,0 3,0 0,4.5"/></object>
 <object id="3" template="chest.tx" x="9" y="9"><properties>
  <property name="trap" value="none"/></properties></object>
 <object id="4" name="spawn" x="30" y="3"><point/></object>
 <object id="5" name="coin" gid="5" x="16" y="16"/>
</objectgroup></map>""".replace("ZEROS", ",".join("0" * 30))


def typed(*properties):
    return [dict(zip(("name", "type", "value"), each)) for each in properties]


# The same map as a later Tiled saves it: as JSON, with another tileset first and no template.
SAVED = {
    "version": "1.10", "nextobjectid": 77, "width": 8, "height": 4, "tilewidth": 4, "tileheight": 4,
    "editorsettings": {"export": {"target": "x"}}, "properties": typed(("music", "file", "a.ogg")),
    "tilesets": [{"firstgid": 1, "source": "gone.tsx"}, {
        "firstgid": 11, "name": "cave", "tilewidth": 4, "tileheight": 4, "image": "tiles.png",
        "wangsets": [{"name": "soil",
                      "colors": [{"name": "mud", "properties": typed(("drag", "int", 3))}]}],
        "tiles": [{"id": 2, "animation": [{"duration": 100, "tileid": 2},
                                          {"duration": 70, "tileid": 3}]},
                  {"id": 1, "class": "rock", "properties": typed(("solid", "bool", True)),
                   "objectgroup": {"objects": [{"id": 7, "x": 0, "y": 1, "width": 4, "height": 3,
                                                "name": "", "type": "", "rotation": 0}]}}]}],
    "layers": [
        {"type": "tilelayer", "id": 4, "name": "hits", "visible": False,
         "data": [0, 14] + [0] * 30},
        {"type": "tilelayer", "name": "ground", "locked": True, "data": [11, 12] + [0] * 30,
         "properties": typed(("z", "float", 1.5))},
        {"type": "objectgroup", "name": "walls", "color": "#ff0000", "objects": [
            {"id": 5, "name": "coin", "gid": 15, "x": 16, "y": 16, "width": 4, "height": 4},
            {"id": 4, "name": "spawn", "x": 30, "y": 3, "point": True, "width": 0, "visible": True},
            {"id": 3, "name": "chest", "type": "Loot", "x": 9, "y": 9, "width": 2, "height": 2,
             "properties": typed(("trap", "string", "none"), ("gold", "int", 50))},
            {"id": 2, "x": 31 / 3, "y": 1,
             "polygon": [{"x": 0, "y": 0}, {"x": 3, "y": 0}, {"y": 4.5, "x": 0}]},
            {"id": 1, "name": "door", "x": 2, "y": 8, "width": 6, "height": 5, "properties": [
                {"name": "key", "type": "class", "propertytype": "Key", "value": {"uses": 2}},
                *typed(("note", "string", "one\ntwo"))]}]}]}


class FactTest(MapTest):
    def causes(self, *arguments):
        report = json.loads(self.celtree("test", *arguments, "--json", code=1).out)
        return [cause for shot in report["shots"] for cause in shot.get("causes", [])]

    def texts(self, *arguments):
        return [cause["text"] for cause in self.causes(*arguments)]


class TiledFacts(FactTest):
    FILES = {"m.tmx": MAP, "cave.tsx": TILESET, "chest.tx": TEMPLATE}

    def setUp(self):
        super().setUp()
        self.edit("", "")
        self.celtree("test", "m.tmx", "--update")

    def edit(self, old, new):
        for name, text in self.FILES.items():
            self.write(name, text.replace(old, new))

    def test_each_change_is_named_once(self):
        for old, new, text in (
                ('x="2" y="8"', 'x="20" y="8"', "walls/door: x 2 → 20"),
                ('x="2" y="8"', 'x="0" y="8"', "walls/door: x 2 → 0"),
                ('"door"', '"gate"', "walls/gate: name walls/door → walls/gate"),
                ('"door"', '"door" rotation="90"', "walls/door: rotation none → 90"),
                ('"door"', '"door" visible="0"', "walls/door: visible none → false"),
                ('"walls"', '"walls" visible="0"', "walls: active true → false"),
                ('"hits" visible="0"', '"hits"', "hits: visible false → none"),
                ("two", "2", 'walls/door: note "one\\ntwo" → "one\\n2"'),
                ('value="2"', 'value="9"', "walls/door: key.uses 2 → 9"),
                ('"Key"', '"Bomb"', "walls/door: key's type Key → Bomb"),
                ("0,4.5", "0,4", "walls/object2: points [[0, 0], [3, 0], [0, 4.5]] → "
                 "[[0, 0], [3, 0], [0, 4]]"),
                ("<point/>", "<ellipse/>", "walls/spawn: shape point → ellipse"),
                ('<object id="4" name="spawn" x="30" y="3"><point/></object>', "",
                 "walls/spawn: removed"),
                ('<object id="4"', '<object id="8" name="door"/><object id="4"',
                 "walls/door: added"),
                ('x="16"', 'x="20"', "walls/coin: x 16 → 20"),
                ('value="50"', 'value="5"', "walls/chest: gold 50 → 5"),
                ('"Loot"', '"Mimic"', "walls/chest: class Loot → Mimic"),
                ("a.ogg", "b.ogg", "map: music a.ogg → b.ogg"),
                ('"1.5"', '"2"', "ground: z 1.5 → 2"),
                ('name="ground"', 'name="ground" parallaxx="2"', "ground: parallaxX none → 2"),
                ('"hits"', '"solid"', "solid: name hits → solid"),
                ("0,4,", "0,6,", "hits: tile 1,0: 4 → 6"),
                ("0,4,", f"0,{4 | 1 << 31},", "hits: tile 1,0: 4 → 4h"),
                ("0,4,0", "0,4,4", "hits: tile 2,0: 0 → 4"),
                ("1,2,", "1,4,", "ground: tile 1,0: 2 → 4"),
                ('"true"', '"false"', "cave/tile 1: solid true → false"),
                ('height="3"', 'height="2"', "cave/tile 1/collision: height 3 → 2"),
                ('"70"', '"90"',
                 "cave/tile 2: animation [[2, 100], [3, 70]] → [[2, 100], [3, 90]]"),
                ('value="3"', 'value="4"', "cave/soil/mud: drag 3 → 4")):
            with self.subTest(text):
                self.edit(old, new)
                self.assertEqual(self.texts("m.tmx"), [text])

    def test_the_object_is_outlined_where_it_was_and_where_it_is(self):
        for old, new, boxes in (('x="2" y="8"', 'x="20" y="8"', ([2, 8, 6, 5], [20, 8, 6, 5])),
                                ('x="30"', 'x="28"', ([30, 3, 1, 1], [28, 3, 1, 1])),
                                ('"coin"', '"gem"', ([16, 12, 4, 4],) * 2),
                                ("0,4,", "0,6,", ([4, 0, 4, 4],) * 2)):
            self.edit(old, new)
            cause, = self.causes("m.tmx", "--tolerance", "255")
            self.assertEqual((cause["kind"], cause["old_bounds"], cause["new_bounds"]),
                             ("data", *boxes))

    def test_what_the_editor_rewrites_is_no_change(self):
        self.write("m.tmj", SAVED)
        self.celtree("diff", "m.tmx", "m.tmj")
        moved = copy.deepcopy(SAVED)
        moved["layers"][2]["objects"][4]["x"] = 20
        self.write("m.tmj", moved)
        self.assertIn("walls/door: x 2 → 20", self.celtree("diff", "m.tmx", "m.tmj", code=1).out)

    def test_an_update_accepts_the_change_and_an_older_manifest_passes(self):
        self.edit('x="2" y="8"', 'x="20" y="8"')
        self.celtree("test", "m.tmx", "--update")
        self.celtree("test", "m.tmx")
        manifest = json.loads((self.folder / "golden/m.tmx.manifest").read_text())
        self.edit("", "")
        self.write("golden/m.tmx.manifest", json.dumps(manifest, indent=3, sort_keys=True))
        self.celtree("test", "m.tmx", code=1)
        del manifest["facts"], manifest["factsDigest"]
        self.write("golden/m.tmx.manifest", manifest)
        self.celtree("test", "m.tmx")
        self.celtree("test", "m.tmx", "--update")
        self.edit('x="2" y="8"', 'x="3" y="8"')
        self.celtree("test", "m.tmx", code=1)

    def test_a_scene_that_includes_the_map_fails_in_the_same_group(self):
        self.write("in/s.json", scene({"type": "scene", "file": "../m.tmx", "x": 5, "scaleY": 2}))
        self.celtree("test", "in", "--update")
        self.edit('x="2" y="8"', 'x="20" y="8"')
        included, own = self.causes("m.tmx", "in")
        self.assertEqual((included["text"], included["old_bounds"], included["group"]),
                         ("../m.tmx: walls/door: x 2 → 20", [7, 16, 6, 10], own["group"]))


def fields(**values):
    return [{"__identifier": name, "__value": value, "defUid": 1, "realEditorValues": []}
            for name, value in values.items()]


def game():
    door = {"__identifier": "Door", "iid": "d", "px": [4, 8], "width": 4, "height": 2,
            "__pivot": [0.5, 1], "fieldInstances": fields(locked=True, to={"cx": 1, "cy": 0})}
    made = project(level("A", ldtk_layer(placed(1, 0, 0)), worldX=0, worldY=0), level(
        "B", ldtk_layer(entityInstances=[door], **{"__identifier": "Things"}),
        ldtk_layer(intGridCsv=[0, 0, 1, 1]),
        ldtk_layer(gridTiles=[placed(2, 4, 0)], visible=False, **{"__identifier": "Marks"}),
        fieldInstances=fields(music="a"), worldX=8, worldY=0, iid="b1"))
    made["defs"]["tilesets"][0].update(identifier="Cave", customData=[{"tileId": 1, "data": "x"}],
                                       enumTags=[{"enumValueId": "Ice", "tileIds": [1]}])
    made["defs"].update(enums=[{"identifier": "Item", "values": [{"id": "Key"}]}], layers=[
        {"identifier": "Walls", "intGridValues": [{"value": 1, "identifier": "stone"}]}])
    return made


class LdtkFacts(FactTest):
    def setUp(self):
        super().setUp()
        self.edit("", "")
        self.celtree("test", "p.ldtk", "--update")

    def edit(self, old, new):
        self.write("p.ldtk", json.dumps(game()).replace(old, new))

    def test_a_change_to_a_level_fails_that_level_alone(self):
        for old, new, text, bounds in (
                ("[4, 8]", "[6, 8]", "Things/Door: x 4 → 6", [4, 6, 4, 2]),
                ("true", "false", "Things/Door: locked true → false", [2, 6, 4, 2]),
                ('"cx": 1', '"cx": 0', "Things/Door: to.cx 1 → 0", [2, 6, 4, 2]),
                ("[0, 0, 1, 1]", "[0, 0, 1, 2]", "Walls: cell 1,1: 1 → 2", [4, 4, 4, 4]),
                ("[0, 0, 1, 1]", "[0, 1, 1, 1]", "Walls: cell 1,0: 0 → 1", [4, 0, 4, 4]),
                ('"src": [4, 0]', '"src": [8, 0]', "Marks: tile 1,0: 2 → 3", [4, 0, 4, 4]),
                ('"a"', '"b"', "level: music a → b", None),
                ('"b1"', '"b2"', "level: iid b1 → b2", None),
                ('"worldX": 8', '"worldX": 16', "level: worldX 8 → 16", None)):
            with self.subTest(text):
                self.edit(old, new)
                self.assertEqual([(each["text"], each["new_bounds"])
                                  for each in self.causes("p.ldtk")], [(text, bounds)])

    def test_a_change_to_the_definitions_is_one_group(self):
        for old, new, text in (('"x"', '"y"', "Cave/tile 1: data x → y"),
                               ('"tileIds": [1]', '"tileIds": [1, 4]',
                                "Cave/tile 4: Ice none → true"),
                               ('{"id": "Key"}', "", "enums/Item/Key: removed"),
                               ("stone", "lava", "layers/Walls/value 1: name stone → lava")):
            self.edit(old, new)
            self.assertEqual([cause["group"] for cause in self.causes("p.ldtk")], [text] * 2)

    def test_what_the_editor_rewrites_is_no_change(self):
        saved = {**game(), "jsonVersion": "1.5.4", "nextUid": 99}
        self.write("p/B.ldtkl", saved["levels"][1])
        saved["levels"][1].update(layerInstances=None, externalRelPath="p/B.ldtkl", uid=5)
        self.write("p.ldtk", json.dumps(saved, sort_keys=True, indent=1))
        self.celtree("test", "p.ldtk")

    def test_two_versions_that_are_read_as_one_path_stay_apart(self):
        self.write("old.ldtk", game())
        self.edit("[4, 8]", "[6, 8]")
        self.assertIn("Things/Door: x 4 → 6",
                      self.celtree("diff", "old.ldtk", "p.ldtk", "--as", "p.ldtk", code=1).out)

    def test_a_manifest_has_nothing_of_other_levels(self):
        self.assertNotIn("Door", (self.folder / "golden/p.ldtk@A.manifest").read_text())
