"""The standings for a spreadsheet: as the rows of a CSV, and as the sheets of a workbook."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.standings import Standings
from tiewise.render.media.blocks import (
    Block,
    FilledColumn,
    Holds,
    Paragraph,
    Table,
    TableColumn,
    Text,
    column,
    table_of,
)
from tiewise.render.standings.data import standings_rows
from tiewise.render.standings.document import place_text, standings_layout
from tiewise.render.standings.heading import heading, settings_lines, top_blocks
from tiewise.wording import Message


def standings_csv_rows(standings: Standings) -> Iterator[list[Text]]:
    """A row for each participant, under headings that are the JSON keys."""
    first = ["place", "last_place", "number", "name", "points"]
    last = ["decided_by", "overall_place"] if standings.category else ["decided_by"]
    yield [*first, *standings.columns, *last]
    for row in standings_rows(standings):
        yield [*(row[key] for key in first), *row["values"].values(), *(row[key] for key in last)]


def standings_sheets(standings: Standings) -> dict[Message, list[Block]]:
    """A workbook's two sheets, by name: the table, and what it was computed with."""
    basis = [heading(standings), *settings_lines(standings), *standings.notices]
    return {
        Message("sheet.standings"): [*top_blocks(standings), _table(standings)],
        Message("sheet.basis"): [Paragraph(line) for line in basis],
    }


def _table(standings: Standings) -> Table:
    layout = standings_layout(standings)
    placed, unplaced, participants = layout.placed, layout.unplaced, layout.participants
    dashes = [None] * len(unplaced)
    places = [place_text(row.standing.place, row.standing.last_place) for row in placed]
    deciders = [row.decider or row.other_reason for row in placed]
    columns = [
        FilledColumn(column("column.place"), [*places, *dashes]),
        FilledColumn(column("column.number"), [each.number for each in participants]),
        FilledColumn(TableColumn(layout.name_title, Holds.NAME), [each.name for each in participants]),
        *layout.score_columns(layout.tiebreaks),
        FilledColumn(column("column.decided", Holds.TEXT), [*deciders, *(row.why for row in unplaced)]),
    ]
    if standings.category:
        columns.append(FilledColumn(column("column.overall"), [*(row.overall for row in placed), *dashes]))
    return table_of(columns)
