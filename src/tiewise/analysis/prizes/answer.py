"""A prize list: what is awarded and why, what waits for a tie, and what nobody wins."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.prizes.ladders import Ladder, Rung, Share, Win, money_of
from tiewise.analysis.standings import Standings
from tiewise.model.awards import PrizeRules
from tiewise.model.notices import Notice


class Award(NamedTuple):
    """`category` is None in the main list, and `place` is that of the prize in its list.

    `amount` is 0 for a thing alone, and `share` is its working.
    """

    number: int
    name: str
    category: str | None
    place: int
    last_place: int
    amount: Fraction
    item: str
    share: Share | None


class Undecided(NamedTuple):
    """What a participant may yet win. `ties` has a member of each tie on which that may depend."""

    number: int
    options: Sequence[Win]
    ties: Sequence[int]


@dataclass(frozen=True, kw_only=True)
class PrizeList:
    """`prizes` are by list and then by place. Nobody wins twice in the lists of one of the `contests`."""

    prizes: list[Award]
    undecided: list[Undecided]
    unawarded: list[Rung]
    contests: list[list[Ladder]]
    rules: PrizeRules
    standings: Standings
    notices: list[Notice]

    @property
    def total(self) -> Fraction:
        return sum((award.amount for award in self.prizes), Fraction(0))

    @property
    def fund(self) -> Fraction:
        ladders = (ladder for contest in self.contests for ladder in contest)
        return sum((prize.amount for ladder in ladders for prize in ladder.prizes), Fraction(0))

    @property
    def withheld(self) -> Fraction:
        """The money that waits for a tie to be broken."""
        return self.fund - self.total - money_of(self.unawarded)
