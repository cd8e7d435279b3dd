"""The team records: rosters, match points, byes and forfeited matches."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from tiewise.model import limits
from tiewise.model.event_kinds import MATCH_SCORING, TeamFormat
from tiewise.model.games import Slot
from tiewise.model.notices import NoticeKind, info
from tiewise.model.participant import Participant
from tiewise.model.results import ABSENT, Outcome, RoundResult, Scoring
from tiewise.model.source import Published
from tiewise.model.tournament import Tournament
from tiewise.readers import totals
from tiewise.readers.text import tidy
from tiewise.readers.trf import header
from tiewise.readers.trf.abnormal import revalue
from tiewise.readers.trf.line_ups import Matches, Team, TeamRounds
from tiewise.readers.trf.records import Line, Records

_SCORING_BYES = (Outcome.PAIRING_BYE, Outcome.FULL_BYE, Outcome.HALF_BYE)
_FORFEITS = {"+": Outcome.FORFEIT_WIN, "-": Outcome.FORFEIT_LOSS}


def team_event(records: Records, players: Tournament) -> Tournament:
    """The teams' tournament, from that of their players and the team records."""
    teams = _rosters(records, players)
    records.refuse_problems()
    matches = Matches(records, players, teams)
    rounds = matches.rounds()
    match_scoring = _match_scoring(records)
    _add_byes(records, teams, rounds)
    _add_forfeits(records, teams, rounds)
    _add_players_byes(records, players, teams, rounds)
    count = max((index + 1 for _, index in rounds), default=0)
    limits.ROUNDS.check(count)
    participants = [
        Participant(
            t.number,
            t.name,
            [rounds.get(Slot(t.number, i), ABSENT) for i in range(count)],
            line=t.line.number,
        )
        for t in teams.values()
    ]
    participants = revalue(records, participants, teams=True)
    team_format = TeamFormat(matches.boards, header.primary_in(records.value("192")), match_scoring)
    published = _published(records, teams)
    records.refuse_problems()
    sums = totals.disagreements(participants, published.points, match_scoring)
    records.notices += totals.total_notices(participants, published.points, sums)
    if not records.has("310"):
        records.notices.append(info(NoticeKind.READING, "notice.teams_from_013", boards=matches.boards))
    listed = {team.name: map(players.by_number.__getitem__, team.players) for team in teams.values()}
    rosters = {name: {each.label: each.rating for each in own} for name, own in listed.items()}
    return replace(
        players,
        participants=participants,
        teams=team_format,
        numbers_known=records.has("310"),
        source=players.source._replace(
            published=published, notices=tuple(records.notices), rosters=rosters, are_rosters_in_order=True
        ),
    )


def _rosters(records: Records, players: Tournament) -> dict[int, Team]:
    """The teams of record 310, or else of 013, by number."""
    teams = [
        Team(
            records.whole(line, line.columns(5, 7), "number"),
            line.columns(9, 40),
            records.wholes(line, 73),
            line,
        )
        for line in records.lines("310")
    ] or [
        Team(at, line.columns(5, 36), records.wholes(line, 37), line)
        for at, line in enumerate(records.lines("013"), 1)
    ]
    limits.PARTICIPANTS.check(len(teams))
    by_number: dict[int, Team] = {}
    listed: set[int] = set()
    for team in teams:
        if team.number in by_number:
            records.complain(team.line, "number", str(team.number))
        for player in filter(None, team.players):
            if player not in players.by_number or player in listed:
                records.complain(team.line, "roster", str(player))
            listed.add(player)
        by_number[team.number] = team._replace(name=tidy(team.name), players=list(filter(None, team.players)))
    return by_number


def _match_scoring(records: Records) -> Scoring:
    names = {"TW": "win", "TD": "draw", "TL": "loss"}
    values = {names[key]: value for key, value in header.pairs(records, "362", set(names))}
    draw = values.get("draw", MATCH_SCORING.draw)
    return replace(MATCH_SCORING, pairing_bye=draw, **values)


def _place(
    records: Records,
    line: Line,
    teams: dict[int, Team],
    rounds: TeamRounds,
    slot: Slot,
    result: RoundResult,
) -> None:
    """Put a result into a team's round, or note the problem that there is no such team or round."""
    if slot.number not in teams:
        records.complain(line, "participant", str(slot.number))
    elif slot.position < 0:
        records.complain(line, "rounds", "0")
    else:
        rounds[slot] = result


def _add_byes(records: Records, teams: dict[int, Team], rounds: TeamRounds) -> None:
    for line in records.lines("240"):
        kind = line.columns(5, 5).upper()
        if kind not in ("F", "H", "Z"):
            records.complain(line, "kind", kind)
            continue
        round_number, *numbers = records.wholes(line, 6) or [0]
        for team in filter(None, numbers):
            _place(records, line, teams, rounds, Slot(team, round_number - 1), RoundResult(Outcome(kind)))
    for line in records.lines("320"):
        match_points, game_points = (records.amount(line, line.columns(at, at + 3)) for at in (5, 10))
        bye = RoundResult(Outcome.PAIRING_BYE, points=match_points, game_points=game_points)
        for index, at in enumerate(range(15, min(len(line.text), 1000) + 1, 4)):
            if team := records.whole(line, line.columns(at, at + 2), "number"):
                _place(records, line, teams, rounds, Slot(team, index), bye)


def _add_forfeits(records: Records, teams: dict[int, Team], rounds: TeamRounds) -> None:
    for line in records.lines("330"):
        kind, numbers = line.columns(5, 6), records.wholes(line, 7)
        if kind not in ("+-", "-+", "--") or len(numbers) != 3:
            records.complain(line, "kind", line.text[4:])
            continue
        round_number, white, black = numbers
        for team, result in (
            (white, RoundResult(_FORFEITS[kind[0]], black, "w")),
            (black, RoundResult(_FORFEITS[kind[1]], white, "b")),
        ):
            _place(records, line, teams, rounds, Slot(team, round_number - 1), result)


def _add_players_byes(
    records: Records, players: Tournament, teams: dict[int, Team], rounds: TeamRounds
) -> None:
    """Add the byes that show only in the players' lines, as they do without records 240 and 320."""
    found = 0
    for team in teams.values():
        for index in range(players.paired_rounds):
            outcomes = {players.result(Slot(player, index)).outcome for player in team.players}
            bye = next((bye for bye in _SCORING_BYES if bye in outcomes), None)
            if bye and Slot(team.number, index) not in rounds:
                rounds[Slot(team.number, index)] = RoundResult(bye)
                found += bye == Outcome.PAIRING_BYE
    if found:
        records.notices.append(info(NoticeKind.READING, "notice.team_byes", count=found))


def _published(records: Records, teams: dict[int, Team]) -> Published:
    if not records.has("310"):
        return Published()

    def amounts(first: int, last: int) -> dict[int, Fraction]:
        found = {n: records.amount(team.line, team.line.columns(first, last)) for n, team in teams.items()}
        return {number: value for number, value in found.items() if value is not None}

    ranks = {n: records.whole(team.line, team.line.columns(69, 71), "rank") for n, team in teams.items()}
    points = amounts(55, 60)
    places = totals.real_ranks({number: rank for number, rank in ranks.items() if rank}, points)
    return Published(points, places, game_points=amounts(62, 67))
