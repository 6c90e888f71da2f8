"""The summary for a pull request."""

import re

from command import needs
from report_case import ReportTest, box


class Markdown(ReportTest):
    def summary(self, *options, code=1):
        return self.celtree("test", "s", "--markdown", "-", *options, code=code).out

    def test_each_cause_lists_all_its_shots(self):
        for name in "a10", "a2", "same":
            self.put(name, box("door"), box("key", y=9))
        self.celtree("test", "s", "--update")
        self.assertEqual(self.summary(code=0), "<!-- celtree -->\n### ✅ 3 shots: 3 passed\n")
        self.put("a10", box("door", x=1), box("key", y=9, fill="blue"))
        self.put("a2", box("door", x=1), box("key", y=9))
        self.put("new", box(x=20))
        self.assertEqual(self.summary(), """<!-- celtree -->
### ❌ 4 shots: 1 passed, 2 failed, 1 without a golden

To accept the changes, from the repository's root:

```sh
celtree test s --update
```

#### `door: x 0 → 1` (2)

- `s/a2`: 8 px
- `s/a10`: 8 px

#### `key: fill #ff0000 → #0000ff` (1)

- `s/a10`: 16 px

#### No golden yet (1)

- `s/new`
""")

    @needs("posix")
    def test_names_stay_text(self):
        for name in "@me #1 <img> *a*  |b|", "a``b`", "two\n# lines":
            self.put(name, box())
        self.assertEqual(re.findall("(?m)^- (.*)", self.summary()),
                         ["`s/@me #1 <img> *a*  |b|`", "``` s/a``b` ```", "`s/two?# lines`"])
        self.assertIn("\n````sh\n", self.summary("--filter=*\n```\n", "--filter=*"))

    def test_it_fits_a_comment_and_counts_what_it_leaves_out(self):
        def put_all(x):
            for i in range(300):
                self.put(f"{'é' * 90}{i}", box("all", x=x), box(f"{'n' * 90}{i}", x=x, y=9))

        put_all(0)
        self.celtree("test", "s", "--update")
        put_all(1)
        self.put("new", box(x=20))
        summary = self.summary()
        self.assertLess(len(summary.encode()), 65536)
        self.assertIn("#### `all: x 0 → 1` (300)", summary)
        self.assertIn("#### No golden yet (1)", summary)
        left_out = int(re.search(r"(\d+) more causes", summary)[1])
        self.assertEqual(summary.count("#### `") + left_out, 301)

    def test_it_replaces_only_a_summary(self):
        self.put("a", box())
        notes = self.write("notes.md", "# Mine")
        self.celtree("test", "s", "--markdown", notes, code=2)
        self.assertEqual(notes.read_text(), "# Mine")
        self.celtree("test", "s", "--markdown", "x", "--junit", "x", code=2)
        for _ in range(2):
            self.celtree("test", "s", "--markdown", "out/summary.md", code=1)
