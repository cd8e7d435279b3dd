"""Short conditions that are proven to secure a target place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tiewise.analysis.whatif.scenarios import RESULTS, Condition, Scenario
from tiewise.analysis.whatif.search import Extreme, OutOfTimeError, Search
from tiewise.model.results import Outcome
from tiewise.model.tournament import Game

_WIN, _DRAW, _LOSS = RESULTS
# What can be said of a game in a few words, the weakest demands first.
_DEMANDS = [frozenset(results) for results in ((_WIN, _DRAW), (_DRAW, _LOSS), (_WIN,), (_LOSS,), (_DRAW,))]
_GAMES_TRIED_ALONE, _ALTERNATIVES, _LONGEST = 8, 3, 12


class Need(NamedTuple):
    """For one own result (None: whatever it is), the status of the target.

    `certain`, `impossible`, `conditional` (any one of `conditions` is enough), `shared` (reachable
    only as a shared place), `possible` (no short condition was found) or `unknown`.
    """

    own: Outcome | None
    status: str
    conditions: Sequence[Condition] = ()


def need_for(
    search: Search,
    target: int,
    own: Outcome | None,
    given: Condition,
    ends: tuple[Extreme, Extreme],
    games: list[Game],
) -> Need:
    """`games` is in order of influence."""
    best, worst = ends
    if worst.bound <= target:
        return Need(own, "certain")
    if best.bound > target:
        return Need(own, "impossible")
    status = "unknown"
    try:
        secure = search.example(given, target, beyond=False)
        if secure is None:
            return Need(own, "shared" if best.place <= target else "unknown")
        status = "possible"
        if search.example(given, target, beyond=True) is None:
            return Need(own, "certain")
        order = [game for game in dict.fromkeys([*games, *search.question.games]) if game not in given]
        conditions = _single(search, target, given, order) or _combined(search, target, given, order, secure)
    except OutOfTimeError:
        return Need(own, status)
    return Need(own, "conditional" if conditions else status, conditions)


def _is_enough(search: Search, target: int, *conditions: Condition) -> bool:
    merged = {game: allowed for condition in conditions for game, allowed in condition.items()}
    return search.example(merged, target, beyond=True) is None


def _single(search: Search, target: int, given: Condition, games: list[Game]) -> list[Condition]:
    found: list[Condition] = []
    for game in games[:_GAMES_TRIED_ALONE]:
        demand = next(
            (demand for demand in _DEMANDS if _is_enough(search, target, given, {game: demand})), None
        )
        if demand:
            found.append({game: demand})
        if len(found) == _ALTERNATIVES:
            break
    return found


def _combined(
    search: Search, target: int, given: Condition, games: list[Game], secure: Scenario
) -> list[Condition]:
    """Rule out each failure by moving one game toward a scenario that works, then drop what is not needed."""
    condition: dict[Game, frozenset[Outcome]] = {}
    while (failure := search.example({**given, **condition}, target, beyond=True)) is not None:
        differing = [game for game in games if failure[game] != secure[game]]
        game = differing[0]
        within = condition.get(game, frozenset(RESULTS))
        condition[game] = next(
            d for d in _DEMANDS if d <= within and secure[game] in d and failure[game] not in d
        )
        if len(condition) > 2 * _LONGEST:
            return []
    for game in reversed(list(condition)):
        rest = {other: allowed for other, allowed in condition.items() if other != game}
        if _is_enough(search, target, given, rest):
            condition = rest
            continue
        wider = (demand for demand in _DEMANDS if demand > condition[game])
        condition[game] = next(
            (d for d in wider if _is_enough(search, target, given, rest, {game: d})), condition[game]
        )
    return [condition] if len(condition) <= _LONGEST else []
