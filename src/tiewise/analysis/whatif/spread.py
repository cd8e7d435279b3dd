"""The participant's place in every lane of some scenarios."""

from __future__ import annotations

import time

from tiewise.analysis.whatif import groups
from tiewise.analysis.whatif.answer import OutOfTimeError, Result, in_full
from tiewise.analysis.whatif.groups import Comparison, Level
from tiewise.analysis.whatif.lanes import Lanes
from tiewise.analysis.whatif.places import Places
from tiewise.analysis.whatif.question import with_scenario
from tiewise.analysis.whatif.scenarios import Scenarios
from tiewise.analysis.whatif.trials import Trials
from tiewise.analysis.whatif.values import Values
from tiewise.analysis.whatif.vectors import Mask, Vector, first_lane
from tiewise.model.games import Game
from tiewise.rules.applying import Applied
from tiewise.rules.definition import GroupFormula
from tiewise.rules.tiebreak import TieBreak


class Spread(Places):
    first: Vector
    last: Vector

    def __init__(self, trials: Trials, scenarios: Scenarios, deadline: float) -> None:
        self.scenarios, self.lanes, self.deadline = scenarios, Lanes(scenarios), deadline
        super().__init__(Values(trials, self.lanes))

    def without_a_formula(self, position: int, tiebreak: TieBreak, level: Level) -> Comparison:
        """The engine is asked once for all lanes that have the same group and the same games behind it."""
        tied = {rival: self.lanes.holding(truth) for rival, truth in level.items()}
        waiting = self.lanes.holding(groups.could_separate(self.values, tiebreak, level))
        tied = {rival: lanes for rival, lanes in tied.items() if lanes & waiting}
        above, below = dict.fromkeys(level, 0), dict.fromkeys(level, 0)
        while waiting:
            if time.monotonic() > self.deadline:
                raise OutOfTimeError
            alike, parts = self._ordered(tiebreak, tied, waiting)
            side = above
            for part in parts:
                if self.question.number in part:
                    side = below
                else:
                    side.update({rival: side[rival] | alike for rival in part})
            waiting ^= alike
        return Comparison(
            {rival: self.lanes.truth(lanes) for rival, lanes in above.items()},
            {rival: self.lanes.truth(lanes) for rival, lanes in below.items()},
        )

    def _ordered(
        self, tiebreak: TieBreak, tied: dict[int, Mask], waiting: Mask
    ) -> tuple[Mask, list[list[int]]]:
        """The lanes that are like the first of those waiting, and the order of their group."""
        lane, alike, group = first_lane(waiting), waiting, [self.question.number]
        for rival, lanes in tied.items():
            if lanes & lane:
                group.append(rival)
                alike &= lanes
            else:
                alike ^= alike & lanes
        scenario = {}
        for game in self.question.games_behind(tiebreak.rule, group):
            scenario[game] = self.scenarios.result_in(lane, game)
            alike &= self.scenarios.with_results(game, self._as_good_as(scenario[game], game, tiebreak))
        drawn = self.values.trials.drawn
        field = with_scenario(drawn, scenario) if scenario else drawn
        return alike, Applied(field, tiebreak).order(sorted(group)).parts

    def _as_good_as(self, result: Result, game: Game, tiebreak: TieBreak) -> list[Result]:
        """Direct encounter on match points does not ask by how much a match was won."""
        score = tiebreak.modifiers.score or self.question.field.score
        if tiebreak.rule.formula is GroupFormula.DIRECT_ENCOUNTER and score == "MP":
            return [
                each for each in self.question.options[game] if in_full(each).white is in_full(result).white
            ]
        return [result]
