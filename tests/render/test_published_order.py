"""Two whom only the published table separates keep their published places, with a word on it."""

import json

import pytest

import tiewise
from tests.support.files import keys, read, real, regulations, words
from tiewise.render.report import report_html

# Ash and Birch are level on everything, and Birch is published above.
TABLE = """Rank,No.,Name,R1,R2,Pts,BH
{first},2,Birch,4w1,1b=,1.5,2
{second},1,Ash,3w1,2w=,1.5,2
3,3,Cedar,1b0,4w=,0.5,2
3,4,Dale,2b0,3b=,0.5,2
"""
EVENT = TABLE.format(first=1, second=2)


def test_the_explanation_opens_with_the_published_place():
    said = words(tiewise.explain(read(EVENT), "Ash"))
    assert said.startswith("In the published table Ash is in place 2 with")
    assert "Nothing printed explains their order" in said
    assert words(tiewise.explain(read(EVENT), "Cedar")).startswith("Cedar shares places 3–4")


def test_the_tables_have_the_published_order():
    standings = tiewise.rank(read(EVENT))
    crosstable = tiewise.to_text(standings, crosstable=True)
    for text in (tiewise.to_text(standings), crosstable, report_html(standings, "en")):
        assert text.index("Birch") < text.index("Ash")
        assert text.count("1–2") == 1
        assert "Places 1–2 are level on everything" in text
    assert "Places 1–2 are level" in words(tiewise.rank(read(crosstable)))


def test_scripts_and_prizes_still_have_a_tie():
    standings = tiewise.rank(read(EVENT), regulations=regulations("[prizes]\nplaces = [30, 20]"))
    rows = json.loads(tiewise.to_json(standings))["standings"][:2]
    assert [(row["place"], row["last_place"], row["published_place"]) for row in rows] == [
        (1, 2, 2),
        (1, 2, 1),
    ]
    assert [award.amount for award in tiewise.prizes(standings).prizes] == [25, 25]


@pytest.mark.parametrize(
    "options",
    [
        {"assume": "3-4=1-0"},
        {"round": 1},
        {"regulations": regulations("[ties]\nlots = [1, 2]")},
        {"regulations": regulations('[ties]\nend = "shared"')},
    ],
)
def test_another_ranking_does_not_borrow_the_published_order(options):
    assert "notice.published_order" not in keys(tiewise.rank(read(EVENT), **options))


def test_a_printed_column_that_the_users_list_lacks_explains_the_order():
    event = read(EVENT.replace("1b=,1.5,2", "1b=,1.5,3"))
    assert "notice.published_order" not in keys(tiewise.rank(event, tiebreaks="WIN"))


def test_keshmat_august():
    said = words(tiewise.explain(tiewise.read(real("cr-xlsx/2024-08-keshmat*")), "Kaloust"))
    assert said.startswith("In the published table Kaloust")
    assert "is in place 3 with" in said
    assert "Nothing printed explains their order" in said
