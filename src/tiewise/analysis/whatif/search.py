"""Finds scenarios, and proves that there are no others. It is here that the two engines are chosen between.

Whatever is asked, the bit-sliced batch is looked at first. If it holds every scenario, that settles it.
Otherwise the CP-SAT engine is asked for what the sample may have missed, as long as there is time.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tiewise.analysis.whatif.answer import Case, Combination, Condition, End, Extreme, Scenario, ValueRange
from tiewise.analysis.whatif.bitsliced import Batch, BitslicedPlace, first_bit, value_extremes
from tiewise.analysis.whatif.by_points import ByPoints
from tiewise.analysis.whatif.formulas.values import declares_a_formula
from tiewise.analysis.whatif.question import Baseline, OutOfTimeError, Question, with_scenario
from tiewise.analysis.whatif.scenarios import Enumeration, can_enumerate
from tiewise.rules.applying import Applied
from tiewise.rules.ranking import Span
from tiewise.rules.tiebreak import TieBreak

if TYPE_CHECKING:
    from tiewise.analysis.whatif.cpsat import Prover

# Is told how many of the best and worst places are done, and how many there are.
Progress = Callable[[int, int], None]

# Chances are worked out however short the time limit, unless direct encounter takes longer than this.
_SECONDS_FOR_CHANCES = 5
# A proof that is cut off brings little, so each may take this many equal shares of the time left.
_SHARES_FOR_A_PROOF = 2
_SHARES_KEPT_FOR_A_TARGET = 2


class _RankedScenario(NamedTuple):
    """A scenario with the places that the ranking engine gave the participant in it."""

    scenario: Scenario
    places: Span


class Search:
    """The search through one question's scenarios, within a time limit.

    `sliced` is the place in each scenario of the batch, or None if working it out took too long.
    """

    def __init__(self, baseline: Baseline, batch: Batch, seconds: float) -> None:
        self.baseline = baseline
        self.question = question = baseline.question
        self.deadline = time.monotonic() + seconds
        self._seconds_for_batch = max(seconds / 2, _SECONDS_FOR_CHANCES if has_only_formulas(question) else 0)
        self.sliced = self.place_in(batch)
        self.has_every_scenario = self.sliced is not None and batch.samples is None
        # Whether the solver was needed, and is not installed.
        self.lacks_solver = False
        self._ranked: list[_RankedScenario] = []

    def place_in(self, batch: Batch) -> BitslicedPlace | None:
        """The place in each scenario of a batch, or None if working it out takes too long."""
        with suppress(OutOfTimeError):
            return BitslicedPlace(self.baseline, batch, time.monotonic() + self._seconds_for_batch)
        return None

    def best_and_worst(self, progress: Progress, *, keep_time_for_target: bool) -> list[Case]:
        """Find the best and worst place after each own result, and prove as many as time allows."""
        cases = self.question.cases
        extremes = {(own, end): self._without_solver(cases[own], end) for own in cases for end in End}
        unproven = [key for key, extreme in extremes.items() if not extreme.exact]
        kept = _SHARES_KEPT_FOR_A_TARGET if keep_time_for_target else 0
        for done, (own, end) in enumerate(unproven):
            left = len(unproven) - done
            progress(len(extremes) - left, len(extremes))
            share = min(1, _SHARES_FOR_A_PROOF / (left + kept))
            extremes[own, end] = self._with_solver(cases[own], end, extremes[own, end].bound, share)
        progress(len(extremes), len(extremes))
        return [Case(own, best=extremes[own, End.BEST], worst=extremes[own, End.WORST]) for own in cases]

    def extreme(self, end: End) -> Extreme:
        """The best or the worst place whatever the own result, proven if time allows."""
        return self._with_solver({}, end, self._without_solver({}, end).bound, share=0.5)

    def cases_at_a_glance(self) -> list[Case]:
        """The places after each own result, as far as the batch and the points show them."""
        return [
            Case(own, self._without_solver(condition, End.BEST), self._without_solver(condition, End.WORST))
            for own, condition in self.question.cases.items()
        ]

    def find_scenario(
        self, condition: Condition, target: int, *, missed: bool, outside: Sequence[Combination] = ()
    ) -> Scenario | None:
        """Find a scenario that misses the target, or one that reaches it. None proves that there is none.

        The condition must hold in it, and none of the combinations that it is to be `outside`.
        `OutOfTimeError` says that it could be neither found nor ruled out.
        """
        if sliced := self.sliced:
            mask = sliced.batch.under(condition)
            for combination in outside:
                mask &= sliced.algebra.outside(combination)
            missing = sliced.missing(target)
            mask &= missing if missed else missing ^ sliced.batch.full_mask
            if mask:
                return sliced.batch.scenario_in(first_bit(mask))
        if self.has_every_scenario:
            return None
        while True:
            for scenario, places in self._ranked_under(condition):
                if (places.last > target) == missed and not any(each.holds_in(scenario) for each in outside):
                    return scenario
            prover = self.prover_in_time()
            if not prover.rank_a_candidate(condition, outside, target, missed=missed, deadline=self.deadline):
                return None

    def value_ranges(self) -> Iterator[ValueRange]:
        """The least and the greatest value of each of the participant's tie-breaks, where they are proven."""
        for tiebreak in dict.fromkeys(self.question.order):
            if not tiebreak.orders_groups and declares_a_formula(tiebreak.rule):
                with suppress(OutOfTimeError):
                    yield self._value_range(tiebreak)

    @cached_property
    def prover(self) -> Prover | None:
        """The CP-SAT engine, or None without OR-Tools, as in a browser.

        It is loaded when first needed, since that takes longer than most answers.
        """
        try:
            from tiewise.analysis.whatif.cpsat import Prover
        except ImportError:
            self.lacks_solver = True
            return None
        return Prover(self.baseline, self._rank)

    def prover_in_time(self) -> Prover:
        """The same, but it raises `OutOfTimeError` if there is none, or no time is left to use it."""
        if time.monotonic() >= self.deadline or not self.prover:
            raise OutOfTimeError
        return self.prover

    @contextmanager
    def for_at_most(self, seconds: float) -> Iterator[None]:
        """Bring the deadline forward for work that is worth only a part of the time left."""
        deadline = self.deadline
        self.deadline = min(deadline, time.monotonic() + seconds)
        try:
            yield
        finally:
            self.deadline = deadline

    def _without_solver(self, condition: Condition, end: End) -> Extreme:
        """The best or worst place, as far as the batch and the points show it."""
        if sliced := self.sliced:
            bit = end.objective(sliced.first, sliced.last).first_least(sliced.batch.under(condition))
            if self._rank(sliced.batch.scenario_in(bit)) != sliced.places_in(bit):
                raise RuntimeError("the bit-sliced what-if disagrees with the ranking engine")
        if self.has_every_scenario:
            return self._furthest_ranked(condition, end, bound=None)
        by_points = ByPoints(self.baseline, condition, end)
        self._rank(by_points.greedy_scenario())
        return self._furthest_ranked(condition, end, by_points.bound())

    def _with_solver(self, condition: Condition, end: End, bound: int, share: float) -> Extreme:
        """The best or worst place, after the solver has had a share of the time left to tighten a bound."""
        known = self._furthest_ranked(condition, end, bound)
        if known.exact:
            return known
        with suppress(OutOfTimeError):
            prover = self.prover_in_time()
            now = time.monotonic()
            bound = prover.bound(condition, end, known, deadline=now + (self.deadline - now) * share)
        return self._furthest_ranked(condition, end, bound)

    def _furthest_ranked(self, condition: Condition, end: End, bound: int | None) -> Extreme:
        """The ranked scenario that goes furthest towards an end. With no bound, none can go further."""
        witness = min(self._ranked_under(condition), key=lambda ranked: end.objective(*ranked.places))
        place = witness.places.first if end is End.BEST else witness.places.last
        return Extreme(place, witness.scenario, bound=place if bound is None else bound)

    def _value_range(self, tiebreak: TieBreak) -> ValueRange:
        """An engine finds the results for each end, and the ranking engine works out their values."""
        question = self.question
        games = question.games_behind(tiebreak.rule, [question.number])
        if can_enumerate(question, games):
            scenarios = value_extremes(self.baseline, Enumeration(question, games), tiebreak)
        elif self.prover:
            scenarios = self.prover.value_extremes(tiebreak, self.deadline)
        else:
            raise OutOfTimeError
        fields = (with_scenario(self.baseline.drawn, scenario) for scenario in scenarios)
        least, most = (Applied(field, tiebreak).working(question.number).exact for field in fields)
        return ValueRange(tiebreak, least, most)

    def _rank(self, scenario: Scenario) -> Span:
        """Run the ranking engine on a scenario, and keep it as a possible witness."""
        places = self.question.places_after(scenario)
        self._ranked.append(_RankedScenario(scenario, places))
        return places

    def _ranked_under(self, condition: Condition) -> list[_RankedScenario]:
        return [
            ranked
            for ranked in self._ranked
            if all(ranked.scenario[game] in allowed for game, allowed in condition.items())
        ]


def has_only_formulas(question: Question) -> bool:
    """Whether every entry of the list declares a formula."""
    return all(declares_a_formula(tiebreak.rule) for tiebreak in question.order)
