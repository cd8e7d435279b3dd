"""What a published column is said to be: by its legend or heading, or else by the stated list.

It is said exactly (`ExactClaim`), without the options (`VagueClaim`), or not at all (`BlankClaim`).
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from tiewise.analysis.fit.candidates import usual_codes
from tiewise.model.choices import Switch
from tiewise.model.errors import TiewiseError
from tiewise.model.notices import Severity
from tiewise.model.source import PublishedColumn
from tiewise.rules.applicability import Lack, for_event, lack
from tiewise.rules.event import Event
from tiewise.rules.fide.ratings import ARO
from tiewise.rules.field import Field
from tiewise.rules.lists import parse_list
from tiewise.rules.registry import RULE_SETS, is_foreign, rules_for
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak

# No other tie-break of players comes near a rating.
_LOWEST_RATING_LIKE = 1000


class Expectations(NamedTuple):
    """What is stated of the whole table, and so bears on each of its columns."""

    # The stated list without the score. It is empty if nobody states one.
    listed: Sequence[TieBreak]
    # The disputed points on which either reading will do, as the regulations do not choose.
    open_switches: frozenset[Switch]
    # The user's own rules outrank an edition that a legend names.
    rules_are_users: bool


@dataclass(frozen=True, kw_only=True)
class Claim(ABC):
    """What one column is said to be, and so which tie-breaks it may be without being at fault."""

    column: PublishedColumn
    # The due rules, unless the column's legend or its entry of the list has an edition of its own.
    rules: Rules
    # Whether the legend names an edition, and the user does not overrule it.
    names_edition: bool
    expectations: Expectations

    @property
    @abstractmethod
    def codes(self) -> Sequence[TieBreak]:
        """The tie-breaks that are named, the likeliest first."""

    @property
    def stated(self) -> TieBreak | None:
        """The tie-break under the claimed rules, if it is stated with all its options."""
        return None

    @property
    def names_a_group_rule(self) -> bool:
        """Whether the column is said to be direct encounter, or another tie-break that orders a group."""
        return bool(self.codes) and self.codes[0].orders_groups

    def names(self, tiebreak: TieBreak) -> bool:
        """Whether this tie-break is named, whatever its options and rules."""
        return any(code.rule is tiebreak.rule for code in self.codes)

    def expects(self, tiebreak: TieBreak) -> bool:
        """Whether this tie-break, though not named, is so likely that a full match is proof enough."""
        return False

    def allows(self, tiebreak: TieBreak) -> bool:
        """Whether the column may be this tie-break: its code and its rules are both as claimed."""
        return self.is_under_its_rules(tiebreak) and self._allows_code(tiebreak)

    def is_under_its_rules(self, tiebreak: TieBreak) -> bool:
        """Whether the tie-break follows the claimed rules, apart from switches that are left open.

        A national tie-break is not C.07's, so it may treat unplayed rounds in any way.
        """
        if self.column.is_national:
            return True
        own, claimed = tiebreak.rules, self.under_its_rules(tiebreak).rules
        if own is None or claimed is None or own.rule_set is not claimed.rule_set:
            return own == claimed
        return own.choices.differences_from(claimed.choices).keys() <= self.expectations.open_switches

    def under_its_rules(self, tiebreak: TieBreak) -> TieBreak:
        """The same tie-break under the claimed rules."""
        return tiebreak.under(rules_for(tiebreak.under(None), self.rules))

    @abstractmethod
    def missing_data(self, field: Field) -> Lack | None:
        """Why the column cannot be recomputed from this source, if it cannot."""

    @abstractmethod
    def _allows_code(self, tiebreak: TieBreak) -> bool: ...


@dataclass(frozen=True, kw_only=True)
class ExactClaim(Claim):
    """One tie-break is named with its options, such as `BH/C1`."""

    tiebreak: TieBreak

    @property
    def codes(self) -> Sequence[TieBreak]:
        return [self.tiebreak]

    @property
    def stated(self) -> TieBreak:
        return self.under_its_rules(self.tiebreak)

    def missing_data(self, field: Field) -> Lack | None:
        return lack(field.event, field.rules, self.tiebreak)

    def _allows_code(self, tiebreak: TieBreak) -> bool:
        return tiebreak.code == self.tiebreak.code


@dataclass(frozen=True, kw_only=True)
class VagueClaim(Claim):
    """A caption names a tie-break and hides its options, or could mean any of several."""

    meanings: Sequence[TieBreak]

    @property
    def codes(self) -> Sequence[TieBreak]:
        return self.meanings

    def missing_data(self, field: Field) -> Lack | None:
        lacks = [lack(field.event, field.rules, code) for code in self.meanings]
        # The hidden options may include a rating that unrated players were given.
        return lacks[0] if all(lacks) and lacks[0] is not Lack.UNRATED else None

    def _allows_code(self, tiebreak: TieBreak) -> bool:
        if tiebreak.modifiers.forfeits:
            return False
        if self.meanings[0].modifiers.cut.low and not tiebreak.modifiers.cut.low:
            return False  # "cut", though it is not said by how many
        return self.names(tiebreak)


@dataclass(frozen=True, kw_only=True)
class BlankClaim(Claim):
    """No tie-break is named, as under a heading such as TB1. Any of the due rulebook will do."""

    # The commonest tie-breaks for this kind of event.
    usual: Sequence[TieBreak]

    @property
    def codes(self) -> Sequence[TieBreak]:
        return ()

    def expects(self, tiebreak: TieBreak) -> bool:
        is_likely = any(code.code == tiebreak.code for code in (*self.expectations.listed, *self.usual))
        # A column of one number throughout would match too many.
        varies = tiebreak.orders_groups or len(set(self.column.values.values())) > 1
        return is_likely and varies and self.allows(tiebreak)

    def missing_data(self, field: Field) -> Lack | None:
        values = sorted(self.column.values.values())
        looks_like_ratings = bool(values) and values[len(values) // 2] > _LOWEST_RATING_LIKE
        if looks_like_ratings and lack(field.event, field.rules, TieBreak(ARO)) is Lack.RATINGS:
            return Lack.RATINGS
        return None

    def _allows_code(self, tiebreak: TieBreak) -> bool:
        return not tiebreak.modifiers.forfeits and not is_foreign(tiebreak.name, self.rules.rule_set)


def claim_of(
    field: Field, column: PublishedColumn, expectations: Expectations, listed: TieBreak | None
) -> Claim:
    """What a column is said to be. `listed` is the entry of the stated list that it is found to print."""
    legend, rules = column.legend, field.rules
    edition = legend.edition if legend and not expectations.rules_are_users else None
    if edition and RULE_SETS[edition].choices != rules.rule_set.choices:
        rules = rules.carried_to(RULE_SETS[edition])
    if listed:
        caption, rules = (
            Caption([for_event(field.event, listed)], states_options=True),
            listed.rules or rules,
        )
    else:
        caption = read_caption(field.event, column, rules)
    common = _Common(column=column, rules=rules, names_edition=bool(edition), expectations=expectations)
    if not caption.codes:
        return BlankClaim(usual=usual_codes(field), **common)
    if len(caption.codes) == 1 and caption.states_options:
        return ExactClaim(tiebreak=caption.codes[0], **common)
    return VagueClaim(meanings=caption.codes, **common)


class _Common(TypedDict):
    """The fields that every kind of claim has."""

    column: PublishedColumn
    rules: Rules
    names_edition: bool
    expectations: Expectations


class Caption(NamedTuple):
    """The tie-breaks that a column's words may mean, and whether those words give the options too."""

    codes: list[TieBreak]
    states_options: bool


def read_caption(event: Event, column: PublishedColumn, rules: Rules) -> Caption:
    """What a column's legend or heading says that it is."""
    legend = column.legend
    if legend is None:
        return Caption([], states_options=False)
    codes, is_ambiguous = [], False
    for written in legend.codes:
        with suppress(TiewiseError):  # a heading that names no tie-break claims nothing
            parsed = parse_list(written, rules.rule_set)
            is_ambiguous |= any(notice.severity is Severity.CAUTION for notice in parsed.notices)
            codes += [for_event(event, tiebreak) for tiebreak in parsed.tiebreaks]
    # A typed heading states its options unless its words are ambiguous.
    return Caption(codes, states_options=not legend.vague or (column.is_headed_by_name and not is_ambiguous))
