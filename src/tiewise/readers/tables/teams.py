"""A team table's two scores: which column has which, the scale of match points, and which ranks first."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.event_kinds import MATCH_SCORING, Score
from tiewise.model.notices import Notice
from tiewise.model.participant import Participant
from tiewise.model.results import Number, Outcome, Scoring, exact
from tiewise.model.source import Legend
from tiewise.readers import totals
from tiewise.readers.tables.agreement import most_disagree, totals_error
from tiewise.readers.tables.games import Games
from tiewise.readers.tables.layout import Layout
from tiewise.readers.tables.legends import match_scale
from tiewise.readers.tables.places import descend
from tiewise.readers.tables.published import Values, agree
from tiewise.readers.vocabulary.headings import Role

_USUAL_SCALES = (
    MATCH_SCORING,
    Scoring(2, 1),
    Scoring(3, 1, pairing_bye=1),
    Scoring(3, 1),
    Scoring(),
    Scoring(3, 2, 1),
)
_WHOLE_MATCH = (Outcome.FORFEIT_WIN, Outcome.FULL_BYE)


class TeamScores(NamedTuple):
    """Each score as the matches give it, and the column that prints it, if any does."""

    scale: Scoring
    sums: Mapping[Score, Values]
    columns: Mapping[Score, int]
    notices: list[Notice]


def team_scores(
    layout: Layout, games: Games, columns: Mapping[int, Values], legends: Mapping[int, Legend], *, doubt: bool
) -> TeamScores:
    teams = games.participants
    headed = [column for column in columns if layout.roles.get(column) is Role.POINTS]
    unheaded = [column for column in columns if column not in headed]
    declared = {legend.codes[0]: column for column, legend in legends.items() if legend.codes}
    # Any column may fit some scale by chance, so only the likely ones are tried.
    candidates = [declared["MPTS"]] if "MPTS" in declared else [*headed, *unheaded[:1]]
    game_points = (
        {} if games.scale else {team.number: _game_points(team, games.boards or 1) for team in teams}
    )
    candidates = [
        column for column in candidates if not game_points or not _is_exactly(columns[column], game_points)
    ]
    stated = match_scale(legends[declared["MPTS"]]) if "MPTS" in declared else None
    scale = _best_scale(teams, [columns[column] for column in candidates], stated or games.scale)
    notices = (
        [] if stated or scale in (MATCH_SCORING, games.scale) else [totals.inferred_scoring_notice(scale)]
    )
    sums: dict[Score, Values] = {"MP": totals.scores(teams, scale), "GP": game_points}
    found: dict[Score, int] = {}
    for column in (*headed, *unheaded):
        is_a_score = column in headed or column in (declared.get("MPTS"), declared.get("GPTS"))
        open_scores = [score for score in sums if sums[score] and score not in found]
        if column == declared.get("GPTS") and column != declared.get("MPTS"):
            open_scores = [score for score in open_scores if score == "GP"]
        misses = {score: _misses(columns[column], sums[score]) for score in open_scores}
        nearest = min(misses, key=lambda score: len(misses[score]), default=None)
        if nearest is None or not columns[column]:
            continue
        if is_a_score and not most_disagree(misses[nearest], columns[column]):
            found[nearest] = column
            notices += totals.total_notices(teams, columns[column], misses[nearest])
        elif (nearest == "MP" or not found) and agree(columns[column], sums[nearest]):
            found[nearest] = column
        elif is_a_score and doubt and not found and column == (headed or [column])[-1]:
            raise totals_error(teams, columns[column], misses[nearest], "error.totals")
    return TeamScores(scale, sums, found, notices)


def primary_score(layout: Layout, scores: TeamScores, places: Mapping[int, int]) -> Score:
    """What the places follow; or else the only score printed, or the first of the numbered columns."""
    order = sorted(places, key=places.__getitem__)
    followed = [
        score for score, sums in scores.sums.items() if sums and descend({team: sums[team] for team in order})
    ]
    if "GP" not in scores.columns:
        return "MP"
    if len(followed) == 1:
        return followed[0]
    if "MP" not in scores.columns:
        return "GP"
    are_numbered = all(layout.roles.get(column) is Role.TIEBREAK for column in scores.columns.values())
    return "GP" if are_numbered and scores.columns["GP"] < scores.columns["MP"] else "MP"


def _game_points(team: Participant, boards: int) -> Fraction:
    def of_match(points: Number | None, outcome: Outcome) -> Fraction:
        if points is not None:
            return exact(points)
        return Fraction(boards if outcome in _WHOLE_MATCH else 0)

    return sum((of_match(result.game_points, result.outcome) for result in team.rounds), Fraction(0))


def _best_scale(teams: Sequence[Participant], printed: Sequence[Values], stated: Scoring | None) -> Scoring:
    """A stated scale leaves only the worth of a bye to be found."""
    options: Sequence[Scoring] = _USUAL_SCALES
    if stated:
        options = [replace(stated, pairing_bye=bye) for bye in (stated.pairing_bye, stated.draw, None, 0)]
    misses = {
        scale: min((len(totals.disagreements(teams, values, scale)) for values in printed), default=0)
        for scale in options
    }
    best = min(misses, key=misses.__getitem__)
    return best if 2 * misses[best] <= len(teams) else options[0]


def _is_exactly(values: Values, sums: Values) -> bool:
    return not _misses(values, sums)


def _misses(printed: Values, sums: Values) -> Values:
    return {team: sums[team] for team, points in printed.items() if sums[team] != points}
