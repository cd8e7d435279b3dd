"""Makes the tournament of a table: its games, what it publishes, and what its captions say.

Crosstables and lists of games both end here.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from tiewise.model import arguments
from tiewise.model.event_kinds import SCORE_CODES, TeamFormat
from tiewise.model.evidence import Evidence
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.regulations import Regulations
from tiewise.model.results import Scoring
from tiewise.model.source import Legend, Published, Reading, Source
from tiewise.model.tournament import Tournament, last_round
from tiewise.readers import totals
from tiewise.readers.tables.captions import Captions
from tiewise.readers.tables.games import TableGames
from tiewise.readers.tables.participants import ParticipantList
from tiewise.readers.tables.published import (
    are_of_groups,
    counting_column,
    legends_by_column,
    places_in,
    points_column,
    rank_column,
    result_columns,
    tiebreak_columns,
    unread_cell_notices,
)
from tiewise.readers.tables.scores import player_scores, primary_score, team_scores
from tiewise.readers.tables.table import ParticipantTable
from tiewise.readers.vocabulary.headings import Role


class Numbering(NamedTuple):
    """The number by which the games name each row. `column` is None where that is the row's position."""

    numbers: list[int]
    column: int | None

    @property
    def is_usable(self) -> bool:
        return all(self.numbers) and len(set(self.numbers)) == len(self.numbers)


@dataclass(kw_only=True)
class _PrintedResults:
    """What a table publishes, the scoring that it shows, and the columns that were read for it."""

    published: Published
    scoring: Scoring = field(default_factory=Scoring)
    teams: TeamFormat | None = None
    notices: list[Notice]
    # Those of points and tie-breaks.
    value_columns: list[int]
    place_column: int | None
    # The one that only counts rows in rank order.
    counting_column: int | None


def tournament_of(
    participant_list: ParticipantList,
    games: TableGames,
    numbering: Numbering,
    captions: Captions,
    *,
    is_strict: bool,
) -> Tournament:
    """Read the table's published results, check them against the games, and put the tournament together."""
    table, participants = participant_list.table, games.participants
    read_results = _team_results if games.boards else _player_results
    results = read_results(table, games, captions, is_strict)
    notices = [*_sheet_notices(table), *table.notices, *games.notices, *results.notices]
    notices += participant_list.unread_ratings(participants)
    notices += unread_cell_notices(table, participants, results.value_columns, results.place_column)
    notices += _later_round_notices(table, captions)
    start_date = captions.start_date(notices)
    if captions.regulations:
        has_start_numbers = numbering.column != table.first_column_of(Role.NUMBER)
    else:
        has_start_numbers = numbering.column not in (None, results.place_column, results.counting_column)
    scheduled_rounds = None
    if games.rounds_known:
        scheduled_rounds = captions.scheduled_rounds or len(table.game_columns) or None
    carried = captions.regulations or Regulations()
    return Tournament(
        participants,
        name=captions.name,
        system=carried.system or captions.system,
        tiebreaks=arguments.texts("tiebreaks", carried.tiebreaks or ()),
        scheduled_rounds=scheduled_rounds,
        start_date=start_date,
        scoring=results.scoring,
        teams=results.teams,
        rounds_known=games.rounds_known,
        numbers_known=has_start_numbers,
        from_a_reader=True,
        source=Source(
            published=results.published,
            notices=tuple(notices),
            event_id=captions.event_id,
            updated=captions.updated,
            start_date_evidence=captions.start_date_evidence,
            end_date=captions.end_date(start_date),
            regulations=captions.regulations,
            regulations_text=captions.regulations_text,
            reading=Reading(
                program="tiewise" if captions.regulations else table.program.name,
                set_aside=_columns_set_aside(participant_list, results),
                grades=participant_list.heading_of_grades,
            ),
            ratings=participant_list.rating_columns(numbering.numbers),
            usual_rules=None if results.teams else table.program.rules,
            rounds_evidence=Evidence.STATED if captions.scheduled_rounds else Evidence.GUESSED,
            is_headed_final=captions.is_headed_final(
                last_round(participants, finished=True) if games.rounds_known else None
            ),
            forfeits_known=not table.sheet.was_stacked,
            game_points_known=not (games.boards and games.scale),
            rounds_are_matches=games.are_match_totals,
        ),
    )


def _columns_set_aside(participant_list: ParticipantList, results: _PrintedResults) -> tuple[str, ...]:
    """The headings of the columns that have no part in the ranking."""
    table = participant_list.table
    used = [*results.value_columns, results.place_column, *table.columns_of(Role.NUMBER, Role.POSITION)]
    headings = participant_list.headings_set_aside(used)
    return (*headings, *dict.fromkeys(table.unused_headings))


def _later_round_notices(table: ParticipantTable, captions: Captions) -> list[Notice]:
    """The notice that a heading puts the table after a round that it has no column for."""
    rounds = len(table.game_columns)
    if table.is_grid or not 0 < rounds < (captions.after_round or 0):
        return []
    return [caution(NoticeKind.UNREAD, "notice.rounds_cut_off", stated=captions.after_round, rounds=rounds)]


def _sheet_notices(table: ParticipantTable) -> list[Notice]:
    notices = []
    if table.sheet.is_hidden:
        notices.append(caution(NoticeKind.READING, "notice.hidden_sheet", name=table.sheet.name))
    if table.sheet.was_stacked:
        notices.append(caution(NoticeKind.READING, "notice.copy_lost_forfeits"))
    return notices


def _player_results(
    table: ParticipantTable, games: TableGames, captions: Captions, is_strict: bool
) -> _PrintedResults:
    """Share out the columns of numbers as points, places and tie-breaks, and check the points."""
    players = games.participants
    scale = Scoring(**captions.regulations.scoring) if captions.regulations else games.scale
    sums = totals.scores(players, scale or Scoring(), last_round(players, finished=True))
    columns = result_columns(table, list(sums))
    points_at = points_column(table, columns, sums)
    points = {} if points_at is None else columns[points_at]
    scores = player_scores(players, points, scale, is_grid=table.is_grid, is_strict=is_strict)
    beside = {column: values for column, values in columns.items() if column != points_at}
    rank_at = rank_column(table, beside, points or sums)
    # A score that is headed TB1 has a line in the legend, as the tie-breaks have.
    numbered = [
        column
        for column in columns
        if column != rank_at
        and table.roles.get(column) is not Role.POINTS
        and (column != points_at or table.roles.get(column) is Role.TIEBREAK)
    ]
    legends = legends_by_column(table, numbered, captions.legends(), captions.described)
    tiebreaks = {column: columns[column] for column in numbered if column != points_at}
    counting = counting_column(table, points or sums)
    shows_order = bool(tiebreaks) or (bool(points) and not table.headings)
    if (rank_at is None or table.program.has_places_by_points) and shows_order:
        rank_at = counting
    places = places_in(table, rank_at, list(sums), [points or sums, *tiebreaks.values()])
    notices = list(scores.notices)
    if rank_at is not None and are_of_groups(places, sums):
        notices.append(caution(NoticeKind.UNREAD, "notice.places_of_groups", heading=table.heading(rank_at)))
        places = {}
    printed = Published(points, places, tiebreak_columns(table, tiebreaks, legends))
    first = next(iter(captions.described), None)
    if first and table.program.role(first) is not Role.POINTS:
        notices, printed = [caution(NoticeKind.UNREAD, "notice.not_by_points", heading=first)], Published()
    return _PrintedResults(
        published=printed if scores.is_current else Published(),
        scoring=scores.scoring,
        notices=notices,
        value_columns=[column for column in columns if column == points_at or column in tiebreaks],
        place_column=rank_at,
        counting_column=counting,
    )


def _team_results(
    table: ParticipantTable, games: TableGames, captions: Captions, is_strict: bool
) -> _PrintedResults:
    """As for players, but a team has two scores. The one that does not rank first is a tie-break's column."""
    numbers = [team.number for team in games.participants]
    columns = result_columns(table, numbers)
    numbered = [column for column in columns if table.roles.get(column) is not Role.POINTS]
    legends = legends_by_column(table, numbered, captions.legends(), captions.described)
    scores = team_scores(table, games, columns, legends, is_strict=is_strict)
    beside = {column: columns[column] for column in numbered if column not in scores.columns.values()}
    rank_at = rank_column(table, beside, scores.sums["MP"])
    primary = primary_score(table, scores, places_in(table, rank_at, numbers, list(columns.values())))
    for score, column in scores.columns.items():
        legends[column] = Legend(
            legends[column].text if column in legends else table.heading(column), (SCORE_CODES[score],)
        )
    tiebreaks = {
        column: values
        for column, values in columns.items()
        if column not in (rank_at, scores.columns.get(primary))
        and (column in beside or column in scores.columns.values())
    }
    counting = counting_column(table, scores.sums[primary])
    if rank_at is None and (tiebreaks or (columns and not table.headings)):
        rank_at = counting
    printed: dict[str, Mapping[int, Fraction]] = {
        score: columns[column] for score, column in scores.columns.items()
    }
    notices = list(scores.notices)
    if primary == "GP":
        notices.append(info(NoticeKind.READING, "notice.game_points_first"))
    if games.scale:
        notices.append(info(NoticeKind.READING, "notice.match_points_only"))
    else:
        notices.append(info(NoticeKind.READING, "notice.no_boards", boards=games.boards))
    return _PrintedResults(
        published=Published(
            points=printed.get("MP", {}),
            places=places_in(table, rank_at, numbers, [scores.sums[primary], *tiebreaks.values()]),
            columns=tiebreak_columns(table, tiebreaks, legends),
            game_points=printed.get("GP", {}),
        ),
        teams=TeamFormat(games.boards or 1, primary, scores.scale),
        notices=notices,
        value_columns=[*scores.columns.values(), *tiebreaks],
        place_column=rank_at,
        counting_column=counting,
    )
