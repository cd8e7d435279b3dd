"""How a target stands after one own result, with a short condition for it that is proven."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, product

from tiewise.analysis.whatif.answer import (
    Case,
    Combination,
    Condition,
    Guarantee,
    Need,
    NeedStatus,
    OutOfTimeError,
    Result,
    Scenario,
)
from tiewise.analysis.whatif.patterns import Patterns
from tiewise.analysis.whatif.scenarios import Enumeration
from tiewise.analysis.whatif.search import Search
from tiewise.analysis.whatif.spread import Spread
from tiewise.model.games import Game

_PROPOSALS, _MOST_SECONDS = 8, 3
_CONDITIONS_LISTED = 4


def need_for(search: Search, target: int, case: Case, given: Condition) -> Need:
    """`given` is the own result of the case."""
    own = case.own
    if case.worst.bound <= target:
        return Need(own, NeedStatus.CERTAIN)
    if case.best.bound > target:
        return Need(own, NeedStatus.IMPOSSIBLE)
    status = NeedStatus.UNKNOWN
    with suppress(OutOfTimeError):
        if search.example(given, target, beyond=False) is None:
            return Need(own, NeedStatus.SHARED if case.best.place <= target else NeedStatus.UNKNOWN)
        status = NeedStatus.POSSIBLE
        if search.example(given, target, beyond=True) is None:
            return Need(own, NeedStatus.CERTAIN)
    if status is NeedStatus.UNKNOWN or search.spread is None:
        return Need(own, status)
    prospector = _Prospector(search, target, given)
    guarantee, typical = prospector.guarantee(case.worst.witness), prospector.patterns.typical
    if guarantee is None:
        return Need(own, status, typical=typical)
    return Need(own, NeedStatus.CONDITIONAL, prospector.as_conditions(guarantee), guarantee, typical)


class _Prospector:
    def __init__(self, search: Search, target: int, given: Condition) -> None:
        assert search.spread is not None
        self.search, self.target, self.given = search, target, given
        self.patterns = Patterns(search.spread.scenarios, given, search.ending(target, beyond=True))
        self.proven: list[Combination] = []

    def guarantee(self, worst: Scenario) -> Guarantee | None:
        """Proposes the best statement that fits every scenario known, until one has no counterexample."""
        with suppress(OutOfTimeError), self.search.for_at_most(_MOST_SECONDS):
            if not self.search.has_every_scenario:
                self._learn_from(worst)
            for _ in range(_PROPOSALS):
                proposal = self.patterns.best()
                if proposal is None:
                    break
                if (miss := next(self._counterexamples(proposal), None)) is None:
                    return self._from_its_shorter_side(self._measured(proposal))
                self._learn_from(miss)
        if not self.proven:
            return None
        guarantee = Guarantee(unless=False, combinations=self.proven[:_CONDITIONS_LISTED])
        return guarantee._replace(coverage=self.patterns.coverage(guarantee))

    def _measured(self, guarantee: Guarantee) -> Guarantee:
        return guarantee._replace(
            complete=self._is_complete(guarantee), coverage=self.patterns.coverage(guarantee)
        )

    def _learn_from(self, miss: Scenario) -> None:
        """A sample lacks the rare misses. Most of them differ from any one in the telling games alone."""
        search = self.search
        if time.monotonic() >= search.deadline or not search.prover:
            raise OutOfTimeError
        nearby = Enumeration(search.question, self.patterns.games, rest=miss)
        self.patterns.add_misses(
            nearby, Spread(search.trials, nearby, search.deadline).last.above(self.target)
        )

    def _counterexamples(self, proposal: Guarantee) -> Iterator[Scenario]:
        if proposal.unless:
            if miss := self.search.example(
                self.given, self.target, beyond=True, outside=proposal.combinations
            ):
                yield miss
            return
        for combination in proposal.combinations:
            if combination not in self.proven:
                if miss := self.search.example(
                    {**self.given, **combination.demands}, self.target, beyond=True
                ):
                    yield miss
                self.proven.append(combination)

    def _is_complete(self, proposal: Guarantee) -> bool:
        """Whether there is no other way to the target."""
        outside = [proposal.combinations]
        if proposal.unless:
            outside = [[self._negated(each)] for each in proposal.combinations]
        with suppress(OutOfTimeError):
            return not any(
                self.search.example(self.given, self.target, beyond=False, outside=each) for each in outside
            )
        return False

    def _from_its_shorter_side(self, guarantee: Guarantee) -> Guarantee:
        """A count of what must go wrong is also a count of what must go right."""
        first, *others = guarantee.combinations
        if others or not guarantee.unless or self.patterns.is_likely:
            return guarantee
        return guarantee._replace(unless=False, combinations=[self._negated(first)])

    def _negated(self, combination: Combination) -> Combination:
        demands = {
            game: frozenset(self.patterns.options(game)) - allowed
            for game, allowed in combination.demands.items()
        }
        return Combination(demands, len(demands) - combination.at_least + 1)

    def as_conditions(self, guarantee: Guarantee) -> list[Condition]:
        """Some plain lists of results, each of which the guarantee shows to be enough."""
        ways = [way for each in guarantee.combinations for way in _ways_to(each)]
        if guarantee.unless:
            escapes = [_ways_to(self._negated(each)) for each in guarantee.combinations]
            ways = sorted((way for each in product(*escapes) if (way := _together(each))), key=len)
        conditions: list[Condition] = []
        for way in ways:
            if len(conditions) < _CONDITIONS_LISTED and way not in conditions:
                conditions.append(way)
        return conditions


def _ways_to(combination: Combination) -> list[Condition]:
    return list(map(dict, combinations(combination.demands.items(), combination.at_least)))


def _together(conditions: Iterable[Condition]) -> Condition | None:
    """None if they contradict one another."""
    merged: dict[Game, frozenset[Result]] = {}
    for condition in conditions:
        for game, allowed in condition.items():
            merged[game] = merged.get(game, allowed) & allowed
    return merged if all(merged.values()) else None
