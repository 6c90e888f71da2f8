"""Both libraries keep the ABI of each release, and a program written for it runs."""

import os
import platform
import shutil
import subprocess

from abi import LIBRARIES, breaks, compile_client, describe
from command import SOURCE, CommandTest
from frozen_case import BUILD, RELEASES, FrozenTest, for_each_release


class AbiTest(CommandTest):
    def setUp(self):
        super().setUp()
        if platform.machine() != "x86_64":
            self.skipTest("the ABI was recorded on x86-64")
        if not shutil.which("abidiff") and "CI" not in os.environ:
            self.skipTest("abidiff is not installed")

    def breaks(self, part, source=SOURCE, frozen=RELEASES[0]):
        return breaks(frozen / f"{LIBRARIES[part]}.abi",
                      describe(source, BUILD, part, self.folder), self.folder)

    def breaks_after(self, *edits):
        """Edits a copy of the headers of 0.1, which stay as they are while today's change."""
        headers = self.folder / "edited/render/celtree"
        texts = {file.name: file.read_text() for file in RELEASES[0].glob("include/celtree/*.h")}
        for old, new in edits:
            self.assertTrue(any(old in text for text in texts.values()), old)
            texts = {name: text.replace(old, new) for name, text in texts.items()}
        for name, text in texts.items():
            self.write(headers / name, text)
        return self.breaks("render", self.folder / "edited")

    def test_neither_library_breaks_it(self):
        for frozen in RELEASES:
            for part in LIBRARIES:
                report = self.breaks(part, frozen=frozen)
                self.assertFalse(report, report)

    def test_additions_are_allowed(self):
        self.assertEqual(self.breaks_after(
            ("} cel_context_t;", "int more; } cel_context_t;"),
            ("} cel_shot_t;", "int more; } cel_shot_t;"),
            ("} cel_turn_t;", ", CEL_TURN_MORE } cel_turn_t;")), "")

    def test_breaks_are_caught(self):
        grown = ("} cel_pack_options_t;", "int more; } cel_pack_options_t;")
        for name, *edits in [
                ("cel_rect", ("} cel_rect_t;", "int more; } cel_rect_t;")),
                ("cel_render_options", ("bool node_background;", "bool node_background, more;")),
                ("cel_pack_options", grown, ("int extrude;", "float extrude;")),
                ("cel_pack_options", ("int extrude;", "int more, extrude;")),
                ("cel_turn", ("CEL_TURN_NONE,", "CEL_TURN_MORE, CEL_TURN_NONE,")),
                ("cel_image_width", ("int cel_image_width(", "double cel_image_width(")),
                ("cel_image_ink", ("cel_image_ink(", "cel_image_renamed("))]:
            with self.subTest(edits):
                self.assertIn(name, self.breaks_after(*edits))


@for_each_release
class ClientTest(FrozenTest):
    def run_client(self, *includes):
        compile_client(SOURCE / "tests/frozen/client.c", includes, BUILD, self.folder / "client")
        run = subprocess.run(["./client"], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stderr)

    def test_a_program_built_with_the_old_headers_runs(self):
        self.run_client(self.frozen / "include")

    def test_its_source_still_builds_and_runs(self):
        self.run_client(SOURCE / "lib", SOURCE / "render")
