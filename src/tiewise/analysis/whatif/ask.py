"""A what-if question from start to end."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Unpack

from tiewise.analysis.players import find_player
from tiewise.analysis.settings.options import Options
from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.answer import Case, End, Extreme, Need, NeedStatus, Odds, ValueRange, WhatIf
from tiewise.analysis.whatif.chances import chances_of
from tiewise.analysis.whatif.conditions import need_for
from tiewise.analysis.whatif.finished import other_results
from tiewise.analysis.whatif.influence import hopes, levers
from tiewise.analysis.whatif.odds import weighted
from tiewise.analysis.whatif.position import Position, position_for, without_boards
from tiewise.analysis.whatif.question import Question
from tiewise.analysis.whatif.ranges import value_ranges
from tiewise.analysis.whatif.search import Search
from tiewise.analysis.whatif.values import is_modelled
from tiewise.model import arguments
from tiewise.model.errors import ArgumentError, refusal
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.tournament import Tournament
from tiewise.readers.vocabulary.values import place_in
from tiewise.wording import Message

ALWAYS_EXACT = 12
TIME_LIMIT = 20.0
Progress = Callable[[int, int], None]
_BEFORE_A_TARGET = re.compile(r"(?:the )?(?:top|топ|place|место)[ -]*", re.IGNORECASE)


def whatif(
    tournament: Tournament,
    player: int | str,
    *,
    target: int | str | None = None,
    replay: bool = False,
    odds: str | None = None,
    time_limit: float = TIME_LIMIT,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> WhatIf:
    """Open games end 1-0, ½-½ or 0-1. With up to 12 of them the time limit, in seconds, does not apply."""
    arguments.instance("tournament", tournament, Tournament)
    if progress is not None and not callable(progress):
        raise arguments.unexpected("progress", progress, Message("expected.function"))
    number, seconds = find_player(tournament, player).number, _seconds(time_limit)
    weighting = odds_named(odds)
    position = position_for(tournament, options, replay=replay)
    return whatif_from(position, number, target_in(position.standings, target), weighting, seconds, progress)


def whatif_from(
    position: Position,
    number: int,
    target: int | None,
    odds: Odds,
    seconds: float,
    progress: Progress | None = None,
) -> WhatIf:
    as_it_stands = _as_it_stands(position, number, target)
    if not position.standings.open_games:
        standings = position.standings
        settings = without_boards(standings.settings)
        notices = [*as_it_stands.notices, *settings.notices[len(standings.settings.notices) :]]
        if settings is not standings.settings:
            standings = Standings(settings)
        return replace(as_it_stands, other_results=list(other_results(standings, number)), notices=notices)
    return _with_open_games(as_it_stands, odds, seconds, progress or (lambda done, total: None))


def odds_named(name: str | None) -> Odds:
    return arguments.one_of("odds", name or Odds.RATING, Odds)


def target_in(standings: Standings, target: int | str | None) -> int | None:
    """`3`, `3rd` or `top 3`."""
    if target is None:
        return None
    if isinstance(target, str):
        place = place_in(_BEFORE_A_TARGET.sub("", target.strip()[:40]).strip())
        if place is None:
            raise ArgumentError(Message("error.target", last=len(standings)))
    else:
        place = arguments.whole_number("target", target)
    if not 1 <= place <= len(standings):
        raise refusal("error.target", last=len(standings))
    return place


def _seconds(time_limit: float) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if float(time_limit) >= 0:
            return float(time_limit)
    raise ArgumentError(Message("error.time_limit"))


def _as_it_stands(position: Position, number: int, target: int | None) -> WhatIf:
    """The whole answer if no game is open."""
    standings = position.standings
    row = standings.row(number)
    needs = []
    if target:
        is_shared = row.place <= target < row.last_place
        status = NeedStatus.CERTAIN if row.last_place <= target else NeedStatus.IMPOSSIBLE
        needs.append(Need(None, NeedStatus.SHARED if is_shared else status))
    values = {**row.values, "PTS": row.points}
    return WhatIf(
        number=number,
        exact=True,
        best=row.place,
        worst=row.last_place,
        bounds=(row.place, row.last_place),
        best_if={},
        worst_if={},
        cases=[Case(None, Extreme(row.place, {}, row.place), Extreme(row.last_place, {}, row.last_place))],
        own_game=None,
        ranges=[
            ValueRange(tiebreak, values[tiebreak.code], values[tiebreak.code])
            for tiebreak in dict.fromkeys(standings.ranked.order)
            if not tiebreak.orders_groups
        ],
        options={},
        hopes=[],
        levers=[],
        chances=None,
        other_results=[],
        target=target,
        needs=needs,
        assumed={game: result.white for game, result in position.results.items()},
        results=position.results,
        moves=standings.moves_from(position.before) if position.results else [],
        place_before=None if position.before.open_games else position.before.places.spans[number],
        standings=standings,
        notices=[*_notices(standings), *standings.settings.notices, *standings.ranked.unclassed_notices],
    )


def _with_open_games(answer: WhatIf, odds: Odds, seconds: float, progress: Progress) -> WhatIf:
    standings, target = answer.standings, answer.target
    weights = weighted(standings.tournament, standings.open_games, odds)
    question = Question(
        standings.ranked.field,
        standings.ranked.order,
        answer.number,
        weights.weights,
        standings.places.spans.keys(),
    )
    # What has no formula is learnt case by case, and that may take any time.
    is_quick = len(question.games) <= ALWAYS_EXACT and all(is_modelled(each.rule) for each in question.order)
    search = Search(question, inf if is_quick and not standings.tournament.match_format else seconds)
    cases = _cases(search, progress, holding_back=bool(target))
    best = min((case.best for case in cases), key=lambda end: end.place)
    worst = max((case.worst for case in cases), key=lambda end: end.place)
    needs = [need_for(search, target, case, question.cases[case.own]) for case in cases] if target else []
    ranges = list(value_ranges(search))
    no_solver = [caution(NoticeKind.REQUEST, "whatif.no_solver")] if search.lacks_solver else []
    return replace(
        answer,
        exact=all(case.best.exact and case.worst.exact for case in cases),
        best=best.place,
        worst=worst.place,
        bounds=(min(case.best.bound for case in cases), max(case.worst.bound for case in cases)),
        best_if=best.witness,
        worst_if=worst.witness,
        cases=cases,
        own_game=question.own_game,
        ranges=ranges,
        options=question.options,
        hopes=hopes(search.spread) if search.spread else [],
        levers=list(levers(search, [best.witness, worst.witness])),
        chances=chances_of(search.spread, weights, target, needs) if search.spread else None,
        needs=needs,
        notices=[*no_solver, *answer.notices],
    )


def _cases(search: Search, progress: Progress, *, holding_back: bool) -> list[Case]:
    """With `holding_back`, a share of the time is kept for the conditions."""
    given = search.question.cases
    ends = {(own, end): search.found(condition, end) for own, condition in given.items() for end in End}
    unproven = [key for key, extreme in ends.items() if not extreme.exact]
    for done, (own, end) in enumerate(unproven):
        progress(len(ends) - len(unproven) + done, len(ends))
        # A proof that is cut off brings little, so each may take twice its share of the time left.
        share = 2 / max(2, len(unproven) - done + 2 * holding_back)
        ends[own, end] = search.proven(given[own], end, ends[own, end], share=share)
    progress(len(ends), len(ends))
    return [Case(own, best=ends[own, End.BEST], worst=ends[own, End.WORST]) for own in given]


def _notices(standings: Standings) -> Iterator[Notice]:
    event = standings.settings.event
    if standings.open_games:
        yield info(
            NoticeKind.REQUEST,
            "whatif.no_match_forfeits" if event.tournament.match_format else "whatif.no_forfeits",
        )
    if event.rounds < event.scheduled:
        yield info(NoticeKind.PROVISIONAL, "whatif.this_round", round=event.rounds)
