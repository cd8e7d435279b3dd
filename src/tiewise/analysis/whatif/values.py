"""Tie-break values as expressions in the results of the open games: one method for each `Formula`.

The engine supplies each value's terms, and, by trial, whatever depends on a participant's own
games alone. Only the way that terms combine is stated here.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from tiewise.analysis.whatif.algebra import Algebra, Expr, Truth
from tiewise.analysis.whatif.answer import RESULTS, outcome_for
from tiewise.analysis.whatif.cuts import OpenTerm, cut_by_amount, cut_by_opponent
from tiewise.analysis.whatif.trials import Measure, Trials
from tiewise.model.event_kinds import Score
from tiewise.model.results import Outcome
from tiewise.rules.applying import Applied
from tiewise.rules.cuts import BY_AMOUNT
from tiewise.rules.definition import Formula, GroupRule, Rule, ValueRule
from tiewise.rules.fide.berger import koya_threshold, product_cut_order
from tiewise.rules.fide.buchholz import strength_divisor
from tiewise.rules.field import Field, with_last_round_drawn
from tiewise.rules.modifiers import PLAIN
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.unplayed import adjusted_scores, dummy
from tiewise.rules.working import Dummy, Term, Working

_UNDEFINED = -(10**6)
_HALF_POINTS = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}


def is_modelled(rule: Rule) -> bool:
    """Whether the definition has a formula for all of it."""
    if isinstance(rule, GroupRule):
        return rule.formula is not None
    inner = rule.of_opponents(PLAIN).rule if rule.of_opponents else None
    return rule.formula is not None and rule.proviso is None and (inner is None or is_modelled(inner))


class Value(NamedTuple):
    """`numerator / divisor`, in the unit of the engine's working."""

    numerator: Expr
    divisor: int = 1


class _View(NamedTuple):
    """Turns a trial's field into the one that a tie-break's terms see."""

    score: Score | None
    rules: Rules
    last_round_drawn: bool

    def __call__(self, trial: Field) -> Field:
        field = trial.on(self.score).under(self.rules)
        return with_last_round_drawn(field) if self.last_round_drawn else field


class _Asked(NamedTuple):
    """One participant's value of one tie-break, with its working when every open game is drawn."""

    entry: Applied
    rule: ValueRule
    number: int
    working: Working

    @property
    def view(self) -> _View:
        return _View(self.entry.field.score, self.entry.field.rules, self.working.last_round_drawn)

    def opponent(self, term: Term) -> int:
        return self.entry.field.cards[self.number].opponents[term.position]

    def value_in(self, field: Field) -> int:
        value = Applied(field, self.entry.tiebreak).working(self.number).value
        assert isinstance(value, int), "this formula is for values that are whole in their unit"
        return value


class Values:
    def __init__(self, trials: Trials, algebra: Algebra) -> None:
        self.trials, self.algebra = trials, algebra
        self.value = cache(self._value)
        self._adjusted_score = cache(self._adjusted_score_of)

    def own(self, number: int, measure: Measure) -> Expr:
        effects = self.trials.effects(number, measure)
        return effects.drawn + sum(
            self.algebra.by_result(game, changes)
            for game, changes in effects.changes.items()
            if any(changes.values())
        )

    def points_in(self, number: int, position: int, score: Score | None) -> Expr:
        return self.own(number, lambda field: field.on(score).cards[number].points[position])

    def _value(self, tiebreak: TieBreak, number: int) -> Value:
        rule = tiebreak.rule
        assert isinstance(rule, ValueRule) and rule.formula is not None
        entry = Applied(self.trials.drawn, tiebreak)
        asked = _Asked(entry, rule, number, entry.working(number))
        if asked.working.value is None:
            return Value(_UNDEFINED)
        formulas: dict[Formula, Callable[[_Asked], Value]] = {
            Formula.OWN_ROUNDS: self._own_rounds,
            Formula.OWN_SCORE: self._own_score,
            Formula.OPPONENTS_SCORES: self._opponents_scores,
            Formula.PRODUCTS: self._products,
            Formula.SCHEDULE_STRENGTH: self._schedule_strength,
            Formula.KOYA: self._koya,
            Formula.SUM_OVER_OPPONENTS: self._sum_over_opponents,
            Formula.MEAN_OVER_OPPONENTS: self._mean_over_opponents,
            Formula.ROUNDED_MEAN_OVER_OPPONENTS: self._rounded_mean_over_opponents,
        }
        return formulas[rule.formula](asked)

    def _own_rounds(self, asked: _Asked) -> Value:
        return Value(self.own(asked.number, asked.value_in))

    def _own_score(self, asked: _Asked) -> Value:
        question, number = self.trials.question, asked.number
        games = question.games_of[number]
        table = [
            asked.value_in(self.trials.with_half_points(number, each)) for each in range(2 * len(games) + 1)
        ]
        half_points = sum(
            self.algebra.by_result(
                game, {result: _HALF_POINTS[outcome_for(number, game, result)] for result in RESULTS}
            )
            for game in games
        )
        return Value(self.algebra.look_up(table, half_points))

    def _opponents_scores(self, asked: _Asked) -> Value:
        terms = [OpenTerm(self._score(asked, term), voluntary=term.voluntary) for term in asked.working.terms]
        return Value(self._cut_by_own_score(asked, terms))

    def _products(self, asked: _Asked) -> Value:
        field, terms = asked.entry.field, []
        for term in asked.working.terms:
            score = self._score(asked, term)
            # An unplayed round's weight is known already.
            weight = (
                term.weight
                if term.dummy
                else self.points_in(asked.number, term.position, asked.rule.weights or field.score)
            )
            terms.append(OpenTerm(self.algebra.product(score, weight), score, term.voluntary))
        cut = cut_by_amount if product_cut_order(field) is BY_AMOUNT else cut_by_opponent
        return Value(cut(self.algebra, terms, asked.entry.tiebreak.modifiers.cut))

    def _schedule_strength(self, asked: _Asked) -> Value:
        field, number = asked.entry.field, asked.number
        divisor, other_unit = strength_divisor(field, asked.entry.tiebreak.modifiers), field.other.scale.unit
        secondary = self.own(number, lambda trial: trial.on(field.other.score).cards[number].score)
        strength = self._opponents_scores(asked).numerator
        return Value(secondary * (field.scale.unit * divisor) + strength * other_unit, divisor * other_unit)

    def _koya(self, asked: _Asked) -> Value:
        threshold = ceil(koya_threshold(asked.entry.field, asked.entry.tiebreak.modifiers))

        def qualifies(opponent: int) -> Truth:
            return self.algebra.exceeds(
                self.own(opponent, lambda field: asked.view(field).cards[opponent].score), threshold - 1
            )

        return Value(
            sum(
                self.algebra.choose(
                    qualifies(asked.opponent(term)),
                    self.points_in(asked.number, term.position, asked.view.score),
                )
                for term in asked.working.terms
            )
        )

    def _sum_over_opponents(self, asked: _Asked) -> Value:
        assert asked.rule.of_opponents is not None
        inner = asked.rule.of_opponents(asked.entry.tiebreak.modifiers)
        theirs = TieBreak(inner.rule, inner.modifiers, asked.entry.field.rules)
        terms = [OpenTerm(self.value(theirs, asked.opponent(term)).numerator) for term in asked.working.terms]
        return Value(self._cut_by_own_score(asked, terms))

    def _mean_over_opponents(self, asked: _Asked) -> Value:
        count = len(asked.working.terms) - len(asked.working.cuts)
        return Value(self._sum_over_opponents(asked).numerator, count)

    def _rounded_mean_over_opponents(self, asked: _Asked) -> Value:
        mean = self._mean_over_opponents(asked)
        return Value(self.algebra.rounded_mean(mean.numerator, mean.divisor))

    def _cut_by_own_score(self, asked: _Asked, terms: list[OpenTerm]) -> Expr:
        """The sum under each cut that the participant's final score may call for, and a choice among them."""
        field, modifiers = asked.entry.field, asked.entry.tiebreak.modifiers

        def own_score(trial: Field) -> int:
            return asked.view(trial).cards[asked.number].score

        reach = self.trials.effects(asked.number, own_score)
        scores = range(reach.least, reach.most + 1)
        runs = groupby(scores, key=lambda score: asked.rule.cut(field, score, modifiers))
        sums = {min(run): cut_by_amount(self.algebra, terms, sizes) for sizes, run in runs}
        value = sums.pop(reach.least)
        for lowest, from_there_up in sums.items():
            value = self.algebra.choose(
                self.algebra.exceeds(self.own(asked.number, own_score), lowest - 1), from_there_up, value
            )
        return value

    def _score(self, asked: _Asked, term: Term) -> Expr:
        """Art. 16.3 and 16.4."""
        number, opponent = asked.number, asked.opponent(term)

        def own_dummy(trial: Field) -> Dummy:
            field = asked.view(trial)
            stand_in = dummy(field, field.cards[number], term.position)
            assert stand_in is not None  # no result changes which rounds have a dummy
            return stand_in

        if term.dummy is None:
            return self._adjusted_score(asked.view, opponent)
        if term.dummy.cap is None:
            return self.own(number, lambda field: own_dummy(field).score)
        start = self.own(number, lambda field: own_dummy(field).start)
        return self.algebra.least(
            [start, self._adjusted_score(asked.view, opponent) if opponent else term.dummy.cap]
        )

    def _adjusted_score_of(self, view: _View, number: int) -> Expr:
        return self.own(number, lambda field: adjusted_scores(view(field))[number])
