"""Which open games matter most to a participant's place."""

from __future__ import annotations

import random
import time
from collections import Counter

from tiewise.analysis.whatif.scenarios import RESULTS, cells
from tiewise.analysis.whatif.search import Search
from tiewise.model.tournament import Game
from tiewise.rules.ranking import place_of

# The work allowed, in participants ranked: about half a second.
_BUDGET = 250_000
_MOST_SCENARIOS = 40


def influential_games(search: Search) -> list[Game]:
    """Games seen to change the place, by how far they moved it over a seeded sample of scenarios."""
    question = search.question
    games = list(search.places.results)
    draw = random.Random(0)
    count = min(_MOST_SCENARIOS, _BUDGET // (2 * len(games) * len(question.field.cards) + 1))
    extremes = [scenario for scenario, _ in sorted(search.seen, key=lambda pair: pair[1])]
    scenarios = [
        extremes[-1],
        extremes[0],
        *({g: draw.choice(RESULTS) for g in question.games} for _ in range(count)),
    ]
    moved: Counter[Game] = Counter()
    stop = max(search.deadline, time.monotonic() + 1)
    for scenario in scenarios:
        field = question.played(scenario)
        before = place_of(field, question.order, question.number)
        for game in games:
            for outcome in RESULTS:
                if outcome != scenario[game] and time.monotonic() < stop:
                    after = place_of(
                        field.changed(cells(field, {game: outcome})), question.order, question.number
                    )
                    moved[game] += abs(after[0] - before[0]) + abs(after[1] - before[1])
    return [game for game, places in moved.most_common() if places]
