"""Goes down the table and hands out the prizes, for every order that an unbroken tie can take."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product
from math import factorial, prod
from typing import NamedTuple

from tiewise.analysis.prizes.one_each import payout_of_one_each
from tiewise.analysis.prizes.pooling import pooled_payout
from tiewise.analysis.prizes.schedules import NOTHING, Given, Payout, Schedule, Winnings, by_eligibility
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

    The order of a tie that is still to be broken can change which prizes are left for those below it. So
    every count of given prizes that is still possible is carried down the table, until they all agree again.

    Attributes:
        schedules: The schedules. The first is the main one, whose way of sharing applies.
        possible: The `PossibleWinnings` of everybody who wins something in some case, by number.
        gave_up_at: A member of a tie with too many orders to try, from which on nothing is allocated.
        standing_ties: Those within reach of a prize in each tie that is taken to stand.
    """

    def __init__(
        self,
        standings: Standings,
        schedules: Sequence[Schedule],
        rules: PrizeRules,
        broken: Sequence[int] = (),
    ) -> None:
        """`broken` are the members of a tie that is tried in every order, though nothing is to break it."""
        self.schedules = schedules
        self.possible: dict[int, PossibleWinnings] = {}
        self.gave_up_at: int | None = None
        self.standing_ties: list[Group] = []
        self._standings, self._rules, self._broken = standings, rules, set(broken)
        self._possibly_given = [Given((0,) * len(schedules))]
        # A member of each tie that the counts still depend on.
        self._open_ties: list[int] = []
        self._can_win = self._still_able_to_win()
        for places in self._paid_together():
            self._hand_out(places)
            if self.gave_up_at is not None:
                break

    @property
    def most_given(self) -> Given:
        """How many prizes of each schedule may find a winner."""
        if self.gave_up_at:
            return Given(tuple(len(each.prizes) for each in self.schedules), len(self.schedules[0].prizes))
        counts = zip(*(each.counts for each in self._possibly_given), strict=True)
        return Given(tuple(map(max, counts)), max(each.items for each in self._possibly_given))

    @property
    def _least_given(self) -> tuple[int, ...]:
        return tuple(map(min, zip(*(each.counts for each in self._possibly_given), strict=True)))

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
        alike_by_place = [by_eligibility(self.schedules, before, place) for place in places]
        # Two who can win the same prizes need not be tried in both orders, and a tie that stands has one.
        to_interleave = [
            alike if self._will_be_broken(alike) else [members_of(alike)] for alike in alike_by_place
        ]
        to_be_broken = [alike[0][0] for alike in alike_by_place if self._will_be_broken(alike)]
        cases = len(self._possibly_given) * prod(map(_count_orders, to_interleave))
        if cases > 1 and cases * len(members_of(places)) > _MOST_WORK:
            self.gave_up_at = [*self._open_ties, *to_be_broken][-1]
            return
        payouts = [
            self._payout(given, orders)
            for given in self._possibly_given
            for orders in product(*map(_orders, to_interleave))
        ]
        self._open_ties += to_be_broken
        for place, alike_groups in zip(places, alike_by_place, strict=True):
            is_standing = len(place) > 1 and not self._will_be_broken(alike_groups)
            if is_standing:
                self.standing_ties.append(place)
            for alike in alike_groups:
                self._record(alike, payouts, place if is_standing else ())
        self._possibly_given = list(dict.fromkeys(payout.given for payout in payouts))
        if len(self._possibly_given) == 1:
            self._open_ties = []
        if self._a_schedule_ran_out_since(before):
            self._can_win = self._still_able_to_win()

    def _payout(self, given: Given, orders: Sequence[Group]) -> Payout:
        """What is won in one case: after `given`, and with each place's members in the order given."""
        if self.schedules[0].sharing is Sharing.US_CHESS:
            return pooled_payout(self.schedules, given, members_of(orders), self._rules.prefer)
        places: list[Group] = []
        for order in orders:
            places += [[number] for number in order] if self._will_be_broken([order]) else [order]
        return payout_of_one_each(self.schedules, given, places, self._rules)

    def _will_be_broken(self, parts: Sequence[Group]) -> bool:
        """Whether these, who share a place or have it alone, are a tie that is still to be broken."""
        first, *others = members_of(parts)
        is_called_for = self._standings.ranked.ending_of(first) in (Ending.PLAYOFF, Ending.LOTS)
        return bool(others) and (is_called_for or first in self._broken)

    def _record(self, alike: Group, payouts: Sequence[Payout], standing_tie: Sequence[int]) -> None:
        """Note what some may win who differ only in who stands where: whatever one may, any of them may.

        In a tie that stands, the same holds for each item that is open to them, as it cannot be split.
        """
        cases = [payout.winnings.get(number, NOTHING) for payout in payouts for number in alike]
        ties = list(self._open_ties)
        if exchanged := [
            case for payout in payouts for case in self._with_items_exchanged(alike[0], payout, standing_tie)
        ]:
            cases, ties = [*cases, *exchanged], [*ties, standing_tie[0]]
        if any(winnings.is_something for winnings in cases):
            self.possible |= dict.fromkeys(alike, PossibleWinnings(cases, ties))

    def _with_items_exchanged(self, number: int, payout: Payout, tie: Sequence[int]) -> Iterator[Winnings]:
        """A participant's winnings if they and another of the tie had each other's items."""
        members = {each.category: each.members for each in self.schedules}
        own = payout.winnings.get(number, NOTHING)
        for other in tie:
            kept = [each for each in own.items if other not in members[each.category]]
            taken = [
                each for each in payout.winnings.get(other, NOTHING).items if number in members[each.category]
            ]
            if other != number and (items := (*kept, *taken)) != own.items:
                yield own._replace(items=items)

    def _a_schedule_ran_out_since(self, before: Sequence[int]) -> bool:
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
