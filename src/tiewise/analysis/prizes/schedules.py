"""The lists of prizes, and what one group of participants wins from them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.awards import Prize, Sharing


class ListedPrize(NamedTuple):
    """One prize of one list. `category` is None in the main list."""

    category: str | None
    place: int
    prize: Prize


class Schedule(NamedTuple):
    """One list of prizes, and those who can win them."""

    category: str | None
    prizes: Sequence[Prize]
    members: Set[int]
    sharing: Sharing

    def rungs(self, taken: int, count: int) -> list[ListedPrize]:
        """The next so many prizes, as far as there are any."""
        following = self.prizes[taken : taken + count]
        return [ListedPrize(self.category, place, prize) for place, prize in enumerate(following, taken + 1)]


class Method(Enum):
    WHOLE = auto()  # the prize of one's own place
    SHARED_PLACE = auto()
    EQUAL = auto()
    HORT = auto()
    POOL = auto()


class Pot(NamedTuple):
    """Prizes whose money goes to some participants together. Rounding keeps each pot's total."""

    method: Method
    rungs: tuple[ListedPrize, ...]
    total: Fraction
    sharers: int
    # Those on the same points who get no part of it, as the shares would then be too small.
    left_out: int = 0
    # US Chess 32B3: these participants do better with this pot than with that of everybody on their points.
    is_apart: bool = False


class Share(NamedTuple):
    """One participant's money, not yet rounded. Under Hort they keep half of `own`."""

    category: str | None
    place: int
    last_place: int
    amount: Fraction
    pot: Pot
    own: Fraction = Fraction(0)


class Win(NamedTuple):
    """`rung` is the prize whose thing, if it has one, goes to this participant."""

    share: Share | None
    rung: ListedPrize | None

    @property
    def amount(self) -> Fraction:
        return self.share.amount if self.share else Fraction(0)

    @property
    def thing(self) -> ListedPrize | None:
        return self.rung if self.rung and self.rung.prize.item else None

    @property
    def value(self) -> Fraction:
        return self.amount + (self.rung.prize.item_value if self.rung else 0)

    @property
    def is_something(self) -> bool:
        return bool(self.share or self.thing)


NOTHING = Win(None, None)
# For each ladder, how many of its prizes have gone.
Taken = tuple[int, ...]


class Allotment(NamedTuple):
    wins: Mapping[int, Win]
    taken: Taken


def money_of(rungs: Sequence[ListedPrize]) -> Fraction:
    return sum((rung.prize.amount for rung in rungs), Fraction(0))


def whole(rung: ListedPrize) -> Win:
    amount = rung.prize.amount
    pot = Pot(Method.WHOLE, (rung,), amount, sharers=1)
    return Win(Share(rung.category, rung.place, rung.place, amount, pot) if amount else None, rung)


def part_of_pool(pot: Pot, ladders: Sequence[Schedule], number: int) -> Share | None:
    """An equal part. It is entered under the first list of the pool that is open to the participant."""
    if not pot.total:
        return None
    pooled = {rung.category for rung in pot.rungs}
    open_to_them = (each.category for each in ladders if each.category in pooled and number in each.members)
    category = next(open_to_them, pot.rungs[0].category)
    places = [rung.place for rung in pot.rungs if rung.category == category]
    return Share(category, min(places), max(places), pot.total / pot.sharers, pot)
