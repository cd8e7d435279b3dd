"""What the values in a ranking's column could be, going by their size and their kind alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from tiewise.model.source import Published, PublishedColumn
from tiewise.rules.definition import Needs, TermKind, ValueRule
from tiewise.rules.fide.berger import SB
from tiewise.rules.fide.buchholz import BH
from tiewise.rules.fide.encounter import DE
from tiewise.rules.fide.own_record import BWG, WIN, WON
from tiewise.rules.fide.ratings import ARO
from tiewise.rules.tiebreak import TieBreak

WINS = (WIN, WON, BWG)
# No other tie-break of players comes near a rating.
_LOWEST_RATING = 600
_COUNTS = (TermKind.COUNT, TermKind.COUNT_BY_COLOUR)
_SUMS_OF_SCORES = (TermKind.OPPONENTS_SCORES, TermKind.PRODUCTS, TermKind.RUNNING_SCORES)
# What a column without a name is guessed to be, in order of trial.
_USUAL = (TieBreak(DE), TieBreak(ARO), TieBreak(WIN), TieBreak(BH), TieBreak(SB))


def differ(values: Mapping[int, Fraction], one: int, other: int) -> bool:
    """Whether two participants have different values. A blank is no value, and parts nobody."""
    return one in values and other in values and values[one] != values[other]


def usually(column: PublishedColumn, published: Published) -> TieBreak | None:
    """What a column with such values most often is."""
    return next((each for each in _USUAL if could_be(each, column, published)), None)


def could_be(tiebreak: TieBreak, column: PublishedColumn, published: Published) -> bool:
    """Whether the values are of the size and the kind that this tie-break has."""
    rule, values, top_score = tiebreak.rule, column.values.values(), max(published.points.values())
    if Needs.RATINGS in rule.needs:
        return has_large_numbers(column) or not any(values)
    if not isinstance(rule, ValueRule):
        return is_only_for_ties(column, published)
    if Needs.TEAMS in rule.needs:
        return any(values)
    if has_large_numbers(column):
        return False
    if rule in WINS:
        too_many = sum(value > published.points[number] for number, value in column.values.items())
        return too_many <= 1 and any(values) and all(value.denominator == 1 for value in values)
    if rule.layout in _COUNTS:
        # The winner has at least half of the rounds as points.
        return any(values) and max(values) <= 2 * top_score
    if rule.layout is TermKind.OPPONENTS_SCORES and any(value.denominator > 2 for value in values):
        return False
    return max(values) > top_score if rule.layout in _SUMS_OF_SCORES else any(values)


def has_large_numbers(column: PublishedColumn) -> bool:
    return max(column.values.values()) >= _LOWEST_RATING


def is_only_for_ties(column: PublishedColumn, published: Published) -> bool:
    """Whether it has nothing for those who are alone on their points, and little for the others."""
    points = published.points
    tied = Counter(points.values())
    # The last tie may go on beyond the rows that the ranking shows.
    alone = [number for number in column.values if tied[points[number]] == 1 and points[number] > min(tied)]
    if any(column.values[number] for number in alone):
        return False
    has_a_zero = len(column.values) < len(points) or not all(column.values.values())
    most = 2 * max(tied.values()) if has_a_zero else max(tied.values())
    return max(column.values.values()) <= most


def never_exceeds(one: TieBreak, other: TieBreak) -> bool:
    """Whether `one` is the sum that `other` is, with more of its terms cut (Art. 14)."""
    if one.rule not in (BH, SB) or one.rule is not other.rule:
        return False
    own, theirs = one.modifiers, other.modifiers
    cuts_more = own.cut != theirs.cut and own.cut.low >= theirs.cut.low and own.cut.high >= theirs.cut.high
    return cuts_more and own._replace(cut=theirs.cut) == theirs


def exceeding(smaller: PublishedColumn, larger: PublishedColumn) -> list[int]:
    """Those who have more in the column that should be the smaller."""
    return [number for number, value in smaller.values.items() if value > larger.values.get(number, value)]
