"""The records that say what kind of event it is, and by which list it ranks."""

from __future__ import annotations

import re

from tiewise.analysis.settings.setting import Origin
from tiewise.analysis.standings import Standings
from tiewise.model.event_kinds import EventKind
from tiewise.readers.trf.header import primary_in, system_in
from tiewise.render.trf.lines import TrfLines
from tiewise.render.trf.players import person_line
from tiewise.rules.codes import spell_for_trf
from tiewise.rules.modifiers import Option
from tiewise.rules.points import POINTS
from tiewise.rules.tiebreak import TieBreak

_RECORD_092 = {
    EventKind.SWISS: "Individual: Swiss-System",
    EventKind.ROUND_ROBIN: "Individual: Round Robin",
    EventKind.TEAM_SWISS: "Team: Swiss-System",
    EventKind.TEAM_ROUND_ROBIN: "Team: Round Robin",
}
# Nothing says which pairing rules were used.
_RECORD_192 = {
    EventKind.SWISS: "CUSTOM_SWISS",
    EventKind.ROUND_ROBIN: "CUSTOM_ROUNDROBIN",
    EventKind.TEAM_SWISS: "CUSTOM_TEAM_SWISS",
    EventKind.TEAM_ROUND_ROBIN: "CUSTOM_TEAM_ROUNDROBIN",
}
_OTHER_SCORE = {"_MP": "_GP", "_GP": "_MP"}


def new_lines(standings: Standings) -> TrfLines:
    """The first lines for a source that is no TRF: the event, and each player without results."""
    tournament = standings.tournament
    lines = [f"012 {tournament.name}"]
    # Record 042 would state a date that is only a guess.
    if tournament.start_date and not tournament.source.guesses_start_date:
        lines.append(f"042 {tournament.start_date:%Y/%m/%d}")
    lines.append(f"062 {len(tournament.participants)}")
    lines += [person_line(player) for _, player in sorted(tournament.by_number.items())]
    return TrfLines("\n".join(lines))


def write_system(lines: TrfLines, standings: Standings) -> None:
    """Make records 092 and 192 say the system, and for teams the primary score."""
    event = standings.settings.event
    # gacrux goes by record 092 alone.
    if system_in(lines.value("092")) != standings.system:
        lines.set("092", _RECORD_092[event.kind])
    code = lines.value("192")
    if system_in(code) != standings.system:
        code = "CUSTOM_DOUBLESWISS" if event.has_double_rounds else _RECORD_192[event.kind]
    if event.primary and primary_in(code) != event.primary:
        code, names_a_score = re.subn("_MP|_GP", lambda score: _OTHER_SCORE[score[0]], code.upper())
        if not names_a_score and not event.round_robin:
            code = f"{_RECORD_192[event.kind]}_{event.primary}"
    lines.set("192", code)


def write_list(lines: TrfLines, standings: Standings) -> None:
    """Put the tie-break list into record 212, unless the file's own list is still the one in use."""
    settings = standings.settings
    is_the_files_own = settings.order.origin is Origin.SOURCE and (lines.value("202") or lines.value("212"))
    if is_the_files_own and not settings.unrated and not settings.regulations.primary:
        return
    codes = [_code(tiebreak, standings) for tiebreak in standings.ranked.order if not tiebreak.as_published]
    lines.remove("202")
    lines.set("212", ",".join(codes))


def _code(tiebreak: TieBreak, standings: Standings) -> str:
    event = standings.settings.event
    # Record 192 has no round robin that ranks by game points.
    if tiebreak == POINTS == standings.ranked.order[0] and event.round_robin and event.primary == "GP":
        return "GPTS"
    if event.unrated and Option.UNRATED in tiebreak.rule.options:
        tiebreak = tiebreak.rating_unrated_as(event.unrated)
    return spell_for_trf(tiebreak)
