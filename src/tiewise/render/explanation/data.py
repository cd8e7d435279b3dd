"""An explanation, and the calculator's answer, as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tiewise.render.explanation.own_number import check_sentence
from tiewise.render.media.json import SCHEMA, Data, game_data, notices_data
from tiewise.render.standings.data import moves_data, settings_data

if TYPE_CHECKING:
    from tiewise.analysis.breakdown import Account
    from tiewise.analysis.calc import Calculation
    from tiewise.analysis.explain import Explanation


def explanation_data(explanation: Explanation) -> Data:
    return {
        **settings_data(explanation.standings),
        **_participant(explanation),
        **_own_number(explanation),
        "against": _participant(explanation.against) if explanation.against else None,
        "moves": moves_data(explanation.standings.moves),
        "notices": notices_data(explanation.standings.notices),
    }


def calculation_data(calculation: Calculation) -> Data:
    return {
        "schema": SCHEMA,
        "rules": calculation.rules,
        "points": calculation.points,
        "tiebreaks": list(map(account_data, calculation.tiebreaks)),
        "notices": notices_data(calculation.notices),
    }


def account_data(account: Account) -> Data:
    """One tie-break's value with its terms."""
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


def _own_number(explanation: Explanation) -> Data:
    """The key `own_number`, where a player's values in a ranking are checked by their opponents."""
    if explanation.own_number is None:
        return {}
    checks = [
        {
            **account_data(check.account),
            "rules": check.account.rules.edition,
            "column": check.column.header if check.column else None,
            "published": check.printed,
            "agreement": check.agreement,
            "message": check_sentence(check),
        }
        for check in explanation.own_number.checks
    ]
    return {"own_number": {"checks": checks, "notices": notices_data(explanation.own_number.notices)}}


def _participant(explanation: Explanation) -> Data:
    return {
        "number": explanation.number,
        "name": explanation.standings.row(explanation.number).name,
        "place": explanation.place,
        "last_place": explanation.last_place,
        "published_place": explanation.standings.published.places.get(explanation.number),
        "overall_place": explanation.overall_place,
        "categories": [each._asdict() for each in explanation.categories],
        "points": explanation.points,
        "tiebreaks": [
            {**account_data(account), "reached": account.reached, "steps": _steps(account)}
            for account in explanation.tiebreaks
        ],
        "versus": [{"number": rival.number, "decided_by": rival.decided_by} for rival in explanation.versus],
        "open_games": list(map(game_data, explanation.open_games)),
    }


def _steps(account: Account) -> list[Data]:
    """The small tables of a group tie-break."""
    steps = []
    for table in account.tables:
        totals = {line.participant.number: line.total for line in table.lines}
        lines = [{"number": number, "points": totals[number]} for part in table.parts for number in part]
        steps.append({"kind": table.kind, "score": table.score, "table": lines, "order": table.parts})
    return steps
