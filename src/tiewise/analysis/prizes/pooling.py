"""What one group wins under US Chess 32B3: its members pool their prizes and split the money.

Each member brings at most one prize into the pool, from a schedule that is open to them. By an amendment to
the rule, nobody gets more than the largest prize that they could have won without the tie. A schedule is
named here by its position among `schedules`.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.prizes.schedules import (
    Division,
    Given,
    ListedPrize,
    Payout,
    Pot,
    Schedule,
    Share,
    Winnings,
    capped_shares,
    items_among,
    largest_open,
    main_items,
    money_of,
)
from tiewise.model.awards import Preference
from tiewise.rules.groups import Group


class _Pool(NamedTuple):
    """Participants who may pool, with the best prize that each can bring, and the share that each gets."""

    numbers: Group
    prizes: dict[int, ListedPrize]
    shares: dict[int, Share]

    def amount_for(self, numbers: Group) -> Fraction:
        """What these of its members get on average."""
        return sum((self.shares[each].amount for each in numbers if each in self.shares), Fraction(0)) / len(
            numbers
        )


def pooled_payout(schedules: Sequence[Schedule], given: Given, numbers: Group, prefer: Preference) -> Payout:
    """Pool the prizes of a group on equal points, whose `numbers` are in order of place.

    A category's members leave the pool if they get more by splitting only the prizes that the rest cannot
    win. The rest then pool again.
    """
    counts, waiting = list(given.counts), numbers
    positions = {schedule.category: at for at, schedule in enumerate(schedules)}
    shares: dict[int, Share] = {}
    of_categories: dict[int, ListedPrize] = {}
    while waiting:
        everybody = _best_pool(schedules, counts, waiting, range(len(schedules)), prefer)
        apart = (_category_pool(schedules, counts, waiting, category, prefer) for category in schedules[1:])
        better = [
            each
            for each in apart
            if each and each.amount_for(each.numbers) > everybody.amount_for(each.numbers)
        ]
        pool = max(better, key=lambda each: each.amount_for(each.numbers), default=everybody)
        shares |= pool.shares
        for number, listed in pool.prizes.items():
            counts[positions[listed.category]] += 1
            if positions[listed.category]:
                of_categories[number] = listed
        gone = set(pool.numbers)
        waiting = [number for number in waiting if number not in gone]
    own, items = main_items(schedules[0], given.items, numbers, of_categories)
    winnings = {
        number: Winnings(shares.get(number), items_among(own.get(number), of_categories.get(number)))
        for number in numbers
    }
    return Payout(winnings, Given(tuple(counts), items))


def _category_pool(
    schedules: Sequence[Schedule],
    given: Sequence[int],
    numbers: Group,
    category: Schedule,
    prefer: Preference,
) -> _Pool | None:
    """The pool that a category's members would have alone, if they are some of the group but not all."""
    members = [number for number in numbers if number in category.members]
    rest = set(numbers).difference(members)
    if not (members and rest):
        return None
    closed_to_the_rest = [at for at, schedule in enumerate(schedules) if rest.isdisjoint(schedule.members)]
    return _best_pool(schedules, given, members, closed_to_the_rest, prefer)


def _best_pool(
    schedules: Sequence[Schedule],
    given: Sequence[int],
    numbers: Group,
    usable: Sequence[int],
    prefer: Preference,
) -> _Pool:
    """The most valuable prizes of the `usable` schedules that these participants can bring, one each."""
    brings_from: dict[int, int] = {}
    counts = dict.fromkeys(usable, 0)
    candidates = list(usable)

    def next_worth(at: int) -> tuple[Fraction, Fraction, int]:
        position = given[at] + counts[at]
        prize = schedules[at].prizes[position]
        return prize.amount, prize.item_value, -position if prefer is Preference.HIGHER_PLACE else 0

    while candidates := [at for at in candidates if schedules[at].has_more_than(given[at] + counts[at])]:
        best = max(candidates, key=next_worth)
        if _find_bringer(schedules, best, numbers, brings_from, set()):
            counts[best] += 1
        else:
            candidates.remove(best)
    prizes: dict[int, ListedPrize] = {}
    for at in usable:
        bringers = [number for number in numbers if brings_from.get(number) == at]
        prizes.update(zip(bringers, schedules[at].next_prizes(given[at], counts[at]), strict=True))
    brought = tuple(prizes.values())
    division = Division.POOL if len(numbers) > 1 else Division.WHOLE
    pot = Pot(division, brought, money_of(brought), len(numbers), is_apart=len(usable) < len(schedules))
    # A later prize of a list may be larger than its next one, and whoever brings it may have that much.
    caps = {
        number: max(
            largest_open(schedules, given, number), money_of([prizes[number]] if number in prizes else [])
        )
        for number in numbers
    }
    return _Pool(numbers, prizes, capped_shares(pot, schedules, caps))


def _find_bringer(
    schedules: Sequence[Schedule], at: int, numbers: Group, brings_from: dict[int, int], tried: set[int]
) -> bool:
    """Find somebody to bring one more prize of a schedule, and enter them in `brings_from`.

    It is the highest placed who brings nothing yet, or else one whose prize somebody else can bring: the
    search for an augmenting path in a bipartite matching.
    """
    tried.add(at)
    eligible = [number for number in numbers if number in schedules[at].members]
    for number in sorted(eligible, key=lambda number: number in brings_from):
        other = brings_from.get(number)
        if other is None or (
            other not in tried and _find_bringer(schedules, other, numbers, brings_from, tried)
        ):
            brings_from[number] = at
            return True
    return False
