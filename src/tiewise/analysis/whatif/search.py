"""Finds scenarios, and proves that there are no others: by the lanes if they have all, or by the solver."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tiewise.analysis.whatif.answer import Combination, Condition, End, Extreme, OutOfTimeError, Scenario
from tiewise.analysis.whatif.question import Question
from tiewise.analysis.whatif.reach import ByPoints, games_that_can_matter
from tiewise.analysis.whatif.scenarios import Enumeration, Sample, are_few
from tiewise.analysis.whatif.spread import Spread
from tiewise.analysis.whatif.trials import Trials
from tiewise.analysis.whatif.values import is_modelled
from tiewise.analysis.whatif.vectors import Mask, first_lane
from tiewise.rules.ranking import Span

if TYPE_CHECKING:
    from tiewise.analysis.whatif.proofs import Prover

# Chances are worked out however short the time limit, unless direct encounter takes longer than this.
_SECONDS_FOR_CHANCES = 5


class Ranked(NamedTuple):
    scenario: Scenario
    places: Span


class Search:
    def __init__(self, question: Question, seconds: float) -> None:
        self.question, start = question, time.monotonic()
        self.deadline = start + seconds
        self.trials = Trials(question)
        self.games = games_that_can_matter(self.trials)
        scenarios = Enumeration(question, self.games) if are_few(question, self.games) else Sample(question)
        floor = _SECONDS_FOR_CHANCES if all(is_modelled(each.rule) for each in question.order) else 0
        self.spread: Spread | None = None
        with suppress(OutOfTimeError):
            self.spread = Spread(self.trials, scenarios, start + max(seconds / 2, floor))
        self.has_every_scenario = self.spread is not None and scenarios.samples is None
        # Every scenario that the engine has ranked.
        self.seen: list[Ranked] = []
        self.lacks_solver = False

    @cached_property
    def prover(self) -> Prover | None:
        """Loading the solver takes longer than most answers, and a browser has none."""
        try:
            from tiewise.analysis.whatif.proofs import Prover
        except ImportError:
            self.lacks_solver = True
            return None
        return Prover(self.trials, self.rank)

    @contextmanager
    def for_at_most(self, seconds: float) -> Iterator[None]:
        """For what is worth only a part of the time left."""
        deadline = self.deadline
        self.deadline = min(deadline, time.monotonic() + seconds)
        try:
            yield
        finally:
            self.deadline = deadline

    def rank(self, scenario: Scenario) -> Span:
        places = self.question.places(scenario)
        self.seen.append(Ranked(scenario, places))
        return places

    def found(self, condition: Condition, end: End) -> Extreme:
        """The highest place taken or shared, or the lowest, as far as it is known without the solver."""
        if self.spread:
            lanes = self.spread.scenarios.under(condition)
            self._rank_lane(end.objective(self.spread.first, self.spread.last).lowest(lanes)[1])
        if self.has_every_scenario:
            return self._extreme(condition, end, bound=None)
        by_points = ByPoints(self.trials, condition, end)
        self.rank(by_points.likely_scenario())
        return self._extreme(condition, end, by_points.bound())

    def proven(self, condition: Condition, end: End, known: Extreme, *, share: float) -> Extreme:
        """The same, after the solver has had a share of the time left."""
        known = self._extreme(condition, end, known.bound)
        if known.exact or time.monotonic() >= self.deadline or not self.prover:
            return known
        now = time.monotonic()
        bound = self.prover.bound(
            condition, end, known.place, known.bound, now + (self.deadline - now) * share
        )
        return self._extreme(condition, end, bound)

    def example(
        self, condition: Condition, target: int, *, beyond: bool, outside: Sequence[Combination] = ()
    ) -> Scenario | None:
        """A scenario whose last place is beyond the target, or within it; None if none can exist."""
        if self.spread and (
            lanes := self._lanes_with(condition, outside) & self.ending(target, beyond=beyond)
        ):
            return self.spread.scenarios.scenario_in(first_lane(lanes))
        while not self.has_every_scenario:
            for scenario, places in self.seen_under(condition):
                if (places.last > target) == beyond and not any(each.holds_in(scenario) for each in outside):
                    return scenario
            if time.monotonic() >= self.deadline or not self.prover:
                raise OutOfTimeError
            if not self.prover.look_for(condition, outside, target, beyond=beyond, deadline=self.deadline):
                break
        return None

    def ending(self, target: int, *, beyond: bool) -> Mask:
        assert self.spread is not None
        lanes = self.spread.last.above(target)
        return lanes if beyond else lanes ^ self.spread.scenarios.every_lane

    def seen_under(self, condition: Condition) -> list[Ranked]:
        return [
            ranked
            for ranked in self.seen
            if all(ranked.scenario[game] in allowed for game, allowed in condition.items())
        ]

    def _lanes_with(self, condition: Condition, outside: Sequence[Combination]) -> Mask:
        assert self.spread is not None
        scenarios, algebra = self.spread.scenarios, self.spread.lanes
        lanes = scenarios.under(condition)
        for demands, at_least in outside:
            count = sum(
                algebra.truth(scenarios.with_results(game, allowed)) for game, allowed in demands.items()
            )
            lanes &= algebra.holding(algebra.exceeds(at_least, count))
        return lanes

    def _rank_lane(self, lanes: Mask) -> None:
        assert self.spread is not None
        lane = first_lane(lanes)
        claimed = Span(self.spread.first.lowest(lane)[0], self.spread.last.lowest(lane)[0])
        if self.rank(self.spread.scenarios.scenario_in(lane)) != claimed:
            raise RuntimeError("the what-if lanes disagree with the ranking engine")

    def _extreme(self, condition: Condition, end: End, bound: int | None) -> Extreme:
        witness = min(self.seen_under(condition), key=lambda ranked: end.objective(*ranked.places))
        place = end * end.objective(*witness.places)
        return Extreme(place, witness.scenario, bound=place if bound is None else bound)
