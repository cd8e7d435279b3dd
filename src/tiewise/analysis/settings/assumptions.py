"""Results as people write them in, such as `4-9=1-0`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress

from tiewise.analysis.players import find_player
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.games import Game, GameResult
from tiewise.model.regulations import Correction
from tiewise.model.tournament import Tournament

_GAME = re.compile(r"(?P<players>[^=]{1,200}?)(?:@(?P<round>[0-9]{1,3}))?")
_LONGEST_RESULT = 16


def as_correction(assumption: str) -> Correction:
    game, _, result = assumption.strip().partition("=")
    if not 0 < len(result) <= _LONGEST_RESULT:
        raise refusal("error.assume", text=assumption)
    return Correction(game, result)


def results_of(tournament: Tournament, corrections: Iterable[Correction]) -> dict[Game, GameResult]:
    results: dict[Game, GameResult] = {}
    for correction in corrections:
        game, result = game_and_result(tournament, correction)
        if results.setdefault(game, result) != result:
            raise refusal("error.assume_twice", text=correction.as_assumption)
    return results


def game_and_result(tournament: Tournament, correction: Correction) -> tuple[Game, GameResult]:
    """The result is written from the side of the first one named. `4-9@3` picks one of two meetings."""
    match = _GAME.fullmatch(re.sub("[–—]", "-", correction.game.strip()))
    if not match or "-" not in match["players"]:
        raise refusal("error.assume", text=correction.as_assumption)
    try:
        result = tournament.result_written_as(correction.result)
    except TiewiseError:
        if tournament.teams:
            raise
        raise refusal("error.assume", text=correction.as_assumption) from None
    one, other = _pair(tournament, match["players"])
    # The first one's side of each of their games.
    sides = {
        game: game.white_slot if game.white == one else game.black_slot
        for game in tournament.games_between(one, other)
    }
    if round_number := correction.round or int(match["round"] or 0):
        sides = {game: slot for game, slot in sides.items() if slot.position + 1 == round_number}
    if not sides:
        raise refusal("error.assume_game", white=tournament.by_number[one], black=tournament.by_number[other])
    as_white = [game for game, slot in sides.items() if tournament.result(slot).colour == "w"]
    still_open = [game for game in sides if game in tournament.open_games]
    if len(sides) > 1 and not still_open and len(as_white) != 1:
        choices = [f"{one}-{other}@{slot.position + 1}={correction.result}" for slot in sides.values()]
        raise refusal("error.assume_which", choices=choices)
    game = max(sides, key=lambda game: (game in as_white, game in still_open, sides[game].position))
    return game, result if game.white == one else result.reversed()


def _pair(tournament: Tournament, text: str) -> tuple[int, int]:
    """A name may have a hyphen of its own, so each one is tried as the divider."""
    *earlier, last = [at for at, character in enumerate(text) if character == "-"][:6]
    for at in earlier:
        with suppress(TiewiseError):
            one, other = (find_player(tournament, side).number for side in (text[:at], text[at + 1 :]))
            if one != other:
                return one, other
    return find_player(tournament, text[:last]).number, find_player(tournament, text[last + 1 :]).number
