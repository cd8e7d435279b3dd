"""The sections under the answer: assumed results, hopes, values, the ways to each end, and the basis."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from tiewise.analysis.whatif.answer import (
    Scenario,
    WhatIf,
    in_full,
)
from tiewise.model.games import Game, GameResult
from tiewise.model.notices import NoticeKind, Severity
from tiewise.model.results import Outcome
from tiewise.model.tournament import Tournament
from tiewise.render.media.blocks import (
    Block,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    Table,
    Tone,
    cells,
    column,
)
from tiewise.render.standings.document import moves_table
from tiewise.render.standings.heading import heading, settings_lines
from tiewise.render.whatif.demands import demand_in_words
from tiewise.wording import Message

# How many of the games that matter are named.
GAMES_SHOWN = 6


def whatif_details(whatif: WhatIf, *, folded: bool = False) -> list[Block]:
    """The sections in order. With `folded`, as on the web page, only the hopes are marked as important."""
    blocks: list[Block] = []
    if whatif.results:
        blocks.append(Section(Message("whatif.assumed"), _assumed_blocks(whatif), important=not folded))
    if hopes := list(_hopes(whatif))[:GAMES_SHOWN]:
        blocks.append(Section(Message("whatif.hopes"), [Items(hopes)]))
    if whatif.standings.open_games:
        blocks.append(Section(Message("whatif.values"), _values_blocks(whatif), important=not folded))
        blocks.append(_one_way(whatif, Message("whatif.best_if", place=whatif.best), whatif.best_if))
        blocks.append(_one_way(whatif, Message("whatif.worst_if", place=whatif.worst), whatif.worst_if))
    blocks.append(Section(Message("explain.basis"), _basis_blocks(whatif), important=not folded))
    return blocks


def _assumed_blocks(whatif: WhatIf) -> list[Block]:
    standings = whatif.standings
    effect: Block = Paragraph(Message("whatif.nobody_moves"))
    if whatif.moves:
        effect = moves_table(standings, whatif.moves, Message("column.before"), Message("column.after"))
    return [Items(_results(standings.tournament, whatif.results)), effect]


def _hopes(whatif: WhatIf) -> Iterator[Message]:
    """A line for each game of others in which some results are better than the rest."""
    for game, wanted in whatif.hopes:
        options = whatif.options[game]
        allowed = frozenset(result for result in options if in_full(result).white in wanted)
        if whatif.number not in (game.white, game.black) and len(allowed) < len(options):
            yield demand_in_words(whatif, game, allowed)


def _values_blocks(whatif: WhatIf) -> list[Block]:
    """The range of each value, and the games of others that move them."""
    tournament = whatif.standings.tournament
    columns = [column("column.tiebreak", Holds.NAME), column("column.least"), column("column.most")]
    rows = [Row(cells(each.tiebreak, each.least, each.most)) for each in whatif.ranges]
    games = [
        Message(
            "whatif.lever",
            game=tournament.name_of(game),
            helper=tournament.by_number[hope_for],
            tiebreaks=tiebreaks,
        )
        for game, hope_for, tiebreaks in whatif.tiebreak_games
    ]
    opening = Paragraph(Message("whatif.levers" if games else "whatif.no_levers"))
    return [Table(columns, rows), opening, Items(games)]


def _one_way(whatif: WhatIf, title: Message, scenario: Scenario) -> Section:
    """A scenario, by its decisive games. All the rest are draws, which makes the list complete."""
    results = {
        game: in_full(scenario[game]) for game in dict.fromkeys([*whatif.games_that_matter, *scenario])
    }
    listed = {game: result for game, result in results.items() if result.white is not Outcome.DRAW}
    blocks: list[Block] = [Items(_results(whatif.standings.tournament, listed))]
    if len(listed) < len(scenario):
        blocks.append(Paragraph(Message("whatif.rest_drawn" if listed else "whatif.all_drawn")))
    return Section(title, blocks, important=False)


def _basis_blocks(whatif: WhatIf) -> list[Block]:
    """The event, its settings, and the notices that are not among the cautions at the top."""
    remarks = [
        each
        for each in whatif.notices
        if each.severity is Severity.INFO and each.kind is not NoticeKind.PROVISIONAL
    ]
    standings = whatif.standings
    return [Paragraph(heading(standings)), Items(settings_lines(standings)), Items(remarks, Tone.NOTE)]


def _results(tournament: Tournament, results: Mapping[Game, GameResult]) -> list[Message]:
    return [
        Message("game.result", game=tournament.name_of(game), result=result)
        for game, result in results.items()
    ]
