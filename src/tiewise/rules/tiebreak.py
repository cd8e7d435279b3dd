"""One entry of a tie-break list."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tiewise.rules.cards import Card
from tiewise.rules.definition import Depends, GroupRule, Rule, TermKind, ValueRule
from tiewise.rules.field import Field
from tiewise.rules.modifiers import PLAIN, Modifiers
from tiewise.rules.rule_set import Rules
from tiewise.rules.working import Working
from tiewise.wording import Message, Name

# The prefix that TRF gives a tie-break outside C.07.
UNIDENTIFIED = "OTHER_"
SCORE_NAMES = {"MP": Name("name.on_MP"), "GP": Name("name.on_GP")}


class TieBreak(NamedTuple):
    """One entry of a list: a definition with its modifiers, such as `BH/C1`."""

    rule: Rule
    modifiers: Modifiers = PLAIN
    # One column of a published table may follow rules of its own.
    rules: Rules | None = None
    # Whether it stands for published values that cannot be recomputed.
    as_published: bool = False
    # Whether it is a ranking's column that nothing names. Its name is then the column's heading.
    goes_by_heading: bool = False

    @property
    def name(self) -> str:
        return self.rule.name

    @property
    def orders_groups(self) -> bool:
        return isinstance(self.rule, GroupRule)

    @property
    def lowest_first(self) -> bool:
        return isinstance(self.rule, ValueRule) and self.rule.lowest_first != self.modifiers.reverse

    @property
    def follows_unplayed_rules(self) -> bool:
        return isinstance(self.rule, ValueRule) and Depends.UNPLAYED_RULES in self.rule.depends

    @property
    def is_identified(self) -> bool:
        return not (self.goes_by_heading or self.name.startswith(UNIDENTIFIED))

    @property
    def code(self) -> str:
        modifiers = self.modifiers
        parts = [f"{self.name}:{modifiers.score}" if modifiers.score else self.name]
        if modifiers.cut.high:
            parts.append(f"M{modifiers.cut.high}")
        elif modifiers.cut.low:
            parts.append(f"C{modifiers.cut.low}")
        if modifiers.limit:
            parts.append(f"L{modifiers.limit:+}")
        if modifiers.fore:
            parts.append("F")
        if modifiers.forfeits:
            parts.append("P")
        if modifiers.divisor:
            parts.append(f"K{modifiers.divisor}")
        if modifiers.reverse:
            parts.append("R")
        return "/".join(parts)

    @property
    def short_code(self) -> str:
        return self.code.removeprefix(UNIDENTIFIED)

    @property
    def label(self) -> Name:
        """The name in words, with its options."""
        if not self.is_identified:
            return Name("name.column", header=self.short_code)
        name, cut = Name(self.rule.title or f"name.{self.name}"), self.modifiers.cut
        if cut.high:
            name = Name("name.median", name=name, count=cut.high)
        elif cut.low and isinstance(self.rule, ValueRule) and self.rule.weights:
            name = Name("name.cut_of_product", name=name, count=cut.low)
        elif cut.low:
            name = Name("name.cut", name=name, count=cut.low)
        details = _details(self.modifiers)
        return Name("name.detailed", name=name, details=details) if details else name

    @property
    def meaning(self) -> Message:
        return Message(f"about.{self.name}")

    def under(self, rules: Rules | None) -> "TieBreak":
        return self._replace(rules=rules)

    def counting_forfeits(self, counted: bool = True) -> "TieBreak":
        return self._replace(modifiers=self.modifiers._replace(forfeits=counted))

    def rating_unrated_as(self, rating: int | None) -> "TieBreak":
        return self._replace(modifiers=self.modifiers._replace(unrated=rating))


def published_column(
    header: str, values: Mapping[int, Fraction], named: TieBreak | None, *, lowest_first: bool = False
) -> TieBreak:
    """An entry that ranks by a column as it is printed, under the name that the source gives it."""

    def as_printed(field: Field, card: Card, modifiers: Modifiers) -> Working:
        value = values.get(card.number)
        return Working(value, 1, summary=Message("total.given", value=value))

    rule = ValueRule(
        name=named.name if named else UNIDENTIFIED + header,
        article="",
        compute=as_printed,
        depends=Depends.NO_RESULT,
        layout=TermKind.AMOUNTS,
        lowest_first=lowest_first != (named is not None and named.modifiers.reverse),
    )
    return TieBreak(rule, named.modifiers if named else PLAIN, as_published=True)


def headed_column(header: str, *, lowest_first: bool) -> TieBreak:
    """An entry for a ranking's column that nothing names, and whose code is its heading."""
    column = published_column(header, {}, None, lowest_first=lowest_first)
    return column._replace(rule=replace(column.rule, name=header), goes_by_heading=True)


def _details(modifiers: Modifiers) -> list[Message]:
    details: list[Message] = []
    if modifiers.score:
        details.append(SCORE_NAMES[modifiers.score])
    if modifiers.limit:
        details.append(Message("name.limit", limit=Fraction(modifiers.limit, 2)))
    if modifiers.fore:
        details.append(Message("name.fore"))
    if modifiers.forfeits:
        details.append(Message("name.forfeits"))
    if modifiers.divisor:
        details.append(Message("name.divisor", divisor=modifiers.divisor))
    if modifiers.reverse:
        details.append(Message("name.reverse"))
    return details
