"""The totals of a series, its ties, categories and prizes."""

import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiewise
from tests.support import events
from tests.support.files import keys, numbers, read, refused
from tests.support.stages import SEASON, SEASON_RULES, ranking, series, totals

A = [
    "Ada;3, Clara;2, Boris;1, Denis;0",
    "Boris;2, Clara;2, Ada;1, Denis;1",
    "Boris;2, Ada;2, Clara;1, Denis;1",
]
A_RULES = "[series]\ntable = [10, 7, 5, 3]\nbest = 2\nequal_points = '{}'\n"
B = ["Galya;5, Emma;4", "Galya;3.5, Emma;3, Farid;3", "Farid;3, Emma;2.5"]
B_RULES = "[series]\ngame_points = true\nweights = [1, 1, 2]\nbonus = 1\nbest = 2\nties = {}\n"


def values(result):
    return {row.name: [each and each.value for each in row.stages] for row in result}


def test_equal_points_split_the_table():
    result = series(A, A_RULES.format("split"))
    assert values(result) == {
        "Ada": numbers("10 4 8.5"),
        "Boris": numbers("5 8.5 8.5"),
        "Clara": numbers("7 8.5 4"),
        "Denis": numbers("3 4 4"),
    }
    assert list(totals(result).items()) == [("Ada", 18.5), ("Boris", 17), ("Clara", 15.5), ("Denis", 8)]
    assert [each.counted for each in result.rows[0].stages] == [True, False, True]


def test_equal_points_go_by_tiebreak():
    assert list(totals(series(A, A_RULES.format("tiebreak"))).items())[:2] == [("Boris", 20), ("Ada", 17)]


def test_equal_points_all_get_the_higher():
    assert values(series(A, A_RULES.format("same")))["Clara"] == [7, 10, 5]


def test_game_points_with_weights_a_bonus_and_the_dropped_result():
    result = series(B, B_RULES.format("['dropped']"))
    assert values(result) == {"Emma": [5, 4, 6], "Farid": [None, 4, 7], "Galya": [6, 4.5, None]}
    assert [(row.place, row.name, row.points) for row in result] == [
        (1, "Emma", 11),
        (2, "Farid", 11),
        (3, "Galya", 10.5),
    ]


@pytest.mark.parametrize(
    ("ties", "places"),
    [
        ("[]", {"Emma": (1, 2), "Farid": (1, 2)}),
        ("['best']", {"Farid": (1, 1), "Emma": (2, 2)}),
        ("['events']", {"Emma": (1, 1), "Farid": (2, 2)}),
        # Emma's counted places are 2 and 2, and Farid's 3 and 1.
        ("['places']", {"Emma": (1, 2), "Farid": (1, 2)}),
        ("['places', 'best']", {"Farid": (1, 1), "Emma": (2, 2)}),
    ],
)
def test_the_ties_of_a_series(ties, places):
    rows = series(B, B_RULES.format(ties)).rows[:2]
    assert {row.name: (row.place, row.last_place) for row in rows} == places


def test_a_tie_says_what_decided_it():
    result = series(B, B_RULES.format("['dropped']"))
    assert json.loads(tiewise.to_json(result))["series"][0]["decided_by"] == "dropped"
    assert "Emma is above Farid" in " ".join(tiewise.to_text(result).split())


def test_an_adjustment_is_added_with_its_reason():
    rules = A_RULES.format("split") + "[[person]]\nnames = ['Ada']\nadjustment = -2\nreason = 'came late'"
    result = series(A, rules)
    assert list(totals(result).items())[:2] == [("Boris", 17), ("Ada", 16.5)]
    assert "came late" in tiewise.to_text(result)


def test_a_stage_may_have_a_table_of_its_own():
    stages = [ranking(A[0], title="May"), ranking(A[0], title="The final")]
    rules = "[series]\ntable = [2, 1]\n[[section]]\nname = 'final'\nseries.table = [20, 10, 5]"
    assert totals(series(stages, rules)) == {"Ada": 22, "Clara": 11, "Boris": 5, "Denis": 0}


@pytest.mark.parametrize(("recount", "points"), [("false", [7, 3]), ("true", [10, 7])])
def test_a_category_may_count_places_again(recount, points):
    stage = ranking("Ada;1990;3, Clara;2015;2, Boris;1990;1, Denis;2016;0", "Name;Born;Pts")
    rules = A_RULES.format("split") + f"[[category]]\nname = 'U12'\nborn_from = 2014\nrecount = {recount}"
    rows = series([stage], rules, category="u12").rows
    assert [(row.place, row.name, row.points) for row in rows] == [
        (1, "Clara", points[0]),
        (2, "Denis", points[1]),
    ]


def test_those_who_share_a_place_share_its_money():
    (prize_list,) = series(B, B_RULES.format("[]") + "[prizes]\nplaces = [100, 60, 30]").prizes
    assert {each.name: each.amount for each in prize_list.prizes} == {"Emma": 80, "Farid": 80, "Galya": 30}


def test_without_rules_the_points_are_added_and_that_is_said():
    result = series(B, "")
    assert totals(result) == {"Emma": 9.5, "Galya": 8.5, "Farid": 6}
    assert "series.assumed_rules" in keys(result)


@pytest.mark.parametrize(
    ("rules", "key"),
    [("[series]\nweights = [1, 2]", "error.weights"), ("excluded = [1]", "error.rulings_in_common")],
)
def test_what_cannot_be_applied_is_refused(rules, key):
    assert refused(series, B, rules).key == key


@pytest.mark.parametrize("kind", ["text", "json", "csv", "html"])
def test_no_output_has_a_year_of_birth(kind):
    season = tiewise.series(tiewise.read_all(SEASON), regulations=SEASON_RULES)
    output = tiewise.to_bytes(season, kind).decode()
    assert "Koval Freya" in output
    assert "1988" not in output


def swiss_stages(seeds):
    return [read(events.swiss(seed, players=6 + seed % 7, rounds=3, unplayed=0)) for seed in seeds]


SEEDS = st.lists(st.integers(0, 500), min_size=2, max_size=4, unique=True)
TABLES = st.lists(st.integers(1, 30), min_size=1, max_size=14).map(lambda table: sorted(table, reverse=True))


@given(SEEDS, TABLES, st.sampled_from(["split", "same", "tiebreak"]), st.integers(1, 4), st.randoms())
def test_the_order_of_the_stages_matters_only_through_weights(seeds, table, equal_points, best, chance):
    def outcome(weighted):
        stages, weights = zip(*weighted, strict=True)
        rules = (
            f"[series]\ntable = {table}\nbest = {best}\nequal_points = '{equal_points}'\nbonus = 1\n"
            f"weights = {list(weights)}\nties = ['dropped', 'places', 'best', 'events']"
        )
        return {row.name: (row.points, row.place) for row in series(stages, rules)}

    weighted = [(stage, chance.choice([1, 1, 2])) for stage in swiss_stages(seeds)]
    assert outcome(weighted) == outcome(chance.sample(weighted, len(weighted)))


@given(SEEDS, TABLES)
def test_a_split_gives_out_just_what_the_table_holds(seeds, table):
    result = series(swiss_stages(seeds), f"[series]\ntable = {table}\nequal_points = 'split'")
    for stage in zip(*(row.stages for row in result), strict=True):
        present = [each.value for each in stage if each]
        assert sum(present, Fraction(0)) == sum(table[: len(present)])


@pytest.mark.parametrize(
    ("section", "key"),
    [
        ("name = 'Finall'\nseries.table = [20]", "series.section_unused"),
        ("name = 'Final'\nseries.best = 1", "series.only_in_common"),
    ],
)
def test_a_stages_rule_that_is_not_applied_is_pointed_out(section, key):
    stages = [ranking(A[0], title="May"), ranking(A[1], title="Final")]
    result = series(stages, f"[series]\ntable = [2, 1]\n[[section]]\n{section}")
    assert key in keys(result)


def test_the_prizes_of_the_season_are_not_paid_at_each_stage(run):
    result = run("prizes", SEASON, "--table", "all", "--regulations", SEASON_RULES)
    assert (result.status, result.out) == (2, "")
