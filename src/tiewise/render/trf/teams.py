"""A team event: the ranks and the match points in its records 310."""

from __future__ import annotations

from tiewise.analysis.standings import Standings
from tiewise.model.errors import refusal
from tiewise.model.results import exact
from tiewise.readers.text import whole
from tiewise.readers.totals import scores
from tiewise.render.trf.lines import TrfLines, points_field
from tiewise.render.trf.players import rank_of

_NUMBER, _MATCH_POINTS, _RANK = slice(4, 7), slice(54, 60), slice(68, 71)


def write_teams(lines: TrfLines, standings: Standings) -> None:
    """Write each team's rank, and its match points where the regulations change them.

    The matches stand in the players' records, so only a TRF's own results can be written.
    """
    tournament, regulations = standings.tournament, standings.settings.regulations
    is_as_read = standings.round == tournament.started_rounds and not regulations.scoring
    if not (
        tournament.match_format and tournament.source.trf_text and tournament.numbers_known and is_as_read
    ):
        raise refusal("error.trf_teams")
    scoring = tournament.match_format.match_scoring
    match_points = scores(tournament.participants, scoring)
    if regulations.match_scoring:
        values = {"TW": scoring.win, "TD": scoring.draw, "TL": scoring.loss}
        lines.set("362", "   ".join(key + points_field(exact(value)) for key, value in values.items()))

    def with_results(line: str) -> str:
        number = whole(line[_NUMBER]) or 0
        line = _with_field(line, _RANK, rank_of(standings, number))
        if regulations.match_scoring:
            line = _with_field(line, _MATCH_POINTS, points_field(match_points[number], _width(_MATCH_POINTS)))
        return line

    lines.rewrite("310", with_results)


def _with_field(line: str, columns: slice, text: str) -> str:
    line = line.ljust(columns.stop)
    return line[: columns.start] + text.rjust(_width(columns)) + line[columns.stop :]


def _width(columns: slice) -> int:
    return int(columns.stop - columns.start)
