"""What one system makes, every other makes too, byte for byte; and accepts, and merges.

Each system leaves its work in build-packages/tests/travel. Work that is there already, from a
machine of another kind, is checked as well.
"""

import json
import re
import shutil
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor

from PIL import Image
from systems import NATIVE, RUNNABLE, TOP, WORK, celtree, command, fresh, run

sys.path.insert(0, str(TOP / "tests/support"))
from random_scenes import ART, THEMES, random_scene  # noqa: E402

TRAVEL = WORK / "travel"
SUITE = ["test", "scenes", "--also", "aseprite,tiled", "--no-strict"]
SHARDS = 3
# In PowerShell the commands in a report would be quoted otherwise.
AS_IN_GIT_BASH = {"MSYSTEM": "MSYS"}
DURATION = rb'(?<="seconds": )[\d.e-]+|(?<= time=")[\d.]+'
FORMATS = "json json-array phaser aseprite plist libgdx starling godot css".split()


def write_scenes(scenes):
    unwanted = shutil.ignore_patterns("golden", "run")
    for folder in ("tests/render/scenes", "samples/lantern", "samples/block-dash"):
        shutil.copytree(TOP / folder, scenes / folder.split("/")[-1], ignore=unwanted)
    (scenes / "zufällig 乱").mkdir()
    for theme in THEMES:
        for seed in range(6):
            text = json.dumps(random_scene(seed, theme))
            text = text.replace(json.dumps(str(ART))[1:-1], "../block-dash/art").replace(
                "art\\\\", "art/"
            )
            (scenes / f"zufällig 乱/{theme}-{seed}.json").write_bytes(text.encode())


def record(platform):
    folder = fresh(TRAVEL / platform)
    # Reports name files from the top of their checkout. An upload would drop an empty folder.
    (folder / ".git").mkdir()
    (folder / ".git/HEAD").write_bytes(b"ref: refs/heads/main\n")
    write_scenes(folder / "scenes")
    lantern, hero = "scenes/lantern/night.json", "scenes/block-dash/block-dash.json"
    jobs = [
        [*SUITE, "--update"],
        *(
            [*SUITE, "--shard", f"{i}/{SHARDS}", "--report", f"shards/{i}"]
            for i in range(1, SHARDS + 1)
        ),
        *(
            [
                "pack",
                "scenes/block-dash/art",
                "scenes/lantern/keeper.aseprite",
                "--rotate" if name == "json" else "--no-trim",
                "--format",
                name,
                "-o",
                f"sheets/{name}/sheet.png",
            ]
            for name in FORMATS
        ),
        [
            "pack",
            hero,
            "--node",
            "hero",
            "--fps",
            "12",
            "--scale",
            "1,1.5",
            "--colors",
            "64",
            "-o",
            "sheets/hero.png",
        ],
        *(
            ["render", hero, "-o", f"pictures/still.{kind}"]
            for kind in ("png", "jpg", "webp", "svg")
        ),
        *(
            ["render", lantern, "--animation", "cross", "--fps", "4", "-o", f"pictures/clip.{kind}"]
            for kind in ("gif", "apng", "webp")
        ),
    ]
    for job in jobs:
        celtree(platform, *job, cwd=folder, env=AS_IN_GIT_BASH)
    celtree(
        platform,
        "test",
        hero,
        "--set",
        "hero.x=192",
        "--report",
        "failed",
        "--junit",
        "failed/junit.xml",
        cwd=folder,
        env=AS_IN_GIT_BASH,
        status=1,
    )
    # Cairo names a PDF's font subsets by a hash in a long, which is shorter on Windows.
    checks = json.loads(celtree(platform, "selftest", "--json", cwd=folder)[0])["checks"]
    checks = [check for check in checks if check["name"] != "bytes/vector.pdf"]
    (folder / "selftest.json").write_bytes(json.dumps(checks).encode())


def timeless(file):
    """Only these two kinds of file say how long a shot took."""
    is_timed = file.name in ("junit.xml", "celtree-results.json")
    return re.sub(DURATION, b"", file.read_bytes()) if is_timed else file.read_bytes()


def files(folder):
    return {
        file.relative_to(folder).as_posix(): timeless(file)
        for file in folder.rglob("*")
        if file.is_file()
    }


class Travel(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        for platform in RUNNABLE:
            celtree(platform, "--version")
        with ThreadPoolExecutor() as pool:
            list(pool.map(record, RUNNABLE))
        cls.makers = sorted(TRAVEL.iterdir())

    def copy(self, maker):
        return shutil.copytree(maker, fresh(WORK / "visit"), dirs_exist_ok=True)

    def test_every_system_writes_the_same_bytes(self):
        self.assertGreater(len(self.makers), 1)
        first = files(self.makers[0])
        self.assertGreater(sum(name.endswith(".manifest") for name in first), 80)
        for maker in self.makers[1:]:
            with self.subTest(maker.name):
                other = files(maker)
                self.assertEqual(
                    [
                        name
                        for name in sorted({*first, *other})
                        if first.get(name) != other.get(name)
                    ],
                    [],
                )

    def test_work_passes_on_another_system_after_git_has_added_carriage_returns(self):
        for platform in RUNNABLE:
            maker = self.makers[self.makers.index(TRAVEL / platform) - 1]
            with self.subTest(made=maker.name, checked=platform):
                folder = self.copy(maker)
                for name, content in files(folder).items():
                    if b"\0" not in content:
                        (folder / name).write_bytes(content.replace(b"\n", b"\r\n"))
                before = files(folder)
                celtree(platform, *SUITE, cwd=folder)
                celtree(platform, *SUITE, "--update", cwd=folder)
                celtree(
                    platform,
                    "pack",
                    "scenes/block-dash/art",
                    "scenes/lantern/keeper.aseprite",
                    "--no-trim",
                    "--format",
                    "libgdx",
                    "-o",
                    "sheets/libgdx/sheet.png",
                    "--check",
                    cwd=folder,
                )
                self.assertTrue(files(folder) == before)
                said, _ = celtree(
                    platform,
                    "test",
                    "scenes/block-dash/block-dash.json",
                    "--set",
                    "hero.x=190.1",
                    cwd=folder,
                    status=1,
                )
                self.assertIn("hero: x 190 → 190.1", said)

    def test_shards_of_different_systems_merge(self):
        folder, shards = self.copy(self.makers[0]), []
        for i in range(1, SHARDS + 1):
            shards.append(f"../travel/{self.makers[i % len(self.makers)].name}/shards/{i}")
        whole = celtree(RUNNABLE[0], *SUITE, cwd=folder)[0].splitlines()[-1]
        for platform in RUNNABLE:
            with self.subTest(platform):
                said, _ = celtree(platform, "merge", *shards, cwd=folder)
                self.assertEqual(said.splitlines()[-1], whole)
                celtree(platform, "merge", *shards[1:], cwd=folder, status=2)

    @unittest.skipIf(NATIVE, "it needs a root without librsvg")
    def test_an_svg_is_drawn_by_the_machine_s_librsvg_or_says_how_to_get_it(self):
        folder = fresh(WORK / "visit")
        (folder / "a.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1">'
            '<rect width="1" height="1" fill="#123456"/></svg>'
        )
        for kind in ("pdf", "png"):
            run(command("linux-x64"), "render", "a.svg", "-o", f"a.{kind}", cwd=folder)
        pixels = list(Image.open(folder / "a.png").convert("RGBA").getdata())
        self.assertEqual(pixels, [(0x12, 0x34, 0x56, 255), (0, 0, 0, 0)])
        for platform in RUNNABLE:
            _, said = celtree(platform, "render", "a.svg", "-o", "b.png", cwd=folder, status=2)
            self.assertRegex(said, "Install it with .*librsvg")

    def test_the_command_says_nothing_of_fonts_that_a_machine_lacks(self):
        scene = {
            "width": 80,
            "height": 30,
            "root": {
                "children": [
                    {"type": "text", "text": "Hi", "y": 20, "font": "20px 'No Such Family', serif"}
                ]
            },
        }
        (fresh(WORK / "visit") / "text.json").write_text(json.dumps(scene))
        for platform in RUNNABLE:
            with self.subTest(platform):
                self.assertNotIn(
                    "Fontconfig",
                    celtree(platform, "render", "visit/text.json", "-o", "visit/text.png")[1],
                )
