"""Reads the places of a ranking without games, which people leave blank, start anew or leave out."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, pairwise

from tiewise.model.notices import Notice, NoticeKind, caution, first_of, info
from tiewise.model.participant import Participant
from tiewise.model.source import with_gaps_after_ties
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.blocks import Block
from tiewise.readers.tables.published import ColumnValues, are_descending, are_of_groups, values_in
from tiewise.readers.tables.table import ParticipantTable
from tiewise.readers.vocabulary.headings import Role
from tiewise.readers.vocabulary.languages import WORDS
from tiewise.readers.vocabulary.values import place_in

_OUT_OF_COMPETITION = re.compile(WORDS.out_of_competition, re.IGNORECASE)
_FEWEST_ROWS_OF_A_SECTION = 2


def sections_of(block: Block) -> list[Block]:
    """The block cut wherever its places start again from 1, if each part then counts up."""
    column = next((at for at, role in enumerate(block.roles) if role is Role.RANK), block.number_column)
    sections: list[list[SheetRow]] = [[]]
    highest = 0
    for row in block.rows:
        place = place_in(row.cell(column)) or highest
        if place == 1 and highest > 1 and _opens_with_first_place(sections[-1], column):
            sections.append([])
        elif place < highest:
            return [block]
        sections[-1].append(row)
        highest = place
    if len(sections) == 1 or min(map(len, sections)) < _FEWEST_ROWS_OF_A_SECTION:
        return [block]
    return [
        replace(block, rows=rows, above=[*block.above, *_section_title(block, rows[0])]) for rows in sections
    ]


def _opens_with_first_place(rows: Sequence[SheetRow], column: int | None) -> bool:
    """Whether the rows are a ranking of their own, and not the start of a table in another order."""
    return next(filter(None, (place_in(row.cell(column)) for row in rows))) == 1


def _section_title(block: Block, row: SheetRow) -> list[SheetRow]:
    """A line that names the section, if a column does."""
    names = [row.cell(at) for at, role in enumerate(block.roles) if role is Role.SECTION and row.cell(at)]
    return [SheetRow(row.line, names[:1], is_title=True)] if names else []


def place_column_of(table: ParticipantTable, points_column: int) -> int | None:
    """The column of places: the one headed so, or else one that counts the rows of a table in rank order."""
    headed = [column for column in table.columns_of(Role.RANK) if any(map(place_in, table.column(column)))]
    if headed:
        return headed[0]
    if are_descending(values_in(table, points_column, range(len(table.rows)))):
        for column in table.columns_of(Role.NUMBER, Role.POSITION):
            places = list(filter(None, map(place_in, table.column(column))))
            if len(places) > 1 and places == sorted(places):
                return column
    return None


def places_of(
    table: ParticipantTable,
    column: int | None,
    participants: Sequence[Participant],
    values: Sequence[ColumnValues],
    notices: list[Notice],
) -> dict[int, int]:
    """The printed places, or else those of the rows' order or of the points, which are the first `values`."""
    numbers, points = [each.number for each in participants], values[0]
    printed = {
        number: place
        for number, cell in zip(numbers, table.column(column), strict=True)
        if (place := place_in(cell))
    }
    if column is not None and are_of_groups(printed, points):
        notices.append(caution(NoticeKind.UNREAD, "notice.places_of_groups", heading=table.heading(column)))
        printed = {}
    if min(printed.values(), default=1) > 1:
        notices.append(caution(NoticeKind.UNCLASSED, "notice.ranking_from", place=min(printed.values())))
    marked = [
        each
        for each, row in zip(participants, table.rows, strict=True)
        if _OUT_OF_COMPETITION.search(row.text)
    ]
    # Whoever is out of the competition has no place, unless one is printed that their points give.
    unplaced = {each.number for each in marked if not _has_a_place_by_points(each.number, printed, points)}
    competing = [number for number in numbers if number not in unplaced] or numbers
    if printed.keys() & competing:
        places = _with_blanks_filled(competing, printed, values, notices)
    else:
        places = _without_a_column(competing, values, notices)
    if without := [each for each in participants if each.number not in places]:
        notices.append(caution(NoticeKind.UNCLASSED, "notice.ranking_unplaced", names=first_of(without)))
    if placed := [each for each in marked if each.number in places]:
        notices.append(caution(NoticeKind.UNCLASSED, "notice.out_of_competition", names=first_of(placed)))
    if with_gaps_after_ties(places) != places:
        notices.append(info(NoticeKind.READING, "notice.dense_places"))
    return places


def _has_a_place_by_points(number: int, printed: Mapping[int, int], points: ColumnValues) -> bool:
    if number not in printed:
        return False
    return all(points[other] >= points[number] for other, place in printed.items() if place < printed[number])


def _with_blanks_filled(
    numbers: Sequence[int], printed: Mapping[int, int], values: Sequence[ColumnValues], notices: list[Notice]
) -> dict[int, int]:
    """The printed places, and in a table in rank order those that the blanks stand for.

    A blank repeats the place above where every value is the same. Otherwise it is the next place, if the
    count leaves that free, as where only the medals are written in.
    """
    places = {number: printed[number] for number in numbers if number in printed}
    if list(places.values()) != sorted(places.values()):
        return places
    taken, points = set(places.values()), values[0]
    above: int | None = None
    next_place, is_by_rows = 1, False
    for number in numbers:
        if number not in places and above is not None:
            if all(each.get(number) == each.get(above) for each in values):
                places[number] = places[above]
            elif next_place not in taken and points[number] <= points[above]:
                places[number], is_by_rows = next_place, True
        if number in places:
            is_shared = above is not None and places[number] == places[above]
            next_place, above = next_place + 1 if is_shared else places[number] + 1, number
    if is_by_rows:
        notices.append(info(NoticeKind.READING, "notice.blank_places"))
    return places


def _without_a_column(
    numbers: Sequence[int], values: Sequence[ColumnValues], notices: list[Notice]
) -> dict[int, int]:
    points = values[0]
    if len(values) > 1 and all(points[upper] >= points[lower] for upper, lower in pairwise(numbers)):
        notices.append(info(NoticeKind.READING, "notice.places_by_rows"))
        return _shared_where_equal(numbers, values)
    notices.append(caution(NoticeKind.NO_PLACES, "notice.places_by_points"))
    return _shared_where_equal(sorted(numbers, key=lambda number: -points[number]), [points])


def _shared_where_equal(order: Sequence[int], values: Sequence[Mapping[int, Fraction]]) -> dict[int, int]:
    """Places for participants in order, shared by neighbours who are level on all the values."""
    places: dict[int, int] = {}
    for _, level in groupby(order, lambda number: [each.get(number) for each in values]):
        places |= dict.fromkeys(level, len(places) + 1)
    return places
