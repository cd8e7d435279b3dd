"""Puts a build into a folder, in place of an earlier one. Whatever else is there stays."""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from tools.site import BuildError
from tools.site.files import Files, write_files

# By this an `index.html` is known to be a build's.
GENERATOR = "tiewise tools.site"
_OWN_FOLDER = re.compile(r"(app|runtime)-[0-9a-f]{12}")
_OWN_FILES = ("index.html", "licences.html", "manifest.json", "service-worker.js")


def check_folder(folder: Path) -> None:
    """Refuse a folder in which a build would overwrite files that are not an earlier build's."""
    index = folder / "index.html"
    if index.exists() and GENERATOR.encode() in index.read_bytes():
        return
    for name in _OWN_FILES:
        if (folder / name).exists():
            raise BuildError(f"{folder / name} is not from an earlier build. Choose another folder.")


def write_folder(folder: Path, files: Files) -> None:
    """Write a build, and remove the folders of earlier ones.

    The files that name the build come after those they name, in case the folder is being served.
    """
    write_files(folder, {name: content for name, content in files.items() if name not in _OWN_FILES})
    write_files(folder, {name: files[name] for name in _OWN_FILES})
    current = {name.partition("/")[0] for name in files}
    for path in folder.iterdir():
        if _OWN_FOLDER.fullmatch(path.name) and path.name not in current:
            shutil.rmtree(path)
