"""Puts questions to the solver, and has the ranking engine check every answer."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence

from ortools.sat.python import cp_model

from tiewise.analysis.whatif.algebra import Expr
from tiewise.analysis.whatif.answer import Combination, Condition, End, OutOfTimeError, Scenario
from tiewise.analysis.whatif.bounded import BoundedPlaces
from tiewise.analysis.whatif.constraints import Constraints
from tiewise.analysis.whatif.solver import solve
from tiewise.analysis.whatif.trials import Trials
from tiewise.analysis.whatif.values import Values
from tiewise.rules.ranking import Span
from tiewise.rules.tiebreak import TieBreak


class Prover:
    """`rank` is the engine, and keeps each scenario that it is given."""

    def __init__(self, trials: Trials, rank: Callable[[Scenario], Span]) -> None:
        self.trials, self.rank = trials, rank
        self.places = BoundedPlaces(trials)

    def bound(self, condition: Condition, end: End, found: int, bound: int, deadline: float) -> int:
        """Looks for a place beyond the one `found`, and gives the place beyond which there can be none."""
        objective, found, bound = end.objective(self.places.first, self.places.last), end * found, end * bound
        while found > bound and time.monotonic() < deadline:
            # Asking outright for better than `found` would be plainer, but makes a proof far slower.
            model = self._given(condition)
            model.minimize(objective)
            run = solve(model, deadline, enough=found)
            if run.solution:
                found = min(found, end.objective(*self._checked(run.solution)))
            if run.bound is not None:
                bound = max(bound, min(run.bound, found))
        return end * bound

    def look_for(
        self,
        condition: Condition,
        outside: Sequence[Combination],
        target: int,
        *,
        beyond: bool,
        deadline: float,
    ) -> bool:
        """Has the engine rank a scenario that may end beyond the target, or within it. False if none can."""
        objective, too_high = (-self.places.last, -target) if beyond else (self.places.last, target + 1)
        model = self._given(condition, outside)
        model.minimize(objective)
        run = solve(model, deadline, enough=too_high)
        if run.solution and run.solution.value(objective) < too_high:
            self._checked(run.solution)
            return True
        if run.proven or (run.bound is not None and run.bound >= too_high):
            return False
        raise OutOfTimeError

    def _given(self, condition: Condition, outside: Sequence[Combination] = ()) -> cp_model.CpModel:
        algebra = self.places.algebra

        def count(demands: Condition) -> Expr:
            return sum(
                algebra.result(game)[result] for game, allowed in demands.items() for result in allowed
            )

        claims = [count({game: allowed}) == 1 for game, allowed in condition.items()]
        claims += [count(each.demands) < each.at_least for each in outside]
        model = algebra.model.clone()
        for claim in claims:
            model.add(claim)
        return model

    def _checked(self, solver: cp_model.CpSolver) -> Span:
        scenario = self.trials.question.completed(self.places.algebra.chosen_by(solver))
        claimed, real = (
            Span(solver.value(self.places.first), solver.value(self.places.last)),
            self.rank(scenario),
        )
        if real != claimed and not self.places.learn(scenario, solver.boolean_value):
            raise RuntimeError("the what-if model disagrees with the ranking engine")
        return real


def ends_of_value(trials: Trials, tiebreak: TieBreak, deadline: float) -> list[Scenario]:
    """The scenarios that give the participant's least value and their greatest."""
    algebra = Constraints(trials.question.options)
    value = algebra.integer(Values(trials, algebra).value(tiebreak, trials.question.number).numerator)
    scenarios: list[Scenario] = []
    for objective in (value, -value):
        algebra.model.minimize(objective)
        run = solve(algebra.model, max(deadline, time.monotonic() + 1))
        if not (run.solution and run.proven):
            raise OutOfTimeError
        scenarios.append(algebra.chosen_by(run.solution))
    return scenarios
