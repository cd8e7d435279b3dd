"""Tie-breaks on a participant's own results (Art. 7 and 13.1), and the score itself."""

from __future__ import annotations

from itertools import accumulate

from tiewise.model.results import PLAYED, VOLUNTARY, Outcome
from tiewise.rules.cards import Card
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import Cut, Working, total

_WINS = frozenset({Outcome.WIN, Outcome.FORFEIT_WIN})


def points(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    return Working(card.total, field.scale.unit, range(len(card.points)), card.points)


def wins(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 7.1: rounds that brought the points of a win, played or not."""
    win = field.scale.win
    return _count([1 if scored >= win else 0 for scored in card.points])


def games_won(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 7.2: wins over the board."""
    counted = _games(field) & _WINS
    return _count([int(outcome in counted) for outcome in card.outcomes])


def black_games(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 7.3: games over the board with Black."""
    counted = _games(field)
    return _count([int(result.colour == "b" and result.outcome in counted) for result in card.results])


def black_wins(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 7.4: wins over the board with Black."""
    counted = _games(field) & _WINS
    return _count([int(result.colour == "b" and result.outcome in counted) for result in card.results])


def progressive_score(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 7.5: the sum of the running scores; a cut drops the earliest (Art. 14.1.1 c)."""
    running = list(accumulate(card.points))
    cuts = [Cut(position, "first") for position in range(min(tiebreak.low, len(running)))]
    return Working(total(running, cuts), field.scale.unit, range(len(running)), running, (), cuts)


def rounds_elected(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 7.6: all rounds but requested byes and forfeit losses."""
    return _count([int(outcome not in VOLUNTARY) for outcome in card.outcomes])


def standard_points(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 7.7: 1, ½ or 0 against the opponent's result in a game, and against a draw otherwise."""
    halves = []
    for index, (outcome, opponent) in enumerate(zip(card.outcomes, card.opponents, strict=True)):
        compared = outcome in PLAYED or (
            outcome == Outcome.FORFEIT_LOSS and field.rules.double_forfeit_is_half
        )
        par = field.scale.draw
        if compared:
            par = field.cards[opponent].points[field.event.tournament.mirror(card.number, index)]
        own = card.points[index]
        halves.append(0 if outcome == Outcome.UNFINISHED else (own > par) + (own >= par))
    return _count(halves, unit=2)


def pairing_number(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 7.8."""
    return Working(card.number, 1)


def _games(field: Field) -> frozenset[Outcome]:
    """Art. 15.2 can be read as making a round robin's forfeit wins games."""
    if field.event.round_robin and field.rules.round_robin_forfeit_wins_as_games:
        return PLAYED | {Outcome.FORFEIT_WIN}
    return PLAYED


def _count(amounts: list[int], unit: int = 1) -> Working:
    return Working(sum(amounts), unit, range(len(amounts)), amounts)
