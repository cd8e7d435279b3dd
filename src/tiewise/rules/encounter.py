"""Direct encounter (Art. 6) and its extension to teams (Art. 13.3): steps on a tied group."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from tiewise.model.results import FORFEITS, PLAYED
from tiewise.rules.boards import compare_boards
from tiewise.rules.field import Field
from tiewise.rules.groups import Group, Step, split_by
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import Amount

# Art. 13.3.2: the board tie-breaks that follow when two teams stay level.
BOARD_SEQUENCES = {
    "EDE": (),
    "EDEBT": ("BC", "TBR"),
    "EDEBB": ("BC", "BBE"),
    "EDET": ("TBR",),
    "EDEB": ("BBE",),
}


def direct_encounter(field: Field, group: Group, tiebreak: TieBreak) -> tuple[list[Group], list[Step]]:
    """Art. 6, applied afresh to every smaller group for as long as it separates anyone."""
    order, steps, waiting = [], [], [group]
    while waiting:
        members = waiting.pop()
        if len(members) > 1:
            step = _mini_table(field, members, tiebreak)
            steps.append(step)
            if len(step.parts) > 1:
                waiting.extend(reversed(step.parts))
                continue
        order.append(members)
    return order, steps


def extended_encounter(field: Field, group: Group, tiebreak: TieBreak) -> tuple[list[Group], list[Step]]:
    """Art. 13.3: the primary score, then the secondary; every new subgroup starts over."""
    order: list[Group] = []
    steps: list[Step] = []
    # A group comes with the score on which Article 6 has just been exhausted for it.
    waiting: list[tuple[Group, Field | None]] = [(group, None)]
    at_once = field.rules.ede_restarts_at_once
    while waiting:
        members, exhausted = waiting.pop()
        for scored in (field, field.other):
            if len(members) == 1 or scored is exhausted:
                continue
            parts, applied = direct_encounter(scored, members, tiebreak)
            if at_once:
                parts, applied = applied[0].parts, applied[:1]
            steps += applied
            if len(parts) > 1:
                waiting.extend((part, None if at_once else scored) for part in reversed(parts))
                break
        else:
            parts, applied = _board_steps(field, members, tiebreak)
            order += parts
            steps += applied
    return order, steps


def meetings(field: Field, number: int, members: frozenset[int], tiebreak: TieBreak) -> dict[int, list[int]]:
    """The rounds of each meeting with a member; in a Swiss a forfeit is none (Art. 6.1.1)."""
    counted = PLAYED | FORFEITS if tiebreak.forfeits or field.event.round_robin else PLAYED
    card = field.cards[number]
    met: dict[int, list[int]] = {}
    for index, opponent in enumerate(card.opponents):
        if opponent in members and card.outcomes[index] in counted:
            met.setdefault(opponent, []).append(index)
    return met


def mean_points(points: Sequence[int], indexes: Sequence[int]) -> Amount:
    """Art. 6.1.2: several games against one opponent enter as their average."""
    if len(indexes) == 1:
        return points[indexes[0]]
    return Fraction(sum(points[index] for index in indexes), len(indexes))


def _mini_table(field: Field, group: Group, tiebreak: TieBreak) -> Step:
    members = frozenset(group)
    scores: dict[int, Amount] = {}
    missing = {}
    for number in group:
        met, points = meetings(field, number, members, tiebreak), field.cards[number].points
        scores[number] = sum([mean_points(points, indexes) for indexes in met.values()])
        missing[number] = len(group) - 1 - len(met)
    scale = field.scale
    if not any(missing.values()):
        return Step("6.2", split_by(group, scores), scores, scale.unit, field.score)
    if field.event.round_robin or field.rules.encounter_only_if_all_met:
        return Step("incomplete", [group], scores, scale.unit, field.score)
    worst = {number: scores[number] + missing[number] * scale.loss for number in group}
    best = {number: scores[number] + missing[number] * scale.win for number in group}
    return Step("6.3", _certain_leaders(group, worst, best), scores, scale.unit, field.score, best)


def _certain_leaders(group: Group, worst: dict[int, Amount], best: dict[int, Amount]) -> list[Group]:
    """Art. 6.3: place from the top whoever no result of the missing games could catch."""
    order = sorted(group, key=worst.__getitem__, reverse=True)
    best_from = list(accumulate((best[number] for number in reversed(order)), max))[::-1]
    placed = 0
    while placed < len(order) - 1 and worst[order[placed]] > best_from[placed + 1]:
        placed += 1
    return [*([number] for number in order[:placed]), sorted(order[placed:])]


def _board_steps(field: Field, pair: Group, tiebreak: TieBreak) -> tuple[list[Group], list[Step]]:
    """Art. 13.3.2, read as the two teams' own matches unless the rules say the whole event."""
    steps: list[Step] = []
    if len(pair) != 2:
        return [pair], steps
    rounds = None
    if field.rules.ede_boards_of_tournament:
        if any(len({scored.cards[n].total for n in pair}) > 1 for scored in (field, field.other)):
            return [pair], steps
    else:
        rounds = meetings(field, pair[0], frozenset(pair), tiebreak).get(pair[1])
        if not rounds:
            return [pair], steps
    for name in BOARD_SEQUENCES[tiebreak.name]:
        parts, applied = compare_boards(field, pair, name, rounds)
        steps += applied
        if len(parts) > 1:
            return parts, steps
    return [pair], steps
