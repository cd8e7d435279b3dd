"""What one participant could ask the arbiter for, what would come of it, and the calculations behind it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tiewise.analysis.audit.check import Audit
from tiewise.analysis.audit.findings import Finding, Subject, causes_of
from tiewise.analysis.breakdown import Account, account_of
from tiewise.analysis.fit.candidates import is_mistake
from tiewise.analysis.fit.matching import agrees
from tiewise.analysis.standings import Standings
from tiewise.model.enums import Word
from tiewise.rules.applying import Applied
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import Span
from tiewise.wording import Message

_RIVALS_SHOWN = 2


class Effect(Word):
    UP = "up"
    DOWN = "down"
    NONE = "none"


@dataclass(frozen=True, kw_only=True)
class Appeal:
    """`basis` is the one table, under one edition, that is asked for in place of the published one."""

    number: int
    basis: Standings
    findings: Sequence[Finding]
    # The likely mistakes. That another edition would give a value is none of them.
    causes: Sequence[Message]
    # The published places, or the recomputed ones where the source has none.
    place: Span
    effect: Effect
    # The nearest of those who would change sides with the participant.
    rivals: Sequence[int]
    calculations: Sequence[Account]

    @property
    def has_ground(self) -> bool:
        return bool(self.findings) or self.effect is not Effect.NONE


def appeal_of(audit: Audit, number: int) -> Appeal:
    """An error is an error under the table's own rules. Only without one is another edition asked for."""
    own = [finding for finding in audit.findings if finding.number == number]
    basis = audit.placed_by if own else audit.due
    before = _published_places(audit)
    effect = (
        _effect(before.get(number), basis.places.spans[number])
        if own or number in audit.changed
        else Effect.NONE
    )
    rivals = [] if effect is Effect.NONE else _overtaking(before, basis, number)[:_RIVALS_SHOWN]
    theirs = [each for each in audit.findings if each.number in rivals and each.column is not Subject.PLACE]
    calculations = [*_of_wrong_values(audit, [*own, *theirs])]
    for rival in [] if calculations else rivals:
        calculations += _deciding(audit, basis, number, rival)
    return Appeal(
        number=number,
        basis=basis,
        findings=[*own, *theirs],
        causes=_mistakes(audit, [*own, *theirs]),
        place=before.get(number) or basis.places.spans[number],
        effect=effect,
        rivals=rivals,
        calculations=list({(each.participant.number, each.code): each for each in calculations}.values()),
    )


def _mistakes(audit: Audit, findings: Sequence[Finding]) -> list[Message]:
    lawful_elsewhere = {
        check.header for check in audit.columns if check.fit.cause and not is_mistake(check.fit.cause)
    }
    return causes_of(finding for finding in findings if finding.column not in lawful_elsewhere)


def _published_places(audit: Audit) -> dict[int, Span]:
    made = audit.standings
    if not made.published.places:
        return made.places.spans
    return {number: Span(place, place) for number, place in made.published.places.items()}


def _effect(before: Span | None, after: Span) -> Effect:
    if before and after.last < before.first:
        return Effect.UP
    if before and after.first > before.last:
        return Effect.DOWN
    return Effect.NONE


def _overtaking(before: dict[int, Span], basis: Standings, number: int) -> list[int]:
    def side(spans: dict[int, Span], other: int) -> int:
        return (spans[other] > spans[number]) - (spans[other] < spans[number])

    rivals = [other for other in before if side(basis.places.spans, other) not in (0, side(before, other))]
    return sorted(
        rivals, key=lambda other: abs(basis.places.spans[other].first - basis.places.spans[number].first)
    )


def _of_wrong_values(audit: Audit, findings: Sequence[Finding]) -> Iterator[Account]:
    made = audit.standings
    for finding in findings:
        judged = (check.fit.tiebreak for check in audit.columns if check.header == finding.column)
        if not isinstance(finding.column, Subject) and finding.number and (tiebreak := next(judged, None)):
            splits = (
                each
                for each in made.places.splits_of[finding.number]
                if made.ranked.tiebreak_of(each) == tiebreak
            )
            yield account_of(Applied(made.ranked.field, tiebreak), finding.number, next(splits, None))


def _deciding(audit: Audit, basis: Standings, number: int, rival: int) -> list[Account]:
    """The values of either that differ from the table's, up to the deciding one; or else that one."""
    decided = basis.places.separation(number, rival)
    if decided is None or not isinstance(decided.by, int) or basis.ranked.order[decided.by] == POINTS:
        return []
    printed = {check.code: check.fit.claim.column for check in audit.columns}
    changed = []
    for entry in basis.ranked.entries[: decided.by + 1]:
        column = printed.get(entry.tiebreak.code)
        for each in (number, rival) if column and not entry.tiebreak.orders_groups else ():
            assert column is not None
            if each in column.values and not agrees(
                column.values[each], entry.working(each), column.decimals
            ):
                changed.append(account_of(entry, each))
    entry = basis.ranked.entries[decided.by]
    both = [number] if entry.tiebreak.orders_groups else [number, rival]
    return changed or [account_of(entry, each, decided) for each in both]
