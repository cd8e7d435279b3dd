"""A tournament from a table's games, with the points, places and tie-breaks that the table publishes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from tiewise.model import arguments
from tiewise.model.event_kinds import TeamFormat
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.regulations import Regulations
from tiewise.model.results import Scoring
from tiewise.model.source import Legend, Published, Reading, Source
from tiewise.model.tournament import Tournament, last_round
from tiewise.readers import totals
from tiewise.readers.tables import published
from tiewise.readers.tables.agreement import agreement
from tiewise.readers.tables.details import Details
from tiewise.readers.tables.games import Games
from tiewise.readers.tables.layout import Layout
from tiewise.readers.tables.people import People
from tiewise.readers.tables.places import counting_column, places_in, rank_column
from tiewise.readers.tables.readings import Numbering, best_reading, with_start_numbers
from tiewise.readers.tables.teams import primary_score, team_scores
from tiewise.readers.vocabulary.headings import Role

_SCORE_CODES = {"MP": "MPTS", "GP": "GPTS"}


@dataclass(kw_only=True)
class _Results:
    published: Published
    scoring: Scoring = field(default_factory=Scoring)
    teams: TeamFormat | None = None
    notices: list[Notice]
    # The columns of points and tie-breaks, that of places, and the one that only counts rows in rank order.
    columns: list[int]
    places: int | None
    counting: int | None


def read_crosstable(layout: Layout, details: Details, *, doubt_totals: bool) -> Tournament:
    people = People(layout)
    games, numbering = best_reading(layout, people.participants)
    if details.regulations:
        numbering = with_start_numbers(layout, games, numbering)
    return tournament_of(people, games, numbering, details, doubt_totals=doubt_totals)


def tournament_of(
    people: People, games: Games, numbering: Numbering, details: Details, *, doubt_totals: bool
) -> Tournament:
    layout, participants = people.layout, games.participants
    read_results = _team_results if games.boards else _player_results
    results = read_results(layout, games, details, doubt_totals)
    notices = [*_sheet_notices(layout), *layout.notices, *games.notices, *results.notices]
    notices += people.unread_ratings(participants)
    notices += published.unread_cells(layout, participants, results.columns, results.places)
    start_date = details.start_date(notices)
    used = {
        *people.used_columns,
        *results.columns,
        results.places,
        *layout.columns_of(Role.NUMBER, Role.POSITION),
    }
    set_aside = [
        layout.heading(column) or f"#{column + 1}" for column in layout.other_columns if column not in used
    ]
    has_start_numbers = numbering.column not in (None, results.places, results.counting)
    carried = details.regulations or Regulations()
    if details.regulations:
        has_start_numbers = numbering.column != layout.first(Role.NUMBER)
    return Tournament(
        participants,
        name=details.name,
        system="round-robin" if layout.is_grid else carried.system or details.system,
        tiebreaks=arguments.texts("tiebreaks", carried.tiebreaks or ()),
        scheduled_rounds=details.scheduled_rounds or len(layout.games) or None
        if games.rounds_known
        else None,
        start_date=start_date,
        scoring=results.scoring,
        teams=results.teams,
        rounds_known=games.rounds_known,
        numbers_known=has_start_numbers,
        from_a_reader=True,
        source=Source(
            published=results.published,
            notices=tuple(notices),
            event_id=details.event_id,
            updated=details.updated,
            end_date=details.end_date(start_date),
            regulations=details.regulations,
            regulations_text=details.regulations_text,
            reading=Reading(
                program="tiewise" if details.regulations else layout.program.name,
                set_aside=(*set_aside, *dict.fromkeys(layout.unused)),
            ),
            ratings=people.rating_columns(numbering.numbers),
            usual_rules=None if results.teams else layout.program.rules,
            forfeits_known=not layout.sheet.was_stacked,
            game_points_known=not (games.boards and games.scale),
        ),
    )


def _sheet_notices(layout: Layout) -> list[Notice]:
    notices = []
    if layout.sheet.is_hidden:
        notices.append(caution(NoticeKind.READING, "notice.hidden_sheet", name=layout.sheet.name))
    if layout.sheet.was_stacked:
        notices.append(caution(NoticeKind.READING, "notice.copy_lost_forfeits"))
    return notices


def _player_results(layout: Layout, games: Games, details: Details, doubt: bool) -> _Results:
    players = games.participants
    scale = Scoring(**details.regulations.scoring) if details.regulations else games.scale
    sums = totals.scores(players, scale or Scoring(), last_round(players, finished=True))
    columns = published.result_columns(layout, list(sums))
    points_at = published.points_column(layout, columns, sums)
    points = {} if points_at is None else columns[points_at]
    agreed = agreement(players, points, scale, is_grid=layout.is_grid, doubt=doubt)
    rank_at = rank_column(
        layout, {at: each for at, each in columns.items() if at != points_at}, points or sums
    )
    # A score that is headed TB1 has a line in the legend, as the tie-breaks have.
    numbered = [
        column
        for column in columns
        if column != rank_at
        and layout.roles.get(column) is not Role.POINTS
        and (column != points_at or layout.roles.get(column) is Role.TIEBREAK)
    ]
    legends = published.legends_by_column(layout, numbered, details.legends())
    tiebreaks = {column: columns[column] for column in numbered if column != points_at}
    counting = counting_column(layout, points or sums)
    shows_order = bool(tiebreaks) or (bool(points) and not layout.headings)
    if rank_at is None and shows_order:
        rank_at = counting
    places = places_in(layout, rank_at, list(sums), [points or sums, *tiebreaks.values()])
    printed = Published(points, places, published.tiebreak_columns(layout, tiebreaks, legends))
    return _Results(
        published=printed if agreed.is_current else Published(),
        scoring=agreed.scoring,
        notices=agreed.notices,
        columns=[column for column in columns if column == points_at or column in tiebreaks],
        places=rank_at,
        counting=counting,
    )


def _team_results(layout: Layout, games: Games, details: Details, doubt: bool) -> _Results:
    numbers = [team.number for team in games.participants]
    columns = published.result_columns(layout, numbers)
    numbered = [column for column in columns if layout.roles.get(column) is not Role.POINTS]
    legends = published.legends_by_column(layout, numbered, details.legends())
    scores = team_scores(layout, games, columns, legends, doubt=doubt)
    beside = {column: columns[column] for column in numbered if column not in scores.columns.values()}
    rank_at = rank_column(layout, beside, scores.sums["MP"])
    primary = primary_score(layout, scores, places_in(layout, rank_at, numbers, list(columns.values())))
    for score, column in scores.columns.items():
        legends[column] = Legend(
            legends[column].text if column in legends else layout.heading(column), (_SCORE_CODES[score],)
        )
    tiebreaks = {
        column: values
        for column, values in columns.items()
        if column not in (rank_at, scores.columns.get(primary))
        and (column in beside or column in scores.columns.values())
    }
    counting = counting_column(layout, scores.sums[primary])
    if rank_at is None and (tiebreaks or (columns and not layout.headings)):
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
    return _Results(
        published=Published(
            points=printed.get("MP", {}),
            places=places_in(layout, rank_at, numbers, [scores.sums[primary], *tiebreaks.values()]),
            columns=published.tiebreak_columns(layout, tiebreaks, legends),
            game_points=printed.get("GP", {}),
        ),
        teams=TeamFormat(games.boards or 1, primary, scores.scale),
        notices=notices,
        columns=[*scores.columns.values(), *tiebreaks],
        places=rank_at,
        counting=counting,
    )
