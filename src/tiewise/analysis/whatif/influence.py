"""Which open games matter to a participant's place and to their values, and what to hope for in each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import sqrt

from tiewise.analysis.whatif.answer import RESULTS, Extreme, Hope, Result, Scenario, TieBreakGame, in_full
from tiewise.analysis.whatif.bitsliced import Batch, BitslicedPlace, Mask, SlicedInt
from tiewise.analysis.whatif.chances import short_of_certainty
from tiewise.analysis.whatif.long_shot import ENOUGH_SCENARIOS, Tally, long_shot
from tiewise.analysis.whatif.question import Baseline, Question, with_scenario
from tiewise.analysis.whatif.scenarios import SAMPLES, Enumeration
from tiewise.analysis.whatif.search import Search
from tiewise.model.games import Game
from tiewise.model.results import Outcome
from tiewise.rules.applying import Applied
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import TieBreak

# In a sample, a smaller difference than so many standard errors may be chance.
_STANDARD_ERRORS = 4
# A result that is within this part of a game's whole effect from the best one is as good.
_AS_GOOD = 0.2
# Where every scenario is counted, a smaller difference of chances comes from rounding.
_ROUNDING = 1e-10
# A sample has too few scenarios with a score that is rarer than this to tell much of it.
_RARE = 0.03
_MOST_TIEBREAK_GAMES = 30


def hopes_for_target(
    search: Search, place: BitslicedPlace, target: int, best: Extreme, p: float
) -> list[Hope]:
    """The games of others in which some results raise the chance of the target, the highest chance first.

    Each result that is wanted raises it by itself. A target that can only be shared is hoped for as that.
    `best` is the best place that was found, and `p` the chance of the target.
    """
    batch, question = place.batch, place.question
    outright = batch.full_mask ^ place.missing(target)
    is_rare = best.place <= target and batch.samples is not None and outright.bit_count() < ENOUGH_SCENARIOS
    if is_rare and (tally := long_shot(search, target, best.witness)):
        found = list(_hopes_of_a_long_shot(question, tally, p))
    else:
        found = list(
            _hopes_in_batch(place, outright, outright or batch.full_mask ^ place.first.above(target))
        )
    others = (hope for hope in found if question.number not in (hope.game.white, hope.game.black))
    return sorted(others, key=lambda hope: (hope.p, hope.effect), reverse=True)


def _hopes_in_batch(place: BitslicedPlace, outright: Mask, reached: Mask) -> Iterator[Hope]:
    batch = place.batch
    if reached in (0, batch.full_mask):
        return
    overall = batch.chance(reached)
    count = None if batch.samples is None else overall * SAMPLES
    for game, masks in batch.varied.items():
        weights = {result: weight for result, mask in masks.items() if (weight := batch.chance(mask))}
        chances = {result: batch.chance(masks[result] & reached) / weights[result] for result in weights}
        if wanted := _helpful_results(overall, count, chances, weights):
            hoped = batch.with_results(game, wanted)
            is_proven = batch.samples is None and not hoped & ~outright
            p = short_of_certainty(batch.chance(hoped & outright) / batch.chance(hoped), batch.samples)
            effect = max(chances.values()) - min(chances.values())
            yield Hope(game, wanted, effect, 1.0 if is_proven else p if outright else 0.0)


def _hopes_of_a_long_shot(question: Question, tally: Tally, overall: float) -> Iterator[Hope]:
    for game, shares in tally.shares.items():
        weights = question.weights[game]
        chances = {result: overall * share / weights[result] for result, share in shares.items()}
        if wanted := _helpful_results(overall, tally.worth, chances, weights):
            p = overall * sum(map(shares.__getitem__, wanted)) / sum(map(weights.__getitem__, wanted))
            yield Hope(game, wanted, max(chances.values()) - min(chances.values()), p)


def _helpful_results(
    overall: float, count: float | None, chances: Mapping[Result, float], weights: Mapping[Result, float]
) -> frozenset[Result]:
    """Of one game's results, those that raise the chance beyond doubt, and about as much as the best.

    `count` is how many scenarios of a sample reach the target, or None where all were counted.
    """

    def doubt(result: Result) -> float:
        if count is None:
            return _ROUNDING
        return _STANDARD_ERRORS * overall * sqrt(max(1 - overall, 0) / (count * weights[result]))

    helpful = {result: chance for result, chance in chances.items() if chance - overall > doubt(result)}
    if not helpful:
        return frozenset()
    best = max(helpful.values())
    wanted = {
        result for result in helpful if best - helpful[result] <= _AS_GOOD * (best - min(chances.values()))
    }
    if count is not None:
        # A rare score, such as 4-0, goes with the one next to it.
        in_order = list(chances)
        for before, result in (*pairwise(in_order), *pairwise(reversed(in_order))):
            if before in wanted and weights[result] < _RARE and chances[result] > overall:
                wanted.add(result)
    return frozenset(wanted)


def hopes_for_place(place: BitslicedPlace) -> list[Hope]:
    """The games that change the place, one's own too, those that move its mean the most first.

    The mean is over the batch's scenarios, each counted once.
    """
    # Twice the middle of the places shared, which stays whole.
    batch, middle = place.batch, place.first + place.last
    variance = _variance(middle) if batch.samples else 0
    found = []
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
            outcomes = {outcome for outcome, mean in means.items() if mean <= good_enough}
            wanted = frozenset(
                each for each in place.question.options[game] if in_full(each).white in outcomes
            )
            found.append(Hope(game, wanted, effect))
    return sorted(found, key=lambda hope: hope.effect, reverse=True)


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
