"""From what the audit found to its verdict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tiewise.analysis.audit.findings import Finding
from tiewise.analysis.fit.table import TableFit
from tiewise.analysis.standings import Move, Standings
from tiewise.model.enums import Word


class Verdict(Word):
    CONFIRMED = "confirmed"
    OTHER_RULES = "other-rules"
    DISCREPANCY = "discrepancy"
    NOTHING_TO_CHECK = "nothing-to-check"


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """`made` is the table recomputed the way it was made, and `due` the way it should have been."""

    fit: TableFit
    made: Standings
    due: Standings
    findings: Sequence[Finding]
    list_is_stated: bool
    list_is_known: bool
    has_ties: bool

    @property
    def verdict(self) -> Verdict:
        if self.findings:
            return Verdict.DISCREPANCY
        if not self.order_is_checked and not self.a_column_is_checked:
            return Verdict.NOTHING_TO_CHECK
        if self.a_column_needs_other_rules or self.needs_another_list:
            return Verdict.OTHER_RULES
        return Verdict.CONFIRMED

    @cached_property
    def moves(self) -> list[Move]:
        return self.due.moves_from(self.made) if self.list_is_known else []

    @property
    def order_is_checked(self) -> bool:
        has_places = bool(self.made.tournament.source.published.places)
        return has_places and (self.list_is_known or not self.has_ties)

    @property
    def a_column_is_checked(self) -> bool:
        return any(column.tiebreak for column in self.fit.columns)

    @property
    def a_column_needs_other_rules(self) -> bool:
        return not all(column.is_as_claimed for column in self.fit.columns)

    @property
    def needs_another_list(self) -> bool:
        if not self.list_is_known:
            return False
        if self.fit.columns and not self.list_is_stated:
            # The columns are the list, unless they were set aside as those of another rulebook.
            return self.due.settings.list_is_assumed
        return bool(self.due.published.misplaced) or (self._lists_part_ways and bool(self.moves))

    @property
    def _lists_part_ways(self) -> bool:
        """A list may have more than the columns, or stop before them, but not in another order."""
        due = iter(self.due.tiebreaks)
        printed = self.made.tiebreaks[: len(self.due.tiebreaks)]
        return not all(code in due for code in printed)
