"""The table of a series, with its ties, the chart of its leaders, its categories and its prizes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise

from tiewise.analysis.combined.people import Player
from tiewise.analysis.combined.sections import short_names
from tiewise.analysis.combined.series import Series, SeriesRow
from tiewise.analysis.prizes.prize_list import PrizeList
from tiewise.model.awards import SeriesRules
from tiewise.model.notices import Severity
from tiewise.model.regulations import Premise
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Chart,
    FilledColumn,
    Holds,
    Items,
    Paragraph,
    Section,
    Table,
    TableColumn,
    Tone,
    column,
    table_of,
    the_rest,
)
from tiewise.render.prizes.document import prizes_body, sharing_section
from tiewise.render.prizes.reasons import Compare
from tiewise.render.series.working import adjustment_line, comparison
from tiewise.render.standings.document import name_title, place_text
from tiewise.render.standings.heading import heading
from tiewise.render.standings.premises import premise_lines, premises_of
from tiewise.wording import Message

_LEADERS = 5
# So many ties are in view. The others are folded away.
_TIES_IN_VIEW = 8


def series_document(series: Series, title_tone: Tone = Tone.LEAD) -> list[Block]:
    return [
        Paragraph(title_of(series), title_tone),
        *series_top_blocks(series),
        *series_body(series),
        _similar_section(series),
    ]


def series_page(series: Series) -> list[Block]:
    """The document of a series as a page of its own, to publish."""
    return series_document(series, Tone.TITLE)


def series_body(series: Series) -> list[Block]:
    """All but the title and the near names, for which the web page has its own."""
    blocks: list[Block] = [
        *(
            Paragraph(each, Tone.CAUTION if each.severity is Severity.CAUTION else Tone.NOTE)
            for each in series.notices
        ),
        *_table_and_ties(series, series.rows),
        Paragraph([*rule_lines(series), stages_line(series)], Tone.NOTE),
    ]
    if len(series.stages) > 1:
        blocks.append(Section(Message("series.chart"), [_chart(series)]))
    if not series.category:
        for name, rows in series.categories.items():
            own = _table_and_ties(series, rows) if rows else [Paragraph(Message("page.empty_category"))]
            blocks.append(Section(name, own, value=len(rows), important=False))
        blocks += [_prizes_section(series, each) for each in series.prizes]
    return [
        *blocks,
        Section(Message("explain.basis"), [Items(list(map(heading, series.stages)))], important=False),
    ]


def series_premises(series: Series) -> list[Premise]:
    """What the table rests on, beside its sources."""
    premises = {premise for stage in series.stages for premise in premises_of(stage)}
    return [each for each in Premise if (series.category if each is Premise.CATEGORY else each in premises)]


def series_top_lines(series: Series) -> list[Message]:
    return premise_lines(series_premises(series), series.category)


def series_top_blocks(series: Series) -> list[Block]:
    lines = series_top_lines(series)
    return [Paragraph(lines, Tone.CAUTION)] if lines else []


def title_of(series: Series) -> Message:
    state = Message("series.after", count=len(series.stages))
    if series.category:
        state = Message("standings.of_category", state=state, category=series.category)
    return Message("standings.named", name=series.name, state=state) if series.name else state


def rule_lines(series: Series) -> Iterator[Message]:
    """What a stage is worth, which ones count, and how ties are broken."""
    rules = series.rules
    yield from _worth_lines(rules)
    for number, own in enumerate(series.stage_rules, 1):
        if own != rules:
            yield Message("series.own_rules", stage=number, lines=list(_worth_lines(own)))
    if any(weight != 1 for weight in series.weights):
        yield Message("series.weights", weights=series.weights)
    if rules.best:
        yield Message("series.best", count=rules.best)
    ties = [Message(f"series.tie_{tie}") for tie in rules.ties]
    yield Message("series.ties", ties=ties) if ties else Message("series.no_ties")
    if recounted := [each.name for each in series.regulations.categories if each.recount]:
        yield Message("series.recounted", names=recounted)


def stages_line(series: Series) -> Message:
    named = [
        Message("series.stage", number=at, name=name) for at, name in enumerate(short_names(series.stages), 1)
    ]
    return Message("series.stages", stages=named)


def series_table(series: Series, rows: Sequence[SeriesRow]) -> Table:
    columns = [
        FilledColumn(column("column.place"), [place_text(row.place, row.last_place) for row in rows]),
        FilledColumn(
            TableColumn(name_title(series.stages[0]), Holds.NAME),
            [Cell(row.name, player=row.number) for row in rows],
        ),
        FilledColumn(column("column.total"), [row.points for row in rows]),
    ]
    for stage in range(len(series.stages)):
        results = (row.stages[stage] for row in rows)
        values = [Cell(round(each.value, 2), dropped=not each.counted) if each else None for each in results]
        columns.append(FilledColumn(TableColumn(stage + 1), values))
    return table_of(columns)


def tie_lines(series: Series, rows: Sequence[SeriesRow]) -> list[Message]:
    """For each two neighbours with the same total, what parted them. A shared place shows in the table."""
    level = (
        pair for pair in pairwise(rows) if pair[0].points == pair[1].points and pair[0].place != pair[1].place
    )
    return [comparison(series, higher, lower) for higher, lower in level]


def _similar_section(series: Series) -> Section:
    lines = [similar_line(one, other) for one, other in series.similar_players]
    blocks: list[Block] = [Items(lines), Paragraph(Message("series.how_to_join"), Tone.NOTE)]
    return Section(Message("series.similar_names"), blocks if lines else [])


def similar_line(one: Player, other: Player) -> Message:
    return Message("series.pair", both=[_with_stages(one), _with_stages(other)])


def _with_stages(player: Player) -> Message:
    stage, number = player.first_entry
    return Message(
        "series.namesake" if player.has_a_namesake else "series.in_stages",
        name=player.name,
        stages=[at + 1 for at in sorted(player.stages)],
        stage=stage + 1,
        number=number,
        reference=player.reference,
    )


def comparer_of(series: Series, prizes: PrizeList) -> Compare:
    """What says why one winner is above another. A category that is recounted has its own rows."""
    own = [each.name for each in series.regulations.categories if each.recount and each.prizes]
    lists = prizes.standings.categories.by_name
    is_recounted = len(lists) == 1 and next(iter(lists)) in own and not prizes.rules.places
    rows = series.categories[next(iter(lists))] if is_recounted else series.overall
    return partial(_compared, series, {row.number: row for row in rows})


def _compared(series: Series, rows: dict[int, SeriesRow], higher: int, lower: int) -> Message:
    return comparison(series, rows[higher], rows[lower])


def _worth_lines(rules: SeriesRules) -> Iterator[Message]:
    if rules.table or rules.rest:
        yield Message(
            "series.table_and_rest" if rules.rest else "series.table",
            table=list(rules.table) or [rules.rest],
            rest=rules.rest,
        )
        yield Message(f"series.equal_{rules.equal_points}")
    if rules.adds_game_points:
        yield Message("series.game_points_too" if rules.table or rules.rest else "series.game_points")
    if rules.bonus:
        yield Message("series.bonus", bonus=rules.bonus)


def _table_and_ties(series: Series, rows: Sequence[SeriesRow]) -> list[Block]:
    ties = tie_lines(series, rows)
    adjusted = [adjustment_line(row) for row in rows if row.adjustment]
    blocks: list[Block] = [series_table(series, rows), Items([*adjusted, *ties[:_TIES_IN_VIEW]])]
    if others := ties[_TIES_IN_VIEW:]:
        blocks.append(the_rest(Items(others), len(others)))
    return blocks


def _chart(series: Series) -> Chart:
    """The leaders' totals as they stood after each stage."""

    def total_after(row: SeriesRow, count: int) -> Fraction:
        values = sorted((each.value for each in row.stages[:count] if each), reverse=True)
        return sum(values[: series.rules.best], row.adjustment if count == len(row.stages) else Fraction(0))

    leaders = series.rows[:_LEADERS]
    lines = [[total_after(row, count) for count in range(1, len(series.stages) + 1)] for row in leaders]
    return Chart([row.name for row in leaders], lines)


def _prizes_section(series: Series, prizes: PrizeList) -> Section:
    return Section(
        Message("sheet.prizes"), [*prizes_body(prizes, comparer_of(series, prizes)), sharing_section(prizes)]
    )
