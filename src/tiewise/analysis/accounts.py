"""The full working of one value, built from the same terms that gave the value."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from tiewise.model.results import RoundResult
from tiewise.rules.field import Field
from tiewise.rules.opponents import multiplier_field
from tiewise.rules.ranking import Split
from tiewise.rules.registry import calculator, definition, field_for
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.unplayed import rounds_counted_as_draws
from tiewise.rules.working import Dummy, Working

_CUT_ARTICLES = {(1, 0): "14.1", (2, 0): "14.2", (1, 1): "14.3", (2, 2): "14.4"}


class Term(NamedTuple):
    """One round's (for Board Count, one board's) part in a value. `round` is None where unknown."""

    round: int | None
    opponent: int | None
    value: Fraction
    cut: bool
    articles: tuple[str, ...]
    position: int
    result: RoundResult | None = None
    # The opponent's score in the table, and the score that the term rests on.
    official: Fraction | None = None
    basis: Fraction | None = None
    dummy: Dummy | None = None
    cut_reason: str | None = None
    # The opponent's rounds that count as draws for others.
    drawn_rounds: tuple[int, ...] = ()


class Account(NamedTuple):
    """One tie-break of one participant. `split` is None if no tie was left for it to break."""

    code: str
    value: Fraction | None
    terms: tuple[Term, ...]
    tiebreak: TieBreak
    field: Field
    number: int
    split: Split | None = None

    @property
    def reached(self) -> bool:
        return self.split is not None

    @property
    def kept(self) -> list[Fraction]:
        return [term.value for term in self.terms if not term.cut]


def account_of(field: Field, tiebreak: TieBreak, number: int) -> Account:
    """For a tie-break that has a value; `field` is on the primary score."""
    working = calculator(field, tiebreak)(number)
    scored = field_for(field, tiebreak)
    if definition(tiebreak).family == "buchholz" and (tiebreak.name == "FB" or tiebreak.fore):
        scored = scored.fore
    terms = tuple(
        _term(scored, tiebreak, number, working, position) for position in range(len(working.amounts))
    )
    return Account(tiebreak.code, working.exact, terms, tiebreak, scored, number)


def _term(field: Field, tiebreak: TieBreak, number: int, working: Working, position: int) -> Term:
    rule, index = definition(tiebreak), working.indexes[position]
    value = Fraction(working.amounts[position], working.unit)
    basis = Fraction(working.bases[position], field.scale.unit) if working.bases else None
    if rule.family == "boards":
        return Term(None, None, value, False, (rule.article,), index, basis=value / (index + 1))
    result = field.cards[number].results[index]
    dummy = working.dummies.get(position)
    reason = next((cut.reason for cut in working.cuts if cut.position == position), None)
    official = None
    drawn: tuple[int, ...] = ()
    if result.opponent and basis is not None:
        opponent = field.cards[result.opponent]
        official = Fraction(opponent.total, field.scale.unit)
        if rule.family != "koya" and not field.event.round_robin and (not dummy or dummy.kind == "forfeit"):
            changed = rounds_counted_as_draws(opponent, field.rules.adjusted_score)
            drawn = tuple(at + 1 for at in changed if opponent.points[at] != field.scale.draw)
    articles = _articles(field, tiebreak, dummy, reason, adjusted=bool(drawn))
    round_number = index + 1 if field.event.tournament.provenance.rounds_known else None
    return Term(
        round_number,
        result.opponent,
        value,
        bool(reason),
        articles,
        index,
        result,
        official,
        basis,
        dummy,
        reason,
        drawn,
    )


def cut_article(tiebreak: TieBreak) -> str:
    return _CUT_ARTICLES.get((tiebreak.low, tiebreak.high), "14")


def _articles(
    field: Field, tiebreak: TieBreak, dummy: Dummy | None, reason: str | None, *, adjusted: bool
) -> tuple[str, ...]:
    """The special rules that touched a term, or else the tie-break's own article."""
    articles = []
    if adjusted and field.rules.adjusted_score == "article-16":
        articles.append("16.3.2")
    if dummy and dummy.kind in ("forfeit", "bye", "own-score"):
        articles.append({"forfeit": "16.4.1", "bye": "16.4.2"}.get(dummy.kind, "16.4"))
    if reason:
        articles.append("16.5.1" if reason == "voluntary" else cut_article(tiebreak))
    return tuple(articles or filter(None, [definition(tiebreak).article]))


class NaiveSum(NamedTuple):
    """What one gets from the crosstable's own scores of real opponents, and what makes up the gap."""

    total: Fraction
    adjustments: Fraction
    dummies: Fraction


def naive_sum(account: Account) -> NaiveSum | None:
    """For Buchholz and Sonneborn-Berger, before any cut; None where it is the true sum."""
    real = [term for term in account.terms if not term.dummy]
    total = sum(((term.official or 0) * multiplier(account, term) for term in real), Fraction(0))
    adjustments = sum((term.value for term in real), Fraction(0)) - total
    dummies = sum((term.value for term in account.terms if term.dummy), Fraction(0))
    return NaiveSum(total, adjustments, dummies) if adjustments or dummies else None


def multiplier(account: Account, term: Term) -> Fraction:
    """What the opponent's score is multiplied by: the points taken for Sonneborn-Berger, otherwise 1."""
    if definition(account.tiebreak).family != "berger":
        return Fraction(1)
    taken_on = multiplier_field(account.field, account.tiebreak)
    drawn = term.dummy and account.field.rules.unplayed_as_draws
    taken = taken_on.scale.draw if drawn else taken_on.cards[account.number].points[term.position]
    return Fraction(taken, taken_on.scale.unit)


def naive_cut(account: Account) -> tuple[list[Fraction], Fraction] | None:
    """The smallest numbers and the total without them, where the rules cut something else."""
    low, high = account.tiebreak.low, account.tiebreak.high
    values = sorted(term.value for term in account.terms)
    total = sum(values[low : max(len(values) - high, 0)], Fraction(0))
    return (values[:low], total) if total != sum(account.kept) else None
