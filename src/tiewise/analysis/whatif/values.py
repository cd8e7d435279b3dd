"""Tie-break values as expressions in the results of the open games.

The engine supplies each value's terms, and, by trial, whatever depends on a participant's own
games alone. Only the way that terms combine is stated here, for the solver.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from tiewise.analysis.whatif.algebra import Algebra, Expr, Truth
from tiewise.analysis.whatif.scenarios import RESULTS, Question
from tiewise.model.results import Outcome
from tiewise.model.tournament import Game
from tiewise.rules import ratings
from tiewise.rules.field import Field
from tiewise.rules.opponents import koya_threshold, voluntary_positions
from tiewise.rules.registry import calculator, definition
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.unplayed import dummy
from tiewise.rules.working import Dummy, Working

Measure = Callable[[Field], int]
_UNDEFINED = -(10**6)


class Value(NamedTuple):
    """`numerator / divisor`, in the unit of the engine's working."""

    numerator: Expr
    divisor: int = 1


class Trials:
    """The field with every open game drawn, and with each game won by either side."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.drawn = question.played(question.completed({}))
        # Games that share no participant can be tried in one field.
        layers: list[tuple[set[int], list[Game]]] = []
        for game in question.games:
            layer = next((layer for layer in layers if not layer[0] & {game.white, game.black}), None)
            if layer is None:
                layers.append(layer := (set(), []))
            layer[0].update((game.white, game.black))
            layer[1].append(game)
        self.decided: dict[tuple[Game, Outcome], Field] = {}
        for _, games in layers:
            for outcome in (Outcome.WIN, Outcome.LOSS):
                field = question.played(question.completed(dict.fromkeys(games, outcome)))
                self.decided |= {(game, outcome): field for game in games}

    def effects(self, number: int, measure: Measure) -> tuple[int, dict[Game, dict[Outcome, int]]]:
        """For a measure to which each of a participant's own games adds separately."""
        base = measure(self.drawn)
        return base, {
            game: {
                outcome: measure(self.decided[game, outcome]) - base
                for outcome in (Outcome.WIN, Outcome.LOSS)
            }
            for game in self.question.games_of[number]
        }

    def span(self, number: int, measure: Measure) -> tuple[int, int]:
        base, effects = self.effects(number, measure)
        least, most = (
            base + sum(pick(0, *effect.values()) for effect in effects.values()) for pick in (min, max)
        )
        return least, most


class Values(Algebra):
    def __init__(self, trials: Trials) -> None:
        super().__init__()
        self.trials = trials
        self.results: dict[Game, dict[Outcome, Truth]] = {}
        self.value = cache(self._value)

    def result(self, game: Game) -> dict[Outcome, Truth]:
        """A game enters the model only when something depends on it."""
        if game not in self.results:
            self.results[game] = {outcome: self.truth() for outcome in RESULTS}
            self.model.add_exactly_one(self.results[game].values())
        return self.results[game]

    def own(self, number: int, measure: Measure) -> Expr:
        base, effects = self.trials.effects(number, measure)
        return base + sum(
            change * self.result(game)[outcome]
            for game, effect in effects.items()
            for outcome, change in effect.items()
            if change
        )

    def points_in(self, number: int, index: int) -> Expr:
        return self.own(number, lambda field: field.cards[number].points[index])

    def _value(self, tiebreak: TieBreak, number: int) -> Value:
        working, family = calculator(self.trials.drawn, tiebreak)(number), definition(tiebreak).family
        opponents = [self.trials.drawn.cards[number].opponents[index] for index in working.indexes]
        if working.value is None:
            return Value(_UNDEFINED)
        if family in ("buchholz", "berger"):
            return Value(self._opposition(tiebreak, number, working))
        if family == "koya":
            return Value(self._koya(tiebreak, number, working))
        if family == "performance":
            return Value(self._performance(tiebreak, number, working))
        if tiebreak.name in ("AOB", "APRO", "APPO"):
            name = {"AOB": "FB" if tiebreak.fore else "BH", "APRO": "TPR", "APPO": "PTP"}[tiebreak.name]
            averaged = TieBreak(name, unrated=tiebreak.unrated, rules=tiebreak.rules)
            total = sum(self.value(averaged, opponent).numerator for opponent in opponents)
            return (
                Value(total, len(opponents))
                if name in ("BH", "FB")
                else Value(self.rounded_mean(total, len(opponents)))
            )
        return Value(self.own(number, lambda field: int(calculator(field, tiebreak)(number).value or 0)))

    def _opposition(self, tiebreak: TieBreak, number: int, working: Working) -> Expr:
        """Art. 8.1, 8.3 and 9.1."""

        def view(field: Field) -> Field:
            return field.under(tiebreak.rules).fore if tiebreak.name == "FB" else field.under(tiebreak.rules)

        field = view(self.trials.drawn)
        scores = [
            self._score(view, number, index, working.dummies.get(at))
            for at, index in enumerate(working.indexes)
        ]
        voluntary = voluntary_positions(field, field.cards[number], working.indexes, working.dummies)
        if tiebreak.name != "SB":
            return self._cut_smallest(scores, voluntary, tiebreak)
        products = [
            score * field.scale.draw
            if at in working.dummies and field.rules.unplayed_as_draws
            else self.product(score, self.points_in(number, index))
            for at, (index, score) in enumerate(zip(working.indexes, scores, strict=True))
        ]
        if field.rules.cut == "smallest":
            return self._cut_smallest(products, (), tiebreak)
        return self._cut_weakest(products, scores, voluntary, tiebreak.low)

    def _score(self, view: Callable[[Field], Field], number: int, index: int, stand_in: Dummy | None) -> Expr:
        """Art. 16.3 and 16.4."""
        opponent = self.trials.drawn.cards[number].opponents[index]

        def adjusted() -> Expr:
            return self.own(opponent, lambda field: view(field).adjusted[opponent])

        def own_dummy(field: Field) -> Dummy:
            return dummy(view(field), view(field).cards[number], index) or Dummy(0, "none")

        if stand_in is None:
            return adjusted()
        if stand_in.cap is None:
            return self.own(number, lambda field: own_dummy(field).score)
        start = self.own(number, lambda field: own_dummy(field).start)
        return self.least([start, adjusted() if opponent else stand_in.cap])

    def _cut_smallest(self, amounts: list[Expr], voluntary: Sequence[int], tiebreak: TieBreak) -> Expr:
        """Art. 14 and 16.5 where the smallest amount is the least significant: VURs go first."""
        missed = [amounts[at] for at in voluntary]
        others = [amount for at, amount in enumerate(amounts) if at not in voluntary]
        if not tiebreak.high:
            low = self.sum_of_least(missed, tiebreak.low) + self.sum_of_least(
                others, tiebreak.low - len(missed)
            )
            return sum(amounts) - low
        for _ in range(min(tiebreak.low, len(amounts))):
            missed, others = (
                (self.without_least(missed), others) if missed else (missed, self.without_least(others))
            )
        left = missed + others
        return sum(left) + self.sum_of_least([-amount for amount in left], tiebreak.high)

    def _cut_weakest(
        self, products: list[Expr], scores: list[Expr], voluntary: Sequence[int], count: int
    ) -> Expr:
        """Art. 14.1.1 d and 16.5.1: the weakest opponent's product, or a VUR's if that is no smaller."""
        kept: list[Truth] = [self.true] * len(products)
        everyone = range(len(products))
        for _ in range(min(count, len(products))):
            weakest, _ = self._first(
                [*voluntary, *(at for at in everyone if at not in voluntary)], scores, products, kept
            )
            missed, smallest = self._first(voluntary, products, scores, kept)
            amount = sum(self.choose(truth, products[at]) for at, truth in weakest.items())
            exception = self.all_of(self.exceeds(sum(missed.values()), 0), ~self.exceeds(amount, smallest))
            kept = [
                self.all_of(
                    kept[at],
                    ~self.all_of(~exception, weakest[at]),
                    ~self.all_of(exception, missed.get(at, ~self.true)),
                )
                for at in everyone
            ]
        return (
            sum(self.choose(truth, product) for truth, product in zip(kept, products, strict=True))
            if count
            else sum(products)
        )

    def _first(
        self, among: Sequence[int], major: list[Expr], minor: list[Expr], kept: list[Truth]
    ) -> tuple[dict[int, Truth], Expr]:
        """Which kept position has the lowest `major`, then `minor`, then comes first; and that `major`."""
        beyond = self.span(*major, *minor)[1] + 1
        least = self.least([self.choose(kept[at], major[at], beyond) for at in among] or [beyond])
        level = {at: self.all_of(kept[at], ~self.exceeds(major[at], least)) for at in among}
        second = self.least([self.choose(level[at], minor[at], beyond) for at in among] or [beyond])
        first: dict[int, Truth] = {}
        for at in among:
            first[at] = self.all_of(
                level[at], ~self.exceeds(minor[at], second), *(~earlier for earlier in first.values())
            )
        return first, least

    def _koya(self, tiebreak: TieBreak, number: int, working: Working) -> Expr:
        """Art. 9.2."""
        threshold = ceil(koya_threshold(self.trials.drawn, tiebreak))

        def qualifies(opponent: int) -> Truth:
            return self.exceeds(self.own(opponent, lambda field: field.cards[opponent].score), threshold - 1)

        opponents = self.trials.drawn.cards[number].opponents
        return sum(
            self.choose(qualifies(opponents[index]), self.points_in(number, index))
            for index in working.indexes
        )

    def _performance(self, tiebreak: TieBreak, number: int, working: Working) -> Expr:
        """Art. 10.2 and 10.3: the opponents are known, so the rating follows from the score."""
        rating_for = ratings.performance_rating if tiebreak.name == "TPR" else ratings.perfect_rating
        opposition = [int(amount) for amount in working.amounts]

        def half_points(field: Field) -> int:
            return ratings.half_points_in(field.cards[number], working.indexes)

        least, most = self.trials.span(number, half_points)
        table = [rating_for(opposition, score) for score in range(least, most + 1)]
        return self.look_up(table, self.own(number, half_points) - least)
