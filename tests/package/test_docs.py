"""Runs the examples of the README and docs/: `sh` blocks in order, and `c` blocks as programs."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from command import CELTREE, SOURCE, CommandTest

BUILD = Path(os.environ["BUILD_DIR"])
PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text())


class DocsTest(CommandTest):
    def run_in(self, folder, *command, **options):
        environment = {**os.environ, "PATH": f"{Path(CELTREE).parent}:{os.environ['PATH']}",
                       "LD_LIBRARY_PATH": f"{BUILD}/lib/.libs:{BUILD}/render/.libs",
                       "CELTREE_UPDATE": "1"}
        run = subprocess.run(command, cwd=folder, env=environment, text=True, capture_output=True,
                             **options)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)

    def compile_and_run(self, folder, source):
        flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "cairo", "check"],
                                        text=True)
        self.run_in(folder, *shlex.split(os.environ["CC"] + " " + os.environ["CFLAGS"]), "-Wall",
                    "-Werror", f"-I{SOURCE}/lib", f"-I{SOURCE}/render", "-xc", "-", "-o", "example",
                    f"-L{BUILD}/lib/.libs", f"-L{BUILD}/render/.libs", "-lceltree-render",
                    "-lceltree", *flags.split(), "-lm", input=source)
        self.run_in(folder, "./example")

    def test_the_examples_run(self):
        for page in PAGES:
            with self.subTest(page.name):
                folder = self.folder / page.stem
                for file in (SOURCE / "samples").rglob("*.*"):
                    copy = folder / file.relative_to(SOURCE)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, copy)
                for script in blocks(page, "sh"):
                    self.run_in(folder, "sh", "-ec", script)
                for source in blocks(page, "c"):
                    self.compile_and_run(folder, source)

    def test_the_c_samples_run(self):
        for sample in sorted((SOURCE / "samples").glob("*.c")):
            with self.subTest(sample.name):
                self.compile_and_run(self.folder, sample.read_text())

    def test_the_scene_formats_example_is_read_without_a_warning(self):
        self.write("a.json", json.loads(blocks(SOURCE / "docs/scene-format.md", "json")[0]))
        self.celtree("convert", "a.json", "-o", "-", "--strict")

    def test_the_manual_lists_the_code_of_every_warning(self):
        manual = (SOURCE / "docs/command.md").read_text()
        for file in [*(SOURCE / "lib").rglob("*.c"), *(SOURCE / "render").rglob("*.c")]:
            source = file.read_text()
            for code in re.findall(r'(?i)cel_\w*warn(?!_of)\w*\([^";]*"([a-z-]+)",', source):
                self.assertIn(f"`{code}`", manual, file.name)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / link).exists(), f"{page.name}: {link}")
