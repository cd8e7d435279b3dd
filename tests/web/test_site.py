"""What only the static site has: its loading, its history, its storage, and working offline."""

import os
import re
import shutil

import pytest
import xlwt
from playwright.sync_api import expect

import tiewise
from tests.support import events, fide, pdfs
from tests.support.browser import CLIPBOARD, HOSTILE, check, follow, press
from tests.support.device import Device, content_of, link_with
from tests.support.files import RIVERSIDE, SAMPLES, SPRING_CUP, rank
from tests.support.hosts import SUB_PATH, hosting, settle
from tests.support.pages import rows_of, workbook
from tools.site.build import site_files
from tools.site.folder import write_folder
from tools.site.packages import download

STORED = """async (store) => {
  const [{ name, version }] = await indexedDB.databases();
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const database = await done(indexedDB.open(name));
  const count = await done(database.transaction(store).objectStore(store).count());
  database.close();
  return [version, count];
}"""
WAIT_FOR_THE_SERVICE_WORKER = "() => navigator.serviceWorker.controller?.state === 'activated'"


@pytest.fixture
def host(site):
    return site


def choose(page, name, content):
    page.locator("#file").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )
    page.locator("#start .primary").click()


def test_the_start_page_takes_a_file_and_another_language_while_python_loads(visit, site):
    page, held = visit("en-GB", 360, service_workers="block"), []
    page.context.route("**/libraries.zip.bin", lambda route: held.append(route))
    page.goto("./")
    page.wait_for_function("() => document.querySelector('progress')?.value > 0.5")
    check(page)
    page.locator("#file").set_input_files(RIVERSIDE)
    follow(page, "Русский")
    press(page, "Показать таблицу")
    expect(page.get_by_text("Загружаем программу")).to_be_in_viewport()
    held[0].continue_()
    expect(page.locator(".standings")).to_contain_text("Orlova")
    expect(page.locator("#loading")).to_be_hidden()


def test_a_download_that_fails_is_said_and_tried_again_without_losing_the_paste(visit):
    page = visit("en-GB", 360, service_workers="block")
    page.context.route("**/libraries.zip.bin", lambda route: route.abort(), times=1)
    page.goto("./")
    page.locator("#text").fill(RIVERSIDE.read_text())
    expect(page.get_by_role("alert")).to_contain_text("The program did not load")
    press(page, "Show the standings")
    expect(page.locator(".standings")).to_be_visible()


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


def test_the_pdf_library_comes_with_the_first_pdf_and_a_failure_is_said(visit, site):
    page, content = (
        visit("en-GB", 360, service_workers="block"),
        pdfs.of_table(rows_of(fide.swiss().crosstable())),
    )
    site.requests.clear()
    site.open(page, "/t/example-en")
    assert not [request for request in site.requests if "pdf" in request]
    page.context.route("**/pdf.zip.bin", lambda route: route.abort(), times=1)
    site.open(page, "/")
    choose(page, "cup.pdf", content)
    expect(page.get_by_role("alert")).to_contain_text("reads PDFs could not be downloaded")
    choose(page, "cup.pdf", content)
    names = [row.name for row in tiewise.rank(tiewise.read(content))]
    expect(page.locator(".standings tbody a")).to_have_text(names)
    page.reload()
    expect(page.locator(".standings tbody a")).to_have_text(names)


def test_a_pdf_that_was_read_once_opens_offline(browser, site_folder):
    with browser.new_context() as context:
        with hosting(site_folder.parents[1]) as own:
            page = context.new_page()
            page.goto(own.base_url)
            page.wait_for_function(WAIT_FOR_THE_SERVICE_WORKER)
            assert not [request for request in own.requests if "pdf" in request]
            choose(page, "cup.pdf", pdfs.of_table(rows_of(fide.swiss().crosstable())))
            expect(page.locator(".standings")).to_be_visible()
            context.new_cdp_session(page).send("Network.clearBrowserCache")
        context.set_offline(True)
        page.reload()
        expect(page.locator(".standings")).to_be_visible()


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


def test_going_back_while_a_change_is_being_saved_shows_the_change(phone):
    page = phone(events.swiss(3, 400, 9).trf())
    follow(page, "Regulations")
    page.locator("#tiebreaks").fill("KS")
    page.evaluate("document.querySelector('.saving button').click(); setTimeout(() => history.back())")
    expect(page.locator("#basis summary")).to_contain_text("Koya")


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


def test_another_language_while_an_event_loads_is_of_that_event(visit):
    page, held = visit("en-GB", 360, service_workers="block"), []
    page.context.route("**/libraries.zip.bin", lambda route: held.append(route))
    page.goto("#/t/example-en/p/7")
    page.wait_for_function("() => document.querySelector('progress')?.value > 0.5")
    follow(page, "Русский")
    held[0].continue_()
    expect(page.locator(".lead")).to_contain_text("место")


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
    assert page.evaluate(STORED, "pages") == [1, 1]
    follow(page, "Delete")
    press(page, "Delete")
    expect(page.get_by_text("The tournament is deleted")).to_be_visible()
    assert [page.evaluate(STORED, store) for store in ("events", "pages")] == [[1, 0], [1, 0]]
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


def test_after_one_visit_it_works_offline_and_can_be_installed(browser, site_folder):
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        with hosting(site_folder.parents[1]) as own:
            page = context.new_page()
            page.goto(own.base_url)
            page.wait_for_function(WAIT_FOR_THE_SERVICE_WORKER)
            errors = context.new_cdp_session(page).send("Page.getInstallabilityErrors")[
                "installabilityErrors"
            ]
            assert {error["errorId"] for error in errors} <= {"in-incognito"}
            context.new_cdp_session(page).send("Network.clearBrowserCache")
            page.close()
        context.set_offline(True)
        page = context.new_page()
        page.goto(f"{own.base_url}index.html?from=messenger")
        choose(page, "cup.xlsx", tiewise.to_bytes(rank(RIVERSIDE.read_text()), "xlsx", crosstable=True))
        follow(page, "Orlova")
        expect(page.locator(".lead")).to_contain_text("is in place 5")


def test_a_new_build_replaces_the_old_one_only_when_it_is_whole(browser, site_folder, tmp_path):
    folder = shutil.copytree(site_folder, tmp_path / SUB_PATH)
    packages = download()
    newer = site_files(
        packages._replace(libraries=[each._replace(version="9") for each in packages.libraries])
    )
    (app,) = {name.partition("/")[0] for name in newer if name.startswith("app-")}
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (!["activated", "redundant"].includes(installing.state)) {
        await new Promise((resolve) => { installing.onstatechange = resolve; });
      }
      return installing.state;
    }"""
    with hosting(tmp_path) as own, browser.new_context(base_url=own.base_url) as context:
        page = context.new_page()
        own.upload(page, RIVERSIDE.read_text())
        page.wait_for_function(WAIT_FOR_THE_SERVICE_WORKER)
        write_folder(folder, newer | {f"{app}/tiewise.zip.bin": b"half of it"})
        assert page.evaluate(update) == "redundant"
        write_folder(folder, newer)
        own.requests.clear()
        assert page.evaluate(update) == "activated"
        follow(page, "Orlova")
        expect(page.locator(f"script[src^='{app}/']").first).to_be_attached()
        expect(page.locator(".lead")).to_contain_text("is in place 5")
        assert [name.endswith(app) for name in page.evaluate("caches.keys()")] == [True]
        assert not any("runtime-" in request for request in own.requests)
