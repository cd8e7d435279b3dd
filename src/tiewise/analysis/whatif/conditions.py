"""How a target stands after one own result, with a short condition for it that is proven.

`patterns` proposes a statement that fits every scenario known, and the search looks for a
counterexample. If there is one, it joins the known scenarios and another statement is proposed.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

from tiewise.analysis.whatif.answer import (
    Case,
    Combination,
    Condition,
    Guarantee,
    Need,
    NeedStatus,
    PlayoffNeed,
    Result,
    Scenario,
)
from tiewise.analysis.whatif.bitsliced import BitslicedPlace
from tiewise.analysis.whatif.patterns import Patterns
from tiewise.analysis.whatif.question import OutOfTimeError
from tiewise.analysis.whatif.scenarios import Enumeration
from tiewise.analysis.whatif.search import Search
from tiewise.model.games import Game

# For each own result.
_MOST_PROPOSALS = 8
_MOST_SECONDS = 3
_MOST_CONDITIONS_LISTED = 4


def need_for(search: Search, target: int, case: Case) -> Need:
    """Settle whether the target is certain, impossible or open after one own result, and what it needs."""
    given = search.question.cases[case.own]
    need = plain_need(search, target, case, given)
    if need.status is not NeedStatus.POSSIBLE or search.sliced is None:
        return need
    patterns = Patterns(search.sliced.batch, given, search.sliced.missing(target))
    finder = _GuaranteeFinder(search, target, given, patterns)
    guarantee = finder.find(case.worst.witness)
    if guarantee is None:
        return replace(need, typical=patterns.typical)
    conditions = finder.as_conditions(guarantee)
    return Need(case.own, NeedStatus.CONDITIONAL, conditions, guarantee, patterns.typical, need.playoff)


def plain_need(search: Search, target: int, case: Case, given: Condition) -> Need:
    """How the target stands under the `given` results, with no search for a condition."""
    return Need(
        case.own, _status(search, target, case, given), playoff=_playoff_need(search, target, case, given)
    )


def _playoff_need(search: Search, target: int, case: Case, given: Condition) -> PlayoffNeed | None:
    """Whether the target is left to a play-off. Only a batch with every scenario can make that certain."""
    if not search.question.playoffs:
        return None
    if sliced := search.sliced:
        scenarios = sliced.batch.under(given)
        within_reach = sliced.missing(target) & ~sliced.first.above(target)
        if found := scenarios & within_reach & sliced.algebra.mask_of(sliced.has_playoff):
            is_certain = found == scenarios and search.has_every_scenario
            return PlayoffNeed.CERTAIN if is_certain else PlayoffNeed.POSSIBLE
    best = search.question.places_after(case.best.witness)
    if best.first <= target < best.last and search.question.has_playoff_after(case.best.witness):
        return PlayoffNeed.POSSIBLE
    return None


def _status(search: Search, target: int, case: Case, given: Condition) -> NeedStatus:
    """How the target stands, before any condition is looked for. `given` is the case's own result."""
    if case.worst.bound <= target:
        return NeedStatus.CERTAIN
    if case.best.bound > target:
        return NeedStatus.IMPOSSIBLE
    status = NeedStatus.UNKNOWN
    with suppress(OutOfTimeError):
        if search.find_scenario(given, target, missed=False) is None:
            return NeedStatus.SHARED if case.best.place <= target else NeedStatus.UNKNOWN
        status = NeedStatus.POSSIBLE
        if search.find_scenario(given, target, missed=True) is None:
            return NeedStatus.CERTAIN
    return status


class _GuaranteeFinder:
    """Proposes and proves statements about a target that is open after the `given` own result."""

    def __init__(self, search: Search, target: int, given: Condition, patterns: Patterns) -> None:
        self.search = search
        self.target = target
        self.given = given
        self.patterns = patterns
        # Each of these is enough for the target, even if the proposal that it was part of failed.
        self._proven: list[Combination] = []

    def find(self, worst_scenario: Scenario) -> Guarantee | None:
        """Propose the best statement that fits every scenario known, until one has no counterexample."""
        with suppress(OutOfTimeError), self.search.for_at_most(_MOST_SECONDS):
            if not self.search.has_every_scenario:
                self._add_misses_like(worst_scenario)
            for _ in range(_MOST_PROPOSALS):
                proposal = self.patterns.best_guarantee()
                if proposal is None:
                    break
                miss = self._counterexample(proposal)
                if miss is None:
                    complete, coverage = self._is_complete(proposal), self.patterns.coverage(proposal)
                    return self._reworded(proposal._replace(complete=complete, coverage=coverage))
                self._add_misses_like(miss)
        if not self._proven:
            return None
        guarantee = Guarantee(unless=False, combinations=self._proven[:_MOST_CONDITIONS_LISTED])
        return guarantee._replace(coverage=self.patterns.coverage(guarantee))

    def as_conditions(self, guarantee: Guarantee) -> list[Condition]:
        """Some plain lists of results, each of which the guarantee shows to be enough."""
        if guarantee.unless:
            # Each combination has to fail, in one of the ways that it can.
            ways_to_fail = [_ways_to_hold(self._negated(each)) for each in guarantee.combinations]
            ways = sorted(filter(None, map(_merged, product(*ways_to_fail))), key=len)
        else:
            ways = [way for each in guarantee.combinations for way in _ways_to_hold(each)]
        conditions: list[Condition] = []
        for way in ways:
            if len(conditions) < _MOST_CONDITIONS_LISTED and way not in conditions:
                conditions.append(way)
        return conditions

    def _add_misses_like(self, miss: Scenario) -> None:
        """Show the patterns every miss that differs from this one only in the games that they name.

        A sample lacks the rare misses, and most of those differ from any one in these games alone.
        """
        search = self.search
        search.prover_in_time()  # without one, nothing that is proposed could be proven
        nearby = Enumeration(search.question, self.patterns.games, rest=miss)
        place = BitslicedPlace(search.baseline, nearby, search.deadline)
        self.patterns.add_misses(nearby, place.missing(self.target))

    def _counterexample(self, proposal: Guarantee) -> Scenario | None:
        """A scenario that misses the target, though the proposal says that it is secure."""
        find = self.search.find_scenario
        if proposal.unless:
            return find(self.given, self.target, missed=True, outside=proposal.combinations)
        for combination in proposal.combinations:
            if combination not in self._proven:
                if miss := find({**self.given, **combination.demands}, self.target, missed=True):
                    return miss
                self._proven.append(combination)
        return None

    def _is_complete(self, proposal: Guarantee) -> bool:
        """Whether it is proven that there is no other way to the target."""
        # The scenarios that the proposal does not promise, each set as the combinations that it is outside.
        unpromised = [proposal.combinations]
        if proposal.unless:
            unpromised = [[self._negated(each)] for each in proposal.combinations]
        with suppress(OutOfTimeError):
            return not any(
                self.search.find_scenario(self.given, self.target, missed=False, outside=each)
                for each in unpromised
            )
        return False

    def _reworded(self, guarantee: Guarantee) -> Guarantee:
        """For an unlikely target, turn one count of what must go wrong into one of what must go right."""
        first, *others = guarantee.combinations
        if others or not guarantee.unless or self.patterns.is_likely:
            return guarantee
        return guarantee._replace(unless=False, combinations=[self._negated(first)])

    def _negated(self, combination: Combination) -> Combination:
        """The combination that holds just where this one does not."""
        demands = {
            game: frozenset(self.patterns.options(game)) - allowed
            for game, allowed in combination.demands.items()
        }
        return Combination(demands, len(demands) - combination.at_least + 1)


def _ways_to_hold(combination: Combination) -> list[Condition]:
    """Each choice of just enough of its demands."""
    return list(map(dict, combinations(combination.demands.items(), combination.at_least)))


def _merged(conditions: Iterable[Condition]) -> Condition | None:
    """One condition that demands all that these do, or None if they contradict one another."""
    merged: dict[Game, frozenset[Result]] = {}
    for condition in conditions:
        for game, allowed in condition.items():
            merged[game] = merged.get(game, allowed) & allowed
    return merged if all(merged.values()) else None
