"""Parses the text of a crosstable's games, each cell by itself.

A table by rounds names the opponent in the cell, in one of several notations. In a round robin's grid the
cell has only the result, and its column tells the opponent.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.model.notices import NoticeKind, info
from tiewise.model.results import OPPOSITE, Outcome
from tiewise.readers.tables.table import ParticipantTable
from tiewise.readers.vocabulary.headings import Role, column_number
from tiewise.readers.vocabulary.notations import (
    GAME_BY_SCORE,
    OPPONENT_FIRST,
    Notation,
    RoundCell,
    grid_cells,
    holds_two_results,
    is_diagonal,
    normalised,
    round_cell,
)
from tiewise.readers.vocabulary.programs import notations_of
from tiewise.readers.vocabulary.values import whole_in

# Enough rows to tell the notations apart.
_SAMPLE_ROWS = 60
# A notation may read every cell by taking games for byes, so it must find nearly as many games as the best.
_LEAST_SHARE_OF_THE_GAMES = Fraction(4, 5)
# A grid is of a double round robin if more than this share of its cells have two results. The second
# cycle may have only begun.
_SHARE_WITH_TWO_RESULTS = Fraction(1, 4)

# A spreadsheet's error, such as `#REF!`, is no word.
_WORD = re.compile(r"(?!#)[^0-9]{1,24}|[^\W\d][^0-9]{1,20}(?:[01]|0[.,]5)\)?")
# The notation that a table's own is rewritten in. Its letters for byes are still the table's, and unknown.
_LEARNT = replace(OPPONENT_FIRST, byes=dict.fromkeys(("", "-", "--", "---"), Outcome.ZERO_BYE))

# For each column of a grid, the position of the row that is the opponent there.
_Opponents = dict[int, int]


class WrittenCell(NamedTuple):
    """A game's cell with its text, which messages quote. `cell` is None if the text is not understood."""

    text: str
    cell: RoundCell | None

    @property
    def may_be_a_word(self) -> bool:
        """Whether it is not understood, and has no number that could be an opponent's."""
        return self.cell is None and bool(_WORD.fullmatch(self.text))


def likely_notations(table: ParticipantTable) -> list[Notation]:
    """Of the notations that find about as many games as any, those that leave the fewest cells unread."""
    if table.learnt:
        return [_LEARNT]
    texts = list(table.game_texts(_SAMPLE_ROWS))
    read = {each: [round_cell(text, each) for text in texts] for each in notations_of(table.program)}
    games = {each: sum(bool(cell and cell.opponent) for cell in cells) for each, cells in read.items()}
    enough = _LEAST_SHARE_OF_THE_GAMES * max(games.values())
    unread = {each: cells.count(None) for each, cells in read.items() if games[each] >= enough}
    return [each for each, count in unread.items() if count == min(unread.values())]


def written_rounds(table: ParticipantTable, notation: Notation) -> list[list[WrittenCell]]:
    """Each participant's cells in a table by rounds, as one notation reads them."""

    @cache
    def written(text: str) -> WrittenCell:
        if meaning := table.sheet.meanings.get(normalised(text)):
            return WrittenCell(text, round_cell(meaning, OPPONENT_FIRST))
        return WrittenCell(text, round_cell(text, notation))

    return [[written(row.cell(column)) for column in table.game_columns] for row in table.rows]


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
        return _mirrored(rows, numbers)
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


def _mirrored(rows: Sequence[Sequence[WrittenCell]], numbers: Sequence[int]) -> list[list[WrittenCell]]:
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


def has_the_shape_of_a_grid(table: ParticipantTable) -> bool:
    """Whether the table has a diagonal, or its columns can be matched to its rows.

    Numbered columns without a diagonal may be rounds that show results and no opponents.
    """
    return any(map(is_diagonal, table.game_texts())) or _opponents_by_column(table) is not None


def _has_two_results_in_a_cell(table: ParticipantTable, opponents: _Opponents) -> bool:
    texts = [row.cell(column) for row in table.rows for column in opponents]
    filled = [text for text in texts if text and not is_diagonal(text)]
    return sum(map(holds_two_results, filled)) > _SHARE_WITH_TWO_RESULTS * len(filled)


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
