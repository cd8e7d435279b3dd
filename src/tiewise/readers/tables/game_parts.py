"""Gives each game of a crosstable one cell.

A table may spread a game over two rows or over several columns, and a double Swiss may have both games of a
match in one cell.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.table import ParticipantTable, mostly
from tiewise.readers.vocabulary.headings import (
    COUNTING_ROLES,
    PARTS_OF_A_ROUND,
    Role,
    column_number,
    numbered_columns,
)
from tiewise.readers.vocabulary.notations import is_colour, is_diagonal, normalised, score_of
from tiewise.readers.vocabulary.round_cells import is_a_round, is_finished_game, is_game, opponent_in
from tiewise.readers.vocabulary.values import has_a_word, is_a_bye_name, whole_in

# A grid shows its diagonal in its first rows, after a number and a name.
_DIAGONAL_SAMPLE_ROWS, _COLUMNS_BEFORE_A_GRID = 3, 2
# An opponent, a colour, a result and a running total.
_MOST_PARTS = 4
# What stands for the opponent in a round without one, and says nothing of the kind of bye.
_NO_OPPONENT = ("", "0", "-", "–", "—", "bye")
_NO_ROW = SheetRow(0, [])
# A slash or a comma between digits belongs to a half point.
_BETWEEN_GAMES = re.compile(r"\s*[;|]\s*|\s*[/,]\s+|\s+|(?<![0-9])[/,]")
# A bye's points for the match, as those of its two games.
_BYES_BY_GAME = {
    Fraction(2): ("1", "1"),
    Fraction(3, 2): ("1", "½"),
    Fraction(1): ("½", "½"),
    Fraction(1, 2): ("½", "0"),
}
# Enough rows to see that the cells have two games each.
_MATCH_SAMPLE_ROWS = 20

# The cells of one game, in the order in which the table has them.
_Parts = Sequence[str]


def with_a_cell_for_each_game(table: ParticipantTable) -> ParticipantTable:
    """The table with each game in a cell of its own. A grid's rows and columns are never joined."""
    table = _with_a_column_for_each_game(table)
    first_rows = table.rows[:_DIAGONAL_SAMPLE_ROWS]
    if any(is_diagonal(cell) for row in first_rows for cell in row.cells[_COLUMNS_BEFORE_A_GRID:]):
        return table
    return _with_columns_joined(_with_rows_joined(table))


# Two games in one cell


def _with_a_column_for_each_game(table: ParticipantTable) -> ParticipantTable:
    """The table with each round's column as two, if most of their cells are like `4w1 4b½`."""
    rounds = numbered_columns(table.headings)
    if not mostly(
        [row.cell(column) for row in table.rows[:_MATCH_SAMPLE_ROWS] for column in rounds], _is_a_match
    ):
        return table
    columns = range(table.width_with_headings)
    rows = [
        row._replace(
            cells=[
                cell
                for at in columns
                for cell in (_games_in(row.cell(at)) if at in rounds else [row.cell(at)])
            ]
        )
        for row in table.rows
    ]
    headings = [heading for at in columns for heading in [table.heading(at)] * (1 + (at in rounds))]
    return replace(table, headings=headings, rows=rows)


def _is_a_match(text: str) -> bool:
    first, second = _games_in(text)
    return first != text and opponent_in(first) == opponent_in(second) is not None


def _games_in(text: str) -> tuple[str, str]:
    """The halves of a cell. A bye that is written once is for both games, and a lone game is the first."""
    words = _BETWEEN_GAMES.split(text)
    if len(words) == 2 and is_a_bye_name(words[0]) and score_of(words[1]) in _BYES_BY_GAME:
        return _games_in(words[1])
    half = len(words) // 2
    if len(words) % 2 == 0:
        return " ".join(words[:half]), " ".join(words[half:])
    if opponent_in(text):
        return text, ""
    points = score_of(normalised(text).removeprefix("-"))
    return _BYES_BY_GAME.get(points or Fraction(0), (text, text))


# One game in two rows


def _with_rows_joined(table: ParticipantTable) -> ParticipantTable:
    """Make one row of each participant's two, if most participants have two."""
    roles = list(map(table.program.role, table.headings))
    name = next((roles.index(role) for role in (Role.NAME, Role.TEAM) if role in roles), None)
    rounds = numbered_columns(table.headings)
    if name is None or not rounds:
        return table
    # The header may have two rows as well.
    lower_headings = next((row for row in table.rows[:1] if _has_only_headings(row, name, rounds)), _NO_ROW)
    records: list[list[SheetRow]] = []
    for row in table.rows:
        if records and len(records[-1]) == 1 and _is_second_row(table, records[-1][0], row, name):
            records[-1].append(row)
        elif row.cells != lower_headings.cells:
            records.append([row])
    named = sum(bool(upper.cell(name)) for upper, *_ in records)
    most_have_two_rows = sum(len(record) > 1 for record in records) > named / 2
    if not most_have_two_rows:
        return table
    pairs = [(record[0], record[1] if len(record) > 1 else _NO_ROW) for record in records]
    return _joined_pairs(table, pairs, lower_headings, name, rounds)


def _has_only_headings(row: SheetRow, name: int, rounds: Sequence[int]) -> bool:
    return not any(map(row.cell, [0, name, *rounds])) and all(map(has_a_word, filter(None, row.cells)))


def _joined_pairs(
    table: ParticipantTable,
    pairs: Sequence[tuple[SheetRow, SheetRow]],
    lower_headings: SheetRow,
    name: int,
    rounds: Sequence[int],
) -> ParticipantTable:
    """One row for each pair. Where the two rows have different things in a column, it becomes two."""
    joiner = _GameJoiner([(upper.cell(at), lower.cell(at)) for upper, lower in pairs for at in rounds])
    columns = range(table.width_with_headings)
    doubled = {
        column
        for column in columns
        if column != name
        and column not in rounds
        and any(
            upper.cell(column) and lower.cell(column) not in ("", upper.cell(column))
            for upper, lower in pairs
        )
    }
    # Under a whole name stands a club.
    under_names = [
        lower.cell(name) for upper, lower in pairs if lower.cell(name) not in ("", upper.cell(name))
    ]
    are_whole_names = mostly([upper.cell(name) for upper, _ in pairs], lambda cell: " " in cell)
    if are_whole_names and not table.program.second_line and under_names:
        doubled.add(name)

    def cells_of(column: int, upper: str, lower: str) -> list[str]:
        if column in doubled:
            return [upper, lower]
        if column == name:
            return [" ".join(dict.fromkeys((upper, lower))).strip()]
        return [joiner.join((upper, lower)) if column in rounds else upper or lower]

    rows = [
        upper._replace(
            cells=[cell for at in columns for cell in cells_of(at, upper.cell(at), lower.cell(at))]
        )
        for upper, lower in pairs
    ]
    headings = []
    for column in columns:
        upper_heading, lower_heading = table.heading(column), lower_headings.cell(column)
        headings += [upper_heading, lower_heading] if column in doubled else [upper_heading or lower_heading]
    return replace(table, rows=rows, headings=headings)


def _is_second_row(table: ParticipantTable, upper: SheetRow, row: SheetRow, name: int) -> bool:
    """Whether `row` goes on with the participant of `upper`.

    It has results and no number of its own. It may have the rest of the name.
    """
    if table.program.second_line:
        return bool(re.fullmatch(table.program.second_line, row.cell(name)))
    columns = list(enumerate(table.headings))
    cells = [cell for column, heading in columns if column_number(heading) and (cell := row.cell(column))]
    numbers = [column for column, heading in columns if table.program.role(heading) in COUNTING_ROLES]
    if not any(is_a_round(cell) or is_colour(cell) for cell in cells):
        return False
    if any(row.cell(column) not in ("", upper.cell(column)) for column in numbers):
        return False
    return not row.cell(name) or (bool(numbers) and not any(map(is_finished_game, cells)))


# One game in several columns


def _with_columns_joined(table: ParticipantTable) -> ParticipantTable:
    """Put each round's game into the first of its columns, if every round has several."""
    groups = _groups_of_columns(table)
    if not groups:
        return table
    games = [[row.cell(column) for column in group] for row in table.rows for group in groups]
    if sum(mostly(series, is_finished_game) for series in zip(*games, strict=True)) > 1:
        return table  # two games to a round
    joiner = _GameJoiner(games)
    width = max(len(table.headings), groups[-1].stop)
    headings = [table.heading(column) for column in range(width)]
    for position, group in enumerate(groups, 1):
        round = column_number(headings[group.start]) or position
        headings[group.start : group.stop] = [f"R{round}", *[""] * (len(group) - 1)]
    rows = []
    for row in table.rows:
        cells = row.cells + [""] * (width - len(row.cells))
        if any(cells[: groups[0].start]):
            for group in groups:
                parts = cells[group.start : group.stop]
                cells[group.start : group.stop] = [joiner.join(parts), *[""] * (len(group) - 1)]
        rows.append(row._replace(cells=cells))
    return replace(table, headings=headings, rows=rows)


def _groups_of_columns(table: ParticipantTable) -> list[range]:
    """The columns of each round, if every round has several."""
    starts = _first_columns_of_rounds(table)
    if not starts:
        return []
    # A lone round is tried as two columns.
    strides = {following - start for start, following in pairwise(starts)} or {2}
    size = min(strides)
    if len(strides) > 1 or not 1 < size <= _MOST_PARTS:
        return []
    groups = [range(start, start + size) for start in starts]
    if not all(_is_a_part(table, column, group.start) for group in groups for column in group[1:]):
        return []
    # With one round, or a grid that has no diagonal, the headings alone do not tell.
    cells = [row.cell(column) for row in table.rows for group in groups for column in group]
    names_opponents = any(is_game(cell) or (whole_in(cell) or 0) > 1 for cell in cells)
    is_whole = len(groups) == 1 and mostly(table.column(starts[0]), is_finished_game)
    return groups if names_opponents and not is_whole else []


def _first_columns_of_rounds(table: ParticipantTable) -> list[int]:
    """Where a new round's number starts, or else where a heading such as Opponent comes again."""
    numbers = list(map(column_number, table.headings))
    starts = [at for at, number in enumerate(numbers) if number and (not at or numbers[at - 1] != number)]
    roles = list(map(table.program.role, table.headings))
    parts = [at for at, role in enumerate(roles) if role in PARTS_OF_A_ROUND]
    repeated = [at for at in parts if roles[at] is roles[parts[0]]]
    return starts or (repeated if len(repeated) > 1 else [])


def _is_a_part(table: ParticipantTable, column: int, start: int) -> bool:
    """Whether the column belongs to the round that begins at `start`."""
    heading = table.heading(column)
    if column_number(heading):
        return column_number(heading) == column_number(table.heading(start))
    return not heading or table.program.role(heading) in PARTS_OF_A_ROUND


class _GameJoiner:
    """Writes the parts of a game as one cell.

    It finds from all the games which part is the opponent, the colour and the result.
    """

    def __init__(self, games: Sequence[_Parts]) -> None:
        series = dict(enumerate(zip(*games, strict=True)))
        colours = [
            part for part, cells in series.items() if mostly(cells, is_colour) and not _has_draws(cells)
        ]
        rest = [part for part in series if part not in colours[:1]]
        self.colour = colours[0] if colours else None
        self.opponent = max(rest, key=lambda part: sum(map(_names_an_opponent, series[part])))
        results = [part for part in rest if part != self.opponent and any(series[part])]
        # Beside a whole game, a further number is the running total.
        opponents = series[self.opponent]
        is_whole = mostly(opponents, is_finished_game) and not _has_colour_first(opponents)
        self.result = results[0] if results and not is_whole else None

    def join(self, parts: _Parts) -> str:
        opponent = parts[self.opponent]
        result = "" if self.result is None else parts[self.result]
        if not is_game(opponent) and not whole_in(opponent):
            # A bye's own word says more than its score, unless that word is only "bye".
            if result and opponent.lower() in _NO_OPPONENT:
                return result
            return opponent or result
        colour = "" if self.colour is None else parts[self.colour].strip("-")[:1]
        if self.result is not None and not result:
            result = "*"
        return " ".join(filter(None, (opponent, colour, result)))


def _names_an_opponent(cell: str) -> bool:
    """Whether the cell is a game, or a number that is too high for a result."""
    return is_game(cell) or (cell.isdigit() and (whole_in(cell) or 0) > 1)


def _has_draws(cells: Sequence[str]) -> bool:
    """Whether the letters are results: `W` is a win where `D` or `L` stands beside it."""
    return any(cell.upper() in ("D", "L") for cell in cells)


def _has_colour_first(cells: Sequence[str]) -> bool:
    """Whether a leading letter is a colour: `W 3` is White against no. 3 where `B 4` stands beside it."""
    return any(re.fullmatch("[bB] ?[0-9]+", cell) for cell in cells)
