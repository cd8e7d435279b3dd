"""Tries the candidates on a published column, and weighs whether a match could be chance.

First comes the search, then the evidence that convinces, and then the comparison of one candidate with the
column: by its values or, for direct encounter and its like, by the order that it gives.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from fractions import Fraction
from itertools import chain, product
from math import comb, lcm, log2
from typing import NamedTuple

from tiewise.analysis.fit.candidates import candidates, codes_for, foreign_candidates
from tiewise.analysis.fit.claims import Claim
from tiewise.model.errors import TiewiseError
from tiewise.model.source import PublishedColumn
from tiewise.rules.applicability import lack
from tiewise.rules.applying import Applied
from tiewise.rules.field import Field
from tiewise.rules.groups import Group, Ordering, places_within
from tiewise.rules.points import POINTS
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import Working

# Hundreds of codes and rules are tried, and to fault a value takes more than to name a column.
BITS_TO_NAME, _BITS_TO_FAULT = 10, 16
# A candidate that convinces may miss one value in so many.
_VALUES_FOR_A_MISS = 10
# A tie-break that orders a group leaves most of its column at 0, so its few other values are counted.
_GROUP_VALUES_FOR_A_MISS = 6
# An attempt is hopeless if its first so many values have fewer than so many matches.
_SAMPLE, _SAMPLE_MATCHES = 24, 4
# With more of its members out of order than this, the whole of a tied group is blamed.
_MOST_BLAMED = 24


class Attempt(NamedTuple):
    """A candidate that was tried on a column, and the numbers of those whose values it does not give."""

    tiebreak: TieBreak
    misses: list[int]

    def convinces(self, claim: Claim) -> bool:
        """Whether nearly every value matches and, unless somebody names the tie-break, not by chance."""
        tiebreak, misses, values = self.tiebreak, self.misses, claim.column.values
        if len(misses) > tolerated_misses(len(values)):
            return False
        if claim.names(tiebreak) or (not misses and claim.expects(tiebreak)):
            return True
        if tiebreak.orders_groups:
            if claim.codes:
                return False  # an order is too little to overrule a heading
            matched = sum(bool(value) for number, value in values.items() if number not in misses)
            return matched >= _GROUP_VALUES_FOR_A_MISS * len(misses)
        finds_fault = bool(misses or claim.codes)
        return bits_of_agreement(values, misses) >= (_BITS_TO_FAULT if finds_fault else BITS_TO_NAME)


def search_values(field: Field, claim: Claim) -> list[Attempt]:
    """Try the tie-breaks that give each participant a value.

    The result has the attempts that beat or equal all simpler ones, and the stated one whatever its misses.
    """
    numbers = _sample_first(list(claim.column.values))
    tried = [*_candidates_for(field, claim, orders_groups=False), *foreign_candidates(field, claim.rules)]
    shortlist = _Shortlist(claim)
    for tiebreak in dict.fromkeys(tried):
        with suppress(TiewiseError):  # SSSC has no divisor in a very short event
            most = None if tiebreak == shortlist.stated else shortlist.most_misses
            shortlist.offer(tiebreak, value_misses(field, tiebreak, claim.column, numbers, most))
    return shortlist.attempts


def search_orders(field: Field, claim: Claim, groups: Sequence[Group]) -> list[Attempt]:
    """Try the tie-breaks that order a group, on the groups that are still tied where the column begins."""
    shortlist = _Shortlist(claim)
    for tiebreak in _candidates_for(field, claim, orders_groups=True):
        # Any numbers would give some small group its order, so a guess must give the numbers too.
        compare = _order_misses if claim.names(tiebreak) else unexpected_numbers
        shortlist.offer(tiebreak, compare(field, tiebreak, claim.column, groups))
    return shortlist.attempts


def best_of(attempts: Iterable[Attempt]) -> Attempt | None:
    """The attempt with the fewest misses. Of equally good ones it is the first, which is the simplest."""
    return min(attempts, key=lambda attempt: len(attempt.misses), default=None)


def tolerated_misses(value_count: int) -> int:
    """How many of so many values may be wrong in a match that still convinces."""
    return max(1, value_count // _VALUES_FOR_A_MISS)


def bits_of_agreement(values: Mapping[int, Fraction], misses: Sequence[int]) -> float:
    """How unlikely it is that all values but the misses match by chance: n bits are 1 in 2 to the n.

    A value is as likely as its share of the column, and at least as likely as any other in its range.
    """
    matched = Counter(values.values()) - Counter(values[number] for number in misses)
    if len(matched) < 2:
        return 0
    in_range = float(max(matched) - min(matched)) * lcm(*(value.denominator for value in matched)) + 1
    chances = {count: max((count - 1) / (matched.total() - 1), 1 / in_range) for count in matched.values()}
    bits = -sum(count * log2(chances[count]) for count in matched.values())
    # The misses might have fallen anywhere.
    return bits - log2(comb(len(values), len(misses)))


def value_misses(
    field: Field, tiebreak: TieBreak, column: PublishedColumn, numbers: Iterable[int], most: int | None = None
) -> list[int] | None:
    """Those among `numbers` whose printed value is not the tie-break's.

    A column's last decimal is either rounded throughout or cut off throughout, whichever leaves fewer.
    With `most`, it is None as soon as there are more, or the first few show the attempt to be hopeless.
    """
    entry = Applied(field, tiebreak)
    if_rounded, if_cut_off = [], []
    for tried, number in enumerate(numbers, 1):
        excess = _excess(column.values[number], entry.working(number), column.decimals)
        if not excess.is_rounded_away:
            if_rounded.append(number)
        if not excess.is_cut_off:
            if_cut_off.append(number)
        misses = min(len(if_rounded), len(if_cut_off))
        if most is not None and misses > min(most, max(_SAMPLE, tried) - _SAMPLE_MATCHES):
            return None
    return min(if_rounded, if_cut_off, key=len)


def agrees(published: Fraction, working: Working, decimals: int) -> bool:
    """Whether a printed value is the computed one, rounded or cut off at the printed precision."""
    excess = _excess(published, working, decimals)
    return excess.is_rounded_away or excess.is_cut_off


class _Excess(NamedTuple):
    """How far a computed value is above the printed one: `amount` where the last decimal is worth `step`."""

    amount: int
    step: int

    @property
    def is_rounded_away(self) -> bool:
        return 2 * abs(self.amount) <= self.step

    @property
    def is_cut_off(self) -> bool:
        return 0 <= self.amount < self.step


def _excess(published: Fraction, working: Working, decimals: int) -> _Excess:
    """Compare in whole numbers, as making a fraction for every value of every candidate is slow."""
    value = working.value
    if value is None:
        return _Excess(amount=1 if published else 0, step=1)  # programs print 0 for an undefined value
    gap = value.numerator * published.denominator - published.numerator * working.unit * value.denominator
    # Only a mean is ever printed without its decimals; half a point is never rounded away.
    places = decimals if isinstance(value, Fraction) else max(decimals, 1)
    return _Excess(amount=gap * 10**places, step=working.unit * published.denominator * value.denominator)


def unexpected_numbers(
    field: Field, tiebreak: TieBreak, column: PublishedColumn, groups: Sequence[Group]
) -> list[int]:
    """Those whose number is not what a group tie-break gives, in the way of printing it that fits best."""
    entry = Applied(field, tiebreak)
    meet_twice = any(
        card.opponents.count(other) > 1
        for card in field.cards.values()
        for other in filter(None, card.opponents)
    )
    ways = [way for way in _PrintedAs if meet_twice or way is not _PrintedAs.POINTS_OF_TWO_GAMES]
    odd_by_way = []
    # Some programs fill the column in for everybody on equal points, whether or not it is reached.
    for grouping in (groups, groups_by_points(field)):
        orderings = [entry.order(group) for group in grouping if len(group) > 1]
        tied = {number for ordering in orderings for part in ordering.parts for number in part}
        alone = [number for number, value in column.values.items() if value and number not in tied]
        for way, zeros in product(ways, _Zeros):
            odd = (_odd_in(each, way, column, zeros) for each in orderings)
            odd_by_way.append([*alone, *chain.from_iterable(odd)])
        if [] in odd_by_way:
            break
    return min(odd_by_way, key=len)


def groups_by_points(field: Field) -> list[Group]:
    """Everybody, in groups of equal points from the top."""
    return Applied(field, POINTS).order(sorted(field.cards)).parts


class _Shortlist:
    """Keeps each attempt that is as good as all before it, and the stated one however bad it is."""

    def __init__(self, claim: Claim) -> None:
        self.stated = claim.stated
        self.attempts: list[Attempt] = []
        # Even the first has to match a third of the column.
        self.most_misses = len(claim.column.values) * 2 // 3

    def offer(self, tiebreak: TieBreak, misses: list[int] | None) -> None:
        if misses is not None and (len(misses) <= self.most_misses or tiebreak == self.stated):
            self.attempts.append(Attempt(tiebreak, misses))
            self.most_misses = min(self.most_misses, len(misses))


def _candidates_for(field: Field, claim: Claim, *, orders_groups: bool) -> Iterator[TieBreak]:
    """The candidates of one kind: first what the claim names, then the stated list, then the rest."""
    others = sorted(codes_for(field, claim.rules), key=lambda code: not claim.names(code))
    codes = [
        code
        for code in dict.fromkeys([*claim.codes, *claim.expectations.listed, *others])
        if code.orders_groups == orders_groups and not lack(field.event, field.rules, code)
    ]
    return candidates(field, codes, claim.rules)


def _sample_first(numbers: list[int]) -> list[int]:
    """The same numbers, in an order whose first few come from all over the table."""
    step = max(1, len(numbers) // _SAMPLE)
    return [number for start in range(step) for number in numbers[start::step]]


class _PrintedAs(Enum):
    """What a program prints for a tie-break that orders a group."""

    PLACES = auto()
    POINTS = auto()
    POINTS_OF_TWO_GAMES = auto()


class _Zeros(Enum):
    """Where a program prints 0 for a group that the tie-break does not part."""

    ALWAYS = auto()
    UNLESS_ALL_MET = auto()
    NEVER = auto()

    def apply_to(self, ordering: Ordering) -> bool:
        if ordering.separates or self is _Zeros.NEVER:
            return False
        against = ordering.steps[0].against if ordering.steps else None
        all_met = against is not None and all(len(met) == len(against) - 1 for met in against.values())
        return self is _Zeros.ALWAYS or not all_met


class _Position(NamedTuple):
    """Where a member of a tied group stands by the rules, and where by the column."""

    computed: int
    printed: int

    def conflicts_with(self, other: _Position) -> bool:
        return _sign(self.computed - other.computed) != _sign(self.printed - other.printed)


def _odd_in(ordering: Ordering, way: _PrintedAs, column: PublishedColumn, zeros: _Zeros) -> list[int]:
    """The members of one group whose numbers are not those of one way of printing."""
    expected: Mapping[int, Fraction | int] = places_within(ordering.parts)
    if zeros.apply_to(ordering):
        expected = dict.fromkeys(expected, 0)
    elif way is not _PrintedAs.PLACES and ordering.steps:
        first, games = ordering.steps[0], 2 if way is _PrintedAs.POINTS_OF_TWO_GAMES else 1
        expected = {number: Fraction(games * first.scores[number], first.unit) for number in expected}
    printed = {number: column.values[number] for number in expected if number in column.values}
    return _differing(printed, expected)


def _order_misses(
    field: Field, tiebreak: TieBreak, column: PublishedColumn, groups: Sequence[Group]
) -> list[int]:
    """Those whom the column puts in another order than a group tie-break does.

    Programs print such a tie-break as places or as points, so both are tried, and only the order counts.
    """
    entry = Applied(field, tiebreak)
    levels = Counter(card.total for card in field.cards.values())
    # Whoever is alone on their points has met nobody in a tie.
    alone = [
        number for number, value in column.values.items() if value and levels[field.cards[number].total] == 1
    ]
    as_places, as_points = list(alone), list(alone)
    for group in groups:
        if len(group) == 1 or any(number not in column.values for number in group):
            continue
        ordering = entry.order(group)
        printed = {number: column.values[number] for number in group}
        computed = {number: position for position, part in enumerate(ordering.parts) for number in part}
        as_places += _out_of_order(computed, printed, _differing(printed, places_within(ordering.parts)))
        points = dict.fromkeys(group, Fraction(0))
        if ordering.steps:
            first = ordering.steps[0]
            points = {number: Fraction(first.scores[number], first.unit) for number in group}
        if not ordering.separates and printed == points:
            continue  # points scored in a group that they do not decide
        odd = _differing(printed, points if ordering.separates else dict.fromkeys(group, 0))
        as_points += _out_of_order(computed, {number: -value for number, value in printed.items()}, odd)
    return min(as_places, as_points, key=len)


def _out_of_order(computed: dict[int, int], printed: dict[int, Fraction], odd: list[int]) -> list[int]:
    """The fewest members to blame for two orders that differ, starting with those whose number is odd."""
    if not odd:
        return []
    rank = {value: position for position, value in enumerate(sorted(set(printed.values())))}
    left = {number: _Position(computed[number], rank[printed[number]]) for number in computed}
    blamed: list[int] = []
    while True:
        counts = Counter(left.values())
        conflicts = {
            own: sum(count for other, count in counts.items() if own.conflicts_with(other)) for own in counts
        }
        worst = max(left, key=lambda number: (conflicts[left[number]], number in odd))
        if not conflicts[left[worst]]:
            return blamed
        if len(blamed) > _MOST_BLAMED:
            return list(computed)
        blamed.append(worst)
        del left[worst]


def _differing(printed: Mapping[int, Fraction], expected: Mapping[int, Fraction | int]) -> list[int]:
    return [number for number, value in printed.items() if value != expected[number]]


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)
