import random
from itertools import product

import pytest

import tiewise
from tests.support import differential, events
from tests.support.events import OPPOSITE, from_cells
from tests.support.files import LAST_ROUND, RIVERSIDE, read, refused
from tiewise import Outcome
from tiewise.model.editions import EDITIONS

LISTS = ["BH/C1 BH SB", "DE BH/C1 WIN", "BH/C2 DE SB", "WIN DE", "SB/C1 BH/M1", "DE SB/C2 DE", "SB PTS"]


def finished(tournament, results):
    changes = {}
    for game, outcome in results.items():
        sides = (
            (game.white, game.white_index, outcome),
            (game.black, game.black_index, Outcome(OPPOSITE[outcome])),
        )
        changes |= {(n, at): tournament.result(n, at)._replace(outcome=own) for n, at, own in sides}
    return tournament.changed(changes)


def brute_force(tournament, number, **options):
    """Every scenario, with the row that a full ranking gives it."""
    games = tournament.open_games
    scenarios = [
        dict(zip(games, map(Outcome, codes), strict=True)) for codes in product("1=0", repeat=len(games))
    ]
    return [
        (scenario, tiewise.rank(finished(tournament, scenario), **options).row(number))
        for scenario in scenarios
    ]


def check_against_brute_force(event, chance, **options):
    tournament = read(event)
    number, target = chance.choice(list(event.rounds)), chance.randint(1, len(event.rounds) - 1)
    rows = brute_force(tournament, number, **options)
    target = chance.choice([target, chance.choice(rows)[1].place])
    answer = tiewise.whatif(tournament, number, target=target, **options)
    assert answer.exact
    assert (
        (answer.best, answer.worst)
        == answer.bounds
        == (min(r.place for _, r in rows), max(r.last_place for _, r in rows))
    )
    assert next(row.place for scenario, row in rows if scenario == answer.best_if) == answer.best
    assert next(row.last_place for scenario, row in rows if scenario == answer.worst_if) == answer.worst
    for tiebreak, least, most in answer.ranges:
        values = [row.values.get(tiebreak.code, row.points) for _, row in rows]
        assert (least, most) == ((None, None) if None in values else (min(values), max(values)))
    game = answer.own_game
    for case, need in zip(answer.cases, answer.needs, strict=True):
        own = [
            (s, r)
            for s, r in rows
            if not game or s[game] == (case.own if game.white == number else OPPOSITE[case.own])
        ]
        best, worst = min(row.place for _, row in own), max(row.last_place for _, row in own)
        assert (case.best.place, case.worst.place) == (best, worst)
        assert (need.status == "certain", need.status == "impossible") == (worst <= target, best > target)
        for condition in need.conditions:
            assert (
                max(
                    row.last_place
                    for s, row in own
                    if all(s[g] in allowed for g, allowed in condition.items())
                )
                <= target
            )


@pytest.mark.parametrize("seed", range(28))
def test_usual_lists_agree_with_brute_force(seed):
    chance = random.Random(seed)
    event = events.swiss(seed, chance.randint(7, 11), chance.randint(3, 5), 0.1).reopen(
        chance.randint(3, 5), seed
    )
    check_against_brute_force(
        event, chance, tiebreaks=LISTS[seed % len(LISTS)], rules=chance.choice(list(EDITIONS))
    )


@pytest.mark.parametrize("code", differential.INDIVIDUAL)
def test_every_code_agrees_with_brute_force(code):
    chance = random.Random(code)
    seed = chance.randrange(1000)
    if code[:2] in ("BH", "FB", "AO") or seed % 2:
        event = events.swiss(seed, 7, 4, 0.12, **chance.choice([{}, {"win": 3, "draw": 1}]))
    else:
        event = events.round_robin(seed, chance.randint(4, 5), chance.randint(1, 2))
    check_against_brute_force(
        event.reopen(4, seed), chance, tiebreaks=[code, "DE"], rules=chance.choice(list(EDITIONS))
    )


def test_out_of_time_nothing_is_claimed_that_is_not_proven():
    tournament = read(events.swiss(1, 60, 7).reopen())
    leader = tiewise.rank(tournament).rows[5].number
    full, cut_short = (
        tiewise.whatif(tournament, leader, target=3, time_limit=seconds) for seconds in (60, 0)
    )
    assert full.exact
    assert not cut_short.exact
    assert (
        cut_short.bounds[0]
        <= full.best
        <= cut_short.best
        <= cut_short.worst
        <= full.worst
        <= cut_short.bounds[1]
    )
    assert {need.status for need in cut_short.needs} <= {"unknown", "possible"}


def test_twelve_open_games_are_exact_whatever_the_time_limit():
    assert tiewise.whatif(read(events.swiss(2, 24, 5, 0).reopen()), 3, time_limit=0).exact


def test_replaying_the_last_round_is_asking_before_it():
    replayed, live = (
        tiewise.whatif(tiewise.read(RIVERSIDE), 7, replay=True),
        tiewise.whatif(tiewise.read(LAST_ROUND), 7),
    )
    assert replayed[:5] == live[:5]
    assert tiewise.whatif(tiewise.read(RIVERSIDE), 7).bounds == (5, 5)


def test_an_assumption_fixes_or_changes_a_result():
    tournament = read(
        from_cells("2w1 3b1\n1b0 4w\n4w= 1w0\n3b= 2b", names={2: "Lee-Smith, Ann", 4: "Roy, Max"})
    )
    assert tiewise.whatif(tournament, 2, assume=["Lee-Smith-Roy=1-0"]).bounds == (2, 2)
    changed = tiewise.whatif(tournament, 3, assume=["3-1=1-0", "4-2=0-1"])
    assert (changed.best, changed.moves[0].number) == (1, 3)
    assert refused(tiewise.whatif, tournament, 1, assume=["1-4=1-0"]).key == "error.assume_game"
    assert refused(tiewise.whatif, tournament, 1, assume=["1-2=2-0"]).key == "error.assume"


def test_a_round_robins_remaining_games_are_known_before_they_are_paired():
    answer = tiewise.whatif(read(from_cells("4w1\n3w1\n2b0\n1b0", round_robin=True, scheduled=3)), 4)
    assert (len(answer.best_if), answer.best) == (4, 1)
