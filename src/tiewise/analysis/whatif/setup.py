"""Opens, adds and assumes games before a what-if question is asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from tiewise.analysis.settings.assumptions import as_correction, results_of
from tiewise.analysis.settings.resolved import Settings, ranking_order
from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.model.games import Game, GameResult, Slot
from tiewise.model.notices import NoticeKind, info, without
from tiewise.model.results import PLAYED, Outcome, RoundResult
from tiewise.model.tournament import Tournament
from tiewise.rules.event import Event


def reopened(settings: Settings, *, replay: bool) -> Settings:
    """The settings for every paired round, with the games that are still to be decided open."""
    tournament = settings.event.tournament
    if settings.round and settings.round.value < tournament.paired_rounds:
        tournament = _up_to_round(settings.event, settings.round.value)
    if replay:
        tournament = _with_last_round_open(tournament)
    if settings.event.round_robin and not settings.round:
        tournament = _with_remaining_games(tournament)
    # A published value that cannot be recomputed cannot follow other results either.
    if published := [tiebreak for tiebreak in settings.order.value if tiebreak.as_published]:
        raise refusal("error.whatif_given", tiebreaks=published)
    event = replace(settings.event, tournament=tournament, rounds=tournament.paired_rounds)
    order, remarks = ranking_order(event, settings.rules.value, settings.order.value, settings.regulations)
    notices = without(settings.notices, NoticeKind.ROUND)
    notices += [notice for notice in remarks if notice.kind is NoticeKind.DROPPED]
    if settings.regulations.playoffs or settings.regulations.lots:
        notices.append(info(NoticeKind.OFF_BOARD, "notice.whatif_endings"))
    regulations = replace(settings.regulations, playoffs=(), lots=())
    return settings.ordered_by(order)._replace(event=event, regulations=regulations, notices=notices)


def assumed(settings: Settings, assumptions: Sequence[str]) -> tuple[Settings, dict[Game, GameResult]]:
    """The settings with these results in place."""
    tournament = settings.event.tournament
    results = results_of(tournament, map(as_correction, assumptions))
    event = replace(settings.event, tournament=tournament.with_results(results))
    return settings._replace(event=event), results


def _up_to_round(event: Event, last: int) -> Tournament:
    tournament = event.tournament
    return replace(
        tournament,
        participants=[each._replace(rounds=each.rounds[:last]) for each in tournament.participants],
        scheduled_rounds=event.scheduled,
        source=tournament.source.without_results(),
    )


def _with_last_round_open(tournament: Tournament) -> Tournament:
    if not tournament.rounds_known:
        raise refusal("error.replay_rounds")
    slots = [Slot(number, tournament.paired_rounds - 1) for number in tournament.by_number]
    games = [
        tournament.game_at(slot)
        for slot in slots
        if slot.position >= 0 and tournament.result(slot).outcome in PLAYED
    ]
    return tournament.with_results(dict.fromkeys(games, GameResult.for_white(Outcome.UNFINISHED)))


def _with_remaining_games(tournament: Tournament) -> Tournament:
    """In a round robin the games not yet paired are known, though their rounds and colours are not."""
    count = len(tournament.participants)
    cycle = max(1, count - 1 + count % 2)
    cycles = ceil(max(tournament.scheduled_rounds or 0, tournament.paired_rounds) / cycle)
    if not tournament.rounds_known or tournament.paired_rounds >= cycles * cycle:
        return tournament
    limits.ROUNDS.check(cycles * cycle)
    participants = []
    for participant in tournament.participants:
        rounds = [result for result in participant.rounds if result.opponent]
        met = Counter(result.opponent for result in rounds)
        for other in tournament.by_number:
            if other != participant.number:
                rounds += [RoundResult(Outcome.UNFINISHED, other)] * (cycles - met[other])
        participants.append(participant._replace(rounds=rounds))
    return replace(tournament, participants=participants, scheduled_rounds=None, rounds_known=False)
