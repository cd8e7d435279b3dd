"""The points and the tie-break columns that a table prints."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from tiewise.model import limits
from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.model.participant import Participant
from tiewise.model.source import Column, Legend
from tiewise.model.validation import problem_of
from tiewise.readers.tables.layout import Layout, mostly
from tiewise.readers.text import number
from tiewise.readers.vocabulary.headings import Role, names_a_tiebreak
from tiewise.readers.vocabulary.values import place_in
from tiewise.wording import Message

Values = dict[int, Fraction]


def values_in(layout: Layout, column: int | None, numbers: Sequence[int]) -> Values:
    cells = zip(numbers, map(number, layout.column(column)), strict=True)
    return {participant: value for participant, value in cells if value is not None}


def agree(values: Mapping[int, Fraction], sums: Mapping[int, Fraction]) -> bool:
    return 4 * sum(values.get(participant) == score for participant, score in sums.items()) >= 3 * len(sums)


def result_columns(layout: Layout, numbers: Sequence[int]) -> dict[int, Values]:
    """The columns of numbers that may be points, places or tie-breaks."""
    results_start = min([*layout.games, *layout.columns_of(Role.POINTS)], default=0)
    columns: dict[int, Values] = {}
    for column in layout.other_columns:
        heading, role = layout.heading(column), layout.roles.get(column)
        is_named = (
            role in (Role.POINTS, Role.TIEBREAK)
            or names_a_tiebreak(heading)
            or layout.program.legend(heading)
        )
        could_be_one = is_named or (role is None and column > results_start)
        cells = layout.column(column)
        if could_be_one and (role is Role.POINTS or mostly(cells, lambda cell: number(cell) is not None)):
            # Papi repeats its last column without a heading.
            is_a_copy = bool(layout.headings) and not heading and cells == layout.column(column - 1)
            if not is_a_copy:
                columns[column] = values_in(layout, column, numbers)
    return columns


def points_column(layout: Layout, columns: Mapping[int, Values], sums: Mapping[int, Fraction]) -> int | None:
    """Without a heading of its own the score is the first column that looks like it."""
    headed = [column for column in columns if layout.roles.get(column) is Role.POINTS]
    agreeing = (column for column in headed or columns if agree(columns[column], sums))
    return next(agreeing, headed[0] if headed else None)


def legends_by_column(
    layout: Layout, columns: Sequence[int], legends: Mapping[int, Legend]
) -> dict[int, Legend]:
    """A legend's lines are numbered as the headings are, or else count the columns."""
    found = {}
    for ordinal, column in enumerate(columns, 1):
        heading, is_numbered = layout.heading(column), layout.roles.get(column) is Role.TIEBREAK
        stated = re.search(r"[0-9]+$", heading) if is_numbered else None
        legend = legends.get(int(stated[0]) if stated else ordinal)
        if legend is None and heading and not is_numbered:
            # A typed heading may be a name or a code.
            legend = layout.program.legend(heading) or Legend(heading, (heading,), vague=True)
        if legend:
            found[column] = legend
    return found


def tiebreak_columns(
    layout: Layout, columns: Mapping[int, Values], legends: Mapping[int, Legend]
) -> tuple[Column, ...]:
    limits.LIST_LENGTH.check(len(columns))
    return tuple(
        Column(layout.heading(at) or f"TB{ordinal}", values, _decimals(layout.column(at)), legends.get(at))
        for ordinal, (at, values) in enumerate(columns.items(), 1)
    )


def _decimals(cells: Sequence[str]) -> int:
    def decimals(cell: str) -> int:
        match = re.search(r"[.,]([0-9]+)$", cell)
        return len(match[1]) if match else int("½" in cell)

    return max(map(decimals, set(cells)))


def unread_cells(
    layout: Layout, participants: Sequence[Participant], columns: Sequence[int], places: int | None
) -> list[Notice]:
    """Published numbers that are none, such as a 2.5 or a 3-4 that a spreadsheet has turned into a date."""
    problems = [
        problem_of(participant, layout.name_of(column), Message("problem.quote", cell=text))
        for column in sorted({*columns, *([] if places is None else [places])})
        for participant, text in zip(participants, layout.column(column), strict=True)
        if text.strip("-–—.") and (place_in(text) if column == places else number(text)) is None
    ]
    if not problems:
        return []
    return [caution(NoticeKind.UNREAD, "notice.unread_cells", count=len(problems), first=problems[0])]
