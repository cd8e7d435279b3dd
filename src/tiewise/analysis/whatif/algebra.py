"""The arithmetic in which tie-breaks are written for what-if.

`constraints` carries it out as a model for the solver, and `lanes` on many scenarios at once.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from tiewise.analysis.whatif.answer import Result
from tiewise.model.games import Game

# Both take +, − and multiplication by an integer, and mix with integers. A truth is 0 or 1, and takes ~.
Expr = Any
Truth = Any


class Algebra(ABC):
    true: Truth

    @abstractmethod
    def by_result(self, game: Game, amounts: Mapping[Result, int]) -> Expr:
        """The amount that goes with the game's result. A game enters only when something depends on it."""

    @abstractmethod
    def span(self, *expressions: Expr) -> tuple[int, int]:
        """Bounds on the least and the most that any of the expressions can be."""

    @abstractmethod
    def integer(self, expression: Expr) -> Expr:
        """The same value, in a form that is cheap to use many times."""

    @abstractmethod
    def product(self, one: Expr, other: Expr) -> Expr: ...

    @abstractmethod
    def rounded_mean(self, total: Expr, count: int) -> Expr:
        """A half is rounded up."""

    @abstractmethod
    def exceeds(self, one: Expr, other: Expr) -> Truth: ...

    @abstractmethod
    def all_of(self, *truths: Truth) -> Truth: ...

    @abstractmethod
    def is_never(self, truth: Truth) -> bool:
        """Whether it is plain that it cannot hold."""

    @abstractmethod
    def choose(self, truth: Truth, if_true: Expr, if_false: Expr = 0) -> Expr: ...

    @abstractmethod
    def least(self, values: Sequence[Expr]) -> Expr: ...

    @abstractmethod
    def look_up(self, table: Sequence[int], index: Expr) -> Expr: ...

    def total(self, values: Sequence[Expr]) -> Expr:
        return sum(values)

    def without_least(self, values: Sequence[Expr]) -> list[Expr]:
        """One pass of a bubble sort, which carries the least value out at the end."""
        rest, carried = [], values[0]
        for value in values[1:]:
            smaller = self.least([carried, value])
            rest.append(carried + value - smaller)
            carried = smaller
        return rest

    def sum_of_least(self, values: Sequence[Expr], count: int) -> Expr:
        if count <= 0 or not values:
            return 0
        rest = self.sum_of_least(self.without_least(values), count - 1) if count > 1 else 0
        return self.least(values) + rest

    def could_be_least(self, values: Sequence[Expr]) -> list[Expr]:
        """Without those that are never below the one whose greatest value is the lowest."""
        spans = [self.span(value) for value in values]
        lowest = min(range(len(values)), key=lambda at: spans[at][1])
        return [value for at, value in enumerate(values) if at == lowest or spans[at][0] < spans[lowest][1]]
