"""How likely each place is, and the target."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.analysis.whatif.answer import Chance, Chances, Need, NeedStatus
from tiewise.analysis.whatif.odds import Weighted
from tiewise.analysis.whatif.spread import Spread
from tiewise.analysis.whatif.vectors import Mask

_PROVEN = {NeedStatus.CERTAIN: 1.0, NeedStatus.IMPOSSIBLE: 0.0, NeedStatus.SHARED: 0.0}


def chances_of(spread: Spread, weighted: Weighted, target: int | None, needs: Sequence[Need]) -> Chances:
    """A shared place counts by its lowest."""
    scenarios = spread.scenarios
    proven = {need.own: _PROVEN.get(need.status) for need in needs}
    by_result = []
    for own, condition in spread.question.cases.items():
        lanes = scenarios.under(condition)
        places = _places(spread, lanes)
        p = proven.get(own)
        if target and p is None:
            p = _short_of_certainty(
                sum(each for place, each in places.items() if place <= target), scenarios.samples
            )
        by_result.append(Chance(own, weight=scenarios.chance(lanes), p=p, places=places))
    overall = None
    if target:
        each = {chance.p for chance in by_result}
        overall = (
            by_result[0].p if len(each) == 1 else sum(chance.weight * (chance.p or 0) for chance in by_result)
        )
    return Chances(
        odds=weighted.odds,
        unrated=weighted.unrated,
        samples=scenarios.samples,
        p=overall,
        places=_places(spread, scenarios.every_lane),
        by_result=by_result,
    )


def _places(spread: Spread, lanes: Mask) -> dict[int, float]:
    whole = spread.scenarios.chance(lanes)
    return {place: spread.scenarios.chance(own) / whole for place, own in spread.last.parts(lanes)}


def _short_of_certainty(p: float, samples: int | None) -> float:
    """0 and 1 are kept for what is proven."""
    margin = 1 / samples if samples else 1e-12
    return min(max(p, margin), 1 - margin)
