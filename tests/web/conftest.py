import os
import shutil
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import QUIET
from tests.support.files import ROOT
from tests.support.hosts import SUB_PATH, Server, hosting
from tests.support.server import serving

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


def require(program, *other_names):
    path = next(filter(None, map(shutil.which, (program, *other_names))), None)
    if path is None:
        assert not os.environ.get("CI"), f"CI has to run the tests that need {program}"
        pytest.skip(f"{program} is not installed, so the tests that need it are skipped")
    return path


@pytest.fixture(scope="module")
def browser():
    path = require("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    require("npm")
    folder = tmp_path_factory.mktemp("www") / SUB_PATH
    subprocess.run([sys.executable, "-m", "tools.site", folder], cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    with hosting(site_folder.parents[1]) as hosted:
        yield hosted


@pytest.fixture
def server(client):
    return Server(client)


@pytest.fixture(params=["server", "site"])
def host(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def visit(browser, host):
    """Opens a tab. A dialog, a script error, a breach of the policy or a request elsewhere fails the test."""
    contexts, trouble = [], []

    def open_page(locale, width, **options):
        viewport = {"width": width, "height": 740}
        context = browser.new_context(base_url=host.base_url, locale=locale, viewport=viewport, **options)
        contexts.append(context)
        own = (host.base_url, "blob:", "file:")
        context.on("request", lambda request: request.url.startswith(own) or trouble.append(request.url))
        page = context.new_page()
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
def phone(visit, host):
    """Opens a view of an event as its uploader."""

    def open_at(text, view="", locale="en-GB", **options):
        page = visit(locale, 360, **options)
        host.open(page, host.upload(page, text) + view)
        return page

    return open_at
