"""A what-if question from start to end."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Unpack

from tiewise.analysis.players import find_player
from tiewise.analysis.settings.options import Options, assumed_in
from tiewise.analysis.settings.resolved import Settings, settings_for
from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.answer import RESULTS, Case, Condition, Extreme, ValueRange, WhatIf
from tiewise.analysis.whatif.conditions import need_for
from tiewise.analysis.whatif.influence import influential_games
from tiewise.analysis.whatif.scenarios import Question
from tiewise.analysis.whatif.search import BEST, WORST, OutOfTimeError, Search
from tiewise.analysis.whatif.setup import assumed, reopened
from tiewise.analysis.whatif.values import is_modelled
from tiewise.model import arguments
from tiewise.model.errors import ArgumentError, refusal
from tiewise.model.notices import Notice, NoticeKind, info
from tiewise.model.results import Outcome
from tiewise.model.tournament import Tournament
from tiewise.wording import Message

ALWAYS_EXACT = 12
TIME_LIMIT = 20.0
Progress = Callable[[int, int], None]


def whatif(
    tournament: Tournament,
    player: int | str,
    *,
    target: int | None = None,
    replay: bool = False,
    time_limit: float = TIME_LIMIT,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> WhatIf:
    """Open games end 1-0, ½-½ or 0-1. With up to 12 of them the time limit, in seconds, does not apply."""
    if arguments.instance("tournament", tournament, Tournament).teams:
        raise refusal("error.whatif_teams")
    if progress is not None and not callable(progress):
        raise arguments.unexpected("progress", progress, Message("expected.function"))
    number = find_player(tournament, player).number
    seconds = _seconds(time_limit)
    # The results are assumed once the games are open, as some of those games are not yet paired.
    before = reopened(settings_for(tournament, {**options, "assume": None}), replay=replay)
    settings, results = assumed(before, assumed_in(options))
    standings = Standings(settings)
    standings.row(number)  # which refuses one who has no place here
    target = _target(standings, target)
    question = Question(standings.field, standings.order, number, standings.open_games, set(standings.spans))
    # What the solver has no formula for is learnt case by case, and that may take any time.
    is_quick = len(question.games) <= ALWAYS_EXACT and all(is_modelled(each.rule) for each in question.order)
    search = Search(question, inf if is_quick else seconds)
    own_game = next(iter(question.games_of[number]), None)
    given: dict[Outcome | None, Condition] = {None: {}}
    if own_game:
        given = {own: {own_game: frozenset({question.for_white(own_game, own)})} for own in RESULTS}
    cases = _cases(search, given, progress or (lambda done, total: None))
    best = min((case.best for case in cases), key=lambda end: end.place)
    worst = max((case.worst for case in cases), key=lambda end: end.place)
    games = influential_games(search)
    needs = [need_for(search, target, case, given[case.own], games) for case in cases] if target else []
    return WhatIf(
        number=number,
        exact=all(case.best.exact and case.worst.exact for case in cases),
        best=best.place,
        worst=worst.place,
        bounds=(min(case.best.bound for case in cases), max(case.worst.bound for case in cases)),
        best_if=best.witness,
        worst_if=worst.witness,
        cases=cases,
        own_game=own_game,
        ranges=_ranges(search),
        games_that_matter=games,
        target=target,
        needs=needs,
        assumed={game: result.white for game, result in results.items()},
        results=results,
        moves=standings.moves_from(Standings(before)) if results else [],
        standings=standings,
        notices=[*_notices(settings), *standings.unclassed_notices],
    )


def _target(standings: Standings, target: int | None) -> int | None:
    if target is None:
        return None
    place = arguments.whole_number("target", target)
    if not 1 <= place <= len(standings):
        raise refusal("error.target", last=len(standings))
    return place


def _seconds(time_limit: float) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if float(time_limit) >= 0:
            return float(time_limit)
    raise ArgumentError(Message("error.time_limit"))


def _cases(search: Search, given: dict[Outcome | None, Condition], progress: Progress) -> list[Case]:
    total, done = 2 * len(given), 0
    cases = []
    for own, condition in given.items():
        ends: list[Extreme] = []
        for end in (BEST, WORST):
            progress(done, total)
            # One share is held back for the conditions and the ranges.
            ends.append(search.extreme(condition, end, share=1 / (total - done + 1)))
            done += 1
        best, worst = ends
        cases.append(Case(own, best=best, worst=worst))
    progress(total, total)
    return cases


def _ranges(search: Search) -> list[ValueRange]:
    """Only those that are proven."""
    ranges = []
    for tiebreak in dict.fromkeys(search.question.order):
        if not tiebreak.orders_groups and is_modelled(tiebreak.rule):
            with suppress(OutOfTimeError):
                ranges.append(search.value_range(tiebreak))
    return ranges


def _notices(settings: Settings) -> list[Notice]:
    notices = [info(NoticeKind.REQUEST, "whatif.no_forfeits")]
    if settings.event.rounds < settings.event.scheduled:
        notices.append(info(NoticeKind.PROVISIONAL, "whatif.this_round", round=settings.event.rounds))
    return [*notices, *settings.notices]
