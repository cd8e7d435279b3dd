"""An audit's verdict, and the doubts that keep it from being complete."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tiewise.analysis.audit.findings import Finding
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
from tiewise.rules.applicability import Lack
from tiewise.wording import Message

_PLACES_NAMED = 6


class Verdict(Word):
    """What an audit concludes of a published table. It compares and prints as its string.

    Values:
        CONFIRMED: `"confirmed"`. What could be checked follows from rules that the event permits.
            `Audit.complete` says whether that was everything.
        OTHER_RULES: `"other-rules"`. The table follows only from another edition or list than the event's.
        DISCREPANCY: `"discrepancy"`. A total, a value, a place or a whole column is wrong.
        NOTHING_TO_CHECK: `"nothing-to-check"`. There is no column to recompute, and no places that a
            known list explains.

    Example:
        >>> verdict = tiewise.audit(tiewise.read("examples/riverside.trf")).verdict
        >>> verdict is tiewise.Verdict.CONFIRMED, verdict == "confirmed"
        (True, True)
    """

    CONFIRMED = "confirmed"
    OTHER_RULES = "other-rules"
    DISCREPANCY = "discrepancy"
    NOTHING_TO_CHECK = "nothing-to-check"


def verdict_of(fit: TableFit, tables: RecomputedTables, findings: Sequence[Finding]) -> Verdict:
    if findings:
        return Verdict.DISCREPANCY
    checked = recomputed(fit.columns)
    if not checked and not tables.order_is_checked:
        return Verdict.NOTHING_TO_CHECK
    if not all(column.is_as_claimed for column in checked) or _needs_another_list(fit, tables):
        return Verdict.OTHER_RULES
    return Verdict.CONFIRMED


def doubts_of(fit: TableFit, tables: RecomputedTables) -> Iterator[Message]:
    """What the audit could not settle. Each message says what is not checked, and how to check it."""
    places_held_to = tables.places_held_to
    yield from _caveats(fit.columns)
    yield from _unchecked_columns(fit.columns)
    if any(notice.kind is NoticeKind.UNREAD for notice in places_held_to.settings.notices):
        yield Message("doubt.unread")
    if not places_held_to.tournament.source.published.places:
        yield Message("doubt.no_places")
    elif not tables.order_is_checked:
        yield Message("doubt.no_list")
    else:
        yield from _doubts_of_order(fit, places_held_to)


def _needs_another_list(fit: TableFit, tables: RecomputedTables) -> bool:
    """Whether the published places follow only from another list than the due one."""
    if tables.list_status is ListStatus.UNKNOWN:
        return False
    if tables.list_status is ListStatus.FOUND and fit.columns:
        # The columns are the list, unless they were set aside as those of another rulebook.
        return tables.due.settings.list_is_assumed
    if tables.due.published.misplaced:
        return True
    return not _keeps_to(tables.due.tiebreaks, tables.reconstructed.tiebreaks) and bool(tables.moves)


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


def _doubts_of_order(fit: TableFit, places_held_to: Standings) -> Iterator[Message]:
    if isinstance(fit, FitByColumns):
        yield from _doubts_of_list(fit.found)
        if fit.found.uncertain:
            yield Message("doubt.order_after_column")
            return
    places = [places_held_to.row(group[0]).places for group in _ordered_otherwise(places_held_to)]
    if len(places) > _PLACES_NAMED:
        places = [*places[:_PLACES_NAMED], "…"]
    if places:
        yield Message("doubt.level", places=places)


def _doubts_of_list(found: ListFromColumns) -> Iterator[Message]:
    """Where the places needed something else than the recomputed columns in their order."""
    if found.unprinted:
        yield Message("doubt.unprinted", tiebreaks=found.unprinted)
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
