"""Tie-breaks on ratings (Art. 10), with the tables of the FIDE Rating Regulations (B.02, 8.1)."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from tiewise.model.results import FORFEITS, PLAYED, Outcome
from tiewise.rules.cards import Card
from tiewise.rules.cuts import choose_cuts
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import Cut, Working, rounded_mean, total

# fmt: off
# The rating difference for a score of 50%, 51%, … 100%.
_DIFFERENCES = (
      0,   7,  14,  21,  29,  36,  43,  50,  57,  65,  72,  80,  87,  95, 102, 110, 117,
    125, 133, 141, 149, 158, 166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273,
    284, 296, 309, 322, 336, 351, 366, 383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
)
# The largest lead with which a player expects 50%, 51%, … 99%.
_LEADS = (
      3,  10,  17,  25,  32,  39,  46,  53,  61,  68,  76,  83,  91,  98, 106, 113, 121,
    129, 137, 145, 153, 162, 170, 179, 188, 197, 206, 215, 225, 235, 245, 256, 267, 278,
    290, 302, 315, 328, 344, 357, 374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on
_WIDEST = _DIFFERENCES[-1]
# The tables assume 1-½-0, whatever the event's scoring.
HALF_POINTS = {
    Outcome.WIN: 2,
    Outcome.FORFEIT_WIN: 2,
    Outcome.DRAW: 1,
    Outcome.LOSS: 0,
    Outcome.FORFEIT_LOSS: 0,
}


def own_rating(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 10.6."""
    return Working(_ratings(field, tiebreak)[card.number], 1)


def average_rating(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 10.1: the mean rating of those met over the board."""
    indexes, ratings = _opposition(field, card, tiebreak)
    cuts: Sequence[Cut] = ()
    if tiebreak.low:
        used_up = min(len(card.unplayed), tiebreak.low) if field.rules.unplayed_rounds_use_rating_cut else 0
        cuts = choose_cuts(ratings, ratings, (), tiebreak.low - used_up, tiebreak.high)
    return Working(
        rounded_mean(total(ratings, cuts), len(ratings) - len(cuts)), 1, indexes, ratings, (), cuts
    )


def performance(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 10.2: the average rating plus the difference that the score stands for."""
    return _from_score(performance_rating, field, card, tiebreak)


def perfect_performance(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 10.3: the lowest rating that would be expected to make the score."""
    return _from_score(perfect_rating, field, card, tiebreak)


def average_performance(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 10.4 and 10.5: the opponents' mean TPR (APRO) or PTP (APPO)."""
    compute = performance if tiebreak.name == "APRO" else perfect_performance

    def value_of(number: int) -> int:
        return int(compute(field, field.cards[number], tiebreak).value or 0)

    indexes = rated_games(field, card)
    opponents = [card.opponents[index] for index in indexes]
    amounts = [field.once((compute, tiebreak.unrated, n), partial(value_of, n)) for n in opponents]
    return Working(rounded_mean(sum(amounts), len(amounts)), 1, indexes, amounts)


def performance_rating(ratings: Sequence[int], half_points: int) -> int:
    return (rounded_mean(sum(ratings), len(ratings)) or 0) + rating_difference(
        percentage(half_points, len(ratings))
    )


def perfect_rating(ratings: Sequence[int], half_points: int) -> int:
    lowest = min(ratings) - _WIDEST
    if not half_points:
        return lowest
    candidates = range(lowest, max(ratings) + _WIDEST)
    return candidates[
        bisect_left(
            candidates, 50 * half_points, key=lambda own: sum(expected(own - other) for other in ratings)
        )
    ]


def percentage(half_points: int, games: int) -> int:
    return rounded_mean(50 * half_points, games) or 0


def rating_difference(percent: int) -> int:
    return _DIFFERENCES[percent - 50] if percent >= 50 else -_DIFFERENCES[50 - percent]


def expected(lead: int) -> int:
    """The expected score in hundredths, with no cap at 400."""
    above_even = bisect_left(_LEADS, abs(lead))
    return 50 + above_even if lead >= 0 else 50 - above_even


def rated_games(field: Field, card: Card) -> Sequence[int]:
    """Games over the board; before 2026 a round robin's forfeits were games here too (Art. 15.2)."""
    if PLAYED.issuperset(card.outcomes):
        return range(len(card.outcomes))
    with_forfeits = field.event.round_robin and field.rules.round_robin_forfeits_in_ratings
    counted = PLAYED | FORFEITS if with_forfeits else PLAYED
    return [index for index, outcome in enumerate(card.outcomes) if outcome in counted]


def half_points_in(card: Card, indexes: Sequence[int]) -> int:
    return sum(HALF_POINTS[card.outcomes[index]] for index in indexes)


def _from_score(
    rating_for: Callable[[Sequence[int], int], int], field: Field, card: Card, tiebreak: TieBreak
) -> Working:
    indexes, ratings = _opposition(field, card, tiebreak)
    return Working(
        rating_for(ratings, half_points_in(card, indexes)) if ratings else None, 1, indexes, ratings
    )


def _opposition(field: Field, card: Card, tiebreak: TieBreak) -> tuple[Sequence[int], list[int]]:
    ratings, indexes, opponents = _ratings(field, tiebreak), rated_games(field, card), card.opponents
    return indexes, [ratings[opponents[index]] for index in indexes]


def _ratings(field: Field, tiebreak: TieBreak) -> dict[int, int]:
    unrated = field.event.unrated or tiebreak.unrated or 0
    if unrated not in field.ratings:
        field.ratings[unrated] = {p.number: p.rating or unrated for p in field.event.tournament.participants}
    return field.ratings[unrated]
