"""What the algebra can say of group tie-breaks."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tiewise.analysis.whatif.algebra import Expr, Truth
from tiewise.analysis.whatif.values import Values
from tiewise.rules.applying import Applied
from tiewise.rules.definition import GroupFormula, GroupRule
from tiewise.rules.field import Field
from tiewise.rules.groups import Meetings
from tiewise.rules.tiebreak import TieBreak

# For each rival: whether they are in the group that is still tied with the participant.
Level = Mapping[int, Truth]


class Comparison(NamedTuple):
    """For each rival: whether one tie-break puts them above the participant, or below."""

    above: dict[int, Truth]
    below: dict[int, Truth]


def mini_table(values: Values, tiebreak: TieBreak, level: Level) -> Comparison:
    """Exact: each pair's part of the table is found by asking the engine about that pair alone."""
    algebra, player = values.algebra, values.trials.question.number
    member = {**level, player: algebra.true}

    def taken(number: int, other: int) -> Expr:
        def measure(field: Field) -> int:
            (step,) = Applied(field, tiebreak).order([number, other]).steps
            return int(step.scores[number])

        return values.own(number, measure)

    scores = {
        number: algebra.integer(sum(algebra.choose(member[other], taken(number, other)) for other in met))
        for number, met in meetings(values, tiebreak, member).items()
    }
    return Comparison(
        above={rival: algebra.exceeds(scores[rival], scores[player]) for rival in level},
        below={rival: algebra.exceeds(scores[player], scores[rival]) for rival in level},
    )


def could_separate(values: Values, tiebreak: TieBreak, level: Level) -> Truth:
    """False where an entry is sure to leave the group as it is."""
    algebra = values.algebra
    size = algebra.integer(1 + algebra.total(list(level.values())))
    if tiebreak.rule.formula not in (GroupFormula.DIRECT_ENCOUNTER, GroupFormula.BY_ARTICLE_6):
        return algebra.exceeds(size, 1)
    # Whether all have met (Art. 6.2) or one cannot be caught (6.3), the leader has more games within the
    # group than anybody else lacks. So the most games and the fewest add up to the size of the group.
    member = {**level, values.trials.question.number: algebra.true}
    games = {
        number: algebra.total([member[other] for other in met])
        for number, met in meetings(values, tiebreak, member).items()
    }
    longest = algebra.span(*games.values())[1]
    fewest = algebra.least(
        [algebra.choose(member[number], count, longest) for number, count in games.items()]
    )
    most = -algebra.least([-algebra.choose(member[number], count) for number, count in games.items()])
    return ~algebra.exceeds(size, fewest + most)


def meetings(values: Values, tiebreak: TieBreak, member: Level) -> dict[int, Meetings]:
    rule, field = tiebreak.rule, Applied(values.trials.drawn, tiebreak).field
    assert isinstance(rule, GroupRule) and rule.meetings is not None
    return {number: rule.meetings(field, number, member, tiebreak.modifiers) for number in member}
