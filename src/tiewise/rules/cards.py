"""A participant's rounds in whole numbers, ready for arithmetic."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from tiewise.model.participant import Participant
from tiewise.model.results import ABSENT, BYES, UNPLAYED, Number, Outcome, RoundResult, exact
from tiewise.model.tournament import Score, Tournament


@dataclass(slots=True)
class Card:
    """Points are counted in 1/unit of the scale that made the card. Opponent 0 is nobody."""

    number: int
    results: Sequence[RoundResult]
    outcomes: Sequence[Outcome]
    opponents: Sequence[int]
    points: Sequence[int]
    unplayed: Sequence[int]  # indexes of forfeits and byes (Art. 15.1)
    score: int  # with penalties and bonuses
    total: int  # and with those that touch the final standings only


class Scale:
    """One score of an event (points, match points or game points) as whole numbers."""

    def __init__(self, tournament: Tournament, score: Score | None) -> None:
        teams = tournament.teams
        self.by_boards = score == "GP"
        board = tournament.scoring.table()
        table = board
        if teams and self.by_boards:
            table = {outcome: points * teams.boards for outcome, points in board.items()}
            table[Outcome.PAIRING_BYE] = table[Outcome.DRAW]
        elif teams:
            table = teams.match_scoring.table()
        # A Koya limit moves by half-points, so the unit is always even.
        amounts = [*table.values(), *board.values(), *_irregular_amounts(tournament)]
        self.unit = lcm(2, *(amount.denominator for amount in amounts))
        self.points = {outcome: int(points * self.unit) for outcome, points in table.items()}
        self.board = {outcome: int(points * self.unit) for outcome, points in board.items()}
        self.win, self.draw, self.loss = (self.points[o] for o in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS))

    def card(self, participant: Participant, results: Sequence[RoundResult]) -> Card:
        outcomes = [result.outcome for result in results]
        opponents = [result.opponent or 0 for result in results]
        if self.by_boards:
            points = list(map(self._points, results))
        else:
            worth = self.points
            points = [worth[r.outcome] if r.points is None else self._points(r) for r in results]
        unplayed: Sequence[int] = ()
        if not UNPLAYED.isdisjoint(outcomes):
            unplayed = [index for index, outcome in enumerate(outcomes) if outcome in UNPLAYED]
        score = total = sum(points)
        for adjustment in participant.adjustments:
            amount = int(exact(adjustment.game_points if self.by_boards else adjustment.points) * self.unit)
            if adjustment.round is None:
                total += amount
            elif adjustment.round <= len(results):
                score, total = score + amount, total + amount
        return Card(participant.number, results, outcomes, opponents, points, unplayed, score, total)

    def _points(self, result: RoundResult) -> int:
        stated = result.game_points if self.by_boards else result.points
        if stated is not None:
            return int(exact(stated) * self.unit)
        if self.by_boards and result.boards:
            return sum(self.board[board.outcome] for board in result.boards)
        return self.points[result.outcome]


def _irregular_amounts(tournament: Tournament) -> set[Fraction]:
    participants = tournament.participants
    amounts: set[Number | None] = {
        result.points for p in participants for result in p.rounds if result.points
    }
    if tournament.teams:
        amounts |= {result.game_points for participant in participants for result in participant.rounds}
    for participant in participants:
        for adjustment in participant.adjustments:
            amounts |= {adjustment.points, adjustment.game_points}
    return {exact(amount) for amount in amounts if amount}


FREE_ROUND = RoundResult(Outcome.ZERO_BYE, points=0, game_points=0)


def counted_rounds(
    tournament: Tournament, rounds: int, round_robin: bool
) -> dict[int, Sequence[RoundResult]]:
    """Everybody's first `rounds` rounds, with the free round of an odd round robin worth nothing."""
    if not tournament.provenance.rounds_known:
        return {participant.number: participant.rounds for participant in tournament.participants}
    counted: dict[int, Sequence[RoundResult]] = {}
    for participant in tournament.participants:
        results = participant.rounds
        if len(results) != rounds:
            results = [*results[:rounds], *[ABSENT] * (rounds - len(results))]
        counted[participant.number] = results
    if round_robin:
        for number, index in free_rounds(counted, rounds):
            counted[number] = [*counted[number][:index], FREE_ROUND, *counted[number][index + 1 :]]
    return counted


def free_rounds(counted: Mapping[int, Sequence[RoundResult]], rounds: int) -> list[tuple[int, int]]:
    """The (number, index) of each round in which one participant alone had no opponent."""
    free = []
    for index in range(rounds):
        idle = [number for number, results in counted.items() if results[index].outcome in BYES]
        if len(idle) == 1:
            free.append((idle[0], index))
    return free
