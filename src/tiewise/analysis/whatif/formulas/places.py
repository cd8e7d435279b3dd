"""One participant's place as an expression: who is ahead, and who is still tied, after the whole list."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from tiewise.analysis.whatif.by_points import Rivals, rivals_of
from tiewise.analysis.whatif.formulas.algebra import Expr, Truth
from tiewise.analysis.whatif.formulas.values import ValueFormulas, declares_a_formula
from tiewise.analysis.whatif.question import Baseline
from tiewise.model.regulations import Playoff
from tiewise.rules.applying import Applied
from tiewise.rules.definition import GroupFormula, GroupRule, ValueRule
from tiewise.rules.field import Field
from tiewise.rules.groups import PositionsByOpponent
from tiewise.rules.ranking import playoffs_after
from tiewise.rules.tiebreak import TieBreak

# For each rival: whether they are in the group that is still tied with the participant.
Tied = Mapping[int, Truth]


class Comparison(NamedTuple):
    """For each rival: whether one tie-break puts them above the participant, or below."""

    above: dict[int, Truth]
    below: dict[int, Truth]


class PlaceFormula(ABC):
    """The `first` and `last` of the places that the participant takes or shares, as expressions.

    It goes down the list, and each entry puts some of the rivals who are still tied above or below.
    An engine's subclass says what to do with an entry that has no exact formula. A play-off takes its
    group out of the rest of the list, and `has_playoff` is whether that leaves the participant's place open.
    """

    def __init__(self, baseline: Baseline, values: ValueFormulas) -> None:
        self.baseline = baseline
        self.question = baseline.question
        self.algebra = algebra = values.algebra
        self.values = values
        question, among, rivals = self.question, self.question.among, rivals_of(baseline)
        # Those who count towards a place: within a category, or in the whole field for a play-off.
        counted = question.field.cards.keys() - question.excluded if question.playoffs else among
        tied: Tied = dict.fromkeys(rivals.undecided, algebra.true)
        ahead: list[tuple[int, Truth]] = []
        in_playoff: list[Truth] = []
        for position, tiebreak in enumerate(question.order):
            if not tied:
                break
            above, below = self._compare(position, tiebreak, tied)
            ahead += [
                (rival, algebra.all_of(tied[rival], above[rival])) for rival in tied if rival in counted
            ]
            tied = {rival: algebra.all_of(tied[rival], ~above[rival], ~below[rival]) for rival in tied}
            for playoff in playoffs_after(position, question.order, question.playoffs):
                is_due = self._is_due(playoff, self._span(counted, rivals, ahead, tied))
                in_playoff += [algebra.all_of(tied[rival], is_due) for rival in tied if rival in among]
                tied = {rival: algebra.all_of(tied[rival], ~is_due) for rival in tied}
            tied = {rival: truth for rival, truth in tied.items() if not algebra.is_never(truth)}
        first, last = self._span(among, rivals, ahead, tied)
        self.first: Expr = first
        self.last: Expr = algebra.stored(last + algebra.total(in_playoff)) if in_playoff else last
        self.has_playoff: Truth = algebra.exceeds(algebra.total(in_playoff), 0)

    @abstractmethod
    def compare_by_cases(self, position: int, tiebreak: TieBreak, tied: Tied) -> Comparison:
        """Compare by an entry whose effect only the ranking engine can tell, such as direct encounter."""

    def could_separate(self, tiebreak: TieBreak, tied: Tied) -> Truth:
        """Whether an entry may part the group. It is false only where it is sure to leave it as it is."""
        algebra = self.algebra
        size = algebra.stored(1 + algebra.total(list(tied.values())))
        if tiebreak.rule.formula not in (GroupFormula.DIRECT_ENCOUNTER, GroupFormula.BY_ARTICLE_6):
            return algebra.exceeds(size, 1)
        # Whether all have met (Art. 6.2) or one cannot be caught (6.3), the leader has more games within the
        # group than anybody else lacks. So the most games and the fewest add up to the size of the group.
        member = self.membership(tied)
        games = {
            number: algebra.total([member[other] for other in met])
            for number, met in self.meetings(tiebreak, member).items()
        }
        _, most_possible = algebra.limits(*games.values())
        fewest = algebra.least(
            [algebra.choose(member[number], count, most_possible) for number, count in games.items()]
        )
        most = -algebra.least([-algebra.choose(member[number], count) for number, count in games.items()])
        return ~algebra.exceeds(size, fewest + most)

    def membership(self, tied: Tied) -> dict[int, Truth]:
        """For each rival, and for the participant too: whether they are in the tied group."""
        return {**tied, self.question.number: self.algebra.true}

    def meetings(self, tiebreak: TieBreak, member: Mapping[int, Truth]) -> dict[int, PositionsByOpponent]:
        """For each possible member of the group: their games against the others that the entry counts."""
        rule, field = tiebreak.rule, Applied(self.baseline.drawn, tiebreak).field
        assert isinstance(rule, GroupRule) and rule.meetings is not None
        return {number: rule.meetings(field, number, member, tiebreak.modifiers) for number in member}

    def _span(
        self, among: Set[int], rivals: Rivals, ahead: Sequence[tuple[int, Truth]], tied: Tied
    ) -> tuple[Expr, Expr]:
        """The first and last places of the participant's tied group, counting only those `among`."""
        algebra = self.algebra
        surely_ahead = sum(rival in among for rival in rivals.surely_ahead)
        above = algebra.total([truth for rival, truth in ahead if rival in among])
        sharing = algebra.total([truth for rival, truth in tied.items() if rival in among])
        first = algebra.stored(1 + surely_ahead + above)
        return first, algebra.stored(first + sharing)

    def _is_due(self, playoff: Playoff, span: tuple[Expr, Expr]) -> Truth:
        """Whether a group with these first and last places has any of the play-off's (Art. 3.1)."""
        algebra, (first, last) = self.algebra, span
        return algebra.all_of(~algebra.exceeds(first, playoff.last), ~algebra.exceeds(playoff.first, last))

    def _compare(self, position: int, tiebreak: TieBreak, tied: Tied) -> Comparison:
        rule = tiebreak.rule
        if isinstance(rule, ValueRule) and declares_a_formula(rule):
            return self._compare_by_value(tiebreak, tied)
        if rule.formula is GroupFormula.MINI_TABLE:
            return self._compare_by_mini_table(tiebreak, tied)
        return self.compare_by_cases(position, tiebreak, tied)

    def _compare_by_value(self, tiebreak: TieBreak, tied: Tied) -> Comparison:
        own = self.values.value(tiebreak, self.question.number)
        higher, lower = {}, {}
        for rival in tied:
            value = self.values.value(tiebreak, rival)
            theirs, ours = value.numerator * own.divisor, own.numerator * value.divisor
            higher[rival] = self.algebra.exceeds(theirs, ours)
            lower[rival] = self.algebra.exceeds(ours, theirs)
        if tiebreak.lowest_first:
            return Comparison(above=lower, below=higher)
        return Comparison(above=higher, below=lower)

    def _compare_by_mini_table(self, tiebreak: TieBreak, tied: Tied) -> Comparison:
        """Compare by a table of the group's mutual games.

        It is exact, as each pair's part of the table comes from the ranking engine, for that pair alone.
        """
        algebra, player, member = self.algebra, self.question.number, self.membership(tied)

        def taken(number: int, other: int) -> Expr:
            def score_in(field: Field) -> int:
                (step,) = Applied(field, tiebreak).order([number, other]).steps
                return int(step.scores[number])

            return self.values.by_own_games(number, score_in)

        scores = {
            number: algebra.stored(sum(algebra.choose(member[other], taken(number, other)) for other in met))
            for number, met in self.meetings(tiebreak, member).items()
        }
        return Comparison(
            above={rival: algebra.exceeds(scores[rival], scores[player]) for rival in tied},
            below={rival: algebra.exceeds(scores[player], scores[rival]) for rival in tied},
        )
