from PIL import Image
from project import (BLACK, BLUE, GREEN, RED, WHITE, ProjectTest, color, component, node, quarters,
                     sprite, vector)


class Sprites(ProjectTest):
    def setUp(self):
        super().setUp()
        self.frame = self.add_frame("art/quarters.png", quarters())

    def show(self, frame=None, size=(20, 20), **fields):
        return self.draw(node("s", sprite(frame or self.frame, **fields), size=size))

    def assert_upright(self, image):
        self.assert_colors(image, {(45, 45): RED, (55, 45): GREEN, (45, 55): BLUE, (55, 55): WHITE})

    def test_image_is_upright_and_fills_the_saved_size(self):
        image = self.show()
        self.assert_upright(image)
        self.assertEqual(self.ink(image), (40, 40, 60, 60))

    def test_anchor_counts_from_the_bottom_left(self):
        image = self.draw(node("s", sprite(), at=(10, 20), anchor=(0, 0)))
        self.assertEqual(self.ink(image), (60, 10, 80, 30))

    def test_rotated_frame_is_turned_back(self):
        page = Image.new("RGBA", (12, 20))
        page.paste(quarters().resize((16, 8), Image.NEAREST).rotate(-90, expand=True), (3, 2))
        self.assert_upright(self.show(self.add_frame("page.png", page, rotated=True, trimX=3,
                                                     trimY=2, width=16, height=8)))

    def test_margins_return_only_outside_trimmed_mode(self):
        frame = self.add_frame("cut.png", quarters(), rawWidth=20, rawHeight=20, offsetX=4,
                               offsetY=2)
        self.assertEqual(self.ink(self.show(frame)), (40, 40, 60, 60))
        self.assertEqual(self.ink(self.show(frame, isTrimmedMode=False)), (50, 44, 58, 52))

    def test_slices_keep_their_corners(self):
        frame = self.add_frame("panel.png", quarters(), borderLeft=4, borderTop=4, borderRight=1,
                               borderBottom=1)
        self.assert_colors(self.show(frame, (40, 40), type=1),
                           {(33, 33): RED, (34, 33): GREEN, (33, 34): BLUE, (34, 34): WHITE})

    def test_tiles_start_at_the_bottom_left(self):
        image = self.show(type=2)
        self.assert_colors(image, {(41, 58): BLUE, (41, 54): RED, (41, 41): BLUE, (58, 58): BLUE})
        self.assertEqual(self.ink(image), (40, 40, 60, 60))

    def test_tiles_keep_their_top_border(self):
        frame = self.add_frame("wall.png", quarters(), borderTop=2)
        self.assert_colors(self.show(frame, type=2, size=(8, 16)),
                           {(47, 43): RED, (47, 44): BLUE, (47, 46): RED, (47, 57): BLUE})

    def test_bar_fills_crop(self):
        for fields, box in [(dict(fillStart=0.25, fillRange=0.5), (45, 40, 55, 60)),
                            (dict(fillStart=1, fillRange=-0.25), (55, 40, 60, 60)),
                            (dict(fillType=1, fillRange=0.25), (40, 55, 60, 60)), ({}, None)]:
            self.assertEqual(self.ink(self.show(type=3, **fields)), box)

    def test_radial_fill_turns_counter_clockwise(self):
        radial = dict(type=3, fillType=2, fillCenter=vector(0.5, 0.5))
        self.assertEqual(self.ink(self.show(fillRange=0.25, **radial)), (50, 40, 60, 50))
        self.assertEqual(self.ink(self.show(fillRange=-0.25, **radial)), (50, 50, 60, 60))
        self.assert_upright(self.show(fillRange=1, **radial))

    def test_colour_multiplies_the_grey(self):
        self.assert_colors(self.show(useGrayscale=True, tint=(255, 0, 255, 255)),
                           {(45, 45): (54, 0, 54, 255), (55, 45): (182, 0, 182, 255)})

    def test_alpha_reaches_children_and_colour_does_not(self):
        image = self.draw(node("a", sprite(tint=(255, 0, 0, 128)),
                               component("cc.UIOpacity", opacity=128),
                               node("b", sprite(), at=(30, 0))))
        self.assert_colors(image, {(50, 50): (64, 0, 0, 255), (80, 50): (64, 64, 64, 255)})

    def test_additive_blending_leaves_children_alone(self):
        glow = node("glow", sprite(tint=GREEN, dstBlendFactor=1),
                    node("dot", sprite(tint=BLUE), size=(4, 4)))
        self.assert_colors(self.draw(node("base", sprite(tint=RED)), glow),
                           {(42, 42): (255, 255, 0, 255), (50, 50): BLUE})

    def test_disabled_sprite_hides_only_itself(self):
        image = self.draw(node("a", sprite(enabled=False), node("b", sprite(), size=(4, 4))),
                          node("off", node("c", sprite()), active=False))
        self.assertEqual(self.ink(image), (48, 48, 52, 52))

    def test_button_gives_its_target_the_normal_colour(self):
        face = node("face", sprite())
        button = component("cc.Button", transition=1, normalColor=color(RED), target=face)
        self.assert_colors(self.draw(node("button", button, face)), {(50, 50): RED})

    def test_built_in_button_has_a_stand_in(self):
        image = self.show("20835ba4-6145-4fbc-a58a-051ce700aa3e@f9941", (80, 40), type=1)
        self.assert_colors(image, {(50, 50): (218, 218, 218, 255), (10, 30): BLACK}, 12)
        self.assertEqual(self.ink(image), (10, 30, 90, 70))


class Masks(ProjectTest):
    def cut(self, *extra, **fields):
        return self.draw(node("m", component("cc.Mask", **fields), *extra,
                              node("wide", sprite(tint=RED), size=(60, 60))))

    def test_rectangle_and_ellipse(self):
        self.assertEqual(self.ink(self.cut()), (40, 40, 60, 60))
        self.assert_colors(self.cut(type=1), {(41, 41): BLACK, (50, 41): RED})

    def test_inverted(self):
        self.assert_colors(self.cut(inverted=True), {(50, 50): BLACK, (30, 50): RED})

    def test_image_is_a_hard_stencil_and_is_not_shown(self):
        stencil = Image.new("RGBA", (2, 1))
        stencil.putdata([(0, 255, 0, 100), (0, 255, 0, 160)])
        image = self.cut(sprite(self.add_frame("m.png", stencil)), type=3, alphaThreshold=0.5)
        self.assert_colors(image, {(45, 50): BLACK, (55, 50): RED, (65, 50): BLACK})
