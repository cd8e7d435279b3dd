"""The spread of places after each own result, as a small chart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil

from tiewise.analysis.whatif.answer import Chance
from tiewise.model.results import Outcome
from tiewise.render.document import Cell, Column, Holds, Row, Table, Text, column
from tiewise.rules.ranking import Span
from tiewise.wording import Message

OWN_RESULTS = {Outcome.WIN: "own.win", Outcome.DRAW: "own.draw", Outcome.LOSS: "own.loss"}
_ROWS = 9
# Places that are rarer than this at either end are put with their neighbours.
_TAIL = 0.01


def places_chart(by_result: Sequence[Chance], reach: Mapping[Outcome | None, Span]) -> Table:
    """`reach` is what is proven, so that a dash means impossible and never merely unseen."""
    columns = [column("column.place")]
    columns += [
        Column(Message(OWN_RESULTS[each.own] if each.own else "column.chance"), Holds.BAR)
        for each in by_result
    ]
    rows = []
    for span in _bands(
        by_result, min(each.first for each in reach.values()), max(each.last for each in reach.values())
    ):
        row = [Cell(span.label)]
        for chance in by_result:
            p = sum(each for place, each in chance.places.items() if span.first <= place <= span.last)
            row.append(Cell(_share(p, span, reach[chance.own]), bar=round(100 * p)))
        rows.append(Row(row))
    return Table(columns, rows)


def _share(p: float, band: Span, reach: Span) -> Text:
    if band.last < reach.first or band.first > reach.last:
        return None
    if band.first <= reach.first and reach.last <= band.last:
        return "100%"
    if not 0.01 <= p <= 0.99:
        return "<1%" if p < 0.01 else ">99%"
    return f"{round(100 * p)}%"


def _bands(by_result: Sequence[Chance], best: int, worst: int) -> list[Span]:
    usual = []
    for chance in by_result:
        shares = zip(chance.places, accumulate(chance.places.values()), strict=True)
        usual += [
            place for place, share in shares if share > _TAIL and share - chance.places[place] < 1 - _TAIL
        ]
    width = ceil((max(usual) - min(usual) + 1) / _ROWS)
    starts = [best, *range(min(usual) + width, max(usual) + 1, width)]
    return [
        Span(first, following - 1) for first, following in zip(starts, [*starts[1:], worst + 1], strict=True)
    ]
