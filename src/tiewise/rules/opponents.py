"""Adds up or averages a tie-break of the opponents, as AOB does their Buchholz."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.model.results import PLAYED
from tiewise.rules.cards import Card
from tiewise.rules.definition import Inner
from tiewise.rules.field import Field, once_per_field
from tiewise.rules.working import Term, Working, sum_of
from tiewise.wording import Message


def opponents_values(field: Field, card: Card, games: Sequence[int], inner: Inner) -> list[Term]:
    """A term for each of the games, holding that opponent's value of the inner tie-break."""
    return [Term(position, _value(field, inner, card.opponents[position])) for position in games]


def games_played(card: Card) -> list[int]:
    """The positions of the games that were played over the board, and have a result."""
    return [position for position, outcome in enumerate(card.outcomes) if outcome in PLAYED]


def sum_over_opponents(field: Field, card: Card, inner: Inner) -> Working:
    """The sum of the inner tie-break of those met over the board."""
    working = sum_of(opponents_values(field, card, games_played(card), inner), field.scale.unit)
    if card.unplayed:
        working.remarks = [Message("why.opponents_played")]
    return working


def only_games_count(card: Card, terms: Sequence[Term]) -> list[Message]:
    """The remark for a mean that leaves some rounds out."""
    return [Message("why.games_only")] if len(terms) < len(card.results) else []


@once_per_field
def _value(field: Field, inner: Inner, number: int) -> int:
    return int(inner.rule.compute(field, field.cards[number], inner.modifiers).value or 0)
