"""Packs the Python that the site runs, apart by when it is needed.

What a first answer needs is downloaded at the start, and is compiled, its templates too. The rest comes
afterwards, or as soon as a view imports it.
"""

from __future__ import annotations

import io
import json
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

import tiewise
from tiewise.render.media.html import COMPILED_TEMPLATES, environment
from tiewise.wording.catalogues import ENGLISH
from tools.site.files import Files, files_under, write_files
from tools.site.packages import Packages, run

PACKAGE = Path(tiewise.__file__).parent
_COMPILER = Path(__file__).parent / "compiler"
# Parts of the standard library for a console, a network, a programmer or a file that the site never has.
_UNUSED = (
    *(
        "site-packages/",
        "_pyrepl/",
        "argparse.py",
        "optparse.py",
        "cmd.py",
        "logging/config.py",
        "logging/handlers.py",
    ),
    *("xmlrpc/", "wsgiref/", "imaplib.py", "poplib.py", "smtplib.py", "mailbox.py", "ftplib.py"),
    *("http/server.py", "http/cookiejar.py", "http/cookies.py", "socketserver.py"),
    "asyncio/",
    *("unittest/", "doctest.py", "pdb.py", "bdb.py", "pydoc.py", "pickletools.py", "modulefinder.py"),
    *("trace.py", "profile.py", "cProfile.py", "pstats.py", "compileall.py"),
    *("configparser.py", "plistlib.py", "wave.py", "xml/dom/", "xml/sax/"),
    # These repeat in Python what the runtime has built in.
    *("_pyio.py", "_pydatetime.py"),
)
# Pyodide imports these as it starts, for an event loop that no view uses and that takes a tenth of its start.
_WITHOUT_AN_EVENT_LOOP = {"asyncio.py": b"", "pyodide/webloop.py": b"def _initialize_event_loop(): pass"}
# What only a PDF needs: its library, and the part of the standard library that this imports and never uses.
_FOR_A_PDF = {"playa", "mypy_extensions", "multiprocessing"}
# Its tables of Chinese, Japanese and Korean fonts would take 5 MB, and its command is never run.
_LEFT_OUT_OF_PLAYA = ("playa/cmap/", "playa/cli.py", "playa/miner.py")
# The rest of it draws in a terminal. These measure a character's width, for a table as text.
_USED_OF_RICH = ("rich/__init__.py", "rich/_extension.py", "rich/cells.py", "rich/_unicode_data/")
# Parts of tiewise that the site's Python has no use for. `build` ships the static files beside it.
_NOT_SHIPPED = ("cli/", "web/server/", "web/static/")
# The build compiles catalogues and templates, and only the command reads a `.mo` file.
_SUFFIXES_NOT_SHIPPED = (".po", ".mo", ".pyc", ".html")


class LaterPart(NamedTuple):
    """A bundle that is no part of the start, with the names of the packages in it."""

    content: bytes
    packages: list[str]


class Archives(NamedTuple):
    """The Python that the site downloads: a zip and two bundles at its start, and the later parts by name."""

    stdlib: bytes
    libraries: bytes
    tiewise: bytes
    later: dict[str, LaterPart]


def archives_of(packages: Packages) -> Archives:
    stdlib, libraries, own = _stdlib_of(packages), _libraries_of(packages), _own_files()
    bytecode = _compiled(packages.pyodide | {"python_stdlib.zip": _zipped(stdlib)}, libraries | own)
    first = set(map(_package_of, bytecode))
    later = set(map(_package_of, stdlib | libraries)) - first

    def at_the_start(files: Files) -> Files:
        return _with_bytecode(_among(files, first), bytecode)

    def part_with(held: set[str]) -> LaterPart:
        return LaterPart(_bundled(_among(stdlib | libraries, held)), sorted(held))

    return Archives(
        stdlib=_zipped(at_the_start(stdlib)),
        libraries=_bundled(at_the_start(libraries)),
        tiewise=_bundled(at_the_start(own)),
        later={"rest": part_with(later - _FOR_A_PDF), "pdf": part_with(_FOR_A_PDF)},
    )


def _stdlib_of(packages: Packages) -> Files:
    with zipfile.ZipFile(io.BytesIO(packages.pyodide["python_stdlib.zip"])) as archive:
        names = [each.filename for each in archive.infolist() if not each.is_dir()]
        files = {name: archive.read(name) for name in names if not name.startswith(_UNUSED)}
    return files | _WITHOUT_AN_EVENT_LOOP


def _libraries_of(packages: Packages) -> Files:
    return {
        name: content
        for library in packages.libraries
        for name, content in library.files.items()
        if not name.partition("/")[0].endswith((".dist-info", ".data"))
        and not name.startswith(_LEFT_OUT_OF_PLAYA)
        and (name.startswith(_USED_OF_RICH) or not name.startswith("rich/"))
    }


def _own_files() -> Files:
    files = {
        name: content
        for name, content in files_under(PACKAGE).items()
        if not name.endswith(_SUFFIXES_NOT_SHIPPED) and not name.startswith(_NOT_SHIPPED)
    }
    folder = COMPILED_TEMPLATES.relative_to(PACKAGE).as_posix()
    files |= {f"{folder}/{name}": content for name, content in templates_as_modules(ENGLISH).items()}
    return {f"tiewise/{name}": content for name, content in files.items()}


def templates_as_modules(lang: str) -> Files:
    """Every template as the Python that Jinja makes of it, which is the same for all languages."""
    with tempfile.TemporaryDirectory() as folder:
        environment(lang, "tiewise.web").compile_templates(folder, ["html"], zip=None, ignore_errors=False)
        return files_under(Path(folder))


def _package_of(path: str) -> str:
    """The name by which a file's top-level package or module is imported."""
    return path.partition("/")[0].partition(".")[0]


def _among(files: Files, packages: set[str]) -> Files:
    return {name: content for name, content in files.items() if _package_of(name) in packages}


def _compiled(pyodide: Files, packages: Files) -> Files:
    """The bytecode of the packages that come first. Only Pyodide can write it, so Node runs that."""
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


def _bundled(files: Files) -> bytes:
    """Join files for `worker.js`: a line of JSON with their sizes by path, then their contents."""
    names = sorted(files)
    sizes = json.dumps({name: len(files[name]) for name in names})
    return b"".join([f"{sizes}\n".encode(), *(files[name] for name in names)])


def _zipped(files: Files) -> bytes:
    """Zip files with no dates, so that the same source gives the same build. Compression comes later."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()
