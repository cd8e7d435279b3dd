"""What both hosts do around a view: choose the language, find the upload, and answer a refusal."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tiewise.model.errors import TiewiseError, UnknownCellsError
from tiewise.render.media.json import error_data, json_bytes
from tiewise.web.errors import NotFoundError, status_of
from tiewise.web.event_cache import EXAMPLES
from tiewise.web.store import Upload
from tiewise.web.views.uploads import start_page
from tiewise.web.visit import Reply, Visit
from tiewise.wording import LANGUAGES, Message, language_named


def language_among(wanted: Iterable[str]) -> str:
    """The first of the wanted languages that has a catalogue, or else the default one."""
    return next(filter(None, map(language_named, wanted)), LANGUAGES[0])


def with_upload(visit: Visit, upload_id: str) -> Visit:
    """The visit with the upload that its address names: a stored one, or a built-in example."""
    upload = Upload(upload_id) if upload_id in EXAMPLES else visit.store.find(upload_id)
    if upload is None:
        raise NotFoundError(Message("device.gone" if visit.is_on_device else "error.gone"))
    return visit._replace(upload=upload)


def run_view(view: Callable[..., Reply], visit: Visit, arguments: Iterable[object]) -> Reply:
    """Call a view, and turn its refusal into a reply."""
    try:
        return view(visit, *arguments)
    except TiewiseError as error:
        return refusal_reply(visit, error)


def refusal_reply(visit: Visit, error: TiewiseError, status: int | None = None) -> Reply:
    """Show a refusal: as JSON to the API, above the start page's form, as a question, or on a page."""
    status = status or status_of(error)
    if visit.path.startswith("/api/"):
        return Reply(json_bytes(error_data(error, visit.lang), visit.lang), status, "application/json")
    if visit.path == "/":
        return start_page(visit, error=error, status=status)
    if isinstance(error, UnknownCellsError) and visit.is_owner:
        from tiewise.web.views.cells import question_page  # it brings all the table readers with it

        return question_page(visit, error)
    return visit.page("refusal.html", status, error=error)
