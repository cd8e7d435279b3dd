"""Finds the tie-break that reproduces one published column."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tiewise.analysis.fit.candidates import candidates, codes_for
from tiewise.analysis.fit.matching import order_misses, value_misses
from tiewise.model.editions import EDITIONS, Rules
from tiewise.model.errors import TiewiseError
from tiewise.model.published import Column
from tiewise.rules.applicability import for_event, lack
from tiewise.rules.field import Field
from tiewise.rules.groups import Group
from tiewise.rules.lists import parse_list
from tiewise.rules.registry import definition
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

_EVIDENCE = 2


class Attempt(NamedTuple):
    tiebreak: TieBreak
    misses: list[int]


class Claim(NamedTuple):
    """What a column is said to be. `codes` is empty if nothing is said; `exact` if the options are too."""

    column: Column
    codes: list[TieBreak]
    exact: bool
    rules: Rules
    names_edition: bool

    @property
    def stated(self) -> TieBreak | None:
        return self.codes[0]._replace(rules=self.rules) if self.exact else None

    def allows(self, tiebreak: TieBreak) -> bool:
        """Whether this is the tie-break claimed, under the rules claimed or due."""
        if tiebreak.rules != self.rules:
            return False
        if self.exact:
            return tiebreak.code == self.codes[0].code
        if self.codes and self.codes[0].low and not tiebreak.low:
            return False  # "cut", though it is not said by how many
        return not tiebreak.forfeits and (
            not self.codes or tiebreak.name in {code.name for code in self.codes}
        )


def claim_of(field: Field, column: Column, listed: TieBreak | None, *, rules_fixed: bool) -> Claim:
    """The user's own list comes before the legend."""
    legend, codes = column.legend, []
    edition = legend.edition if legend and not rules_fixed else None
    rules = field.rules
    if edition and EDITIONS[edition][1:] != EDITIONS[rules.edition][1:]:
        rules = EDITIONS[edition]._replace(**rules.departures())
    if listed:
        return Claim(column, [for_event(field, listed)], True, listed.rules or rules, bool(edition))
    doubts: list[Message] = []
    for written in legend.codes if legend else ():
        with suppress(TiewiseError):  # a heading that names no tie-break claims nothing
            parsed, notices = parse_list(written)
            doubts = [notice for notice in notices if notice.key != "notice.words"]
            codes += [for_event(field, tiebreak) for tiebreak in parsed]
    # A typed heading states its options unless its words are ambiguous.
    typed = column.is_headed_by_name and not doubts
    return Claim(
        column, codes, len(codes) == 1 and bool(legend and (typed or not legend.vague)), rules, bool(edition)
    )


def missing_data(field: Field, claim: Claim) -> str | None:
    """Why the column cannot be recomputed from this source, if it cannot."""
    reasons = [lack(field, code) for code in claim.codes]
    if reasons and all(reasons) and (claim.exact or reasons[0] != "unrated"):
        return reasons[0]
    values = sorted(claim.column.values.values())
    if not claim.codes and values and values[len(values) // 2] > 1000 and not field.score:
        return "ratings" if lack(field, TieBreak("ARO")) == "ratings" else None
    return None


def search(field: Field, claim: Claim, groups: Sequence[Group] | None) -> list[Attempt]:
    """Attempts that beat or equal all simpler ones, and the claimed one whatever its misses.

    With `groups` the group tie-breaks are tried; without, those that have a value.
    """
    column = claim.column
    names = [code.name for code in claim.codes]
    others = sorted(codes_for(field), key=lambda code: code.name not in names)
    codes = [code for code in dict.fromkeys([*claim.codes, *others]) if not lack(field, code)]
    codes = [code for code in codes if bool(definition(code).order) == (groups is not None)]
    numbers = _spread(list(column.values))
    attempts: list[Attempt] = []
    most = len(numbers) * 2 // 3
    for tiebreak in candidates(field, codes, claim.rules):
        misses = None
        with suppress(TiewiseError):  # SSSC has no divisor in a very short event
            if groups is not None:
                misses = order_misses(field, tiebreak, column, groups)
            else:
                misses = value_misses(
                    field, tiebreak, column, numbers, None if tiebreak == claim.stated else most
                )
        if misses is not None and (len(misses) <= most or tiebreak == claim.stated):
            attempts.append(Attempt(tiebreak, misses))
            most = min(most, len(misses))
    return attempts


def is_convincing(claim: Claim, attempt: Attempt) -> bool:
    """Nearly every value must match, and, unless the source names the tie-break, not by chance."""
    values = claim.column.values
    if len(attempt.misses) > max(1, len(values) // 10):
        return False
    if attempt.tiebreak.name in {code.name for code in claim.codes}:
        return True
    matched = Counter(value for number, value in values.items() if number not in attempt.misses)
    unusual = matched.total() - max(matched.values(), default=0)
    if definition(attempt.tiebreak).order:
        return unusual >= _EVIDENCE * len(attempt.misses) or (not unusual and len(attempt.misses) == 1)
    return unusual >= _EVIDENCE


def _spread(numbers: list[int]) -> list[int]:
    """An order whose first few come from all over the table."""
    step = max(1, len(numbers) // 24)
    return [number for start in range(step) for number in numbers[start::step]]
