"""Goes down the table and hands out the prizes, for every order that an unbroken tie can take."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product
from math import factorial, prod
from typing import NamedTuple

from tiewise.analysis.prizes.pooling import pooled_payout
from tiewise.analysis.prizes.schedules import NOTHING, GivenCounts, Payout, Schedule, Winnings, by_eligibility
from tiewise.analysis.prizes.sharing import shared_payout
from tiewise.analysis.standings import Standings
from tiewise.model.awards import PrizeRules, Sharing
from tiewise.model.regulations import Ending
from tiewise.rules.groups import Group, members_of
from tiewise.rules.ranking import groups_among

# The work allowed for one group on equal points: the cases to try, times the participants in each.
_MOST_WORK = 20_000


class PossibleWinnings(NamedTuple):
    """What a participant wins in each case that was tried."""

    cases: list[Winnings]
    # A member of each unbroken tie on which that may depend.
    ties: list[int]


class Allocation:
    """The prizes of some schedules, from all of which a participant may win only one.

    The order of a tie can change which prizes are left for those below it. So every count of given prizes
    that is still possible is carried down the table, until they all agree again.

    Attributes:
        schedules: The schedules. The first is the main one, whose way of sharing applies.
        possible: The `PossibleWinnings` of everybody who wins something in some case, by number.
        gave_up_at: A member of a tie with too many orders to try, from which on nothing is allocated.
    """

    def __init__(self, standings: Standings, schedules: Sequence[Schedule], rules: PrizeRules) -> None:
        self.schedules = schedules
        self.possible: dict[int, PossibleWinnings] = {}
        self.gave_up_at: int | None = None
        self._standings, self._rules = standings, rules
        self._possible_counts: list[GivenCounts] = [(0,) * len(schedules)]
        # A member of each tie that the counts still depend on.
        self._open_ties: list[int] = []
        self._can_win = self._still_able_to_win()
        for places in self._paid_together():
            self._hand_out(places)
            if self.gave_up_at is not None:
                break

    @property
    def most_given(self) -> GivenCounts:
        """For each schedule, how many of its prizes may find a winner."""
        if self.gave_up_at:
            return tuple(len(schedule.prizes) for schedule in self.schedules)
        return tuple(map(max, zip(*self._possible_counts, strict=True)))

    @property
    def _least_given(self) -> GivenCounts:
        return tuple(map(min, zip(*self._possible_counts, strict=True)))

    def _still_able_to_win(self) -> set[int]:
        counts = zip(self.schedules, self._least_given, strict=True)
        return set().union(*(schedule.members for schedule, given in counts if schedule.has_more_than(given)))

    def _paid_together(self) -> Iterator[list[Group]]:
        """The places of each group on equal points in turn, or each place alone if no money is shared.

        Those who can win nothing by the time that their turn comes are left out.
        """
        points_of = self._standings.ranked.points_of
        is_shared = self.schedules[0].sharing is not Sharing.NONE
        for _, equals in groupby(self._standings.places.groups, lambda place: points_of(place[0])):
            places = groups_among(equals, self._can_win)
            turns = [places] if is_shared else [[place] for place in places]
            for turn in turns:
                if able := groups_among(turn, self._can_win):
                    yield able

    def _hand_out(self, places: Sequence[Group]) -> None:
        """Work out what these places win, for each possible count and each order within them."""
        before = self._least_given
        # Two who can win the same prizes need not be tried in both orders.
        alike_by_place = [by_eligibility(self.schedules, before, place) for place in places]
        ties = [place[0] for place in places if len(place) > 1]
        cases = len(self._possible_counts) * prod(map(_count_orders, alike_by_place))
        if cases > 1 and cases * len(members_of(places)) > _MOST_WORK:
            self.gave_up_at = [*self._open_ties, *ties][-1]
            return
        payouts = [
            self._payout(given, orders)
            for given in self._possible_counts
            for orders in product(*map(_orders, alike_by_place))
        ]
        self._open_ties += ties
        for alike_groups in alike_by_place:
            for alike in alike_groups:
                self._record(alike, payouts)
        self._possible_counts = list(dict.fromkeys(payout.given for payout in payouts))
        if len(self._possible_counts) == 1:
            self._open_ties = []
        if self._a_schedule_ran_out_since(before):
            self._can_win = self._still_able_to_win()

    def _payout(self, given: GivenCounts, orders: Sequence[Group]) -> Payout:
        """What is won in one case: after `given`, and with each place's members in the order given."""
        if self.schedules[0].sharing is Sharing.US_CHESS:
            return pooled_payout(self.schedules, given, members_of(orders))
        places: list[Group] = []
        for order in orders:
            places += [[number] for number in order] if self._will_be_broken(order) else [order]
        return shared_payout(self.schedules, given, places, self._rules.smallest_share)

    def _will_be_broken(self, place: Group) -> bool:
        return len(place) > 1 and self._standings.ranked.ending_of(place[0]) in (Ending.PLAYOFF, Ending.LOTS)

    def _record(self, alike: Group, payouts: Sequence[Payout]) -> None:
        """Note what some may win who differ only in who stands where: whatever one may, any of them may."""
        cases = [payout.winnings.get(number, NOTHING) for payout in payouts for number in alike]
        if any(winnings.is_something for winnings in cases):
            self.possible |= dict.fromkeys(alike, PossibleWinnings(cases, list(self._open_ties)))

    def _a_schedule_ran_out_since(self, before: GivenCounts) -> bool:
        counts = zip(self.schedules, before, self._least_given, strict=True)
        return any(earlier < later == len(schedule.prizes) for schedule, earlier, later in counts)


def _count_orders(groups: Sequence[Group]) -> int:
    """How many orders `_orders` gives."""
    return factorial(len(members_of(groups))) // prod(factorial(len(numbers)) for numbers in groups)


def _orders(groups: Sequence[Group]) -> Iterator[Group]:
    """Every way to interleave the groups, each of which keeps its own order."""
    first, *others = groups
    if not others:
        yield first
        return
    for rest in _orders(others):
        size = len(first) + len(rest)
        for positions in map(set, combinations(range(size), len(first))):
            own, theirs = iter(first), iter(rest)
            yield [next(own if at in positions else theirs) for at in range(size)]
