"""What other records add to the players: byes from 240, clubs from 013, and national ratings from 172."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tiewise.model import limits
from tiewise.model.notices import NoticeKind, caution, info
from tiewise.model.participant import Columns, Participant
from tiewise.model.results import ABSENT, Outcome, RoundResult
from tiewise.model.source import RatingColumn, RatingKind
from tiewise.model.validation import outcome_in_words, problem_of
from tiewise.readers.text import tidy, whole
from tiewise.readers.trf.players import FIRST_ROUND, ROUND_WIDTH, Entrants, lined_up
from tiewise.readers.trf.records import Line, Records
from tiewise.wording import Message

_REQUESTED = {"F": Outcome.FULL_BYE, "H": Outcome.HALF_BYE, "Z": Outcome.ZERO_BYE}


def with_listed_byes(records: Records, entrants: Entrants) -> list[Participant]:
    """The players with the byes of record 240, which fill blank rounds and overrule nothing."""
    players = {player.number: player for player in entrants.players}
    if not records.has("240") or len(players) < len(entrants.players):
        return entrants.players
    own_lines = {line.number: line.text for line in records.lines("001")}
    conflicts = []
    for number, round_number, bye in _listed_byes(records):
        if number not in players:
            continue
        player = players[number]
        rounds = [*player.rounds, *[ABSENT] * (round_number - len(player.rounds))]
        start = FIRST_ROUND + ROUND_WIDTH * (round_number - 1)
        cell = lined_up(own_lines[player.line or 0])[start : start + ROUND_WIDTH]
        is_blank = not cell[5:].strip() and not cell.strip(" 0")
        if is_blank or round_number - 1 in entrants.bare_byes.get(number, ()):
            rounds[round_number - 1] = RoundResult(bye)
            players[number] = player._replace(rounds=rounds)
            entrants.bare_byes[number] = [
                index for index in entrants.bare_byes.get(number, ()) if index != round_number - 1
            ]
        elif rounds[round_number - 1].outcome is not bye:
            where = Message("where.round", round=round_number)
            conflicts.append(problem_of(player, where, outcome_in_words(rounds[round_number - 1].outcome)))
    if conflicts:
        records.notices.append(
            caution(NoticeKind.READING, "notice.byes_240", count=len(conflicts), first=conflicts[0])
        )
    return list(players.values())


def _listed_byes(records: Records) -> list[tuple[int, int, Outcome]]:
    """Each bye of record 240: a player's number, a round and the kind."""
    byes = []
    for line in records.lines("240"):
        kind = _REQUESTED.get(line.columns(5, 5).upper())
        round_number, *numbers = [whole(word) or 0 for word in line.text[5:].split()] or [0]
        if kind and 0 < round_number <= limits.ROUNDS.most:
            byes += [(number, round_number, kind) for number in numbers]
        limits.RESULTS.check(len(byes))
    return byes


def with_clubs(records: Records, players: Sequence[Participant]) -> list[Participant]:
    """The players with the clubs of record 013, which an individual event may have too."""
    clubs = {
        whole(word): tidy(line.columns(5, 36))
        for line in records.lines("013")
        for word in line.text[36:].split()
    }
    return [
        player._replace(columns=Columns({**player.columns, "Club": clubs[player.number]}))
        if player.number in clubs
        else player
        for player in players
    ]


def apply_national_ratings(records: Records, entrants: Entrants) -> None:
    """Add the national ratings, and rate by those that made the start list (record 172, Art. 10)."""
    federation, _, method = records.value("172").upper().partition(" ")
    lines = records.lines(federation) if federation.isalpha() else []
    rows = [Line(line.number, lined_up(line.text)) for line in lines]
    national = {whole(line.columns(5, 8)) or 0: whole(line.columns(49, 52)) or 0 for line in rows}
    entrants.ratings = (_rating_column("FIDE", RatingKind.FIDE, _ratings_of(entrants)),)
    if not lines:
        return
    entrants.ratings += (_rating_column(federation, RatingKind.NATIONAL, national),)
    entrants.players = [
        player._replace(columns=Columns({**player.columns, federation: str(national[player.number])}))
        if national.get(player.number)
        else player
        for player in entrants.players
    ]
    if method not in ("NRO", "FIDON", "NIDOF", "HBFN", "LBFN"):
        return
    for line in rows:
        records.whole(line, line.columns(49, 52), "rating")
    for at, player in enumerate(entrants.players):
        fide, local = player.rating or 0, national.get(player.number, 0)
        lower = min(fide, local) or fide or local
        chosen = {"NRO": local, "FIDON": fide or local, "NIDOF": local or fide, "HBFN": max(fide, local)}
        entrants.players[at] = player._replace(rating=chosen.get(method, lower) or None)
    entrants.ratings = (_rating_column(method, None, _ratings_of(entrants)), *entrants.ratings)
    records.notices.append(
        info(NoticeKind.READING, "notice.national_ratings", federation=federation, method=method)
    )


def _ratings_of(entrants: Entrants) -> dict[int, int]:
    return {player.number: player.rating or 0 for player in entrants.players}


def _rating_column(heading: str, kind: RatingKind | None, ratings: Mapping[int, int]) -> RatingColumn:
    return RatingColumn(heading, kind, {number: rating for number, rating in ratings.items() if rating})
