import json
import random
import struct
import subprocess
import zlib

from PIL import Image

from command import CELTREE, CommandTest, chunk, has

ODD_NAME = "deep/é \"x\".PNG" if has("posix") else "deep/é 'x'.PNG"

RED, YELLOW, WHITE = (255, 0, 0, 255), (255, 200, 0, 255), (255, 255, 255, 255)


def page(size=(20, 10), panel=None):
    image = Image.new("RGB", size, "white")
    if panel is not None:
        image.paste((panel,) * 3, (4, 2, 9, 6))
    return image


class Files(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.png", page())
        self.write("b.png", page(panel=245))

    def result(self, *arguments, code):
        return json.loads(self.celtree("diff", *arguments, "--json", code=code).out)

    def test_a_missing_folder_is_named(self):
        self.assertIn("nope: does not exist", self.celtree("diff", ".", "nope", code=2).err)

    def test_a_match(self):
        self.assertEqual(self.result("a.png", "a.png", code=0),
                         {"differing": 0, "max_delta": 0, "bounds": None, "warnings": []})

    def test_a_faint_change_fails_and_is_drawn(self):
        self.assertEqual(self.result("a.png", "b.png", "-o", "new/d.png", code=1),
                         {"differing": 20, "max_delta": 10, "bounds": [4, 2, 5, 4], "warnings": []})
        self.assertEqual(sorted(self.image("new/d.png").getcolors()), [(20, RED), (180, WHITE)])

    def test_each_looseness_has_its_edge(self):
        for option, enough, short in [("--tolerance", "10", "9"), ("--threshold", ".04", ".03"),
                                      ("--ignore", "4,2,5,4", "4,2,5,3"),
                                      ("--max-pixels", "20", "19"),
                                      ("--max-pixels", "10%", "9.9%")]:
            self.celtree("diff", "a.png", "b.png", option, enough)
            self.celtree("diff", "a.png", "b.png", option, short, code=1)
        self.celtree("diff", "a.png", "b.png", "--ignore", "-9,0,15,99", "--ignore", "6,0,99,99")

    def test_excused_pixels_are_yellow(self):
        run = self.celtree("diff", "a.png", "b.png", "--tolerance", 10, "-o", "d.png")
        self.assertEqual(run.out, "same; 20 px excused\n")
        self.assertEqual(self.image("d.png").getpixel((4, 2)), YELLOW)

    def test_values_out_of_range_are_errors(self):
        for option, *values in [("--tolerance", "256", "-1", "1.5"), ("--threshold", "5", "nan"),
                                ("--ignore", "1,2,3", "1,2,0,4", "1,2,3,4,5"),
                                ("--max-pixels", "101%", "-1", "0.5", "%", "")]:
            for value in values:
                run = self.celtree("diff", "a.png", "a.png", option, value, code=2)
                self.assertIn(option, run.err)

    def test_a_change_of_size_fails_and_is_drawn(self):
        self.write("c.png", page((21, 9)))
        result = self.result("a.png", "c.png", "--max-pixels", "100%", "-o", "d.png", code=1)
        self.assertEqual((result["differing"], result["sizes"]), (29, [[20, 10], [21, 9]]))
        self.assertEqual(self.image("d.png").size, (21, 10))

    def test_streams(self):
        run = self.celtree("diff", "a.png", "-", "-o", "-", code=1,
                           stdin=(self.folder / "b.png").read_bytes())
        self.write("d.png", run.stdout)
        self.assertEqual(self.image("d.png").getpixel((4, 2)), RED)
        self.assertIn("20 px", run.err)

    def test_mistakes(self):
        for arguments, words in [("a.png", "two images"), ("a.png none.png", "none.png: no such"),
                                 ("a.png .", "is a folder"), ("- -", "stdin"),
                                 ("a.png b.png -o - --json", "stdout"),
                                 ("a.png b.png -o ./b.png", "would replace")]:
            self.assertIn(words, self.celtree("diff", *arguments.split(), code=2).err)


class Bands(CommandTest):
    """Without a diff image, plain PNG files are compared as they are read."""

    def noise(self, mode, size):
        return Image.frombytes(mode, size, bytes(self.random.choices(
            (0, 1, 90, 255), k=len(mode) * size[0] * size[1])))

    def assert_as_when_held_whole(self, *options):
        runs = [subprocess.run([CELTREE, "diff", "a.png", "b.png", *options, *picture],
                               cwd=self.folder, capture_output=True, timeout=120)
                for picture in ([], ["-o", "d.png"])]
        self.assertEqual(*((run.returncode, run.stdout, run.stderr) for run in runs))
        return runs[0].returncode

    def setUp(self):
        super().setUp()
        self.random = random.Random(1)

    def test_the_counts_are_the_same(self):
        for size in (1, 64), (7, 95), (33, 96), (301, 257):
            for mode in "RGB", "RGBA":
                image = self.noise(mode, size)
                self.write("a.png", image)
                for y in self.random.sample(range(size[1]), 2) + [size[1] - 1]:
                    image.paste(self.noise(mode, (9, 1)), (self.random.randrange(size[0]), y))
                self.write("b.png", image.convert("RGBA"))
                self.assert_as_when_held_whole("--tolerance", "1", "--max-pixels", "9")

    def test_equal_bytes_below_a_change_still_differ(self):
        # Each row repeats the one above, so that the files differ in two rows alone.
        for name, step in ("a.png", 0), ("b.png", 50):
            steps = {0: 7, 70: step, 170: -step % 256}
            rows = b"".join(bytes([2] + [steps.get(y, 0)] * 30) for y in range(300))
            self.write(name, b"\x89PNG\r\n\x1a\n"
                       + chunk(b"IHDR", struct.pack(">II5B", 10, 300, 8, 2, 0, 0, 0))
                       + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
        result = json.loads(self.celtree("diff", "a.png", "b.png", "--json", code=1).out)
        self.assertEqual(result["differing"], 10 * 100)
        self.assert_as_when_held_whole()

    def test_damage_anywhere_is_an_error(self):
        data = self.write("a.png", self.noise("RGB", (20, 70))).read_bytes()
        for place in 20, 45, len(data) // 2, len(data) - 18, len(data) - 14, len(data) - 1:
            flipped = data[:place] + bytes([data[place] ^ 4]) + data[place + 1:]
            for damaged in flipped, data[:place]:
                self.write("b.png", damaged)
                self.assertEqual(self.assert_as_when_held_whole(), 2)


class Folders(CommandTest):
    def setUp(self):
        super().setUp()
        for name in "same.png", ODD_NAME, "photo.jpg":
            self.write("old/" + name, page())
            self.write("new/" + name, page())
        self.write("old/notes.txt", "not an image")
        self.write("old/._same.png", "left by a Mac")
        if has("posix"):
            (self.folder / "old/deep/loop").symlink_to("..")

    def statuses(self, *arguments, code):
        result = json.loads(self.celtree("diff", *arguments, "--json", code=code).out)
        return {file["path"]: file["status"] for file in result["files"]
                if file["status"] != "passed"}

    def test_equal_folders_pass(self):
        self.assertEqual(self.celtree("diff", "old/", "new").out, "3 of 3 passed\n")

    def test_changed_added_and_removed_images_fail(self):
        self.write("new/" + ODD_NAME, page(panel=0))
        self.write("old/gone.png", page())
        self.write("new/fresh.webp", page())
        for _ in range(2):
            self.assertEqual(self.statuses("old", "new", "-o", "new/diffs", code=1), {
                ODD_NAME: "different", "gone.png": "removed", "fresh.webp": "added"})
        self.assertEqual([file.name for file in (self.folder / "new/diffs").rglob("*.*")],
                         [ODD_NAME.split("/")[1]])
        self.assertIn("gone.png: only in old", self.celtree("diff", "old", "new", code=1).out)

    def test_a_damaged_image_does_not_hide_the_rest(self):
        self.write("new/photo.jpg", b"junk")
        self.write("new/same.png", page(panel=0))
        self.assertEqual(self.statuses("old", "new", code=2),
                         {"photo.jpg": "error", "same.png": "different"})

    def test_nothing_to_compare_is_an_error(self):
        self.write("empty/notes.txt", "")
        self.assertIn("no PNG", self.celtree("diff", "empty", "empty", code=2).err)
