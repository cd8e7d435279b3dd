"""What the points alone say: who can be a rival, and between which places the participant must end."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiewise.analysis.whatif.answer import Condition, End, Result
from tiewise.analysis.whatif.trials import Trials
from tiewise.model.games import Game
from tiewise.rules.definition import ValueRule
from tiewise.rules.points import POINTS


class Rivals(NamedTuple):
    """How many are sure to have more points, and who can end on the same points or either side."""

    out_of_reach: int
    within_reach: list[int]


def rivals_of(trials: Trials) -> Rivals:
    question = trials.question
    # Those outside a category matter only to a tie-break that looks at the whole tied group.
    in_pairs = all(isinstance(each.rule, ValueRule) and each.rule.proviso is None for each in question.order)
    others = [
        number
        for number in question.field.cards
        if number != question.number and (number in question.among or not in_pairs)
    ]
    if question.order[0] != POINTS:
        return Rivals(0, others)
    points = trials.points
    least, most = points[question.number].least, points[question.number].most
    return Rivals(
        out_of_reach=sum(points[number].least > most for number in others if number in question.among),
        within_reach=[
            number for number in others if points[number].least <= most and points[number].most >= least
        ],
    )


def games_that_can_matter(trials: Trials) -> list[Game]:
    question = trials.question
    numbers = [question.number, *rivals_of(trials).within_reach]
    behind = {game for tiebreak in question.order for game in question.games_behind(tiebreak.rule, numbers)}
    return [game for game in question.games if game in behind]


class ByPoints:
    """One end of the range of places, if every tie on points went the same way."""

    def __init__(self, trials: Trials, condition: Condition, end: End) -> None:
        self.question, self.points, self.end = trials.question, trials.points, end
        self.allowed = {
            game: [result for result in results if result in condition.get(game, results)]
            for game, results in self.question.options.items()
        }
        self.own = self._points(self.question.number, high=end is End.BEST)
        # Former opponents' points make the participant's tie-breaks.
        self.friends = {self.question.number, *self.question.field.cards[self.question.number].opponents}

    def bound(self) -> int:
        question = self.question
        if question.order[0] != POINTS:
            return 1 if self.end is End.BEST else len(question.among)
        # Two who have only their own game left cannot both win it.
        pairs = [
            game for game in question.games if all(len(question.games_of[side]) == 1 for side in _sides(game))
        ]
        in_pairs = {side for game in pairs for side in _sides(game)}
        ahead = sum(
            self._is_ahead(number, self._points(number, high=self.end is End.WORST))
            for number in question.among
            if number not in in_pairs
        )
        pick = min if self.end is End.BEST else max
        return (
            1
            + ahead
            + sum(pick(self._ahead_after(game, result) for result in self.allowed[game]) for game in pairs)
        )

    def likely_scenario(self) -> dict[Game, Result]:
        """Game by game, what pushes the place towards this end."""
        return {
            game: min(results, key=lambda result: self._cost(game, result))
            for game, results in self.allowed.items()
        }

    def _cost(self, game: Game, result: Result) -> tuple[int, ...]:
        number, sides = self.question.number, dict(self._after(game, result))
        clearly_ahead = sum(
            points > self.own for side, points in sides.items() if side in self.question.among
        )
        for_friends = sum(points for side, points in sides.items() if side in self.friends)
        costs = (-sides.get(number, 0), clearly_ahead, -for_friends, self._ahead_after(game, result))
        return costs if self.end is End.BEST else (-costs[0], -costs[3], -costs[2], -costs[1])

    def _ahead_after(self, game: Game, result: Result) -> int:
        return sum(self._is_ahead(side, points) for side, points in self._after(game, result))

    def _after(self, game: Game, result: Result) -> Iterator[tuple[int, int]]:
        for side in _sides(game):
            yield side, self.points[side].drawn + self.points[side].changes[game][result]

    def _is_ahead(self, number: int, points: int) -> bool:
        is_a_rival = number != self.question.number and number in self.question.among
        return is_a_rival and (points > self.own if self.end is End.BEST else points >= self.own)

    def _points(self, number: int, *, high: bool) -> int:
        effects = self.points[number]
        pick = max if high else min
        return effects.drawn + sum(
            pick(changes[result] for result in self.allowed[game])
            for game, changes in effects.changes.items()
        )


def _sides(game: Game) -> tuple[int, int]:
    return game.white, game.black
