"""The tutorial's commands print the words, and make the pictures, that it shows."""

import os
import re
import subprocess

from command import CELTREE, SOURCE, CommandTest, needs

PAGE = (SOURCE / "docs/tutorial.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", PAGE)


class Tutorial(CommandTest):
    @needs("unix")
    def test_it_is_true(self):
        path = f"{os.path.dirname(CELTREE)}:{os.environ['PATH']}"
        run = subprocess.run(["sh", "-ec", "".join(blocks("sh"))], cwd=self.folder, text=True,
                             capture_output=True, env={**os.environ, "PATH": path})
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        for words in blocks("text"):
            self.assertIn(words, run.stdout)
        for made, shown in ("launch.png", "launch"), ("sheet/rocket.png", "sheet"):
            self.celtree("diff", made, SOURCE / f"docs/images/tutorial-{shown}.png",
                         "--tolerance", 2)
