"""The participant's place as a model for the solver."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import lcm
from typing import NamedTuple

from tiewise.analysis.whatif import groups
from tiewise.analysis.whatif.algebra import Truth
from tiewise.analysis.whatif.answer import Scenario
from tiewise.analysis.whatif.constraints import Constraints
from tiewise.analysis.whatif.groups import Comparison, Level
from tiewise.analysis.whatif.places import Places
from tiewise.analysis.whatif.trials import Trials
from tiewise.analysis.whatif.values import Values
from tiewise.rules.applying import Applied
from tiewise.rules.definition import GroupFormula, Rule, ValueRule
from tiewise.rules.fide.encounter import must_all_have_met
from tiewise.rules.groups import Group
from tiewise.rules.tiebreak import TieBreak

Holds = Callable[[Truth], bool]


class _Open(NamedTuple):
    """An entry of the list that the model only bounds."""

    level: Level
    comparison: Comparison


class BoundedPlaces(Places):
    """Where it is not exact, the model allows more than can happen, never less, and `learn` narrows it.

    So its bounds always hold, and a place is exact only once the engine has given it too.
    """

    def __init__(self, trials: Trials) -> None:
        self.algebra = Constraints(trials.question.options)
        self.model = self.algebra.model
        self._open: dict[int, _Open] = {}
        super().__init__(Values(trials, self.algebra))

    def without_a_formula(self, position: int, tiebreak: TieBreak, level: Level) -> Comparison:
        """Anyone may be above or below, until the engine has said otherwise."""
        comparison = Comparison(
            {rival: self.algebra.truth() for rival in level}, {rival: self.algebra.truth() for rival in level}
        )
        if tiebreak.rule.formula is GroupFormula.DIRECT_ENCOUNTER:
            separates = self._bound_direct_encounter(tiebreak, level, comparison)
        else:
            separates = groups.could_separate(self.values, tiebreak, level)
        for rival in level:
            self.model.add_at_most_one(comparison.above[rival], comparison.below[rival], ~separates)
        # The solver must choose these results, since they may matter.
        for game in self.question.games_behind(tiebreak.rule, [self.question.number, *level]):
            self.algebra.result(game)
        self._open[position] = _Open(level, comparison)
        return comparison

    def learn(self, scenario: Scenario, holds: Holds) -> bool:
        """Correct the first open entry that a solution got wrong. False if there is none."""
        question, field = self.question, self.question.played(scenario)
        group = list(field.cards)
        for position, tiebreak in enumerate(question.order):
            parts = Applied(field, tiebreak).order(group).parts
            if position in self._open:
                entry = self._open[position]
                facts = self._facts(entry.comparison, parts)
                wrong = [rival for rival, truths in facts.items() if not all(map(holds, truths))]
                if wrong:
                    self._teach(tiebreak.rule, entry, facts, wrong, scenario)
                    return True
            group = next(part for part in parts if question.number in part)
        return False

    def _facts(self, comparison: Comparison, parts: list[Group]) -> dict[int, list[Truth]]:
        """For each rival in the group: where the engine has put them."""
        own = next(position for position, part in enumerate(parts) if self.question.number in part)
        facts = {}
        for position, part in enumerate(parts):
            for rival in part:
                if rival != self.question.number:
                    above, below = comparison.above[rival], comparison.below[rival]
                    facts[rival] = [above if position < own else ~above, below if position > own else ~below]
        return facts

    def _teach(
        self, rule: Rule, entry: _Open, facts: dict[int, list[Truth]], wrong: list[int], scenario: Scenario
    ) -> None:
        """The facts hold whenever all that they depend on is as in this scenario."""
        player = self.question.number

        def same_results(numbers: Iterable[int]) -> list[Truth]:
            return [
                self.algebra.result(game)[scenario[game]]
                for game in self.question.games_behind(rule, numbers)
            ]

        if isinstance(rule, ValueRule) and rule.proviso is None:
            for rival in wrong:
                self.model.add_bool_and(facts[rival]).only_enforce_if(same_results([player, rival]))
        else:
            same_group = [truth if rival in facts else ~truth for rival, truth in entry.level.items()]
            every_fact = [truth for truths in facts.values() for truth in truths]
            self.model.add_bool_and(every_fact).only_enforce_if(same_group + same_results([player, *facts]))

    def _bound_direct_encounter(self, tiebreak: TieBreak, level: Level, comparison: Comparison) -> Truth:
        """Whether Art. 6 separates anybody: all have met (6.2), or one member is sure to lead (6.3).

        What its repetitions on smaller groups do is learnt from the engine.
        """
        algebra, player = self.algebra, self.question.number
        field = Applied(self.values.trials.drawn, tiebreak).field
        member = {**level, player: algebra.true}
        met = groups.meetings(self.values, tiebreak, member)
        # Several games against one opponent enter as their average, which this unit keeps whole.
        unit = lcm(*(len(games) for opponents in met.values() for games in opponents.values()))
        size = algebra.integer(sum(member.values()))
        scores, missing = {}, {}
        for number, opponents in met.items():
            means = {
                other: sum(self.values.points_in(number, position, field.score) for position in games)
                * (unit // len(games))
                for other, games in opponents.items()
            }
            scores[number] = algebra.integer(
                sum(algebra.choose(member[other], mean) for other, mean in means.items())
            )
            missing[number] = size - 1 - sum(member[other] for other in opponents)
        all_met = algebra.all_of(
            *(~algebra.all_of(member[number], algebra.exceeds(missing[number], 0)) for number in member)
        )

        # Art. 6.3: a leader's worst score beats the best of everybody else.
        leads = {number: algebra.truth() for number in member}
        others_best = algebra.between(0, len(member) * field.scale.win * unit)
        has_leader = algebra.exceeds(sum(leads.values()), 0)
        self.model.add_at_most_one(leads.values())
        if must_all_have_met(field):
            self.model.add_bool_and(~has_leader)
        for number, is_leader in leads.items():
            self.model.add_implication(is_leader, member[number])
            algebra.require(
                scores[number] + missing[number] * field.scale.loss * unit > others_best, is_leader
            )
            best = scores[number] + missing[number] * field.scale.win * unit
            algebra.require(best <= others_best, has_leader, member[number], ~is_leader)

        # Art. 6.2: with every pair met, a higher score ranks higher.
        higher, lower = {}, {}
        for rival in level:
            higher[rival] = algebra.all_of(
                level[rival], all_met, algebra.exceeds(scores[rival], scores[player])
            )
            lower[rival] = algebra.all_of(
                level[rival], all_met, algebra.exceeds(scores[player], scores[rival])
            )
        separates = ~algebra.all_of(~has_leader, *(~truth for truth in (*higher.values(), *lower.values())))
        for rival in level:
            above, below = comparison.above[rival], comparison.below[rival]
            self.model.add_bool_or(~higher[rival], above)
            self.model.add_bool_or(~lower[rival], below)
            self.model.add_bool_or(~leads[rival], above)
            self.model.add_bool_or(~leads[player], ~level[rival], below)
        return separates
