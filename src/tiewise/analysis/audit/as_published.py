"""Checks what can be checked in a ranking without games: its places, its order, and values that cannot be.

An order that the columns do not explain is only a question, since a tie-break that is not printed may have
decided. No finding rests on a name that only the user's list gives a column.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from tiewise.analysis.audit.findings import Finding, Subject
from tiewise.analysis.standings.as_published import Ground, PublishedStandings, RowComparison
from tiewise.analysis.standings.printed_columns import Naming, PrintedColumn
from tiewise.analysis.standings.printed_values import WINS, exceeding, never_exceeds
from tiewise.model.notices import NoticeKind
from tiewise.wording import Message

# With more exceptions than one, and than this share of the rows, it is the reading that is wrong.
_SHARE_OF_SLIPS = Fraction(1, 4)
_QUESTIONS_SHOWN = 6
# The doubt that every ranking has.
NOT_RECOMPUTED = Message("doubt.no_games")


class RankingCheck(NamedTuple):
    """What is wrong in a ranking, and what is left open."""

    findings: list[Finding]
    doubts: list[Message]
    # Whether the points and the columns give the order, apart from those who are level on all of them.
    order_follows: bool


def check_ranking(standings: PublishedStandings) -> RankingCheck:
    """Check the published places against the points and the columns, and the columns against one another."""
    neighbours = standings.ranked.neighbours(standings.places)
    doubts: list[Message] = []
    findings = _wrong_places(standings, neighbours, doubts)
    is_by_points = not doubts
    findings += _impossible_values(standings, doubts)
    questions = [each for each in neighbours if each.ground is Ground.AGAINST_VALUE and each.position]
    level = [each for each in neighbours if each.ground is Ground.NOTHING_PRINTED]
    doubts += [order_against_column(standings, each) for each in questions[:_QUESTIONS_SHOWN]]
    if len(questions) > _QUESTIONS_SHOWN:
        doubts.append(Message("doubt.ranking_more", count=len(questions) - _QUESTIONS_SHOWN))
    if level:
        doubts.append(Message("doubt.ranking_level", places=standings.places_of(level)))
    kinds = {notice.kind for notice in standings.notices}
    has_places = NoticeKind.NO_PLACES not in kinds
    if not has_places:
        doubts.append(Message("doubt.no_places"))
    elif any(each.ground is Ground.SHARED and each.position for each in neighbours):
        doubts.append(Message("doubt.stops_early"))
    if NoticeKind.UNREAD in kinds:
        doubts.append(Message("doubt.unread"))
    if NoticeKind.TABLES in kinds:
        doubts.append(Message("doubt.other_tables"))
    doubts.append(NOT_RECOMPUTED)
    has_no_column_for_a_tie = bool(level) and not standings.ranked.columns
    return RankingCheck(
        findings, doubts, is_by_points and has_places and not (questions or has_no_column_for_a_tie)
    )


def order_against_column(standings: PublishedStandings, comparison: RowComparison) -> Message:
    """Say that the columns would give two participants the other order."""
    assert comparison.position is not None
    people, ranked = standings.tournament.by_number, standings.ranked
    own, theirs = ranked.values_at(comparison.position, [comparison.upper, comparison.lower])
    return Message(
        "ranking.against_column",
        higher=people[comparison.upper],
        lower=people[comparison.lower],
        tiebreak=ranked.order[comparison.position],
        own=own,
        theirs=theirs,
    )


def _are_slips(count: int, rows: int) -> bool:
    return count <= 1 or count <= _SHARE_OF_SLIPS * rows


def _wrong_places(
    standings: PublishedStandings, neighbours: list[RowComparison], doubts: list[Message]
) -> list[Finding]:
    """The neighbours who share a place on different points, or of whom the lower has more."""
    wrong = [each for each in neighbours if each.position == 0 and each.ground is not Ground.VALUE]
    if wrong and _is_put_last(standings, neighbours):
        doubts.append(Message("doubt.last_with_more", name=standings.tournament.by_number[wrong.pop().lower]))
    if not _are_slips(len(wrong), len(neighbours)):
        doubts.append(Message("doubt.not_by_points"))
        return []
    people, points, places = (
        standings.tournament.by_number,
        standings.ranked.points_of,
        standings.published.places,
    )
    findings = []
    for upper, lower, ground, *_ in wrong:
        message = Message(
            "finding.one_place" if ground is Ground.SHARED else "finding.more_points_below",
            higher=people[upper],
            lower=people[lower],
            place=places[lower],
            own=points(upper),
            theirs=points(lower),
        )
        due = min(places.values()) + sum(points(other) > points(lower) for other in places)
        computed = None if standings.ranked.missing_place else due
        findings.append(
            Finding(lower, Subject.PLACE, published=places[lower], computed=computed, message=message)
        )
    return findings


def _is_put_last(standings: PublishedStandings, neighbours: list[RowComparison]) -> bool:
    """Whether the last row has more points than the two above it, which is a decision and no slip."""
    last, points = neighbours[-1], standings.ranked.points_of
    is_below = last.ground is Ground.AGAINST_VALUE and last.position == 0
    return is_below and len(neighbours) > 1 and points(last.lower) > points(neighbours[-2].upper)


def _impossible_values(standings: PublishedStandings, doubts: list[Message]) -> Iterator[Finding]:
    """The values that the table's own captions rule out. Where there are many, the caption is in doubt."""
    columns = [each for each in standings.ranked.columns if _is_named_firmly(each)]
    suspects = [(each, _beyond_bounds(standings, each)) for each in columns]
    suspects += [(one, _above(standings, one, other)) for one, other in permutations(columns, 2)]
    for column, messages in suspects:
        if _are_slips(len(messages), len(column.values)) and len(messages) < len(column.values) - 1:
            for number, message in messages.items():
                yield Finding(
                    number, column.header, published=column.values[number], computed=None, message=message
                )
        elif messages:
            doubts.append(Message("doubt.not_as_headed", header=column.header, tiebreak=column.meaning))


def _is_named_firmly(column: PrintedColumn) -> bool:
    """Whether the table names it, by more than a legend that hides which of a family it is."""
    legend = column.column.legend
    is_headed_so = legend is not None and legend.text == column.header and not legend.national
    return column.naming is Naming.TABLE and (column.is_exact or is_headed_so)


def _above(
    standings: PublishedStandings, smaller: PrintedColumn, larger: PrintedColumn
) -> dict[int, Message]:
    """A message for each whose sum with more cut from it is the greater."""
    editions = {each.column.legend.edition for each in (smaller, larger) if each.column.legend}
    if (
        not (smaller.meaning and larger.meaning and never_exceeds(smaller.meaning, larger.meaning))
        or len(editions) > 1
    ):
        return {}
    return {
        number: Message(
            "finding.above_its_sum",
            name=standings.tournament.by_number[number],
            smaller=smaller.meaning,
            value=smaller.values[number],
            larger=larger.meaning,
            sum=larger.values[number],
        )
        for number in exceeding(smaller.column, larger.column)
    }


def _beyond_bounds(standings: PublishedStandings, column: PrintedColumn) -> dict[int, Message]:
    """A message for each value that is negative, or is a count of wins that the points do not allow."""
    counts_wins = column.meaning is not None and column.meaning.rule in WINS
    messages = {}
    for number, value in column.values.items():
        points = standings.ranked.points_of(number)
        if value < 0 or (counts_wins and (value.denominator > 1 or value > points)):
            name = standings.tournament.by_number[number]
            messages[number] = Message(
                "finding.impossible", name=name, tiebreak=column.meaning, value=value, points=points
            )
    return messages
