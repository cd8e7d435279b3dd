"""The batches for the bit-sliced engine: every scenario of some games, those near one, or a seeded sample."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from functools import cache
from math import prod

from tiewise.analysis.whatif.answer import RESULTS, Result, Scenario
from tiewise.analysis.whatif.bitsliced import Batch, Mask, SlicedInt
from tiewise.analysis.whatif.question import NOBODY, Question, Weights
from tiewise.model.games import Game

# All the ways in which 12 games can end.
MOST_ENUMERATED = 3**12
# No more can fit, even with only two results each.
_MOST_GAMES_ENUMERATED = 19
# For each own result. One percentage point is then over three standard errors.
SAMPLES = 25_000
# The binary digits of the random number that picks a result.
_RANDOM_DIGITS = 14


def can_enumerate(question: Question, games: Sequence[Game]) -> bool:
    """Whether these games have few enough scenarios for one batch to hold them all."""
    return len(games) <= _MOST_GAMES_ENUMERATED and count_scenarios(question, games) <= MOST_ENUMERATED


def batch_for(question: Question, games: Sequence[Game]) -> Batch:
    """Every scenario of these games if they are few enough, or else a sample."""
    return Enumeration(question, games) if can_enumerate(question, games) else Sample(question)


def count_scenarios(question: Question, games: Sequence[Game]) -> int:
    return prod(len(question.options[game]) for game in games)


class Enumeration(Batch):
    """Every scenario of some games. Any other game has its result in `rest`, or else is drawn.

    The bit positions count through the results as the digits of a number do, the first game fastest.
    A game's *stride* is how many positions in a row have the same result of it.
    """

    def __init__(self, question: Question, games: Sequence[Game], rest: Scenario | None = None) -> None:
        super().__init__(question, count_scenarios(question, games))
        self._games = games
        self._rest = question.completed(rest or {})
        self._strides: dict[Game, int] = {}
        stride = 1
        for game in games:
            self._strides[game] = stride
            self.varied[game] = self._in_rotation(question.options[game], stride)
            stride *= len(question.options[game])
        self._chance_of_run = cache(self._work_out_chance_of_run)

    def by_result(self, game: Game) -> Mapping[Result, Mask]:
        return self.varied.get(game) or {self._rest[game]: self.full_mask}

    def chance(self, mask: Mask) -> float:
        return self._chance_of_run(mask, len(self._games))

    def ever_changes(self, game: Game, number: SlicedInt) -> bool:
        """Whether another result of this game alone ever changes the number."""
        stride, last_result = self._strides[game], self.question.options[game][-1]
        has_a_next_result = self.full_mask ^ self.varied[game][last_result]
        # One stride on is the same scenario with the game's next result.
        return any((digit ^ (digit >> stride)) & has_a_next_result for digit in number.digits)

    def _in_rotation(self, results: Sequence[Result], stride: int) -> dict[Result, Mask]:
        """Give the results a stride of positions each, in turn, until the batch is full."""
        first, period = (1 << stride) - 1, stride * len(results)
        while period < self.size:
            first |= first << period
            period *= 2
        return {result: (first << turn * stride) & self.full_mask for turn, result in enumerate(results)}

    def _work_out_chance_of_run(self, mask: Mask, game_count: int) -> float:
        """The chance within a run of positions in which only the first so many games vary.

        It splits the run by the last of those games. Most runs recur, so the answers are cached.
        """
        if not mask or not game_count:
            return float(mask)
        game = self._games[game_count - 1]
        stride = self._strides[game]
        one_stride = (1 << stride) - 1
        return sum(
            weight * self._chance_of_run((mask >> turn * stride) & one_stride, game_count - 1)
            for turn, weight in enumerate(self.question.weights[game].values())
        )


class OneChange(Batch):
    """One scenario, and each that differs from it in a single game. They all count alike."""

    def __init__(self, question: Question, scenario: Scenario) -> None:
        changes = [
            (game, result)
            for game in question.games
            for result in question.options[game]
            if result != scenario[game]
        ]
        super().__init__(question, len(changes) + 1)
        masks = {game: {scenario[game]: self.full_mask} for game in question.games}
        for position, (game, result) in enumerate(changes, 1):
            masks[game][result] = 1 << position
            masks[game][scenario[game]] ^= 1 << position
        self.varied = dict(masks)

    def by_result(self, game: Game) -> Mapping[Result, Mask]:
        return self.varied[game]

    def chance(self, mask: Mask) -> float:
        return mask.bit_count() / self.size


class Sample(Batch):
    """Scenarios drawn at random by the weights, with a fixed seed.

    It is stratified: each own result has as many as the others, so that an unlikely one is measured as
    well. A game's results are drawn when it is first asked about, so the order of asking shapes the sample.

    With `tilted` it is drawn by those weights instead, in one stratum.
    """

    def __init__(self, question: Question, tilted: Mapping[Game, Weights] | None = None) -> None:
        game = None if tilted else question.own_game
        cases = list(question.cases.values()) if game else [{}]
        self._weights = tilted or question.weights
        # A sample that is shared is later parted by each participant's own result.
        self._stratum_size = SAMPLES * (len(RESULTS) if question.number == NOBODY else 1)
        super().__init__(question, self._stratum_size * len(cases))
        self.samples = self.size
        self._random = random.Random(0)
        # The scenarios of each own result, with its chance.
        self._strata: dict[Mask, float] = {}
        if game is None:
            self._strata[self.full_mask] = 1.0
            return
        own_results: dict[Result, Mask] = {}
        for turn, case in enumerate(cases):
            stratum = ((1 << SAMPLES) - 1) << turn * SAMPLES
            weights = {
                result: question.weights[game][result] for result in question.options_under(case, game)
            }
            self._strata[stratum] = sum(weights.values())
            own_results |= self._pick_results(stratum, weights)
        self.varied[game] = own_results

    def by_result(self, game: Game) -> Mapping[Result, Mask]:
        if game not in self.varied:
            self.varied[game] = self._pick_results(self.full_mask, self._weights[game])
        return self.varied[game]

    def chance(self, mask: Mask) -> float:
        counted = sum(weight * (mask & stratum).bit_count() for stratum, weight in self._strata.items())
        return counted / self._stratum_size

    def _pick_results(self, among: Mask, weights: Weights) -> dict[Result, Mask]:
        """Give each of these scenarios a random number, and each result its share of the numbers."""
        digits = [self._random.getrandbits(self.size) for _ in range(_RANDOM_DIGITS)]
        numbers = SlicedInt(self.full_mask, digits, 0, 2**_RANDOM_DIGITS - 1)
        picked, share_so_far, total = {}, 0.0, sum(weights.values())
        for result, weight in weights.items():
            share_so_far += weight / total
            left = among & numbers.above(round(share_so_far * 2**_RANDOM_DIGITS) - 1)
            picked[result] = among ^ left
            among = left
        return picked
