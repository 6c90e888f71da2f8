"""celtree beside Chromium's Canvas2D. Set KEEP to a folder to keep the scenes and pictures."""

import os
import subprocess
from pathlib import Path

from command import SOURCE, CommandTest
from likeness import unlikeness
from random_scenes import THEMES, random_scene

SEEDS = range(int(os.environ.get("SEEDS", 12)))
# Stray and shifted pixels. Chromium draws glyphs from hinted, thickened bitmaps.
LIMITS, TEXT_LIMITS = (50, 150), (150, 3200)
# It also measures curves along coarse chords, so its dashes drift by up to a pixel.
THEME_LIMITS = {"text": TEXT_LIMITS, "strokes": (50, 300)}


class Canvas2DTest(CommandTest):
    def compare(self, scenes, limits, *options):
        if "KEEP" in os.environ:
            self.folder = Path(os.environ["KEEP"])
        files = [self.write(f"{name}.json", scene) if isinstance(scene, dict) else scene
                 for name, scene in scenes.items()]
        self.celtree("render", *files, "-o", "celtree", *options)
        subprocess.run(["node", SOURCE / "tests/browser/render.mjs", "-o", "chromium", *files,
                        *options], cwd=self.folder, check=True)
        for file in files:
            counts = unlikeness(*(self.folder / side / f"{file.stem}.png"
                                  for side in ("chromium", "celtree")))
            with self.subTest(file.stem):
                self.assertTrue(counts[0] <= limits[0] and counts[1] <= limits[1], counts)

    def test_random_scenes(self):
        for theme in THEMES:
            scenes = {f"{theme}-{seed}": random_scene(seed, theme) for seed in SEEDS}
            self.compare(scenes, THEME_LIMITS.get(theme, LIMITS))

    def test_random_poses_at_another_scale(self):
        scenes = {f"posed-{seed}": random_scene(seed, "layers") for seed in SEEDS}
        self.compare(scenes, LIMITS, "--animation", "go", "--time", "0.3", "--scale", "1.37")

    def test_samples(self):
        samples = SOURCE / "samples/block-dash"
        self.compare({"art": samples / "art.json"}, LIMITS)
        self.compare({"paints": SOURCE / "samples/paints.json"}, TEXT_LIMITS)
        self.compare({"game": samples / "block-dash.json"}, TEXT_LIMITS,
                     "--animation", "run", "--time", "0.2")
