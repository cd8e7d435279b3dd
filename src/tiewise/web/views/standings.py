"""The standings page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from tiewise.analysis.audit.verdict import Verdict
from tiewise.analysis.standings import Move, Standings
from tiewise.model.errors import TiewiseError
from tiewise.model.event_kinds import EventKind
from tiewise.model.notices import NoticeKind, Severity, without
from tiewise.model.regulations import Ending
from tiewise.render.audit.verdict import banner_line
from tiewise.render.standings.document import standings_layout
from tiewise.render.standings.heading import settings_lines
from tiewise.rules.applicability import for_event
from tiewise.rules.codes import parse_codes, spell
from tiewise.rules.points import POINTS
from tiewise.rules.registry import is_foreign
from tiewise.rules.tiebreak import TieBreak
from tiewise.web.events import as_published, published_audit, reading_of, standings_of
from tiewise.web.views.finding import found_by
from tiewise.web.visit import Reply, Visit, redirect
from tiewise.wording import Message

# Lists that regulations often have, beside the default.
_PRESETS = {
    EventKind.SWISS: ("DE BH/C1 BH SB", "BH SB DE WIN", "BH/C1 BH PS WIN"),
    EventKind.ROUND_ROBIN: ("SB DE WIN", "DE BPG WIN SB"),
    EventKind.TEAM_SWISS: ("MPvGP EDE BH:MP", "EDE MPvGP EMMSB"),
    EventKind.TEAM_ROUND_ROBIN: ("EDE MPvGP EMMSB",),
}
_SCORE_CODES = {None: POINTS.code, "MP": "MPTS", "GP": "GPTS"}


class _Change(NamedTuple):
    """A button beside an entry of the list, and the list that it leads to."""

    sign: str
    caption: str
    codes: str


def standings_page(visit: Visit, error: TiewiseError | None = None) -> Reply:
    """`error` is that of a refresh which has failed."""
    standings = standings_of(visit)
    found = found_by(standings, visit.get("find")) if visit.get("find") else None
    if found and found.number:
        return redirect(visit.player(found.number))
    # The published table is of other games than an earlier round or entered results.
    audit = published_audit(visit) if not (visit.get("round") or visit.has_results) else None
    moves, fetched = _moves(visit, standings), visit.upload.fetched if visit.upload else None
    # The file's other tournaments have buttons, and the moves have marks.
    notices = without(standings.notices, NoticeKind.TABLES, NoticeKind.MOVES)
    topics = [topic for notice in notices for topic in notice.topics if topic == "companions"]
    return visit.page(
        "standings.html",
        502 if error else 200,
        standings=standings,
        layout=standings_layout(standings, moves=moves or standings.moves),
        error=error,
        found=found,
        settings=settings_lines(standings),
        notices=[notice for notice in notices if notice.severity is Severity.INFO],
        cautions=[notice for notice in notices if notice.severity is Severity.CAUTION],
        topics=topics,
        awaits_an_ending=_awaits_an_ending(standings),
        verdict=audit.verdict if audit and audit.verdict is not Verdict.NOTHING_TO_CHECK else None,
        verdict_line=audit and banner_line(audit),
        published=as_published(visit),
        reading=reading_of(visit),
        moves=moves,
        reorderings=list(_reorderings(standings)),
        presets=list(_presets(standings)),
        fetched=fetched and f"{datetime.fromtimestamp(fetched, UTC):%Y-%m-%d %H:%M} UTC",
    )


def _awaits_an_ending(standings: Standings) -> bool:
    shared = (group[0] for group in standings.places.groups if len(group) > 1)
    return not standings.provisional and any(
        standings.ranked.ending_of(number) is not Ending.SHARED for number in shared
    )


def _presets(standings: Standings) -> Iterator[tuple[str, Message]]:
    rule_set, kind = standings.settings.rules.value.rule_set, standings.settings.event.kind
    for codes in (rule_set.default_lists[kind], *_PRESETS[kind]):
        tiebreaks = parse_codes(codes)
        if not any(is_foreign(tiebreak.name, rule_set) for tiebreak in tiebreaks):
            named = [for_event(standings.settings.event, tiebreak) for tiebreak in tiebreaks]
            yield _written(standings, [POINTS, *tiebreaks]), Message("page.preset", tiebreaks=named)


def _moves(visit: Visit, standings: Standings) -> list[Move]:
    """Against the same round and category without the visitor's other settings, if that can be ranked."""
    with suppress(TiewiseError):
        usual = visit.without("tiebreaks", "rules", "system", "unrated", "rating", "regulations")
        return standings.moves_from(standings_of(usual))
    return []


def _written(standings: Standings, order: Sequence[TieBreak]) -> str:
    """A team list names its score, which the first tie-break could otherwise be taken for."""
    score = _SCORE_CODES[standings.settings.event.primary]
    codes = [score if tiebreak == POINTS else spell(tiebreak) for tiebreak in order]
    return " ".join(codes[1:] if codes[0] == POINTS.code and codes[1:] else codes)


def _reorderings(standings: Standings) -> Iterator[tuple[TieBreak, list[_Change]]]:
    order = [tiebreak for tiebreak in standings.ranked.order if tiebreak.is_identified]
    movable = [at for at, tiebreak in enumerate(order) if tiebreak != POINTS]

    def swapped(one: int, other: int) -> str:
        changed = list(order)
        changed[one], changed[other] = order[other], order[one]
        return _written(standings, changed)

    for turn, at in enumerate(movable):
        changes = []
        if turn > 0:
            changes.append(_Change("↑", "page.move_up", swapped(at, movable[turn - 1])))
        if turn + 1 < len(movable):
            changes.append(_Change("↓", "page.move_down", swapped(at, movable[turn + 1])))
        changes.append(_Change("×", "page.remove", _written(standings, order[:at] + order[at + 1 :])))
        yield order[at], changes
