"""From a visit to its event: the tournament, standings, audit and what-if position that the address means.

A process caches the last few of each, so that going from page to page reads and ranks an event only once.
"""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, cast

from tiewise.analysis.audit.check import Audit, audit
from tiewise.analysis.settings.options import SETTING_NAMES, Options
from tiewise.analysis.standings import Standings, rank
from tiewise.analysis.whatif.position import Position, position_for
from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.model.regulations import Premise
from tiewise.model.source import Reading
from tiewise.model.tournament import Tournament
from tiewise.readers.formats import ReadOptions, read_content, with_companions
from tiewise.readers.regulations import parse_regulations
from tiewise.render.sample_events import open_sample, sample_bytes
from tiewise.web.addresses import unpacked
from tiewise.web.errors import NotFoundError
from tiewise.web.snapshot.reading import is_snapshot, tournament_in
from tiewise.web.store import Store, Upload
from tiewise.web.visit import Visit
from tiewise.wording import LANGUAGES, Message

# The built-in events by their ids, which no store holds.
EXAMPLES = {f"example-{lang}": open_sample(lang) for lang in LANGUAGES}
# The parameters that the published table need not follow.
_VISITORS_OWN = ("tiebreaks", "rules", "round", "regulations", "category", "assume", "replay")


class _EventKey(NamedTuple):
    """Which tournament is meant. The upload holds its revision, so a changed event is a new key."""

    store: Store
    upload: Upload
    table: str | None
    encoding: str | None


class _OptionsKey(NamedTuple):
    """The visitor's options, in a form that can be a key of the caches."""

    values: tuple[tuple[str, Any], ...]
    regulations: str
    are_visitors: bool

    @property
    def options(self) -> Options:
        regulations = parse_regulations(self.regulations)
        if self.are_visitors:
            regulations = regulations.resting_on([Premise.VISITORS_REGULATIONS])
        else:
            regulations = replace(regulations, are_saved=True)
        return cast(Options, {**dict(self.values), "regulations": regulations})


def tournament_of(visit: Visit) -> Tournament:
    """The event as it is read, in the table and the encoding that the address chooses."""
    return _read(_event_key(visit))


def standings_of(visit: Visit) -> Standings:
    """The standings under the visitor's settings, with any results that they have entered."""
    if visit.has_results:
        return position_of(visit).standings
    return _rank(_event_key(visit), _options_key(visit))


def position_of(visit: Visit) -> Position:
    """What-if's position, with the results that were entered on its page."""
    return _position(_event_key(visit), _options_key(visit), bool(visit.get("replay")))


def audit_of(visit: Visit) -> Audit:
    """Audit the published table as it stands, whichever round or category is being looked at."""
    return _audit(_event_key(visit), _options_key(visit.without("round", "category", "assume")))


def published_audit(visit: Visit) -> Audit | None:
    """The audit without the visitor's settings, or None if the event cannot be ranked without them."""
    try:
        return audit_of(as_published(visit))
    except TiewiseError:
        return None


def as_published(visit: Visit) -> Visit:
    """The visit without the visitor's own list, rules, round and results."""
    return visit.without(*_VISITORS_OWN)


def with_everybody_in(visit: Visit, number: int) -> Visit:
    """The visit without its category if this participant, such as an opponent, is not in it."""
    is_outside = visit.get("category") and number not in standings_of(visit).places.spans
    return visit.without("category") if is_outside else visit


def pages_of(visit: Visit) -> list[bytes]:
    """The event's files as they are stored: the main one, then its companions."""
    return _pages(_event_key(visit))


def came_in_a_link(visit: Visit) -> bool:
    """Whether the event is a share link's snapshot, with no file behind it."""
    return visit.is_on_device and is_snapshot(pages_of(visit)[0])


def read_stored(main: bytes, request: ReadOptions) -> Tournament:
    """Read an upload's main page, which is a file or a snapshot."""
    if is_snapshot(main):
        return with_companions(tournament_in(main), request)
    return read_content(main, request)


def reading_of(visit: Visit) -> Reading:
    """How the source was read: its program, its encoding and its tables."""
    return tournament_of(visit).source.reading or Reading()


def regulations_text(visit: Visit) -> str:
    """The regulations as TOML: the visitor's own, or else those saved for this table by the uploader."""
    if code := visit.get("regulations"):
        return unpacked(code, limits.REGULATIONS_BYTES)
    return dict(_event_key(visit).upload.regulations).get(reading_of(visit).table, "")


def _event_key(visit: Visit) -> _EventKey:
    assert visit.upload is not None  # only an event's pages ask for one
    return _EventKey(visit.store, visit.upload, visit.get("table") or None, visit.get("encoding") or None)


def _options_key(visit: Visit) -> _OptionsKey:
    values: dict[str, object] = {name: visit.get(name) or None for name in (*SETTING_NAMES, "category")}
    values["round"] = visit.number("round", Message("page.after_round"))
    values["unrated"] = visit.number("unrated", Message("page.unrated"))
    values["assume"] = tuple(visit.assumptions)
    return _OptionsKey(tuple(values.items()), regulations_text(visit), bool(visit.get("regulations")))


def _pages(event: _EventKey) -> list[bytes]:
    upload_id = event.upload.id
    pages = [sample_bytes(EXAMPLES[upload_id])] if upload_id in EXAMPLES else event.store.pages(upload_id)
    if not pages:
        raise NotFoundError(Message("error.gone"))
    return pages


@lru_cache(maxsize=4)
def _read(event: _EventKey) -> Tournament:
    main, *companions = _pages(event)
    # Only the first table was checked when it was uploaded.
    is_first = event.table in (None, "1")
    request = ReadOptions(
        companions=companions, encoding=event.encoding, table=event.table, accepted_before=is_first
    )
    return read_stored(main, request)


@lru_cache(maxsize=6)
def _rank(event: _EventKey, key: _OptionsKey) -> Standings:
    return rank(_read(event), **key.options)


@lru_cache(maxsize=4)
def _audit(event: _EventKey, key: _OptionsKey) -> Audit:
    return audit(_read(event), **key.options)


@lru_cache(maxsize=4)
def _position(event: _EventKey, key: _OptionsKey, replay: bool) -> Position:
    return position_for(_read(event), key.options, replay=replay)
