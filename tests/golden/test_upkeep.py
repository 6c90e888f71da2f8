"""--update and --prune, and what they must leave alone."""

import shutil

from command import needs
from golden_case import GoldenTest, box
from PIL import Image


class Update(GoldenTest):
    def setUp(self):
        super().setUp()
        self.put("a", box("a"))
        self.put("b", box("b"))
        self.update()
        self.before = self.stamps()

    def rewritten(self):
        return sorted(name for name, stamp in self.stamps().items()
                      if stamp != self.before.get(name))

    def test_only_what_changed_is_rewritten(self):
        self.put("b", box("b", x=1))
        self.assertIn("b: x 0 → 1", self.update().out)
        self.assertEqual(self.rewritten(), ["b.manifest", "b.png"])
        self.celtree("test", "s")

    def test_a_filter_limits_it(self):
        self.put("a", box("a", x=1))
        self.put("b", box("b", x=1))
        self.update("--filter", "a")
        self.assertEqual(self.outcomes(code=1), {"s/a": "passed", "s/b": "different"})

    def test_a_change_within_tolerance_rewrites_nothing(self):
        self.put("a", box("a", fill="#fe0000"))
        self.update("--tolerance", 1)
        self.assertEqual(self.rewritten(), [])

    def test_an_invisible_change_rewrites_only_the_manifest(self):
        self.put("a", box("renamed"))
        self.update()
        self.assertEqual(self.rewritten(), ["a.manifest"])

    def test_other_library_versions_alone_rewrite_nothing(self):
        path = self.folder / "s/golden/a.manifest"
        path.write_bytes(path.read_bytes().replace(b'"cairo": "', b'"cairo": "0.')
                         .replace(b"\n", b"\r\n"))
        self.before = self.stamps()
        self.update()
        self.assertEqual(self.rewritten(), [])

    def test_a_lost_manifest_and_a_damaged_golden_are_mended(self):
        (self.folder / "s/golden/a.manifest").unlink()
        self.write("s/golden/b.png", b"\x89PNG")
        self.assertEqual(self.outcomes(code=2), {"s/a": "passed", "s/b": "error"})
        self.update()
        self.assertEqual(self.rewritten(), ["a.manifest", "b.manifest", "b.png"])
        self.assertEqual({name: stamp[2] for name, stamp in self.stamps().items()},
                         {name: stamp[2] for name, stamp in self.before.items()})

    def test_a_broken_scene_keeps_its_golden(self):
        self.put("a", box("a", x=3, colour="red"))
        self.update(code=2)
        self.assertEqual(self.rewritten(), [])

    @needs("limits")
    def test_a_full_disk_leaves_the_old_pair(self):
        import resource

        self.write("s/noise.png", Image.effect_noise((64, 64), 80))
        self.put("a", {"type": "sprite", "image": "noise.png"}, width=64, height=64)
        for room in (100, 2000):
            run = self.celtree("test", "s", "--update", code=2, preexec_fn=lambda: (
                resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))))
            self.assertIn("a.manifest" if room == 100 else "a.png", run.out)
            self.assertEqual(self.rewritten(), [])

    def test_one_change_alters_few_lines_of_the_manifest(self):
        nodes = [box(x=i) for i in range(20)]
        self.put("a", *nodes)
        self.update()
        old = self.stamps()["a.manifest"][2].splitlines()
        self.put("a", box(y=9), *nodes)
        self.update()
        new = self.stamps()["a.manifest"][2].splitlines()
        self.assertEqual(len(set(new) - set(old)), 2, "the new node and the hash of the pixels")
        self.assertNotIn(str(self.folder).encode(), b"".join(new))


class Prune(GoldenTest):
    def setUp(self):
        super().setUp()
        self.put("kept", box(), test={"shots": [{}, {"scale": 2}]})
        self.gone = self.put("gone", box())

    def stale(self, *arguments, code=0):
        return {stale["golden"]: stale["state"]
                for stale in self.results(*arguments, code=code)["stale"]}

    def test_stale_goldens_are_reported_and_then_removed(self):
        self.update()
        self.gone.unlink()
        self.put("kept", box())
        stale = ["s/golden/gone.png", "s/golden/kept@2x.png"]
        self.assertEqual(self.stale(), dict.fromkeys(stale, "prunable"))
        self.assertEqual(len(self.goldens()), 3)
        self.assertEqual(self.stale("--prune"), dict.fromkeys(stale, "pruned"))
        self.assertEqual(self.files(), ["kept.manifest", "kept.png"])

    def test_files_that_celtree_did_not_write_stay(self):
        self.update()
        self.gone.unlink()
        for name in ("gone", "sketch"):
            self.write(f"s/golden/{name}.png", Image.new("RGB", (32, 32), "blue"))
        self.write("s/golden/app.manifest", "<assembly/>")
        self.write("s/art.png", Image.new("RGB", (1, 1)))
        before = self.files("s")
        self.assertEqual(self.stale("--prune"),
                         {"s/golden/gone.png": "foreign", "s/golden/sketch.png": "foreign"})
        self.assertEqual(self.files("s"), before)

    def test_a_partial_run_prunes_nothing(self):
        self.update()
        self.gone.unlink()
        for arguments in ("s --filter kept", "s --shard 1/2", "s --shard 2/2", "s/kept.json"):
            run = self.celtree("test", "--prune", *arguments.split())
            self.assertIn("nothing is pruned", run.err)
        self.celtree("test", "--prune", "s/golden", code=1)
        self.assertEqual(len(self.goldens()), 3)

    def test_a_broken_scene_keeps_all_its_goldens(self):
        self.update()
        self.write("s/kept.json", "{")
        self.assertEqual(self.stale("--prune", code=2), {})
        self.assertEqual(len(self.goldens()), 3)

    def test_a_mirror_is_pruned_only_below_the_given_folders(self):
        self.put("sub/a", box())
        self.put("sub/deep/b", box())
        self.update("--goldens", "g")
        self.gone.unlink()
        shutil.rmtree(self.folder / "s/sub/deep")
        self.celtree("test", "s/sub", "--goldens", "g", "--prune")
        self.assertEqual(self.goldens("g/s"), ["gone.png", "kept.png", "kept@2x.png", "sub/a.png"])

    def test_a_second_set_of_goldens_stays(self):
        self.update("--goldens", "s/mac")
        self.assertEqual(self.stale("--update", "--prune"), {})
        self.assertEqual(self.stale("--goldens", "s/mac", "--prune"), {})
        self.assertEqual(len(self.goldens("s")), 6)
