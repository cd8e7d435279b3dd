"""The types in which a what-if question is answered. Importing them loads neither engine."""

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

# The outcomes that an open game can have for one side, the best first.
RESULTS = (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)
# White's outcome in a game, or the score of a match.
Result = Outcome | GameResult
# A result for each open game.
Scenario = Mapping[Game, Result]
# The results that each named game is allowed to have. One game's entry is a demand.
Condition = Mapping[Game, frozenset[Result]]

_GAME_RESULTS = {outcome: GameResult.for_white(outcome) for outcome in OPPOSITE}


@dataclass(frozen=True, kw_only=True)
class WhatIf:
    """The places that are still open to one participant, as `whatif` returns them.

    Attributes:
        number: The participant's number.
        best: The highest place that they were found to take or share.
        worst: The lowest such place.
        exact: Whether it is proven that no result gives a place beyond those two.
        bounds: The highest and lowest places beyond which, it is proven, they cannot finish.
            If the answer is exact, these are `best` and `worst`.
        best_if: Results that give `best`. It maps each open `Game` to White's `Outcome`, or to a match's
            score, with its `white_points` and `black_points`.
        worst_if: The same for `worst`.
        games_that_matter: The open games that change the place, the most important first.
        hopes: What to hope for in the games of others. Each has its `game`, the results that are `wanted`
            for White, and with a target `p`, its chance if one of those comes.
        target: The place that was asked about, or None.
        needs: With a target, a `Need` for each result of the participant's next game.
        chances: The estimates: `p` for the target, `places` as a mapping, the same `by_result`, and the
            `odds` and `samples` behind them. It is None where no game is open, or where a tie-break
            without an exact formula took too long.
        moves: A `Move` for each place that the assumed results change.
        notices: Each `Notice` that a reader has to know beside the answer.

    Its other attributes are internal.

    Example:
        >>> answer = tiewise.whatif(tiewise.read("examples/riverside-last-round.trf"), "Orlova", target=3)
        >>> answer.best, answer.worst, answer.exact
        (1, 6, True)
        >>> round(answer.chances.p, 2)
        0.27
    """

    number: int
    exact: bool
    best: int
    worst: int
    bounds: tuple[int, int]
    best_if: Scenario
    worst_if: Scenario
    cases: list[Case]
    # The participant's next open game.
    own_game: Game | None
    ranges: list[ValueRange]
    # How each open game can end, the best for White first.
    options: Mapping[Game, list[Result]]
    games_that_matter: list[Game]
    hopes: list[Hope]
    tiebreak_games: list[TieBreakGame]
    chances: Chances | None
    # Only where no game is open.
    other_results: list[OtherResult]
    # How many rounds are still to be paired. The places are then those after the present round.
    later_rounds: int
    target: int | None
    needs: list[Need]
    # The assumed results. They are in full, to tell a double forfeit from a single one.
    results: Mapping[Game, GameResult]
    moves: list[Move]
    # The place without the assumed results, if no game was open then either.
    place_before: Span | None
    standings: Standings
    notices: list[Notice]


class Case(NamedTuple):
    """The range of places for one result of the participant's next game; `own` is None if they have none."""

    own: Outcome | None
    best: Extreme
    worst: Extreme


class Extreme(NamedTuple):
    """A best or worst place. The `witness` really gives `place`, and no scenario goes beyond `bound`."""

    place: int
    witness: Scenario
    bound: int

    @property
    def exact(self) -> bool:
        return self.place == self.bound


class End(IntEnum):
    """One end of the range of places. Its value is the sign that makes a place at that end the least."""

    BEST = 1
    WORST = -1

    def objective(self, first: Any, last: Any) -> Any:
        """What to minimise to get to this end, from the first and last places shared, in any algebra."""
        return first if self is End.BEST else -last


@dataclass(frozen=True)
class Need:
    """What the target still needs after one result of the participant's next game.

    Attributes:
        own: That result, as an `Outcome`, or None for a participant with no game left.
        status: A `NeedStatus`.
        conditions: Any one of these is proven to be enough. Each maps some games to the outcomes that
            White may have in them.

    Its other attributes are internal.

    Example:
        >>> answer = tiewise.whatif(tiewise.read("examples/riverside-last-round.trf"), "Orlova", target=3)
        >>> [(need.own.name, need.status, len(need.conditions)) for need in answer.needs]
        [('WIN', 'certain', 0), ('DRAW', 'conditional', 3), ('LOSS', 'conditional', 1)]
    """

    own: Outcome | None
    status: NeedStatus
    conditions: Sequence[Condition] = ()
    # The statement from which the conditions follow.
    guarantee: Guarantee | None = None
    # No proof: results that usually go with missing a likely target, or with reaching an unlikely one.
    typical: Condition | None = None
    # Whether it may take a play-off to reach the target. None if no such scenario was found.
    playoff: PlayoffNeed | None = None


class PlayoffNeed(Word):
    """Whether one own result leaves the target to a play-off: whatever else happens, or in some scenarios."""

    CERTAIN = "certain"
    POSSIBLE = "possible"


class NeedStatus(Word):
    """How a target stands after one own result. It compares and prints as its string.

    Values:
        CERTAIN: `"certain"`. The target is reached whatever else happens.
        IMPOSSIBLE: `"impossible"`. It is missed whatever else happens.
        CONDITIONAL: `"conditional"`. Any one of the `Need`'s conditions is enough.
        SHARED: `"shared"`. It can be reached only as a shared place, or through a play-off.
        POSSIBLE: `"possible"`. It can be reached, but no short condition was found. While rounds are still
            to be paired: the points do not rule it out.
        UNKNOWN: `"unknown"`. Nothing is proven, as time ran out or there is no solver.

    Example:
        >>> answer = tiewise.whatif(tiewise.read("examples/riverside-last-round.trf"), "Orlova", target=1)
        >>> answer.needs[-1].status is tiewise.NeedStatus.IMPOSSIBLE
        True
    """

    CERTAIN = "certain"
    IMPOSSIBLE = "impossible"
    CONDITIONAL = "conditional"
    SHARED = "shared"
    POSSIBLE = "possible"
    UNKNOWN = "unknown"


class Guarantee(NamedTuple):
    """A statement that the target is secure if any of the combinations holds or, with `unless`, if none does.

    It is `complete` if the target is secured in no other case. `coverage` is about what share of the
    scenarios that reach the target it accounts for.
    """

    unless: bool
    combinations: Sequence[Combination]
    complete: bool = False
    coverage: float = 0


class Combination(NamedTuple):
    """A statement that at least so many of the `demands` hold."""

    demands: Condition
    at_least: int

    def holds_in(self, scenario: Scenario) -> bool:
        return sum(scenario[game] in allowed for game, allowed in self.demands.items()) >= self.at_least


class Odds(Word):
    """How the results of an open game are weighted: by the two ratings, or a third each."""

    RATING = "rating"
    EQUAL = "equal"


class Chances(NamedTuple):
    """How likely each place is, and the target (`p`). They are estimates, but a `p` of 0 or 1 is proven."""

    odds: Odds
    # The open games that are weighted equally for want of a rating.
    unrated: int
    # None if every scenario was counted.
    samples: int | None
    p: float | None
    places: Mapping[int, float]
    by_result: Sequence[Chance]


class Chance(NamedTuple):
    """The chances after one own result, whose own chance is `weight`. `p` is that of the target, if any."""

    own: Outcome | None
    weight: float
    p: float | None
    places: Mapping[int, float]


class Hope(NamedTuple):
    """A game, with the results that are the best for the target, or without one for the mean place."""

    game: Game
    wanted: frozenset[Result]
    # How far its best and its worst result are apart: in the chance, or else in half places.
    effect: float
    # The chance of the target if the hope comes true.
    p: float | None = None


class ValueRange(NamedTuple):
    """The least and the greatest value that one of the participant's tie-breaks can take."""

    tiebreak: TieBreak
    least: Fraction | None
    most: Fraction | None


class TieBreakGame(NamedTuple):
    """A game of others that moves some of the participant's values. The first gains if `hope_for` wins."""

    game: Game
    hope_for: int
    tiebreaks: Sequence[TieBreak]


class OtherResult(NamedTuple):
    """The place that one other result of the participant's own would have given."""

    game: Game
    result: Result
    own: Outcome
    places: Span


def in_full(result: Result) -> GameResult:
    """The result for both sides, where it may be only White's outcome."""
    return result if isinstance(result, GameResult) else _GAME_RESULTS[result]


def outcome_for(number: int, game: Game, result: Result) -> Outcome:
    """What a result of a game is for one of its two sides."""
    return in_full(result).white if game.white == number else in_full(result).black
