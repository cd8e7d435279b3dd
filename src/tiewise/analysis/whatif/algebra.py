"""Small helpers that let a CP-SAT model be written like arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ortools.sat.python import cp_model

# The solver's own types do not cover mixing its expressions with plain integers.
Expr = Any
Truth = Any


class Algebra:
    def __init__(self) -> None:
        self.model = cp_model.CpModel()
        # Tight ranges matter: the solver can otherwise step through a wide one value by value.
        self._ranges: dict[int, tuple[int, int]] = {}
        self.true: Truth = self.truth()
        self.model.add_bool_and(self.true)

    def truth(self) -> Truth:
        return self.model.new_bool_var("")

    def between(self, least: int, most: int) -> Expr:
        variable = self.model.new_int_var(least, most, "")
        self._ranges[variable.index] = least, most
        return variable

    def span(self, *expressions: Expr) -> tuple[int, int]:
        """The least and the most that any of the expressions can be."""
        ends = []
        for expression in expressions:
            if isinstance(expression, int):
                ends.append(expression)
                continue
            flat = cp_model.FlatIntExpr(expression)
            terms = [
                [factor * end for end in self._ranges.get(variable.index, (0, 1))]
                for variable, factor in zip(flat.vars, flat.coeffs, strict=True)
            ]
            ends += [flat.offset + sum(map(pick, terms)) for pick in (min, max)]
        return min(ends), max(ends)

    def integer(self, expression: Expr) -> Expr:
        variable = self.between(*self.span(expression))
        self.model.add(variable == expression)
        return variable

    def product(self, one: Expr, other: Expr) -> Expr:
        if isinstance(one, int) or isinstance(other, int):
            return one * other
        corners = [a * b for a in self.span(one) for b in self.span(other)]
        variable = self.between(min(corners), max(corners))
        self.model.add_multiplication_equality(variable, [self.integer(one), self.integer(other)])
        return variable

    def rounded_mean(self, total: Expr, count: int) -> Expr:
        least, most = self.span(total)
        mean = self.between(least // count, most // count + 1)
        self.model.add_linear_constraint(2 * total + count - 2 * count * mean, 0, 2 * count - 1)
        return mean

    def require(self, claim: Any, *conditions: Truth) -> None:
        self.model.add(claim).only_enforce_if(conditions)

    def exceeds(self, one: Expr, other: Expr) -> Truth:
        least, most = self.span(one - other)
        if least > 0 or most <= 0:
            return self.true if least > 0 else ~self.true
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
        variable = self.between(*self.span(if_true, if_false))
        self.require(variable == if_true, truth)
        self.require(variable == if_false, ~truth)
        return variable

    def least(self, values: Sequence[Expr]) -> Expr:
        if len(values) == 1 or all(isinstance(value, int) for value in values):
            return values[0] if len(values) == 1 else min(values)
        spans = [self.span(value) for value in values]
        variable = self.between(min(low for low, _ in spans), min(high for _, high in spans))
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
        variable = self.between(min(table), max(table))
        self.model.add_element(self.integer(index), table, variable)
        return variable
