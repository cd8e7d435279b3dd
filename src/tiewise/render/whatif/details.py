"""The sections under the answer: assumed results, conditions, values, the ways to each end, and the basis."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.answer import Scenario, TieBreakGame, WhatIf, in_full, outcome_for
from tiewise.model.games import Game, GameResult
from tiewise.model.notices import Notice, NoticeKind, infos_among, without
from tiewise.model.results import Outcome
from tiewise.model.tournament import Tournament
from tiewise.render.media.blocks import Block, Holds, Items, Paragraph, Row, Section, Table, cells, column
from tiewise.render.standings.basis import basis_section, caution_blocks
from tiewise.render.standings.document import moves_table
from tiewise.render.whatif.phrases import demand_in_words
from tiewise.render.whatif.target import conditions_section
from tiewise.wording import Message


def whatif_details(whatif: WhatIf) -> list[Block]:
    """The sections in order. None is important, but a short text says which results are assumed."""
    blocks: list[Block] = []
    if whatif.results:
        results = _results(whatif.standings.tournament, whatif.results)
        gist = [Paragraph(Message("whatif.assumed_results", results=results))]
        blocks.append(Section(Message("whatif.assumed"), _assumed_blocks(whatif), important=False, gist=gist))
    blocks.append(conditions_section(whatif))
    if whatif.standings.open_games:
        blocks.append(Section(Message("whatif.values"), _values_blocks(whatif), important=False))
        blocks.append(_one_way(whatif, Message("whatif.best_if", place=whatif.best), whatif.best_if))
        blocks.append(_one_way(whatif, Message("whatif.worst_if", place=whatif.worst), whatif.worst_if))
    return [*blocks, basis_section(whatif.standings, remarks_among(whatif.notices))]


def notes_beside(standings: Standings, notices: Sequence[Notice]) -> list[Block]:
    """What changes the meaning of an answer about open games."""
    provisional = [each for each in infos_among(notices) if each.kind is NoticeKind.PROVISIONAL]
    return [*map(Paragraph, provisional), *caution_blocks(standings, notices)]


def ending_of_a_tie(standings: Standings, numbers: Sequence[int]) -> list[Message]:
    """What becomes of a shared place once the games are over: its published order, or how it is to end."""
    if not all(map(standings.published.shows_published_place, numbers)):
        return [standings.ranked.ending_in_words(numbers[0])]
    people, places = standings.tournament.by_number, standings.published.places
    ordered = sorted(numbers, key=places.__getitem__)
    placed = [Message("whatif.placed", name=people[number], place=places[number]) for number in ordered]
    return [Message("whatif.as_published", places=placed)]


def remarks_among(notices: Sequence[Notice]) -> list[Notice]:
    """The notices that `notes_beside` leaves for the basis."""
    return infos_among(without(notices, NoticeKind.PROVISIONAL))


def _assumed_blocks(whatif: WhatIf) -> list[Block]:
    standings = whatif.standings
    effect: Block = Paragraph(Message("whatif.nobody_moves"))
    if whatif.moves:
        effect = moves_table(standings, whatif.moves)
    return [Items(_results(standings.tournament, whatif.results)), effect]


def _values_blocks(whatif: WhatIf) -> list[Block]:
    """The range of each value, and the games of others that move them."""
    columns = [column("column.tiebreak", Holds.NAME), column("column.least"), column("column.most")]
    rows = [Row(cells(each.tiebreak, each.least, each.most)) for each in whatif.ranges]
    games = [_game_for_values(whatif, each) for each in whatif.tiebreak_games]
    opening = Paragraph(Message("whatif.levers" if games else "whatif.no_levers"))
    return [Table(columns, rows), opening, Items(games)]


def _game_for_values(whatif: WhatIf, moving: TieBreakGame) -> Message:
    """A game with the values that it moves, and the result that is good for them.

    That is left unsaid where the place has its own advice, as what helps a value may cost the place.
    """
    game = moving.game
    if not (whatif.target or any(hope.game == game for hope in whatif.hopes)):
        wins = [
            each for each in whatif.options[game] if outcome_for(moving.hope_for, game, each) is Outcome.WIN
        ]
        return Message(
            "whatif.lever_result", result=demand_in_words(whatif, game, wins), tiebreaks=moving.tiebreaks
        )
    return Message("whatif.lever", game=whatif.standings.tournament.name_of(game), tiebreaks=moving.tiebreaks)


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


def _results(tournament: Tournament, results: Mapping[Game, GameResult]) -> list[Message]:
    return [
        Message("game.result", game=tournament.name_of(game), result=result)
        for game, result in results.items()
    ]
