"""celtree test on a Cocos project."""

import json

from project import ProjectTest, node, quarters, sprite, thing


class Goldens(ProjectTest):
    def put(self, x=10):
        self.add_prefab("stone", node("stone", sprite(self.frame), thing("cc.ParticleSystem2D"),
                                      node("chip", sprite(self.frame), at=(x, 0))))

    def setUp(self):
        super().setUp()
        self.frame = self.add_frame("art/rock.png", quarters())
        self.put()
        self.celtree("test", "assets", "--update")

    def test_a_missing_asset_fails_by_name(self):
        for name in "rock.png", "rock.png.meta":
            (self.folder / "assets/art" / name).unlink()
            self.assertIn("art/rock.png", self.celtree("test", "assets", "--update", code=2).out)

    def test_a_filter_needs_no_extension(self):
        self.assertIn("1 passed", self.celtree("test", "assets", "--filter", "stone").out)

    def test_the_edit_comes_before_the_framing_that_follows_from_it(self):
        self.put(x=-30)
        shot = json.loads(self.celtree("test", "assets", "--json", code=1).out)["shots"][0]
        self.assertGreater(len(shot["causes"]), 1)
        self.assertEqual(shot["causes"][0]["subject"], "stone/chip")

    def test_a_files_name_excuses_nothing(self):
        self.add_prefab("scripts are not run", node("a", sprite("0" * 36)))
        run = json.loads(self.celtree("test", "assets", "--update", "--json", code=2).out)
        self.assertEqual([(warning["code"], warning["file"]) for warning in run["warnings"]],
                         [("missing-asset", "assets/scripts are not run.prefab"),
                          ("not-shown", "assets/stone.prefab")])

    def test_an_included_prefab_is_drawn_and_excused_as_by_itself(self):
        self.celtree("render", "assets/stone.prefab", "-o", "alone.png")
        width, height = self.image("alone.png").size
        stone = {"type": "scene", "file": "../assets/stone.prefab"}
        self.write("host/a.json", {"width": width, "height": height, "root": {"children": [
            {**stone, "active": False}, stone]}})
        self.celtree("test", "host", "--update")
        self.assert_same_pixels("host/golden/a.png", "alone.png")
        self.assertEqual(self.celtree("convert", "host/a.json", "-o", "-").out.count(".prefab"), 2)
