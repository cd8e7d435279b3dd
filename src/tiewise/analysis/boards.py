"""Board prizes: the players of a team event, ranked on each board. None of this is in C.07.

A player's board is the one in the roster, wherever they played. Forfeits are left out, as on Chess-Results.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import NamedTuple, Unpack

from tiewise.analysis.settings.options import Options
from tiewise.analysis.standings import Standings, standings_of
from tiewise.analysis.standings.places import with_places
from tiewise.model import arguments
from tiewise.model.enums import Word
from tiewise.model.errors import refusal
from tiewise.model.games import Slot
from tiewise.model.notices import Notice, NoticeKind, caution, first_of, info, without
from tiewise.model.results import HALF_POINTS, PLAYED
from tiewise.model.tournament import Tournament
from tiewise.readers.text import number
from tiewise.rules.fide.rating_tables import rating_difference
from tiewise.rules.working import rounded
from tiewise.wording import Message


class BoardMeasure(Word):
    """What the players of a board are ranked by."""

    POINTS = "points"
    PERCENTAGE = "percentage"
    PERFORMANCE = "performance"


class BoardPlayer(NamedTuple):
    """One player of a team, among those of the same board.

    Attributes:
        place: The place on that board, or None for too few games or a performance that is unknown.
        last_place: The last of the places that are shared; otherwise the same as `place`.
        name: The player's name.
        team: The number of their team.
        points: The points scored, with 1 for a win.
        games: The games played.
        percentage: The points as a percentage of the games.
        performance: As in Art. 10.2, or None if an opponent has no rating.

    Example:
        >>> best = tiewise.boards(tiewise.read("examples/league.trf"), by="percentage").boards[1][0]
        >>> best.place, best.percentage == 100 * best.points / best.games
        (1, True)
    """

    place: int | None
    last_place: int | None
    name: str
    team: int
    points: Fraction
    games: int
    percentage: Fraction
    performance: int | None


@dataclass(frozen=True, kw_only=True)
class BoardTable:
    """The players of each board, as `boards` returns them.

    Attributes:
        boards: By the board's number from 1, each `BoardPlayer`, the best first.
        by: What they are ranked by.
        minimum: The games that a place takes.
        standings: The `Standings` of the teams.
        notices: Each `Notice` that a reader has to know beside the table.

    Example:
        >>> table = tiewise.boards(tiewise.read("examples/league.trf"), minimum=3)
        >>> table.by, table.minimum, 1 in table.boards
        ('points', 3, True)
    """

    boards: Mapping[int, list[BoardPlayer]]
    by: BoardMeasure
    minimum: int
    standings: Standings
    notices: list[Notice]


class _Game(NamedTuple):
    board: int
    half_points: int
    opponents_rating: int | None


def boards(
    tournament: Tournament | Standings,
    *,
    by: str | None = None,
    minimum: int | str | None = None,
    **options: Unpack[Options],
) -> BoardTable:
    """Rank a team event's players on each board. Of two who are level, the one with more games is higher.

    Args:
        tournament: A `Tournament` whose source has each board's player, as a TRF or a PGN has; or
            `Standings`.
        by: `"points"`, the default, `"percentage"` or `"performance"`.
        minimum: The games that a place takes: a number, or a part of the rounds such as `"70%"`.
        options: As for `rank`. `unrated` is the rating of an opponent who has none.

    Returns:
        The `BoardTable`.

    Raises:
        TiewiseError: It is no team event, the source has no boards, or no ratings for a performance.

    Example:
        >>> table = tiewise.boards(tiewise.read("examples/league.trf"), by="percentage", minimum="70%")
        >>> all(each.games >= table.minimum for each in table.boards[1] if each.place)
        True
    """
    measure = BoardMeasure.POINTS if by is None else arguments.one_of("by", by, list(BoardMeasure))
    standings = standings_of(tournament, options).whole_field
    if not standings.tournament.is_team_event:
        raise refusal("error.boards_individual")
    least, games = _least_games(minimum, standings.round), _games_by_player(standings)
    if not games:
        raise refusal("error.no_boards")
    if _has_alphabetical_rosters(standings.tournament):
        raise refusal("error.boards_alphabetical")
    by_board = defaultdict(list)
    for (team, name), own in games.items():
        by_board[_board_of(standings.tournament, team, name, own)].append(_player(team, name, own))
    everybody = [each for players in by_board.values() for each in players]
    if measure is BoardMeasure.PERFORMANCE and all(each.performance is None for each in everybody):
        raise refusal("error.boards_ratings")
    return BoardTable(
        boards={board: _placed(by_board[board], measure, least) for board in sorted(by_board)},
        by=measure,
        minimum=least,
        standings=standings,
        notices=[
            *_notices(standings, everybody, measure),
            *without(standings.settings.notices, NoticeKind.DEFAULT_LIST),
        ],
    )


def _has_alphabetical_rosters(tournament: Tournament) -> bool:
    """Whether most rosters go by the alphabet. A TRF then says nothing of who played on which board."""
    rosters = [list(map(str.casefold, each)) for each in tournament.source.rosters.values() if len(each) > 3]
    alphabetical = [each for each in rosters if all(one[0] <= other[0] for one, other in pairwise(each))]
    return tournament.source.are_rosters_in_order and 2 * len(alphabetical) > len(rosters)


def _least_games(minimum: int | str | None, rounds: int) -> int:
    if isinstance(minimum, str) and minimum.strip().endswith("%"):
        percentage = number(minimum.strip()[:-1].strip())
        least = -1 if percentage is None else ceil(percentage * rounds / 100)
    else:
        least = 1 if minimum is None else arguments.whole_number("minimum", minimum)
    if least < 0:
        raise arguments.unexpected("minimum", minimum, Message("expected.rating"))
    return max(least, 1)


def _games_by_player(standings: Standings) -> dict[tuple[int, str], list[_Game]]:
    """The games that were played, by the number of the player's team and their name."""
    tournament, event = standings.tournament, standings.settings.event
    games = defaultdict(list)
    for team in standings.places.spans:
        for position, match in enumerate(event.results[team]):
            if not (match.opponent and match.boards):
                continue
            ratings = tournament.source.rosters.get(tournament.by_number[match.opponent].name, {})
            theirs = tournament.result(tournament.opposite(Slot(team, position))).boards
            for board, (own, other) in enumerate(zip(match.boards, theirs, strict=False), 1):
                if own.player and own.outcome in PLAYED:
                    rating = ratings.get(other.player) or event.unrated
                    games[team, own.player].append(_Game(board, HALF_POINTS[own.outcome], rating))
    return games


def _board_of(tournament: Tournament, team: int, name: str, games: Sequence[_Game]) -> int:
    """A player's place in the roster; or without one, the board that they played on most, or the higher."""
    roster = list(tournament.source.rosters.get(tournament.by_number[team].name, ()))
    if tournament.source.are_rosters_in_order and name in roster:
        return roster.index(name) + 1
    played = Counter(game.board for game in games)
    return min(played, key=lambda board: (-played[board], board))


def _player(team: int, name: str, games: Sequence[_Game]) -> BoardPlayer:
    half_points, count = sum(game.half_points for game in games), len(games)
    ratings = [game.opponents_rating for game in games if game.opponents_rating]
    performance = None
    if len(ratings) == count:
        performance = rounded(sum(ratings), count) + rating_difference(rounded(50 * half_points, count))
    return BoardPlayer(
        place=None,
        last_place=None,
        name=name,
        team=team,
        points=Fraction(half_points, 2),
        games=count,
        percentage=Fraction(50 * half_points, count),
        performance=performance,
    )


def _placed(players: Sequence[BoardPlayer], by: BoardMeasure, least: int) -> list[BoardPlayer]:
    """Those who can have a place, in order, and then the others."""

    def merit(player: BoardPlayer) -> tuple[Fraction | int, int]:
        return getattr(player, by) or 0, player.games

    in_order = sorted(players, key=merit, reverse=True)
    others = [each for each in in_order if each.games < least or getattr(each, by) is None]
    placed = with_places((each for each in in_order if each not in others), merit)
    return [*(each._replace(place=span.first, last_place=span.last) for each, span in placed), *others]


def _notices(standings: Standings, everybody: Sequence[BoardPlayer], by: BoardMeasure) -> Iterator[Notice]:
    if standings.provisional:
        yield caution(NoticeKind.PROVISIONAL, "boards.provisional")
    if not standings.tournament.source.are_rosters_in_order:
        yield caution(NoticeKind.READING, "boards.no_rosters")
    if standings.corrected:
        yield info(NoticeKind.RULING, "boards.corrected")
    if by is BoardMeasure.PERFORMANCE and (
        unknown := [each.name for each in everybody if each.performance is None]
    ):
        yield caution(NoticeKind.UNCLASSED, "boards.unrated", names=first_of(unknown))
