"""Turns a fitted table into settings for a ranking: its rules, its list, and notices of what was inferred."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.fit.columns import ColumnFit, Obstacle, RecomputedColumn, UncheckedColumn, recomputed
from tiewise.analysis.fit.places import TableTieBreak
from tiewise.analysis.fit.table import FitByColumns, FitByPlaces, TableFit
from tiewise.analysis.settings.resolved import Inferred
from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.analysis.settings.stated import Stated, belongs_elsewhere, list_set_aside
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.results import REQUESTED_BYES
from tiewise.rules.applicability import for_event
from tiewise.rules.citations import Rulebook
from tiewise.rules.registry import rules_for
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak


def infer(stated: Stated, fit: TableFit) -> Inferred:
    """The settings that follow from a fitted table. The user's own rules and list are left as they are."""
    inferred = _from_places(stated, fit) if isinstance(fit, FitByPlaces) else _from_columns(stated, fit)
    return inferred._replace(notices=[*_fit_notices(fit), *inferred.notices])


def _from_places(stated: Stated, fit: FitByPlaces) -> Inferred:
    found, rules = fit.found, fit.due
    if found is None:
        return Inferred(rules=rules)
    if not stated.rules.is_users and found.rules != fit.due.value:
        rules = Setting(found.rules, Origin.FIT)
    return Inferred(rules=rules, tiebreaks=Setting(found.tiebreaks, Origin.PLACES))


def _from_columns(stated: Stated, fit: FitByColumns) -> Inferred:
    rules = fit.due if stated.rules.is_users else _rules_of_columns(fit)
    if stated.tiebreaks is None:
        inferred = _columns_as_list(stated, fit, rules.value)
    else:
        inferred = _list_as_its_columns(stated, stated.tiebreaks, fit, rules.value)
    return inferred._replace(rules=rules, byes=fit.byes)


def _rules_of_columns(fit: FitByColumns) -> Setting[Rules]:
    """The rules of the first column that depends on them and has its own; or else the due ones."""
    due = fit.due.value
    for column in recomputed(fit.columns):
        tiebreak = column.tiebreak
        if tiebreak.rules and tiebreak.follows_unplayed_rules and not column.claim.column.is_national:
            if column.claim.names_edition and column.claim.is_under_its_rules(tiebreak):
                return Setting(column.claim.rules, Origin.SOURCE)
            if tiebreak.rules != due and tiebreak.rules.rulebook is due.rulebook:
                return Setting(tiebreak.rules, Origin.FIT)
    return fit.due


def _columns_as_list(stated: Stated, fit: FitByColumns, rules: Rules) -> Inferred:
    """The list that the columns make, with its notices, where nobody states one."""
    found = fit.found
    tiebreaks, notices = [], []
    if found.unprinted:
        notices.append(caution(NoticeKind.COLUMN, "notice.unprinted", tiebreaks=found.unprinted))
    if unused := [column.header for column in fit.columns if not found.uses(column)]:
        notices.append(info(NoticeKind.COLUMN, "notice.columns_unused", headers=unused))
    for tiebreak, column in found.entries:
        if column is None:
            tiebreaks.append(tiebreak)
            continue
        if (claimed := column.claim.stated) and claimed.code != tiebreak.code:
            notices.append(
                caution(
                    NoticeKind.COLUMN,
                    "audit.other_code",
                    header=column.header,
                    stated=claimed,
                    tiebreak=tiebreak,
                )
            )
        if tiebreak.as_published:
            notices.append(_printed_values_notice(stated, column))
            if not _printed_values_hold(stated):
                continue
        own = None if tiebreak.as_published else _kept_rules(stated, column, rules)
        if own:
            notices.append(_own_rules_notice(column, tiebreak, own))
        tiebreaks.append(tiebreak.under(own))
    if stated.rules.is_users and belongs_elsewhere(tiebreaks, rules.rule_set):
        return Inferred(notices=[list_set_aside(tiebreaks)])
    if not tiebreaks and not found.stops_early:
        return Inferred(notices=notices)
    all_are_named = all(map(_is_named_by_its_caption, found.entries))
    origin = Origin.SOURCE if all_are_named and not unused else Origin.FIT
    return Inferred(tiebreaks=Setting(tiebreaks, origin), notices=notices)


def _is_named_by_its_caption(entry: TableTieBreak) -> bool:
    claimed = entry.column.claim.stated if entry.column else None
    return claimed is not None and claimed.code == entry.tiebreak.code


def _own_rules_notice(column: ColumnFit, tiebreak: TieBreak, rules: Rules) -> Notice:
    return info(
        NoticeKind.COLUMN, "notice.column_rules", header=column.header, tiebreak=tiebreak, rules=rules
    )


def _own_rules(tiebreak: TieBreak, rules: Rules) -> Rules | None:
    """The rules that a column keeps, where those of the ranking would give it other values."""
    own = tiebreak.rules
    if own is None or own.choices == rules_for(tiebreak.under(None), rules).choices:
        return None
    return own if tiebreak.follows_unplayed_rules or own.departures() else None


def _list_as_its_columns(
    stated: Stated, listed: Setting[list[TieBreak]], fit: FitByColumns, rules: Rules
) -> Inferred:
    """A stated list, with each entry that the table prints computed as its column is.

    In the source's own list, a column also stands in for an entry whose data the source lacks.
    """
    by_code = {entry.tiebreak.code: entry for entry in reversed(fit.found.entries)}
    tiebreaks, notices = [], []
    for tiebreak in listed.value:
        printed, column = by_code.get(for_event(fit.field.event, tiebreak).code, TableTieBreak(tiebreak))
        if column and printed.as_published and not listed.is_users and _printed_values_hold(stated):
            notices.append(_printed_values_notice(stated, column))
            tiebreak = printed
        elif column and not tiebreak.rules and (own := _kept_rules(stated, column, rules)):
            notices.append(_own_rules_notice(column, tiebreak, own))
            tiebreak = tiebreak.under(own)
        tiebreaks.append(tiebreak)
    return Inferred(tiebreaks=listed._replace(value=tiebreaks), notices=notices)


def _kept_rules(stated: Stated, column: ColumnFit, rules: Rules) -> Rules | None:
    """The rules of its own that a column keeps in a ranking. The user's rules leave it only open switches."""
    if not isinstance(column, RecomputedColumn):
        return None
    if stated.rules.is_users and not column.claim.is_under_its_rules(column.tiebreak):
        return None
    return _own_rules(column.tiebreak, rules)


def _printed_values_hold(stated: Stated) -> bool:
    """Whether the ranking is of the round and the results that the values were printed for."""
    return not stated.event.tournament.original and stated.event.rounds == stated.published_event.rounds


def _printed_values_notice(stated: Stated, column: ColumnFit) -> Notice:
    """Say that a column ranks by its printed values, or why even those cannot be used."""
    obstacle = column.obstacle if isinstance(column, UncheckedColumn) else Obstacle.ROUNDED
    header, why = column.header, obstacle.reason
    if _printed_values_hold(stated):
        return info(NoticeKind.COLUMN, "notice.as_published", header=header, why=why)
    if stated.event.tournament.original:
        return caution(NoticeKind.COLUMN, "notice.not_for_results", header=header, why=why)
    return caution(NoticeKind.COLUMN, "notice.not_at_round", header=header, why=why)


def _fit_notices(fit: TableFit) -> Iterator[Notice]:
    """Say which columns were set aside, which byes were changed, and whether the rulebook is not FIDE's."""
    if fit.set_aside:
        yield info(NoticeKind.READING, "notice.other_columns", headers=fit.set_aside)
    if isinstance(fit, FitByColumns):
        for slot, bye in sorted(fit.byes.items()):
            key = "notice.bye_requested" if bye.outcome in REQUESTED_BYES else "notice.bye_allocated"
            name = fit.field.event.tournament.by_number[slot.number]
            yield info(NoticeKind.READING, key, number=slot.number, name=name, round=slot.position + 1)
    if fit.due.origin in (Origin.FIT, Origin.PLACES) and fit.due.value.rulebook is not Rulebook.FIDE:
        yield caution(NoticeKind.RULES, "notice.other_rulebook", rules=fit.due.value)
