"""The contenders for a place are those whom some way of ending the open games gives it."""

import json
import random

import pytest

import tiewise
from tests.support import events, team_events
from tests.support.events import from_cells
from tests.support.files import LAST_ROUND, RIVERSIDE, read, refused, regulations, words
from tests.support.whatif import every_table

LISTS = ["BH/C1 BH SB", "DE BH/C1 WIN", "WIN DE", "SB PTS", "WIN"]


def check_against_brute_force(tournament, target, **options):
    tables = list(every_table(tournament, **options))
    race = tiewise.contenders(tournament, target=target, odds="equal", **options)
    rows = {row.number: [(table.row(row.number), p) for _, table, p in tables] for row in tables[0][1]}
    expected = {
        number: (min(row.place for row, _ in own), max(row.last_place for row, _ in own))
        for number, own in rows.items()
        if any(row.place <= target for row, _ in own)
    }
    assert {each.number: (each.best, each.worst) for each in race} == expected
    margin = 0.011 if race.samples else 1e-9
    for each in race:
        own = rows[each.number]
        assert each.exact
        assert each.p == pytest.approx(sum(p for row, p in own if row.last_place <= target), abs=margin)
        shared = sum(p for row, p in own if row.place <= target < row.last_place)
        assert each.p_shared == pytest.approx(shared, abs=margin)
        assert (each.p == 1) == (each.worst <= target)
    assert [each.p for each in race] == sorted((each.p for each in race), reverse=True)
    assert all(words(race, lang) and tiewise.to_json(race, lang) for lang in ("en", "ru"))


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("seed", range(20))
def test_a_swiss_agrees_with_brute_force(seed, by_either_method):
    chance = random.Random(seed)
    event = events.swiss(seed, chance.randint(7, 12), chance.randint(3, 5), 0.1).reopen(4, seed)
    check_against_brute_force(read(event), chance.randint(1, 4), tiebreaks=LISTS[seed % len(LISTS)])


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("seed", range(6))
def test_a_category_and_a_playoff_agree_with_brute_force(seed, by_either_method):
    rules = regulations('[[playoff]]\nplaces = "1"\n[[category]]\nname = "Odd"\nplayers = [1, 3, 5, 7, 9]')
    tournament = read(events.swiss(seed, 10, 4, 0.05).reopen(4, seed))
    check_against_brute_force(
        tournament, 1 + seed % 2, regulations=rules, category="Odd" if seed % 3 else None
    )


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("seed", range(4))
def test_teams_agree_with_brute_force(seed, by_either_method):
    tournament = read(team_events.team_swiss(seed, 6, 3, 2))
    for match in [game for game in tournament.games if game.round == 3]:
        tournament = tournament.with_result(match, "*")
    check_against_brute_force(tournament, 1 + seed % 3, tiebreaks="MPvGP BH:MP")


def test_what_the_leaders_need_is_what_their_own_whatif_says():
    tournament = tiewise.read(LAST_ROUND)
    leaders = json.loads(tiewise.to_json(tiewise.contenders(tournament, target=3)))["contenders"][:6]
    for leader in leaders:
        own = tiewise.whatif(tournament, leader["number"], target=3)
        assert [each["p"] for each in leader["by_result"]] == pytest.approx(
            [each.p for each in own.chances.by_result]
        )


def test_a_round_robin_looks_to_its_end():
    # One round of three is played, so even the two who lost can still win.
    race = tiewise.contenders(read(from_cells("4w1\n3w1\n2b0\n1b0", round_robin=True, scheduled=3)))
    assert (race.by_points, {each.number: each.best for each in race}) == (
        False,
        dict.fromkeys(range(1, 5), 1),
    )


def test_a_swiss_with_unpaired_rounds_goes_by_points_alone():
    tournament = tiewise.read(RIVERSIDE)
    table, race = tiewise.rank(tournament, round=3), tiewise.contenders(tournament, round=3)
    within_reach = [row.number for row in table if row.points + 2 >= table.rows[0].points]
    assert ([each.number for each in race], {each.p for each in race}) == (within_reach, {None})
    assert "By points alone" in words(race)


def test_a_finished_event_has_only_its_winners(run):
    found = run("contenders", RIVERSIDE, "--target", "top 2", "--format", "json").json["contenders"]
    winners = tiewise.rank(tiewise.read(RIVERSIDE)).rows[:2]
    assert [(each["number"], each["best"], each["p"]) for each in found] == [
        (row.number, row.place, 1) for row in winners
    ]


def test_a_ranking_has_no_contenders():
    ranking = tiewise.read(RIVERSIDE.with_name("riverside-ranking.txt"))
    assert refused(tiewise.contenders, ranking).key == "error.needs_games"


def test_a_playoff_that_is_still_to_come_leaves_first_place_open():
    tournament = read(from_cells("3w1 2b=\n4w1 1w=\n1b0 4w=\n2b0 3b="))
    text = words(tiewise.contenders(tournament, regulations=regulations('[[playoff]]\nplaces = "1"')))
    assert "Places 1–2 are shared by" in text
    assert "play-off" in text


def test_a_target_after_an_earlier_round_of_a_round_robin_looks_to_its_end_too():
    tournament = read(events.round_robin(1, 8, unplayed=0))
    able = {each.number for each in tiewise.contenders(tournament, round=5)}
    for number in tournament.by_number:
        needs = tiewise.whatif(tournament, number, target=1, round=5).needs
        assert any(need.status != "impossible" for need in needs) == (number in able)
