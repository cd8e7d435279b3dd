"""What is asked: one participant's place as it depends on the open games, by the ranking engine."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from copy import copy
from functools import cached_property
from typing import NamedTuple

from tiewise.analysis.standings.places import Places
from tiewise.analysis.whatif.answer import RESULTS, Condition, Result, Scenario, in_full, outcome_for
from tiewise.model.games import Game
from tiewise.model.regulations import Playoff, Regulations
from tiewise.model.results import OPPOSITE, Outcome
from tiewise.rules.applying import Applied
from tiewise.rules.definition import ON_OPPONENTS, Depends, GroupRule, Rule, ValueRule
from tiewise.rules.field import Field
from tiewise.rules.ranking import OffBoard, Span, place_of, rank_field
from tiewise.rules.tiebreak import TieBreak

# The chance of each result that a game can have, the best for White first.
Weights = Mapping[Result, float]
# Reads a whole number off a field, such as somebody's score.
Quantity = Callable[[Field], int]
# A question about nobody is one that several participants share.
NOBODY = 0


class OutOfTimeError(Exception):
    """Something could not be proven: time ran out, or there is no solver. It never leaves this package."""


class Question:
    """The participant, the tie-break list, and the open games with the results that each can have.

    The place is that `among` some participants, such as those of a category. The `playoffs` are still to be
    held, so a tie for their places stays a tie. Those are places in the whole field, without the `excluded`.
    """

    def __init__(
        self,
        field: Field,
        order: Sequence[TieBreak],
        number: int,
        weights: Mapping[Game, Weights],
        among: Set[int],
        playoffs: Sequence[Playoff] = (),
        excluded: Set[int] = frozenset(),
    ) -> None:
        self.field = field
        self.order = order
        self.number = number
        self.weights = weights
        self.among = among
        self.playoffs = playoffs
        self.excluded = excluded
        self.games = list(weights)
        # How each game can end, the best for White first.
        self.options = {game: list(results) for game, results in weights.items()}
        self.games_of: dict[int, list[Game]] = defaultdict(list)
        for game in self.games:
            self.games_of[game.white].append(game)
            self.games_of[game.black].append(game)
        self.own_game = next(iter(self.games_of[number]), None)

    def about(self, number: int) -> Question:
        """The same question about another participant."""
        other = copy(self)
        other.number, other.own_game = number, next(iter(self.games_of[number]), None)
        return other

    @property
    def cases(self) -> dict[Outcome | None, Condition]:
        """A win, a draw and a loss in the participant's next game, each as a condition on that game."""
        game = self.own_game
        if game is None:
            return {None: {}}
        allowed = {
            own: frozenset(
                result for result in self.options[game] if outcome_for(self.number, game, result) is own
            )
            for own in RESULTS
        }
        return {own: {game: results} for own, results in allowed.items() if results}

    def options_under(self, condition: Condition, game: Game) -> list[Result]:
        """The results of a game that a condition allows, the best for White first."""
        results = self.options[game]
        return [result for result in results if result in condition.get(game, results)]

    def drawn_result(self, game: Game) -> Result:
        """A draw, or the nearest to one that a match can still have."""
        return self.options[game][len(self.options[game]) // 2]

    def completed(self, partial: Scenario) -> dict[Game, Result]:
        """A whole scenario from the results that matter, with every other game drawn."""
        return {game: partial.get(game) or self.drawn_result(game) for game in self.games}

    def field_after(self, scenario: Scenario) -> Field:
        return with_scenario(self.field, scenario)

    def places_after(self, scenario: Scenario) -> Span:
        """The places that the ranking engine gives the participant in one scenario."""
        if self.playoffs:
            return self._table_after(scenario).spans[self.number]
        return place_of(self.field_after(scenario), self.order, self.number, self.among)

    def has_playoff_after(self, scenario: Scenario) -> bool:
        """Whether one scenario leaves the participant's place to a play-off."""
        if not self.playoffs:
            return False
        return self._table_after(scenario).splits_of[self.number][-1].by is OffBoard.PLAYOFF

    def games_behind(self, rule: Rule, numbers: Iterable[int]) -> list[Game]:
        """The open games that can move what a tie-break does with these participants."""
        involved = set(numbers)
        depends = rule.depends if isinstance(rule, ValueRule) else Depends.OWN_RESULTS
        if depends & ON_OPPONENTS:
            involved |= self._opponents_of(involved)
        if Depends.OPPONENTS_OF_OPPONENTS in depends:
            involved |= self._opponents_of(involved)
        games = dict.fromkeys(game for number in sorted(involved) for game in self.games_of[number])
        if isinstance(rule, GroupRule) and rule.meetings:
            return [game for game in games if game.white in involved and game.black in involved]
        return list(games)

    def _table_after(self, scenario: Scenario) -> Places:
        field = self.field_after(scenario)
        entries = [Applied(field, tiebreak) for tiebreak in self.order]
        ranking = rank_field(field, entries, Regulations(playoffs=self.playoffs), self.excluded)
        return Places(ranking, self.among)

    def _opponents_of(self, numbers: set[int]) -> set[int]:
        return {opponent for number in numbers for opponent in self.field.cards[number].opponents if opponent}


class Baseline:
    """The field with every open game drawn, and with each other result of each game.

    Reading a quantity off these fields shows what each result adds to it. So the formulas need not
    restate the scoring, or anything else that depends on a participant's own games alone.
    """

    def __init__(self, question: Question) -> None:
        self.question = question
        self.drawn = question.field_after(question.completed({}))
        self._fields: dict[Game, dict[Result, Field]] = {}
        for games in _disjoint_sets(question.games):
            self._vary(games)

    def about(self, number: int) -> Baseline:
        """The same fields, for a question about another participant."""
        other = copy(self)
        other.question, other.points = self.question.about(number), self.points
        return other

    def effects(self, number: int, quantity: Quantity) -> GameEffects:
        """Measure a quantity to which each of a participant's own games adds separately."""
        drawn = quantity(self.drawn)
        changes = {
            game: {
                result: 0 if field is self.drawn else quantity(field) - drawn
                for result, field in self._fields[game].items()
            }
            for game in self.question.games_of[number]
        }
        return GameEffects(drawn, changes)

    @cached_property
    def points(self) -> dict[int, GameEffects]:
        """What the open games do to everybody's points."""

        def points_of(number: int) -> GameEffects:
            return self.effects(number, lambda field: field.cards[number].total)

        return {number: points_of(number) for number in self.drawn.cards}

    def with_half_points(self, number: int, half_points: int) -> Field:
        """A field in which a player makes this score in their open games."""
        scenario = {}
        for game in self.question.games_of[number]:
            own = {0: Outcome.LOSS, 1: Outcome.DRAW}.get(half_points, Outcome.WIN)
            scenario[game] = own if game.white == number else OPPOSITE[own]
            half_points = max(half_points - 2, 0)
        return with_scenario(self.drawn, scenario)

    def _vary(self, games: Sequence[Game]) -> None:
        """Make a field for each result of these games. They share no participant, so one serves them all."""
        others = {}
        for game in games:
            draw = self.question.drawn_result(game)
            self._fields[game] = {draw: self.drawn}
            others[game] = [result for result in self.question.options[game] if result != draw]
        for turn in range(max(map(len, others.values()))):
            scenario = {game: results[turn] for game, results in others.items() if turn < len(results)}
            field = with_scenario(self.drawn, scenario)
            for game, result in scenario.items():
                self._fields[game][result] = field


class GameEffects(NamedTuple):
    """A quantity with every open game drawn, and what each result of a game would add to it."""

    drawn: int
    changes: dict[Game, dict[Result, int]]

    @property
    def least(self) -> int:
        return self.drawn + sum(min(change.values()) for change in self.changes.values())

    @property
    def most(self) -> int:
        return self.drawn + sum(max(change.values()) for change in self.changes.values())


def with_scenario(field: Field, scenario: Scenario) -> Field:
    """The field with these results in place of the ones that it has."""
    results = {game: in_full(result) for game, result in scenario.items()}
    return field.changed(field.event.tournament.changes_for(results))


def _disjoint_sets(games: Iterable[Game]) -> list[list[Game]]:
    """Divide the games into sets within which nobody plays twice."""
    sets: list[list[Game]] = []
    busy: list[set[int]] = []
    for game in games:
        players = {game.white, game.black}
        free = next((position for position, taken in enumerate(busy) if not taken & players), len(sets))
        if free == len(sets):
            sets.append([])
            busy.append(set())
        sets[free].append(game)
        busy[free] |= players
    return sets
