"""Which terms a Cut or Median modifier removes (Art. 14 and 16.5)."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tiewise.rules.working import Cut


def choose_cuts(
    amounts: Sequence[int], bases: Sequence[int], voluntary: Collection[int], low: int, high: int
) -> list[Cut]:
    """`bases` orders the terms (Art. 14.1.1); `voluntary` holds the positions of the VURs."""
    order = sorted(zip(bases, amounts, range(len(amounts)), strict=True))
    if voluntary:
        order.sort(key=lambda term: (term[0], term[1], term[2] not in voluntary))
    cuts = []
    for _ in range(min(low, len(order))):
        term, reason = order[0], "lowest" if bases is amounts else "weakest"
        if voluntary and (missed := [other for other in order if other[2] in voluntary]):
            smallest = min(missed, key=lambda other: other[1])
            if smallest[1] >= term[1]:  # Art. 16.5.1
                term, reason = smallest, "voluntary"
        order.remove(term)
        cuts.append(Cut(term[2], reason))
    for _ in range(min(high, len(order))):
        cuts.append(Cut(order.pop()[2], "highest"))
    return cuts
