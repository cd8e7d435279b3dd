"""What a table states and what is only guessed of it; its values as printed; and national tie-breaks."""

from datetime import date
from fractions import Fraction

import pytest

import tiewise
from tests.support import events
from tests.support.files import ROOT, read, real
from tests.support.pages import page, rows_of
from tests.support.published import is_accused
from tiewise.model.evidence import Evidence
from tiewise.render.trf.export import standings_trf

CASES = ROOT / "tests/analysis/cases"
TABLE = "No;Name;R1;R2;Pts\n1;Ash;3w1;2b1;2\n2;Bay;4w1;1w0;1\n3;Cox;1b0;4b=;0.5\n4;Dee;2b0;3w=;0.5\n"
START_LIST = "No;Name;Rtg\n1;Ash;1500\n2;Bay;1400\n3;Cox;1300\n4;Dee;1200\n"


def start(tournament):
    return tournament.start_date, tournament.source.start_date_evidence


def with_column(heading, *cells):
    return "\n".join(map(";".join, zip(TABLE.splitlines(), (heading, *cells), strict=True)))


@pytest.mark.parametrize(
    ("cells", "values", "decimals"),
    [
        (("15¼", "5¾", "¼", "3"), "15.25 5.75 0.25 3", 2),
        (("12 1/2", "12 ½", "1/2", "3"), "12.5 12.5 0.5 3", 1),
        (("12 1/4", "3/4", "2,5", "3"), "12.25 0.75 2.5 3", 2),
        (("7", "6", "-", "–"), "7 6", 0),
        (("7", "6", "5", "12.05.2026"), "7 6 5", 0),
    ],
)
def test_values_and_their_decimals(cells, values, decimals):
    (column,) = read(with_column("SB", *cells)).source.published.columns
    assert (list(column.values.values()), column.decimals) == (list(map(Fraction, values.split())), decimals)


def test_points_out_of_so_many_games_are_no_fractions():
    text = "No;Name;R1;R2;Pts\n1;Ash;3w1;2b1;2/2\n2;Bay;4w1;1w0;1/2\n3;Cox;1b0;4b1;1/2\n4;Dee;2b0;3w0;0/2\n"
    assert not read(text).source.published.points


@pytest.mark.parametrize("name", ["sb-quarters.csv", "values-12-and-half.csv"])
def test_the_wrong_value_among_fractions_is_found(name):
    audit = tiewise.audit(tiewise.read(CASES / name))
    assert [finding.number for finding in audit.findings] == [1]


@pytest.mark.parametrize(
    ("line", "evidence"),
    [
        ("Date: 2025/04/10", Evidence.STATED),
        ("Start: 10.04.2025", Evidence.STATED),
        ("Дата проведения: 10-12.04.2025", Evidence.STATED),
        ("Site;Town hall;Start date;10.04.2025", Evidence.STATED),
        ("Start: 10:00\nDates: 10.04.2025", Evidence.STATED),
        ("Harbour Open, 10 April 2025", Evidence.GUESSED),
        ("10.04.2025", Evidence.GUESSED),
        ("Juniors (limit 10.04.2025)", Evidence.GUESSED),
    ],
)
def test_only_a_label_states_the_start(line, evidence):
    assert start(read(f"{line}\n{TABLE}")) == (date(2025, 4, 10), evidence)


def test_a_date_under_the_table_may_be_that_of_signing():
    assert start(read(f"{TABLE}Date: 10.04.2025")) == (date(2025, 4, 10), Evidence.GUESSED)


def test_a_programs_own_field_states_the_start():
    for pattern in ("other/vega-2026-purdy.html", "cr-html/*arad*art5*"):
        assert tiewise.read(real(pattern)).source.start_date_evidence is Evidence.STATED


@pytest.mark.parametrize(
    "line",
    [
        "Under 10 (cut-off 01.01.2016)",
        "U12, 01.01.2014 or later",
        "Мальчики 01.01.2014 г.р.",
        "Rating list 01.01.2016",
        "Rating list;FIDE;Date;01.01.2016",
        "Exported: 01.01.2016",
        "Stand: 01.01.2016",
        "Next round: 01.01.2016",
        "U10, Stichtag 01.01.2016",
    ],
)
def test_a_date_that_is_something_else_is_no_start(line):
    tournament = read(f"{line}\n{TABLE}")
    assert (tournament.start_date, tournament.source.updated) == (None, None)


@pytest.mark.parametrize(
    ("own", "companions", "expected"),
    [
        ("Cup, 1 May 2020", "Date: 2025/04/10", (date(2025, 4, 10), Evidence.STATED)),
        ("Date: 2025/04/10", "Date: 2020/05/01", (date(2025, 4, 10), Evidence.STATED)),
        ("Cup", "Cup, 1 May 2020", (date(2020, 5, 1), Evidence.GUESSED)),
        ("Cup, 1 May 2020", "Cup, 2 May 2020", (date(2020, 5, 1), Evidence.GUESSED)),
    ],
)
def test_a_companions_date_keeps_its_evidence(own, companions, expected):
    assert start(read(f"{own}\n{TABLE}", f"{companions}\n{START_LIST}")) == expected


@pytest.mark.parametrize("line", ["Harbour Open, 10 April 2025", "Harbour Open\n10.04.2019"])
def test_an_export_states_no_guessed_date_and_ranks_the_same(line):
    standings = tiewise.rank(read(events.swiss(3, 13, 5).crosstable(above=[line])))
    for content in (
        standings_trf(standings).content,
        tiewise.to_bytes(standings, "html", "ru", crosstable=True),
    ):
        again = tiewise.rank(tiewise.read(content))
        assert again.tournament.start_date is None or again.tournament.source.guesses_start_date
        assert again.rules == standings.rules
        assert [(row.name, row.values) for row in again] == [(row.name, row.values) for row in standings]


@pytest.mark.parametrize(
    ("line", "system"),
    [
        ("Pairing system;Swiss", "swiss"),
        ("Country;;Pairing system;Round robin", "round-robin"),
        ("Tournament type : Swiss-System", "swiss"),
        ("Система проведения: круговая", "round-robin"),
        ("Modus: 5 Runden Schweizer System", "swiss"),
        ("Swiss Open", None),
        ("Swiss Championship;2026", None),
        ("System Swiss Open", None),
        ("Pairing system: Swiss-Manager", None),
        ("Format: Swiss, then a round robin", None),
    ],
)
def test_only_a_labelled_field_states_the_system(line, system):
    assert read(f"{line}\n{TABLE}").system == system


def national_table(seed, headings):
    """A table whose tie-breaks count an unplayed round as nothing, which no edition does."""
    event = events.swiss(seed, 15, 5)
    opponents = {n: [(o, code) for o, _, code in cells if code in "10="] for n, cells in event.rounds.items()}
    worth = {"1": 1, "=": 0.5, "0": 0}
    buchholz = {n: sum(event.points(o) for o, _ in games) for n, games in opponents.items()}
    berger = {n: sum(event.points(o) * worth[code] for o, code in games) for n, games in opponents.items()}
    key = {n: (event.points(n), buchholz[n], berger[n]) for n in event.rounds}
    places = {n: 1 + sum(other > own for other in key.values()) for n, own in key.items()}
    columns = dict(zip(headings, (buchholz, berger), strict=True))
    return event.crosstable(columns, places, above=["Date: 2026/04/10"])


@pytest.mark.parametrize("heading", ["Monrad", "Kvalitet", "Korr.", "Tr."])
@pytest.mark.parametrize("seed", [1, 2])
def test_a_national_tiebreak_is_not_faulted_for_its_unplayed_rounds(heading, seed):
    text = national_table(seed, (heading, "Berger"))
    assert not is_accused(tiewise.audit(read(text)))
    assert not is_accused(tiewise.audit(read(page(rows_of(text)))))


def test_the_same_values_are_faulted_under_fides_names():
    assert is_accused(tiewise.audit(read(national_table(1, ("BH", "SB")))))


def test_berger_alone_is_fides():
    (column,) = read(with_column("Berger", "1", "1", "0", "0")).source.published.columns
    assert not column.is_the_programs_own
