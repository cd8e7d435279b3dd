"""From a visit to its event: the tournament, standings, audit and what-if position that the address means.

A process caches the last few of each, so that going from page to page reads and ranks an event only once.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple, cast

from tiewise.analysis.audit.check import Audit, audit
from tiewise.analysis.audit.verdict import Verdict
from tiewise.analysis.settings.options import SETTING_NAMES, Options
from tiewise.analysis.standings import Standings, rank
from tiewise.analysis.whatif.position import Position, position_for
from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.regulations import Premise, Regulations
from tiewise.model.source import Reading
from tiewise.model.tournament import Tournament
from tiewise.readers.choice import FoundTournament, read_chosen
from tiewise.readers.event_pages import read_content, with_companions
from tiewise.readers.formats import ReadOptions
from tiewise.readers.regulations import parse_regulations
from tiewise.render.sample_events import open_sample, sample_bytes
from tiewise.web.addresses import unpacked
from tiewise.web.errors import NotFoundError, UnavailableError
from tiewise.web.snapshot.privacy import (
    as_visitors_see,
    count_birth_years,
    headings_named_in,
    refuse_other_age_limits,
)
from tiewise.web.snapshot.reading import is_snapshot, tournament_in
from tiewise.web.store import Store, Upload
from tiewise.web.stored_pages import (
    Meanings,
    files_among,
    files_in,
    meanings_among,
    stage_pages_among,
    with_meanings,
)
from tiewise.web.stored_regulations import COMMON, for_one_table, with_items_kept
from tiewise.web.visit import Visit
from tiewise.wording import LANGUAGES, Message

# The built-in events by their ids, which no store holds.
EXAMPLES = {f"example-{lang}": open_sample(lang) for lang in LANGUAGES}
# The parameters that the published table need not follow.
_VISITORS_OWN = (*SETTING_NAMES, "regulations", "category", "assume", "replay")
# Those of them without which a published column of ratings may not be reproduced.
_OF_RATINGS = ("unrated", "rating")


class _EventKey(NamedTuple):
    """Which tournament is meant. The upload holds its revision, so a changed event is a new key."""

    store: Store
    upload: Upload
    table: str | None
    encoding: str | None
    # False for a visitor, from whom a part of the file is kept.
    is_whole: bool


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
    """The event as it is read, in the address's table and encoding, less what is kept from a visitor."""
    return _read(_event_key(visit))


def standings_of(visit: Visit) -> Standings:
    """The standings under the visitor's settings, with any results that they have entered."""
    if visit.has_results:
        return position_of(visit).standings
    return _rank(_event_key(visit), _options_key(visit))


def position_of(visit: Visit, *, to_the_end: bool = False) -> Position:
    """What-if's position, with the results that were entered on its page."""
    return _position(_event_key(visit), _options_key(visit), bool(visit.get("replay")), to_the_end)


def audit_of(visit: Visit) -> Audit:
    """Audit the published table as it stands, whichever round or category is being looked at."""
    return _audit(_event_key(visit), _options_key(visit.without("round", "category", "assume")))


def published_audit(visit: Visit) -> Audit | None:
    """The audit without the visitor's settings, or None if the event cannot be ranked without them."""
    return _audit_if_possible(without_own_settings(visit))


def without_own_settings(visit: Visit) -> Visit:
    """The visit without the visitor's own settings and results.

    Their choice of ratings stays only where it clears a table that cannot be cleared without it.
    """
    plain = visit.without(*_VISITORS_OWN)
    if not any(map(visit.get, _OF_RATINGS)):
        return plain
    rated = visit.without(*(name for name in _VISITORS_OWN if name not in _OF_RATINGS))
    before, after = _audit_if_possible(plain), _audit_if_possible(rated)
    if after is None or after.verdict is Verdict.DISCREPANCY:
        return plain
    if before is None or before.verdict is Verdict.DISCREPANCY:
        return rated
    is_cleared = after.verdict is Verdict.CONFIRMED and after.complete and not before.complete
    return rated if is_cleared else plain


def with_everybody_in(visit: Visit, number: int) -> Visit:
    """The visit without its category if this participant, such as an opponent, is not in it."""
    is_outside = visit.get("category") and number not in standings_of(visit).places.spans
    return visit.without("category") if is_outside else visit


def files_of(visit: Visit) -> list[bytes]:
    """The event's files as they were sent: the main one, then its companions."""
    return files_among(_pages(_event_key(visit)))


def meanings_of(visit: Visit) -> Meanings:
    """What the uploader has said that words in the table's cells mean."""
    return meanings_among(_pages(_event_key(visit)))


def pages_with(visit: Visit, files: list[bytes], meanings: Meanings | None = None) -> list[bytes]:
    """The pages to store for these files, with the further stages and, unless given, the stored meanings."""
    return [*with_meanings(files, meanings or meanings_of(visit)), *stage_pages_of(visit)]


def has_a_file(visit: Visit) -> bool:
    """Whether there is a file behind the event, and not the snapshot of a link or a copy."""
    return not is_snapshot(files_of(visit)[0])


def read_files(files: list[bytes], meanings: Meanings, encoding: str | None, table: str | None) -> Tournament:
    """Read a main file and its companions, as they are stored or are about to be."""
    request = ReadOptions(
        companions=files[1:],
        encoding=encoding,
        table=table,
        # Only the first table was checked when it was uploaded.
        accepted_before=meanings.accepted and table in (None, "1"),
        cells=meanings.cells,
    )
    return _read_stored(files[0], request)


def reading_of(visit: Visit) -> Reading:
    """How the source was read: its program, its encoding and its tables."""
    return tournament_of(visit).source.reading or Reading()


def regulations_text(visit: Visit) -> str:
    """The regulations as TOML: the visitor's own, or else those saved for this table by the uploader."""
    if code := visit.get("regulations"):
        return with_items_kept(unpacked(code, limits.REGULATIONS_BYTES))
    return _saved_for(_event_key(visit).upload, reading_of(visit).table)


def saved_text(visit: Visit, table: int) -> str:
    """What the uploader has saved for one table alone, or as `COMMON` to all."""
    return with_items_kept(dict(_event_key(visit).upload.regulations).get(table, ""))


def _saved_for(upload: Upload, table: int) -> str:
    saved = dict(upload.regulations)
    return for_one_table(saved.get(COMMON, ""), saved.get(table, ""))


def at_each_table(visit: Visit) -> list[Visit]:
    """A visit to each of the upload's tables, with none of the visitor's own settings."""
    plain = visit.without(*_VISITORS_OWN, "table")
    count = len(reading_of(plain).tables) or 1
    limits.SECTIONS.check(count)
    return [plain.adding("table", str(number)) for number in range(1, count + 1)]


def stages_of(visit: Visit) -> list[Standings]:
    """Every table with all that its file has, as ids and years of birth tell who is who for everybody alike.

    So no page may show more of them than names, places and points.
    """
    stages = []
    for at_table in at_each_table(visit):
        tournament_of(at_table)  # refuses in words that a visitor may see
        stages.append(_rank(_event_key(at_table)._replace(is_whole=True), _options_key(at_table)))
    return stages


def stage_pages_of(visit: Visit) -> list[bytes]:
    """The stored pages of the further sections or stages."""
    return stage_pages_among(_pages(_event_key(visit)))


def check_age_limits(visit: Visit, own: Regulations) -> None:
    """Refuse a visitor's own regulations if their categories would give away the years of birth."""
    if not _event_key(visit).is_whole and count_birth_years(tournament_of(visit)):
        refuse_other_age_limits(own, parse_regulations(regulations_text(visit.without("regulations"))))


def _audit_if_possible(visit: Visit) -> Audit | None:
    try:
        return audit_of(visit)
    except TiewiseError:
        return None


def _event_key(visit: Visit) -> _EventKey:
    assert visit.upload is not None  # only an event's pages ask for one
    # An example is invented, and a device holds only its user's own files and the links sent to them.
    is_whole = visit.is_owner or visit.upload.is_example or visit.is_on_device
    table, encoding = visit.get("table") or None, visit.get("encoding") or None
    return _EventKey(visit.store, visit.upload, table, encoding, is_whole)


def _options_key(visit: Visit) -> _OptionsKey:
    values: dict[str, object] = {name: visit.get(name) or None for name in (*SETTING_NAMES, "category")}
    values["round"] = visit.number("round", Message("page.after_round"))
    values["unrated"] = visit.number("unrated", Message("page.unrated"))
    values["assume"] = tuple(visit.assumptions)
    regulations, are_visitors = regulations_text(visit), bool(visit.get("regulations"))
    if are_visitors:
        check_age_limits(visit, parse_regulations(regulations))
    return _OptionsKey(tuple(values.items()), regulations, are_visitors)


def _pages(event: _EventKey) -> list[bytes]:
    upload_id = event.upload.id
    pages = [sample_bytes(EXAMPLES[upload_id])] if upload_id in EXAMPLES else event.store.pages(upload_id)
    if not pages:
        raise NotFoundError(Message("error.gone"))
    return pages


@lru_cache(maxsize=24)
def _read(event: _EventKey) -> Tournament:
    if not event.is_whole:
        return _read_for_a_visitor(event._replace(is_whole=True))
    pages = _pages(event)
    if stage_pages_among(pages):
        return read_chosen(_tables_of_all_files(event._replace(table=None)), event.table)
    return read_files(files_among(pages), meanings_among(pages), event.encoding, event.table)


def _read_stored(main: bytes, request: ReadOptions) -> Tournament:
    """Read an upload's main page, which is a file or a snapshot.

    The companions were accepted for the first table. Another table takes those of them that fit it.
    """
    if request.companions and request.table not in (None, "1"):
        tournament = _read_stored(main, request._replace(companions=()))
        for companion in request.companions:
            with suppress(TiewiseError):
                tournament = with_companions(tournament, request._replace(companions=[companion]))
        return tournament
    if is_snapshot(main):
        return with_companions(tournament_in(main, request.table), request)
    return read_content(main, request)


@lru_cache(maxsize=2)
def _tables_of_all_files(event: _EventKey) -> list[FoundTournament]:
    """The tables of the main file, and then those of each further one."""
    pages, found = _pages(event), []
    for at, files in enumerate([files_among(pages), *map(files_in, stage_pages_among(pages))]):
        read = cache(partial(read_files, files, meanings_among(pages), None if at else event.encoding))
        first = read("1")
        names = (first.source.reading or Reading()).tables or [first.name]
        found += [FoundTournament(name, partial(read, str(number))) for number, name in enumerate(names, 1)]
    return found


def _read_for_a_visitor(whole: _EventKey) -> Tournament:
    """Read what a visitor may see of an event. Every page of theirs is made from this."""
    try:
        tournament = _read(whole)
    except (NotFoundError, UnavailableError):
        raise
    except TiewiseError:
        # The reason may quote the file.
        raise refusal("error.unread_for_a_visitor") from None
    # An encoding that garbles a heading can leave the dates of birth among the names.
    if whole.encoding and count_birth_years(tournament) < _count_as_detected(whole):
        raise refusal("error.unread_for_a_visitor")
    table = (tournament.source.reading or Reading()).table
    stored = parse_regulations(_saved_for(whole.upload, table))
    return as_visitors_see(tournament, stored, headings_named_in(stored))


def _count_as_detected(event: _EventKey) -> int:
    """How many years of birth are read in the encoding that is detected."""
    try:
        return count_birth_years(_read(event._replace(encoding=None)))
    except TiewiseError:
        return 0


@lru_cache(maxsize=24)
def _rank(event: _EventKey, key: _OptionsKey) -> Standings:
    return rank(_read(event), **key.options)


@lru_cache(maxsize=4)
def _audit(event: _EventKey, key: _OptionsKey) -> Audit:
    return audit(_read(event), **key.options)


@lru_cache(maxsize=4)
def _position(event: _EventKey, key: _OptionsKey, replay: bool, to_the_end: bool) -> Position:
    return position_for(_read(event), key.options, replay=replay, to_the_end=to_the_end)
