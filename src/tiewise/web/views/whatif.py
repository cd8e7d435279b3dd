"""The what-if page, where tapping a result updates the table."""

from __future__ import annotations

from collections.abc import Mapping

from tiewise.analysis.whatif import whatif
from tiewise.model.results import Outcome
from tiewise.model.tournament import Game, Tournament
from tiewise.render.data import RESULT_CODES
from tiewise.render.standings import game_name
from tiewise.render.whatif import GAMES_SHOWN, RESULT_SIGNS, whatif_answer, whatif_details
from tiewise.web.events import tournament_of
from tiewise.web.visit import SEARCH_SECONDS, Reply, Visit

_ROWS_AROUND = 5


def whatif_page(visit: Visit, number: int) -> Reply:
    answer = whatif(
        tournament_of(visit),
        number,
        target=visit.number("target"),
        assume=visit.all("assume"),
        replay=bool(visit.get("replay")),
        time_limit=SEARCH_SECONDS,
        **visit.options,
    )
    standings = answer.standings
    first = dict.fromkeys(
        [*answer.assumed, *filter(None, [answer.own_game]), *answer.games_that_matter[:GAMES_SHOWN]]
    )
    position = standings.rows.index(standings.row(number))
    nearby = standings.rows[max(0, position - _ROWS_AROUND) : position + _ROWS_AROUND + 1]
    return visit.page(
        "whatif.html",
        standings=standings,
        player=standings.tournament.by_number[number],
        answer=whatif_answer(answer),
        details=whatif_details(answer, with_games=False),
        games=[_choices(visit, standings.tournament, answer.assumed, game) for game in first],
        other_games=[
            _choices(visit, standings.tournament, answer.assumed, g)
            for g in standings.open_games
            if g not in first
        ],
        moves={move.number: move for move in answer.moves},
        groups=[
            [row for row in nearby if row.points == points]
            for points in dict.fromkeys(r.points for r in nearby)
        ],
    )


def _choices(
    visit: Visit, tournament: Tournament, assumed: Mapping[Game, Outcome], game: Game
) -> tuple[object, ...]:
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
            f"{g.white}-{g.black}@{g.white_index + 1}={RESULT_CODES[result]}" for g, result in results.items()
        ]
        choices.append((sign, visit.here(assume=written), chosen))
    return game_name(tournament, game), f"g{game.white}-{game.white_index}", choices
