"""The server as the host of the views."""

from __future__ import annotations

import secrets
from collections.abc import Awaitable, Callable

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from tiewise.model import limits
from tiewise.render.media.html import stylesheet
from tiewise.web.answering import at_event
from tiewise.web.routes import ROUTES, Route
from tiewise.web.store import RETENTION_DAYS
from tiewise.web.visit import Form
from tiewise.web.workers import LANGUAGE_COOKIE, OWNER_COOKIE, Workers, visit_of

_MOST_FIELDS = 5_000
router = APIRouter(include_in_schema=False)


@router.get("/style.css")
def style() -> Response:
    return Response(stylesheet(), media_type="text/css")


def _endpoint(route: Route) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        visit, parameters = visit_of(request), dict(request.path_params)
        visit = visit._replace(token=visit.token or secrets.token_urlsafe(24))
        if upload_id := parameters.pop("upload", None):
            visit = await to_thread.run_sync(at_event, visit, upload_id)
        form = [await _form_of(request)] if route.method == "POST" else []
        workers: Workers = request.app.state.workers
        response = await workers.run(
            request.receive, route.queue, route.view, visit, *parameters.values(), *form
        )
        cookies = {OWNER_COOKIE: visit.token} if route.makes_an_owner else {}
        if visit.get("remember"):
            cookies[LANGUAGE_COOKIE] = visit.lang
        for name, value in cookies.items():
            seconds, is_secure = RETENTION_DAYS * 24 * 3600, request.url.scheme == "https"
            response.set_cookie(name, value, max_age=seconds, httponly=True, secure=is_secure)
        return response

    return endpoint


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
