"""A ranking without games on the pages of both hosts."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import events
from tests.support.browser import check, follow, press
from tests.support.device import Device, content_of
from tests.support.files import ROOT, real
from tests.support.rankings import ranking_of
from tests.support.server import upload, words_of

CASES = ROOT / "tests" / "readers" / "cases"
RUSSIAN = (CASES / "ranking-ru.txt").read_text(encoding="utf-8")
EVENT = events.swiss(5, 15, 5, unplayed=0, date="2026/04/10")
ANSWERS = [
    (lambda: RUSSIAN, "/p/19", "Носов Пётр is above Юдин Марк on Buchholz: 26 against 25."),
    (lambda: (CASES / "ranking-order-unexplained.txt").read_text(), "/p/6", "would put Cerny above Baran"),
    (
        lambda: (CASES / "ranking-wrong-place.txt").read_text(encoding="utf-8"),
        "/audit",
        "Place 2 is given for both",
    ),
    (
        lambda: (CASES / "ranking-lichess.csv").read_text(),
        "/p/2",
        "rook42 is above pawnz on column Tie Break",
    ),
    (
        lambda: real("cr-html/*art1*").read_text(encoding="utf-8"),
        "/p/5",
        "on Buchholz Cut-1: 47 against 45.5",
    ),
    (
        lambda: real("more/chess-results-ranking.csv").read_text(encoding="utf-8"),
        "/p/2",
        "TB2: 51.5 against 50.5",
    ),
    (
        lambda: real("other/vega-2026-purdy-ranking*").read_text(encoding="utf-8"),
        "/p/6",
        "Buchholz: 17 against 14.5",
    ),
    (
        lambda: real("other/swiss-master-ranking*").read_text(encoding="cp1252"),
        "/p/2",
        "Buchholz: 18 against 15",
    ),
]


@pytest.mark.parametrize(("text", "view", "answer"), ANSWERS)
def test_each_ranking_gives_its_answer_on_the_server_on_a_device_and_through_a_link(
    client, text, view, answer
):
    assert answer in words_of(client.get(upload(client, text()) + view))
    sender, recipient = Device(), Device()
    address = sender.upload(text())
    assert answer in words_of(sender.get(address + view))
    opened = recipient.get(sender.link_to(address)).address.partition("?")[0]
    assert answer in words_of(recipient.get(opened + view))


def test_only_a_ranking_needs_the_later_format_of_a_link():
    device = Device()
    formats = [content_of(device.link_to(device.upload(text)))["format"] for text in (RUSSIAN, EVENT.trf())]
    assert formats == [2, 1]


def test_every_page_opens_or_says_that_it_needs_the_games(client):
    address = upload(client, RUSSIAN)
    for view in (
        "",
        "/audit",
        "/note/19",
        "/categories",
        "/crosstable",
        "/regulations",
        "/reading",
        "/report.html",
    ):
        assert client.get(address + view).status_code == 200, view
    for kind in ("xlsx", "csv", "html", "json"):
        assert client.get(f"{address}/crosstable.{kind}").status_code == 200
    assert "needs the games" in words_of(client.get(f"{address}/whatif/19"))


def test_adding_the_games_makes_the_audit_complete(client):
    address = upload(client, ranking_of(EVENT, ["BH/C1", "BH", "SB"]))
    assert "The numbers themselves were not checked" in words_of(client.get(address))
    client.post(f"{address}/add", data={"text": EVENT.trf()})
    assert "Yes, the published table is right." in words_of(client.get(address))


def test_a_wrong_opponent_is_marked_in_its_round_under_the_answer(client):
    reply = client.get(
        f"{upload(client, RUSSIAN)}/p/19", params={"opponent": ["Носов", "<q>"], "result": ["", ""]}
    )
    assert (reply.status_code, 'id="round2-error"' in reply.text, "<q>" in reply.text) == (400, True, False)
    assert "on Buchholz: 26 against 25" in words_of(reply)


def test_the_api_checks_a_number_by_the_opponents(client):
    opponents = " ".join(f"#{other}" if other else code for other, _, code in EVENT.rounds[1])
    source = {"file": ranking_of(EVENT, ["BH"], named=True).encode()}
    data = json.loads(
        client.post("/api/v1/explain", files=source, data={"player": "1", "opponents": opponents}).text
    )
    assert (data["recomputed"], data["own_number"]["checks"][0]["agreement"]) == (False, "equal")


def test_a_pasted_ranking_answers_in_two_taps(visit, host):
    page = visit("ru-RU", 360)
    host.open(page, "/")
    page.locator("#text").fill(RUSSIAN)
    page.locator("#start .primary").click()
    follow(page, "Юдин Марк")
    expect(page.locator(".lead")).to_contain_text(
        "Носов Пётр выше, чем Юдин Марк, по Бухгольцу: 26 против 25."
    )
    expect(page.locator(".lead")).to_be_in_viewport()
    check(page)


def test_the_opponents_are_picked_by_name(phone):
    page = phone(ranking_of(EVENT, ["BH"], named=True), "/p/1")
    page.get_by_text("Check this number yourself").click()
    for round_number, (other, _, code) in enumerate(EVENT.rounds[1], 1):
        if other:
            page.locator(f"#round{round_number}").fill(EVENT.name(other).replace(",", ""))
        else:
            page.locator("select[name=result]").nth(round_number - 1).select_option(code)
    check(page)
    press(page, "Calculate")
    expect(page.locator("main")).to_contain_text("just as the table has it")
    check(page)
