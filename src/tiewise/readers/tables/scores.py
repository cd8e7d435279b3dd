"""Checks the printed scores against the games. Where most disagree, the table was misread.

The scores also show the scale of points. A team has two, match points and game points, so for teams it is
also found which column has which, and which of them ranks first.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.errors import TotalsError
from tiewise.model.event_kinds import MATCH_SCORING, Score
from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.model.participant import Participant
from tiewise.model.results import PLAYED, Number, Outcome, Scoring, exact
from tiewise.model.source import Legend
from tiewise.model.tournament import last_round
from tiewise.readers import totals
from tiewise.readers.tables.games import TableGames
from tiewise.readers.tables.published import ColumnValues, are_descending, mostly_agree
from tiewise.readers.tables.table import ParticipantTable
from tiewise.readers.vocabulary.headings import Role
from tiewise.readers.vocabulary.legends import match_scale
from tiewise.wording import Message

# When the newest results are typed in, the totals may be left this many rounds behind.
_MOST_ROUNDS_BEHIND = 2
# The scales of match points, in order of preference.
_USUAL_SCALES = (
    MATCH_SCORING,
    Scoring(2, 1),
    Scoring(3, 1, pairing_bye=1),
    Scoring(3, 1),
    Scoring(),
    Scoring(3, 2, 1),
)
# The outcomes that bring a point for every board, where the cell gives no game points.
_WHOLE_MATCH = (Outcome.FORFEIT_WIN, Outcome.FULL_BYE)

_Totals = Mapping[int, Fraction]


class PlayerScores(NamedTuple):
    """What the players' printed totals show."""

    scoring: Scoring
    notices: list[Notice]
    # False where the printed results are not those of these games, and so are nothing to check.
    is_current: bool = True


class TeamScores(NamedTuple):
    """Each score as the matches give it, and the column that prints it, if any does."""

    scale: Scoring
    sums: Mapping[Score, ColumnValues]
    columns: Mapping[Score, int]
    notices: list[Notice]


def player_scores(
    players: Sequence[Participant],
    printed: _Totals,
    scale: Scoring | None,
    *,
    is_grid: bool,
    is_strict: bool,
) -> PlayerScores:
    """Check the players' printed totals, and find the scoring from them.

    `scale` is the scoring that the cells themselves show, if any. Totals that mostly disagree are refused,
    unless they are all zero, are an earlier round's, have the byes that a grid does not show, or leave out
    those who withdrew.
    """
    notices: list[Notice] = []
    finished = last_round(players, finished=True)
    cut_offs = (finished, None)
    scoring = scale or totals.scoring_from_totals(players, printed, cut_offs, notices)
    wrong = totals.disagreements(players, printed, scoring, cut_offs)
    if _most_disagree(wrong, printed):
        if not any(printed.values()):
            return PlayerScores(scoring, [caution(NoticeKind.UNREAD, "notice.totals_zero")], is_current=False)
        if not is_grid and (round := _round_of_totals(players, printed, scoring, finished)):
            notice = caution(NoticeKind.UNREAD, "notice.totals_stale", round=round)
            return PlayerScores(scoring, [notice], is_current=False)
        have_byes = is_grid and _each_has_a_bye(players, printed, wrong, scoring)
        if is_strict and not have_byes and not _leave_withdrawals_out(players, printed, scoring):
            is_a_part = is_grid and _is_a_part_of_the_field(players, printed, wrong)
            key = "error.partial_grid" if is_a_part else "error.totals"
            raise _totals_error(players, printed, wrong, key)
    return PlayerScores(scoring, notices + totals.total_notices(players, printed, wrong))


def _round_of_totals(
    players: Sequence[Participant], printed: _Totals, scoring: Scoring, last: int
) -> int | None:
    """The earlier round whose totals these are, if the newest results were typed in beside them."""
    earlier = reversed(range(max(1, last - _MOST_ROUNDS_BEHIND), last))
    return next(
        (round for round in earlier if not totals.disagreements(players, printed, scoring, (round,))), None
    )


def _each_has_a_bye(
    players: Sequence[Participant], printed: _Totals, sums: _Totals, scoring: Scoring
) -> bool:
    """Whether each who has a wrong total in a grid is one game short, and a bye would make it up."""
    games = {
        player.number: sum(result.outcome is not Outcome.UNFINISHED for result in player.rounds)
        for player in players
    }
    rounds = max(games.values())
    return all(
        games[number] == rounds - 1 and printed[number] - points in (exact(scoring.win), exact(scoring.draw))
        for number, points in sums.items()
    )


def _leave_withdrawals_out(players: Sequence[Participant], printed: _Totals, scoring: Scoring) -> bool:
    """Whether the totals are right without the games of those who withdrew.

    A round robin annuls the games of whoever played less than half (General Regulations, 6.6).
    """
    withdrawn = {
        player.number
        for player in players
        if sum(result.outcome in PLAYED for result in player.rounds) < (len(players) - 1) / 2
    }
    staying = [
        player._replace(rounds=[result for result in player.rounds if result.opponent not in withdrawn])
        for player in players
        if player.number not in withdrawn
    ]
    return (
        bool(withdrawn)
        and len(staying) > len(withdrawn)
        and not totals.disagreements(staying, printed, scoring)
    )


def _is_a_part_of_the_field(players: Sequence[Participant], printed: _Totals, sums: _Totals) -> bool:
    """Whether the grid has only the leaders of a Swiss.

    Then most cells are empty, and the totals have games that it lacks.
    """
    results = [result for player in players for result in player.rounds]
    empty = sum(result.outcome is Outcome.UNFINISHED for result in results)
    return empty > len(results) / 2 and all(printed[number] > points for number, points in sums.items())


def team_scores(
    table: ParticipantTable,
    games: TableGames,
    columns: Mapping[int, ColumnValues],
    legends: Mapping[int, Legend],
    *,
    is_strict: bool,
) -> TeamScores:
    """Find the scale of match points, and which of the `columns` print match points and game points."""
    teams = games.participants
    headed = [column for column in columns if table.roles.get(column) is Role.POINTS]
    unheaded = [column for column in columns if column not in headed]
    declared = {legend.codes[0]: column for column, legend in legends.items() if legend.codes}
    # Any column may fit some scale by chance, so only the likely ones are tried.
    candidates = [declared["MPTS"]] if "MPTS" in declared else [*headed, *unheaded[:1]]
    game_points: ColumnValues = {}
    if not games.scale:  # otherwise the cells have match points alone
        game_points = {team.number: _game_points(team, games.boards or 1) for team in teams}
        # A column that is exactly the game points says nothing of the scale.
        candidates = [column for column in candidates if _misses(columns[column], game_points)]
    stated = match_scale(legends[declared["MPTS"]]) if "MPTS" in declared else None
    scale = _best_scale(teams, [columns[column] for column in candidates], stated or games.scale)
    is_inferred = not stated and scale not in (MATCH_SCORING, games.scale)
    notices = [totals.inferred_scoring_notice(scale)] if is_inferred else []
    sums: dict[Score, ColumnValues] = {"MP": totals.scores(teams, scale), "GP": game_points}
    found: dict[Score, int] = {}
    # Each column is held against the nearest of the scores that have no column yet. One that is said to be a
    # score needs to fit less well than one that is not. If none fits, the last of them refuses the table.
    for column in (*headed, *unheaded):
        is_said_to_be_a_score = column in headed or column in (declared.get("MPTS"), declared.get("GPTS"))
        open_scores = [score for score in sums if sums[score] and score not in found]
        if column == declared.get("GPTS") and column != declared.get("MPTS"):
            open_scores = [score for score in open_scores if score == "GP"]
        misses = {score: _misses(columns[column], sums[score]) for score in open_scores}
        nearest = min(misses, key=lambda score: len(misses[score]), default=None)
        if nearest is None or not columns[column]:
            continue
        is_the_last = not headed or column == headed[-1]
        if is_said_to_be_a_score and not _most_disagree(misses[nearest], columns[column]):
            found[nearest] = column
            notices += totals.total_notices(teams, columns[column], misses[nearest])
        elif (nearest == "MP" or not found) and mostly_agree(columns[column], sums[nearest]):
            found[nearest] = column
        elif is_strict and is_said_to_be_a_score and is_the_last and not found:
            raise _totals_error(teams, columns[column], misses[nearest], "error.totals")
    return TeamScores(scale, sums, found, notices)


def primary_score(table: ParticipantTable, scores: TeamScores, places: Mapping[int, int]) -> Score:
    """The score that ranks first.

    It is what the places follow; or else the only score printed, or the first of the numbered columns.
    """
    order = sorted(places, key=places.__getitem__)
    followed = [
        score
        for score, sums in scores.sums.items()
        if sums and are_descending({team: sums[team] for team in order})
    ]
    if "GP" not in scores.columns:
        return "MP"
    if len(followed) == 1:
        return followed[0]
    if "MP" not in scores.columns:
        return "GP"
    are_numbered = all(table.roles.get(column) is Role.TIEBREAK for column in scores.columns.values())
    return "GP" if are_numbered and scores.columns["GP"] < scores.columns["MP"] else "MP"


def _game_points(team: Participant, boards: int) -> Fraction:
    def of_match(points: Number | None, outcome: Outcome) -> Fraction:
        if points is not None:
            return exact(points)
        return Fraction(boards if outcome in _WHOLE_MATCH else 0)

    return sum((of_match(result.game_points, result.outcome) for result in team.rounds), Fraction(0))


def _best_scale(
    teams: Sequence[Participant], printed: Sequence[ColumnValues], stated: Scoring | None
) -> Scoring:
    """The scale of match points that fits one of the `printed` columns for at least half the teams.

    Failing that it is the likeliest. A stated scale leaves only the worth of a bye to be found.
    """
    options: Sequence[Scoring] = _USUAL_SCALES
    if stated:
        options = [replace(stated, pairing_bye=bye) for bye in (stated.pairing_bye, stated.draw, None, 0)]
    misses = {
        scale: min((len(totals.disagreements(teams, values, scale)) for values in printed), default=0)
        for scale in options
    }
    best = min(misses, key=misses.__getitem__)
    return best if misses[best] <= len(teams) / 2 else options[0]


def _misses(printed: ColumnValues, sums: ColumnValues) -> ColumnValues:
    """The right sum for each team whose printed score is another."""
    return {team: sums[team] for team, points in printed.items() if sums[team] != points}


def _most_disagree(wrong: _Totals, printed: _Totals) -> bool:
    return len(wrong) > 1 and len(wrong) > len(printed) / 2


def _totals_error(
    participants: Sequence[Participant], printed: _Totals, wrong: _Totals, key: str
) -> TotalsError:
    problems = totals.total_problems(participants, printed, wrong)
    return TotalsError(Message(key, count=len(wrong), total=len(printed)), problems)
