"""Runs a view in another process, so that heavy work blocks nobody and can be stopped."""

from __future__ import annotations

from collections.abc import Callable

import anyio
from anyio import to_process
from starlette.requests import Request
from starlette.responses import Response

from tiewise.model.errors import TiewiseError
from tiewise.web.errors import TooSlowError, status_of
from tiewise.web.views.api import json_refusal
from tiewise.web.views.uploads import start_page
from tiewise.web.visit import Reply, Visit
from tiewise.wording import LANGUAGES, Message

OWNER_COOKIE, LANGUAGE_COOKIE = "tiewise_owner", "tiewise_lang"
REQUEST_SECONDS = 60
_PAGE_WORKERS, _HEAVY_WORKERS = 3, 2


class Workers:
    """Uploads, the API and what-if have places of their own, and cannot crowd out the pages."""

    def __init__(self, seconds: float = REQUEST_SECONDS) -> None:
        self.seconds = seconds
        self.limiters = {
            False: anyio.CapacityLimiter(_PAGE_WORKERS),
            True: anyio.CapacityLimiter(_HEAVY_WORKERS),
        }

    async def run(
        self, view: Callable[..., Reply], visit: Visit, *arguments: object, heavy: bool = False
    ) -> Response:
        try:
            with anyio.fail_after(self.seconds):
                reply = await to_process.run_sync(
                    _reply, view, visit, arguments, cancellable=True, limiter=self.limiters[heavy]
                )
        except (TimeoutError, anyio.BrokenWorkerProcess):
            reply = refused(visit, TooSlowError(Message("error.timeout", seconds=int(self.seconds))))
        return response(reply)


def _reply(view: Callable[..., Reply], visit: Visit, arguments: tuple[object, ...]) -> Reply:
    try:
        return view(visit, *arguments)
    except TiewiseError as error:
        return refused(visit, error)


def refused(visit: Visit, error: TiewiseError, status: int | None = None) -> Reply:
    status = status or status_of(error)
    if visit.path.startswith("/api/"):
        return json_refusal(error, visit.lang, status)
    return (
        start_page(visit, error=error, status=status) if visit.path == "/" else visit.refused(error, status)
    )


def response(reply: Reply) -> Response:
    return Response(reply.body, reply.status, reply.headers, reply.media_type)


def visit_of(request: Request, lang: str | None = None) -> Visit:
    """The language is the one asked for, now or before, or else the first of the browser's that there is."""
    accepted = [part.strip()[:2].lower() for part in request.headers.get("accept-language", "").split(",")]
    wanted = [
        lang or "",
        request.query_params.get("lang", ""),
        request.cookies.get(LANGUAGE_COOKIE, ""),
        *accepted,
        "en",
    ]
    path = "/" + request.scope["path"].lstrip("/\\")  # never the start of another host's address
    query = tuple(request.query_params.multi_items())
    chosen = next(each for each in wanted if each in LANGUAGES)
    return Visit(chosen, path, query, request.app.state.store, token=request.cookies.get(OWNER_COOKIE, ""))
