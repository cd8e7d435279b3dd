"""Reads the FIDE Tournament Report File: TRF-16, TRF(x) and TRF-26.

`records` sorts the lines by their codes and gathers the problems, so that all are reported at once.
`players` reads each record 001, and `header` the system, scoring and list. Then `additions`, `abnormal` and
`comments` apply the records that change a player's rounds or rating, and the printed totals are checked.
For a team event, `line_ups` rebuilds the matches from the players' games, and `teams` makes the teams.
"""

from __future__ import annotations

import re
from fractions import Fraction
from functools import partial

from tiewise.model.double_swiss import pairs_rounds_as_matches
from tiewise.model.errors import TiewiseError, refusal, refuse_if_any
from tiewise.model.results import Scoring
from tiewise.model.source import Published, Reading, Source
from tiewise.model.tournament import Tournament, last_round
from tiewise.model.validation import check_size, contradictions
from tiewise.readers import totals
from tiewise.readers.carried import carried_in
from tiewise.readers.choice import FoundTournament
from tiewise.readers.dates import end_date, start_date
from tiewise.readers.text import Decoded, tidy
from tiewise.readers.trf import header
from tiewise.readers.trf.abnormal import revalue
from tiewise.readers.trf.additions import apply_national_ratings, with_clubs, with_listed_byes
from tiewise.readers.trf.comments import MARK, carried_text, without_placeholder_colours
from tiewise.readers.trf.players import Entrants, read_players
from tiewise.readers.trf.records import Records
from tiewise.wording import Message

_EVENT_START = re.compile(r"^(?=012 )", re.MULTILINE)
_FIRST_PLAYER = re.compile(r"^001 [ 0]{3}1 ", re.MULTILINE)
_NAME = re.compile(r"^012 (.*)", re.MULTILINE)


def tournaments_in_trf(file: Decoded) -> list[FoundTournament]:
    """The events in a TRF. Files that were joined each start with their name, and number players from 1."""
    pieces = _EVENT_START.split(file.text) if "\n012 " in file.text else [file.text]
    if sum(bool(_FIRST_PLAYER.search(piece)) for piece in pieces) < 2:
        pieces = [file.text]
    found, waiting, line = [], "", 1
    for piece in pieces:
        waiting += piece
        if len(pieces) == 1 or _FIRST_PLAYER.search(piece):
            name = _NAME.search(waiting)
            found.append(
                FoundTournament(
                    tidy(name[1]) if name else "", partial(_read, file._replace(text=waiting), line)
                )
            )
            waiting, line = "", line + waiting.count("\n")
    return found


def _read(file: Decoded, first_line: int) -> Tournament:
    """Read one event, whose text starts at `first_line` of the file."""
    records = Records(file.text, first_line)
    entrants = read_players(records)
    apply_national_ratings(records, entrants)
    stated_scoring, by_colour = header.scoring(records)
    scoring = stated_scoring or Scoring()
    scheduled = header.scheduled_rounds(records)
    is_double_swiss = header.is_double_swiss(records)
    if is_double_swiss and scheduled and scheduled < last_round(entrants.players, finished=False):
        scheduled *= 2  # it counts the matches
    check_size(entrants.players, scheduled or 0)
    entrants.players = without_placeholder_colours(records, entrants.players)
    if by_colour:
        entrants.score_by_colour(by_colour)
    is_team_event = records.has("310") or header.has_teams(records, len(entrants.players))
    if not is_team_event:
        entrants.players = with_clubs(records, with_listed_byes(records, entrants))
        entrants.players = revalue(records, entrants.players)
    first_day = start_date(records.value("042"), records.notices, end=records.value("052"))
    tiebreaks = header.tiebreaks(records)
    carried = carried_text(records)
    source = Source(
        end_date=end_date(first_day, records.value("052")),
        trf_text=file.text,
        encoding=file.encoding,
        regulations=carried_in(carried, MARK),
        regulations_text=carried,
        reading=Reading(program="TRF"),
        ratings=() if is_team_event else entrants.ratings,
        usual_rules=None if is_team_event else header.usual_rules(records),
    )
    if not (is_team_event or records.problems):
        scoring, published = _check_totals(records, entrants, stated_scoring)
        records.notices += header.round_notices(entrants.players, scheduled or 0)
        source = source._replace(published=published, notices=tuple(records.notices))
    try:
        records.refuse_problems()
        event = Tournament(
            entrants.players,
            name=records.value("012"),
            system=header.system(records),
            scheduled_rounds=scheduled,
            start_date=first_day,
            scoring=scoring,
            tiebreaks=tiebreaks,
            source=source,
            from_a_reader=True,
        )
    except TiewiseError:
        cause = Message("advice.trf" if records.problems else "advice.two_sides")
        refuse_if_any(_all_problems(records, entrants, scoring), cause)
        raise
    if is_double_swiss and event.paired_rounds > 1 and not pairs_rounds_as_matches(event):
        raise refusal("error.double_swiss")
    if is_team_event:
        from tiewise.readers.trf.teams import team_event

        return team_event(records, event)
    return event


def _all_problems(records: Records, entrants: Entrants, scoring: Scoring) -> list[Message]:
    """Unreadable fields, contradictory games and wrong totals, so that one round of fixing is enough."""
    broken = {number for number, _ in entrants.unreadable}
    readable = [player for player in entrants.players if player.number not in broken]
    sums = totals.disagreements(readable, entrants.totals, scoring)
    return [
        *records.problems,
        *contradictions(entrants.players, unreadable=entrants.unreadable),
        *totals.total_problems(readable, entrants.totals, sums),
    ]


def _check_totals(records: Records, entrants: Entrants, stated: Scoring | None) -> tuple[Scoring, Published]:
    """The scoring that the totals show, unless one is stated, and the published points and ranks."""
    notices, printed, scoring = records.notices, entrants.totals, stated or Scoring()
    started = last_round(entrants.players, finished=True)
    # A total may or may not include the byes of a round that has no results yet.
    cut_offs = (started, last_round(entrants.players, finished=False), None)
    sums = totals.disagreements(entrants.players, printed, scoring, cut_offs)
    if sums:
        scoring = stated or totals.scoring_from_totals(entrants.players, printed, cut_offs, notices)
        sums = totals.disagreements(entrants.players, printed, scoring, cut_offs)
        entrants.fill_bare_byes(sums, scoring, notices)
        sums = totals.disagreements(entrants.players, printed, scoring, cut_offs)
        notices += totals.total_notices(entrants.players, printed, sums)
    points: dict[int, Fraction] = printed
    if any(len(player.rounds) > started for player in entrants.players):
        counted = totals.scores(entrants.players, scoring, started)
        points = {number: printed[number] if number in sums else counted[number] for number in printed}
    return scoring, Published(points, totals.real_ranks(entrants.ranks, printed))
