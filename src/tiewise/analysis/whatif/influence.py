"""Which open games matter to a participant, and what to hope for in each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import sqrt

from tiewise.analysis.whatif.answer import RESULTS, Hope, Lever, Scenario, in_full
from tiewise.analysis.whatif.question import with_scenario
from tiewise.analysis.whatif.scenarios import Enumeration
from tiewise.analysis.whatif.search import Search
from tiewise.analysis.whatif.spread import Spread
from tiewise.analysis.whatif.vectors import Vector
from tiewise.model.games import Game
from tiewise.rules.applying import Applied
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import TieBreak

# In a sample, a smaller difference than so many standard errors may be chance.
_STANDARD_ERRORS = 4
# A result that is within this part of a game's whole effect from the best one is as good.
_AS_GOOD = 0.2
_MOST_LEVERS = 30


def hopes(spread: Spread) -> list[Hope]:
    """The games that change the place, those that move its mean the most first."""
    scenarios, place = spread.scenarios, spread.first + spread.last
    variance = _variance(spread, place) if scenarios.samples else 0
    found = []
    for game in list(scenarios.entered):
        by_outcome = dict.fromkeys(RESULTS, 0)
        for result, lanes in scenarios.results(game).items():
            by_outcome[in_full(result).white] |= lanes
        counts = {outcome: lanes.bit_count() for outcome, lanes in by_outcome.items() if lanes}
        means = {outcome: place.total(by_outcome[outcome]) / count for outcome, count in counts.items()}
        best, worst = min(means, key=means.__getitem__), max(means, key=means.__getitem__)
        effect = means[worst] - means[best]
        if isinstance(scenarios, Enumeration):
            matters = scenarios.moves(game, spread.first) or scenarios.moves(game, spread.last)
        else:
            matters = effect > _STANDARD_ERRORS * sqrt(variance / counts[best] + variance / counts[worst])
        if matters:
            wanted = frozenset(
                outcome for outcome, mean in means.items() if mean <= means[best] + effect * _AS_GOOD
            )
            found.append((effect, Hope(game, wanted)))
    return [hope for _, hope in sorted(found, key=lambda each: -each[0])]


def _variance(spread: Spread, place: Vector) -> float:
    counts = Counter(
        {number: lanes.bit_count() for number, lanes in place.parts(spread.scenarios.every_lane)}
    )
    mean = sum(number * count for number, count in counts.items()) / counts.total()
    return sum((number - mean) ** 2 * count for number, count in counts.items()) / counts.total()


def levers(search: Search, scenarios: Sequence[Scenario]) -> Iterator[Lever]:
    """The other games that move the participant's values. A cut can hide one, so it tries a few scenarios."""
    question = search.question
    tiebreaks = [each for each in dict.fromkeys(question.order) if not each.orders_groups]
    opponents = set(question.field.cards[question.number].opponents)
    behind = {game for each in tiebreaks for game in question.games_behind(each.rule, [question.number])}
    games = [
        game for game in question.games if game in behind and game not in question.games_of[question.number]
    ]
    games.sort(key=lambda game: opponents.isdisjoint((game.white, game.black)))
    fields = [search.trials.drawn, *map(question.played, scenarios)] if games else []
    for game in games[:_MOST_LEVERS]:
        swings = (_swings(search, field, game, tiebreaks) for field in fields)
        if swing := next(filter(None, swings), None):
            favours_white = next(iter(swing.values())) > 0
            yield Lever(game, game.white if favours_white else game.black, list(swing))


def _swings(
    search: Search, field: Field, game: Game, tiebreaks: Sequence[TieBreak]
) -> dict[TieBreak, Fraction]:
    """How much better each value is when White wins than when Black does."""
    options, number = search.question.options[game], search.question.number
    won, lost = (with_scenario(field, {game: result}) for result in (options[0], options[-1]))
    swings = {}
    for tiebreak in tiebreaks:
        high, low = (Applied(each, tiebreak).working(number).exact for each in (won, lost))
        if high is not None and low is not None and high != low:
            swings[tiebreak] = low - high if tiebreak.lowest_first else high - low
    return swings
