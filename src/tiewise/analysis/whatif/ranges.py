"""The least and the greatest value that each of the participant's tie-breaks can take."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from tiewise.analysis.whatif.answer import OutOfTimeError, Scenario, ValueRange
from tiewise.analysis.whatif.lanes import Lanes
from tiewise.analysis.whatif.question import with_scenario
from tiewise.analysis.whatif.scenarios import Enumeration, are_few
from tiewise.analysis.whatif.search import Search
from tiewise.analysis.whatif.values import Values, is_modelled
from tiewise.analysis.whatif.vectors import first_lane
from tiewise.rules.applying import Applied
from tiewise.rules.tiebreak import TieBreak


def value_ranges(search: Search) -> Iterator[ValueRange]:
    """Only those that are proven. The engine works out each end for its scenario."""
    trials, number = search.trials, search.question.number
    for tiebreak in dict.fromkeys(search.question.order):
        if not tiebreak.orders_groups and is_modelled(tiebreak.rule):
            with suppress(OutOfTimeError):
                fields = (with_scenario(trials.drawn, scenario) for scenario in _ends(search, tiebreak))
                least, most = (Applied(field, tiebreak).working(number).exact for field in fields)
                yield ValueRange(tiebreak, least, most)


def _ends(search: Search, tiebreak: TieBreak) -> list[Scenario]:
    question = search.question
    games = question.games_behind(tiebreak.rule, [question.number])
    if are_few(question, games):
        scenarios = Enumeration(question, games)
        lanes = Lanes(scenarios)
        value = lanes.integer(Values(search.trials, lanes).value(tiebreak, question.number).numerator)
        ends = (first_lane(signed.lowest(lanes.every_lane)[1]) for signed in (value, -value))
        return [{game: scenarios.result_in(lane, game) for game in games} for lane in ends]
    if not search.prover:
        raise OutOfTimeError
    from tiewise.analysis.whatif.proofs import ends_of_value

    return ends_of_value(search.trials, tiebreak, search.deadline)
