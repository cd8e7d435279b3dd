"""What the standings and a participant's page say, and where they lead."""

import re

import pytest

from tests.support import events, fide
from tests.support.files import LEAGUE, RIVERSIDE, real
from tests.support.peer import published_columns
from tests.support.server import link_in, upload, words_of


def published(seed=25):
    event = events.swiss(seed, 30, 7)
    return event.crosstable(*published_columns(event, ["BH/C1", "SB"]))


def with_names(*names):
    event = fide.swiss()
    event.names = dict(enumerate(names, 1))
    return event.crosstable()


def warnings_of(response):
    return re.findall(r'<p class="banner caution">(.*?)</p>', response.text)


def test_an_earlier_round_gets_no_verdict_and_no_arrows(client):
    address = upload(client, published())
    assert "published table" in words_of(client.get(address))
    earlier = words_of(client.get(address, params={"round": 4}))
    assert not any(text in earlier for text in ("published table", "▲", "▼"))


def test_a_round_that_is_not_paired_yet_is_warned_of_in_the_open(client):
    address = upload(client, real("*/2026-prague-open-d-after-round8-derived.trf").read_text())
    assert any("9" in warning for warning in warnings_of(client.get(address, params={"round": 9})))


def test_tiebreaks_that_vanish_at_an_earlier_round_are_warned_of_in_the_open(client):
    address = upload(client, real("*/2026-arad-open-a-art5-en.html").read_text())
    assert any("TB" in warning for warning in warnings_of(client.get(address, params={"round": 5})))


@pytest.mark.parametrize("button", ["Move down", "Move up", "Remove"])
def test_changing_a_teams_list_keeps_its_primary_score(client, button):
    address = upload(client, LEAGUE.read_text())
    changed = link_in(client.get(address, params={"tiebreaks": "GPTS MPTS EDE BC"}), button)
    tables = [f"{address}/standings.json?{query}" for query in ("tiebreaks=GPTS", changed.partition("?")[2])]
    points = [
        {row["number"]: row["points"] for row in client.get(each).json()["standings"]} for each in tables
    ]
    assert points[0] == points[1]
    assert max(points[0].values()) > 10, "these are board points"


def test_a_search_that_several_match_offers_a_choice(client):
    address = upload(client, with_names("Saad Tarek", "Assaad Joe", "Saadeddine Adam", "Fawaz Nadia"))
    found = client.get(address, params={"find": "saad"})
    assert [link_in(found, f"{name}: place") for name in ("Saad Tarek", "Assaad Joe", "Saadeddine Adam")] == [
        f"{address}/p/{number}" for number in (1, 2, 3)
    ]
    assert client.get(address, params={"find": "fawaz"}).headers["location"] == f"{address}/p/4"


def test_a_number_may_be_a_place_or_a_start_number(client):
    address = upload(client, fide.swiss().crosstable())
    found = client.get(address, params={"find": "1"})
    assert "Is 1 a place or a start number?" in words_of(found)
    assert link_in(found, "place 1, start number 2") == f"{address}/p/2"
    assert link_in(found, "start number 1") == f"{address}/p/1"


def test_comparing_with_part_of_a_name_offers_the_candidates(client):
    address = upload(client, with_names("Carlsen Magnus", "Mamedov Rauf", "Mamedyarov Shakhriyar"))
    found = client.get(f"{address}/p/1", params={"against": "Mamed"})
    assert link_in(found, "Mamedyarov Shakhriyar: place") == f"{address}/p/1?against=3"
    assert "Carlsen Magnus is in place" in words_of(found)


def test_a_players_page_has_the_answer_then_the_questions_then_the_working(client):
    player = client.get("/t/example-en/p/7")
    order = ["Orlova Vera is in place 5", "Compare with Sokolov", "What if", "Counts", "Games and points"]
    positions = [words_of(player).index(text) for text in order]
    assert positions == sorted(positions)
    assert "Your own unplayed round".lower() in words_of(client.get(link_in(player, ">dummy"))).lower()


def test_a_teams_page_speaks_of_matches_and_board_points(client):
    words = words_of(client.get(upload(client, LEAGUE.read_text()) + "/p/3"))
    assert re.search(r"In all: \d+ match points and [\d.]+ board points", words)


def test_an_unknown_code_in_a_trf_leads_to_a_list_or_to_deletion(client):
    lines = [line for line in RIVERSIDE.read_text().splitlines() if not line.startswith(("202", "212"))]
    address = upload(client, "\n".join([*lines, "202 BH,XYZ"]))
    opened = client.get(address)
    assert all(text in opened.text for text in ("XYZ", 'name="tiebreaks"', f'href="{address}/delete"'))
    assert client.get(address, params={"tiebreaks": "BH"}).status_code == 200
