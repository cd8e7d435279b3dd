"""Sonneborn-Berger with its four team forms, and Koya (Art. 9 and 13.2)."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from tiewise.model.choices import CutRule
from tiewise.model.event_kinds import SCORES, Score
from tiewise.rules.cards import Card
from tiewise.rules.cuts import BY_AMOUNT, BY_OPPONENT, CutOrder, cuts_of
from tiewise.rules.definition import Depends, Formula, Needs, TeamScore, TermKind, ValueRule
from tiewise.rules.field import Field, maximum_score
from tiewise.rules.modifiers import Modifiers, Option
from tiewise.rules.unplayed import opposition
from tiewise.rules.working import Term, Working, shared_term, sum_of
from tiewise.wording import Message


def sonneborn_berger(
    field: Field, card: Card, modifiers: Modifiers, taken_in: Score | None = None
) -> Working:
    """Art. 9.1 and 13.2: each opponent's score times the points taken from that opponent."""
    weights = field.on(taken_in)
    taken = weights.cards[card.number].points
    terms = []
    for term in opposition(field, card.number, modifiers.forfeits):
        weight = (
            weights.scale.draw if term.dummy and field.choices.unplayed_as_draws else taken[term.position]
        )
        terms.append(
            shared_term(term.position, term.amount * weight, term.score, weight, term.dummy, term.voluntary)
        )
    unit = field.scale.unit * weights.scale.unit
    return sum_of(terms, unit, cuts_of(terms, modifiers.cut, product_cut_order(field)))


def product_cut_order(field: Field) -> CutOrder:
    """Art. 14.1.1 d and 14.1.2, unless the rules simply cut the smallest product."""
    if field.score and field.choices.teams_cut_weakest_opponent:
        return BY_OPPONENT
    return BY_AMOUNT if field.choices.cut == CutRule.SMALLEST else BY_OPPONENT


SB = ValueRule(
    name="SB",
    article="9.1",
    options=(Option.CUT, Option.MEDIAN, Option.FORFEITS),
    scores=SCORES,
    compute=sonneborn_berger,
    depends=Depends.OWN_RESULTS | Depends.OPPONENTS_SCORES | Depends.UNPLAYED_RULES,
    layout=TermKind.PRODUCTS,
    formula=Formula.PRODUCTS,
)


def _team_form(name: str, article: str, *, opponents: TeamScore, taken_in: Score) -> ValueRule:
    uses_game_points = opponents is TeamScore.GAME_POINTS or taken_in == "GP"
    return ValueRule(
        name=name,
        article=article,
        options=SB.options,
        team_score=opponents,
        needs=Needs.TEAMS | Needs.GAME_POINTS if uses_game_points else Needs.TEAMS,
        compute=partial(sonneborn_berger, taken_in=taken_in),
        depends=SB.depends,
        layout=TermKind.PRODUCTS,
        formula=Formula.PRODUCTS,
        weights=taken_in,
    )


EMMSB = _team_form("EMMSB", "13.2.1", opponents=TeamScore.MATCH_POINTS, taken_in="MP")
EMGSB = _team_form("EMGSB", "13.2.2", opponents=TeamScore.MATCH_POINTS, taken_in="GP")
EGMSB = _team_form("EGMSB", "13.2.3", opponents=TeamScore.GAME_POINTS, taken_in="MP")
EGGSB = _team_form("EGGSB", "13.2.4", opponents=TeamScore.GAME_POINTS, taken_in="GP")


def koya(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 9.2: the points taken from those who scored at least half of the maximum."""
    scale, threshold = field.scale, koya_threshold(field, modifiers)
    terms = []
    for position, (opponent, taken) in enumerate(zip(card.opponents, card.points, strict=True)):
        if opponent:
            score = field.cards[opponent].score
            terms.append(Term(position, taken if score >= threshold else 0, score, weight=taken))
    working = sum_of(terms, scale.unit)
    working.remarks = [
        Message(
            "why.koya",
            threshold=scale.in_points(threshold),
            most=scale.in_points(maximum_score(field)),
            cite=field.rules.cite_code(KS.name),
        )
    ]
    return working


def koya_threshold(field: Field, modifiers: Modifiers) -> Fraction:
    """Half of the maximum, which the limit moves by half-points (Art. 14.5)."""
    return Fraction(maximum_score(field) + modifiers.limit * field.scale.unit, 2)


KS = ValueRule(
    name="KS",
    article="9.2",
    options=(Option.LIMIT,),
    scores=SCORES,
    swiss_notice="notice.koya_in_swiss",
    compute=koya,
    depends=Depends.OWN_RESULTS | Depends.OPPONENTS_SCORES,
    layout=TermKind.POINTS_BY_OPPONENT,
    formula=Formula.KOYA,
)
