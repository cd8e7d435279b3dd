"""The docs' examples run and give what is quoted, their links lead somewhere, and the package installs."""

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
from babel.messages.pofile import read_po

import tiewise
from tests.support.files import ROOT
from tiewise.analysis.settings.options import Options
from tiewise.model.choices import UNPLAYED_CHOICES, Switch
from tiewise.rules.registry import REGISTRY

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
COMMAND = re.compile(r"^(?:uv run )?tiewise (?!serve)(.*)", re.MULTILINE)


def blocks(language):
    return [
        block
        for page in PAGES
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


COMMANDS = sorted({line for block in blocks("sh") for line in COMMAND.findall(block)})
# A text block right after commands quotes the output of the first, with "…" for what is left out.
QUOTES = [
    pytest.param(COMMAND.search(commands)[1], quoted, id=page.name)
    for page in PAGES
    for commands, quoted in re.findall(r"```sh\n([^`]*)```\n\n```text\n([^`]*)```", page.read_text("utf-8"))
    if COMMAND.search(commands)
]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", COMMANDS)
def test_commands(command, run, checkout):
    stated = re.search(r"# (?:exit code|код возврата) (\d)", command)
    assert run(*shlex.split(command, comments=True)).status == (int(stated[1]) if stated else 0)


@pytest.mark.parametrize("code", blocks("python"))
def test_python(code, checkout, capsys):
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)


@pytest.mark.parametrize(("command", "quoted"), QUOTES)
def test_quoted_output_is_real(command, quoted, run, checkout):
    result = run(*shlex.split(command, comments=True))
    rest = " ".join((result.out + result.err).split())
    for piece in quoted.split("…"):
        words = " ".join(piece.split())
        assert words in rest
        rest = rest[rest.index(words) + len(words) :]


@pytest.mark.parametrize("page", [ROOT / "README.md", ROOT / "README.ru.md", *GUIDES], ids=attrgetter("name"))
def test_the_readme_and_each_guide_quote_output_where_it_is_checked(page):
    text = page.read_text("utf-8")
    assert 0 < text.count("```text") == sum(quote.id == page.name for quote in QUOTES)


@pytest.mark.parametrize("table", blocks("csv"))
def test_sample_tables_are_read(table):
    assert tiewise.read(table.encode()).participants


@pytest.mark.parametrize("regulations", blocks("toml"))
def test_sample_regulations_are_read(regulations):
    tiewise.read_regulations(regulations.encode())


@pytest.mark.parametrize("page", GUIDES, ids=attrgetter("name"))
def test_a_guide_has_the_products_own_words_in_bold(page):
    lang = "ru" if page.name.endswith(".ru.md") else "en"
    with (ROOT / f"src/tiewise/wording/locale/{lang}/LC_MESSAGES/tiewise.po").open("rb") as file:
        captions = [
            entry.string.replace("{kind}", "TOML") for entry in read_po(file) if not entry.pluralizable
        ]
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(page.read_text("utf-8").split()))
    assert [words for words in bold if not any(caption.startswith(words) for caption in captions)] == []


def test_each_guide_is_in_both_languages_and_in_their_readme():
    for name in {page.name.split(".")[0] for page in GUIDES}:
        for ending in (".md", ".ru.md"):
            assert f"(docs/guides/{name}{ending}" in (ROOT / f"README{ending}").read_text("utf-8")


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


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=attrgetter("name"))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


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
