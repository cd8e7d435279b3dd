"""Puts the file together, and proves that it gives the places that it states."""

from __future__ import annotations

import codecs
from typing import NamedTuple

from tiewise.analysis.standings import Standings, rank
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.notices import Notice, NoticeKind, info
from tiewise.readers import read
from tiewise.readers.trf.comments import MARK, PLACEHOLDER_MARK
from tiewise.render.standings.carried import trf_comments
from tiewise.render.trf import header
from tiewise.render.trf.lines import TrfLines
from tiewise.render.trf.players import write_players
from tiewise.render.trf.teams import write_teams


class Export(NamedTuple):
    """The bytes of a TRF, and what its user should know about them."""

    content: bytes
    notices: list[Notice]


def standings_trf(standings: Standings) -> Export:
    """Write the standings as a TRF.

    A TRF keeps its own lines wherever they are still true, and any other source is written afresh.

    Raises:
        TiewiseError: The format cannot hold this table, or the file would rank otherwise when read.
    """
    tournament = standings.tournament
    tournament.require_games("purpose.trf")
    if not tournament.rounds_known:
        raise refusal("error.trf_rounds")
    if tournament.source.rounds_are_matches:
        raise refusal("error.trf_totals")
    if standings.annulled:
        raise refusal("error.trf_annulled")
    if standings.category:
        raise refusal("error.trf_category")
    source = tournament.as_read.source
    lines = TrfLines(source.trf_text) if source.trf_text else header.new_lines(standings)
    if tournament.is_team_event:
        write_teams(lines, standings)
    else:
        write_players(lines, standings)
    header.write_system(lines, standings)
    header.write_list(lines, standings)
    carried = trf_comments(standings)
    lines.set_comments(MARK, carried)

    encoding = _encoding(source.encoding)
    content = lines.text.encode(encoding, errors="replace")
    _refuse_another_ranking(standings, content, encoding)
    notices = []
    if carried:
        notices.append(info(NoticeKind.REQUEST, "notice.trf_export"))
    if lines.has_comments(PLACEHOLDER_MARK):
        notices.append(info(NoticeKind.REQUEST, "notice.trf_colours"))
    if left_out := [tiebreak for tiebreak in standings.ranked.order if tiebreak.as_published]:
        notices.append(info(NoticeKind.REQUEST, "notice.trf_left_out", tiebreaks=left_out))
    if encoding == "utf-8" and not lines.names_line_up_as_bytes:
        notices.append(info(NoticeKind.REQUEST, "notice.trf_utf8"))
    return Export(content, notices)


def _encoding(of_source: str | None) -> str:
    """The encoding to write in. A source's code page is kept, as gacrux and others count columns in bytes."""
    name = codecs.lookup(of_source or "utf-8").name
    return "utf-8" if name.startswith("utf") else name


def _refuse_another_ranking(standings: Standings, content: bytes, encoding: str) -> None:
    try:
        ranks_alike = rank(read(content, encoding=encoding)).places.spans == standings.places.spans
    except TiewiseError:
        ranks_alike = False
    if ranks_alike:
        return
    if published := [tiebreak for tiebreak in standings.ranked.order if tiebreak.as_published]:
        raise refusal("error.trf_published", tiebreaks=published)
    raise refusal("error.trf_differs")
