"""The sheets that are printed and signed, as Chromium prints them."""

import pytest
from playwright.sync_api import expect

import tiewise
from tests.support import events
from tests.support.browser import on_the_server
from tests.support.files import SPRING_CUP, SPRING_RULES, read, regulations
from tiewise.web.addresses import packed


def pages_of(page):
    """The text of each printed page."""
    import playa

    with playa.parse(page.pdf(prefer_css_page_size=True)) as document:
        return ["".join(text.chars for text in each.texts) for each in document.pages]


@on_the_server
@pytest.mark.parametrize("view", ["prizes", "clubs"])
def test_print_gives_the_sheet_with_signatures(phone, view):
    page = phone(SPRING_CUP.read_text(), f"/{view}?regulations={packed(SPRING_RULES.read_text())}")
    page.evaluate("window.print = () => { document.title = 'printed' }; 0")
    expect(page.get_by_text("Chief arbiter")).to_be_hidden()
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("printed")
    sheet = " ".join(pages_of(page))
    assert all(word in sheet for word in ("Spring Cup", "Dahl Emma", "Chief arbiter"))
    assert ("Download" in sheet, sheet.count("Spring Cup")) == (False, 1)


@on_the_server
def test_the_signatures_never_stand_alone_on_a_page(visit):
    page, tournament = visit("en-GB", 800), read(events.swiss(1, 70, 7))
    for count in range(8, 60, 2):
        rules = regulations(f"[prizes]\nplaces = {list(range(count, 0, -1))}")
        page.set_content(tiewise.to_bytes(tiewise.prizes(tournament, regulations=rules), "html").decode())
        last = pages_of(page)[-1]
        assert all(word in last for word in ("Player", "Chief arbiter", "Secretary")), count
