"""Rebuilds team matches from the players' games, the rosters and record 300."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.games import Slot
from tiewise.model.notices import NoticeKind, info
from tiewise.model.results import OTHER_COLOUR, Board, Colour, Outcome, RoundResult, match_result
from tiewise.model.tournament import Tournament
from tiewise.readers.trf.records import Line, Records
from tiewise.wording import Message

_EMPTY_BOARD = Board(Outcome.FORFEIT_LOSS)
TeamRounds = dict[Slot, RoundResult]


class Team(NamedTuple):
    """A team's roster, with the line that gives it."""

    number: int
    name: str
    players: list[int]
    line: Line


class _Seats(NamedTuple):
    """The two players of one board, 0 for an empty chair."""

    own: int
    theirs: int

    def swapped(self) -> _Seats:
        return _Seats(self.theirs, self.own)


class Matches:
    """Finds who met whom in each round, and who sat on which board."""

    def __init__(self, records: Records, players: Tournament, teams: dict[int, Team]) -> None:
        self.records, self.players, self.teams = records, players, teams
        self.team_of = {player: team.number for team in teams.values() for player in team.players}
        self.line_ups = self._stated_line_ups()
        self.opponents = self._opponents()
        self.seated = {key: self._seated(*key) for key in self.opponents}
        self.boards = len(records.value("352")) or max(map(len, self.seated.values()), default=1)
        limits.BOARDS.check(self.boards)

    def rounds(self) -> TeamRounds:
        """Both teams' rounds for every match."""
        rounds: TeamRounds = {}
        worth = self.players.scoring.table()
        short = []
        for (team, index), opponent in self.opponents.items():
            if team < opponent:
                seats = self._seats(team, opponent, index)
                own = [self._board(each.own, index) for each in seats]
                theirs = [self._board(each.theirs, index) for each in seats]
                colour = self._colour(seats, index)
                rounds[Slot(team, index)] = match_result(opponent, colour, own, theirs, worth)
                rounds[Slot(opponent, index)] = match_result(team, OTHER_COLOUR[colour], theirs, own, worth)
                if len(seats) != self.boards:
                    short.append(self._name(team, opponent, index))
        if short:
            self.records.notices.append(
                info(NoticeKind.READING, "notice.short_matches", count=len(short), first=short[0])
            )
        return rounds

    def _name(self, team: int, opponent: int, index: int) -> Message:
        return Message(
            "game.in_round", white=self.teams[team].name, black=self.teams[opponent].name, round=index + 1
        )

    def _stated_line_ups(self) -> dict[Slot, list[int]]:
        """The line-ups of record 300."""
        line_ups = {}
        for line in self.records.lines("300"):
            numbers = self.records.wholes(line, 5)
            (round_number, team), players = [*numbers, 0, 0][:2], numbers[3:]
            line_ups[Slot(team, round_number - 1)] = players
            for player in filter(None, players):
                if self.team_of.get(player) != team:
                    self.records.complain(line, "roster", str(player))
                    line_ups.pop(Slot(team, round_number - 1), None)
        return line_ups

    def _opponents(self) -> dict[Slot, int]:
        """Each team's opponent in each round: the team that most of its players met."""
        games = Counter(
            (self.team_of.get(player.number, 0), self.team_of.get(result.opponent, 0), index)
            for player in self.players.participants
            for index, result in enumerate(player.rounds)
            if result.opponent and player.number < result.opponent
        )
        between: Counter[tuple[int, int, int]] = Counter()
        for (one, other, index), count in games.items():
            between[min(one, other), max(one, other), index] += count
        opponents: dict[Slot, int] = {}
        stray = Counter[int]()
        for (one, other, index), count in between.most_common():
            if not one or one == other or (one, index) in opponents or (other, index) in opponents:
                stray[index + 1] += count
            else:
                opponents[Slot(one, index)], opponents[Slot(other, index)] = other, one
        if stray:
            self.records.notices.append(
                info(NoticeKind.UNREAD, "notice.stray_games", count=stray.total(), rounds=sorted(stray))
            )
        return opponents

    def _seated(self, team: int, index: int) -> list[int]:
        """In roster order, those who met the opposing team or won against an empty board."""
        results = {player: self.players.result(Slot(player, index)) for player in self.teams[team].players}
        return [
            player
            for player, result in results.items()
            if self.team_of.get(result.opponent or 0) == self.opponents[Slot(team, index)]
            or result.outcome in (Outcome.PAIRING_BYE, Outcome.FULL_BYE)
        ]

    def _seats(self, team: int, opponent: int, index: int) -> list[_Seats]:
        """Who sat on each board, from this team's side."""
        for one, other in ((team, opponent), (opponent, team)):
            if set(self.seated[Slot(one, index)]) <= set(self.line_ups.get(Slot(one, index), ())):
                seats = self._facing(self.line_ups[Slot(one, index)], other, index)
                return seats if one == team else [each.swapped() for each in seats]
        if len(self.seated[Slot(opponent, index)]) > len(self.seated[Slot(team, index)]):
            return [each.swapped() for each in self._facing(self.seated[Slot(opponent, index)], team, index)]
        return self._facing(self.seated[Slot(team, index)], opponent, index)

    def _facing(self, line_up: list[int], other: int, index: int) -> list[_Seats]:
        """Each player of a line-up with the other team's player on that board."""
        unopposed = [
            p for p in self.seated[Slot(other, index)] if not self.players.result(Slot(p, index)).opponent
        ]
        seats = [
            _Seats(player, self.players.result(Slot(player, index)).opponent or 0)
            if player
            else _Seats(0, unopposed.pop(0) if unopposed else 0)
            for player in line_up
        ]
        return seats + [_Seats(0, player) for player in unopposed]

    def _board(self, player: int, index: int) -> Board:
        if not player:
            return _EMPTY_BOARD
        result = self.players.result(Slot(player, index))
        unopposed = Outcome.FORFEIT_LOSS if result.outcome == Outcome.ZERO_BYE else Outcome.FORFEIT_WIN
        return Board(result.outcome if result.opponent else unopposed, self.players.by_number[player].label)

    def _colour(self, seats: list[_Seats], index: int) -> Colour | None:
        """A team's colour, which is that of its first board; colours alternate down the boards."""
        for board, (player, _) in enumerate(seats):
            if player and (colour := self.players.result(Slot(player, index)).colour):
                return "w" if (colour == "w") == (board % 2 == 0) else "b"
        return None
