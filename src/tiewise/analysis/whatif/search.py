"""Puts questions to the solver, and has the ranking engine check every answer."""

from __future__ import annotations

import time
from fractions import Fraction
from math import ceil, inf
from typing import NamedTuple

from ortools.sat.python import cp_model

from tiewise.analysis.whatif.algebra import Expr
from tiewise.analysis.whatif.places import Places
from tiewise.analysis.whatif.scenarios import RESULTS, Condition, Question, Scenario
from tiewise.analysis.whatif.values import Trials, Values
from tiewise.rules.registry import calculator
from tiewise.rules.tiebreak import TieBreak


class Extreme(NamedTuple):
    """A place that `witness` really gives, and the place beyond which nothing can go."""

    place: int
    witness: Scenario
    bound: int

    @property
    def exact(self) -> bool:
        return self.place == self.bound


class OutOfTimeError(Exception):
    pass


class Search:
    def __init__(self, question: Question, seconds: float = inf) -> None:
        self.question = question
        self.deadline = time.monotonic() + seconds
        self.trials = Trials(question)
        self.places = Places(self.trials)
        # Every scenario that the engine has ranked, with the first and last place it gave.
        self.seen: list[tuple[Scenario, tuple[int, int]]] = []

    def time_left(self) -> float:
        return self.deadline - time.monotonic()

    def extreme(self, condition: Condition, *, worst: bool, share: float) -> Extreme:
        """The highest place taken or shared, or the lowest, within a share of the time left."""
        deadline = time.monotonic() + self.time_left() * share
        sign, side = (-1, 1) if worst else (1, 0)
        objective = sign * (self.places.last if worst else self.places.first)
        self._rank(self.question.completed({game: min(allowed) for game, allowed in condition.items()}))
        bound = -len(self.question.field.cards) if worst else 1
        while True:
            found, witness = min(
                ((sign * p[side], s) for s, p in self._seen(condition)), key=lambda pair: pair[0]
            )
            if found <= bound:
                return Extreme(sign * found, witness, sign * found)
            status, solver = _solve(self.places, condition, deadline, objective, below=found)
            if status == cp_model.INFEASIBLE:
                bound = found
            elif status == cp_model.UNKNOWN:
                return Extreme(sign * found, witness, sign * bound)
            else:
                bound = max(bound, ceil(solver.best_objective_bound - 1e-6))
                self._check(solver)

    def example(self, condition: Condition, target: int, *, beyond: bool) -> Scenario | None:
        """A scenario whose last place is beyond the target, or within it; None if none can exist."""
        while True:
            for scenario, (_, last) in self._seen(condition):
                if (last > target) == beyond:
                    return scenario
            quantity, limit = (-self.places.last, -target) if beyond else (self.places.last, target + 1)
            status, solver = _solve(
                self.places, condition, self.deadline, quantity, below=limit, optimise=False
            )
            if status == cp_model.INFEASIBLE:
                return None
            if status == cp_model.UNKNOWN:
                raise OutOfTimeError
            self._check(solver)

    def value_range(self, tiebreak: TieBreak) -> tuple[Fraction | None, Fraction | None]:
        """The participant's least and greatest value, each computed by the engine for a scenario."""
        values, number = Values(self.trials), self.question.number
        value = values.integer(values.value(tiebreak, number).numerator)
        ends = []
        for sign in (1, -1):
            status, solver = _solve(values, {}, max(self.deadline, time.monotonic() + 1), sign * value)
            if status != cp_model.OPTIMAL:
                raise OutOfTimeError
            ends.append(
                calculator(self.question.played(self._scenario(values, solver)), tiebreak)(number).exact
            )
        return ends[0], ends[1]

    def _seen(self, condition: Condition) -> list[tuple[Scenario, tuple[int, int]]]:
        return [
            pair for pair in self.seen if all(pair[0][game] in allowed for game, allowed in condition.items())
        ]

    def _rank(self, scenario: Scenario) -> tuple[int, int]:
        self.seen.append((scenario, self.question.places(scenario)))
        return self.seen[-1][1]

    def _scenario(self, values: Values, solver: cp_model.CpSolver) -> Scenario:
        chosen = {
            game: next(outcome for outcome in RESULTS if solver.boolean_value(truths[outcome]))
            for game, truths in values.results.items()
        }
        return self.question.completed(chosen)

    def _check(self, solver: cp_model.CpSolver) -> None:
        scenario = self._scenario(self.places, solver)
        claimed = solver.value(self.places.first), solver.value(self.places.last)
        if self._rank(scenario) != claimed and not self.places.learn(scenario, solver.boolean_value):
            raise RuntimeError("the what-if model disagrees with the ranking engine")


def _solve(
    values: Values,
    condition: Condition,
    deadline: float,
    quantity: Expr,
    below: int | None = None,
    *,
    optimise: bool = True,
) -> tuple[object, cp_model.CpSolver]:
    ruled_out = [
        ~values.result(game)[result]
        for game, allowed in condition.items()
        for result in RESULTS
        if result not in allowed
    ]
    model = values.model.clone()
    model.add_bool_and(ruled_out)
    if below is not None:
        model.add(quantity < below)
    if optimise:
        model.minimize(quantity)
    solver = cp_model.CpSolver()
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        return cp_model.UNKNOWN, solver
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    status = solver.solve(model)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(model.validate())
    return status, solver
