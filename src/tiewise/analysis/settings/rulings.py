"""The arbiter's decisions: corrected results, penalties and bonuses, and who is left without a place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tiewise.analysis.players import named_in_regulations
from tiewise.analysis.settings.assumptions import as_correction, game_and_result, results_of
from tiewise.model.errors import TiewiseError, in_key, refusal
from tiewise.model.notices import Notice, NoticeKind, caution, info, without
from tiewise.model.participant import Adjustment
from tiewise.model.regulations import Correction, Penalty, Regulations
from tiewise.model.tournament import Tournament
from tiewise.readers import totals
from tiewise.wording import Message


class Ruled(NamedTuple):
    """A tournament after the rulings, and a notice for each of them."""

    tournament: Tournament
    excluded: frozenset[int]
    notices: list[Notice]


def ruled(tournament: Tournament, regulations: Regulations, assumed: Sequence[str]) -> Ruled:
    """What the source's own table has already is no correction to it."""
    notices: list[Notice] = []
    tournament, new_penalties = _with_printed_penalties(tournament, regulations.penalties, notices)
    notices += [_penalty_notice(tournament, penalty) for penalty in new_penalties]
    tournament = _with_results(
        tournament, regulations.corrections, list(map(as_correction, assumed)), notices
    )
    if new_penalties:
        tournament = replace(
            _with_penalties(tournament, new_penalties),
            source=tournament.source.without_results(),
            original=tournament.original or tournament,
        )
    excluded = [named_in_regulations(tournament, "excluded", who) for who in regulations.excluded]
    numbers = frozenset(participant.number for participant in excluded)
    if len(numbers) == len(tournament.participants):
        raise refusal("error.all_excluded")
    if excluded:
        notices.append(caution(NoticeKind.RULING, "ruling.excluded", names=excluded))
    return Ruled(tournament, numbers, notices)


def as_published(tournament: Tournament, regulations: Regulations, assumed: Sequence[str]) -> Ruled:
    """With only those rulings that the source's own table shows."""
    notices: list[Notice] = []
    tournament, new_penalties = _with_printed_penalties(tournament, regulations.penalties, notices)
    excluded = {named_in_regulations(tournament, "excluded", who).number for who in regulations.excluded}
    is_placed = not excluded.isdisjoint(tournament.source.published.places)
    if assumed or regulations.corrections or new_penalties or is_placed:
        notices.append(caution(NoticeKind.PUBLISHED, "notice.audit_without_rulings"))
    return Ruled(tournament, frozenset(), notices)


def _with_printed_penalties(
    tournament: Tournament, penalties: Sequence[Penalty], notices: list[Notice]
) -> tuple[Tournament, list[Penalty]]:
    """The tournament with those penalties that its printed totals show, and the other penalties."""
    if not penalties:
        return tournament, []
    numbers = [_penalised(tournament, penalty) for penalty in penalties]
    printed = tournament.source.published.points
    scoring = tournament.teams.match_scoring if tournament.teams else tournament.scoring
    wrong_before = totals.disagreements(tournament.participants, printed, scoring).keys()
    wrong_after = totals.disagreements(
        _with_penalties(tournament, penalties).participants, printed, scoring
    ).keys()
    explained = wrong_before - wrong_after
    shown = [penalty for penalty, number in zip(penalties, numbers, strict=True) if number in explained]
    notices += [_penalty_notice(tournament, penalty) for penalty in shown]
    if shown and wrong_before == explained:
        source = tournament.source
        tournament = tournament.with_source(
            source._replace(notices=tuple(without(source.notices, NoticeKind.TOTAL)))
        )
    return _with_penalties(tournament, shown), [penalty for penalty in penalties if penalty not in shown]


def _penalised(tournament: Tournament, penalty: Penalty) -> int:
    key = "bonus" if penalty.is_bonus else "penalty"
    if penalty.round and not (tournament.rounds_known and penalty.round <= tournament.paired_rounds):
        raise refusal("error.penalty_round", key=key, round=penalty.round)
    return named_in_regulations(tournament, f"{key}.player", penalty.player).number


def _with_penalties(tournament: Tournament, penalties: Sequence[Penalty]) -> Tournament:
    if not penalties:
        return tournament
    participants = dict(tournament.by_number)
    for penalty in penalties:
        own = participants[_penalised(tournament, penalty)]
        change = Adjustment(penalty.points, penalty.round, penalty.game_points)
        participants[own.number] = own._replace(adjustments=[*own.adjustments, change])
    return replace(tournament, participants=list(participants.values()))


def _penalty_notice(tournament: Tournament, penalty: Penalty) -> Notice:
    amount = Message("answer.points_own", points=abs(penalty.points))
    if tournament.teams:
        amount = Message("ruling.both_scores", match=abs(penalty.points), game=abs(penalty.game_points))
    return caution(
        NoticeKind.RULING,
        "ruling.bonus" if penalty.is_bonus else "ruling.penalty",
        name=tournament.by_number[_penalised(tournament, penalty)],
        amount=amount,
        reason=_reason(penalty.reason),
        since=Message("ruling.from_round", round=penalty.round) if penalty.round else "",
    )


def _with_results(
    tournament: Tournament,
    corrections: Sequence[Correction],
    assumed: Sequence[Correction],
    notices: list[Notice],
) -> Tournament:
    """An assumed result overrides the regulations, as every option does."""
    try:
        results = results_of(tournament, corrections)
    except TiewiseError as error:
        raise in_key("correction", error) from None
    reasons = {game_and_result(tournament, each)[0]: each.reason for each in (*corrections, *assumed)}
    changes = {}
    for game, result in (results | results_of(tournament, assumed)).items():
        before = tournament.result_of(game)
        words = {"game": tournament.name_of(game), "result": result, "reason": _reason(reasons[game])}
        if before == result or (result.white_points is None and before[:2] == result[:2]):
            notices.append(info(NoticeKind.REQUEST, "ruling.no_change", **words))
        else:
            changes[game] = result
            notices.append(caution(NoticeKind.RULING, "ruling.result", before=before, **words))
    return tournament.with_results(changes)


def _reason(reason: str) -> Message | str:
    return Message("ruling.reason", reason=reason) if reason else ""
