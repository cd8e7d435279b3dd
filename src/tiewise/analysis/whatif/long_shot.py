"""The results that a target takes when it is too unlikely to show in a sample.

This is importance sampling by the cross-entropy method. The weights are tilted towards the results of a
scenario that reaches the target, a sample is drawn, and the next tilt is towards those of its scenarios that
do. Each of them counts the less, the likelier the tilt has made it.
"""

from __future__ import annotations

from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from tiewise.analysis.whatif.answer import Result, Scenario
from tiewise.analysis.whatif.bitsliced import Batch, Mask
from tiewise.analysis.whatif.question import Weights
from tiewise.analysis.whatif.scenarios import OneChange, Sample
from tiewise.analysis.whatif.search import Search
from tiewise.model.games import Game

# With fewer scenarios than this that reach the target, a sample tells little of the results that do.
ENOUGH_SCENARIOS = 200
_MOST_SCENARIOS = 2_000
_MOST_TILTS = 6
# A game is tilted only if its results depart from their weights by so many standard errors.
_STANDARD_ERRORS = 2
# This part of a tilted game's weight is spread evenly, so that every result still occurs.
_SPREAD = 0.1


class Tally(NamedTuple):
    """Of the chance of some scenarios, the share that has each result of each game.

    `worth` is how many scenarios of equal weight would tell as much.
    """

    shares: Mapping[Game, Mapping[Result, float]]
    worth: float


def long_shot(search: Search, target: int, witness: Scenario) -> Tally | None:
    """Tally the scenarios that reach the target, as the `witness` does. None if too few are found."""
    weights = search.question.weights
    tilted = dict(weights) | {
        game: _spread({result: float(result in kept) * weights[game][result] for result in weights[game]})
        for game, kept in _needed_results(search, target, witness).items()
    }
    for _ in range(_MOST_TILTS):
        place = search.place_in(Sample(search.question, tilted))
        if place is None or not (reached := place.batch.full_mask ^ place.missing(target)):
            break
        tally = _tally(place.batch, reached, weights, tilted)
        if tally.worth >= ENOUGH_SCENARIOS:
            return tally
        tilted = {game: _tilted(weights[game], tally, game) for game in weights}
    return None


def _needed_results(search: Search, target: int, witness: Scenario) -> dict[Game, list[Result]]:
    """The games in which one other result can lose the target, each with the results that keep it."""
    place = search.place_in(OneChange(search.question, witness))
    if place is None:
        return {}
    reached = place.batch.full_mask ^ place.missing(target)
    kept = {
        game: [result for result, mask in masks.items() if mask & reached]
        for game, masks in place.batch.varied.items()
    }
    return {
        game: results for game, results in kept.items() if 0 < len(results) < len(place.batch.varied[game])
    }


def _tally(
    batch: Batch, chosen: Mask, weights: Mapping[Game, Weights], tilted: Mapping[Game, Weights]
) -> Tally:
    read = [at for at, bit in enumerate(_bits(batch, chosen)) if bit == "1"][:_MOST_SCENARIOS]
    counts, having = dict.fromkeys(read, 1.0), {}
    for game, masks in batch.varied.items():
        for result, mask in masks.items():
            bits = _bits(batch, mask)
            having[game, result] = [at for at in read if bits[at] == "1"]
            if tilted[game] is not weights[game]:
                for at in having[game, result]:
                    counts[at] *= weights[game][result] / tilted[game][result]
    total = sum(counts.values())
    shares = {
        game: {result: sum(counts[at] for at in having[game, result]) / total for result in masks}
        for game, masks in batch.varied.items()
    }
    return Tally(shares, total**2 / sum(count**2 for count in counts.values()))


def _bits(batch: Batch, mask: Mask) -> str:
    return format(mask, f"0{batch.size}b")


def _tilted(weights: Weights, tally: Tally, game: Game) -> Weights:
    """A game's weights for the next sample: as in the tally, unless that differs only by chance."""
    shares = tally.shares.get(game, weights)
    if all(
        abs(shares[result] - weight) <= _STANDARD_ERRORS * sqrt(weight * (1 - weight) / tally.worth)
        for result, weight in weights.items()
    ):
        return weights
    return _spread(shares)


def _spread(shares: Mapping[Result, float]) -> Weights:
    total = sum(shares.values())
    return {result: (1 - _SPREAD) * share / total + _SPREAD / len(shares) for result, share in shares.items()}
