"""Evens out the money of those who share a place for good, where some of it is a category's.

Those who can win the same prizes split what they have won. So do those who cannot, if one of them could as
well have had another's larger prize. Nobody gets more than the largest of these sums that is open to them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from tiewise.analysis.prizes.schedules import (
    Addend,
    Division,
    Given,
    Payout,
    Pot,
    Schedule,
    Share,
    Winnings,
    by_eligibility,
    capped_shares,
    largest_open,
)
from tiewise.rules.groups import Group, members_of


def evened_out(
    schedules: Sequence[Schedule], given: Given, payout: Payout, place: Group, lower: Group
) -> dict[int, Winnings]:
    """The winnings of one place. `lower` are the others on their points who come after them."""
    won = payout.winnings
    classes = by_eligibility(schedules, given.counts, place)
    rivals = [alike for alike in classes if any(_compete(schedules, won, alike, other) for other in classes)]
    shares: dict[int, Share] = {}
    while len(rivals) > 1:
        shares = _split(schedules, won, members_of(rivals))
        # Nobody has to pool for less than a prize that is open to them, and that goes to somebody lower.
        losers = [
            alike
            for alike in rivals
            if _amount_in(shares, alike[0]) < _passed_down(schedules, payout, lower, alike[0])
        ]
        if not losers:
            break
        rivals, shares = [alike for alike in rivals if alike not in losers], {}
    evened = members_of(rivals) if shares else []
    for alike in classes:
        is_of_a_category = any(share.category != schedules[0].category for share in _shares_of(won, alike))
        if len(alike) > 1 and is_of_a_category and alike[0] not in evened:
            shares |= _split(schedules, won, alike)
            evened += alike
    return {number: won[number]._replace(share=shares.get(number)) for number in evened}


def _compete(schedules: Sequence[Schedule], won: Mapping[int, Winnings], one: Group, other: Group) -> bool:
    """Whether the class that has less on average could have had a category's prize that the other has."""
    poorer, richer = sorted((one, other), key=lambda alike: _mean(won, alike))
    open_to_them = {each.category for each in schedules[1:] if poorer[0] in each.members}
    has_less = _mean(won, poorer) < _mean(won, richer)
    return has_less and any(share.category in open_to_them for share in _shares_of(won, richer))


def _split(schedules: Sequence[Schedule], won: Mapping[int, Winnings], numbers: Group) -> dict[int, Share]:
    shares = _shares_of(won, numbers)
    parts = tuple(Addend(each.category, each.place, each.last_place, each.amount) for each in shares)
    pots = {id(share.pot): share.pot for share in shares}.values()
    prizes = tuple(dict.fromkeys(listed for pot in pots for listed in pot.prizes))
    pot = Pot(
        Division.SHARED_PLACE,
        prizes,
        sum((each.amount for each in parts), Fraction(0)),
        len(numbers),
        parts=parts,
    )
    return capped_shares(pot, schedules, {number: _largest(schedules, shares, number) for number in numbers})


def _passed_down(schedules: Sequence[Schedule], payout: Payout, lower: Group, number: int) -> Fraction:
    """The largest sum that is open to a participant and goes to somebody lower."""
    in_the_group = _largest(schedules, _shares_of(payout.winnings, lower), number)
    return max(in_the_group, largest_open(schedules, payout.given.counts, number))


def _largest(schedules: Sequence[Schedule], shares: Sequence[Share], number: int) -> Fraction:
    """The largest of these shares that is from a list open to a participant."""
    open_to_them = {each.category for each in schedules if number in each.members}
    return max((each.amount for each in shares if each.category in open_to_them), default=Fraction(0))


def _shares_of(won: Mapping[int, Winnings], numbers: Group) -> list[Share]:
    return [share for number in numbers if (share := won[number].share)]


def _mean(won: Mapping[int, Winnings], numbers: Group) -> Fraction:
    return sum((won[number].amount for number in numbers), Fraction(0)) / len(numbers)


def _amount_in(shares: Mapping[int, Share], number: int) -> Fraction:
    return shares[number].amount if number in shares else Fraction(0)
