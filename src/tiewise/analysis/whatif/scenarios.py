"""Results for the unfinished games, judged by the real ranking engine."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from tiewise.model.results import OPPOSITE, Outcome, RoundResult
from tiewise.model.tournament import Game
from tiewise.rules.field import Field
from tiewise.rules.ranking import place_of
from tiewise.rules.tiebreak import TieBreak

RESULTS = (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)
# White's outcome in each game.
Scenario = Mapping[Game, Outcome]
# The outcomes for White that each named game is allowed to have.
Condition = Mapping[Game, frozenset[Outcome]]


def cells(field: Field, scenario: Scenario) -> dict[tuple[int, int], RoundResult]:
    changes = {}
    for game, outcome in scenario.items():
        sides = ((game.white, game.white_index, outcome), (game.black, game.black_index, OPPOSITE[outcome]))
        for number, index, own in sides:
            before = field.cards[number].results[index]
            changes[number, index] = RoundResult(own, before.opponent, before.colour)
    return changes


class Question:
    """One participant's place, as it depends on the open games."""

    def __init__(self, field: Field, order: Sequence[TieBreak], number: int, games: Sequence[Game]) -> None:
        self.field, self.order, self.number, self.games = field, order, number, games
        self.games_of: dict[int, list[Game]] = defaultdict(list)
        for game in games:
            self.games_of[game.white].append(game)
            self.games_of[game.black].append(game)

    def played(self, scenario: Scenario) -> Field:
        return self.field.changed(cells(self.field, scenario))

    def places(self, scenario: Scenario) -> tuple[int, int]:
        return place_of(self.played(scenario), self.order, self.number)

    def completed(self, partial: Scenario) -> dict[Game, Outcome]:
        """Games that cannot matter are given as draws."""
        return {game: partial.get(game, Outcome.DRAW) for game in self.games}

    def for_white(self, game: Game, own: Outcome) -> Outcome:
        return own if game.white == self.number else OPPOSITE[own]
