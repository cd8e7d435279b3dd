"""Reads a ranking without games: the places, the points and the tie-break columns, as they are printed."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.model.event_kinds import SCORE_CODES, Score, TeamFormat
from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.model.source import Legend, Published, Reading, Record, Source
from tiewise.model.tournament import Tournament
from tiewise.readers.links import FIRST_PAGE_ROWS
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.blocks import Block
from tiewise.readers.tables.captions import Captions
from tiewise.readers.tables.other_pages import PageKind, lists_teams, page_kind_of
from tiewise.readers.tables.participants import ParticipantList
from tiewise.readers.tables.published import (
    ColumnValues,
    are_descending,
    legends_by_column,
    result_columns,
    tiebreak_columns,
    unread_cell_notices,
    values_in,
)
from tiewise.readers.tables.ranking_places import place_column_of, places_of, sections_of
from tiewise.readers.tables.spaced_ranking import under_headings
from tiewise.readers.tables.structure import table_without_games
from tiewise.readers.tables.table import ParticipantTable, set_aside_notices
from tiewise.readers.vocabulary.headings import COUNTING_ROLES, Role, column_number, names_a_tiebreak
from tiewise.readers.vocabulary.languages import WORDS, is_word
from tiewise.readers.vocabulary.rows import names_a_sum
from tiewise.readers.vocabulary.values import is_blank, place_in, value_in, whole_in

_FEWEST_PARTICIPANTS = 2
# Vega puts the start number into the name's cell.
_NUMBER_AND_NAME = re.compile(r"([0-9]{1,4}) (\D.*)")
# In place of a place. A data frame writes NA for an empty cell.
_AS_ABOVE = ("=", '"', "〃", "NA")
# A place, a name, and at the end a number.
_LIKE_A_ROW = re.compile(r"[0-9]{1,4}\.? [^:]*[^\W\d]{2}[^:]* [0-9]{1,3}(?:[.,][0-9]+|½)?")
_LONGEST_ROW = 200


class FoundRanking(NamedTuple):
    """A block that is a ranking. Each of the table's rows has a name, and points in `points_column`."""

    block: Block
    table: ParticipantTable
    points_column: int
    # The start numbers, or None if the table has none.
    start_numbers: list[int] | None


def rankings_in(block: Block) -> list[FoundRanking]:
    """The rankings of a block: one, or one for each section whose places start anew, or none."""
    if page_kind_of(block) is PageKind.START_LIST:
        # The heading of the points may have several words, and have been cut at the spaces.
        block = under_headings(block)
    if page_kind_of(block) not in (PageKind.RANKING, PageKind.NO_OPPONENTS):
        return []
    roles = [role for role in block.roles if role in (Role.NAME, Role.POINTS)]
    if (
        Role.POINTS in roles
        and Role.NAME in roles[roles.index(Role.POINTS) :]
        and roles.count(Role.POINTS) > 1
    ):
        raise refusal("error.ranking_side_by_side")
    return [found for section in sections_of(under_headings(block)) if (found := _ranking_in(section))]


def _ranking_in(block: Block) -> FoundRanking | None:
    """The block as a ranking, or None if it lacks the names or the points."""
    table = table_without_games(block)
    name, points = table.first_column_of(Role.NAME, Role.TEAM), _points_column(table)
    if name is None or points is None:
        return None
    _keep_participants(table, block, name, points)
    _settle_rank_columns(table)
    if len(table.rows) < _FEWEST_PARTICIPANTS:
        return None
    limits.PARTICIPANTS.check(len(table.rows))
    limits.TABLE_CELLS.check(len(table.rows) * table.width)
    return FoundRanking(block, table, points, _start_numbers(table, name))


def read_ranking(found: FoundRanking, captions: Captions) -> Tournament:
    """Make the tournament of a ranking. Its participants have no rounds."""
    table, is_of_teams = found.table, lists_teams(found.block)
    notices = [*table.notices, *_partial_notices(found, captions)]
    participant_list = ParticipantList(table)
    place_column = place_column_of(table, found.points_column)
    numbers = found.start_numbers or _numbers_by_place(table, place_column)
    participants = [
        each._replace(number=number)
        for each, number in zip(participant_list.participants, numbers, strict=True)
    ]
    points = values_in(table, found.points_column, numbers)
    columns = _tiebreak_values(found, numbers)
    legends = _legends(found, list(columns), captions)
    if table.roles.get(found.points_column) is not Role.POINTS and found.points_column not in legends:
        notices.append(
            caution(NoticeKind.READING, "notice.points_guessed", heading=table.heading(found.points_column))
        )
    places = places_of(table, place_column, participants, [points, *columns.values()], notices)
    value_columns = [found.points_column, *columns]
    notices += participant_list.unread_ratings(participants)
    notices += unread_cell_notices(
        replace(table, game_columns=_counts(found)), participants, value_columns, place_column
    )
    set_aside = participant_list.headings_set_aside([*value_columns, *table.columns_of(*COUNTING_ROLES)])
    after_round, start_date = captions.after_round, captions.start_date(notices)
    return Tournament(
        participants,
        name=captions.name,
        system=captions.system,
        scheduled_rounds=captions.scheduled_rounds,
        start_date=start_date,
        teams=TeamFormat(1, _primary_score(found, legends)) if is_of_teams else None,
        rounds_known=False,
        numbers_known=found.start_numbers is not None,
        record=Record.RANKING,
        from_a_reader=True,
        source=Source(
            published=Published(points, places, tiebreak_columns(table, columns, legends)),
            notices=tuple(notices),
            event_id=captions.event_id,
            updated=captions.updated,
            start_date_evidence=captions.start_date_evidence,
            end_date=captions.end_date(start_date),
            reading=Reading(table.program.name, set_aside=tuple(set_aside)),
            ratings=participant_list.rating_columns(numbers),
            usual_rules=None if is_of_teams else table.program.rules,
            is_headed_final=captions.is_headed_final(after_round),
            after_round=after_round,
            advice=table.program.advice_for_a_ranking(is_of_teams=is_of_teams, event_id=captions.event_id),
        ),
    )


# The rows


def _keep_participants(table: ParticipantTable, block: Block, name: int, points: int) -> None:
    """Keep the rows that have a name and points, and give notice of the others."""
    with_points = values_in(table, points, range(len(table.rows)))
    counting_columns = table.columns_of(*COUNTING_ROLES)

    def is_counted(row: SheetRow) -> bool:
        return any(place_in(row.cell(column)) for column in counting_columns)

    def is_named(row: SheetRow) -> bool:
        return bool(row.cell(name)) and (is_counted(row) or not names_a_sum(row.cell(name)))

    def could_count(row: SheetRow) -> bool:
        return is_counted(row) or (is_named(row) and not is_blank(row.cell(points)))

    table.rows = [row for at, row in enumerate(table.rows) if at in with_points and is_named(row)]
    kept = {id(row) for row in table.rows}
    table.other_rows = [row for row in block.rows if id(row) not in kept]
    table.notices += set_aside_notices(table.other_rows, could_count)


def _settle_rank_columns(table: ParticipantTable) -> None:
    """Keep one column of places, as a second is the start rank, and empty the cells that repeat a place."""
    columns = table.columns_of(Role.RANK)
    table.roles |= dict.fromkeys(columns[1:], Role.NUMBER)
    for column in columns[:1]:
        table.rows = [
            _with_cell(row, column, "") if row.cell(column) in _AS_ABOVE else row for row in table.rows
        ]


def _with_cell(row: SheetRow, column: int, text: str) -> SheetRow:
    return row._replace(cells=[*row.cells[:column], text, *row.cells[column + 1 :]])


def _partial_notices(found: FoundRanking, captions: Captions) -> list[Notice]:
    """The notices that rows may be lacking: beyond a first page, or among the lines under the table."""
    other_lines = {row.line for row in found.table.other_rows}
    lines = [row for row in (*found.block.within, *captions.below) if row.line not in other_lines]
    like_rows = [row for row in lines if _LIKE_A_ROW.fullmatch(row.text[:_LONGEST_ROW])]
    notices = set_aside_notices(like_rows, lambda row: True)
    if len(found.table.rows) == FIRST_PAGE_ROWS:
        notices.append(caution(NoticeKind.UNCLASSED, "notice.ranking_150"))
    return notices


def _start_numbers(table: ParticipantTable, name: int) -> list[int] | None:
    """The start numbers, from their column or from before each name, where they are then cut off."""
    parts = [match for cell in table.column(name) if (match := _NUMBER_AND_NAME.fullmatch(cell))]
    if len({int(match[1]) for match in parts} - {0}) == len(table.rows):
        table.rows = [_with_cell(row, name, match[2]) for row, match in zip(table.rows, parts, strict=True)]
        return [int(match[1]) for match in parts]
    for column in table.columns_of(Role.NUMBER):
        numbers = [whole_in(cell) or 0 for cell in table.column(column)]
        # Numbers that rise down the table only count its rows.
        if len(set(numbers) - {0}) == len(numbers) and numbers != sorted(numbers):
            return numbers
    return None


def _numbers_by_place(table: ParticipantTable, place_column: int | None) -> list[int]:
    """Numbers for a table without start numbers: the places if they all differ, or else the rows' count."""
    places = [place_in(cell) or 0 for cell in table.column(place_column)]
    return places if len(set(places) - {0}) == len(places) else list(range(1, len(places) + 1))


# The points and the tie-breaks


def _points_column(table: ParticipantTable) -> int | None:
    """The first column of points by which the rows descend. Chess-Results may head the points TB1."""
    positions = range(len(table.rows))
    headed = [
        column for column in table.columns_of(Role.POINTS, Role.RESULT) if values_in(table, column, positions)
    ]
    descending = (column for column in headed if are_descending(values_in(table, column, positions)))
    if headed:
        return next(descending, headed[0])
    first = table.first_column_of(Role.TIEBREAK)
    values = values_in(table, first, positions)
    return first if values and are_descending(values) else None


def _counts(found: FoundRanking) -> list[int]:
    """The columns of numbers that are no tie-breaks: each round's results, and tallies before the points."""
    table = found.table
    return [
        column
        for column in table.other_columns
        if column_number(table.heading(column))
        or (
            column < found.points_column
            and table.roles.get(column) not in (Role.TIEBREAK, Role.POINTS, Role.RANK)
            and not names_a_tiebreak(table.heading(column))
            and all(is_blank(cell) or value_in(cell) is not None for cell in table.column(column))
        )
    ]


def _tiebreak_values(found: FoundRanking, numbers: Sequence[int]) -> dict[int, ColumnValues]:
    """The columns that may be tie-breaks. Which of them bear on the order is left to the analysis."""
    table, counts = found.table, _counts(found)
    columns = result_columns(table, numbers)
    return {
        column: values
        for column, values in columns.items()
        if values and column != found.points_column and column not in counts
    }


def _legends(found: FoundRanking, columns: Sequence[int], captions: Captions) -> dict[int, Legend]:
    """What each column is said to be. Points that are headed TB1 have a line in the legend too."""
    table = found.table
    is_numbered = table.roles.get(found.points_column) is Role.TIEBREAK
    legends = legends_by_column(
        table,
        [found.points_column, *columns] if is_numbered else columns,
        captions.legends(),
        captions.described,
    )
    for column in columns:
        if lists_teams(found.block) and (score := _score_named(table.heading(column))):
            legends[column] = Legend(table.heading(column), (SCORE_CODES[score],))
    return legends


def _primary_score(found: FoundRanking, legends: Mapping[int, Legend]) -> Score:
    """What the teams' points are. Match points, unless a heading or the legend says otherwise."""
    if found.points_column in legends:
        return "GP" if legends[found.points_column].codes == ("GPTS",) else "MP"
    return _score_named(found.table.heading(found.points_column)) or "MP"


def _score_named(heading: str) -> Score | None:
    if is_word(WORDS.game_points, heading):
        return "GP"
    return "MP" if is_word(WORDS.match_points, heading) else None
