"""Gathers the licences of all that is linked into a package."""
import shutil
from pathlib import Path

import sources
from platforms import Platform, zig_libraries

HERE = Path(__file__).resolve().parent
TERMS = (
    "COPYING*",
    "LICEN[CS]E*",
    "license.txt",
    "PATENTS",
    "README.ijg",
    "docs/FTL.TXT",
    "debian/copyright",
    "usr/share/doc/*/copyright",
)


def runtime_terms(platform: Platform) -> dict[str, str]:
    """zig links small parts of its own libraries into every program."""
    libraries = zig_libraries()
    terms = {"libc++.txt": (libraries / "libcxx/LICENSE.TXT").read_text()}
    if platform.system == "linux":
        terms["glibc.txt"] = (libraries / "libc/glibc/LICENSES").read_text()
    if platform.system == "windows":
        terms["mingw-w64.txt"] = (libraries / "libc/mingw/COPYING").read_text()
        header = (libraries / "libc/include/any-windows-any/pthread.h").read_text()
        terms["winpthreads.txt"] = header[: header.index("#ifndef")]
    return terms


def add(platform: Platform, package: Path, version: str) -> None:
    folder = package / "licenses"
    shutil.copy(HERE.parent / "LICENSE", package)
    for name in sources.pins():
        (folder / name).mkdir(parents=True)
        for pattern in TERMS:
            for file in filter(Path.is_file, sources.folder(name).glob(pattern)):
                shutil.copy(file, folder / name)
    (folder / "zig").mkdir()
    for name, text in runtime_terms(platform).items():
        (folder / "zig" / name).write_text(text)
    listed = "".join(f"  {Path(place).stem}\n" for _, place in sources.pins().values())
    (folder / "NOTICE.txt").write_text(
        (HERE / "NOTICE.txt").read_text().replace("VERSION", version) + listed
    )
