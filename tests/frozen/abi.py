"""Describes a library's public ABI, and compares two descriptions with abidiff.

What is described is a stand-in, compiled from the public headers with the real library's soname,
exports and symbol versions. It holds no private type or symbol, and needs no build with -g.
"""

import os
import re
import shlex
import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path

LIBRARIES = {"lib": "libceltree", "render": "libceltree-render"}
# Only the library makes these, one by one, so they may grow though they have no `size`.
HANDED_OUT = {"cel_cause", "cel_diff_result", "cel_frame", "cel_sheet_file", "cel_sheet_page",
              "cel_shot", "cel_stale", "cel_image_format", "cel_warning"}


def output(*command: object, folder: Path | None = None) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True,
                          cwd=folder).stdout


def compile_client(source: Path, includes: list[Path], build: Path, program: Path) -> None:
    """Links `program` to the shared libraries in `build`, which it finds there."""
    folders = [build / part / ".libs" for part in LIBRARIES]
    output(*shlex.split(os.environ.get("CC", "cc")), *shlex.split(os.environ.get("CFLAGS", "")),
           "-std=c11", "-Werror=implicit-function-declaration",
           "-Werror=incompatible-pointer-types", *(f"-I{folder}" for folder in includes), source,
           "-o", program, *(f"-L{folder}" for folder in folders), "-Wl,--disable-new-dtags",
           *(f"-Wl,-rpath,{folder}" for folder in folders), "-lceltree-render", "-lceltree",
           *output("pkg-config", "--cflags", "--libs", "cairo").split())


def write_stand_in(headers: Path, library: Path, scratch: Path) -> None:
    exports = dict(re.findall(r" T (\w+)@@(\S+)", output("nm", "-D", "--defined-only", library)))
    files = sorted(file for file in headers.glob("*.h") if file.name != "check.h")
    code = [f"#include <celtree/{file.name}>" for file in files]
    versions: dict[str, str] = {}
    for file in files:
        for prototype, name in re.findall(r"^(CEL_API [^(;]*?(cel_\w+)\([^;]*);",
                                          file.read_text(), re.M):
            if name in exports:
                code.append(prototype + " { __builtin_trap(); }")
                versions[exports[name]] = versions.get(exports[name], "") + name + "; "
    (scratch / "api.c").write_text("\n".join(code) + "\n")
    (scratch / "api.sym").write_text("".join(f"{version} {{ global: {names}}};\n"
                                             for version, names in versions.items()))


def describe(source: Path, build: Path, part: str, scratch: Path) -> str:
    library = build / part / ".libs" / f"{LIBRARIES[part]}.so"
    soname = re.findall(r"SONAME +(\S+)", output("objdump", "-p", library))[0]
    write_stand_in(source / part / "celtree", library, scratch)
    output("gcc", "-std=c11", "-g", "-shared", "-fPIC", "-nostdlib", f"-I{source}/lib",
           f"-I{source}/render", *output("pkg-config", "--cflags", "cairo").split(),
           f"-Wl,-soname,{soname},--version-script=api.sym", "api.c", "-o", "api.so",
           folder=scratch)
    return output("abidw", "--no-show-locs", "--no-corpus-path", "--no-comp-dir-path",
                  "--no-parameter-names", "api.so", folder=scratch)


def structs(description: ElementTree.Element) -> dict[str, ElementTree.Element]:
    return {struct.attrib["name"]: struct for struct in description.iter("class-decl")
            if len(struct)}


def drop_appended_fields(old: ElementTree.Element, new: ElementTree.Element) -> None:
    """A suppression for a grown struct would also hide changes to its old fields."""
    current = structs(new)
    for name, before in structs(old).items():
        has_size = before[0][0].get("name") == "size"
        if name not in current or not (has_size or name in HANDED_OUT):
            continue
        added, old_bits = current[name][len(before):], before.attrib["size-in-bits"]
        # An old `size` covers the trailing padding, so a field there would be read unset.
        if added and (not has_size or
                      int(added[0].attrib["layout-offset-in-bits"]) >= int(old_bits)):
            del current[name][len(before):]
            current[name].set("size-in-bits", old_bits)


def breaks(frozen: Path, description: str, scratch: Path) -> str:
    """abidiff's report of what a program built against `frozen` would trip over, or nothing."""
    current = ElementTree.fromstring(description)
    drop_appended_fields(ElementTree.parse(frozen).getroot(), current)
    # abidiff knows its format by the quotes too.
    text = ElementTree.tostring(current, encoding="unicode").replace('"', "'")
    (scratch / "current.abi").write_text(text)
    run = subprocess.run(["abidiff", "--no-default-suppression", "--no-added-syms", frozen,
                          scratch / "current.abi"], capture_output=True, text=True)
    return f"abidiff exits {run.returncode}\n{run.stdout}{run.stderr}" if run.returncode else ""
