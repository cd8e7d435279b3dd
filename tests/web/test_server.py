"""The server when clients leave, work fails or the store cannot be used."""

import asyncio
import os
import shutil
import socket
import time

import pytest

from tests.support.files import RIVERSIDE
from tests.support.server import serving, upload, words_of
from tiewise.web import server
from tiewise.web.routes import Queue
from tiewise.web.server.store import SqliteStore
from tiewise.web.server.workers import CLIENT_GONE, Workers
from tiewise.web.visit import Reply, Visit


def answers(visit):
    return Reply(b"done")


def never_ends(visit):
    time.sleep(3600)


def dies(visit):
    os._exit(1)


async def stays():
    await asyncio.Event().wait()


async def leaves():
    return {"type": "http.disconnect"}


@pytest.fixture
def asking(tmp_path):
    return Visit("en", "/api/v1/x", (), SqliteStore(tmp_path))


@pytest.mark.parametrize(
    ("view", "seconds", "key"), [(never_ends, 0.1, b"timeout"), (dies, 60, b"worker_died")]
)
def test_work_that_does_not_end_well_is_called_what_it_was(asking, view, seconds, key):
    answer = asyncio.run(Workers(seconds).run(stays, Queue.PAGES, view, asking))
    assert (answer.status_code, key in answer.body) == (503, True)


def test_work_stops_when_its_client_has_gone_and_frees_its_place(asking):
    async def ask(workers):
        abandoned = await asyncio.gather(
            *(workers.run(leaves, Queue.LONG, never_ends, asking) for _ in range(12))
        )
        return abandoned, await workers.run(stays, Queue.LONG, answers, asking)

    abandoned, later = asyncio.run(ask(Workers()))
    assert ({each.status_code for each in abandoned}, later.body) == ({CLIENT_GONE}, b"done")


def test_long_work_does_not_hold_up_an_upload(asking):
    async def ask(workers):
        waiting = [asyncio.create_task(workers.run(stays, Queue.LONG, never_ends, asking)) for _ in range(12)]
        await asyncio.sleep(0.1)
        answer = await workers.run(stays, Queue.UPLOADS, answers, asking)
        return answer.body, any(each.done() for each in waiting)

    assert asyncio.run(ask(Workers())) == (b"done", False)


def test_a_store_that_cannot_be_used_is_named_and_fails_the_health_check(tmp_path):
    with serving(tmp_path / "data") as (client, _):
        address = upload(client, RIVERSIDE.read_text())
        shutil.rmtree(tmp_path / "data")
        for answer in (client.get(address), client.post("/", data={"text": RIVERSIDE.read_text()})):
            assert (answer.status_code, "cannot use its storage" in words_of(answer)) == (503, True)
        assert (client.get("/healthz").status_code, client.get("/calc").status_code) == (503, 200)


@pytest.mark.parametrize("path", ["/", "/api/v1/standings"])
def test_a_dropped_upload_logs_nothing(tmp_path, capfd, path):
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Type: multipart/form-data; boundary=x\r\n"
    with serving(tmp_path) as (client, _):
        with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
            connection.sendall(f"{head}Content-Length: 100000\r\n\r\n--x\r\n".encode())
            client.get("/healthz")
        assert client.get("/healthz").status_code == 200
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(("platform", "processes"), [("linux", 4), ("win32", 1)])
def test_windows_gets_one_server_process(tmp_path, monkeypatch, platform, processes):
    started = {}
    monkeypatch.setenv("TIEWISE_DATA", "")
    monkeypatch.setattr("uvicorn.run", lambda _, **options: started.update(options))
    monkeypatch.setattr(server.sys, "platform", platform)
    server.run("127.0.0.1", 0, tmp_path, 4, "en")
    assert started["workers"] == processes
