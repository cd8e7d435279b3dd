"""One prize each: everybody takes the best that is open to them, and what they leave passes down."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from tiewise.analysis.prizes.schedules import (
    NOTHING,
    Allotment,
    Method,
    Pot,
    Schedule,
    Taken,
    Win,
    part_of_pool,
    whole,
)
from tiewise.analysis.prizes.sharing import shares
from tiewise.rules.groups import Group, members_of


def best_each(
    ladders: Sequence[Schedule], before: Taken, places: Sequence[Group], smallest: Fraction
) -> Allotment:
    """Only the first ladder's money is shared. Whoever leaves it changes the shares of those who stay."""
    taken, staying = list(before), list(places)
    leavers: dict[int, Win] = {}
    while True:
        offers = shares(ladders[0], taken[0], staying, smallest)
        better = _best_alternative(ladders, taken, members_of(staying), offers)
        if better is None:
            break
        number, at = better
        leavers[number] = whole(ladders[at].rungs(taken[at], 1)[0])
        taken[at] += 1
        staying = [rest for group in staying if (rest := [other for other in group if other != number])]
    taken[0] = min(taken[0] + len(members_of(staying)), len(ladders[0].prizes))
    wins = offers | leavers
    for group in places:
        if len(group) > 1 and not leavers.keys().isdisjoint(group):
            wins |= _evened_out(ladders, before, group, wins)
    return Allotment(wins, tuple(taken))


def _best_alternative(
    ladders: Sequence[Schedule], taken: Sequence[int], numbers: Group, offers: Mapping[int, Win]
) -> tuple[int, int] | None:
    """Who leaves next, and for which ladder: the most valuable prize goes first, to the highest placed."""
    open_ladders = [at for at in range(1, len(ladders)) if taken[at] < len(ladders[at].prizes)]
    best: tuple[Fraction, int, int] | None = None
    for number in numbers:
        offer = offers.get(number, NOTHING)
        for at in open_ladders:
            if number in ladders[at].members:
                value = ladders[at].prizes[taken[at]].value
                is_wanted = value > offer.value or not offer.is_something
                if is_wanted and (best is None or value > best[0]):
                    best = value, number, at
    return None if best is None else best[1:]


def able_to_win_alike(ladders: Sequence[Schedule], taken: Taken, group: Group) -> list[Group]:
    """Those of a tie who can win the same prizes."""
    open_ladders = [ladder for ladder, gone in zip(ladders, taken, strict=True) if gone < len(ladder.prizes)]
    alike: dict[tuple[bool, ...], Group] = {}
    for number in group:
        alike.setdefault(tuple(number in ladder.members for ladder in open_ladders), []).append(number)
    return list(alike.values())


def _evened_out(
    ladders: Sequence[Schedule], taken: Taken, group: Group, wins: Mapping[int, Win]
) -> dict[int, Win]:
    """Those who share a place and can win the same prizes split the money that they win between them."""
    evened = {}
    for numbers in able_to_win_alike(ladders, taken, group):
        own = [wins.get(number, NOTHING) for number in numbers]
        won = [win.share for win in own if win.share]
        if len(numbers) > 1 and any(share.category != ladders[0].category for share in won):
            rungs = tuple(dict.fromkeys(rung for share in won for rung in share.pot.rungs))
            pot = Pot(
                Method.SHARED_PLACE, rungs, sum((share.amount for share in won), Fraction(0)), len(numbers)
            )
            for number, win in zip(numbers, own, strict=True):
                evened[number] = Win(part_of_pool(pot, ladders, number), win.rung)
    return evened
