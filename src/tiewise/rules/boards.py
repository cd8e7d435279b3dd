"""Team tie-breaks on single boards (Art. 12)."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.model.results import UNPLAYED, Outcome
from tiewise.rules.cards import FREE_ROUND, Card
from tiewise.rules.field import Field
from tiewise.rules.groups import Group, Step, split_by
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import Working


def board_points(field: Field, number: int, rounds: Sequence[int] | None = None) -> list[int]:
    """The game points made on each board, in all rounds or in the given ones."""
    teams, worth = field.event.tournament.teams, field.on("GP").scale.board
    results = field.cards[number].results
    totals = [0] * (teams.boards if teams else 0)
    for result in results if rounds is None else [results[index] for index in rounds]:
        outcomes = [board.outcome for board in result.boards]
        if result.outcome in UNPLAYED and result is not FREE_ROUND:
            # Art. 12: a pairing-allocated bye is a win on every board, whatever it was worth.
            outcomes = [Outcome.WIN if result.outcome == Outcome.PAIRING_BYE else result.outcome] * len(
                totals
            )
        for board, outcome in enumerate(outcomes[: len(totals)]):
            totals[board] += worth[outcome]
    return totals


def board_count(field: Field, card: Card, tiebreak: TieBreak) -> Working:
    """Art. 12.1: each board's points times its number; the lowest sum ranks first."""
    points = board_points(field, card.number)
    amounts = _weighted(points)
    return Working(sum(amounts), field.on("GP").scale.unit, range(len(points)), amounts, points)


def board_count_applies(field: Field, group: Group) -> bool:
    """Art. 12.1 allows Board Count only between teams with equal game points."""
    cards = field.on("GP").cards
    return field.rules.board_count_with_unequal_gp or len({cards[number].total for number in group}) == 1


def board_by_board(field: Field, group: Group, tiebreak: TieBreak) -> tuple[list[Group], list[Step]]:
    """Art. 12.2 and 12.3 over the whole event."""
    return compare_boards(field, group, tiebreak.name, None)


def compare_boards(
    field: Field, group: Group, name: str, rounds: Sequence[int] | None
) -> tuple[list[Group], list[Step]]:
    points = {number: board_points(field, number, rounds) for number in group}
    count, unit = len(points[group[0]]), field.on("GP").scale.unit
    stages = {"BC": [count], "TBR": range(1, count + 1), "BBE": range(count - 1, 0, -1)}[name]
    order, steps = [group], []
    for boards in stages:
        following = []
        for members in order:
            scores = {number: _stage_value(name, points[number], boards) for number in members}
            parts = split_by(members, scores, lowest_first=name == "BC")
            following += parts
            if len(members) > 1:
                steps.append(Step(name, parts, scores, unit, boards=boards, mutual=rounds is not None))
        order = following
    return order, steps


def _stage_value(name: str, points: list[int], boards: int) -> int:
    if name == "BC":
        return sum(_weighted(points))
    return points[boards - 1] if name == "TBR" else sum(points[:boards])


def _weighted(points: list[int]) -> list[int]:
    return [board * scored for board, scored in enumerate(points, 1)]
