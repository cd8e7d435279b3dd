"""What one participant could ask the arbiter for, what would come of it, and the calculations behind it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tiewise.analysis.audit.check import Audit
from tiewise.analysis.audit.findings import Finding, Subject, causes_of
from tiewise.analysis.breakdown import Account, account_of
from tiewise.analysis.fit.candidates import is_mistake
from tiewise.analysis.fit.columns import RecomputedColumn
from tiewise.analysis.fit.matching import agrees
from tiewise.analysis.standings import Standings
from tiewise.model.enums import Word
from tiewise.model.source import PublishedColumn
from tiewise.rules.applying import Applied
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import Span
from tiewise.wording import Message

_RIVALS_SHOWN = 2


class Effect(Word):
    """Which way a participant would move if their appeal were upheld."""

    UP = "up"
    DOWN = "down"
    NONE = "none"


class ValueChange(NamedTuple):
    """A published value that is no error, but would be another under the due rules."""

    account: Account
    published: Fraction


@dataclass(frozen=True, kw_only=True)
class Appeal:
    """One participant's case against the published table, which may be empty."""

    number: int
    # The one table, under one edition, that is asked for in place of the published one.
    basis: Standings
    # The participant's own, and the wrong totals and values of the rivals.
    findings: Sequence[Finding]
    # The likely mistakes. That another edition would give a value is none of them.
    causes: Sequence[Message]
    # The published place, or the recomputed one where the source has none.
    place: Span
    effect: Effect
    # The nearest of those who would change sides with the participant.
    rivals: Sequence[int]
    calculations: Sequence[Account]
    # The values among the calculations that differ from the published ones, and have no finding.
    changes: Sequence[ValueChange]
    # Whether the complaint is that the table is made in another way than is due.
    asks_for_due_rules: bool

    @property
    def has_ground(self) -> bool:
        return bool(self.findings) or self.effect is not Effect.NONE


def appeal_of(audit: Audit, number: int) -> Appeal:
    """Make the case of the participant with this number.

    An error of theirs is shown under the table's own rules. Only without one are the due rules asked for.
    """
    own = [finding for finding in audit.findings if finding.number == number]
    basis = audit.places_held_to if own else audit.due
    before = published_places(audit)
    effect, rivals = Effect.NONE, []
    if own or number in audit.changed:
        effect = effect_of(before.get(number), basis.places.spans[number])
    if effect is not Effect.NONE:
        rivals = _changing_sides(before, basis.places.spans, number)[:_RIVALS_SHOWN]
    theirs = [each for each in audit.findings if each.number in rivals and each.column is not Subject.PLACE]
    findings = [*own, *theirs]
    calculations = list(_wrong_value_accounts(audit, findings))
    if not calculations:
        for rival in rivals:
            calculations += _deciding_accounts(audit, basis, number, rival)
    each_once = {(account.participant.number, account.code): account for account in calculations}
    return Appeal(
        number=number,
        basis=basis,
        findings=findings,
        causes=_mistakes(audit, findings),
        place=before.get(number) or basis.places.spans[number],
        effect=effect,
        rivals=rivals,
        calculations=list(each_once.values()),
        changes=[] if findings else list(_value_changes(audit, basis, each_once.values())),
        asks_for_due_rules=not own and bool(audit.departures),
    )


def published_places(audit: Audit) -> dict[int, Span]:
    """The published places, or the reconstructed ones where the source has none."""
    published = audit.standings.published.places
    if not published:
        return audit.standings.places.spans
    return {number: Span(place, place) for number, place in published.items()}


def effect_of(before: Span | None, after: Span) -> Effect:
    """Which way a participant moves from one place to another. Within a shared place they stay."""
    if before and after.last < before.first:
        return Effect.UP
    if before and after.first > before.last:
        return Effect.DOWN
    return Effect.NONE


def _changing_sides(before: dict[int, Span], after: dict[int, Span], number: int) -> list[int]:
    """Those who would come above or below the participant and are not there yet, the nearest first."""

    def side(spans: dict[int, Span], other: int) -> int:
        return (spans[other] > spans[number]) - (spans[other] < spans[number])

    in_both = [other for other in before if other in after]
    rivals = [other for other in in_both if side(after, other) not in (0, side(before, other))]
    return sorted(rivals, key=lambda other: abs(after[other].first - after[number].first))


def _mistakes(audit: Audit, findings: Sequence[Finding]) -> list[Message]:
    """The causes of the findings, except in columns that some other rules would give."""
    by_other_rules = {fit.header for fit in audit.fits if fit.cause and not is_mistake(fit.cause)}
    return causes_of(finding for finding in findings if finding.column not in by_other_rules)


def _wrong_value_accounts(audit: Audit, findings: Sequence[Finding]) -> Iterator[Account]:
    """The right calculation of each wrong tie-break value."""
    ranked, places = audit.standings.ranked, audit.standings.places
    for finding in findings:
        if isinstance(finding.column, Subject) or not finding.number:
            continue
        fit = next((each for each in audit.fits if each.header == finding.column), None)
        if isinstance(fit, RecomputedColumn):
            splits = places.splits_of[finding.number]
            split = next((each for each in splits if ranked.tiebreak_of(each) == fit.tiebreak), None)
            yield account_of(Applied(ranked.field, fit.tiebreak), finding.number, split)


def _deciding_accounts(audit: Audit, basis: Standings, number: int, rival: int) -> list[Account]:
    """The calculations that would part the participant from a rival.

    They are the values of either that differ from the printed ones, up to the deciding tie-break; or else
    those of that tie-break.
    """
    decided = basis.places.separation(number, rival)
    if decided is None or not isinstance(decided.by, int) or basis.ranked.order[decided.by] == POINTS:
        return []
    printed = _columns_by_code(audit)
    differing = []
    for entry in basis.ranked.entries[: decided.by + 1]:
        column = printed.get(entry.tiebreak.code)
        if column and not entry.tiebreak.orders_groups:
            differing += [
                account_of(entry, each) for each in (number, rival) if _differs(column, entry, each)
            ]
    if differing:
        return differing
    deciding = basis.ranked.entries[decided.by]
    # The account of a group tie-break shows the whole group.
    numbers = [number] if deciding.tiebreak.orders_groups else [number, rival]
    return [account_of(deciding, each, decided) for each in numbers]


def _columns_by_code(audit: Audit) -> dict[str | None, PublishedColumn]:
    return {check.code: check.fit.claim.column for check in audit.columns if check.fit}


def _value_changes(audit: Audit, basis: Standings, accounts: Iterable[Account]) -> Iterator[ValueChange]:
    printed = _columns_by_code(audit)
    entries = {entry.tiebreak.code: entry for entry in basis.ranked.entries}
    for account in accounts:
        code, number = account.tiebreak.code, account.participant.number
        if (
            code in printed
            and not account.tiebreak.orders_groups
            and _differs(printed[code], entries[code], number)
        ):
            yield ValueChange(account, printed[code].values[number])


def _differs(column: PublishedColumn, entry: Applied, number: int) -> bool:
    """Whether a participant has a printed value, and it is not the computed one."""
    return number in column.values and not agrees(
        column.values[number], entry.working(number), column.decimals
    )
