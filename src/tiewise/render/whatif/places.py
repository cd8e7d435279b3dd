"""The tables of places: the best and worst for each own result, their chances, or with a result changed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil

from tiewise.analysis.whatif.answer import RESULTS, Chance, Chances, End, Extreme, WhatIf
from tiewise.model.games import Game
from tiewise.model.results import SIGNS, Outcome
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Holds,
    Paragraph,
    Row,
    Section,
    Table,
    TableColumn,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.whatif.phrases import chance_as_figure, method_lines, odds_line, own_result_name
from tiewise.rules.ranking import Span
from tiewise.wording import Message

_MOST_CHART_ROWS = 9
# Places that are rarer than this at either end are put with their neighbours.
_TAIL = 0.01


def own_game_section(whatif: WhatIf, game: Game) -> Section:
    """The best and the worst place after each result of the participant's next game."""
    return Section(whatif.standings.tournament.name_of(game), [_best_and_worst_table(whatif)])


def chart_section(whatif: WhatIf, chances: Chances) -> Section:
    """How likely each place is. Beside the chance of a target it is a detail."""
    bounds = {case.own: Span(case.best.bound, case.worst.bound) for case in whatif.cases}
    notes = method_lines(whatif.standings.tournament, chances.unrated, chances.samples)
    if chances.p in (None, 0, 1):
        notes.insert(0, odds_line(chances.odds))
    blocks: list[Block] = [_chart(chances.by_result, bounds, whatif.target), Paragraph(notes, Tone.NOTE)]
    return Section(Message("whatif.spread"), blocks, important=not whatif.target)


def other_results_section(whatif: WhatIf) -> Section:
    """For a finished event: the place that a win, a draw and a loss in each round would have given."""
    notes = [Message("whatif.same_pairings")]
    if whatif.standings.tournament.match_format:
        notes.append(Message("whatif.narrowest"))
    return Section(Message("whatif.one_result"), [_other_results_table(whatif), Paragraph(notes, Tone.NOTE)])


def _best_and_worst_table(whatif: WhatIf) -> Table:
    columns = [
        column("column.own_result", Holds.NAME),
        column("column.best", Holds.VALUE),
        column("column.worst", Holds.VALUE),
    ]
    rows = []
    for own, best, worst in whatif.cases:
        if own:
            rows.append(Row(cells(own_result_name(own), _place(best, End.BEST), _place(worst, End.WORST))))
    return Table(columns, rows)


def _place(extreme: Extreme, end: End) -> Text:
    if extreme.exact:
        return extreme.place
    return Message("whatif.or_higher" if end is End.BEST else "whatif.or_lower", place=extreme.place)


def _chart(by_result: Sequence[Chance], bounds: Mapping[Outcome | None, Span], target: int | None) -> Table:
    """The chance of each band of places, as a column of bars for each own result.

    The `bounds` are what is proven, so that a dash means impossible and never merely unseen.
    """
    columns = [column("column.place")]
    columns += [
        TableColumn(own_result_name(each.own) if each.own else Message("column.chance"), Holds.BAR)
        for each in by_result
    ]
    best = min(each.first for each in bounds.values())
    worst = max(each.last for each in bounds.values())
    rows = []
    for band in _bands(by_result, Span(best, worst), target):
        row = [Cell(band.label)]
        for chance in by_result:
            p = sum(each for place, each in chance.places.items() if band.first <= place <= band.last)
            row.append(Cell(_percentage(p, band, bounds[chance.own]), bar=round(100 * p)))
        rows.append(Row(row))
    return Table(columns, rows)


def _percentage(p: float, band: Span, bounds: Span) -> Text:
    """The figure beside a bar. Only the bounds can make it nothing, or 100%."""
    if band.last < bounds.first or band.first > bounds.last:
        return None
    if band.first <= bounds.first and bounds.last <= band.last:
        return "100%"
    return chance_as_figure(p)


def _bands(by_result: Sequence[Chance], possible: Span, target: int | None) -> list[Span]:
    """Divide the places into the chart's rows: equal over the usual ones, and wider at the two ends.

    One of them ends at the target, so that the rows down to it add up to its chance.
    """
    usual = []
    for chance in by_result:
        for (place, p), up_to_here in zip(
            chance.places.items(), accumulate(chance.places.values()), strict=True
        ):
            if up_to_here > _TAIL and up_to_here - p < 1 - _TAIL:
                usual.append(place)
    width = ceil((max(usual) - min(usual) + 1) / _MOST_CHART_ROWS)
    edge = target + 1 if target and possible.first <= target < possible.last else None
    in_step = (edge or min(usual)) % width
    inner = {place for place in range(min(usual) + 1, max(usual) + 1) if place % width == in_step}
    starts = sorted({possible.first, *inner, edge or possible.first})
    ends = [*(start - 1 for start in starts[1:]), possible.last]
    return list(map(Span, starts, ends))


def _other_results_table(whatif: WhatIf) -> Table:
    standings, tournament = whatif.standings, whatif.standings.tournament
    places: dict[Game, dict[Outcome, str]] = {}
    for other in whatif.other_results:
        places.setdefault(other.game, {})[other.own] = other.places.label
    columns = [column("column.round"), column("column.opponent", Holds.NAME)]
    columns += [TableColumn(SIGNS[own]) for own in RESULTS]
    played = Cell(standings.row(whatif.number).places, decided=True)
    rows = []
    for game, by_outcome in places.items():
        opponent = game.black if game.white == whatif.number else game.white
        name = Cell(tournament.by_number[opponent], player=opponent)
        otherwise = played if len(by_outcome) < len(RESULTS) else None
        rows.append(Row(cells(game.round, name, *(by_outcome.get(own, otherwise) for own in RESULTS))))
    return Table(columns, rows)
