"""What holds for any prizes: the fund, law 7, and workings that add up."""

import json
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiewise
from tests.support.fields import with_scores
from tests.support.files import keys
from tests.support.prizes import GIRLS, UNDER_1800, amounts, prize_list

SHARING = ("none", "equal", "hort", "uschess")


@st.composite
def awarded(draw, sharing=SHARING, endings=("TPN", "shared", "lots"), most=14):
    count = draw(st.integers(2, most))
    everybody = lambda values: draw(st.lists(values, min_size=count, max_size=count))  # noqa: E731
    money = st.lists(st.integers(1, 400), min_size=1, max_size=4).map(lambda sums: sorted(sums, reverse=True))
    event = with_scores(
        *everybody(st.integers(1, 4)),
        sex=everybody(st.sampled_from("mf")),
        rating=everybody(st.sampled_from([1500, 2000])),
    )
    ending, way = draw(st.sampled_from(endings)), draw(st.sampled_from(sharing))
    rules = "" if ending == "TPN" else f'tiebreaks = "PTS"\nties.end = "{ending}"\n'
    rules += f'[prizes]\nplaces = {draw(money)}\nsharing = "{way}"\n'
    rules += f"round_to = {draw(st.sampled_from([0.01, 1, 5]))}\n"
    rules += "" if way == "uschess" else f"smallest_share = {draw(st.sampled_from([0, 0, 60]))}\n"
    return event, f"{rules}{GIRLS}prizes = {draw(money)}\n{UNDER_1800}prizes = {draw(money)}\n"


@given(awarded())
def test_no_more_is_paid_than_the_fund_and_all_of_it_where_there_are_winners(case):
    result = prize_list(*case)
    assert result.total <= result.fund
    assert result.withheld >= 0
    assert max(Counter(award.number for award in result.prizes).values(), default=1) == 1
    assert all((award.amount * 100).denominator == 1 for award in result.prizes)
    if not result.undecided and "prizes.too_many_ties" not in keys(result):
        assert result.withheld == 0
        winners = {award.number for award in result.prizes}
        members = {schedule.category: schedule.members for schedule in result.schedule_sets[0]}
        for listed in result.unawarded:
            assert set(members[listed.category]) <= winners or result.rules.round_to > Fraction(1, 100)
    for lang in ("en", "ru"):
        assert all(row["reason"] for row in json.loads(tiewise.to_json(result, lang))["prizes"])
        assert tiewise.to_text(result, lang)


@given(awarded(sharing=["none"], endings=["TPN"]))
def test_without_sharing_nobody_would_prefer_a_prize_that_went_lower(case):
    result = prize_list(*case)
    own = amounts(result)
    members = {schedule.category: schedule.members for schedule in result.schedule_sets[0]}
    for award in result.prizes:
        for number in members[award.category]:
            if result.standings.row(number).place < result.standings.row(award.number).place:
                assert own[number - 1] >= award.amount


@given(awarded(endings=["lots"], most=5))
def test_what_is_awarded_before_the_lots_holds_however_they_fall(case):
    event, rules = case
    rules = rules.replace("round_to = 5", "round_to = 1")
    before = prize_list(event, rules)
    waiting = {each.number for each in before.undecided}
    for order in permutations(event.by_number):
        after = amounts(prize_list(event, f"ties.lots = {list(order)}\n{rules}"))
        for number, amount in enumerate(amounts(before), 1):
            assert number in waiting or abs(after[number - 1] - amount) <= 1


def invented(seed):
    """An event with overlapping categories, some shared places, and items with or without a value."""
    chance = random.Random(seed)
    count, sharing = chance.randint(3, 12), SHARING[seed % 4]

    def prizes(name):
        sums = sorted((10 * chance.randint(1, 30) for _ in range(chance.randint(1, 4))), reverse=True)
        listed = [
            f'[{each}, "{name} cup {at}"]' if seed % 3 and at < 2 else each for at, each in enumerate(sums)
        ]
        return f"""[{", ".join(map(str, listed))}{', "a book"' * chance.randint(0, seed % 3)}]"""

    scores = sorted((chance.randint(1, 3) for _ in range(count)), reverse=True)
    event = with_scores(*scores, rating=[chance.choice([1500, 1600, 1700, 1800]) for _ in scores])
    rules = f'tiebreaks = "{chance.choice(["TPN", "RTNG"])}"\nties.end = "shared"\n'
    rules += f'[prizes]\nplaces = {prizes("main")}\nsharing = "{sharing}"\n'
    rules += f'prefer = "{chance.choice(["list-order", "higher-place"])}"\n'
    rules += "" if sharing == "uschess" else f"smallest_share = {chance.choice([0, 0, 60])}\n"
    for name in "ABC"[: chance.randint(1, 3)]:
        members = chance.sample(range(1, count + 1), chance.randint(1, count))
        rules += f'[[category]]\nname = "{name}"\nplayers = {members}\nprizes = {prizes(name)}\n'
    return event, rules


@pytest.mark.sampled(every=8)
@pytest.mark.parametrize("first_seed", range(0, 4000, 125))
def test_of_two_who_are_open_to_the_same_prizes_the_higher_never_gets_less(first_seed):
    for seed in range(first_seed, first_seed + 125):
        result = prize_list(*invented(seed))
        paid, (schedules,) = dict(enumerate(amounts(result), 1)), result.schedule_sets
        assert result.withheld == 0, seed
        for higher, lower in combinations(result.standings, 2):
            if all((higher.number in each.members) == (lower.number in each.members) for each in schedules):
                difference = paid[higher.number] - paid[lower.number]
                is_level = higher.place == lower.place
                assert (-abs(difference) if is_level else difference) >= Fraction(-1, 100), seed


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("first_seed", range(0, 1000, 125))
def test_the_main_lists_cups_go_by_place_and_every_working_adds_up(first_seed):
    for seed in range(first_seed, first_seed + 125):
        result = prize_list(*invented(seed))
        for award in result.prizes:
            if cup := re.fullmatch(r"main cup (\d)", award.item):
                assert result.standings.row(award.number).place == int(cup[1]) + 1, seed
        for award in json.loads(tiewise.to_json(result))["prizes"]:
            check_working(award["reason"], award["amount"])


def check_working(reason, amount):
    number = r"([0-9.]*[0-9])"
    plain = re.sub(r" \((?:main prize|prize|a share)[^()]*\)", "", reason)
    if pot := re.search(rf"{number} \(([0-9. +]+)\)", plain):
        assert sum(map(float, pot[2].split("+"))) == pytest.approx(float(pot[1]), abs=0.05)
    if division := re.search(rf"{number}(?: − {number}\))? ÷ {number} = {number}", plain):
        total, held, sharers, each = (float(each or 0) for each in division.groups())
        assert [(total - held) / sharers, amount] == pytest.approx([each, each], abs=0.02)
    if hort := re.search(rf"{number}, plus {number} from the other halves, makes {number}", plain):
        own, part, each = map(float, hort.groups())
        assert [own / 2 + part, amount] == pytest.approx([each, each], abs=0.02)
