"""The tables that an audit compares: as the published one was made, and as it should have been."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from tiewise.analysis.fit.candidates import editions_up_to
from tiewise.analysis.fit.columns import RecomputedColumn, recomputed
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
        order = [_as_captioned(tiebreak, fit) for tiebreak in order]
        if isinstance(fit, FitByColumns) and fit.found.uncertain:
            order = order[: 1 + len(fit.found.binding)]  # the score comes first
    # A column keeps the other reading of a disputed point, which is as good, but no other rules of its own.
    permitted = [column.tiebreak for column in recomputed(fit.columns) if _has_due_rules(column)]
    permitted += stated.tiebreaks.value if stated.tiebreaks else []
    keeping = {(each.code, each.rules) for each in permitted}
    order = [each if (each.code, each.rules) in keeping else each.under(None) for each in order]
    return Standings(settings.ordered_by(order)._replace(rules=fit.due))


def _has_due_rules(column: RecomputedColumn) -> bool:
    return column.is_as_claimed and not column.claim.names_edition


def _as_captioned(tiebreak: TieBreak, fit: TableFit) -> TieBreak:
    """What an entry that was found should have been: what its column's caption says, or else a usual one."""
    for column in fit.columns:
        found = column.for_ranking()
        if found.code == tiebreak.code and (stated := column.claim.stated):
            return tiebreak if stated.code == tiebreak.code else stated
    # Forfeits count as games only where a caption says so.
    return tiebreak.counting_forfeits(False)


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
    order = [POINTS, *(entry.tiebreak for entry in found.binding)]
    # A list that somebody states must not be credited with other tie-breaks than its own.
    is_as_stated = [each.code for each in order] == [each.code for each in settings.order.value]
    origin = settings.order.origin if is_as_stated or stated.tiebreaks is None else Origin.FIT
    by_columns = Standings(settings._replace(order=Setting(order, origin)))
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
