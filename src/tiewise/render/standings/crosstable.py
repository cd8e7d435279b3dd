"""The table to sign: everybody's games in order of place, with the lines for the signatures."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from tiewise.analysis.standings import Standings
from tiewise.model.notices import NoticeKind, Severity
from tiewise.model.participant import Participant
from tiewise.model.results import BYES, FORFEITS, PLAYED, SIGNS, Outcome, RoundResult, exact
from tiewise.readers.text import year_in
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Column,
    Holds,
    Paragraph,
    Row,
    Table,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.media.json import (
    Data,
)
from tiewise.render.rounds import kind_of
from tiewise.render.standings.carried import table_footer
from tiewise.render.standings.data import (
    standings_data,
)
from tiewise.render.standings.document import OFF_BOARD_NAMES, name_title, place_text, points_title
from tiewise.render.standings.heading import list_line, masthead, rules_lines, signatures
from tiewise.rules.event import FREE_ROUND
from tiewise.rules.groups import members_of
from tiewise.wording import Message

if TYPE_CHECKING:
    pass


_DIAGONAL = "×"
# In Russian they are capitals, as «19б1» would look like a number.
_COLOURS = {"w": "colour.letter_w", "b": "colour.letter_b"}
_SAID_ABOVE_THE_SIGNATURES = (NoticeKind.SHARED, NoticeKind.PROVISIONAL, NoticeKind.COLUMN)


class Printout(NamedTuple):
    """The standings as they are signed. Without `games`, it has no rounds."""

    standings: Standings
    games: bool = True
    birth_years: bool = False


class _Games:
    """The columns of games, in which opponents are named by their lines in the whole table."""

    def __init__(self, standings: Standings, lines: Mapping[int, int]) -> None:
        self.event = standings.settings.event_with_all_games
        self.lines = lines
        self.results = self.event.results
        meetings = (
            each.opponents.count(other)
            for each in self.event.tournament.participants
            for other in each.opponents
            if other
        )
        most = 1 if self.event.tournament.match_format else 2
        self.is_grid = self.event.round_robin and max(meetings, default=1) <= most
        self.width = len(lines) if self.is_grid else max(map(len, self.results.values()))

    def columns(self) -> list[Column]:
        if self.is_grid:
            return [Column(line, Holds.GAME) for line in range(1, self.width + 1)]
        key = "column.round_number" if self.event.tournament.rounds_known else "column.game_number"
        return [Column(Message(key, number=number), Holds.GAME) for number in range(1, self.width + 1)]

    def cells(self, number: int) -> list[Text]:
        results = self.results[number]
        if not self.is_grid:
            return [*map(self._round, results), *[""] * (self.width - len(results))]
        against: dict[int, list[Text]] = {other: [] for other in self.lines}
        for result in results:
            if result.opponent:
                against[result.opponent].append(
                    "." if result.outcome is Outcome.UNFINISHED else self._result(result)
                )
        against[number] = [_DIAGONAL]
        return ["" if all(mark == "." for mark in marks) else marks for marks in against.values()]

    def key(self) -> list[Message]:
        rounds = {result for results in self.results.values() for result in results}
        in_points = {result for result in rounds if self._bye_points(result) is not None}
        outcomes = {result.outcome for result in rounds - in_points}
        key = (
            []
            if self.is_grid
            else [Message("crosstable.key_teams" if self.event.tournament.match_format else "crosstable.key")]
        )
        if outcomes & FORFEITS:
            key.append(Message("crosstable.forfeits"))
        if in_points and not self.is_grid:
            key.append(Message("crosstable.bye_points"))
        if outcomes & BYES and not self.is_grid:
            byes = [
                Message("crosstable.bye", letter=outcome.value, kind=kind_of(RoundResult(outcome)))
                for outcome in Outcome
                if outcome in outcomes & BYES
            ]
            key.append(Message("crosstable.byes", byes=byes))
        return key

    def _round(self, result: RoundResult) -> Text:
        if result.opponent is None:
            points = self._bye_points(result)
            return SIGNS[result.outcome] if points is None else points
        colour = Message(_COLOURS[result.colour]) if result.colour else " "
        mark = self._result(result)
        return Message("crosstable.game", opponent=self.lines[result.opponent], colour=colour, result=mark)

    def _bye_points(self, result: RoundResult) -> Fraction | None:
        """What a bye is worth, where its letter would not say."""
        tournament = self.event.tournament
        if result.opponent or result == FREE_ROUND:
            return None
        if tournament.match_format:
            return tournament.game_points(result)
        return None if result.points is None else exact(result.points)

    def _result(self, result: RoundResult) -> Text:
        tournament = self.event.tournament
        if tournament.match_format and tournament.source.game_points_known:
            points = tournament.game_points(result)
            if result.outcome in PLAYED:
                return points
            usual = tournament.match_format.boards if result.outcome is Outcome.FORFEIT_WIN else 0
            if result.outcome in FORFEITS and points not in (None, usual):
                return Message("crosstable.forfeit_points", points=points, sign=SIGNS[result.outcome])
        return SIGNS[result.outcome]


def printout_text(printout: Printout) -> list[Block]:
    """A terminal cannot wrap the headings of so wide a table, so they are the codes of the list below it."""
    return printout_document(printout, by_code=True)


def printout_document(printout: Printout, *, by_code: bool = False) -> list[Block]:
    standings = printout.standings
    whole = standings.whole_field
    order = [*members_of(whole.places.groups), *(each.number for each in (*whole.excluded, *whole.annulled))]
    lines = {number: line for line, number in enumerate(order, 1)}
    games = _Games(standings, lines) if printout.games else None
    notes = [
        *(games.key() if games else ()),
        *_off_board(standings),
        list_line(standings),
        *rules_lines(standings),
    ]
    if games and standings.category:
        notes.insert(0, Message("crosstable.whole_field"))
    notes += [
        notice
        for notice in standings.notices
        if notice.severity is Severity.CAUTION or notice.kind in _SAID_ABOVE_THE_SIGNATURES
    ]
    footer = []
    if games and not standings.category:
        footer = table_footer(
            standings, {number: number for number in lines} if standings.tournament.numbers_known else lines
        )
    return [
        *masthead(standings),
        _table(printout, lines, games, by_code=by_code),
        *(Paragraph(note, Tone.NOTE) for note in notes),
        *signatures(standings),
        *(Paragraph(line, Tone.SMALL_PRINT) for line in footer),
    ]


def _table(printout: Printout, lines: Mapping[int, int], games: _Games | None, *, by_code: bool) -> Table:
    standings = printout.standings
    placed = [standings.tournament.by_number[number] for number in standings.places.spans]
    people = [*placed, *standings.excluded, *standings.annulled]
    details = details_of(standings, people, birth_years=printout.birth_years)
    if standings.tournament.numbers_known:
        details.insert(0, Detail(column("column.start_number"), [each.number for each in people]))
    columns = [column("column.number"), Column(name_title(standings), Holds.NAME)]
    columns += [detail.column for detail in details]
    columns += games.columns() if games else []
    columns.append(Column(points_title(standings)))
    columns += [
        Column(each if each.is_identified and not by_code else each.short_code, Holds.VALUE)
        for each in standings.columns.values()
    ]
    columns.append(column("column.place"))
    rows = []
    for at, person in enumerate(people):
        line = lines[person.number] if games else at + 1
        row = cells(line, person.name or person.label, *(detail.cells[at] for detail in details))
        row += cells(*games.cells(person.number)) if games else []
        rows.append(Row([*row, *_scores(standings, person)]))
    return Table(columns, rows)


def _scores(standings: Standings, person: Participant) -> Sequence[Cell]:
    """The points, the tie-breaks and the place."""
    if person.number not in standings.places.spans:
        points = (
            standings.ranked.points_of(person.number) if person.number in standings.ranked.field.cards else ""
        )
        return cells(points, *[""] * len(standings.columns), None)
    row = standings.row(person.number)
    values = [
        Cell(
            ""
            if row.values[key] is None or (tiebreak.orders_groups and not row.values[key])
            else row.values[key]
        )
        for key, tiebreak in standings.columns.items()
    ]
    return cells(row.points, *values, place_text(row.place, row.last_place))


def _off_board(standings: Standings) -> list[Message]:
    """No column shows what a play-off or the lots decided."""
    decided = {
        name: [row.place for row in standings if row.decided_by == key]
        for key, name in OFF_BOARD_NAMES.items()
    }
    return [
        Message("crosstable.off_board", by=name, places=places) for name, places in decided.items() if places
    ]


def crosstable_data(printout: Printout) -> Data:
    standings, data = printout.standings, standings_data(printout.standings)
    event = standings.settings.event_with_all_games
    for row in data["standings"]:
        participant = event.tournament.by_number[row["number"]]
        row["rating"] = participant.rating
        if printout.birth_years:
            row["born"] = participant.born
        if printout.games:
            row["games"] = [
                {
                    "round": event.tournament.round_at(position),
                    "opponent": result.opponent,
                    "colour": result.colour,
                    "result": result.outcome,
                    "game_points": event.tournament.game_points(result)
                    if event.tournament.match_format
                    else None,
                }
                for position, result in enumerate(event.results[participant.number])
            ]
    return data


_SEXES = {"m": "sex.m", "f": "sex.f"}
# Columns that the source worked out from its own results, and that other results would make untrue.
_FROM_RESULTS = re.compile(
    r"rp|n|w|we|w-we|games|%|[+=-]|.*\+/-|.*(post|new|change|нов|изм|итог|prize|приз).*"
)


class Detail(NamedTuple):
    column: Column
    cells: Sequence[Text]


def details_of(standings: Standings, people: Sequence[Participant], *, birth_years: bool) -> list[Detail]:
    details = [
        Detail(column("column.title", Holds.EXTRA), [each.title for each in people]),
        Detail(column("column.rating"), [each.rating or "" for each in people]),
        Detail(column("column.federation", Holds.EXTRA), [each.federation for each in people]),
        Detail(
            column("column.sex", Holds.EXTRA),
            [Message(_SEXES[each.sex]) if each.sex else "" for each in people],
        ),
    ]
    if birth_years:
        details.append(Detail(column("column.born"), [each.born or "" for each in people]))
    for heading in _other_headings(standings):
        cells = [each.columns.get(heading, "") for each in people]
        if birth_years or not _could_be_birth_years(heading, cells):
            details.append(Detail(Column(heading, Holds.DETAIL), cells))
    return [detail for detail in details if any(detail.cells)]


def _other_headings(standings: Standings) -> list[str]:
    source = standings.tournament.as_read.source
    shown = {each.heading for each in source.ratings[:1]} | {each.header for each in source.published.columns}
    return [
        heading
        for heading in standings.categories.register.headings
        if heading not in shown
        and role_of(heading) not in (Role.TITLE, Role.FEDERATION, Role.SEX)
        and (standings.published.has_same_games or not _FROM_RESULTS.fullmatch(heading.lower()))
    ]


def _could_be_birth_years(heading: str, cells: Sequence[str]) -> bool:
    """Under a heading that is not understood."""
    return role_of(heading) is None and all(str(year_in(cell)) == cell for cell in cells if cell)
