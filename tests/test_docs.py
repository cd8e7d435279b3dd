"""The commands and the Python in the docs run, and the package installs."""

import doctest
import enum
import inspect
import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.metadata import version
from operator import attrgetter

import pytest

import tiewise
from tests.support.files import RIVERSIDE, ROOT
from tiewise.analysis.settings.options import Options
from tiewise.model.choices import UNPLAYED_CHOICES, Switch
from tiewise.rules.registry import REGISTRY

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        block
        for page in PAGES
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


COMMANDS = sorted(
    {
        line
        for block in blocks("sh")
        for line in re.findall(r"^(?:uv run )?tiewise (?!serve)(.*)", block, re.MULTILINE)
    }
)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", COMMANDS)
def test_commands(command, run, checkout):
    assert run(*shlex.split(command, comments=True)).status == 0


@pytest.mark.parametrize("code", blocks("python"))
def test_python(code, checkout, capsys):
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)


@pytest.mark.parametrize(("page", "lang"), [("README.md", "en"), ("README.ru.md", "ru")])
def test_the_readme_quotes_the_real_answer(page, lang, run):
    quoted = re.search(r"```text\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]
    assert run("explain", RIVERSIDE, "Orlova", "--lang", lang).words.startswith(" ".join(quoted.split()))


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("tiebreaks.md", list(REGISTRY)),
        ("regulations.md", [*UNPLAYED_CHOICES, *Switch]),
        ("python.md", tiewise.__all__),
    ],
)
def test_reference_pages_are_complete(page, names):
    text = (ROOT / "docs" / page).read_text("utf-8")
    assert [name for name in names if f"`{name}" not in text] == []


@pytest.mark.parametrize("name", tiewise.__all__)
def test_help_is_complete(name):
    public = getattr(tiewise, name)
    text = inspect.getdoc(public)
    headings = set(re.findall(r"^(\w+):$", text, re.MULTILINE))
    if inspect.isfunction(public):
        assert headings >= {"Args", "Returns", "Raises", "Example"}
        named = [each for each in inspect.signature(public).parameters if (name, each) != ("rank", "options")]
    elif issubclass(public, enum.Enum):
        assert headings >= {"Values", "Example"}
        named = list(public.__members__)
    else:
        assert "Example" in headings and headings & {"Args", "Attributes"}
        named = attributes_in_the_manual(name)
    assert [each for each in named if not re.search(rf"\b{each}\b", text)] == []


def attributes_in_the_manual(name):
    row = re.search(rf"^\| `{name}`[^|]*\|(.*)", (ROOT / "docs/python.md").read_text("utf-8"), re.MULTILINE)
    return re.findall(r"`([a-z_]+)`", row[1]) if row else []


def test_the_help_of_rank_has_every_option():
    assert [name for name in Options.__annotations__ if f"{name}:" not in tiewise.rank.__doc__] == []


@pytest.mark.parametrize("name", ["", *tiewise.__all__, "Tournament.with_result"])
def test_examples_in_help(name, checkout):
    public = attrgetter(name)(tiewise) if name else tiewise
    examples = doctest.DocTestParser().get_doctest(public.__doc__, {"tiewise": tiewise}, name, None, None)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_version_is_the_same_everywhere(run, capsys):
    with pytest.raises(SystemExit):
        run("--version")
    assert capsys.readouterr().out == f"tiewise {tiewise.__version__}\n"
    assert version("tiewise") == tiewise.__version__


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_a_built_wheel_runs_outside_the_checkout_in_russian(tmp_path):
    uv = os.environ.get("UV") or shutil.which("uv")
    if uv is None:
        pytest.skip("uv is needed to build the wheel")
    subprocess.run([uv, "build", "--quiet", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run(
        [uv, "pip", "install", "--quiet", "--no-deps", "--target", tmp_path / "site", wheel], check=True
    )
    code = "import tiewise.cli as c; print(c.__file__); c.main('tiebreaks BH --lang ru'.split())"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "PYTHONIOENCODING": "utf-8"}
    output = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, encoding="utf-8"
    )
    assert output.startswith(str(tmp_path))
    assert "Сумма очков соперников" in output
    assert all(
        (tmp_path / "site/tiewise" / name).exists()
        for name in ("py.typed", "web/static/app.js", "web/templates/base.html")
    )
