"""Taking an event in, finding it again, and deleting it."""

from __future__ import annotations

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import NoGamesError, TiewiseError, refusal
from tiewise.model.player_card import CardError
from tiewise.readers import read
from tiewise.readers.links import MESSAGE_LINES, SITE, View, event_in, link_in, page_address
from tiewise.web.errors import NotOwnerError, UnavailableError
from tiewise.web.store import RETENTION_DAYS, Arrival
from tiewise.web.views.calculator import card_page
from tiewise.web.visit import Form, Reply, Visit, redirect
from tiewise.wording import Message

_SHARED_LINK = re.compile(r"#(/[st]/[\w-]+[\w/?&=%+.-]*)", re.ASCII)


class _Readable(NamedTuple):
    pages: list[bytes]
    name: str


def start_page(
    visit: Visit, typed: str = "", error: TiewiseError | None = None, status: int = 400, crosstable: str = ""
) -> Reply:
    """`crosstable` is the address of a page that the visitor has to copy."""
    recent = []
    # This page is also where a failing store is reported.
    with suppress(UnavailableError):
        recent = visit.store.listed_for(visit.token)
    return visit.page(
        "start.html",
        status if error else 200,
        typed=typed,
        error=error,
        days=RETENTION_DAYS,
        size_limit=limits.FILE_BYTES,
        # The static site's first page is the same for everybody.
        once="" if visit.is_on_device else secrets.token_urlsafe(16),
        crosstable=crosstable,
        recent=recent,
    )


def accept(visit: Visit, form: Form) -> Reply:
    """Nothing is stored unless it can be read."""
    typed, encoding = form.get("text"), form.get("encoding") or None
    if visit.is_on_device:
        # An app on the home screen has no address bar to paste it into.
        if typed.strip().count("\n") < MESSAGE_LINES and (shared := _SHARED_LINK.search(typed)):
            return redirect(shared[1].rstrip("."))
        if link := link_in(typed):
            if not form.files:
                return _how_to_copy(visit, link)
            typed = ""
    try:
        arrival = _arrival(typed, form.files, encoding)
        upload_id = visit.store.add(arrival._replace(once=form.get("once")), visit.token)
    except CardError as error:
        return card_page(visit, error.card)
    except TiewiseError as error:
        return start_page(visit, typed, error, 503 if isinstance(error, UnavailableError) else 400)
    return redirect(visit.site(f"/t/{upload_id}", encoding=encoding))


def _how_to_copy(visit: Visit, link: str) -> Reply:
    """A browser lets no page read another site's."""
    event = event_in(link)
    crosstable = page_address(event, View.CROSSTABLE) if event else f"https://{SITE}/"
    return start_page(visit, error=refusal("device.no_fetching"), crosstable=crosstable)


def _arrival(typed: str, files: Sequence[bytes], encoding: str | None) -> Arrival:
    """What was typed comes first: a file may be left over from before. It is used too if it fits."""
    link, fetched = link_in(typed), None
    pasted = [typed.encode(errors="replace")] if typed.strip() else []
    if link:
        from tiewise.readers.chess_results import fetch  # a browser has no HTTP client to import

        pasted, link, fetched = fetch(link)
    if pasted and files:
        for pages in ([*pasted, *files], pasted):
            with suppress(TiewiseError):
                return Arrival(
                    pages, read(pages[0], companions=pages[1:], encoding=encoding).name, link, fetched
                )
    readable = _main_first([*pasted, *files], encoding)
    return Arrival(readable.pages, readable.name, link, fetched)


def _main_first(pages: list[bytes], encoding: str | None) -> _Readable:
    """Of several files, one is the event and the others are its companions."""
    errors = []
    for at, page in enumerate(pages):
        companions = pages[:at] + pages[at + 1 :]
        try:
            return _Readable([page, *companions], read(page, companions=companions, encoding=encoding).name)
        except TiewiseError as error:
            errors.append(error)
    # A file that has games says more than one that lacks them.
    errors.sort(key=lambda error: isinstance(error, NoGamesError))
    raise errors[0] if errors else refusal("error.nothing_sent")


def deletion_page(visit: Visit) -> Reply:
    _refuse_others(visit)
    return visit.page("delete.html")


def delete(visit: Visit, form: Form) -> Reply:
    visit.store.delete(_refuse_others(visit))
    return redirect(visit.site("/", deleted=1))


def _refuse_others(visit: Visit) -> str:
    """The id of an upload that the visitor may delete."""
    if not (visit.upload and visit.may_delete):
        raise NotOwnerError(Message("error.not_owner"))
    return visit.upload.id
