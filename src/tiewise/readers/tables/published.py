"""Finds the points, the places and the tie-break columns that a table prints.

Places may also be shown by the order of the rows alone.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from tiewise.model import limits
from tiewise.model.notices import Notice, NoticeKind, caution, first_of
from tiewise.model.participant import Participant
from tiewise.model.source import Legend, PublishedColumn
from tiewise.model.validation import problem_of
from tiewise.readers.tables.table import ParticipantTable, mostly
from tiewise.readers.vocabulary.headings import Role, names_a_tiebreak
from tiewise.readers.vocabulary.legends import national_legend
from tiewise.readers.vocabulary.values import decimals_in, is_a_fraction, is_blank, place_in, value_in
from tiewise.wording import Message

# A column is taken for the points, or for the places, if it fits in this share of the rows. The rest may
# be errors, penalties or shared places.
_LEAST_SHARE_THAT_FITS = Fraction(3, 4)

# Under a heading that is not understood, such a cell may be a value: it starts like a number, or is a
# spreadsheet's error.
_LIKE_A_VALUE = re.compile(r"[\W_]*[0-9¼½¾]|#|=|Err:")
# Before the results, a column of higher numbers has ratings, years or ids.
_HIGHEST_UNNAMED_VALUE = 400
# These may also head a tie-break, or the points: `Black`, `Opp.`, `Result`.
_UNCERTAIN_ROLES = (None, Role.BLACK, Role.OPPONENT, Role.RESULT)

# The numbers in one column, by participant.
ColumnValues = dict[int, Fraction]


def result_columns(table: ParticipantTable, numbers: Sequence[int]) -> dict[int, ColumnValues]:
    """The columns of numbers that may be points, places or tie-breaks."""
    results_start = _results_start(table)
    columns: dict[int, ColumnValues] = {}
    for column in table.other_columns:
        heading, role = table.heading(column), table.roles.get(column)
        is_named = role is Role.POINTS or table.is_headed_as_a_tiebreak(column)
        could_be_one = is_named or (role is None and column > results_start)
        cells = table.column(column)
        if could_be_one and (role is Role.POINTS or _are_mostly_values(cells)):
            # Papi repeats its last column without a heading.
            is_a_copy = bool(table.headings) and not heading and cells == table.column(column - 1)
            if not is_a_copy:
                columns[column] = values_in(table, column, numbers)
    return columns


def _results_start(table: ParticipantTable) -> int:
    """The first column of games or points. Those before it mostly describe the participants."""
    return min([*table.game_columns, *table.columns_of(Role.POINTS)], default=0)


def _are_mostly_values(cells: Sequence[str]) -> bool:
    """Whether most of the cells are values. Blanks do not count, as only the leaders may have any."""
    values = _values_by_text(cells)
    return mostly([cell for cell in cells if not is_blank(cell)], values.__contains__)


def _values_by_text(cells: Sequence[str]) -> dict[str, Fraction]:
    """The value of each cell of a column that has one."""
    texts = set(cells)
    values = {text: value for text in texts if (value := value_in(text)) is not None}
    # Beside `2/4`, the cell `3/4` is three points from four games.
    if any("/" in text and text[0].isdigit() for text in texts - values.keys()):
        return {text: value for text, value in values.items() if not ("/" in text and is_a_fraction(text))}
    return values


def points_column(
    table: ParticipantTable, columns: Mapping[int, ColumnValues], sums: Mapping[int, Fraction]
) -> int | None:
    """The column of the score: by its heading, or else the first that agrees with the results."""
    headed = [column for column in columns if table.roles.get(column) is Role.POINTS]
    agreeing = (column for column in headed or columns if mostly_agree(columns[column], sums))
    return next(agreeing, headed[0] if headed else None)


def legends_by_column(
    table: ParticipantTable,
    columns: Sequence[int],
    legends: Mapping[int, Legend],
    described: Mapping[str, str],
) -> dict[int, Legend]:
    """What each tie-break column is said to be, by a line of the legend or by its heading.

    A legend's lines are numbered as the headings are, or else count the columns. A program's own legend has
    each heading `described`.
    """
    found = {}
    for ordinal, column in enumerate(columns, 1):
        heading, is_numbered = table.heading(column), table.roles.get(column) is Role.TIEBREAK
        stated = _tiebreak_number(table, column)
        legend = national_legend(heading, table.headings)
        legend = legend or legends.get(ordinal if stated is None else stated)
        if legend is None and heading and not is_numbered:
            # A typed heading may be a name or a code.
            legend = table.program.legend(heading) or Legend(heading, (heading,), vague=True)
        if legend and table.program.has_own_rules and "FIDE" not in described.get(heading, ""):
            legend = legend._replace(national=True)
        if legend:
            found[column] = legend
    return found


def tiebreak_columns(
    table: ParticipantTable, columns: Mapping[int, ColumnValues], legends: Mapping[int, Legend]
) -> tuple[PublishedColumn, ...]:
    """The columns in the order in which they rank: that of their numbers if all are headed as TB1 is."""
    limits.LIST_LENGTH.check(len(columns))
    numbers = {_tiebreak_number(table, column): column for column in columns}
    stated = sorted(filter(None, numbers))
    order = [numbers[each] for each in stated] if len(stated) == len(columns) else columns
    return tuple(
        PublishedColumn(
            table.heading(at) or f"TB{ordinal}", columns[at], _decimals(table.column(at)), legends.get(at)
        )
        for ordinal, at in enumerate(order, 1)
    )


def _tiebreak_number(table: ParticipantTable, column: int) -> int | None:
    """The number in a heading such as TB2."""
    found = re.search(r"[0-9]+$", table.heading(column))
    return int(found[0]) if found and table.roles.get(column) is Role.TIEBREAK else None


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
    """The notices about what may be points, places or tie-breaks and is not read: columns, then cells.

    `columns` are those that were read as values, and `places` the one that was read as places.
    """
    read = sorted({*columns, *([] if places is None else [places])})
    notices = []
    if dropped := [column for column in table.other_columns if _is_a_dropped_result(table, column, read)]:
        names = first_of([table.name_of(column) for column in dropped])
        notices.append(caution(NoticeKind.UNREAD, "notice.unread_columns", columns=names))
    problems = []
    for column in read:
        cells = table.column(column)
        is_read = place_in if column == places else _values_by_text(cells).__contains__
        for participant, text in zip(participants, cells, strict=True):
            # A spreadsheet may have turned a 2.5 or a 3-4 into a date.
            if not is_blank(text) and not is_read(text):
                quote = Message("problem.quote", cell=text)
                problems.append(problem_of(participant, table.name_of(column), quote))
    if problems:
        notices.append(
            caution(NoticeKind.UNREAD, "notice.unread_cells", count=len(problems), first=problems[0])
        )
    return notices


def _is_a_dropped_result(table: ParticipantTable, column: int, read: Sequence[int]) -> bool:
    """Whether the column is not among those `read`, though it could have points, places or a tie-break."""
    cells, role = table.column(column), table.roles.get(column)
    filled = [cell for cell in cells if not is_blank(cell)]
    if not filled or column in read or any(cells == table.column(other) for other in read):
        return False
    if role in (Role.POINTS, Role.RANK) or table.is_headed_as_a_tiebreak(column):
        return True
    if role not in _UNCERTAIN_ROLES:
        return False
    values = [value for value in map(value_in, filled) if value is not None]
    if column > _results_start(table):
        return bool(values) or mostly(filled, _LIKE_A_VALUE.match)
    counts_the_rows = sorted(values) == list(range(1, len(cells) + 1))
    return _are_mostly_values(cells) and max(values) < _HIGHEST_UNNAMED_VALUE and not counts_the_rows


def values_in(table: ParticipantTable, column: int | None, numbers: Sequence[int]) -> ColumnValues:
    """The values in a column. `numbers` has the participant's number for each row."""
    cells = table.column(column)
    values = _values_by_text(cells)
    return {number: values[text] for number, text in zip(numbers, cells, strict=True) if text in values}


def mostly_agree(values: Mapping[int, Fraction], sums: Mapping[int, Fraction]) -> bool:
    """Whether a column has the sums of the participants' results, with few exceptions."""
    agreeing = sum(values.get(participant) == score for participant, score in sums.items())
    return agreeing >= _LEAST_SHARE_THAT_FITS * len(sums)


def are_of_groups(printed: Mapping[int, int], points: Mapping[int, Fraction]) -> bool:
    """Whether several places are each given for different scores. One may be a slip."""
    scores = defaultdict(set)
    for number, place in printed.items():
        scores[place].add(points[number])
    return sum(len(each) > 1 for each in scores.values()) > 1


def are_descending(points: Mapping[int, Fraction]) -> bool:
    return all(higher >= lower for higher, lower in pairwise(points.values()))


def _is_ranking(values: ColumnValues, points: Mapping[int, Fraction]) -> bool:
    """Whether the values count 1, 2, 3 from the highest score down."""
    order = sorted(values, key=values.__getitem__)
    in_their_places = sum(values[participant] == place for place, participant in enumerate(order, 1))
    by_points = all(points[higher] >= points[lower] for higher, lower in pairwise(order))
    return by_points and in_their_places >= _LEAST_SHARE_THAT_FITS * len(order)


def _decimals(cells: Sequence[str]) -> int:
    """The most decimal places that a value shows."""
    return max(map(decimals_in, _values_by_text(cells)), default=0)
