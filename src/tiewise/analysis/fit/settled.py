"""Settles the settings of an event that has a published table, once for the standings and the audit alike.

A guess never faults a table. So where the table does not follow from the guessed system, or from the guess
that the event is over, it is fitted again under the alternative. `table` does the same for a guessed edition.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tiewise.analysis.fit.columns import ReproducedColumn, count_misses, recomputed
from tiewise.analysis.fit.inference import infer
from tiewise.analysis.fit.matching import value_misses
from tiewise.analysis.fit.places import places_follow
from tiewise.analysis.fit.table import FitByColumns, TableFit, fit_table
from tiewise.analysis.settings.resolved import Settings, resolve
from tiewise.analysis.settings.setting import Origin, Setting
from tiewise.analysis.settings.stated import Stated
from tiewise.model.event_kinds import System
from tiewise.model.evidence import Evidence
from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.rules.applicability import usable
from tiewise.rules.event import Event
from tiewise.rules.field import Field

_MOST_ROUNDS_TO_COME = 10


class Settled(NamedTuple):
    """What is stated of an event, what its table shows, and the settings that follow from both."""

    stated: Stated
    fit: TableFit
    settings: Settings


def settle(stated: Stated) -> Settled:
    """Fit the published table, replacing a guess where the table needs that, and give the settings."""
    fit = fit_table(stated)
    if faults := _count_faults(stated, fit):
        for alternative in _alternatives(stated, fit):
            other = fit_table(alternative)
            checks_as_much = len(recomputed(other.columns)) >= len(recomputed(fit.columns))
            if checks_as_much and _count_faults(alternative, other) < faults:
                stated, fit = alternative, other
                break
    return Settled(stated, fit, resolve(stated, infer(stated, fit)))


def _count_faults(stated: Stated, fit: TableFit) -> int:
    """How much an audit would hold against the table: wrong values, columns under other rules, the order."""
    faults = sum(map(count_misses, fit.columns))
    faults += sum(not column.is_as_claimed for column in recomputed(fit.columns))
    if isinstance(fit, FitByColumns):
        order = [entry.tiebreak for entry in fit.found.binding]
    elif stated.tiebreaks:
        order, _ = usable(fit.field.event, fit.field.rules, stated.tiebreaks.value, fide_rated=False)
    else:
        order = []
    places = fit.field.event.tournament.source.published.places
    return faults + (bool(places) and not places_follow(fit.field, order, places))


def _alternatives(stated: Stated, fit: TableFit) -> Iterator[Stated]:
    """The statements with one guess replaced, and a notice of that."""
    if stated.system.is_guessed and (system := _other_possible_system(stated.published_event)):
        notice = caution(NoticeKind.SHOWN, f"notice.shown_{system}")
        yield _with_notice(stated.under_system(Setting(system, Origin.FIT)), notice)
    if rounds := _scheduled_rounds_shown(fit):
        notice = caution(NoticeKind.SHOWN, "notice.shown_unfinished", rounds=rounds)
        yield _with_notice(stated.with_scheduled_rounds(rounds), notice)


def _with_notice(stated: Stated, notice: Notice) -> Stated:
    return stated._replace(notices=[*stated.notices, notice])


def _other_possible_system(event: Event) -> System | None:
    """The system that the event is not taken for, unless who met whom rules it out."""
    participants = event.tournament.participants
    opponents = [[number for number in each.opponents if number] for each in participants]
    if event.round_robin:
        some_met_twice = any(len(set(met)) < len(met) for met in opponents)
        return None if some_met_twice else "swiss"
    # A round robin in its first half cannot be told from a Swiss, and would excuse any plain Buchholz.
    has_met_half = 2 * max(len(set(met)) for met in opponents) > len(participants) - 1
    return "round-robin" if has_met_half else None


def _scheduled_rounds_shown(fit: TableFit) -> int | None:
    """A number of rounds that would put a column right, where it is only guessed that the event is over.

    Fore Buchholz depends on it, and so does the cap on a dummy's score as some read it (Art. 16.4).
    """
    event = fit.field.event
    if event.end_evidence is not Evidence.GUESSED or event.round_robin or not event.tournament.rounds_known:
        return None
    at_fault = [
        column
        for column in recomputed(fit.columns)
        if not (isinstance(column, ReproducedColumn) and column.is_as_claimed)
    ]
    for rounds in range(event.scheduled + 1, event.scheduled + _MOST_ROUNDS_TO_COME + 1):
        longer = replace(event, tournament=replace(event.tournament, scheduled_rounds=rounds))
        for column in at_fault:
            claim = column.claim
            rules = claim.rules.choosing(cap_by_scheduled_rounds=True)
            tiebreak = (claim.stated or column.tiebreak).under(rules)
            if not tiebreak.follows_unplayed_rules:
                continue
            field = Field.of(longer, fit.field.rules)
            if value_misses(field, tiebreak, claim.column, claim.column.values, most=0) is not None:
                return rounds
    return None
