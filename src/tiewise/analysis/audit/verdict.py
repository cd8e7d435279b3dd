"""An audit's verdict, and the doubts that keep it from being complete."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from tiewise.analysis.audit.examination import Examination
from tiewise.analysis.audit.tables import ListStatus, RecomputedTables
from tiewise.analysis.fit.columns import (
    Caveat,
    ColumnFit,
    Obstacle,
    RecomputedColumn,
    ReproducedColumn,
    UncheckedColumn,
    recomputed,
)
from tiewise.analysis.fit.places import ListFromColumns
from tiewise.analysis.fit.table import FitByColumns, TableFit
from tiewise.analysis.standings import Standings
from tiewise.model.enums import Word
from tiewise.model.notices import NoticeKind
from tiewise.rules.applicability import Lack, for_event
from tiewise.wording import Message

_PLACES_NAMED = 6


class Verdict(Word):
    """What an audit concludes of a published table. It compares and prints as its string.

    Values:
        CONFIRMED: `"confirmed"`. What could be checked follows from rules that the event permits.
            `Audit.complete` says whether that was everything.
        OTHER_RULES: `"other-rules"`. The table follows only from another edition, list or system than the
            event's, or than the user gave.
        DISCREPANCY: `"discrepancy"`. A total, a value, a place or a whole column is wrong.
        NOTHING_TO_CHECK: `"nothing-to-check"`. There is no column to recompute, and no places that a
            known list explains; or a ranking's order does not follow from its own columns.

    Example:
        >>> verdict = tiewise.audit(tiewise.read("examples/riverside.trf")).verdict
        >>> verdict is tiewise.Verdict.CONFIRMED, verdict == "confirmed"
        (True, True)
    """

    CONFIRMED = "confirmed"
    OTHER_RULES = "other-rules"
    DISCREPANCY = "discrepancy"
    NOTHING_TO_CHECK = "nothing-to-check"


class Departure(Enum):
    """How a table is made otherwise than it should be, though it may have no arithmetic error."""

    SYSTEM = auto()  # as a Swiss and not a round robin, or the reverse
    RULES = auto()
    LIST = auto()
    ORDER = auto()  # the places would need a tie-break that is neither printed nor in the stated list
    CAPTION = auto()  # a column is another tie-break than it is said to be


def verdict_of(examination: Examination) -> Verdict:
    if examination.findings:
        return Verdict.DISCREPANCY
    if not examination.checks_anything:
        return Verdict.NOTHING_TO_CHECK
    return Verdict.OTHER_RULES if departures_of(examination) else Verdict.CONFIRMED


def departures_of(examination: Examination) -> list[Departure]:
    """Each way in which the table was not made as it is due."""
    fit, tables = examination.fit, examination.tables
    used, due = tables.reconstructed, tables.due
    if used.system != due.system:
        return [Departure.SYSTEM]  # the lists differ too then, as each system has its own tie-breaks
    checked = recomputed(fit.columns)
    departures = []
    if not all(column.claim.is_under_its_rules(column.tiebreak) for column in checked):
        departures.append(Departure.RULES)
    if _has_another_list(examination):
        is_guessed = isinstance(fit, FitByColumns) and bool(fit.found.unprinted)
        departures.append(Departure.ORDER if is_guessed else Departure.LIST)
    elif not all(column.claim.allows(column.claim.under_its_rules(column.tiebreak)) for column in checked):
        departures.append(Departure.CAPTION)
    if departures or examination.findings:
        return departures
    if examination.is_on_its_own_terms or _places_need_more(fit, tables):
        is_same_list = used.tiebreaks == due.tiebreaks
        return [Departure.RULES if is_same_list and used.rules != due.rules else Departure.LIST]
    return []


def doubts_of(examination: Examination) -> Iterator[Message]:
    """What the audit could not settle. Each message says what is not checked, and how to check it."""
    fit, tables = examination.fit, examination.tables
    places_held_to, notices = tables.places_held_to, examination.settings.notices
    if any(notice.kind is NoticeKind.TABLES for notice in notices):
        yield Message("doubt.other_tables")
    if tables.reconstructed.system == tables.due.system:
        yield from (notice for notice in notices if notice.kind is NoticeKind.SHOWN)
    yield from _caveats(fit.columns)
    yield from _unchecked_columns(fit.columns)
    if fit.set_aside:
        yield Message("doubt.set_aside", headers=fit.set_aside)
    if any(notice.kind is NoticeKind.UNREAD for notice in notices):
        yield Message("doubt.unread")
    if not places_held_to.tournament.source.published.places:
        yield Message("doubt.no_places")
    elif not tables.order_is_checked:
        yield Message("doubt.no_list")
    else:
        yield from _doubts_of_order(fit, places_held_to, tables.list_status)


def _has_another_list(examination: Examination) -> bool:
    """Whether the table's tie-breaks are not those of the list that is stated."""
    tables = examination.tables
    used, due = tables.reconstructed.tiebreaks, tables.due.tiebreaks
    if tables.list_status is not ListStatus.STATED or used == due:
        return False
    if examination.is_on_its_own_terms or _prints_another_list(examination.fit, tables):
        return True
    # A list of which nothing can be used in this event is not one that merely stops sooner.
    return bool(tables.moves) and not (due and _keeps_to(due, used))


def _places_need_more(fit: TableFit, tables: RecomputedTables) -> bool:
    """Whether the published places do not follow from the due list under the due rules."""
    if tables.list_status is ListStatus.UNKNOWN:
        return False
    if tables.list_status is ListStatus.FOUND and fit.columns:
        # The columns are the list, unless they were set aside as those of another rulebook.
        return tables.due.settings.list_is_assumed
    return bool(tables.due.published.misplaced)


def _prints_another_list(fit: TableFit, tables: RecomputedTables) -> bool:
    """Whether the table prints a tie-break that the stated list lacks, and not one that it has.

    Direct encounter and its like often go unprinted, and a column that is not checked may be any entry.
    """
    checked = recomputed(fit.columns)
    if len(checked) < len(fit.columns):
        return False
    due = [for_event(fit.field.event, tiebreak) for tiebreak in tables.due.columns.values()]
    due_codes = {tiebreak.code for tiebreak in due}
    printed = {each.code for column in checked for each in (column.tiebreak, *column.also_fits)}
    has_extra = any(column.tiebreak.code not in due_codes for column in checked[: len(due)])
    return has_extra and any(each.code not in printed and not each.orders_groups for each in due)


def _keeps_to(due: list[str], used: list[str]) -> bool:
    """Whether a table used the due list. That may have more codes, or stop sooner, but not another order."""
    remaining = iter(due)
    # Each search takes up where the one before ended.
    return all(code in remaining for code in used[: len(due)])


def _caveats(columns: Sequence[ColumnFit]) -> Iterator[Message]:
    for column in columns:
        match column:
            case ReproducedColumn(caveat=Caveat.RESTS_ON_ONE_VALUE):
                yield Message("doubt.one_value", header=column.header, tiebreak=column.tiebreak)
            case ReproducedColumn(caveat=Caveat.UNEXPECTED_NUMBERS):
                yield Message("doubt.odd_numbers", header=column.header)


def _unchecked_columns(columns: Sequence[ColumnFit]) -> Iterator[Message]:
    """One doubt for all the columns that are unchecked for the same reason."""
    by_obstacle: dict[Lack | Obstacle, list[str]] = {}
    for column in columns:
        if isinstance(column, UncheckedColumn):
            by_obstacle.setdefault(column.obstacle, []).append(column.header)
    for obstacle, headers in by_obstacle.items():
        key = "doubt.columns" if len(headers) > 1 else "doubt.column"
        yield Message(key, headers=headers, why=obstacle.reason)


def _doubts_of_order(fit: TableFit, places_held_to: Standings, status: ListStatus) -> Iterator[Message]:
    if isinstance(fit, FitByColumns):
        yield from _doubts_of_list(fit.found, status)
        if fit.found.uncertain:
            yield Message("doubt.order_after_column")
            return
    places = [places_held_to.row(group[0]).places for group in _ordered_otherwise(places_held_to)]
    if len(places) > _PLACES_NAMED:
        places = [*places[:_PLACES_NAMED], "…"]
    if places:
        yield Message("doubt.level", places=places)


def _doubts_of_list(found: ListFromColumns, status: ListStatus) -> Iterator[Message]:
    """Where the places needed something else than the recomputed columns in their order."""
    if found.unprinted:
        key = "doubt.unprinted_unlisted" if status is ListStatus.STATED else "doubt.unprinted"
        yield Message(key, tiebreaks=found.unprinted)
    for tiebreak, column in found.entries:
        if tiebreak.as_published and isinstance(column, RecomputedColumn):
            yield Message("doubt.rounded", header=column.header)
    if found.stops_early:
        yield Message("doubt.stops_early")


def _ordered_otherwise(standings: Standings) -> list[list[int]]:
    """The groups that the list leaves level, and that something else has put in order.

    Programs list the level by their numbers, so that order shows no decision.
    """
    published = standings.tournament.source.published.places
    groups = []
    for group in standings.ranked.ranking.groups:
        places = [published[number] for number in sorted(group) if number in published]
        if places != sorted(places):
            groups.append(group)
    return groups
