"""What the server and the browser both do around a view."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tiewise.model.errors import TiewiseError
from tiewise.web.errors import NotFoundError, status_of
from tiewise.web.events import EXAMPLES
from tiewise.web.store import Upload
from tiewise.web.views.uploads import start_page
from tiewise.web.visit import Reply, Visit
from tiewise.wording import LANGUAGES, Message


def language_among(wanted: Iterable[str]) -> str:
    return next((each for each in wanted if each in LANGUAGES), LANGUAGES[0])


def at_event(visit: Visit, upload_id: str) -> Visit:
    upload = Upload(upload_id) if upload_id in EXAMPLES else visit.store.find(upload_id)
    if upload is None:
        raise NotFoundError(Message("device.gone" if visit.is_on_device else "error.gone"))
    return visit._replace(upload=upload)


def reply_of(view: Callable[..., Reply], visit: Visit, arguments: Iterable[object]) -> Reply:
    try:
        return view(visit, *arguments)
    except TiewiseError as error:
        return refused(visit, error)


def refused(visit: Visit, error: TiewiseError, status: int | None = None) -> Reply:
    status = status or status_of(error)
    if visit.path.startswith("/api/"):
        from tiewise.web.views.api import json_refusal

        return json_refusal(error, visit.lang, status)
    if visit.path == "/":
        return start_page(visit, error=error, status=status)
    return visit.refused(error, status)
