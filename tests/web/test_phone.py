"""The pages in a browser 360 px wide."""

import re
from datetime import datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect

from tests.support import events, fide
from tests.support.browser import UNFOLD, check, follow, on_the_server, press
from tests.support.files import LAST_ROUND, LEAGUE, RIVERSIDE, SPRING_CUP, SPRING_RULES, rank
from tests.support.peer import published_columns
from tiewise.model import limits
from tiewise.render.report import report_html

OTHER_TABLE = "Other Cup\nNo;Name;R1\n1;Alan;2w1\n2;Bob;1b0"
CUT_OFF = """[...document.querySelectorAll('.scroll')]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.innerText)"""


@pytest.fixture
def start(visit, host):
    page = visit("en-GB", 360)
    host.open(page, "/")
    return page


def test_a_paste_after_going_back_is_not_overruled_by_the_old_file(start):
    start.locator("#file").set_input_files(RIVERSIDE)
    press(start, "Show the standings")
    expect(start.locator("h1")).to_contain_text("Riverside")
    start.go_back()
    start.locator("#text").fill(OTHER_TABLE)
    press(start, "Show the standings")
    expect(start.locator(".standings")).to_contain_text("Alan")


@on_the_server
def test_a_chosen_file_can_be_removed(start):
    start.locator("#file").set_input_files(RIVERSIDE)
    press(start, "Remove")
    expect(start.locator("#file")).to_have_value("")


def test_a_double_tap_makes_one_upload_which_is_deleted_only_after_a_question(start, host):
    start.locator("#text").fill(OTHER_TABLE)
    start.evaluate(
        "const form = document.forms.start; form.requestSubmit(); setTimeout(() => form.requestSubmit())"
    )
    expect(start.locator(".standings")).to_be_visible()
    host.open(start, "/")
    expect(start.locator(".recent li")).to_have_count(1)
    follow(start, "Delete")
    check(start)
    press(start, "Delete")
    expect(start.get_by_text("The tournament is deleted")).to_be_visible()
    expect(start.locator(".recent li")).to_have_count(0)


@on_the_server
@pytest.mark.parametrize(("name", "size"), [("IMG_1.HEIC", 100), ("IMG_2.jpg", limits.FILE_BYTES.most + 1)])
def test_a_photo_is_refused_before_it_is_sent(start, tmp_path, name, size):
    (tmp_path / name).write_bytes(b"\0" * size)
    start.locator("#text").fill("my notes")
    start.locator("#file").set_input_files(tmp_path / name)
    press(start, "Show the standings")
    expect(start.get_by_role("alert")).to_contain_text("photo")
    expect(start.locator("#text")).to_have_value("my notes")


def test_another_language_keeps_what_was_typed_and_is_remembered(start, host):
    start.locator("#text").fill(OTHER_TABLE)
    follow(start, "Русский")
    expect(start.locator("h1")).to_contain_text("Почему")
    expect(start.locator("#text")).to_have_value(OTHER_TABLE)
    host.open(start, "/calc")
    expect(start.locator("html")).to_have_attribute("lang", "ru")


def test_a_preset_keeps_what_was_typed(phone):
    page = phone(RIVERSIDE.read_text())
    page.locator("#basis summary").click()
    page.locator("#round").fill("3")
    page.locator(".presets a").nth(1).click()
    expect(page.get_by_text("With your list")).to_be_visible()
    expect(page.locator("#round")).to_have_value("3")


@on_the_server
def test_clearing_a_search_that_was_sent_shows_all_rows(phone):
    page = phone(RIVERSIDE.read_text(), "?find=ov")
    expect(page.locator("#candidates")).to_be_visible()
    page.locator("#find").fill("")
    expect(page.locator(".standings tbody tr:visible")).to_have_count(14)


@on_the_server
def test_neighbours_show_the_same_tiebreaks_and_all_columns_are_a_tap_away(phone):
    page = phone(fide.swiss().crosstable(), "?tiebreaks=BH/C1+BH+SB")
    for group in page.locator("tbody.tied").all():
        shown = [row.locator(".why span").all_inner_texts() for row in group.locator("tr").all()]
        assert shown[0] and all(each == shown[0] for each in shown)
    expect(page.locator("th.v:visible")).to_have_count(0)
    page.get_by_label("Show all tie-breaks").check()
    expect(page.locator("th.v:visible")).to_have_count(3)
    check(page)


@on_the_server
@pytest.mark.parametrize("locale", ["en-GB", "ru-RU"])
def test_no_table_loses_its_last_column(phone, locale):
    event = events.swiss(25, 30, 7)
    event.names = {number: f"Preobrazhenskaya{number} Aleksandra" for number in event.rounds}
    table = event.crosstable(*published_columns(event, ["BH/C1", "SB", "ARO/C1"]))
    for text, views in (
        (table, ["", "/audit", "/p/4?against=3", "/p/9?tiebreaks=DE+BH+SB+TPR+PS"]),
        (LEAGUE.read_text(), ["/p/3", "/p/5?against=6"]),
    ):
        for view in views:
            page = phone(text, view, locale)
            page.evaluate(UNFOLD)
            assert page.evaluate(CUT_OFF) == []


@on_the_server
def test_a_mini_table_that_is_cut_short_says_so(phone):
    page = phone(events.swiss(3, 120, 5).trf(), "?tiebreaks=DE")
    largest = max(page.locator("tbody.tied").all(), key=lambda group: group.locator("tr").count())
    size = largest.locator("tr").count()
    largest.get_by_role("link").last.click()
    expect(page.locator("main")).to_contain_text(re.compile(f"The table shows 1[23] of the {size}"))


def test_sharing_is_on_the_first_screen_and_works_without_a_clipboard(phone):
    page = phone(events.swiss(3, 120, 5).trf())
    for name in ("Copy the link", "Download", "Delete"):
        expect(page.get_by_text(name, exact=True)).to_be_in_viewport()
    # As over plain http.
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    press(page, "Copy the link")
    expect(page.locator("#link")).to_be_focused()
    link = page.evaluate("getSelection().toString()")
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator(".standings tbody tr")).to_have_count(120)


def test_an_arbiter_gets_from_a_file_of_regulations_to_the_prizes(phone):
    page = phone(SPRING_CUP.read_text(), "/regulations")
    page.get_by_role("heading", name="The file").click()
    page.locator("#file").set_input_files(SPRING_RULES)
    press(page, "Load into the form")
    expect(page.get_by_label("Currency")).to_have_value("EUR")
    page.get_by_label("Currency").fill("GBP")
    follow(page, "Русский")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    check(page)
    press(page, "Сохранить")
    follow(page, "Призы")
    expect(page.locator("main")).to_contain_text("200 GBP")
    for tab in ("Призы", "Категории", "Команды", "Печать", "Источник"):
        follow(page, tab)
        expect(page.locator("[aria-current]")).to_have_text(tab)
        check(page)


def test_the_glossary_is_searched_as_one_types(start):
    follow(start, "Glossary")
    start.get_by_label("Find a word").fill("voluntary")
    expect(start.locator(".entry:visible h2").first).to_contain_text("Voluntary")
    start.get_by_label("Find a word").fill("усеченный")
    expect(start.locator(".entry h2")).to_have_text(["Buchholz Cut-1"])
    start.get_by_label("Find a word").fill("zugzwang")
    expect(start.get_by_text("Nothing in the glossary")).to_be_visible()


@on_the_server
def test_the_report_starts_with_the_table_and_prints_everybody_under_the_events_name(visit, tmp_path):
    path = tmp_path / "report.html"
    path.write_text(report_html(rank(RIVERSIDE.read_text()), "en"), encoding="utf-8")
    page = visit("en-GB", 360)
    page.goto(path.as_uri())
    expect(page.get_by_role("link", name="Zaitseva").first).to_be_in_viewport()
    page.get_by_label("everybody's explanation").check()
    page.emulate_media(media="print")
    expect(page.locator("article:visible", has_text="Riverside Open")).to_have_count(14)


def test_another_language_keeps_a_refusal_and_its_text(start):
    start.locator("#text").fill("my notes")
    press(start, "Show the standings")
    refusal = start.locator("#refusal .refusal")
    english = refusal.text_content()
    follow(start, "Русский")
    expect(refusal).to_contain_text(re.compile("[а-я]{5}"))
    expect(start.locator("#text")).to_have_value("my notes")
    follow(start, "English")
    expect(refusal).to_have_text(english)
    expect(start.locator("#text")).to_have_value("my notes")


@pytest.mark.parametrize("host", ["site"], indirect=True)
def test_another_language_keeps_the_steps_for_chess_results(start):
    start.locator("#text").fill("https://chess-results.com/tnr123456.aspx")
    press(start, "Show the standings")
    expect(start.locator("#copying a")).to_be_visible()
    follow(start, "Русский")
    expect(start.locator("html")).to_have_attribute("lang", "ru")
    expect(start.locator("#copying a")).to_have_attribute("href", re.compile("tnr123456"))
    expect(start.locator("#refusal .refusal")).to_contain_text(re.compile("[а-я]{5}"))


def test_back_brings_the_filter_and_the_earlier_list(phone):
    page = phone(RIVERSIDE.read_text())
    page.locator("#find").fill("orl")
    follow(page, "Orlova")
    expect(page.locator("h1")).to_have_text("Orlova Vera")
    page.go_back()
    expect(page.locator("#find")).to_have_value("orl")
    expect(page.locator(".standings tbody tr:visible")).to_have_count(1)
    page.locator("#basis summary").click()
    first = page.locator(".order span").first
    page.locator(".order a").first.click()
    expect(first).not_to_have_text("1. Buchholz Cut-1")
    page.go_back()
    expect(first).to_have_text("1. Buchholz Cut-1")


@on_the_server
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_large_text_stays_on_the_screen(phone, host, lang):
    page = phone(LAST_ROUND.read_text())
    event = page.url
    own = ["", "/p/7", "/whatif/7?target=3", "/contenders?target=3", "/audit"]
    for address in ("/", "/calc", "/glossary", *(event + view for view in own)):
        host.open(page, f"{address}{'&' if '?' in address else '?'}lang={lang}")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), address


def test_the_list_of_events_has_the_local_time_and_tells_namesakes_apart(visit, host):
    page, zone = visit("en-GB", 360, timezone_id="Pacific/Kiritimati"), timezone(timedelta(hours=14))
    text = RIVERSIDE.read_text().replace("Riverside", "Twice")
    for _ in range(2):
        host.upload(page, text)
    host.open(page, "/")
    lines = page.locator(".recent li", has_text="Twice")
    expect(lines.locator("span a")).to_have_text(["Twice Open (invented) (2)", "Twice Open (invented)"])
    local = datetime.fromisoformat(lines.locator("time").first.get_attribute("datetime")).astimezone(zone)
    expect(lines.first).to_contain_text(re.compile(rf"\b{local.day}, {local.year}, \d+:{local:%M}"))
