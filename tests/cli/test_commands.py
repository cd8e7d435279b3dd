import csv
import gc
import io
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from python_calamine import CalamineWorkbook

import tiewise
from tests.support import events, fide
from tests.support.events import from_cells
from tests.support.files import EXAMPLES, LAST_ROUND, LEAGUE, RIVERSIDE, games
from tests.support.peer import gacrux
from tiewise.cli.arguments import COMMANDS
from tiewise.rules.registry import REGISTRY

HOSTILE = {1: "=cmd|' /C calc'!A0", 2: "[bold]x\x1b[31m\x07"}


@pytest.fixture
def swiss(tmp_path):
    path = tmp_path / "swiss.trf"
    path.write_text(fide.swiss().trf())
    return path


def test_standings_json(run, swiss):
    result = run("standings", swiss, "-t", "bh-c1,de", "--format", "json").json
    assert {
        key: result[key] for key in ("schema", "rules", "system", "round", "provisional", "tiebreaks")
    } == {
        "schema": 1,
        "rules": "2026-03",
        "system": "swiss",
        "round": 5,
        "provisional": False,
        "tiebreaks": ["BH/C1", "DE"],
    }
    assert result["standings"][3] == {
        "place": 4,
        "last_place": 5,
        "number": 1,
        "name": "Player0001, Test",
        "points": 3.5,
        "values": {"BH/C1": 11, "DE": 0},
        "decided_by": None,
        "published_place": None,
        "withdrawn": False,
        "overall_place": 4,
        "excluded": False,
    }
    assert result["notices"][0].keys() == {"key", "message"}


def test_the_table_prints_places_and_marks_what_decided(run, swiss):
    lines = run("standings", swiss, "-t", "BH/C1 BH SB DE WIN ARO PS").out.splitlines()
    assert max(map(len, lines)) <= 80
    assert [line.split()[:2] for line in lines if "Player" in line][:2] == [["1", "2"], ["2", "3"]]
    assert "13*" in next(line for line in lines if "Player0003" in line)


def test_explain_and_calc_json(run, swiss):
    result = run("explain", swiss, "4", "-t", "BH/C1", "--against", "3", "--format", "json").json
    bye = {"round": 2, "opponent": None, "value": 2.5, "cut": True, "articles": ["16.4.2", "16.5.1"]}
    assert bye.items() <= result["tiebreaks"][0]["terms"][1].items()
    assert (result["place"], result["versus"]) == (3, [{"number": 3, "decided_by": "BH/C1"}])
    card = run("calc", "2.5", "2", "1", "-t", "BH", "--format", "json").json
    assert (card["points"], card["tiebreaks"][0]["value"]) == (None, 5.5)


def test_whatif_json_and_words(run):
    result = run("whatif", LAST_ROUND, "orlova", "--format", "json").json
    assert (result["exact"], result["bounds"]) == (True, [result["best"], result["worst"]])
    assert [case["own"] for case in result["by_result"]] == ["win", "draw", "loss"]
    assert {game["result"] for game in result["best_if"]} <= {"1-0", "1/2", "0-1"}
    assert "Победы достаточно." in run("whatif", LAST_ROUND, "орлова", "--target", 3, "--lang", "ru").out


def test_audit_exit_codes_and_the_note(run):
    table = fide.swiss().crosstable(
        {"BH": {n: v[1] for n, v in gacrux(fide.swiss().trf(), ["BH"])[1].items()}}
    )
    assert run("audit", "-", stdin=table.encode()).status == 0
    wrong = run("audit", "-", "--note", 4, stdin=table.replace(";3.5;14\n", ";3.5;15\n").encode())
    assert wrong.status == 1
    assert all(
        part in wrong.out for part in ("has 15, but the rules give 14", "round 2, half-point bye", "= 14.")
    )
    assert "no note to the arbiter is needed" in run("audit", RIVERSIDE, "--note", 7).words


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_glossary_has_an_example_for_each(run, lang):
    entries = run("tiebreaks", "--format", "json", "--lang", lang).json["tiebreaks"]
    assert [entry["code"] for entry in entries] == list(REGISTRY)[1:]
    assert run("tiebreaks", "--lang", lang).out.count({"en": "Example, ", "ru": "Пример: "}[lang]) == len(
        entries
    )


def test_the_glossary_starts_with_what_people_meet(run):
    names = [term["name"] for term in run("tiebreaks", "--format", "json").json["terms"]]
    assert names[:4] == ["Buchholz Cut-1", "Median Buchholz", "TB1, TB2, TB3", "Bye"]
    assert run("tiebreaks").out.startswith("Buchholz Cut-1")


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("bye", "A round without an opponent"),
        ("TB2", "TB2 counts only between those who are level"),
        ("Withdrawal", "Leaving before the end"),
        ("DE", "Yudin Lev × 1 1"),  # he beat Lindqvist in round 1
        ("H2H", "Within the tied group of"),
        ("SB", "3 × 1 = 3"),
        ("BH/C1", "is cut as the lowest value"),
    ],
)
def test_the_glossary_has_the_simplest_example(run, word, expected):
    text = run("tiebreaks", word).words
    assert expected in text
    assert "was not played" not in text


@pytest.mark.parametrize("command", COMMANDS)
def test_help_follows_the_locale(run, command, monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "ru_RU")
    with pytest.raises(SystemExit):
        run(command, "--help")
    assert capsys.readouterr().out.startswith("использование")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["standings", "missing.trf"], "There is no file"),
        (["standings", EXAMPLES], "not a folder"),
        (["standings", RIVERSIDE, "-t", "XYZ"], "“XYZ” is not a known tie-break"),
        (["standings", RIVERSIDE, "--round", "x", "--lang", "ru"], "нужно число"),
        (["standings", RIVERSIDE, "--encoding", "klingon"], "klingon"),
        (["standings", RIVERSIDE, "-o", "no/such/folder.csv"], "cannot be written"),
        (["explain", RIVERSIDE, "--lang=ru"], "не хватает аргументов: PLAYER"),
        (["explain", RIVERSIDE, "\x1b[2J"], "“\ufffd[2J”"),
        (["whatif", LAST_ROUND, "1", "--time-limit", "nan"], "time limit"),
        (["whatif", LEAGUE, "1", "--target", "99"], "must be a place from 1"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(run, arguments, message):
    result = run(*arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_names_stay_text(run, tmp_path):
    source = from_cells("2w1\n1b0", names=HOSTILE).trf().encode()
    text = run("standings", "-", "--encoding", "utf-8", stdin=source).out
    assert "[bold]x" in text
    assert "\x1b" not in text
    rows = list(
        csv.DictReader(
            io.StringIO(run("standings", "-", "--format", "csv", "--encoding", "utf-8", stdin=source).out)
        )
    )
    assert rows[0]["name"] == "'" + HOSTILE[1]
    run("standings", "-", "-o", tmp_path / "out.xlsx", "--encoding", "utf-8", stdin=source)
    assert CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_index(0).to_python()[1][2:4] == [
        HOSTILE[1],
        1,
    ]


@pytest.mark.parametrize("source", [fide.swiss().trf(), fide.swiss().crosstable()])
def test_trf_output_has_the_ranks_and_reads_back(run, source):
    written = run("standings", "-", "-t", "BH SB", "--format", "trf", stdin=source.encode()).out
    again = tiewise.read(written.encode())
    assert again.source.published.places == gacrux(written, ["BH", "SB"])[0]
    assert (games(again), again.tiebreaks) == (games(tiewise.read(source.encode())), ("PTS", "BH", "SB"))


def test_the_input_is_not_overwritten_unasked(run, swiss):
    before = swiss.read_bytes()
    assert run("standings", swiss, "-o", swiss).status == 2
    assert swiss.read_bytes() == before
    assert run("standings", swiss, "-o", swiss, "--force").status == 0
    assert tiewise.read(swiss).source.published.places[2] == 1
    assert list(swiss.parent.iterdir()) == [swiss]


def test_a_failed_write_leaves_the_old_file(run, swiss, monkeypatch):
    def fail(*_):
        raise OSError

    target = swiss.with_name("out.csv")
    target.write_text("old")
    monkeypatch.setattr(type(target), "replace", fail)
    assert run("standings", swiss, "-o", target).status == 2
    assert (target.read_text(), len(list(swiss.parent.iterdir()))) == ("old", 2)


def test_a_console_without_cyrillic():
    command = [sys.executable, "-m", "tiewise", "explain", RIVERSIDE, "7", "--lang", "ru"]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Bukhgol" in result.stdout


def test_a_closed_pipe(tmp_path):
    path = tmp_path / "large.trf"
    path.write_text(events.swiss(1, 2000, 3).trf())
    with subprocess.Popen(
        [sys.executable, "-m", "tiewise", "standings", path], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("platform", "is_legacy", "term", "is_bold"),
    [
        ("linux", False, "xterm", True),
        ("linux", False, "dumb", False),
        ("win32", False, "", True),
        ("win32", True, "", False),
    ],
)
def test_bold_goes_only_to_a_console_that_takes_it(run, monkeypatch, platform, is_legacy, term, is_bold):
    run("tiebreaks", "DE")  # so that nothing is first imported under another platform's name
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: is_legacy)
    monkeypatch.setattr("os.get_terminal_size", lambda *_: SimpleNamespace(columns=80, lines=24))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setenv("TERM", term)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert ("\x1b[1m" in run("tiebreaks", "DE").out) == is_bold


@pytest.mark.parametrize(
    "command", [("whatif", RIVERSIDE, 7), ("contenders", RIVERSIDE)], ids=lambda each: each[0]
)
def test_a_long_search_runs_with_the_garbage_collector_on(run, monkeypatch, command):
    search, was_on = getattr(tiewise, command[0]), []

    def watched(*arguments, **options):
        was_on.append(gc.isenabled())
        return search(*arguments, **options)

    monkeypatch.setattr(tiewise, command[0], watched)
    assert (run(*command).status, was_on) == (0, [True])
