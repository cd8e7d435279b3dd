"""Puts the app together and runs it."""

from __future__ import annotations

import os
import socket
import sys
from http import HTTPStatus
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from platformdirs import user_data_path
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect

from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.web import api, pages
from tiewise.web.answering import refused
from tiewise.web.guards import Guards
from tiewise.web.sqlite_store import SqliteStore
from tiewise.web.workers import CLIENT_GONE, Workers, response, visit_of
from tiewise.wording import Message

# How the folder reaches each of the server's processes.
_DATA_VARIABLE = "TIEWISE_DATA"


def create_app(data: Path | None = None) -> FastAPI:
    # The interactive documentation pages are off, as they load scripts from another host.
    app = FastAPI(title="tiewise", version="1", docs_url=None, redoc_url=None)
    app.state.store = _store(data)
    app.state.workers = Workers()
    app.include_router(api.router)
    app.include_router(pages.router)
    app.mount("/static", StaticFiles(packages=[("tiewise.web", "static")]))
    for kind in (TiewiseError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(ClientDisconnect, lambda *_: Response(status_code=CLIENT_GONE))
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(Guards)

    @app.get("/healthz")
    def healthz(reply: Response) -> dict[str, str]:
        try:
            app.state.store.check()
        except TiewiseError as error:
            reply.status_code = HTTPStatus.SERVICE_UNAVAILABLE
            return {"status": "failing", "message": error.text()}
        return {"status": "ok"}

    return app


def _store(data: Path | None) -> SqliteStore:
    store = SqliteStore(Path(data or os.environ.get(_DATA_VARIABLE) or user_data_path("tiewise")).absolute())
    store.prepare()
    return store


def _refuse(request: Request, error: Exception) -> Response:
    status, headers = None, None
    if isinstance(error, RequestValidationError):
        error = refusal(
            "error.fields", fields=list(dict.fromkeys(str(each["loc"][:2][-1]) for each in error.errors()))
        )
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        error = refusal("error.not_found" if status == HTTPStatus.NOT_FOUND else "error.request")
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            error = limits.FILE_BYTES.refusal()
    assert isinstance(error, TiewiseError)
    return response(refused(visit_of(request), error, status)._replace(headers=headers))


def run(host: str, port: int, data: Path | None, workers: int, lang: str) -> None:
    folder = _store(data).folder
    os.environ[_DATA_VARIABLE] = str(folder)
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError, TypeError):
        raise refusal("error.listen", host=host, port=port) from None
    print(Message("serve.started", address=f"http://{host}:{port}/", path=str(folder)).text(lang), flush=True)
    if workers > 1 and sys.platform == "win32":
        # There uvicorn gives several processes an event loop that cannot start child processes.
        print(Message("serve.one_process").text(lang), flush=True)
        workers = 1
    # No access log: an event's address is its only key.
    uvicorn.run(
        f"{__name__}:create_app",
        factory=True,
        host=host,
        port=port,
        workers=max(workers, 1),
        log_level="warning",
    )
