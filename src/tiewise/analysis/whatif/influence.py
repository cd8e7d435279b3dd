"""Which open games matter to a participant's place and to their values, and what to hope for in each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import sqrt

from tiewise.analysis.whatif.answer import RESULTS, Hope, Scenario, TieBreakGame, in_full
from tiewise.analysis.whatif.bitsliced import Batch, BitslicedPlace, Mask, SlicedInt
from tiewise.analysis.whatif.question import Baseline, Question, with_scenario
from tiewise.analysis.whatif.scenarios import Enumeration
from tiewise.model.games import Game
from tiewise.model.results import Outcome
from tiewise.rules.applying import Applied
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import TieBreak

# In a sample, a smaller difference than so many standard errors may be chance.
_STANDARD_ERRORS = 4
# A result that is within this part of a game's whole effect from the best one is as good.
_AS_GOOD = 0.2
_MOST_TIEBREAK_GAMES = 30


def hopes(place: BitslicedPlace) -> list[Hope]:
    """The games that change the place, those that move its mean the most first.

    The mean is over the batch's scenarios, each counted once. The target plays no part.
    """
    # Twice the middle of the places shared, which stays whole.
    batch, middle = place.batch, place.first + place.last
    variance = _variance(middle) if batch.samples else 0
    effects = {}
    for game in batch.varied:
        masks = _by_whites_outcome(batch, game)
        counts = {outcome: mask.bit_count() for outcome, mask in masks.items()}
        means = {outcome: middle.sum_over(mask) / counts[outcome] for outcome, mask in masks.items()}
        best, worst = min(means, key=means.__getitem__), max(means, key=means.__getitem__)
        effect = means[worst] - means[best]
        if isinstance(batch, Enumeration):
            matters = batch.ever_changes(game, place.first) or batch.ever_changes(game, place.last)
        else:
            matters = effect > _STANDARD_ERRORS * sqrt(variance / counts[best] + variance / counts[worst])
        if matters:
            good_enough = means[best] + effect * _AS_GOOD
            wanted = frozenset(outcome for outcome, mean in means.items() if mean <= good_enough)
            effects[Hope(game, wanted)] = effect
    return sorted(effects, key=effects.__getitem__, reverse=True)


def tiebreak_games(baseline: Baseline, scenarios: Sequence[Scenario]) -> Iterator[TieBreakGame]:
    """The games of others that move the participant's values, those of their opponents first.

    A cut can hide a game's effect, so it is tried with the rest drawn, and then in the given scenarios.
    """
    question = baseline.question
    tiebreaks = [each for each in dict.fromkeys(question.order) if not each.orders_groups]
    opponents = set(question.field.cards[question.number].opponents)
    behind = {game for each in tiebreaks for game in question.games_behind(each.rule, [question.number])}
    own_games = question.games_of[question.number]
    games = [game for game in question.games if game in behind and game not in own_games]
    if not games:
        return
    games.sort(key=lambda game: opponents.isdisjoint((game.white, game.black)))
    fields = [baseline.drawn, *map(question.field_after, scenarios)]
    for game in games[:_MOST_TIEBREAK_GAMES]:
        for field in fields:
            if gains := _gains_if_white_wins(question, field, game, tiebreaks):
                first_gain = next(iter(gains.values()))
                yield TieBreakGame(game, game.white if first_gain > 0 else game.black, list(gains))
                break


def _by_whites_outcome(batch: Batch, game: Game) -> dict[Outcome, Mask]:
    """The scenarios with each outcome that occurs. A match has several scores for one outcome."""
    masks = dict.fromkeys(RESULTS, 0)
    for result, mask in batch.by_result(game).items():
        masks[in_full(result).white] |= mask
    return {outcome: mask for outcome, mask in masks.items() if mask}


def _variance(number: SlicedInt) -> float:
    counts = {value: mask.bit_count() for value, mask in number.by_value(number.full_mask)}
    size = sum(counts.values())
    mean = sum(value * count for value, count in counts.items()) / size
    return sum((value - mean) ** 2 * count for value, count in counts.items()) / size


def _gains_if_white_wins(
    question: Question, field: Field, game: Game, tiebreaks: Sequence[TieBreak]
) -> dict[TieBreak, Fraction]:
    """How much better each value is when White wins than when Black does, where it differs."""
    options = question.options[game]
    won, lost = (with_scenario(field, {game: result}) for result in (options[0], options[-1]))
    gains = {}
    for tiebreak in tiebreaks:
        if_won, if_lost = (Applied(each, tiebreak).working(question.number).exact for each in (won, lost))
        if if_won is not None and if_lost is not None and if_won != if_lost:
            gains[tiebreak] = if_lost - if_won if tiebreak.lowest_first else if_won - if_lost
    return gains
