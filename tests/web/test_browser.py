"""The app in the system's Chromium, from the server and as a static site."""

import pytest
from playwright.sync_api import expect

from tests.support import fide
from tests.support.browser import CLIPBOARD, HOSTILE, UNFOLD, check, on_the_server
from tests.support.files import LEAGUE, rank
from tests.support.peer import published_columns
from tiewise.render.report import report_html


def table_with_an_error():
    event = fide.swiss()
    event.names = {4: HOSTILE}
    columns, ranks = published_columns(event, ["BH/C1", "SB"])
    columns["TB1"][4] += 1
    return event.crosstable(columns, ranks, "\t", above=[HOSTILE])


@pytest.mark.parametrize(
    ("locale", "width", "words"),
    [
        (
            "ru-RU",
            360,
            [
                "Показать таблицу",
                "не сходится",
                "3-е место",
                "Обращение к судье",
                "Скопировать текст",
                "в таблице 12,5, а по правилам 11,5",
            ],
        ),
        (
            "en-GB",
            1280,
            [
                "Show the standings",
                "does not follow",
                "in place 3",
                "Note to the arbiter",
                "Copy the note",
                "has 12.5, but the rules give 11.5",
            ],
        ),
    ],
)
def test_from_a_paste_to_the_explanation_to_the_note(visit, host, locale, width, words):
    show, verdict, place, note, copy, finding = words
    page = visit(locale, width, **CLIPBOARD)
    host.open(page, "/")
    check(page)
    page.locator("#text").fill(table_with_an_error())
    page.get_by_role("button", name=show).click()
    expect(page.locator("a.banner")).to_contain_text(verdict, timeout=60_000)
    check(page)
    page.locator("#find").fill("img")
    expect(page.locator(".standings tbody tr:visible")).to_have_count(1)
    page.get_by_role("link", name=HOSTILE).click()
    expect(page.locator(".lead")).to_contain_text(place)
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.locator("tr.dummy.cut progress").first).to_be_visible()
    check(page)
    page.get_by_role("link", name=note).click()
    page.get_by_role("button", name=copy).click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert finding in copied
    assert HOSTILE in copied
    check(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_other_pages_are_accessible(visit, host, scheme):
    page = visit("ru-RU", 360, color_scheme=scheme)
    event, league = host.upload(page, table_with_an_error()), host.upload(page, LEAGUE.read_text())
    views = [
        "?tiebreaks=DE",
        "/audit",
        "/p/4?against=3",
        "/p/1?tiebreaks=DE+KS",
        "/whatif/4?replay=1&target=3",
        "/p/99",
    ]
    for address in [*(event + view for view in views), f"{league}/p/3", "/calc?result=1&score=3"]:
        host.open(page, address)
        page.evaluate(UNFOLD)
        check(page)
    host.open(page, "/glossary")
    check(page)


def test_the_example_opens_in_one_tap_and_its_list_can_be_reordered_by_keyboard(visit, host):
    page = visit("en-GB", 360)
    host.open(page, "/")
    page.get_by_role("link", name="Open an example").click()
    page.locator("#basis summary").press("Enter")
    page.get_by_role("link", name="Move up: Sonneborn-Berger").press("Enter")
    expect(page.locator("#basis summary")).to_contain_text("Buchholz, Sonneborn-Berger, direct encounter")
    expect(page.get_by_text("Nobody's place changes")).to_be_visible()
    expect(page.locator("a.banner")).to_contain_text("the published table is right")


@on_the_server
def test_the_report_works_offline(visit, tmp_path):
    path = tmp_path / "report.html"
    path.write_text(report_html(rank(table_with_an_error()), "en"), encoding="utf-8")
    page = visit("en-GB", 360, offline=True)
    page.goto(path.as_uri())
    check(page)
    page.get_by_role("link", name=HOSTILE).click()
    expect(page.locator("#p4 .lead")).to_contain_text(f"{HOSTILE} is in place 3")
    check(page)
