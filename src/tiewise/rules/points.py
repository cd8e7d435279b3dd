"""The points themselves, as the entry `PTS` that every list has."""

from __future__ import annotations

from tiewise.model.event_kinds import SCORES
from tiewise.rules.cards import Card
from tiewise.rules.definition import Depends, Formula, TermKind, ValueRule
from tiewise.rules.field import Field
from tiewise.rules.modifiers import Modifiers
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import Term, Working
from tiewise.wording import Message


def points(field: Field, card: Card, modifiers: Modifiers) -> Working:
    scale, from_rounds = field.scale, sum(card.points)
    terms = [Term(position, amount) for position, amount in enumerate(card.points)]
    working = Working(card.total, scale.unit, terms)
    if card.total != from_rounds:
        working.summary = Message(
            "total.penalty",
            sum=scale.in_points(from_rounds),
            penalty=scale.in_points(card.total - from_rounds),
            value=working.exact,
        )
    return working


PTS = ValueRule(
    name="PTS",
    article="",
    scores=SCORES,
    compute=points,
    depends=Depends.OWN_SCORE,
    layout=TermKind.POINTS,
    formula=Formula.OWN_ROUNDS,
)
POINTS = TieBreak(PTS)
