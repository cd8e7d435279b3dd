import io
import re
import zipfile

import pytest
from python_calamine import CalamineWorkbook

import tiewise
from tests.support import events
from tests.support.files import (
    EXAMPLES,
    LEAGUE,
    RIVERSIDE,
    SPRING_CUP,
    SPRING_RULES,
    games,
    read,
    real,
    regulations,
)
from tiewise.rules.definition import Needs
from tiewise.rules.registry import REGISTRY, RULE_SETS

FORMS = [("html", "ru"), ("xlsx", "en"), ("xlsx", "ru"), ("csv", "en"), ("text", "ru")]
WITHDRAWN = "2w1 3b1 4w+\n1b0 4w+ 3w=\n4b1 1w0 2b=\n3w0 2b- 1b-"
CASES = {
    "swiss": (events.swiss(1, unplayed=0.15), ""),
    "older rules": (events.swiss(2, unplayed=0.15), 'rules = "pre-2023"\nunplayed.cut = "smallest"'),
    "US": (events.swiss(3), 'rules = "uschess"'),
    "three points": (events.swiss(4), "scoring = { win = 3, draw = 1, pairing_bye = 2 }"),
    "earlier round": (events.swiss(5), "round = 4"),
    "rulings": (
        events.swiss(6),
        "excluded = [3]\npenalty = { player = 1, points = 1 }\n"
        "bonus = { player = 2, points = 0.5, round = 2 }",
    ),
    "lots": (events.swiss(7, players=90), f'tiebreaks = "WIN"\nties.lots = {list(range(90, 0, -1))}'),
    "round robin": (events.round_robin(1, players=7), ""),
    "a grid, which has no colours": (events.round_robin(5, players=10), 'tiebreaks = "BPG PS SB"'),
    "double round robin": (events.round_robin(2, cycles=2), ""),
    "triple round robin": (events.round_robin(2, players=4, cycles=3), ""),
    "annulled": (events.from_cells(WITHDRAWN, round_robin=True), 'withdrawn = "annul"'),
}


def signed(standings, kind="html", lang="en", **layout):
    return tiewise.to_bytes(standings, kind, lang, crosstable=True, **layout)


def assert_reads_back(standings, kind, lang):
    again = tiewise.read(signed(standings, kind, lang))
    audit = tiewise.audit(again)
    assert (audit.verdict, audit.findings) == ("confirmed", [])
    assert {row.name: row.places for row in tiewise.rank(again)} == {
        row.name: row.places for row in standings
    }
    return again


def cells(workbook):
    return CalamineWorkbook.from_filelike(io.BytesIO(workbook)).get_sheet_by_index(0).to_python()


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize(("kind", "lang"), FORMS)
@pytest.mark.parametrize("case", CASES)
def test_the_table_reads_back_and_the_audit_confirms_it(case, kind, lang):
    event, rules = CASES[case]
    standings = tiewise.rank(read(event), regulations=regulations(rules))
    again = assert_reads_back(standings, kind, lang)
    assert (again.name, again.start_date) == ("Invented Open", standings.tournament.start_date)
    if case == "swiss":
        assert games(again) == games(standings.tournament)


@pytest.mark.parametrize(("kind", "lang"), FORMS)
def test_teams_and_a_play_off_read_back(kind, lang):
    assert_reads_back(tiewise.rank(tiewise.read(LEAGUE), tiebreaks="MPvGP EDE EMMSB"), kind, lang)
    assert_reads_back(
        tiewise.rank(tiewise.read(RIVERSIDE), regulations=EXAMPLES / "regulations.toml"), kind, lang
    )


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("edition", ["2026-03", "uschess"])
def test_every_tie_break_is_known_by_its_heading(edition, lang):
    tournament = read(events.swiss(8, players=24))
    for code in RULE_SETS[edition].articles:
        if Needs.TEAMS in REGISTRY[code].needs:
            continue
        standings = tiewise.rank(tournament, rules=edition, tiebreaks=[code, "BPG"])
        assert_reads_back(standings, "csv", lang)


@pytest.mark.parametrize(
    "pattern",
    [
        "cr-xlsx/2024-08*",
        "cr-text/2021-world-blitz*",
        "other/us-chess-report.txt",
        "pgn/2025-moscow*",
        "trf/2010-armstrong*",
        "trf/fide-sample-teams*",
    ],
)
def test_real_events_read_back(pattern):
    standings = tiewise.rank(tiewise.read(real(pattern)))
    assert tiewise.audit(tiewise.read(signed(standings, "xlsx", "ru"))).verdict == "confirmed"


def test_what_the_table_has():
    rules = SPRING_RULES.read_text().replace("[event]", '[event]\nchief_arbiter = "A. Judge"')
    standings = tiewise.rank(tiewise.read(SPRING_CUP), regulations=regulations(rules))
    workbook = signed(standings, "xlsx", "ru")
    rows = cells(workbook)
    assert [row[0] for row in rows[:3]] == [
        "Spring Cup for schools (invented)",
        "Таблица после 5 туров",
        "Сроки проведения: 11–12.04.2026",
    ]
    assert rows.pop(4)[0] == "По вашему файлу положения."
    assert rows[4][:7] == ["№", "Участник", "Ст. №", "Рейтинг", "Пол", "School", "Тур 1"]
    assert rows[4][11:13] == ["Очки", "Ус. Бухг.-1"]
    # The winner, start number 4, began with White against start number 11, who came last.
    assert (rows[5][1], rows[5][6], rows[5][-1], rows[23][2]) == ("Dahl Emma", "19Б1", 1, 11)
    text = " ".join(str(row[0]) for row in rows)
    assert re.search("Главный судья +_+ +A. Judge Главный секретарь", text)
    sheet = zipfile.ZipFile(io.BytesIO(workbook)).read("xl/worksheets/sheet1.xml").decode()
    assert 'paperSize="9"' in sheet
    assert 'fitToPage="1"' in sheet


@pytest.mark.parametrize("kind", ["text", "json", "csv", "html"])
def test_years_of_birth_appear_only_when_asked_for_and_dates_never(kind):
    source = "No,Name,Born,Année,R1\n1,Ann,2016-03-04,2016,2w1\n2,Bob,2015-05-06,2015,1b0\n"
    standings = tiewise.rank(read(source))
    assert b"2016" not in signed(standings, kind)
    asked = signed(standings, kind, birth_years=True)
    assert b"2016" in asked
    assert b"03-04" not in asked


def test_names_stay_text():
    standings = tiewise.rank(read(events.from_cells("2w1\n1b0", names={1: "=1+1", 2: "<b>x"})))
    assert b"<b>x" not in signed(standings)
    assert b"'=1+1" in signed(standings, "csv")
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(signed(standings, "xlsx"))).read(
        "xl/worksheets/sheet1.xml"
    )


def test_a_workbook_is_for_people():
    standings = tiewise.rank(tiewise.read(RIVERSIDE), tiebreaks="BH/C1")
    premise, header, *rows = cells(tiewise.to_bytes(standings, "xlsx", "ru"))
    assert premise[0] == "По вашему списку показателей."
    assert header == ["Место", "№", "Участник", "Очки", "Усечённый Бухгольц-1", "Что решает"]
    assert {row[-1] for row in rows} == {"", "Усечённый Бухгольц-1"}
    assert "12–13" in [row[0] for row in rows]


@pytest.mark.parametrize(
    "arguments",
    [
        ["standings", "-o", "p.pdf"],
        ["standings", "--format", "csv", "-o", "p.xlsx"],
        ["explain", 1, "-o", "p.csv"],
        ["report", "-o", "p.DOCX"],
    ],
)
def test_an_ending_that_promises_another_format_is_refused(run, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    result = run(arguments[0], RIVERSIDE, *arguments[1:])
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "its ending promises" in result.err
    assert run("standings", RIVERSIDE, "--format", "trf", "-o", "fide.txt").status == 0


def test_the_name_in_the_regulations_heads_the_plain_standings_too():
    standings = tiewise.rank(tiewise.read(SPRING_CUP), regulations=regulations('[event]\nname = "May Cup"'))
    assert tiewise.to_text(standings).startswith("May Cup")


def test_grades_keep_the_sources_heading():
    table = tiewise.rank(tiewise.read("№;Фамилия;Разряд;Тур 1\n1;Белкин;3 юн;2б1\n2;Юдин;2 юн;1ч0".encode()))
    text = tiewise.to_text(table, "ru", crosstable=True)
    assert ("Разряд" in text, "Звание" in text) == (True, False)
