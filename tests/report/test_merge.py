"""`celtree merge`, and the folders that it reads."""

import json
import re
import shutil
from base64 import b64decode
from command import has, needs
from io import BytesIO
from zlib import crc32

from PIL import Image
from report_case import LFS_POINTER, ReportTest, box, noise

RESULTS = "celtree-results.json"


def essence(file):
    """Its lines without times, and with pixels for pictures, whose PNG bytes can vary."""
    text = re.sub(r'(time="|"seconds": |"plan": ")[0-9a-f.]+', "", file.read_text("utf-8"))
    blocks = re.findall(r'(<script.* id="pictures-(\w+)">(.*)</script>\n)', text)
    for block, name, pictures in blocks:
        pixels = {key: crc32(Image.open(BytesIO(b64decode(url.split(",")[1]))).tobytes())
                  for key, url in json.loads(pictures).items()}
        text = text.replace(block, "").replace(name, str(pixels))
    return text.splitlines()


ODD_NAME = "b<i>" if has("posix") else "b&i"


@needs("unix")
class Merge(ReportTest):
    def setUp(self):
        super().setUp()
        for name in "a", ODD_NAME, "c", "gone":
            self.put(name, box(), box("other", y=9))
        self.put("many", box(), height=20, test={"shots": [{}, {"scale": 2}, {"scale": 3}]})
        self.celtree("test", "s", "--update")

    def change(self):
        self.put("a", box(x=1.25), box("other", y=9, fill="blue"))
        self.put(ODD_NAME, box(x=1.25), box("other", y=9))
        self.put("new", box(x=20), width=40)
        self.put("c", box(), box("other", y=9), height=9)
        (self.folder / "s/many.json").rename(self.folder / "s/moved.json")
        (self.folder / "s/gone.json").unlink()

    def shards(self, count, *options, to="r"):
        for i in range(1, count + 1):
            self.shell(f"celtree test s --shard {i}/{count} --report {to}{i} {' '.join(options)}"
                       " || true")
        return [f"{to}{i}" for i in range(count, 0, -1)]

    def assert_same_as_one_run(self, count, code):
        def reports(out):
            return "--report", out, "--junit", f"{out}/j.xml", "--markdown", f"{out}/m.md", "--json"

        whole = self.celtree("test", "s", *reports("whole"), code=code)
        shards = self.shards(count)
        (self.folder / "s").rename(self.folder / "away")
        merged = self.celtree("merge", *shards, *reports("merged"), code=code)
        (self.folder / "away").rename(self.folder / "s")
        self.assertEqual(merged.out, whole.out)
        self.assertEqual(sorted(merged.err.splitlines()), sorted(whole.err.splitlines()))
        for name in "index.html", "j.xml", "m.md":
            self.assertEqual(essence(self.folder / "merged" / name),
                             essence(self.folder / "whole" / name))

    def test_every_report_is_that_of_one_run(self):
        self.assert_same_as_one_run(2, code=0)
        self.change()
        for count in 1, 3, 9:
            self.assert_same_as_one_run(count, code=1)
        self.put("c", box(widht=1))
        self.put("odd", box(), test={"shot": []})
        self.assert_same_as_one_run(3, code=2)

    def test_a_run_of_nothing_fails(self):
        run = self.celtree("merge", *self.shards(2, "--filter", "nothing"), code=1)
        self.assertIn("the filter matches no shot", run.out)

    def refusal(self, *folders):
        run = self.celtree("merge", *folders, "--report", "merged", code=2)
        self.assertFalse((self.folder / "merged").exists())
        return run.err

    def test_missing_and_repeated_shards_are_named(self):
        self.shards(4)
        self.assertIn("shard 3/4 is missing", self.refusal("r1", "r2", "r4"))
        self.assertIn("shards 1/4, 3/4, 4/4 are missing", self.refusal("r2"))
        shutil.copytree(self.folder / "r2", self.folder / "again")
        self.assertIn("2/4 is repeated, in again and in r2",
                      self.refusal("r1", "r2", "again", "r4"))
        self.assertIn("r5: is not a --report folder",
                      self.refusal("r1", "r2", "r3", "r4", "r5"))

    def test_a_shard_of_another_run_is_refused(self):
        self.shards(2)
        self.assertIn("it is shard 2/3", self.refusal("r1", self.shards(3, to="x")[1]))
        for option in "--tolerance=3", "--filter=a":
            self.assertIn(option[:8], self.refusal("r1", self.shards(2, option, to="x")[0]))
        self.put("a", box(x=3))
        self.assertIn("their scenes differ", self.refusal("r1", self.shards(2, to="x")[0]))

    def test_a_shard_from_before_any_file_that_it_read_changed_is_refused(self):
        self.write("s/hero.png", noise(4, 1))
        self.write("parts/part.json", {"width": 4, "height": 4, "root": box()})
        self.put("a", {"type": "sprite", "image": "hero.png"},
                 {"type": "scene", "file": "../parts/part.json", "x": 9})
        self.celtree("test", "s", "--update")
        for name, content in [("s/hero.png", noise(4, 2)), ("s/golden/a.png", noise(32, 2)),
                              ("parts/part.json", {"width": 4, "height": 4, "root": {}}),
                              ("s/hero.png", None)]:
            self.celtree("merge", *self.shards(2))
            kept = (self.folder / name).read_bytes()
            self.write(name, content) if content else (self.folder / name).unlink()
            self.assertIn(f"r1: is out of date, since {name} has", self.refusal("r1", "r2"))
            self.write(name, kept)
        self.write("s/hero.png", LFS_POINTER)
        self.celtree("merge", "r1", "r2")

    def test_shards_that_read_two_versions_of_a_file_are_refused_without_a_checkout(self):
        for name in "a", ODD_NAME:
            self.put(name, {"type": "sprite", "image": "hero.png"})
        for seed, prefix in enumerate("rx"):
            self.write("s/hero.png", noise(4, seed))
            self.shards(2, to=prefix)
        shutil.rmtree(self.folder / "s")
        self.celtree("merge", "x1", "x2", code=1)
        self.assertIn("s/hero.png differs", self.refusal("r1", "x2"))

    def test_machines_may_differ_in_their_folders_and_threads(self):
        self.change()
        for i, machine in enumerate(["one", "other/deeper"], 1):
            top = self.folder / machine
            shutil.copytree(self.folder / "s", top / "s")
            (top / ".git").mkdir()
            self.celtree("test", top / "s", "--jobs", i, "--shard", f"{i}/2", "--report", f"r{i}",
                         code=1)
        self.shell(json.loads(self.celtree("merge", "r1", "r2", "--json", code=1).out)["accept"])
        self.celtree("test", "s")

    def test_a_damaged_report_is_refused(self):
        self.change()
        self.shards(2)
        page = (self.folder / "r1" / RESULTS).read_text()
        for old, new, message in [
                (page, "<p>mine", RESULTS), (page, page[:-50], RESULTS), (page, "[]", "damaged"),
                ('"run": ', '"x": ', "damaged"), ('results": 1', 'results": 2', "later version"),
                ('"shard": 1', '"shard": 3', "damaged"),
                ('"different", "s', '"odd", "s', "damaged"),
                ('"command": [', '"command": [1, ', "damaged"),
                ('"pictures": "', '"pictures": "../', "damaged")]:
            self.assertIn(old, page)
            self.write(f"r1/{RESULTS}", page.replace(old, new))
            self.assertIn(message, self.refusal("r1", "r2"))

    def test_the_report_never_replaces_a_shards(self):
        self.celtree("merge", *self.shards(2), "--report", "r1/", code=2)
        self.celtree("merge", "r1", "r2")

    def test_a_large_report_has_its_pictures_beside_it(self):
        self.write("s/noise.png", noise(1000, 1))
        for i in range(6):
            self.put(f"n{i}", {"type": "sprite", "image": "noise.png", "x": i},
                     width=1000, height=1000)
        self.write("merged/pictures/mine.js", "mine")
        self.celtree("merge", *self.shards(2), "--report", "merged", code=1)
        self.assertEqual(set(self.files("r1")), {"index.html", RESULTS})
        names = [shot["pictures"] for shot in self.block("merged", "run")["shots"]
                 if shot["pictures"]]
        files = self.files("merged")
        self.assertEqual(set(files), {"index.html", RESULTS, "pictures/mine.js",
                                      *(f"pictures/{name}.js" for name in names)})
        self.assertEqual(len(files), 9)
        self.assertLess(len(files["index.html"]), 100_000)

        self.celtree("merge", "merged", "--report", "again", code=1)
        self.assertTrue({**self.files("again"), "pictures/mine.js": b"mine"} == files)
        (self.folder / f"again/pictures/{names[0]}.js").unlink()
        self.assertIn(names[0], self.celtree("merge", "again", "--report", "x", code=2).err)
        self.celtree("test", "s/a.json", "--report", "merged")
        self.assertEqual(set(self.files("merged")), {"index.html", RESULTS, "pictures/mine.js"})
