"""A what-if answer as JSON. Scripts depend on these keys: add, but never rename or remove."""

from __future__ import annotations

from collections.abc import Mapping

from tiewise.analysis.whatif.answer import (
    Chances,
    Condition,
    Guarantee,
    Need,
    Result,
    Scenario,
    WhatIf,
    in_full,
)
from tiewise.model.games import Game
from tiewise.render.media.json import Data, game_data, notices_data
from tiewise.render.standings.data import moves_data, settings_data
from tiewise.render.whatif.phrases import OWN_RESULTS
from tiewise.render.whatif.target import need_in_words


def whatif_data(whatif: WhatIf) -> Data:
    cases = [
        {
            "own": OWN_RESULTS[case.own],
            "best": case.best.place,
            "worst": case.worst.place,
            "bounds": [case.best.bound, case.worst.bound],
            "best_if": _scenario(case.best.witness),
            "worst_if": _scenario(case.worst.witness),
        }
        for case in whatif.cases
        if case.own
    ]
    other_results = [
        {
            **game_data(other.game),
            "round": other.game.round,
            "result": in_full(other.result).written,
            "own": OWN_RESULTS[other.own],
            "place": other.places.first,
            "last_place": other.places.last,
        }
        for other in whatif.other_results
    ]
    needs = [_need(whatif, need) for need in whatif.needs]
    return {
        **settings_data(whatif.standings),
        "number": whatif.number,
        "exact": whatif.exact,
        "best": whatif.best,
        "worst": whatif.worst,
        "bounds": whatif.bounds,
        "best_if": _scenario(whatif.best_if),
        "worst_if": _scenario(whatif.worst_if),
        "by_result": cases,
        "tiebreaks": whatif.standings.tiebreaks,
        "ranges": [
            {"code": each.tiebreak.code, "min": each.least, "max": each.most} for each in whatif.ranges
        ],
        "games_that_matter": list(map(game_data, whatif.games_that_matter)),
        "hopes": [{**_demand(whatif, hope.game, hope.wanted), "p": hope.p} for hope in whatif.hopes],
        "tiebreak_games": [
            {**game_data(game), "hope_for": hope_for, "tiebreaks": [each.code for each in tiebreaks]}
            for game, hope_for, tiebreaks in whatif.tiebreak_games
        ],
        "target": {"place": whatif.target, "by_result": needs} if whatif.target else None,
        "chances": _chances(whatif.chances) if whatif.chances else None,
        "later_rounds": whatif.later_rounds,
        "other_results": other_results,
        "moves": moves_data(whatif.moves),
        "notices": notices_data(whatif.notices),
    }


def _scenario(scenario: Scenario) -> list[Data]:
    return [{**game_data(game), "result": in_full(result).written} for game, result in scenario.items()]


def _condition(whatif: WhatIf, condition: Condition) -> list[Data]:
    return [_demand(whatif, game, allowed) for game, allowed in condition.items()]


def _demand(whatif: WhatIf, game: Game, allowed: frozenset[Result]) -> Data:
    results = [in_full(result).written for result in whatif.options[game] if result in allowed]
    return {**game_data(game), "results": results}


def _need(whatif: WhatIf, need: Need) -> Data:
    return {
        "own": OWN_RESULTS[need.own],
        "status": need.status,
        "playoff": need.playoff,
        "conditions": [_condition(whatif, condition) for condition in need.conditions],
        "guarantee": _guarantee(whatif, need.guarantee) if need.guarantee else None,
        "message": need_in_words(whatif, need),
    }


def _guarantee(whatif: WhatIf, guarantee: Guarantee) -> Data:
    any_of = [
        {"at_least": each.at_least, "of": _condition(whatif, each.demands)} for each in guarantee.combinations
    ]
    return {"unless": guarantee.unless, "any_of": any_of, "complete": guarantee.complete}


def _chances(chances: Chances) -> Data:
    return {
        "odds": chances.odds,
        "samples": chances.samples,
        "p": chances.p,
        "by_result": [
            {
                "own": OWN_RESULTS[each.own],
                "weight": each.weight,
                "p": each.p,
                "places": _places(each.places),
            }
            for each in chances.by_result
            if each.own
        ],
        "places": _places(chances.places),
    }


def _places(places: Mapping[int, float]) -> list[Data]:
    return [{"place": place, "p": p} for place, p in places.items()]
