"""Measures a project of 10,000 sprites in 50 sheets, and one sheet beside PixiJS's AssetPack.

usage: sheets.py BUILD-FOLDER [FOLDER-WITH-ASSETPACK]
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

CELTREE = Path(sys.argv[1]).resolve() / "celtree"
ASSETPACK = """
import {AssetPack} from "@assetpack/core";
import {compress} from "@assetpack/core/image";
import {texturePacker} from "@assetpack/core/texture-packer";
const [entry, output] = process.argv.slice(1);
await new AssetPack({entry, output, cache: false, logLevel: "error", pipes: [
  texturePacker({resolutionOptions: {resolutions: {default: 1}}}), compress()]}).run();
"""


def paint(path: Path, chance: random.Random) -> None:
    """Shaded shapes with smooth edges, in a transparent margin."""
    width, height = chance.randrange(32, 128), chance.randrange(32, 128)
    image = Image.new("RGBA", (2 * width, 2 * height))
    for inset in range(8, min(width, height), 12):
        colour = tuple(chance.randrange(8) * 32 for _ in range(3))
        ImageDraw.Draw(image).ellipse((inset, inset, 2 * width - inset, 2 * height - inset), colour)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.reduce(2).save(path, compress_level=1)


def measure(folder: Path, *command: Any) -> tuple[float, float]:
    """Seconds, and the peak of memory in megabytes."""
    with tempfile.NamedTemporaryFile("r") as report:
        subprocess.run(["time", "-f", "%e %M", "-o", report.name, *map(str, command)], cwd=folder,
                       check=True, stdout=subprocess.DEVNULL)
        seconds, kilobytes = report.read().split()
    return float(seconds), int(kilobytes) / 1024


def project(folder: Path) -> None:
    sheets = [{"inputs": f"art/{i}", "output": f"whole/{i}.png"} for i in range(50)]
    (folder / "p.json").write_text(json.dumps({"sheets": sheets}))
    parts = [measure(folder, CELTREE, "pack", f"art/{i}", "-o", f"parts/{i}.png")
             for i in range(50)]
    print("| 10,000 sprites in 50 sheets | Seconds | Peak MB |\n|---|---|---|")
    print(f"| A command for each | {sum(s for s, _ in parts):.1f} "
          f"| {max(m for _, m in parts):.0f} |")
    print("| One project | %.1f | %.0f |" % measure(folder, CELTREE, "pack", "--project", "p.json"))


def compare(folder: Path, peer: Path) -> None:
    def row(name: str, seconds: float, page: Path) -> None:
        width, height = Image.open(page).size
        print(f"| {name} | {seconds:.2f} | {width}x{height} | {page.stat().st_size / 1e3:.0f} |")

    art = folder / "entry/art{tps}"
    art.parent.mkdir()
    (folder / "art/0").rename(art)
    print("\n| 200 sprites | Seconds | Page | kB |\n|---|---|---|---|")
    for page, *more in ("a.png",), ("b.png", "--colors", "256"), ("c.webp", "--quality", "80"):
        seconds, _ = measure(folder, CELTREE, "pack", art, "--rotate", "-o", page, *more)
        row(" ".join(["celtree,", page[2:], *more]), seconds, folder / page)
    install = ["npm", "install", "--silent", "--prefix", str(peer), "@assetpack/core@1"]
    if not (peer / "node_modules/@assetpack").exists() and subprocess.run(install).returncode:
        return
    seconds, _ = measure(peer, "node", "--input-type=module", "-e", ASSETPACK, art.parent,
                         folder / "theirs")
    for kind in "png", "webp":
        row(f"AssetPack, {kind}; its time is for both", seconds, folder / f"theirs/art.{kind}")


def main() -> None:
    peer = Path(sys.argv[2]).resolve() if sys.argv[2:] else CELTREE.parent / "assetpack"
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for i in range(10000):
            paint(folder / f"art/{i % 50}/{i}x.png", chance)
        project(folder)
        compare(folder, peer)


main()
