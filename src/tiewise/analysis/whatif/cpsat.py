"""The CP-SAT engine, which proves what holds in every scenario where they are too many to enumerate.

`CpSatAlgebra` turns the formulas into variables and constraints of OR-Tools' solver, and `CpSatPlace` is
the model of the place. The `Prover` asks it for a scenario beyond those known, and has the ranking engine
check each one. Where the two disagree, the model learns a constraint and is solved again.

Importing this module loads OR-Tools, which is slow and may be absent. Only `Search.prover` does so.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import ceil, inf, lcm
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from tiewise.analysis.whatif.answer import Combination, Condition, End, Extreme, Result, Scenario
from tiewise.analysis.whatif.by_points import compares_in_pairs
from tiewise.analysis.whatif.formulas.algebra import Algebra, Expr, Truth
from tiewise.analysis.whatif.formulas.places import Comparison, PlaceFormula, Tied
from tiewise.analysis.whatif.formulas.values import ValueFormulas
from tiewise.analysis.whatif.question import Baseline, OutOfTimeError
from tiewise.model.games import Game
from tiewise.rules.applying import Applied
from tiewise.rules.definition import GroupFormula, Rule
from tiewise.rules.fide.encounter import must_all_have_met
from tiewise.rules.field import Field
from tiewise.rules.groups import Group
from tiewise.rules.ranking import Span
from tiewise.rules.tiebreak import TieBreak

# Each end of a value's range gets this long, even after the deadline.
_LEAST_SECONDS_FOR_A_VALUE = 1
# The solver reports its bounds on whole numbers as floats.
_FLOAT_ERROR = 1e-6


class Prover:
    """Puts questions to the solver, and has the ranking engine check every scenario that it finds.

    `rank` runs the ranking engine. It also keeps each scenario, which is how the caller gets them.
    """

    def __init__(self, baseline: Baseline, rank: Callable[[Scenario], Span]) -> None:
        self.baseline = baseline
        self.rank = rank
        self.place = CpSatPlace(baseline)

    def bound(self, condition: Condition, end: End, known: Extreme, deadline: float) -> int:
        """Look for a place beyond the known one, and give the place beyond which there can be none."""
        objective = end.objective(self.place.first, self.place.last)
        # Signed as the objective is, so that at either end further is less.
        found, bound = end * known.place, end * known.bound
        while found > bound and time.monotonic() < deadline:
            # Asking outright for better than `found` would be plainer, but makes a proof far slower.
            model = self._model_under(condition)
            model.minimize(objective)
            run = _solve(model, deadline, enough=found)
            if run.solution:
                found = min(found, end.objective(*self._rank_solution(run.solution)))
            if run.bound is not None:
                bound = max(bound, min(run.bound, found))
        return end * bound

    def rank_a_candidate(
        self,
        condition: Condition,
        outside: Sequence[Combination],
        target: int,
        *,
        missed: bool,
        deadline: float,
    ) -> bool:
        """Rank one scenario that by the model misses the target, or reaches it. False if there is none."""
        # Such a scenario is one whose objective is below the limit.
        objective, limit = (-self.place.last, -target) if missed else (self.place.last, target + 1)
        model = self._model_under(condition, outside)
        model.minimize(objective)
        run = _solve(model, deadline, enough=limit)
        if run.solution and run.solution.value(objective) < limit:
            self._rank_solution(run.solution)
            return True
        if run.proven or (run.bound is not None and run.bound >= limit):
            return False
        raise OutOfTimeError

    def value_extremes(self, tiebreak: TieBreak, deadline: float) -> list[Scenario]:
        """The results that give the participant's least value of a tie-break, and their greatest."""
        question = self.baseline.question
        algebra = CpSatAlgebra(question.options)
        value = algebra.stored(
            ValueFormulas(self.baseline, algebra).value(tiebreak, question.number).numerator
        )
        scenarios: list[Scenario] = []
        for objective in (value, -value):
            algebra.model.minimize(objective)
            run = _solve(algebra.model, max(deadline, time.monotonic() + _LEAST_SECONDS_FOR_A_VALUE))
            if not (run.solution and run.proven):
                raise OutOfTimeError
            scenarios.append(algebra.results_in(run.solution))
        return scenarios

    def _model_under(self, condition: Condition, outside: Sequence[Combination] = ()) -> cp_model.CpModel:
        """A copy of the model in which the condition holds, and none of the combinations does."""
        algebra = self.place.algebra

        def holding(demands: Condition) -> Expr:
            return sum(
                algebra.has_result(game)[result] for game, allowed in demands.items() for result in allowed
            )

        # These may add a game's variables to the model, so they come before the copy.
        claims = [holding({game: allowed}) == 1 for game, allowed in condition.items()]
        claims += [holding(each.demands) < each.at_least for each in outside]
        model = algebra.model.clone()
        for claim in claims:
            model.add(claim)
        return model

    def _rank_solution(self, solution: cp_model.CpSolver) -> Span:
        """The real places in a solution's scenario. If the model claimed others, it is corrected."""
        scenario = self.baseline.question.completed(self.place.algebra.results_in(solution))
        claimed = Span(solution.value(self.place.first), solution.value(self.place.last))
        real = self.rank(scenario)
        if real != claimed and not self.place.correct(scenario, solution.boolean_value):
            raise RuntimeError("the what-if model disagrees with the ranking engine")
        return real


class _RelaxedEntry(NamedTuple):
    """An entry that has no exact formula: who is tied before it, and the solver's free comparison."""

    tied: Tied
    comparison: Comparison


class CpSatPlace(PlaceFormula):
    """The participant's place as a model for the solver.

    It is a relaxation. At an entry that has no exact formula it allows more than can happen, never less, and
    `correct` narrows it. So its bounds always hold, and a place is exact only once the ranking engine has
    given it too.
    """

    algebra: CpSatAlgebra

    def __init__(self, baseline: Baseline) -> None:
        algebra = CpSatAlgebra(baseline.question.options)
        self.model = algebra.model
        self._relaxed: dict[int, _RelaxedEntry] = {}
        super().__init__(baseline, ValueFormulas(baseline, algebra))

    def compare_by_cases(self, position: int, tiebreak: TieBreak, tied: Tied) -> Comparison:
        """Let the solver put any rival above or below, until the ranking engine has said otherwise."""
        comparison = Comparison(
            above={rival: self.algebra.new_truth() for rival in tied},
            below={rival: self.algebra.new_truth() for rival in tied},
        )
        if tiebreak.rule.formula is GroupFormula.DIRECT_ENCOUNTER:
            separates = self._constrain_direct_encounter(tiebreak, tied, comparison)
        else:
            separates = self.could_separate(tiebreak, tied)
        for rival in tied:
            self.model.add_at_most_one(comparison.above[rival], comparison.below[rival], ~separates)
        # The solver must choose these results, since they may matter.
        for game in self.question.games_behind(tiebreak.rule, [self.question.number, *tied]):
            self.algebra.has_result(game)
        self._relaxed[position] = _RelaxedEntry(tied, comparison)
        return comparison

    def correct(self, scenario: Scenario, holds_in_solution: Callable[[Truth], bool]) -> bool:
        """Add constraints to the first relaxed entry that a solution got wrong. False if there is none."""
        field = self.question.field_after(scenario)
        group = list(field.cards)
        for position, tiebreak in enumerate(self.question.order):
            parts = Applied(field, tiebreak).order(group).parts
            if position in self._relaxed:
                entry = self._relaxed[position]
                facts = self._facts(entry.comparison, parts)
                wrong = [rival for rival, truths in facts.items() if not all(map(holds_in_solution, truths))]
                if wrong:
                    self._enforce(tiebreak.rule, entry, facts, wrong, scenario)
                    return True
            group = next(part for part in parts if self.question.number in part)
        return False

    def _facts(self, comparison: Comparison, parts: list[Group]) -> dict[int, list[Truth]]:
        """For each rival in the group: the truths that say where the ranking engine has put them."""
        own = next(position for position, part in enumerate(parts) if self.question.number in part)
        facts = {}
        for position, part in enumerate(parts):
            for rival in part:
                if rival != self.question.number:
                    above, below = comparison.above[rival], comparison.below[rival]
                    facts[rival] = [above if position < own else ~above, below if position > own else ~below]
        return facts

    def _enforce(
        self,
        rule: Rule,
        entry: _RelaxedEntry,
        facts: dict[int, list[Truth]],
        wrong: list[int],
        scenario: Scenario,
    ) -> None:
        """Make the facts hold whenever all that they depend on is as in this scenario."""
        player = self.question.number

        def same_results(numbers: Iterable[int]) -> list[Truth]:
            games = self.question.games_behind(rule, numbers)
            return [self.algebra.has_result(game)[scenario[game]] for game in games]

        if compares_in_pairs(rule):
            for rival in wrong:
                self.model.add_bool_and(facts[rival]).only_enforce_if(same_results([player, rival]))
        else:
            same_group = [truth if rival in facts else ~truth for rival, truth in entry.tied.items()]
            every_fact = [truth for truths in facts.values() for truth in truths]
            self.model.add_bool_and(every_fact).only_enforce_if(same_group + same_results([player, *facts]))

    def _constrain_direct_encounter(self, tiebreak: TieBreak, tied: Tied, comparison: Comparison) -> Truth:
        """Hold the comparison to the first pass of Art. 6, and give whether that separates anybody.

        It does if all have met (6.2), or if one member is sure to lead (6.3). What its repetitions on
        smaller groups do is learnt from the ranking engine.
        """
        algebra, player = self.algebra, self.question.number
        field = Applied(self.baseline.drawn, tiebreak).field
        table = self._encounter_table(tiebreak, field, self.membership(tied))
        all_met = algebra.all_of(
            *(
                ~algebra.all_of(is_member, algebra.exceeds(table.unmet[number], 0))
                for number, is_member in table.member.items()
            )
        )
        leads, has_leader = self._sure_leader(field, table)

        # Art. 6.2: with every pair met, a higher score ranks higher.
        higher, lower = {}, {}
        for rival in tied:
            theirs, ours = table.scores[rival], table.scores[player]
            higher[rival] = algebra.all_of(tied[rival], all_met, algebra.exceeds(theirs, ours))
            lower[rival] = algebra.all_of(tied[rival], all_met, algebra.exceeds(ours, theirs))
        separates = ~algebra.all_of(~has_leader, *(~truth for truth in (*higher.values(), *lower.values())))
        for rival in tied:
            above, below = comparison.above[rival], comparison.below[rival]
            self.model.add_bool_or(~higher[rival], above)
            self.model.add_bool_or(~lower[rival], below)
            self.model.add_bool_or(~leads[rival], above)
            self.model.add_bool_or(~leads[player], ~tied[rival], below)
        return separates

    def _encounter_table(self, tiebreak: TieBreak, field: Field, member: dict[int, Truth]) -> _EncounterTable:
        algebra, met = self.algebra, self.meetings(tiebreak, member)
        unit = lcm(*(len(games) for opponents in met.values() for games in opponents.values()))
        size = algebra.stored(sum(member.values()))
        scores, unmet = {}, {}
        for number, opponents in met.items():
            means = {}
            for other, games in opponents.items():
                points = sum(self.values.points_in(number, position, field.score) for position in games)
                means[other] = points * (unit // len(games))
            scores[number] = algebra.stored(
                sum(algebra.choose(member[other], mean) for other, mean in means.items())
            )
            unmet[number] = size - 1 - sum(member[other] for other in opponents)
        return _EncounterTable(member, scores, unmet, unit)

    def _sure_leader(self, field: Field, table: _EncounterTable) -> tuple[dict[int, Truth], Truth]:
        """Art. 6.3: whether each one's worst score beats the best of all the others, and whether any does."""
        algebra = self.algebra
        leads = {number: algebra.new_truth() for number in table.member}
        others_best = algebra.new_integer(0, len(table.member) * field.scale.win * table.unit)
        has_leader = algebra.exceeds(sum(leads.values()), 0)
        self.model.add_at_most_one(leads.values())
        if must_all_have_met(field):
            self.model.add_bool_and(~has_leader)
        for number, is_leader in leads.items():
            worst = table.scores[number] + table.unmet[number] * field.scale.loss * table.unit
            best = table.scores[number] + table.unmet[number] * field.scale.win * table.unit
            self.model.add_implication(is_leader, table.member[number])
            algebra.require(worst > others_best, is_leader)
            algebra.require(best <= others_best, has_leader, table.member[number], ~is_leader)
        return leads, has_leader


class _EncounterTable(NamedTuple):
    """The games within a tied group, for each possible member of it."""

    member: dict[int, Truth]
    scores: dict[int, Expr]
    # How many of the other members they have not met.
    unmet: dict[int, Expr]
    # Several games against one opponent enter as their average. Scores times this are whole.
    unit: int


class CpSatAlgebra(Algebra):
    """The algebra as a CP-SAT `model`. Most operations add a variable, and constraints that define it."""

    def __init__(self, options: Mapping[Game, Sequence[Result]]) -> None:
        self.model = cp_model.CpModel()
        self._options = options
        self._results: dict[Game, dict[Result, Truth]] = {}
        # Tight limits matter: the solver can otherwise step through a wide range value by value.
        self._limits: dict[int, tuple[int, int]] = {}
        self.true = self.new_truth()
        self.model.add_bool_and(self.true)
        self._limits[self.true.index] = 1, 1

    def has_result(self, game: Game) -> dict[Result, Truth]:
        """For each result of a game, whether it is the one. The first call adds the game to the model."""
        if game not in self._results:
            self._results[game] = {result: self.new_truth() for result in self._options[game]}
            self.model.add_exactly_one(self._results[game].values())
        return self._results[game]

    def results_in(self, solution: cp_model.CpSolver) -> dict[Game, Result]:
        """The results that a solution gives to the games in the model."""
        return {
            game: next(result for result, truth in truths.items() if solution.boolean_value(truth))
            for game, truths in self._results.items()
        }

    def new_truth(self) -> Truth:
        return self.model.new_bool_var("")

    def new_integer(self, least: int, most: int) -> Expr:
        variable = self.model.new_int_var(least, most, "")
        self._limits[variable.index] = least, most
        return variable

    def require(self, claim: Any, *conditions: Truth) -> None:
        """Add a constraint that applies only where all the conditions hold."""
        self.model.add(claim).only_enforce_if(conditions)

    def by_result(self, game: Game, amounts: Mapping[Result, int]) -> Expr:
        truths = self.has_result(game)
        variable = self.new_integer(min(amounts.values()), max(amounts.values()))
        self.model.add(
            variable == sum(amount * truths[result] for result, amount in amounts.items() if amount)
        )
        return variable

    def limits(self, *expressions: Expr) -> tuple[int, int]:
        ends = []
        for expression in expressions:
            if isinstance(expression, int):
                ends.append(expression)
                continue
            flat = cp_model.FlatIntExpr(expression)
            # A variable with no recorded limits is a truth.
            terms = [
                [factor * end for end in self._limits.get(variable.index, (0, 1))]
                for variable, factor in zip(flat.vars, flat.coeffs, strict=True)
            ]
            ends += [flat.offset + sum(map(min, terms)), flat.offset + sum(map(max, terms))]
        return min(ends), max(ends)

    def stored(self, expression: Expr) -> Expr:
        variable = self.new_integer(*self.limits(expression))
        self.model.add(variable == expression)
        return variable

    def product(self, one: Expr, other: Expr) -> Expr:
        if isinstance(one, int) or isinstance(other, int):
            return one * other
        corners = [a * b for a in self.limits(one) for b in self.limits(other)]
        variable = self.new_integer(min(corners), max(corners))
        self.model.add_multiplication_equality(variable, [self.stored(one), self.stored(other)])
        return variable

    def rounded_mean(self, total: Expr, count: int) -> Expr:
        least, most = self.limits(total)
        mean = self.new_integer(least // count, most // count + 1)
        self.model.add_linear_constraint(2 * total + count - 2 * count * mean, 0, 2 * count - 1)
        return mean

    def exceeds(self, one: Expr, other: Expr) -> Truth:
        least, most = self.limits(one - other)
        if least > 0 or most <= 0:
            return self.true if least > 0 else ~self.true
        truth = self.new_truth()
        self.require(one > other, truth)
        self.require(one <= other, ~truth)
        return truth

    def all_of(self, *truths: Truth) -> Truth:
        if any(map(self.is_never, truths)):
            return ~self.true
        truths = tuple(each for each in truths if each.index != self.true.index)
        if len(truths) < 2:
            return truths[0] if truths else self.true
        truth = self.new_truth()
        self.model.add_bool_and(truths).only_enforce_if(truth)
        self.model.add_bool_or([truth, *(~each for each in truths)])
        return truth

    def is_never(self, truth: Truth) -> bool:
        return bool(truth.index == (~self.true).index)

    def choose(self, truth: Truth, if_true: Expr, if_false: Expr = 0) -> Expr:
        if isinstance(if_true, int) and isinstance(if_false, int):
            return if_false + truth * (if_true - if_false)
        variable = self.new_integer(*self.limits(if_true, if_false))
        self.require(variable == if_true, truth)
        self.require(variable == if_false, ~truth)
        return variable

    def least(self, values: Sequence[Expr]) -> Expr:
        values = self.could_be_least(values)
        if len(values) == 1:
            return values[0]
        limits = [self.limits(value) for value in values]
        variable = self.new_integer(min(low for low, _ in limits), min(high for _, high in limits))
        self.model.add_min_equality(variable, values)
        return variable

    def look_up(self, table: Sequence[int], index: Expr) -> Expr:
        variable = self.new_integer(min(table), max(table))
        self.model.add_element(self.stored(index), table, variable)
        return variable


class _SolverRun(NamedTuple):
    """What one run of the solver found.

    With no `solution`, `proven` tells a model that has none from a run that ran out of time.
    `bound` is the least that the objective can be, if the run got as far as to know.
    """

    solution: cp_model.CpSolver | None
    proven: bool
    bound: int | None = None


def _solve(model: cp_model.CpModel, deadline: float, *, enough: float = inf) -> _SolverRun:
    """Minimise the model's objective, with the settings that suit these models.

    It works up from the bound, and stops once the objective is proven to be at least `enough`.
    """
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        return _SolverRun(None, proven=False)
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
    bound = ceil(max(bounds) - _FLOAT_ERROR) if bounds else None
    return _SolverRun(solver if solved else None, proven, bound)
