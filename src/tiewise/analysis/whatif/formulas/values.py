"""Tie-break values as expressions in the results of the open games: one method for each `Formula`.

The ranking engine supplies each value's terms and, through the `Baseline`, whatever depends on a
participant's own games alone. Only the way that terms combine is stated here, and how they are cut.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from tiewise.analysis.whatif.answer import RESULTS, outcome_for
from tiewise.analysis.whatif.formulas.algebra import Algebra, Expr, Truth
from tiewise.analysis.whatif.question import Baseline, Quantity
from tiewise.model.event_kinds import Score
from tiewise.model.results import Outcome
from tiewise.rules.applying import Applied
from tiewise.rules.cuts import BY_AMOUNT
from tiewise.rules.definition import Formula, GroupRule, Rule, ValueRule
from tiewise.rules.fide.berger import koya_threshold, product_cut_order
from tiewise.rules.fide.buchholz import strength_divisor
from tiewise.rules.field import Field, with_last_round_drawn
from tiewise.rules.modifiers import NO_CUT, PLAIN, CutSizes
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.unplayed import adjusted_scores, dummy
from tiewise.rules.working import Dummy, Term, Working

# Stands for a value that is undefined, and so below every real one.
_UNDEFINED = -(10**6)
_HALF_POINTS = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}


def declares_a_formula(rule: Rule) -> bool:
    """Whether a tie-break's definition names a formula that what-if can use, and so takes a bounded time.

    A value's formula is exact. Of the group formulas only `MINI_TABLE` is; the others just narrow the cases
    that the ranking engine is asked about.
    """
    if isinstance(rule, GroupRule):
        return rule.formula is not None
    inner = rule.of_opponents(PLAIN).rule if rule.of_opponents else None
    return rule.formula is not None and rule.proviso is None and (inner is None or declares_a_formula(inner))


class OpenValue(NamedTuple):
    """A value that depends on the open games: `numerator / divisor`, in the unit of its `Working`."""

    numerator: Expr
    divisor: int = 1


class ValueFormulas:
    """Builds anybody's value of any tie-break that has a formula, in one engine's algebra.

    `value(tiebreak, number)` gives it, and builds each only once.
    """

    def __init__(self, baseline: Baseline, algebra: Algebra) -> None:
        self.baseline, self.algebra = baseline, algebra
        self.value = cache(self._value)
        self._adjusted_score = cache(self._adjusted_score_of)

    def by_own_games(self, number: int, quantity: Quantity) -> Expr:
        """The expression for a quantity to which each of a participant's own games adds separately."""
        effects = self.baseline.effects(number, quantity)
        return effects.drawn + sum(
            self.algebra.by_result(game, changes)
            for game, changes in effects.changes.items()
            if any(changes.values())
        )

    def points_in(self, number: int, position: int, score: Score | None) -> Expr:
        """The points that a participant takes from one round."""
        return self.by_own_games(number, lambda field: field.on(score).cards[number].points[position])

    def _value(self, tiebreak: TieBreak, number: int) -> OpenValue:
        rule = tiebreak.rule
        assert isinstance(rule, ValueRule) and rule.formula is not None
        entry = Applied(self.baseline.drawn, tiebreak)
        asked = _AskedValue(entry, rule, number, entry.working(number))
        if asked.working.value is None:
            return OpenValue(_UNDEFINED)
        formulas: dict[Formula, Callable[[_AskedValue], OpenValue]] = {
            Formula.OWN_ROUNDS: self._own_rounds,
            Formula.OWN_SCORE: self._own_score,
            Formula.OPPONENTS_SCORES: self._sum_of_opponents_scores,
            Formula.PRODUCTS: self._products,
            Formula.SCHEDULE_STRENGTH: self._schedule_strength,
            Formula.KOYA: self._koya,
            Formula.SUM_OVER_OPPONENTS: self._sum_over_opponents,
            Formula.MEAN_OVER_OPPONENTS: self._mean_over_opponents,
            Formula.ROUNDED_MEAN_OVER_OPPONENTS: self._rounded_mean_over_opponents,
        }
        return formulas[rule.formula](asked)

    def _own_rounds(self, asked: _AskedValue) -> OpenValue:
        return OpenValue(self.by_own_games(asked.number, asked.value_in))

    def _own_score(self, asked: _AskedValue) -> OpenValue:
        """Any function of the score made in one's own open games, as a table with an entry for each score."""
        question, number = self.baseline.question, asked.number
        games = question.games_of[number]
        scores = range(_HALF_POINTS[Outcome.WIN] * len(games) + 1)
        table = [asked.value_in(self.baseline.with_half_points(number, score)) for score in scores]
        half_points = sum(
            self.algebra.by_result(
                game, {result: _HALF_POINTS[outcome_for(number, game, result)] for result in RESULTS}
            )
            for game in games
        )
        return OpenValue(self.algebra.look_up(table, half_points))

    def _sum_of_opponents_scores(self, asked: _AskedValue) -> OpenValue:
        """Buchholz and its like: the opponents' scores, cut and added up."""
        terms = [
            _OpenTerm(self._opponents_score(asked, term), voluntary=term.voluntary)
            for term in asked.working.terms
        ]
        return OpenValue(self._cut_by_own_score(asked, terms))

    def _products(self, asked: _AskedValue) -> OpenValue:
        """Sonneborn-Berger and its like: each opponent's score times the points taken from them."""
        field, terms = asked.entry.field, []
        for term in asked.working.terms:
            score = self._opponents_score(asked, term)
            weight: Expr = term.weight  # an unplayed round's is known already
            if not term.dummy:
                weight = self.points_in(asked.number, term.position, asked.rule.weights or field.score)
            terms.append(_OpenTerm(self.algebra.product(score, weight), score, term.voluntary))
        cut = _cut_by_amount if product_cut_order(field) is BY_AMOUNT else _cut_by_opponent
        return OpenValue(cut(self.algebra, terms, asked.entry.tiebreak.modifiers.cut))

    def _schedule_strength(self, asked: _AskedValue) -> OpenValue:
        """A team's secondary score, plus the sum of its opponents' scores over a divisor."""
        field, number = asked.entry.field, asked.number
        divisor, other_unit = strength_divisor(field, asked.entry.tiebreak.modifiers), field.other.scale.unit
        secondary = self.by_own_games(
            number, lambda variant: variant.on(field.other.score).cards[number].score
        )
        strength = self._sum_of_opponents_scores(asked).numerator
        return OpenValue(
            secondary * (field.scale.unit * divisor) + strength * other_unit, divisor * other_unit
        )

    def _koya(self, asked: _AskedValue) -> OpenValue:
        """The points taken from the opponents whose scores are at the threshold or above."""
        threshold = ceil(koya_threshold(asked.entry.field, asked.entry.tiebreak.modifiers))

        def qualifies(opponent: int) -> Truth:
            score = self.by_own_games(opponent, lambda field: asked.view(field).cards[opponent].score)
            return self.algebra.exceeds(score, threshold - 1)

        points = []
        for term in asked.working.terms:
            counts = qualifies(asked.opponent(term))
            taken = self.points_in(asked.number, term.position, asked.view.score)
            points.append(self.algebra.choose(counts, taken))
        return OpenValue(sum(points))

    def _sum_over_opponents(self, asked: _AskedValue) -> OpenValue:
        """The sum of the opponents' own values of another tie-break."""
        assert asked.rule.of_opponents is not None
        inner = asked.rule.of_opponents(asked.entry.tiebreak.modifiers)
        theirs = TieBreak(inner.rule, inner.modifiers, asked.entry.field.rules)
        terms = [
            _OpenTerm(self.value(theirs, asked.opponent(term)).numerator) for term in asked.working.terms
        ]
        return OpenValue(self._cut_by_own_score(asked, terms))

    def _mean_over_opponents(self, asked: _AskedValue) -> OpenValue:
        count = len(asked.working.terms) - len(asked.working.cuts)
        return OpenValue(self._sum_over_opponents(asked).numerator, count)

    def _rounded_mean_over_opponents(self, asked: _AskedValue) -> OpenValue:
        mean = self._mean_over_opponents(asked)
        return OpenValue(self.algebra.rounded_mean(mean.numerator, mean.divisor))

    def _cut_by_own_score(self, asked: _AskedValue, terms: list[_OpenTerm]) -> Expr:
        """The sum of the terms after the cut, whose size may depend on the participant's final score.

        It builds the sum under each cut that can be called for, and chooses among them by that score.
        """
        field, modifiers = asked.entry.field, asked.entry.tiebreak.modifiers

        def own_score(variant: Field) -> int:
            return asked.view(variant).cards[asked.number].score

        effects = self.baseline.effects(asked.number, own_score)
        scores = range(effects.least, effects.most + 1)
        runs = groupby(scores, key=lambda score: asked.rule.cut(field, score, modifiers))
        sums_by_lowest_score = {min(run): _cut_by_amount(self.algebra, terms, sizes) for sizes, run in runs}
        value = sums_by_lowest_score.pop(effects.least)
        for lowest, from_there_up in sums_by_lowest_score.items():
            applies = self.algebra.exceeds(self.by_own_games(asked.number, own_score), lowest - 1)
            value = self.algebra.choose(applies, from_there_up, value)
        return value

    def _opponents_score(self, asked: _AskedValue, term: Term) -> Expr:
        """Art. 16.3 and 16.4: the adjusted score of a term's opponent, or the score of its dummy."""
        number, opponent = asked.number, asked.opponent(term)

        def own_dummy(variant: Field) -> Dummy:
            field = asked.view(variant)
            found = dummy(field, field.cards[number], term.position)
            assert found is not None  # no result changes which rounds have a dummy
            return found

        if term.dummy is None:
            return self._adjusted_score(asked.view, opponent)
        if term.dummy.cap is None:
            return self.by_own_games(number, lambda field: own_dummy(field).score)
        start = self.by_own_games(number, lambda field: own_dummy(field).start)
        cap = self._adjusted_score(asked.view, opponent) if opponent else term.dummy.cap
        return self.algebra.least([start, cap])

    def _adjusted_score_of(self, view: _FieldView, number: int) -> Expr:
        return self.by_own_games(number, lambda field: adjusted_scores(view(field))[number])


class _FieldView(NamedTuple):
    """Turns one of the baseline's fields into the one that a tie-break's terms see."""

    score: Score | None
    rules: Rules
    last_round_drawn: bool

    def __call__(self, variant: Field) -> Field:
        field = variant.on(self.score).under(self.rules)
        return with_last_round_drawn(field) if self.last_round_drawn else field


class _AskedValue(NamedTuple):
    """One participant's value of one tie-break, with its working when every open game is drawn."""

    entry: Applied
    rule: ValueRule
    number: int
    working: Working

    @property
    def view(self) -> _FieldView:
        return _FieldView(self.entry.field.score, self.entry.field.rules, self.working.last_round_drawn)

    def opponent(self, term: Term) -> int:
        return self.entry.field.cards[self.number].opponents[term.position]

    def value_in(self, field: Field) -> int:
        value = Applied(field, self.entry.tiebreak).working(self.number).value
        assert isinstance(value, int), "this formula is for values that are whole in their unit"
        return value


class _OpenTerm(NamedTuple):
    """A term whose `amount`, and whose opponent's `score`, depend on the open games."""

    amount: Expr
    score: Expr = 0
    voluntary: bool = False


class _Lowest(NamedTuple):
    """The choice of one term: for each position whether it is the one, and that one's major key."""

    is_chosen: dict[int, Truth]
    major: Expr


def _cut_by_amount(algebra: Algebra, terms: Sequence[_OpenTerm], sizes: CutSizes) -> Expr:
    """Art. 14 and 16.5: the sum left where the smallest amount is the least significant.

    Voluntary unplayed rounds (VURs) go first. It is `rules.cuts`, for terms whose order is not yet known.
    """
    missed = [term.amount for term in terms if term.voluntary]
    others = [term.amount for term in terms if not term.voluntary]
    if not sizes.high:
        low = algebra.sum_of_least(missed, sizes.low) + algebra.sum_of_least(others, sizes.low - len(missed))
        return sum(missed) + sum(others) - low
    for _ in range(min(sizes.low, len(terms))):
        if missed:
            missed = algebra.without_least(missed)
        else:
            others = algebra.without_least(others)
    left = missed + others
    return sum(left) + algebra.sum_of_least([-amount for amount in left], sizes.high)


def _cut_by_opponent(algebra: Algebra, terms: Sequence[_OpenTerm], sizes: CutSizes) -> Expr:
    """Art. 14 and 16.5: the sum left without the products of the weakest opponents, then the strongest."""
    amounts, scores = [term.amount for term in terms], [term.score for term in terms]
    if sizes == NO_CUT:
        return sum(amounts)
    kept: list[Truth] = [algebra.true] * len(terms)
    for _ in range(min(sizes.low, len(terms))):
        kept = _without_low_cut(algebra, terms, kept)
    for _ in range(min(sizes.high, len(terms))):
        strongest = _lowest(
            algebra, range(len(terms)), [-each for each in scores], [-each for each in amounts], kept
        )
        kept = [algebra.all_of(truth, ~strongest.is_chosen[position]) for position, truth in enumerate(kept)]
    return sum(algebra.choose(truth, amount) for truth, amount in zip(kept, amounts, strict=True))


def _without_low_cut(algebra: Algebra, terms: Sequence[_OpenTerm], kept: list[Truth]) -> list[Truth]:
    """Art. 14.1.1 d and 16.5.1: cut the weakest opponent's product, or a VUR's if that is no smaller."""
    amounts, scores = [term.amount for term in terms], [term.score for term in terms]
    voluntary = [position for position, term in enumerate(terms) if term.voluntary]
    others = [position for position, term in enumerate(terms) if not term.voluntary]
    weakest = _lowest(algebra, [*voluntary, *others], scores, amounts, kept).is_chosen
    missed = _lowest(algebra, voluntary, amounts, scores, kept)
    weakest_amount = sum(algebra.choose(truth, amounts[position]) for position, truth in weakest.items())
    has_missed = algebra.exceeds(sum(missed.is_chosen.values()), 0)
    exception = algebra.all_of(has_missed, ~algebra.exceeds(weakest_amount, missed.major))
    return [
        algebra.all_of(
            truth,
            ~algebra.all_of(~exception, weakest[position]),
            ~algebra.all_of(exception, missed.is_chosen.get(position, ~algebra.true)),
        )
        for position, truth in enumerate(kept)
    ]


def _lowest(
    algebra: Algebra, among: Sequence[int], major: list[Expr], minor: list[Expr], kept: list[Truth]
) -> _Lowest:
    """Choose the kept position that has the lowest `major`, then the lowest `minor`, then comes first."""
    _, highest = algebra.limits(*major, *minor)
    above_all = highest + 1
    least = algebra.least([algebra.choose(kept[at], major[at], above_all) for at in among] or [above_all])
    level = {at: algebra.all_of(kept[at], ~algebra.exceeds(major[at], least)) for at in among}
    least_minor = algebra.least(
        [algebra.choose(level[at], minor[at], above_all) for at in among] or [above_all]
    )
    is_chosen: dict[int, Truth] = {}
    for at in among:
        none_earlier = [~earlier for earlier in is_chosen.values()]
        is_chosen[at] = algebra.all_of(level[at], ~algebra.exceeds(minor[at], least_minor), *none_earlier)
    return _Lowest(is_chosen, least)
