"""The what-if page, where tapping a result updates the table."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tiewise.analysis.settings.options import Options
from tiewise.analysis.whatif.ask import whatif
from tiewise.model.games import Game
from tiewise.model.results import Outcome
from tiewise.model.tournament import Tournament
from tiewise.render.data import RESULT_CODES
from tiewise.render.table import standings_layout
from tiewise.render.whatif import GAMES_SHOWN, RESULT_SIGNS, whatif_answer, whatif_details
from tiewise.web.events import tournament_of
from tiewise.web.visit import SEARCH_SECONDS, Reply, Visit
from tiewise.wording import Message

_ROWS_AROUND = 5


class _Choice(NamedTuple):
    sign: str
    address: str
    chosen: bool


class _GameRow(NamedTuple):
    name: Message
    id: str
    choices: list[_Choice]


def whatif_page(visit: Visit, number: int) -> Reply:
    answer = whatif(
        tournament_of(visit),
        number,
        target=visit.number("target"),
        replay=bool(visit.get("replay")),
        time_limit=SEARCH_SECONDS,
        **visit.options | Options(assume=visit.all("assume")),
    )
    standings = answer.standings
    first = dict.fromkeys(
        [*answer.assumed, *filter(None, [answer.own_game]), *answer.games_that_matter[:GAMES_SHOWN]]
    )
    nearby = standings.around(number, _ROWS_AROUND)
    return visit.page(
        "whatif.html",
        standings=standings,
        player=standings.tournament.by_number[number],
        answer=whatif_answer(answer),
        details=whatif_details(answer, with_games=False),
        games=[_game_row(visit, standings.tournament, answer.assumed, game) for game in first],
        other_games=[
            _game_row(visit, standings.tournament, answer.assumed, g)
            for g in standings.open_games
            if g not in first
        ],
        layout=standings_layout(standings, nearby, moves=answer.moves, own=number),
    )


def _game_row(visit: Visit, tournament: Tournament, assumed: Mapping[Game, Outcome], game: Game) -> _GameRow:
    """Tapping the chosen result again takes it back."""
    choices = []
    for outcome, sign in RESULT_SIGNS.items():
        chosen = assumed.get(game) == outcome
        results = {
            other: result
            for other, result in {**assumed, game: outcome}.items()
            if other != game or not chosen
        }
        written = [
            f"{g.white}-{g.black}@{g.white_position + 1}={RESULT_CODES[result]}"
            for g, result in results.items()
        ]
        choices.append(_Choice(sign, visit.here(assume=written), chosen))
    return _GameRow(tournament.name_of(game), f"g{game.white}-{game.white_position}", choices)
