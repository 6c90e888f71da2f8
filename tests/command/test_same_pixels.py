"""Seeded scenes: every optimisation agrees with the plain route."""

import os

from command import CommandTest
from likeness import unlikeness
from random_scenes import THEMES, random_scene


class SamePixelsTest(CommandTest):
    def scenes(self, count):
        return [self.write(f"{theme}-{seed}.json", random_scene(seed, theme))
                for theme in THEMES for seed in range(count)]

    def assert_same_folders(self, first, second):
        names = sorted(os.listdir(self.folder / first))
        self.assertEqual(names, sorted(os.listdir(self.folder / second)))
        for name in names:
            with self.subTest(name):
                self.assert_same_pixels(f"{first}/{name}", f"{second}/{name}")

    def test_the_thread_count_changes_no_pixel(self):
        scenes = self.scenes(2)
        self.celtree("render", *scenes, "-o", "one", "--jobs", "1")
        self.celtree("render", *scenes, "-o", "many", "--jobs", 3 * len(scenes))
        self.assert_same_folders("one", "many")

    def test_the_portable_loops_give_the_same_bytes_as_avx2(self):
        scenes = self.scenes(4)
        self.celtree("render", *scenes, "-o", "vector")
        self.celtree("render", *scenes, "-o", "portable",
                     env={**os.environ, "CELTREE_NO_SIMD": "1"})
        self.assert_same_folders("vector", "portable")

    def test_the_fast_paths_agree_with_cairo(self):
        scenes = self.scenes(4)
        self.celtree("render", *scenes, "-o", "fast")
        self.celtree("render", *scenes, "-o", "cairo", "--cairo-only")
        for name in (f"{scene.stem}.png" for scene in scenes):
            with self.subTest(name):
                stray, shifted = unlikeness(self.folder / "cairo" / name,
                                            self.folder / "fast" / name)
                self.assertLessEqual(stray + shifted, 10)

    def test_a_frame_is_the_same_in_any_sequence_and_alone(self):
        scenes, clip = self.scenes(2), ["--animation", "go"]
        self.celtree("render", *scenes, "-o", "one", *clip, "--fps", "8", "--jobs", "1")
        for shard in ("1/3", "2/3", "3/3"):
            self.celtree("render", *scenes, "-o", "shards", *clip, "--fps", "8", "--shard", shard,
                         "--jobs", "2")
        self.assert_same_folders("one", "shards")
        for number in range(8):
            self.celtree("render", *scenes, "-o", "alone", *clip, "--time", number / 8)
            for scene in scenes:
                with self.subTest(f"{scene.stem} {number}"):
                    self.assert_same_pixels(f"alone/{scene.stem}.png",
                                            f"one/{scene.stem}-{number:04}.png")

    def test_a_round_trip_through_convert_changes_no_pixel(self):
        scenes, pose = self.scenes(2), ["--animation", "go", "--time", "0.3"]
        for scene in scenes:
            self.celtree("convert", scene, "-o", f"copies/{scene.name}")
        self.celtree("render", *scenes, "-o", "before", *pose)
        self.celtree("render", *(f"copies/{scene.name}" for scene in scenes), "-o", "after", *pose,
                     "--strict")
        self.assert_same_folders("before", "after")
