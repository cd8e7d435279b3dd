"""Goes down the table and hands out the prizes, for every order that an unbroken tie can take.

What is the same in all of them is awarded. The rest waits for the tie, and is never guessed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product
from math import factorial, prod
from typing import NamedTuple

from tiewise.analysis.prizes.choosing import able_to_win_alike, best_each
from tiewise.analysis.prizes.pooling import pooled
from tiewise.analysis.prizes.schedules import NOTHING, Allotment, Schedule, Taken, Win
from tiewise.analysis.standings import Standings
from tiewise.model.awards import PrizeRules, Sharing
from tiewise.model.regulations import Ending
from tiewise.rules.groups import Group, members_of
from tiewise.rules.ranking import groups_among

# The work allowed for one group on equal points, in participants placed.
_BUDGET = 20_000


class Prospect(NamedTuple):
    """What a participant may win. `ties` has a member of each unbroken tie on which that may depend."""

    wins: list[Win]
    ties: list[int]


class Allocation:
    """For lists of which a participant may win only one. `gave_up_at` is a tie with too many orders."""

    def __init__(self, standings: Standings, ladders: Sequence[Schedule], rules: PrizeRules) -> None:
        self.standings, self.ladders, self.rules = standings, ladders, rules
        self.prospects: dict[int, Prospect] = {}
        self.gave_up_at: int | None = None
        self._states: list[Taken] = [(0,) * len(ladders)]
        self._ties: list[int] = []
        self._can_win = self._still_able_to_win()
        for _, equals in groupby(
            standings.places.groups, lambda group: standings.ranked.field.cards[group[0]].total
        ):
            places = groups_among(equals, self._can_win)
            for together in [[group] for group in places] if ladders[0].sharing is Sharing.NONE else [places]:
                if self.gave_up_at is None and (able := groups_among(together, self._can_win)):
                    self._hand_out(able)

    @property
    def most_taken(self) -> Taken:
        if self.gave_up_at:
            return tuple(len(ladder.prizes) for ladder in self.ladders)
        return tuple(map(max, zip(*self._states, strict=True)))

    @property
    def _least_taken(self) -> Taken:
        return tuple(map(min, zip(*self._states, strict=True)))

    def _still_able_to_win(self) -> set[int]:
        remaining = zip(self.ladders, self._least_taken, strict=True)
        return set().union(*(ladder.members for ladder, taken in remaining if taken < len(ladder.prizes)))

    def _hand_out(self, places: Sequence[Group]) -> None:
        before = self._least_taken
        classes = [able_to_win_alike(self.ladders, before, group) for group in places]
        ties = [group[0] for group in places if len(group) > 1]
        scenarios = len(self._states) * prod(map(_count_orders, classes))
        if scenarios > 1 and scenarios * len(members_of(places)) > _BUDGET:
            self.gave_up_at = [*self._ties, *ties][-1]
            return
        allotments = [
            self._allot(state, orders) for state in self._states for orders in product(*map(_orders, classes))
        ]
        self._ties += ties
        for alike in (numbers for group in classes for numbers in group):
            # They differ only in who stands where, so whatever one of them may win, any of them may.
            wins = [allotment.wins.get(number, NOTHING) for allotment in allotments for number in alike]
            if any(win.is_something for win in wins):
                self.prospects |= dict.fromkeys(alike, Prospect(wins, list(self._ties)))
        self._states = list(dict.fromkeys(allotment.taken for allotment in allotments))
        if len(self._states) == 1:
            self._ties = []
        after = zip(self.ladders, before, self._least_taken, strict=True)
        if any(earlier < now == len(ladder.prizes) for ladder, earlier, now in after):
            self._can_win = self._still_able_to_win()

    def _allot(self, taken: Taken, orders: Sequence[Group]) -> Allotment:
        if self.ladders[0].sharing is Sharing.US_CHESS:
            return pooled(self.ladders, taken, members_of(orders))
        places: list[Group] = []
        for order in orders:
            places += [[number] for number in order] if self._will_be_broken(order) else [order]
        return best_each(self.ladders, taken, places, self.rules.smallest_share)

    def _will_be_broken(self, group: Group) -> bool:
        return len(group) > 1 and self.standings.ranked.ending_of(group[0]) in (Ending.PLAYOFF, Ending.LOTS)


def _count_orders(classes: Sequence[Group]) -> int:
    return factorial(len(members_of(classes))) // prod(factorial(len(numbers)) for numbers in classes)


def _orders(classes: Sequence[Group]) -> Iterator[Group]:
    """Every way to interleave the classes, each of which keeps its own order."""
    first, *others = classes
    if not others:
        yield first
        return
    for rest in _orders(others):
        size = len(first) + len(rest)
        for positions in map(set, combinations(range(size), len(first))):
            own, theirs = iter(first), iter(rest)
            yield [next(own if at in positions else theirs) for at in range(size)]
