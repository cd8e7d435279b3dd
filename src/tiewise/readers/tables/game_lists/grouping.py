"""Groups listed games into events, and into rounds where the list does not number them by game."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from tiewise.model import limits
from tiewise.model.results import Outcome
from tiewise.readers.double_rounds import Pairing, rounds_by_game
from tiewise.readers.tables.blocks import Block
from tiewise.readers.tables.game_lists.rows import ListedGame
from tiewise.readers.vocabulary.headings import Role
from tiewise.readers.vocabulary.notations import RoundCell

# Two stretches of games are different events if more than this share of the second's players would have
# to play twice in a round. Fewer are slips of the pen.
_SHARE_PLAYING_TWICE = Fraction(1, 4)
# Two stretches are one event if they have this share of their names in common. One may be a namesake's.
_SHARE_OF_COMMON_NAMES = Fraction(1, 3)
# An event may be listed in several stretches, so the limit on tables allows for some.
_STRETCHES_OF_AN_EVENT = 4


# Events


def separate_events(games: Sequence[ListedGame]) -> list[list[ListedGame]]:
    """Group the games by event.

    Stretches of games belong together if they share players, unless they play the same round again. Without
    rounds, they belong together if they stand under one title.
    """
    stretches: dict[tuple[Block, int, str], list[ListedGame]] = {}
    for game in games:
        stretches.setdefault((game.block, game.stretch, game.section), []).append(game)
    limits.TABLES.check(len(stretches) // _STRETCHES_OF_AN_EVENT)
    events: list[_ListedEvent] = []
    for stretch in stretches.values():
        added = _ListedEvent(stretch)
        joined = _latest([event for event in events if event.is_continued_by(added)])
        if not joined:
            events.append(added)
            continue
        for other in [*joined[1:], added]:
            joined[0].add(other)
        events = [event for event in events if event not in joined[1:]]
    return [event.games for event in events]


class _ListedEvent:
    """The games gathered so far for one event, with its names and who has played in which round."""

    def __init__(self, games: list[ListedGame]) -> None:
        self.games = games
        self.names = {player.key for game in games for player in game.players}
        self.played = {(player.key, game.round) for game in games if game.round for player in game.players}

    def is_continued_by(self, other: _ListedEvent) -> bool:
        last, following = self.games[-1], other.games[0]
        repeats_a_round = len(self.played & other.played) > _SHARE_PLAYING_TWICE * len(other.played)
        if last.section != following.section or repeats_a_round:
            return False
        if last.section:
            return True
        if not following.round:
            return last.title == following.title
        return len(self.names & other.names) >= _SHARE_OF_COMMON_NAMES * min(
            len(self.names), len(other.names)
        )

    def add(self, other: _ListedEvent) -> None:
        self.games += other.games
        self.names |= other.names
        self.played |= other.played


def _latest(events: Sequence[_ListedEvent]) -> list[_ListedEvent]:
    """The events that no later one shares a player with, since a further round belongs to the later."""
    kept: list[_ListedEvent] = []
    for event in reversed(events):
        if all(event.names.isdisjoint(later.names) for later in kept):
            kept.insert(0, event)
    return kept


# Rounds


def in_evident_rounds(games: Sequence[ListedGame], players: int) -> list[ListedGame] | None:
    """The games with their rounds, where none are named but everybody plays once before anybody again."""
    if any(game.round for game in games):
        return None
    rounds: list[set[str]] = [set()]
    numbered = []
    for game in games:
        names = {player.key for player in game.players}
        if len(rounds[-1]) == players or not names.isdisjoint(rounds[-1]):
            rounds.append(set())
        rounds[-1] |= names
        numbered.append(game._replace(round=len(rounds)))
    return numbered if len(rounds) > 1 and all(len(each) == players for each in rounds) else None


def with_a_round_for_each_game(games: Sequence[ListedGame]) -> Sequence[ListedGame]:
    """The games of a double Swiss that are listed under their match's number; any others as they are."""
    if not all(game.round and game.colours_known for game in games) or Role.OPPONENT in games[0].block.roles:
        return games
    rounds = rounds_by_game(
        [
            Pairing(game.round or 0, game.white.key, game.black and game.black.key, _winner(game))
            for game in games
        ],
        may_have_both_sides=True,
    )
    if not rounds:
        return games
    return [
        each for game, own in zip(games, rounds, strict=True) for each in _by_game(game._replace(round=own))
    ]


def _by_game(game: ListedGame) -> list[ListedGame]:
    """A bye that is worth more than a game is for both games of its match."""
    points = game.result.first.score or 0 if game.result and game.black is None else 0
    if not (game.result and game.round and points > 1):
        return [game]
    return [
        game._replace(
            round=game.round + at, result=game.result._replace(first=RoundCell(score=Fraction(part)))
        )
        for at, part in enumerate((1, points - 1))
    ]


def _winner(game: ListedGame) -> str | None:
    sides = zip(game.players, game.result or (), strict=False)
    wins = (Outcome.WIN, Outcome.FORFEIT_WIN)
    return next((player.key for player, side in sides if side.outcome in wins or side.score == 1), None)
