"""Which open games matter most to a participant's place."""

from __future__ import annotations

import random
import time
from collections import Counter

from tiewise.analysis.whatif.answer import RESULTS
from tiewise.analysis.whatif.scenarios import with_scenario
from tiewise.analysis.whatif.search import Search
from tiewise.model.games import Game

# The work allowed, in participants ranked: about half a second.
_BUDGET = 250_000
_MOST_SCENARIOS = 40


def influential_games(search: Search) -> list[Game]:
    """Games seen to change the place, by how far they moved it over a seeded sample of scenarios."""
    question = search.question
    games = list(search.places.results)
    draw = random.Random(0)
    count = min(_MOST_SCENARIOS, _BUDGET // (2 * len(games) * len(question.field.cards) + 1))
    best, *_, worst = sorted(search.seen, key=lambda ranked: ranked.places)
    sampled = [{game: draw.choice(RESULTS) for game in question.games} for _ in range(count)]
    moved: Counter[Game] = Counter()
    stop = max(search.deadline, time.monotonic() + 1)
    for scenario in (worst.scenario, best.scenario, *sampled):
        field = question.played(scenario)
        before = question.places_in(field)
        for game in games:
            for outcome in RESULTS:
                if outcome != scenario[game] and time.monotonic() < stop:
                    after = question.places_in(with_scenario(field, {game: outcome}))
                    moved[game] += abs(after.first - before.first) + abs(after.last - before.last)
    return [game for game, places in moved.most_common() if places]
