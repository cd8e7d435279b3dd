"""Which terms a Cut or Median modifier removes (Art. 14 and 16.5)."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tiewise.rules.working import Cut


def choose_cuts(
    amounts: Sequence[int], bases: Sequence[int], voluntary: Collection[int], low: int, high: int
) -> list[Cut]:
    """`bases` orders the terms (Art. 14.1.1); `voluntary` holds the positions of the VURs."""
    if low == 1 and not (high or voluntary) and amounts and bases is amounts:
        return [Cut(amounts.index(min(amounts)), "lowest")]  # most cuts, found without sorting
    order = (
        [*voluntary, *(at for at in range(len(amounts)) if at not in voluntary)]
        if voluntary
        else range(len(amounts))
    )
    left = sorted(order, key=amounts.__getitem__)
    if bases is not amounts:
        left.sort(key=bases.__getitem__)
    cuts: list[Cut] = []
    while left and len(cuts) < low:
        position, reason = left[0], "lowest" if bases is amounts else "weakest"
        if voluntary and (missed := [at for at in left if at in voluntary]):
            smallest = min(missed, key=amounts.__getitem__)
            if amounts[smallest] >= amounts[position]:  # Art. 16.5.1
                position, reason = smallest, "voluntary"
        left.remove(position)
        cuts.append(Cut(position, reason))
    while left and len(cuts) < low + high:
        cuts.append(Cut(left.pop(), "highest"))
    return cuts
