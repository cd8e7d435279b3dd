"""Article 16 and its forerunners: what an unplayed round is worth to others and to oneself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tiewise.model.results import REQUESTED_BYES, VOLUNTARY, Outcome
from tiewise.rules.cards import Card
from tiewise.rules.working import Dummy

if TYPE_CHECKING:
    from tiewise.rules.field import Field


def rounds_counted_as_draws(card: Card, method: str) -> Sequence[int]:
    """The rounds that count as draws in the adjusted score, whatever they really brought."""
    if method == "official":
        return ()
    if method == "draws":
        return card.unplayed
    # Art. 16.2.5 and 16.3.2: requested byes after which the participant never played again.
    drawn = []
    for index in reversed(range(len(card.outcomes))):
        if card.outcomes[index] not in VOLUNTARY:
            break
        if card.outcomes[index] in REQUESTED_BYES or method == "late-forfeits":
            drawn.append(index)
    return drawn[::-1]


def adjusted_score(card: Card, method: str, draw: int) -> int:
    score = sum(card.points)
    if card.unplayed:
        for index in rounds_counted_as_draws(card, method):
            score += draw - card.points[index]
    return score


def category(card: Card, index: int) -> str:
    """The article of 16.2 that an unplayed round falls under."""
    outcome = card.outcomes[index]
    if outcome in REQUESTED_BYES:
        return "16.2.5" if index in rounds_counted_as_draws(card, "article-16") else "16.2.3"
    return {Outcome.FORFEIT_WIN: "16.2.2", Outcome.FORFEIT_LOSS: "16.2.4"}.get(outcome, "16.2.1")


def capping_rounds(field: Field) -> int:
    return field.event.scheduled if field.rules.cap_by_scheduled_rounds else field.event.rounds


def dummy(field: Field, card: Card, index: int) -> Dummy | None:
    """The opponent that stands in for an unplayed round (Art. 16.4), or None if the round is left out."""
    scale, kind = field.scale, field.rules.dummy
    opponent = card.opponents[index]
    if kind == "capped":
        if opponent:  # Art. 16.4.1
            kind, cap = "forfeit", field.adjusted[opponent]
        else:  # Art. 16.4.2
            kind, cap = "bye", scale.draw * capping_rounds(field)
        return Dummy(min(card.score, cap), kind, card.score, cap)
    if kind == "virtual":
        # Level with the player before the round, the opposite result in it, and draws from then on.
        before, own = sum(card.points[:index]), card.points[index]
        opposite = scale.draw if own == scale.draw else scale.win - own
        return Dummy(before + opposite + scale.draw * (len(card.points) - index - 1), kind, before)
    if kind == "none":
        return None
    score = {"own-score": card.score, "own-adjusted": field.adjusted[card.number], "zero": 0}[kind]
    return Dummy(score, kind, score)
