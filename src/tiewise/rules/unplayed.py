"""Article 16 and its alternatives: what an unplayed round is worth to others and to oneself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tiewise.model.choices import AdjustedScore, CutRule, DummyRule
from tiewise.model.results import REQUESTED_BYES, VOLUNTARY, Outcome
from tiewise.rules.cards import Card
from tiewise.rules.citations import Provision
from tiewise.rules.event import Event
from tiewise.rules.field import Field, once_per_field
from tiewise.rules.working import Dummy, DummyKind, Term, shared_term


def final_absences(card: Card, kinds: frozenset[Outcome] = VOLUNTARY) -> range:
    """The positions of the voluntary unplayed rounds with no other kind of round after them."""
    first = len(card.outcomes)
    while first > 0 and card.outcomes[first - 1] in kinds:
        first -= 1
    return range(first, len(card.outcomes))


def has_left(event: Event, card: Card) -> bool:
    """One last round missed may be a single bye or forfeit, unless the player was simply not paired."""
    missed = [card.outcomes[position] for position in final_absences(card)]
    if event.round_robin:
        return missed.count(Outcome.FORFEIT_LOSS) > 1
    is_over = event.rounds >= event.scheduled
    return missed[-1:] == [Outcome.ZERO_BYE] and (is_over or len(missed) > 1)


def category(card: Card, position: int) -> Provision:
    """Art. 16.2: the five kinds of unplayed round."""
    outcome = card.outcomes[position]
    if outcome in REQUESTED_BYES:
        return Provision.FINAL_BYE if position in final_absences(card) else Provision.BYE_BEFORE_A_GAME
    if outcome == Outcome.FORFEIT_WIN:
        return Provision.FORFEIT_WIN
    if outcome == Outcome.FORFEIT_LOSS:
        return Provision.FORFEIT_LOSS
    return Provision.ALLOCATED_BYE


def rounds_counted_as_draws(field: Field, card: Card) -> Sequence[int]:
    """Art. 16.3: the rounds that are draws in other people's tie-breaks, whatever they really brought."""
    if field.event.round_robin:
        return ()  # Art. 15.2: a round robin adjusts nothing
    match field.choices.adjusted_score:
        case AdjustedScore.ARTICLE_16 if field.choices.forfeit_ends_an_absence:
            return final_absences(card, REQUESTED_BYES)
        case AdjustedScore.ARTICLE_16:  # Art. 16.2.5 and 16.3.2
            return [
                position for position in final_absences(card) if card.outcomes[position] in REQUESTED_BYES
            ]
        case AdjustedScore.LATE_FORFEITS:
            return final_absences(card)
        case AdjustedScore.DRAWS:
            return card.unplayed
        case AdjustedScore.OFFICIAL:
            return ()


@once_per_field
def adjusted_scores(field: Field) -> Mapping[int, int]:
    """Art. 16.3: the scores that opponents' tie-breaks use. A penalty or bonus is no part of them."""
    scores = {number: sum(card.points) for number, card in field.cards.items()}
    for card in (card for card in field.cards.values() if card.unplayed):
        for position in rounds_counted_as_draws(field, card):
            scores[card.number] += field.scale.draw - card.points[position]
    return scores


def capping_rounds(field: Field) -> int:
    return field.event.scheduled if field.choices.cap_by_scheduled_rounds else field.event.rounds


def dummy(field: Field, card: Card, position: int) -> Dummy | None:
    """Art. 16.4: the opponent who stands in for an unplayed round, or None if the round is left out."""
    opponent = card.opponents[position]
    match field.choices.dummy:
        case DummyRule.CAPPED if opponent:  # Art. 16.4.1
            cap = adjusted_scores(field)[opponent]
            return Dummy(DummyKind.FORFEIT, score=min(card.score, cap), start=card.score, cap=cap)
        case DummyRule.CAPPED:  # Art. 16.4.2
            cap = field.scale.draw * capping_rounds(field)
            return Dummy(DummyKind.BYE, score=min(card.score, cap), start=card.score, cap=cap)
        case DummyRule.OWN_SCORE:
            return Dummy(DummyKind.OWN_SCORE, score=card.score, start=card.score)
        case DummyRule.OWN_ADJUSTED:
            adjusted = adjusted_scores(field)[card.number]
            return Dummy(DummyKind.OWN_ADJUSTED, score=adjusted, start=adjusted)
        case DummyRule.VIRTUAL:
            scale, own = field.scale, card.points[position]
            opposite = scale.draw if own == scale.draw else scale.win - own
            return virtual_opponent(field, card, position, scored=opposite)
        case DummyRule.ZERO:
            return Dummy(DummyKind.ZERO, score=0, start=0)
        case DummyRule.NONE:
            return None


def virtual_opponent(field: Field, card: Card, position: int, *, scored: int) -> Dummy:
    """A dummy who is level with the player before a round, `scored` so much in it, and draws from then on."""
    before, later_rounds = sum(card.points[:position]), len(card.points) - position - 1
    return Dummy(DummyKind.VIRTUAL, score=before + scored + field.scale.draw * later_rounds, start=before)


@once_per_field
def opposition(field: Field, number: int, with_forfeits: bool) -> Sequence[Term]:
    """A term for each round: the opponent's adjusted score, or that of a dummy.

    `with_forfeits` is the option `/P`, which makes a forfeit a game against the scheduled opponent.
    """
    card, adjusted = field.cards[number], adjusted_scores(field)
    unplayed = card.unplayed
    terms = []
    for position, opponent in enumerate(card.opponents):
        if position not in unplayed or (opponent and (with_forfeits or _forfeits_are_games(field))):
            score = adjusted[opponent]
            terms.append(shared_term(position, score, score))
        elif field.event.round_robin and not opponent:
            continue  # a free round is no round at all
        elif own_dummy := dummy(field, card, position):
            voluntary = card.outcomes[position] in VOLUNTARY and field.choices.cut == CutRule.ARTICLE_16
            terms.append(
                Term(position, own_dummy.score, own_dummy.score, dummy=own_dummy, voluntary=voluntary)
            )
    return terms


def _forfeits_are_games(field: Field) -> bool:
    by_article_15 = field.event.round_robin and not field.choices.round_robin_as_swiss
    return by_article_15 or field.choices.forfeits_as_games
