"""The money of one list among those on equal points. Things go by place, and are never shared."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from tiewise.analysis.prizes.schedules import ListedPrize, Method, Pot, Schedule, Share, Win, money_of
from tiewise.model.awards import Sharing
from tiewise.rules.groups import Group

_METHODS = {Sharing.NONE: Method.SHARED_PLACE, Sharing.EQUAL: Method.EQUAL, Sharing.HORT: Method.HORT}


def shares(ladder: Schedule, taken: int, places: Sequence[Group], smallest: Fraction) -> dict[int, Win]:
    """`places` are those who take or share each place, in order."""
    wins: dict[int, Win] = {}
    while places and taken < len(ladder.prizes):
        count = _places_that_share(ladder, taken, places, smallest)
        sharing, places = places[:count], places[count:]
        wins |= _shared(ladder, taken, sharing, left_out=sum(map(len, places)))
        taken += sum(map(len, sharing))
    return wins


def _places_that_share(ladder: Schedule, taken: int, places: Sequence[Group], smallest: Fraction) -> int:
    """Places are dropped from the end until the last share is large enough."""
    count, sharers = len(places), sum(map(len, places))
    while smallest and count > 1:
        rungs, last = ladder.rungs(taken, sharers), places[count - 1]
        own = money_of(rungs[sharers - len(last) :]) / len(last)
        if not money_of(rungs) or _amount(ladder.sharing, own, money_of(rungs) / sharers) >= smallest:
            break
        count, sharers = count - 1, sharers - len(last)
    return count


def _shared(ladder: Schedule, taken: int, places: Sequence[Group], left_out: int) -> dict[int, Win]:
    sharers = sum(map(len, places))
    rungs = ladder.rungs(taken, sharers)
    method = _METHODS[ladder.sharing] if sharers > 1 else Method.WHOLE
    pot = Pot(method, tuple(rungs), money_of(rungs), sharers, left_out)
    equal_part = pot.total / sharers
    wins: dict[int, Win] = {}
    for group in places:
        first = taken + len(wins) + 1
        own_rungs: list[ListedPrize | None] = [*rungs[len(wins) : len(wins) + len(group)]]
        own = money_of(list(filter(None, own_rungs))) / len(group)
        amount = _amount(ladder.sharing, own, equal_part)
        share = Share(ladder.category, first, first + len(group) - 1, amount, pot, own) if amount else None
        own_rungs += [None] * (len(group) - len(own_rungs))
        wins |= {number: Win(share, rung) for number, rung in zip(group, own_rungs, strict=True)}
    return wins


def _amount(sharing: Sharing, own: Fraction, equal_part: Fraction) -> Fraction:
    """`own` is the money of one's own place, and `equal_part` the group's total over its size."""
    if sharing is Sharing.HORT:
        return own / 2 + equal_part / 2
    return equal_part if sharing is Sharing.EQUAL else own
