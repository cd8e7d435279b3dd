"""A what-if answer in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from math import ceil

from tiewise.analysis.whatif.answer import (
    RESULTS,
    Chance,
    Chances,
    End,
    Extreme,
    NeedStatus,
    Odds,
    Scenario,
    WhatIf,
    in_full,
)
from tiewise.model.games import Game, GameResult
from tiewise.model.notices import NoticeKind, Severity
from tiewise.model.results import SIGNS, Outcome
from tiewise.model.tournament import Tournament
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Column,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    Table,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.standings.document import moves_table
from tiewise.render.standings.heading import heading, list_line, settings_lines
from tiewise.render.whatif.target import demand_in_words, need_in_words, percent, verdict_of
from tiewise.rules.ranking import Span
from tiewise.wording import Message

GAMES_SHOWN = 6


def whatif_document(whatif: WhatIf) -> list[Block]:
    return [*whatif_answer(whatif), *whatif_details(whatif)]


def in_brief(whatif: WhatIf) -> list[Message]:
    """The answer in a line or two, for a page to keep in view."""
    if whatif.target and whatif.standings.open_games:
        return [verdict_of(whatif, need) for need in whatif.needs]
    return [_lead(whatif)]


def whatif_answer(whatif: WhatIf) -> list[Block]:
    standings = whatif.standings
    blocks: list[Block] = [Paragraph(_lead(whatif), Tone.LEAD)]
    if standings.category:
        blocks.append(Paragraph(Message("whatif.in_category", category=standings.category)))
    if standings.settings.list_is_assumed:
        blocks.append(Paragraph(list_line(standings), Tone.CAUTION))
    for notice in whatif.notices:
        if notice.kind is NoticeKind.PROVISIONAL or notice.severity is Severity.CAUTION:
            blocks.append(Paragraph(notice, Tone.NOTE if notice.severity is Severity.INFO else Tone.CAUTION))
    if whatif.target:
        title = Message("whatif.target" if whatif.target > 1 else "whatif.target_first", target=whatif.target)
        blocks.append(Section(title, list(_target_blocks(whatif))))
    if whatif.other_results:
        keys = (
            ["whatif.same_pairings", "whatif.narrowest"]
            if standings.tournament.match_format
            else ["whatif.same_pairings"]
        )
        note = Paragraph(list(map(Message, keys)), Tone.NOTE)
        blocks.append(Section(Message("whatif.one_result"), [_other_results_table(whatif), note]))
    if standings.open_games and (places := list(_places_blocks(whatif))):
        game = whatif.own_game
        blocks.append(
            Section(standings.tournament.name_of(game) if game else Message("whatif.spread"), places)
        )
    return blocks


def whatif_details(whatif: WhatIf, *, folded: bool = False) -> list[Block]:
    standings, tournament = whatif.standings, whatif.standings.tournament
    blocks: list[Block] = []
    if whatif.results:
        effect: Block = Paragraph(Message("whatif.nobody_moves"))
        if whatif.moves:
            effect = moves_table(standings, whatif.moves, Message("column.before"), Message("column.after"))
        assumed = [Items(_results(tournament, whatif.results)), effect]
        blocks.append(Section(Message("whatif.assumed"), assumed, important=not folded))
    if hopes := list(_hopes(whatif))[:GAMES_SHOWN]:
        blocks.append(Section(Message("whatif.hopes"), [Items(hopes)]))
    if standings.open_games:
        blocks.append(Section(Message("whatif.values"), _values_blocks(whatif), important=not folded))
        blocks.append(_witness(whatif, Message("whatif.best_if", place=whatif.best), whatif.best_if))
        blocks.append(_witness(whatif, Message("whatif.worst_if", place=whatif.worst), whatif.worst_if))
    remarks = [
        each
        for each in whatif.notices
        if each.severity is Severity.INFO and each.kind is not NoticeKind.PROVISIONAL
    ]
    basis: list[Block] = [
        Paragraph(heading(standings)),
        Items(settings_lines(standings)),
        Items(remarks, Tone.NOTE),
    ]
    return [*blocks, Section(Message("explain.basis"), basis, important=not folded)]


def _lead(whatif: WhatIf) -> Message:
    standings = whatif.standings
    name, best, worst = standings.tournament.by_number[whatif.number], whatif.best, whatif.worst
    if not whatif.exact:
        high, low = whatif.bounds
        return Message("whatif.inexact", name=name, best=best, worst=worst, high=high, low=low)
    if standings.open_games:
        return Message("whatif.fixed" if best == worst else "whatif.range", name=name, best=best, worst=worst)
    place = standings.row(whatif.number).places
    if not whatif.results:
        return Message("whatif.finished", name=name, place=place)
    if whatif.place_before and whatif.place_before != Span(best, worst):
        return Message("whatif.instead", name=name, place=place, before=whatif.place_before.label)
    return Message("whatif.entered", name=name, place=place)


def _target_blocks(whatif: WhatIf) -> Iterator[Block]:
    statuses = {need.status for need in whatif.needs}
    is_over = not whatif.standings.open_games
    if statuses == {NeedStatus.CERTAIN}:
        yield Paragraph(Message("target.reached" if is_over else "target.certain"))
    elif statuses == {NeedStatus.IMPOSSIBLE}:
        yield Paragraph(Message("target.missed" if is_over else "target.impossible"))
    else:
        for need in whatif.needs:
            yield from need_in_words(whatif, need).blocks()
        if whatif.own_game and whatif.chances and whatif.chances.p:
            yield Paragraph(Message("chance.overall", chance=percent(whatif.chances.p)))


def _places_blocks(whatif: WhatIf) -> Iterator[Block]:
    if whatif.own_game:
        columns = [
            column("column.own_result", Holds.NAME),
            column("column.best", Holds.VALUE),
            column("column.worst", Holds.VALUE),
        ]
        rows = [
            Row(
                cells(
                    Message(OWN_RESULTS[case.own]), _place(case.best, End.BEST), _place(case.worst, End.WORST)
                )
            )
            for case in whatif.cases
            if case.own
        ]
        yield Table(columns, rows)
    if whatif.chances and whatif.bounds[0] < whatif.bounds[1]:
        reach = {case.own: Span(case.best.bound, case.worst.bound) for case in whatif.cases}
        yield places_chart(whatif.chances.by_result, reach)
        yield Paragraph(_how_estimated(whatif, whatif.chances), Tone.NOTE)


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


def _place(extreme: Extreme, end: End) -> Text:
    if extreme.exact:
        return extreme.place
    return Message("whatif.or_higher" if end is End.BEST else "whatif.or_lower", place=extreme.place)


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


def _hopes(whatif: WhatIf) -> Iterator[Message]:
    for game, wanted in whatif.hopes:
        options = whatif.options[game]
        allowed = frozenset(result for result in options if in_full(result).white in wanted)
        if whatif.number not in (game.white, game.black) and len(allowed) < len(options):
            yield demand_in_words(whatif, game, allowed)


def _values_blocks(whatif: WhatIf) -> list[Block]:
    tournament = whatif.standings.tournament
    columns = [column("column.tiebreak", Holds.NAME), column("column.least"), column("column.most")]
    rows = [Row(cells(each.tiebreak, each.least, each.most)) for each in whatif.ranges]
    levers = [
        Message(
            "whatif.lever",
            game=tournament.name_of(game),
            helper=tournament.by_number[helper],
            tiebreaks=tiebreaks,
        )
        for game, helper, tiebreaks in whatif.levers
    ]
    opening = Paragraph(Message("whatif.levers" if levers else "whatif.no_levers"))
    return [Table(columns, rows), opening, Items(levers)]


def _witness(whatif: WhatIf, title: Message, scenario: Scenario) -> Section:
    """Decisive games are listed; all the rest are draws, which makes the list complete."""
    results = {
        game: in_full(scenario[game]) for game in dict.fromkeys([*whatif.games_that_matter, *scenario])
    }
    listed = {game: result for game, result in results.items() if result.white is not Outcome.DRAW}
    blocks: list[Block] = [Items(_results(whatif.standings.tournament, listed))]
    if len(listed) < len(scenario):
        blocks.append(Paragraph(Message("whatif.rest_drawn" if listed else "whatif.all_drawn")))
    return Section(title, blocks, important=False)


def _results(tournament: Tournament, results: Mapping[Game, GameResult]) -> list[Message]:
    return [
        Message("game.result", game=tournament.name_of(game), result=result)
        for game, result in results.items()
    ]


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
