"""Fits a whole table: its columns, the byes that they depend on, and the rulebook that they belong to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tiewise.analysis.fit.byes import Fitted, reread_byes
from tiewise.analysis.fit.candidates import usual_codes
from tiewise.analysis.fit.claims import Claim, claim_of, missing_data
from tiewise.analysis.fit.judgement import ColumnFit, judge
from tiewise.analysis.fit.lawful import other_lawful_rules, other_readings
from tiewise.analysis.fit.matching import value_misses
from tiewise.analysis.fit.order import OrderFit, fit_order
from tiewise.analysis.fit.search import Attempt, best_of, search_values
from tiewise.analysis.fit.sequence import TableList, places_follow, table_list
from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.analysis.settings.stated import Stated
from tiewise.model.choices import Switch
from tiewise.model.games import Changes
from tiewise.model.source import Column
from tiewise.rules.applicability import for_event, is_barred, lack, usable
from tiewise.rules.field import Field
from tiewise.rules.points import POINTS
from tiewise.rules.registry import home_of, is_foreign
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak


@dataclass(frozen=True, kw_only=True)
class TableFit:
    """`field` is the event as published, with `byes` reread, under the `due` rules."""

    due: Setting[Rules]
    field: Field
    columns: Sequence[ColumnFit]
    byes: Changes
    by_places: OrderFit | None = None
    # Where there are columns: how they give the places.
    table_list: TableList | None = None
    # The headers of the columns that are no tie-breaks.
    set_aside: Sequence[str] = ()


class _Faults(NamedTuple):
    """Of two fits, the one with the fewer is the better."""

    unlawful: int
    unknown: int
    misses: int


class _Searched(NamedTuple):
    claim: Claim
    attempts: list[Attempt]


def fit_table(stated: Stated) -> TableFit:
    field = Field.of(stated.published_event, stated.rules.value)
    published = field.event.tournament.source.published
    if not published.columns:
        return _fit_places(stated, field)
    fit = _fit_columns(stated, field, stated.rules)
    other = None
    if stated.rules.is_assumed and stated.tiebreaks is None:
        other = _under_another_rulebook(stated, field, fit)
    fit = other or _under_another_edition(stated, field, fit)
    found = table_list(fit.field, fit.columns, may_have_more=stated.tiebreaks is None)
    used = [entry.column for entry in found.entries]
    aside = [column for column in fit.columns if column.is_no_tiebreak and column not in used]
    if len(aside) == len(fit.columns) and not found.entries:
        fit = _fit_places(stated, field)
    else:
        fit = replace(
            fit, columns=[column for column in fit.columns if column not in aside], table_list=found
        )
    return replace(fit, set_aside=[column.claim.column.header for column in aside])


def _fit_places(stated: Stated, field: Field) -> TableFit:
    places, due, by_places = field.event.tournament.source.published.places, stated.rules, None
    if places and stated.tiebreaks is None:
        by_places = fit_order(field, places, any_rulebook=stated.rules.is_assumed)
        if by_places and (
            by_places.rules.rulebook is not field.rules.rulebook
            or by_places.rules in other_lawful_rules(stated)
        ):
            due = Setting(by_places.rules, Origin.PLACES)
    elif places and stated.tiebreaks:
        order = usable(field.event, field.rules, stated.tiebreaks.value, fide_rated=False)[0]
        lawful = [*other_lawful_rules(stated), *other_readings(stated, order)]
        following = (
            rules for rules in (field.rules, *lawful) if places_follow(field.under(rules), order, places)
        )
        if (rules := next(following, field.rules)) != field.rules:
            due = Setting(rules, Origin.PLACES)
    return TableFit(due=due, field=field.under(due.value), columns=[], byes={}, by_places=by_places)


def _under_another_edition(stated: Stated, field: Field, fit: TableFit) -> TableFit:
    """An edition that is only assumed is no standard, so the table may follow any other lawful one."""
    shown = {
        tiebreak.rules.choices.changed({"forfeit_ends_an_absence": False})
        for column in fit.columns
        for tiebreak in (column.tiebreak, column.cause)
        if tiebreak and tiebreak.rules
    }
    best = fit
    for rules in other_lawful_rules(stated):
        is_worth_trying = (
            rules.choices in shown or _barred(best) or (field.event.round_robin and any(_faults(best)))
        )
        if is_worth_trying and any(_faults(best)):
            other = _fit_columns(stated, field.under(rules), Setting(rules, Origin.FIT))
            best = min(best, other, key=_faults)
    if best is fit or _faults(fit) != _Faults(0, 0, 1):
        return best
    columns = zip(best.columns, fit.columns, strict=True)
    return replace(
        best, columns=[replace(new, rival=old.tiebreak) if old.misses else new for new, old in columns]
    )


def _barred(fit: TableFit) -> int:
    judged = (column.tiebreak for column in fit.columns if column.tiebreak)
    return sum(is_barred(fit.field.event, fit.field.rules, tiebreak) for tiebreak in judged)


def _faults(fit: TableFit) -> _Faults:
    return _Faults(
        unlawful=_barred(fit) + sum(not column.is_as_claimed for column in fit.columns),
        unknown=sum(column.tiebreak is None and column.cause is not None for column in fit.columns),
        misses=sum(len(column.misses) for column in fit.columns),
    )


def _under_another_rulebook(stated: Stated, field: Field, fit: TableFit) -> TableFit | None:
    """A date chooses among FIDE's editions, but it does not show that an event was FIDE's at all."""
    assumed = field.rules
    judged = [column.tiebreak for column in fit.columns if column.tiebreak]
    foreign = next((each for each in judged if is_foreign(each.name, assumed.rule_set)), None)
    if foreign is None:
        return None
    rules = assumed.carried_to(home_of(foreign.name, assumed.rule_set))
    other = _fit_columns(stated, field.under(rules), Setting(rules, Origin.FIT))
    judged = [column.tiebreak for column in other.columns if column.tiebreak]
    is_wholly_theirs = not any(is_foreign(each.name, rules.rule_set) for each in judged)
    return other if is_wholly_theirs and all(column.is_as_claimed for column in other.columns) else None


def _fit_columns(stated: Stated, field: Field, due: Setting[Rules]) -> TableFit:
    tournament = field.event.tournament
    columns = tournament.source.published.columns
    written = stated.tiebreaks.value if stated.tiebreaks else ()
    listed = [for_event(field.event, tiebreak) for tiebreak in written]
    listed = [tiebreak for tiebreak in listed if tiebreak != POINTS]
    open_switches = frozenset(switch for switch in Switch if switch not in stated.regulations.choices)
    claims = [
        replace(
            claim_of(field, column, tiebreak, rules_fixed=due.is_users),
            listed=listed,
            usual=usual_codes(field),
            open_switches=open_switches,
        )
        for column, tiebreak in zip(columns, _listed_by_column(field, columns, listed), strict=True)
    ]
    searched = _search(field, claims)
    byes = _byes(field, searched)
    if byes:
        field = Field.of(replace(field.event, tournament=tournament.with_byes(byes)), field.rules)
        searched = _search(field, claims)
    fits = judge(field, claims, [each.attempts for each in searched])
    return TableFit(due=due, field=field, columns=fits, byes=byes)


def _listed_by_column(
    field: Field, columns: Sequence[Column], listed: Sequence[TieBreak]
) -> Sequence[TieBreak | None]:
    """The user's tie-break for each column, where the list says more than the captions."""
    if len(listed) != len(columns):
        return [None] * len(columns)  # a list of another length does not say which column is which
    own = [claim_of(field, column, None, rules_fixed=False).stated for column in columns]
    if sorted(tiebreak.code for tiebreak in own if tiebreak) == sorted(tiebreak.code for tiebreak in listed):
        # The captions already place these tie-breaks, but the list may give one of them its own edition.
        with_edition = {tiebreak.code: tiebreak for tiebreak in listed if tiebreak.rules}
        return [with_edition.get(tiebreak.code) if tiebreak else None for tiebreak in own]
    for at, column in enumerate(columns):
        fitting = [each for each in listed if _gives(field, each, column)]
        if fitting and listed[at] not in fitting and len(set(column.values.values())) > 2:
            return [None] * len(columns)  # the table prints the list from another point
    return listed


def _gives(field: Field, tiebreak: TieBreak, column: Column) -> bool:
    if tiebreak.orders_groups or lack(field.event, field.rules, tiebreak):
        return False
    return value_misses(field, tiebreak, column, column.values, most=0) is not None


def _search(field: Field, claims: list[Claim]) -> list[_Searched]:
    return [
        _Searched(claim, [] if missing_data(field, claim) else search_values(field, claim))
        for claim in claims
    ]


def _byes(field: Field, searched: list[_Searched]) -> Changes:
    """Reread byes under the claimed and the best-fitting rules; keep a reading only if it convinces."""
    as_claimed, as_fitted, misses = [], [], 0
    for claim, attempts in searched:
        best = best_of(attempts)
        if best and best.tiebreak.follows_unplayed_rules:
            as_claimed.append(Fitted(claim.column, claim.under_its_rules(best.tiebreak)))
            as_fitted.append(Fitted(claim.column, best.tiebreak))
            misses += len(best.misses)
    if not misses or field.event.round_robin:
        return {}
    reading = min(reread_byes(field, as_claimed), reread_byes(field, as_fitted), key=lambda each: each.misses)
    values = sum(len(each.column.values) for each in as_fitted)
    return reading.changes if reading.misses < misses and reading.misses <= max(1, values // 10) else {}
