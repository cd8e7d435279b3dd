"""The FastAPI app: its routes, its refusals, the limit on a request's size and the security headers."""

from __future__ import annotations

import os
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.web.dispatch import refusal_reply
from tiewise.web.server import api, host
from tiewise.web.server.store import open_store
from tiewise.web.server.workers import CLIENT_GONE, Workers, response_of

# How `run` tells each of uvicorn's processes the sites that may call the API.
ORIGINS_VARIABLE = "TIEWISE_ALLOW_ORIGINS"
# The form's own fields and boundaries come on top of the file.
_MOST_BODY_BYTES = limits.FILE_BYTES.most + 64 * 1024
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # An event's address is its only key.
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "private, no-cache",
    "Vary": "Accept-Language, Accept-Encoding, Cookie",
}


def create_app(data: Path | None = None) -> FastAPI:
    """Put the app together. Each of uvicorn's processes calls this."""
    # The interactive documentation pages are off, as they load scripts from another host.
    app = FastAPI(title="tiewise", version="1", docs_url=None, redoc_url=None)
    app.state.store = open_store(data)
    app.state.workers = Workers()
    app.include_router(api.router)
    app.include_router(host.router)
    app.mount("/static", StaticFiles(packages=[("tiewise.web", "static")]))
    for kind in (TiewiseError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refusal_response)
    app.add_exception_handler(ClientDisconnect, lambda *_: Response(status_code=CLIENT_GONE))
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(_SecurityMiddleware)
    if origins := os.environ.get(ORIGINS_VARIABLE, "").split():
        app.add_middleware(_ApiCorsMiddleware, allow_origins=origins, allow_methods=("GET", "POST"))

    @app.get("/healthz")
    def healthz(reply: Response) -> dict[str, str]:
        try:
            app.state.store.check()
        except TiewiseError as error:
            reply.status_code = HTTPStatus.SERVICE_UNAVAILABLE
            return {"status": "failing", "message": error.text()}
        return {"status": "ok"}

    return app


def _refusal_response(request: Request, error: Exception) -> Response:
    """Answer an error that no view has caught, FastAPI's own too, in the visitor's language."""
    status, headers = None, None
    if isinstance(error, RequestValidationError):
        # A location starts with the part of the request, and then names the field if there is one.
        names = [str(each["loc"][:2][-1]) for each in error.errors()]
        error = refusal("error.fields", fields=list(dict.fromkeys(names)))
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        error = refusal("error.not_found" if status == HTTPStatus.NOT_FOUND else "error.request")
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            error = limits.FILE_BYTES.refusal()
    assert isinstance(error, TiewiseError)
    return response_of(refusal_reply(host.visit_of(request), error, status)._replace(headers=headers))


class _ApiCorsMiddleware(CORSMiddleware):
    """Opens the API to other sites' pages, and leaves the stored events closed to them."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_of_the_api = scope.get("path", "").startswith((f"{api.router.prefix}/", "/openapi.json"))
        await (super().__call__ if is_of_the_api else self.app)(scope, receive, send)


class _SecurityMiddleware:
    """Refuses a request whose body is too large, and adds the security headers to every response."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        declared = Headers(scope=scope).get("content-length", "")
        is_declared_too_large = declared.isdecimal() and int(declared[:20]) > _MOST_BODY_BYTES
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if not is_declared_too_large:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= _MOST_BODY_BYTES:
                    return message
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE.value)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        return await self.app(scope, receive_within_limit, send_with_headers)
