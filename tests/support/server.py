"""`tiewise serve` as a process of its own, on a free loopback port."""

import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from html import unescape

import httpx


@contextmanager
def serving(folder, *options):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "tiewise", "serve", "--port", str(port), "--data", str(folder), *options]
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, trust_env=False) as client,
    ):
        try:
            for _ in range(300):
                try:
                    client.get("/healthz").raise_for_status()
                    break
                except httpx.TransportError:
                    time.sleep(0.1)
            yield client, process
        finally:
            process.terminate()


def upload(client, text):
    response = client.post("/", data={"text": text})
    assert response.status_code == 303, response.text
    return response.headers["location"]


def words_of(response):
    """A page's text, without its tags."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def link_in(response, caption):
    """The address of the first link that has this text, or this label."""
    links = re.findall(r'<a [^>]*href="([^"]*)"([^>]*>[^<]*)', response.text)
    return next(unescape(address) for address, rest in links if caption in unescape(rest))
