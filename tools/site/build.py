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
_WORKER_SCRIPTS = ("worker.js", "database.js")
_ICON_SIZES = (192, 512)
# The suffix of a file that the worker unpacks itself. Some hosts would unpack a `.gz` on the way.
_GZIPPED = ".bin"
# It is no part of the first visit: the worker asks for it when a PDF comes, and only then is it kept offline.
_PDF_ARCHIVE = "pdf.zip"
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
    licences, start_pages = list(licences_of(packages.libraries)), list(_start_pages())
    # The pages outside the folders are part of a build too.
    app = _folder_name("app", app_files | files_under(_HERE / "templates") | {"": repr(licences).encode()})
    scripts = [name for name in app_files if name.endswith(".js")]
    files = {
        **{f"{runtime}/{name}": content for name, content in runtime_files.items()},
        **{f"{app}/{name}": content for name, content in app_files.items()},
        "manifest.json": _manifest(app),
        "licences.html": _rendered("licences.html", app=app, licences=licences),
        "index.html": _rendered(
            "index.html",
            app=app,
            generator=GENERATOR,
            colour=COLOUR,
            scripts=_PAGE_SCRIPTS,
            imported_scripts=[name for name in scripts if name not in (*_PAGE_SCRIPTS, *_WORKER_SCRIPTS)],
            start_pages=start_pages,
            without_scripts={lang: Message("device.no_scripts").text(lang) for lang in LANGUAGES},
        ),
    }
    # What the service worker keeps, with the hash that it checks each large file by.
    offline = {
        name.replace("index.html", "./"): integrity_of(content) if name.endswith(_GZIPPED) else ""
        for name, content in files.items()
    }
    pdf_library = f"{runtime}/{_PDF_ARCHIVE}{_GZIPPED}"
    on_use = {pdf_library: offline.pop(pdf_library)}
    return files | {
        "service-worker.js": _rendered("service-worker.js", app=app, files=offline, on_use=on_use)
    }


def _runtime_files(packages: Packages, archives: Archives) -> Files:
    """What seldom changes: Pyodide and the libraries.

    The modules end in `.js`, since older hosts do not know `.mjs`.
    """
    return {
        "pyodide.js": packages.pyodide["pyodide.mjs"],
        "pyodide.asm.js": packages.pyodide["pyodide.asm.mjs"],
        **_gzipped("pyodide.asm.wasm", packages.pyodide["pyodide.asm.wasm"]),
        **_gzipped("pyodide-lock.json", packages.pyodide["pyodide-lock.json"]),
        **_gzipped("python_stdlib.zip", archives.stdlib),
        **_gzipped("libraries.zip", archives.libraries),
        **_gzipped(_PDF_ARCHIVE, archives.pdf),
    }


def _gzipped(name: str, content: bytes) -> Files:
    """A large file as it is shipped: gzipped here, since many hosts do not compress WebAssembly."""
    return {name + _GZIPPED: gzip.compress(content, mtime=0)}


def _app_files(archives: Archives, runtime: str, runtime_files: Files) -> Files:
    """What changes with tiewise: its Python, scripts, styles and icons.

    `build.js` is written here, and tells the scripts what to download from the folder `runtime`.
    """
    files = files_under(PACKAGE / "web" / "static") | files_under(_HERE / "static")
    files |= _gzipped("tiewise.zip", archives.tiewise)
    files |= {f"icon-{size}.png": icon_png(size) for size in _ICON_SIZES}
    files["style.css"] = stylesheet().encode() + files.pop("app.css") + files.pop("site.css")
    downloads = {
        name.removesuffix(_GZIPPED): {"path": folder + name, "bytes": len(content)}
        for folder, own in (("", files), (f"../{runtime}/", runtime_files))
        for name, content in own.items()
        if name.endswith(_GZIPPED)
    }
    constants = {
        "RUNTIME": f"../{runtime}/",
        "PDF_LIBRARY": downloads.pop(_PDF_ARCHIVE)["path"],
        "DOWNLOADS": downloads,
        "REQUEST_SECONDS": REQUEST_SECONDS,
    }
    lines = [f"export const {name} = {json.dumps(value, indent=2)};\n" for name, value in constants.items()]
    return files | {"build.js": "".join(lines).encode()}


def _start_pages() -> Iterator[_StartPage]:
    for lang in LANGUAGES:
        for is_asked, address in ((False, "/"), (True, f"/?lang={lang}")):
            yield _StartPage(lang, is_asked, start_page(visit_at(address, lang)).body.decode())


def _manifest(app: str) -> bytes:
    """The manifest by which a phone installs the site. `app` is the name of the icons' folder."""
    icons = [
        {"src": f"{app}/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in _ICON_SIZES
    ]
    manifest = {
        "name": "tiewise",
        "start_url": "./",
        "display": "minimal-ui",
        "theme_color": COLOUR,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def _rendered(template: str, **context: object) -> bytes:
    return _TEMPLATES.get_template(template).render(context).encode()


def _folder_name(kind: str, files: Files) -> str:
    """A name that changes whenever one of the files does."""
    hashes = " ".join(f"{name} {integrity_of(files[name])}" for name in sorted(files))
    return f"{kind}-{hashlib.sha256(hashes.encode()).hexdigest()[:12]}"
