"""The licence of everything that the site ships."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tools.site import BuildError
from tools.site.packages import PYODIDE, ROOT, Library

_LICENCE_FILE = re.compile(r"[^/]+\.dist-info/(licenses/.+|(licen[sc]e|copying|notice).*)", re.IGNORECASE)
# Pyodide's package has no licence files, so those of its parts are kept here.
_KEPT = Path(__file__).parent / "licences"


class Licence(NamedTuple):
    """The licence of one piece of software. `source` is the address of its source code."""

    software: str
    text: str
    source: str = ""


def licences_of(libraries: Sequence[Library]) -> Iterator[Licence]:
    """The licences of tiewise, of Pyodide and its parts, and of these libraries, from their wheels."""

    def kept(name: str) -> str:
        return (_KEPT / name).read_text("utf-8")

    yield Licence("tiewise", (ROOT / "LICENSE").read_text("utf-8"))
    yield Licence(f"Pyodide {PYODIDE}", kept("pyodide.txt"), "https://github.com/pyodide/pyodide")
    yield Licence("Python and the software in it", kept("python.txt"), "https://github.com/python/cpython")
    yield Licence("Emscripten", kept("emscripten.txt"), "https://github.com/emscripten-core/emscripten")
    for library in libraries:
        texts = [content.decode() for name, content in library.files.items() if _LICENCE_FILE.fullmatch(name)]
        if not texts:
            raise BuildError(f"The wheel of {library.name} has no licence file.")
        yield Licence(f"{library.name} {library.version}", "\n\n".join(texts))
