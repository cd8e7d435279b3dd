"""What the browser tests share."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.hosts import settle

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
UNFOLD = "document.querySelectorAll('details').forEach((part) => { part.open = true; })"
HOSTILE = "<img src=x onerror=alert(1)>"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
# For what does not depend on the host. A test without this mark runs on both.
on_the_server = pytest.mark.parametrize("host", ["server"], indirect=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def check(page):
    """What every page must pass."""
    settle(page)
    violations = (
        Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    )
    assert [
        (each["id"], each["nodes"][0]["html"])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator("img").count() == 0
