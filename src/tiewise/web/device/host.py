"""Answers an address as the server would. The web worker calls this for every request."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict
from urllib.parse import parse_qsl, unquote

from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.web.device.later_parts import PartNeeded
from tiewise.web.device.store import DeviceStore, EventChange, EventRecord
from tiewise.web.dispatch import language_among, refusal_reply, run_view, with_upload
from tiewise.web.errors import NotFoundError
from tiewise.web.event_cache import EXAMPLES
from tiewise.web.routes import ROUTES, Route
from tiewise.web.visit import Form, Reply, Visit
from tiewise.wording import Message

# The worker reads no more of a form's files than shows that they are too large.
MOST_BYTES = limits.FILE_BYTES.most
# What a messenger takes for the end of a link that stood in a sentence. No address of ours ends so.
_STUCK_TO_A_PATH = re.compile(r"(?<=[\w-])[^\w-]+$")
_TOKEN = "this device"
# One for the life of the worker, as it is part of the key by which an event is remembered.
_STORE = DeviceStore()


class WorkerRequest(TypedDict):
    """A request as `worker.js` passes it in. `lang` is the browser's, or the one chosen before."""

    method: str
    address: str
    lang: str
    fields: Mapping[str, str]
    files: Sequence[bytes]


class WorkerReply(TypedDict):
    """A reply as `worker.js` takes it, with the `changes` that it has to save.

    `lists_events` if the page depends on every event, and not just on the one that its address names.
    """

    status: int
    body: bytes
    type: str
    headers: dict[str, str]
    changes: list[EventChange]
    lists_events: bool


class PartRequest(TypedDict):
    """What comes in place of a reply: the later part that has to be installed first."""

    needed_part: str


class _MatchedRoute(NamedTuple):
    """A route, with what an address gives for the variable parts of its path."""

    route: Route
    upload_id: str | None
    arguments: list[object]


def event_in(method: str, address: str) -> str | None:
    """The id of the stored event whose files an answer will need, if any."""
    match = _route_for(method, _path_of(address))
    return match.upload_id if match and match.upload_id not in EXAMPLES else None


def answer(
    request: WorkerRequest, records: Sequence[EventRecord], pages: Mapping[str, Sequence[bytes]]
) -> WorkerReply | PartRequest:
    """Answer a request, given every stored event's record and the files of the one that it needs."""
    _STORE.load(records, pages)
    try:
        reply = _reply(request)
    except PartNeeded as needed:
        return PartRequest(needed_part=needed.part)
    return WorkerReply(
        status=reply.status,
        body=reply.body,
        type=reply.media_type,
        headers=dict(reply.headers or {}),
        changes=_STORE.changes,
        lists_events=_STORE.was_listed,
    )


def visit_at(address: str, lang: str) -> Visit:
    """Make a visit of an address. A language that it names overrides `lang`."""
    query = tuple(parse_qsl(address.partition("?")[2], keep_blank_values=True))
    asked = next((value for name, value in reversed(query) if name == "lang"), "")
    return Visit(
        language_among([asked, lang]), _path_of(address), query, _STORE, token=_TOKEN, is_on_device=True
    )


def _reply(request: WorkerRequest) -> Reply:
    visit = visit_at(request["address"], request["lang"])
    try:
        match = _route_for(request["method"], visit.path)
        if match is None:
            raise NotFoundError(Message("error.not_found"))
        if match.upload_id:
            visit = with_upload(visit, match.upload_id)
        form = [_form_of(request)] if match.route.method == "POST" else []
    except TiewiseError as error:
        return refusal_reply(visit, error)
    return run_view(match.route.view, visit, [*match.arguments, *form])


def _form_of(request: WorkerRequest) -> Form:
    """The form of a POST, held to the limits on its files and its size."""
    fields, files = request["fields"], list(map(bytes, request["files"]))
    limits.COMPANIONS.check(len(files))
    limits.FILE_BYTES.check(sum(map(len, [*files, *fields.values()])))
    return Form(fields, files)


def _path_of(address: str) -> str:
    return "/" + _STUCK_TO_A_PATH.sub("", unquote(address.partition("?")[0])).strip("/\\")


def _route_for(method: str, path: str) -> _MatchedRoute | None:
    for route in ROUTES:
        if route.method == method and (found := re.fullmatch(_pattern_of(route), path)):
            parts = found.groupdict()
            upload_id = parts.pop("upload", None)
            arguments = [int(text) if f"{name}:int" in route.path else text for name, text in parts.items()]
            return _MatchedRoute(route, upload_id, arguments)
    return None


def _pattern_of(route: Route) -> str:
    """A route's path as a regular expression, with a named group for each variable part."""
    pattern = route.path.replace(".", r"\.")
    pattern = re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", pattern)
    return re.sub(r"{(\w+):int}", r"(?P<\1>[0-9]{1,20})", pattern)
