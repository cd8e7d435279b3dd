"""What a what-if question is answered with. None of it needs the solver."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import Any, NamedTuple

from tiewise.analysis.standings import Move, Standings
from tiewise.model.enums import Word
from tiewise.model.games import Game, GameResult
from tiewise.model.notices import Notice
from tiewise.model.results import OPPOSITE, Outcome
from tiewise.rules.ranking import Span
from tiewise.rules.tiebreak import TieBreak

RESULTS = (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)
# White's outcome in a game, or the score of a match.
Result = Outcome | GameResult
Scenario = Mapping[Game, Result]
# The results that each named game is allowed to have.
Condition = Mapping[Game, frozenset[Result]]

_GAME_RESULTS = {outcome: GameResult.for_white(outcome) for outcome in OPPOSITE}


def in_full(result: Result) -> GameResult:
    return result if isinstance(result, GameResult) else _GAME_RESULTS[result]


def outcome_for(number: int, game: Game, result: Result) -> Outcome:
    return in_full(result).white if game.white == number else in_full(result).black


class OutOfTimeError(Exception):
    """Something could not be proven: time ran out, or there is no solver. It never reaches the caller."""


class Odds(Word):
    RATING = "rating"
    EQUAL = "equal"


class End(IntEnum):
    """One end of the range of places, as the sign that makes it the least."""

    BEST = 1
    WORST = -1

    def objective(self, first: Any, last: Any) -> Any:
        return first if self is End.BEST else -last


class Extreme(NamedTuple):
    """A place that `witness` really gives, and the place beyond which nothing can go."""

    place: int
    witness: Scenario
    bound: int

    @property
    def exact(self) -> bool:
        return self.place == self.bound


class Case(NamedTuple):
    """The range of places for one result of the participant's next game; `own` is None if they have none."""

    own: Outcome | None
    best: Extreme
    worst: Extreme


class ValueRange(NamedTuple):
    tiebreak: TieBreak
    least: Fraction | None
    most: Fraction | None


class NeedStatus(Word):
    CERTAIN = "certain"
    IMPOSSIBLE = "impossible"
    CONDITIONAL = "conditional"  # any one of the conditions is enough
    SHARED = "shared"  # reachable only as a shared place
    POSSIBLE = "possible"  # but no short condition was found
    UNKNOWN = "unknown"  # time ran out


class Combination(NamedTuple):
    """At least so many of the `demands` hold."""

    demands: Condition
    at_least: int

    def holds_in(self, scenario: Scenario) -> bool:
        return sum(scenario[game] in allowed for game, allowed in self.demands.items()) >= self.at_least


class Guarantee(NamedTuple):
    """The target is secured if any of the combinations holds, or, with `unless`, if none does.

    It is `complete` if the target is secured in no other case. `coverage` is about how many it accounts for.
    """

    unless: bool
    combinations: Sequence[Combination]
    complete: bool = False
    coverage: float = 0


class Chance(NamedTuple):
    """For one own result, whose own chance is `weight`. `p` is that of the target, if there is one."""

    own: Outcome | None
    weight: float
    p: float | None
    places: Mapping[int, float]


class Chances(NamedTuple):
    """Estimates, except that a `p` of 0 or 1 is proven. `samples` is None if every scenario was counted."""

    odds: Odds
    # The open games that are weighted equally for want of a rating.
    unrated: int
    samples: int | None
    p: float | None
    places: Mapping[int, float]
    by_result: Sequence[Chance]


class Hope(NamedTuple):
    """White's outcomes that are on average the best for the participant's place."""

    game: Game
    wanted: frozenset[Outcome]


class Lever(NamedTuple):
    """A game that moves some of the participant's own values, the first of them up if `helper` wins."""

    game: Game
    helper: int
    tiebreaks: Sequence[TieBreak]


class OtherResult(NamedTuple):
    """The place that one other result of the participant's own would have given."""

    game: Game
    result: Result
    own: Outcome
    places: Span


@dataclass(frozen=True)
class Need:
    """How the target stands after one own result; `own` is None for a participant with no game left."""

    own: Outcome | None
    status: NeedStatus
    conditions: Sequence[Condition] = ()
    guarantee: Guarantee | None = None
    # No proof: results that usually go with missing a likely target, or with reaching an unlikely one.
    typical: Condition | None = None


@dataclass(frozen=True, kw_only=True)
class WhatIf:
    """`best` and `worst` are places that `best_if` and `worst_if` really give; `bounds` is what is proven."""

    number: int
    exact: bool
    best: int
    worst: int
    bounds: tuple[int, int]
    best_if: Scenario
    worst_if: Scenario
    cases: list[Case]
    own_game: Game | None
    ranges: list[ValueRange]
    # How each open game can end, the best for White first.
    options: Mapping[Game, list[Result]]
    hopes: list[Hope]
    levers: list[Lever]
    # None where no game is open, or where a tie-break without a formula took too long.
    chances: Chances | None
    # Only where no game is open.
    other_results: list[OtherResult]
    target: int | None
    needs: list[Need]
    assumed: Scenario
    # The assumed results in full, which tell a double forfeit from a single one.
    results: Mapping[Game, GameResult]
    moves: list[Move]
    # Without the assumed results, if no game was open then either.
    place_before: Span | None
    standings: Standings
    notices: list[Notice]

    @property
    def games_that_matter(self) -> list[Game]:
        return [hope.game for hope in self.hopes]
