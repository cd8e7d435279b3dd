"""The folder that `python -m tools.site` builds."""

import gzip
import json
import re
import sys

import pytest

from tests.support.device import Device
from tests.support.files import RIVERSIDE
from tiewise.wording import LANGUAGES
from tools.site import BuildError, build, packages
from tools.site.archives import templates_as_modules
from tools.site.files import files_under
from tools.site.folder import check_folder, write_folder


@pytest.fixture(scope="module")
def built(site_folder):
    return files_under(site_folder)


def test_it_is_within_10_megabytes_compressed(built):
    assert sum(len(gzip.compress(content)) for content in built.values()) <= 10_000_000


def test_everything_that_it_ships_has_its_licence(built):
    bundles = [content for name, content in built.items() if re.search(r"/(libraries|rest|pdf)\.bin", name)]
    names = [name for each in bundles for name in json.loads(gzip.decompress(each).partition(b"\n")[0])]
    assert len(bundles) == 3
    names = [name.partition("/")[0].partition(".")[0] for name in names]
    # Pyodide has some modules of its own beside the standard library.
    names = [name for name in names if name not in sys.stdlib_module_names and not name.startswith("_")]
    licences = built["licences.html"].decode()
    headings = " ".join(re.findall("<h2>(.*)</h2>", licences)).lower().replace("-", "_")
    for software in set(names) | {
        "tiewise",
        "pyodide",
        "python",
        "emscripten",
    }:
        assert software in headings
    assert all(name in licences for name in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION LICENSE"))


def test_a_pyodide_with_another_hash_is_refused():
    with pytest.raises(BuildError, match="pinned hash"):
        packages.checked_pyodide(b"something else")


def test_a_wheel_with_another_hash_is_refused(site_folder, tmp_path, monkeypatch):
    lock = (packages.ROOT / "uv.lock").read_text("utf-8")
    (tmp_path / "uv.lock").write_text(
        re.sub(r'(/jinja2-.*whl", hash = "sha256:)\w{8}', r"\g<1>00000000", lock), "utf-8"
    )
    monkeypatch.setattr(packages, "ROOT", tmp_path)
    with pytest.raises(BuildError, match="HASHES"):
        packages.download()


def test_without_npm_it_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(BuildError, match=r"Install Node\.js"):
        packages.download()


def test_a_build_replaces_an_earlier_one_and_nothing_else(built, tmp_path):
    write_folder(tmp_path, built | {"app-0123456789ab/old.js": b""})
    (tmp_path / "CNAME").write_text("club.example")
    check_folder(tmp_path)
    write_folder(tmp_path, built)
    assert files_under(tmp_path).keys() == {*built, "CNAME"}


def test_somebody_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("Our club")
    with pytest.raises(BuildError, match="not from an earlier build"):
        check_folder(tmp_path)


def test_the_same_source_gives_the_same_build_and_its_name_covers_every_file(built, monkeypatch):
    def name_of(files):
        return {name.partition("/")[0] for name in files if name.startswith("app-")}

    downloaded = packages.download()
    archives = build.archives_of(downloaded)
    monkeypatch.setattr(build, "archives_of", lambda _: archives)
    Device().upload(RIVERSIDE.read_text())
    again = build.site_files(downloaded)
    assert [name for name in again | built if again.get(name) != built.get(name)] == []
    # These reach only the page, the manifest and the service worker, which lie outside the named folders.
    for constant, value in [("GENERATOR", "another"), ("_SHARED_TYPES", ()), ("_KEPT_ON_USE", "rest")]:
        with monkeypatch.context() as patch:
            patch.setattr(build, constant, value)
            assert name_of(build.site_files(downloaded)) != name_of(built)


def test_the_compiled_templates_hold_no_word_of_one_language():
    first, *others = map(templates_as_modules, LANGUAGES)
    assert first and all(other == first for other in others)
