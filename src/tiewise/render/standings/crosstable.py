"""The table to sign: everybody's games in order of place, with the lines for the signatures."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.standings import Standings
from tiewise.model.notices import NoticeKind, Severity
from tiewise.model.participant import Participant
from tiewise.model.results import BYES, FORFEITS, PLAYED, SIGNS, Outcome, RoundResult, exact
from tiewise.model.tournament import Tournament
from tiewise.readers.text import year_in
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.render.media.blocks import (
    Block,
    FilledColumn,
    Holds,
    Paragraph,
    TableColumn,
    Text,
    Tone,
    column,
    table_of,
)
from tiewise.render.media.json import Data
from tiewise.render.rounds import kind_of
from tiewise.render.standings.carried import table_footer
from tiewise.render.standings.data import standings_data
from tiewise.render.standings.document import (
    OFF_BOARD_NAMES,
    name_title,
    place_text,
    points_title,
    shown_rows,
)
from tiewise.render.standings.heading import list_line, rules_lines, state_of
from tiewise.render.standings.paper import paper_to_sign
from tiewise.rules.event import FREE_ROUND, Event
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

_DIAGONAL, _UNFINISHED = "×", "."
# In Russian they are capitals, as «19б1» would look like a number.
_COLOURS = {"w": "colour.letter_w", "b": "colour.letter_b"}
_SAID_ABOVE_THE_SIGNATURES = (NoticeKind.SHARED, NoticeKind.PROVISIONAL, NoticeKind.COLUMN)
_SEXES = {"m": "sex.m", "f": "sex.f"}
# Columns that the source worked out from its own results, and that other results would make untrue.
_FROM_RESULTS = re.compile(
    r"rp|n|w|we|w-we|games|%|[+=-]|.*\+/-|.*(post|new|change|нов|изм|итог|prize|приз).*"
)


class Printout(NamedTuple):
    """A request for the standings as they are signed: with or without the games, and years of birth."""

    standings: Standings
    games: bool = True
    birth_years: bool = False


def printout_document(printout: Printout) -> list[Block]:
    """The table to sign."""
    standings = printout.standings
    people = _in_order(standings)
    if printout.games:
        standings.tournament.require_games("purpose.crosstable")
        # A category's games are against the whole field, so its rows keep their lines in the whole table.
        lines = _lines_of(_in_order(standings.whole_field))
        games = _games(standings.settings.event_with_all_games, people, lines)
    else:
        lines, games = _lines_of(people), _Games(columns=[], key=[])
    table = table_of(
        [
            FilledColumn(column("column.number"), [lines[each.number] for each in people]),
            FilledColumn(
                TableColumn(name_title(standings), Holds.NAME), [each.name or each.label for each in people]
            ),
            *_personal_columns(standings, people, birth_years=printout.birth_years),
            *games.columns,
            *_score_columns(standings, people),
        ]
    )
    notes = [*games.key, *_notes(standings)]
    small_print = []
    if printout.games and standings.category:
        notes.insert(0, Message("crosstable.whole_field"))
    elif printout.games:
        small_print = _small_print(standings, lines)
    return [*paper_to_sign(standings, state_of(standings), [table], notes), *small_print]


def crosstable_data(printout: Printout) -> Data:
    """The JSON of the standings with each one's rating, and their year of birth and games if asked."""
    standings, data = printout.standings, standings_data(printout.standings)
    event = standings.settings.event_with_all_games
    if printout.games:
        event.tournament.require_games("purpose.crosstable")
    for row in data["standings"]:
        participant = event.tournament.by_number[row["number"]]
        row["rating"] = participant.rating
        if printout.birth_years:
            row["born"] = participant.born
        if printout.games:
            results = enumerate(event.results[participant.number])
            row["games"] = [_round_data(event.tournament, position, result) for position, result in results]
    return data


def _round_data(tournament: Tournament, position: int, result: RoundResult) -> Data:
    return {
        "round": tournament.round_at(position),
        "opponent": result.opponent,
        "colour": result.colour,
        "result": result.outcome,
        "game_points": tournament.game_points(result) if tournament.match_format else None,
    }


def _in_order(standings: Standings) -> list[Participant]:
    """Those who have a place, and then those who have none."""
    placed = [standings.tournament.by_number[row.number] for row in shown_rows(standings)]
    return [*placed, *standings.excluded, *standings.annulled]


def _lines_of(people: Sequence[Participant]) -> dict[int, int]:
    return {person.number: line for line, person in enumerate(people, 1)}


# Who each participant is


def _personal_columns(
    standings: Standings, people: Sequence[Participant], *, birth_years: bool
) -> list[FilledColumn]:
    """The columns that say who each participant is. One that is empty for everybody is left out."""
    reading = standings.tournament.source.reading
    titles = (reading and reading.grades) or Message("column.title")
    details = [
        FilledColumn(TableColumn(titles, Holds.EXTRA), [each.title for each in people]),
        FilledColumn(column("column.rating"), [each.rating or "" for each in people]),
        FilledColumn(column("column.federation", Holds.EXTRA), [each.federation for each in people]),
        FilledColumn(
            column("column.sex", Holds.EXTRA),
            [Message(_SEXES[each.sex]) if each.sex else "" for each in people],
        ),
    ]
    if birth_years:
        details.append(FilledColumn(column("column.born"), [each.born or "" for each in people]))
    for heading in _other_headings(standings):
        texts = [each.columns.get(heading, "") for each in people]
        if birth_years or not _could_be_birth_years(heading, texts):
            details.append(FilledColumn(TableColumn(heading, Holds.DETAIL), texts))
    shown = [detail for detail in details if any(detail.cells)]
    if standings.tournament.numbers_known:
        shown.insert(0, FilledColumn(column("column.start_number"), [each.number for each in people]))
    return shown


def _other_headings(standings: Standings) -> list[str]:
    """The source's further columns, less those that are shown anyway or would be untrue."""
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
    """Whether a column whose heading is not understood holds nothing but years."""
    return role_of(heading) is None and all(str(year_in(cell)) == cell for cell in cells if cell)


# Their games


class _Games(NamedTuple):
    """The columns of games, and the key to their marks."""

    columns: list[FilledColumn]
    key: list[Message]


def _games(event: Event, people: Sequence[Participant], lines: Mapping[int, int]) -> _Games:
    """A round robin's grid, or else a column for each round. Opponents are named by their `lines`."""
    results = {result for own in event.results.values() for result in own}
    in_points = {result for result in results if _bye_points(event.tournament, result) is not None}
    as_signs = {result.outcome for result in results - in_points}
    forfeits = [Message("crosstable.forfeits")] if as_signs & FORFEITS else []
    if _fits_a_grid(event):
        return _Games(_grid_columns(event, people, lines), forfeits)
    key = [Message("crosstable.key_teams" if event.tournament.match_format else "crosstable.key"), *forfeits]
    if event.tournament.source.rounds_are_matches:
        key.append(Message("notice.double_swiss_totals"))
    elif event.has_double_rounds:
        key.append(Message("crosstable.double_swiss"))
    if in_points:
        key.append(Message("crosstable.bye_points"))
    if byes := [outcome for outcome in Outcome if outcome in as_signs & BYES]:
        letters = [
            Message("crosstable.bye", letter=bye.value, kind=kind_of(RoundResult(bye))) for bye in byes
        ]
        key.append(Message("crosstable.byes", byes=letters))
    return _Games(_round_columns(event, people, lines), key)


def _fits_a_grid(event: Event) -> bool:
    """Whether it is a round robin whose meetings fit a cell each: one match, or two games."""
    if not event.round_robin:
        return False
    most = 1 if event.tournament.match_format else 2
    participants = event.tournament.participants
    return all(
        each.opponents.count(other) <= most for each in participants for other in each.opponents if other
    )


def _grid_columns(
    event: Event, people: Sequence[Participant], lines: Mapping[int, int]
) -> list[FilledColumn]:
    rows = [_grid_row(event, person.number) for person in people]
    return [
        FilledColumn(TableColumn(line, Holds.GAME), [row.get(opponent, "") for row in rows])
        for opponent, line in lines.items()
    ]


def _grid_row(event: Event, number: int) -> dict[int, list[Text]]:
    """A participant's results by opponent. A meeting of which no game is over is left out."""
    against: dict[int, list[Text]] = {}
    for result in event.results[number]:
        if result.opponent:
            is_open = result.outcome is Outcome.UNFINISHED
            mark = _UNFINISHED if is_open else _result_mark(event.tournament, result)
            against.setdefault(result.opponent, []).append(mark)
    against[number] = [_DIAGONAL]
    return {other: marks for other, marks in against.items() if any(mark != _UNFINISHED for mark in marks)}


def _round_columns(
    event: Event, people: Sequence[Participant], lines: Mapping[int, int]
) -> list[FilledColumn]:
    tournament = event.tournament
    heading = "column.round_number" if tournament.rounds_known else "column.game_number"
    rows = [event.results[person.number] for person in people]
    columns = []
    for at in range(max(map(len, event.results.values()))):
        texts = [_round_text(tournament, row[at], lines) if at < len(row) else "" for row in rows]
        columns.append(FilledColumn(TableColumn(Message(heading, number=at + 1), Holds.GAME), texts))
    return columns


def _round_text(tournament: Tournament, result: RoundResult, lines: Mapping[int, int]) -> Text:
    """A game as in `19w1`, or a bye's letter or points."""
    if result.opponent is None:
        points = _bye_points(tournament, result)
        return SIGNS[result.outcome] if points is None else points
    colour = Message(_COLOURS[result.colour]) if result.colour else " "
    mark = _result_mark(tournament, result)
    return Message("crosstable.game", opponent=lines[result.opponent], colour=colour, result=mark)


def _bye_points(tournament: Tournament, result: RoundResult) -> Fraction | None:
    """What a bye is worth, where its letter would not say."""
    if result.opponent or result == FREE_ROUND:
        return None
    if tournament.match_format:
        return tournament.game_points(result)
    return None if result.points is None else exact(result.points)


def _result_mark(tournament: Tournament, result: RoundResult) -> Text:
    """A game's sign, or a match's game points. A forfeited match has both if its points are unusual."""
    if tournament.source.rounds_are_matches and result.outcome in PLAYED:
        return tournament.scoring.table()[result.outcome] if result.points is None else exact(result.points)
    if tournament.match_format and tournament.source.game_points_known:
        points = tournament.game_points(result)
        if result.outcome in PLAYED:
            return points
        usual = tournament.match_format.boards if result.outcome is Outcome.FORFEIT_WIN else 0
        if result.outcome in FORFEITS and points not in (None, usual):
            return Message("crosstable.forfeit_points", points=points, sign=SIGNS[result.outcome])
    return SIGNS[result.outcome]


# Their scores, and what stands under the table


def _score_columns(standings: Standings, people: Sequence[Participant]) -> list[FilledColumn]:
    """The points, the tie-breaks and the place. Those whose games are annulled have none of them."""
    ranked = standings.ranked
    rows = shown_rows(standings)
    unplaced = people[len(rows) :]
    points: list[Text] = [row.points for row in rows]
    points += [
        ranked.points_of(each.number) if each.number in ranked.tournament.by_number else ""
        for each in unplaced
    ]
    columns = [FilledColumn(TableColumn(points_title(standings)), points)]
    for key, tiebreak in standings.columns.items():
        title = Message("name.short", name=tiebreak)
        values = [_printed_value(tiebreak, row.values[key]) for row in rows]
        columns.append(FilledColumn(TableColumn(title, Holds.VALUE), values))
    places = [place_text(row.place, row.last_place) for row in rows]
    return [*columns, FilledColumn(column("column.place"), [*places, *[None] * len(unplaced)])]


def _printed_value(tiebreak: TieBreak, value: Fraction | None) -> Text:
    """The number, or a blank where it is undefined or a group tie-break separated nobody."""
    return "" if value is None or (tiebreak.orders_groups and not value) else value


def _notes(standings: Standings) -> list[Message]:
    notices = [
        notice
        for notice in standings.notices
        if notice.severity is Severity.CAUTION or notice.kind in _SAID_ABOVE_THE_SIGNATURES
    ]
    return [*_off_board(standings), list_line(standings), *rules_lines(standings), *notices]


def _off_board(standings: Standings) -> list[Message]:
    """The places that a play-off or the lots decided, which no column shows."""
    decided = {
        name: [row.place for row in standings if row.decided_by == key]
        for key, name in OFF_BOARD_NAMES.items()
    }
    return [
        Message("crosstable.off_board", by=name, places=places) for name, places in decided.items() if places
    ]


def _small_print(standings: Standings, lines: Mapping[int, int]) -> list[Paragraph]:
    """The settings by which the table is read back. Without start numbers, it is read by its lines."""
    numbers = {number: number for number in lines} if standings.tournament.numbers_known else lines
    return [Paragraph(line, Tone.SMALL_PRINT) for line in table_footer(standings, numbers)]
