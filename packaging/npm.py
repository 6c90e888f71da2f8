"""Makes the npm packages: binaries for each platform, and `celtree`, which picks from them."""
import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import archives
from platforms import PLATFORMS, Platform
from product import TOP

DESCRIPTION = json.loads((TOP / "package.json").read_text())
VERSION: str = DESCRIPTION["version"]


def write(out: Path, description: dict[str, Any], files: dict[str, Path]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, file in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if file.is_dir():
                shutil.copytree(file, folder / name)
            else:
                shutil.copy(file, folder / name)
        (folder / "package.json").write_text(json.dumps(description, indent=2) + "\n")
        out.mkdir(parents=True, exist_ok=True)
        archives.write_tar(out / f"{description['name']}-{VERSION}.tgz", folder, "package")


def write_binaries(out: Path, platform: Platform, staged: Path, addon: Path) -> None:
    description = {
        "name": f"celtree-{platform.name}",
        "version": VERSION,
        "description": f"The addon and the command of celtree, for {platform.name}",
        "license": "SEE LICENSE IN licenses/NOTICE.txt",
        "os": [platform.node_system],
        "cpu": [platform.name.split("-")[1]],
        **({"libc": ["glibc"]} if platform.system == "linux" else {}),
        # Yarn would otherwise keep it in a zip file, from which nothing can run.
        "preferUnplugged": True,
    }
    kept = [f"bin/{platform.command}", "LICENSE", "licenses"]
    write(out, description, {"celtree.node": addon} | {name: staged / name for name in kept})


def write_main(out: Path) -> None:
    """The repository's package, without what compiles it."""
    description = {
        key: value
        for key, value in DESCRIPTION.items()
        if key not in ("files", "scripts", "dependencies")
    }
    description["optionalDependencies"] = {f"celtree-{name}": VERSION for name in PLATFORMS}
    scripts = [file for file in (TOP / "render/node").rglob("*.[jt]s") if file.name != "install.js"]
    files = [*scripts, TOP / "LICENSE", TOP / "README.md", TOP / "docs/node.md"]
    write(out, description, {str(file.relative_to(TOP)): file for file in files})
