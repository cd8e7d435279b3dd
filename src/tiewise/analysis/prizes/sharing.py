"""Shares the money of one list among a group on equal points: by place, equally, or by the Hort system.

Throughout, `places` are those who take or share each of the group's places, in order.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from tiewise.analysis.prizes.schedules import Division, Pot, Schedule, Share, money_of
from tiewise.model.awards import Sharing
from tiewise.rules.groups import Group

_DIVISIONS = {Sharing.NONE: Division.SHARED_PLACE, Sharing.EQUAL: Division.EQUAL, Sharing.HORT: Division.HORT}


def shares_of(
    schedule: Schedule, given: int, places: Sequence[Group], smallest: Fraction
) -> dict[int, Share]:
    """What each would get of a schedule's money. Those left out of a pot go on to the prizes after it.

    `smallest` is the least share that is paid.
    """
    shares: dict[int, Share] = {}
    # The money of the next so many prizes.
    following = schedule.prizes[given : given + sum(map(len, places))] if smallest else ()
    sums = list(accumulate((prize.amount for prize in following), initial=Fraction(0)))
    taken = 0
    while places and schedule.has_more_than(given + taken):
        count = (
            _places_that_share(schedule.sharing, sums[taken:], places, smallest) if smallest else len(places)
        )
        sharing, places = places[:count], places[count:]
        shares |= _divide_pot(schedule, given + taken, sharing, left_out=sum(map(len, places)))
        taken += sum(map(len, sharing))
    return shares


def _places_that_share(
    sharing: Sharing, sums: Sequence[Fraction], places: Sequence[Group], smallest: Fraction
) -> int:
    """How many places share the next pot. They are dropped from the end until the last gets enough.

    `sums` are running totals of the prizes, from before the next one.
    """

    def money_of_first(count: int) -> Fraction:
        return sums[min(count, len(sums) - 1)] - sums[0]

    count, sharers = len(places), sum(map(len, places))
    while count > 1:
        total, last = money_of_first(sharers), len(places[count - 1])
        own_amount = (total - money_of_first(sharers - last)) / last
        if not total or _amount(sharing, own_amount, total / sharers) >= smallest:
            break
        count, sharers = count - 1, sharers - last
    return count


def _divide_pot(schedule: Schedule, given: int, places: Sequence[Group], left_out: int) -> dict[int, Share]:
    """Put the next prizes, one for each participant, into a pot, and divide it."""
    sharers = sum(map(len, places))
    prizes = schedule.next_prizes(given, sharers)
    division = _DIVISIONS[schedule.sharing] if sharers > 1 else Division.WHOLE
    pot = Pot(division, tuple(prizes), money_of(prizes), sharers, left_out)
    equal_part, above = pot.total / sharers, 0
    shares: dict[int, Share] = {}
    for place in places:
        own_amount = money_of(prizes[above : above + len(place)]) / len(place)
        if amount := _amount(schedule.sharing, own_amount, equal_part):
            first, last = given + above + 1, given + above + len(place)
            shares |= dict.fromkeys(place, Share(schedule.category, first, last, amount, pot, own_amount))
        above += len(place)
    return shares


def _amount(sharing: Sharing, own_amount: Fraction, equal_part: Fraction) -> Fraction:
    """One participant's money, from that of their own place and the pot's total over its sharers."""
    if sharing is Sharing.HORT:
        return (own_amount + equal_part) / 2
    return equal_part if sharing is Sharing.EQUAL else own_amount
