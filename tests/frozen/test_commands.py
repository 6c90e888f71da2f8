"""Every flag of each release gives the exit code, the JSON and the files that it gave then."""

import json

from command import CELTREE
from frozen_case import FrozenTest, for_each_release
from observe import losses, observe


def without_version(run):
    """A sheet's description may name the celtree that wrote it."""
    for file in run["files"].values():
        if isinstance(file, dict):
            file.get("meta", {}).pop("version", None)
    return run


@for_each_release
class CommandsTest(FrozenTest):
    def test_each_command_does_what_it_did(self):
        lines = (self.frozen / "commands.jsonl").read_text().splitlines()
        for run in (without_version(json.loads(line)) for line in lines):
            with self.subTest(run["arguments"]):
                seen = observe(CELTREE, run["arguments"], self.folder)
                self.assertEqual(losses(run, {"arguments": run["arguments"], **seen}), [])

    def test_a_lost_key_or_a_changed_value_is_noticed_and_a_new_key_is_not(self):
        old = {"shots": [{"ok": True, "message": "a"}]}
        self.assertEqual(losses(old, {"shots": [{"ok": True, "message": "b", "more": 1}]}), [])
        for shots in ([], [{"ok": True}], [{"ok": 1, "message": "a"}],
                      [{"ok": True, "message": {}}]):
            self.assertEqual(len(losses(old, {"shots": shots})), 1, shots)
