"""Tries the other reading of byes whose kind a table does not state."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tiewise.analysis.fit.matching import value_misses
from tiewise.model.published import Column
from tiewise.model.results import REQUESTED_BYES, Outcome, RoundResult
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import TieBreak

_MOST_TRIED = 200
Fitted = Sequence[tuple[Column, TieBreak]]


def reread_byes(field: Field, fitted: Fitted) -> tuple[dict[tuple[int, int], RoundResult], int]:
    """The readings that each make more values match, and the misses that remain."""
    changes: dict[tuple[int, int], RoundResult] = {}
    wrong = _misses(field, fitted, set(field.cards))
    tried = 0
    while wrong and tried < _MOST_TRIED:
        best = None
        for cell, result in _other_readings(field, {number for number, _ in wrong}):
            tried += 1
            touched = {cell[0], *field.cards[cell[0]].opponents} - {0}
            changed = field.changed({cell: result})
            left = {miss for miss in wrong if miss[0] not in touched} | _misses(changed, fitted, touched)
            if len(left) < len(best[0] if best else wrong):
                best = left, cell, result, changed
            if tried >= _MOST_TRIED:
                break
        if best is None:
            break
        wrong, cell, changes[cell], field = best
    return changes, len(wrong)


def _misses(field: Field, fitted: Fitted, numbers: set[int]) -> set[tuple[int, int]]:
    return {
        (number, at)
        for at, (column, tiebreak) in enumerate(fitted)
        for number in value_misses(field, tiebreak, column, numbers & column.values.keys()) or ()
    }


def _other_readings(field: Field, wrong: set[int]) -> Iterator[tuple[tuple[int, int], RoundResult]]:
    """A bye changes its owner's cut, or, through the adjusted score, the values of all their opponents."""
    worth = field.event.tournament.scoring.table()
    allocated = {
        i for card in field.cards.values() for i in card.unplayed if card.outcomes[i] == Outcome.PAIRING_BYE
    }
    for number, card in field.cards.items():
        opponents = set(card.opponents) - {0}
        if number not in wrong and 2 * len(opponents & wrong) <= len(opponents) - 1:
            continue
        for index in card.unplayed:
            bye = card.results[index]
            if not bye.assumed:
                continue
            if bye.outcome not in REQUESTED_BYES:
                yield (number, index), RoundResult(Outcome.HALF_BYE, points=worth[bye.outcome])
            elif index not in allocated:  # a round has one pairing-allocated bye at most
                yield (number, index), RoundResult(Outcome.PAIRING_BYE, points=worth[bye.outcome])
