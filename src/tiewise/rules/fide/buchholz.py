"""The Buchholz family (Art. 8), and the team tie-break that is built on it (Art. 13.4)."""

from __future__ import annotations

from tiewise.model.errors import refusal
from tiewise.model.event_kinds import SCORES
from tiewise.rules.cards import Card
from tiewise.rules.cuts import BY_AMOUNT, cuts_of
from tiewise.rules.definition import Depends, Formula, Inner, Needs, TermKind, ValueRule
from tiewise.rules.field import Field, maximum_score, with_last_round_drawn
from tiewise.rules.modifiers import PLAIN, Modifiers, Option
from tiewise.rules.opponents import games_played, only_games_count, opponents_values
from tiewise.rules.unplayed import opposition
from tiewise.rules.working import Working, mean_of, sum_of, total
from tiewise.wording import Message


def buchholz(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 8.1: the sum of the opponents' scores."""
    terms = opposition(field, card.number, modifiers.forfeits)
    return sum_of(terms, field.scale.unit, cuts_of(terms, modifiers.cut, BY_AMOUNT))


BH = ValueRule(
    name="BH",
    article="8.1",
    options=(Option.CUT, Option.MEDIAN, Option.FORFEITS),
    scores=SCORES,
    compute=buchholz,
    depends=Depends.OPPONENTS_SCORES | Depends.UNPLAYED_RULES,
    layout=TermKind.OPPONENTS_SCORES,
    formula=Formula.OPPONENTS_SCORES,
)


def average_buchholz(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 8.2: the mean Buchholz of those met over the board, unrounded."""
    terms = opponents_values(field, card, games_played(card), _averaged(modifiers))
    working = mean_of(terms, field.scale.unit, cuts_of(terms, modifiers.cut, BY_AMOUNT))
    working.remarks = only_games_count(card, terms)
    return working


def _averaged(modifiers: Modifiers) -> Inner:
    return Inner(FB if modifiers.fore else BH, PLAIN)


AOB = ValueRule(
    name="AOB",
    article="8.2",
    options=(Option.CUT, Option.MEDIAN, Option.FORE),
    scores=SCORES,
    compute=average_buchholz,
    depends=Depends.OPPONENTS_OF_OPPONENTS | Depends.UNPLAYED_RULES,
    layout=TermKind.AMOUNTS,
    heading="column.buchholz",
    formula=Formula.MEAN_OVER_OPPONENTS,
    of_opponents=_averaged,
)


def fore_buchholz(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 8.3: Buchholz as if the last round were drawn on every board."""
    drawn = with_last_round_drawn(field)
    working = buchholz(drawn, drawn.cards[card.number], modifiers)
    working.last_round_drawn = True
    if field.event.rounds == field.event.scheduled:
        working.remarks = [Message("why.fore", cite=field.rules.cite_code(FB.name))]
    else:
        working.remarks = [Message("why.fore_early")]
    return working


FB = ValueRule(
    name="FB",
    article="8.3",
    options=(Option.CUT, Option.MEDIAN, Option.FORFEITS),
    scores=SCORES,
    needs=Needs.ROUNDS,
    compute=fore_buchholz,
    depends=Depends.OPPONENTS_RESULTS | Depends.UNPLAYED_RULES,
    layout=TermKind.OPPONENTS_SCORES,
    formula=Formula.OPPONENTS_SCORES,
)


def schedule_strength(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 13.4: the secondary score plus a share of Buchholz. The terms are those of Buchholz."""
    working = fore_buchholz(field, card, modifiers) if modifiers.fore else buchholz(field, card, modifiers)
    secondary = field.other.scale.in_points(field.other.cards[card.number].score)
    strength = field.scale.in_points(total(working.terms))
    divisor = strength_divisor(field, modifiers)
    value = secondary + strength / divisor
    working.value = value * working.unit
    working.summary = Message("total.SSSC", secondary=secondary, sum=strength, divisor=divisor, value=value)
    return working


def strength_divisor(field: Field, modifiers: Modifiers) -> int:
    """Art. 13.4.2: the best primary score of the event over the best secondary score of a match."""
    if modifiers.divisor:
        return modifiers.divisor
    best_primary = field.scale.in_points(maximum_score(field))
    best_secondary = field.other.scale.in_points(field.other.scale.win)
    divisor = best_primary // best_secondary
    if not divisor:
        raise refusal("error.sssc_divisor")
    return divisor


SSSC = ValueRule(
    name="SSSC",
    article="13.4",
    options=(Option.FORE, Option.FORFEITS, Option.DIVISOR),
    needs=Needs.TEAMS | Needs.GAME_POINTS,
    compute=schedule_strength,
    depends=Depends.OWN_RESULTS | Depends.OPPONENTS_RESULTS | Depends.UNPLAYED_RULES,
    layout=TermKind.OPPONENTS_SCORES,
    formula=Formula.SCHEDULE_STRENGTH,
)
