"""What a participant's own games do to a measure, found by asking the ranking engine."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from tiewise.analysis.whatif.answer import Result
from tiewise.analysis.whatif.question import Question, with_scenario
from tiewise.model.games import Game
from tiewise.model.results import OPPOSITE, Outcome
from tiewise.rules.field import Field

Measure = Callable[[Field], int]


class Effects(NamedTuple):
    """A measure with every open game drawn, and what each result of a game would add to it."""

    drawn: int
    changes: dict[Game, dict[Result, int]]

    @property
    def least(self) -> int:
        return self.drawn + sum(min(change.values()) for change in self.changes.values())

    @property
    def most(self) -> int:
        return self.drawn + sum(max(change.values()) for change in self.changes.values())


class Trials:
    """The field with every open game drawn, and with each other result of each game."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.drawn = question.played(question.completed({}))
        self._fields: dict[Game, dict[Result, Field]] = {}
        for games in _independent_sets(question):
            others = {game: self._other_results(game) for game in games}
            self._fields |= {game: {question.level_result(game): self.drawn} for game in games}
            for turn in range(max(map(len, others.values()))):
                scenario = {game: results[turn] for game, results in others.items() if turn < len(results)}
                field = with_scenario(self.drawn, scenario)
                for game, result in scenario.items():
                    self._fields[game][result] = field

    def effects(self, number: int, measure: Measure) -> Effects:
        """For a measure to which each of a participant's own games adds separately."""
        drawn = measure(self.drawn)
        changes = {
            game: {
                result: 0 if field is self.drawn else measure(field) - drawn
                for result, field in self._fields[game].items()
            }
            for game in self.question.games_of[number]
        }
        return Effects(drawn, changes)

    @cached_property
    def points(self) -> dict[int, Effects]:
        def of(number: int) -> Effects:
            return self.effects(number, lambda field: field.cards[number].total)

        return {number: of(number) for number in self.drawn.cards}

    def with_half_points(self, number: int, half_points: int) -> Field:
        """A field in which a player makes this score in their open games."""
        scenario = {}
        for game in self.question.games_of[number]:
            own = {0: Outcome.LOSS, 1: Outcome.DRAW}.get(half_points, Outcome.WIN)
            scenario[game] = own if game.white == number else OPPOSITE[own]
            half_points = max(half_points - 2, 0)
        return with_scenario(self.drawn, scenario)

    def _other_results(self, game: Game) -> list[Result]:
        return [
            result for result in self.question.options[game] if result != self.question.level_result(game)
        ]


def _independent_sets(question: Question) -> list[list[Game]]:
    """Games that share no participant can be tried in one field."""
    sets: list[list[Game]] = []
    busy: list[set[int]] = []
    for game in question.games:
        players = {game.white, game.black}
        free = next((position for position, taken in enumerate(busy) if not taken & players), len(sets))
        if free == len(sets):
            sets.append([])
            busy.append(set())
        sets[free].append(game)
        busy[free] |= players
    return sets
