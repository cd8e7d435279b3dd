"""The two tables that an audit compares: as it was made, and as it should have been."""

from __future__ import annotations

from tiewise.analysis.fit.candidates import editions_at_hand
from tiewise.analysis.fit.order import fit_order
from tiewise.analysis.fit.sequence import TableList
from tiewise.analysis.fit.table import TableFit
from tiewise.analysis.settings.resolved import Settings, ranking_order
from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.analysis.settings.stated import Stated
from tiewise.analysis.standings import Standings
from tiewise.rules.points import POINTS
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak


def as_due(stated: Stated, fit: TableFit, settings: Settings) -> Standings:
    """The stated list, or else the one found, under the rules that the regulations or the date call for."""
    order = settings.order.value
    if stated.tiebreaks is None:
        captions = {column.claim.stated.code for column in fit.columns if column.claim.stated}
        # Forfeits count as games only where a caption says so.
        order = [each if each.code in captions else each.counting_forfeits(False) for each in order]
        # The other reading of a disputed point is as good as this one.
        lawful = {
            column.tiebreak
            for column in fit.columns
            if column.is_as_claimed and not column.claim.names_edition
        }
        order = [each if each in lawful else each.under(None) for each in order]
        if fit.table_list and fit.table_list.sure < len(fit.table_list.entries):
            order = order[: 1 + fit.table_list.sure]
    return Standings(settings.ordered_by(order)._replace(rules=fit.due))


def as_made(stated: Stated, fit: TableFit, settings: Settings, due: Standings) -> Standings:
    if fit.table_list:
        return _by_columns(stated, fit.table_list, settings)
    if stated.tiebreaks is None:
        return Standings(settings)
    if not due.published.misplaced:
        return due
    return _by_other_rules(fit, settings, due) or due


def _by_columns(stated: Stated, found: TableList, settings: Settings) -> Standings:
    by_columns = Standings(settings.ordered_by([POINTS, *found.tiebreaks[: found.sure]]))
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

    for rules in editions_at_hand(fit.field.rules):
        standings = ranked(rules, settings.order.value)
        if not standings.published.misplaced:
            return standings
    if found := fit_order(fit.field, due.tournament.source.published.places):
        order, _ = ranking_order(settings.event, found.rules, found.tiebreaks, settings.regulations)
        standings = ranked(found.rules, order)
        # Leaving more players tied must not pass for a better explanation.
        if not standings.published.misplaced and len(standings.ranked.ranking.groups) >= len(
            due.ranked.ranking.groups
        ):
            return standings
    return None
