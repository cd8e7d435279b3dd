"""How the static site loads, fails to load, works offline and takes what is shared with it."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

import tiewise
from tests.support import events, fide, pdfs
from tests.support.browser import check, follow, press
from tests.support.device import Device
from tests.support.files import RIVERSIDE, ROOT, SAMPLES, rank
from tests.support.hosts import SUB_PATH, hosting
from tests.support.pages import rows_of, workbook
from tests.support.site import WAIT_FOR_THE_SERVICE_WORKER, choose, hold_python_back
from tools.site.build import site_files
from tools.site.folder import write_folder
from tools.site.packages import download


@pytest.fixture
def host(site):
    return site


def test_the_start_page_takes_a_file_and_another_language_while_python_loads(visit, site):
    page = visit("en-GB", 360, service_workers="block")
    held = hold_python_back(page)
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
    page.context.route("**/libraries.bin", lambda route: route.abort(), times=1)
    page.goto("./")
    page.locator("#text").fill(RIVERSIDE.read_text())
    expect(page.get_by_role("alert")).to_contain_text("The program did not load")
    press(page, "Show the standings")
    expect(page.locator(".standings")).to_be_visible()


def test_another_language_while_an_event_loads_is_of_that_event(visit):
    page = visit("en-GB", 360, service_workers="block")
    held = hold_python_back(page)
    page.goto("#/t/example-en/p/7")
    page.wait_for_function("() => document.querySelector('progress')?.value > 0.5")
    follow(page, "Русский")
    held[0].continue_()
    expect(page.locator(".lead")).to_contain_text("место")


def test_the_pdf_library_comes_with_the_first_pdf_and_a_failure_is_said(visit, site):
    page, content = (
        visit("en-GB", 360, service_workers="block"),
        pdfs.of_table(rows_of(fide.swiss().crosstable())),
    )
    site.requests.clear()
    site.open(page, "/t/example-en")
    assert not [request for request in site.requests if "pdf" in request]
    page.context.route("**/pdf.bin", lambda route: route.abort(), times=1)
    site.open(page, "/")
    choose(page, "cup.pdf", content)
    expect(page.get_by_role("alert")).to_contain_text("reads PDFs could not be downloaded")
    press(page, "Try again")
    names = [row.name for row in tiewise.rank(tiewise.read(content))]
    expect(page.locator(".standings tbody a")).to_have_text(names)
    page.reload()
    expect(page.locator(".standings tbody a")).to_have_text(names)


@pytest.mark.parametrize("is_the_first_answer", [False, True])
def test_a_pdf_that_was_read_once_opens_offline(browser, site_folder, is_the_first_answer):
    with browser.new_context() as context:
        with hosting(site_folder.parents[1]) as own:
            page = context.new_page()
            page.goto(own.base_url)
            if not is_the_first_answer:
                page.wait_for_function(WAIT_FOR_THE_SERVICE_WORKER)
            assert not [request for request in own.requests if "pdf" in request]
            choose(page, "cup.pdf", pdfs.of_table(rows_of(fide.swiss().crosstable())))
            expect(page.locator(".standings")).to_be_visible()
            follow(page, "tiewise")
            expect(page.locator("#offline")).to_be_visible()
            page.go_back()
            context.new_cdp_session(page).send("Network.clearBrowserCache")
        context.set_offline(True)
        page.reload()
        page.locator(".standings tbody a").first.click()
        expect(page.locator(".lead")).to_be_visible()


def test_after_one_visit_it_works_offline_and_can_be_installed(browser, site_folder):
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        with hosting(site_folder.parents[1]) as own:
            page = context.new_page()
            page.goto(own.base_url)
            page.wait_for_function(WAIT_FOR_THE_SERVICE_WORKER)
            expect(page.get_by_text("now works offline")).to_be_in_viewport()
            errors = context.new_cdp_session(page).send("Page.getInstallabilityErrors")[
                "installabilityErrors"
            ]
            assert {error["errorId"] for error in errors} <= {"in-incognito"}
            context.new_cdp_session(page).send("Network.clearBrowserCache")
            page.close()
        context.set_offline(True)
        page = context.new_page()
        page.goto(f"{own.base_url}index.html?from=messenger")
        expect(page.get_by_text("works offline on this device")).to_be_visible()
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
        write_folder(folder, newer | {f"{app}/tiewise.bin": b"half of it"})
        assert page.evaluate(update) == "redundant"
        write_folder(folder, newer)
        own.requests.clear()
        assert page.evaluate(update) == "activated"
        follow(page, "Orlova")
        expect(page.locator(f"script[src^='{app}/']").first).to_be_attached()
        expect(page.locator(".lead")).to_contain_text("is in place 5")
        assert [name.endswith(app) for name in page.evaluate("caches.keys()")] == [True]
        assert not any("runtime-" in request for request in own.requests)


def test_a_first_answer_waits_for_no_later_part_and_for_under_8_megabytes(visit, site, site_folder):
    page = visit("ru-RU", 360, service_workers="block")
    site.requests.clear()
    table = fide.swiss().crosstable(above=["Date: 5 March 2026"])
    files = {
        "cup.trf": RIVERSIDE.read_bytes(),
        "ranking.txt": (ROOT / "examples/riverside-ranking.txt").read_bytes(),
        "cp1251.csv": (SAMPLES / "open.ru.csv").read_text("utf-8").replace("½", "=").encode("cp1251"),
        "dated.csv": table.encode(),
        "cup.html": tiewise.to_bytes(rank(RIVERSIDE.read_text()), "html", crosstable=True),
    }
    for name, content in files.items():
        site.open(page, "/")
        choose(page, name, content)
        page.locator(".standings tbody a").first.click()
        expect(page.locator(".lead")).to_be_visible()
    site.open(page, Device().link_to("/t/example-ru/audit"))
    asked = {request.partition("/tiewise/")[2] or "index.html" for request in site.requests}
    assert not [name for name in asked if re.search("rest|pdf", name)]
    assert sum((site_folder / name).stat().st_size for name in asked) <= 8_000_000


def test_a_workbook_brings_the_rest_and_a_failure_has_a_button(visit, site):
    page = visit("en-GB", 360, service_workers="block")
    page.context.route("**/rest.bin", lambda route: route.abort(), times=1)
    site.open(page, "/")
    choose(page, "cup.xlsx", workbook(rows_of(fide.swiss().crosstable())))
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    check(page)
    press(page, "Try again")
    expect(page.locator(".standings")).to_be_visible()


def test_a_shared_link_shows_progress_from_the_first_paint_to_the_answer(visit):
    page, sender = visit("en-GB", 360), Device()
    page.add_init_script("""
      window.blankFrames = 0;
      const look = () => {
        const signs = [...document.querySelectorAll("progress, .standings")];
        if (document.querySelector("main") && !signs.some((each) => each.checkVisibility())) blankFrames += 1;
        requestAnimationFrame(look);
      };
      requestAnimationFrame(look);
    """)
    page.goto("#" + sender.link_to(sender.upload(events.swiss(3, 200, 7).trf())) + ").")
    expect(page.locator(".standings")).to_be_visible()
    assert page.evaluate("blankFrames") == 0


def test_a_links_last_setting_holds_with_the_sentences_punctuation_stuck_to_it(visit, site):
    page = visit("en-GB", 360)
    site.open(page, "/t/example-en?tiebreaks=KS).")
    expect(page.locator("#basis summary")).to_contain_text("Koya")
    site.open(page, "/glossary?lang=ru,")
    expect(page.locator("html")).to_have_attribute("lang", "ru")


@pytest.mark.parametrize("lost", ["navigation.js", "worker.js", "pyodide.asm.wasm.bin"])
def test_a_link_whose_loading_fails_has_a_button_that_opens_it(visit, lost):
    page = visit("en-GB", 360, service_workers="block")
    page.context.route(f"**/{lost}", lambda route: route.abort())
    page.goto("#/t/example-en/p/7")
    expect(page.get_by_role("button", name="Try again")).to_be_in_viewport()
    expect(page.locator("progress")).to_be_hidden()
    page.context.unroute(f"**/{lost}")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".lead")).to_contain_text("is in place")


def test_a_download_that_stalls_ends_in_a_button(visit):
    page = visit("en-GB", 360, service_workers="block")
    page.context.route("**/libraries.bin", lambda route: None, times=1)
    page.goto("#/t/example-en")
    press(page, "Try again")
    expect(page.locator(".standings")).to_be_visible()


SHARE = """([{ action, method, enctype }, fields]) => {
  const form = Object.assign(document.createElement("form"), { action, method, enctype });
  for (const [name, value] of Object.entries(fields)) {
    form.append(Object.assign(document.createElement("textarea"), { name, value }));
  }
  form.append(document.querySelector("input"));
  document.body.append(form);
  form.submit();
}"""


@pytest.mark.parametrize("shared", ["text", "selection", "pdf", "link"])
def test_what_another_app_shares_is_answered_and_never_reaches_the_host(visit, site, site_folder, shared):
    target = json.loads((site_folder / "manifest.json").read_text())["share_target"]
    names, table, sender = target["params"], fide.swiss().crosstable(), Device()
    fields = {
        "text": {names["text"]: table},
        "selection": {names["text"]: f'"{table}"\n https://club.example/cup#:~:text=No'},
        "pdf": {names["text"]: "Here is the table"},
        "link": {
            names["text"]: "Results",
            names["url"]: f"{site.base_url}#{sender.link_to(sender.upload(table))}",
        },
    }[shared]
    page = visit("en-GB", 360)
    page.goto("./")
    page.wait_for_function(WAIT_FOR_THE_SERVICE_WORKER)
    # A phone posts from outside the app, as this page of the same host does.
    page.goto("./manifest.json")
    page.set_content(f"<input type=file name={names['files'][0]['name']}>")
    if shared == "pdf":
        pdf = {"name": "cup.pdf", "mimeType": "application/pdf", "buffer": pdfs.of_table(rows_of(table))}
        page.locator("input").set_input_files(pdf)
    site.requests.clear()
    page.evaluate(SHARE, [target, fields])
    expect(page.locator(".standings tbody a")).to_have_text([row.name for row in rank(table)])
    assert not [request for request in site.requests if not request.startswith("GET")]
