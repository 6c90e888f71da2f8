"""The base of the tests of what each release left. Each gets a copy, so none can change it."""

import os
import shutil
from pathlib import Path

from command import SOURCE, CommandTest

BUILD = Path(os.environ.get("BUILD_DIR", ""))
RELEASES = sorted((SOURCE / "tests/frozen").glob("[0-9]*"))


class FrozenTest(CommandTest):
    frozen = RELEASES[-1]

    def setUp(self):
        super().setUp()
        for file in self.frozen.rglob("*"):
            if file.is_file():
                copy = self.folder / file.relative_to(self.frozen)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)

    def has_recorded(self, *libraries):
        """Whether these libraries are of the versions that the frozen files were made with."""
        now, then = (dict(line.split(" ", 1) for line in text.splitlines()) for text in
                     (self.celtree("--version").out, (self.frozen / "versions.txt").read_text()))
        return all(now.get(name, then[name]) == then[name] for name in libraries)


def for_each_release(tests):
    """Runs a class of tests on the newest release, and a copy of it on each of the others."""
    scope = vars(__import__(tests.__module__))
    for frozen in RELEASES[:-1]:
        name = f"{tests.__name__}_{frozen.name.replace('.', '_')}"
        scope[name] = type(name, (tests,), {"frozen": frozen, "__module__": tests.__module__})
    return tests
