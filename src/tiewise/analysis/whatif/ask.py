"""`whatif`: checks the arguments, takes the steps in order, and puts the answer together."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Unpack

from tiewise.analysis.players import find_player
from tiewise.analysis.settings.options import Options
from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.answer import (
    RESULTS,
    Case,
    Extreme,
    Need,
    NeedStatus,
    Odds,
    OtherResult,
    PlayoffNeed,
    Result,
    ValueRange,
    WhatIf,
    in_full,
    outcome_for,
)
from tiewise.analysis.whatif.by_points import (
    final_places,
    final_points,
    games_that_can_matter,
    needs_by_points,
)
from tiewise.analysis.whatif.chances import GameWeights, chances_of, match_scores, weigh_games
from tiewise.analysis.whatif.conditions import need_for
from tiewise.analysis.whatif.formulas.values import declares_a_formula
from tiewise.analysis.whatif.influence import hopes_for_place, hopes_for_target, tiebreak_games
from tiewise.analysis.whatif.position import Position, position_for, without_boards
from tiewise.analysis.whatif.question import Baseline, Question, with_scenario
from tiewise.analysis.whatif.scenarios import batch_for
from tiewise.analysis.whatif.search import Progress, Search, has_only_formulas
from tiewise.model import arguments
from tiewise.model.errors import ArgumentError, refusal
from tiewise.model.games import Game, Slot
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.regulations import Ending
from tiewise.model.tournament import Tournament
from tiewise.readers.vocabulary.values import place_in
from tiewise.rules.ranking import Span, place_of
from tiewise.wording import Message

TIME_LIMIT = 20.0
# As many as `scenarios.MOST_ENUMERATED` covers, so that the solver is not needed.
_MOST_GAMES_WITHOUT_TIME_LIMIT = 12
_BEFORE_A_TARGET = re.compile(
    r"(?:the )?(?:top|топ|places?|мест[оа])[ -]*|[0-9]+ ?[-–—] ?(?=[0-9])", re.IGNORECASE
)
_LONGEST_TARGET = 40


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
    """Find the best and worst places that the open games can still give a participant, and their chances.

    Open games end 1-0, ½-½ or 0-1, and forfeits are not considered. A tie that the regulations leave to
    a play-off or lots counts as shared places. Where no game is open, the answer is the place as it stands,
    and as it would be with one own result changed. While rounds are still to be paired, the places are those
    after the present round, and a target is judged by the points that can still be won.

    Args:
        tournament: What `read` returned, or a `Tournament` built by hand.
        player: The participant's number, or their name or a part of it.
        target: A place to aim for, such as `3` or `"top 3"`. The answer then says what it needs.
        replay: Reopen the games played in the last round.
        odds: How open games are weighted for the chances: `"rating"`, the default, or `"equal"`.
        time_limit: The seconds after which the answer is given with what is proven so far. It does not
            apply to players with up to 12 open games, unless a tie-break of the list has no formula.
        progress: Called as `progress(done, total)` while the best and worst places are being proven.
        options: As for `rank`. `assume` fixes the result of an open game, or changes a finished one.

    Returns:
        A `WhatIf`.

    Raises:
        TiewiseError: The player is not found or has no place, an argument or option cannot be used, or the
            list has a published value that cannot be recomputed for other results.

    Example:
        >>> tournament = tiewise.read("examples/riverside-last-round.trf")
        >>> answer = tiewise.whatif(tournament, "Orlova", target=3)
        >>> answer.best, answer.worst, [need.status for need in answer.needs]
        (1, 6, ['certain', 'conditional', 'conditional'])
    """
    arguments.instance("tournament", tournament, Tournament)
    check_progress(progress)
    number, seconds = find_player(tournament, player).number, seconds_in(time_limit)
    weighting = odds_named(odds)
    position = position_for(tournament, options, replay=replay, to_the_end=target is not None)
    return whatif_from(position, number, target_in(position.standings, target), weighting, seconds, progress)


def whatif_from(
    position: Position,
    number: int,
    target: int | None,
    odds: Odds,
    seconds: float,
    progress: Progress | None = None,
) -> WhatIf:
    """Answer from a position that is ready, and arguments that are checked."""
    standings, later_rounds = position.standings, position.later_rounds
    answer = _as_it_stands(position, number, target)
    if not (standings.open_games or later_rounds):
        return _with_other_results(answer)
    weights = weigh_games(standings.tournament, standings.open_games, odds)
    baseline = Baseline(position.question(number, weights.by_game))
    if standings.open_games:
        answer = _with_open_games(answer, baseline, weights, seconds, progress or (lambda done, total: None))
    else:
        answer = _with_other_results(answer)
    return _with_later_rounds(answer, baseline) if later_rounds else answer


def check_progress(progress: Progress | None) -> None:
    if progress is not None and not callable(progress):
        raise arguments.unexpected("progress", progress, Message("expected.function"))


def odds_named(name: str | None) -> Odds:
    return arguments.one_of("odds", name or Odds.RATING, Odds)


def target_in(standings: Standings, target: int | str | None) -> int | None:
    """Read a target such as `3`, `3rd`, `top 3` or `1-3`, and check that the table has that place."""
    if target is None:
        return None
    if isinstance(target, str):
        place = place_in(_BEFORE_A_TARGET.sub("", target.strip()[:_LONGEST_TARGET]).strip())
        if place is None:
            raise ArgumentError(Message("error.target", last=len(standings)))
    else:
        place = arguments.whole_number("target", target)
    if not 1 <= place <= len(standings):
        raise refusal("error.target", last=len(standings))
    return place


def seconds_in(time_limit: float) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if float(time_limit) >= 0:
            return float(time_limit)
    raise ArgumentError(Message("error.time_limit"))


def _as_it_stands(position: Position, number: int, target: int | None) -> WhatIf:
    """The answer by the present table alone, which the open games or other results then add to."""
    standings = position.standings
    row = standings.row(number)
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
        games_that_matter=[],
        hopes=[],
        tiebreak_games=[],
        chances=None,
        other_results=[],
        later_rounds=position.later_rounds,
        target=target,
        needs=[_final_need(standings, number, target)] if target else [],
        results=position.results,
        moves=standings.moves_from(position.before) if position.results else [],
        place_before=None if position.before.open_games else position.before.places.spans[number],
        standings=standings,
        notices=position.notices(has_a_target=bool(target)),
    )


def _final_need(standings: Standings, number: int, target: int) -> Need:
    """How the target stands by the present table."""
    row = standings.row(number)
    if row.last_place <= target:
        return Need(None, NeedStatus.CERTAIN)
    if row.place > target:
        return Need(None, NeedStatus.IMPOSSIBLE)
    has_playoff = standings.ranked.ending_of(number) is Ending.PLAYOFF
    return Need(None, NeedStatus.SHARED, playoff=PlayoffNeed.CERTAIN if has_playoff else None)


def _with_later_rounds(answer: WhatIf, baseline: Baseline) -> WhatIf:
    """Hold the target to the end of the event, of which only the points can tell anything yet."""
    rounds, target = answer.later_rounds, answer.target
    best, worst = final_places(baseline.question, final_points(baseline, rounds, {}))[answer.number]
    key = "whatif.this_round" if best < worst else "whatif.final_place"
    notice = info(NoticeKind.PROVISIONAL, key, best=best, worst=worst)
    needs = needs_by_points(baseline, rounds, target) if target else []
    return replace(answer, needs=needs, notices=[notice, *answer.notices])


def _with_open_games(
    answer: WhatIf, baseline: Baseline, weights: GameWeights, seconds: float, progress: Progress
) -> WhatIf:
    """Add what the open games can still bring."""
    question, target = baseline.question, None if answer.later_rounds else answer.target
    batch = batch_for(question, games_that_can_matter(baseline))
    search = Search(baseline, batch, inf if is_sure_to_be_quick(question) else seconds)
    cases = search.best_and_worst(progress, keep_time_for_target=bool(target))
    best = min((case.best for case in cases), key=lambda extreme: extreme.place)
    worst = max((case.worst for case in cases), key=lambda extreme: extreme.place)
    needs = [need_for(search, target, case) for case in cases] if target else []
    ranges = list(search.value_ranges())
    no_solver = [caution(NoticeKind.REQUEST, "whatif.no_solver")] if search.lacks_solver else []
    for_place = hopes_for_place(search.sliced) if search.sliced else []
    own_games = question.games_of[answer.number]
    chances = chances_of(search.sliced, weights, target, needs) if search.sliced else None
    if target and search.sliced and chances:
        hopes = hopes_for_target(search, search.sliced, target, best, chances.p or 0)
        ahead = [*(each.game for each in for_place if each.game in own_games), *(each.game for each in hopes)]
    else:
        ahead, others = [], (each for each in for_place if each.game not in own_games)
        hopes = [each for each in others if len(each.wanted) < len(question.options[each.game])]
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
        games_that_matter=list(dict.fromkeys([*ahead, *(each.game for each in for_place)])),
        hopes=hopes,
        tiebreak_games=list(tiebreak_games(search.baseline, [best.witness, worst.witness])),
        chances=chances,
        needs=needs,
        notices=[
            *no_solver,
            *playoff_notices(question, [search]),
            *_range_notices(question),
            *answer.notices,
        ],
    )


def _range_notices(question: Question) -> Iterator[Notice]:
    """Why some tie-breaks are not among the ranges of values."""
    if learnt := [
        each for each in question.order if not (each.orders_groups or declares_a_formula(each.rule))
    ]:
        yield info(NoticeKind.REQUEST, "whatif.no_range", tiebreaks=learnt)


def playoff_notices(question: Question, searches: Iterable[Search]) -> Iterator[Notice]:
    """How a play-off is counted. It is a caution unless no scenario has one for those who are asked about."""
    if question.playoffs:
        places = (search.sliced for search in searches)
        is_remote = all(each and each.algebra.is_never(each.has_playoff) for each in places)
        labels = [Span(playoff.first, playoff.last).label for playoff in question.playoffs]
        yield (info if is_remote else caution)(NoticeKind.OFF_BOARD, "whatif.playoff", places=labels)


def is_sure_to_be_quick(question: Question) -> bool:
    """Whether no time limit is needed. A tie-break that declares no formula may take any time."""
    has_matches = question.field.event.tournament.match_format is not None
    has_few_scenarios = len(question.games) <= _MOST_GAMES_WITHOUT_TIME_LIMIT and not has_matches
    return has_few_scenarios and has_only_formulas(question)


def _with_other_results(answer: WhatIf) -> WhatIf:
    """Add, for a finished event, the place that each other result of the participant's own would give."""
    standings = answer.standings
    settings = without_boards(standings.settings)
    new_notices = settings.notices[len(standings.settings.notices) :]
    if settings is not standings.settings:
        standings = Standings(settings)
    other_results = list(_other_results(standings, answer.number))
    return replace(answer, other_results=other_results, notices=[*answer.notices, *new_notices])


def _other_results(standings: Standings, number: int) -> Iterator[OtherResult]:
    """Change one result at a time. The later pairings stay as they were."""
    tournament = standings.tournament
    for position, played in enumerate(standings.settings.event.results[number]):
        if played.opponent:
            game = tournament.game_at(Slot(number, position))
            for result in _results_to_try(tournament):
                own = outcome_for(number, game, result)
                if own is not played.outcome:
                    yield OtherResult(game, result, own, _places_with(standings, number, game, result))


def _results_to_try(tournament: Tournament) -> list[Result]:
    """A win, a draw and a loss for White. A match is given the narrowest score with each outcome."""
    if not tournament.match_format:
        return list(RESULTS)
    scores = list(match_scores(tournament))
    wins, draws, losses = (
        [score for score in scores if in_full(score).white is outcome] for outcome in RESULTS
    )
    return [*wins[-1:], *draws[:1], *losses[:1]]


def _places_with(standings: Standings, number: int, game: Game, result: Result) -> Span:
    """The places after one changed result. Only a play-off or lots need the whole table again."""
    settings = standings.settings
    if not (settings.regulations.playoffs or settings.regulations.lots):
        field = with_scenario(standings.ranked.field, {game: result})
        return place_of(field, standings.ranked.order, number, standings.places.spans.keys())
    event = replace(settings.event, tournament=standings.tournament.with_results({game: in_full(result)}))
    return Standings(settings._replace(event=event)).places.spans[number]
