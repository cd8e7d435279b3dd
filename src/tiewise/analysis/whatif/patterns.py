"""Guesses from a batch a short way to say when the target is reached. Nothing here is a proof.

A statement is made of demands, such as "A does not lose to B". Three forms are tried, and the one that
covers the most scenarios for its length is proposed:

- alternatives: secure if all of these happen, or all of those;
- spoilers: secure unless all of these happen, or all of those;
- a count: secure unless at least so many of these happen.

The first two are found by greedy rule learning (sequential covering), and the third by hill climbing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from tiewise.analysis.whatif.answer import Combination, Condition, Guarantee, Result, in_full
from tiewise.analysis.whatif.bitsliced import Batch, Mask
from tiewise.analysis.whatif.scenarios import count_scenarios
from tiewise.model.games import Game
from tiewise.model.results import Outcome

_MOST_GAMES = 12
# After a sample the games are fewer still, as all their scenarios are tried around each counterexample.
_MOST_NEARBY_SCENARIOS = 3**8
_MOST_DEMANDS = 6
_MOST_COMBINATIONS = 4
# A demand in a statement must pay for itself with this share of the scenarios that reach the target.
_PRICE_OF_A_DEMAND = 0.025
# "At least so many of" is as hard to read as this part of a demand.
_LENGTH_OF_A_COUNT = 0.25
# A few ways to a likely target would read as the only ones, so what can spoil it is preferred by this much.
_BONUS_FOR_SPOILERS = 0.3
# A typical result is in most of the rarer scenarios, and in a clearly smaller share of the others.
_TYPICAL_SHARE = 0.7
_TYPICAL_DIFFERENCE = 0.15
_LEAST_SCENARIOS_FOR_TYPICAL = 20
_MOST_TYPICAL_RESULTS = 4


class Demand(NamedTuple):
    """The results that one game is allowed to have."""

    game: Game
    allowed: frozenset[Result]


class Patterns:
    """The scenarios of one own result, as those that reach the target and those that miss it.

    Attributes:
        games: The games that a statement may name, first those that go most with a miss.
        is_likely: Whether the target is at least as likely to be reached as missed.
        typical: The results that most often go with the rarer of those two.
    """

    def __init__(self, batch: Batch, given: Condition, missing: Mask) -> None:
        self._question = batch.question
        self._given = given
        self._size = batch.size
        self._missed = missing & batch.under(given)
        self._reached = batch.under(given) ^ self._missed
        self.is_likely = batch.chance(self._reached) >= batch.chance(self._missed)
        self._demands = {game: _demands_on(game, self.options(game)) for game in batch.varied}
        # The scenarios in which each demand holds.
        self._masks = {
            demand: batch.with_results(*demand) for demands in self._demands.values() for demand in demands
        }
        # For each game, the demand that goes most with a miss.
        self._warning_signs = {
            game: max(demands, key=self._link_to_missing)
            for game, demands in self._demands.items()
            if demands
        }
        self.games = self._games_to_name(batch)
        self._masks = {demand: self._masks[demand] for game in self.games for demand in self._demands[game]}
        self.typical = self._typical()

    def options(self, game: Game) -> list[Result]:
        """The results that a game can have, given the own result."""
        return self._question.options_under(self._given, game)

    def add_misses(self, batch: Batch, missing: Mask) -> None:
        """Add the misses of another batch, at new bit positions after those that are known."""
        missed = missing & batch.under(self._given)
        for demand in self._masks:
            self._masks[demand] |= (batch.with_results(*demand) & missed) << self._size
        self._missed |= missed << self._size
        self._size += batch.size

    def best_guarantee(self) -> Guarantee | None:
        """The statement that fits every known scenario, and covers the most of them for its length."""
        candidates = [self._alternatives(), self._spoilers(), self._count_of_warning_signs()]
        return max(filter(None, candidates), key=self._merit, default=None)

    def coverage(self, guarantee: Guarantee) -> float:
        """The share of the scenarios that reach the target which a statement accounts for."""
        share = _share(self._where_any_holds(guarantee.combinations), of=self._reached)
        return 1 - share if guarantee.unless else share

    def _merit(self, guarantee: Guarantee) -> float:
        length: float = sum(len(each.demands) for each in guarantee.combinations)
        if any(each.at_least < len(each.demands) for each in guarantee.combinations):
            length += _LENGTH_OF_A_COUNT
        merit = self.coverage(guarantee) - _PRICE_OF_A_DEMAND * length
        return merit + _BONUS_FOR_SPOILERS if self.is_likely and guarantee.unless else merit

    def _link_to_missing(self, demand: Demand) -> float:
        """How much oftener a demand holds where the target is missed than where it is reached."""
        mask = self._masks[demand]
        return _share(mask, of=self._missed) - _share(mask, of=self._reached)

    def _games_to_name(self, batch: Batch) -> list[Game]:
        signs = sorted(self._warning_signs.values(), key=self._link_to_missing, reverse=True)
        games = [sign.game for sign in signs[:_MOST_GAMES]]
        while batch.samples and count_scenarios(self._question, games) > _MOST_NEARBY_SCENARIOS:
            games.pop()
        return games

    def _typical(self) -> Condition:
        rarer = self._missed if self.is_likely else self._reached
        if rarer.bit_count() < _LEAST_SCENARIOS_FOR_TYPICAL:
            return {}
        typical = {}
        for game in self.games[:_MOST_TYPICAL_RESULTS]:
            sign = self._warning_signs[game]
            allowed = sign.allowed if self.is_likely else frozenset(self.options(game)) - sign.allowed
            holding = self._masks[Demand(game, allowed)] & rarer
            is_usual = holding.bit_count() > _TYPICAL_SHARE * rarer.bit_count()
            if is_usual and self._link_to_missing(sign) > _TYPICAL_DIFFERENCE:
                typical[game] = allowed
        return typical

    def _alternatives(self) -> Guarantee | None:
        """Combinations that are each enough for the target. They need not be all the ways to it."""
        found = list(self._cover(self._reached, self._missed, only_worthwhile=True))
        return Guarantee(unless=False, combinations=found) if found else None

    def _spoilers(self) -> Guarantee | None:
        """Combinations that each spoil the target, if together they leave no miss unexplained."""
        found = list(self._cover(self._missed, self._reached, only_worthwhile=False))
        if found and self._has_every_miss(self._where_any_holds(found)):
            return Guarantee(unless=True, combinations=found)
        return None

    def _cover(self, wanted: Mask, unwanted: Mask, *, only_worthwhile: bool) -> Iterator[Combination]:
        """Combinations that each hold in no unwanted scenario, and in many wanted ones not yet covered.

        With `only_worthwhile`, it stops at a later one that covers too few to pay for its demands.
        """
        whole = wanted.bit_count()
        for turn in range(_MOST_COMBINATIONS):
            demands = self._condition_for(wanted, unwanted) if wanted else None
            if not demands:
                return
            covered = wanted & self._where_all_hold(demands)
            is_slight = covered != wanted and covered.bit_count() < whole * _PRICE_OF_A_DEMAND * len(demands)
            if turn and only_worthwhile and is_slight:
                return
            yield Combination(demands, len(demands))
            wanted ^= covered

    def _condition_for(self, wanted: Mask, unwanted: Mask) -> Condition | None:
        """A short condition that rules out every unwanted scenario, by adding the best demand each time."""
        chosen: dict[Game, frozenset[Result]] = {}
        wanted_left, unwanted_left = wanted, unwanted
        while unwanted_left:
            demand = self._best_demand(chosen, wanted_left, unwanted_left)
            if demand is None or len(chosen) > _MOST_DEMANDS:
                return None
            chosen[demand.game] = demand.allowed
            wanted_left &= self._masks[demand]
            unwanted_left &= self._masks[demand]
        loosened = self._loosened(chosen, unwanted)
        return loosened if len(loosened) <= _MOST_DEMANDS else None

    def _best_demand(self, chosen: Condition, wanted: Mask, unwanted: Mask) -> Demand | None:
        """The stricter demand with the greatest information gain, or None if none gains anything."""
        before = _log_precision(wanted.bit_count(), unwanted.bit_count())
        best, best_gain = None, 0.0
        for demand, mask in self._masks.items():
            is_stricter = demand.allowed < chosen.get(demand.game, frozenset(self.options(demand.game)))
            if is_stricter and (kept := (wanted & mask).bit_count()):
                gain = kept * (_log_precision(kept, (unwanted & mask).bit_count()) - before)
                if gain > best_gain:
                    best, best_gain = demand, gain
        return best

    def _loosened(self, condition: Condition, unwanted: Mask) -> Condition:
        """Drop or widen each demand, the last first, as far as that lets in no unwanted scenario."""
        demands = dict(condition)
        for game in reversed(list(demands)):
            let_in = unwanted & self._where_all_hold(_without(demands, game))
            if let_in:
                wider = (each for each in self._demands[game] if each.allowed >= demands[game])
                demands[game] = next(each.allowed for each in wider if not self._masks[each] & let_in)
            else:
                del demands[game]
        return demands

    def _count_of_warning_signs(self) -> Guarantee | None:
        """Some warning signs, of which every miss has at least so many.

        It starts from the strongest few, and takes one small change after another while that is better.
        """
        signs = [self._warning_signs[game] for game in self.games[:_MOST_DEMANDS]]
        if not signs:
            return None
        starts = [dict(signs[:length]) for length in range(1, len(signs) + 1)]
        best = max(map(self._as_count, starts), key=self._merit)
        while True:
            changed = map(self._as_count, self._small_changes(best.combinations[0].demands))
            better = max(changed, key=self._merit, default=best)
            if self._merit(better) <= self._merit(best):
                break
            best = better
        return best if best.combinations[0].at_least and self.coverage(best) else None

    def _small_changes(self, signs: Condition) -> Iterator[Condition]:
        """The signs with one taken away, one added, or another demand on one of their games."""
        if len(signs) > 1:
            for game in signs:
                yield _without(signs, game)
        for game, allowed in self._masks:
            if game in signs:
                is_a_change = allowed != signs[game]
            else:
                is_a_change = len(signs) < _MOST_DEMANDS and allowed == self._warning_signs[game].allowed
            if is_a_change:
                yield {**signs, game: allowed}

    def _as_count(self, signs: Condition) -> Guarantee:
        """The statement with the highest count of these signs that every miss has."""
        count = max(count for count, mask in enumerate(self._by_count(signs)) if self._has_every_miss(mask))
        return Guarantee(unless=True, combinations=[Combination(signs, count)])

    def _has_every_miss(self, mask: Mask) -> bool:
        return mask & self._missed == self._missed

    def _where_any_holds(self, combinations: Sequence[Combination]) -> Mask:
        mask = 0
        for demands, at_least in combinations:
            mask |= self._by_count(demands)[at_least]
        return mask

    def _where_all_hold(self, demands: Condition) -> Mask:
        return self._by_count(demands)[-1]

    def _by_count(self, demands: Condition) -> list[Mask]:
        """For each count from 0, the scenarios in which at least so many of the demands hold."""
        at_least = [self._reached | self._missed]
        for game, allowed in demands.items():
            holding = self._masks[Demand(game, allowed)]
            at_least.append(0)
            # From the top down, so that this demand is counted once.
            for count in reversed(range(1, len(at_least))):
                at_least[count] |= at_least[count - 1] & holding
        return at_least


def _demands_on(game: Game, results: Sequence[Result]) -> list[Demand]:
    """What can be said of a game in a few words, the loosest first.

    That is that a side makes at least so much, that it is drawn, or that it is not.
    """
    draws = frozenset(result for result in results if in_full(result).white is Outcome.DRAW)
    sets = [frozenset(part) for cut in range(1, len(results)) for part in (results[:cut], results[cut:])]
    if draws and draws != set(results):
        sets += [draws, frozenset(results) - draws]
    return [Demand(game, allowed) for allowed in sorted(dict.fromkeys(sets), key=len, reverse=True)]


def _without(condition: Condition, game: Game) -> Condition:
    return {other: allowed for other, allowed in condition.items() if other != game}


def _share(mask: Mask, *, of: Mask) -> float:
    """What part of the scenarios `of` are in the mask."""
    return (mask & of).bit_count() / max(1, of.bit_count())


def _log_precision(wanted: int, unwanted: int) -> float:
    return log(wanted / (wanted + unwanted))
