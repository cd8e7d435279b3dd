"""Serves the pages of `web.routes`: from an HTTP request to a visit, and the cookies on the way back."""

from __future__ import annotations

import secrets
from collections.abc import Awaitable, Callable

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from tiewise.model import limits
from tiewise.render.media.html import stylesheet
from tiewise.web.dispatch import language_among, with_upload
from tiewise.web.routes import ROUTES, Route
from tiewise.web.server.workers import Workers
from tiewise.web.store import RETENTION_SECONDS
from tiewise.web.visit import Form, Visit

_OWNER_COOKIE, _LANGUAGE_COOKIE = "tiewise_owner", "tiewise_lang"
_MOST_FIELDS = 5_000
router = APIRouter(include_in_schema=False)


@router.get("/style.css")
def style() -> Response:
    return Response(stylesheet(), media_type="text/css")


def visit_of(request: Request, lang: str | None = None) -> Visit:
    """Make a visit of a request.

    The language is the one asked for, now or before, or else the first of the browser's that there is.
    """
    accepted = [part.partition(";")[0] for part in request.headers.get("accept-language", "").split(",")]
    wanted = [
        lang or "",
        request.query_params.get("lang", ""),
        request.cookies.get(_LANGUAGE_COOKIE, ""),
        *accepted,
    ]
    path = "/" + request.scope["path"].lstrip("/\\")  # never the start of another host's address
    query = tuple(request.query_params.multi_items())
    token = request.cookies.get(_OWNER_COOKIE, "")
    return Visit(language_among(wanted), path, query, request.app.state.store, token=token)


def _endpoint(route: Route) -> Callable[[Request], Awaitable[Response]]:
    """The function that FastAPI calls for a route. It has a worker process run the view."""
    view = route.view

    async def endpoint(request: Request) -> Response:
        visit, parameters = visit_of(request), dict(request.path_params)
        visit = visit._replace(token=visit.token or secrets.token_urlsafe(24))
        if upload_id := parameters.pop("upload", None):
            visit = await to_thread.run_sync(with_upload, visit, upload_id)
        form = [await _form_of(request)] if route.method == "POST" else []
        workers: Workers = request.app.state.workers
        response = await workers.run(request.receive, route.queue, view, visit, *parameters.values(), *form)
        _set_cookies(response, route, visit, is_secure=request.url.scheme == "https")
        return response

    return endpoint


def _set_cookies(response: Response, route: Route, visit: Visit, *, is_secure: bool) -> None:
    """Have the browser keep its owner's token, and a language that it has just chosen."""
    cookies = {_OWNER_COOKIE: visit.token} if route.sets_owner_cookie else {}
    if visit.get("remember"):
        cookies[_LANGUAGE_COOKIE] = visit.lang
    for name, value in cookies.items():
        response.set_cookie(name, value, max_age=RETENTION_SECONDS, httponly=True, secure=is_secure)


async def _form_of(request: Request) -> Form:
    async with request.form(
        max_files=limits.COMPANIONS.most, max_fields=_MOST_FIELDS, max_part_size=limits.FILE_BYTES.most
    ) as form:
        files = [
            await file.read()
            for file in form.getlist("file")
            if isinstance(file, UploadFile) and file.filename
        ]
        return Form({name: value for name, value in form.items() if isinstance(value, str)}, files)


for _route in ROUTES:
    if not _route.is_for_a_device:
        router.add_api_route(_route.path, _endpoint(_route), methods=[_route.method])
