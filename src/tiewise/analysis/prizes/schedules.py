"""The schedules of prizes, and the types that say what is won from them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.awards import Prize, Sharing
from tiewise.rules.groups import Group

# For each of the schedules that are allocated together, how many of its prizes have been given.
GivenCounts = tuple[int, ...]


class Schedule(NamedTuple):
    """One list of prizes, and those who can win them.

    `category` is None for the main list, whose members include those of every other schedule in its set.
    """

    category: str | None
    prizes: Sequence[Prize]
    members: Set[int]
    sharing: Sharing

    def has_more_than(self, given: int) -> bool:
        """Whether a prize is left when so many have been given."""
        return given < len(self.prizes)

    def next_prizes(self, given: int, count: int) -> list[ListedPrize]:
        """The `count` prizes that follow those already given, as far as there are any."""
        following = self.prizes[given : given + count]
        return [ListedPrize(self.category, place, prize) for place, prize in enumerate(following, given + 1)]


class ListedPrize(NamedTuple):
    """A prize with its place in its schedule. `category` is None in the main list."""

    category: str | None
    place: int
    prize: Prize


class Division(Enum):
    """How the money of a pot is divided."""

    WHOLE = auto()  # it is not: one participant takes the prize of their own place
    SHARED_PLACE = auto()  # equally among those who share a place
    EQUAL = auto()  # equally among those on the same points
    HORT = auto()  # half of each prize stays with its place, and the other halves are divided equally
    POOL = auto()  # US Chess 32B3: equally, with the prizes of several schedules


class Pot(NamedTuple):
    """Prizes whose money goes to some participants together. Rounding keeps each pot's total."""

    division: Division
    prizes: tuple[ListedPrize, ...]
    total: Fraction
    sharers: int
    # How many on the same points get no part of it, as the shares would then be too small.
    left_out: int = 0
    # US Chess 32B3: these participants do better with this pot than with that of everybody on their points.
    is_apart: bool = False


class Share(NamedTuple):
    """One participant's money from a pot, not yet rounded, and the places that it is entered under."""

    category: str | None
    place: int
    last_place: int
    amount: Fraction
    pot: Pot
    # The money of the participant's own place, of which they keep half under Hort.
    own_amount: Fraction = Fraction(0)


class Winnings(NamedTuple):
    """What one participant wins: a share of money, an item, both or neither."""

    share: Share | None
    # The prize that falls to them by place. Its money may be shared, but its item is theirs.
    own_prize: ListedPrize | None

    @property
    def amount(self) -> Fraction:
        return self.share.amount if self.share else Fraction(0)

    @property
    def item_prize(self) -> ListedPrize | None:
        """Their own prize, if it has an item."""
        return self.own_prize if self.own_prize and self.own_prize.prize.item else None

    @property
    def value(self) -> Fraction:
        """The money and the item's stated value, by which two offers are compared."""
        return self.amount + (self.own_prize.prize.item_value if self.own_prize else 0)

    @property
    def is_something(self) -> bool:
        return bool(self.share or self.item_prize)


NOTHING = Winnings(None, None)


class Payout(NamedTuple):
    """What the members of one group win, by number, and how many prizes have been given after that."""

    winnings: Mapping[int, Winnings]
    given: GivenCounts


def money_of(prizes: Sequence[ListedPrize]) -> Fraction:
    return sum((listed.prize.amount for listed in prizes), Fraction(0))


def equal_share(pot: Pot, schedules: Sequence[Schedule], number: int) -> Share | None:
    """A participant's equal part of a pot that may hold prizes of several schedules.

    It is entered under the first of those schedules that is open to the participant.
    """
    if not pot.total:
        return None
    in_pot = {listed.category for listed in pot.prizes}
    open_to_them = (each.category for each in schedules if each.category in in_pot and number in each.members)
    category = next(open_to_them, pot.prizes[0].category)
    places = [listed.place for listed in pot.prizes if listed.category == category]
    return Share(category, min(places), max(places), pot.total / pot.sharers, pot)


def by_eligibility(schedules: Sequence[Schedule], given: GivenCounts, group: Group) -> list[Group]:
    """Part a group into those who can win the same ones of the prizes that are left."""
    remaining = [each for each, count in zip(schedules, given, strict=True) if each.has_more_than(count)]
    alike: dict[tuple[bool, ...], Group] = {}
    for number in group:
        eligibility = tuple(number in schedule.members for schedule in remaining)
        alike.setdefault(eligibility, []).append(number)
    return list(alike.values())
