"""What the points alone say: who can be a rival, and between which places the participant must end."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from tiewise.analysis.whatif.answer import Condition, End, Need, NeedStatus, Result
from tiewise.analysis.whatif.question import Baseline, Question
from tiewise.model.games import Game
from tiewise.rules.definition import Rule, ValueRule
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import Span


class Rivals(NamedTuple):
    """Who is sure to have more points, and who can end on the same points or on either side."""

    surely_ahead: list[int]
    undecided: list[int]


def rivals_of(baseline: Baseline) -> Rivals:
    """Sort the others by their least and most points. Those who are sure to be behind are left out."""
    question = baseline.question
    others = [number for number in question.field.cards if number != question.number]
    if not question.playoffs and all(compares_in_pairs(tiebreak.rule) for tiebreak in question.order):
        # Those outside a category matter only to a play-off, or a tie-break that looks at the whole group.
        others = [number for number in others if number in question.among]
    if question.order[0] != POINTS:
        return Rivals(surely_ahead=[], undecided=others)
    points = baseline.points
    least, most = points[question.number].least, points[question.number].most
    return Rivals(
        surely_ahead=[number for number in others if points[number].least > most],
        undecided=[
            number for number in others if points[number].least <= most and points[number].most >= least
        ],
    )


def compares_in_pairs(rule: Rule) -> bool:
    """Whether a tie-break orders two participants in the same way, whoever else is tied with them."""
    return isinstance(rule, ValueRule) and rule.proviso is None


def games_that_can_matter(baseline: Baseline) -> list[Game]:
    """The open games that can move the points or a tie-break of the participant or an undecided rival."""
    question = baseline.question
    numbers = [question.number, *rivals_of(baseline).undecided]
    behind = {game for tiebreak in question.order for game in question.games_behind(tiebreak.rule, numbers)}
    return [game for game in question.games if game in behind]


class ByPoints:
    """One end of the range of places, if every tie on points were won (the best) or lost (the worst)."""

    def __init__(self, baseline: Baseline, condition: Condition, end: End) -> None:
        self.question = question = baseline.question
        self.points = baseline.points
        self.end = end
        self.allowed = {game: question.options_under(condition, game) for game in question.games}
        self.own_points = self._extreme_points(question.number, highest=end is End.BEST)
        # These people's points make the participant's tie-breaks.
        self.self_and_opponents = {question.number, *question.field.cards[question.number].opponents}

    def bound(self) -> int:
        """The place beyond which no scenario can go."""
        question = self.question
        if question.order[0] != POINTS:
            return 1 if self.end is End.BEST else len(question.among)
        # Two who have only their own game left cannot both win it, so they are counted together.
        last_games = [
            game for game in question.games if all(len(question.games_of[side]) == 1 for side in _sides(game))
        ]
        in_last_games = {side for game in last_games for side in _sides(game)}
        ahead = sum(
            self._is_ahead(number, self._extreme_points(number, highest=self.end is End.WORST))
            for number in question.among
            if number not in in_last_games
        )
        pick = min if self.end is End.BEST else max
        for game in last_games:
            ahead += pick(self._ahead_after(game, result) for result in self.allowed[game])
        return 1 + ahead

    def greedy_scenario(self) -> dict[Game, Result]:
        """A scenario that is likely to be near this end, chosen game by game."""
        return {
            game: min(results, key=lambda result: self._preference(game, result))
            for game, results in self.allowed.items()
        }

    def _preference(self, game: Game, result: Result) -> tuple[int, ...]:
        """A sort key that is least for the result which pushes the place furthest towards this end."""
        after = self._points_after(game, result)
        own = after.get(self.question.number, 0)
        ahead = self._ahead_after(game, result)
        clearly_ahead = sum(
            points > self.own_points for side, points in after.items() if side in self.question.among
        )
        for_tiebreaks = sum(points for side, points in after.items() if side in self.self_and_opponents)
        if self.end is End.BEST:
            return -own, clearly_ahead, -for_tiebreaks, ahead
        return own, -ahead, for_tiebreaks, -clearly_ahead

    def _ahead_after(self, game: Game, result: Result) -> int:
        """How many of a game's two sides the result puts ahead of the participant."""
        return sum(self._is_ahead(side, points) for side, points in self._points_after(game, result).items())

    def _points_after(self, game: Game, result: Result) -> dict[int, int]:
        """The points of a game's two sides, with any other games of theirs drawn."""
        return {
            side: self.points[side].drawn + self.points[side].changes[game][result] for side in _sides(game)
        }

    def _is_ahead(self, number: int, points: int) -> bool:
        if number == self.question.number or number not in self.question.among:
            return False
        return points > self.own_points if self.end is End.BEST else points >= self.own_points

    def _extreme_points(self, number: int, *, highest: bool) -> int:
        effects = self.points[number]
        pick = max if highest else min
        return effects.drawn + sum(
            pick(changes[result] for result in self.allowed[game])
            for game, changes in effects.changes.items()
        )


def _sides(game: Game) -> tuple[int, int]:
    return game.white, game.black


# Rounds that are not paired yet


class PointsRange(NamedTuple):
    """The least and the most points with which a participant can end the event."""

    least: int
    most: int


def final_points(baseline: Baseline, later_rounds: int, condition: Condition) -> dict[int, PointsRange]:
    """Everybody's range under a condition, if each later round may bring them anything from nothing up."""
    question = baseline.question
    to_come = later_rounds * max(question.field.scale.points.values())
    ranges = {}
    for number in question.among:
        effects = baseline.points[number]
        changes = [
            [by_result[result] for result in question.options_under(condition, game)]
            for game, by_result in effects.changes.items()
        ]
        least, most = (effects.drawn + sum(map(pick, changes)) for pick in (min, max))
        ranges[number] = PointsRange(least, most + to_come)
    return ranges


def final_places(question: Question, ranges: Mapping[int, PointsRange]) -> dict[int, Span]:
    """For everybody, the places outside which these points rule out their finishing."""
    count = len(ranges)
    if question.order[0] != POINTS:
        return dict.fromkeys(ranges, Span(1, count))
    leasts, mosts = (sorted(column) for column in zip(*ranges.values(), strict=True))
    return {
        number: Span(1 + count - bisect_right(leasts, own.most), count - bisect_left(mosts, own.least))
        for number, own in ranges.items()
    }


def needs_by_points(baseline: Baseline, later_rounds: int, target: int) -> list[Need]:
    """How a final place stands after each own result. Only the points can prove anything of it."""
    question, needs = baseline.question, []
    for own, condition in question.cases.items():
        places = final_places(question, final_points(baseline, later_rounds, condition))[question.number]
        needs.append(Need(own, _status_within(places, target)))
    return needs


def _status_within(places: Span, target: int) -> NeedStatus:
    if places.last <= target:
        return NeedStatus.CERTAIN
    return NeedStatus.IMPOSSIBLE if places.first > target else NeedStatus.POSSIBLE
