"""A worker's memory of the events it has read, ranked and audited lately."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple, cast

from tiewise.analysis.audit.check import Audit, audit
from tiewise.analysis.settings.options import Options
from tiewise.analysis.standings import Standings, rank
from tiewise.analysis.whatif.setup import Position, position_for
from tiewise.model.tournament import Tournament
from tiewise.readers.formats import Request, read_content
from tiewise.render.glossary import sample_bytes
from tiewise.web.errors import NotFoundError
from tiewise.web.store import Store, Upload
from tiewise.web.visit import Visit
from tiewise.wording import LANGUAGES, Message

EXAMPLES = {f"example-{lang}": f"open.{lang}.csv" for lang in LANGUAGES}
_VISITORS_OWN = ("tiebreaks", "rules", "round", "category", "assume", "replay")
_Options = tuple[tuple[str, Any], ...]


class _Stored(NamedTuple):
    """An upload holds the time of its fetching, so a refreshed event is a new key."""

    store: Store
    upload: Upload
    table: str | None
    encoding: str | None


def tournament_of(visit: Visit) -> Tournament:
    return _read(_stored(visit))


def standings_of(visit: Visit) -> Standings:
    if visit.has_results:
        return position_of(visit).standings
    return _rank(_stored(visit), tuple(visit.options.items()))


def position_of(visit: Visit) -> Position:
    """With the results that were entered on the what-if page."""
    return _position(_stored(visit), tuple(visit.options_with_results.items()), bool(visit.get("replay")))


def audit_of(visit: Visit) -> Audit:
    """The published table is audited as it stands, whichever round is being looked at."""
    return _audit(_stored(visit), tuple((visit.options | {"round": None}).items()))


def as_published(visit: Visit) -> Visit:
    """Without the visitor's own list, rules and round, which the published table need not follow."""
    return visit.without(*_VISITORS_OWN)


def _stored(visit: Visit) -> _Stored:
    assert visit.upload is not None  # only an event's pages ask for one
    return _Stored(visit.store, visit.upload, visit.get("table") or None, visit.get("encoding") or None)


@lru_cache(maxsize=4)
def _read(stored: _Stored) -> Tournament:
    upload_id = stored.upload.id
    pages = [sample_bytes(EXAMPLES[upload_id])] if upload_id in EXAMPLES else stored.store.pages(upload_id)
    if not pages:
        raise NotFoundError(Message("error.gone"))
    # Only the first table was checked when it was uploaded.
    is_first = stored.table in (None, "1")
    request = Request(
        companions=pages[1:], encoding=stored.encoding, table=stored.table, accepted_before=is_first
    )
    return read_content(pages[0], request)


@lru_cache(maxsize=6)
def _rank(stored: _Stored, options: _Options) -> Standings:
    return rank(_read(stored), **dict(options))


@lru_cache(maxsize=4)
def _audit(stored: _Stored, options: _Options) -> Audit:
    return audit(_read(stored), **dict(options))


@lru_cache(maxsize=4)
def _position(stored: _Stored, options: _Options, replay: bool) -> Position:
    return position_for(_read(stored), cast(Options, dict(options)), replay=replay)
