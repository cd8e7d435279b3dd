"""Tries the ways in which a crosstable can be read, and keeps the one that the table itself confirms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tiewise.model.errors import TiewiseError, refuse_if_any
from tiewise.model.notices import NoticeKind, caution
from tiewise.model.participant import Participant
from tiewise.model.results import Scoring
from tiewise.model.validation import outcome_in_words, problem_of
from tiewise.readers import totals
from tiewise.readers.tables.games import Games
from tiewise.readers.tables.grid import written_grid
from tiewise.readers.tables.layout import Layout
from tiewise.readers.tables.published import values_in
from tiewise.readers.tables.written import Written, likely_notations, written_rounds
from tiewise.readers.text import number
from tiewise.readers.vocabulary.headings import Role, counts_games, role_of
from tiewise.readers.vocabulary.notations import match_score
from tiewise.readers.vocabulary.programs import TYPED
from tiewise.readers.vocabulary.values import place_in, whole_in
from tiewise.wording import Message

_SAMPLE = 50


class Numbering(NamedTuple):
    """What the games call each row. `column` is None where that is the row's position."""

    numbers: list[int]
    column: int | None

    @property
    def is_usable(self) -> bool:
        return all(self.numbers) and len(set(self.numbers)) == len(self.numbers)


def best_reading(layout: Layout, people: Sequence[Participant]) -> tuple[Games, Numbering]:
    """Both sides of every game must agree. Of several such readings, the printed totals choose."""
    failures: list[Games | TiewiseError] = []
    for numbering in _numberings(layout):
        numbered = [person._replace(number=n) for person, n in zip(people, numbering.numbers, strict=True)]
        attempts = _attempts(layout, numbered)
        if sound := [each for each in attempts if isinstance(each, Games) and not each.problems]:
            return _confirmed_by_totals(layout, sound), numbering
        failures += attempts
    if isinstance(failures[0], TiewiseError):
        raise failures[0]
    nearest = min((each for each in failures if isinstance(each, Games)), key=lambda each: len(each.problems))
    refuse_if_any(nearest.problems, _likely_cause(layout, nearest))
    raise AssertionError("a failed reading has problems")


def with_start_numbers(layout: Layout, games: Games, numbering: Numbering) -> Numbering:
    """tiewise's own table names opponents by their lines, and has the start numbers in a second column."""
    stated = _stated_numberings(layout)
    if len(stated) < 2 or stated[0] != numbering or not stated[1].is_usable:
        return numbering
    own = dict(zip(numbering.numbers, stated[1].numbers, strict=True))
    games.participants = [
        each._replace(
            number=own[each.number],
            rounds=[result._replace(opponent=own.get(result.opponent or 0)) for result in each.rounds],
        )
        for each in games.participants
    ]
    return stated[1]


def _stated_numberings(layout: Layout) -> list[Numbering]:
    return [
        Numbering([whole_in(cell) or 0 for cell in layout.column(column)], column)
        for column in layout.columns_of(Role.NUMBER, Role.POSITION)[:2]
    ]


def _numberings(layout: Layout) -> list[Numbering]:
    """Opponents are start numbers where the table has them, or else positions, or places."""
    positions = Numbering(list(range(1, len(layout.rows) + 1)), None)
    places = [
        Numbering([place_in(cell) or 0 for cell in layout.column(column)], column)
        for column in layout.columns_of(Role.RANK)[:1]
    ]
    usable: list[Numbering] = []
    for each in [*_stated_numberings(layout), positions, *places]:
        is_new = all(each.numbers != other.numbers for other in usable)
        if is_new and each.is_usable:
            usable.append(each)
    return usable[:1] if layout.is_grid else usable


def _attempts(layout: Layout, people: Sequence[Participant]) -> list[Games | TiewiseError]:
    if layout.is_grid:
        is_teams = _is_headed_as_teams(layout)
        if is_teams is None:
            is_teams = _grid_has_matches(layout)
        rows = written_grid(layout, [person.number for person in people], is_teams=is_teams)
        return [Games(people, rows, rounds_known=False, is_teams=is_teams)]
    attempts: list[Games | TiewiseError] = []
    for notation in likely_notations(layout):
        rows = written_rounds(layout, notation)
        is_teams = _is_headed_as_teams(layout)
        if is_teams is None:
            is_teams = has_matches(rows)
        try:
            attempts.append(_games(layout, people, rows, is_teams=is_teams))
        except TiewiseError as error:
            attempts.append(error)
    return attempts


def _games(
    layout: Layout, people: Sequence[Participant], rows: list[list[Written]], *, is_teams: bool
) -> Games:
    games = Games(people, rows, rounds_known=True, is_teams=is_teams)
    if games.problems and all(counts_games(layout.heading(column)) for column in layout.games):
        filled = [[written for written in row if written.text] for row in rows]
        return Games(people, filled, rounds_known=False, is_teams=is_teams)
    return games


def _is_headed_as_teams(layout: Layout) -> bool | None:
    """None if no heading says who the participants are."""
    name = layout.first(Role.NAME)
    if name is None:
        return True if layout.first(Role.TEAM) is not None else None
    is_headed = layout.program.role(layout.heading(name)) is Role.NAME
    return False if is_headed or any(map(_is_a_club, layout.headings)) else None


def _is_a_club(heading: str) -> bool:
    return role_of(heading) is Role.TEAM


def _grid_has_matches(layout: Layout) -> bool:
    texts = [row.cell(column) for row in layout.rows[:_SAMPLE] for column in layout.games]
    # In a double round robin `10` is a win and a loss, and no cell is worth more than 2.
    large = sum(2 < (number(text) or sum(match_score(text) or ())) < 10 for text in texts)
    return 8 * large > len(texts)


def has_matches(rows: Sequence[Sequence[Written]]) -> bool:
    scores = [cell.score or 0 for row in rows[:_SAMPLE] for _, cell in row if cell and cell.opponent]
    return 4 * sum(score > 1 for score in scores) > len(scores)


def _confirmed_by_totals(layout: Layout, readings: Sequence[Games]) -> Games:
    if len(readings) == 1:
        return readings[0]
    numbers = [person.number for person in readings[0].participants]
    printed = values_in(layout, layout.first(Role.POINTS), numbers)
    misses = [
        len(totals.disagreements(each.participants, printed, each.scale or Scoring())) for each in readings
    ]
    best, *as_good = [each for each, count in zip(readings, misses, strict=True) if count == min(misses)]
    for other in as_good:
        if difference := _first_difference(best, other):
            best.notices.append(caution(NoticeKind.READING, "notice.two_readings", first=difference))
            break
    return best


def _first_difference(one: Games, other: Games) -> Message | None:
    for person, twin in zip(one.participants, other.participants, strict=True):
        for position, (result, alternative) in enumerate(zip(person.rounds, twin.rounds, strict=True)):
            if (result.outcome, result.opponent) != (alternative.outcome, alternative.opponent):
                text = one.written[person.number][position].text
                what = Message("problem.read_as", cell=text, outcome=outcome_in_words(result))
                return problem_of(person, Message("where.round", round=position + 1), what)
    return None


def _likely_cause(layout: Layout, games: Games) -> Message:
    """A few faults are slips of the pen. Many mean that the table is not what it was taken for."""
    cells = sum(map(len, games.written.values()))
    if len(games.problems) <= max(4, cells // 10):
        return Message("advice.cells" if games.unreadable else "advice.two_sides")
    if 4 * len(games.unreadable) > cells:
        return Message("advice.notation")
    return Message("advice.moved" if layout.program is TYPED else "advice.save_page")
