"""Back, Forward and a reload on the static site: at once, and never a page that is no longer true."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import events
from tests.support.browser import follow, press
from tests.support.files import LAST_ROUND, RIVERSIDE
from tests.support.hosts import settle
from tests.support.site import STORED, hold_python_back


@pytest.fixture
def host(site):
    return site


NO_SERVICE_WORKER = {"service_workers": "block"}
KEPT_TEXT = """async () => {
  const [{ name }] = await indexedDB.databases();
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const database = await done(indexedDB.open(name));
  const answers = await done(database.transaction("answers").objectStore("answers").getAll());
  database.close();
  return JSON.stringify([answers, { ...sessionStorage }, { ...localStorage }]);
}"""


def another_tab(page, site, address):
    tab = page.context.new_page()
    site.open(tab, address)
    return tab


def event_of(page):
    return re.search(r"#(/t/[\w-]+)", page.url)[1]


def save_list(page, codes):
    page.locator("#tiebreaks").fill(codes)
    page.locator(".saving button").first.click()
    expect(page.get_by_role("status").filter(has_text="Saved")).to_be_visible()


def delete_in_another_tab(page, site):
    tab = another_tab(page, site, f"{event_of(page)}/delete")
    press(tab, "Delete")
    expect(tab.get_by_text("The tournament is deleted")).to_be_visible()
    return tab


def test_back_forward_and_reload_and_the_host_hears_of_no_event(phone, site):
    site.requests.clear()
    page = phone(events.swiss(3, 60, 5).trf())
    page.locator("#basis summary").click()
    link = page.locator(".standings a").nth(40)
    link.scroll_into_view_if_needed()
    name, top = link.inner_text(), link.bounding_box()["y"]
    link.click()
    expect(page.locator("h1")).to_have_text(name)
    page.go_back()
    expect(page.locator("#basis")).to_have_attribute("open", "")
    assert link.bounding_box()["y"] == top
    page.go_forward()
    expect(page.locator("h1")).to_have_text(name)
    page.reload()
    expect(page.locator("h1")).to_have_text(name)
    page.locator("a.back").click()
    expect(page.locator("tr.target")).to_contain_text(name)
    expect(page.locator("tr.target")).to_be_in_viewport()
    page.go_back()
    page.go_back()
    page.locator("#find").fill("Nobodyof Thatname")
    page.locator("#find").press("Enter")
    expect(page.locator("#candidates")).to_be_visible()
    own_files = r"GET /our%20club/tiewise/((app|runtime)-\w+/)?([\w.-]+\.\w+)?"
    assert [request for request in site.requests if not re.fullmatch(own_files, request)] == []


def test_going_back_while_a_change_is_being_saved_shows_the_change(phone):
    page = phone(events.swiss(3, 400, 9).trf())
    follow(page, "Regulations")
    page.locator("#tiebreaks").fill("KS")
    page.evaluate("document.querySelector('.saving button').click(); setTimeout(() => history.back())")
    expect(page.locator("#basis summary")).to_contain_text("Koya")


@pytest.mark.parametrize("way", ["reload", "return"])
def test_the_last_page_shows_at_its_place_before_python_starts(phone, way):
    page = phone(events.swiss(3, 60, 5).trf(), **NO_SERVICE_WORKER)
    page.locator("#basis summary").click()
    link = page.locator(".standings a").nth(40)
    link.scroll_into_view_if_needed()
    name, top = link.inner_text(), link.bounding_box()["y"]
    held = hold_python_back(page)
    if way == "reload":
        page.reload()
    else:
        page.goto("licences.html")
        page.go_back()
    expect(page.locator("#basis")).to_have_attribute("open", "")
    assert link.bounding_box()["y"] == top
    link.click()
    expect(page.locator("#loading")).to_be_in_viewport()
    for route in held:
        route.continue_()
    page.context.unroute_all()
    expect(page.locator("h1")).to_have_text(name)


def test_a_page_is_kept_by_the_time_that_it_shows(phone):
    page = phone(RIVERSIDE.read_text(), **NO_SERVICE_WORKER)
    hold_python_back(page)
    # A tab that is reloaded or closed gets no further with its storage, as this one from now on.
    page.evaluate("""() => addEventListener("pageshow", () => {
      IDBDatabase.prototype.transaction = () => { throw new Error("The tab has gone"); };
      location.reload();
    })""")
    with page.expect_event("domcontentloaded"):
        follow(page, "Orlova")
    expect(page.locator(".lead")).to_contain_text("is in place 5")


def test_a_reload_keeps_the_filter_the_language_and_the_list_of_events(phone, site):
    page = phone(RIVERSIDE.read_text(), **NO_SERVICE_WORKER)
    follow(page, "tiewise")
    expect(page.locator(".recent")).to_be_visible()
    follow(page, "Русский")
    follow(page, "Riverside")
    page.locator("#find").fill("Orl")
    hold_python_back(page)
    page.reload()
    expect(page.locator(".standings tbody a:visible")).to_have_text(["Orlova Vera"])
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    page.go_back()
    expect(page.locator(".recent")).to_contain_text("Riverside")


def test_a_result_that_was_tapped_before_back_has_its_own_answer(phone, site):
    text = LAST_ROUND.read_text()
    page = phone(text, "/whatif/7")
    box = page.locator(".game input").first
    box.evaluate("(box) => { box.click(); history.back(); }")
    expect(page.locator(".standings")).to_be_visible()
    page.go_forward()
    expect(box).to_be_checked()
    expect(page.locator("#outcome")).to_contain_text("Assumed results")
    answer = page.locator("#answer").inner_text()
    page.reload()
    expect(page.locator("#answer")).to_have_text(answer, use_inner_text=True)


def test_a_word_that_was_typed_before_back_has_its_own_entries(visit, site):
    page = visit("en-GB", 360)
    site.open(page, "/calc")
    site.open(page, "/glossary")
    type_and_leave = """(field) => {
      field.value = "Koya";
      field.dispatchEvent(new Event("input", { bubbles: true }));
      history.back();
    }"""
    page.locator("#word").evaluate(type_and_leave)
    expect(page.locator("#word")).to_have_count(0)
    page.go_forward()
    expect(page.locator(".entry").first).to_contain_text("Koya")


def test_a_change_in_another_tab_reaches_the_open_page_back_and_a_reload(phone, site):
    page = phone(RIVERSIDE.read_text())
    event = event_of(page)
    follow(page, "Orlova")
    expect(page.locator(".lead")).to_contain_text("Buchholz")
    save_list(another_tab(page, site, f"{event}/regulations"), "KS")
    expect(page.locator("main")).to_contain_text("Koya")
    page.go_back()
    expect(page.locator("#basis summary")).to_contain_text("Koya")
    page.reload()
    expect(page.locator("#basis summary")).to_contain_text("Koya")


def test_a_page_whose_event_changed_while_it_was_closed_waits_for_python(phone, site):
    page = phone(RIVERSIDE.read_text(), **NO_SERVICE_WORKER)
    event = event_of(page)
    page.goto("licences.html")
    save_list(another_tab(page, site, f"{event}/regulations"), "KS")
    held = hold_python_back(page)
    page.go_back()
    page.wait_for_function("() => document.querySelector('progress')?.value > 0.5")
    expect(page.locator("main")).to_be_empty()
    held[0].continue_()
    expect(page.locator("#basis summary")).to_contain_text("Koya")


def test_a_form_that_was_saved_shows_the_present_regulations_after_back(phone, site):
    page = phone(RIVERSIDE.read_text(), "/regulations")
    save_list(page, "SB")
    save_list(another_tab(page, site, f"{event_of(page)}/regulations"), "KS")
    page.go_back()
    expect(page.locator("#regulations #tiebreaks")).to_have_value("KS")


def test_a_form_keeps_its_typing_through_another_tabs_change_and_warns_on_saving(phone, site):
    page = phone(RIVERSIDE.read_text(), "/regulations")
    page.locator("#tiebreaks").fill("SB")
    save_list(another_tab(page, site, f"{event_of(page)}/regulations"), "KS")
    expect(page.locator("#tiebreaks")).to_have_value("SB")
    page.locator(".saving button").first.click()
    expect(page.get_by_role("alert")).to_be_visible()


@pytest.mark.parametrize("view", ["/p/7", "/regulations"])
def test_deleting_in_another_tab_erases_every_kept_page(phone, site, view):
    page = phone(RIVERSIDE.read_text())
    event = event_of(page)
    for address in ("/", event, event + view):
        site.open(page, address)
    assert "Orlova" in page.evaluate(KEPT_TEXT)
    delete_in_another_tab(page, site)
    expect(page.get_by_role("alert")).to_contain_text("not on this device")
    page.go_back()
    settle(page)
    expect(page.get_by_role("alert")).to_contain_text("not on this device")
    page.go_back()
    expect(page.locator("#start")).to_be_visible()
    expect(page.locator(".recent")).to_have_count(0)
    assert not re.search("Orlova|Riverside", page.evaluate(KEPT_TEXT))


def test_the_start_page_lists_another_tabs_event_and_keeps_its_paste(visit, site):
    page = visit("en-GB", 360)
    site.open(page, "/")
    page.locator("#text").fill("half a table")
    site.upload(page.context.new_page(), RIVERSIDE.read_text())
    expect(page.locator(".recent")).to_contain_text("Riverside")
    expect(page.locator("#text")).to_have_value("half a table")


@pytest.mark.parametrize(
    ("view", "field"), [("/all", "#text"), ("/regulations", "#tiebreaks"), (None, "#text")]
)
def test_typing_outlasts_another_tabs_change_on_the_open_page_and_after_back(phone, site, view, field):
    page = phone(RIVERSIDE.read_text())
    event = event_of(page)
    site.open(page, event + view if view else "/")
    page.locator(field).fill("WIN")
    tab = another_tab(page, site, f"{event}/regulations")
    save_list(tab, "KS")
    follow(page, "Glossary")
    expect(page.locator("#word")).to_be_visible()
    site.open(tab, f"{event}/regulations")
    save_list(tab, "SB")
    page.go_back()
    expect(page.locator(field)).to_have_value("WIN")


def test_the_site_opens_with_a_new_event_listed_before_python_starts(phone):
    page = phone(RIVERSIDE.read_text(), **NO_SERVICE_WORKER)
    follow(page, "Orlova")
    expect(page.locator(".lead")).to_be_visible()
    hold_python_back(page)
    tab = page.context.new_page()
    tab.goto("./")
    expect(tab.locator(".recent")).to_contain_text("Riverside")


def test_trying_again_after_a_tap_on_a_kept_page_brings_that_taps_answer(phone):
    page = phone(LAST_ROUND.read_text(), "/whatif/7", **NO_SERVICE_WORKER)
    page.context.route("**/libraries.bin", lambda route: route.abort())
    page.reload()
    page.locator(".game input").first.click()
    expect(page.locator("#brief .error")).to_be_visible()
    assert page.locator("#failure").bounding_box()["height"] < 200
    page.context.unroute("**/libraries.bin")
    press(page, "Try again")
    expect(page.locator("#outcome")).to_contain_text("Assumed results")
    expect(page.locator(".game input:checked")).to_have_count(1)


def test_only_the_latest_answers_are_kept(visit, site):
    page = visit("en-GB", 360)
    for points in range(35):
        site.open(page, f"/calc?points={points}")
    site.open(page, "/glossary")
    assert page.evaluate(STORED, "answers") == [2, 30]
