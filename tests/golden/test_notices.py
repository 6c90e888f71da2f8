"""What a passing run has left unchecked is said, and still passes."""

from golden_case import GoldenTest, box

CLIPS = {"go": {"duration": 1, "tracks": [{"node": "b", "property": "x",
                                           "keys": [[0, 0], [1, 20]]}]}}


class Notices(GoldenTest):
    def notices(self, *arguments):
        return [line.removeprefix("celtree: warning: ")
                for line in self.update(*arguments).err.splitlines()]

    def test_each_filter_that_matches_nothing_is_named(self):
        self.put("a", box())
        self.put("b", box())
        filters = [f"--filter={glob}" for glob in ("x*", "a", "s/a", "b", "y")]
        for options in ["--strict"], ["--shard", "2/2"]:
            self.assertEqual(self.notices(*filters, *options),
                             [f'the filter "{glob}" matches no shot' for glob in ("x*", "y")])

    def test_a_setting_that_overrides_the_command_line_is_named_once(self):
        for key, value, options in [
            ("tolerance", 50, "--tolerance 0"), ("tolerance", 0, "--tolerance 3"),
            ("threshold", 0.5, "--threshold 0.1"), ("threshold", 0.5, "--tolerance 0"),
            ("maxPixels", "5%", "--max-pixels 0"), ("ignoreAntialiasing", True, "--threshold 0"),
            ("strict", False, "--strict"), ("scale", 2, "--scale 1"),
            ("size", [8, 8], "--size 8x9"), ("background", "red", "--background blue"),
        ]:
            with self.subTest(key=key, options=options):
                self.put("a", box(), test={key: value, "shots": [{}, {"name": "other"}]})
                self.assertEqual(self.notices(*options.split()),
                                 [f's/a.json: test: "{key}" overrides the command line'])
                self.assertEqual(self.notices(), [])
        self.put("a", box(), test={"tolerance": 2})
        self.assertEqual(self.notices("--tolerance", 2), [])

    def test_a_clip_that_is_left_at_its_start_is_named(self):
        go = {"animation": "go"}
        for test, options, count in [
            (go, [], 1), ({"shots": [go, {**go, "scale": 2}]}, [], 1), ({}, ["--animation=go"], 1),
            (go, ["--animation=go", "--time=0.5"], 0), ({**go, "time": 0}, [], 0),
            ({"shots": [go, {**go, "time": 0.5}]}, [], 0),
        ]:
            with self.subTest(test=test, options=options):
                self.put("a", box("b"), animations=CLIPS, test=test)
                notices = self.notices("--strict", *options)
                self.assertEqual(['"go" is checked only at time 0' in line for line in notices],
                                 [True] * count)

    def test_only_options_with_one_value_warn_when_repeated(self):
        self.put("a", box("b"))
        self.assertEqual(self.notices("--set=b.x=1", "--set=b.y=1", "--ignore=0,0,1,1",
                                      "--ignore=1,1,1,1", "--scale=2", "--scale=2"), [])
        self.assertEqual(self.notices("--strict", "--scale=2", "--sca=3"),
                         ['--scale takes one value, so "3" replaces "2"'])
        self.assertEqual(self.image("s/golden/a.png").size, (96, 96))
