"""Who is who across the stages of a series."""

import pytest

import tiewise
from tests.support.files import keys
from tests.support.stages import ranking, series, totals

RULES = "[series]\ngame_points = true\n"


def of_two(one, other, headings="Name", rules=""):
    """Two stages that these win, with 3 and 4 points."""
    empty = ";" * headings.count(";")
    stages = [
        ranking([f"{cells};{points}", f"Zed Last{empty};0"], f"{headings};Pts")
        for cells, points in ((one, 3), (other, 4))
    ]
    return series(stages, RULES + rules)


@pytest.mark.parametrize(
    ("one", "other", "headings"),
    [
        ("Orlova Vera", "ORLOVA, Vera", "Name"),
        ("Orlova Vera", "Vera Orlova", "Name"),
        ("Орлова Вера", "Orlova Vera", "Name"),
        ("Носов Пётр", "Носов Петр", "Name"),
        ("Orlova Vera;24100001", "Titova Vera;24100001", "Name;FIDE ID"),
        ("Орлова В.;400001", "Орлова Вера;400001", "Name;ID ФШР"),
        ("Orlova Vera;24100001", "Orlova Vera;", "Name;FIDE ID"),
    ],
)
def test_an_id_or_the_same_name_joins(one, other, headings):
    assert [row.points for row in of_two(one, other, headings)] == [7, 0]


@pytest.mark.parametrize(
    ("one", "other", "headings"),
    [
        ("Orlova Vera;24100001", "Orlova Vera;24100002", "Name;FIDE ID"),
        ("Orlova Vera;2010", "Orlova Vera;1975", "Name;Born"),
        ("Orlova Vera;0", "Titova Nina;0", "Name;FIDE ID"),
    ],
)
def test_anything_against_it_keeps_them_apart(one, other, headings):
    assert [row.points for row in of_two(one, other, headings)] == [4, 3, 0]


def test_near_names_are_only_listed():
    result = of_two("Hadden Peter", "Haden Peter")
    assert [row.points for row in result] == [4, 3, 0]
    assert [set(pair) for pair in result.similar] == [{"Hadden Peter", "Haden Peter"}]


def test_the_organiser_joins_them():
    result = of_two(
        "Hadden Peter", "Haden Peter", rules="[[person]]\nnames = ['Hadden Peter', 'Haden Peter']"
    )
    assert (totals(result)["Hadden Peter"], result.similar) == (7, [])


NAMESAKES = ["Ivanov Ivan;3, Ivanov Ivan;2, Zed Last;0", "Ivanov Ivan;4, Zed Last;0"]


def test_either_of_two_namesakes_could_be_the_third():
    result = series(NAMESAKES, RULES)
    assert [row.points for row in result] == [4, 3, 2, 0]
    assert result.similar


def test_a_namesake_is_named_by_stage_and_number():
    result = series(NAMESAKES, RULES + "[[person]]\nnames = ['1:2', '2:1']")
    assert [row.points for row in result] == [6, 3, 0]


def test_two_of_one_stage_cannot_be_joined():
    with pytest.raises(tiewise.TiewiseError, match=r"person.*Zed Last"):
        series(NAMESAKES, RULES + "[[person]]\nnames = ['Ivanov Ivan', 'Zed Last']")


def test_a_name_that_no_stage_has_is_pointed_out():
    result = of_two("Orlova Vera", "Orlova Vera", rules="[[person]]\nnames = ['Orlova Vera', 'Nobody Here']")
    assert "series.unknown_names" in keys(result)


def test_the_same_name_with_another_year_is_listed():
    assert of_two("Orlova Vera;2012", "Orlova Vera;2013", "Name;Born").similar == [("Orlova Vera",) * 2]


def test_a_national_id_does_not_join_two_fide_ids():
    result = of_two("Orlova Vera;24100001;5001", "Titova Vera;24100009;5001", "Name;FIDE ID;ID")
    assert [row.points for row in result] == [4, 3, 0]


def test_each_events_own_numbers_are_no_ids():
    stages = ["Smith Anna;1001;3, Brown Tom;1002;1", "Young Zed;1001;4, Smith Anna;1002;2"]
    result = series([ranking(each, "Name;ID;Pts") for each in stages], RULES)
    assert totals(result) == {"Smith Anna": 5, "Young Zed": 4, "Brown Tom": 1}


def test_unlike_names_that_an_id_joins_are_pointed_out():
    result = of_two("Smith Anna;24100001", "Young Zed;24100001", "Name;FIDE ID")
    assert "series.joined_by_id" in keys(result)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Кузнецов И.П.", "Кузнецов Иван Петрович"),
        ("Кузнецов Иван", "Кузнецов Иван Петрович"),
        ("Roth Eva-Maria", "Roth Evamaria"),
        ("Orlov Alex", "Orlov Alexander"),
        ("Orlov Serg", "Orlov Sergey"),
    ],
)
def test_short_forms_are_listed(one, other):
    assert [set(pair) for pair in of_two(one, other).similar] == [{one, other}]


def test_the_mark_of_a_withdrawal_is_no_part_of_a_name():
    assert [row.points for row in of_two("Cox,Aiden (W)", "Cox,Aiden")] == [7, 0]
