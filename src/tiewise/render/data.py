"""Results as JSON. Scripts depend on these keys: add, but never rename or remove."""

from __future__ import annotations

import json
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from tiewise.model.results import Outcome
from tiewise.wording import Message, say

if TYPE_CHECKING:
    from tiewise.analysis.accounts import Account
    from tiewise.analysis.audit import Audit
    from tiewise.analysis.calc import Calculation
    from tiewise.analysis.explain import Explanation
    from tiewise.analysis.standings import Move, Standings
    from tiewise.analysis.whatif import WhatIf
    from tiewise.analysis.whatif.scenarios import Scenario
    from tiewise.model.errors import TiewiseError
    from tiewise.model.tournament import Game
    from tiewise.render.glossary import Entry
    from tiewise.render.note import Note

Data = dict[str, Any]
SCHEMA = 1
RESULT_CODES = {Outcome.WIN: "1-0", Outcome.DRAW: "1/2", Outcome.LOSS: "0-1"}


def to_json(data: Data, lang: str) -> bytes:
    def plain(value: object) -> object:
        if type(value) is Fraction:
            numerator, denominator = value.as_integer_ratio()
            return numerator if denominator == 1 else numerator / denominator
        return say(value, lang)

    return (
        json.dumps(data, default=plain, ensure_ascii=False, check_circular=False).encode(errors="replace")
        + b"\n"
    )


def error_data(error: TiewiseError, lang: str) -> Data:
    return {"error": {"key": error.key, "message": error.text(lang)}}


def notices_data(notices: Iterable[Message]) -> list[Data]:
    return [{"key": notice.key, "message": notice} for notice in notices]


def _settings(standings: Standings) -> Data:
    return {
        "schema": SCHEMA,
        "tournament": standings.tournament.name,
        "rules": standings.rules,
        "rule_changes": standings.field.rules.departures(),
        "system": standings.system,
        "round": standings.round,
        "provisional": standings.provisional,
        "origins": {name: origin.kind for name, origin in standings.settings.origins.items()},
    }


def standings_data(standings: Standings) -> Data:
    return {
        **_settings(standings),
        "tiebreaks": standings.tiebreaks,
        "standings": [row._asdict() for row in standings],
        "notices": notices_data(standings.notices),
    }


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
    return [
        {
            "kind": step.kind,
            "score": step.score,
            "table": [
                {"number": number, "points": Fraction(step.scores[number], step.unit)}
                for number in step.members
            ],
            "order": step.parts,
        }
        for step in (account.split.steps if account.split else ())
        if account.number in step.scores
    ]


def _participant(explanation: Explanation) -> Data:
    return {
        "number": explanation.number,
        "name": explanation.standings.row(explanation.number).name,
        "place": explanation.place,
        "last_place": explanation.last_place,
        "points": explanation.points,
        "tiebreaks": [
            {**_account(a), "reached": a.reached, "steps": _steps(a)} for a in explanation.tiebreaks
        ],
        "versus": [{"number": rival.number, "decided_by": rival.decided_by} for rival in explanation.versus],
        "open_games": list(map(_game, explanation.open_games)),
    }


def explanation_data(explanation: Explanation) -> Data:
    return {
        **_settings(explanation.standings),
        **_participant(explanation),
        "against": _participant(explanation.against) if explanation.against else None,
        "notices": notices_data(explanation.standings.notices),
    }


def calculation_data(calculation: Calculation) -> Data:
    accounts = list(map(_account, calculation.tiebreaks))
    for account in accounts:
        for term in account["terms"]:
            term["opponent"] = None  # a card names nobody
    return {
        "schema": SCHEMA,
        "rules": calculation.basis.field.rules.edition,
        "points": calculation.points,
        "tiebreaks": accounts,
        "notices": notices_data(calculation.notices),
    }


def glossary_data(entries: list[Entry]) -> Data:
    return {
        "schema": SCHEMA,
        "tiebreaks": [
            {
                "code": entry.tiebreak.code,
                "name": entry.tiebreak.label,
                "article": entry.article,
                "description": entry.meaning,
                "options": " ".join(entry.options).split(),
                "example": _account(entry.example),
            }
            for entry in entries
        ],
    }


def _moves(moves: list[Move]) -> list[Data]:
    return [{"number": move.number, "from": move.before.place, "to": move.after.place} for move in moves]


def audit_data(audit: Audit, lang: str, note: Note | None = None) -> Data:
    from tiewise.render.audit import verdict_line

    columns = [
        {
            "header": column.header,
            "code": column.code,
            "rules": column.rules,
            "matched": column.matched,
            "total": column.total,
            "checked": not column.fit.unchecked,
            "rule_changes": judged.rules.departures()
            if (judged := column.fit.tiebreak) and judged.rules
            else {},
            "also_fits": [
                {"code": other.code, "rules": other.rules.edition}
                for other in column.fit.equal
                if other.rules and not other.rules.departures() and not other.forfeits
            ],
        }
        for column in audit.columns
    ]
    return {
        **_settings(audit.due),
        "verdict": audit.verdict,
        "message": verdict_line(audit),
        "complete": audit.complete,
        "tiebreaks": audit.standings.tiebreaks,
        "columns": columns,
        "findings": [finding._asdict() for finding in audit.findings],
        "moves": _moves(audit.moves),
        "note": note.text(lang) if note and note.lines else None,
        "notices": notices_data(audit.notices),
    }


def _game(game: Game) -> Data:
    return {"white": game.white, "black": game.black}


def _scenario(scenario: Scenario) -> list[Data]:
    return [{**_game(game), "result": RESULT_CODES[outcome]} for game, outcome in scenario.items()]


def whatif_data(whatif: WhatIf) -> Data:
    from tiewise.render.whatif import OWN_RESULTS, need_line

    needs = [
        {
            "own": OWN_RESULTS[need.own] if need.own else None,
            "status": need.status,
            "conditions": [
                [
                    {**_game(game), "results": [c for r, c in RESULT_CODES.items() if r in allowed]}
                    for game, allowed in condition.items()
                ]
                for condition in need.conditions
            ],
            "message": need_line(whatif, need),
        }
        for need in whatif.needs
    ]
    return {
        **_settings(whatif.standings),
        "number": whatif.number,
        "exact": whatif.exact,
        "best": whatif.best,
        "worst": whatif.worst,
        "bounds": whatif.bounds,
        "best_if": _scenario(whatif.best_if),
        "worst_if": _scenario(whatif.worst_if),
        "by_result": [
            {
                "own": OWN_RESULTS[own],
                "best": best.place,
                "worst": worst.place,
                "bounds": [best.bound, worst.bound],
                "best_if": _scenario(best.witness),
                "worst_if": _scenario(worst.witness),
            }
            for own, best, worst in whatif.cases
            if own
        ],
        "tiebreaks": whatif.standings.tiebreaks,
        "ranges": [
            {"code": tiebreak.code, "min": least, "max": most} for tiebreak, least, most in whatif.ranges
        ],
        "games_that_matter": list(map(_game, whatif.games_that_matter)),
        "target": {"place": whatif.target, "by_result": needs} if whatif.target else None,
        "moves": _moves(whatif.moves),
        "notices": notices_data(
            [Message("whatif.no_forfeits"), *_this_round(whatif), *whatif.standings.settings.notices]
        ),
    }


def _this_round(whatif: WhatIf) -> list[Message]:
    event = whatif.standings.field.event
    return [Message("whatif.this_round", round=event.rounds)] if event.rounds < event.scheduled else []
