"""Many scenarios, one in each lane: all that there are, or a seeded sample of them."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cache, reduce
from math import prod
from operator import or_

from tiewise.analysis.whatif.answer import Condition, Result, Scenario
from tiewise.analysis.whatif.question import Question
from tiewise.analysis.whatif.vectors import Mask, Vector
from tiewise.model.games import Game

# All the ways in which 12 games can end.
MOST_ENUMERATED = 3**12
# For each own result. One percentage point is then over three standard errors.
_SAMPLES = 25_000
_WEIGHT_DIGITS = 14


class Scenarios(ABC):
    """`samples` is None if every way is there."""

    samples: int | None = None

    def __init__(self, question: Question, size: int) -> None:
        self.question = question
        self.every_lane: Mask = (1 << size) - 1
        # For each game that has been asked about, the lanes with each result.
        self.entered: dict[Game, Mapping[Result, Mask]] = {}

    @abstractmethod
    def results(self, game: Game) -> Mapping[Result, Mask]: ...

    @abstractmethod
    def chance(self, lanes: Mask) -> float: ...

    def with_results(self, game: Game, allowed: Collection[Result]) -> Mask:
        return reduce(or_, (lanes for result, lanes in self.results(game).items() if result in allowed), 0)

    def under(self, condition: Condition) -> Mask:
        lanes = self.every_lane
        for game, allowed in condition.items():
            lanes &= self.with_results(game, allowed)
        return lanes

    def result_in(self, lane: Mask, game: Game) -> Result:
        return next(result for result, lanes in self.results(game).items() if lanes & lane)

    def scenario_in(self, lane: Mask) -> dict[Game, Result]:
        return self.question.completed({game: self.result_in(lane, game) for game in self.entered})


def are_few(question: Question, games: Sequence[Game], most: int | None = None) -> bool:
    return len(games) < 20 and prod(len(question.options[game]) for game in games) <= (
        most or MOST_ENUMERATED
    )


class Enumeration(Scenarios):
    """The lanes count through the results as an odometer does, with the first game turning fastest.

    Any other game has its result in `rest`.
    """

    def __init__(self, question: Question, games: Sequence[Game], rest: Scenario | None = None) -> None:
        self.games, self.rest = games, question.completed(rest or {})
        self.strides = [1]
        for game in games:
            self.strides.append(self.strides[-1] * len(question.options[game]))
        size = self.strides[-1]
        super().__init__(question, size)
        for game, stride, period in zip(games, self.strides, self.strides[1:], strict=False):
            first = (1 << stride) - 1
            while period < size:
                first, period = first | first << period, 2 * period
            self.entered[game] = {
                result: first << turn * stride & self.every_lane
                for turn, result in enumerate(question.options[game])
            }
        self._chance = cache(self._chance_within)

    def results(self, game: Game) -> Mapping[Result, Mask]:
        return self.entered.get(game) or {self.rest[game]: self.every_lane}

    def chance(self, lanes: Mask) -> float:
        return self._chance(lanes, len(self.games))

    def moves(self, game: Game, vector: Vector) -> bool:
        """Whether another result of this game alone ever changes the number."""
        stride, last = self.strides[self.games.index(game)], self.question.options[game][-1]
        not_last = self.every_lane ^ self.entered[game][last]
        return any((digit ^ digit >> stride) & not_last for digit in vector.digits)

    def _chance_within(self, lanes: Mask, count: int) -> float:
        """Of a run of lanes in which only the first so many games vary. Most runs recur."""
        if not lanes or not count:
            return float(lanes)
        stride, weights = self.strides[count - 1], self.question.weights[self.games[count - 1]].values()
        run = (1 << stride) - 1
        return sum(
            weight * self._chance(lanes >> turn * stride & run, count - 1)
            for turn, weight in enumerate(weights)
        )


class Sample(Scenarios):
    """Each own result has as many lanes as the others, so that an unlikely one is measured as well."""

    def __init__(self, question: Question) -> None:
        cases = list(question.cases.values())
        self.samples = self._size = _SAMPLES * len(cases)
        super().__init__(question, self._size)
        self._random = random.Random(0)
        self._shares: dict[Mask, float] = {self.every_lane: 1.0}
        if game := question.own_game:
            self._shares = {}
            own: dict[Result, Mask] = {}
            for turn, case in enumerate(cases):
                lanes = ((1 << _SAMPLES) - 1) << turn * _SAMPLES
                weights = {
                    result: weight
                    for result, weight in question.weights[game].items()
                    if result in case[game]
                }
                self._shares[lanes] = sum(weights.values())
                own |= self._drawn(lanes, weights)
            self.entered[game] = own

    def results(self, game: Game) -> Mapping[Result, Mask]:
        if game not in self.entered:
            self.entered[game] = self._drawn(self.every_lane, self.question.weights[game])
        return self.entered[game]

    def chance(self, lanes: Mask) -> float:
        return sum(share * (lanes & own).bit_count() for own, share in self._shares.items()) / _SAMPLES

    def _drawn(self, lanes: Mask, weights: Mapping[Result, float]) -> dict[Result, Mask]:
        """Each lane draws a number, and each result takes its share of the numbers."""
        digits = [self._random.getrandbits(self._size) for _ in range(_WEIGHT_DIGITS)]
        numbers = Vector(self.every_lane, digits, 0, 2**_WEIGHT_DIGITS - 1)
        drawn, share, total = {}, 0.0, sum(weights.values())
        for result, weight in weights.items():
            share += weight / total
            beyond = lanes & numbers.above(round(share * 2**_WEIGHT_DIGITS) - 1)
            drawn[result], lanes = lanes ^ beyond, beyond
        return drawn
