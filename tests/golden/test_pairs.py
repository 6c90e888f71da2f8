"""A golden and its manifest change together."""

import os
import subprocess

from command import CELTREE, needs
from golden_case import GoldenTest, box


class Pairs(GoldenTest):
    def start(self, *arguments):
        return subprocess.Popen([CELTREE, "test", "s", *arguments], cwd=self.folder,
                                stdout=subprocess.DEVNULL)

    def test_a_mixed_pair_is_told_of_whether_or_not_the_shot_passes(self):
        self.put("a", box())
        self.update()
        old = (self.folder / "s/golden/a.manifest").read_bytes()
        self.update("--set", "x=5")
        self.write("s/golden/a.manifest", old)
        words = "a.manifest: was written for other pixels"
        self.assertIn(words, self.celtree("test", "s", code=1).out)
        self.assertIn(words, self.celtree("test", "s", "--set", "x=5").err)
        self.update("--set", "x=5")
        self.assertEqual(self.celtree("test", "s", "--set", "x=5").err, "")

    @needs("posix")
    def test_an_update_waits_for_a_reader(self):
        import fcntl

        self.put("a", box())
        self.update()
        before = self.stamps()
        folder = os.open(self.folder / "s/golden", os.O_RDONLY)
        fcntl.flock(folder, fcntl.LOCK_SH)
        with self.start("--update", "--set", "x=5") as run:
            try:
                self.assertRaises(subprocess.TimeoutExpired, run.wait, 0.5)
                self.assertEqual(self.stamps()["a.png"], before["a.png"])
                self.assertEqual(self.stamps()["a.manifest"], before["a.manifest"])
            finally:
                os.close(folder)
        self.assertEqual(run.returncode, 0)

    def test_runs_that_update_at_once_leave_whole_pairs(self):
        self.put("a", box("b"), test={"shots": [{"name": str(i)} for i in range(60)]})
        for turn in range(4):
            # Renaming changes no pixel, so those runs rewrite the manifest alone.
            runs = [self.start("--update", "--set", change)
                    for change in ("x=1", "x=2", f"b.name=n{turn}", f"b.name=m{turn}")]
            self.assertEqual([run.wait() for run in runs], [0] * 4)
            shots = self.results("--set", "x=9", code=1)["shots"]
            self.assertEqual({shot["message"] for shot in shots}, {None})
        self.assertEqual(len(self.files()), 120)
