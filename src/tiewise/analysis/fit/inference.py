"""The settings that follow from a fitted table."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.fit.judgement import ColumnFit, Obstacle
from tiewise.analysis.fit.sequence import TableList
from tiewise.analysis.fit.table import TableFit
from tiewise.analysis.settings.resolved import Inferred
from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.analysis.settings.stated import Stated, belongs_elsewhere, list_set_aside
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.results import REQUESTED_BYES
from tiewise.rules.citations import Rulebook
from tiewise.rules.registry import rules_for
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak


def infer(stated: Stated, fit: TableFit) -> Inferred:
    notices = list(_reading_notices(fit))
    rules = None if stated.rules.is_users else _rules(fit)
    tiebreaks = None
    if fit.by_places:
        tiebreaks = Setting(fit.by_places.tiebreaks, Origin.PLACES)
    elif stated.tiebreaks is None and fit.table_list:
        tiebreaks = _columns_as_list(stated, fit, fit.table_list, (rules or fit.due).value, notices)
    elif stated.tiebreaks and not stated.tiebreaks.is_users and fit.table_list:
        tiebreaks = _with_printed_values(stated, stated.tiebreaks, fit.table_list, notices)
    return Inferred(rules=rules or fit.due, tiebreaks=tiebreaks, byes=fit.byes, notices=notices)


def _reading_notices(fit: TableFit) -> Iterator[Notice]:
    tournament = fit.field.event.tournament
    if fit.set_aside:
        yield info(NoticeKind.READING, "notice.other_columns", headers=fit.set_aside)
    for slot, bye in sorted(fit.byes.items()):
        key = "notice.bye_requested" if bye.outcome in REQUESTED_BYES else "notice.bye_allocated"
        name = tournament.by_number[slot.number]
        yield info(NoticeKind.READING, key, number=slot.number, name=name, round=slot.position + 1)
    if fit.due.origin in (Origin.FIT, Origin.PLACES) and fit.due.value.rulebook is not Rulebook.FIDE:
        yield caution(NoticeKind.RULES, "notice.other_rulebook", rules=fit.due.value)


def _rules(fit: TableFit) -> Setting[Rules] | None:
    """The rules of the first column that depends on them, unless they are simply the due ones."""
    due = fit.due.value
    if fit.by_places:
        return Setting(fit.by_places.rules, Origin.FIT) if fit.by_places.rules != due else None
    for column in fit.columns:
        tiebreak = column.tiebreak
        if tiebreak and tiebreak.rules and tiebreak.follows_unplayed_rules:
            if column.claim.names_edition:
                return Setting(column.claim.rules, Origin.SOURCE)
            if tiebreak.rules != due and tiebreak.rules.rulebook is due.rulebook:
                return Setting(tiebreak.rules, Origin.FIT)
    return None


def _columns_as_list(
    stated: Stated, fit: TableFit, found: TableList, rules: Rules, notices: list[Notice]
) -> Setting[list[TieBreak]] | None:
    tiebreaks, remarks = [], []
    if found.unprinted:
        remarks.append(caution(NoticeKind.COLUMN, "notice.unprinted", tiebreaks=found.unprinted))
    used = [entry.column for entry in found.entries]
    if unused := [column.claim.column.header for column in fit.columns if column not in used]:
        remarks.append(info(NoticeKind.COLUMN, "notice.columns_unused", headers=unused))
    for tiebreak, column in found.entries:
        if column is None:
            tiebreaks.append(tiebreak)
            continue
        if not tiebreak.as_published and column.tiebreak and not column.is_as_claimed:
            tiebreak = column.claim.stated or tiebreak
        if tiebreak.as_published:
            remarks.append(_published_notice(stated, column))
            if not _printed_values_hold(stated):
                continue
        own = None if stated.rules.is_users else _own_rules(tiebreak, rules)
        if own:
            header = column.claim.column.header
            remarks.append(
                info(NoticeKind.COLUMN, "notice.column_rules", header=header, tiebreak=tiebreak, rules=own)
            )
        tiebreaks.append(tiebreak.under(own))
    if stated.rules.is_users and belongs_elsewhere(tiebreaks, rules.rule_set):
        notices.append(list_set_aside(tiebreaks))
        return None
    notices += remarks
    if not tiebreaks and not found.stops_early:
        return None
    is_stated = all(column and column.claim.exact for column in used) and not unused
    return Setting(tiebreaks, Origin.SOURCE if is_stated else Origin.FIT)


def _with_printed_values(
    stated: Stated, listed: Setting[list[TieBreak]], found: TableList, notices: list[Notice]
) -> Setting[list[TieBreak]]:
    """Where the source lacks what an entry of its own list needs, the column stands in for it."""
    printed = {}
    for tiebreak, column in found.entries:
        if column and tiebreak.as_published and tiebreak.is_identified and _printed_values_hold(stated):
            printed[tiebreak.code] = tiebreak
            notices.append(_published_notice(stated, column))
    return listed._replace(value=[printed.get(tiebreak.code, tiebreak) for tiebreak in listed.value])


def _printed_values_hold(stated: Stated) -> bool:
    """They hold only for the round and the results that they were printed for."""
    return not stated.event.tournament.original and stated.event.rounds == stated.published_event.rounds


def _published_notice(stated: Stated, column: ColumnFit) -> Notice:
    header, why = column.claim.column.header, (column.unchecked or Obstacle.ROUNDED).reason
    if _printed_values_hold(stated):
        return info(NoticeKind.COLUMN, "notice.as_published", header=header, why=why)
    if stated.event.tournament.original:
        return caution(NoticeKind.COLUMN, "notice.not_for_results", header=header, why=why)
    return caution(NoticeKind.COLUMN, "notice.not_at_round", header=header, why=why)


def _own_rules(tiebreak: TieBreak, rules: Rules) -> Rules | None:
    """The rules that a column keeps, where those of the ranking would give it other values."""
    own = tiebreak.rules
    if own is None or own.choices == rules_for(tiebreak.under(None), rules).choices:
        return None
    return own if tiebreak.follows_unplayed_rules or own.departures() else None
