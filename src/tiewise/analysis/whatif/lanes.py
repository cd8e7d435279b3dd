"""The algebra, carried out on many scenarios at once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tiewise.analysis.whatif.algebra import Algebra
from tiewise.analysis.whatif.answer import Result
from tiewise.analysis.whatif.scenarios import Scenarios
from tiewise.analysis.whatif.vectors import Mask, Vector
from tiewise.model.games import Game

Number = Vector | int


class Lanes(Algebra):
    def __init__(self, scenarios: Scenarios) -> None:
        self.scenarios = scenarios
        self.every_lane = scenarios.every_lane
        self.true = self.integer(1)

    def truth(self, lanes: Mask) -> Vector:
        if lanes in (0, self.every_lane):
            return self.integer(int(lanes != 0))
        return Vector(self.every_lane, [lanes], 0, 1)

    def holding(self, truth: Vector) -> Mask:
        if truth.digits:
            return truth.digits[0]
        return self.every_lane if truth.least else 0

    def by_result(self, game: Game, amounts: Mapping[Result, int]) -> Vector:
        parts = [(amounts[result], lanes) for result, lanes in self.scenarios.results(game).items()]
        return Vector.of_parts(self.every_lane, parts)

    def span(self, *expressions: Number) -> tuple[int, int]:
        vectors = list(map(self.integer, expressions))
        return min(each.least for each in vectors), max(each.most for each in vectors)

    def integer(self, expression: Number) -> Vector:
        return (
            Vector(self.every_lane, (), expression, expression) if isinstance(expression, int) else expression
        )

    def product(self, one: Number, other: Number) -> Number:
        if isinstance(other, int):
            return one * other
        parts = (
            self.choose(self.truth(digit), one) * (1 << position)
            for position, digit in enumerate(other.digits)
        )
        return sum(parts, one * other.least)

    def rounded_mean(self, total: Number, count: int) -> Vector:
        """By long division."""
        rest, divisor = self.integer(2 * total + count), 2 * count
        least = rest.least // divisor
        most = rest.most // divisor
        rest -= least * divisor
        digits: list[Mask] = []
        for position in reversed(range((most - least).bit_length())):
            digits.insert(0, rest.above((divisor << position) - 1))
            rest = (rest - (divisor << position)).where(digits[0], rest)
        return Vector(self.every_lane, digits, least, most)

    def exceeds(self, one: Number, other: Number) -> Vector:
        return self.truth(self.integer(one).above(other))

    def all_of(self, *truths: Vector) -> Vector:
        lanes = self.every_lane
        for truth in truths:
            lanes &= self.holding(truth)
        return self.truth(lanes)

    def is_never(self, truth: Vector) -> bool:
        return not self.holding(truth)

    def choose(self, truth: Vector, if_true: Number, if_false: Number = 0) -> Vector:
        return self.integer(if_true).where(self.holding(truth), self.integer(if_false))

    def least(self, values: Sequence[Number]) -> Vector:
        least, *others = map(self.integer, self.could_be_least(values))
        for other in others:
            least = other.where(least.above(other), least).at_most(min(least.most, other.most))
        return least

    def look_up(self, table: Sequence[int], index: Number) -> Vector:
        parts = [(table[at], lanes) for at, lanes in self.integer(index).parts(self.every_lane)]
        return Vector.of_parts(self.every_lane, parts)

    def total(self, values: Sequence[Number]) -> Number:
        """In halves, so that most of the additions are of short numbers."""
        if len(values) < 4:
            return sum(values)
        return self.total(values[: len(values) // 2]) + self.total(values[len(values) // 2 :])
