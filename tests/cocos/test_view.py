import math

from project import (BLUE, GREEN, RED, UI_LAYER, ProjectTest, camera, canvas, color, component,
                     node, sprite, vector)


def widget(flags, **fields):
    return component("cc.Widget", alignFlags=flags, **fields)


def tilt(degrees):
    half = math.radians(degrees) / 2
    return vector(0, math.sin(half), 0, math.cos(half))


class Transforms(ProjectTest):
    def test_y_is_up_and_angles_turn_counter_clockwise(self):
        self.add_scene(canvas(node("a", node("b", at=(10, 0)), at=(5, 20), angle=90,
                                   lscale=vector(2, 3, 1))))
        self.assertEqual(self.worlds()["Canvas/a/b"], [0, -2, 3, 0, 55, 10])

    def test_turns_out_of_the_plane_are_projected_after_they_add_up(self):
        self.add_scene(canvas(node("a", node("b", lrot=tilt(-60)), lrot=tilt(60)),
                              node("flipped", lrot=tilt(180))))
        worlds = self.worlds()
        self.assertEqual(worlds["Canvas/a"], [0.5, 0, 0, 1, 50, 50])
        self.assertEqual(worlds["Canvas/a/b"], [1, 0, 0, 1, 50, 50])
        self.assertEqual(worlds["Canvas/flipped"], [-1, 0, 0, 1, 50, 50])

    def test_skew(self):
        self.add_scene(canvas(node("a", component("cc.UISkew", skew=vector(45, 0)))))
        self.assertEqual(self.worlds()["Canvas/a"], [1, 0, -1, 1, 50, 50])

    def test_twins_keep_their_indexes_beside_a_sprite(self):
        self.add_scene(canvas(node("a", sprite(), node("b", at=(1, 0)), node("b", at=(2, 0)))))
        self.assertEqual(self.worlds()["Canvas/a/b[1]"][4], 52)


class Widgets(ProjectTest):
    def test_design_resolution_beats_the_saved_canvas(self):
        self.write("settings/v2/packages/project.json",
                   {"general": {"designResolution": {"width": 60, "height": "40"}}})
        image = self.draw(node("a", sprite()))
        self.assertEqual((image.size, self.ink(image)), ((60, 40), (20, 10, 40, 30)))

    def test_size_lays_out_for_another_screen(self):
        for fields, box in [(widget(1 | 32, top=5, right=10), (170, 5, 190, 25)),
                            (widget(8 | 32 | 4, left=0.25, isAbsLeft=False), (50, 40, 200, 60)),
                            (widget(16 | 2, horizontalCenter=7, verticalCenter=3),
                             (97, 17, 117, 37))]:
            self.add_scene(canvas(node("a", sprite(), fields, anchor=(0, 1))))
            self.assertEqual(self.ink(self.render("--size", "200x60")), box)

    def test_target_may_be_a_far_ancestor(self):
        pin = widget(8)
        top = canvas(node("holder", node("a", sprite(), pin), at=(30, 0), lscale=vector(2, 2, 1)))
        pin["_target"] = top
        self.add_scene(top)
        self.assertEqual(self.ink(self.render()), (0, 30, 40, 70))

    def stretched(self, **layout):
        cells = [node(name) for name in "abc"]
        self.add_scene(canvas(node("box", widget(45), component("cc.Layout", **layout), *cells,
                                   size=(100, 100))))
        worlds = self.worlds("--size", "60x80")
        return [worlds[f"Canvas/box/{name}"][4:] for name in "abc"]

    def test_containers_shrink_to_their_children_from_the_inside_out(self):
        def row(*children):
            return node("row", component("cc.Layout", layoutType=1, resizeMode=1), *children,
                        size=(90, 20))
        self.assertIsNone(self.ink(self.draw(row(sprite()))))
        image = self.draw(row(sprite(), row(node("a"), node("b")), node("c", active=False)))
        self.assertEqual(self.ink(image), (30, 40, 70, 60))

    def test_layouts_follow_a_widget(self):
        self.assertEqual(self.stretched(layoutType=1, paddingLeft=2, spacingX=1),
                         [[12, 40], [33, 40], [54, 40]])
        self.assertEqual(self.stretched(layoutType=2, resizeMode=2, paddingTop=20),
                         [[30, 30], [30, 50], [30, 70]])
        self.assertEqual(self.stretched(layoutType=3, spacingX=5, spacingY=2),
                         [[10, 10], [35, 10], [10, 32]])


class Cameras(ProjectTest):
    def test_camera_clears_and_draws_only_its_layers(self):
        image = self.draw(node("other", sprite(), node("ui", sprite(tint=RED), size=(4, 4)),
                               layer=1), eye=camera(color=color(BLUE)))
        self.assert_colors(image, {(42, 42): BLUE, (50, 50): RED})

    def test_node_is_drawn_only_between_the_near_and_far_planes(self):
        for z, seen in (-1, False), (0, True), (499, True), (500, False):
            image = self.draw(node("a", node("b", sprite(), lpos=vector(0, 0, z)),
                                   lscale=vector(1, 1, 2)))
            self.assertEqual(self.ink(image) is not None, seen, z)

    def test_nothing_is_drawn_outside_a_canvas(self):
        self.add_scene(canvas(), node("stray", sprite(), at=(50, 50)))
        self.assertIsNone(self.ink(self.render()))

    def test_each_camera_has_its_own_view_and_turn(self):
        eye = camera(visibility=1, orthoHeight=25, priority=1)
        world = node("World", component("cc.RenderRoot2D"),
                     node("Eye", eye, lpos=vector(500, 0, 1000)),
                     node("hero", sprite(tint=GREEN), at=(510, 0), layer=1), layer=1)
        hud = canvas(node("dot", sprite(tint=RED), at=(10, 0), size=(4, 4)),
                     eye=camera(priority=2, clearFlags=6, visibility=UI_LAYER))
        self.add_scene(hud, world)
        image = self.render()
        self.assertEqual(self.ink(image), (50, 30, 90, 70))
        self.assert_colors(image, {(60, 50): RED, (70, 50): GREEN})
