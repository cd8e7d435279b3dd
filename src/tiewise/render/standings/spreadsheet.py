"""TODO"""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.standings import Standings
from tiewise.render.media.blocks import (
    Block,
    Column,
    Holds,
    Paragraph,
    Row,
    Table,
    Text,
    cells,
    column,
)
from tiewise.render.standings.data import standings_rows
from tiewise.render.standings.document import place_text, standings_layout
from tiewise.render.standings.heading import heading, settings_lines
from tiewise.wording import Message


def standings_csv_rows(standings: Standings) -> Iterator[list[Text]]:
    """The headings are the JSON keys."""
    first = ["place", "last_place", "number", "name", "points"]
    last = ["decided_by", "overall_place"] if standings.category else ["decided_by"]
    yield [*first, *standings.columns, *last]
    for row in standings_rows(standings):
        yield [*(row[key] for key in first), *row["values"].values(), *(row[key] for key in last)]


def standings_sheets(standings: Standings) -> dict[Message, list[Block]]:
    layout = standings_layout(standings)
    columns = [column("column.place"), column("column.number"), Column(layout.name_title, Holds.NAME)]
    columns += [
        Column(layout.points_title),
        *map(Column, layout.tiebreaks),
        column("column.decided", Holds.TEXT),
    ]
    rows = []
    for line in layout.lines:
        row = line.standing
        decider = line.decider or line.off_board or ""
        place = place_text(row.place, row.last_place)
        rows.append(Row(cells(place, row.number, row.name, row.points, *line.values, decider)))
    for each in layout.unplaced:
        blanks = [""] * len(layout.tiebreaks)
        rows.append(
            Row(cells(None, each.participant.number, each.participant.name, each.points, *blanks, each.why))
        )
    if standings.category:
        columns.append(column("column.overall"))
        overall = [*(line.overall for line in layout.lines), *[None] * len(layout.unplaced)]
        rows = [Row(cells(*row.cells, place)) for row, place in zip(rows, overall, strict=True)]
    basis = [heading(standings), *settings_lines(standings), *standings.notices]
    return {
        Message("sheet.standings"): [Table(columns, rows)],
        Message("sheet.basis"): [Paragraph(line) for line in basis],
    }
