"""Taking an event in, finding it again, and deleting it."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.card import CardError
from tiewise.model.errors import NoGamesError, TiewiseError, refusal
from tiewise.readers import link_in, read
from tiewise.readers.chess_results import fetch
from tiewise.web.errors import NotOwnerError, UnavailableError
from tiewise.web.store import RETENTION_DAYS, Arrival
from tiewise.web.views.calculator import card_page
from tiewise.web.visit import Form, Reply, Visit, redirect
from tiewise.wording import Message


class _Readable(NamedTuple):
    pages: list[bytes]
    name: str


def start_page(visit: Visit, typed: str = "", error: TiewiseError | None = None, status: int = 400) -> Reply:
    recent = []
    # This page is also where a failing store is reported.
    with suppress(UnavailableError):
        recent = visit.store.owned_by(visit.token)
    return visit.page(
        "start.html",
        status if error else 200,
        typed=typed,
        error=error,
        days=RETENTION_DAYS,
        size_limit=limits.FILE_BYTES,
        once=secrets.token_urlsafe(16),
        recent=recent,
    )


def accept(visit: Visit, form: Form) -> Reply:
    """Nothing is stored unless it can be read."""
    typed, encoding = form.get("text"), form.get("encoding") or None
    try:
        arrival = _arrival(typed, form.files, encoding)
        upload_id = visit.store.add(arrival._replace(once=form.get("once")), visit.token)
    except CardError as error:
        return card_page(visit, error.card)
    except TiewiseError as error:
        return start_page(visit, typed, error, 503 if isinstance(error, UnavailableError) else 400)
    return redirect(visit.site(f"/t/{upload_id}", encoding=encoding))


def _arrival(typed: str, files: Sequence[bytes], encoding: str | None) -> Arrival:
    """What was typed comes first: a file may be left over from before. It is used too if it fits."""
    link, fetched = link_in(typed), None
    pasted = [typed.encode(errors="replace")] if typed.strip() else []
    if link:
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
    """The id of the visitor's own upload."""
    if not (visit.upload and visit.is_owner):
        raise NotOwnerError(Message("error.not_owner"))
    return visit.upload.id
