"""Puts questions to the solver, and has the ranking engine check every answer."""

from __future__ import annotations

import time
from fractions import Fraction
from math import inf
from typing import NamedTuple

from ortools.sat.python import cp_model

from tiewise.analysis.whatif.places import Places
from tiewise.analysis.whatif.scenarios import RESULTS, Condition, Question, Scenario
from tiewise.analysis.whatif.solver import solve
from tiewise.analysis.whatif.values import Trials, Values
from tiewise.rules.registry import calculator
from tiewise.rules.tiebreak import TieBreak

_PROOF_SHARE = 0.75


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
        seconds = self.time_left() * share
        start, (sign, side) = time.monotonic(), (-1, 1) if worst else (1, 0)
        objective = sign * (self.places.last if worst else self.places.first)
        self.rank(self.question.completed({game: min(allowed) for game, allowed in condition.items()}))
        bound = -len(self.question.field.cards) if worst else 1
        while True:
            ranked = ((sign * places[side], scenario) for scenario, places in self.seen_under(condition))
            found, witness = min(ranked, key=lambda pair: pair[0])
            if found <= bound or time.monotonic() >= start + seconds:
                return Extreme(sign * found, witness, sign * min(bound, found))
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
            for scenario, (_, last) in self.seen_under(condition):
                if (last > target) == beyond:
                    return scenario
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

    def value_range(self, tiebreak: TieBreak) -> tuple[Fraction | None, Fraction | None]:
        """The participant's least and greatest value, each computed by the engine for a scenario."""
        values, number = Values(self.trials), self.question.number
        value = values.integer(values.value(tiebreak, number).numerator)
        ends = []
        for sign in (1, -1):
            values.model.minimize(sign * value)
            run = solve(values.model, max(self.deadline, time.monotonic() + 1))
            if not (run.solution and run.proven):
                raise OutOfTimeError
            field = self.question.played(self._scenario(values, run.solution))
            ends.append(calculator(field, tiebreak)(number).exact)
        return ends[0], ends[1]

    def seen_under(self, condition: Condition) -> list[tuple[Scenario, tuple[int, int]]]:
        return [
            pair for pair in self.seen if all(pair[0][game] in allowed for game, allowed in condition.items())
        ]

    def rank(self, scenario: Scenario) -> tuple[int, int]:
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
        if self.rank(scenario) != claimed and not self.places.learn(scenario, solver.boolean_value):
            raise RuntimeError("the what-if model disagrees with the ranking engine")


def _given(values: Values, condition: Condition) -> cp_model.CpModel:
    results = {game: values.result(game) for game in condition}
    model = values.model.clone()
    for game, allowed in condition.items():
        model.add_bool_or(results[game][outcome] for outcome in allowed)
    return model
