"""Decides, from the attempts at each column, what it is judged by."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from tiewise.analysis.fit.candidates import is_mistake
from tiewise.analysis.fit.columns import Attempt, Claim, is_convincing, missing_data, search
from tiewise.analysis.fit.matching import value_misses
from tiewise.model.editions import Rules
from tiewise.rules.field import Field
from tiewise.rules.ranking import split_group
from tiewise.rules.registry import definition
from tiewise.rules.tiebreak import POINTS, UNIDENTIFIED, TieBreak


class ColumnFit(NamedTuple):
    """`tiebreak` is what the column is judged by, or None; `unchecked` names the data that is lacking.

    `cause` reproduces the misses too, but is a mistake or rests on one value alone.
    """

    claim: Claim
    tiebreak: TieBreak | None = None
    misses: tuple[int, ...] = ()
    convincing: bool = False
    equal: tuple[TieBreak, ...] = ()
    cause: TieBreak | None = None
    unchecked: str | None = None

    @property
    def is_as_claimed(self) -> bool:
        return self.tiebreak is None or self.claim.allows(self.tiebreak)

    def for_ranking(self) -> TieBreak:
        """A column that cannot be recomputed ranks by its published values."""
        if self.tiebreak:
            return self.tiebreak
        column, claim = self.claim.column, self.claim
        named = claim.codes[0] if claim.codes else TieBreak(UNIDENTIFIED + column.header)
        # A group tie-break is printed now as places and now as points, so it is always recomputed.
        return named if claim.codes and definition(named).order else named._replace(given=column.values)


def best_of(attempts: list[Attempt]) -> Attempt | None:
    return min(attempts, key=lambda attempt: len(attempt.misses), default=None)


def judge(field: Field, claims: list[Claim], searched: list[list[Attempt]]) -> list[ColumnFit]:
    # How many values, over the whole table, each set of other rules explains that the claimed ones do not.
    support: Counter[Rules | None] = Counter()
    for claim, attempts in zip(claims, searched, strict=True):
        best, usual = (
            best_of(attempts),
            best_of([attempt for attempt in attempts if claim.allows(attempt.tiebreak)]),
        )
        if best and is_convincing(claim, best) and best.tiebreak.rules != claim.rules:
            support[best.tiebreak.rules] += len(usual.misses if usual else claim.column.values) - len(
                best.misses
            )
    fits = []
    groups = split_group(field, POINTS, sorted(field.cards))
    for claim, attempts in zip(claims, searched, strict=True):
        fit = _choose(field, claim, attempts, support)
        if not fit.unchecked and (fit.misses or not fit.convincing or _claims_a_group(claim)):
            as_group = _choose(field, claim, search(field, claim, groups), support)
            if (_claims_a_group(claim) and not (fit.convincing and not as_group.convincing)) or (
                as_group.convincing and (not fit.convincing or len(as_group.misses) < len(fit.misses))
            ):
                fit = as_group
        if not fit.convincing and not fit.unchecked and field.event.tournament.open_games:
            # Programs differ on games without a result, so nothing can be called wrong yet.
            fit = ColumnFit(claim, unchecked="open_games")
        if not (fit.tiebreak or claim.codes) and claim.column.is_headed_by_name:
            continue  # a column of prizes or the like
        fits.append(fit)
        ranked = fit.for_ranking()
        groups = [part for group in groups if len(group) > 1 for part in split_group(field, ranked, group)]
    return fits


def _claims_a_group(claim: Claim) -> bool:
    return bool(claim.codes and definition(claim.codes[0]).order)


def _choose(field: Field, claim: Claim, attempts: list[Attempt], support: Counter[Rules | None]) -> ColumnFit:
    if unchecked := missing_data(field, claim):
        return ColumnFit(claim, unchecked=unchecked)
    best = best_of(attempts)
    usual = best_of([attempt for attempt in attempts if claim.allows(attempt.tiebreak)])
    if best is None or not is_convincing(claim, best):
        stated = next((attempt for attempt in attempts if attempt.tiebreak == claim.stated), None)
        return ColumnFit(claim, stated.tiebreak, tuple(stated.misses)) if stated else ColumnFit(claim)
    equal = [attempt for attempt in attempts if len(attempt.misses) == len(best.misses)]
    # Among equals, the rules that the rest of the table needs; the claimed ones where the legend names them.
    if not (claim.names_edition and claim.allows(best.tiebreak)):
        best = max(
            (a for a in equal if a.tiebreak.code == best.tiebreak.code), key=lambda a: _weight(support, a)
        )
    if is_mistake(best.tiebreak):
        due = best.tiebreak._replace(rules=claim.rules)
        misses = value_misses(field, due, claim.column, claim.column.values) or ()
        return ColumnFit(claim, due, tuple(misses), True, cause=best.tiebreak)
    for other in (usual, best_of(attempts[: attempts.index(equal[0])])):
        # One value alone does not prove other rules: it may simply be wrong.
        if other and len(other.misses) == 1 and not best.misses and not _corroborated(support, best, other):
            return ColumnFit(claim, other.tiebreak, tuple(other.misses), True, cause=best.tiebreak)
    others = tuple(attempt.tiebreak for attempt in equal if attempt is not best)
    return ColumnFit(claim, best.tiebreak, tuple(best.misses), True, others)


def _weight(support: Counter[Rules | None], attempt: Attempt) -> int:
    return support[attempt.tiebreak.rules] if support[attempt.tiebreak.rules] > 1 else 0


def _corroborated(support: Counter[Rules | None], best: Attempt, other: Attempt) -> bool:
    return best.tiebreak.rules != other.tiebreak.rules and _weight(support, best) > _weight(support, other)
