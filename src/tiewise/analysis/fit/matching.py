"""Whom a published column has wrong, if it is taken for a given tie-break."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from tiewise.model.published import Column
from tiewise.rules.field import Field
from tiewise.rules.groups import Group
from tiewise.rules.registry import calculator, definition, field_for
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import Working

_SAMPLE, _SAMPLE_MATCHES = 24, 4


def agrees(published: Fraction, working: Working, decimals: int) -> bool:
    """At the printed precision; programs print 0 for an undefined value."""
    if working.value is None:
        return not published
    gap: Any = abs(published.numerator * working.unit - working.value * published.denominator)
    # Only a mean is ever printed without its decimals; half a point is never rounded away.
    places = decimals if isinstance(working.value, Fraction) else max(decimals, 1)
    return bool(2 * gap * 10**places <= working.unit * published.denominator)


def value_misses(
    field: Field, tiebreak: TieBreak, column: Column, numbers: Iterable[int], most: int | None = None
) -> list[int] | None:
    """None as soon as there are more than `most`, or the first few show the attempt to be hopeless."""
    work, misses = calculator(field, tiebreak), []
    for tried, number in enumerate(numbers, 1):
        if not agrees(column.values[number], work(number), column.decimals):
            misses.append(number)
            if most is not None and (
                len(misses) > most or len(misses) > max(_SAMPLE, tried) - _SAMPLE_MATCHES
            ):
                return None
    return misses


def order_misses(field: Field, tiebreak: TieBreak, column: Column, groups: Sequence[Group]) -> list[int]:
    """Programs print a group tie-break as places or as points, so only the order it gives is compared."""
    order, scored = definition(tiebreak).order, field_for(field, tiebreak)
    assert order is not None
    levels = Counter(card.total for card in field.cards.values())
    # Whoever is alone on their points has met nobody in a tie.
    alone = [
        number for number, value in column.values.items() if value and levels[field.cards[number].total] == 1
    ]
    as_places, as_points = list(alone), list(alone)
    for group in groups:
        if len(group) > 1 and all(number in column.values for number in group):
            parts, steps = order(scored, group, tiebreak)
            position = {number: at for at, part in enumerate(parts) for number in part}
            places = {n: 1 + sum(map(len, parts[: position[n]])) if len(parts) > 1 else 0 for n in group}
            points = {n: Fraction(steps[0].scores[n], steps[0].unit) if steps else Fraction(0) for n in group}
            shown = {number: column.values[number] for number in group}
            as_places += _out_of_order(position, shown, [n for n in group if shown[n] != places[n]])
            if len(parts) == 1 and shown == points:
                continue  # points scored in a group that they do not decide
            unusual = [n for n in group if shown[n] != (points[n] if len(parts) > 1 else 0)]
            as_points += _out_of_order(position, {number: -value for number, value in shown.items()}, unusual)
    return min(as_places, as_points, key=len)


def _out_of_order(position: dict[int, int], shown: dict[int, Fraction], unusual: list[int]) -> list[int]:
    """The fewest members to blame, starting with those whose number is not the usual one."""
    if not unusual:
        return []
    blamed: list[int] = []
    left = list(position)
    rank = {value: at for at, value in enumerate(sorted(set(shown.values())))}
    while True:
        kinds = Counter((position[number], rank[shown[number]]) for number in left)
        conflicts = {
            own: sum(
                count
                for other, count in kinds.items()
                if _sign(own[0] - other[0]) != _sign(own[1] - other[1])
            )
            for own in kinds
        }
        worst = max(
            left, key=lambda number: (conflicts[position[number], rank[shown[number]]], number in unusual)
        )
        if not conflicts[position[worst], rank[shown[worst]]]:
            return blamed
        if len(blamed) > _SAMPLE:
            return list(position)
        blamed.append(worst)
        left.remove(worst)


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)
