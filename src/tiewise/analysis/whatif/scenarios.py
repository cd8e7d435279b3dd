"""Results for the unfinished games, judged by the real ranking engine."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

from tiewise.analysis.whatif.answer import RESULTS, Scenario
from tiewise.model.games import Game, GameResult
from tiewise.model.results import OPPOSITE, Outcome
from tiewise.rules.definition import ON_OPPONENTS, Depends
from tiewise.rules.field import Field
from tiewise.rules.ranking import Span, place_of
from tiewise.rules.tiebreak import TieBreak

_GAME_RESULTS = {outcome: GameResult.for_white(outcome) for outcome in RESULTS}


def with_scenario(field: Field, scenario: Scenario) -> Field:
    results = {game: _GAME_RESULTS[outcome] for game, outcome in scenario.items()}
    return field.changed(field.event.tournament.changes_for(results))


class Question:
    """One participant's place, as it depends on the open games."""

    def __init__(
        self, field: Field, order: Sequence[TieBreak], number: int, games: Sequence[Game], among: Set[int]
    ) -> None:
        """The place is that `among` some participants, such as those of a category."""
        self.among = among
        self.field = field
        self.order = order
        self.number = number
        self.games = games
        self.games_of: dict[int, list[Game]] = defaultdict(list)
        for game in games:
            self.games_of[game.white].append(game)
            self.games_of[game.black].append(game)

    def played(self, scenario: Scenario) -> Field:
        return with_scenario(self.field, scenario)

    def places(self, scenario: Scenario) -> Span:
        return self.places_in(self.played(scenario))

    def places_in(self, field: Field) -> Span:
        return place_of(field, self.order, self.number, self.among)

    def completed(self, partial: Scenario) -> dict[Game, Outcome]:
        """Games that cannot matter are given as draws."""
        return {game: partial.get(game, Outcome.DRAW) for game in self.games}

    def for_white(self, game: Game, own: Outcome, number: int | None = None) -> Outcome:
        """White's outcome, where `own` is that of the participant asked about, or of `number`."""
        return own if game.white == (number or self.number) else OPPOSITE[own]

    def games_behind(self, depends: Depends, numbers: Iterable[int]) -> list[Game]:
        """The open games that can move these participants' values of a tie-break."""
        involved = set(numbers)
        if depends & ON_OPPONENTS:
            involved |= self._opponents_of(involved)
        if Depends.OPPONENTS_OF_OPPONENTS in depends:
            involved |= self._opponents_of(involved)
        return [game for game in self.games if game.white in involved or game.black in involved]

    def _opponents_of(self, numbers: set[int]) -> set[int]:
        return {opponent for number in numbers for opponent in self.field.cards[number].opponents if opponent}
