"""The tables of places: the best and worst for each own result, their chances, or with a result changed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil

from tiewise.analysis.whatif.answer import (
    RESULTS,
    Chance,
    Chances,
    End,
    Extreme,
    Odds,
    WhatIf,
)
from tiewise.model.games import Game
from tiewise.model.results import SIGNS, Outcome
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Column,
    Holds,
    Paragraph,
    Row,
    Section,
    Table,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.whatif.target import LEAST_PRINTED, MOST_PRINTED
from tiewise.rules.ranking import Span
from tiewise.wording import Message

_OWN_RESULTS = {Outcome.WIN: "own.win", Outcome.DRAW: "own.draw", Outcome.LOSS: "own.loss"}
_MOST_CHART_ROWS = 9
# Places that are rarer than this at either end are put with their neighbours.
_TAIL = 0.01


def places_section(whatif: WhatIf) -> Section | None:
    """The places that the open games can give, and how likely each is. None if there is nothing to show."""
    game, (highest, lowest) = whatif.own_game, whatif.bounds
    blocks: list[Block] = [_best_and_worst_table(whatif)] if game else []
    if whatif.chances and highest < lowest:
        bounds = {case.own: Span(case.best.bound, case.worst.bound) for case in whatif.cases}
        blocks.append(_chart(whatif.chances.by_result, bounds))
        blocks.append(Paragraph(_how_estimated(whatif, whatif.chances), Tone.NOTE))
    title = whatif.standings.tournament.name_of(game) if game else Message("whatif.spread")
    return Section(title, blocks) if blocks else None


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
            rows.append(
                Row(cells(Message(_OWN_RESULTS[own]), _place(best, End.BEST), _place(worst, End.WORST)))
            )
    return Table(columns, rows)


def _place(extreme: Extreme, end: End) -> Text:
    if extreme.exact:
        return extreme.place
    return Message("whatif.or_higher" if end is End.BEST else "whatif.or_lower", place=extreme.place)


def _chart(by_result: Sequence[Chance], bounds: Mapping[Outcome | None, Span]) -> Table:
    """The chance of each band of places, as a column of bars for each own result.

    The `bounds` are what is proven, so that a dash means impossible and never merely unseen.
    """
    columns = [column("column.place")]
    columns += [
        Column(Message(_OWN_RESULTS[each.own] if each.own else "column.chance"), Holds.BAR)
        for each in by_result
    ]
    best = min(each.first for each in bounds.values())
    worst = max(each.last for each in bounds.values())
    rows = []
    for band in _bands(by_result, best, worst):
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
    if not LEAST_PRINTED <= p <= MOST_PRINTED:
        return "<1%" if p < LEAST_PRINTED else ">99%"
    return f"{round(100 * p)}%"


def _bands(by_result: Sequence[Chance], best: int, worst: int) -> list[Span]:
    """Divide the places into the chart's rows: equal over the usual ones, and wider at the two ends."""
    usual = []
    for chance in by_result:
        for (place, p), up_to_here in zip(
            chance.places.items(), accumulate(chance.places.values()), strict=True
        ):
            if up_to_here > _TAIL and up_to_here - p < 1 - _TAIL:
                usual.append(place)
    width = ceil((max(usual) - min(usual) + 1) / _MOST_CHART_ROWS)
    starts = [best, *range(min(usual) + width, max(usual) + 1, width)]
    return [
        Span(first, following - 1) for first, following in zip(starts, [*starts[1:], worst + 1], strict=True)
    ]


def _how_estimated(whatif: WhatIf, chances: Chances) -> list[Message]:
    lines = [Message("chance.by_rating" if chances.odds is Odds.RATING else "chance.equal")]
    if chances.unrated:
        lines.append(Message("chance.unrated", count=chances.unrated))
    if whatif.standings.tournament.match_format:
        lines.append(Message("chance.boards"))
    return [
        *lines,
        Message("chance.sampled", count=chances.samples) if chances.samples else Message("chance.counted"),
    ]


def _other_results_table(whatif: WhatIf) -> Table:
    standings, tournament = whatif.standings, whatif.standings.tournament
    places: dict[Game, dict[Outcome, str]] = {}
    for other in whatif.other_results:
        places.setdefault(other.game, {})[other.own] = other.places.label
    columns = [column("column.round"), column("column.opponent", Holds.NAME)]
    columns += [Column(SIGNS[own]) for own in RESULTS]
    played = Cell(standings.row(whatif.number).places, decided=True)
    rows = []
    for game, by_outcome in places.items():
        opponent = game.black if game.white == whatif.number else game.white
        name = Cell(tournament.by_number[opponent], player=opponent)
        otherwise = played if len(by_outcome) < len(RESULTS) else None
        rows.append(Row(cells(game.round, name, *(by_outcome.get(own, otherwise) for own in RESULTS))))
    return Table(columns, rows)
