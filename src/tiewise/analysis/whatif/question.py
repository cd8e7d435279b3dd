"""One participant's place as it depends on the open games, judged by the real ranking engine."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set

from tiewise.analysis.whatif.answer import RESULTS, Condition, Result, Scenario, in_full, outcome_for
from tiewise.analysis.whatif.odds import Weights
from tiewise.model.games import Game
from tiewise.model.results import Outcome
from tiewise.rules.definition import ON_OPPONENTS, Depends, GroupRule, Rule, ValueRule
from tiewise.rules.field import Field
from tiewise.rules.ranking import Span, place_of
from tiewise.rules.tiebreak import TieBreak


def with_scenario(field: Field, scenario: Scenario) -> Field:
    results = {game: in_full(result) for game, result in scenario.items()}
    return field.changed(field.event.tournament.changes_for(results))


class Question:
    """The place is that `among` some participants, such as those of a category."""

    def __init__(
        self,
        field: Field,
        order: Sequence[TieBreak],
        number: int,
        weights: Mapping[Game, Weights],
        among: Set[int],
    ) -> None:
        self.field, self.order, self.number, self.weights, self.among = field, order, number, weights, among
        self.games = list(weights)
        # How each game can end, the best for White first.
        self.options = {game: list(results) for game, results in weights.items()}
        self.games_of: dict[int, list[Game]] = defaultdict(list)
        for game in self.games:
            self.games_of[game.white].append(game)
            self.games_of[game.black].append(game)
        self.own_game = next(iter(self.games_of[number]), None)

    @property
    def cases(self) -> dict[Outcome | None, Condition]:
        """What a win, a draw and a loss in the participant's next game each allow it to be."""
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

    def level_result(self, game: Game) -> Result:
        """A draw, or the nearest to one that a match can still have."""
        return self.options[game][len(self.options[game]) // 2]

    def completed(self, partial: Scenario) -> dict[Game, Result]:
        """Games that cannot matter are given as draws."""
        return {game: partial.get(game) or self.level_result(game) for game in self.games}

    def played(self, scenario: Scenario) -> Field:
        return with_scenario(self.field, scenario)

    def places(self, scenario: Scenario) -> Span:
        return place_of(self.played(scenario), self.order, self.number, self.among)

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

    def _opponents_of(self, numbers: set[int]) -> set[int]:
        return {opponent for number in numbers for opponent in self.field.cards[number].opponents if opponent}
