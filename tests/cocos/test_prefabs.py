from project import (BLUE, GREEN, RED, ProjectTest, canvas, color, component, instance, node,
                     override, sprite, target, thing, uuid_of, vector)


class Prefabs(ProjectTest):
    def setUp(self):
        super().setUp()
        self.box = self.add_prefab("box", node("box", sprite(tint=RED, file_id="paint")))

    def test_prefab_is_framed_by_what_it_draws(self):
        self.add_prefab("pair", node("pair", node("a", sprite(), at=(-30, 5)), node("b", sprite()),
                                     node("hidden", sprite(), at=(900, 0), active=False),
                                     at=(400, 400), size=(500, 500)))
        image = self.render(file="pair.prefab")
        self.assertEqual((image.size, image.getbbox()), ((50, 25), (0, 0, 50, 25)))

    def test_mask_narrows_the_frame(self):
        self.add_prefab("list", node("list", component("cc.Mask"),
                                     node("long", sprite(), size=(10, 900))))
        self.assertEqual(self.render(file="list.prefab").size, (10, 20))

    def test_size_centres_a_prefab_or_is_its_screen(self):
        self.add_prefab("bar", node("bar", sprite(), component("cc.Widget", alignFlags=41)))
        self.assertEqual(self.render("--size", "60x40", file="box.prefab").getbbox(),
                         (20, 10, 40, 30))
        self.assertEqual(self.render("--size", "60x40", file="bar.prefab").getbbox(),
                         (0, 0, 60, 20))

    def test_overrides_touch_one_instance_by_either_name(self):
        image = self.draw(
            instance(self.box, override("box", "position", vector(-30, 0, 0)),
                     override("paint", "_color", color(GREEN)), override("gone", "_name", "x")),
            instance(self.box),
            instance(self.box, override("box", "_lpos.x", 30), override("paint", "color.b", 255),
                     override("box-box", "height", 40)))
        self.assert_colors(image, {(20, 50): GREEN, (50, 50): RED, (80, 32): (255, 0, 255, 255)})

    def test_outer_override_reaches_into_a_nested_instance(self):
        pair = self.add_prefab("pair", node(
            "pair", instance(self.box, override("paint", "_color", color(GREEN)), file_id="one"),
            instance(self.box, override("box", "_lpos", vector(30, 0, 0)),
                     override("paint", "_color", color(GREEN)), file_id="two")))
        image = self.draw(instance(pair, override("two/paint", "_color", color(BLUE))))
        self.assert_colors(image, {(50, 50): GREEN, (80, 50): BLUE})

    def test_mounted_and_removed_parts(self):
        image = self.draw(instance(
            self.box, removedComponents=[target("paint")],
            mountedChildren=[thing("cc.MountedChildrenInfo", targetInfo=target("box"),
                                   nodes=[node("extra", sprite(tint=BLUE), size=(4, 4))])],
            mountedComponents=[thing("cc.MountedComponentsInfo", targetInfo=target("box"),
                                     components=[component("cc.UIOpacity", opacity=128)])]))
        self.assertEqual(self.ink(image), (48, 48, 52, 52))
        self.assert_colors(image, {(50, 50): (0, 0, 128, 255)})

    def refusal(self, prefab):
        self.add_scene(canvas(instance(prefab)))
        return self.celtree("inspect", "assets/main.scene", code=2).err

    def test_cycle_is_refused(self):
        self.add_prefab("hen", node("hen", instance(uuid_of("egg.prefab"))))
        message = self.refusal(self.add_prefab("egg", node("egg", instance(uuid_of("hen.prefab")))))
        self.assertRegex(message, "egg.prefab.*cycle")

    def test_billions_of_nodes_are_refused_by_the_limit(self):
        prefab = self.box
        for level in range(12):
            prefab = self.add_prefab(f"l{level}", node("n", *[instance(prefab) for _ in range(10)]))
        self.assertRegex(self.refusal(prefab), "limit.*nodes|node limit")

    def test_searches_that_multiply_are_refused_by_the_limit(self):
        prefab = self.box
        for level in range(3):
            prefab = self.add_prefab(f"l{level}", node("n", *[instance(prefab) for _ in range(40)]))
        missing = [override("instance/instance/instance/gone", "_name", "") for _ in range(5000)]
        self.assertIn("node limit", self.refusal(self.add_prefab("all", node(
            "all", instance(prefab, *missing)))))

    def test_depth_counts_through_prefabs_that_are_used_twice(self):
        def chain(end):
            for _ in range(90):
                end = node("n", end)
            return end
        prefabs = [self.box]
        for level in range(5):
            prefabs.append(self.add_prefab(f"l{level}", chain(instance(prefabs[-1]))))
        self.assertIn("depth", self.refusal(self.add_prefab("all", node(
            "all", *map(instance, prefabs)))))
