"""What one group wins under US Chess 32B3: its members pool their prizes and split the money.

Each member brings at most one prize into the pool, from a schedule that is open to them. A schedule is
named here by its position among `schedules`.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.prizes.schedules import (
    Division,
    GivenCounts,
    ListedPrize,
    Payout,
    Pot,
    Schedule,
    Winnings,
    equal_share,
    money_of,
)
from tiewise.rules.groups import Group


class _Pool(NamedTuple):
    """Participants who may pool, with the best prizes that they can bring."""

    numbers: Group
    # For each schedule, those who bring one of its prizes, in order of place.
    bringers: dict[int, Group]
    # For each of those, the prize.
    prizes: dict[int, ListedPrize]

    @property
    def amount_each(self) -> Fraction:
        return money_of(list(self.prizes.values())) / len(self.numbers)


def pooled_payout(schedules: Sequence[Schedule], given_before: GivenCounts, numbers: Group) -> Payout:
    """Pool the prizes of a group on equal points, whose `numbers` are in order of place.

    A category's members leave the pool if they get more by splitting only the prizes that the rest cannot
    win. The rest then pool again.
    """
    given = list(given_before)
    winnings: dict[int, Winnings] = {}
    while numbers:
        everybody = _best_pool(schedules, given, numbers, range(len(schedules)))
        apart = [_category_pool(schedules, given, numbers, category) for category in schedules[1:]]
        pool = max([everybody, *filter(None, apart)], key=lambda each: each.amount_each)
        prizes = tuple(pool.prizes.values())
        division = Division.POOL if len(pool.numbers) > 1 else Division.WHOLE
        pot = Pot(division, prizes, money_of(prizes), len(pool.numbers), is_apart=pool is not everybody)
        for number in pool.numbers:
            winnings[number] = Winnings(equal_share(pot, schedules, number), pool.prizes.get(number))
        for at, bringers in pool.bringers.items():
            given[at] += len(bringers)
        numbers = [number for number in numbers if number not in winnings]
    return Payout(winnings, tuple(given))


def _category_pool(
    schedules: Sequence[Schedule], given: Sequence[int], numbers: Group, category: Schedule
) -> _Pool | None:
    """The pool that a category's members would have alone, if they are some of the group but not all."""
    members = [number for number in numbers if number in category.members]
    rest = set(numbers).difference(members)
    if not (members and rest):
        return None
    closed_to_the_rest = [at for at, schedule in enumerate(schedules) if rest.isdisjoint(schedule.members)]
    return _best_pool(schedules, given, members, closed_to_the_rest)


def _best_pool(
    schedules: Sequence[Schedule], given: Sequence[int], numbers: Group, usable: Sequence[int]
) -> _Pool:
    """The most valuable prizes of the `usable` schedules that these participants can bring, one each."""
    brings_from: dict[int, int] = {}
    counts = dict.fromkeys(usable, 0)
    candidates = list(usable)

    def next_value(at: int) -> tuple[Fraction, Fraction]:
        prize = schedules[at].prizes[given[at] + counts[at]]
        return prize.amount, prize.item_value

    while candidates := [at for at in candidates if schedules[at].has_more_than(given[at] + counts[at])]:
        best = max(candidates, key=next_value)
        if _find_bringer(schedules, best, numbers, brings_from, set()):
            counts[best] += 1
        else:
            candidates.remove(best)
    bringers: dict[int, Group] = {}
    prizes: dict[int, ListedPrize] = {}
    for at in usable:
        if counts[at]:
            bringers[at] = [number for number in numbers if brings_from.get(number) == at]
            prizes.update(zip(bringers[at], schedules[at].next_prizes(given[at], counts[at]), strict=True))
    return _Pool(numbers, bringers, prizes)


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
