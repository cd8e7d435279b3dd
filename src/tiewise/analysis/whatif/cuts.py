"""Articles 14 and 16.5 in the algebra: `rules.cuts`, for terms whose order depends on the open games."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tiewise.analysis.whatif.algebra import Algebra, Expr, Truth
from tiewise.rules.modifiers import NO_CUT, CutSizes


class OpenTerm(NamedTuple):
    amount: Expr
    score: Expr = 0
    voluntary: bool = False


class _First(NamedTuple):
    """For each position, whether it is the first; and the first one's major key."""

    is_first: dict[int, Truth]
    major: Expr


def cut_by_amount(algebra: Algebra, terms: Sequence[OpenTerm], sizes: CutSizes) -> Expr:
    """The sum left where the smallest amount is the least significant, and VURs go first."""
    missed = [term.amount for term in terms if term.voluntary]
    others = [term.amount for term in terms if not term.voluntary]
    if not sizes.high:
        low = algebra.sum_of_least(missed, sizes.low) + algebra.sum_of_least(others, sizes.low - len(missed))
        return sum(missed) + sum(others) - low
    for _ in range(min(sizes.low, len(terms))):
        if missed:
            missed = algebra.without_least(missed)
        else:
            others = algebra.without_least(others)
    left = missed + others
    return sum(left) + algebra.sum_of_least([-amount for amount in left], sizes.high)


def cut_by_opponent(algebra: Algebra, terms: Sequence[OpenTerm], sizes: CutSizes) -> Expr:
    """The sum left without the products of the weakest opponents, and then of the strongest."""
    amounts, scores = [term.amount for term in terms], [term.score for term in terms]
    if sizes == NO_CUT:
        return sum(amounts)
    kept: list[Truth] = [algebra.true] * len(terms)
    for _ in range(min(sizes.low, len(terms))):
        kept = _without_low_cut(algebra, terms, kept)
    for _ in range(min(sizes.high, len(terms))):
        strongest = _first(
            algebra, range(len(terms)), [-each for each in scores], [-each for each in amounts], kept
        )
        kept = [algebra.all_of(truth, ~strongest.is_first[position]) for position, truth in enumerate(kept)]
    return sum(algebra.choose(truth, amount) for truth, amount in zip(kept, amounts, strict=True))


def _without_low_cut(algebra: Algebra, terms: Sequence[OpenTerm], kept: list[Truth]) -> list[Truth]:
    """Art. 14.1.1 d and 16.5.1: the weakest opponent's product, or a VUR's if that is no smaller."""
    amounts, scores = [term.amount for term in terms], [term.score for term in terms]
    voluntary = [position for position, term in enumerate(terms) if term.voluntary]
    others = [position for position, term in enumerate(terms) if not term.voluntary]
    weakest = _first(algebra, [*voluntary, *others], scores, amounts, kept).is_first
    missed = _first(algebra, voluntary, amounts, scores, kept)
    weakest_amount = sum(algebra.choose(truth, amounts[position]) for position, truth in weakest.items())
    has_missed = algebra.exceeds(sum(missed.is_first.values()), 0)
    exception = algebra.all_of(has_missed, ~algebra.exceeds(weakest_amount, missed.major))
    return [
        algebra.all_of(
            truth,
            ~algebra.all_of(~exception, weakest[position]),
            ~algebra.all_of(exception, missed.is_first.get(position, ~algebra.true)),
        )
        for position, truth in enumerate(kept)
    ]


def _first(
    algebra: Algebra, among: Sequence[int], major: list[Expr], minor: list[Expr], kept: list[Truth]
) -> _First:
    """Which kept position has the lowest `major`, then the lowest `minor`, then comes first."""
    _, highest = algebra.span(*major, *minor)
    beyond = highest + 1
    least = algebra.least([algebra.choose(kept[at], major[at], beyond) for at in among] or [beyond])
    level = {at: algebra.all_of(kept[at], ~algebra.exceeds(major[at], least)) for at in among}
    second = algebra.least([algebra.choose(level[at], minor[at], beyond) for at in among] or [beyond])
    is_first: dict[int, Truth] = {}
    for at in among:
        none_earlier = [~earlier for earlier in is_first.values()]
        is_first[at] = algebra.all_of(level[at], ~algebra.exceeds(minor[at], second), *none_earlier)
    return _First(is_first, least)
