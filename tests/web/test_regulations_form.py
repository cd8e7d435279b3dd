"""The regulations form, and the pages that follow from it."""

import tomllib
from dataclasses import replace

import pytest

import tiewise
from tests.support.files import EXAMPLES, RIVERSIDE, SPRING_CUP, SPRING_RULES, refused, regulations
from tests.support.server import link_in, upload, words_of
from tiewise.web.addresses import packed
from tiewise.web.form.document import as_toml, document_of, texts_of

SPRING_FORM = texts_of(tomllib.loads(SPRING_RULES.read_text()))
RARE = """
Tiebreaks = ["BH/C1", "SB"]
excluded = [3, "Orlova Vera"]
fide-rated = false
ties = { end = "LOTS", lots = [9, 14] }
playoff = [{ places = "1-3", result = [4, [2, 1]] }]
correction = [{ game = "1-3", result = "0-1", round = 1, reason = 'the "wrong" sheet' }]
penalty = [{ player = 5, points = 0.5, round = 2 }]
category = [{ name = "Hill", column = { School = ["Hill", "Old Hill"] }, prizes = [5], together = true }]
prizes.places = [{ amount = 100, item = "a clock", value = 40 }, 12.5, { item = "a pen", value = 3 }]
"""


def send(client, address, action="save", **fields):
    return client.post(f"{address}/regulations", data={**fields, "action": action})


def places(client, address):
    path, _, query = address.partition("?")
    rows = client.get(f"{path}/standings.json?{query}").json()["standings"]
    return {row["number"]: row["place"] for row in rows}


@pytest.mark.parametrize(
    "text", [SPRING_RULES.read_text(), (EXAMPLES / "regulations.toml").read_text(), RARE]
)
def test_a_file_comes_through_the_form_with_nothing_lost(text):
    before, after = regulations(text), regulations(as_toml(document_of(texts_of(tomllib.loads(text)))))
    tournament = tiewise.read(RIVERSIDE)
    assert replace(after, tiebreaks=None) == replace(before, tiebreaks=None)
    lists = [tiewise.rank(tournament, tiebreaks=each.tiebreaks).ranked.keys for each in (before, after)]
    assert lists[0] == lists[1]


@pytest.mark.parametrize(
    "text",
    [
        'category = [{ name = "Girls", sex = "ж" }]',
        'category = [{ name = "Nobody", players = [] }, { name = "All", born_from = 1900 }]',
        'category = [{ name = "Hill", column = { School = "Hill; upper" } }]',
        'excluded = ["Orlova, Vera"]',
        "prizes.places = [{ amount = 0 }, 50]",
        'prizes.places = ["voucher = 50", { item = "a set + a clock", value = 40 }]',
    ],
)
def test_a_value_that_its_field_cannot_hold_keeps_its_meaning(text):
    assert regulations(as_toml(document_of(texts_of(tomllib.loads(text))))) == regulations(text)


def test_an_everyday_file_needs_no_toml_in_the_form():
    assert SPRING_FORM["rest"] == ""


@pytest.mark.parametrize(
    "typed",
    ["100 50 25", "500 300", "100,50", "1 100\n2 50", "5000 тенге", "1st 100", "100, 50, a book", "3 x 50"],
)
def test_prizes_that_can_be_read_in_two_ways_are_refused(typed):
    assert refused(document_of, {"prizes.places": typed}).key == "page.prize_unclear"


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [
        ("scoring.draw", "0,5", "scoring.draw = 0.5"),
        ("scoring.draw", "½", "scoring.draw = 0.5"),
        ("ties.lots", "4 2 = 1", "ties.lots = [4, [2, 1]]"),
        ("prizes.places", "100\u00a0000\n100, 50", "prizes.places = [100000, 100, 50]"),
        ("prizes.places", "«100 задач»", 'prizes.places = ["100 задач"]'),
        ("excluded", "3 7", "excluded = [3, 7]"),
        ("prizes.places", "1 000, 500; 12,5", "prizes.places = [1000, 500, 12.5]"),
        ("prizes.places", "100 + a cup\r\n\r\na book", 'prizes.places = [[100, "a cup"], "a book"]'),
    ],
)
def test_values_as_people_type_them(field, typed, meant):
    assert document_of({field: typed}) == tomllib.loads(meant)


def test_the_uploaders_lots_hold_for_everybody(client, stranger):
    address = upload(client, RIVERSIDE.read_text())
    # Belov (2) and Novak (4) have 3.5 points and three wins each.
    assert link_in(client.get(address, params={"tiebreaks": "WIN"}), "Enter a play-off or lots")
    lots = {"tiebreaks": "WIN", "ties.end": "lots", "ties.lots": "Novak, Petra; Belov, Igor"}
    assert send(client, address, **lots).status_code == 303
    assert places(stranger, address).items() >= {4: 2, 2: 3}.items()
    assert "With your" not in words_of(stranger.get(address))


def test_a_visitors_changes_live_in_their_link_and_are_marked(client, stranger):
    address = upload(client, RIVERSIDE.read_text())
    playoff = {"playoff.0.places": "1-3", "playoff.0.after": "0", "playoff.0.result": "4, 2"}
    own = send(stranger, address, **playoff).headers["location"]
    assert (places(client, own)[4], places(client, address)[4]) == (2, 3)
    theirs = client.get(own)
    assert "With your own changes" in words_of(client.get(link_in(theirs, "Novak")))
    assert link_in(theirs, "Reset") == address
    assert "damaged" in words_of(client.get(own[:-9]))


@pytest.mark.parametrize(
    ("field", "typed", "others"),
    [
        ("scoring.win", "three", {}),
        ("tiebreaks", "Buchholz, shoe size", {}),
        ("ties.lots", "Nobody, Belov", {}),
        ("category.0.born_from", "soon", {"category.0.name": "Juniors"}),
        ("category.0.name", "", {"category.0.sex": "f"}),
        ("penalty.0.player", "99", {"penalty.0.points": "1"}),
        ("penalty.0.points", "1 5", {"penalty.0.player": "1"}),
        ("prizes.places", "100 EUR", {}),
        ("rest", "= =", {}),
    ],
)
def test_an_error_stands_by_its_field_and_nothing_is_saved(client, field, typed, others):
    address = upload(client, RIVERSIDE.read_text())
    answer = send(client, address, **{field: typed, "event.venue": "Town hall", **others})
    assert answer.status_code == 400
    assert all(text in answer.text for text in (f'id="{field}-error"', typed, "Town hall"))
    assert "Town hall" not in client.get(f"{address}/regulations").text


def test_the_file_is_loaded_into_the_form_and_saved_from_it(client):
    address = upload(client, SPRING_CUP.read_text())
    files = {"file": SPRING_RULES.read_bytes()}
    loaded = client.post(f"{address}/regulations", data={"action": "load"}, files=files)
    assert all(text in loaded.text for text in ('value="Girls U10"', "200 + a cup\n120"))
    saved = send(client, address, "download", **SPRING_FORM)
    assert regulations(saved.text) == regulations(SPRING_RULES.read_text())


@pytest.mark.parametrize("text", ["prizes = 3", "tiebreaks = [1]", "category = [1]", "ties = 'lots'", "="])
def test_an_address_with_something_else_for_regulations_is_refused(client, text):
    response = client.get("/t/example-en/regulations", params={"regulations": packed(text)})
    assert (response.status_code, link_in(response, "Reset")) == (400, "/t/example-en/regulations")


def test_too_many_entries_in_the_toml_are_refused_beside_those_of_the_form(client):
    fields = {"rest": f"category = [{'{},' * 10_000}]", "category.0.name": "Girls"}
    assert send(client, "/t/example-en", **fields).status_code == 400


def test_categories_prizes_and_clubs_have_pages(client, stranger):
    address = upload(client, SPRING_CUP.read_text())
    assert "No prizes are set up" in words_of(client.get(f"{address}/prizes"))
    send(client, address, **SPRING_FORM)
    categories = stranger.get(f"{address}/categories")
    assert "category=Girls" in link_in(categories, "Dahl Emma")
    assert "a cup" in words_of(stranger.get(f"{address}/p/4")), "she has the most points"
    assert all(word in words_of(stranger.get(f"{address}/prizes")) for word in ("Dahl Emma", "200 EUR"))
    assert all(word in words_of(stranger.get(f"{address}/clubs")) for word in ("Hill", "Lake", "Park"))
    for name in ("prizes.xlsx", "clubs.html", "crosstable.xlsx", "standings.csv", "report.html"):
        disposition = stranger.get(f"{address}/{name}").headers["content-disposition"]
        assert 'filename="Spring Cup for schools invented - ' in disposition


def test_years_of_birth_are_shown_to_the_uploader_alone(client, stranger):
    address = upload(client, SPRING_CUP.read_text())
    assert "2014" in words_of(client.get(f"{address}/crosstable?birth_years=1"))
    for view in ("/crosstable", "/crosstable.html", "/crosstable.csv", "/reading", "/clubs", "/p/1"):
        assert "2014" not in words_of(stranger.get(address + view, params={"birth_years": 1, "by": "Born"}))
