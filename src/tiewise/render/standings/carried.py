"""The settings that an export carries, so that it ranks the same when it is read back.

They are what a ranking depends on and the format has no place for, written as lines of a regulations file:
the comments of a TRF, or the small print under a table.
"""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import asdict

from tiewise.analysis.standings import Standings
from tiewise.model.choices import UNPLAYED_CHOICES
from tiewise.model.editions import LATEST, Edition, edition_on
from tiewise.model.results import Number, Scoring, exact
from tiewise.readers.carried import MARK, SEPARATOR
from tiewise.render.media.json import plain_number
from tiewise.rules.codes import spell
from tiewise.rules.points import POINTS

# A key of the regulations, and its value.
_Statement = tuple[str, object]
# A reader keeps 300 characters of a cell.
_FOOTER_WIDTH = 200


def trf_comments(standings: Standings) -> list[str]:
    """The settings for which a TRF has no record, one a line."""
    tournament, statements = standings.tournament, list[_Statement]()
    # A guessed date is not exported, so it cannot choose the rules again.
    start = None if tournament.source.guesses_start_date else tournament.start_date
    if (
        standings.rules != (edition_on(start) if start else LATEST)
        or tournament.source.usual_rules is Edition.LICHESS
    ):
        statements.append(("rules", standings.rules))
    if standings.round > tournament.started_rounds:
        statements.append(("round", standings.round))
    if standings.settings.event.round_robin and standings.settings.event.primary == "GP":
        statements.append(("primary", "GP"))
    for name, points in standings.settings.regulations.match_scoring.items():
        statements.append((f"match_scoring.{name}", _number(points)))
    if withdrawn := standings.settings.regulations.withdrawn:
        statements.append(("withdrawn", withdrawn))
    statements += _of_any_export(standings, {number: number for number in tournament.by_number})
    return [f"{key} = {_toml(value)}" for key, value in statements]


def table_footer(standings: Standings, numbers: Mapping[int, int]) -> list[str]:
    """The lines of small print under a crosstable.

    `numbers` maps each participant's number to the one that they will have when the table is read.
    """
    statements = [
        *_of_a_table(standings),
        *_penalties(standings, numbers),
        *_of_any_export(standings, numbers),
    ]
    text = f"{SEPARATOR} ".join(f"{key}={_toml(value)}" for key, value in statements)
    return [f"{MARK}{line}" for line in textwrap.wrap(text, _FOOTER_WIDTH, break_on_hyphens=False)]


def _of_a_table(standings: Standings) -> Iterator[_Statement]:
    """The settings that a TRF has in its records, and a table must spell out."""
    tournament, settings = standings.tournament, standings.settings
    yield "rules", standings.rules
    if not settings.event.is_arena:
        yield "system", standings.system
    listed = standings.ranked.order[1:] if standings.ranked.order[0] == POINTS else standings.ranked.order
    if all(tiebreak.is_identified for tiebreak in listed):
        yield "tiebreaks", " ".join(map(spell, listed or [POINTS]))
    if settings.unrated:
        yield "unrated", settings.unrated.value
    if settings.withdrawals:
        yield "withdrawn", settings.withdrawals.treatment.value
    if tournament.scoring.table() != Scoring().table():
        yield "scoring", _scale(tournament.scoring)
    if tournament.match_format:
        yield "primary", tournament.match_format.primary
        yield "match_scoring", _scale(tournament.match_format.match_scoring)


def _penalties(standings: Standings, numbers: Mapping[int, int]) -> Iterator[_Statement]:
    """The penalties and bonuses given up to the round of the standings."""
    by_key: dict[str, list[dict[str, object]]] = {}
    for participant in standings.tournament.participants:
        for change in participant.adjustments:
            entry: dict[str, object] = {
                "player": numbers[participant.number],
                "points": abs(_number(change.points)),
                "game_points": abs(_number(change.game_points)) or None,
                "round": change.round,
            }
            if (change.round or 0) <= standings.round:
                key = "bonus" if change.points + change.game_points > 0 else "penalty"
                by_key.setdefault(key, []).append(entry)
    yield from by_key.items()


def _of_any_export(standings: Standings, numbers: Mapping[int, int]) -> Iterator[_Statement]:
    """The settings that neither a TRF nor a table has a place for."""
    settings, regulations = standings.settings, standings.settings.regulations
    for name, choice in settings.rules.value.departures().items():
        yield f"{'unplayed' if name in UNPLAYED_CHOICES else 'switches'}.{name}", choice
    if not regulations.fide_rated:
        yield "fide_rated", False
    if regulations.ties:
        yield "ties.end", regulations.ties
    if regulations.lots:
        yield "ties.lots", [numbers[number] for number in regulations.lots]
    if standings.excluded:
        yield "excluded", [numbers[participant.number] for participant in standings.excluded]
    playoffs = [
        {
            "places": f"{playoff.first}-{playoff.last}",
            "after": playoff.after,
            "result": [[numbers[number] for number in part] for part in playoff.result],
        }
        for playoff in regulations.playoffs
    ]
    if playoffs:
        yield "playoff", playoffs


def _number(points: Number) -> int | float:
    return plain_number(exact(points))


def _scale(scoring: Scoring) -> dict[str, object]:
    return {name: _number(points) for name, points in asdict(scoring).items() if points is not None}


def _toml(value: object) -> str:
    if isinstance(value, dict):
        entries = [f"{key} = {_toml(each)}" for key, each in value.items() if each is not None]
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    # Strings, numbers and truth values are written alike in TOML and in JSON.
    return json.dumps(value)
