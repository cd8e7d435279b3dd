"""The routes of the pages."""

from __future__ import annotations

import secrets
from collections.abc import Callable

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from tiewise.model import limits
from tiewise.render.html import stylesheet
from tiewise.web.errors import NotFoundError, NotOwnerError
from tiewise.web.events import EXAMPLES
from tiewise.web.store import RETENTION_DAYS, Upload
from tiewise.web.views import participants, reference, standings, uploads
from tiewise.web.views.whatif import whatif_page
from tiewise.web.visit import Reply, Visit, redirect
from tiewise.web.workers import Workers, response, visit_of
from tiewise.wording import Message

_OWNER_COOKIE = "tiewise_owner"
router = APIRouter(include_in_schema=False)


async def _event_visit(request: Request) -> Visit:
    visit, upload_id = visit_of(request), request.path_params["upload"]
    upload = (
        Upload(upload_id) if upload_id in EXAMPLES else await to_thread.run_sync(visit.store.find, upload_id)
    )
    if upload is None:
        raise NotFoundError(Message("error.gone"))
    return visit._replace(upload=upload, is_owner=upload.is_owned_by(request.cookies.get(_OWNER_COOKIE)))


async def _show(
    request: Request, view: Callable[..., Reply], *arguments: object, heavy: bool = False
) -> Response:
    workers: Workers = request.app.state.workers
    visit = await _event_visit(request) if "upload" in request.path_params else visit_of(request)
    return await workers.run(view, visit, *arguments, heavy=heavy)


@router.get("/")
def start(request: Request) -> Response:
    return response(uploads.start_page(visit_of(request)))


@router.post("/")
async def upload(request: Request) -> Response:
    async with request.form(
        max_files=limits.COMPANIONS.most, max_fields=10, max_part_size=limits.FILE_BYTES.most
    ) as form:
        typed = form.get("text")
        files = [
            await file.read()
            for file in form.getlist("file")
            if isinstance(file, UploadFile) and file.filename
        ]
    token = request.cookies.get(_OWNER_COOKIE) or secrets.token_urlsafe(24)
    reply = await _show(
        request, uploads.accept, typed if isinstance(typed, str) else "", files, token, heavy=True
    )
    secure = request.url.scheme == "https"
    reply.set_cookie(_OWNER_COOKIE, token, max_age=RETENTION_DAYS * 24 * 3600, httponly=True, secure=secure)
    return reply


@router.get("/style.css")
def style() -> Response:
    return Response(stylesheet(), media_type="text/css")


@router.get("/calc")
async def calc(request: Request) -> Response:
    return await _show(request, reference.calc_page)


@router.get("/glossary")
async def glossary(request: Request) -> Response:
    return await _show(request, reference.glossary_page)


@router.get("/t/{upload}")
async def table(request: Request) -> Response:
    return await _show(request, standings.standings_page)


@router.get("/t/{upload}/standings.{kind}")
async def download(request: Request, kind: str) -> Response:
    if kind not in standings.DOWNLOADS:
        raise NotFoundError(Message("error.not_found"))
    return await _show(request, standings.download, kind)


@router.get("/t/{upload}/p/{number}")
async def player(request: Request, number: int) -> Response:
    return await _show(request, participants.player_page, number)


@router.get("/t/{upload}/audit")
async def audit(request: Request) -> Response:
    return await _show(request, participants.audit_page)


@router.get("/t/{upload}/note/{number}")
async def note(request: Request, number: int) -> Response:
    return await _show(request, participants.note_page, number)


@router.get("/t/{upload}/whatif/{number}")
async def whatif(request: Request, number: int) -> Response:
    return await _show(request, whatif_page, number, heavy=True)


@router.post("/t/{upload}/refresh")
async def refresh(request: Request) -> Response:
    return await _show(request, uploads.refresh, heavy=True)


@router.post("/t/{upload}/delete")
async def delete(request: Request) -> Response:
    visit = await _event_visit(request)
    if not (visit.upload and visit.is_owner):
        raise NotOwnerError(Message("error.not_owner"))
    await to_thread.run_sync(visit.store.delete, visit.upload.id)
    return response(redirect(visit.site("/")))
