"""The base of the tests of what 0.1 left. Each gets a copy, so none can change it."""

import shutil

from command import SOURCE, CommandTest

FROZEN = SOURCE / "tests/frozen/0.1"


class FrozenTest(CommandTest):
    def setUp(self):
        super().setUp()
        for file in FROZEN.rglob("*"):
            if file.is_file():
                copy = self.folder / file.relative_to(FROZEN)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)

    def has_recorded(self, *libraries):
        """Whether these libraries are of the versions that the frozen files were made with."""
        now, then = (dict(line.split(" ", 1) for line in text.splitlines()) for text in
                     (self.celtree("--version").out, (FROZEN / "versions.txt").read_text()))
        return all(now.get(name, then[name]) == then[name] for name in libraries)
