"""How Lichess ranks its Swiss events, by its source code: `SwissScoring.scala` of lila, at 8dae10ff."""

from __future__ import annotations

from tiewise.model.choices import AdjustedScore, Choices, DummyRule
from tiewise.model.editions import Edition
from tiewise.model.event_kinds import EventKind
from tiewise.model.results import HALF_POINTS, REQUESTED_BYES, Outcome
from tiewise.rules.cards import Card
from tiewise.rules.citations import Rulebook
from tiewise.rules.definition import Depends, Needs, Rule, TermKind, ValueRule
from tiewise.rules.field import Field
from tiewise.rules.modifiers import Modifiers
from tiewise.rules.opponents import only_games_count
from tiewise.rules.points import PTS
from tiewise.rules.rule_set import RuleSet
from tiewise.rules.unplayed import virtual_opponent
from tiewise.rules.working import DummyKind, Term, Working, mean_of, sum_of
from tiewise.wording import Message

_ALLOCATED_BYES = (Outcome.PAIRING_BYE, Outcome.FULL_BYE)
# What a win adds to the opponent's rating, and a loss takes away.
_RATING_OF_A_WIN = 500


def sonneborn_berger(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """The points of those beaten, and half of those drawn with. A bye is a win over a virtual opponent."""
    unit, terms = field.scale.unit, []
    for position, (outcome, opponent) in enumerate(zip(card.outcomes, card.opponents, strict=True)):
        if opponent:
            score, weight = sum(field.cards[opponent].points), HALF_POINTS.get(outcome, 0) * unit // 2
            terms.append(Term(position, score * weight, score, weight))
        elif outcome in _ALLOCATED_BYES:
            dummy = virtual_opponent(field, card, position, scored=0)._replace(kind=DummyKind.LICHESS)
            terms.append(Term(position, dummy.score * unit, dummy.score, unit, dummy=dummy))
    working = sum_of(terms, unit * unit)
    if not REQUESTED_BYES.isdisjoint(card.outcomes):
        working.remarks = [Message("why.lichess_missed")]
    return working


LSB = ValueRule(
    name="LSB",
    article="",
    needs=Needs.PLAYERS | Needs.ROUNDS | Needs.SINGLE_GAMES,
    compute=sonneborn_berger,
    depends=Depends.OWN_RESULTS | Depends.OPPONENTS_SCORES,
    layout=TermKind.PRODUCTS,
)


def performance(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """The mean of the opponents' ratings, with 500 more for a win and 500 less for a loss. Not rounded."""
    terms = []
    for position, outcome in enumerate(card.outcomes):
        if outcome in HALF_POINTS:
            rating = field.cards[card.opponents[position]].rating or field.event.unrated or 0
            terms.append(Term(position, rating + _RATING_OF_A_WIN * (HALF_POINTS[outcome] - 1)))
    working = mean_of(terms, 1, ())
    working.remarks = [Message("why.lichess_performance"), *only_games_count(card, terms)]
    return working


LPERF = ValueRule(
    name="LPERF",
    article="",
    needs=Needs.PLAYERS | Needs.RATINGS | Needs.SINGLE_GAMES,
    compute=performance,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.AMOUNTS,
)

CODES: tuple[Rule, ...] = (LSB, LPERF)

LICHESS = RuleSet(
    edition=Edition.LICHESS,
    rulebook=Rulebook.LICHESS,
    choices=Choices(adjusted_score=AdjustedScore.OFFICIAL, dummy=DummyRule.NONE),
    articles={rule.name: "" for rule in (PTS, *CODES)},
    citations={},
    default_lists=dict.fromkeys((EventKind.SWISS, EventKind.ROUND_ROBIN), "LSB LPERF"),
    card_list="LSB",
    is_of_one_site=True,
)
