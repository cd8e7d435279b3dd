"""Team tie-breaks on single boards (Art. 12)."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from tiewise.model.results import UNPLAYED, Outcome, RoundResult
from tiewise.rules.cards import Card
from tiewise.rules.definition import Depends, GroupRule, Needs, Proviso, TermKind, ValueRule
from tiewise.rules.event import FREE_ROUND
from tiewise.rules.field import Field
from tiewise.rules.groups import Group, Ordering, Step, split_by
from tiewise.rules.modifiers import Modifiers
from tiewise.rules.working import Term, Working, sum_of
from tiewise.wording import Message


class BoardComparison(NamedTuple):
    """A tie-break on boards, as stages that are tried in turn on those who are still level."""

    name: str
    sentence: str
    # From the number of boards: the board, or the number of top boards, of each stage.
    stages: Callable[[int], Iterable[int]]
    # From the points on each board, and the stage.
    value: Callable[[list[int], int], int]
    lowest_first: bool = False


def board_points(field: Field, number: int, rounds: Sequence[int] | None = None) -> list[int]:
    """The game points made on each board, in all rounds or in the given ones."""
    teams, worth = field.event.tournament.match_format, field.on("GP").scale.board
    results = field.cards[number].results
    if rounds is not None:
        results = [results[position] for position in rounds]
    totals = [0] * (teams.boards if teams else 0)
    for result in results:
        for board, outcome in enumerate(_board_outcomes(result, len(totals))):
            totals[board] += worth[outcome]
    return totals


def _board_outcomes(result: RoundResult, boards: int) -> list[Outcome]:
    if result.outcome == Outcome.PAIRING_BYE:
        return [Outcome.WIN] * boards  # Art. 12: whatever the bye was worth
    if result.outcome in UNPLAYED and result is not FREE_ROUND:
        return [result.outcome] * boards
    return [board.outcome for board in result.boards[:boards]]


def _weighted(points: list[int]) -> list[int]:
    return [board * scored for board, scored in enumerate(points, 1)]


# Art. 12.1: each board's points times its number; the lowest sum ranks first.
BOARD_COUNT = BoardComparison(
    name="BC",
    sentence="step.BC",
    stages=lambda boards: [boards],
    value=lambda points, _: sum(_weighted(points)),
    lowest_first=True,
)
# Art. 12.2: the points on board 1, then on board 2, and so on.
TOP_BOARDS = BoardComparison(
    name="TBR",
    sentence="step.TBR",
    stages=lambda boards: range(1, boards + 1),
    value=lambda points, board: points[board - 1],
)
# Art. 12.3: the points without the last board, then without the last two, and so on.
BOTTOM_BOARDS = BoardComparison(
    name="BBE",
    sentence="step.BBE",
    stages=lambda boards: range(boards - 1, 0, -1),
    value=lambda points, kept: sum(points[:kept]),
)


def compare_boards(
    comparison: BoardComparison, field: Field, group: Group, rounds: Sequence[int] | None
) -> Ordering:
    """Over the whole event, or over the given rounds, in which two teams met."""
    points = {number: board_points(field, number, rounds) for number in group}
    sentence = comparison.sentence if rounds is None else f"{comparison.sentence}_mutual"
    cite, unit = field.rules.cite_code(comparison.name), field.on("GP").scale.unit
    order, steps = [group], []
    for stage in comparison.stages(len(points[group[0]])):
        opening = Message(sentence, boards=stage, cite=cite)
        following = []
        for members in order:
            scores = {number: comparison.value(points[number], stage) for number in members}
            parts = split_by(members, scores, lowest_first=comparison.lowest_first)
            following += parts
            if len(members) > 1:
                steps.append(
                    Step(kind=comparison.name, parts=parts, scores=scores, unit=unit, opening=opening)
                )
        order = following
    return Ordering(order, steps)


def board_count(field: Field, card: Card, modifiers: Modifiers) -> Working:
    """Art. 12.1 over the whole event."""
    points = board_points(field, card.number)
    terms = [Term(board, amount, points[board]) for board, amount in enumerate(_weighted(points))]
    return sum_of(terms, field.on("GP").scale.unit)


def _equal_game_points(field: Field, group: Group) -> bool:
    """Art. 12.1 allows Board Count only between teams with equal game points."""
    cards = field.on("GP").cards
    return field.choices.board_count_with_unequal_gp or len({cards[number].total for number in group}) == 1


def _over_whole_event(
    comparison: BoardComparison, field: Field, group: Group, modifiers: Modifiers
) -> Ordering:
    return compare_boards(comparison, field, group, None)


BC = ValueRule(
    name="BC",
    article="12.1",
    needs=Needs.TEAMS | Needs.BOARDS,
    compute=board_count,
    depends=Depends.OWN_RESULTS,
    layout=TermKind.BOARDS,
    lowest_first=True,
    proviso=Proviso(_equal_game_points, status="status.skipped", notice="notice.board_count_skipped"),
)
TBR = GroupRule(
    name="TBR", article="12.2", needs=Needs.TEAMS | Needs.BOARDS, order=partial(_over_whole_event, TOP_BOARDS)
)
BBE = GroupRule(
    name="BBE",
    article="12.3",
    needs=Needs.TEAMS | Needs.BOARDS,
    order=partial(_over_whole_event, BOTTOM_BOARDS),
)
