from fractions import Fraction

import pytest

import tiewise
from tests.support import events
from tests.support.fields import with_scores
from tests.support.files import LAST_ROUND, SPRING_CUP, SPRING_RULES, keys, read, refused, regulations, words
from tests.support.prizes import GIRLS, UNDER_1800, amounts, prize_list, won


@pytest.mark.parametrize(
    ("sharing", "expected"),
    [
        ("hort", [875, 625, 350, 175, 150, 125]),
        ("equal", [750, 750, 350, 150, 150, 150]),
        ("none", [1000, 500, 350, 200, 150, 100]),
        ("uschess", [750, 750, 350, 150, 150, 150]),
    ],
)
def test_the_example_of_the_german_wikipedia(sharing, expected):
    rules = f'[prizes]\nplaces = [1000, 500, 350, 200, 150, 100]\nsharing = "{sharing}"'
    result = prize_list(with_scores(8, 8, 7.5, 7, 7, 7), rules)
    assert amounts(result) == expected
    assert result.total == 2300
    if sharing == "hort":
        assert "Places 4–6 share 450: half of this place's 200, plus 75" in words(result)
        assert "Места 4–6 делят 450: половина своего приза (200) плюс 75" in words(result, "ru")


@pytest.mark.parametrize(("sharing", "expected"), [("equal", [40, 40, 40, 0]), ("hort", [60, 40, 20, 0])])
def test_those_past_the_last_prize_share_too(sharing, expected):
    rules = f'[prizes]\nplaces = [80, 40]\nsharing = "{sharing}"'
    assert amounts(prize_list(with_scores(5, 5, 5, 4), rules)) == expected


@pytest.mark.parametrize(
    ("places", "expected"), [([100], [50, 50, 0, 0, 0]), ([70, 8], [70, 8, 0, 0, 0]), ([200], [40] * 5)]
)
def test_players_are_dropped_from_the_end_until_the_smallest_share_is_met(places, expected):
    rules = f'[prizes]\nplaces = {places}\nsharing = "equal"\nsmallest_share = 40'
    assert amounts(prize_list(with_scores(5, 5, 5, 5, 5), rules)) == expected


@pytest.mark.parametrize(
    ("step", "expected"),
    [("", "33.34 33.33 33.33"), ("round_to = 1", "34 33 33"), ("round_to = 15", "40 30 30")],
)
def test_rounding_keeps_the_total(step, expected):
    result = prize_list(with_scores(5, 5, 5), f'[prizes]\nplaces = [100]\nsharing = "equal"\n{step}')
    assert amounts(result) == list(map(Fraction, expected.split()))


def test_things_go_by_place_and_are_not_shared():
    rules = '[prizes]\nplaces = [[100, "a cup"], 50, "a book"]\nsharing = "equal"'
    result = prize_list(with_scores(5, 5, 4), rules)
    assert [(each.amount, each.item) for each in result.prizes] == [(75, "a cup"), (75, ""), (0, "a book")]


@pytest.mark.parametrize(
    ("girls", "expected"),
    [
        # She keeps the larger main prize, and the girls' prize passes down.
        (50, [(1, None, 1, 300), (2, None, 2, 100), (4, "Girls", 1, 50)]),
        (100, [(1, None, 1, 300), (2, None, 2, 100), (4, "Girls", 1, 100)]),
        (150, [(1, None, 1, 300), (3, None, 2, 100), (2, "Girls", 1, 150)]),
        (
            '{ item = "a clock", value = 120 }',
            [(1, None, 1, 300), (3, None, 2, 100), (2, "Girls", 1, "a clock")],
        ),
    ],
)
def test_one_prize_each_and_the_main_list_at_equal_value(girls, expected):
    rules = f"[prizes]\nplaces = [300, 100]\n{GIRLS}prizes = [{girls}]"
    result = prize_list(with_scores(6, 5, 4, 3, sex="mfmf"), rules)
    assert won(result) == expected
    assert "The prize passes down: Player 2 takes" in words(result)


@pytest.mark.parametrize(
    "where",
    [
        "[prizes]\ntogether = true\nplaces = [300]\n{girls}",
        "[prizes]\nplaces = [300]\n{girls}together = true\n",
    ],
)
def test_prizes_that_may_be_won_together(where):
    result = prize_list(with_scores(6, 5, 4, sex="fmf"), where.format(girls=GIRLS) + "prizes = [50]")
    assert won(result) == [(1, None, 1, 300), (1, "Girls", 1, 50)]


def test_whoever_leaves_a_shared_list_for_a_better_prize_raises_the_others_shares():
    rules = f'[prizes]\nplaces = [120, 60]\nsharing = "equal"\n{GIRLS}prizes = [70]'
    assert amounts(prize_list(with_scores(5, 5, 5, sex="fmm"), rules)) == [70, 90, 90]


@pytest.mark.parametrize(
    ("class_prize", "expected"), [(200, [100] * 5), (150, [90] * 5), (400, [100, 100, 100, 200, 200])]
)
def test_the_us_pool(class_prize, expected):
    """The first case is that of the US Chess forum."""
    rules = f'[prizes]\nplaces = [900, 600, 300]\nsharing = "uschess"\n{UNDER_1800}prizes = [{class_prize}]'
    ratings = [2200, 2100, 2000, 1950, 1900, 1700, 1600]
    assert amounts(prize_list(with_scores(6, 5, 4, 4, 4, 4, 4, rating=ratings), rules))[2:] == expected


def test_the_us_pool_takes_one_prize_at_most_from_each():
    rules = f'[prizes]\nplaces = [300, 100]\nsharing = "uschess"\n{UNDER_1800}prizes = [120]'
    result = prize_list(with_scores(4, 4, 3, rating=[1700, 2000, 1900]), rules)
    assert amounts(result) == [210, 210, 100]


def test_those_who_share_a_place_split_its_money_but_not_its_cup():
    rules = f'tiebreaks = "PTS"\n[prizes]\nplaces = [[100, "a cup"], 50]\n{GIRLS}prizes = [30]'
    result = prize_list(with_scores(5, 5, 3, 3, sex="mfff"), rules)
    assert amounts(result) == [75, 75, 15, 15]
    assert [each.number for each in result.undecided] == [1, 2]
    assert "prizes.split" in keys(result)
    assert "Player 1 gets a cup (main prize 1) or nothing" in words(result)


def test_a_play_off_that_is_still_to_come_holds_back_only_what_depends_on_it():
    rules = f'[[playoff]]\nplaces = "2"\n{{}}\n[prizes]\nplaces = [300, 200]\n{GIRLS}prizes = [50]\n'
    event = with_scores(6, 5, 5, 4, sex="mmff")
    waiting = prize_list(event, rules.format(""))
    assert (won(waiting), waiting.withheld) == ([(1, None, 1, 300)], 250)
    assert [each.number for each in waiting.undecided] == [2, 3, 4]
    assert "The regulations call for a play-off" in words(waiting)
    assert amounts(prize_list(event, rules.format("result = [3, 2]"))) == [300, 0, 200, 50]


def test_equal_shares_do_not_wait_for_the_lots():
    rules = 'tiebreaks = "PTS"\nties.end = "lots"\n[prizes]\nplaces = [300, 200]\nsharing = "equal"'
    assert amounts(prize_list(with_scores(*[5] * 50), rules)) == [10] * 50


def test_a_tie_with_too_many_orders_is_said():
    rules = f'tiebreaks = "PTS"\nties.end = "lots"\n[prizes]\nplaces = [300, 200]\n{GIRLS}prizes = [50]'
    result = prize_list(with_scores(6, *[5] * 60, sex="m" + "mf" * 30), rules)
    assert (result.total, result.withheld, result.unawarded) == (300, 250, [])
    assert "prizes.too_many_ties" in keys(result)


def test_open_games_and_an_assumed_list_are_said_first():
    result = prize_list(tiewise.read(LAST_ROUND), "[prizes]\nplaces = [100]", round=5)
    assert words(result).index("unfinished games can change any prize") < words(result).index("Main prizes")
    assert "prizes.assumed_list" in keys(prize_list(read(events.swiss(1)), "[prizes]\nplaces = [100]"))


def test_the_excluded_win_nothing_and_a_prize_without_a_winner_is_named():
    rules = f"excluded = [1]\n[prizes]\nplaces = [300, 100]\n{GIRLS}prizes = [50]"
    result = prize_list(with_scores(6, 5, 4, sex="fmm"), rules)
    assert amounts(result) == [0, 300, 100]
    assert "Nobody is left to win: 50 (prize 1 in “Girls”)" in words(result)


@pytest.mark.parametrize(
    "text",
    [
        '[prizes]\nplaces = ["500 EUR"]',
        '[prizes]\nplaces = ["1,000"]',
        '[prizes]\nplaces = ["5000 руб."]',
        "[prizes]\nplaces = [-5]",
        "[prizes]\nplaces = [1.005]",
        "[prizes]\nplaces = [[1, 2]]",
        "[prizes]\nround_to = 0",
        GIRLS + GIRLS,
        GIRLS + 'sharing = "equal"',
        '[[category]]\nsex = "f"',
        GIRLS + "born_from = 2016\nborn_to = 2010",
    ],
)
def test_what_could_be_misread_is_refused(text):
    assert refused(regulations, text).key == "error.problems"


def test_money_as_people_type_it():
    places = regulations('[prizes]\nplaces = ["1 000", "12,5", 7.25, "1 book"]').prizes.places
    assert [(each.amount, each.item) for each in places] == [
        (1000, ""),
        (12.5, ""),
        (7.25, ""),
        (0, "1 book"),
    ]


def test_the_example_in_every_format(run, tmp_path):
    command = ("prizes", SPRING_CUP, "--regulations", SPRING_RULES)
    data = run(*command, "--format", "json").json
    # Places 2 to 4 share 120, 80 and 50 by Hort, in whole euros.
    assert [row["amount"] for row in data["prizes"][:5]] == [200, 102, 82, 66, 30]
    assert data["total"] == data["fund"] == 670
    assert data["unclassed"] == {"U10": [17]}
    assert run(*command, "--format", "csv").out.startswith(
        "category,place,last_place,number,name,amount,item,reason\n"
    )
    for name, start in (("p.xlsx", b"PK"), ("p.html", b"<!doctype")):
        run(*command, "-o", tmp_path / name)
        assert (tmp_path / name).read_bytes().lstrip().startswith(start)
    assert "No prizes are given" in run("prizes", SPRING_CUP).err
