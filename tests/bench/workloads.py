"""The scenes that the benchmarks draw. They are seeded, so every run draws the same."""

import random
from itertools import accumulate
from pathlib import Path
from typing import Any, Callable

from PIL import Image

Json = dict[str, Any]
ART = Path(__file__).resolve().parents[2] / "samples/block-dash/art"


def write_art(folder: Path) -> None:
    """48 px tiles: one round, with a transparent border, and two opaque."""
    for name in ("coin", "crate", "grass"):
        with Image.open(ART / f"{name}.png") as image:
            image.resize((48, 48), Image.BICUBIC).save(folder / f"{name}.png")


def scene(nodes: list[Json], width: int = 1920, height: int = 1080, **keys: Any) -> Json:
    return {"width": width, "height": height, "background": "#1b2033",
            "root": {"children": nodes}, **keys}


def number(low: float, high: float) -> float:
    return round(random.uniform(low, high), 2)


def colour() -> str:
    return f"#{random.randrange(1 << 24):06x}"


def placed(width: int, height: int) -> Json:
    scale = number(0.75, 1.75)
    return {"x": number(0, width), "y": number(0, height), "rotation": number(0, 6.28),
            "scaleX": scale, "scaleY": scale, "anchorX": 0.5, "anchorY": 0.5}


def sprite(**keys: Any) -> Json:
    return {"type": "sprite", "image": random.choice(["coin.png", "crate.png", "grass.png"]),
            **keys}


def sprites() -> Json:
    return scene([sprite(**placed(1920, 1080)) for _ in range(5000)])


def shapes() -> Json:
    return scene([{"type": random.choice(["rect", "ellipse"]), "width": number(20, 60),
                   "height": number(20, 50), "fill": colour() + "cc", **placed(1920, 1080),
                   **({"stroke": colour(), "lineWidth": 2} if i % 2 else {})} for i in range(5000)])


def tiles() -> Json:
    return scene([sprite(x=48 * x, y=48 * y) for _ in range(3) for y in range(23)
                  for x in range(40)])


def interface() -> Json:
    label = {"type": "text", "font": "20px DejaVu Sans", "x": 12, "y": 29, "fill": "#fff"}
    return scene([{"type": "rect", "x": 8 + 160 * (i % 12), "y": 6 + 54 * (i // 12), "width": 148,
                   "height": 44, "radius": 8, "fill": colour(), "stroke": "#fff",
                   "children": [{**label, "text": f"Level {random.randrange(999)}"}]}
                  for i in range(240)])


def animation() -> Json:
    movers = [sprite(name=f"m{i}", **placed(1280, 720)) for i in range(12)]
    tracks = [{"node": mover["name"], "property": key,
               "keys": [[0, mover[key]], [2, mover[key] + number(-reach, reach)]]}
              for mover in movers for key, reach in (("x", 300), ("y", 60), ("rotation", 6))]
    still = [sprite(x=48 * x, y=48 * y) for y in range(15) for x in range(27)]
    still += [sprite(**placed(1280, 720)) for _ in range(300)]
    return scene(still + movers, 1280, 720, animations={"go": {"duration": 2, "tracks": tracks}})


def paths() -> Json:
    """Curves, gradients and dashes."""
    def blob() -> Json:
        points = " ".join(f"{number(-40, 40)} {number(-40, 40)}" for _ in range(6))
        return {"type": "path", "d": f"M0 0C{points}Z", **placed(1920, 1080), "stroke": colour(),
                "lineDash": [6, 3], "fill": {"type": "linear", "from": [-30, 0], "to": [30, 0],
                                             "stops": [[0, colour()], [1, colour()]]}}
    return scene([blob() for _ in range(3000)])


def walk(count: int, level: float, spread: float) -> str:
    """A random walk across the frame, as path data."""
    heights = accumulate((random.gauss(0, spread) for _ in range(count - 1)), initial=level)
    return "M" + "L".join(f"{i * 1920 / count:.3f} {y:.1f}" for i, y in enumerate(heights))


def line(d: str) -> Json:
    return {"type": "path", "d": d, "stroke": colour(), "lineWidth": 2, "lineJoin": "round"}


def chart() -> Json:
    series = [walk(5000, 120 + 120 * i, 2) for i in range(8)]
    return scene([part for d in series for part in (
        {"type": "path", "d": d + "V1080H0Z", "fill": colour() + "20"}, line(d))])


def clips() -> Json:
    return scene([{**placed(1920, 1080), "clip": "M-60 0A60 60 0 1 0 60 0A60 60 0 1 0 -60 0Z",
                   "children": [sprite(**{**placed(0, 0), "x": number(-60, 60),
                                          "y": number(-60, 60)}) for _ in range(12)]}
                  for _ in range(200)])


def noisy_line(count: int) -> Json:
    return scene([line("M" + "L".join(f"{i * 1920 / count:.3f} {random.gauss(540, 60):.1f}"
                                      for i in range(count)))])


def squares(count: int, fanout: int) -> Json:
    """`count` small squares, all in sight, `fanout` of them to a parent."""
    return scene([{"children": [{"type": "rect", "x": random.randrange(1920),
                                 "y": random.randrange(1080), "width": 3, "height": 3}
                                for _ in range(fanout)]} for _ in range(count // fanout)])


RACES: dict[str, Callable[[], Json]] = {
    draw.__name__: draw
    for draw in (sprites, shapes, tiles, interface, paths, chart, clips, animation)}
