"""Holds a what-if answer to the full ranking of every way that the open games can end."""

from collections import Counter
from itertools import product
from math import prod

import pytest

import tiewise
from tests.support.files import read
from tiewise import Outcome


def _ways(tournament):
    """Each result as it is written, and its chance where every game is a third each."""
    if not tournament.teams:
        return dict.fromkeys(map(Outcome, "1=0"), 1 / 3)
    boards = tournament.teams.boards
    scores = Counter(map(sum, product((1, 0.5, 0), repeat=boards)))
    return {f"{score:g}-{boards - score:g}": count / 3**boards for score, count in scores.items()}


def _written(result):
    return getattr(result, "written", result)


def every_table(tournament, **options):
    """Every scenario, with the table that a full ranking gives it and its chance at equal odds."""
    games, ways = tournament.open_games, _ways(tournament)
    for results in product(ways, repeat=len(games)):
        scenario, finished = dict(zip(games, results, strict=True)), tournament
        for game, result in scenario.items():
            finished = finished.with_result(game, result)
        yield scenario, tiewise.rank(finished, **options), prod(map(ways.get, results))


def brute_force(tournament, number, **options):
    """The same with one participant's row in place of the table."""
    return [(scenario, table.row(number), p) for scenario, table, p in every_table(tournament, **options)]


def _holding(scenario, condition):
    return sum(scenario[game] in map(_written, allowed) for game, allowed in condition.items())


def check_against_brute_force(event, chance, **options):
    tournament = event if isinstance(event, tiewise.Tournament) else read(event)
    placed = [row.number for row in tiewise.rank(tournament, **options)]
    number, target = chance.choice(sorted(placed)), chance.randint(1, len(placed) - 1)
    rows = brute_force(tournament, number, **options)
    target = chance.choice([target, chance.choice(rows)[1].place])
    answer = tiewise.whatif(tournament, number, target=target, odds="equal", **options)
    assert answer.exact
    best, worst = min(row.place for _, row, _ in rows), max(row.last_place for _, row, _ in rows)
    assert (answer.best, answer.worst) == answer.bounds == (best, worst)
    by_scenario = {tuple(scenario.values()): row for scenario, row, _ in rows}
    assert by_scenario[tuple(_written(answer.best_if[game]) for game in tournament.open_games)].place == best
    assert (
        by_scenario[tuple(_written(answer.worst_if[game]) for game in tournament.open_games)].last_place
        == worst
    )
    for tiebreak, least, most in answer.ranges:
        values = [row.values.get(tiebreak.code, row.points) for _, row, _ in rows]
        assert (least, most) == ((None, None) if None in values else (min(values), max(values)))
    if "NEW" not in answer.standings.tiebreaks:  # which a test registers without any words for it
        assert all(
            tiewise.to_text(answer, lang, full=True) and tiewise.to_json(answer, lang)
            for lang in ("en", "ru")
        )
    if not tournament.open_games:
        return
    _check_chances(answer.chances, rows, target, answer.chances.samples)
    _check_hopes(answer, rows, target)
    for case, need, estimate in zip(answer.cases, answer.needs, answer.chances.by_result, strict=True):
        own = [each for each in rows if _own_outcome(tournament, answer, each[0]) == case.own]
        best, worst = min(row.place for _, row, _ in own), max(row.last_place for _, row, _ in own)
        assert (case.best.place, case.worst.place) == (best, worst)
        assert (need.status == "certain", need.status == "impossible") == (worst <= target, best > target)
        _check_chances(estimate, own, target, answer.chances.samples)
        _check_conditions(need, own, target)


def _own_outcome(tournament, answer, scenario):
    if game := answer.own_game:
        result = tournament.result_written_as(scenario[game])
        return result.white if game.white == answer.number else result.black
    return None


def _check_chances(estimate, rows, target, samples):
    whole, places = sum(weight for *_, weight in rows), Counter()
    for _, row, weight in rows:
        places[row.last_place] += weight / whole
    margin = 0.011 if samples else 1e-9
    assert {place: estimate.places.get(place, 0) for place in places} == pytest.approx(places, abs=margin)
    assert estimate.p == pytest.approx(sum(p for place, p in places.items() if place <= target), abs=margin)
    assert (estimate.p == 1, estimate.p == 0) == (max(places) <= target, min(places) > target)


def _check_hopes(answer, rows, target):
    """Law 6: no result that is hoped for lowers the chance, and each hope brings the chance that it says."""

    def chance(game=None, results=()):
        kept = [each for each in rows if game is None or each[0][game] in map(_written, results)]
        return sum(p for _, row, p in kept if row.last_place <= target) / sum(p for *_, p in kept)

    assert len({hope.game for hope in answer.hopes}) == len(answer.hopes)
    for hope in answer.hopes:
        assert all(chance(hope.game, [result]) >= chance() - 1e-9 for result in hope.wanted)
        margin = 0.02 if answer.chances.samples else 1e-9
        assert hope.p == pytest.approx(chance(hope.game, hope.wanted), abs=margin)
    if not answer.chances.samples:
        others = [game for game in rows[0][0] if answer.number not in (game.white, game.black)]
        helpful = [
            game
            for game in others
            if any(chance(game, [result]) > chance() + 1e-9 for result in answer.options[game])
        ]
        assert set(helpful) <= {hope.game for hope in answer.hopes}


def _check_conditions(need, rows, target):
    for scenario, row, _ in rows:
        is_reached = row.last_place <= target
        assert is_reached or all(_holding(scenario, each) < len(each) for each in need.conditions)
        if guarantee := need.guarantee:
            holds = any(
                _holding(scenario, demands) >= at_least for demands, at_least in guarantee.combinations
            )
            is_promised = holds != guarantee.unless
            assert is_reached if is_promised else not (is_reached and guarantee.complete)
