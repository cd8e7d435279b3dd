"""Zips the Python that the site runs. What it imports at the start is compiled, which halves the wait."""

from __future__ import annotations

import io
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

import tiewise
from tools.site.files import Files, files_under, write_files
from tools.site.packages import Packages, run

PACKAGE = Path(tiewise.__file__).parent
_COMPILER = Path(__file__).parent / "compiler"
# Parts of the standard library for a console, a network, a programmer or a file that the site never has.
_UNUSED = (
    *("_pyrepl/", "argparse.py", "optparse.py", "cmd.py", "logging/config.py", "logging/handlers.py"),
    *("xmlrpc/", "wsgiref/", "imaplib.py", "poplib.py", "smtplib.py", "mailbox.py", "ftplib.py"),
    *("http/server.py", "http/cookiejar.py", "http/cookies.py", "socketserver.py"),
    *("asyncio/windows_", "asyncio/proactor_events.py"),
    *("unittest/", "doctest.py", "pdb.py", "bdb.py", "pydoc.py", "pickletools.py", "modulefinder.py"),
    *("trace.py", "profile.py", "cProfile.py", "pstats.py", "compileall.py"),
    *("configparser.py", "plistlib.py", "wave.py", "xml/dom/", "xml/sax/"),
    # These repeat in Python what the runtime has built in.
    *("_pyio.py", "_pydatetime.py"),
)
# What only a PDF needs: its library, and the part of the standard library that this imports and never uses.
_FOR_A_PDF = ("playa/", "mypy_extensions.py", "multiprocessing/")
# Its tables of Chinese, Japanese and Korean fonts would take 5 MB, and its command is never run.
_LEFT_OUT_OF_PLAYA = ("playa/cmap/", "playa/cli.py", "playa/miner.py")
# The rest of it draws in a terminal. These measure a character's width, for a table as text.
_USED_OF_RICH = ("rich/__init__.py", "rich/_extension.py", "rich/cells.py", "rich/_unicode_data/")
# Parts of tiewise that the site's Python has no use for. `build` ships the static files beside it.
_NOT_SHIPPED = ("cli/", "web/server/", "web/static/")


class Archives(NamedTuple):
    """The zip files of Python that the site downloads: three at its start, and `pdf` when a PDF comes."""

    stdlib: bytes
    libraries: bytes
    tiewise: bytes
    pdf: bytes


def archives_of(packages: Packages) -> Archives:
    with zipfile.ZipFile(io.BytesIO(packages.pyodide["python_stdlib.zip"])) as archive:
        stdlib = {name: archive.read(name) for name in archive.namelist() if not name.startswith(_UNUSED)}
    libraries = {
        name: content
        for library in packages.libraries
        for name, content in library.files.items()
        if not name.partition("/")[0].endswith((".dist-info", ".data"))
        and not name.startswith(_LEFT_OUT_OF_PLAYA)
        and (name.startswith(_USED_OF_RICH) or not name.startswith("rich/"))
    }
    for_a_pdf = {
        name: content for name, content in (stdlib | libraries).items() if name.startswith(_FOR_A_PDF)
    }
    stdlib, libraries = (
        {name: content for name, content in files.items() if name not in for_a_pdf}
        for files in (stdlib, libraries)
    )
    own = {
        f"tiewise/{name}": content
        for name, content in files_under(PACKAGE).items()
        if not name.endswith((".po", ".pyc")) and not name.startswith(_NOT_SHIPPED)
    }
    bytecode = _compiled(packages.pyodide | {"python_stdlib.zip": _zipped(stdlib)}, libraries | own)
    return Archives(
        *(_zipped(_with_bytecode(files, bytecode)) for files in (stdlib, libraries, own, for_a_pdf))
    )


def _compiled(pyodide: Files, packages: Files) -> Files:
    """The bytecode of what the site imports at its start. Only Pyodide can write it, so Node runs that."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_files(folder, pyodide)
        write_files(folder / "packages", packages)
        run("node", str(_COMPILER / "run.mjs"), name)
        return files_under(folder / "bytecode")


def _with_bytecode(files: Files, bytecode: Files) -> Files:
    """The files, with its bytecode in place of each module that was compiled."""
    compiled = {f"{name}c": bytecode[f"{name}c"] for name in files if f"{name}c" in bytecode}
    return compiled | {name: content for name, content in files.items() if f"{name}c" not in compiled}


def _zipped(files: Files) -> bytes:
    """Zip files with no dates, so that the same source gives the same build. Compression comes later."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()
