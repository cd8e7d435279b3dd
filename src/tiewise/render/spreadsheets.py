"""Rows as CSV, and the standings as a spreadsheet has them."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from tiewise.analysis.standings import Standings
from tiewise.render.data import plain_number, standings_rows
from tiewise.render.document import Block, Column, Holds, Paragraph, Row, Table, Text, cells, column, sentence
from tiewise.render.standings import heading, settings_lines
from tiewise.render.table import place_text, standings_layout
from tiewise.wording import Message

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_bytes(rows: Iterable[Sequence[Text]], lang: str, *, for_excel: bool) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_csv_cell(cell, lang) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig" if for_excel and not text.getvalue().isascii() else "utf-8")


def _csv_cell(cell: Text, lang: str) -> object:
    """A spreadsheet would run a name such as "=cmd|…"; an apostrophe keeps it text."""
    if cell is None or isinstance(cell, int | Fraction):
        return cell if cell is None else plain_number(Fraction(cell))
    text = sentence(cell, lang)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def document_rows(blocks: Iterable[Block]) -> Iterator[list[Text]]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield [block.text]
        elif isinstance(block, Table):
            yield [each.title for each in block.columns]
            yield from ([_as_printed(cell.text) for cell in row.cells] for row in block.rows)


def _as_printed(text: Text) -> Text:
    return round(text, 3) if isinstance(text, Fraction) else text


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
