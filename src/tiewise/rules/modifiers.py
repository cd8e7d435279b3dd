"""What may follow the name of a tie-break in its code, as `/C1` does in `BH/C1`."""

from enum import Enum
from typing import NamedTuple

from tiewise.model.event_kinds import Score


class Option(Enum):
    """A modifier that a tie-break may accept. The values are the letters of the codes."""

    CUT = "C"
    MEDIAN = "M"
    LIMIT = "L"
    FORE = "F"
    FORFEITS = "P"
    DIVISOR = "K"
    REVERSE = "R"
    UNRATED = "U"


class CutSizes(NamedTuple):
    """How many of the least and of the most significant terms are removed (Art. 14)."""

    low: int = 0
    high: int = 0


NO_CUT = CutSizes()


class Modifiers(NamedTuple):
    """The modifiers that one entry of a list has."""

    score: Score | None = None
    cut: CutSizes = NO_CUT
    limit: int = 0  # half-points added to the Koya threshold
    fore: bool = False
    forfeits: bool = False
    divisor: int = 0
    reverse: bool = False
    unrated: int | None = None  # the rating of unrated players, for this entry alone


PLAIN = Modifiers()
