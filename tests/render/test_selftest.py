"""Users compare pictures exactly, so no pixel may move while CEL_EDITION stays as it is."""

import json
import os
import re
import subprocess
from pathlib import Path

from command import CELTREE, SOURCE, CommandTest, needs

HASHES = SOURCE / "render/selftest/files/hashes.txt"
ADVICE = ("If pixels have moved since the last release, raise CEL_EDITION. Then record the hashes: "
          "build/celtree selftest --hashes > render/selftest/files/hashes.txt")


class SelftestTest(CommandTest):
    def checks(self, **options):
        return json.loads(self.celtree("selftest", "--json", **options).out)["checks"]

    def test_the_hashes_are_those_recorded(self):
        self.assertEqual(self.celtree("selftest", "--hashes").out, HASHES.read_text(), ADVICE)
        self.assertRegex(self.celtree("selftest").out, r"^\d{3} checks passed")
        self.assertEqual(os.listdir(self.folder), [])

    def test_the_portable_loops_give_the_same_pixels_and_bytes(self):
        self.assertEqual(self.checks(env={**os.environ, "CELTREE_NO_SIMD": "1"}), self.checks())

    def test_no_two_scenes_look_alike(self):
        hashes = [check["hash"] for check in self.checks()
                  if re.match("scene|blend|filter|font|decode", check["name"])]
        self.assertEqual(len(set(hashes)), len(hashes))

    @needs("build")
    def test_a_check_that_differs_is_named(self):
        line = re.search(rb"\w{16} blend/hue\n", HASHES.read_bytes())[0]
        changed = self.folder / Path(CELTREE).name
        changed.write_bytes(Path(CELTREE).read_bytes().replace(line, b"0" * 16 + line[16:]))
        changed.chmod(0o755)
        result = subprocess.run([changed, "selftest"], stdout=subprocess.PIPE, text=True)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"^FAIL blend/hue: differs\n1 of \d+ checks failed")
