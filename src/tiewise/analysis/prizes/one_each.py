"""What one group wins when each may take one prize: a share of the main list, or a category's prize.

Everybody takes the best that is open to them, and what they leave passes down. Only the money of the first
schedule, the main one, is shared. Whoever leaves it raises the shares of those who stay, so the leavers are
found one at a time; and then, where staying has become the better choice, it goes to the higher placed.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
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
    items_among,
    main_items,
)
from tiewise.analysis.prizes.shared_place import evened_out
from tiewise.analysis.prizes.sharing import shares_of
from tiewise.model.awards import Preference, PrizeRules
from tiewise.rules.groups import Group, members_of

# The category's prize that each leaver of the main list takes.
Taken = Mapping[int, ListedPrize]


class _Worth(NamedTuple):
    """What an offer is worth to its taker. The greater is the better."""

    is_something: bool
    value: Fraction
    # The place in its list, negated, where the regulations prefer the higher one.
    height: int


def payout_of_one_each(
    schedules: Sequence[Schedule], given: Given, places: Sequence[Group], rules: PrizeRules
) -> Payout:
    """Give each member of a group their best prize. `places` has those who take or share each place."""
    group = _Group(schedules, given, places, rules)
    taken: Taken = {}
    # An exchange can open the way to another. Where a place is shared they might go round in a circle.
    seen: list[Taken] = []
    while taken not in seen:
        seen.append(taken)
        taken = group.in_order_of_place(group.with_leavers(taken))
    payout = group.payout(taken)
    winnings = dict(payout.winnings)
    for at, place in enumerate(places):
        if len(place) > 1 and not taken.keys().isdisjoint(place):
            winnings |= evened_out(schedules, given, payout, place, members_of(places[at + 1 :]))
    return Payout(winnings, payout.given)


class _Group:
    """A group on equal points, and the prizes that are left when its turn comes."""

    def __init__(
        self, schedules: Sequence[Schedule], given: Given, places: Sequence[Group], rules: PrizeRules
    ) -> None:
        self.main, *categories = schedules
        self.categories = {each.category: each for each in categories}
        self.given, self.places, self.rules = given, places, rules
        self.numbers = members_of(places)

    def with_leavers(self, taken: Taken) -> Taken:
        """Add leavers while a category offers anybody more than staying: the best offer first."""
        taken = dict(taken)
        while offers := self._next_prizes(taken):
            staying, best = self._worth_of_staying(taken), None
            for number, own in staying.items():
                for listed, worth in offers.items():
                    if (
                        worth > own
                        and self._is_open(listed, number)
                        and (not best or worth > offers[best[1]])
                    ):
                        best = number, listed
            if best is None:
                break
            taken[best[0]] = best[1]
        return taken

    def in_order_of_place(self, taken: Taken) -> Taken:
        """Let each, from the top, exchange their prize or their share for a better one of somebody lower."""
        lower = self.numbers
        for place in self.places if taken else ():
            lower = lower[len(place) :]
            for number in place:
                taken = self._best_exchange(taken, number, lower)
        return taken

    def payout(self, taken: Taken) -> Payout:
        shares = self._shares(taken) | {
            number: _whole(listed) for number, listed in taken.items() if listed.prize.amount
        }
        own, items = main_items(self.main, self.given.items, self.numbers, taken)
        winnings = {
            number: Winnings(shares.get(number), items_among(own.get(number), taken.get(number)))
            for number in self.numbers
        }
        stayers = len(self.numbers) - len(taken)
        in_main = min(self.given.counts[0] + stayers, len(self.main.prizes))
        return Payout(winnings, Given((in_main, *self._counts(taken).values()), items))

    def _best_exchange(self, taken: Taken, number: int, lower: Group) -> Taken:
        """The prizes after one participant has made the best exchange that there is, if there is any."""
        own = taken.get(number)
        willing = [other for other in lower if own is None or self._is_open(own, other)]
        offers = {
            other: self._worth(taken[other])
            for other in willing
            if other in taken and self._is_open(taken[other], number)
        }
        stayer = next((other for other in willing if other not in taken), None)
        if own and stayer is not None:
            offers = {stayer: self._worth_of_staying(_exchanged(taken, number, stayer))[number], **offers}
        if not offers:
            return taken
        best = max(offers, key=offers.__getitem__)
        present = self._worth(own) if own else self._worth_of_staying(taken)[number]
        return _exchanged(taken, number, best) if offers[best] > present else taken

    def _counts(self, taken: Taken) -> dict[str | None, int]:
        """How many prizes of each category are given."""
        counts = dict(zip(self.categories, self.given.counts[1:], strict=True))
        for listed in taken.values():
            counts[listed.category] += 1
        return counts

    def _next_prizes(self, taken: Taken) -> dict[ListedPrize, _Worth]:
        """The next prize of each category, with its worth."""
        following = (
            self.categories[name].next_prizes(count, 1) for name, count in self._counts(taken).items()
        )
        return {listed: self._worth(listed) for prizes in following for listed in prizes}

    def _is_open(self, listed: ListedPrize, number: int) -> bool:
        return number in self.categories[listed.category].members

    def _shares(self, taken: Taken) -> dict[int, Share]:
        staying = ([number for number in place if number not in taken] for place in self.places)
        return shares_of(
            self.main, self.given.counts[0], list(filter(None, staying)), self.rules.smallest_share
        )

    def _worth_of_staying(self, taken: Taken) -> dict[int, _Worth]:
        """What the main list is worth to each who stays. An item that is theirs either way does not count."""
        shares, (own, _) = self._shares(taken), main_items(self.main, self.given.items, self.numbers, taken)
        worths = {}
        for number in self.numbers:
            if number not in taken:
                share, listed = shares.get(number), own.get(number)
                item = listed if listed and listed.prize.item and not listed.prize.amount else None
                value = (share.amount if share else Fraction(0)) + (item.prize.item_value if item else 0)
                offer = item or share
                worths[number] = _Worth(offer is not None, value, self._height(offer.place if offer else 0))
        return worths

    def _worth(self, listed: ListedPrize) -> _Worth:
        return _Worth(True, listed.prize.value, self._height(listed.place))

    def _height(self, place: int) -> int:
        return -place if self.rules.prefer is Preference.HIGHER_PLACE else 0


def _exchanged(taken: Taken, one: int, other: int) -> Taken:
    names = {one: other, other: one}
    return {names.get(number, number): listed for number, listed in taken.items()}


def _whole(listed: ListedPrize) -> Share:
    amount = listed.prize.amount
    pot = Pot(Division.WHOLE, (listed,), amount, sharers=1)
    return Share(listed.category, listed.place, listed.place, amount, pot)
