"""Small helpers that let a CP-SAT model be written like arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ortools.sat.python import cp_model

# The solver's own types do not cover mixing its expressions with plain integers.
Expr = Any
Truth = Any
BOUND = 10**9


class Algebra:
    def __init__(self) -> None:
        self.model = cp_model.CpModel()
        self.true: Truth = self.truth()
        self.model.add_bool_and(self.true)

    def truth(self) -> Truth:
        return self.model.new_bool_var("")

    def integer(self, equal_to: Expr = None) -> Expr:
        variable = self.model.new_int_var(-BOUND, BOUND, "")
        if equal_to is not None:
            self.model.add(variable == equal_to)
        return variable

    def require(self, claim: Any, *conditions: Truth) -> None:
        self.model.add(claim).only_enforce_if(conditions)

    def exceeds(self, one: Expr, other: Expr) -> Truth:
        if isinstance(one, int) and isinstance(other, int):
            return self.true if one > other else ~self.true
        truth = self.truth()
        self.require(one > other, truth)
        self.require(one <= other, ~truth)
        return truth

    def all_of(self, *truths: Truth) -> Truth:
        truth = self.truth()
        self.model.add_bool_and(truths).only_enforce_if(truth)
        self.model.add_bool_or([truth, *(~each for each in truths)])
        return truth

    def choose(self, truth: Truth, if_true: Expr, if_false: Expr = 0) -> Expr:
        if isinstance(if_true, int) and isinstance(if_false, int):
            return if_false + truth * (if_true - if_false)
        variable = self.integer()
        self.require(variable == if_true, truth)
        self.require(variable == if_false, ~truth)
        return variable

    def least(self, values: Sequence[Expr]) -> Expr:
        if len(values) == 1 or all(isinstance(value, int) for value in values):
            return values[0] if len(values) == 1 else min(values)
        variable = self.integer()
        self.model.add_min_equality(variable, values)
        return variable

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

    def look_up(self, table: Sequence[int], index: Expr) -> Expr:
        variable = self.integer()
        self.model.add_element(self.integer(index), table, variable)
        return variable
