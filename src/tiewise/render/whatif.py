"""A what-if answer in words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tiewise.model.results import Outcome
from tiewise.model.tournament import Game, Tournament
from tiewise.render.document import Block, Column, Items, Paragraph, Row, Section, Table, cells
from tiewise.render.standings import game_name, heading, moves_table, settings_lines
from tiewise.wording import Message

if TYPE_CHECKING:
    from tiewise.analysis.whatif import WhatIf
    from tiewise.analysis.whatif.conditions import Need
    from tiewise.analysis.whatif.scenarios import Condition, Scenario

RESULT_SIGNS = {Outcome.WIN: "1–0", Outcome.DRAW: "½–½", Outcome.LOSS: "0–1"}
OWN_RESULTS = {Outcome.WIN: "win", Outcome.DRAW: "draw", Outcome.LOSS: "loss"}
GAMES_SHOWN = 6


def whatif_document(whatif: WhatIf) -> list[Block]:
    return [*whatif_answer(whatif), *whatif_details(whatif)]


def whatif_answer(whatif: WhatIf) -> list[Block]:
    standings = whatif.standings
    name = standings.tournament.by_number[whatif.number]
    if not whatif.exact:
        key = "whatif.inexact"
    elif not standings.open_games:
        key = "whatif.finished"
    else:
        key = "whatif.fixed" if whatif.best == whatif.worst else "whatif.range"
    span = _span(whatif.best, whatif.worst)
    lead = Message(
        key,
        name=name,
        best=whatif.best,
        worst=whatif.worst,
        span=span,
        high=whatif.bounds[0],
        low=whatif.bounds[1],
    )
    blocks: list[Block] = [Paragraph(lead, "lead")]
    if standings.round < standings.field.event.scheduled:
        blocks.append(Paragraph(Message("whatif.this_round", round=standings.round), "note"))
    if whatif.target:
        blocks.append(
            Section(
                Message(
                    "whatif.target" if whatif.target > 1 else "whatif.target_first", target=whatif.target
                ),
                [Items(list(target_lines(whatif)))],
            )
        )
    if whatif.own_game:
        columns = [
            Column(Message("column.own_result"), "name"),
            Column(Message("column.best")),
            Column(Message("column.worst")),
        ]
        rows = [
            Row(
                cells(
                    Message(f"own.{OWN_RESULTS[own]}"),
                    *(
                        e.place if e.exact else Message("whatif.found", place=e.place, bound=e.bound)
                        for e in ends
                    ),
                )
            )
            for own, *ends in whatif.cases
            if own
        ]
        blocks.append(Section(game_name(standings.tournament, whatif.own_game), [Table(columns, rows)]))
    return blocks


def whatif_details(whatif: WhatIf, *, with_games: bool = True) -> list[Block]:
    standings, tournament = whatif.standings, whatif.standings.tournament
    blocks: list[Block] = []
    if whatif.assumed:
        moves = moves_table(standings, whatif.moves, Message("column.before"), Message("column.after"))
        effect = moves if whatif.moves else Paragraph(Message("whatif.nobody_moves"))
        blocks.append(
            Section(
                Message("whatif.assumed"),
                [Items(_results(tournament, whatif.assumed)), effect],
                important=with_games,
            )
        )
    if standings.open_games:
        if with_games and whatif.games_that_matter:
            names = [game_name(tournament, game) for game in whatif.games_that_matter[:GAMES_SHOWN]]
            blocks.append(Section(Message("whatif.games"), [Items(names)]))
        columns = [
            Column(Message("column.tiebreak"), "name"),
            Column(Message("column.least")),
            Column(Message("column.most")),
        ]
        blocks.append(
            Section(Message("whatif.values"), [Table(columns, [Row(cells(*each)) for each in whatif.ranges])])
        )
        blocks += [
            _witness(whatif, "best", whatif.best, whatif.best_if),
            _witness(whatif, "worst", whatif.worst, whatif.worst_if),
        ]
    notices = standings.settings.notices
    basis: list[Block] = [
        Paragraph(heading(standings)),
        Items(settings_lines(standings)),
        Items([Message("whatif.no_forfeits"), *notices], "note"),
    ]
    return [*blocks, Section(Message("explain.basis"), basis)]


def _span(best: int, worst: int) -> str:
    return str(best) if best == worst else f"{best}–{worst}"


def _witness(whatif: WhatIf, end: str, place: int, scenario: Scenario) -> Section:
    """Decisive games are listed; all the rest are draws, which makes the list complete."""
    order = dict.fromkeys([*whatif.games_that_matter, *scenario])
    listed = {game: scenario[game] for game in order if scenario[game] != Outcome.DRAW}
    blocks: list[Block] = [Items(_results(whatif.standings.tournament, listed))]
    if len(listed) < len(scenario):
        blocks.append(Paragraph(Message("whatif.rest_drawn" if listed else "whatif.all_drawn")))
    return Section(Message(f"whatif.{end}_if", place=place), blocks, important=False)


def _results(tournament: Tournament, scenario: Scenario) -> list[Message]:
    return [
        Message("game.result", game=game_name(tournament, g), result=RESULT_SIGNS[r])
        for g, r in scenario.items()
    ]


def target_lines(whatif: WhatIf) -> Iterator[Message]:
    statuses = {need.status for need in whatif.needs}
    if statuses in ({"certain"}, {"impossible"}):
        yield Message(f"target.{statuses.pop()}", target=whatif.target)
    else:
        yield from (need_line(whatif, need) for need in whatif.needs)


def need_line(whatif: WhatIf, need: Need) -> Message:
    tournament = whatif.standings.tournament
    conditions = [_condition(tournament, condition) for condition in need.conditions]
    if need.own is None:
        return Message(f"need.idle_{need.status}", conditions=conditions)
    return Message(f"need.{need.status}", own=Message(f"need.{OWN_RESULTS[need.own]}"), conditions=conditions)


def _condition(tournament: Tournament, condition: Condition) -> Message:
    return Message(
        "need.all", demands=[_demand(tournament, game, allowed) for game, allowed in condition.items()]
    )


def _demand(tournament: Tournament, game: Game, allowed: frozenset[Outcome]) -> Message:
    white, black = tournament.by_number[game.white], tournament.by_number[game.black]
    if allowed == {Outcome.DRAW}:
        key, one, other = "demand.draw", white, black
    elif Outcome.DRAW in allowed:
        key, one, other = (
            ("demand.no_win", black, white) if Outcome.WIN in allowed else ("demand.no_win", white, black)
        )
    else:
        key, one, other = (
            ("demand.win", white, black) if Outcome.WIN in allowed else ("demand.win", black, white)
        )
    # A player with one open game needs no more words to say which game is meant.
    own_games = [g for g in tournament.open_games if one.number in (g.white, g.black)]
    demand = Message(key, one=one, other=other)
    return (
        demand
        if len(own_games) == 1
        else Message("demand.in_game", demand=demand, game=game_name(tournament, game))
    )
