"""The two hosts of the pages, behind one way to open them in a browser."""

import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import ClassVar, NamedTuple

import httpx
from playwright.sync_api import expect

from tests.support.server import upload

SUB_PATH = "our club/tiewise"


class Server(NamedTuple):
    client: httpx.Client

    @property
    def base_url(self):
        return str(self.client.base_url)

    def open(self, page, address):
        page.goto(address)

    def upload(self, page, text):
        """The event's address. The page's browser becomes its uploader."""
        address = upload(self.client, text)
        cookies = [{"name": name, "value": value} for name, value in self.client.cookies.items()]
        page.context.add_cookies([{**cookie, "url": self.base_url} for cookie in cookies])
        return address


class Site(NamedTuple):
    base_url: str
    # The method and path of everything that its host has been asked for.
    requests: list[str]
    # Each of those paths, with the time at which it was asked for.
    times: list[tuple[str, float]]

    def open(self, page, address):
        page.goto(f"#{address}")
        settle(page)

    def upload(self, page, text):
        self.open(page, "/")
        # Typing thousands of lines into the field can take Chromium a minute on a busy machine.
        page.locator("#text").evaluate("(field, text) => { field.value = text }", text)
        page.locator("#start .primary").click()
        expect(page.locator(".tabs")).to_be_visible()
        return page.url.partition("#")[2]


def settle(page):
    """Waits for a page that has been asked for."""
    expect(page.locator("main h1").first).to_be_attached()
    expect(page.locator(".busy")).to_be_hidden()


class _PlainHost(SimpleHTTPRequestHandler):
    """Like an old host: it compresses nothing, and knows no newer types."""

    extensions_map: ClassVar = {".js": "text/javascript", ".wasm": "text/plain", ".mjs": "text/plain"}

    def copyfile(self, source, target):
        while chunk := source.read(64_000):
            if self.server.bytes_per_second:
                with self.server.line:
                    time.sleep(len(chunk) / self.server.bytes_per_second)
            target.write(chunk)

    def log_message(self, *_):
        self.server.requests.append(f"{self.command} {self.path}")
        self.server.times.append((self.path, time.time()))


@contextmanager
def hosting(root, bytes_per_second=None):
    """Serves a folder that has a site under `SUB_PATH`, on a free loopback port. A speed is for all files."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_PlainHost, directory=root)) as server:
        server.requests, server.times = [], []
        server.bytes_per_second, server.line = bytes_per_second, threading.Lock()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            base_url = f"http://127.0.0.1:{server.server_port}/{SUB_PATH.replace(' ', '%20')}/"
            yield Site(base_url, server.requests, server.times)
        finally:
            server.shutdown()
