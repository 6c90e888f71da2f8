"""The commands in a report, run from the root of another copy of the repository."""

import shutil

from command import has, needs, scene
from report_case import LFS_POINTER, ReportTest, box


@needs("unix")
class Commands(ReportTest):
    def setUp(self):
        super().setUp()
        self.top = self.folder / "ci"
        (self.top / ".git").mkdir(parents=True)
        self.names = ["a", "it's  [b]" + "*" * has("posix"), "gone"]

    def fail_in(self, working, *arguments, update=()):
        """Gives the report of a change, and leaves the changed repository in `mine` alone."""
        for name in self.names:
            self.write(f"ci/game/s/{name}.json", scene(box(name)))
        self.celtree("test", *arguments, "--update", cwd=self.folder / working)
        for name in self.names:
            self.write(f"ci/game/s/{name}.json", scene(box(name, x=1), width=33))
        (self.top / "game/s/gone.json").unlink()
        self.celtree("test", *arguments, *update, "--report", self.folder / "r",
                     cwd=self.folder / working, code=1)
        shutil.rmtree(self.folder / "mine", ignore_errors=True)
        self.top.rename(self.folder / "mine")
        (self.top / ".git").mkdir(parents=True)
        return self.block("r", "run")

    def summary(self, *arguments, code=0):
        return self.celtree("test", "game/s", *arguments, cwd=self.folder / "mine", code=code).out

    def test_they_work_however_the_run_named_its_paths(self):
        mirror = ["--goldens", "game/linux"]
        for working, arguments, options in [
                ("ci", ["game/s"], []), ("ci", ["."], []), ("ci/game", ["s/"], []),
                ("ci/game/s", [".", "--root", ".."], []), (".", [self.top / "game/s"], []),
                ("ci", [self.top], []), ("ci/game", ["s", "--goldens", "linux"], mirror),
                (".", ["ci/game", f"--gold={self.top}/game/linux"], mirror)]:
            with self.subTest(arguments):
                run = self.fail_in(working, *arguments)
                self.shell(run["shots"][1]["accept"], "mine")
                self.assertIn("1 passed, 1 failed", self.summary(*options, code=1))
                self.shell(run["accept"], "mine")
                self.assertEqual(self.summary(*options), "2 shots: 2 passed\n")

    def test_a_filter_selects_the_same_shots_from_the_root(self):
        run = self.fail_in("ci/game", "s", update=["--filter", "./s/a"])
        self.shell(run["accept"], "mine")
        self.assertIn("1 passed, 1 failed", self.summary(code=1))

    def test_a_removed_shot_has_its_picture_and_a_command(self):
        run = self.fail_in("ci/game", "s")
        self.assertEqual(list(self.block("r", f"pictures-{run['stale'][0]['pictures']}")),
                         ["expected"])
        self.shell(run["stale"][0]["accept"], "mine")
        self.assertEqual({name.split(".")[0] for name in self.files("mine/game/s/golden")},
                         set(self.names[:2]))

    def test_accepting_all_leaves_a_golden_that_was_never_shown(self):
        for name in "a", "lfs", "gone":
            self.put(name, box(name))
        self.celtree("test", "s", "--update")
        self.put("a", box("a", x=1))
        (self.folder / "s/gone.json").unlink()
        pointer = self.write("s/golden/lfs.png", LFS_POINTER)
        out = self.celtree("test", "s", "--report", "r", code=2).out
        self.assertIn("--update --filter ./s/golden/a.png\n", out)
        self.shell(self.block("r", "run")["accept"])
        self.assertEqual(pointer.read_text(), LFS_POINTER)
        out = self.celtree("test", "s", code=2).out
        self.assertIn("1 passed, 1 broken", out)
        self.assertNotIn("gone", out)

    def test_a_renamed_shots_command_moves_its_golden(self):
        self.put("old", box())
        self.celtree("test", "s", "--update")
        (self.folder / "s/old.json").rename(self.folder / "s/new.json")
        out = self.celtree("test", "s", "--report", "r", "--markdown", "m.md", code=1).out
        self.assertIn("RENAMED s/new", out)
        self.assertIn("1 shot: 1 renamed", out)
        self.assertIn("#### Renamed (1)", (self.folder / "m.md").read_text())
        self.shell(self.block("r", "run")["shots"][0]["accept"])
        self.assertEqual(set(self.files("s/golden")), {"new.png", "new.manifest"})
