"""One entry of a list, applied to one field."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from tiewise.rules.applicability import is_by_match
from tiewise.rules.cards import Amount
from tiewise.rules.definition import GroupRule, TeamScore, ValueRule
from tiewise.rules.field import Field, by_match
from tiewise.rules.groups import Group, Ordering, split_by
from tiewise.rules.points import PTS
from tiewise.rules.registry import rules_for
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import Working


class Applied:
    """An entry of the list on one field. It works a value out when first asked, so only ties cost time."""

    def __init__(self, field: Field, tiebreak: TieBreak) -> None:
        """`field` is on the primary score; `self.field` is on the score and the rules of this entry."""
        self.tiebreak = tiebreak
        self.field = _on_its_score(field, tiebreak).under(rules_for(tiebreak, field.rules))
        if is_by_match(field.event, self.field.rules, tiebreak):
            self.field = by_match(self.field)
        self._values: dict[int, Amount | None] = {}

    def check(self) -> None:
        """Refuse now a tie-break that this event cannot have, whether or not a tie will need it."""
        if not self.tiebreak.orders_groups:
            self.working(next(iter(self.field.cards)))

    def working(self, number: int) -> Working:
        return self._value_rule.compute(self.field, self.field.cards[number], self.tiebreak.modifiers)

    def values(self, numbers: Group) -> Mapping[int, Amount | None]:
        """Some participants' values by number, in the unit of the working. It may hold others besides."""
        if self.tiebreak.rule is PTS:
            # Everybody's score is needed, and the cards have it already.
            return {number: self.field.cards[number].total for number in numbers}
        compute, field, modifiers = self._value_rule.compute, self.field, self.tiebreak.modifiers
        for number in numbers:
            if number not in self._values:
                self._values[number] = compute(field, field.cards[number], modifiers).value
        return self._values

    def exact_values(self, numbers: Group) -> list[Fraction | None]:
        """The same in points, in the order of `numbers`."""
        values, unit = self.values(numbers), self.working(numbers[0]).unit
        # A column has few different values, and making a fraction is slow.
        exact = {value: Fraction(value, unit) for value in set(values.values()) if value is not None}
        return [None if (value := values[number]) is None else exact[value] for number in numbers]

    def order(self, group: Group) -> Ordering:
        """Split a tied group by this entry."""
        rule = self.tiebreak.rule
        if isinstance(rule, GroupRule):
            return rule.order(self.field, group, self.tiebreak.modifiers)
        if rule.proviso and not rule.proviso.holds(self.field, group):
            return Ordering([group], skipped=True)
        return Ordering(split_by(group, self.values(group), lowest_first=self.tiebreak.lowest_first))

    @property
    def _value_rule(self) -> ValueRule:
        assert isinstance(self.tiebreak.rule, ValueRule), "a group tie-break has no value"
        return self.tiebreak.rule


def _on_its_score(field: Field, tiebreak: TieBreak) -> Field:
    """The field on the score that an entry works on: the primary, unless it names another (Art. 13)."""
    if field.score is None:
        return field
    match tiebreak.rule.team_score:
        case TeamScore.AS_LISTED:
            return field.on(tiebreak.modifiers.score)
        case TeamScore.MATCH_POINTS:
            return field.on("MP")
        case TeamScore.GAME_POINTS:
            return field.on("GP")
        case TeamScore.SECONDARY:
            return field.other
