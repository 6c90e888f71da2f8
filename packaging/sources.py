"""Fetches, checks and pins the Debian packages that celtree's are built from."""
import hashlib
import lzma
import os
import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

LOCK = Path(__file__).with_name("sources.lock")
SUITE = "trixie"
CACHE = Path(os.environ.get("CELTREE_CACHE") or Path.home() / ".cache/celtree").resolve()
# The archive of all sources brings its own.
DOWNLOADS = next(filter(Path.exists, [LOCK.with_name("downloads")]), CACHE / "downloads")


def pins() -> dict[str, tuple[str, str]]:
    """Each package's checksum, and its place on a Debian mirror."""
    rows = [line.split() for line in LOCK.read_text().splitlines() if not line.startswith("#")]
    return {name: (checksum, place) for name, checksum, place in rows}


def download(place: str) -> bytes:
    mirrors = os.environ.get("DEBIAN_MIRROR") or subprocess.check_output(
        ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"],
        text=True,
    )
    if not mirrors:
        sys.exit("apt names no Debian mirror: run apt-get update, or set DEBIAN_MIRROR")
    try:
        with urllib.request.urlopen(
            f"{mirrors.split()[0].rstrip('/')}/{place}", timeout=300
        ) as reply:
            return bytes(reply.read())
    except urllib.error.URLError as error:
        sys.exit(
            f"cannot fetch {place}: {error}\n"
            "If Debian has replaced that version, run packaging/build.py --pin"
        )


def fetch(checksum: str, place: str) -> Path:
    file = DOWNLOADS / Path(place).name
    if file.exists() and hashlib.sha256(file.read_bytes()).hexdigest() == checksum:
        return file
    content = download(place)
    if hashlib.sha256(content).hexdigest() != checksum:
        sys.exit(f"{place} does not have the SHA-256 that {LOCK.name} pins")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    return file


def files(name: str) -> list[Path]:
    """A .deb; or a .dsc, and then the archives whose checksums it holds."""
    checksum, place = pins()[name]
    pinned = fetch(checksum, place)
    if pinned.suffix != ".dsc":
        return [pinned]
    listed = re.findall(r"^ ([0-9a-f]{64}) \d+ (\S+)$", pinned.read_text(), re.M)
    return [pinned] + [fetch(digest, f"{os.path.dirname(place)}/{file}") for digest, file in listed]


def folder(name: str) -> Path:
    """Where the package is unpacked."""
    return CACHE / "sources" / f"{name}-{pins()[name][0][:12]}"


def unpack(name: str) -> None:
    """Debian's patches are applied, since they hold its security fixes."""
    if folder(name).exists():
        return
    pinned, partial = files(name)[0], CACHE / "sources" / f"{name}.partial"
    shutil.rmtree(partial, ignore_errors=True)
    partial.parent.mkdir(parents=True, exist_ok=True)
    tool = ["dpkg-source", "--no-check", "--no-copy"] if pinned.suffix == ".dsc" else ["dpkg-deb"]
    subprocess.run([*tool, "-x", str(pinned), str(partial)], check=True, capture_output=True)
    partial.rename(folder(name))


def version(name: str) -> str:
    """The version that the library's own makers gave it."""
    return str(re.findall(r"_([\d.]*\d)", pins()[name][1])[0])


def pin() -> None:
    """Moves each package of the lock to the version that the suite has now."""

    def index(path: str) -> dict[str, str]:
        stanzas = lzma.decompress(download(f"dists/{SUITE}/main/{path}.xz")).decode().split("\n\n")
        return {stanza.split()[1]: stanza for stanza in stanzas if stanza.strip()}

    def field(stanza: str, name: str) -> str:
        return str(re.findall(rf"^{name}: (.*)$", stanza, re.M)[0])

    source, binary = index("source/Sources"), index("binary-amd64/Packages")
    lines = [line for line in LOCK.read_text().splitlines() if line.startswith("#")]
    for name, (_, place) in pins().items():
        if place.endswith(".dsc"):
            checksum, file = re.findall(r"^ ([0-9a-f]{64}) \d+ (\S+\.dsc)$", source[name], re.M)[0]
            lines.append(f"{name} {checksum} {field(source[name], 'Directory')}/{file}")
        else:
            lines.append(
                f"{name} {field(binary[name], 'SHA256')} {field(binary[name], 'Filename')}"
            )
    LOCK.write_text("\n".join(lines) + "\n")
