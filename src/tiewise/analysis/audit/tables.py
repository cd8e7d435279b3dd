"""The tables that an audit compares: as the published one was made, and as it should have been."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from tiewise.analysis.fit.candidates import editions_up_to
from tiewise.analysis.fit.columns import recomputed
from tiewise.analysis.fit.places import ListFromColumns, list_from_places
from tiewise.analysis.fit.table import FitByColumns, TableFit
from tiewise.analysis.settings.resolved import Settings, ranking_order
from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.analysis.settings.stated import Stated
from tiewise.analysis.standings import Move, Standings
from tiewise.model.regulations import Regulations
from tiewise.rules.points import POINTS
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak


class ListStatus(Enum):
    """What is known of the event's tie-break list."""

    # The user, the regulations or the source state it.
    STATED = auto()
    # The columns or the places show it.
    FOUND = auto()
    # There is only a default list, which no table is held to.
    UNKNOWN = auto()


@dataclass(frozen=True, kw_only=True)
class RecomputedTables:
    """The event ranked in each of the ways that the published table is compared with."""

    # As the published table was made.
    reconstructed: Standings
    # As it should have been.
    due: Standings
    # With no tie-break at all.
    by_points: Standings
    list_status: ListStatus

    @property
    def list_is_known(self) -> bool:
        return self.list_status is not ListStatus.UNKNOWN

    @property
    def places_held_to(self) -> Standings:
        """The table that the published places are held to."""
        return self.reconstructed if self.list_is_known else self.by_points

    @property
    def order_is_checked(self) -> bool:
        """Whether there are published places, and a list for them or no tie that would need one."""
        if not self.reconstructed.tournament.source.published.places:
            return False
        return self.list_is_known or _distinct_places(self.by_points) >= len(self.by_points)

    @cached_property
    def moves(self) -> list[Move]:
        """Those whose places differ between the reconstructed table and the due one."""
        return self.due.moves_from(self.reconstructed) if self.list_is_known else []

    @property
    def changed(self) -> list[int]:
        """Those whose published place would change, or who would move if the source has no places."""
        standard = self.due if self.list_is_known else self.by_points
        if standard.tournament.source.published.places:
            return standard.published.misplaced
        return [move.number for move in self.moves]


def recompute(stated: Stated, fit: TableFit, settings: Settings) -> RecomputedTables:
    """Rank the event in each way. `settings` are those that follow from `stated` and `fit`."""
    due = _due_table(stated, fit, settings)
    return RecomputedTables(
        reconstructed=_reconstructed_table(stated, fit, settings, due),
        due=due,
        by_points=Standings(settings.ordered_by([POINTS])._replace(regulations=Regulations())),
        list_status=_list_status(stated, fit, settings),
    )


def _list_status(stated: Stated, fit: TableFit, settings: Settings) -> ListStatus:
    columns_show_it = isinstance(fit, FitByColumns) and fit.found.is_known
    if settings.list_is_assumed and not columns_show_it:
        return ListStatus.UNKNOWN
    return ListStatus.FOUND if stated.tiebreaks is None else ListStatus.STATED


def _due_table(stated: Stated, fit: TableFit, settings: Settings) -> Standings:
    """The stated list, or else the one found, under the rules that the regulations or the date call for."""
    order = settings.order.value
    if stated.tiebreaks is None:
        order = _as_permitted(order, fit)
        if isinstance(fit, FitByColumns) and fit.found.uncertain:
            order = order[: 1 + len(fit.found.binding)]  # the score comes first
    return Standings(settings.ordered_by(order)._replace(rules=fit.due))


def _as_permitted(order: list[TieBreak], fit: TableFit) -> list[TieBreak]:
    """A list that was found, without what only the regulations could have allowed."""
    captions = {column.claim.stated.code for column in fit.columns if column.claim.stated}
    # Forfeits count as games only where a caption says so.
    order = [each if each.code in captions else each.counting_forfeits(False) for each in order]
    # A column keeps the other reading of a disputed point, which is as good, but no other rules of its own.
    permitted = {
        column.tiebreak
        for column in recomputed(fit.columns)
        if column.is_as_claimed and not column.claim.names_edition
    }
    return [each if each in permitted else each.under(None) for each in order]


def _reconstructed_table(stated: Stated, fit: TableFit, settings: Settings, due: Standings) -> Standings:
    """The table that comes nearest to the published one, by whatever list and rules it was found to use."""
    if isinstance(fit, FitByColumns):
        return _by_columns(stated, fit.found, settings)
    if stated.tiebreaks is None:
        return Standings(settings)
    if not due.published.misplaced:
        return due
    return _by_other_rules(fit, settings, due) or due


def _by_columns(stated: Stated, found: ListFromColumns, settings: Settings) -> Standings:
    by_columns = Standings(settings.ordered_by([POINTS, *(entry.tiebreak for entry in found.binding)]))
    if not (stated.tiebreaks and stated.tiebreaks.value and by_columns.published.misplaced):
        return by_columns
    # A list may go on beyond the columns that are printed.
    return min(by_columns, Standings(settings), key=lambda standings: len(standings.published.misplaced))


def _by_other_rules(fit: TableFit, settings: Settings, due: Standings) -> Standings | None:
    """The stated list under an earlier edition, or another list, if either gives the published places."""

    def ranked(rules: Rules, order: list[TieBreak]) -> Standings:
        return Standings(
            settings._replace(rules=Setting(rules, Origin.PLACES), order=Setting(order, Origin.PLACES))
        )

    for rules in editions_up_to(fit.field.rules):
        standings = ranked(rules, settings.order.value)
        if not standings.published.misplaced:
            return standings
    if found := list_from_places(fit.field, due.tournament.source.published.places):
        order, _ = ranking_order(settings.event, found.rules, found.tiebreaks, settings.regulations)
        standings = ranked(found.rules, order)
        # Leaving more players tied must not pass for a better explanation.
        if not standings.published.misplaced and _distinct_places(standings) >= _distinct_places(due):
            return standings
    return None


def _distinct_places(standings: Standings) -> int:
    return len(standings.ranked.ranking.groups)
