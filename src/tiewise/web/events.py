"""A worker's memory of the events it has read, ranked and audited lately."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple, cast

from tiewise.analysis.audit.check import Audit, audit
from tiewise.analysis.settings.options import SETTING_NAMES, Options
from tiewise.analysis.standings import Standings, rank
from tiewise.analysis.whatif.position import Position, position_for
from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.model.source import Reading
from tiewise.model.tournament import Tournament
from tiewise.readers.formats import Request, read_content, with_companions
from tiewise.readers.regulations import parse_regulations
from tiewise.render.glossary import open_sample, sample_bytes
from tiewise.web.errors import NotFoundError
from tiewise.web.packing import unpacked
from tiewise.web.snapshot import SIGNATURE
from tiewise.web.snapshot.reading import tournament_in
from tiewise.web.store import Store, Upload
from tiewise.web.visit import Visit
from tiewise.wording import LANGUAGES, Message

EXAMPLES = {f"example-{lang}": open_sample(lang) for lang in LANGUAGES}
_VISITORS_OWN = ("tiebreaks", "rules", "round", "regulations", "category", "assume", "replay")


class _Stored(NamedTuple):
    """An upload holds the time of its last change, so a changed event is a new key."""

    store: Store
    upload: Upload
    table: str | None
    encoding: str | None


class _Asked(NamedTuple):
    """The options in a form that can be a key."""

    values: tuple[tuple[str, Any], ...]
    regulations: str

    @property
    def options(self) -> Options:
        return cast(Options, {**dict(self.values), "regulations": parse_regulations(self.regulations)})


def pages_of(visit: Visit) -> list[bytes]:
    return _pages(_stored(visit))


def came_in_a_link(visit: Visit) -> bool:
    return visit.is_on_device and pages_of(visit)[0].startswith(SIGNATURE)


def read_stored(main: bytes, request: Request) -> Tournament:
    if main.startswith(SIGNATURE):
        return with_companions(tournament_in(main), request)
    return read_content(main, request)


def tournament_of(visit: Visit) -> Tournament:
    return _read(_stored(visit))


def reading_of(visit: Visit) -> Reading:
    return tournament_of(visit).source.reading or Reading()


def regulations_text(visit: Visit) -> str:
    """The visitor's own, or else those that the uploader saved for this table."""
    if code := visit.get("regulations"):
        return unpacked(code, limits.REGULATIONS_BYTES)
    return dict(_stored(visit).upload.regulations).get(reading_of(visit).table, "")


def standings_of(visit: Visit) -> Standings:
    return position_of(visit).standings if visit.has_results else _rank(_stored(visit), _asked(visit))


def position_of(visit: Visit) -> Position:
    """With the results that were entered on the what-if page."""
    return _position(_stored(visit), _asked(visit), bool(visit.get("replay")))


def audit_of(visit: Visit) -> Audit:
    """The published table is audited as it stands, whichever round is being looked at."""
    return _audit(_stored(visit), _asked(visit.without("round", "category", "assume")))


def as_published(visit: Visit) -> Visit:
    """Without the visitor's own list, rules and round, which the published table need not follow."""
    return visit.without(*_VISITORS_OWN)


def published_audit(visit: Visit) -> Audit | None:
    """None where the event cannot be ranked without the visitor's settings."""
    try:
        return audit_of(as_published(visit))
    except TiewiseError:
        return None


def with_everybody_in(visit: Visit, number: int) -> Visit:
    """A category's pages lead to opponents who are not in it."""
    is_outside = visit.get("category") and number not in standings_of(visit).places.spans
    return visit.without("category") if is_outside else visit


def _stored(visit: Visit) -> _Stored:
    assert visit.upload is not None  # only an event's pages ask for one
    return _Stored(visit.store, visit.upload, visit.get("table") or None, visit.get("encoding") or None)


def _asked(visit: Visit) -> _Asked:
    values: dict[str, object] = {name: visit.get(name) or None for name in (*SETTING_NAMES, "category")}
    values["round"] = visit.number("round", Message("page.after_round"))
    values["unrated"] = visit.number("unrated", Message("page.unrated"))
    values["assume"] = tuple(visit.assumptions)
    return _Asked(tuple(values.items()), regulations_text(visit))


def _pages(stored: _Stored) -> list[bytes]:
    upload_id = stored.upload.id
    pages = [sample_bytes(EXAMPLES[upload_id])] if upload_id in EXAMPLES else stored.store.pages(upload_id)
    if not pages:
        raise NotFoundError(Message("error.gone"))
    return pages


@lru_cache(maxsize=4)
def _read(stored: _Stored) -> Tournament:
    main, *companions = _pages(stored)
    # Only the first table was checked when it was uploaded.
    is_first = stored.table in (None, "1")
    request = Request(
        companions=companions, encoding=stored.encoding, table=stored.table, accepted_before=is_first
    )
    return read_stored(main, request)


@lru_cache(maxsize=6)
def _rank(stored: _Stored, asked: _Asked) -> Standings:
    return rank(_read(stored), **asked.options)


@lru_cache(maxsize=4)
def _audit(stored: _Stored, asked: _Asked) -> Audit:
    return audit(_read(stored), **asked.options)


@lru_cache(maxsize=4)
def _position(stored: _Stored, asked: _Asked, replay: bool) -> Position:
    return position_for(_read(stored), asked.options, replay=replay)
