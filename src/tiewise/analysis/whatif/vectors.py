"""A whole number for each of many scenarios, kept so that one operation on integers serves them all.

Each scenario has a lane, which is one bit position. A mask is an integer with the bits of some lanes set.
A vector keeps each binary digit of its numbers in a mask of its own, and adds them as on paper.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

Mask = int


class Vector:
    """In each lane, `least` plus the number whose binary digits, the lowest first, are in `digits`."""

    __slots__ = ("digits", "every_lane", "least", "most")

    def __init__(self, every_lane: Mask, digits: Sequence[Mask], least: int, most: int) -> None:
        self.every_lane, self.least, self.most = every_lane, least, most
        self.digits = digits[: (most - least).bit_length()]

    @classmethod
    def of_parts(cls, every_lane: Mask, parts: Sequence[tuple[int, Mask]]) -> Vector:
        """From each number and the lanes that have it. Every lane must be in exactly one part."""
        numbers = [number for number, lanes in parts if lanes]
        least, most = min(numbers), max(numbers)
        digits = [0] * (most - least).bit_length()
        for number, lanes in parts:
            for position in range(len(digits)) if lanes else ():
                if (number - least) >> position & 1:
                    digits[position] |= lanes
        return cls(every_lane, digits, least, most)

    def __add__(self, other: Vector | int) -> Vector:
        if isinstance(other, int):
            return Vector(self.every_lane, self.digits, self.least + other, self.most + other)
        return Vector(
            self.every_lane, _sum(self.digits, other.digits), self.least + other.least, self.most + other.most
        )

    __radd__ = __add__

    def __neg__(self) -> Vector:
        # The largest number of so many digits, less this one, is this one with every digit flipped.
        flipped = [digit ^ self.every_lane for digit in self.digits]
        excess = (1 << len(flipped)) - 1 - (self.most - self.least)
        digits = _sum(flipped, self._constant(-excess, len(flipped))) if excess else flipped
        return Vector(self.every_lane, digits, -self.most, -self.least)

    def __sub__(self, other: Vector | int) -> Vector:
        return self + -other

    def __rsub__(self, other: int) -> Vector:
        return -self + other

    def __invert__(self) -> Vector:
        return 1 - self

    def __mul__(self, factor: int) -> Vector:
        if factor < 0:
            return -self * -factor
        digits: Sequence[Mask] = []
        for shift in range(factor.bit_length()):
            if factor >> shift & 1:
                digits = _sum(digits, [0] * shift + [*self.digits])
        return Vector(self.every_lane, digits, self.least * factor, self.most * factor)

    __rmul__ = __mul__

    def above(self, other: Vector | int) -> Mask:
        """The lanes in which this number is the greater."""
        if isinstance(other, int):
            other = Vector(self.every_lane, (), other, other)
        if self.least > other.most or self.most <= other.least:
            return self.every_lane if self.least > other.most else 0
        base, greater = min(self.least, other.least), 0
        for own, theirs in zip_longest(self._above_base(base), other._above_base(base), fillvalue=0):
            greater ^= (greater ^ own) & (
                own ^ theirs
            )  # a higher digit that differs overrules the lower ones
        return greater

    def where(self, lanes: Mask, otherwise: Vector) -> Vector:
        """This number in some lanes, and the other in the rest."""
        if lanes in (0, self.every_lane):
            return self if lanes else otherwise
        base = min(self.least, otherwise.least)
        pairs = zip_longest(self._above_base(base), otherwise._above_base(base), fillvalue=0)
        digits = [theirs ^ (own ^ theirs) & lanes for own, theirs in pairs]
        return Vector(self.every_lane, digits, base, max(self.most, otherwise.most))

    def at_most(self, most: int) -> Vector:
        """With a tighter bound that the caller knows to hold, which saves digits."""
        return Vector(self.every_lane, self.digits, self.least, min(most, self.most))

    def parts(self, lanes: Mask) -> Iterator[tuple[int, Mask]]:
        """Each number that occurs in some lanes, the lowest first, with those of them that have it."""
        waiting = [(len(self.digits), self.least, lanes)]
        while waiting:
            position, number, lanes = waiting.pop()
            if lanes and not position:
                yield number, lanes
            elif lanes:
                ones = lanes & self.digits[position - 1]
                waiting += [
                    (position - 1, number + (1 << position - 1), ones),
                    (position - 1, number, lanes ^ ones),
                ]

    def lowest(self, lanes: Mask) -> tuple[int, Mask]:
        return next(self.parts(lanes))

    def total(self, lanes: Mask) -> int:
        ones = sum((digit & lanes).bit_count() << position for position, digit in enumerate(self.digits))
        return ones + self.least * lanes.bit_count()

    def _above_base(self, base: int) -> Sequence[Mask]:
        if base == self.least:
            return self.digits
        return _sum(self.digits, self._constant(self.least - base, (self.least - base).bit_length()))

    def _constant(self, number: int, length: int) -> list[Mask]:
        return [self.every_lane if number >> position & 1 else 0 for position in range(length)]


def _sum(one: Sequence[Mask], other: Sequence[Mask]) -> Sequence[Mask]:
    if not (one and other):
        return one or other
    digits, carry = [], 0
    for own, theirs in zip_longest(one, other, fillvalue=0):
        either = own ^ theirs if own and theirs else own or theirs
        digits.append(either ^ carry if carry else either)
        carry = own & theirs | either & carry
    return [*digits, carry]


def first_lane(lanes: Mask) -> Mask:
    return lanes & -lanes
