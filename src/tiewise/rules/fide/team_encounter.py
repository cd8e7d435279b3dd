"""Extended direct encounter, for teams (Art. 13.3)."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tiewise.model.choices import Switch
from tiewise.rules.definition import GroupFormula, GroupRule, Needs
from tiewise.rules.fide.boards import BOARD_COUNT, BOTTOM_BOARDS, TOP_BOARDS, BoardComparison, compare_boards
from tiewise.rules.fide.encounter import direct_encounter, meetings, mini_table
from tiewise.rules.field import Field
from tiewise.rules.groups import Group, Ordering, Step
from tiewise.rules.modifiers import Modifiers, Option


class _Tied(NamedTuple):
    members: Group
    # The field on the score on which Article 6 has just been exhausted for this group.
    exhausted: Field | None = None


def extended_encounter(
    then: Sequence[BoardComparison], field: Field, group: Group, modifiers: Modifiers
) -> Ordering:
    """Art. 13.3.1: the primary score, then the secondary. Art. 13.3.3: every new group starts over."""
    order: list[Group] = []
    steps: list[Step] = []
    waiting = [_Tied(group)]
    while waiting:
        tied = waiting.pop()
        smaller = _split_on_either_score(field, tied, modifiers, steps)
        if smaller:
            waiting.extend(reversed(smaller))
        else:
            by_boards = _by_boards(then, field, tied.members, modifiers)
            order += by_boards.parts
            steps += by_boards.steps
    return Ordering(order, steps)


def _split_on_either_score(field: Field, tied: _Tied, modifiers: Modifiers, steps: list[Step]) -> list[_Tied]:
    """The smaller groups, or none if neither score separates anyone. Each attempt is added to `steps`."""
    for scored in (field, field.other):
        if len(tied.members) == 1 or scored is tied.exhausted:
            continue
        if field.choices.ede_restarts_at_once:
            step = mini_table(scored, tied.members, modifiers)
            ordering, exhausted = Ordering(step.parts, [step]), None
        else:
            ordering, exhausted = direct_encounter(scored, tied.members, modifiers), scored
        steps += ordering.steps
        if ordering.separates:
            return [_Tied(part, exhausted) for part in ordering.parts]
    return []


def _by_boards(then: Sequence[BoardComparison], field: Field, group: Group, modifiers: Modifiers) -> Ordering:
    """Art. 13.3.2, for two teams: read as their own matches, unless the rules say the whole event."""
    level = Ordering([group])
    if len(group) != 2:
        return level
    one, other = group
    rounds = None
    if field.choices.ede_boards_of_tournament:
        if any(scored.cards[one].total != scored.cards[other].total for scored in (field, field.other)):
            return level
    else:
        rounds = meetings(field, one, group, modifiers).get(other)
        if not rounds:
            return level
    steps: list[Step] = []
    for comparison in then:
        ordering = compare_boards(comparison, field, group, rounds)
        steps += ordering.steps
        if ordering.separates:
            return Ordering(ordering.parts, steps)
    return Ordering([group], steps)


def _followed_by(name: str, *then: BoardComparison) -> GroupRule:
    return GroupRule(
        name=name,
        article="13.3",
        options=(Option.FORFEITS,),
        needs=Needs.TEAMS | (Needs.BOARDS if then else Needs.GAME_POINTS),
        switches=(Switch.EDE_RESTARTS_AT_ONCE, Switch.EDE_BOARDS_OF_TOURNAMENT),
        order=partial(extended_encounter, then),
        meetings=meetings,
        formula=None if then else GroupFormula.BY_ARTICLE_6,
    )


EDE = _followed_by("EDE")
EDEBT = _followed_by("EDEBT", BOARD_COUNT, TOP_BOARDS)
EDEBB = _followed_by("EDEBB", BOARD_COUNT, BOTTOM_BOARDS)
EDET = _followed_by("EDET", TOP_BOARDS)
EDEB = _followed_by("EDEB", BOTTOM_BOARDS)
