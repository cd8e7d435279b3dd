"""`audit` of a folder, or of several sources."""

import csv
import io
import os

import pytest

import tiewise
from tests.support import published
from tests.support.files import EXAMPLES, RIVERSIDE
from tests.support.stages import FESTIVAL


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "region").mkdir()
    (tmp_path / "a-right.trf").write_bytes(RIVERSIDE.read_bytes())
    (tmp_path / "b-festival.csv").write_bytes(FESTIVAL.read_bytes())
    (tmp_path / "region" / "c-wrong.csv").write_text(published.with_altered_value(1).text())
    (tmp_path / "=d.trf").write_text("A letter, and no table.")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    (tmp_path / "regulations.toml").write_text("format = 1")
    return tmp_path


def test_a_line_for_each_tournament_and_the_worst_first(run, folder):
    result = run("audit", folder, "--format", "json")
    lines = [
        (os.path.relpath(each["file"], folder), each["table"], each.get("verdict"))
        for each in result.json["audits"]
    ]
    assert lines == [
        ("=d.trf", None, None),
        ("region/c-wrong.csv", 1, "discrepancy"),
        *(("b-festival.csv", table, "nothing-to-check") for table in (1, 2, 3)),
        ("a-right.trf", 1, "confirmed"),
    ]
    assert (result.status, result.json["audits"][0]["error"].keys()) == (2, {"key", "message"})


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_text_and_csv_have_the_same_lines(run, folder, monkeypatch, lang):
    monkeypatch.chdir(folder)
    rows = list(csv.DictReader(io.StringIO(run("audit", ".", "--format", "csv", "--lang", lang).out)))
    lines = run("audit", ".", "--lang", lang).out.splitlines()
    assert rows[0]["file"] == "'=d.trf"
    assert [row["file"].lstrip("'") in line for row, line in zip(rows, lines[:-2], strict=True)] == [True] * 6


@pytest.mark.parametrize(
    ("names", "usual", "strict"),
    [
        (["a-right.trf"], 0, 0),
        (["b-festival.csv"], 0, 1),
        (["a-right.trf", "b-festival.csv"], 0, 1),
        (["a-right.trf", "region"], 1, 1),
        (["region", "missing.trf"], 2, 2),
    ],
)
def test_the_exit_code_is_the_worst(run, folder, names, usual, strict):
    sources = [folder / name for name in names]
    assert [run("audit", *sources, *option).status for option in ([], ["--strict"])] == [usual, strict]


@pytest.mark.parametrize(
    "failure", [lambda: 1 / 0, lambda: os._exit(1)], ids=["an exception", "a dead worker"]
)
def test_a_failure_on_one_file_does_not_end_the_run(run, monkeypatch, failure):
    audit = tiewise.audit

    def failing(tournament, **options):
        return failure() if "Spring" in tournament.name else audit(tournament, **options)

    monkeypatch.setattr(tiewise, "audit", failing)
    failed, right = run("audit", EXAMPLES / "spring-cup.csv", RIVERSIDE, "--format", "json").json["audits"]
    assert (failed["error"]["key"], right["verdict"]) == ("error.audit_failed", "confirmed")


@pytest.mark.parametrize(
    ("option", "value", "quoted"),
    [
        ("-t", "BH/X1", "BH/X1"),
        ("-t", "Buchholz, qwrty", "qwrty"),
        ("--unrated", "99999", "99999"),
        ("--cell", "nomem=Q", "nomem"),
        ("--encoding", "cp9999", "cp9999"),
    ],
)
def test_a_mistyped_option_is_refused_once_and_blames_no_file(run, folder, option, value, quoted):
    result = run("audit", folder, option, value)
    assert (result.status, result.out) == (2, "")
    assert quoted in result.err and "a-right.trf" not in result.err


@pytest.mark.parametrize("written", ["match points, game points", "Buchholz, Sonneborn-Berger"])
def test_a_list_that_some_events_can_use_is_tried_on_each(run, written):
    lines = run("audit", EXAMPLES / "league.trf", RIVERSIDE, "-t", written, "--format", "json").json["audits"]
    assert len(lines) == 2 and any("verdict" in line for line in lines)


def test_an_empty_folder_is_refused(run, tmp_path):
    assert "has no files" in run("audit", tmp_path).err


def test_the_output_replaces_no_file_of_the_folder_unasked(run, folder):
    assert "--force" in run("audit", folder, "-o", folder / "b-festival.csv").err
    assert (folder / "b-festival.csv").read_bytes() == FESTIVAL.read_bytes()
