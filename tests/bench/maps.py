"""Measures a map of 512x512 tiles in three layers, from TMX to PNG, beside tmxrasterizer.

usage: maps.py BUILD-FOLDER
"""

import base64
import os
import random
import shutil
import struct
import tempfile
import zlib
from pathlib import Path
from typing import Any

from bench import CELTREE, best, peak_megabytes, row, table
from PIL import Image, ImageDraw

SIDE, TILE, COLUMNS = 512, 16, 12
# The share of each layer's cells that hold a tile, and the tiles that it picks from.
LAYERS = {"ground": (1.0, range(1, 49)), "plants": (0.3, range(49, 97)),
          "roofs": (0.1, range(97, 145))}


def tileset() -> Image.Image:
    """Pixel art: solid tiles for the ground, and shapes on transparency for the rest."""
    sheet = Image.new("RGBA", (TILE * COLUMNS, TILE * COLUMNS))
    palette = [tuple(random.choices(range(256), k=3)) for _ in range(32)]
    for index in range(COLUMNS * COLUMNS):
        is_ground = index + 1 in LAYERS["ground"][1]
        tile = Image.new("RGBA", (TILE, TILE), random.choice(palette) if is_ground else 0)
        for _ in range(4):
            x, y, size = random.randrange(10), random.randrange(10), random.randint(2, 6)
            ImageDraw.Draw(tile).ellipse((x, y, x + size, y + size), random.choice(palette))
        sheet.paste(tile, (index % COLUMNS * TILE, index // COLUMNS * TILE))
    return sheet


def layer(name: str, share: float, tiles: range) -> str:
    cells = [random.choice(tiles) if random.random() < share else 0 for _ in range(SIDE * SIDE)]
    data = base64.b64encode(zlib.compress(struct.pack(f"<{len(cells)}I", *cells))).decode()
    return (f'<layer name="{name}" width="{SIDE}" height="{SIDE}">'
            f'<data encoding="base64" compression="zlib">{data}</data></layer>\n')


def write_map(folder: Path) -> Path:
    tileset().save(folder / "tiles.png")
    sizes = f'tilewidth="{TILE}" tileheight="{TILE}"'
    (folder / "map.tmx").write_text(
        f'<map version="1.8" orientation="orthogonal" width="{SIDE}" height="{SIDE}" {sizes}>\n'
        f'<tileset firstgid="1" name="tiles" {sizes}><image source="tiles.png"/></tileset>\n'
        + "".join(layer(name, *filling) for name, filling in LAYERS.items()) + "</map>\n")
    return folder / "map.tmx"


def bench_maps(folder: Path) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    file = write_map(folder)
    commands: list[list[Any]] = [[CELTREE, "render", file, "-o", folder / "ours.png"]]
    if shutil.which("tmxrasterizer"):
        commands.append(["tmxrasterizer", file, folder / "theirs.png"])
    times = [each.milliseconds for each in best(2, *commands)]
    peaks = [peak_megabytes(*command) for command in commands]
    table("512×512 tiles, three layers", "celtree", "tmxrasterizer", "Ratio")
    for what, figures in (("TMX to PNG, ms", times), ("Peak MB", peaks)):
        row(what, *figures,
            *([f"**{figures[1] / figures[0]:.1f}×**"] if figures[1:] else ["-", "-"]))


if __name__ == "__main__":
    random.seed(1)
    with tempfile.TemporaryDirectory() as scratch:
        bench_maps(Path(scratch))
