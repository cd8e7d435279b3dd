"""`contenders`: everybody who can still reach a place.

It asks what-if's question about each participant whom the points do not rule out. They share one batch of
scenarios, and everybody's values in it, so a further contender costs only their own comparisons and proofs.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf
from typing import NamedTuple, Unpack

from tiewise.analysis.settings.options import Options
from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.answer import Case, End, Need, NeedStatus, Odds
from tiewise.analysis.whatif.ask import (
    TIME_LIMIT,
    check_progress,
    is_sure_to_be_quick,
    odds_named,
    playoff_notices,
    seconds_in,
    target_in,
)
from tiewise.analysis.whatif.by_points import (
    ByPoints,
    final_places,
    final_points,
    games_that_can_matter,
    needs_by_points,
)
from tiewise.analysis.whatif.chances import GameWeights, chance_of_target, weigh_games
from tiewise.analysis.whatif.conditions import plain_need
from tiewise.analysis.whatif.position import Position, position_for
from tiewise.analysis.whatif.question import NOBODY, Baseline
from tiewise.analysis.whatif.scenarios import batch_for
from tiewise.analysis.whatif.search import Progress, Search
from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.model.tournament import Tournament

# Of so many it is said what they need.
_LEADERS = 6
# A contender's proofs may take this many equal shares of the time that is left.
_SHARES_OF_THE_TIME = 3


class LeadersNeed(NamedTuple):
    """How the target stands after one result of a leader's next game, and its chance then."""

    need: Need
    p: float | None


@dataclass(frozen=True, kw_only=True)
class Contender:
    """One who can still reach the target.

    Attributes:
        number: The participant's number.
        name: Their name, as the source has it.
        points: Their points so far.
        best: The highest place that they can take or share.
        worst: The lowest such place.
        exact: Whether those two are proven. If not, they are places that were found, and `bounds` are
            proven; or, while rounds are still to be paired, they are the bounds that the points set.
        bounds: The highest and lowest places beyond which they cannot finish.
        p: The chance of the target, with a shared place counted by its lowest. It is an estimate, though
            0 and 1 are proven. None while rounds are still to be paired.
        p_shared: The further chance of sharing the target with lower places, as before a play-off.

    Its other attributes are internal.

    Example:
        >>> first, *_ = tiewise.contenders(tiewise.read("examples/riverside-last-round.trf"))
        >>> first.best, first.exact, 0 < first.p < 1
        (1, True, True)
    """

    number: int
    name: str
    points: Fraction
    best: int
    worst: int
    exact: bool
    bounds: tuple[int, int]
    p: float | None = None
    p_shared: float | None = None
    # Only while rounds are still to be paired: the points that they can reach.
    most_points: Fraction | None = None
    # Only for a leader who has a game left.
    needs: Sequence[LeadersNeed] = ()


@dataclass(frozen=True, kw_only=True)
class Contenders:
    """Everybody who can still reach a place, as `contenders` returns them. It can be iterated over.

    Attributes:
        target: The place that was asked about.
        contenders: Each `Contender`, the likeliest first.
        by_points: Whether rounds are still to be paired, so that only the points were gone by.
        notices: Each `Notice` that a reader has to know beside the answer.

    Its other attributes are internal.

    Example:
        >>> race = tiewise.contenders(tiewise.read("examples/riverside-last-round.trf"), target=3)
        >>> race.target, race.by_points, round(sum(each.p for each in race))
        (3, False, 3)
    """

    target: int
    contenders: list[Contender]
    notices: list[Notice]
    standings: Standings
    later_rounds: int = 0
    # None unless there are chances.
    weights: GameWeights | None = None
    # None if every scenario was counted.
    samples: int | None = None

    @property
    def by_points(self) -> bool:
        return self.later_rounds > 0

    def __iter__(self) -> Iterator[Contender]:
        return iter(self.contenders)

    def __len__(self) -> int:
        return len(self.contenders)


def contenders(
    tournament: Tournament,
    *,
    target: int | str | None = 1,
    replay: bool = False,
    odds: str | None = None,
    time_limit: float = TIME_LIMIT,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Contenders:
    """Find everybody who can still take or share a place, with their chances.

    In a round robin all the remaining games count. In a Swiss with rounds still to be paired, it is
    everybody whom the points do not rule out, and there are no chances.

    Args:
        tournament: What `read` returned, or a `Tournament` built by hand.
        target: The place, such as `1` or `"top 3"`. With the option `category`, a place within that.
        replay: Reopen the games played in the last round.
        odds: How open games are weighted for the chances: `"rating"`, the default, or `"equal"`.
        time_limit: The seconds after which the answer is given with what is proven so far.
        progress: Called as `progress(done, total)` for each participant who is looked at.
        options: As for `whatif`.

    Returns:
        The `Contenders`.

    Raises:
        TiewiseError: An argument or option cannot be used, the source has no games, or the list has a
            published value that cannot be recomputed for other results.

    Example:
        >>> race = tiewise.contenders(tiewise.read("examples/riverside-last-round.trf"))
        >>> "Orlova, Vera" in [each.name for each in race]
        True
    """
    check_progress(progress)
    seconds, weighting = seconds_in(time_limit), odds_named(odds)
    position = position_for(tournament, options, replay=replay, to_the_end=True)
    return contenders_from(position, target_in(position.standings, target) or 1, weighting, seconds, progress)


def contenders_from(
    position: Position, target: int, odds: Odds, seconds: float, progress: Progress | None = None
) -> Contenders:
    """Answer from a position that is ready, and arguments that are checked."""
    standings = position.standings
    answer = Contenders(
        target=target,
        contenders=[],
        notices=position.notices(has_a_target=True),
        standings=standings,
        later_rounds=position.later_rounds,
    )
    if not (standings.open_games or position.later_rounds):
        return replace(answer, contenders=list(_as_they_finished(standings, target)))
    weights = weigh_games(standings.tournament, standings.open_games, odds)
    baseline = Baseline(position.question(NOBODY, weights.by_game))
    if position.later_rounds:
        return replace(answer, contenders=_by_points(answer, baseline))
    seconds = inf if is_sure_to_be_quick(baseline.question) else seconds
    return _by_scenarios(replace(answer, weights=weights), baseline, seconds, progress)


def _as_they_finished(standings: Standings, target: int) -> Iterator[Contender]:
    for row in standings:
        if row.place <= target:
            is_outright = row.last_place <= target
            found = _contender(standings, row.number, (row.place, row.last_place))
            yield replace(found, exact=True, p=float(is_outright), p_shared=float(not is_outright))


def _contender(standings: Standings, number: int, bounds: tuple[int, int]) -> Contender:
    """A contender of whom only these bounds are known."""
    row, (best, worst) = standings.row(number), bounds
    return Contender(
        number=number,
        name=row.name,
        points=row.points,
        best=best,
        worst=worst,
        exact=False,
        bounds=(best, worst),
    )


def _by_points(answer: Contenders, baseline: Baseline) -> list[Contender]:
    """Those whom the points do not rule out, in the order of the table."""
    standings, target, rounds = answer.standings, answer.target, answer.later_rounds
    ranges = final_points(baseline, rounds, {})
    places, found = final_places(baseline.question, ranges), []
    for row in standings:
        if places[row.number].first <= target:
            most = baseline.question.field.scale.in_points(ranges[row.number].most)
            found.append(replace(_contender(standings, row.number, places[row.number]), most_points=most))
    for at, leader in enumerate(found[:_LEADERS]):
        own = baseline.about(leader.number)
        needs = needs_by_points(own, rounds, target) if own.question.own_game else []
        found[at] = replace(leader, needs=[LeadersNeed(need, None) for need in needs])
    return found


def _by_scenarios(
    answer: Contenders, baseline: Baseline, seconds: float, progress: Progress | None
) -> Contenders:
    """Search the open games for each candidate in turn, and then for what the leaders need."""
    deadline, target, question = time.monotonic() + seconds, answer.target, baseline.question
    candidates = _candidates(baseline, target)
    matter = {game for each in candidates for game in games_that_can_matter(each)}
    batch = batch_for(question, [game for game in question.games if game in matter])
    searches, found = {}, []
    for done, own in enumerate(candidates):
        if progress:
            progress(done, len(candidates))
        share = min(1, _SHARES_OF_THE_TIME / (len(candidates) - done + 1))
        search = searches[own.question.number] = Search(
            own, batch, max(deadline - time.monotonic(), 0) * share
        )
        if contender := _searched(answer.standings, search, target):
            found.append(contender)
    found.sort(key=lambda each: (-(each.p or 0), -(each.p_shared or 0)))
    for at, leader in enumerate(found[:_LEADERS]):
        searches[leader.number].deadline = deadline
        found[at] = replace(leader, needs=list(_needs(searches[leader.number], target)))
    if progress:
        progress(len(candidates), len(candidates))
    notices = list(playoff_notices(question, searches.values()))
    if any(search.lacks_solver for search in searches.values()):
        notices.insert(0, caution(NoticeKind.REQUEST, "whatif.no_solver"))
    return replace(answer, contenders=found, samples=batch.samples, notices=[*notices, *answer.notices])


def _candidates(baseline: Baseline, target: int) -> list[Baseline]:
    """The baseline about each participant whom the points do not rule out, in the order of the table."""
    places = final_places(baseline.question, final_points(baseline, 0, {}))
    near = (baseline.about(number) for number, span in places.items() if span.first <= target)
    # This also knows that two who meet cannot both lose.
    return [each for each in near if ByPoints(each, {}, End.BEST).bound() <= target]


def _searched(standings: Standings, search: Search, target: int) -> Contender | None:
    """One participant's places and chances, or None if it is proven that they cannot reach the target."""
    best = search.extreme(End.BEST)
    if best.bound > target:
        return None
    worst = search.extreme(End.WORST)
    found = _contender(standings, search.question.number, (best.bound, worst.bound))
    found = replace(found, best=best.place, worst=worst.place, exact=best.exact and worst.exact)
    if (sliced := search.sliced) is None:
        return found
    status = plain_need(search, target, Case(None, best, worst), {}).status
    p = chance_of_target(sliced, sliced.batch.full_mask, target, status)
    shared = 0 if status is NeedStatus.CERTAIN else sliced.missing(target) & ~sliced.first.above(target)
    return replace(found, p=p, p_shared=sliced.batch.chance(shared))


def _needs(search: Search, target: int) -> Iterator[LeadersNeed]:
    if search.question.own_game and (sliced := search.sliced):
        for case in search.cases_at_a_glance():
            given = search.question.cases[case.own]
            need = plain_need(search, target, case, given)
            yield LeadersNeed(need, chance_of_target(sliced, sliced.batch.under(given), target, need.status))
