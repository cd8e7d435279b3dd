"""Prize lists that an arbiter has to defend: each is right, or says what would surprise and its remedy."""

import pytest

import tiewise
from tests.support.fields import with_scores
from tests.support.files import ROOT, keys, real, refused, regulations, words
from tests.support.prizes import GIRLS, amounts, prize_list, won

CASES = ROOT / "tests/analysis/cases/prizes"
THINGS = 'prizes = ["cup", "medal", "certificate"]\n'


def case(source, rules, added=""):
    text = (CASES / f"{rules}.toml").read_text(encoding="utf-8").replace("[prizes]\n", f"[prizes]\n{added}\n")
    return prize_list(tiewise.read(CASES / f"{source}.csv"), text)


def items(result):
    return [(award.number, award.item) for award in result.prizes if award.item]


def test_of_two_women_the_winner_gets_more():
    result = case("four", "winner-gets-less")
    assert amounts(result) == [200, 120, 0, 0]
    assert "prizes.gains" not in keys(result)


def test_a_lower_player_who_gains_from_a_higher_ones_leaving_is_pointed_out():
    rules = f'[prizes]\nplaces = [200]\nsharing = "equal"\n{GIRLS}prizes = [120]'
    result = prize_list(with_scores(5, 5, 3, sex="fmm"), rules)
    assert amounts(result) == [120, 200, 0]
    assert words(result).index("Player 2 gets more than Player 1") < words(result).index("Main prizes")
    assert 'sharing = "uschess"' in words(result)


def test_the_champions_cup_stays_with_the_champion():
    result = case("four", "cup")
    assert (amounts(result), items(result), result.unawarded) == ([90, 100, 30, 30], [(1, "the cup")], [])
    assert items(case("four", "us-trophy")) == [
        (1, "champion's trophy"),
        (2, "2nd trophy"),
        (1, "U1800 trophy"),
    ]


def test_a_sum_that_outweighs_a_medal_is_pointed_out_until_the_medal_has_a_value():
    result = case("four", "medals")
    assert (amounts(result)[0], items(result)[0]) == (10, (2, "gold medal"))
    assert "Ashby takes money, so “gold medal” passes down to Brandt" in words(result)
    valued = (
        (CASES / "medals.toml").read_text().replace('"gold medal"', '{ item = "gold medal", value = 50 }')
    )
    mended = prize_list(tiewise.read(CASES / "four.csv"), valued)
    assert (items(mended)[0], "prizes.outweighed" in keys(mended)) == ((1, "gold medal"), False)


def test_the_higher_place_gets_the_better_of_two_things_if_the_regulations_prefer_it():
    lists = f'[[category]]\nname = "A"\nplayers = [1, 2, 3]\n{THINGS}'
    lists += f'[[category]]\nname = "B"\nplayers = [2, 4]\n{THINGS}'
    event = with_scores(5, 4, 3, 2, 1)
    by_order = prize_list(event, lists)
    assert dict(items(by_order)) == {1: "cup", 2: "medal", 3: "certificate", 4: "cup"}
    assert "prizes.worse_item" in keys(by_order)
    by_place = prize_list(event, f'[prizes]\nprefer = "higher-place"\n{lists}')
    assert dict(items(by_place)) == {1: "cup", 2: "cup", 3: "medal", 4: "medal"}
    assert "prizes.worse_item" not in keys(by_place)


@pytest.mark.parametrize(
    "money",
    [
        *(
            "500 Kč",
            "200 kr",
            "5000 тенге",
            "5000 tenge",
            "50 zł",
            "100 лв.",
            "300 грн",
            "20 000 Ft",
            "Rs. 500",
        ),
        *(
            "CHF 100",
            "R$ 50",
            "100 Czech korunas",
            "500 pesos",
            "¥3000",
            "500元",
            "50 тыс. сумов",
            "100,- Euro",
        ),
        *(
            "500 руб. + кубок",
            "100 EUR and a cup",
            "1000 рублей",
            "cup + 100 EUR",
            "Кубок и 5000 рублей",
            "100 EUR cash",
            "5 Kč",
            "TL 500",
        ),
    ],
)
def test_money_in_any_spelling_is_never_an_item(money):
    assert refused(regulations, f'[prizes]\nplaces = ["{money}"]').key == "error.problems"


@pytest.mark.parametrize(
    "item", ["2 books", "DGT 3000", "1 cup", "2 сумки", "10 markers", "1000 задач", "a voucher for 50 EUR"]
)
def test_an_item_with_a_number_stays_one(item):
    assert regulations(f'[prizes]\nplaces = ["{item}"]').prizes.places[0].item == item


def test_the_korunas_of_the_case_are_refused():
    assert refused(tiewise.read_regulations, CASES / "koruna.toml").key == "error.problems"


def test_a_tie_that_stands_for_good_withholds_nothing():
    result = case("shared-withheld", "shared-withheld")
    # The two who share first place can bring 60 and 30. The 20 of the main list is left for the next two.
    assert (result.total, result.withheld, result.undecided) == (110, 0, [])
    assert amounts(result)[:2] == [45, 45]


def test_a_working_names_what_was_really_split():
    # Of the three who share first place, the two juniors split the 700 and one of the two main prizes.
    text = words(case("hort-min", "hort-min"))
    assert "1200 руб. (700 (prize 1 in “U8”) + 500 (a share of the main prizes for places 1–2)):" in text


def test_the_us_pool_has_its_cap():
    result = case("us-cap", "us-cap")
    assert amounts(result)[:3] == [150, 225, 225]
    assert "(600 − 150) ÷ 2 = 225" in words(result)


def test_a_winner_who_did_not_finish_is_pointed_out_or_left_out():
    allowed, barred = case("withdrew", "us-cap"), case("withdrew", "us-cap", "must_finish = true")
    assert (amounts(allowed)[1], amounts(barred)[1:3]) == (350, [0, 350])
    assert "still in the prizes: Baker" in words(allowed)
    assert "No prize without playing to the end, by the regulations: Baker" in words(barred)


def test_a_tie_below_the_prizes_of_its_own_list_is_named_if_it_could_move_a_payment():
    # The girls' prize passes down to No. 4 only if No. 3 is ahead of No. 2. Places 5–6 win nothing.
    rules = f'tiebreaks = "PTS"\n[prizes]\nplaces = [300, 100]\n{GIRLS}prizes = [50]'
    result = prize_list(with_scores(6, 5, 5, 4, 3, 3, sex="mmffmm"), rules)
    assert "Shared places are taken to stand: 2–3." in words(result)


def test_a_category_of_the_unrated_and_one_with_a_least_score():
    event = with_scores(5, 4, 3, 2, rating=[2000, None, 1100, None])
    rules = '[[category]]\nname = "C"\nprizes = [30, 20, 10]\nunrated = true\n'
    assert [number for number, *_ in won(prize_list(event, rules))] == [2, 4]
    assert [number for number, *_ in won(prize_list(event, f"{rules}rating_below = 1200"))] == [2, 3, 4]
    assert [number for number, *_ in won(prize_list(event, f"{rules}points_from = 2.5"))] == [2]


def test_a_source_without_the_sex_is_the_reason_why_nobody_wins():
    result = prize_list(with_scores(*range(20, 0, -1)), f"[prizes]\nplaces = [100]\n{GIRLS}prizes = [50]")
    short = " ".join(tiewise.to_text(result).split())
    assert "Not awarded, as the source does not give the sex: 50" in short
    assert ("Player 20" in short, "Player 20" in words(result)) == (False, True)


def test_keshmats_tie_for_eighth_is_named_beside_that_for_second():
    rules = "[prizes]\nplaces = [10, 9, 8, 7, 6, 5, 4, 3]\n"
    rules += '[[category]]\nname = "U1800"\nrating_below = 1800\nprizes = [2, 1]'
    result = prize_list(tiewise.read(real("cr-xlsx/2024-08*")), rules)
    assert "Shared places are taken to stand: 2–3, 8–9." in words(result)
