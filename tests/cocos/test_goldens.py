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
