"""Tie-breaks on the opponents' scores: Buchholz, Sonneborn-Berger and Koya (Art. 8, 9, 13.2, 13.4)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from operator import mul

from tiewise.model.errors import refusal
from tiewise.model.results import PLAYED, VOLUNTARY
from tiewise.model.tournament import Score
from tiewise.rules.cards import Card
from tiewise.rules.cuts import choose_cuts
from tiewise.rules.field import Field
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.unplayed import dummy
from tiewise.rules.working import NO_DUMMIES, Dummy, Opposition, Working, total

# Art. 13.2: the opponent's total, and the points taken from that opponent.
EXTENDED_FORMS: dict[str, tuple[Score, Score]] = {
    "EMMSB": ("MP", "MP"),
    "EMGSB": ("MP", "GP"),
    "EGMSB": ("GP", "MP"),
    "EGGSB": ("GP", "GP"),
}


def buchholz(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 8.1: the sum of the opponents' scores."""
    indexes, scores, dummies = _opposition(field, card, tiebreak)
    working = Working(sum(scores), field.scale.unit, indexes, scores, scores, (), dummies)
    return _cut(field, card, tiebreak, working) if tiebreak.low else working


def fore_buchholz(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 8.3: Buchholz as if the last round were drawn on every board."""
    return buchholz(field.fore, field.fore.cards[card.number], tiebreak)


def average_buchholz(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 8.2: the mean Buchholz of those met over the board, unrounded."""
    source = field.fore if tiebreak.fore else field
    indexes = [index for index, outcome in enumerate(card.outcomes) if outcome in PLAYED]
    amounts = [_plain_buchholz(source, card.opponents[index]) for index in indexes]
    value = Fraction(sum(amounts), len(amounts)) if amounts else None
    return Working(value, field.scale.unit, indexes, amounts)


def sonneborn_berger(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 9.1 and 13.2: each opponent's score times the points taken from that opponent."""
    indexes, scores, dummies = _opposition(field, card, tiebreak)
    taken_on = multiplier_field(field, tiebreak)
    taken = taken_on.cards[card.number].points
    if len(indexes) < len(taken) or field.rules.unplayed_as_draws:
        drawn = dummies if field.rules.unplayed_as_draws else ()
        taken = [taken_on.scale.draw if at in drawn else taken[index] for at, index in enumerate(indexes)]
    products = list(map(mul, scores, taken))
    unit = field.scale.unit * taken_on.scale.unit
    working = Working(sum(products), unit, indexes, products, scores, (), dummies)
    return _cut(field, card, tiebreak, working) if tiebreak.low else working


def multiplier_field(field: Field, tiebreak: TieBreak) -> Field:
    return field.on(EXTENDED_FORMS[tiebreak.name][1]) if field.score else field


def koya(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 9.2: the points taken from those who scored at least half of the maximum."""
    threshold = koya_threshold(field, tiebreak)
    indexes = [index for index, opponent in enumerate(card.opponents) if opponent]
    scores = [field.cards[card.opponents[index]].score for index in indexes]
    amounts = [card.points[i] if score >= threshold else 0 for i, score in zip(indexes, scores, strict=True)]
    return Working(sum(amounts), field.scale.unit, indexes, amounts, scores)


def koya_threshold(field: Field, tiebreak: TieBreak) -> Fraction:
    """In the field's unit; the limit moves it by half-points (Art. 14.5)."""
    return Fraction(field.scale.win * field.games + tiebreak.limit * field.scale.unit, 2)


def schedule_strength(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 13.4: the secondary score plus a share of Buchholz. The terms are those of Buchholz."""
    working = (fore_buchholz if tiebreak.fore else buchholz)(field, card, tiebreak)
    secondary = Fraction(field.other.cards[card.number].score * working.unit, field.other.scale.unit)
    share = Fraction(working.value or 0, strength_divisor(field, tiebreak))
    working.value = secondary + share
    return working


def strength_divisor(field: Field, tiebreak: TieBreak) -> int:
    """Art. 13.4.2: the best primary score of the event over the best secondary score of a match."""
    primary, secondary = field.scale, field.other.scale
    divisor = tiebreak.divisor or primary.win * field.games * secondary.unit // (secondary.win * primary.unit)
    if not divisor:
        raise refusal("error.sssc_divisor")
    return divisor


def _plain_buchholz(field: Field, number: int) -> int:
    return field.once(("BH", number), lambda: sum(_opposition(field, field.cards[number], TieBreak("BH"))[1]))


def _opposition(field: Field, card: Card, tiebreak: TieBreak) -> Opposition:
    known = field.oppositions[tiebreak.forfeits]
    if card.unplayed and (opposition := known.get(card.number)):
        return opposition
    indexes: Sequence[int] = range(len(card.opponents))
    scores = list(map(field.adjusted.__getitem__, card.opponents))
    if not card.unplayed:
        return indexes, scores, NO_DUMMIES
    dummies = {}
    round_robin, left_out = field.event.round_robin, 0
    for index in card.unplayed:
        opponent = card.opponents[index]
        if opponent and _forfeits_are_games(field, tiebreak):
            continue
        position = index - left_out
        if (opponent or not round_robin) and (stand_in := dummy(field, card, index)):
            dummies[position], scores[position] = stand_in, stand_in.score
        else:
            indexes, left_out = [at for at in indexes if at != index], left_out + 1
            del scores[position]
    known[card.number] = opposition = indexes, scores, dummies
    return opposition


def _forfeits_are_games(field: Field, tiebreak: TieBreak) -> bool:
    by_article_15 = field.event.round_robin and not field.rules.round_robin_as_swiss
    return by_article_15 or tiebreak.forfeits or field.rules.forfeits_as_games


def voluntary_positions(
    field: Field, card: Card, indexes: Sequence[int], dummies: Mapping[int, Dummy]
) -> list[int]:
    """The terms to which the cut exception applies (Art. 16.5)."""
    if field.rules.cut != "article-16":
        return []
    return [position for position in dummies if card.outcomes[indexes[position]] in VOLUNTARY]


def _cut(field: Field, card: Card, tiebreak: TieBreak, working: Working) -> Working:
    amounts, dummies = working.amounts, working.dummies
    voluntary = voluntary_positions(field, card, working.indexes, dummies) if dummies else ()
    # The team forms dropped the weakest opponent before 2023 too, as the Olympiad's rules did.
    by_opponent = field.rules.cut != "smallest" or (field.score and field.rules.edition == "pre-2023")
    order = working.bases if by_opponent else amounts
    working.cuts = choose_cuts(amounts, order, voluntary, tiebreak.low, tiebreak.high)
    working.value = total(amounts, working.cuts)
    return working
