"""Several sections in one run, and the clubs over them."""

import io

import pytest
from python_calamine import CalamineWorkbook

import tiewise
from tests.support.files import keys, regulations
from tests.support.stages import FESTIVAL, FESTIVAL_RULES, ranking

HEADINGS = "Name;Sex;School;Pts"
BOYS = (
    "Abel;m;Birch;4.5, Bram;m;Cedar;4, Cole;m;Elm;3.5, Dirk;m;Cedar;3, Emil;m;Birch;3, Finn;m;Birch;3,"
    " Gust;m;Elm;2.5, Hugo;m;Elm;2.5"
)
GIRLS = "Ines;f;;4, Jana;f;;3.5, Kira;f;Cedar;3, Lena;f;Birch;2.5"


def schools(rules="", boys=BOYS, girls=GIRLS):
    sections = [ranking(boys, HEADINGS, "Boys"), ranking(girls, HEADINGS, "Girls")]
    stated = "[clubs]\nby = 'School'\nbest = 3\nat_least = { m = 2, f = 1 }\nties = 'places'\n"
    return tiewise.clubs(sections, regulations=regulations(stated + rules))


def test_two_boys_and_a_girl_with_ties_by_the_sum_of_places():
    assert [(each.place, each.name, each.points, each.values["places"]) for each in schools().clubs] == [
        (1, "Cedar", 10, 9),
        (2, "Birch", 10, 10),
        (3, "Elm", 6, 10),
    ]


def test_a_section_may_weigh_more():
    assert [each.points for each in schools("weights = [1, 2]").clubs] == [13, 12.5, 6]


def test_a_school_with_too_few_members_has_no_place():
    table = schools("minimum = 4")
    assert [each.name for each in table.clubs] == ["Birch"]
    assert "Cedar" in tiewise.to_text(table)


def test_schools_have_prizes_of_their_own():
    prizes = schools("prizes = [[100, 'a cup'], 50]").prizes
    assert {name: (prize.amount, prize.item) for name, prize in prizes.items()}["Cedar"] == (100, "a cup")
    assert list(prizes) == ["Cedar", "Birch"]


def test_spellings_that_differ_in_case_spaces_or_the_number_sign_are_one_school():
    table = schools(boys="Abel;m;СОШ №7;4, Bram;m;сош 7;3", girls="Kira;f;СОШ  № 7;3, Lena;f;СОШ №17;2")
    assert [each.points for each in table.clubs] == [10, 2]


def test_near_spellings_are_pointed_out():
    table = schools(girls="Kira;f;Ceddar;3, Lena;f;Birch;2.5")
    assert len(table.clubs) == 4
    assert any("Ceddar" in each.text("en") and "Cedar" in each.text("en") for each in table.notices)


def festival(run, command, *options):
    return run(command, FESTIVAL, "--table", "all", "--regulations", FESTIVAL_RULES, *options)


@pytest.mark.parametrize(("command", "key"), [("standings",) * 2, ("prizes",) * 2, ("audit", "verdict")])
def test_each_section_has_the_answer_that_it_has_alone(run, command, key):
    alone = [
        run(command, FESTIVAL, "--table", table, "--regulations", FESTIVAL_RULES, "--format", "json").json[
            key
        ]
        for table in (1, 2, 3)
    ]
    assert [each[key] for each in festival(run, command, "--format", "json").json["sections"]] == alone


def test_a_section_may_have_other_prizes(run):
    sections = festival(run, "prizes", "--format", "json").json["sections"]
    assert [each["total"] for each in sections] == [0, 0, 60]


def test_several_files_are_sections_too(run, tmp_path):
    for at, text in enumerate(FESTIVAL.read_text().strip().split("\n\n")):
        (tmp_path / f"{at}.csv").write_text(text)
    apart = run("clubs", *sorted(tmp_path.iterdir()), "--regulations", FESTIVAL_RULES, "--format", "json")
    assert apart.json["clubs"] == festival(run, "clubs", "--format", "json").json["clubs"]


def test_one_workbook_has_every_table_to_sign(run, tmp_path):
    assert festival(run, "standings", "--crosstable", "-o", tmp_path / "all.xlsx").status == 0
    book = CalamineWorkbook.from_filelike(io.BytesIO((tmp_path / "all.xlsx").read_bytes()))
    for sheet, section in zip(book.sheet_names, tiewise.read_all(FESTIVAL), strict=True):
        cells = {cell for row in book.get_sheet_by_name(sheet).to_python() for cell in row}
        assert {each.name for each in section.participants} <= cells


def test_one_report_has_every_section_and_the_schools(run, tmp_path):
    assert festival(run, "report", "-o", tmp_path / "all.html").status == 0
    report = (tmp_path / "all.html").read_text()
    assert all(each.name in report for section in tiewise.read_all(FESTIVAL) for each in section.participants)
    assert "a cup" in report


def test_rules_for_a_section_that_is_not_there_are_refused(run, tmp_path):
    (tmp_path / "rules.toml").write_text("[[section]]\nname = 'U18'\ntiebreaks = 'SB'")
    result = run("standings", FESTIVAL, "--table", "all", "--regulations", tmp_path / "rules.toml")
    assert (result.status, "U18" in result.err) == (2, True)


def test_a_section_that_is_given_twice_is_pointed_out():
    table = tiewise.clubs(tiewise.read_all(FESTIVAL) * 2, by="School")
    assert "sections.twice" in keys(table)


def test_weights_cannot_multiply_places():
    with pytest.raises(tiewise.TiewiseError, match="Weights multiply points"):
        schools("score = 'places'\nweights = [1, 2]")
