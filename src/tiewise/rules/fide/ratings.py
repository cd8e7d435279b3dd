"""Tie-breaks on ratings (Art. 10)."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from tiewise.model.choices import Switch
from tiewise.model.results import FORFEITS, HALF_POINTS, PLAYED
from tiewise.rules.cards import Card
from tiewise.rules.cuts import BY_AMOUNT, cuts_of
from tiewise.rules.definition import Depends, Formula, Inner, Needs, TermKind, ValueRule
from tiewise.rules.fide.rating_tables import WIDEST_DIFFERENCE, expected, rating_difference
from tiewise.rules.field import Field
from tiewise.rules.modifiers import Modifiers, Option
from tiewise.rules.opponents import only_games_count, opponents_values
from tiewise.rules.working import PlainTerms, Term, Working, rounded, rounded_mean_of, total
from tiewise.wording import Message


def average_rating(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 10.1: the mean rating of those met over the board."""
    terms, sizes = _opponents_ratings(field, card, modifiers), modifiers.cut
    if field.choices.unplayed_rounds_use_rating_cut:
        sizes = sizes._replace(low=max(sizes.low - len(card.unplayed), 0))
    working = rounded_mean_of(terms, cuts_of(terms, sizes, BY_AMOUNT))
    working.remarks = only_games_count(card, terms)
    return working


ARO = ValueRule(
    name="ARO",
    article="10.1",
    options=(Option.CUT, Option.MEDIAN, Option.UNRATED),
    needs=Needs.RATINGS,
    switches=(Switch.ROUND_ROBIN_FORFEITS_IN_RATINGS, Switch.UNPLAYED_ROUNDS_USE_RATING_CUT),
    compute=average_rating,
    depends=Depends.NO_RESULT,
    layout=TermKind.AMOUNTS,
    heading="column.rating",
    formula=Formula.OWN_ROUNDS,
)


def performance(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 10.2: the average rating plus the difference that the score stands for."""
    terms = _opponents_ratings(field, card, modifiers)
    remarks = only_games_count(card, terms)
    if not terms:
        return Working(None, 1, remarks=remarks)
    half_points = _half_points(card, terms)
    average = rounded(total(terms), len(terms))
    percent = rounded(50 * half_points, len(terms))
    difference = rating_difference(percent)
    summary = Message(
        "total.TPR",
        score=Fraction(half_points, 2),
        games=len(terms),
        percent=percent,
        average=average,
        difference=difference,
        value=average + difference,
    )
    return Working(average + difference, 1, terms, remarks=remarks, summary=summary)


TPR = ValueRule(
    name="TPR",
    article="10.2",
    options=(Option.UNRATED,),
    needs=Needs.RATINGS | Needs.SINGLE_GAMES,
    switches=(Switch.ROUND_ROBIN_FORFEITS_IN_RATINGS,),
    compute=performance,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.AMOUNTS,
    heading="column.rating",
    formula=Formula.OWN_SCORE,
)


def perfect_performance(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 10.3: the lowest rating that would be expected to make the score."""
    terms = _opponents_ratings(field, card, modifiers)
    remarks = only_games_count(card, terms)
    if not terms:
        return Working(None, 1, remarks=remarks)
    ratings, half_points = [term.amount for term in terms], _half_points(card, terms)
    lowest = min(ratings) - WIDEST_DIFFERENCE
    if not half_points:
        summary = Message("total.PTP_zero", lowest=min(ratings), value=lowest)
        return Working(lowest, 1, terms, remarks=remarks, summary=summary)

    def hundredths_expected(own: int) -> int:
        return sum(expected(own - rating) for rating in ratings)

    candidates = range(lowest, max(ratings) + WIDEST_DIFFERENCE)
    value = candidates[bisect_left(candidates, 50 * half_points, key=hundredths_expected)]
    summary = Message(
        "total.PTP",
        value=value,
        terms=[Fraction(expected(value - rating), 100) for rating in ratings],
        sum=Fraction(hundredths_expected(value), 100),
        score=Fraction(half_points, 2),
    )
    return Working(value, 1, terms, remarks=remarks, summary=summary)


PTP = ValueRule(
    name="PTP",
    article="10.3",
    options=(Option.UNRATED,),
    needs=Needs.RATINGS | Needs.SINGLE_GAMES,
    switches=(Switch.ROUND_ROBIN_FORFEITS_IN_RATINGS,),
    compute=perfect_performance,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.AMOUNTS,
    heading="column.rating",
    formula=Formula.OWN_SCORE,
)


def average_performance(averaged: ValueRule, field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 10.4 and 10.5: the mean performance of those met over the board."""
    terms = opponents_values(field, card, _rated_games(field, card), _of_opponents(averaged, modifiers))
    working = rounded_mean_of(terms, cuts_of(terms, modifiers.cut, BY_AMOUNT))
    working.remarks = only_games_count(card, terms)
    return working


def _of_opponents(averaged: ValueRule, modifiers: Modifiers) -> Inner:
    return Inner(averaged, Modifiers(unrated=modifiers.unrated))


def _average_of(averaged: ValueRule, *, name: str, article: str) -> ValueRule:
    return ValueRule(
        name=name,
        article=article,
        options=(Option.CUT, Option.MEDIAN, Option.UNRATED),
        needs=averaged.needs,
        switches=averaged.switches,
        compute=partial(average_performance, averaged),
        depends=Depends.OPPONENTS_RESULTS,
        layout=TermKind.AMOUNTS,
        heading="column.performance",
        formula=Formula.ROUNDED_MEAN_OVER_OPPONENTS,
        of_opponents=partial(_of_opponents, averaged),
    )


APRO = _average_of(TPR, name="APRO", article="10.4")
APPO = _average_of(PTP, name="APPO", article="10.5")


def own_rating(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 10.6: the participant's own rating."""
    rating = card.rating or _rating_of_unrated(field, modifiers)
    return Working(rating, 1, summary=Message("total.RTNG", value=rating))


RTNG = ValueRule(
    name="RTNG",
    article="10.6",
    options=(Option.REVERSE, Option.UNRATED),
    needs=Needs.RATINGS,
    compute=own_rating,
    depends=Depends.NO_RESULT,
    layout=TermKind.AMOUNTS,
    formula=Formula.OWN_ROUNDS,
)


def _rated_games(field: Field, card: Card) -> Sequence[int]:
    """Games over the board; before 2026 a round robin's forfeits were games here too (Art. 15.2)."""
    if PLAYED.issuperset(card.outcomes):
        return range(len(card.outcomes))
    with_forfeits = field.event.round_robin and field.choices.round_robin_forfeits_in_ratings
    counted = PLAYED | FORFEITS if with_forfeits else PLAYED
    return [position for position, outcome in enumerate(card.outcomes) if outcome in counted]


def _opponents_ratings(field: Field, card: Card, modifiers: Modifiers) -> Sequence[Term]:
    games, unrated = _rated_games(field, card), _rating_of_unrated(field, modifiers)
    return PlainTerms(games, [field.cards[card.opponents[position]].rating or unrated for position in games])


def _rating_of_unrated(field: Field, modifiers: Modifiers) -> int:
    return field.event.unrated or modifiers.unrated or 0


def _half_points(card: Card, terms: Sequence[Term]) -> int:
    return sum(HALF_POINTS[card.outcomes[term.position]] for term in terms)
