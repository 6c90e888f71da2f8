"""What a script can see of one run of the command."""

import json
import shlex
import shutil
import subprocess
import zlib
from pathlib import Path
from typing import Any

from PIL import Image

# The wording of these is free to change.
PROSE = {"accept", "message", "text"}
# These rise from release to release.
VERSIONS = {"edition"}


def contents(file: Path) -> Any:
    if file.suffix in (".png", ".apng"):
        with Image.open(file) as image:
            return {"size": list(image.size), "frames": getattr(image, "n_frames", 1),
                    "pixels": zlib.crc32(image.convert("RGBA").tobytes())}
    return json.loads(file.read_text()) if file.suffix == ".json" else "written"


def observe(celtree: str, arguments: str, folder: Path) -> dict[str, Any]:
    """Gives the exit code, the JSON that was printed, and the files left in out/."""
    out = folder / "out"
    shutil.rmtree(out, ignore_errors=True)
    run = subprocess.run([celtree, *shlex.split(arguments)], cwd=folder, capture_output=True,
                         stdin=subprocess.DEVNULL, timeout=120)
    seen: dict[str, Any] = {"exit": run.returncode}
    if run.stdout.startswith(b"{"):
        seen["json"] = json.loads(run.stdout)
    seen["files"] = {str(file.relative_to(out)): contents(file)
                     for file in sorted(out.rglob("[!.]*")) if file.is_file()}
    return seen


def losses(old: Any, new: Any, where: str = "") -> list[str]:
    """Where `new` no longer says what `old` said. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        found = [f"{where}/{key} is gone" for key in old if key not in new]
        for key in old.keys() & new.keys() - VERSIONS:
            if not (key in PROSE and isinstance(old[key], str) and isinstance(new[key], str)):
                found += losses(old[key], new[key], f"{where}/{key}")
        return found
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [loss for index, item in enumerate(old)
                for loss in losses(item, new[index], f"{where}/{index}")]
    same = old == new and isinstance(old, bool) == isinstance(new, bool)
    return [] if same else [f"{where} was {old!r}, and is {new!r}"]
