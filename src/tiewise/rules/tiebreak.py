"""One entry of a tie-break list."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.editions import Rules
from tiewise.model.tournament import Score
from tiewise.wording import Message


class TieBreak(NamedTuple):
    name: str
    score: Score | None = None
    low: int = 0  # values cut from the bottom (Art. 14)
    high: int = 0  # and from the top
    limit: int = 0  # half-points added to the Koya threshold
    divisor: int = 0
    fore: bool = False
    forfeits: bool = False
    reverse: bool = False
    # These three let one column of a published table follow rules of its own.
    unrated: int | None = None
    rules: Rules | None = None
    given: Mapping[int, Fraction] | None = None  # published values that cannot be recomputed

    @property
    def code(self) -> str:
        options = [
            f"M{self.high}" if self.high else f"C{self.low}" if self.low else "",
            f"L{self.limit:+}" if self.limit else "",
            "F" if self.fore else "",
            "P" if self.forfeits else "",
            f"K{self.divisor}" if self.divisor else "",
            "R" if self.reverse else "",
        ]
        return "/".join([f"{self.name}:{self.score}" if self.score else self.name, *filter(None, options)])

    @property
    def label(self) -> Message:
        """The name in words, with its options."""
        if self.name.startswith(UNIDENTIFIED):
            return Message("name.column", header=self.name.removeprefix(UNIDENTIFIED))
        name = Message(f"name.{self.name}")
        if self.high:
            name = Message("name.median", name=name, count=self.high)
        elif self.low:
            name = Message("name.cut", name=name, count=self.low)
        details = [
            Message(f"name.on_{self.score}") if self.score else None,
            Message("name.limit", limit=Fraction(self.limit, 2)) if self.limit else None,
            Message("name.fore") if self.fore else None,
            Message("name.forfeits") if self.forfeits else None,
            Message("name.divisor", divisor=self.divisor) if self.divisor else None,
            Message("name.reverse") if self.reverse else None,
        ]
        present = [detail for detail in details if detail]
        return Message("name.detailed", name=name, details=present) if present else name


POINTS = TieBreak("PTS")
# The prefix that TRF gives a tie-break outside C.07.
UNIDENTIFIED = "OTHER_"
