import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.server import serving

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def data_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def client(data_folder):
    with serving(data_folder) as (connected, _):
        yield connected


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
