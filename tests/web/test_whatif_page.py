"""The what-if page on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import events
from tests.support.browser import CLIPBOARD, check, follow, on_the_server, press
from tests.support.files import LAST_ROUND, LEAGUE, RIVERSIDE, rank, read
from tests.support.peer import published_columns


def tap(game, result):
    game.get_by_role("checkbox", name=result).click()


def table_of(page):
    """Each row's place, name, points and values."""
    cells = "(row) => [row.cells[0].firstChild, ...row.querySelectorAll('a, b, .v')]"
    cells += ".map((each) => each.textContent.trim())"
    return [row.evaluate(cells) for row in page.locator(".standings tbody tr").all()]


@on_the_server
def test_two_quick_taps_are_both_kept_and_marked_at_once(phone):
    page = phone(LAST_ROUND.read_text(), "/whatif/7")
    held = []
    page.route(re.compile("assume="), lambda route: held.append(route))
    games = page.locator(".game")
    tap(games.nth(0), "1–0")
    tap(games.nth(1), "0–1")
    tap(games.nth(1), "½–½")
    expect(page.locator(".game :checked")).to_have_count(2)
    while len(held) < 3:
        page.wait_for_timeout(50)
    held[-1].continue_()
    expect(page.locator("tr.own b")).to_have_text("4")
    assert page.url.count("assume=") == 2
    check(page)


def test_a_tap_among_the_other_games_moves_nothing_and_the_answer_stays_in_view(phone):
    page = phone(events.swiss(1, 82, 7, 0).reopen().trf(), "/whatif/1?target=3")
    page.locator("#others summary").click()
    names, game = page.locator(".game > span").all_inner_texts(), page.locator("#others .game").nth(20)
    game.scroll_into_view_if_needed()
    top = game.bounding_box()["y"]
    tap(game, "0–1")
    expect(page.locator("#outcome")).to_contain_text("Assumed results")
    assert abs(game.bounding_box()["y"] - top) < 2
    assert page.locator(".game > span").all_inner_texts() == names
    expect(page.locator("#brief")).to_be_in_viewport()
    page.locator("#others [type=search]").fill(game.locator("span").inner_text()[:10].lower())
    expect(page.locator("#others .game:visible")).to_have_count(1)


def test_a_name_in_the_table_is_explained_with_the_results_entered(phone):
    page = phone(LAST_ROUND.read_text(), "/whatif/7")
    tap(page.locator(".game").first, "1–0")
    page.locator("tr.own a").click()
    expect(page.locator(".lead")).to_contain_text("with 4 points")
    page.get_by_role("link", name="Drop them").click()
    expect(page.locator(".lead")).to_contain_text("with 3 points")


def test_another_language_keeps_the_results_entered(phone):
    page = phone(LAST_ROUND.read_text(), "/whatif/7")
    tap(page.locator(".game").first, "1–0")
    follow(page, "Русский")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    expect(page.locator(".game :checked")).to_have_count(1)
    expect(page.locator("tr.own b")).to_have_text("4")


def test_a_target_is_understood_or_gets_a_message_by_its_field(phone):
    page = phone(LAST_ROUND.read_text(), "/whatif/7")
    page.locator("#target").fill("20")
    page.locator("#target").press("Enter")
    expect(page.locator("#target-error")).to_have_text("The target must be a place from 1 to 14.")
    expect(page.locator("#target")).to_have_value("20")
    check(page)
    page.locator("#target").fill("top 3")
    page.locator("#target").press("Enter")
    expect(page.locator("#answer")).to_contain_text("To be in place 3 or higher")


def test_with_every_result_entered_the_place_rests_on_them(phone):
    page = phone(LAST_ROUND.read_text(), "/whatif/7")
    page.evaluate("document.querySelector('#others')?.setAttribute('open', '')")
    for game in page.locator(".game:visible").all():
        tap(game, "1–0")
    results = [f"{game.white}-{game.black}=1-0" for game in read(LAST_ROUND.read_text()).open_games]
    place = rank(LAST_ROUND.read_text(), assume=results).row(7).place
    expect(page.locator("#brief")).to_contain_text(
        f"With the results entered, Orlova Vera is in place {place}"
    )


@on_the_server
@pytest.mark.parametrize("source", [LAST_ROUND, RIVERSIDE])
@pytest.mark.parametrize("query", ["", "?tiebreaks=BH+PTS"])
def test_with_nothing_entered_the_table_is_that_of_the_standings_in_order_of_place(phone, source, query):
    page = phone(source.read_text(), query)
    whole = table_of(page)
    page.goto(f"{page.url.partition('?')[0]}/whatif/7{query}")
    part = table_of(page)
    assert part == whole[whole.index(part[0]) :][: len(part)]
    assert len(part) > 5
    expect(page.locator(".standings em")).to_have_count(0)


@on_the_server
def test_nothing_is_offered_that_would_be_refused(phone):
    event = events.swiss(3, 20, 5, 0)
    columns, ranks = published_columns(event, ["ARO"])
    event.ratings = {}
    page = phone(event.crosstable({"ARO": columns["TB1"]}, ranks), "/p/1")
    expect(page.locator("h1")).to_be_visible()
    expect(page.locator("a[href*=whatif]")).to_have_count(0)


@pytest.mark.parametrize("text", [RIVERSIDE.read_text(), "No;Name;1;2;3\n1;A;*;1;1\n2;B;0;*;1\n3;C;0;0;*"])
def test_any_game_of_a_finished_event_can_be_changed(phone, text):
    page = phone(text, "/whatif/3")
    expect(page.locator("#answer")).to_contain_text("The place with one result changed")
    game = page.locator(".game").first
    box = game.locator("label:not(.played) input").last
    box.click()
    expected = rank(text, assume=box.get_attribute("value")).row(3).places
    expect(page.locator("#brief")).to_contain_text(f"is in place {expected}")
    assert page.locator("#played .game").count() > 0
    check(page)


def test_a_match_takes_its_score_and_the_link_can_be_copied(phone):
    page = phone(LEAGUE.read_text(), "/whatif/1?replay=1", **CLIPBOARD)
    page.locator(".game select").first.select_option(index=1)
    expect(page.locator("#outcome")).to_contain_text("Assumed results")
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    check(page)
    link = page.evaluate("navigator.clipboard.readText()")
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator("#outcome")).to_contain_text("Assumed results")


def test_results_and_the_target_stay_on_the_way_to_the_explanation_and_back(phone):
    page = phone(LAST_ROUND.read_text(), "/whatif/7?target=3")
    tap(page.locator(".game").nth(1), "0–1")
    follow(page, "Explanation of the place")
    expect(page.locator(".banner.caution")).to_contain_text("entered")
    follow(page, "What do I need?")
    expect(page.locator("#target")).to_have_value("3")
    expect(page.locator(".game :checked")).to_have_count(1)


@on_the_server
def test_a_tap_during_a_change_of_language_is_kept(phone):
    page = phone(LAST_ROUND.read_text(), "/whatif/7?target=3")
    held = []
    page.route(re.compile("lang=ru"), lambda route: route.continue_() if held else held.append(route))
    follow(page, "Русский")
    tap(page.locator(".game").nth(0), "1–0")
    expect(page.locator("tr.own b")).to_have_text("4")
    held[0].continue_()
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    expect(page.locator(".game :checked")).to_have_count(1)
    expect(page.locator("#target")).to_have_value("3")


@on_the_server
def test_enter_in_the_search_for_a_game_leaves_the_list(phone):
    page = phone(RIVERSIDE.read_text(), "/whatif/7?games=2")
    address, field = page.url, page.locator("#played [data-filter]")
    field.fill("Belov")
    field.press("Enter")
    expect(field).not_to_be_focused()
    expect(page.locator("#played .game:visible")).to_have_count(1)
    assert page.url == address


@on_the_server
def test_a_tap_while_offline_or_after_deletion_gets_a_message(phone, client):
    page = phone(LAST_ROUND.read_text(), "/whatif/7")
    page.context.set_offline(True)
    tap(page.locator(".game").nth(0), "1–0")
    expect(page.locator("#brief")).to_contain_text("No answer came")
    expect(page.locator("#answer")).to_contain_text("Orlova")
    page.context.set_offline(False)
    client.post(page.url.partition("/whatif")[0] + "/delete")
    tap(page.locator(".game").nth(0), "0–1")
    expect(page.locator("#brief")).to_contain_text("deleted")


def test_the_contenders_lead_to_each_ones_whatif_with_the_same_target(phone):
    page = phone(LAST_ROUND.read_text())
    follow(page, "Who can still win?")
    page.get_by_label("Down to which place?").fill("1-3")
    press(page, "Ask")
    expect(page.locator(".lead")).to_contain_text("7 players can still be in places 1 to 3")
    check(page)
    follow(page, "Orlova")
    expect(page.locator("#answer")).to_contain_text("To be in place 3 or higher")
