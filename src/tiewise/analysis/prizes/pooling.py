"""US Chess 32B3: those on equal points pool their prizes, one at most for each, and split the money."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.prizes.schedules import (
    Allotment,
    ListedPrize,
    Method,
    Pot,
    Schedule,
    Taken,
    Win,
    money_of,
    part_of_pool,
)
from tiewise.rules.groups import Group


class _Pool(NamedTuple):
    """`brought` has, for each ladder, those who bring one of its prizes, in order of place."""

    numbers: Group
    brought: dict[int, Group]
    rungs: dict[int, ListedPrize]

    @property
    def share(self) -> Fraction:
        return money_of(list(self.rungs.values())) / len(self.numbers)


def pooled(ladders: Sequence[Schedule], before: Taken, numbers: Group) -> Allotment:
    """A class leaves the pool if it gets more by splitting only the prizes that the rest cannot win."""
    taken = list(before)
    wins: dict[int, Win] = {}
    while numbers:
        everybody = _pool(ladders, taken, numbers, range(len(ladders)))
        classes = [_of_class(ladders, taken, numbers, ladder) for ladder in ladders[1:]]
        pool = max([everybody, *filter(None, classes)], key=lambda each: each.share)
        rungs = tuple(pool.rungs.values())
        method = Method.POOL if len(pool.numbers) > 1 else Method.WHOLE
        pot = Pot(method, rungs, money_of(rungs), len(pool.numbers), is_apart=pool is not everybody)
        wins |= {
            number: Win(part_of_pool(pot, ladders, number), pool.rungs.get(number)) for number in pool.numbers
        }
        for at, bringers in pool.brought.items():
            taken[at] += len(bringers)
        numbers = [number for number in numbers if number not in wins]
    return Allotment(wins, tuple(taken))


def _of_class(
    ladders: Sequence[Schedule], taken: Sequence[int], numbers: Group, ladder: Schedule
) -> _Pool | None:
    members = [number for number in numbers if number in ladder.members]
    rest = set(numbers).difference(members)
    if not (members and rest):
        return None
    return _pool(
        ladders, taken, members, [at for at, each in enumerate(ladders) if rest.isdisjoint(each.members)]
    )


def _pool(ladders: Sequence[Schedule], taken: Sequence[int], numbers: Group, usable: Sequence[int]) -> _Pool:
    """The most valuable prizes that these participants can bring, one each."""
    bringing: dict[int, int] = {}
    counts = dict.fromkeys(usable, 0)
    candidates = list(usable)

    def next_value(at: int) -> tuple[Fraction, Fraction]:
        prize = ladders[at].prizes[taken[at] + counts[at]]
        return prize.amount, prize.item_value

    while candidates := [at for at in candidates if taken[at] + counts[at] < len(ladders[at].prizes)]:
        best = max(candidates, key=next_value)
        if _find_bringer(ladders, best, numbers, bringing, set()):
            counts[best] += 1
        else:
            candidates.remove(best)
    brought = {
        at: [number for number in numbers if bringing.get(number) == at] for at in usable if counts[at]
    }
    rungs = {
        number: rung
        for at, bringers in brought.items()
        for number, rung in zip(bringers, ladders[at].rungs(taken[at], len(bringers)), strict=True)
    }
    return _Pool(numbers, brought, rungs)


def _find_bringer(
    ladders: Sequence[Schedule], at: int, numbers: Group, bringing: dict[int, int], tried: set[int]
) -> bool:
    """The highest placed who brings nothing yet, or else one whose prize somebody else can bring."""
    tried.add(at)
    eligible = [number for number in numbers if number in ladders[at].members]
    for number in sorted(eligible, key=lambda number: number in bringing):
        other = bringing.get(number)
        if other is None or (other not in tried and _find_bringer(ladders, other, numbers, bringing, tried)):
            bringing[number] = at
            return True
    return False
