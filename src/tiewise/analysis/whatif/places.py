"""One participant's place as an expression: who is ahead, and who is level, after the whole list."""

from __future__ import annotations

from abc import ABC, abstractmethod

from tiewise.analysis.whatif import groups
from tiewise.analysis.whatif.algebra import Expr, Truth
from tiewise.analysis.whatif.groups import Comparison, Level
from tiewise.analysis.whatif.reach import rivals_of
from tiewise.analysis.whatif.values import Values, is_modelled
from tiewise.rules.definition import GroupFormula, ValueRule
from tiewise.rules.tiebreak import TieBreak


class Places(ABC):
    """`first` and `last` are the places taken or shared."""

    def __init__(self, values: Values) -> None:
        self.values, self.question = values, values.trials.question
        algebra, among = values.algebra, self.question.among
        rivals = rivals_of(values.trials)
        level: Level = dict.fromkeys(rivals.within_reach, algebra.true)
        ahead: list[Truth] = []
        for position, tiebreak in enumerate(self.question.order):
            if not level:
                break
            above, below = self._comparison(position, tiebreak, level)
            ahead += [algebra.all_of(level[rival], above[rival]) for rival in level if rival in among]
            level = {rival: algebra.all_of(level[rival], ~above[rival], ~below[rival]) for rival in level}
            level = {rival: truth for rival, truth in level.items() if not algebra.is_never(truth)}
        sharing = [truth for rival, truth in level.items() if rival in among]
        self.first: Expr = algebra.integer(1 + rivals.out_of_reach + algebra.total(ahead))
        self.last: Expr = algebra.integer(self.first + algebra.total(sharing))

    @abstractmethod
    def without_a_formula(self, position: int, tiebreak: TieBreak, level: Level) -> Comparison:
        """For an entry whose effect only the ranking engine can tell."""

    def _comparison(self, position: int, tiebreak: TieBreak, level: Level) -> Comparison:
        rule = tiebreak.rule
        if isinstance(rule, ValueRule) and is_modelled(rule):
            return self._by_value(tiebreak, level)
        if rule.formula is GroupFormula.MINI_TABLE:
            return groups.mini_table(self.values, tiebreak, level)
        return self.without_a_formula(position, tiebreak, level)

    def _by_value(self, tiebreak: TieBreak, level: Level) -> Comparison:
        algebra, own = self.values.algebra, self.values.value(tiebreak, self.question.number)
        higher, lower = {}, {}
        for rival in level:
            value = self.values.value(tiebreak, rival)
            theirs, ours = value.numerator * own.divisor, own.numerator * value.divisor
            higher[rival], lower[rival] = algebra.exceeds(theirs, ours), algebra.exceeds(ours, theirs)
        return Comparison(above=lower, below=higher) if tiebreak.lowest_first else Comparison(higher, lower)
