"""Which terms a Cut or Median modifier removes (Art. 14 and 16.5)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from tiewise.rules.citations import Provision
from tiewise.rules.modifiers import NO_CUT, CutSizes
from tiewise.rules.working import Cut, CutReason, Term


class CutOrder(NamedTuple):
    """What makes one term less significant than another, and the reason given at each end."""

    significance: Callable[[Term], Any]
    least: CutReason
    most: CutReason


# Art. 14.1.1 a and b: the lowest score or rating.
BY_AMOUNT = CutOrder(attrgetter("amount"), CutReason.LOWEST, CutReason.HIGHEST)
# Art. 14.1.1 c: the running score after the first round.
BY_ROUND = CutOrder(attrgetter("position"), CutReason.EARLIEST, CutReason.HIGHEST)
# Art. 14.1.1 d and 14.1.2: the product of the lowest-scoring opponent; of several, the smallest.
BY_OPPONENT = CutOrder(
    attrgetter("score", "amount"), CutReason.WEAKEST_OPPONENT, CutReason.STRONGEST_OPPONENT
)

_VOLUNTARY = attrgetter("voluntary")
_NAMED_CUTS = {
    CutSizes(low=1): Provision.CUT_1,
    CutSizes(low=2): Provision.CUT_2,
    CutSizes(low=1, high=1): Provision.MEDIAN_1,
    CutSizes(low=2, high=2): Provision.MEDIAN_2,
}


def cuts_of(terms: Sequence[Term], sizes: CutSizes, order: CutOrder) -> list[Cut]:
    """Art. 14.1 to 14.4: first the least significant terms, one by one, and then the most significant."""
    if sizes == NO_CUT:
        return []
    # Among terms that are equal in all else, a voluntary unplayed round is the less significant.
    left = sorted(terms, key=_VOLUNTARY, reverse=True)
    left.sort(key=order.significance)
    cuts: list[Cut] = []
    while left and len(cuts) < sizes.low:
        cuts.append(_low_cut(left, order))
        left.remove(cuts[-1].term)
    while left and len(cuts) < sizes.low + sizes.high:
        cuts.append(Cut(left.pop(), order.most))
    return cuts


def provision_of(sizes: CutSizes) -> Provision:
    return _NAMED_CUTS.get(sizes, Provision.MODIFIERS)


def _low_cut(left: list[Term], order: CutOrder) -> Cut:
    """Art. 16.5.1: the smallest voluntary unplayed round, unless the least significant term is larger."""
    least_significant = left[0]
    if voluntary := list(filter(_VOLUNTARY, left)):
        smallest = min(voluntary, key=lambda term: term.amount)
        if smallest.amount >= least_significant.amount:
            return Cut(smallest, CutReason.VOLUNTARY)
    return Cut(least_significant, order.least)
