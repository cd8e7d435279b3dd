"""One participant's place as an expression: who is ahead, and who is level, after the whole list."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tiewise.analysis.whatif import groups
from tiewise.analysis.whatif.algebra import Expr, Truth
from tiewise.analysis.whatif.answer import Scenario
from tiewise.analysis.whatif.groups import Comparison, Level
from tiewise.analysis.whatif.trials import Effects, Trials
from tiewise.analysis.whatif.values import Values, is_modelled
from tiewise.model.games import Game
from tiewise.rules.applying import Applied
from tiewise.rules.definition import Depends, GroupFormula, GroupRule, Rule, ValueRule
from tiewise.rules.groups import Group
from tiewise.rules.points import POINTS
from tiewise.rules.tiebreak import TieBreak

Holds = Callable[[Truth], bool]


class _Open(NamedTuple):
    """An entry of the list that the model only bounds."""

    level: Level
    comparison: Comparison


class _Rivals(NamedTuple):
    """How many are sure to have more points, and who can end on the same points or either side."""

    out_of_reach: int
    within_reach: list[int]


class Places(Values):
    """Where it is not exact, the model allows more than can happen, never less, and `learn` narrows it.

    So its bounds always hold, and a place is exact only once the engine has given it too.
    """

    def __init__(self, trials: Trials) -> None:
        super().__init__(trials)
        self.question = trials.question
        self._open: dict[int, _Open] = {}
        rivals = self._rivals()
        level: Level = dict.fromkeys(rivals.within_reach, self.true)
        ahead: list[Truth] = []
        among = self.question.among
        for position, tiebreak in enumerate(self.question.order):
            above, below = self._comparison(position, tiebreak, level)
            ahead += [self.all_of(level[rival], above[rival]) for rival in level if rival in among]
            level = {rival: self.all_of(level[rival], ~above[rival], ~below[rival]) for rival in level}
        self.first: Expr = self.integer(1 + rivals.out_of_reach + sum(ahead))
        self.last: Expr = self.integer(self.first + sum(level[rival] for rival in level if rival in among))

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

    def _rivals(self) -> _Rivals:
        question = self.question
        others = [number for number in question.field.cards if number != question.number]
        if question.order[0] != POINTS:
            return _Rivals(0, others)

        def points(number: int) -> Effects:
            return self.trials.effects(number, lambda field: field.cards[number].total)

        own, theirs = points(question.number), {number: points(number) for number in others}
        return _Rivals(
            out_of_reach=sum(each.least > own.most for n, each in theirs.items() if n in question.among),
            within_reach=[
                n for n, each in theirs.items() if each.least <= own.most and each.most >= own.least
            ],
        )

    def _comparison(self, position: int, tiebreak: TieBreak, level: Level) -> Comparison:
        rule = tiebreak.rule
        if not is_modelled(rule):
            comparison = groups.unknown(self, level)
            # The solver must choose these results, since they may matter.
            for game in self._games_behind(rule, [self.question.number, *level]):
                self.result(game)
        elif isinstance(rule, ValueRule):
            return self._by_value(tiebreak, level)
        elif rule.formula is GroupFormula.MINI_TABLE:
            return groups.mini_table(self, tiebreak, level)
        else:
            comparison = groups.direct_encounter(self, tiebreak, level)
        self._open[position] = _Open(level, comparison)
        return comparison

    def _by_value(self, tiebreak: TieBreak, level: Level) -> Comparison:
        own = self.value(tiebreak, self.question.number)
        higher, lower = {}, {}
        for rival in level:
            value = self.value(tiebreak, rival)
            theirs, ours = value.numerator * own.divisor, own.numerator * value.divisor
            higher[rival], lower[rival] = self.exceeds(theirs, ours), self.exceeds(ours, theirs)
        return Comparison(above=lower, below=higher) if tiebreak.lowest_first else Comparison(higher, lower)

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
            return [self.result(game)[scenario[game]] for game in self._games_behind(rule, numbers)]

        if isinstance(rule, ValueRule) and rule.proviso is None:
            for rival in wrong:
                self.model.add_bool_and(facts[rival]).only_enforce_if(same_results([player, rival]))
        else:
            same_group = [truth if rival in facts else ~truth for rival, truth in entry.level.items()]
            every_fact = [truth for truths in facts.values() for truth in truths]
            self.model.add_bool_and(every_fact).only_enforce_if(same_group + same_results([player, *facts]))

    def _games_behind(self, rule: Rule, numbers: Iterable[int]) -> list[Game]:
        members = set(numbers)
        if isinstance(rule, GroupRule) and rule.meetings:
            return [game for game in self.question.games if game.white in members and game.black in members]
        return self.question.games_behind(
            rule.depends if isinstance(rule, ValueRule) else Depends.OWN_RESULTS, members
        )
