"""One game's wanted results in words, such as "A beats B" or "A does not lose to B"."""

from __future__ import annotations

from tiewise.analysis.whatif.answer import (
    Result,
    WhatIf,
    in_full,
)
from tiewise.model.games import Game
from tiewise.model.results import Outcome
from tiewise.wording import Message


def demand_in_words(whatif: WhatIf, game: Game, allowed: frozenset[Result]) -> Message:
    """Say which results a game is to have.

    `allowed` is a side's best results down to some one, or a draw, or anything but a draw.
    """
    tournament, results = whatif.standings.tournament, list(map(in_full, allowed))
    white, black = tournament.by_number[game.white], tournament.by_number[game.black]
    outcomes = {result.white for result in results}
    if tournament.match_format and (by_score := _by_score(whatif, game, allowed)):
        return by_score
    winner, loser = (white, black) if Outcome.WIN in outcomes else (black, white)
    if outcomes == {Outcome.DRAW}:
        demand = Message("demand.draw", one=white, other=black)
    elif {Outcome.WIN, Outcome.LOSS} <= outcomes:
        demand = Message("demand.no_draw", one=white, other=black)
    else:
        demand = Message(
            "demand.no_loss" if Outcome.DRAW in outcomes else "demand.win", one=winner, other=loser
        )
    if game.round and len(tournament.games_between(game.white, game.black)) > 1:
        return Message("demand.in_round", demand=demand, round=game.round)
    return demand


def _by_score(whatif: WhatIf, match: Game, allowed: frozenset[Result]) -> Message | None:
    """Name the least score that a team is to make, or give None where who wins says it all."""
    options = whatif.options.get(match, ())
    outcomes = {in_full(result).white for result in allowed}
    if all(result in allowed for result in options if in_full(result).white in outcomes):
        return None
    people = whatif.standings.tournament.by_number
    scores = [in_full(result) for result in options if result in allowed]
    left_out = [
        at for at, result in enumerate(options) if result not in allowed and in_full(result).white in outcomes
    ]
    is_for_white = left_out[0] > options.index(scores[0])  # the options are in White's order of preference
    if is_for_white:
        one, other, least = match.white, match.black, scores[-1].white_points
    else:
        one, other, least = match.black, match.white, scores[0].black_points
    return Message("demand.score", one=people[one], other=people[other], points=least)
