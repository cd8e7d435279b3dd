"""The FIDE Tournament Report File: TRF-16, TRF(x) and TRF-26."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import Any

from tiewise.model.consistency import check_size, contradictions
from tiewise.model.errors import TiewiseError, refuse_if_any
from tiewise.model.published import Published
from tiewise.model.results import Scoring
from tiewise.model.tournament import Provenance, Tournament
from tiewise.readers import totals
from tiewise.readers.dates import start_date
from tiewise.readers.trf import header
from tiewise.readers.trf.abnormal import revalue
from tiewise.readers.trf.players import Roster, read_players
from tiewise.readers.trf.records import Records
from tiewise.wording import Message


def read_trf(text: str) -> Tournament:
    records = Records(text)
    roster = read_players(records)
    stated_scoring, by_colour = header.scoring(records)
    scoring = stated_scoring or Scoring()
    scheduled = header.scheduled_rounds(records)
    check_size(roster.players, scheduled or 0)
    if by_colour:
        roster.score_by_colour(by_colour)
    is_team_event = records.has("310") or header.has_teams(records, len(roster.players))
    if not is_team_event:
        roster.players = revalue(records, roster.players)
    details: dict[str, Any] = {
        "name": records.value("012"),
        "system": header.system(records),
        "scheduled_rounds": scheduled,
        "start_date": start_date(records.value("042"), records.notices),
        "tiebreaks": header.tiebreaks(records),
    }
    try:
        refuse_if_any(records.problems)
        event = Tournament(roster.players, scoring=scoring, provenance=Provenance(trf_text=text), **details)
    except TiewiseError:
        refuse_if_any(_all_problems(records, roster, scoring))
        raise
    if is_team_event:
        from tiewise.readers.trf.teams import team_event

        return team_event(records, event)
    return _with_totals(records, roster, event, stated_scoring)


def _all_problems(records: Records, roster: Roster, scoring: Scoring) -> list[Message]:
    """Unreadable fields, contradictory games and wrong totals, so that one round of fixing is enough."""
    broken = {number for number, _ in roster.unreadable}
    readable = [player for player in roster.players if player.number not in broken]
    sums = totals.disagreements(readable, roster.totals, scoring)
    return [
        *records.problems,
        *contradictions(roster.players, unreadable=roster.unreadable),
        *totals.total_problems(readable, roster.totals, sums),
    ]


def _with_totals(records: Records, roster: Roster, event: Tournament, stated: Scoring | None) -> Tournament:
    notices, printed = records.notices, roster.totals
    # A total may or may not include the byes of a round that has no results yet.
    cut_offs = (event.started_rounds, event.paired_rounds, None)
    scoring = event.scoring
    sums = totals.disagreements(roster.players, printed, scoring, cut_offs)
    if sums:
        scoring = stated or totals.scoring_from_totals(roster.players, printed, cut_offs, notices)
        sums = totals.disagreements(roster.players, printed, scoring, cut_offs)
        roster.fill_bare_byes(sums, scoring, notices)
        sums = totals.disagreements(roster.players, printed, scoring, cut_offs)
        notices += totals.total_notices(roster.players, printed, sums)
    points: dict[int, Fraction] = printed
    if any(len(player.rounds) > event.started_rounds for player in roster.players):
        counted = totals.scores(roster.players, scoring, event.started_rounds)
        points = {number: printed[number] if number in sums else counted[number] for number in printed}
    notices += header.round_notices(event)
    published = Published(points, totals.real_ranks(roster.ranks, printed))
    provenance = event.provenance._replace(published=published, notices=tuple(notices))
    return replace(event, participants=roster.players, scoring=scoring, provenance=provenance)
