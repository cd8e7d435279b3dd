"""Downloads Pyodide with npm and the libraries with pip, so that the user's mirrors and proxies apply."""

from __future__ import annotations

import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from tools.site import BuildError
from tools.site.files import Files, integrity_of

ROOT = Path(__file__).parents[2]
PYODIDE = "314.0.8"
_PYODIDE_HASH = (
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
_PYTHON, _BROWSER = "3.14", "pyemscripten_2026_0_wasm32"
_PURE, _LINUX = "none-any", "manylinux_2_28_x86_64"
# What the views import, and which of its wheels is taken. Versions and hashes are those of `uv.lock`.
# A wheel for Linux loses its native code, for which these libraries have the same in Python.
_LIBRARIES = {
    "anyascii": _PURE,
    "chardet": _PURE,
    "jinja2": _PURE,
    "markupsafe": _LINUX,
    "mypy-extensions": _PURE,
    "playa-pdf": _LINUX,
    "python-calamine": _BROWSER,
    "python-dateutil": _PURE,
    "rapidfuzz": _LINUX,
    "rich": _PURE,
    "tomli-w": _PURE,
    "xlrd": _PURE,
    "xlsxwriter": _PURE,
}
_LONGEST_REPORT = 3_000


class Library(NamedTuple):
    """A library from PyPI, with the files of its wheel that a browser can use."""

    name: str
    version: str
    files: Files


class Packages(NamedTuple):
    """Everything that a build downloads."""

    pyodide: Files
    libraries: list[Library]


class _Pin(NamedTuple):
    """The one wheel of a library that is taken, with its hash from `uv.lock`."""

    name: str
    version: str
    wheel: str
    hash: str


def download() -> Packages:
    with tempfile.TemporaryDirectory() as name:
        return Packages(_pyodide(Path(name)), _libraries(Path(name)))


def _pyodide(folder: Path) -> Files:
    run("npm", "pack", f"pyodide@{PYODIDE}", "--ignore-scripts", "--pack-destination", str(folder))
    return checked_pyodide((folder / f"pyodide-{PYODIDE}.tgz").read_bytes())


def checked_pyodide(content: bytes) -> Files:
    """The files of Pyodide's npm package. Refuses one that does not have the pinned hash."""
    if integrity_of(content) != _PYODIDE_HASH:
        raise BuildError(f"What npm gave as Pyodide {PYODIDE} does not have the pinned hash.")
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }


def _libraries(folder: Path) -> list[Library]:
    locked = {each["name"]: each for each in tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]}
    pins = [_pin(locked[name], platform) for name, platform in _LIBRARIES.items()]
    requirements = folder / "requirements.txt"
    requirements.write_text(
        "".join(f"{pin.name}=={pin.version} --hash={pin.hash}\n" for pin in pins), "utf-8"
    )
    command = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--require-hashes",
        "--no-deps",
        "--only-binary=:all:",
    ]
    target = ["--python-version", _PYTHON, "--platform", _BROWSER, "--platform", _LINUX]
    run(*command, *target, "--requirement", str(requirements), "--dest", str(folder))
    return [Library(pin.name, pin.version, _files_for_a_browser(folder / pin.wheel)) for pin in pins]


def _pin(package: dict[str, Any], platform: str) -> _Pin:
    """Choose the wheel for this platform from a package's entry in `uv.lock`."""
    python = "py3-" if platform == _PURE else f"-cp{_PYTHON.replace('.', '')}-"
    for wheel in package["wheels"]:
        name = wheel["url"].rpartition("/")[2]
        # The second tag is the ABI, which has a `t` in a wheel for free threading.
        if name.endswith(f"{platform}.whl") and python in name and "t-many" not in name:
            return _Pin(package["name"], package["version"], name, wheel["hash"])
    raise BuildError(f"uv.lock has no {platform} wheel of {package['name']} for Python {_PYTHON}.")


def _files_for_a_browser(wheel: Path) -> Files:
    """A wheel's files, without type stubs and native code for Linux."""
    with zipfile.ZipFile(wheel) as archive:
        return {
            name: archive.read(name)
            for name in archive.namelist()
            if not name.endswith(("/", ".pyi", "-linux-gnu.so")) and ".libs/" not in name
        }


def run(program: str, *arguments: str) -> None:
    """Run a program, and stop the build with its report if it is missing or fails."""
    path = shutil.which(program)
    if path is None:
        raise BuildError(f"It needs {program}. Install Node.js 20 or later, with npm.")
    result = subprocess.run([path, *arguments], capture_output=True, text=True, errors="replace", check=False)
    if result.returncode:
        raise BuildError(f"{Path(program).stem} failed:\n{result.stderr.strip()[-_LONGEST_REPORT:]}")
