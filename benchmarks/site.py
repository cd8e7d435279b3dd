"""The static site beside the server, in one Chromium: python -m benchmarks.site [FOLDER]

FOLDER is another build, such as an earlier release's, whose first visit is then timed in turn with this
one's. A first visit goes from an empty browser to the standings of a table that is pasted at once.

A player's page is timed twice: from the tap on a name until the page is shown, and from the request until its
document is parsed. Both hosts are on loopback, and take the same players in turn.
"""

import random
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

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
# How many first visits are made at each speed, in Mbit/s.
VISITS = {None: 11, 20: 5}
# From the start of the navigation until the frame that has each part has been drawn.
_NOTE_THE_PAGES = """
window.shownAt = {};
new MutationObserver(() => {
  for (const part of ["#start", ".standings"]) {
    if (part in shownAt || !document.querySelector(part)) continue;
    shownAt[part] = 0;
    requestAnimationFrame(() => setTimeout(() => { shownAt[part] = performance.now(); }));
  }
}).observe(document, { childList: true, subtree: true });
"""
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


class FirstVisit(NamedTuple):
    """Milliseconds until each page is shown, and the megabytes that were asked for before the standings."""

    start_page: float
    standings: float
    megabytes: float
    reload: float


def first_visit(browser, folder, text, megabits):
    speed = megabits and megabits * 1e6 / 8
    with hosting(folder.parents[1], speed) as site, browser.new_context(base_url=site.base_url) as context:
        page = context.new_page()
        page.set_viewport_size({"width": 360, "height": 740})
        page.add_init_script(_NOTE_THE_PAGES)
        time.sleep(1)  # until the browser has closed the last visit's processes and started this one's
        page.goto("./")
        page.locator("#text").evaluate("(field, text) => { field.value = text }", text)
        page.locator("#start .primary").click()
        page.wait_for_function("() => shownAt['.standings']", polling=100)
        shown = page.evaluate("shownAt")
        answered = page.evaluate("performance.timeOrigin") + shown[".standings"]
        asked = [path for path, when in site.times if when * 1000 < answered]
        files = [folder / (path.partition("/tiewise/")[2] or "index.html") for path in asked]
        megabytes = sum(file.stat().st_size for file in files if file.exists()) / 1e6
        page.wait_for_function("() => navigator.serviceWorker.controller")
        page.reload()
        page.wait_for_function("() => shownAt['.standings']", polling=100)
        return FirstVisit(
            shown["#start"], shown[".standings"], megabytes, page.evaluate("shownAt['.standings']")
        )


def time_the_start(browser, folders, text, megabits):
    print(f"First visits at {megabits} Mbit/s" if megabits else "First visits over loopback")
    runs = [
        [first_visit(browser, folder, text, megabits) for folder in folders.values()]
        for _ in range(VISITS[megabits])
    ]
    for name, visits in zip(folders, zip(*runs, strict=True), strict=True):
        usual = FirstVisit(*map(median, zip(*visits, strict=True)))
        print(
            f"{name}: start page {usual.start_page:.0f} ms, standings {usual.standings:.0f} ms "
            f"after {usual.megabytes:.2f} MB, reload {usual.reload:.0f} ms"
        )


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
        builds = {"this build": Path(folder, SUB_PATH)}
        write_folder(builds["this build"], files)
        if sys.argv[1:]:
            builds["the other"] = shutil.copytree(sys.argv[1], Path(folder, "other", SUB_PATH))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for megabits in VISITS:
            time_the_start(browser, builds, text, megabits)
        with hosting(folder) as site, serving(Path(folder, "data")) as (client, _):
            time_the_pages(browser, [Server(client), site], text)


if __name__ == "__main__":
    main()
