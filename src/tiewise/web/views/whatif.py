"""The what-if page, where tapping a result updates the answer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tiewise.analysis.players import find_player
from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.answer import RESULTS, WhatIf, in_full
from tiewise.analysis.whatif.ask import odds_named, target_in, whatif_from
from tiewise.analysis.whatif.chances import match_scores
from tiewise.model.errors import TiewiseError
from tiewise.model.games import Game, GameResult
from tiewise.render.standings.document import StandingsLayout, rows_around, standings_layout
from tiewise.render.whatif.details import whatif_details
from tiewise.render.whatif.document import GAMES_SHOWN, chief_hopes, in_brief, whatif_answer
from tiewise.web.event_cache import position_of, standings_of, tournament_of, with_everybody_in
from tiewise.web.visit import SEARCH_SECONDS, Reply, Visit
from tiewise.wording import Message

_ROWS_AROUND = 5


class _Choice(NamedTuple):
    """One result that can be tapped. `assumption` is the value of `assume` that enters it."""

    result: GameResult
    assumption: str
    is_entered: bool
    is_played: bool


class _GameRow(NamedTuple):
    """One game on the page, with its results to choose from."""

    name: Message
    id: str
    choices: list[_Choice]


def whatif_page(visit: Visit, number: int) -> Reply:
    """Show a participant's answer, the games whose results can be entered, and the table around them.

    A field that cannot be used gets its message, and the page answers without it.
    """
    if visit.get("category") and not with_everybody_in(visit.without("assume"), number).get("category"):
        visit = visit.without("category")
    typed_target = visit.get("target")
    errors, target = {}, None
    try:
        position = position_of(visit, to_the_end=bool(typed_target))
    except TiewiseError as error:
        errors["assume"], visit = error, visit.without("assume")
        position = position_of(visit, to_the_end=bool(typed_target))
    try:
        target = target_in(position.standings, visit.get("target") or None)
    except TiewiseError as error:
        errors["target"] = error
    number = find_player(tournament_of(visit), number).number
    answer = whatif_from(position, number, target, odds_named(visit.get("odds")), SEARCH_SECONDS)
    games = _GameLists(answer, position.before, shown_round=visit.number("games", Message("column.round")))
    layout, table_note = _table_around(visit, answer)
    return visit.page(
        "whatif.html",
        standings=answer.standings,
        player=answer.standings.tournament.by_number[number],
        errors=errors,
        target=typed_target,
        brief=in_brief(answer),
        answer=whatif_answer(answer),
        details=whatif_details(answer),
        categories=answer.standings.categories.names_of(number),
        games=games,
        layout=layout,
        table_note=table_note,
    )


class _GameLists:
    """The games whose results can be entered, in the page's three lists.

    `first` are those that matter most, `others` the other open ones, and `played` those of one `round`.
    """

    def __init__(self, answer: WhatIf, before: Standings, shown_round: int | None) -> None:
        self.answer, self.tournament = answer, before.tournament
        self.are_open = bool(before.open_games)
        own = [game for game in self.tournament.games if answer.number in (game.white, game.black)]
        if self.are_open:
            own = [game for game in own if game in before.open_games]
        hoped = [hope.game for hope in chief_hopes(answer)]
        # Without hopes there are still the games that move the values.
        others = [*answer.games_that_matter, *(each.game for each in answer.tiebreak_games)]
        first = dict.fromkeys([*own, *answer.results, *(hoped or others[:GAMES_SHOWN])])
        self.rounds = range(1, before.round + 1) if self.tournament.rounds_known else range(0)
        last_finished = before.round - 1 if self.are_open else before.round
        self.round = shown_round if shown_round in self.rounds else last_finished
        self.is_round_chosen = shown_round is not None
        listed = {*first, *before.open_games}
        self.first = self._rows(first)
        self.others = self._rows(game for game in before.open_games if game not in first)
        self.played = self._rows(
            game for game in self.tournament.games if game.round in (self.round, None) and game not in listed
        )

    def _rows(self, games: Iterable[Game]) -> list[_GameRow]:
        usual = list(map(in_full, match_scores(self.tournament) if self.tournament.match_format else RESULTS))
        rows = []
        for game in games:
            entered, played = self.answer.results.get(game), self.tournament.result_of(game)
            choices = [
                _Choice(
                    result,
                    assumption=f"{game.white}-{game.black}@{game.white_position + 1}={result.written}",
                    is_entered=result == entered,
                    is_played=result == played,
                )
                for result in dict.fromkeys([*usual, entered or usual[0]])
            ]
            rows.append(
                _GameRow(self.tournament.name_of(game), f"g{game.white}-{game.white_position}", choices)
            )
        return rows


def _table_around(visit: Visit, answer: WhatIf) -> tuple[StandingsLayout, Message | None]:
    """The rows around the participant, with a note on what they show.

    With nothing entered it is the table of the standings page, and the marks are against that table.
    """
    usual, standings, note = standings_of(visit.without("assume", "replay")), answer.standings, None
    moves = standings.moves_from(usual)
    if visit.get("replay"):
        moves, note = answer.moves, Message("page.table_replayed")
    elif not answer.results:
        standings, moves = usual, []
    elif standings.open_games:
        note = Message("page.table_entered")
    rows = rows_around(standings, answer.number, _ROWS_AROUND)
    return standings_layout(standings, rows, moves=moves, own=answer.number), note
