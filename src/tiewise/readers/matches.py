"""Builds a team's round from the games on its boards."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from tiewise.model.results import PLAYED, Board, Colour, Outcome, RoundResult, match_outcome


def match_result(
    opponent: int,
    colour: Colour | None,
    own: Sequence[Board],
    theirs: Sequence[Board],
    worth: dict[Outcome, Fraction],
) -> RoundResult:
    """A team's round from both sides' boards. One game over the board makes the match a played one."""
    outcomes = [board.outcome for board in own]
    if Outcome.UNFINISHED in outcomes:
        return RoundResult(Outcome.UNFINISHED, opponent, colour, boards=tuple(own))
    scored, conceded = (sum((worth[board.outcome] for board in side), Fraction(0)) for side in (own, theirs))
    outcome = match_outcome(scored, conceded, played=not PLAYED.isdisjoint(outcomes))
    return RoundResult(outcome, opponent, colour, boards=tuple(own))
