"""How likely things are: each result of an open game or match, and from those each place and the target.

`weigh_games` comes before the search, and `chances_of` after it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.whatif.answer import RESULTS, Chance, Chances, Need, NeedStatus, Odds
from tiewise.analysis.whatif.bitsliced import BitslicedPlace, Mask
from tiewise.analysis.whatif.question import Weights
from tiewise.model.games import Game, GameResult
from tiewise.model.results import FORFEITS, OPPOSITE, PLAYED, Outcome, match_outcome
from tiewise.model.tournament import Tournament

# Real events have more upsets than Elo's own scale of 400 expects, most of all across wide gaps.
_SCALE = 550
_WIDEST_GAP = 400
# The share of draws between equals, and how many games of the event it takes to weigh as much.
_USUAL_DRAWS = 0.3
_USUAL_GAMES = 20
# The weaker side is left a chance to win, however many draws the event has.
_MOST_OF_THEIR_POINTS_BY_DRAWS = 0.9
_EQUAL: Weights = dict.fromkeys(RESULTS, 1 / 3)
_PROVEN_CHANCES = {NeedStatus.CERTAIN: 1.0, NeedStatus.IMPOSSIBLE: 0.0, NeedStatus.SHARED: 0.0}
# How near to 0 or 1 an unproven chance may come where every scenario was counted.
_LEAST_DOUBT = 1e-12


class GameWeights(NamedTuple):
    """The weights of every open game. `unrated` counts those weighted equally for want of a rating."""

    odds: Odds
    by_game: dict[Game, Weights]
    unrated: int


def weigh_games(tournament: Tournament, games: Iterable[Game], odds: Odds) -> GameWeights:
    """List the results that each game can have, with their chances. With no rated game the odds are equal."""
    model = DrawModel.of(tournament) if odds is Odds.RATING else None
    by_game, unrated = {}, 0
    for game in games:
        white, black = tournament.by_number[game.white].rating, tournament.by_number[game.black].rating
        if model and white and black:
            one_game = model.weights(white - black)
        else:
            one_game = _EQUAL
            unrated += 1
        by_game[game] = _open_match(tournament, game, one_game) if tournament.match_format else one_game
    if unrated == len(by_game):
        return GameWeights(Odds.EQUAL, by_game, unrated=0)
    return GameWeights(odds, by_game, unrated)


def chances_of(
    place: BitslicedPlace, weights: GameWeights, target: int | None, needs: Sequence[Need]
) -> Chances:
    """Add up the batch's weights for each place and for the target. A shared place counts by its lowest."""
    batch, by_result = place.batch, []
    statuses = {need.own: need.status for need in needs}
    for own, condition in place.question.cases.items():
        mask = batch.under(condition)
        p = chance_of_target(place, mask, target, statuses[own]) if target else None
        by_result.append(Chance(own, weight=batch.chance(mask), p=p, places=_chance_by_place(place, mask)))
    return Chances(
        odds=weights.odds,
        unrated=weights.unrated,
        samples=batch.samples,
        p=_overall(by_result) if target else None,
        places=_chance_by_place(place, batch.full_mask),
        by_result=by_result,
    )


def chance_of_target(place: BitslicedPlace, among: Mask, target: int, status: NeedStatus) -> float:
    """The chance of the target among some scenarios. It is 0 or 1 only where its status proves that."""
    if status in _PROVEN_CHANCES:
        return _PROVEN_CHANCES[status]
    batch = place.batch
    return short_of_certainty(
        batch.chance(among & ~place.missing(target)) / batch.chance(among), batch.samples
    )


class DrawModel(NamedTuple):
    """The chances of a win, a draw and a loss in a game between rated players.

    Ratings give the expected score. Draws are likeliest between equals, where their share is `draws`.
    """

    draws: float

    @classmethod
    def of(cls, tournament: Tournament) -> DrawModel:
        """Fit the share of draws to the event's own finished games."""
        ratings = {each.number: each.rating for each in tournament.participants if each.rating}
        drawn, evenness = _USUAL_DRAWS * _USUAL_GAMES, float(_USUAL_GAMES)
        rated = [] if tournament.is_team_event else [each for each in tournament.participants if each.rating]
        for player in rated:
            for result in player.rounds:
                opponent = result.opponent or 0
                if result.outcome in PLAYED and opponent in ratings and player.number < opponent:
                    drawn += result.outcome is Outcome.DRAW
                    evenness += _evenness(_expected_score(ratings[player.number] - ratings[opponent]))
        return cls(drawn / evenness)

    def weights(self, advantage: int) -> Weights:
        """White's chance of each outcome, from White's rating less Black's.

        In a match, or a game that is not paired yet, White is only a label.
        """
        expected = _expected_score(advantage)
        most = 2 * min(expected, 1 - expected) * _MOST_OF_THEIR_POINTS_BY_DRAWS
        draw = min(self.draws * _evenness(expected), most)
        return {Outcome.WIN: expected - draw / 2, Outcome.DRAW: draw, Outcome.LOSS: 1 - expected - draw / 2}


def _expected_score(advantage: int) -> float:
    gap = max(-_WIDEST_GAP, min(advantage, _WIDEST_GAP))
    return float(1 / (1 + 10 ** (-gap / _SCALE)))


def _evenness(expected: float) -> float:
    """1 between equals, and less the more one side is the favourite."""
    return 4 * expected * (1 - expected)


def _open_match(tournament: Tournament, match: Game, one_board: Weights) -> Weights:
    """The scores that an unfinished match can still have. Boards that have a result keep it."""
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
    """The scores with which a match can end, the best for White first, and their chances.

    Each board is a game of its own. `own` and `theirs` are the two sides of those that have ended.
    """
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
    best_first = sorted(scores, key=lambda score: (score[1] - score[0], score[1]))
    return {_match_result(white, black): scores[white, black] for white, black in best_first}


def _match_result(white: Fraction, black: Fraction) -> GameResult:
    return GameResult(match_outcome(white, black), match_outcome(black, white), white, black)


def _chance_by_place(place: BitslicedPlace, among: Mask) -> dict[int, float]:
    whole = place.batch.chance(among)
    return {last: place.batch.chance(mask) / whole for last, mask in place.last.by_value(among)}


def _overall(by_result: Sequence[Chance]) -> float | None:
    """The chance of the target before the own result is known."""
    if len({chance.p for chance in by_result}) == 1:
        return by_result[0].p  # a weighted sum could round a proven 1 away
    return sum(chance.weight * (chance.p or 0) for chance in by_result)


def short_of_certainty(p: float, samples: int | None) -> float:
    """Hold an estimate away from 0 and 1, which are kept for what is proven."""
    margin = 1 / samples if samples else _LEAST_DOUBT
    return min(max(p, margin), 1 - margin)
