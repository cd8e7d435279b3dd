"""Puts the site's files together.

All but four are in folders named for their content, so no cache goes stale.
"""

from __future__ import annotations

import gzip
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from tiewise.render.media.html import stylesheet
from tiewise.web.device.host import visit_at
from tiewise.web.device.store import DeviceStore
from tiewise.web.views.uploads import start_page
from tiewise.web.visit import REQUEST_SECONDS
from tiewise.wording import LANGUAGES, Message
from tools.site.archives import PACKAGE, Archives, archives_of
from tools.site.files import Files, files_under, integrity_of
from tools.site.folder import GENERATOR
from tools.site.icon import COLOUR, icon_png
from tools.site.licensing import licences_of
from tools.site.packages import Packages

_HERE = Path(__file__).parent
_PAGE_SCRIPTS = ("app.js", "glossary.js", "upload.js", "whatif.js")
_ICON_SIZES = (192, 512)
# The suffix of a file that the worker unpacks itself. Some hosts would unpack a `.gz` on the way.
_GZIPPED = ".bin"
# The later part that is no part of a first visit: it is kept offline only once a PDF has needed it.
_KEPT_ON_USE = "pdf"
# Where a phone posts what is shared with the app. The service worker answers it, so no such file is built.
_SHARE_TARGET = "receive"
# Android shows the app in its Share menu for these. A TRF, of no known type, is an octet stream.
_SHARED_TYPES = (
    *("text/*", "application/pdf", "application/x-chess-pgn", "application/vnd.chess-pgn"),
    *("application/vnd.ms-excel", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    *("application/vnd.oasis.opendocument.spreadsheet", "application/x-ndjson", "application/octet-stream"),
    *("multipart/related", "message/rfc822", ".mht", ".mhtml"),
    *(".trf", ".txt", ".csv", ".tsv", ".htm", ".html", ".pdf", ".pgn", ".xls", ".xlsx", ".ods"),
)
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


class _StartPage(NamedTuple):
    """The start page in one language, rendered ahead so that it shows before Python has loaded.

    `is_asked` if the address names the language, which its links then do too.
    """

    lang: str
    is_asked: bool
    html: str


def site_files(packages: Packages) -> Files:
    """Every file of the site, by its path."""
    archives = archives_of(packages)
    runtime_files = _runtime_files(packages, archives)
    runtime = _folder_name("runtime", runtime_files)
    app_files = _app_files(archives, runtime, runtime_files)

    def build_named(app: str) -> Files:
        files = {
            **{f"{runtime}/{name}": content for name, content in runtime_files.items()},
            **{f"{app}/{name}": content for name, content in app_files.items()},
            "manifest.json": _manifest(app),
            "licences.html": _rendered("licences.html", app=app, licences=licences_of(packages.libraries)),
            "index.html": _index(app, app_files),
        }
        return files | {"service-worker.js": _service_worker(app, runtime, files)}

    # A build's name is in its files, so it is taken from a whole build that has a stand-in for the name.
    return build_named(_folder_name("app", build_named("app")))


def _runtime_files(packages: Packages, archives: Archives) -> Files:
    """What seldom changes: Pyodide and the libraries."""
    files = {
        "pyodide.mjs": packages.pyodide["pyodide.mjs"],
        "pyodide.asm.mjs": packages.pyodide["pyodide.asm.mjs"],
        "pyodide.asm.wasm": packages.pyodide["pyodide.asm.wasm"],
        "pyodide-lock.json": packages.pyodide["pyodide-lock.json"],
        "python_stdlib.zip": archives.stdlib,
        "libraries": archives.libraries,
        **{name: part.content for name, part in archives.later.items()},
    }
    return {name + _GZIPPED: _gzipped(content) for name, content in files.items()}


def _gzipped(content: bytes) -> bytes:
    """A large file as it is shipped: gzipped here, since many hosts do not compress it."""
    return gzip.compress(content, mtime=0)


def _app_files(archives: Archives, runtime: str, runtime_files: Files) -> Files:
    """What changes with tiewise: its Python, scripts, styles and icons.

    `build.js` is written here, and tells the scripts what to download from the folder `runtime`.
    """
    files = files_under(PACKAGE / "web" / "static") | files_under(_HERE / "static")
    files[f"tiewise{_GZIPPED}"] = _gzipped(archives.tiewise)
    files |= {f"icon-{size}.png": icon_png(size) for size in _ICON_SIZES}
    files["style.css"] = stylesheet().encode() + files.pop("app.css") + files.pop("site.css")
    downloads = {
        name.removesuffix(_GZIPPED): {"path": folder + name, "bytes": len(content)}
        for folder, own in (("", files), (f"../{runtime}/", runtime_files))
        for name, content in own.items()
        if name.endswith(_GZIPPED)
    }
    later = {
        name: {**downloads.pop(name), "packages": part.packages} for name, part in archives.later.items()
    }
    bundles = {name: downloads.pop(name) for name in ("libraries", "tiewise")}
    constants = {
        "PYODIDE_FILES": downloads,
        "FIRST_BUNDLES": bundles,
        "LATER_PARTS": later,
        "REQUEST_SECONDS": REQUEST_SECONDS,
    }
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items()]
    return files | {"build.js": "".join(lines).encode()}


def _index(app: str, app_files: Files) -> bytes:
    fallback = (_HERE / "templates" / "fallback.js").read_bytes()
    return _rendered(
        "index.html",
        app=app,
        generator=GENERATOR,
        colour=COLOUR,
        fallback=fallback.decode(),
        fallback_hash=integrity_of(fallback),
        scripts=_PAGE_SCRIPTS,
        imported_scripts=[name for name in app_files if name.endswith(".js") and name not in _PAGE_SCRIPTS],
        start_pages=_start_pages(),
        languages=LANGUAGES,
        t=lambda key, lang: Message(key).text(lang),
    )


def _service_worker(app: str, runtime: str, files: Files) -> bytes:
    """The script that keeps the files offline. It has the hash that it checks each large one by."""
    hashes = {
        name.replace("index.html", "./"): integrity_of(content) if name.endswith(_GZIPPED) else ""
        for name, content in files.items()
    }
    path = f"{runtime}/{_KEPT_ON_USE}{_GZIPPED}"
    on_use = {path: hashes.pop(path)}
    return _rendered("service-worker.js", app=app, files=hashes, on_use=on_use, share_target=_SHARE_TARGET)


def _start_pages() -> Iterator[_StartPage]:
    for lang in LANGUAGES:
        for is_asked, address in ((False, "/"), (True, f"/?lang={lang}")):
            # The host's own store may hold events, if this process has answered for it.
            visit = visit_at(address, lang)._replace(store=DeviceStore())
            yield _StartPage(lang, is_asked, start_page(visit).body.decode())


def _manifest(app: str) -> bytes:
    """The manifest by which a phone installs the site. `app` is the name of the icons' folder."""
    icons = [
        {"src": f"{app}/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in _ICON_SIZES
    ]
    manifest = {
        "name": "tiewise",
        "start_url": "./",
        # iOS knows only the first, and a browser that knows the second gives the app a Back button.
        "display": "standalone",
        "display_override": ["minimal-ui"],
        "theme_color": COLOUR,
        "icons": icons,
        "share_target": {
            "action": _SHARE_TARGET,
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"text": "text", "url": "url", "files": [{"name": "file", "accept": _SHARED_TYPES}]},
        },
    }
    return json.dumps(manifest, indent=2).encode()


def _rendered(template: str, **context: object) -> bytes:
    return _TEMPLATES.get_template(template).render(context).encode()


def _folder_name(kind: str, files: Files) -> str:
    """A name that changes whenever one of the files does."""
    hashes = " ".join(f"{name} {integrity_of(files[name])}" for name in sorted(files))
    return f"{kind}-{hashlib.sha256(hashes.encode()).hexdigest()[:12]}"
