"""Whatever is set aside and could bear on a verdict keeps the audit from being complete.

Each table has one wrong value, in a column that is then printed or spoilt in some way.
"""

import random
from fractions import Fraction
from functools import cache

import pytest

import tiewise
from tests.support import events
from tests.support.pages import page, workbook
from tests.support.peer import gacrux
from tests.support.published import is_accused, is_cleared

_SEEDS = range(1, 7)
_SIGNS = {Fraction(0): "", Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}


def decimal(value):
    return f"{float(value):g}"


def with_sign(value, gap=""):
    return f"{int(value) or ''}{gap}{_SIGNS[value % 1]}".strip() or "0"


def with_slash(value):
    return f"{int(value) or ''} {value % 1 or ''}".strip() or "0"


def lined_up(rows, pad):
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(pad(cell, width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    return "\n".join(lines).encode()


MEDIA = {
    "csv": lambda rows: "\n".join(map(";".join, rows)).encode(),
    "tabs": lambda rows: "\n".join(map("\t".join, rows)).encode(),
    "page": lambda rows: page(rows).encode(),
    "workbook": workbook,
    "flush-left": lambda rows: lined_up(rows, str.ljust),
    "flush-right": lambda rows: lined_up(rows, str.rjust),
    "spaces": lambda rows: "\n".join(map(" ".join, rows)).encode(),
}
# Each gives a cell from its value and its row's position. The wrong value is in the first row.
PRINTINGS = {
    "signs": lambda value, at: with_sign(value),
    "spaced-signs": lambda value, at: with_sign(value, " "),
    "slashes": lambda value, at: with_slash(value),
    "leaders": lambda value, at: decimal(value) if at < 6 else "",
    "leaders-and-dashes": lambda value, at: decimal(value) if at < 6 else "-",
}
SPOILINGS = {
    "units": lambda value, at: f"{decimal(value)}p",
    "brackets": lambda value, at: f"({decimal(value)})",
    "stars": lambda value, at: f"{decimal(value)}*",
    "dates": lambda value, at: f"{int(value) % 28 + 1:02}.05.2026",
    "errors": lambda value, at: "#REF!",
    "thirds": lambda value, at: f"{int(value)}⅓",
    "one-cell": lambda value, at: decimal(value) if at else f"{decimal(value)}?",
    "most-cells": lambda value, at: decimal(value) if at % 4 == 3 else f"~{decimal(value)}",
    "leaders-and-words": lambda value, at: decimal(value) if at < 3 else "n/a",
}


@cache
def table(seed):
    """The rows in order of place, and each one's Sonneborn-Berger, which gacrux has ranked last."""
    event = events.swiss(seed, 12 + seed, 5, date="2026/04/10")
    places, values = gacrux(event.trf(), ["BH/C1", "BH", "SB"], round_robin=False)
    columns = {code: {n: row[at] for n, row in values.items()} for at, code in ((1, "BH/C1"), (2, "BH"))}
    header, *rows = (line.split(";") for line in event.crosstable(columns, places).splitlines())
    rows.sort(key=lambda row: places[int(row[0])])
    return header, rows, [Fraction(values[int(row[0])][3]) for row in rows]


def rows_with(seed, heading, write, *, error=10, at=None):
    header, rows, values = table(seed)
    cells = [write(value + (0 if row else error), row) for row, value in enumerate(values)]
    at = len(header) if at is None else at
    return [
        [*row[:at], cell, *row[at:]] for row, cell in zip([header, *rows], [heading, *cells], strict=True)
    ]


def audit(rows, medium="csv"):
    return tiewise.audit(tiewise.read(MEDIA[medium](rows), encoding="utf-8"))


def says_what_is_unread(rows, medium="csv"):
    notices = tiewise.read(MEDIA[medium](rows), encoding="utf-8").source.notices
    return any(notice.kind == "unread" for notice in notices)


@pytest.mark.sampled(every=23)
@pytest.mark.parametrize("seed", _SEEDS)
@pytest.mark.parametrize("medium", MEDIA)
@pytest.mark.parametrize("printing", PRINTINGS)
def test_values_are_read_as_people_print_them(printing, medium, seed):
    wrong = audit(rows_with(seed, "SB", PRINTINGS[printing]), medium)
    right = audit(rows_with(seed, "SB", PRINTINGS[printing], error=0), medium)
    assert not is_accused(right)
    if medium == "spaces":
        # Single spaces may leave it open where a value ends.
        assert not is_cleared(wrong)
    else:
        assert wrong.findings


@pytest.mark.sampled(every=23)
@pytest.mark.parametrize("seed", _SEEDS)
@pytest.mark.parametrize("heading", ["SB", "TB3", "Extra", ""])
@pytest.mark.parametrize("spoiling", SPOILINGS)
def test_a_spoilt_column_is_faulted_or_said_to_be_unread(spoiling, heading, seed):
    medium = random.Random(f"{spoiling}{heading}{seed}").choice(["csv", "tabs", "page", "workbook"])
    rows = rows_with(seed, heading, SPOILINGS[spoiling])
    assert says_what_is_unread(rows, medium)
    assert not is_cleared(audit(rows, medium))


@pytest.mark.parametrize(
    ("heading", "at"), [("Extra", 3), ("Score", None), ("Place", None), ("Black", None), ("Opp.", None)]
)
def test_a_column_that_is_taken_for_something_else(heading, at):
    rows = rows_with(1, heading, lambda value, _: decimal(value), at=at)
    assert says_what_is_unread(rows)
    assert not is_cleared(audit(rows))


@pytest.mark.parametrize(
    ("heading", "cell"), [("Club", "School 42"), ("FED", "NOR"), ("rtg+/-", "-3,5"), ("Remark", "late")]
)
def test_a_column_that_is_plainly_no_tiebreak_needs_no_notice(heading, cell):
    assert not says_what_is_unread(rows_with(1, heading, lambda value, at: cell))


@pytest.mark.parametrize(("name", "is_unread"), [("Late Entry", True), ("Total", False)])
def test_a_row_that_could_be_a_player(name, is_unread):
    header, rows, _ = table(1)
    row = ["", name, "", *[""] * 5, "3"]
    assert says_what_is_unread([header, *rows, row]) is is_unread


def test_a_ranking_beside_the_crosstable():
    header, rows, values = table(1)
    ranking = [
        [str(at), row[1], row[8], decimal(value)]
        for at, (row, value) in enumerate(zip(rows, values, strict=True), 1)
    ]
    both = [header, *rows, ["Ranking"], ["Place", "Name", "Points", "SB"], *ranking]
    assert says_what_is_unread(both)
    assert not is_cleared(audit(both))


def test_a_line_that_could_be_a_game():
    rows = [["Round", "White", "Black", "Result"], ["1", "Ash", "Bay", "1-0"], ["1", "Cox", "Dee", "0-1"]]
    assert not says_what_is_unread(rows)
    assert says_what_is_unread([*rows, ["Ash beat Dee"]])
