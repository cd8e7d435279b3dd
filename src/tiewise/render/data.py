"""Results as JSON. Scripts depend on these keys: add, but never rename or remove."""

from __future__ import annotations

import json
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from tiewise.render.reading import reading_lines
from tiewise.wording import say

if TYPE_CHECKING:
    from tiewise.analysis.accounts import Account
    from tiewise.analysis.audit.check import Audit, ColumnCheck
    from tiewise.analysis.calc import Calculation
    from tiewise.analysis.explain import Explanation
    from tiewise.analysis.standings import Move, Standing, Standings
    from tiewise.model.errors import TiewiseError
    from tiewise.model.games import Game
    from tiewise.model.notices import Notice
    from tiewise.model.participant import Participant
    from tiewise.model.tournament import Tournament
    from tiewise.render.crosstable import Printout
    from tiewise.render.glossary import Entry
    from tiewise.render.note import Note
    from tiewise.render.words import Keyword

Data = dict[str, Any]
SCHEMA = 1


def plain_number(value: Fraction) -> int | float:
    numerator, denominator = value.as_integer_ratio()
    return numerator if denominator == 1 else numerator / denominator


def json_text(data: Data, lang: str) -> str:
    def plain(value: object) -> object:
        return plain_number(value) if type(value) is Fraction else say(value, lang)

    return json.dumps(data, default=plain, ensure_ascii=False, check_circular=False) + "\n"


def json_bytes(data: Data, lang: str) -> bytes:
    return json_text(data, lang).encode(errors="replace")


def error_data(error: TiewiseError, lang: str) -> Data:
    return {"error": {"key": error.key, "message": error.text(lang)}}


def notices_data(notices: Iterable[Notice]) -> list[Data]:
    return [{"key": notice.key, "message": notice} for notice in notices]


def settings_data(standings: Standings) -> Data:
    settings = standings.settings
    by_name = {
        "tiebreaks": settings.order,
        "rules": settings.rules,
        "system": settings.system,
        "round": settings.round,
        "unrated": settings.unrated,
    }
    return {
        "schema": SCHEMA,
        "tournament": standings.tournament.name,
        "rules": standings.rules,
        "rule_changes": settings.rules.value.departures(),
        "system": standings.system,
        "round": standings.round,
        "provisional": standings.provisional,
        "corrected": standings.corrected,
        "category": standings.category,
        "origins": {name: setting.origin for name, setting in by_name.items() if setting},
        **_reading(standings.tournament),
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
    unplaced = (*standings.excluded, *standings.annulled)
    return [
        *(_row(standings, row) for row in standings),
        *(_unplaced_row(standings, each) for each in unplaced),
    ]


def _row(standings: Standings, row: Standing) -> Data:
    return {
        **row._asdict(),
        "overall_place": standings.overall[row.number].first,
        "published_place": standings.published_places.get(row.number),
        "withdrawn": row.number in standings.withdrawn,
        "excluded": False,
    }


def _unplaced_row(standings: Standings, participant: Participant) -> Data:
    is_annulled = participant.number not in standings.tournament.by_number
    return {
        **dict.fromkeys(("place", "last_place", "overall_place", "decided_by", "published_place")),
        "number": participant.number,
        "name": participant.name,
        "points": 0 if is_annulled else standings.points_of(participant.number),
        "values": dict.fromkeys(standings.columns),
        "withdrawn": is_annulled or participant.number in standings.withdrawn,
        "excluded": not is_annulled,
    }


def crosstable_data(printout: Printout) -> Data:
    standings, data = printout.standings, standings_data(printout.standings)
    event = standings.settings.event_with_all_games
    for row in data["standings"]:
        participant = event.tournament.by_number[row["number"]]
        row["rating"] = participant.rating
        if printout.birth_years:
            row["born"] = participant.born
        if printout.games:
            row["games"] = [
                {
                    "round": event.tournament.round_at(position),
                    "opponent": result.opponent,
                    "colour": result.colour,
                    "result": result.outcome,
                    "game_points": event.tournament.game_points(result) if event.tournament.teams else None,
                }
                for position, result in enumerate(event.results[participant.number])
            ]
    return data


def _account(account: Account) -> Data:
    terms = [
        {
            "round": term.round,
            "opponent": term.opponent,
            "value": term.value,
            "cut": term.cut,
            "articles": term.articles,
            "official": term.official,
            "adjusted": term.basis,
            "dummy": term.dummy is not None,
        }
        for term in account.terms
    ]
    return {"code": account.code, "value": account.value, "terms": terms}


def _steps(account: Account) -> list[Data]:
    steps = []
    for table in account.tables:
        totals = {line.participant.number: line.total for line in table.lines}
        lines = [{"number": number, "points": totals[number]} for part in table.parts for number in part]
        steps.append({"kind": table.kind, "score": table.score, "table": lines, "order": table.parts})
    return steps


def _participant(explanation: Explanation) -> Data:
    return {
        "number": explanation.number,
        "name": explanation.standings.row(explanation.number).name,
        "place": explanation.place,
        "last_place": explanation.last_place,
        "published_place": explanation.standings.published_places.get(explanation.number),
        "overall_place": explanation.overall_place,
        "categories": [each._asdict() for each in explanation.categories],
        "points": explanation.points,
        "tiebreaks": [
            {**_account(a), "reached": a.reached, "steps": _steps(a)} for a in explanation.tiebreaks
        ],
        "versus": [{"number": rival.number, "decided_by": rival.decided_by} for rival in explanation.versus],
        "open_games": list(map(game_data, explanation.open_games)),
    }


def explanation_data(explanation: Explanation) -> Data:
    return {
        **settings_data(explanation.standings),
        **_participant(explanation),
        "against": _participant(explanation.against) if explanation.against else None,
        "moves": moves_data(explanation.standings.moves),
        "notices": notices_data(explanation.standings.notices),
    }


def calculation_data(calculation: Calculation) -> Data:
    return {
        "schema": SCHEMA,
        "rules": calculation.rules,
        "points": calculation.points,
        "tiebreaks": list(map(_account, calculation.tiebreaks)),
        "notices": notices_data(calculation.notices),
    }


def glossary_data(entries: list[Entry], terms: Iterable[Keyword]) -> Data:
    return {
        "schema": SCHEMA,
        "terms": [{"key": term, "name": term.heading, "description": term.meaning} for term in terms],
        "tiebreaks": [
            {
                "code": entry.tiebreak.code,
                "name": entry.tiebreak.label,
                "rules": entry.example.rules.edition,
                "article": entry.example.article.number,
                "description": entry.tiebreak.meaning,
                "options": [written for option in entry.options for written in option.written.split()],
                "example": _account(entry.example),
            }
            for entry in entries
        ],
    }


def moves_data(moves: list[Move]) -> list[Data]:
    return [{"number": move.number, "from": move.before.place, "to": move.after.place} for move in moves]


def _column(column: ColumnCheck) -> Data:
    judged = column.fit.tiebreak
    return {
        "header": column.header,
        "code": column.code,
        "rules": column.rules,
        "matched": column.matched,
        "total": column.total,
        "checked": not column.fit.unchecked,
        "rule_changes": judged.rules.departures() if judged and judged.rules else {},
        "also_fits": [
            {"code": other.code, "rules": other.rules.edition}
            for other in column.fit.also_fits
            if other.rules
        ],
    }


def audit_data(audit: Audit, note: Note | None = None) -> Data:
    from tiewise.render.headline import verdict_line

    return {
        **settings_data(audit.due),
        "verdict": audit.verdict,
        "message": verdict_line(audit),
        "complete": audit.complete,
        "unchecked": audit.doubts,
        "changed": audit.changed,
        "tiebreaks": audit.standings.tiebreaks,
        "columns": list(map(_column, audit.columns)),
        "findings": [finding._asdict() for finding in audit.findings],
        "moves": moves_data(audit.moves),
        "note": note if note and note.lines else None,
        "note_effect": {"kind": note.effect, "message": note.warning} if note else None,
        "notices": notices_data(audit.notices),
    }


def game_data(game: Game) -> Data:
    return {"white": game.white, "black": game.black}
