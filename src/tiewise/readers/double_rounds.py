"""Gives each game of a double Swiss a round of its own, where a list or a PGN numbers only the matches."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple


class Pairing(NamedTuple):
    """A game or a bye as it is listed. `winner` is needed only where games may be listed from both sides."""

    round: int
    white: Hashable
    black: Hashable | None
    winner: Hashable | None = None


def rounds_by_game(pairings: Sequence[Pairing], *, may_have_both_sides: bool) -> list[int] | None:
    """The round of each, or None unless most pairs play twice in their round, once with each colour."""
    matches: dict[tuple[int, frozenset[Hashable]], list[Pairing]] = defaultdict(list)
    rounds = []
    for each in pairings:
        games = matches[each.round, frozenset((each.white, each.black))]
        games.append(each)
        rounds.append(2 * (each.round - 1) + len(games))
    played = [games for games in matches.values() if games[0].black is not None]
    double = [games for games in played if len(games) == 2 and games[0].white != games[1].white]
    # A list that has each game from both sides would look the same, but for its results.
    has_each_game_twice = may_have_both_sides and all(
        first.winner == second.winner for first, second in double
    )
    if 2 * len(double) <= len(played) or has_each_game_twice or any(games[2:] for games in matches.values()):
        return None
    return rounds
