"""Gathers a PGN's games by player, or its matches by team, and gives the participants their numbers."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import at_line, refusal, refuse_if_any
from tiewise.model.event_kinds import TeamFormat
from tiewise.model.notices import Notice, NoticeKind, info
from tiewise.model.participant import Columns, Participant
from tiewise.model.results import Board, Outcome, RoundResult, Scoring, match_result
from tiewise.readers.double_rounds import Pairing, rounds_by_game
from tiewise.readers.pgn.games import SIDES, PgnGame
from tiewise.readers.text import name_key, whole
from tiewise.readers.vocabulary.values import is_a_bye_name
from tiewise.wording import Message

# The round of a participant who is in none of its games.
MISSED_ROUND = RoundResult(Outcome.ZERO_BYE, assumed=True)
# By the result of a game against nobody.
_BYES = {
    Outcome.WIN: Outcome.PAIRING_BYE,
    Outcome.FORFEIT_WIN: Outcome.PAIRING_BYE,
    Outcome.DRAW: Outcome.HALF_BYE,
}
# Without rounds, two clubs that have played so many games on average have played a match.
_FEWEST_GAMES_OF_A_MATCH = 3
# A team meets one team a round. Below this share, the exceptions are slips in the tags.
_SHARE_MEETING_SEVERAL = Fraction(1, 10)


class _Side(NamedTuple):
    """One side of a game or match. The opponent is still a key, as numbers come last."""

    round: int | None
    line: int
    opponent: str | None
    result: RoundResult


class _Unnumbered(NamedTuple):
    """The participants and their pairings, by a key: a FIDE id or a name."""

    participants: dict[str, Participant]
    pairings: dict[str, list[_Side]]


def participants_in(
    games: list[PgnGame], notices: list[Notice], *, rounds_known: bool
) -> tuple[list[Participant], TeamFormat | None]:
    """The players with their rounds, or the teams with theirs and the format of their matches."""
    if not _is_team_event(games):
        return _numbered(_players(_with_a_round_each(games) if rounds_known else games), rounds_known), None
    if not rounds_known:
        raise refusal("error.pgn_team_rounds")
    teams, team_format = _teams(games, notices)
    return _numbered(teams, rounds_known), team_format


def _with_a_round_each(games: list[PgnGame]) -> list[PgnGame]:
    """The games of a double Swiss that are tagged with their match's number; any others as they are."""
    pairings = [Pairing(game.round or 0, *(name_key(game.tags[side]) for side in SIDES)) for game in games]
    rounds = rounds_by_game(pairings, may_have_both_sides=False)
    return [game._replace(round=own) for game, own in zip(games, rounds, strict=True)] if rounds else games


def rosters_in(games: list[PgnGame], teams: list[Participant]) -> dict[str, dict[str, int | None]]:
    """By each team's name, its players' ratings by their names."""
    names = {name_key(team.name): team.name for team in teams}
    rosters: dict[str, dict[str, int | None]] = {name: {} for name in names.values()}
    for game in games:
        for side in SIDES:
            roster, player = rosters[names[name_key(game.tags[f"{side}team"])]], _label(game, side)
            roster[player] = roster.get(player) or _rating(game, side)
    return rosters


def _is_team_event(games: list[PgnGame]) -> bool:
    """Whether the games form matches. Individual events also carry clubs in their team tags."""
    if not all(game.tags.get(f"{side}team") for game in games for side in SIDES):
        return False
    matches = {(game.round, frozenset(game.tags[f"{side}team"] for side in SIDES)) for game in games}
    if not all(game.round for game in games):
        are_between_clubs = all(len(pair) == 2 for _, pair in matches)
        return are_between_clubs and len(games) >= _FEWEST_GAMES_OF_A_MATCH * len(matches)
    appearances = Counter((round_number, team) for round_number, pair in matches for team in pair)
    meeting_several = sum(count > 1 for count in appearances.values())
    return len(matches) < len(games) and meeting_several < _SHARE_MEETING_SEVERAL * len(appearances)


def _players(games: list[PgnGame]) -> _Unnumbered:
    """Each player's games. A FIDE id joins different spellings of a name, and tells namesakes apart."""
    ids = {
        name_key(game.tags[side]): fide_id
        for game in games
        for side in SIDES
        if (fide_id := whole(game.tags.get(f"{side}fideid", "")))
    }
    people: dict[str, Participant] = {}
    pairings = defaultdict(list)
    for game in sorted(games, key=lambda game: game.round or 0):
        keys = [_player_key(game, side, ids) for side in SIDES]
        for side, key, opponent in zip(SIDES, keys, keys[::-1], strict=True):
            if key is None:
                continue
            title = game.tags.get(f"{side}title", "").strip("-?")
            if key not in people:
                people[key] = Participant(
                    0, game.tags[side], title=title, line=game.line, columns=_columns(game, side)
                )
            person = people[key]
            # Art. 10: of several ratings, the first applies.
            people[key] = person._replace(rating=person.rating or _rating(game, side))
            played = RoundResult(game.outcome(side), colour="w" if side == "white" else "b")
            result = played if opponent else RoundResult(_BYES.get(played.outcome, Outcome.ZERO_BYE))
            pairings[key].append(_Side(game.round, game.line, opponent, result))
    return _Unnumbered(people, pairings)


def _player_key(game: PgnGame, side: str, ids: Mapping[str, int]) -> str | None:
    """The FIDE id, from this game or from another with the same name, or else the name. None for a bye."""
    name = name_key(game.tags[side])
    if is_a_bye_name(name):
        return None
    return str(whole(game.tags.get(f"{side}fideid", "")) or ids.get(name) or name)


def _rating(game: PgnGame, side: str) -> int | None:
    return whole(game.tags.get(f"{side}elo", "")) or None


def _columns(game: PgnGame, side: str) -> Columns:
    cells = {"FIDE ID": game.tags.get(f"{side}fideid", ""), "Team": game.tags.get(f"{side}team", "")}
    return Columns({heading: cell for heading, cell in cells.items() if cell.strip("0?")})


def _teams(games: list[PgnGame], notices: list[Notice]) -> tuple[_Unnumbered, TeamFormat]:
    """Each team's matches. The largest match gives the number of boards."""
    matches: dict[tuple[int | None, tuple[str, ...]], list[PgnGame]] = defaultdict(list)
    people: dict[str, Participant] = {}
    for game in games:
        names = [game.tags[f"{side}team"] for side in SIDES]
        for name in names:
            people.setdefault(name_key(name), Participant(0, name, line=game.line))
        matches[game.round, tuple(sorted(map(name_key, names)))].append(game)
    boards = max(map(len, matches.values()))
    limits.BOARDS.check(boards)
    pairings, worth, short = defaultdict(list), Scoring().table(), []
    for (round_number, pair), played in matches.items():
        seats = _in_board_order(played, boards)
        sides = {team: [_board(game, team) for game in seats] for team in pair}
        first = next(game for game in seats if game)
        for team, opponent in (pair, pair[::-1]):
            # A team's colour is that of its first board, and the colours alternate down the boards.
            is_white = (name_key(first.tags["whiteteam"]) == team) == (seats.index(first) % 2 == 0)
            result = match_result(0, "w" if is_white else "b", sides[team], sides[opponent], worth)
            pairings[team].append(_Side(round_number, first.line, opponent, result))
        if len(played) < boards:
            short.append(
                Message("game.in_round", white=people[pair[0]], black=people[pair[1]], round=round_number)
            )
    if short:
        notices.append(info(NoticeKind.READING, "notice.short_matches", count=len(short), first=short[0]))
    return _Unnumbered(people, pairings), TeamFormat(boards)


def _in_board_order(games: list[PgnGame], boards: int) -> list[PgnGame | None]:
    """A match's game on each board, or None for an empty one.

    By the Board tag, which may run on through the matches of a round; otherwise in file order.
    """
    stated = {((whole(game.tags.get("board", "")) or 1) - 1) % boards: game for game in games}
    by_board = stated if len(stated) == len(games) else dict(enumerate(games))
    return [by_board.get(board) for board in range(boards)]


def _board(game: PgnGame | None, team: str) -> Board:
    if game is None:
        return Board(Outcome.ZERO_BYE)
    side = "white" if name_key(game.tags["whiteteam"]) == team else "black"
    return Board(game.outcome(side), _label(game, side))


def _label(game: PgnGame, side: str) -> str:
    """A player's name as a board and a roster have it."""
    return Participant(0, game.tags[side]).label


def _numbered(unnumbered: _Unnumbered, rounds_known: bool) -> list[Participant]:
    """The participants with their rounds, numbered by rating and then by name."""
    people, pairings = unnumbered
    limits.PARTICIPANTS.check(len(people))
    order = sorted(people, key=lambda key: (-(people[key].rating or 0), people[key].name.casefold()))
    numbers = {key: number for number, key in enumerate(order, 1)}
    last = max((pairing.round or 0 for own in pairings.values() for pairing in own), default=0)
    participants, problems = [], []
    for key in order:
        by_round: dict[int | None, RoundResult] = {}
        for position, pairing in enumerate(pairings[key], 1):
            if rounds_known and pairing.round in by_round:
                problems.append(
                    at_line(pairing.line, Message("problem.pgn_twice", name=people[key], round=pairing.round))
                )
            result = pairing.result._replace(opponent=numbers.get(pairing.opponent or ""))
            by_round[pairing.round if rounds_known else position] = result
        count = last if rounds_known else len(by_round)
        rounds = [by_round.get(at, MISSED_ROUND) for at in range(1, count + 1)]
        participants.append(people[key]._replace(number=numbers[key], rounds=rounds))
    refuse_if_any(problems, Message("advice.game_list"))
    return participants
