"""Freezes a release: record.py SOURCE BUILD FOLDER, from that release's own source and build.

FOLDER holds the inputs, with the arguments to run in commands.txt and sheets.txt.
"""

import json
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from abi import LIBRARIES, compile_client, describe, output
from observe import observe

# Options that a later release has removed, with a step in the changelog.
WITHDRAWN = {"--edition"}


def record_interface(source: Path, build: Path, folder: Path, scratch: Path) -> None:
    for part, name in LIBRARIES.items():
        (folder / f"{name}.abi").write_text(describe(source, build, part, scratch))
        for header in (source / part / "celtree").glob("*.h"):
            copy = folder / "include/celtree" / header.name
            copy.parent.mkdir(parents=True, exist_ok=True)
            code = re.sub(r"(?s)/\*.*?\*/", "", header.read_text())
            copy.write_text(re.sub(r"\s*\n", "\n", code).lstrip())


def record_commands(celtree: str, folder: Path, scratch: Path) -> None:
    commands = (folder / "commands.txt").read_text().splitlines()
    for verb in re.findall(r"^  (\w+)  ", output(celtree, "--help"), re.M):
        used = {word for line in commands if line.startswith(verb + " ") for word in line.split()}
        flags = re.findall(r"^  (?:(-\w), )?(--[\w-]+)", output(celtree, verb, "--help"), re.M)
        if unused := {flag for pair in flags for flag in pair if flag} - used - WITHDRAWN:
            sys.exit(f"commands.txt never runs {verb} with {sorted(unused)}")
    copy = shutil.copytree(folder, scratch / "copy")
    lines = [json.dumps({"arguments": line, **observe(celtree, line, copy)}) for line in commands]
    (folder / "commands.jsonl").write_text("\n".join(lines) + "\n")


def main(source: Path, build: Path, folder: Path) -> None:
    celtree = str(build / "celtree")
    (folder / "versions.txt").write_text(output(celtree, "--version"))
    for line in (folder / "sheets.txt").read_text().splitlines():
        output(celtree, *shlex.split(line), folder=folder)
    output(celtree, "test", "scenes", "cocos", "level.json", "--update",
           "--also", "aseprite,tiled,ldtk,svg", folder=folder)
    with tempfile.TemporaryDirectory() as scratch:
        compile_client(Path(__file__).with_name("canvases.c"), [source / "lib", source / "render"],
                       build, Path(scratch, "canvases"))
        output("env", "CELTREE_UPDATE=1", Path(scratch, "canvases"), folder=folder)
        record_interface(source, build, folder, Path(scratch))
        record_commands(celtree, folder, Path(scratch))


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
