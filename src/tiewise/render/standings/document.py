"""The table of standings, the smaller tables of moves and of a category, and the cells that they share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from tiewise.analysis.standings import Move, Standing, Standings
from tiewise.model.notices import NoticeKind, without
from tiewise.model.participant import Participant
from tiewise.render.media.blocks import (
    Block,
    Cell,
    FilledColumn,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    Table,
    TableColumn,
    Text,
    Tone,
    cells,
    column,
    table_of,
)
from tiewise.render.standings.heading import heading, settings_lines, top_blocks
from tiewise.rules.ranking import OffBoard, Span
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message, Name, ordinal

# The notices that stand above the table.
_SAID_FIRST = (
    NoticeKind.RANKING,
    NoticeKind.NO_PLACES,
    NoticeKind.SYSTEM,
    NoticeKind.SHOWN,
    NoticeKind.WITHDRAWAL,
    NoticeKind.RULING,
    NoticeKind.UNCLASSED,
)
OFF_BOARD_NAMES: dict[str, Name] = {OffBoard.PLAYOFF: Name("name.PLAYOFF"), OffBoard.LOTS: Name("name.LOTS")}
_WITHDRAWN_MARK, _DISPUTED_MARK = "†", "?"
_POINTS_TITLES = {None: "column.points", "MP": "column.MP", "GP": "column.GP"}


def standings_document(standings: Standings) -> list[Block]:
    """The standings as the terminal shows them: the heading, the settings, the table and its notices."""
    layout = standings_layout(standings)
    return [
        Paragraph(heading(standings), Tone.LEAD),
        *top_blocks(standings),
        *(Paragraph(notice) for notice in standings.notices if notice.kind in _SAID_FIRST),
        Items(settings_lines(standings)),
        _text_table(layout),
        Paragraph(_key_to_marks(layout), Tone.NOTE),
        *_moves_blocks(standings),
        Items(without(standings.notices, *_SAID_FIRST, NoticeKind.MOVES), Tone.NOTE),
    ]


def _moves_blocks(standings: Standings) -> list[Block]:
    """Whose places a ruling or an assumed result changes, if there is one."""
    if not standings.corrected:
        return []
    if not standings.moves:
        return [Paragraph(Message("ruling.no_moves"))]
    table = moves_table(standings, standings.moves)
    return [Section(Message("ruling.who_moves"), [table])]


# The layout that every medium starts from


class StandingsLayout(NamedTuple):
    """What the table of standings shows, before a medium chooses its columns.

    Pages draw it by `standings_table` in `templates/blocks.html`. Text and workbooks make a `Table` of it.
    """

    name_title: Message
    points_title: Message
    tiebreaks: Sequence[TieBreak]
    placed: Sequence[PlacedRow]
    unplaced: Sequence[UnplacedRow]

    @property
    def groups(self) -> list[list[PlacedRow]]:
        """Neighbours on the same points."""
        return [list(group) for _, group in groupby(self.placed, lambda row: row.standing.points)]

    @property
    def participants(self) -> list[Participant]:
        """Those who are placed, and then the others."""
        return [row.participant for row in self.placed] + [row.participant for row in self.unplaced]

    def deciding_columns(self, group: Sequence[PlacedRow]) -> list[int]:
        """The tie-breaks that a narrow screen shows for a whole group: those that decided a place in it."""
        return [at for at in range(len(self.tiebreaks)) if any(row.values[at].decided for row in group)]

    def score_columns(self, titles: Iterable[Text]) -> list[FilledColumn]:
        """The column of points, and one for each tie-break under these titles."""
        points = [*(row.standing.points for row in self.placed), *(row.points for row in self.unplaced)]
        columns = [FilledColumn(TableColumn(self.points_title), points)]
        for at, title in enumerate(titles):
            columns.append(FilledColumn(TableColumn(title), [row.values[at] for row in self.placed]))
        return columns


class PlacedRow(NamedTuple):
    """A participant's standing, with all that a medium may show beside it."""

    standing: Standing
    participant: Participant
    # One for each tie-break.
    values: Sequence[Cell]
    # What set the participant apart: a tie-break, or else a play-off or the lots.
    decider: TieBreak | None
    off_board: Name | None
    # Where the participant stood in the table that this one is compared with, if elsewhere.
    before: Standing | None
    # Whether it is of the participant whom the page is about.
    own: bool
    # The place in the source's own table, if that is another.
    published: int | None
    # Whether the place is the published one within a tie, which nothing printed explains.
    is_as_published: bool
    has_withdrawn: bool
    is_disputed: bool
    # In a category's table, the places in the whole field.
    overall: str | None

    @property
    def other_reason(self) -> Text:
        """What gave the place, if no column shows it."""
        return Message("line.as_published") if self.is_as_published else self.off_board or ""


class UnplacedRow(NamedTuple):
    """A participant who has no place: they are excluded, or their games are annulled."""

    participant: Participant
    # As they are shown, which is blank where the games are annulled.
    points: Text
    is_annulled: bool

    @property
    def why(self) -> Message:
        return Message("line.annulled" if self.is_annulled else "line.excluded")


def standings_layout(
    standings: Standings,
    rows: Iterable[Standing] | None = None,
    *,
    moves: Iterable[Move] = (),
    own: int | None = None,
) -> StandingsLayout:
    """Lay out the whole table, or only the `rows` given.

    `moves` are marked with the places that they come from, and `own` is the participant whom a page is about.
    """
    before = {move.number: move.before for move in moves}
    misplaced = set(standings.published.misplaced) if standings.published.should_agree else set()
    disputed = {number for dispute in standings.disputes for number in dispute.places}
    placed = []
    for row in shown_rows(standings) if rows is None else rows:
        values = [
            Cell(shown_value(tiebreak, row.values[key]), decided=row.decided_by == key)
            for key, tiebreak in standings.columns.items()
        ]
        placed_row = PlacedRow(
            standing=row,
            participant=standings.tournament.by_number[row.number],
            values=values,
            decider=standings.columns.get(row.decided_by or ""),
            off_board=OFF_BOARD_NAMES.get(row.decided_by or ""),
            before=before.get(row.number),
            own=row.number == own,
            published=standings.published.places[row.number] if row.number in misplaced else None,
            is_as_published=standings.published.shows_published_place(row.number),
            has_withdrawn=row.number in standings.withdrawn,
            is_disputed=row.number in disputed,
            overall=standings.published.shown[row.number].label if standings.category else None,
        )
        placed.append(placed_row)
    return StandingsLayout(
        name_title(standings),
        points_title(standings),
        list(standings.columns.values()),
        placed,
        _unplaced(standings) if rows is None else [],
    )


def _unplaced(standings: Standings) -> list[UnplacedRow]:
    points_of = standings.ranked.points_of
    return [
        *(UnplacedRow(each, points_of(each.number), is_annulled=False) for each in standings.excluded),
        *(UnplacedRow(each, "", is_annulled=True) for each in standings.annulled),
    ]


def shown_row(standings: Standings, number: int) -> Standing:
    """A participant's row for a reader: with the published place, where only that table breaks their tie."""
    row = standings.row(number)
    if not standings.published.shows_published_place(number):
        return row
    first, last = standings.published.shown[number]
    return row._replace(place=first, last_place=last)


def shown_rows(standings: Standings) -> list[Standing]:
    """Every row for a reader, in the order of the places shown."""
    if standings.category or not standings.published.unexplained:
        return standings.rows
    return [shown_row(standings, number) for number in standings.published.shown]


def rows_around(standings: Standings, number: int, reach: int) -> list[Standing]:
    """A participant's row, with so many rows on either side."""
    rows = shown_rows(standings)
    line = rows.index(shown_row(standings, number))
    return rows[max(0, line - reach) : line + reach + 1]


# The table as text


def _text_table(layout: StandingsLayout) -> Table:
    """The layout as a plain table, with marks in place of words. `None` is printed as a dash."""
    placed, unplaced, participants = layout.placed, layout.unplaced, layout.participants
    places = [*map(_marked_place, placed), *[None] * len(unplaced)]
    names = [
        *(
            Cell(_marked_name(row.participant, row.has_withdrawn), player=row.standing.number)
            for row in placed
        ),
        *(_marked_name(row.participant, row.is_annulled) for row in unplaced),
    ]
    columns = [
        FilledColumn(column("column.place"), places),
        FilledColumn(column("column.number"), [each.number for each in participants]),
        FilledColumn(TableColumn(layout.name_title, Holds.NAME), names),
    ]
    if any(row.participant.rating for row in placed):
        columns.append(
            FilledColumn(column("column.rating", Holds.EXTRA), [each.rating for each in participants])
        )
    columns += layout.score_columns(tiebreak.short_code for tiebreak in layout.tiebreaks)
    unless_empty = [
        FilledColumn(column("column.decided", Holds.TEXT), [row.other_reason for row in placed]),
        FilledColumn(column("column.overall"), [row.overall or "" for row in placed]),
        FilledColumn(column("column.published"), [row.published or "" for row in placed]),
    ]
    return table_of([*columns, *(each for each in unless_empty if any(each.cells))])


def _marked_place(row: PlacedRow) -> str:
    return f"{_DISPUTED_MARK}{row.standing.places}" if row.is_disputed else row.standing.places


def _marked_name(participant: Participant, has_left: bool) -> str:
    name = participant.name or participant.label
    return f"{name} {_WITHDRAWN_MARK}" if has_left else name


def _key_to_marks(layout: StandingsLayout) -> list[Message]:
    has_a_star = any(cell.decided for row in layout.placed for cell in row.values)
    key = [Message("standings.mark")] if has_a_star else []
    if any(row.is_annulled for row in layout.unplaced) or any(row.has_withdrawn for row in layout.placed):
        key.append(Message("standings.withdrawn", mark=_WITHDRAWN_MARK))
    if any(row.is_disputed for row in layout.placed):
        key.append(Message("standings.disputed", mark=_DISPUTED_MARK))
    return key


# Smaller tables and shared cells


def moves_table(standings: Standings, moves: Iterable[Move]) -> Table:
    """Those who move, with their places before and after."""
    columns = [
        TableColumn(name_title(standings), Holds.NAME),
        TableColumn(points_title(standings)),
        column("column.before"),
        column("column.after"),
    ]
    rows = []
    for move in moves:
        name = Cell(standings.tournament.by_number[move.number], player=move.number)
        rows.append(Row(cells(name, move.after.points, move.before.places, move.after.places)))
    return Table(columns, rows)


def category_table(standings: Standings, category: str) -> Table:
    """A category's members with their places in it, and overall."""
    columns = [
        column("column.place"),
        TableColumn(name_title(standings), Holds.NAME),
        TableColumn(points_title(standings)),
        column("column.overall"),
    ]
    rows = []
    for number, span in standings.categories.by_name[category].places.spans.items():
        name = Cell(standings.tournament.by_number[number], player=number)
        overall = standings.published.shown[number]
        rows.append(Row(cells(span.label, name, standings.ranked.points_of(number), overall.label)))
    return Table(columns, rows)


def name_title(standings: Standings) -> Message:
    return Message("column.team" if standings.tournament.is_team_event else "column.name")


def points_title(standings: Standings) -> Message:
    return Message(_POINTS_TITLES[standings.settings.event.primary])


def place_text(first: int, last: int) -> Text:
    """A place for a cell: a span if it is shared, and else a number, by which a spreadsheet can sort."""
    return first if first == last else Span(first, last).label


def shown_value(tiebreak: TieBreak, value: Fraction | None) -> Text:
    """A tie-break's value for a cell.

    A group tie-break gives an ordinal, or a dash if it separated nobody, as a number would read as a score.
    """
    if tiebreak.orders_groups:
        return ordinal(int(value)) if value else None
    return value
