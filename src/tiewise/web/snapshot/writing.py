"""Writes a snapshot. Only what is named here is passed on: no year of birth, and no line of the file."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any

from tiewise.model.notices import NoticeKind, without
from tiewise.model.participant import Participant
from tiewise.model.results import Number, RoundResult, Scoring, exact
from tiewise.model.source import PublishedColumn, Reading, Source
from tiewise.model.tournament import Tournament
from tiewise.render.media.json import Data
from tiewise.wording import Message

# The version of what a snapshot holds. A change that an earlier release would misread needs the next.
FORMAT = 2
# Only a ranking without games needs the second, so earlier releases can still open any other link.
_FORMAT_WITH_GAMES = 1
# In a store, this tells a snapshot from a file that was uploaded.
SIGNATURE = b"\0tiewise snapshot\n"


def copy_page(tables: Sequence[tuple[str, Tournament | None]]) -> bytes:
    """What a store keeps of a visitor's copy: each table's name, and its public part if it can be read."""
    written = [[name, tournament and snapshot_of(tournament)] for name, tournament in tables]
    needed = max(
        (format_for(tournament) for _, tournament in tables if tournament), default=_FORMAT_WITH_GAMES
    )
    return SIGNATURE + json.dumps({"format": needed, "tables": written}).encode()


def format_for(tournament: Tournament) -> int:
    """The earliest format that holds a tournament."""
    return FORMAT if tournament.is_ranking else _FORMAT_WITH_GAMES


def snapshot_of(tournament: Tournament) -> Data:
    """A tournament as data for JSON. It is to be the one that `privacy.public_part` gives."""
    everybody = (*tournament.participants, *tournament.source.annulled)
    teams = tournament.teams
    return {
        "name": tournament.name,
        "system": tournament.system,
        "scheduled_rounds": tournament.scheduled_rounds,
        "start_date": _day(tournament.start_date),
        "scoring": _scoring(tournament.scoring),
        "tiebreaks": list(tournament.tiebreaks),
        "teams": teams and [teams.boards, teams.primary, _scoring(teams.match_scoring)],
        "rounds_known": tournament.rounds_known,
        "numbers_known": tournament.numbers_known,
        **(
            {"record": tournament.record, "after_round": tournament.source.after_round}
            if tournament.is_ranking
            else {}
        ),
        "participants": list(map(_participant, tournament.participants)),
        "annulled": list(map(_participant, tournament.source.annulled)),
        "rounds": [list(map(_round, each.rounds)) for each in everybody],
        **_source(tournament.source, [each.number for each in everybody]),
    }


def _participant(participant: Participant) -> Data:
    adjustments = [
        [_amount(each.points), each.round, _amount(each.game_points)] for each in participant.adjustments
    ]
    values = {
        "number": participant.number,
        "name": participant.name,
        "rating": participant.rating,
        "title": participant.title,
        "federation": participant.federation,
        "sex": participant.sex,
        "adjustments": adjustments,
        "columns": dict(participant.columns),
    }
    return {key: value for key, value in values.items() if value}


def _round(result: RoundResult) -> list[Any]:
    """Write one round. Rounds are most of a link's length, so the usual one is as short as `[12, "1w"]`."""
    rare = {
        "points": _amount(result.points),
        "game_points": _amount(result.game_points),
        "boards": [[board.outcome, board.player] for board in result.boards],
        "assumed": result.assumed,
    }
    present = {key: value for key, value in rare.items() if value}
    usual = [result.opponent, f"{result.outcome}{result.colour or ''}"]
    return [*usual, present] if present else usual


def _source(source: Source, numbers: list[int]) -> Data:
    """Write what the source says beside the games, such as its published table."""
    published, reading = source.published, source.reading or Reading()
    return {
        "points": _by_participant(published.points, numbers),
        "game_points": _by_participant(published.game_points, numbers),
        "places": _by_participant(published.places, numbers),
        "columns": [_column(column, numbers) for column in published.columns],
        "ratings": [
            [each.heading, each.kind, _by_participant(each.ratings, numbers)] for each in source.ratings
        ],
        "notices": [
            {"kind": notice.kind, "severity": notice.severity, **_message(notice)}
            for notice in without(source.notices, NoticeKind.TABLES)
        ],
        "event_id": source.event_id,
        "updated": _day(source.updated),
        "end_date": _day(source.end_date),
        "start_date_evidence": source.start_date_evidence,
        "rounds_evidence": source.rounds_evidence,
        "is_headed_final": source.is_headed_final,
        "regulations": source.regulations_text,
        "program": reading.program,
        "set_aside": list(reading.set_aside),
        "grades": reading.grades,
        "rosters": [[team, list(roster.items())] for team, roster in source.rosters.items()],
        "are_rosters_in_order": source.are_rosters_in_order,
        "usual_rules": source.usual_rules,
        "forfeits_known": source.forfeits_known,
        "rounds_are_matches": source.rounds_are_matches,
        "game_points_known": source.game_points_known,
    }


def _column(column: PublishedColumn, numbers: list[int]) -> Data:
    legend = column.legend
    return {
        "header": column.header,
        "values": _by_participant(column.values, numbers),
        "decimals": column.decimals,
        "legend": legend and [legend.text, list(legend.codes), legend.edition, legend.vague],
        "national": column.is_national,
    }


def _by_participant(values: Mapping[int, Number], numbers: list[int]) -> list[str | None]:
    """Values as a list in the participants' order, or an empty one if nobody has any."""
    return [_amount(values.get(number)) for number in numbers] if values else []


def _message(message: Message) -> Data:
    arguments = {name: _argument(value) for name, value in message.args.items()}
    return {"key": message.key, "args": arguments}


def _argument(value: object) -> object:
    """Write an argument of a message. An object such as a participant is written as its label."""
    if isinstance(value, Message):
        return _message(value)
    if isinstance(value, Fraction):
        return {"amount": _amount(value)}
    if hasattr(value, "label"):
        return _argument(value.label)
    if isinstance(value, list | tuple):
        return list(map(_argument, value))
    return value if value is None or isinstance(value, int) else str(value)


def _scoring(scoring: Scoring) -> Data:
    return {name: _amount(points) for name, points in asdict(scoring).items() if points is not None}


def _amount(value: Number | None) -> str | None:
    """A number as decimal text, which JSON keeps exactly."""
    if value is None:
        return None
    fraction = exact(value)
    return format(Decimal(fraction.numerator) / fraction.denominator, "f")


def _day(day: date | None) -> str | None:
    return day.isoformat() if day else None
