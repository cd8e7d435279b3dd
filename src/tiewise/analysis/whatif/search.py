"""Puts questions to the solver, and has the ranking engine check every answer."""

from __future__ import annotations

import time
from fractions import Fraction
from math import inf
from typing import NamedTuple

from ortools.sat.python import cp_model

from tiewise.analysis.whatif.algebra import Expr
from tiewise.analysis.whatif.answer import RESULTS, Condition, Extreme, Scenario, ValueRange
from tiewise.analysis.whatif.places import Places
from tiewise.analysis.whatif.scenarios import Question
from tiewise.analysis.whatif.solver import solve
from tiewise.analysis.whatif.trials import Trials
from tiewise.analysis.whatif.values import Values
from tiewise.rules.applying import Applied
from tiewise.rules.ranking import Span
from tiewise.rules.tiebreak import TieBreak

_PROOF_SHARE = 0.75


class End(NamedTuple):
    """One end of the range of places. The solver only minimises, so the worst place is negated."""

    sign: int

    def objective(self, first: Expr, last: Expr) -> Expr:
        return first if self.sign > 0 else -last


BEST, WORST = End(1), End(-1)


class Ranked(NamedTuple):
    scenario: Scenario
    places: Span


class OutOfTimeError(Exception):
    pass


class Search:
    def __init__(self, question: Question, seconds: float = inf) -> None:
        self.question = question
        self.deadline = time.monotonic() + seconds
        self.trials = Trials(question)
        self.places = Places(self.trials)
        # Every scenario that the engine has ranked.
        self.seen: list[Ranked] = []

    def time_left(self) -> float:
        return self.deadline - time.monotonic()

    def extreme(self, condition: Condition, end: End, *, share: float) -> Extreme:
        """The highest place taken or shared, or the lowest, within a share of the time left."""
        seconds, start = self.time_left() * share, time.monotonic()
        objective = end.objective(self.places.first, self.places.last)
        self.rank(self.question.completed({game: min(allowed) for game, allowed in condition.items()}))
        bound = end.objective(1, len(self.question.among))
        while True:
            witness = min(self.seen_under(condition), key=lambda ranked: end.objective(*ranked.places))
            found = end.objective(*witness.places)
            if found <= bound or time.monotonic() >= start + seconds:
                return Extreme(end.sign * found, witness.scenario, bound=end.sign * min(bound, found))
            model = _given(self.places, condition)
            model.add(objective < found)
            model.minimize(objective)
            # If the proof does not come, the last of the time goes to a better example.
            for_proof = time.monotonic() < start + seconds * _PROOF_SHARE
            run = solve(model, start + seconds * (_PROOF_SHARE if for_proof else 1), for_proof=for_proof)
            if run.solution:
                self._check(run.solution)
            if run.proven and not run.solution:
                bound = found
            elif run.bound is not None:
                bound = max(bound, min(run.bound, found))

    def example(self, condition: Condition, target: int, *, beyond: bool) -> Scenario | None:
        """A scenario whose last place is beyond the target, or within it; None if none can exist."""
        while True:
            for ranked in self.seen_under(condition):
                if (ranked.places.last > target) == beyond:
                    return ranked.scenario
            model = _given(self.places, condition)
            model.add(self.places.last > target if beyond else self.places.last <= target)
            # The objective gives the search its bounds, and makes the example a telling one.
            model.minimize(-self.places.last if beyond else self.places.last)
            run = solve(model, self.deadline)
            if run.solution:
                self._check(run.solution)
            elif run.proven:
                return None
            else:
                raise OutOfTimeError

    def value_range(self, tiebreak: TieBreak) -> ValueRange:
        """The participant's least and greatest value, each computed by the engine for a scenario."""
        values, number = Values(self.trials), self.question.number
        value = values.integer(values.value(tiebreak, number).numerator)

        def at_minimum_of(objective: Expr) -> Fraction | None:
            values.model.minimize(objective)
            run = solve(values.model, max(self.deadline, time.monotonic() + 1))
            if not (run.solution and run.proven):
                raise OutOfTimeError
            field = self.question.played(self._scenario(values, run.solution))
            return Applied(field, tiebreak).working(number).exact

        return ValueRange(tiebreak, least=at_minimum_of(value), most=at_minimum_of(-value))

    def seen_under(self, condition: Condition) -> list[Ranked]:
        return [
            ranked
            for ranked in self.seen
            if all(ranked.scenario[game] in allowed for game, allowed in condition.items())
        ]

    def rank(self, scenario: Scenario) -> Span:
        places = self.question.places(scenario)
        self.seen.append(Ranked(scenario, places))
        return places

    def _scenario(self, values: Values, solver: cp_model.CpSolver) -> Scenario:
        chosen = {
            game: next(outcome for outcome in RESULTS if solver.boolean_value(truths[outcome]))
            for game, truths in values.results.items()
        }
        return self.question.completed(chosen)

    def _check(self, solver: cp_model.CpSolver) -> None:
        scenario = self._scenario(self.places, solver)
        claimed = Span(solver.value(self.places.first), solver.value(self.places.last))
        if self.rank(scenario) != claimed and not self.places.learn(scenario, solver.boolean_value):
            raise RuntimeError("the what-if model disagrees with the ranking engine")


def _given(values: Values, condition: Condition) -> cp_model.CpModel:
    results = {game: values.result(game) for game in condition}
    model = values.model.clone()
    for game, allowed in condition.items():
        model.add_bool_or(results[game][outcome] for outcome in allowed)
    return model
