"""Files as their contents by their paths, which is how a build is put together in memory."""

from __future__ import annotations

import base64
import gzip
import hashlib
from pathlib import Path

Files = dict[str, bytes]


def files_under(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def megabytes_compressed(files: Files) -> float:
    return sum(len(gzip.compress(content)) for content in files.values()) / 1_000_000


def integrity_of(content: bytes) -> str:
    """A hash as npm and browsers write it."""
    return f"sha512-{base64.b64encode(hashlib.sha512(content).digest()).decode()}"
