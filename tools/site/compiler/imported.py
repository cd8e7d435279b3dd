"""Runs inside Pyodide. Starts the host as the site does, and compiles every module that this has imported."""

import importlib.util
import marshal
import sys
from pathlib import Path
from typing import Any

# A header with no date, as there will be no source to compare it with.
HEADER = importlib.util.MAGIC_NUMBER + bytes(12)

sys.path.append("/work/packages")
importlib.import_module("tiewise.web.device.host")
for module in list(sys.modules.values()):
    spec: Any = getattr(module, "__spec__", None)
    if spec and spec.has_location and spec.origin.endswith(".py"):
        is_a_package = spec.submodule_search_locations is not None
        name = spec.name.replace(".", "/") + ("/__init__.py" if is_a_package else ".py")
        code = compile(spec.loader.get_source(spec.name), name, "exec", dont_inherit=True, optimize=2)
        target = Path("/work/bytecode", f"{name}c")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(HEADER + marshal.dumps(code))
