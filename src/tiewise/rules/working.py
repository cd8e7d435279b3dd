"""A tie-break value together with the terms it was computed from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from tiewise.rules.cards import Amount
from tiewise.wording import Message


class DummyKind(Enum):
    """What a dummy's score is made from."""

    FORFEIT = auto()  # capped by the scheduled opponent's adjusted score
    BYE = auto()  # capped by a draw in every round
    OWN_SCORE = auto()
    OWN_ADJUSTED = auto()
    VIRTUAL = auto()
    LICHESS = auto()  # the virtual opponent of a bye, as that site has it
    ZERO = auto()


class Dummy(NamedTuple):
    """The opponent who stands in for an unplayed round. `start` is what its score is worked out from."""

    kind: DummyKind
    score: int
    start: int
    cap: int | None = None


@dataclass(slots=True, eq=False, repr=False)
class Term:
    """One round's part in a value; for Board Count, one board's. It is never changed once made."""

    position: int
    amount: int
    # Where the amount rests on an opponent's score: that score, and the points that weight it.
    # For a board, `score` is the points made on it.
    score: int | None = None
    weight: int = 1
    dummy: Dummy | None = None
    # A voluntary unplayed round, which a cut takes first (Art. 16.5).
    voluntary: bool = False


# An event has few different terms among very many, and finding one again is quicker than making it.
shared_term = lru_cache(maxsize=1 << 14)(Term)


class PlainTerms(Sequence[Term]):
    """Terms that are nothing but an amount each. One is made only when it is looked at."""

    def __init__(self, positions: Sequence[int], amounts: Sequence[int]) -> None:
        self.positions = positions
        self.amounts = amounts

    def __len__(self) -> int:
        return len(self.amounts)

    def __getitem__(self, index: Any) -> Any:
        return Term(self.positions[index], self.amounts[index])

    def __iter__(self) -> Iterator[Term]:
        return map(Term, self.positions, self.amounts)


class CutReason(Enum):
    """Why a term is the one that a cut removes."""

    LOWEST = auto()
    HIGHEST = auto()
    WEAKEST_OPPONENT = auto()
    STRONGEST_OPPONENT = auto()
    VOLUNTARY = auto()
    EARLIEST = auto()


class Cut(NamedTuple):
    """A term that is left out of the value, with the reason."""

    term: Term
    reason: CutReason


@dataclass(slots=True, eq=False, repr=False)
class Working:
    """A value with its terms, all counted `unit` to a point. A mean of nothing has no value."""

    value: Amount | None
    unit: int
    terms: Sequence[Term] = ()
    cuts: Sequence[Cut] = ()
    # What the terms alone would leave a reader wondering about.
    remarks: Sequence[Message] = ()
    # How the value follows from the terms, unless it is simply their sum.
    summary: Message | None = None
    # Whether the terms rest on the scores of Art. 8.3, and not on the real ones.
    last_round_drawn: bool = False

    @property
    def exact(self) -> Fraction | None:
        return None if self.value is None else Fraction(self.value, self.unit)


def total(terms: Sequence[Term], cuts: Sequence[Cut] = ()) -> int:
    value = sum(terms.amounts if type(terms) is PlainTerms else [term.amount for term in terms])
    for cut in cuts:
        value -= cut.term.amount
    return value


def sum_of(terms: Sequence[Term], unit: int, cuts: Sequence[Cut] = ()) -> Working:
    return Working(total(terms, cuts), unit, terms, cuts)


def count_of(amounts: Sequence[int], unit: int = 1) -> Working:
    """The sum of one amount for every round."""
    return Working(sum(amounts), unit, PlainTerms(range(len(amounts)), amounts))


def mean_of(terms: Sequence[Term], unit: int, cuts: Sequence[Cut]) -> Working:
    kept, count = total(terms, cuts), len(terms) - len(cuts)
    if not count:
        return Working(None, unit, terms, cuts)
    summary = Message("total.mean", sum=Fraction(kept, unit), count=count, value=Fraction(kept, count * unit))
    return Working(Fraction(kept, count), unit, terms, cuts, summary=summary)


def rounded_mean_of(terms: Sequence[Term], cuts: Sequence[Cut]) -> Working:
    kept, count = total(terms, cuts), len(terms) - len(cuts)
    if not count:
        return Working(None, 1, terms, cuts)
    value = rounded(kept, count)
    summary = Message("total.rounded_mean", sum=kept, count=count, value=value)
    return Working(value, 1, terms, cuts, summary=summary)


def rounded(dividend: int, divisor: int) -> int:
    """To a whole number, halves upward (Art. 10.1)."""
    return (2 * dividend + divisor) // (2 * divisor)
