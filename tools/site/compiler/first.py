"""Runs inside Pyodide. Finds the packages that a first answer needs, and compiles all their modules."""

import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

PACKAGES = Path("/work/packages")
# A header with no date, as there will be no source to compare it with.
HEADER = importlib.util.MAGIC_NUMBER + bytes(12)
# The host, and what it imports only to read a table that is text, in any encoding and with any date.
FIRST = (
    "tiewise.web.device.host",
    *("tiewise.readers.trf", "tiewise.readers.pgn", "tiewise.readers.tables"),
    *("tiewise.readers.sheets.html", "tiewise.readers.sheets.copied_page"),
    *("chardet", "dateutil.parser", "difflib", "html"),
)

sys.path.append(str(PACKAGES))
for module in FIRST:
    importlib.import_module(module)
# Asking a route for its view imports that.
views = [route.view for route in importlib.import_module("tiewise.web.routes").ROUTES]
imported = {module.partition(".")[0] for module in sys.modules}

with zipfile.ZipFile("/work/python_stdlib.zip") as stdlib:
    sources = {name: stdlib.read(name) for name in stdlib.namelist()}
sources |= {str(path.relative_to(PACKAGES)): path.read_bytes() for path in sorted(PACKAGES.rglob("*.py"))}
for name, source in sources.items():
    if name.endswith(".py") and name.removesuffix(".py").partition("/")[0] in imported:
        code = compile(source, name, "exec", dont_inherit=True, optimize=2)
        target = Path("/work/bytecode", f"{name}c")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(HEADER + marshal.dumps(code))
