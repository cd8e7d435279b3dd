"""A participant's rounds in whole numbers, ready for arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from tiewise.model.event_kinds import Score
from tiewise.model.participant import Participant
from tiewise.model.results import UNPLAYED, Number, Outcome, RoundResult, exact
from tiewise.model.tournament import Tournament

Amount = int | Fraction


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Card:
    """One participant's rounds, by position. Points are in a `Scale`'s unit, and opponent 0 is nobody."""

    number: int
    rating: int | None
    results: Sequence[RoundResult]
    outcomes: Sequence[Outcome]
    opponents: Sequence[int]
    points: Sequence[int]
    unplayed: Sequence[int]  # the positions of forfeits and byes (Art. 15.1)
    score: int  # with penalties and bonuses
    total: int  # and with those that touch the final standings only


class Scale:
    """One score of an event (points, match points or game points) as whole numbers, `unit` to a point."""

    def __init__(self, tournament: Tournament, score: Score | None) -> None:
        teams = tournament.match_format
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
        self.win = self.points[Outcome.WIN]
        self.draw = self.points[Outcome.DRAW]
        self.loss = self.points[Outcome.LOSS]

    def in_points(self, amount: Amount) -> Fraction:
        return Fraction(amount, self.unit)

    def card(self, participant: Participant, results: Sequence[RoundResult]) -> Card:
        outcomes = [result.outcome for result in results]
        if self.by_boards:
            points = list(map(self._game_points, results))
        else:
            usual = self.points
            points = [
                usual[each.outcome] if each.points is None else self._whole(each.points) for each in results
            ]
        unplayed: Sequence[int] = ()
        if not UNPLAYED.isdisjoint(outcomes):
            unplayed = [position for position, outcome in enumerate(outcomes) if outcome in UNPLAYED]
        score = total = sum(points)
        for adjustment in participant.adjustments:
            amount = self._whole(adjustment.game_points if self.by_boards else adjustment.points)
            if adjustment.round is None:
                total += amount
            elif adjustment.round <= len(results):
                score += amount
                total += amount
        return Card(
            number=participant.number,
            rating=participant.rating,
            results=results,
            outcomes=outcomes,
            opponents=[result.opponent or 0 for result in results],
            points=points,
            unplayed=unplayed,
            score=score,
            total=total,
        )

    def _game_points(self, result: RoundResult) -> int:
        if result.game_points is not None:
            return self._whole(result.game_points)
        if result.boards:
            return sum(self.board[board.outcome] for board in result.boards)
        return self.points[result.outcome]

    def _whole(self, points: Number) -> int:
        return int(exact(points) * self.unit)


def _irregular_amounts(tournament: Tournament) -> set[Fraction]:
    """The points that rounds and penalties bring outside the scoring, which the unit must divide."""
    participants = tournament.participants
    amounts: set[Number | None] = {
        result.points for participant in participants for result in participant.rounds if result.points
    }
    if tournament.match_format:
        amounts |= {result.game_points for participant in participants for result in participant.rounds}
    for participant in participants:
        for adjustment in participant.adjustments:
            amounts |= {adjustment.points, adjustment.game_points}
    return {exact(amount) for amount in amounts if amount}
