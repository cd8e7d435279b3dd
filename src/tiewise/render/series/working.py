"""Why a player of a series has their total, and their place among those with the same."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tiewise.analysis.combined.sections import short_names
from tiewise.analysis.combined.series import Series, SeriesRow, StageResult
from tiewise.model.awards import SeriesTie
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Holds,
    Items,
    Paragraph,
    Row,
    Table,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.rules.ranking import Span
from tiewise.wording import Message


def player_blocks(series: Series, row: SeriesRow) -> list[Block]:
    """One player's place, how they stand to their neighbours, and what each stage is worth."""
    at = series.rows.index(row)
    above, below = series.rows[max(0, at - 1) : at], series.rows[at + 1 : at + 2]
    lead = [Message("series.place", name=row.name, place=row.places, points=row.points)]
    lead += [
        *(comparison(series, each, row) for each in above),
        *(comparison(series, row, each) for each in below),
    ]
    columns = [
        column("column.stage", Holds.NAME),
        column("column.place"),
        column("column.points"),
        column("column.worth"),
    ]
    rows = [
        Row(
            cells(
                name,
                Span(result.place, result.last_place).label,
                result.points,
                _worth(series, stage, result),
            )
        )
        for stage, (name, result) in enumerate(zip(short_names(series.stages), row.stages, strict=True))
        if result
    ]
    return [
        Paragraph(lead, Tone.LEAD),
        Table(columns, rows),
        Paragraph(_total_lines(row), Tone.TOTAL),
        Items(list(_other_names(series, row)), Tone.NOTE),
    ]


def _total_lines(row: SeriesRow) -> list[Message]:
    """The sum that gives a total, and what is left out of it."""
    played = [each for each in row.stages if each]
    terms = [each.value for each in played if each.counted]
    lines = [Message("total.sum" if terms[1:] else "total.value", terms=terms, value=sum(terms, Fraction(0)))]
    if dropped := [each.value for each in played if not each.counted]:
        lines.append(Message("series.dropped", values=dropped))
    if row.adjustment:
        lines.append(adjustment_line(row))
    return lines


def adjustment_line(row: SeriesRow) -> Message:
    key = "series.adjusted_because" if row.reason else "series.adjusted"
    return Message(key, name=row.name, amount=row.adjustment, reason=row.reason, total=row.points)


def comparison(series: Series, higher: SeriesRow, lower: SeriesRow) -> Message:
    """The sentence that says by what one of two is above the other, or that nothing parts them."""
    names = {"higher": higher.name, "lower": lower.name}
    if higher.points != lower.points:
        return Message("series.by_total", own=higher.points, theirs=lower.points, **names)
    tie = series.separation(higher, lower)
    if tie is None:
        return Message("series.level", **names)
    pairs = enumerate(zip(higher.measure(tie), lower.measure(tie), strict=True))
    position, (own, theirs) = next((at, pair) for at, pair in pairs if pair[0] != pair[1])
    key = f"series.by_{tie}"
    if tie is SeriesTie.PLACES and not position:
        key = "series.by_counted"
    elif tie is SeriesTie.DROPPED and not position and all(each.counted for each in lower.stages if each):
        key = "series.by_only_dropped"
    elif tie is not SeriesTie.PLACES and position:
        key += "_later"
    return Message(key, own=abs(own), theirs=abs(theirs), position=position + 1, **names)


def decided_by(series: Series, rows: Sequence[SeriesRow], at: int) -> str | None:
    """The last thing that it takes to set a row apart from both neighbours: `points`, or a tie-break."""
    row = rows[at]
    if row.place != row.last_place:
        return None
    level = [each for each in rows[max(0, at - 1) : at + 2] if each is not row and each.points == row.points]
    deciding = [series.separation(row, other) for other in level]
    return next((tie for tie in reversed(series.rules.ties) if tie in deciding), "points")


def _worth(series: Series, stage: int, result: StageResult) -> Cell:
    """A stage's value, with the arithmetic if it has any."""
    rules, weight = series.stage_rules[stage], series.weights[stage]
    parts = [result.for_place] if rules.table or rules.rest else []
    parts += [result.points] if rules.adds_game_points else []
    sum_so_far: Text = Message("series.terms", terms=parts or [0])
    if weight != 1:
        sum_so_far = Message(
            "series.weighted_sum" if parts[1:] else "series.weighted", weight=weight, terms=sum_so_far
        )
    if rules.bonus:
        sum_so_far = Message("series.terms", terms=[sum_so_far, rules.bonus])
    has_arithmetic = len(parts) > 1 or weight != 1 or rules.bonus
    text = Message("series.equals", sum=sum_so_far, value=result.value) if has_arithmetic else result.value
    return Cell(text, dropped=not result.counted)


def _other_names(series: Series, row: SeriesRow) -> Iterator[Message]:
    for pair in series.similar:
        if row.name in pair:
            yield Message("series.may_be", name=pair[pair[0] == row.name])
