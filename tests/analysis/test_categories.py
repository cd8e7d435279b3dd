import json

import pytest

import tiewise
from tests.support import events
from tests.support.fields import with_scores
from tests.support.files import SPRING_CUP, SPRING_RULES, read, refused, regulations, words
from tiewise.render.report import report_html

CHILDREN = with_scores(
    *range(6, 0, -1),
    sex=["m", "f", "f", None, "m", "f"],
    born=[2014, 2016, None, 2017, 2018, 2015],
    rating=[1900, 1800, 1799, None, 1200, 1500],
    columns=[{"School": name} for name in ("No. 1", "no.  1", "No. 2", "", "No. 3", "No. 1")],
    federation=["NOR", "", "NOR", "SWE", "SWE", "SWE"],
)


def within(tournament, criteria, **options):
    return tiewise.rank(
        tournament, regulations=regulations(f'[[category]]\nname = "X"\n{criteria}'), category="x", **options
    )


@pytest.mark.parametrize(
    ("criteria", "members", "unclassed"),
    [
        ('sex = "f"', [2, 3, 6], [4]),
        ('sex = "Ж"\nborn_from = 2016', [2], [3, 4]),
        ("born_from = 2015\nborn_to = 2016", [2, 6], [3]),
        ("rating_from = 1500\nrating_below = 1800", [3, 6], [4]),
        ('column = { school = "No. 1" }', [1, 2, 6], [4]),
        ('column = { School = ["No. 2", "No. 3"] }', [3, 5], [4]),
        ('column = { Fed = "NOR" }', [1, 3], [2]),
        ('players = [5, "Player 3"]', [3, 5], []),
        ("born_from = 2016\nalso = [3]", [2, 3, 4, 5], []),
    ],
)
def test_who_belongs_and_who_cannot_be_classed(criteria, members, unclassed):
    standings = within(CHILDREN, criteria)
    rows = json.loads(tiewise.to_json(standings))["standings"]
    assert [(row["place"], row["overall_place"]) for row in rows] == list(enumerate(members, 1))
    notices = " ".join(str(each) for each in standings.notices if each.key == "notice.unclassed")
    assert [number for number in range(1, 7) if f"Player {number}" in notices] == unclassed


def test_the_unrated_are_in_a_band_only_with_a_rating_from_the_regulations():
    assert [row.number for row in within(CHILDREN, "rating_below = 1300", unrated=1000)] == [4, 5]


def test_a_source_that_marks_only_women_has_men_too_and_says_so():
    standings = within(with_scores(3, 2, 1, sex=[None, "f", None]), 'sex = "m"')
    assert [row.number for row in standings] == [1, 3]
    assert "all the others are taken as male: Player 1, Player 3" in words(standings)


def test_refusals_name_the_cause():
    assert "it has: School" in str(refused(within, CHILDREN, 'column = { Club = "A" }'))
    assert refused(tiewise.rank, CHILDREN, category="Girls").key == "error.no_categories"
    assert "Nobody has the number 9" in str(refused(within, CHILDREN, "players = [9]"))
    girls = within(CHILDREN, 'sex = "f"')
    assert refused(tiewise.explain, girls, 1).key == "error.not_in_category"
    assert "the source does not give the sex" in str(refused(tiewise.explain, girls, 4))


@pytest.mark.parametrize("seed", range(8))
def test_a_category_is_the_overall_order_with_the_others_left_out(seed):
    tournament = read(events.swiss(seed, players=20, rounds=4))
    whole = tiewise.rank(tournament, tiebreaks="DE WIN BH")
    odd = within(tournament, f"players = {list(range(1, 21, 2))}", tiebreaks="DE WIN BH")
    expected = [row for row in whole if row.number % 2]
    assert [(row.number, row.values) for row in odd] == [(row.number, row.values) for row in expected]
    for row, overall in zip(odd, expected, strict=True):
        assert row.place == 1 + sum(other.place < overall.place for other in expected)
        explanation = tiewise.explain(odd, row.number)
        assert [account.value for account in explanation.tiebreaks] == list(row.values.values())
        assert all(rival.number % 2 for rival in explanation.versus)
    assert "Player0001" in report_html(odd, "ru")


def test_an_explanation_gives_the_place_in_each_category(run):
    command = ("explain", SPRING_CUP, "Novak", "--regulations", SPRING_RULES)
    assert "In “Girls U10”: place 3 of 5." in run(*command).words
    assert "В категории «U10»: 6-е место из 10." in run(*command, "--lang", "ru").words
    inside = run(*command, "--category", "girls u10")
    assert "Novak Eva is above Pavlova Nika on Buchholz Cut-1" in inside.words
    assert "In the whole event: place 13 of 19" in inside.words
    assert (
        "It is not known whether Quinn Leo belongs to “U10”" in run(*command[:2], "Quinn", *command[3:]).words
    )


def test_the_report_has_the_prizes_the_categories_and_the_clubs():
    page = report_html(tiewise.rank(tiewise.read(SPRING_CUP), regulations=SPRING_RULES), "en")
    assert all(f"<h2>{title}</h2>" in page for title in ("Prizes", "Girls U10", "Clubs"))


@pytest.mark.parametrize("year", ["2016", "2 016", "2,016", "04.03.2016", "4.3.16"])
def test_a_year_as_a_spreadsheet_saves_it(year):
    tournament = read(f"No;Name;Born;R1\n1;Ann;{year};2w1\n2;Bob;2010;1b0\n")
    assert [row.name for row in within(tournament, "born_from = 2016")] == ["Ann"]
