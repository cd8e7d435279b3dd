"""The start page: taking an event in, finding it again, and deleting it."""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress

from tiewise.model import limits
from tiewise.model.errors import NoGamesError, TiewiseError, UnknownCellsError, refusal
from tiewise.model.player_card import CardError
from tiewise.readers import read
from tiewise.readers.links import SITE, EventView, event_in, link_in, page_address
from tiewise.web.errors import NotOwnerError, UnavailableError
from tiewise.web.store import RETENTION_DAYS, NewUpload
from tiewise.web.stored_pages import Meanings, stage_page, stage_pages_among, with_meanings
from tiewise.web.views.calculator import card_page
from tiewise.web.visit import Form, Reply, Visit, redirect
from tiewise.wording import LANGUAGES, Front, Message

# The part of a link to the static site that names an event.
_SHARE_LINK = re.compile(r"#(/[st]/[\w-]+[\w/?&=%+.-]*)", re.ASCII)


def start_page(visit: Visit, typed: str = "", error: TiewiseError | None = None, status: int = 400) -> Reply:
    """The form that takes an event, and the list of the visitor's earlier ones.

    `typed`, `error` and `status` are those of a form that was refused. `link` in the address is one to
    Chess-Results, whose page the visitor has to copy.
    """
    if error and "encoding" in error.topics:
        visit = visit.adding("ask", "encoding")
    link = link_in(visit.get("link")) if visit.is_on_device else None
    translations = {lang: error.text(lang, Front.PAGE) for lang in LANGUAGES} if error else {}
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
        in_each_language=json.dumps(translations, ensure_ascii=False),
        crosstable=link and _crosstable_of(link),
        recent=recent,
    )


def accept(visit: Visit, form: Form) -> Reply:
    """Take in the start page's text, link or files, and lead on to the standings.

    Nothing is stored unless it can be read, or could be once its words are explained. A player's card goes
    to the calculator instead.
    """
    typed, encoding = form.get("text"), form.get("encoding") or None
    if visit.is_on_device:
        # An app on the home screen has no address bar to paste it into.
        if address := _address_in_a_message(typed):
            return redirect(address)
        if link := link_in(typed):
            if not form.files:
                # A browser may not fetch the page for us.
                return start_page(visit.adding("link", link), error=refusal("device.no_fetching"))
            typed = ""
    try:
        arrival = arrival_of(typed, form.files, encoding)
        upload_id = visit.store.add(arrival._replace(once=form.get("once")), visit.token)
    except CardError as error:
        return card_page(visit, error.card)
    except TiewiseError as error:
        return start_page(visit, typed, error, 503 if isinstance(error, UnavailableError) else 400)
    view = "/all" if stage_pages_among(arrival.pages) else ""
    return redirect(visit.site(f"/t/{upload_id}{view}", encoding=encoding))


def deletion_page(visit: Visit) -> Reply:
    """Ask whether the event is really to be deleted."""
    _deletable_id(visit)
    return visit.page("delete.html")


def delete(visit: Visit, form: Form) -> Reply:
    visit.store.delete(_deletable_id(visit))
    return redirect(visit.site("/", deleted=1))


def _address_in_a_message(typed: str) -> str | None:
    """The address in a link to the static site, unless that only stands beside a table."""
    found = _SHARE_LINK.search(typed)
    if found is None:
        return None
    with suppress(TiewiseError):
        _checked([typed.encode(errors="replace")], None)
        return None
    return found[1].rstrip(".")


def _crosstable_of(link: str) -> str:
    event = event_in(link)
    return page_address(event, EventView.CROSSTABLE) if event else f"https://{SITE}/"


def arrival_of(typed: str, files: Sequence[bytes], encoding: str | None) -> NewUpload:
    """Make an upload of what was sent, fetching it if it is a link.

    What was typed comes first: a file may be left over from before. That is used too if it fits.
    """
    link, fetched = link_in(typed), None
    pasted = [typed.encode(errors="replace")] if typed.strip() else []
    if link:
        from tiewise.readers.chess_results import fetch  # a browser has no HTTP client to import

        pasted, link, fetched = fetch(link)
    if pasted and files:
        for pages in ([*pasted, *files], pasted):
            with suppress(TiewiseError):
                return _checked(pages, encoding)._replace(link=link, fetched=fetched)
    return _with_main_first([*pasted, *files], encoding)._replace(link=link, fetched=fetched)


def _with_main_first(pages: list[bytes], encoding: str | None) -> NewUpload:
    """Find which of several files is the event, by trying each with the others as its companions."""
    errors = []
    for at, page in enumerate(pages):
        companions = pages[:at] + pages[at + 1 :]
        try:
            return _checked([page, *companions], encoding)
        except TiewiseError as error:
            errors.append(error)
    if pages[1:]:
        with suppress(TiewiseError):
            return _as_sections(pages, encoding)
    # A file that has games says more than one that lacks them.
    errors.sort(key=lambda error: isinstance(error, NoGamesError))
    raise errors[0] if errors else refusal("error.nothing_sent")


def _as_sections(pages: list[bytes], encoding: str | None) -> NewUpload:
    """Several files that are each an event of its own, as one upload."""
    names = [read(page, encoding=None if at else encoding).name for at, page in enumerate(pages)]
    return NewUpload(
        [*with_meanings(pages[:1], Meanings()), *(stage_page([page]) for page in pages[1:])], names[0]
    )


def _checked(pages: list[bytes], encoding: str | None) -> NewUpload:
    """A main page and its companions as an upload, named for their event. Refuses what cannot be read."""
    try:
        name, meanings = read(pages[0], companions=pages[1:], encoding=encoding).name, Meanings()
    except UnknownCellsError as question:
        name, meanings = question.event_name, Meanings(accepted=False)
    return NewUpload(with_meanings(pages, meanings), name)


def _deletable_id(visit: Visit) -> str:
    """The id of the visit's upload. Refuses a visitor who may not delete it."""
    if not (visit.upload and visit.may_delete):
        raise NotOwnerError(Message("error.not_owner"))
    return visit.upload.id
