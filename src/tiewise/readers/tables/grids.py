"""Finds and parses a grid: a table whose cells have only the result, as the column tells the opponent."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.model.notices import NoticeKind, info
from tiewise.model.results import OPPOSITE, Outcome
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.cells import WrittenCell
from tiewise.readers.tables.table import ParticipantTable
from tiewise.readers.vocabulary.headings import Role, column_number
from tiewise.readers.vocabulary.notations import (
    GAME_BY_SCORE,
    RoundCell,
    grid_cells,
    holds_two_results,
    is_diagonal,
    normalised,
    worth_of,
)
from tiewise.readers.vocabulary.values import has_a_word, whole_in

_FEWEST_ROWS = 3
# The grid starts after a number, a name and a few details.
_MOST_COLUMNS_BEFORE = 10
# A grid is of a double round robin if more than this share of its cells have two results. The second
# cycle may have only begun.
_SHARE_WITH_TWO_RESULTS = Fraction(1, 4)

# For each column of a grid, the position of the row that is the opponent there.
_Opponents = dict[int, int]


# Finding a grid by its cells alone


def square_of_results(all_rows: Sequence[SheetRow]) -> range | None:
    """The columns in which the named rows' results mirror one another, whatever their headings."""
    rows = [row for row in all_rows[: limits.ROUNDS.most + 2] if any(map(has_a_word, row.cells))]
    # A header in an unknown language may still be among them.
    for players in (rows, rows[1:]):
        for start in range(1, _MOST_COLUMNS_BEFORE) if len(players) >= _FEWEST_ROWS else ():
            own_cells = [row.cell(start + at) for at, row in enumerate(players)]
            if all(map(_is_a_gap, own_cells)) and (
                all(map(is_diagonal, own_cells)) or _are_mirrored(players, start)
            ):
                return range(start, start + len(players))
    return None


def _is_a_gap(text: str) -> bool:
    return not text.strip("-–—.") or is_diagonal(text)


def _are_mirrored(rows: Sequence[SheetRow], start: int) -> bool:
    """Whether there are more games than rows, and nearly all bring one point to their two sides."""
    whole = others = 0
    for upper, lower in combinations(range(len(rows)), 2):
        texts = rows[upper].cell(start + lower), rows[lower].cell(start + upper)
        if any(texts):
            one, other = map(_worth, texts)
            is_whole = one is not None and other is not None and one + other == 1
            whole, others = whole + is_whole, others + (not is_whole)
    return whole >= len(rows) and 4 * others <= whole


def _worth(text: str) -> Fraction | None:
    (cell,) = grid_cells(text, 1) or (None,)
    if cell is None or cell.outcome is Outcome.UNFINISHED:
        return None
    return worth_of(cell.outcome) if cell.outcome else cell.score


# Reading its cells


def written_grid(
    table: ParticipantTable, numbers: Sequence[int], *, is_team_event: bool
) -> list[list[WrittenCell]]:
    """Each participant's results in a grid, without the diagonal. `numbers` has the number of each row."""
    opponents = _opponents_by_column(table)
    if opponents is None:
        raise refusal("error.grid_shape", rows=len(table.rows), columns=len(table.game_columns))
    games_in_a_cell = 2 if not is_team_event and _has_two_results_in_a_cell(table, opponents) else 1
    limits.ROUNDS.check(len(opponents) * games_in_a_cell)
    rows = []
    for position, row in enumerate(table.rows):
        written = []
        for column, opponent in opponents.items():
            if opponent != position:
                text = row.cell(column)
                for cell in _results_in(table, text, games_in_a_cell):
                    written.append(WrittenCell(text, cell and cell._replace(opponent=numbers[opponent])))
        rows.append(written)
    if not is_team_event and len(opponents) * games_in_a_cell == len(rows) and _is_half_a_grid(rows, numbers):
        table.notices.append(info(NoticeKind.READING, "notice.half_grid"))
        return _with_other_sides(rows, numbers)
    return rows


def _is_half_a_grid(rows: Sequence[Sequence[WrittenCell]], numbers: Sequence[int]) -> bool:
    """Whether all the results stand on one side of the diagonal."""
    order = {number: position for position, number in enumerate(numbers)}
    sides = [
        order[cell.opponent or 0] > position
        for position, row in enumerate(rows)
        for text, cell in row
        if text and cell
    ]
    return len(sides) >= len(rows) and len(set(sides)) == 1


def _with_other_sides(
    rows: Sequence[Sequence[WrittenCell]], numbers: Sequence[int]
) -> list[list[WrittenCell]]:
    """The grid with the other side of each game filled in."""
    others = {}
    for number, row in zip(numbers, rows, strict=True):
        for text, cell in row:
            if text and cell and (cell.outcome or cell.score in GAME_BY_SCORE):
                outcome = OPPOSITE[cell.outcome or GAME_BY_SCORE[cell.score or Fraction(0)]]
                others[cell.opponent, number] = WrittenCell(text, RoundCell(number, outcome=outcome))
    return [
        [others.get((number, each.cell.opponent or 0), each) if each.cell else each for each in row]
        for number, row in zip(numbers, rows, strict=True)
    ]


def _results_in(table: ParticipantTable, text: str, games: int) -> Sequence[RoundCell | None]:
    """The results in one cell of a grid, of which there are so many unless the program writes any number."""
    text = table.sheet.meanings.get(normalised(text), text)
    if table.program.grid_result and re.fullmatch(rf"(?:{table.program.grid_result}|>)+", normalised(text)):
        marks = re.findall(table.program.grid_result, normalised(text))
        cells = [cell for mark in marks for cell in grid_cells(mark, 1) or ()]
        return cells + [RoundCell(outcome=Outcome.UNFINISHED)] * (games - len(cells))
    return grid_cells(text, games) or [None] * games


def _has_two_results_in_a_cell(table: ParticipantTable, opponents: _Opponents) -> bool:
    texts = [row.cell(column) for row in table.rows for column in opponents]
    filled = [text for text in texts if text and not is_diagonal(text)]
    return sum(map(holds_two_results, filled)) > _SHARE_WITH_TWO_RESULTS * len(filled)


# Which column is which opponent


def has_the_shape_of_a_grid(table: ParticipantTable) -> bool:
    """Whether the table has a diagonal, or its columns can be matched to its rows.

    Numbered columns without a diagonal may be rounds that show results and no opponents.
    """
    return any(map(is_diagonal, table.game_texts())) or _opponents_by_column(table) is not None


def _opponents_by_column(table: ParticipantTable) -> _Opponents | None:
    """The first assignment that leaves nobody with a result against themselves, and no result over."""
    everybody = set(range(len(table.rows)))
    for opponents in _assignments(table):
        own_cells = (table.rows[position].cell(column) for column, position in opponents.items())
        spare_cells = (
            cell for column in table.game_columns if column not in opponents for cell in table.column(column)
        )
        if (
            set(opponents.values()) == everybody
            and len(opponents) in (len(everybody), 2 * len(everybody))
            and all(map(_is_no_result, own_cells))
            and not any(spare_cells)
        ):
            return opponents
    return None


def _assignments(table: ParticipantTable) -> Iterator[_Opponents]:
    """The ways in which a grid's columns may stand for its rows, the likeliest first."""
    size, columns = len(table.rows), table.game_columns
    # By the diagonal.
    yield {
        column: position
        for column in columns
        for position, row in enumerate(table.rows)
        if is_diagonal(row.cell(column))
    }
    # By the numbers over the columns.
    numbers = map(whole_in, table.column(table.first_column_of(Role.NUMBER, Role.POSITION)))
    position_of = {number: position for position, number in enumerate(numbers) if number}
    headed = {column: column_number(table.heading(column)) or 0 for column in columns}
    yield {column: position_of[number] for column, number in headed.items() if number in position_of}
    # By position: two neighbouring columns for each opponent, one cycle after another, or spare columns last.
    if len(columns) == 2 * size:
        yield {column: at // 2 for at, column in enumerate(columns)}
    yield {column: at % size for at, column in enumerate(columns)}
    yield {column: at for at, column in enumerate(columns[:size])}


def _is_no_result(text: str) -> bool:
    """Whether the text may stand where a participant meets themselves: any mark that brings no points."""
    cells = grid_cells(text, 1)
    if cells is None:
        return not any(character.isdigit() or character == "½" for character in text)
    return not cells[0].score and cells[0].outcome not in (Outcome.FORFEIT_WIN, Outcome.DRAW)
