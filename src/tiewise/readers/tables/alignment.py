"""Moves the cells of a table back under their headings, where typing or spaces have shifted them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.table import ParticipantTable, mostly
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.readers.vocabulary.notations import is_diagonal
from tiewise.readers.vocabulary.round_cells import is_a_bye, is_a_round, is_game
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
_NUMBER_AND_NAME = re.compile(r"([0-9]{1,4})\. ?([^\W\d].*)")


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


def take_numbers_from_names(table: ParticipantTable) -> None:
    """Give the start numbers a column of their own, where each stands before its name: `21.Ashby`."""
    name = table.first_column_of(Role.NAME)
    parts = [match for cell in table.column(name) if (match := _NUMBER_AND_NAME.fullmatch(cell))]
    if name is None or len({int(match[1]) for match in parts}) != len(table.rows):
        return
    width = table.width_with_headings
    rows = []
    for row, match in zip(table.rows, parts, strict=True):
        cells = [match[2] if column == name else row.cell(column) for column in range(width)]
        rows.append(row._replace(cells=[*cells, match[1]]))
    table.rows, table.roles[width] = rows, Role.NUMBER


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
