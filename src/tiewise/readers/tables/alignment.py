"""Brings a table to one row for each participant and one cell for each game, under its heading.

`aligned` moves back the cells that typing or spaces have shifted. `with_games_joined` joins the parts of
a game that a table spreads over two rows, or over several columns.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.table import ParticipantTable, mostly
from tiewise.readers.vocabulary.headings import PARTS_OF_A_ROUND, Role, column_number, role_of
from tiewise.readers.vocabulary.notations import (
    is_a_bye,
    is_a_round,
    is_colour,
    is_diagonal,
    is_finished_game,
    is_game,
)
from tiewise.readers.vocabulary.rows import has_rising_numbers, is_participant_row
from tiewise.readers.vocabulary.values import (
    TITLES,
    has_a_word,
    is_federation,
    joined_values,
    value_in,
    whole_in,
)

_NAME_THEN_RATING = re.compile(r"(?<=[^\W\d]{2}) (?=[0-9]{4}$)")
# Enough rows to see whether the names stand under their heading.
_NAME_SAMPLE_ROWS = 50
# A grid shows its diagonal in its first rows, after a number and a name.
_DIAGONAL_SAMPLE_ROWS, _COLUMNS_BEFORE_A_GRID = 3, 2
# An opponent, a colour, a result and a running total.
_MOST_PARTS = 4
# What stands for the opponent in a round without one, and says nothing of the kind of bye.
_NO_OPPONENT = ("", "0", "-", "–", "—", "bye")
_NUMBER_ROLES = (Role.NUMBER, Role.POSITION)
# The cells of one game, in the order in which the table has them.
_Parts = Sequence[str]


def aligned(table: ParticipantTable) -> ParticipantTable:
    """The table with every cell under its heading. If the headings cannot be made to fit, it has none."""
    table = _without_margin(table)
    if not table.headings:
        table = _with_unknown_header(table)
    if not _may_have_moved(table):
        return table
    participant_rows = [row for row in table.rows if is_participant_row(row.cells)]
    if not participant_rows or _is_lined_up(table, participant_rows):
        return table
    rows = [_without_gaps(row) for row in table.rows]
    if any(row.was_cut_at_spaces for row in table.rows):
        rows = _with_fractions_joined(rows)
    return replace(table, rows=rows, headings=_headings_without_gaps(table.headings, rows))


def with_games_joined(table: ParticipantTable) -> ParticipantTable:
    """The table with each game in one cell. A grid is left as it is."""
    first_rows = table.rows[:_DIAGONAL_SAMPLE_ROWS]
    if any(is_diagonal(cell) for row in first_rows for cell in row.cells[_COLUMNS_BEFORE_A_GRID:]):
        return table
    return _with_columns_joined(_with_rows_joined(table))


def _without_margin(table: ParticipantTable) -> ParticipantTable:
    """Drop the empty columns on the left: a table in a spreadsheet need not start in the first."""
    lines = [row.cells for row in table.rows] + ([table.headings] if table.headings else [])
    margin = min(next(column for column, cell in enumerate(cells) if cell) for cells in lines)
    if not margin:
        return table
    rows = [row._replace(cells=row.cells[margin:]) for row in table.rows]
    return replace(table, rows=rows, headings=table.headings[margin:])


def _with_unknown_header(table: ParticipantTable) -> ParticipantTable:
    """Take the row above the first participant for the header, if it looks like one.

    In a language that tiewise lacks, the header still stands over the rounds and counts them.
    """
    first = next((at for at, row in enumerate(table.rows) if is_participant_row(row.cells)), 0)
    above = table.rows[first - 1]
    if not first or whole_in(above.cells[0]) is not None or above.was_cut_at_spaces:
        return table
    if not has_rising_numbers(above.cells) and len(above.cells) != len(table.rows[first].cells):
        return table
    if all(map(is_a_bye, above.cells[-2:])) and not has_rising_numbers(above.cells):
        return table
    return replace(table, headings=above.cells, rows=table.rows[first:], other_rows=table.rows[: first - 1])


def _may_have_moved(table: ParticipantTable) -> bool:
    """Whether there is no header, the cells were cut at spaces, or the names are not under Name."""
    if not table.headings or any(row.was_cut_at_spaces for row in table.rows):
        return True
    roles = list(map(table.program.role, table.headings))
    if Role.NAME not in roles:
        return False
    return not mostly(table.column(roles.index(Role.NAME))[:_NAME_SAMPLE_ROWS], has_a_word)


def _is_lined_up(table: ParticipantTable, participant_rows: Sequence[SheetRow]) -> bool:
    """Whether the columns that have games have nothing but rounds."""
    if any(row.was_cut_at_spaces for row in participant_rows):
        return all(len(row.cells) == len(table.headings) for row in participant_rows)
    if len({len(row.cells) for row in participant_rows}) == 1:
        return True
    columns = {
        at
        for row in participant_rows
        for at, cell in enumerate(row.cells)
        if is_game(cell) or is_diagonal(cell)
    }
    cells = {row.cell(column) for row in participant_rows for column in columns}
    return all(is_game(cell) or is_diagonal(cell) or is_a_bye(cell) for cell in cells)


def _without_gaps(row: SheetRow) -> SheetRow:
    """The row as its number, a title, the name, and the rest without gaps."""
    cells = [part for cell in row.cells if cell for part in _NAME_THEN_RATING.split(cell)]
    position = cells.pop(0) if whole_in(cells[0]) is not None else ""
    title = cells.pop(0) if cells and cells[0] in TITLES else ""
    words = [*cells[:1], *takewhile(_could_continue_a_name, cells[1:])]
    return row._replace(
        cells=[position, title, " ".join(words), *cells[len(words) :]], was_cut_at_spaces=True
    )


def _with_fractions_joined(rows: list[SheetRow]) -> list[SheetRow]:
    """Make one cell again of each value such as `12 1/2`, which spaces have cut in two.

    It may also be the two values 12 and ½, so the row's length must tell. If it does not, the row's values
    are left together in one cell, and are reported as unread.
    """
    game_columns = [
        column
        for row in rows
        for column, cell in enumerate(row.cells)
        if is_diagonal(cell) or (is_game(cell) and value_in(cell) is None)
    ]
    if not game_columns:
        return rows
    start = max(game_columns) + 1
    joined = [row.cells[:start] + joined_values(row.cells[start:]) for row in rows]
    usual_width = Counter(map(len, joined)).most_common(1)[0][0]
    mended = []
    for row, cells in zip(rows, joined, strict=True):
        if len(cells) == usual_width:
            mended.append(row._replace(cells=cells))
        elif cells == row.cells or len(row.cells) == usual_width:
            mended.append(row)
        else:
            mended.append(row._replace(cells=[*row.cells[:start], "; ".join(row.cells[start:])]))
    return mended


def _could_continue_a_name(cell: str) -> bool:
    # A single letter is an initial, though some notations have it as a bye.
    if not has_a_word(cell) or (len(cell) > 1 and is_a_round(cell)):
        return False
    return not is_diagonal(cell) and not is_federation(cell)


def _headings_without_gaps(headings: Sequence[str], rows: Sequence[SheetRow]) -> list[str]:
    """The headings for rows without gaps, or none if they do not fit those."""
    filled = [heading for heading in headings if heading]
    names = [at for at, heading in enumerate(filled) if role_of(heading) in (Role.NAME, Role.TEAM)]
    if not names or names[0] > 1:
        return []
    closed_up = [filled[0] if names[0] else "", "", filled[names[0]], *filled[names[-1] + 1 :]]
    usual_width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    return closed_up if len(closed_up) == usual_width else []


def _with_rows_joined(table: ParticipantTable) -> ParticipantTable:
    """Make one row of each participant's two, if most participants have two."""
    roles = list(map(table.program.role, table.headings))
    name = next((roles.index(role) for role in (Role.NAME, Role.TEAM) if role in roles), None)
    rounds = [column for column, heading in enumerate(table.headings) if column_number(heading)]
    if name is None or not rounds:
        return table
    records: list[list[SheetRow]] = []
    for row in table.rows:
        if records and len(records[-1]) == 1 and _is_second_row(table, records[-1][0], row, name):
            records[-1].append(row)
        else:
            records.append([row])
    named = sum(bool(upper.cell(name)) for upper, *_ in records)
    most_have_two_rows = sum(len(record) > 1 for record in records) > named / 2
    if not most_have_two_rows:
        return table
    pairs = [(record[0], record[1] if len(record) > 1 else SheetRow(0, [])) for record in records]
    joiner = _GameJoiner([(upper.cell(at), lower.cell(at)) for upper, lower in pairs for at in rounds])
    rows = []
    for upper, lower in pairs:
        width = max(len(upper.cells), len(lower.cells), len(table.headings))
        cells = [upper.cell(column) or lower.cell(column) for column in range(width)]
        cells[name] = " ".join(dict.fromkeys((upper.cell(name), lower.cell(name)))).strip()
        for column in rounds:
            cells[column] = joiner.join((upper.cell(column), lower.cell(column)))
        rows.append(upper._replace(cells=cells))
    return replace(table, rows=rows)


def _is_second_row(table: ParticipantTable, upper: SheetRow, row: SheetRow, name: int) -> bool:
    """Whether `row` goes on with the participant of `upper`.

    It has results and no number of its own. It may have the rest of the name.
    """
    if table.program.second_line:
        return bool(re.fullmatch(table.program.second_line, row.cell(name)))
    columns = list(enumerate(table.headings))
    cells = [cell for column, heading in columns if column_number(heading) and (cell := row.cell(column))]
    numbers = [column for column, heading in columns if table.program.role(heading) in _NUMBER_ROLES]
    if not any(is_a_round(cell) or is_colour(cell) for cell in cells):
        return False
    if any(row.cell(column) not in ("", upper.cell(column)) for column in numbers):
        return False
    return not row.cell(name) or (bool(numbers) and not any(map(is_finished_game, cells)))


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
