"""A tie-break value together with the terms it was computed from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple

Amount = int | Fraction


class Dummy(NamedTuple):
    """The stand-in opponent of an unplayed round. `start` is its score before any cap."""

    score: int
    kind: str
    start: int = 0
    cap: int | None = None


NO_DUMMIES: Mapping[int, Dummy] = MappingProxyType({})
# The rounds that count, the opposing score in each, and the dummies by position.
Opposition = tuple[Sequence[int], list[int], Mapping[int, Dummy]]


class Cut(NamedTuple):
    """A removed term. The reason is `lowest`, `weakest`, `voluntary`, `highest` or `first`."""

    position: int
    reason: str


class Working:
    """Terms as parallel sequences in a bare class, because a ranking makes one for every value.

    The value and the amounts are counted in 1/`unit`. `indexes` says which round (or board)
    each term is. `bases` is the opponent's score that a term rests on.
    """

    __slots__ = ("amounts", "bases", "cuts", "dummies", "indexes", "unit", "value")

    def __init__(
        self,
        value: Amount | None,
        unit: int,
        indexes: Sequence[int] = (),
        amounts: Sequence[int] = (),
        bases: Sequence[int] = (),
        cuts: Sequence[Cut] = (),
        dummies: Mapping[int, Dummy] = NO_DUMMIES,
    ) -> None:
        self.value = value
        self.unit = unit
        self.indexes = indexes
        self.amounts = amounts
        self.bases = bases
        self.cuts = cuts
        self.dummies = dummies

    @property
    def exact(self) -> Fraction | None:
        return None if self.value is None else Fraction(self.value, self.unit)


def total(amounts: Sequence[int], cuts: Sequence[Cut]) -> int:
    value = sum(amounts)
    for cut in cuts:
        value -= amounts[cut.position]
    return value


def rounded_mean(values_total: int, count: int) -> int | None:
    """To a whole number, halves upward (Art. 10.1); the mean of nothing is undefined."""
    return (2 * values_total + count) // (2 * count) if count else None
