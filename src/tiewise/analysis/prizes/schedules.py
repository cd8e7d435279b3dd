"""The schedules of prizes, and the types that say what is won from them."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence, Set
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.awards import Prize, Sharing
from tiewise.rules.groups import Group


class Given(NamedTuple):
    """How far the prizes of the schedules that are allocated together have been handed out."""

    # For each schedule, how many of its prizes are given.
    counts: tuple[int, ...]
    # For how many places the main list's items are given. They do not follow its money.
    items: int = 0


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


class Addend(NamedTuple):
    """A sum that goes into a pot: the prize for a place in a list, or somebody's share of several."""

    category: str | None
    place: int
    last_place: int
    amount: Fraction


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
    # Where only parts of the `prizes` make the total: those parts.
    parts: tuple[Addend, ...] = ()
    # The shares that are held down to the largest prize open to their winners. The others split the rest.
    capped: tuple[Fraction, ...] = ()

    @property
    def addends(self) -> Sequence[Addend]:
        """The sums that make up the total."""
        paying = (each for each in self.prizes if each.prize.amount)
        return self.parts or [
            Addend(each.category, each.place, each.place, each.prize.amount) for each in paying
        ]


class Share(NamedTuple):
    """One participant's money from a pot, not yet rounded, and the places that it is entered under."""

    category: str | None
    place: int
    last_place: int
    amount: Fraction
    pot: Pot
    # The money of the participant's own place, of which they keep half under Hort.
    own_amount: Fraction = Fraction(0)
    is_capped: bool = False


class Winnings(NamedTuple):
    """What one participant wins: a share of money, items, both or neither."""

    share: Share | None = None
    # The prizes whose items are theirs: one of the main list at most, and then one of a category.
    items: tuple[ListedPrize, ...] = ()

    @property
    def amount(self) -> Fraction:
        return self.share.amount if self.share else Fraction(0)

    @property
    def value(self) -> Fraction:
        """The money and the items' stated values."""
        return sum((listed.prize.item_value for listed in self.items), self.amount)

    @property
    def is_something(self) -> bool:
        return bool(self.share or self.items)


NOTHING = Winnings()


class Payout(NamedTuple):
    """What the members of one group win, by number, and how much has been given after that."""

    winnings: Mapping[int, Winnings]
    given: Given


def money_of(prizes: Sequence[ListedPrize]) -> Fraction:
    return sum((listed.prize.amount for listed in prizes), Fraction(0))


def main_items(
    main: Schedule, given: int, numbers: Group, leavers: Container[int]
) -> tuple[dict[int, ListedPrize], int]:
    """The main prize of each one's own place, for its item, and for how many places those are then given.

    An item that comes with money goes by place, whoever gets the money. A prize that is an item alone is a
    prize like any other, and passes down from one of the `leavers`, who take a category's instead.
    """
    own = {}
    for number in numbers:
        for listed in main.next_prizes(given, 1):
            if listed.prize.amount or number not in leavers:
                own[number], given = listed, given + 1
    return own, given


def items_among(*prizes: ListedPrize | None) -> tuple[ListedPrize, ...]:
    return tuple(listed for listed in prizes if listed and listed.prize.item)


def capped_shares(pot: Pot, schedules: Sequence[Schedule], caps: Mapping[int, Fraction]) -> dict[int, Share]:
    """Split a pot equally among the keys of `caps`, but give nobody more than their cap.

    A share is entered under the first of the pot's schedules that is open to its winner.
    """
    left = pot.total
    capped: dict[int, Fraction] = {}
    for number in sorted(caps, key=caps.__getitem__)[:-1]:
        if caps[number] * (len(caps) - len(capped)) >= left:
            break
        capped[number], left = caps[number], left - caps[number]
    held = tuple(filter(None, capped.values()))
    pot = pot._replace(capped=held, sharers=len(caps) - len(capped) + len(held))
    places: dict[str | None, list[int]] = {}
    for listed in pot.prizes:
        places.setdefault(listed.category, []).append(listed.place)
    spans = {category: (min(own), max(own)) for category, own in places.items()}
    shares = {}
    for number in caps:
        if amount := capped.get(number, left / (len(caps) - len(capped))):
            open_to_them = (
                each.category for each in schedules if each.category in spans and number in each.members
            )
            category = next(open_to_them, pot.prizes[0].category)
            shares[number] = Share(category, *spans[category], amount, pot, is_capped=number in capped)
    return shares


def largest_open(schedules: Sequence[Schedule], counts: Sequence[int], number: int) -> Fraction:
    """The largest sum that a participant could win next, standing alone."""
    own = (
        each.next_prizes(count, 1)
        for each, count in zip(schedules, counts, strict=True)
        if number in each.members
    )
    return max(map(money_of, own), default=Fraction(0))


def by_eligibility(schedules: Sequence[Schedule], counts: Sequence[int], group: Group) -> list[Group]:
    """Part a group into those who can win the same ones of the prizes that are left.

    Those with the fewest lists open to them come first.
    """
    remaining = [each for each, count in zip(schedules, counts, strict=True) if each.has_more_than(count)]
    alike: dict[tuple[bool, ...], Group] = {}
    for number in group:
        eligibility = tuple(number in schedule.members for schedule in remaining)
        alike.setdefault(eligibility, []).append(number)
    return [alike[eligibility] for eligibility in sorted(alike, key=sum)]
