"""Looks among ranked scenarios for a short way to say when the target is reached. Nothing here is a proof."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from math import log
from operator import or_
from typing import NamedTuple

from tiewise.analysis.whatif.answer import Combination, Condition, Guarantee, Result, in_full
from tiewise.analysis.whatif.scenarios import Scenarios, are_few
from tiewise.analysis.whatif.vectors import Mask
from tiewise.model.games import Game
from tiewise.model.results import Outcome

_GAMES_NAMED, _LONGEST, _ALTERNATIVES = 12, 6, 4
# A sample is searched on only so many results of its most telling games, as all of them are tried.
_MOST_VARIATIONS = 3**8
# A typical result is in most of the rarer scenarios, and in a clearly smaller share of the others.
_SIGNS_NAMED, _USUAL, _TELLING, _ENOUGH_TO_TELL = 4, 0.7, 0.15, 20
# A demand in a statement must pay for itself with this share of the scenarios that reach the target.
_PRICE_OF_A_DEMAND = 0.025
_FOR_THE_RARER = 0.3


class Demand(NamedTuple):
    game: Game
    allowed: frozenset[Result]


def demands_on(game: Game, results: Sequence[Result]) -> list[Demand]:
    """What can be said of a game in a few words: that a side makes at least so much, or about a draw."""
    draws = frozenset(result for result in results if in_full(result).white is Outcome.DRAW)
    sets = [frozenset(part) for cut in range(1, len(results)) for part in (results[:cut], results[cut:])]
    if draws and draws != set(results):
        sets += [draws, frozenset(results) - draws]
    return [Demand(game, allowed) for allowed in sorted(dict.fromkeys(sets), key=len, reverse=True)]


class Patterns:
    """`reached` and `missed` are the lanes of one own result. Misses that a sample lacks get new lanes."""

    def __init__(self, scenarios: Scenarios, given: Condition, missed: Mask) -> None:
        self.question, self.given = scenarios.question, given
        self.missed = missed & scenarios.under(given)
        self.reached = scenarios.under(given) ^ self.missed
        self.is_likely = scenarios.chance(self.reached) >= scenarios.chance(self.missed)
        self._size = scenarios.every_lane.bit_length()
        self._by_game = {game: demands_on(game, self.options(game)) for game in scenarios.entered}
        self.lanes = {
            demand: scenarios.with_results(*demand) for each in self._by_game.values() for demand in each
        }
        self._telling = {game: max(each, key=self._warning) for game, each in self._by_game.items() if each}
        self.games = sorted(self._telling, key=lambda game: -self._warning(self._telling[game]))[
            :_GAMES_NAMED
        ]
        while scenarios.samples and not are_few(self.question, self.games, _MOST_VARIATIONS):
            self.games.pop()
        self.lanes = {demand: self.lanes[demand] for game in self.games for demand in self._by_game[game]}
        self.typical = self._typical()

    def options(self, game: Game) -> list[Result]:
        results = self.question.options[game]
        return [result for result in results if result in self.given.get(game, results)]

    def add_misses(self, scenarios: Scenarios, missed: Mask) -> None:
        missed &= scenarios.under(self.given)
        for demand in self.lanes:
            self.lanes[demand] |= (scenarios.with_results(*demand) & missed) << self._size
        self.missed |= missed << self._size
        self._size += scenarios.every_lane.bit_length()

    def _typical(self) -> Condition:
        """What most often goes with the rarer of the two: missing the target, or reaching it."""
        rare, signs = self.missed if self.is_likely else self.reached, {}
        for game in self.games[:_SIGNS_NAMED]:
            warning = self._telling[game]
            sign = (
                warning if self.is_likely else Demand(game, frozenset(self.options(game)) - warning.allowed)
            )
            is_usual = (self.lanes[sign] & rare).bit_count() > _USUAL * rare.bit_count()
            if is_usual and self._warning(warning) > _TELLING and rare.bit_count() >= _ENOUGH_TO_TELL:
                signs[game] = sign.allowed
        return signs

    def best(self) -> Guarantee | None:
        """The statement that covers the most scenarios for its length."""
        candidates = [self.alternatives(), self._spoilers(), self._count()]
        return max(filter(None, candidates), key=self._merit, default=None)

    def alternatives(self) -> Guarantee | None:
        found = list(self._cover(self.reached, self.missed, worthwhile=True))
        return Guarantee(unless=False, combinations=found) if found else None

    def coverage(self, guarantee: Guarantee) -> float:
        """The share of the scenarios that reach the target which it accounts for."""
        holding = reduce(
            or_, (self._at_least(each.demands)[each.at_least] for each in guarantee.combinations)
        )
        share = (holding & self.reached).bit_count() / max(1, self.reached.bit_count())
        return 1 - share if guarantee.unless else share

    def _merit(self, guarantee: Guarantee) -> float:
        length = sum(len(each.demands) for each in guarantee.combinations)
        is_a_count = any(each.at_least < len(each.demands) for each in guarantee.combinations)
        merit = self.coverage(guarantee) - _PRICE_OF_A_DEMAND * (length + is_a_count / 4)
        # A few ways to a likely target would read as the only ones, so what can spoil it comes first.
        return merit + _FOR_THE_RARER if self.is_likely and guarantee.unless else merit

    def _warning(self, demand: Demand) -> float:
        """How much oftener it holds where the target is missed."""
        lanes = self.lanes[demand]
        missed, reached = (
            (lanes & each).bit_count() / max(1, each.bit_count()) for each in (self.missed, self.reached)
        )
        return missed - reached

    def _spoilers(self) -> Guarantee | None:
        """Only if they leave no miss unexplained."""
        found = list(self._cover(self.missed, self.reached, worthwhile=False))
        covered = reduce(or_, (self._at_least(each.demands)[-1] for each in found), 0)
        return (
            Guarantee(unless=True, combinations=found)
            if found and covered & self.missed == self.missed
            else None
        )

    def _cover(self, wanted: Mask, unwanted: Mask, *, worthwhile: bool) -> Iterator[Combination]:
        """Alternatives that each rule out all the unwanted lanes, the widest first."""
        whole = wanted.bit_count()
        for turn in range(_ALTERNATIVES):
            demands = self._ruling_out(wanted, unwanted) if wanted else None
            if not demands:
                return
            covered = wanted & self._at_least(demands)[-1]
            is_slight = covered != wanted and covered.bit_count() < whole * _PRICE_OF_A_DEMAND * len(demands)
            if turn and worthwhile and is_slight:
                return
            yield Combination(demands, len(demands))
            wanted ^= covered

    def _ruling_out(self, wanted: Mask, unwanted: Mask) -> Condition | None:
        """Adds the demand that tells the most until nothing unwanted is left, and then loosens them all."""
        chosen: dict[Game, frozenset[Result]] = {}
        good, bad = wanted, unwanted
        while bad:
            before = _precision(good.bit_count(), bad.bit_count())
            gains = {}
            for demand, lanes in self.lanes.items():
                if demand.allowed < chosen.get(demand.game, frozenset(self.options(demand.game))):
                    kept = (good & lanes).bit_count()
                    gains[demand] = kept and kept * (_precision(kept, (bad & lanes).bit_count()) - before)
            best = max(gains, key=gains.__getitem__, default=None)
            if best is None or gains[best] <= 0 or len(chosen) > _LONGEST:
                return None
            chosen[best.game] = best.allowed
            good, bad = good & self.lanes[best], bad & self.lanes[best]
        for game in reversed(list(chosen)):
            let_in = (
                unwanted
                & self._at_least({other: each for other, each in chosen.items() if other != game})[-1]
            )
            wider = (each for each in self._by_game[game] if each.allowed >= chosen[game])
            chosen[game] = next(each.allowed for each in wider if not self.lanes[each] & let_in)
            if not let_in:
                del chosen[game]
        return chosen if len(chosen) <= _LONGEST else None

    def _count(self) -> Guarantee | None:
        """Some warning signs, of which every miss has at least so many."""
        signs = {game: self._telling[game].allowed for game in self.games}
        starts = [dict(list(signs.items())[:length]) for length in range(1, min(len(signs), _LONGEST) + 1)]
        best = max(map(self._counted, starts), key=self._merit, default=None)
        while best:
            nearby = max(
                map(self._counted, self._neighbours(best.combinations[0].demands)),
                key=self._merit,
                default=best,
            )
            if self._merit(nearby) <= self._merit(best):
                break
            best = nearby
        return best if best and best.combinations[0].at_least and self.coverage(best) else None

    def _neighbours(self, signs: Condition) -> Iterator[Condition]:
        for game in signs if len(signs) > 1 else ():
            yield {other: allowed for other, allowed in signs.items() if other != game}
        for game, allowed in self.lanes:
            is_new = game not in signs and len(signs) < _LONGEST and allowed == self._telling[game].allowed
            if is_new or signs.get(game, allowed) != allowed:
                yield {**signs, game: allowed}

    def _counted(self, signs: Condition) -> Guarantee:
        at_least = self._at_least(signs)
        count = max(count for count, lanes in enumerate(at_least) if lanes & self.missed == self.missed)
        return Guarantee(unless=True, combinations=[Combination(signs, count)])

    def _at_least(self, demands: Mapping[Game, frozenset[Result]]) -> list[Mask]:
        """For each count from 0, the lanes in which at least so many of the demands hold."""
        at_least = [self.reached | self.missed]
        for demand in map(Demand._make, demands.items()):
            one_more = [lanes & self.lanes[demand] for lanes in at_least]
            at_least = [at_least[0], *map(or_, at_least[1:], one_more), one_more[-1]]
        return at_least


def _precision(good: int, bad: int) -> float:
    return log(good / (good + bad))
