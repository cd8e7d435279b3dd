"""What only the static site has: its readers, downloads, links and storage."""

import os

import pytest
import xlwt
from playwright.sync_api import expect

import tiewise
from tests.support import events, fide
from tests.support.browser import CLIPBOARD, HOSTILE, check, follow, press
from tests.support.device import Device, content_of, link_with
from tests.support.files import RIVERSIDE, SAMPLES, SPRING_CUP
from tests.support.hosts import settle
from tests.support.pages import rows_of, workbook
from tests.support.site import STORED, choose


@pytest.fixture
def host(site):
    return site


def test_every_reader_and_writer_runs_in_the_browser(visit, site, tmp_path):
    page, table = visit("en-GB", 360), fide.swiss().crosstable(above=["Date: 5 March 2026"])
    old = xlwt.Workbook()
    sheet = old.add_sheet("Cup")
    for line, row in enumerate(rows_of(table)):
        for column, cell in enumerate(row):
            sheet.write(line, column, cell)
    old.save(tmp_path / "cup.xls")
    russian = (SAMPLES / "open.ru.csv").read_text("utf-8").replace("½", "=")
    files = {
        "cp1251.csv": russian.encode("cp1251"),
        "cup.xls": (tmp_path / "cup.xls").read_bytes(),
        "cup.xlsx": workbook(rows_of(table)),
        "wide.csv": "No;Name;R1\n1;王小明;2w1\n2;Robertson;1b0".encode(),
    }
    for name, content in files.items():
        site.open(page, "/")
        choose(page, name, content)
        tournament = tiewise.read(content)
        expect(page.locator(".standings tbody a")).to_have_text(
            [tournament.by_number[row.number].label for row in tiewise.rank(tournament)]
        )
    event = page.url.partition("#")[2]
    site.open(page, f"{event}?find=Robetrson")
    expect(page.locator("#candidates")).to_contain_text("Robertson")
    for kind in ("text", "xlsx"):
        with page.expect_download() as downloaded:
            site.open(page, f"{event}/crosstable.{kind}")
        content = downloaded.value.path().read_bytes()
        assert "王小明" in (
            content.decode() if kind == "text" else tiewise.read(content).participants[0].name
        )


def test_a_download_is_named_for_the_event_and_leaves_the_page(phone):
    page = phone(SPRING_CUP.read_text(), locale="ru-RU")
    address = page.url
    page.locator(".menu summary").click()
    with page.expect_download() as downloaded:
        follow(page, "Скачать все объяснения")
    assert downloaded.value.suggested_filename.startswith("Spring Cup for schools")
    assert "Adler Max" in downloaded.value.path().read_text("utf-8")
    settle(page)
    assert page.url == address


def test_two_downloads_asked_for_at_once_both_come(phone):
    page, names = phone(events.swiss(3, 60, 5).trf()), []
    page.on("download", lambda download: names.append(download.suggested_filename.rpartition(".")[2]))
    page.evaluate(
        "for (const kind of ['.html', '.csv']) document.querySelector(`a[href$='${kind}']`).click()"
    )
    with page.expect_download(lambda download: download.suggested_filename.endswith(".csv")):
        settle(page)
    assert names == ["html", "csv"]


def test_a_file_that_has_changed_is_called_so_and_the_events_stay_listed(phone, site, tmp_path):
    page, path = phone(RIVERSIDE.read_text()), tmp_path / "cup.trf"
    site.open(page, "/")
    path.write_bytes(RIVERSIDE.read_bytes())
    page.locator("#file").set_input_files(path)
    assert page.locator("#file").evaluate("(field) => field.files[0].size") > 0
    os.utime(path, (0, 10**9))
    press(page, "Show the standings")
    expect(page.get_by_role("alert")).to_contain_text("Choose it again")
    follow(page, "tiewise")
    expect(page.locator(".recent")).to_contain_text("Riverside")


def test_a_link_opens_on_another_device_with_its_text_as_text(phone, visit):
    event = fide.swiss()
    event.names = {4: HOSTILE}
    sender = phone(event.crosstable(above=[HOSTILE]), "/p/4?tiebreaks=SB", **CLIPBOARD)
    press(sender, "Copy the link")
    expect(sender.locator("#shared")).to_contain_text("no birth dates")
    expect(sender.get_by_role("button", name="Copied")).to_be_visible()
    check(sender)
    recipient = visit("ru-RU", 360)
    recipient.goto(sender.evaluate("navigator.clipboard.readText()"))
    expect(recipient.locator("h1")).to_have_text(HOSTILE)
    expect(recipient.locator("main")).to_contain_text("по Бергеру")
    check(recipient)
    recipient.goto(sender.url)
    expect(recipient.get_by_role("alert")).to_contain_text("На этом устройстве такого турнира нет")


def test_a_made_up_fragment_runs_nothing_and_leads_nowhere_else(visit, site):
    page, maker = visit("en-GB", 360), Device()
    content = content_of(maker.link_to(maker.upload(RIVERSIDE.read_text())))
    notice = {
        "kind": "reading",
        "severity": "caution",
        "key": "notice.hidden_sheet",
        "args": {"name": HOSTILE},
    }
    content["tournament"] |= {"name": HOSTILE, "program": HOSTILE, "notices": [notice]}
    site.open(page, link_with(content | {"settings": f"rating=&x={HOSTILE}"}))
    expect(page.locator(".banner.caution")).to_contain_text(HOSTILE)
    check(page)
    for fragment in (HOSTILE, "javascript:alert(1)", "//[", "/%E0%A4%A", "/s/AAAA"):
        site.open(page, "/calc")
        site.open(page, fragment)
        expect(page.get_by_role("alert")).to_be_visible()
        check(page)


def test_what_needs_a_server_is_explained(phone, site):
    page = phone(events.swiss(1, 200, 9, 0).reopen().trf(), "/whatif/60")
    expect(page.locator("main")).to_contain_text("as it never is in a browser")
    site.open(page, "/")
    page.locator("#text").fill("https://chess-results.com/tnr1234.aspx")
    press(page, "Show the standings")
    expect(page.get_by_text("Select the whole page")).to_be_visible()
    check(page)


def test_long_work_that_was_left_does_not_hold_up_the_next_page(phone, site):
    page = phone(events.swiss(1, 3000, 11).trf(), "/p/1")
    workers = list(page.workers)
    page.evaluate("location.hash = location.hash.replace('/p/1', '/report.html')")
    expect(page.locator(".busy")).to_be_visible()
    follow(page, "Glossary")
    expect(page.locator(".entry").first).to_be_visible()
    assert len(page.workers) == 1 and page.workers != workers


def test_an_event_outlives_the_tab_and_deleting_erases_it(phone, site):
    first = phone(RIVERSIDE.read_text())
    page = first.context.new_page()
    first.close()
    site.open(page, "/")
    expect(page.locator(".recent")).to_contain_text("Riverside")
    assert page.evaluate(STORED, "pages") == [2, 1]
    follow(page, "Delete")
    press(page, "Delete")
    expect(page.get_by_text("The tournament is deleted")).to_be_visible()
    assert [page.evaluate(STORED, store) for store in ("events", "pages")] == [[2, 0], [2, 0]]
    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text("not on this device")


def test_storage_of_format_1_opens_and_a_later_one_is_left_alone(visit, site):
    page = visit("en-GB", 360)
    page.goto("licences.html")
    write = """([version, text]) => new Promise((resolve) => {
      const opening = indexedDB.open(`tiewise ${new URL(".", location).pathname}`, version);
      opening.onupgradeneeded = ({ oldVersion }) => {
        if (oldVersion) return;
        const regulations = { 1: 'format = 1\\ntiebreaks = "SB"' };
        const record = { id: "old", owner: "x", name: "Old", created: 1.5, revision: 1, regulations };
        opening.result.createObjectStore("events").put(record, "old");
        opening.result.createObjectStore("pages").put([new TextEncoder().encode(text)], "old");
      };
      opening.onsuccess = () => resolve(opening.result.close());
    })"""
    page.evaluate(write, [1, RIVERSIDE.read_text()])
    site.open(page, "/t/old")
    expect(page.locator("#basis summary")).to_contain_text("Sonneborn-Berger")
    page.evaluate(write, [99, ""])
    follow(page, "Orlova")
    expect(page.get_by_role("alert")).to_contain_text("saved by a newer tiewise")
    assert page.evaluate(STORED, "events") == [99, 1]


def test_storage_that_fails_is_said_and_the_example_still_works(visit, site):
    page = visit("en-GB", 360)
    site.open(page, "/calc")
    page.workers[0].evaluate(
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }; 0"
    )
    site.open(page, "/")
    choose(page, "cup.trf", RIVERSIDE.read_bytes())
    expect(page.get_by_role("alert")).to_contain_text("full or blocked")
    follow(page, "Open an example")
    expect(page.locator(".standings")).to_be_visible()


def test_a_file_still_comes_after_its_page_was_left(phone):
    page = phone(events.swiss(3, 60, 5).trf())
    with page.expect_download() as downloaded:
        page.evaluate(
            "for (const end of ['.html', '/glossary']) document.querySelector(`a[href$='${end}']`).click()"
        )
    assert downloaded.value.suggested_filename.endswith(".html")
    expect(page.locator(".entry").first).to_be_visible()


def test_a_file_that_held_up_the_next_page_is_said_to_be_unfinished(phone):
    page = phone(events.swiss(1, 3000, 11).trf())
    page.evaluate("document.querySelector(`a[href$='report.html']`).click()")
    follow(page, "Glossary")
    expect(page.locator(".entry").first).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("The file was not finished")
    expect(page.get_by_role("button", name="Try again")).to_be_in_viewport()


def test_the_clipboard_is_written_within_the_tap(phone):
    page = phone(RIVERSIDE.read_text(), **CLIPBOARD)
    page.evaluate("""() => {
      const write = navigator.clipboard.write.bind(navigator.clipboard);
      navigator.clipboard.write = (items) => { window.writtenIn = window.event?.type; return write(items); };
    }""")
    press(page, "Copy the link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("writtenIn") == "click"
    assert "#/s/" in page.evaluate("navigator.clipboard.readText()")


def test_a_named_button_works_where_form_data_ignores_it(visit, site):
    page = visit("en-GB", 360)
    page.add_init_script("window.FormData = class extends FormData { constructor(form) { super(form); } }")
    site.open(page, site.upload(page, RIVERSIDE.read_text()) + "/regulations")
    page.locator("#tiebreaks").fill("KS")
    page.locator(".saving button").first.click()
    site.open(page, page.url.partition("#")[2].partition("/regulations")[0])
    expect(page.locator("#basis summary")).to_contain_text("Koya")


def test_the_browser_is_asked_to_keep_the_storage_once_there_is_an_event(visit, site):
    page = visit("en-GB", 360)
    page.add_init_script("window.asked = 0; navigator.storage.persist = async () => { asked += 1; }")
    site.open(page, "/t/example-en")
    assert page.evaluate("asked") == 0
    site.upload(page, RIVERSIDE.read_text())
    assert page.evaluate("asked") == 1
