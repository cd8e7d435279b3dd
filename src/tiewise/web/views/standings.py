"""The standings page and its downloads."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from tiewise.analysis.audit.verdict import Verdict
from tiewise.analysis.players import find_player, matching
from tiewise.analysis.standings import Move, Standings
from tiewise.model.errors import TiewiseError
from tiewise.model.formats import EventKind
from tiewise.model.notices import NoticeKind, Severity, without
from tiewise.model.source import Reading
from tiewise.render.formats import MEDIA_TYPES, Format
from tiewise.render.headline import short_verdict
from tiewise.render.results import to_bytes
from tiewise.render.standings import settings_lines, state_of
from tiewise.render.table import standings_layout
from tiewise.rules.codes import parse_codes, spell
from tiewise.rules.points import POINTS
from tiewise.rules.registry import is_foreign
from tiewise.rules.tiebreak import TieBreak
from tiewise.web.events import as_published, audit_of, standings_of
from tiewise.web.visit import Reply, Visit, redirect
from tiewise.wording import Message

# Lists that regulations often have, beside the default.
_PRESETS = {
    EventKind.SWISS: ("DE BH/C1 BH SB", "BH SB DE WIN", "BH/C1 BH PS WIN"),
    EventKind.ROUND_ROBIN: ("SB DE WIN", "DE BPG WIN SB"),
    EventKind.TEAM_SWISS: ("MPvGP EDE BH:MP", "EDE MPvGP EMMSB"),
    EventKind.TEAM_ROUND_ROBIN: ("EDE MPvGP EMMSB",),
}
DOWNLOADS = (Format.CSV, Format.JSON, Format.XLSX)


class _Change(NamedTuple):
    """A button beside an entry of the list, and the list that it leads to."""

    sign: str
    caption: str
    codes: str


def standings_page(visit: Visit) -> Reply:
    standings, rows, error = standings_of(visit), None, None
    if query := visit.get("find")[:200]:
        try:
            return redirect(visit.player(find_player(standings.tournament, query).number))
        except TiewiseError as refused:
            found = [standings.row(player.number) for player in matching(standings.tournament, query)]
            rows, error = (sorted(found), None) if found else (None, refused)
    audit, moves = audit_of(as_published(visit)), _moves(visit, standings)
    fetched = visit.upload.fetched if visit.upload else None
    # The file's other tournaments have buttons.
    notices = without(standings.notices, NoticeKind.TABLES)
    reading = standings.tournament.source.reading or Reading()
    return visit.page(
        "standings.html",
        standings=standings,
        layout=standings_layout(standings, rows, moves=moves),
        error=error,
        state=state_of(standings),
        edition=standings.rules.short_name,
        settings=settings_lines(standings),
        notices=[notice for notice in notices if notice.severity is Severity.INFO],
        cautions=[notice for notice in notices if notice.severity is Severity.CAUTION],
        verdict=None if audit.verdict is Verdict.NOTHING_TO_CHECK else audit.verdict,
        verdict_line=Message("verdict.line", parts=short_verdict(audit)),
        published=as_published(visit),
        tables=reading.tables,
        table=reading.table,
        moves=moves,
        reorderings=list(_reorderings(standings)),
        presets=list(_presets(standings)),
        fetched=fetched and f"{datetime.fromtimestamp(fetched, UTC):%Y-%m-%d %H:%M} UTC",
    )


def download(visit: Visit, kind: str) -> Reply:
    body = to_bytes(standings_of(visit), kind, visit.lang)
    return Reply(
        body,
        200,
        MEDIA_TYPES[Format(kind)],
        {"Content-Disposition": f'attachment; filename="standings.{kind}"'},
    )


def _presets(standings: Standings) -> Iterator[tuple[str, Message]]:
    rule_set, kind = standings.settings.rules.value.rule_set, standings.settings.event.kind
    for codes in (rule_set.default_lists[kind], *_PRESETS[kind]):
        tiebreaks = parse_codes(codes)
        if not any(is_foreign(tiebreak.name, rule_set) for tiebreak in tiebreaks):
            yield codes, Message("page.preset", tiebreaks=tiebreaks)


def _moves(visit: Visit, standings: Standings) -> list[Move]:
    """Against the table as it opens with no settings, if it does."""
    with suppress(TiewiseError):
        return standings.moves_from(standings_of(visit._replace(query=tuple(visit.reading.items()))))
    return []


def _reorderings(standings: Standings) -> Iterator[tuple[TieBreak, list[_Change]]]:
    tiebreaks = [tiebreak for tiebreak in standings.columns.values() if tiebreak.is_identified]
    codes = list(map(spell, tiebreaks))

    def swapped(at: int) -> str:
        return " ".join([*codes[:at], codes[at + 1], codes[at], *codes[at + 2 :]])

    for at, tiebreak in enumerate(tiebreaks):
        changes = []
        if at > 0:
            changes.append(_Change("↑", "page.move_up", swapped(at - 1)))
        if at + 1 < len(codes):
            changes.append(_Change("↓", "page.move_down", swapped(at)))
        changes.append(_Change("×", "page.remove", " ".join(codes[:at] + codes[at + 1 :]) or POINTS.code))
        yield tiebreak, changes
