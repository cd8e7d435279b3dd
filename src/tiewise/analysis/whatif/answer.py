"""What a what-if question is answered with. None of it needs the solver."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.standings import Move, Standings
from tiewise.model.enums import Word
from tiewise.model.games import Game, GameResult
from tiewise.model.notices import Notice
from tiewise.model.results import Outcome
from tiewise.rules.tiebreak import TieBreak

RESULTS = (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)
# White's outcome in each game.
Scenario = Mapping[Game, Outcome]
# The outcomes for White that each named game is allowed to have.
Condition = Mapping[Game, frozenset[Outcome]]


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


@dataclass(frozen=True)
class Need:
    """How the target stands after one own result; `own` is None for a participant with no game left."""

    own: Outcome | None
    status: NeedStatus
    conditions: Sequence[Condition] = ()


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
    games_that_matter: list[Game]
    target: int | None
    needs: list[Need]
    assumed: Scenario
    # The assumed results in full, which tell a double forfeit from a single one.
    results: Mapping[Game, GameResult]
    moves: list[Move]
    standings: Standings
    notices: list[Notice]
