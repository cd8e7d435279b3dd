"""A what-if answer in words."""

from __future__ import annotations

from collections.abc import Mapping

from tiewise.analysis.whatif.answer import Condition, Extreme, Need, NeedStatus, Scenario, WhatIf
from tiewise.model.games import Game, GameResult
from tiewise.model.notices import NoticeKind, without
from tiewise.model.results import Outcome
from tiewise.model.tournament import Tournament
from tiewise.render.document import (
    Block,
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
from tiewise.render.standings import heading, settings_lines
from tiewise.render.table import moves_table
from tiewise.wording import Message

RESULT_SIGNS = {Outcome.WIN: "1–0", Outcome.DRAW: "½–½", Outcome.LOSS: "0–1"}
GAMES_SHOWN = 6
_OWN_RESULTS = {Outcome.WIN: "own.win", Outcome.DRAW: "own.draw", Outcome.LOSS: "own.loss"}
# As the subject of a sentence.
_OWN_RESULT_IS = {Outcome.WIN: "need.win", Outcome.DRAW: "need.draw", Outcome.LOSS: "need.loss"}
_NEEDS = {
    NeedStatus.CERTAIN: "need.certain",
    NeedStatus.IMPOSSIBLE: "need.impossible",
    NeedStatus.CONDITIONAL: "need.conditional",
    NeedStatus.SHARED: "need.shared",
    NeedStatus.POSSIBLE: "need.possible",
    NeedStatus.UNKNOWN: "need.unknown",
}
_NEEDS_WITHOUT_A_GAME = {
    NeedStatus.CERTAIN: "need.idle_certain",
    NeedStatus.IMPOSSIBLE: "need.idle_impossible",
    NeedStatus.CONDITIONAL: "need.idle_conditional",
    NeedStatus.SHARED: "need.idle_shared",
    NeedStatus.POSSIBLE: "need.idle_possible",
    NeedStatus.UNKNOWN: "need.idle_unknown",
}


def whatif_document(whatif: WhatIf) -> list[Block]:
    return [*whatif_answer(whatif), *whatif_details(whatif)]


def whatif_answer(whatif: WhatIf) -> list[Block]:
    blocks: list[Block] = [Paragraph(_lead(whatif), Tone.LEAD)]
    if category := whatif.standings.category:
        blocks.append(Paragraph(Message("whatif.in_category", category=category)))
    blocks += [
        Paragraph(notice, Tone.NOTE) for notice in whatif.notices if notice.kind is NoticeKind.PROVISIONAL
    ]
    if whatif.target:
        title = Message("whatif.target" if whatif.target > 1 else "whatif.target_first", target=whatif.target)
        blocks.append(Section(title, [Items(_target_lines(whatif))]))
    if whatif.own_game:
        columns = [column("column.own_result", Holds.NAME), column("column.best"), column("column.worst")]
        rows = [
            Row(cells(Message(_OWN_RESULTS[case.own]), _place(case.best), _place(case.worst)))
            for case in whatif.cases
            if case.own
        ]
        blocks.append(Section(whatif.standings.tournament.name_of(whatif.own_game), [Table(columns, rows)]))
    return blocks


def whatif_details(whatif: WhatIf, *, with_games: bool = True) -> list[Block]:
    standings, tournament = whatif.standings, whatif.standings.tournament
    blocks: list[Block] = []
    if whatif.assumed:
        effect: Block = Paragraph(Message("whatif.nobody_moves"))
        if whatif.moves:
            effect = moves_table(standings, whatif.moves, Message("column.before"), Message("column.after"))
        assumed = [Items(_results(tournament, whatif.results)), effect]
        blocks.append(Section(Message("whatif.assumed"), assumed, important=with_games))
    if standings.open_games:
        if with_games and whatif.games_that_matter:
            names = [tournament.name_of(game) for game in whatif.games_that_matter[:GAMES_SHOWN]]
            blocks.append(Section(Message("whatif.games"), [Items(names)]))
        columns = [column("column.tiebreak", Holds.NAME), column("column.least"), column("column.most")]
        rows = [Row(cells(each.tiebreak, each.least, each.most)) for each in whatif.ranges]
        blocks.append(Section(Message("whatif.values"), [Table(columns, rows)]))
        blocks.append(_witness(whatif, Message("whatif.best_if", place=whatif.best), whatif.best_if))
        blocks.append(_witness(whatif, Message("whatif.worst_if", place=whatif.worst), whatif.worst_if))
    basis: list[Block] = [
        Paragraph(heading(standings)),
        Items(settings_lines(standings)),
        Items(without(whatif.notices, NoticeKind.PROVISIONAL), Tone.NOTE),
    ]
    return [*blocks, Section(Message("explain.basis"), basis)]


def need_line(whatif: WhatIf, need: Need) -> Message:
    conditions = [_condition(whatif.standings.tournament, condition) for condition in need.conditions]
    if need.own is None:
        return Message(_NEEDS_WITHOUT_A_GAME[need.status], conditions=conditions)
    return Message(_NEEDS[need.status], own=Message(_OWN_RESULT_IS[need.own]), conditions=conditions)


def _lead(whatif: WhatIf) -> Message:
    name, best, worst = whatif.standings.tournament.by_number[whatif.number], whatif.best, whatif.worst
    if not whatif.exact:
        high, low = whatif.bounds
        return Message("whatif.inexact", name=name, best=best, worst=worst, high=high, low=low)
    if not whatif.standings.open_games:
        return Message("whatif.finished", name=name, span=whatif.standings.row(whatif.number).places)
    return Message("whatif.fixed" if best == worst else "whatif.range", name=name, best=best, worst=worst)


def _place(end: Extreme) -> Text:
    return end.place if end.exact else Message("whatif.found", place=end.place, bound=end.bound)


def _witness(whatif: WhatIf, title: Message, scenario: Scenario) -> Section:
    """Decisive games are listed; all the rest are draws, which makes the list complete."""
    order = dict.fromkeys([*whatif.games_that_matter, *scenario])
    listed = {game: GameResult.for_white(scenario[game]) for game in order if scenario[game] != Outcome.DRAW}
    blocks: list[Block] = [Items(_results(whatif.standings.tournament, listed))]
    if len(listed) < len(scenario):
        blocks.append(Paragraph(Message("whatif.rest_drawn" if listed else "whatif.all_drawn")))
    return Section(title, blocks, important=False)


def _results(tournament: Tournament, results: Mapping[Game, GameResult]) -> list[Message]:
    return [
        Message("game.result", game=tournament.name_of(game), result=result)
        for game, result in results.items()
    ]


def _target_lines(whatif: WhatIf) -> list[Message]:
    statuses = {need.status for need in whatif.needs}
    if statuses == {NeedStatus.CERTAIN}:
        return [Message("target.certain")]
    if statuses == {NeedStatus.IMPOSSIBLE}:
        return [Message("target.impossible")]
    return [need_line(whatif, need) for need in whatif.needs]


def _condition(tournament: Tournament, condition: Condition) -> Message:
    return Message(
        "need.all", demands=[_demand(tournament, game, allowed) for game, allowed in condition.items()]
    )


def _demand(tournament: Tournament, game: Game, allowed: frozenset[Outcome]) -> Message:
    white, black = tournament.by_number[game.white], tournament.by_number[game.black]
    winner, loser = (white, black) if Outcome.WIN in allowed else (black, white)
    if allowed == {Outcome.DRAW}:
        subject, demand = white, Message("demand.draw", one=white, other=black)
    elif Outcome.DRAW in allowed:
        subject, demand = loser, Message("demand.no_win", one=loser, other=winner)
    else:
        subject, demand = winner, Message("demand.win", one=winner, other=loser)
    # A player with one open game needs no more words to say which game is meant.
    own_games = [each for each in tournament.open_games if subject.number in (each.white, each.black)]
    if len(own_games) == 1:
        return demand
    return Message("demand.in_game", demand=demand, game=tournament.name_of(game))
