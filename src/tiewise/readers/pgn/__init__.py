"""Reads a tournament, individual or team, from the tags of the games in a PGN file. Moves are skipped.

1. `games` cuts the text into each game's tags, and groups those by event.
2. For the event that is chosen, it reads each game's round and result, and drops repeated games.
3. `participants` tells teams from players, gathers everybody's games or matches, and numbers them.
4. Here the tournament gets its name and date, and notices of what a PGN cannot say, such as byes.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from tiewise.model import limits
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.participant import Participant
from tiewise.model.source import Reading, Source
from tiewise.model.tournament import Tournament
from tiewise.readers.choice import FoundTournament
from tiewise.readers.dates import start_date
from tiewise.readers.pgn.games import (
    PgnGame,
    TagSection,
    are_several_events,
    event_counts,
    event_name,
    games_in,
    separate_events,
    tag_sections,
)
from tiewise.readers.pgn.participants import MISSED_ROUND, participants_in, rosters_in

_DATE_TAGS = ("eventdate", "date", "utcdate")
_EVENTS_NAMED = 5


def tournaments_in_pgn(text: str) -> list[FoundTournament]:
    """Find the events in a PGN text, without reading them."""
    events = separate_events(list(tag_sections(text)))
    return [FoundTournament(event_name(sections), partial(_read, sections)) for sections in events]


def _read(sections: list[TagSection]) -> Tournament:
    notices: list[Notice] = []
    games = games_in(sections, notices)
    rounds_known = all(game.round for game in games)
    limits.ROUNDS.check(max(game.round or 0 for game in games))
    participants, team_format = participants_in(games, notices, rounds_known=rounds_known)
    if not rounds_known:
        notices.append(info(NoticeKind.READING, "notice.pgn_no_rounds"))
    notices.append(_missed_rounds_notice(participants))
    notices += _tag_notices(games)
    days = [game.tags[tag] for tag in _DATE_TAGS for game in games if tag in game.tags]
    known_days = [day for day in days if not day.startswith("?")]
    return Tournament(
        participants,
        name=event_name(sections),
        start_date=start_date(min(known_days, default=""), notices),
        teams=team_format,
        rounds_known=rounds_known,
        numbers_known=False,
        from_a_reader=True,
        source=Source(
            notices=tuple(notices),
            reading=Reading(program="PGN"),
            rosters=rosters_in(games, participants) if team_format else {},
        ),
    )


def _missed_rounds_notice(participants: Sequence[Participant]) -> Notice:
    missed = sum(result is MISSED_ROUND for participant in participants for result in participant.rounds)
    if missed:
        return caution(NoticeKind.READING, "notice.pgn_missed", count=missed)
    return info(NoticeKind.READING, "notice.pgn_all_played")


def _tag_notices(games: Sequence[PgnGame]) -> list[Notice]:
    """The notices of several events read as one, and of results that the moves contradict."""
    notices = []
    events = event_counts(game.tags for game in games)
    if are_several_events(len(events), len(games)):
        names = [f"“{event}”" for event, _ in events.most_common(_EVENTS_NAMED)]
        notices.append(caution(NoticeKind.READING, "notice.pgn_events", events=names))
    if odd := [game.line for game in games if game.ends_otherwise]:
        notices.append(info(NoticeKind.READING, "notice.pgn_endings", count=len(odd), line=odd[0]))
    return notices
