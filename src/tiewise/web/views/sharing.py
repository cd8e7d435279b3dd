"""Share links of the static site. No server keeps the event there, so the link has to carry it."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.model.notices import Notice
from tiewise.readers.regulations import parse_regulations
from tiewise.web.addresses import packed, unpacked
from tiewise.web.event_cache import audit_of, published_audit, regulations_text, standings_of, tournament_of
from tiewise.web.snapshot.privacy import (
    headings_named_in,
    public_part,
    unclassed_by_age,
    with_age_groups_listed,
)
from tiewise.web.snapshot.reading import refusing_damage, tournament_in
from tiewise.web.snapshot.writing import SIGNATURE, format_for, snapshot_of
from tiewise.web.store import NewUpload
from tiewise.web.stored_regulations import with_items_kept
from tiewise.web.visit import Reply, Visit, redirect

# Browsers take much longer addresses than mail and messengers do. Telegram's limit is 4,096 characters.
_LONGEST_LINK, _LONGEST_MESSAGE = 32_000, 4_000
# No browser has this token, so whoever opens a link is a visitor to its event.
_SENDER = "the sender of a link"
# The path of one of an event's pages, after the event's own.
_VIEW = re.compile(r"(/[a-z]+(/[0-9]+)?)?")
# The parameters that are not copied into a link's settings as they stand.
_NOT_PASSED_ON = ("regulations", "table", "encoding", "lang", "remember", "find", "saved", "view")


class _ShareLink(NamedTuple):
    """A link's address, with the notices that say what it leaves out."""

    address: str
    notices: Sequence[Notice] = ()


def share_page(visit: Visit) -> Reply:
    """Make a link to the event. `view` in the address is the path of the page that it opens."""
    assert visit.upload is not None
    view = _checked_view(visit.get("view"))
    if visit.upload.is_example:
        link = _ShareLink(visit.on(view).without("view").here())
    else:
        link = _link_with_the_event(visit, view)
    length = len(link.address)
    return visit.page(
        "share.html",
        link=link.address if length <= _LONGEST_LINK else None,
        length=length,
        is_long=length > _LONGEST_MESSAGE,
        notices=link.notices,
    )


def open_link(visit: Visit, code: str) -> Reply:
    """Store the event that a link carries, and lead on to the page that it names.

    The page and the settings are not stored, so links to several views of the same results lead to one
    event.
    """
    with refusing_damage():
        content = json.loads(unpacked(code, limits.FILE_BYTES))
        view, settings = content.pop("view", ""), content.pop("settings", "")
        page = SIGNATURE + _json(content).encode()
        name = tournament_in(page).name
        limits.REGULATIONS_BYTES.check(len(content["regulations"]))
        parse_regulations(with_items_kept(content["regulations"]))
        opened = visit._replace(query=(*visit.query, *parse_qsl(settings)))
        view = _checked_view(view)
    upload_id = visit.store.add(NewUpload([page], name, once=_SENDER), _SENDER)
    visit.store.set_regulations(upload_id, 1, content["regulations"])
    return redirect(opened._replace(path=f"/t/{upload_id}{view}").here())


def _link_with_the_event(visit: Visit, view: str) -> _ShareLink:
    """Pack the event's public part, its regulations and the visitor's settings into a link."""
    register = standings_of(visit.without("assume", "replay", "category")).categories.register
    stored_text, own_text = regulations_text(visit.without("regulations")), regulations_text(visit)
    stored, own = parse_regulations(stored_text), parse_regulations(own_text)
    needed = [visit.get("by"), *headings_named_in(stored), *headings_named_in(own)]
    tournament, left_out = public_part(
        tournament_of(visit), published_audit(visit) or audit_of(visit), needed
    )
    settings = list(visit.without(*_NOT_PASSED_ON).query)
    if visit.get("regulations"):
        settings.append(("regulations", packed(with_age_groups_listed(own_text, register))))
    content = {
        "format": format_for(tournament),
        "tournament": snapshot_of(tournament.with_notices(*left_out, *unclassed_by_age(own, register))),
        "regulations": with_age_groups_listed(stored_text, register),
        "view": view,
        "settings": urlencode(settings),
    }
    # The closing slash keeps a messenger from taking a last `-` or `_` for punctuation.
    return _ShareLink(f"/s/{packed(_json(content))}/", left_out)


def _checked_view(view: str) -> str:
    if not _VIEW.fullmatch(view):
        raise refusal("error.address_damaged")
    return view


def _json(content: object) -> str:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":"))
