"""Exact shares to sums that can be paid."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from tiewise.model.awards import CENT


def rounded(amounts: Sequence[Fraction], step: Fraction) -> list[Fraction]:
    """All are rounded down. What is left goes to those who lost most by that, the higher placed first."""
    paid = [amount // step * step for amount in amounts]
    left = sum(amounts) // CENT * CENT - sum(paid)
    for at in sorted(range(len(amounts)), key=lambda at: paid[at] - amounts[at]):
        if not left:
            break
        extra = min(step, left)
        paid[at] += extra
        left -= extra
    return paid
