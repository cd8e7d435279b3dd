"""A pasted paragraph is shown as it was read, and only then applied."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.support.files import RIVERSIDE
from tests.support.server import upload, words_of

PARAGRAPH = "Prizes <b>are</b> shared. Ties are broken by Buchholz, then direct encounter, then by lot."


@pytest.fixture
def address(client):
    return upload(client, RIVERSIDE.read_text())


def buttons(response):
    return [unescape(value) for value in re.findall(r'name="list" value="([^"]*)"', response.text)]


def test_codes_are_applied_at_once(client, address):
    answer = client.post(f"{address}/list", data={"tiebreaks": "BH SB", "round": "3", "page": "//elsewhere"})
    assert answer.headers["location"] == f"{address}?tiebreaks=BH+SB&round=3"


def test_words_are_marked_and_then_applied_as_codes(client, address):
    preview = client.post(f"{address}/list", data={"tiebreaks": PARAGRAPH, "round": "3"})
    assert "<mark><b>1</b>Buchholz</mark>" in preview.text
    assert "<b>are</b>" not in preview.text
    assert 'name="round" value="3"' in preview.text
    assert buttons(preview) == ["BH DE"]
    applied = client.post(f"{address}/list", data={"tiebreaks": PARAGRAPH, "list": "BH DE"})
    assert applied.headers["location"] == f"{address}?tiebreaks=BH+DE"


def test_each_doubt_is_asked_in_turn(client, address):
    first = client.post(f"{address}/list", data={"tiebreaks": "Buchholz or Berger, shoe size"})
    assert (first.status_code, buttons(first)[:2]) == (400, ["BH; shoe size", "SB; shoe size"])
    assert buttons(client.post(f"{address}/list", data={"list": "SB; shoe size"})) == ["SB"]


def test_of_a_document_only_the_paragraph_is_shown(client, address):
    rules = "Mobile phones must be switched off. " * 500
    preview = client.post(f"{address}/list", data={"tiebreaks": f"FIRST {rules}{PARAGRAPH} {rules} LAST"})
    shown = re.search(r'<p class="pasted">(.*?)</p>', preview.text, re.DOTALL)[1]
    assert "Buchholz" in shown and "FIRST" not in shown and "LAST" not in shown
    assert "The text is too long" in words_of(client.post(f"{address}/list", data={"tiebreaks": rules * 6}))


def test_the_regulations_form_keeps_its_fields_and_offers_the_ending(client, address):
    fields = {"tiebreaks": f"{PARAGRAPH} A tie for the title goes to a play-off.", "event.venue": "Town hall"}
    preview = client.post(f"{address}/regulations", data={**fields, "action": "save"})
    assert all(text in preview.text for text in ("Town hall", "offer_lots", 'name="offer_places" value="1"'))
    assert "Town hall" not in client.get(f"{address}/regulations").text
    ticked = {"offer_lots": "1", "offer_playoff": "1", "offer_places": "1"}
    assert (
        client.post(f"{address}/regulations", data={**fields, **ticked, "list": "BH DE"}).status_code == 303
    )
    form = client.get(f"{address}/regulations").text
    assert all(
        text in form for text in ("Town hall", ">BH DE<", '"lots" selected', 'playoff.0.places" value="1"')
    )


def test_a_paragraph_is_pasted_on_a_phone(phone):
    page = phone(RIVERSIDE.read_text())
    page.locator("#basis summary").click()
    page.locator("#tiebreaks").fill(PARAGRAPH)
    page.get_by_role("button", name="Apply", exact=True).click()
    expect(page.locator(".pasted mark").first).to_contain_text("Buchholz")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Apply this list").click()
    expect(page).to_have_url(re.compile(r"tiebreaks=BH(\+|%20)DE"))
