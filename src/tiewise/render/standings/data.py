"""The standings as JSON. Scripts depend on these keys: add, but never rename or remove."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tiewise.render.media.json import SCHEMA, Data, notices_data
from tiewise.render.standings.premises import premises_of
from tiewise.render.standings.reading import reading_lines

if TYPE_CHECKING:
    from tiewise.analysis.standings import Move, Standings
    from tiewise.model.participant import Participant
    from tiewise.model.tournament import Tournament


def settings_data(standings: Standings) -> Data:
    """The keys that every answer about an event starts with: what it was computed with, and why."""
    settings = standings.settings
    by_name = {
        "tiebreaks": settings.order,
        "rules": settings.rules,
        "system": settings.system,
        "round": settings.round,
        "unrated": settings.unrated,
    }
    data = {
        "schema": SCHEMA,
        "tournament": standings.tournament.name,
        "recomputed": standings.recomputed,
        "rules": standings.rules,
        "rule_changes": settings.rules.value.departures(),
        "system": standings.system,
        "round": standings.round,
        "provisional": standings.provisional,
        "final": standings.final,
        "corrected": standings.corrected,
        "category": standings.category,
        "premises": premises_of(standings),
        "origins": {name: setting.origin for name, setting in by_name.items() if setting},
        **_reading(standings.tournament),
    }
    return data if standings.recomputed else data | _of_a_ranking(standings)


def _of_a_ranking(standings: Standings) -> Data:
    """A ranking without games is computed with no rules, and has a system and a round only if it says so."""
    system = standings.settings.system
    return {
        "rules": None,
        "rule_changes": {},
        "system": None if system.is_guessed else system.value,
        "round": standings.round or None,
        "origins": {"tiebreaks": standings.settings.order.origin},
    }


def _reading(tournament: Tournament) -> Data:
    reading, ratings = tournament.source.reading, tournament.source.ratings
    if reading is None:
        return {"tables": [], "reading": None}
    return {
        "tables": reading.tables,
        "reading": {
            "program": reading.program or None,
            "table": reading.table,
            "set_aside": reading.set_aside,
            "ratings": [column.heading for column in ratings],
            "encoding": reading.code_page,
            "message": reading_lines(tournament)[0],
        },
    }


def standings_data(standings: Standings) -> Data:
    return {
        **settings_data(standings),
        "tiebreaks": standings.tiebreaks,
        "standings": standings_rows(standings),
        "moves": moves_data(standings.moves),
        "notices": notices_data(standings.notices),
    }


def standings_rows(standings: Standings) -> list[Data]:
    """Everybody's row: those with a place, then the excluded, then those whose games are annulled."""
    overall, published = standings.ranked.overall.spans, standings.published.places
    withdrawn = standings.withdrawn
    rows = [
        {
            "place": row.place,
            "last_place": row.last_place,
            "number": row.number,
            "name": row.name,
            "points": row.points,
            "values": row.values,
            "decided_by": row.decided_by,
            "overall_place": overall[row.number].first,
            "published_place": published.get(row.number),
            "withdrawn": row.number in withdrawn,
            "excluded": False,
        }
        for row in standings
    ]
    return [*rows, *(_unplaced_row(standings, each) for each in (*standings.excluded, *standings.annulled))]


def _unplaced_row(standings: Standings, participant: Participant) -> Data:
    is_annulled = participant.number not in standings.tournament.by_number
    return {
        **dict.fromkeys(("place", "last_place", "overall_place", "decided_by", "published_place")),
        "number": participant.number,
        "name": participant.name,
        "points": 0 if is_annulled else standings.ranked.points_of(participant.number),
        "values": dict.fromkeys(standings.columns),
        "withdrawn": is_annulled or participant.number in standings.withdrawn,
        "excluded": not is_annulled,
    }


def moves_data(moves: list[Move]) -> list[Data]:
    return [{"number": move.number, "from": move.before.place, "to": move.after.place} for move in moves]
