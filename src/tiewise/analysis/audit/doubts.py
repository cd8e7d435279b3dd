"""What an audit could not settle. Each doubt keeps it from being complete."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.fit.table import TableFit
from tiewise.analysis.standings import Standings
from tiewise.model.notices import NoticeKind
from tiewise.wording import Message

_PLACES_NAMED = 6


def doubts_of(fit: TableFit, made: Standings, *, order_is_checked: bool) -> Iterator[Message]:
    """Each says what is not checked, and how to check it."""
    published = made.tournament.source.published
    unchecked: dict[object, list[str]] = {}
    for column in fit.columns:
        header = column.claim.column.header
        if column.unchecked:
            unchecked.setdefault(column.unchecked, []).append(header)
        elif column.rival:
            yield Message("doubt.one_value", header=header, tiebreak=column.tiebreak)
        elif column.has_odd_numbers:
            yield Message("doubt.odd_numbers", header=header)
    for column in fit.columns:
        if column.unchecked and (headers := unchecked.pop(column.unchecked, None)):
            key = "doubt.columns" if len(headers) > 1 else "doubt.column"
            yield Message(key, headers=headers, why=column.unchecked.reason)
    if any(notice.kind is NoticeKind.UNREAD for notice in made.settings.notices):
        yield Message("doubt.unread")
    if not published.places:
        yield Message("doubt.no_places")
    elif not order_is_checked:
        yield Message("doubt.no_list")
    else:
        yield from _doubts_of_order(fit, made)


def _doubts_of_order(fit: TableFit, made: Standings) -> Iterator[Message]:
    found = fit.table_list
    if found and found.unprinted:
        yield Message("doubt.unprinted", tiebreaks=found.unprinted)
    for entry in found.entries if found else ():
        if entry.tiebreak.as_published and entry.column and entry.column.tiebreak:
            yield Message("doubt.rounded", header=entry.column.claim.column.header)
    if found and found.stops_early:
        yield Message("doubt.stops_early")
    if found and found.sure < len(found.entries):
        yield Message("doubt.order_after_column")
    elif places := [made.row(group[0]).places for group in ordered_otherwise(made)]:
        yield Message(
            "doubt.level", places=[*places[:_PLACES_NAMED], "…"] if places[_PLACES_NAMED:] else places
        )


def ordered_otherwise(made: Standings) -> list[list[int]]:
    """The groups that the list leaves level, and that something else has put in order.

    Programs list the level by their numbers, so that order shows no decision.
    """
    published = made.tournament.source.published.places
    groups = []
    for group in made.ranked.ranking.groups:
        places = [published[number] for number in sorted(group) if number in published]
        if places != sorted(places):
            groups.append(group)
    return groups
