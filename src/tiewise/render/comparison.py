"""Two participants side by side."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.explain import Explanation
from tiewise.analysis.standings import Standings
from tiewise.render.document import Block, Cell, Column, Holds, Row, Section, SideBySide, Table, cells
from tiewise.render.table import points_title, shown_value
from tiewise.render.working import glossary_term, working
from tiewise.rules.points import POINTS
from tiewise.wording import Message


def side_by_side(one: Explanation, other: Explanation) -> Iterator[Block]:
    standings = one.standings
    split = standings.separation(one.number, other.number)
    deciding = standings.key_of(split) if split else None
    yield _values_table(standings, one.number, other.number, deciding)
    for key, ours, theirs in zip(standings.columns, one.tiebreaks, other.tiebreaks, strict=True):
        blocks: list[Block]
        if ours.tiebreak.orders_groups and ours.split is theirs.split:
            blocks = working(ours)  # one table has them both
        else:
            both = [
                Section(each.participant, working(each), shown_value(each.tiebreak, each.value) or "")
                for each in (ours, theirs)
            ]
            blocks = [SideBySide(both)]
        decides = key == deciding
        yield Section(
            ours.tiebreak,
            blocks,
            status=Message("status.decides") if decides else "",
            important=decides,
            term=glossary_term(ours.tiebreak),
        )


def _values_table(standings: Standings, one: int, other: int, deciding: str | None) -> Table:
    both = [standings.row(one), standings.row(other)]
    best = min(row.place for row in both)
    equal = _equal_on(standings, one, other)
    rows = []
    for key, tiebreak in zip(standings.keys, standings.order, strict=True):
        status = "status.not_needed"
        if key == deciding:
            status = "status.decides"
        elif key in equal:
            status = "status.no_decision" if tiebreak.orders_groups else "status.equal"
        values = [
            Cell(
                shown_value(tiebreak, row.values.get(key, row.points)),
                decided=key == deciding and row.place == best,
            )
            for row in both
        ]
        rows.append(
            Row(cells(points_title(standings) if tiebreak == POINTS else tiebreak, *values, Message(status)))
        )
    names = [Column(standings.tournament.by_number[row.number], Holds.VALUE) for row in both]
    return Table([Column("", Holds.NAME), *names, Column("", Holds.TEXT)], rows)


def _equal_on(standings: Standings, one: int, other: int) -> set[str]:
    """The keys of the steps that were applied to both and left them together."""
    return {
        standings.key_of(split)
        for split in standings.splits_of[one]
        if any(one in part and other in part for part in split.parts)
    }
