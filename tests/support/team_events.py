"""Seeded invented team events as TRF-26."""

import random

from tests.support.events import ABSENT, OPPOSITE, Event, circle, swiss_pairs

_WORTH = {"1": 1, "+": 1, "=": 0.5}


class TeamEvent:
    """Each team has one player for each board, who always sits there."""

    def __init__(self, teams, boards, *, match=(2, 1), primary="MP", round_robin=False, date="2026/04/10"):
        self.teams, self.boards, self.match, self.primary = range(1, teams + 1), boards, match, primary
        players = range(1, teams * boards + 1)
        self.players = Event(
            {n: [] for n in players}, dict.fromkeys(players, 1800), round_robin=round_robin, date=date
        )
        self.totals = {team: [0, 0] for team in self.teams}
        self.met = {team: set() for team in self.teams}
        self.records, self.allocated = [], {}

    def roster(self, team):
        return range((team - 1) * self.boards + 1, team * self.boards + 1)

    def play(self, white, black, results):
        """`results` is the first team's code on each board; `x` is a double forfeit."""
        own = results.replace("x", "-")
        theirs = ["-" if code == "x" else OPPOSITE[code] for code in results]
        for board, (one, other) in enumerate(zip(self.roster(white), self.roster(black), strict=True)):
            self.players.rounds[one].append((other, "wb"[board % 2], own[board]))
            self.players.rounds[other].append((one, "bw"[board % 2], theirs[board]))
        scores = [sum(_WORTH.get(code, 0) for code in side) for side in (own, theirs)]
        for team, opponent, scored, conceded in ((white, black, *scores), (black, white, *scores[::-1])):
            self._score(
                team, self.match[0] if scored > conceded else self.match[1] * (scored == conceded > 0), scored
            )
            self.met[team].add(opponent)

    def forfeit(self, white, black, kind):
        at = self._sit_out(white, (0, "-", kind[0]))
        self._sit_out(black, (0, "-", kind[1]))
        self.records.append(f"330 {kind} {at:3} {white:3} {black:3}")
        for team, sign in zip((white, black), kind, strict=True):
            self._score(team, self.match[0] * (sign == "+"), self.boards * (sign == "+"))

    def bye(self, team, kind):
        at = self._sit_out(team)
        if kind == "U":
            self.allocated[at] = team
        elif kind != "Z":
            self.records.append(f"240 {kind} {at:3} {team:4}")
        self._score(
            team,
            *{"F": (self.match[0], self.boards), "Z": (0, 0)}.get(kind, (self.match[1], self.boards / 2)),
        )

    def trf(self):
        system = "BERGER_TEAM_ROUNDROBIN" if self.players.round_robin else f"FIDE_TEAM_{self.primary}"
        lines = [f"192 {system}", f"352 {('WB' * self.boards)[: self.boards]}"]
        lines.append(f"362 TW{self.match[0]:4.1f}   TD{self.match[1]:4.1f}   TL 0.0")
        for team, (match_points, game_points) in self.totals.items():
            name = f"Team {team:02}"
            roster = "".join(f" {player:4}" for player in self.roster(team))
            lines.append(
                f"310 {team:3} {name:32} {'':12} {match_points:6.1f} {game_points:6.1f}     {roster}"
            )
        if self.allocated:
            teams = "".join(f" {self.allocated.get(at, 0):03}" for at in range(1, max(self.allocated) + 1))
            lines.append(f"320 {self.match[1]:4.1f} {self.boards / 2:4.1f}{teams}")
        self.players.extra = lines + self.records
        return self.players.trf(title="Invented League").replace("092 ", "092 Team ")

    def _sit_out(self, team, cell=ABSENT):
        for player in self.roster(team):
            self.players.rounds[player].append(cell)
        return len(self.players.rounds[player])

    def _score(self, team, match_points, game_points):
        self.totals[team][0] += match_points
        self.totals[team][1] += game_points


def _meet(chance, event, white, black, unplayed):
    if chance.random() < unplayed:
        if chance.random() < 0.5:
            event.forfeit(white, black, chance.choice(["+-", "-+", "--"]))
        else:
            event.play(white, black, chance.choice("+-") * event.boards)
        return
    boards = [
        chance.choice("+-x") if chance.random() < unplayed else chance.choice("1=0")
        for _ in range(event.boards - 1)
    ]
    event.play(white, black, chance.choice("1=0") + "".join(boards))


def team_swiss(seed, teams=10, rounds=5, boards=4, unplayed=0.07, **details):
    chance, event = random.Random(seed), TeamEvent(teams, boards, **details)
    leaves = {
        team: chance.randint(2, rounds) if team > 4 and chance.random() < 2 * unplayed else rounds
        for team in event.teams
    }
    for at in range(rounds):
        waiting = []
        for team in event.teams:
            if at >= leaves[team]:
                event.bye(team, "Z")
            elif team > 4 and chance.random() < unplayed:
                event.bye(team, chance.choice("HHZF"))
            else:
                waiting.append(team)
        waiting.sort(key=lambda team: (-event.totals[team][0], chance.random()))
        if len(waiting) % 2:
            event.bye(waiting.pop(), "U")
        for board, (white, black) in enumerate(swiss_pairs(chance, waiting, event.met.get)):
            _meet(chance, event, white, black, unplayed if board else 0)
    return event


def team_round_robin(seed, teams=6, cycles=1, boards=4, unplayed=0.07, **details):
    chance, event = random.Random(seed), TeamEvent(teams, boards, round_robin=True, **details)
    for pairs in circle(teams, cycles):
        for white, black in pairs:
            if white and black:
                _meet(chance, event, white, black, unplayed)
            else:
                event.bye(white or black, "Z")
    return event
