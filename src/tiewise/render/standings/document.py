"""The table, and the statement of what it was computed with."""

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
    Column,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    Table,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.standings.heading import (
    heading,
    settings_lines,
)
from tiewise.rules.ranking import OffBoard, Span
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message, Name, ordinal

_SAID_FIRST = (NoticeKind.WITHDRAWAL, NoticeKind.RULING, NoticeKind.UNCLASSED)


def standings_document(standings: Standings) -> list[Block]:
    layout = standings_layout(standings)
    return [
        Paragraph(heading(standings), Tone.LEAD),
        *(Paragraph(notice) for notice in standings.notices if notice.kind in _SAID_FIRST),
        Items(settings_lines(standings)),
        layout.as_table(),
        Paragraph(layout.key, Tone.NOTE),
        *moves_blocks(standings),
        Items(without(standings.notices, *_SAID_FIRST, NoticeKind.MOVES), Tone.NOTE),
    ]


def moves_blocks(standings: Standings) -> list[Block]:
    if not standings.corrected:
        return []
    if not standings.moves:
        return [Paragraph(Message("ruling.no_moves"))]
    table = moves_table(standings, standings.moves, Message("column.before"), Message("column.after"))
    return [Section(Message("ruling.who_moves"), [table])]


OFF_BOARD_NAMES: dict[str, Name] = {OffBoard.PLAYOFF: Name("name.PLAYOFF"), OffBoard.LOTS: Name("name.LOTS")}
WITHDRAWN_MARK, DISPUTED_MARK = "†", "?"
_POINTS_TITLES = {None: "column.points", "MP": "column.MP", "GP": "column.GP"}


class Line(NamedTuple):
    standing: Standing
    participant: Participant
    values: Sequence[Cell]
    # The tie-break that set the participant apart.
    decider: TieBreak | None
    off_board: Name | None
    # Where the participant stood in the table that this one is compared with, if elsewhere.
    before: Standing | None
    own: bool
    # The place in the source's own table, if that is another.
    published: int | None
    has_withdrawn: bool
    is_disputed: bool
    # In a category's table, the places in the whole field.
    overall: str | None


class Unplaced(NamedTuple):
    participant: Participant
    # Empty where the games are annulled.
    points: Text
    why: Message


class StandingsLayout(NamedTuple):
    name_title: Message
    points_title: Message
    tiebreaks: Sequence[TieBreak]
    lines: Sequence[Line]
    unplaced: Sequence[Unplaced]

    @property
    def groups(self) -> list[list[Line]]:
        """Neighbours on the same points."""
        return [list(group) for _, group in groupby(self.lines, lambda line: line.standing.points)]

    def measures_of(self, group: Sequence[Line]) -> list[int]:
        """The columns that a narrow screen shows for a whole group: those that decided a place in it."""
        return [at for at in range(len(self.tiebreaks)) if any(line.values[at].decided for line in group)]

    def as_table(self) -> Table:
        """For a medium that has only plain tables."""
        rated = any(line.participant.rating for line in self.lines)
        off_board = any(line.off_board for line in self.lines)
        columns = [column("column.place"), column("column.number"), Column(self.name_title, Holds.NAME)]
        if rated:
            columns.append(column("column.rating", Holds.EXTRA))
        columns += [Column(self.points_title), *(Column(tiebreak.short_code) for tiebreak in self.tiebreaks)]
        if off_board:
            columns.append(column("column.decided", Holds.TEXT))
        if any(line.overall for line in self.lines):
            columns.append(column("column.overall"))
        differs = any(line.published for line in self.lines)
        if differs:
            columns.append(column("column.published"))
        rows = []
        for line in self.lines:
            standing, participant = line.standing, line.participant
            name = participant.name or participant.label
            name = f"{name} {WITHDRAWN_MARK}" if line.has_withdrawn else name
            place = f"{DISPUTED_MARK}{standing.places}" if line.is_disputed else standing.places
            row = cells(place, participant.number, Cell(name, player=participant.number))
            if rated:
                row.append(Cell(participant.rating))
            row += [Cell(standing.points), *line.values]
            if off_board:
                row.append(Cell(line.off_board or ""))
            if line.overall:
                row.append(Cell(line.overall))
            if differs:
                row.append(Cell(line.published or ""))
            rows.append(Row(row, own=line.own))
        for participant, points, _ in self.unplaced:
            name = participant.name or participant.label
            row = cells(None, participant.number, f"{name} {WITHDRAWN_MARK}" if points == "" else name)
            row += cells(*([participant.rating] if rated else []), points)
            rows.append(Row(row + [Cell("")] * (len(columns) - len(row))))
        return Table(columns, rows)

    @property
    def key(self) -> list[Message]:
        """What the marks of `as_table` mean."""
        key = [Message("standings.mark")]
        if any(each.points == "" for each in self.unplaced) or any(line.has_withdrawn for line in self.lines):
            key.append(Message("standings.withdrawn", mark=WITHDRAWN_MARK))
        if any(line.is_disputed for line in self.lines):
            key.append(Message("standings.disputed", mark=DISPUTED_MARK))
        return key


def standings_layout(
    standings: Standings,
    rows: Iterable[Standing] | None = None,
    *,
    moves: Iterable[Move] = (),
    own: int | None = None,
) -> StandingsLayout:
    """Of all the rows, or of those given."""
    before = {move.number: move.before for move in moves}
    misplaced = set(standings.published.misplaced) if standings.published.should_agree else set()
    disputed = {number for dispute in standings.disputes for number in dispute.places}
    lines = []
    for row in standings if rows is None else rows:
        values = {
            key: Cell(shown_value(tiebreak, row.values[key]), decided=row.decided_by == key)
            for key, tiebreak in standings.columns.items()
        }
        line = Line(
            standing=row,
            participant=standings.tournament.by_number[row.number],
            values=list(values.values()),
            decider=standings.columns.get(row.decided_by or ""),
            off_board=OFF_BOARD_NAMES.get(row.decided_by or ""),
            before=before.get(row.number),
            own=row.number == own,
            published=standings.published.places[row.number] if row.number in misplaced else None,
            has_withdrawn=row.number in standings.withdrawn,
            is_disputed=row.number in disputed,
            overall=standings.ranked.overall.spans[row.number].label if standings.category else None,
        )
        lines.append(line)
    return StandingsLayout(
        name_title(standings),
        points_title(standings),
        list(standings.columns.values()),
        lines,
        _unplaced(standings) if rows is None else [],
    )


def _unplaced(standings: Standings) -> list[Unplaced]:
    excluded = [
        Unplaced(each, standings.ranked.points_of(each.number), Message("line.excluded"))
        for each in standings.excluded
    ]
    return [*excluded, *(Unplaced(each, "", Message("line.annulled")) for each in standings.annulled)]


def rows_around(standings: Standings, number: int, reach: int) -> list[Standing]:
    """A participant's row, with so many rows on either side."""
    line = standings.rows.index(standings.row(number))
    return standings.rows[max(0, line - reach) : line + reach + 1]


def moves_table(standings: Standings, moves: Iterable[Move], before: Message, after: Message) -> Table:
    columns = [
        Column(name_title(standings), Holds.NAME),
        Column(points_title(standings)),
        Column(before),
        Column(after),
    ]
    rows = []
    for move in moves:
        name = Cell(standings.tournament.by_number[move.number], player=move.number)
        rows.append(Row(cells(name, move.after.points, move.before.places, move.after.places)))
    return Table(columns, rows)


def category_table(standings: Standings, category: str) -> Table:
    columns = [
        column("column.place"),
        Column(name_title(standings), Holds.NAME),
        Column(points_title(standings)),
        column("column.overall"),
    ]
    rows = []
    for number, span in standings.categories.by_name[category].places.spans.items():
        name = Cell(standings.tournament.by_number[number], player=number)
        rows.append(
            Row(
                cells(
                    span.label,
                    name,
                    standings.ranked.points_of(number),
                    standings.ranked.overall.spans[number].label,
                )
            )
        )
    return Table(columns, rows)


def place_text(first: int, last: int) -> Text:
    """A place of one's own stays a number, so that a spreadsheet can sort by it."""
    return first if first == last else Span(first, last).label


def points_title(standings: Standings) -> Message:
    return Message(_POINTS_TITLES[standings.settings.event.primary])


def name_title(standings: Standings) -> Message:
    return Message("column.team" if standings.tournament.is_team_event else "column.name")


def shown_value(tiebreak: TieBreak, value: Fraction | None) -> Text:
    """A group tie-break gives an order, or a dash if it separated nobody. A number would read as a score."""
    if tiebreak.orders_groups:
        return ordinal(int(value)) if value else None
    return value
