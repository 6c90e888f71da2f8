"""The reports of `celtree test`. tests/browser/report.test.mjs drives the page itself."""

import os
import re
import subprocess
from xml.etree import ElementTree

from command import CELTREE, has, needs
from golden_case import GoldenTest, box

ODD_NODE = "</script><b>&\"%s\x1b\uffff é"
ODD_SCENE = "it's [a] $(scene) <é>*" if has("posix") else "it's [a] $(scene) é&"


class Reports(GoldenTest):
    def setUp(self):
        super().setUp()
        self.put("same", box())
        self.put(ODD_SCENE, box(ODD_NODE))
        self.update()
        self.put(ODD_SCENE, box(ODD_NODE, x=1))
        self.put("new", box())

    def shell(self, command):
        path = f"{os.path.dirname(CELTREE)}:{os.environ['PATH']}"
        subprocess.run(command, shell=True, check=True, capture_output=True, cwd=self.folder,
                       env={**os.environ, "PATH": path})

    def test_json_has_the_counts_and_the_causes(self):
        report = self.results(code=1)
        self.assertEqual((report["version"], report["ok"]), (1, False))
        self.assertEqual({name for name, count in report["counts"].items() if count == 1},
                         {"passed", "different", "missing"})
        self.assertEqual(report["shots"][0]["bounds"], [0, 0, 5, 4])
        cause = report["shots"][0]["causes"][0]
        self.assertEqual([cause[key] for key in ("property", "before", "after", "new_bounds")],
                         ["x", 0, 1, [1, 0, 4, 4]])

    def test_junit_is_well_formed_whatever_the_names(self):
        self.write(os.fsdecode(b"s/z\xff.json"), "{")
        self.celtree("test", "s", "--junit", "out/junit.xml", code=2)
        suite = ElementTree.parse(self.folder / "out/junit.xml").getroot()[0]
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")],
                         ["4", "2", "1"])
        self.assertEqual([[child.tag for child in case] for case in suite],
                         [["failure"], ["failure"], [], ["error"]])
        self.assertEqual(suite[0].get("name"), f"s/{ODD_SCENE}")
        self.assertIn('<b>&"%s?? é: x 0 → 1 (8 px)', suite[0][0].text)

    def test_the_terminal_gets_no_control_characters(self):
        out = self.celtree("test", "s", code=1).out
        self.assertNotIn("\x1b", out)
        self.assertIn("3 shots: 1 passed, 1 failed, 1 without a golden", out)

    def test_the_page_is_one_file_that_loads_no_other(self):
        self.assertIn("r/index.html", self.celtree("test", "s", "--report", "r", code=1).out)
        self.assertEqual(self.files("r"), ["celtree-results.json", "index.html"])
        page = (self.folder / "r/index.html").read_text("utf-8")
        self.assertEqual(page.count("data:image/png;base64,"), 4)
        self.assertEqual(page.count("</script>"), page.count("<script"))
        self.assertIsNone(re.search(r"https?:|src=|url\(|@import", page))

    @needs("unix")
    def test_a_shots_command_accepts_that_shot_alone(self):
        self.put("s/new", box())
        for shot in self.results(code=1)["shots"][:2]:
            self.shell(shot["accept"])
        self.assertEqual([name for name, outcome in self.outcomes(code=1).items()
                          if outcome != "passed"], ["s/s/new"])

    @needs("unix")
    def test_the_runs_command_keeps_the_options_that_matter(self):
        flags = ["--gold", "my goldens", "--scale=2", "--strict", "--filter", "n*"]
        command = self.results(*flags, "--junit", "j.xml", "--prune", code=1)["accept"]
        self.assertEqual(
            command, "celtree test s --gold 'my goldens' --scale=2 --strict --update --filter 'n*'")
        self.shell(command)
        self.assertIsNone(self.results(*flags)["accept"])

    def test_a_report_that_cannot_be_written_is_an_error(self):
        self.update()
        self.celtree("test", "s", "--junit", "s/same.json/junit.xml", code=2)
        self.celtree("test", "s", "--junit", "-", "--json", code=2)
