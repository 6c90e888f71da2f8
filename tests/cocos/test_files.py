import json
import os

from command import needs
from project import (RED, ProjectTest, asset, canvas, component, instance, node, quarters, sprite,
                     thing)


class Files(ProjectTest):
    def messages(self, *options, code=0, file="assets/main.scene"):
        return self.celtree("render", file, "-o", "out.png", *options, code=code).err

    def test_each_kind_of_omission_is_one_warning_and_the_rest_is_drawn(self):
        self.write("assets/Player.ts", "")
        self.write("assets/Player.ts.meta", {"uuid": "a1be2022-0f27-472d-97e6-d445ac3d0df8"})
        kinds = ["a1be2AiDydHLZfm1EWsPQ34", "A", "A", "B", "C", "D", "cc.ParticleSystem2D",
                 "sp.Skeleton", "cc.MeshRenderer", "cc.Button", "cc.RigidBody2D"]
        self.add_scene(canvas(node("all", *map(thing, kinds)), instance("no-prefab"),
                              node("lost", sprite("no-frame")),
                              node("lit", sprite(tint=RED, customMaterial=asset("m")))))
        self.assertEqual([line.split("main.scene: ")[1] for line in self.messages().splitlines()], [
            "scripts are not run: Player.ts, A, B and 2 more",
            "particles are not shown: cc.ParticleSystem2D",
            "Spine and DragonBones skeletons are not shown: sp.Skeleton",
            "custom materials are not shown: lit",
            "3D content is not shown: cc.MeshRenderer",
            "assets are missing: no-prefab, no-frame"])
        self.assert_colors(self.image("out.png"), {(50, 50): RED})
        self.messages("--strict", code=2)

    def test_image_without_its_file_is_named(self):
        self.add_scene(canvas(node("a", sprite(self.add_frame("art/gone.png", quarters())))))
        os.remove(self.folder / "assets/art/gone.png")
        self.assertIn("assets are missing: art/gone.png", self.messages())

    def test_broken_meta_file_is_named_once_an_asset_is_missing(self):
        self.add_scene(canvas(node("a", sprite(self.add_frame("q.png", quarters())))))
        self.write("assets/q.png.meta", "<<<<<<< HEAD")
        self.assertIn("q.png.meta:1:1: expected JSON", self.messages())

    def test_version_2_is_refused_by_name(self):
        self.write("old.fire", [thing("cc.SceneAsset", scene={"__id__": 1}),
                                thing("cc.Scene", _trs={})])
        self.write("old.prefab", [thing("cc.Prefab", data={"__id__": 1}),
                                  thing("cc.Node", _position={})])
        for name in "old.fire", "old.prefab":
            self.assertIn("Cocos Creator 2.x", self.messages(file=name, code=2))

    def test_broken_trees_are_refused(self):
        for children, words in [([1], "cycle"), ([2, 2], "two parents"), ([9], "names no node")]:
            self.write("bad.prefab", [
                thing("cc.Prefab", data={"__id__": 1}),
                thing("cc.Node", _children=[{"__id__": i} for i in children]), thing("cc.Node")])
            self.assertIn(words, self.messages(file="bad.prefab", code=2))

    @needs("unix")
    def test_project_is_found_from_any_folder_in_it(self):
        frame = self.add_frame("图 art/q.png", quarters())
        self.add_prefab("ui/assets/deep/p", node("p", sprite(frame)))
        self.write("assets/ui/assets.meta", {"uuid": "folder"})
        os.symlink("..", self.folder / "assets/ui/loop")
        self.celtree("render", "p.prefab", "-o", self.folder / "out.png", "--strict",
                     cwd=self.folder / "assets/ui/assets/deep")
        self.assert_colors(self.image("out.png"), {(2, 2): RED})

    def test_files_as_windows_saves_them(self):
        self.draw(node("a", sprite(self.add_frame("q.png", quarters()))))
        for name in "main.scene", "q.png.meta":
            path = self.folder / "assets" / name
            text = json.dumps(json.loads(path.read_text()), indent=2).replace("\n", "\r\n")
            path.write_bytes(text.encode("utf-8-sig"))
        self.messages("--strict")
        self.assert_same_pixels("out.png", "out/direct.png")

    @needs("posix")
    def test_root_confines_links(self):
        frame = self.add_frame("secret/q.png", quarters())
        self.add_scene(canvas(node("a", sprite(frame))))
        (self.folder / "game").mkdir()
        os.rename(self.folder / "assets/secret", self.folder / "secret")
        os.rename(self.folder / "assets", self.folder / "game/assets")
        scene = "game/assets/main.scene"
        os.symlink("../../secret", self.folder / "game/assets/linked")
        self.assertEqual(self.messages(file=scene), "")
        self.assertIn("assets are missing", self.messages("--root", "game", file=scene))
        os.remove(self.folder / "game/assets/linked")
        os.rename(self.folder / "secret/q.png.meta", self.folder / "game/assets/q.png.meta")
        os.symlink("../../secret/q.png", self.folder / "game/assets/q.png")
        self.assertIn("outside the root", self.messages("--root", "game", file=scene, code=2))

    @needs("unix")
    def test_pipe_among_the_assets_is_passed_over(self):
        self.add_scene(canvas(node("a", sprite(self.add_frame("q.png", quarters())))))
        os.mkfifo(self.folder / "assets/pipe.meta")
        self.assertEqual(self.messages(), "")

    def test_goldens_stay_out_of_the_assets_and_scripts_pass(self):
        self.write("package.json", {"creator": {"version": "3.8.0"}})
        self.add_scene(canvas(node("a", sprite(), thing("Script"), component("cc.Label"))))
        self.add_prefab("p", node("p", sprite()))
        before = sorted((self.folder / "assets").rglob("*"))
        self.celtree("test", "assets", "--update")
        self.celtree("test", "assets")
        self.assertEqual(sorted((self.folder / "assets").rglob("*")), before)
        self.add_prefab("p", node("p", sprite(tint=RED)))
        self.celtree("test", "assets", code=1)
