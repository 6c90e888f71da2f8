"""Writes archives whose bytes depend only on the files in them."""
import gzip
import io
import stat
import tarfile
import zipfile
from pathlib import Path

# npm gives its own tarballs a fixed time too.
FIXED_TIME = 946684800


def mode(file: Path) -> int:
    return 0o755 if file.stat().st_mode & stat.S_IXUSR else 0o644


def write_tar(archive: Path, folder: Path, top: str) -> None:
    def plain(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid = entry.gid = 0
        entry.uname = entry.gname = ""
        entry.mtime, entry.mode = FIXED_TIME, 0o755 if entry.mode & stat.S_IXUSR else 0o644
        return entry

    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as tar:
        tar.add(folder, top, filter=plain)
    archive.write_bytes(gzip.compress(content.getvalue(), compresslevel=6, mtime=0))


def write_zip(archive: Path, folder: Path, top: str) -> None:
    with zipfile.ZipFile(archive, "w") as packed:
        for file in sorted(folder.rglob("*")):
            if file.is_file():
                entry = zipfile.ZipInfo(f"{top}/{file.relative_to(folder)}")
                entry.external_attr = (stat.S_IFREG | mode(file)) << 16
                packed.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
