"""One run of CP-SAT, with the settings that suit these models."""

from __future__ import annotations

import time
from math import ceil, inf
from typing import NamedTuple

from ortools.sat.python import cp_model


class Run(NamedTuple):
    """With no `solution`, `proven` tells a model that has none from a run that ran out of time.

    `bound` is the least that the objective can be, if the run got as far as to know.
    """

    solution: cp_model.CpSolver | None
    proven: bool
    bound: int | None = None


def solve(model: cp_model.CpModel, deadline: float, *, enough: float = inf) -> Run:
    """Works up from the bound, and stops once the objective is proven to be at least `enough`."""
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        return Run(None, False)
    solver, bounds = cp_model.CpSolver(), list[float]()

    def on_bound(bound: float) -> None:
        bounds.append(bound)
        if bound >= enough:
            solver.stop_search()

    solver.best_bound_callback = on_bound
    settings = solver.parameters
    settings.max_time_in_seconds = seconds
    settings.optimize_with_core = True
    settings.num_workers = 1  # so that the same question gets the same answer
    settings.catch_sigint_signal = False
    # The models are small and solved many times over, so preparation would cost more than it saves.
    settings.linearization_level = settings.cp_model_probing_level = settings.symmetry_level = 0
    settings.max_presolve_iterations = 1
    settings.use_sat_inprocessing = False
    settings.core_minimization_level = 1
    status = solver.solve(model)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(model.validate())
    if status == cp_model.OPTIMAL:
        bounds.append(solver.objective_value)
    solved = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    proven = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return Run(solver if solved else None, proven, ceil(max(bounds) - 1e-6) if bounds else None)
