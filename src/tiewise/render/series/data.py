"""A series as JSON, as CSV and as a workbook. Scripts depend on the keys: add, but never rename or remove."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tiewise.analysis.combined.series import Series, SeriesRow, StageResult
from tiewise.render.media.blocks import Block, Paragraph, Text, Tone
from tiewise.render.media.json import SCHEMA, Data, notices_data
from tiewise.render.prizes.data import award_data
from tiewise.render.prizes.document import table_to_sign, unawarded_lines, undecided_lines
from tiewise.render.prizes.reasons import Reasons
from tiewise.render.series.document import (
    comparer_of,
    rule_lines,
    series_premises,
    series_table,
    series_top_blocks,
    similar_line,
    stages_line,
    tie_lines,
    title_of,
)
from tiewise.render.series.working import adjustment_line, decided_by
from tiewise.render.standings.data import settings_data
from tiewise.wording import Message


def series_data(series: Series) -> Data:
    reasons = [Reasons(each, comparer_of(series, each)) for each in series.prizes]
    stages = [
        {**settings_data(stage), "tiebreaks": stage.tiebreaks, "weight": weight}
        for stage, weight in zip(series.stages, series.weights, strict=True)
    ]
    return {
        "schema": SCHEMA,
        "name": series.name,
        "category": series.category,
        "premises": series_premises(series),
        "stages": stages,
        "series": _rows_data(series, series.rows),
        "categories": {name: _rows_data(series, rows) for name, rows in series.categories.items()},
        "prizes": [award_data(each, award) for each in reasons for award in each.prizes.prizes],
        "similar": series.similar,
        "notices": notices_data(series.notices),
    }


def series_csv_rows(series: Series) -> Iterator[Sequence[Text]]:
    """A row for each player. `dropped` has the numbers of the stages that do not count."""
    stages = [f"stage_{number}" for number in range(1, len(series.stages) + 1)]
    yield ["place", "last_place", "name", "points", *stages, "adjustment", "dropped", "decided_by"]
    for at, row in enumerate(series.rows):
        values = [each.value if each else None for each in row.stages]
        dropped = " ".join(
            str(number) for number, each in enumerate(row.stages, 1) if each and not each.counted
        )
        yield [
            row.place,
            row.last_place,
            row.name,
            row.points,
            *values,
            row.adjustment,
            dropped,
            decided_by(series, series.rows, at),
        ]


def series_remarks(series: Series) -> list[Message]:
    """The lines that are said beside a table that has no room for them."""
    similar = [similar_line(one, other) for one, other in series.similar_players]
    return [*rule_lines(series), stages_line(series), *series.notices, *similar]


def series_sheets(series: Series) -> Iterator[tuple[Text, list[Block]]]:
    """The sheets of the workbook: the table, each category, and the prizes."""
    title = Paragraph(title_of(series), Tone.TITLE)
    tables = {} if series.category else series.categories
    for name, rows in [(None, series.rows), *tables.items()]:
        notes = [
            *(adjustment_line(row) for row in rows if row.adjustment),
            *tie_lines(series, rows),
            *series_remarks(series),
        ]
        heading = [title, *([Paragraph(name, Tone.SUBTITLE)] if name else []), *series_top_blocks(series)]
        yield (
            name or Message("sheet.series"),
            [*heading, series_table(series, rows), *(Paragraph(each, Tone.NOTE) for each in notes)],
        )
    for prizes in [] if series.category else series.prizes:
        reasons = Reasons(prizes, comparer_of(series, prizes))
        notes = [*undecided_lines(reasons), *unawarded_lines(reasons), *prizes.notices]
        yield (
            Message("sheet.prizes"),
            [title, table_to_sign(reasons), *(Paragraph(each, Tone.NOTE) for each in notes)],
        )


def _rows_data(series: Series, rows: Sequence[SeriesRow]) -> list[Data]:
    return [
        {
            "place": row.place,
            "last_place": row.last_place,
            "number": row.number,
            "name": row.name,
            "points": row.points,
            "stages": [each and _stage_data(each) for each in row.stages],
            "adjustment": row.adjustment,
            "decided_by": decided_by(series, rows, at),
        }
        for at, row in enumerate(rows)
    ]


def _stage_data(result: StageResult) -> Data:
    return {
        "value": result.value,
        "counted": result.counted,
        "place": result.place,
        "last_place": result.last_place,
        "points": result.points,
    }
