"""The arithmetic in which the formulas are written, on numbers that depend on the open games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from tiewise.analysis.whatif.answer import Result
from tiewise.model.games import Game

# A whole number that depends on the open games, in an engine's own form. It takes +, − and
# multiplication by an integer, and mixes with integers.
Expr = Any
# An expression that is 0 or 1, and also takes ~ for "not".
Truth = Any


class Algebra(ABC):
    """The operations that an engine must provide, and a few that are built from them."""

    true: Truth

    @abstractmethod
    def by_result(self, game: Game, amounts: Mapping[Result, int]) -> Expr:
        """The amount that goes with the game's result. A game enters only when something depends on it."""

    @abstractmethod
    def limits(self, *expressions: Expr) -> tuple[int, int]:
        """Two numbers between which all the expressions are sure to lie. They may not be tight."""

    @abstractmethod
    def stored(self, expression: Expr) -> Expr:
        """The same value, in a form that is cheap to use many times."""

    @abstractmethod
    def product(self, one: Expr, other: Expr) -> Expr: ...

    @abstractmethod
    def rounded_mean(self, total: Expr, count: int) -> Expr:
        """The total divided by the count, to the nearest whole number. A half is rounded up."""

    @abstractmethod
    def exceeds(self, one: Expr, other: Expr) -> Truth:
        """Whether the first is the greater."""

    @abstractmethod
    def all_of(self, *truths: Truth) -> Truth: ...

    @abstractmethod
    def is_never(self, truth: Truth) -> bool:
        """Whether it is plain, without any search, that the truth cannot hold."""

    @abstractmethod
    def choose(self, truth: Truth, if_true: Expr, if_false: Expr = 0) -> Expr:
        """`if_true` where the truth holds, and `if_false` elsewhere."""

    @abstractmethod
    def least(self, values: Sequence[Expr]) -> Expr: ...

    @abstractmethod
    def look_up(self, table: Sequence[int], index: Expr) -> Expr:
        """The entry of a table at an index that depends on the open games."""

    def total(self, values: Sequence[Expr]) -> Expr:
        """The sum of many values, for which an engine may have a quicker way."""
        return sum(values)

    def without_least(self, values: Sequence[Expr]) -> list[Expr]:
        """The values without the least, by one pass of a bubble sort that carries it out at the end."""
        rest, carried = [], values[0]
        for value in values[1:]:
            smaller = self.least([carried, value])
            rest.append(carried + value - smaller)
            carried = smaller
        return rest

    def sum_of_least(self, values: Sequence[Expr], count: int) -> Expr:
        """The sum of the `count` smallest values."""
        if count <= 0 or not values:
            return 0
        rest = self.sum_of_least(self.without_least(values), count - 1) if count > 1 else 0
        return self.least(values) + rest

    def could_be_least(self, values: Sequence[Expr]) -> list[Expr]:
        """The values among which the least must be.

        It leaves out those that are never below the one whose upper limit is the lowest.
        """
        lower, upper = zip(*map(self.limits, values), strict=True)
        lowest = upper.index(min(upper))
        return [value for at, value in enumerate(values) if at == lowest or lower[at] < upper[lowest]]
