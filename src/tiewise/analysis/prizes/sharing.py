"""What one group wins when each may take one prize: a share of the main list, or a category's prize.

Everybody takes the best that is open to them, and what they leave passes down. Only the money of the first
schedule, the main one, is shared. Items go by place, and are never shared.

Throughout, `places` are those who take or share each of the group's places, in order.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.prizes.schedules import (
    NOTHING,
    Division,
    GivenCounts,
    ListedPrize,
    Payout,
    Pot,
    Schedule,
    Share,
    Winnings,
    by_eligibility,
    equal_share,
    money_of,
)
from tiewise.model.awards import Sharing
from tiewise.rules.groups import Group, members_of

_DIVISIONS = {Sharing.NONE: Division.SHARED_PLACE, Sharing.EQUAL: Division.EQUAL, Sharing.HORT: Division.HORT}


class _CategoryOffer(NamedTuple):
    """The next prize of the schedule at position `schedule`, as offered to one participant."""

    number: int
    schedule: int
    value: Fraction


def shared_payout(
    schedules: Sequence[Schedule], given_before: GivenCounts, places: Sequence[Group], smallest: Fraction
) -> Payout:
    """Give each member of a group their best prize. `smallest` is the least share that is paid.

    Whoever leaves the main list changes the shares of those who stay, so they leave one at a time.
    """
    main, given, staying = schedules[0], list(given_before), list(places)
    leavers: dict[int, Winnings] = {}
    while True:
        shares = _main_shares(main, given[0], staying, smallest)
        offer = _best_category_offer(schedules, given, members_of(staying), shares)
        if offer is None:
            break
        (listed,) = schedules[offer.schedule].next_prizes(given[offer.schedule], 1)
        leavers[offer.number] = _whole_prize(listed)
        given[offer.schedule] += 1
        staying = _without(staying, offer.number)
    given[0] = min(given[0] + len(members_of(staying)), len(main.prizes))
    winnings = shares | leavers
    for place in places:
        if len(place) > 1 and not leavers.keys().isdisjoint(place):
            winnings |= _evened_out(schedules, given_before, place, winnings)
    return Payout(winnings, tuple(given))


# Sharing the money of the main list


def _main_shares(
    schedule: Schedule, given: int, places: Sequence[Group], smallest: Fraction
) -> dict[int, Winnings]:
    """What each would win from one schedule. Those left out of a pot go on to the prizes after it."""
    winnings: dict[int, Winnings] = {}
    while places and schedule.has_more_than(given):
        count = _places_that_share(schedule, given, places, smallest)
        sharing, places = places[:count], places[count:]
        winnings |= _divide_pot(schedule, given, sharing, left_out=sum(map(len, places)))
        given += sum(map(len, sharing))
    return winnings


def _places_that_share(schedule: Schedule, given: int, places: Sequence[Group], smallest: Fraction) -> int:
    """How many places share the next pot. They are dropped from the end until the last gets enough."""
    count, sharers = len(places), sum(map(len, places))
    while smallest and count > 1:
        prizes, last = schedule.next_prizes(given, sharers), places[count - 1]
        total = money_of(prizes)
        own_amount = money_of(prizes[sharers - len(last) :]) / len(last)
        if not total or _amount(schedule.sharing, own_amount, total / sharers) >= smallest:
            break
        count, sharers = count - 1, sharers - len(last)
    return count


def _divide_pot(
    schedule: Schedule, given: int, places: Sequence[Group], left_out: int
) -> dict[int, Winnings]:
    """Put the next prizes, one for each participant, into a pot, and divide it."""
    sharers = sum(map(len, places))
    prizes = schedule.next_prizes(given, sharers)
    division = _DIVISIONS[schedule.sharing] if sharers > 1 else Division.WHOLE
    pot = Pot(division, tuple(prizes), money_of(prizes), sharers, left_out)
    equal_part = pot.total / sharers
    winnings: dict[int, Winnings] = {}
    for place in places:
        above = len(winnings)
        own_prizes = prizes[above : above + len(place)]
        own_amount = money_of(own_prizes) / len(place)
        amount = _amount(schedule.sharing, own_amount, equal_part)
        first, last = given + above + 1, given + above + len(place)
        share = Share(schedule.category, first, last, amount, pot, own_amount) if amount else None
        for at, number in enumerate(place):
            winnings[number] = Winnings(share, own_prizes[at] if at < len(own_prizes) else None)
    return winnings


def _amount(sharing: Sharing, own_amount: Fraction, equal_part: Fraction) -> Fraction:
    """One participant's money, from that of their own place and the pot's total over its sharers."""
    if sharing is Sharing.HORT:
        return own_amount / 2 + equal_part / 2
    return equal_part if sharing is Sharing.EQUAL else own_amount


# Leaving it for a category


def _best_category_offer(
    schedules: Sequence[Schedule], given: Sequence[int], numbers: Group, shares: Mapping[int, Winnings]
) -> _CategoryOffer | None:
    """The offer that is taken next: the most valuable that beats a share, to the highest placed."""
    remaining = [at for at in range(1, len(schedules)) if schedules[at].has_more_than(given[at])]
    best: _CategoryOffer | None = None
    for number in numbers:
        share = shares.get(number, NOTHING)
        for at in remaining:
            if number in schedules[at].members:
                value = schedules[at].prizes[given[at]].value
                is_wanted = value > share.value or not share.is_something
                if is_wanted and (best is None or value > best.value):
                    best = _CategoryOffer(number, at, value)
    return best


def _whole_prize(listed: ListedPrize) -> Winnings:
    amount = listed.prize.amount
    if not amount:
        return Winnings(None, listed)
    pot = Pot(Division.WHOLE, (listed,), amount, sharers=1)
    return Winnings(Share(listed.category, listed.place, listed.place, amount, pot), listed)


def _without(places: Sequence[Group], leaver: int) -> list[Group]:
    remaining = ([number for number in place if number != leaver] for place in places)
    return [place for place in remaining if place]


def _evened_out(
    schedules: Sequence[Schedule], given: GivenCounts, place: Group, winnings: Mapping[int, Winnings]
) -> dict[int, Winnings]:
    """Split the money of those who share a place and can win the same prizes, where some is a category's."""
    evened = {}
    for numbers in by_eligibility(schedules, given, place):
        uneven = {number: winnings.get(number, NOTHING) for number in numbers}
        shares = [each.share for each in uneven.values() if each.share]
        if len(numbers) > 1 and any(share.category != schedules[0].category for share in shares):
            prizes = tuple(dict.fromkeys(listed for share in shares for listed in share.pot.prizes))
            total = sum((share.amount for share in shares), Fraction(0))
            pot = Pot(Division.SHARED_PLACE, prizes, total, len(numbers))
            for number, each in uneven.items():
                evened[number] = Winnings(equal_share(pot, schedules, number), each.own_prize)
    return evened
