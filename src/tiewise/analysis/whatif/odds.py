"""The ways in which an open game or match can end, and how likely each is taken to be."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.whatif.answer import RESULTS, Odds, Result
from tiewise.model.games import Game, GameResult
from tiewise.model.results import FORFEITS, OPPOSITE, PLAYED, Outcome, match_outcome
from tiewise.model.tournament import Tournament

# By result, the best for White first.
Weights = Mapping[Result, float]

# Real events have more upsets than Elo's own scale of 400 expects, most of all across wide gaps.
_SCALE, _WIDEST_GAP = 550, 400
# The share of draws between equals, and how many games of the event it takes to weigh as much.
_USUAL_DRAWS, _USUAL_GAMES = 0.3, 20
# The weaker side is left a chance to win, however many draws the event has.
_MOST_OF_THEIR_POINTS_BY_DRAWS = 0.9
_EQUAL: Weights = dict.fromkeys(RESULTS, 1 / 3)


class DrawModel(NamedTuple):
    """Ratings give the expected score. Draws are likeliest between equals, where their share is `draws`."""

    draws: float

    @classmethod
    def of(cls, tournament: Tournament) -> DrawModel:
        """With as many draws as the event's own finished games have had."""
        ratings = {each.number: each.rating for each in tournament.participants if each.rating}
        drawn, evenness = _USUAL_DRAWS * _USUAL_GAMES, float(_USUAL_GAMES)
        for each in () if tournament.is_team_event else tournament.participants:
            for result in each.rounds if each.rating else ():
                opponent = result.opponent or 0
                if result.outcome in PLAYED and opponent in ratings and each.number < opponent:
                    drawn += result.outcome is Outcome.DRAW
                    evenness += _evenness(_expected(ratings[each.number] - ratings[opponent]))
        return cls(drawn / evenness)

    def weights(self, advantage: int) -> Weights:
        """For the side whose rating is higher by `advantage`."""
        expected = _expected(advantage)
        most = 2 * min(expected, 1 - expected) * _MOST_OF_THEIR_POINTS_BY_DRAWS
        draw = min(self.draws * _evenness(expected), most)
        return {Outcome.WIN: expected - draw / 2, Outcome.DRAW: draw, Outcome.LOSS: 1 - expected - draw / 2}


def _expected(advantage: int) -> float:
    gap = max(-_WIDEST_GAP, min(advantage, _WIDEST_GAP))
    return float(1 / (1 + 10 ** (-gap / _SCALE)))


def _evenness(expected: float) -> float:
    """1 between equals, and less the more one side is the favourite."""
    return 4 * expected * (1 - expected)


class Weighted(NamedTuple):
    """`unrated` counts the games that are weighted equally for want of a rating."""

    odds: Odds
    weights: dict[Game, Weights]
    unrated: int


def weighted(tournament: Tournament, games: Iterable[Game], odds: Odds) -> Weighted:
    model = DrawModel.of(tournament) if odds is Odds.RATING else None
    weights, unrated = {}, 0
    for game in games:
        white, black = tournament.by_number[game.white].rating, tournament.by_number[game.black].rating
        one_game = model.weights(white - black) if model and white and black else _EQUAL
        unrated += one_game is _EQUAL
        weights[game] = _open_match(tournament, game, one_game) if tournament.match_format else one_game
    if unrated == len(weights):
        return Weighted(Odds.EQUAL, weights, unrated=0)
    return Weighted(odds, weights, unrated)


def _open_match(tournament: Tournament, match: Game, one_board: Weights) -> Weights:
    """Boards that have a result keep it."""
    own, theirs = (
        [board.outcome for board in tournament.result(slot).boards if board.outcome in PLAYED | FORFEITS]
        for slot in (match.white_slot, match.black_slot)
    )
    return match_scores(tournament, one_board, own, theirs)


def match_scores(
    tournament: Tournament,
    one_board: Weights = _EQUAL,
    own: Sequence[Outcome] = (),
    theirs: Sequence[Outcome] = (),
) -> Weights:
    """Each board is a game of its own. `own` and `theirs` are the two sides of those that have ended."""
    assert tournament.match_format is not None
    worth = tournament.scoring.table()
    so_far = sum(map(worth.__getitem__, own), Fraction(0)), sum(map(worth.__getitem__, theirs), Fraction(0))
    scores: Mapping[tuple[Fraction, Fraction], float] = {so_far: 1.0}
    for _ in range(tournament.match_format.boards - max(len(own), len(theirs))):
        after: dict[tuple[Fraction, Fraction], float] = defaultdict(float)
        for (white, black), weight in scores.items():
            for outcome in RESULTS:
                after[white + worth[outcome], black + worth[OPPOSITE[outcome]]] += weight * one_board[outcome]
        scores = after
    return {
        GameResult(match_outcome(white, black), match_outcome(black, white), white, black): scores[
            white, black
        ]
        for white, black in sorted(scores, key=lambda score: (score[1] - score[0], score[1]))
    }
