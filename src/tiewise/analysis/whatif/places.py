"""One participant's place as an expression: who is ahead, and who is level, after the whole list."""

from __future__ import annotations

from collections.abc import Callable
from math import lcm
from typing import NamedTuple

from tiewise.analysis.whatif.algebra import Expr, Truth
from tiewise.analysis.whatif.scenarios import Scenario
from tiewise.analysis.whatif.values import Trials, Values
from tiewise.rules.encounter import meetings
from tiewise.rules.ranking import split_group
from tiewise.rules.registry import definition
from tiewise.rules.tiebreak import POINTS, TieBreak


class _Encounter(NamedTuple):
    """For each rival: whether they are in the tied group, and whether it puts them above or below."""

    level: dict[int, Truth]
    above: dict[int, Truth]
    below: dict[int, Truth]


class Places(Values):
    """Exact but for direct encounter, which is bounded here and learnt from the engine group by group."""

    def __init__(self, trials: Trials) -> None:
        super().__init__(trials)
        self.question = question = trials.question
        self.encounters: dict[int, _Encounter] = {}
        out_of_reach, rivals = self._rivals()
        level: dict[int, Truth] = dict.fromkeys(rivals, self.true)
        ahead: list[Truth] = []
        for position, tiebreak in enumerate(question.order):
            if definition(tiebreak).order:
                _, above, below = self.encounters[position] = self._encounter(tiebreak, level)
            else:
                above, below = self._comparison(tiebreak, rivals)
            ahead += [self.all_of(level[rival], above[rival]) for rival in rivals]
            level = {rival: self.all_of(level[rival], ~above[rival], ~below[rival]) for rival in rivals}
        self.first: Expr = self.integer(1 + out_of_reach + sum(ahead))
        self.last: Expr = self.integer(self.first + sum(level.values()))

    def learn(self, scenario: Scenario, holds: Callable[[Truth], bool]) -> bool:
        """Correct the first direct encounter that a solution got wrong. False if there is none."""
        question, field = self.question, self.question.played(scenario)
        group = list(field.cards)
        for position, tiebreak in enumerate(question.order):
            parts = split_group(field, tiebreak, group)
            own = next(at for at, part in enumerate(parts) if question.number in part)
            if encounter := self.encounters.get(position):
                facts = [
                    truth if applies else ~truth
                    for at, part in enumerate(parts)
                    for rival in part
                    if rival != question.number
                    for truth, applies in (
                        (encounter.above[rival], at < own),
                        (encounter.below[rival], at > own),
                    )
                ]
                if not all(map(holds, facts)):
                    members = [
                        truth if rival in group else ~truth for rival, truth in encounter.level.items()
                    ]
                    inside = [game for game in question.games if game.white in group and game.black in group]
                    results = [self.result(game)[scenario[game]] for game in inside]
                    self.model.add_bool_and(facts).only_enforce_if(members + results)
                    return True
            group = parts[own]
        return False

    def _rivals(self) -> tuple[int, list[int]]:
        """How many are sure to have more points, and who can end on the same points or either side."""
        question = self.question
        others = [number for number in question.field.cards if number != question.number]
        if question.order[0] != POINTS:
            return 0, others

        def span(number: int) -> tuple[int, int]:
            return self.trials.span(number, lambda field: field.cards[number].total)

        least, most = span(question.number)
        spans = {number: span(number) for number in others}
        rivals = [number for number, (low, high) in spans.items() if low <= most and high >= least]
        return sum(low > most for low, _ in spans.values()), rivals

    def _comparison(self, tiebreak: TieBreak, rivals: list[int]) -> tuple[dict[int, Truth], dict[int, Truth]]:
        own = self.value(tiebreak, self.question.number)
        higher, lower = {}, {}
        for rival in rivals:
            value = self.value(tiebreak, rival)
            theirs, ours = value.numerator * own.divisor, own.numerator * value.divisor
            higher[rival], lower[rival] = self.exceeds(theirs, ours), self.exceeds(ours, theirs)
        return (lower, higher) if definition(tiebreak).lowest_first != tiebreak.reverse else (higher, lower)

    def _encounter(self, tiebreak: TieBreak, level: dict[int, Truth]) -> _Encounter:
        """Art. 6 separates nobody unless all have met (6.2) or one member is sure to lead (6.3)."""
        field, player = self.trials.drawn.under(tiebreak.rules), self.question.number
        member = {**level, player: self.true}
        met = {number: meetings(field, number, frozenset(member), tiebreak) for number in member}
        unit = lcm(*(len(games) for opponents in met.values() for games in opponents.values()))
        size = self.integer(sum(member.values()))
        scores, missing = {}, {}
        for number, opponents in met.items():
            means = {
                other: sum(self.points_in(number, index) for index in games) * (unit // len(games))
                for other, games in opponents.items()
            }
            scores[number] = self.integer(
                sum(self.choose(member[other], mean) for other, mean in means.items())
            )
            missing[number] = size - 1 - sum(member[other] for other in opponents)
        all_met = self.all_of(
            *(~self.all_of(member[number], self.exceeds(missing[number], 0)) for number in member)
        )
        leads, others_best = (
            {number: self.truth() for number in member},
            self.between(0, len(member) * field.scale.win * unit),
        )
        leader = self.exceeds(sum(leads.values()), 0)
        self.model.add_at_most_one(leads.values())
        if field.event.round_robin or field.rules.encounter_only_if_all_met:
            self.model.add_bool_and(~leader)
        for number, truth in leads.items():
            self.model.add_implication(truth, member[number])
            self.require(scores[number] + missing[number] * field.scale.loss * unit > others_best, truth)
            best = scores[number] + missing[number] * field.scale.win * unit
            self.require(best <= others_best, leader, member[number], ~truth)
        higher = {
            rival: self.all_of(level[rival], all_met, self.exceeds(scores[rival], scores[player]))
            for rival in level
        }
        lower = {
            rival: self.all_of(level[rival], all_met, self.exceeds(scores[player], scores[rival]))
            for rival in level
        }
        above, below = ({rival: self.truth() for rival in level} for _ in range(2))
        separates = ~self.all_of(~leader, *(~truth for truth in (*higher.values(), *lower.values())))
        for rival in level:
            self.model.add_at_most_one(above[rival], below[rival], ~separates)
            self.model.add_bool_or(~higher[rival], above[rival])
            self.model.add_bool_or(~lower[rival], below[rival])
            self.model.add_bool_or(~leads[rival], above[rival])
            self.model.add_bool_or(~leads[player], ~level[rival], below[rival])
        return _Encounter(level, above, below)
