"""A finished event: the place that one other result of the participant's own would have given."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.answer import RESULTS, OtherResult, Result, in_full, outcome_for
from tiewise.analysis.whatif.odds import match_scores
from tiewise.analysis.whatif.question import with_scenario
from tiewise.model.games import Game, Slot
from tiewise.model.tournament import Tournament
from tiewise.rules.ranking import Span, place_of


def other_results(standings: Standings, number: int) -> Iterator[OtherResult]:
    """The later pairings stay as they were. A match is given the narrowest score with each outcome."""
    tournament = standings.tournament
    for position, played in enumerate(standings.settings.event.results[number]):
        if played.opponent:
            game = tournament.game_at(Slot(number, position))
            for result in _results(tournament):
                own = outcome_for(number, game, result)
                if own is not played.outcome:
                    yield OtherResult(game, result, own, _places(standings, number, game, result))


def _results(tournament: Tournament) -> list[Result]:
    if not tournament.match_format:
        return list(RESULTS)
    scores = list(match_scores(tournament))
    wins, draws, losses = (
        [score for score in scores if in_full(score).white is outcome] for outcome in RESULTS
    )
    return [*wins[-1:], *draws[:1], *losses[:1]]


def _places(standings: Standings, number: int, game: Game, result: Result) -> Span:
    settings = standings.settings
    if not (settings.regulations.playoffs or settings.regulations.lots):
        return place_of(
            with_scenario(standings.ranked.field, {game: result}),
            standings.ranked.order,
            number,
            standings.places.spans.keys(),
        )
    event = replace(settings.event, tournament=standings.tournament.with_results({game: in_full(result)}))
    return Standings(settings._replace(event=event)).places.spans[number]
