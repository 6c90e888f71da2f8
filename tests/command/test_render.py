import io
import subprocess

from command import CELTREE, CommandTest, needs, scene
from PIL import Image

BOX = {"type": "rect", "name": "box", "x": 4, "y": 4, "width": 8, "height": 6, "fill": "red"}
SLIDE = {"go": {"duration": 1, "loop": True, "tracks": [
    {"node": "box", "property": "x", "keys": [[0, 0], [1, 20]]}]}}
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


class RenderTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.json", scene(BOX, animations=SLIDE))

    def names(self, folder):
        return sorted(file.name for file in (self.folder / folder).iterdir())

    def test_size_reframes_and_scale_multiplies(self):
        self.celtree("render", "a.json", "-o", "new/a.png", "--size", "20x15", "--scale", "2")
        self.assertEqual(self.image("new/a.png").size, (40, 30))
        self.assertEqual(self.image("new/a.png").getbbox(), (8, 8, 24, 20))

    def test_background_and_set_change_the_scene(self):
        self.celtree("render", "a.json", "-o", "a.png", "--background", "blue",
                     "--set", "box.x=20", "--set", "box.shadow.offsetY=10", "--set", "y=1")
        self.assertEqual([self.image("a.png").getpixel(at) for at in [(5, 5), (21, 5), (21, 16)]],
                         [BLUE, RED, (0, 0, 0, 255)])

    def test_a_named_camera_is_used(self):
        self.write("c.json", scene(BOX, {"type": "camera", "x": 16, "y": 16},
                                   {"type": "camera", "name": "close", "x": 8, "y": 7, "zoom": 2}))
        self.celtree("render", "c.json", "-o", "c.png", "--camera", "close")
        self.assertEqual(self.image("c.png").getbbox(), (8, 10, 24, 22))

    def test_a_node_is_cropped_to_its_ink_even_outside_the_frame(self):
        self.celtree("render", "a.json", "-o", "a.png", "--node", "box", "--set", "box.x=-500")
        self.assertEqual(self.image("a.png").getcolors(), [(48, RED)])

    def test_standard_input_and_output(self):
        run = self.celtree("render", "-", "-o", "-", stdin=(self.folder / "a.json").read_bytes())
        self.assertEqual(Image.open(io.BytesIO(run.stdout)).getpixel((5, 5)), RED)

    def test_one_bad_scene_does_not_stop_a_batch(self):
        self.write("bad.json", "{")
        self.write("z.json", scene())
        run = self.celtree("render", "a.json", "bad.json", "z.json", "-o", "out", code=2)
        self.assertIn("bad.json:1:1", run.err)
        self.assertEqual(self.names("out"), ["a.png", "z.png"])

    def test_frames_keep_their_numbers(self):
        clip = ["--animation", "go", "--fps", "10"]
        self.celtree("render", "a.json", "-o", "out", *clip, "--frames", "2..7", "--shard", "2/3")
        self.assertEqual(self.names("out"), ["a-0003.png", "a-0006.png"])
        self.assertEqual(self.image("out/a-0006.png").getbbox()[0], 12)
        self.celtree("render", "a.json", "-o", "50%s/f%02d.png", *clip, "--frames", "9")
        self.assertEqual(self.names("50%s"), ["f09.png"])

    def test_an_animated_png_holds_every_frame(self):
        self.celtree("render", "a.json", "-o", "a.apng", "--animation", "go", "--fps", "5",
                     "--jobs", "4")
        with Image.open(self.folder / "a.apng") as movie:
            self.assertEqual((movie.n_frames, movie.info["loop"]), (5, 0))
            for number in range(5):
                movie.seek(number)
                self.assertEqual(movie.convert("RGBA").getbbox()[0], 4 * number)
                self.assertEqual(movie.info["duration"], 200)

    def test_a_fast_animation_keeps_its_speed_with_frames_that_browsers_play(self):
        for fps, frames in (90, 90), (95, 47), (100, 50), (120, 60), (1000, 90):
            run = self.celtree("render", "a.json", "-o", "a.apng", "--animation", "go", "--strict",
                               "--fps", fps)
            self.assertEqual("up to 90 fps" in run.err, frames < fps)
            with Image.open(self.folder / "a.apng") as movie:
                self.assertEqual(movie.n_frames, frames)
                elapsed = 0
                for number in range(frames):
                    movie.seek(number)
                    covered = sum(movie.getpixel((x, 5))[3] for x in range(20)) / 255
                    self.assertAlmostEqual(covered, min(8, 20 - elapsed / 50), delta=0.02)
                    self.assertGreaterEqual(movie.info["duration"], 11)
                    elapsed += movie.info["duration"]
                self.assertAlmostEqual(elapsed, 1000)

    def test_a_fast_animation_that_plays_once_ends_on_its_last_frame(self):
        self.write("a.json", scene(BOX, animations={"go": {**SLIDE["go"], "loop": False}}))
        for output in "a.apng", "out":
            self.celtree("render", "a.json", "-o", output, "--animation", "go", "--fps", 120,
                         "--frames", "100..119")
        with Image.open(self.folder / "a.apng") as movie:
            movie.seek(9)
            self.assertEqual(movie.tobytes(), self.image("out/a-0119.png").tobytes())

    def test_stale_frames_are_named_and_kept(self):
        self.write("out/a-0020.txt", "mine")
        self.write("out/ab-0020.png", "mine")
        for output, first in [("out", "out/a-0004.png"), ("p/%d.png", "p/4.png"),
                              ("f%02d.png", "f04.png"), ("d%d/x.png", "d4/x.png")]:
            render = ["render", "a.json", "-o", output, "--animation", "go", "--strict", "--fps"]
            self.assertEqual(self.celtree(*render, 12).err, "")
            self.assertEqual(self.celtree(*render, 12, "--shard=1/2", "--frames=0..3").err, "")
            self.assertRegex(self.celtree(*render, 4).err, f"warning: {first}: .* 8 stale frames")
            self.assertTrue((self.folder / first).exists())

    def test_the_last_of_a_repeated_option_counts_with_a_warning(self):
        run = self.celtree("render", "a.json", "-o", "b.png", "--output", "c.png", "--strict",
                           "--animation", "stop", "--animation", "go")
        self.assertIn('--animation takes one value, so "go" replaces "stop"', run.err)
        self.assertIn('"c.png" replaces "b.png"', run.err)
        self.assertEqual(self.names("."), ["a.json", "c.png"])

    def test_a_folder_may_have_a_dot_in_its_name(self):
        for folder in "v1.2", "out.d", "new.avif/", "new.avif", "a.avif/b":
            self.celtree("render", "a.json", "-o", folder)
            self.assertEqual(self.names(folder), ["a.png"])

    @needs("linux")
    def test_shards_under_gnu_parallel_are_disjoint_and_complete(self):
        files = [self.write(f"s{i}.json", scene(BOX)).name for i in range(7)]
        subprocess.run(["parallel", "--will-cite", "-q", CELTREE, "render", *files, "-o", "out{}",
                        "--shard", "{}/3", ":::", "1", "2", "3"], cwd=self.folder, check=True)
        self.assertEqual(sorted(name for i in "123" for name in self.names(f"out{i}")),
                         [f"s{i}.png" for i in range(7)])

    def test_half_a_fade_warns(self):
        run = self.celtree("render", "a.json", "-o", "a.png", "--set", "box.fade.far=5")
        self.assertIn('without both "near" and "far"', run.err)

    def test_mistakes_are_named_and_write_nothing(self):
        self.write("sub/a.json", scene())
        for arguments, words in [
            (["sub/a.json", "-o", "out"], "would both be written to out/a.png"),
            (["-o", "out.avif"], "cannot write .avif; expected a .png, .apng, "),
            (["-o", "out.TIFF"], "cannot write .tiff"),
            (["-o", "out.json"], "expected a picture"),
            (["-o", "out.apng"], "needs --fps"),
            (["-o", "out.png", "--scale", "0"], "--scale: expected a number above 0"),
            (["-o", "out.png", "--size", "10"], "--size: expected WxH"),
            (["-o", "out.png", "--time", "1"], "--time needs --animation"),
            (["-o", "out.png", "--animation", "og"], 'the scene has "go"'),
            (["-o", "out.png", "--animation", "go", "--fps", "5"], "frames need a folder"),
            (["-o", "out", "--animation", "go", "--fps", "5", "--frames", "3..5"], "0..4"),
            (["-o", "out", "--shard", "0/2"], "--shard: expected I/N"),
            (["-o", "out.png", "--camera", "rear"], 'no camera has the name or path "rear"'),
            (["-o", "out.png", "--node", "bx"], 'the nearest is "box"'),
            (["-o", "out.png", "--set", "box.fil=red"], 'the nearest is "fill"'),
            (["-o", "out.png", "--set", "box.x=far"], "expected a number"),
        ]:
            with self.subTest(arguments):
                self.assertIn(words, self.celtree("render", "a.json", *arguments, code=2).err)
                self.assertEqual(self.names("."), ["a.json", "sub"])
