"""The static site beside the server, in one Chromium: python -m benchmarks.site

A player's page is timed twice: from the tap on a name until the page is shown, and from the request until its
document is parsed. Both hosts are on loopback, and take the same players in turn.
"""

import random
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.speed import CODES
from tests.support import events
from tests.support.browser import QUIET
from tests.support.hosts import SUB_PATH, Server, hosting
from tests.support.server import serving
from tools.site.build import site_files
from tools.site.files import megabytes_compressed
from tools.site.folder import write_folder
from tools.site.packages import download

PLAYERS, PAGES = 300, 30
# The times go through the tab's storage, which outlives the server's navigation.
_NOTE_THE_ANSWER = """
const now = () => performance.timeOrigin + performance.now();
addEventListener("click", () => { sessionStorage.clear(); sessionStorage.tapped = now(); }, true);
addEventListener("pageshow", () => { if (document.querySelector(".lead")) sessionStorage.shown ??= now(); });
"""
_TIME_THE_REQUEST = """async (link) => {
  const host = await import(new URL("host.js", document.querySelector("script[src]").src));
  const start = performance.now();
  await host.fetchPage(host.addressIn(link.getAttribute("href")));
  return performance.now() - start;
}"""


def until_parsed(host, page, standings, position):
    host.open(page, standings)
    return page.locator(".standings tbody a").nth(position).evaluate(_TIME_THE_REQUEST)


def until_shown(host, page, standings, position):
    host.open(page, standings)
    page.locator(".standings tbody a").nth(position).click()
    page.locator(".lead").wait_for()
    page.wait_for_function("() => sessionStorage.shown")
    return page.evaluate("sessionStorage.shown - sessionStorage.tapped")


def time_the_start(browser, site, text):
    page, start = browser.new_page(base_url=site.base_url), time.monotonic()
    site.open(page, "/")
    print(f"first visit: start page {time.monotonic() - start:.1f} s")
    site.upload(page, text)
    print(f"first visit: standings {time.monotonic() - start:.1f} s")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    start = time.monotonic()
    page.reload()
    page.locator(".standings").wait_for()
    print(f"reload: standings {time.monotonic() - start:.1f} s")
    page.close()


def time_the_pages(browser, hosts, text):
    tabs = []
    for host in hosts:
        page = browser.new_page(base_url=host.base_url, viewport={"width": 360, "height": 740})
        page.add_init_script(_NOTE_THE_ANSWER)
        tabs.append((host, page, f"{host.upload(page, text)}?tiebreaks={'+'.join(CODES)}"))
    positions = random.Random(1).sample(range(PLAYERS), 2 * PAGES)
    for measure, own in ((until_shown, positions[:PAGES]), (until_parsed, positions[PAGES:])):
        runs = [[measure(*tab, position) for tab in tabs] for position in own]
        server, site = map(median, zip(*runs, strict=True))
        print(f"{measure.__name__}: server {server:.0f} ms, site {site:.0f} ms, ratio {site / server:.2f}")


def main():
    files, text = site_files(download()), events.swiss(PLAYERS, PLAYERS, 9, 0.02).trf()
    print(f"{megabytes_compressed(files):.2f} MB compressed")
    print(f"{sum(map(len, files.values())) / 1e6:.2f} MB from a host that compresses nothing")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_folder(Path(folder, SUB_PATH), files)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        with hosting(folder) as site, serving(Path(folder, "data")) as (client, _):
            time_the_start(browser, site, text)
            time_the_pages(browser, [Server(client), site], text)


if __name__ == "__main__":
    main()
