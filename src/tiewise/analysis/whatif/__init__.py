"""The best and worst places that the unfinished games can still give, with proof."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from math import inf
from typing import NamedTuple, Unpack

from tiewise.analysis.basis import Options, establish
from tiewise.analysis.players import find_player
from tiewise.analysis.settings import settle
from tiewise.analysis.standings import Move, Standings
from tiewise.analysis.whatif.conditions import Need, need_for
from tiewise.analysis.whatif.influence import influential_games
from tiewise.analysis.whatif.scenarios import RESULTS, Condition, Question, Scenario
from tiewise.analysis.whatif.search import Extreme, OutOfTimeError, Search
from tiewise.analysis.whatif.setup import assumed, reopened
from tiewise.model.errors import refusal
from tiewise.model.results import Outcome
from tiewise.model.tournament import Game, Tournament
from tiewise.rules.registry import definition
from tiewise.rules.tiebreak import TieBreak

ALWAYS_EXACT = 12
TIME_LIMIT = 20.0


class Case(NamedTuple):
    """The range of places for one result of the participant's next game; `own` is None if they have none."""

    own: Outcome | None
    best: Extreme
    worst: Extreme


class WhatIf(NamedTuple):
    """`best` and `worst` are places that `best_if` and `worst_if` really give; `bounds` is what is proven."""

    number: int
    exact: bool
    best: int
    worst: int
    bounds: tuple[int, int]
    best_if: Scenario
    worst_if: Scenario
    cases: list[Case]
    own_game: Game | None
    ranges: list[tuple[TieBreak, Fraction | None, Fraction | None]]
    games_that_matter: list[Game]
    target: int | None
    needs: list[Need]
    assumed: Scenario
    moves: list[Move]
    standings: Standings


def whatif(
    tournament: Tournament,
    player: int | str,
    *,
    target: int | None = None,
    assume: Sequence[str] = (),
    replay: bool = False,
    time_limit: float = TIME_LIMIT,
    progress: Callable[[int, int], None] = lambda done, total: None,
    **options: Unpack[Options],
) -> WhatIf:
    """Open games end 1-0, ½-½ or 0-1. With up to 12 of them the time limit, in seconds, does not apply."""
    if tournament.teams:
        raise refusal("error.whatif_teams")
    number = find_player(tournament, player).number
    if target is not None and not 1 <= target <= len(tournament.participants):
        raise refusal("error.target", last=len(tournament.participants))
    if not time_limit >= 0:
        raise refusal("error.time_limit")
    settled = settle(establish(tournament, options))
    before = reopened(settled, replay=replay)
    settings, results = assumed(before, assume)
    standings = Standings(settings)
    question = Question(settings.field, settings.order, number, standings.open_games)
    search = Search(question, inf if len(question.games) <= ALWAYS_EXACT else time_limit)
    own_game = next(iter(question.games_of[number]), None)
    given: dict[Outcome | None, Condition] = {None: {}}
    if own_game:
        given = {own: {own_game: frozenset({question.for_white(own_game, own)})} for own in RESULTS}
    cases = _cases(search, given, progress)
    best = min((case.best for case in cases), key=lambda end: end.place)
    worst = max((case.worst for case in cases), key=lambda end: end.place)
    games = influential_games(search)
    needs = [
        need_for(search, target, case.own, given[case.own], (case.best, case.worst), games)
        for case in cases
        if target
    ]
    return WhatIf(
        number,
        all(case.best.exact and case.worst.exact for case in cases),
        best.place,
        worst.place,
        (min(case.best.bound for case in cases), max(case.worst.bound for case in cases)),
        best.witness,
        worst.witness,
        cases,
        own_game,
        _ranges(search),
        games,
        target,
        needs,
        results,
        standings.moves_from(Standings(before)) if results else [],
        standings,
    )


def _cases(
    search: Search, given: dict[Outcome | None, Condition], progress: Callable[[int, int], None]
) -> list[Case]:
    total, ends = 2 * len(given), list[Extreme]()
    for condition in given.values():
        for worst in (False, True):
            progress(len(ends), total)
            # One share is held back for the conditions and the ranges.
            ends.append(search.extreme(condition, worst=worst, share=1 / (total - len(ends) + 1)))
    progress(total, total)
    return [Case(own, *ends[2 * at : 2 * at + 2]) for at, own in enumerate(given)]


def _ranges(search: Search) -> list[tuple[TieBreak, Fraction | None, Fraction | None]]:
    ranges = []
    for tiebreak in dict.fromkeys(search.question.order):
        if definition(tiebreak).compute:
            with suppress(OutOfTimeError):
                ranges.append((tiebreak, *search.value_range(tiebreak)))
    return ranges
