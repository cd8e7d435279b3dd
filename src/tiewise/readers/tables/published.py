"""Finds the points, the places and the tie-break columns that a table prints.

Places may also be shown by the order of the rows alone.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from tiewise.model import limits
from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.model.participant import Participant
from tiewise.model.source import Column, Legend
from tiewise.model.validation import problem_of
from tiewise.readers.tables.table import ParticipantTable, mostly
from tiewise.readers.text import number
from tiewise.readers.vocabulary.headings import Role, names_a_tiebreak
from tiewise.readers.vocabulary.values import place_in
from tiewise.wording import Message

# A column is taken for the points, or for the places, if it fits in this share of the rows. The rest may
# be errors, penalties or shared places.
_LEAST_SHARE_THAT_FITS = Fraction(3, 4)

# The numbers in one column, by participant.
ColumnValues = dict[int, Fraction]


def result_columns(table: ParticipantTable, numbers: Sequence[int]) -> dict[int, ColumnValues]:
    """The columns of numbers that may be points, places or tie-breaks."""
    results_start = min([*table.game_columns, *table.columns_of(Role.POINTS)], default=0)
    columns: dict[int, ColumnValues] = {}
    for column in table.other_columns:
        heading, role = table.heading(column), table.roles.get(column)
        is_named = (
            role in (Role.POINTS, Role.TIEBREAK) or names_a_tiebreak(heading) or table.program.legend(heading)
        )
        could_be_one = is_named or (role is None and column > results_start)
        cells = table.column(column)
        if could_be_one and (role is Role.POINTS or mostly(cells, lambda cell: number(cell) is not None)):
            # Papi repeats its last column without a heading.
            is_a_copy = bool(table.headings) and not heading and cells == table.column(column - 1)
            if not is_a_copy:
                columns[column] = values_in(table, column, numbers)
    return columns


def points_column(
    table: ParticipantTable, columns: Mapping[int, ColumnValues], sums: Mapping[int, Fraction]
) -> int | None:
    """The column of the score: by its heading, or else the first that agrees with the results."""
    headed = [column for column in columns if table.roles.get(column) is Role.POINTS]
    agreeing = (column for column in headed or columns if mostly_agree(columns[column], sums))
    return next(agreeing, headed[0] if headed else None)


def legends_by_column(
    table: ParticipantTable, columns: Sequence[int], legends: Mapping[int, Legend]
) -> dict[int, Legend]:
    """What each tie-break column is said to be, by a line of the legend or by its heading.

    A legend's lines are numbered as the headings are, or else count the columns.
    """
    found = {}
    for ordinal, column in enumerate(columns, 1):
        heading, is_numbered = table.heading(column), table.roles.get(column) is Role.TIEBREAK
        stated = re.search(r"[0-9]+$", heading) if is_numbered else None
        legend = legends.get(int(stated[0]) if stated else ordinal)
        if legend is None and heading and not is_numbered:
            # A typed heading may be a name or a code.
            legend = table.program.legend(heading) or Legend(heading, (heading,), vague=True)
        if legend:
            found[column] = legend
    return found


def tiebreak_columns(
    table: ParticipantTable, columns: Mapping[int, ColumnValues], legends: Mapping[int, Legend]
) -> tuple[Column, ...]:
    limits.LIST_LENGTH.check(len(columns))
    return tuple(
        Column(table.heading(at) or f"TB{ordinal}", values, _decimals(table.column(at)), legends.get(at))
        for ordinal, (at, values) in enumerate(columns.items(), 1)
    )


def rank_column(
    table: ParticipantTable, columns: Mapping[int, ColumnValues], points: Mapping[int, Fraction]
) -> int | None:
    """The column of places, which need not have a known heading. `columns` are those beside the points."""
    if (headed := table.first_column_of(Role.RANK)) is not None:
        return headed
    for column, values in columns.items():
        heading = table.heading(column)
        is_unnamed = column not in table.roles and not names_a_tiebreak(heading)
        if is_unnamed and values.keys() == points.keys() and _is_ranking(values, points):
            return column
    return None


def counting_column(table: ParticipantTable, points: Mapping[int, Fraction]) -> int | None:
    """The column that counts the rows of a table in rank order, and so has no pairing numbers."""
    column = table.first_column_of(Role.POSITION)
    places = [place for place in map(place_in, table.column(column)) if place]
    return column if are_descending(points) and places == sorted(places) else None


def places_in(
    table: ParticipantTable,
    column: int | None,
    numbers: Sequence[int],
    deciding: Sequence[Mapping[int, Fraction]],
) -> dict[int, int]:
    """Each participant's place in the column.

    In rank order, an empty cell shares the place above if every `deciding` value is the same.
    """
    cells = table.column(column)
    written = list(map(place_in, cells))
    filled = [place for place in written if place]
    in_rank_order = filled == sorted(filled)
    places: dict[int, int] = {}
    for position, participant in enumerate(numbers):
        above = numbers[position - 1]
        is_level = all(values.get(participant) == values.get(above) for values in deciding)
        if place := written[position]:
            places[participant] = place
        elif in_rank_order and not cells[position] and above in places and is_level:
            places[participant] = places[above]
    return places


def unread_cell_notices(
    table: ParticipantTable, participants: Sequence[Participant], columns: Sequence[int], places: int | None
) -> list[Notice]:
    """The notice about published numbers that are none.

    A spreadsheet may have turned a 2.5 or a 3-4 into a date.
    """
    problems = [
        problem_of(participant, table.name_of(column), Message("problem.quote", cell=text))
        for column in sorted({*columns, *([] if places is None else [places])})
        for participant, text in zip(participants, table.column(column), strict=True)
        if text.strip("-–—.") and (place_in(text) if column == places else number(text)) is None
    ]
    if not problems:
        return []
    return [caution(NoticeKind.UNREAD, "notice.unread_cells", count=len(problems), first=problems[0])]


def values_in(table: ParticipantTable, column: int | None, numbers: Sequence[int]) -> ColumnValues:
    """The numbers in a column. `numbers` has the participant's number for each row."""
    cells = zip(numbers, map(number, table.column(column)), strict=True)
    return {participant: value for participant, value in cells if value is not None}


def mostly_agree(values: Mapping[int, Fraction], sums: Mapping[int, Fraction]) -> bool:
    """Whether a column has the sums of the participants' results, with few exceptions."""
    agreeing = sum(values.get(participant) == score for participant, score in sums.items())
    return agreeing >= _LEAST_SHARE_THAT_FITS * len(sums)


def are_descending(points: Mapping[int, Fraction]) -> bool:
    return all(higher >= lower for higher, lower in pairwise(points.values()))


def _is_ranking(values: ColumnValues, points: Mapping[int, Fraction]) -> bool:
    """Whether the values count 1, 2, 3 from the highest score down."""
    order = sorted(values, key=values.__getitem__)
    in_their_places = sum(values[participant] == place for place, participant in enumerate(order, 1))
    by_points = all(points[higher] >= points[lower] for higher, lower in pairwise(order))
    return by_points and in_their_places >= _LEAST_SHARE_THAT_FITS * len(order)


def _decimals(cells: Sequence[str]) -> int:
    """The most decimal places that a cell shows."""

    def decimals(cell: str) -> int:
        match = re.search(r"[.,]([0-9]+)$", cell)
        return len(match[1]) if match else int("½" in cell)

    return max(map(decimals, set(cells)))
