"""Each format that `render` writes, as Pillow or Poppler reads it, against the same scene's PNG."""

import random
import shutil
import subprocess
import unittest

import numpy as np
from PIL import Image, ImageSequence

from command import CommandTest, needs, scene

PLAY = ["--animation", "go", "--fps", 10]
RAMP = {"type": "rect", "width": 96, "height": 64, "fill": {
    "type": "linear", "from": [0, 0], "to": [96, 50],
    "stops": [[0, "#f00"], [0.3, "#0f0"], [0.6, "#00f"], [1, "#fe0"]]}}
BALL = {"name": "mover", "type": "ellipse", "y": 21, "width": 20, "height": 20, "fill": "#fff"}
BOX = {"name": "mover", "type": "rect", "y": 21, "width": 9, "height": 7, "fill": "#c0ffee"}


def moving(*nodes, loop=True, key="x", values=(1, 71), **keys):
    track = {"node": "mover", "property": key, "keys": [[0, values[0]], [1, values[1]]]}
    return scene(*nodes, width=96, height=64, **keys,
                 animations={"go": {"duration": 1, "loop": loop, "tracks": [track]}})


def visible(image):
    pixels = np.array(image.convert("RGBA"), int)
    pixels[pixels[..., 3] == 0] = 0
    return pixels


class OutputTest(CommandTest):
    def frames(self, name):
        with Image.open(self.folder / name) as movie:
            return np.array([visible(frame) for frame in ImageSequence.Iterator(movie)])

    def durations(self, name):
        with Image.open(self.folder / name) as movie:
            return [frame.load() and frame.info["duration"]
                    for frame in ImageSequence.Iterator(movie)]

    def play(self, content, name, *options):
        """The frames of the file, and those that it should have."""
        self.write("a.json", content)
        self.err = self.celtree("render", "a.json", "-o", name, *PLAY, *options).err
        self.celtree("render", "a.json", "-o", "f%d.png", *PLAY)
        return self.frames(name), np.array([visible(self.image(f"f{i}.png")) for i in range(10)])

    def size(self, name):
        return (self.folder / name).stat().st_size


class Stills(OutputTest):
    def setUp(self):
        super().setUp()
        self.write("a.json", scene({**RAMP, "width": 64}, {**BALL, "x": 55}, width=96, height=64))
        self.celtree("render", "a.json", "-o", "a.png")
        self.want = self.frames("a.png")[0]

    def test_webp_loses_nothing_by_default(self):
        for options in [], ["--quality", 100], ["--compression", "small"]:
            self.celtree("render", "a.json", "-o", "a.WEBP", *options)
            self.assert_same_pixels("a.WEBP", "a.png")

    def test_quality_trades_error_for_size(self):
        for name in "a.jpg", "a.jpeg", "a.webp":
            results = []
            for quality in 10, 95:
                self.celtree("render", "a.json", "-o", name, "--quality", quality)
                error = abs(self.frames(name)[0] - self.want)[:, :64].mean()
                results.append((self.size(name), error))
            self.assertLess(results[0][0], results[1][0])
            self.assertLess(results[1][1], min(2, results[0][1]))
        np.testing.assert_array_equal(self.frames("a.webp")[0][..., 3], self.want[..., 3])

    def test_a_jpeg_is_white_where_the_scene_is_clear(self):
        self.celtree("render", "a.json", "-o", "a.jpg")
        self.assertEqual(self.image("a.jpg").getpixel((90, 3)), (255, 255, 255, 255))

    def test_quality_is_checked(self):
        for name, quality in ("a.png", 50), ("a.jpg", 0), ("a.jpg", 101), ("a.jpg", 0.5):
            run = self.celtree("render", "a.json", "-o", name, "--quality", quality, code=2)
            self.assertIn("--quality", run.err)

    def test_a_gif_keeps_256_colours(self):
        self.write("all.png", Image.frombytes("RGB", (16, 16), random.Random(1).randbytes(768)))
        self.write("a.json", scene({"type": "sprite", "image": "all.png"}, width=16, height=16))
        self.celtree("render", "a.json", "-o", "a.gif")
        self.assert_same_pixels("a.gif", "all.png")

    @unittest.skipUnless(shutil.which("pdftocairo"), "needs poppler-utils")
    @needs("linux")
    def test_a_pdf_holds_the_shapes(self):
        self.celtree("render", "a.json", "-o", "a.pdf")
        subprocess.run(["pdftocairo", "-png", "-transp", "-singlefile", "-r", "72", "a.pdf", "pdf"],
                       cwd=self.folder, check=True)
        self.assertLess(abs(self.frames("pdf.png")[0] - self.want).mean(), 1.5)
        content = (self.folder / "a.pdf").read_bytes()
        self.assertNotIn(b"/Subtype /Image", content)
        self.assertNotIn(b"CreationDate", content)

    def test_an_svg_holds_the_shapes_and_crops_to_a_node(self):
        self.celtree("render", "a.json", "-o", "a.svg", "--node", "mover", "--scale", 2)
        text = (self.folder / "a.svg").read_text()
        self.assertIn('width="40px" height="40px"', text)
        self.assertIn("<path", text)
        self.assertNotIn("<image", text)


class Bands(OutputTest):
    """A wide PNG is compressed as it is drawn, and `--compression small` never is."""

    def render(self, *nodes, **keys):
        self.write("a.json", scene(*nodes, width=700, height=200, **keys))
        self.celtree("render", "a.json", "-o", "small.png", "--compression", "small")
        for jobs in 1, 3:
            self.celtree("render", "a.json", "-o", f"{jobs}.png", "--jobs", jobs)
        self.assert_same_pixels("1.png", "small.png")
        self.assertEqual(*((self.folder / f"{jobs}.png").read_bytes() for jobs in (1, 3)))

    def test_the_pixels_are_those_of_a_whole_frame(self):
        nodes = [{**RAMP, "scaleX": 7, "scaleY": 3, "rotation": 0.1}, {**BALL, "y": 55, "blur": 3}]
        self.render(*nodes, background="#123")
        self.render(*nodes, {**BOX, "blend": "destination-out"}, background="#123")

    def test_repeats_are_still_found(self):
        self.write("n.png", Image.frombytes("RGB", (16, 200), random.Random(4).randbytes(9600)))
        self.render({"type": "sprite", "image": "n.png", "tiled": True, "width": 700},
                    background="#000")
        self.assertLess(self.size("1.png"), 0.75 * 700 * 200 * 3)


class Reading(OutputTest):
    """`celtree diff` compares what it composes with what Pillow does."""

    def test_frames_that_another_writer_stored_as_patches(self):
        frames = [Image.new("RGBA", (40, 30), "navy") for _ in range(3)]
        for number, frame in enumerate(frames):
            frame.paste("gold", (3 + 9 * number, 5, 14 + 9 * number, 22))

        def save(name, last=frames[2], **options):
            frames[0].save(self.folder / name, save_all=True, append_images=[frames[1], last],
                           duration=[30, 250, 40], loop=0, **options)
        save("want.png")
        for name, options in [("a.gif", {"interlace": True}), ("b.gif", {"disposal": 2}),
                              ("c.webp", {"lossless": True}), ("d.png", {"disposal": 1}),
                              ("e.png", {"blend": 1})]:
            save(name, **options)
            self.celtree("diff", "want.png", name)
            save(name, frames[0], **options)
            self.celtree("diff", "want.png", name, code=1)
            self.write(name, (self.folder / name).read_bytes()[:-25])
            self.assertIn("damaged", self.celtree("diff", "want.png", name, code=2).err)


class Animations(OutputTest):
    def test_lossless_formats_are_exact(self):
        for name in "a.apng", "a.webp":
            for content in moving(RAMP, BALL), moving(BALL), moving(BALL, values=(5, 5)):
                np.testing.assert_array_equal(*self.play(content, name))
                self.assertEqual(self.durations(name), [100] * 10)

    def test_a_lossy_webp_leaves_no_trail(self):
        got, want = self.play(moving(RAMP, BALL), "a.webp", "--quality", 90)
        self.assertLess(abs(got - want)[9, 21:41].mean(), 4)

    def test_a_gif_is_exact_when_the_colours_fit(self):
        np.testing.assert_array_equal(*self.play(moving(BALL, background="#123"), "a.gif"))
        self.assertEqual(self.err, "")

    def test_a_gif_is_exact_when_each_frame_fits(self):
        strip = Image.frombytes("RGB", (1, 800), random.Random(2).randbytes(2400))
        self.write("strip.png", strip)
        content = moving({"name": "mover", "type": "sprite", "image": "strip.png"}, key="y",
                         values=(0, -700), background="#000")
        np.testing.assert_array_equal(*self.play(content, "a.gif"))

    def test_pixels_of_a_gif_turn_transparent(self):
        bar = {"type": "rect", "x": 30, "width": 5, "height": 64, "fill": "red"}
        np.testing.assert_array_equal(*self.play(moving(bar, BOX), "a.gif"))
        np.testing.assert_array_equal(*self.play(moving(BOX, values=(-20, 120)), "a.gif"))

    def test_a_gif_says_that_it_lost_translucency(self):
        got, want = self.play(moving(BALL), "a.gif")
        np.testing.assert_array_equal(got[..., 3], 255 * (want[..., 3] >= 128))
        self.assertIn("translucent", self.err)

    def test_a_gif_of_many_colours_is_close_steady_and_small(self):
        got, want = self.play(moving(RAMP, BALL), "a.gif")
        self.assertLess(abs(got - want).mean(), 1)
        np.testing.assert_array_equal(got[want.sum(3) == 1020], 255)
        unchanged = (want[1:] == want[:-1]).all(3)
        np.testing.assert_array_equal(got[1:][unchanged], got[:-1][unchanged])
        self.celtree("render", "a.json", "-o", "one.gif")
        self.assertLess(self.size("a.gif"), 2.5 * self.size("one.gif"))

    def test_a_gif_of_noise_is_close(self):
        self.write("n.png", Image.frombytes("RGB", (300, 300), random.Random(3).randbytes(270000)))
        self.write("a.json", scene({"type": "sprite", "image": "n.png"}, width=300, height=300))
        self.celtree("render", "a.json", "-o", "a.gif")
        self.assertLess(abs(self.frames("a.gif") - self.frames("n.png"))[..., :3].mean(), 11)

    def test_coarse_ticks_keep_the_length(self):
        self.write("a.json", moving(RAMP, BALL))
        for name, fps, count in ("a.gif", 30, 30), ("a.gif", 60, 30), ("a.webp", 60, 60):
            self.celtree("render", "a.json", "-o", name, "--animation", "go", "--fps", fps)
            durations = self.durations(name)
            self.assertEqual((len(durations), sum(durations)), (count, 1000))

    def test_only_a_looping_clip_repeats(self):
        for loop in True, False:
            for name in "a.gif", "a.webp":
                self.play(moving(BOX, loop=loop), name)
                with Image.open(self.folder / name) as movie:
                    self.assertEqual(movie.info.get("loop") == 0, loop)

    def test_the_bytes_do_not_depend_on_threads(self):
        self.write("a.json", moving(RAMP, BALL))
        for name in "a.gif", "a.webp", "a.apng":
            files = set()
            for jobs in 1, 2, 7:
                self.celtree("render", "a.json", "-o", name, *PLAY, "--jobs", jobs)
                files.add((self.folder / name).read_bytes())
            self.assertEqual(len(files), 1)

    def test_a_clip_without_frames_needs_a_rate_or_a_time(self):
        self.write("a.json", moving(BOX))
        run = self.celtree("render", "a.json", "-o", "a.gif", "--animation", "go", code=2)
        self.assertIn("needs --fps, or --time", run.err)
        self.celtree("render", "a.json", "-o", "a.gif", "--animation", "go", "--time", 0)
        self.assertEqual(len(self.frames("a.gif")), 1)
