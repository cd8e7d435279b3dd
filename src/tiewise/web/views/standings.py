"""The standings page and its downloads."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from tiewise.analysis.players import find_player, matching
from tiewise.analysis.settings import DEFAULT_LISTS
from tiewise.analysis.standings import Move, Standings
from tiewise.model.errors import TiewiseError
from tiewise.render.audit import verdict_line
from tiewise.render.data import standings_data, to_json
from tiewise.render.spreadsheets import standings_csv, standings_xlsx
from tiewise.render.standings import settings_lines, state_of
from tiewise.rules.codes import parse_code, spell
from tiewise.rules.tiebreak import UNIDENTIFIED, TieBreak
from tiewise.web.events import audit_of, standings_of
from tiewise.web.visit import Reply, Visit, redirect
from tiewise.wording import Message

# Lists that regulations often have, beside the default. By (teams, round robin).
_PRESETS = {
    (False, False): ("DE BH/C1 BH SB", "BH SB DE WIN", "BH/C1 BH PS WIN"),
    (False, True): ("SB DE WIN", "DE BPG WIN SB"),
    (True, False): ("MPvGP EDE BH:MP", "EDE MPvGP EMMSB"),
    (True, True): ("EDE MPvGP EMMSB",),
}
# Notices that stay in view, because the table is not what the visitor would take it for.
_CAUTIONS = (
    "dropped.",
    "notice.words_",
    "notice.more_totals",
    "notice.pgn_missed",
    "notice.pgn_events",
    "notice.unread_cells",
)
MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def standings_page(visit: Visit) -> Reply:
    standings, groups, error = standings_of(visit), None, None
    if query := visit.get("find")[:200]:
        try:
            return redirect(visit.player(find_player(standings.tournament, query).number))
        except TiewiseError as refused:
            found = [standings.row(player.number) for player in matching(standings.tournament, query)]
            groups, error = [[row] for row in sorted(found)], None if found else refused
    audit, kind = audit_of(visit), (bool(standings.field.score), standings.field.event.round_robin)
    fetched = visit.upload.fetched if visit.upload else None
    return visit.page(
        "standings.html",
        standings=standings,
        groups=groups,
        error=error,
        state=state_of(standings),
        edition=Message(f"edition.{standings.rules}"),
        settings=settings_lines(standings),
        notices=[notice for notice in standings.notices if not notice.key.startswith(_CAUTIONS)],
        cautions=[notice for notice in standings.notices if notice.key.startswith(_CAUTIONS)],
        verdict=None if audit.verdict == "nothing-to-check" else (audit.verdict, verdict_line(audit)),
        moves=_moves(visit, standings),
        reorderings=list(_reorderings(standings)),
        presets=[(codes, _names(codes)) for codes in (DEFAULT_LISTS[kind], *_PRESETS[kind])],
        fetched=fetched and f"{datetime.fromtimestamp(fetched, UTC):%Y-%m-%d %H:%M} UTC",
    )


def download(visit: Visit, kind: str) -> Reply:
    standings = standings_of(visit)
    if kind == "json":
        body = to_json(standings_data(standings), visit.lang)
    else:
        body = (
            standings_xlsx(standings, visit.lang)
            if kind == "xlsx"
            else standings_csv(standings, for_excel=True)
        )
    return Reply(
        body, 200, MEDIA_TYPES[kind], {"Content-Disposition": f'attachment; filename="standings.{kind}"'}
    )


def _names(codes: str) -> Message:
    return Message("page.preset", tiebreaks=[parse_code(code) for code in codes.split()])


def _moves(visit: Visit, standings: Standings) -> dict[int, Move]:
    """Against the table as it opens with no settings, if it does."""
    with suppress(TiewiseError):
        return {move.number: move for move in standings.moves_from(standings_of(visit._replace(query=())))}
    return {}


def _reorderings(standings: Standings) -> Iterator[tuple[TieBreak, list[tuple[str, str, str]]]]:
    tiebreaks = [
        tiebreak for tiebreak in standings.columns.values() if not tiebreak.name.startswith(UNIDENTIFIED)
    ]
    codes = list(map(spell, tiebreaks))

    def swapped(at: int) -> str:
        return " ".join([*codes[:at], codes[at + 1], codes[at], *codes[at + 2 :]])

    for at, tiebreak in enumerate(tiebreaks):
        changes = [("↑", "page.move_up", swapped(at - 1))] if at else []
        changes += [("↓", "page.move_down", swapped(at))] if at + 1 < len(codes) else []
        yield tiebreak, [*changes, ("×", "page.remove", " ".join(codes[:at] + codes[at + 1 :]) or "PTS")]
