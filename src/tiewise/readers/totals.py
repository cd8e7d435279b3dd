"""Compares the totals that a source prints with the results that it lists."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import lcm

from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.participant import Participant
from tiewise.model.results import Scoring, exact
from tiewise.model.validation import problem_of
from tiewise.wording import Message

_HALF = Fraction(1, 2)
_OTHER_SCORINGS = (
    Scoring(pairing_bye=_HALF),
    Scoring(pairing_bye=0),
    Scoring(3, 1),
    Scoring(3, 1, pairing_bye=1),
    Scoring(2, 1),
    Scoring(2, 1, pairing_bye=1),
    Scoring(3, 2, 1),
)
_MISMATCHES_NAMED = 20
_ENOUGH_FOR_ANY_SCALE, _SAMPLE = 4, 30


def scores(
    participants: Sequence[Participant], scoring: Scoring, rounds: int | None = None
) -> dict[int, Fraction]:
    """Everybody's points from their results, after so many `rounds` or after all."""
    table = scoring.table()
    unit = lcm(*(points.denominator for points in table.values()))
    worth = {outcome: int(points * unit) for outcome, points in table.items()}
    in_points = cache(lambda amount: Fraction(amount, unit))  # an event has few different totals
    totals = {}
    for participant in participants:
        results = participant.rounds[:rounds]
        amounts = [worth[r.outcome] if r.points is None else exact(r.points) * unit for r in results]
        for adjustment in participant.adjustments:
            amounts.append(exact(adjustment.points) * unit)
        totals[participant.number] = in_points(sum(amounts))
    return totals


def disagreements(
    participants: Sequence[Participant],
    printed: Mapping[int, Fraction],
    scoring: Scoring,
    cut_offs: Sequence[int | None] = (None,),
) -> dict[int, Fraction]:
    """The sum of the results of each participant whose total is right after none of the `cut_offs`."""
    wrong = [participant for participant in participants if participant.number in printed]
    sums: dict[int, Fraction] = {}
    for rounds in reversed(cut_offs):
        sums = scores(wrong, scoring, rounds)
        wrong = [
            participant for participant in wrong if sums[participant.number] != printed[participant.number]
        ]
    return {participant.number: sums[participant.number] for participant in wrong}


def scoring_from_totals(
    participants: Sequence[Participant],
    printed: Mapping[int, Fraction],
    cut_offs: Sequence[int | None],
    notices: list[Notice],
) -> Scoring:
    """The scoring that explains the printed totals: 1-½-0, unless another does far better."""
    usual = Scoring()
    wrong = len(disagreements(participants, printed, usual, cut_offs))
    if wrong < 2:
        return usual
    best = _nearest_scoring(participants, printed, cut_offs, _OTHER_SCORINGS, wrong)
    if best is None and 2 * wrong > len(printed) >= _ENOUGH_FOR_ANY_SCALE:
        # Among so many scales one would fit by chance, so it must fit without exception.
        best = _nearest_scoring(participants[:_SAMPLE], printed, cut_offs, _rare_scorings(), 0)
    if best is None:
        return usual
    notices.append(inferred_scoring_notice(best))
    return best


def _nearest_scoring(
    participants: Sequence[Participant],
    printed: Mapping[int, Fraction],
    cut_offs: Sequence[int | None],
    scorings: Iterable[Scoring],
    wrong_before: int,
) -> Scoring | None:
    """The scoring with the fewest wrong totals, if they are at most a quarter of `wrong_before`."""
    misses = {other: len(disagreements(participants, printed, other, cut_offs)) for other in scorings}
    best = min(misses, key=misses.__getitem__)
    return best if 4 * misses[best] <= wrong_before else None


def _rare_scorings() -> list[Scoring]:
    return [
        Scoring(win, Fraction(halves, 2), loss)
        for win in (2, 3, 4, 5, 10)
        for loss in (0, 1)
        for halves in range(2 * loss + 1, 2 * win)
    ]


def inferred_scoring_notice(scoring: Scoring) -> Notice:
    bye = scoring.win if scoring.pairing_bye is None else scoring.pairing_bye
    win, draw, loss = scoring.win, scoring.draw, scoring.loss
    return info(NoticeKind.READING, "notice.scoring_inferred", win=win, draw=draw, loss=loss, bye=bye)


def total_problems(
    participants: Sequence[Participant], printed: Mapping[int, Fraction], sums: Mapping[int, Fraction]
) -> list[Message]:
    """Each total that its results do not give, in words."""
    return [
        problem_of(
            participant,
            Message("where.total"),
            Message("problem.total", printed=printed[participant.number], sum=sums[participant.number]),
        )
        for participant in participants
        if participant.number in sums
    ]


def total_notices(
    participants: Sequence[Participant], printed: Mapping[int, Fraction], sums: Mapping[int, Fraction]
) -> list[Notice]:
    """The same as notices, for a source that is read in spite of them."""
    problems = total_problems(participants, printed, sums)
    notices = [
        info(NoticeKind.TOTAL, "notice.total", problem=problem) for problem in problems[:_MISMATCHES_NAMED]
    ]
    if len(problems) > _MISMATCHES_NAMED:
        notices.append(
            caution(NoticeKind.TOTAL, "notice.more_totals", count=len(problems) - _MISMATCHES_NAMED)
        )
    return notices


def real_ranks(ranks: Mapping[int, int], points: Mapping[int, Fraction]) -> Mapping[int, int]:
    """The ranks, or none where an exporter has filled their column with the start numbers."""
    if any(rank != number for number, rank in ranks.items()):
        return ranks
    in_order = [points[number] for number in sorted(ranks) if number in points]
    return ranks if in_order == sorted(in_order, reverse=True) else {}
