#!/usr/bin/env python3
"""Builds celtree's packages, which need no compiler, in out/packages. Run it by ./dev packages."""
import argparse
import fcntl
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import archives
import libraries
import licences
import npm
import product
import sources
from npm import VERSION
from platforms import PLATFORMS, Platform
from product import TOP

OUT = TOP / "out/packages"
WORK = TOP / "build-packages"


def package(platform: Platform) -> None:
    platform.folder.mkdir(exist_ok=True)
    # Every checkout on the machine shares the cache.
    with open(platform.folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        platform.write_tools()
        libraries.build_all(platform)
    staged, addon = product.build(platform, WORK / platform.name)
    shutil.copy(TOP / "README.md", staged)
    licences.add(platform, staged, VERSION)
    name = f"celtree-{VERSION}-{platform.name}"
    if platform.system == "windows":
        archives.write_zip(OUT / f"{name}.zip", staged, name)
    else:
        archives.write_tar(OUT / f"{name}.tar.gz", staged, name)
    npm.write_binaries(OUT / "npm", platform, staged, addon)
    print(f"{platform.name}: packed", flush=True)


def package_sources(build: Path) -> None:
    """All that is needed to build the packages again, which the LGPL asks for."""
    subprocess.run(["make", "-s", "distdir", "distdir=sources"], cwd=build, check=True)
    downloads = build / "sources/packaging/downloads"
    downloads.mkdir()
    for name in sources.pins():
        for file in sources.files(name):
            shutil.copy(file, downloads)
    archives.write_tar(
        OUT / f"celtree-{VERSION}-sources.tar.gz", build / "sources", f"celtree-{VERSION}"
    )
    shutil.rmtree(build / "sources")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "platforms", nargs="*", metavar="PLATFORM", help=f"{', '.join(PLATFORMS)} (all)"
    )
    parser.add_argument(
        "--pin", action="store_true", help="only move sources.lock to Debian's versions"
    )
    arguments = parser.parse_args()
    if arguments.pin:
        return sources.pin()
    names = arguments.platforms or list(PLATFORMS)
    for name in set(names) - set(PLATFORMS):
        parser.error(f"{name} is not one of {', '.join(PLATFORMS)}")
    OUT.mkdir(parents=True, exist_ok=True)
    # Two at once, so that one compiles while the other is being configured.
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(sources.unpack, sources.pins()))
        product.gather_fonts()
        list(pool.map(package, [PLATFORMS[name] for name in names]))
    npm.write_main(OUT / "npm")
    package_sources(WORK / names[0])


if __name__ == "__main__":
    main()
