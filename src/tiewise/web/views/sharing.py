"""Where no server keeps an event, a link has to carry it."""

from __future__ import annotations

import json
import re
from urllib.parse import parse_qsl, urlencode

from tiewise.analysis.categories import Register
from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.model.notices import NoticeKind
from tiewise.model.tournament import Tournament
from tiewise.readers.regulations import parse_regulations
from tiewise.web.events import audit_of, published_audit, regulations_text, standings_of, tournament_of
from tiewise.web.packing import packed, unpacked
from tiewise.web.snapshot import FORMAT, SIGNATURE
from tiewise.web.snapshot.privacy import (
    headings_named_in,
    unclassed_by_age,
    with_age_groups_listed,
    with_public_columns,
)
from tiewise.web.snapshot.reading import refusing_damage, tournament_in
from tiewise.web.snapshot.writing import snapshot_of
from tiewise.web.store import Arrival
from tiewise.web.visit import Reply, Visit, redirect

# Browsers take much longer addresses than mail and messengers do. Telegram's limit is 4,096 characters.
_LONGEST_LINK, _LONGEST_MESSAGE = 32_000, 4_000
# No browser has this token, so whoever opens a link is a visitor to its event.
_SENDER = "the sender of a link"
_VIEW = re.compile(r"(/[a-z]+(/[0-9]+)?)?")
_NOT_PASSED_ON = ("regulations", "table", "encoding", "lang", "remember", "find", "saved", "view")


def share_page(visit: Visit) -> Reply:
    """`view` is the page that the link opens, below the event's own."""
    assert visit.upload is not None
    view, notices = _checked(visit.get("view")), []
    if visit.upload.is_example:
        link = visit.on(view).without("view").here()
    else:
        register = standings_of(visit.without("assume", "replay", "category")).register
        tournament = _public_part(visit, register)
        notices = list(tournament.source.notices[len(tournament_of(visit).source.notices) :])
        content = {
            "format": FORMAT,
            "tournament": snapshot_of(tournament),
            "regulations": with_age_groups_listed(regulations_text(visit.without("regulations")), register),
            "view": view,
            "settings": _settings(visit, register),
        }
        # The closing slash keeps a messenger from taking a last `-` or `_` for punctuation.
        link = f"/s/{packed(_json(content))}/"
    return visit.page(
        "share.html",
        link=link if len(link) <= _LONGEST_LINK else None,
        length=len(link),
        is_long=len(link) > _LONGEST_MESSAGE,
        notices=[notice for notice in notices if notice.kind is NoticeKind.READING],
    )


def _public_part(visit: Visit, register: Register) -> Tournament:
    stored, own = (
        parse_regulations(regulations_text(each)) for each in (visit.without("regulations"), visit)
    )
    needed = [visit.get("by"), *headings_named_in(stored), *headings_named_in(own)]
    tournament = with_public_columns(tournament_of(visit), published_audit(visit) or audit_of(visit), needed)
    notices = (*tournament.source.notices, *unclassed_by_age(own, register))
    return tournament.with_source(tournament.source._replace(notices=notices))


def _settings(visit: Visit, register: Register) -> str:
    query = list(visit.without(*_NOT_PASSED_ON).query)
    if visit.get("regulations"):
        query.append(("regulations", packed(with_age_groups_listed(regulations_text(visit), register))))
    return urlencode(query)


def open_link(visit: Visit, code: str) -> Reply:
    """Links to several views of the same results lead to one event."""
    with refusing_damage():
        content = json.loads(unpacked(code, limits.FILE_BYTES))
        view, settings = content.pop("view", ""), content.pop("settings", "")
        page = SIGNATURE + _json(content).encode()
        name = tournament_in(page).name
        limits.REGULATIONS_BYTES.check(len(content["regulations"]))
        parse_regulations(content["regulations"])
        opened = visit._replace(query=(*visit.query, *parse_qsl(settings)))
        view = _checked(view)
    upload_id = visit.store.add(Arrival([page], name, once=_SENDER), _SENDER)
    visit.store.set_regulations(upload_id, 1, content["regulations"])
    return redirect(opened._replace(path=f"/t/{upload_id}{view}").here())


def _checked(view: str) -> str:
    if not _VIEW.fullmatch(view):
        raise refusal("error.address_damaged")
    return view


def _json(content: object) -> str:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":"))
