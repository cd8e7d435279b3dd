"""The algebra as a CP-SAT model."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ortools.sat.python import cp_model

from tiewise.analysis.whatif.algebra import Algebra, Expr, Truth
from tiewise.analysis.whatif.answer import Result
from tiewise.model.games import Game


class Constraints(Algebra):
    def __init__(self, options: Mapping[Game, Sequence[Result]]) -> None:
        self.model = cp_model.CpModel()
        self.options = options
        self.results: dict[Game, dict[Result, Truth]] = {}
        # Tight ranges matter: the solver can otherwise step through a wide one value by value.
        self._ranges: dict[int, tuple[int, int]] = {}
        self.true = self.truth()
        self.model.add_bool_and(self.true)
        self._ranges[self.true.index] = 1, 1

    def result(self, game: Game) -> dict[Result, Truth]:
        if game not in self.results:
            self.results[game] = {result: self.truth() for result in self.options[game]}
            self.model.add_exactly_one(self.results[game].values())
        return self.results[game]

    def by_result(self, game: Game, amounts: Mapping[Result, int]) -> Expr:
        truths = self.result(game)
        variable = self.between(min(amounts.values()), max(amounts.values()))
        self.model.add(
            variable == sum(amount * truths[result] for result, amount in amounts.items() if amount)
        )
        return variable

    def chosen_by(self, solver: cp_model.CpSolver) -> dict[Game, Result]:
        return {
            game: next(result for result, truth in truths.items() if solver.boolean_value(truth))
            for game, truths in self.results.items()
        }

    def is_never(self, truth: Truth) -> bool:
        return bool(truth.index == (~self.true).index)

    def truth(self) -> Truth:
        return self.model.new_bool_var("")

    def between(self, least: int, most: int) -> Expr:
        variable = self.model.new_int_var(least, most, "")
        self._ranges[variable.index] = least, most
        return variable

    def span(self, *expressions: Expr) -> tuple[int, int]:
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
        if any(map(self.is_never, truths)):
            return ~self.true
        truths = tuple(each for each in truths if each.index != self.true.index)
        if len(truths) < 2:
            return truths[0] if truths else self.true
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
        values = self.could_be_least(values)
        if len(values) == 1:
            return values[0]
        spans = [self.span(value) for value in values]
        variable = self.between(min(low for low, _ in spans), min(high for _, high in spans))
        self.model.add_min_equality(variable, values)
        return variable

    def look_up(self, table: Sequence[int], index: Expr) -> Expr:
        variable = self.between(min(table), max(table))
        self.model.add_element(self.integer(index), table, variable)
        return variable
