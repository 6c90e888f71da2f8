"""Measures celtree beside Skia and odiff, and prints the tables of docs/performance.md.

usage: bench.py BUILD-FOLDER [canvas] [render] [diff] [scale] [pack]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import workloads
from PIL import Image

BUILD = Path(sys.argv[1]).resolve()
CELTREE, MEASURE = BUILD / "celtree", BUILD / "tests/bench/measure"
PEERS = Path(__file__).resolve().parents[1] / "browser"
HAS_SKIA = (PEERS / "node_modules/@napi-rs/canvas").exists()
# Its npm command is a Node.js wrapper, whose start-up would flatter us.
ODIFF = next((file for file in sorted(PEERS.glob("node_modules/**/odiff*"))
              if file.is_file() and file.read_bytes()[:4] == b"\x7fELF"
              and "arm" not in str(file.relative_to(PEERS)) and "riscv" not in file.name), None)


class Run(NamedTuple):
    milliseconds: float
    output: str


def run(*command: Any) -> Run:
    start = time.perf_counter()
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    elapsed = (time.perf_counter() - start) * 1e3
    # The differs exit with 1 and 22 for images that differ.
    if result.returncode not in (0, 1, 22):
        sys.exit(f"{command}: {result.stderr}")
    return Run(elapsed, result.stdout)


def best(rounds: int, *commands: list[Any]) -> list[Run]:
    """The quickest run of each command. They take turns, so that noise falls on all alike."""
    runs = [[run(*command) for command in commands] for _ in range(rounds)]
    return [min(column) for column in zip(*runs)]


def peak_megabytes(*command: Any) -> float:
    with tempfile.NamedTemporaryFile("r") as report:
        run("time", "-f", "%M", "-o", report.name, *command)
        return int(report.read().split()[-1]) / 1024


def row(*cells: Any) -> None:
    print("|", " | ".join(f"{c:.0f}" if isinstance(c, float) else str(c) for c in cells), "|",
          flush=True)


def table(*titles: str) -> None:
    print()
    row(*titles)
    print("|" + "---|" * len(titles))


def save(folder: Path, name: str, scene: workloads.Json) -> Path:
    (folder / f"{name}.json").write_text(json.dumps(scene))
    return folder / f"{name}.json"


def race(folder: Path, name: str) -> None:
    file = save(folder, name, workloads.RACES[name]())
    clip = ["--animation", "go", "--fps", "30"] if name == "animation" else []
    ours = [CELTREE, "render", file, "-o", folder / "ours", *clip]
    skia = ["node", PEERS / "render.mjs", "--skia", "-o", folder / "skia"]
    empty = save(folder, "empty", workloads.scene([], 8, 8))
    runs = best(3 if clip else 5, ours, [*ours, "--jobs", "1"],
                *([[*skia, file, *clip], [*skia, empty]] if HAS_SKIA else []))
    times = [each.milliseconds for each in runs]
    drawing = float(run(MEASURE, "draw", file, 1).output)
    if not HAS_SKIA:
        row(name, times[0], "-", "-", times[1], drawing, peak_megabytes(*ours))
        return
    peer = min((json.loads(run(*skia, "--report", file).output) for _ in range(3)),
               key=lambda report: float(report["drawing"]))
    ratio = f"**{(times[2] - times[3]) / times[0]:.1f}×**"
    row(name, times[0], times[2] - times[3], ratio, times[1],
        f"{drawing:.0f} / {peer['drawing']:.0f}",
        f"{peak_megabytes(*ours):.0f} / {peak_megabytes(*skia, file, *clip):.0f}")


def bench_render(folder: Path) -> None:
    table("Workload", "celtree, ms", "Skia, ms", "Speed", "One thread, ms",
          "Drawing one frame on one thread, ms: celtree / Skia", "Peak MB: celtree / Skia")
    for name in workloads.RACES:
        race(folder, name)


def bench_diff(folder: Path) -> None:
    table("1080p pair", "Diff image", "celtree, ms", "odiff, ms", "Speed")
    busy = workloads.sprites()
    scenes = {"base": busy, "most pixels differ": workloads.sprites(),
              "few pixels differ": workloads.scene(busy["root"]["children"][:-20])}
    for name, scene in scenes.items():
        run(CELTREE, "render", save(folder, name, scene), "-o", folder / f"{name}.png")
        # Saved again by Pillow, so that neither side reads its own encoder's files.
        Image.open(folder / f"{name}.png").convert("RGBA").save(folder / f"{name}.png")
    for name in list(scenes)[1:]:
        pair = [folder / "base.png", folder / f"{name}.png"]
        images: list[list[Path]] = [[], [folder / "diff.png"]]
        for image in images:
            ours = [CELTREE, "diff", *pair, *(["-o", *image] if image else [])]
            times = [each.milliseconds
                     for each in best(15, ours, *([[ODIFF, *pair, *image]] if ODIFF else []))]
            row(name, "yes" if image else "no", *times,
                *([f"**{times[1] / times[0]:.1f}×**"] if ODIFF else ["-", "-"]))


def bench_scale(folder: Path) -> None:
    table("Scene", "100,000 nodes", "1,000,000 nodes", "Growth")
    for layout, fanout in (("100 to a parent", 100), ("one parent", 0)):
        commands = [[CELTREE, "render", save(folder, f"squares{count}",
                                             workloads.squares(count, fanout or count)),
                     "-o", folder / "squares.png"] for count in (100_000, 1_000_000)]
        figures = {
            "file to PNG, ms": [each.milliseconds for each in best(3, *commands)],
            "peak MB": [peak_megabytes(*command) for command in commands],
            "a later frame with 576 in sight, µs": [
                1e3 * float(run(MEASURE, "hidden", count, fanout or count).output)
                for count in (100_000, 1_000_000)]}
        for what, (small, large) in figures.items():
            row(f"{layout}: {what}", small, large, f"{large / small:.1f}×")
    few, every = map(float, run(MEASURE, "matrices").output.split())
    print(f"\nMoving 1% of 100,000 leaves and reading their world matrices takes {few:.3f} ms;\n"
          f"recomputing all takes {every:.2f} ms, which is {every / few:.0f} times as long.")
    short, long = best(3, *([CELTREE, "render", save(folder, f"line{count}",
                                                     workloads.noisy_line(count)),
                             "-o", folder / "line.png"] for count in (10_000, 100_000)))
    print(f"\nA noisy line of 10,000 points takes {short.milliseconds:.0f} ms, and one of 100,000 "
          f"takes {long.milliseconds / short.milliseconds:.1f} times as long.")
    report_refusal(folder)


def report_refusal(folder: Path) -> None:
    file = save(folder, "excess", workloads.squares(2_000_000, 2_000_000))
    start = time.perf_counter()
    result = subprocess.run(["prlimit", f"--as={1 << 30}", CELTREE, "render", file, "-o",
                             folder / "excess.png"], capture_output=True, text=True)
    print(f"\nUnder a cap of 1 GB, 2,000,000 squares end after {time.perf_counter() - start:.1f} s "
          f"with:\n{result.stderr.strip().rpartition(': ')[2]}")


def bench_canvas(_: Path) -> None:
    if HAS_SKIA:
        subprocess.run(["node", Path(__file__).with_name("canvas.js")], check=True,
                       env={**os.environ, "CELTREE_ADDON": str(BUILD / "celtree.node")})


def bench_pack(folder: Path) -> None:
    table("Sprites of 4 to 40 px a side", "ms", "Sheet")
    for count in (1000, 10000):
        (folder / f"s{count}").mkdir()
        for i in range(count):
            Image.new("RGB", (random.randint(4, 40), random.randint(4, 40)),
                      workloads.colour()).save(folder / f"s{count}/{i}x.png")
        result = best(3, [CELTREE, "pack", folder / f"s{count}", "-o", folder / "sheet.png",
                          "--padding", "0"])[0]
        row(f"{count:,}", result.milliseconds, result.output.splitlines()[0].split(": ")[-1])


def main() -> None:
    parts = {"canvas": bench_canvas, "render": bench_render, "diff": bench_diff,
             "scale": bench_scale, "pack": bench_pack}
    for name in sys.argv[2:] or parts:
        random.seed(1)
        with tempfile.TemporaryDirectory() as scratch:
            workloads.write_art(Path(scratch))
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
