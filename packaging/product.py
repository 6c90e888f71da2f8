"""Builds celtree itself for a platform, by the same autotools build as everywhere."""
import re
import shutil
import subprocess
from pathlib import Path

import sources
from platforms import JOBS, Platform

TOP = Path(__file__).resolve().parent.parent


def gather_fonts() -> Path:
    packages = [name for name in sources.pins() if name.startswith("fonts-")]
    folder = sources.CACHE / "sources" / "-".join(sources.folder(name).name for name in packages)
    if not folder.exists():
        folder.mkdir()
        for name in packages:
            for font in sources.folder(name).glob("usr/share/fonts/truetype/*/*.ttf"):
                (folder / font.name).symlink_to(font)
    return folder


def configure(platform: Platform, build: Path) -> None:
    words = [
        TOP / "configure",
        f"--host={platform.host}",
        "--prefix=/celtree",
        f"--with-fonts={gather_fonts()}",
        "PKG_CONFIG=pkg-config --static",
        "CFLAGS=-O2",
        "CXXFLAGS=-O2",
        f"CPPFLAGS=-I{platform.prefix}/include",
        f"LDFLAGS=-L{platform.prefix}/lib",
        # Libtool learns how to share a library from binutils, which do not know these systems.
        "--disable-shared",
        "--enable-static",
        "NM=false",
    ]
    # Make does not see that a library has changed.
    settings = str(words) + "".join(
        stamp.read_text() for stamp in sorted(platform.prefix.glob("*.built"))
    )
    if not (build / "settings").exists() or (build / "settings").read_text() != settings:
        shutil.rmtree(build, ignore_errors=True)
        build.mkdir(parents=True)
        platform.run(*words, cwd=build)
        (build / "settings").write_text(settings)


def link_shared(
    platform: Platform, build: Path, file: Path, archives: list[Path], *flags: str
) -> None:
    """Takes the whole of each archive, and what those need of the dependencies."""
    libraries = subprocess.check_output(
        ["make", "-s", "print-libraries"], cwd=build, text=True
    ).split()
    platform.run(
        platform.tool("link"),
        "-shared",
        *flags,
        "-o",
        file,
        "-Wl,--whole-archive",
        *archives,
        "-Wl,--no-whole-archive",
        *libraries,
        cwd=build,
    )


def link_addon(platform: Platform, build: Path) -> None:
    flags = ["-Wl,-undefined,dynamic_lookup", "-Wl,-install_name,celtree.node"]
    if platform.system == "windows":
        # A DLL may leave nothing undefined, so it is told what node.exe exports.
        platform.run(
            platform.tool("dlltool"),
            "-m",
            "i386:x86-64",
            "-l",
            "node.lib",
            "-d",
            "node-api/node_modules/node-api-headers/def/node_api.def",
            cwd=build,
        )
        flags = ["node.lib"]
    elif platform.system == "linux":
        (build / "addon.sym").write_text("{ global: napi_*; node_api_*; local: *; };")
        flags = ["-Wl,--version-script=addon.sym", "-Wl,-z,nodelete"]
    link_shared(
        platform, build, build / "celtree.node", [build / "render/node/.libs/celtree.a"], *flags
    )


def link_library(platform: Platform, build: Path, staged: Path) -> None:
    """The core, the renderer and Cairo are one library, so that no dependency is there twice."""

    def link(file: str, *flags: str) -> None:
        archives = [build / "render/.libs/librender.a", platform.prefix / "lib/libcairo.a"]
        link_shared(platform, build, staged / file, archives, *flags)

    folder = staged / "lib"
    if platform.system == "windows":
        link("bin/libceltree-0.dll", f"-Wl,--out-implib,{folder}/libceltree.dll.a")
        for name in ("libceltree-render.dll.a", "celtree.lib"):
            shutil.copy(folder / "libceltree.dll.a", folder / name)
        return
    if platform.system == "darwin":
        names = ["libceltree.0.dylib", "libceltree.dylib", "libceltree-render.dylib"]
        link(f"lib/{names[0]}", f"-Wl,-install_name,@rpath/{names[0]}")
    else:
        names = [
            "libceltree.so.0",
            "libceltree.so",
            "libceltree-render.so.0",
            "libceltree-render.so",
        ]
        exports = subprocess.check_output(
            ["awk", "-f", TOP / "lib/exports.awk", *staged.glob("include/celtree/*.h")], text=True
        )
        (build / "exports.sym").write_text(
            exports.replace("global:\n", "global:\n    celtree_cairo_*;\n")
        )
        link(
            f"lib/{names[0]}",
            f"-Wl,-soname,{names[0]}",
            "-Wl,--version-script=exports.sym",
            "-Wl,-z,defs",
        )
    for name in names[1:]:
        (folder / name).symlink_to(names[0])


def make_movable(staged: Path) -> None:
    """The files for pkg-config and CMake name neither this machine's folders nor a dependency."""
    for file in staged.glob("lib/pkgconfig/*.pc"):
        text = file.read_text().replace("prefix=/celtree", "prefix=${pcfiledir}/../..")
        text = text.replace(", cairo\n", "\n").replace(" -lceltree-render", "")
        file.write_text(re.sub(r"Libs\.private.*\n", "", text))
    file = staged / "lib/cmake/celtree/celtree-config.cmake"
    file.write_text(re.sub(r'UNIX_COMMAND ".*"', 'UNIX_COMMAND ""', file.read_text()))


def build(platform: Platform, folder: Path) -> tuple[Path, Path]:
    """Returns a folder laid out as an installation, and the Node addon."""
    print(f"{platform.name}: building celtree", flush=True)
    configure(platform, folder)
    platform.run(
        "make",
        "-j",
        JOBS,
        f"CCLD={platform.tool('link')}",
        platform.command,
        "render/node/celtree.la",
        cwd=folder,
    )
    link_addon(platform, folder)
    staged = folder / "staged/celtree"
    shutil.rmtree(staged.parent, ignore_errors=True)
    platform.run("make", "install-data", f"DESTDIR={staged.parent}", cwd=folder)
    (staged / "bin").mkdir()
    shutil.copy(folder / platform.command, staged / "bin")
    for header in (platform.prefix / "include/cairo").glob("cairo*.h"):
        shutil.copy(header, staged / "include")
    link_library(platform, folder, staged)
    make_movable(staged)
    return staged, folder / "celtree.node"
