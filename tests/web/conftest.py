import os
import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.server import serving, upload

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def data_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def client(data_folder):
    with serving(data_folder) as (connected, _):
        yield connected


@pytest.fixture
def stranger(client):
    """A browser that has uploaded nothing."""
    with httpx.Client(base_url=client.base_url, timeout=90, trust_env=False) as other:
        yield other


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        assert not os.environ.get("CI"), "CI has to run the browser tests"
        pytest.skip("Chromium is not installed, so the browser tests are skipped")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture
def visit(browser, client):
    """Opens a page, and fails the test on a dialog, a script error or a breach of the security policy."""
    contexts, trouble = [], []

    def open_page(locale, width, **options):
        contexts.append(
            browser.new_context(
                base_url=str(client.base_url),
                locale=locale,
                viewport={"width": width, "height": 740},
                **options,
            )
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("pageerror", trouble.append)
        page.on(
            "console", lambda message: "Content Security" in message.text and trouble.append(message.text)
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []


@pytest.fixture
def phone(visit, client):
    """Opens a view of an event as its uploader."""

    def open_at(text, view="", locale="en-GB", **options):
        address, page = upload(client, text), visit(locale, 360, **options)
        cookies = [{"name": name, "value": value} for name, value in client.cookies.items()]
        page.context.add_cookies([{**cookie, "url": str(client.base_url)} for cookie in cookies])
        page.goto(address + view)
        return page

    return open_at
