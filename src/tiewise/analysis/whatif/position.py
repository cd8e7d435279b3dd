"""The table that a question starts from: which games are open, what is assumed, and what list is left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from tiewise.analysis.settings.options import Options, assumed_in
from tiewise.analysis.settings.resolved import Settings, ranking_order
from tiewise.analysis.settings.rulings import as_correction, results_of
from tiewise.analysis.standings import Standings, rank
from tiewise.analysis.whatif.question import Question, Weights
from tiewise.model import arguments, limits
from tiewise.model.errors import refusal
from tiewise.model.games import Game, GameResult, Slot
from tiewise.model.notices import Notice, NoticeKind, caution, info, without
from tiewise.model.regulations import Premise
from tiewise.model.results import PLAYED, Outcome, RoundResult
from tiewise.model.tournament import Tournament
from tiewise.rules.applicability import is_by_match
from tiewise.rules.definition import GroupRule, Needs
from tiewise.rules.event import Event
from tiewise.rules.fide.team_encounter import EDE


class Position(NamedTuple):
    """The table that a question starts from, and the same `before` the assumed `results`."""

    standings: Standings
    before: Standings
    results: Mapping[Game, GameResult]

    @property
    def later_rounds(self) -> int:
        """How many rounds are still to be paired."""
        event = self.standings.settings.event
        return event.scheduled - event.rounds

    def question(self, number: int, weights: Mapping[Game, Weights]) -> Question:
        """The question about one participant's place in this table."""
        standings = self.standings
        return Question(
            standings.ranked.field,
            standings.ranked.order,
            number,
            weights,
            among=standings.places.spans.keys(),
            playoffs=standings.settings.regulations.playoffs,
            excluded=standings.settings.excluded,
        )

    def notices(self, *, has_a_target: bool) -> list[Notice]:
        """What any answer from this position assumes."""
        standings, notices = self.standings, []
        event = standings.settings.event
        if standings.open_games:
            key = "whatif.no_match_forfeits" if event.tournament.match_format else "whatif.no_forfeits"
            notices.append(info(NoticeKind.REQUEST, key))
        is_length_known = event.tournament.stated_rounds or event.tournament.source.is_headed_final
        if has_a_target and not (is_length_known or self.later_rounds):
            key = "whatif.no_more_cycles" if event.round_robin else "whatif.no_more_rounds"
            notices.append(info(NoticeKind.PROVISIONAL, key))
        return [*notices, *standings.settings.notices, *standings.ranked.unclassed_notices]


def position_for(
    tournament: Tournament, options: Options, *, replay: bool, to_the_end: bool = False
) -> Position:
    """Open the games that are still to be decided, enter the assumed results, and rank the event.

    With `replay`, the games played in the last round are opened too. With `to_the_end`, a round robin's
    later games are open even after a round that the options choose.
    """
    arguments.instance("tournament", tournament, Tournament).require_games("purpose.whatif")
    # The results are assumed once the games are open, as some of those games are not yet paired.
    unassumed: Options = {**options, "assume": None}
    before = _reopened(rank(tournament, **unassumed).settings, replay=replay, to_the_end=to_the_end)
    results = results_of(before.event.tournament, map(as_correction, assumed_in(options)))
    if results or before.event.open_games:
        before = without_boards(before)
    event = replace(before.event, tournament=before.event.tournament.with_results(results))
    before = _with_usable_list(before)
    if event.open_games:
        before = _without_entered_endings(before)
    unchanged = Standings(before)
    if not results:
        return Position(unchanged, unchanged, results)
    return Position(Standings(_resting_on(Premise.ENTERED, before._replace(event=event))), unchanged, results)


def _resting_on(premise: Premise, settings: Settings) -> Settings:
    regulations = settings.regulations
    return settings._replace(regulations=regulations.resting_on({*regulations.premises, premise}))


def require_other_results(settings: Settings) -> None:
    """Refuse unless the list can be computed for other results than the source's.

    A published value that cannot be recomputed holds only for the results that it was printed for.
    """
    settings.event.tournament.require_games("purpose.whatif")
    event, rules = settings.event, settings.rules.value
    if event.tournament.source.rounds_are_matches or any(
        is_by_match(event, rules, each) for each in settings.order.value
    ):
        raise refusal("error.whatif_by_match")
    if published := [tiebreak for tiebreak in settings.order.value if tiebreak.as_published]:
        raise refusal("error.whatif_given", tiebreaks=published)


def _reopened(settings: Settings, *, replay: bool, to_the_end: bool) -> Settings:
    """The settings for every paired round, with the games that are still to be decided open."""
    require_other_results(settings)
    tournament = settings.event.tournament
    if settings.round and settings.round.value < tournament.paired_rounds:
        tournament = _up_to_round(settings.event, settings.round.value)
    if replay:
        tournament = _with_last_round_open(tournament)
        settings = _resting_on(Premise.REPLAYED, settings)
    if settings.event.round_robin and (to_the_end or not settings.round):
        tournament = _with_remaining_games(tournament)
    event = replace(settings.event, tournament=tournament, rounds=tournament.paired_rounds)
    return settings._replace(event=event, notices=without(settings.notices, NoticeKind.ROUND))


def _with_usable_list(settings: Settings) -> Settings:
    """Drop the tie-breaks that need rounds or colours, which a round robin's unpaired games lack."""
    order, remarks = ranking_order(
        settings.event, settings.rules.value, settings.order.value, settings.regulations
    )
    dropped = [notice for notice in remarks if notice.kind is NoticeKind.DROPPED]
    return settings.ordered_by(order)._replace(notices=[*settings.notices, *dropped])


def without_boards(settings: Settings) -> Settings:
    """Cut the list short at the first tie-break that needs single boards, with a notice.

    The score of a match does not say who won on which board, so teams that need that stay level.
    """
    order = settings.order.value
    for position, tiebreak in enumerate(order):
        if Needs.BOARDS in tiebreak.rule.needs:
            kept = order[:position]
            if isinstance(tiebreak.rule, GroupRule) and tiebreak.rule.meetings:
                kept.append(tiebreak._replace(rule=EDE))
            notice = caution(NoticeKind.DROPPED, "whatif.boards", tiebreak=tiebreak)
            return settings.ordered_by(kept)._replace(notices=[*settings.notices, notice])
    return settings


def _without_entered_endings(settings: Settings) -> Settings:
    """Set aside the results of play-offs and lots, as open games may yet change who takes part in them."""
    regulations = settings.regulations
    if not regulations.has_lots_or_playoff_results:
        return settings
    to_be_held = [playoff._replace(result=()) for playoff in regulations.playoffs]
    return settings._replace(
        regulations=replace(regulations, playoffs=to_be_held, lots=()),
        notices=[*settings.notices, info(NoticeKind.OFF_BOARD, "notice.whatif_endings")],
    )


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
    """Add a round robin's unpaired games as open ones. Their rounds and colours are not known."""
    count = len(tournament.participants)
    rounds_per_cycle = max(1, count - 1 + count % 2)
    cycles = ceil(max(tournament.scheduled_rounds or 0, tournament.paired_rounds) / rounds_per_cycle)
    if not tournament.rounds_known or tournament.paired_rounds >= cycles * rounds_per_cycle:
        return tournament
    limits.ROUNDS.check(cycles * rounds_per_cycle)
    participants = []
    for participant in tournament.participants:
        rounds = [result for result in participant.rounds if result.opponent]
        met = Counter(result.opponent for result in rounds)
        for other in tournament.by_number:
            if other != participant.number:
                rounds += [RoundResult(Outcome.UNFINISHED, other)] * (cycles - met[other])
        participants.append(participant._replace(rounds=rounds))
    return replace(tournament, participants=participants, scheduled_rounds=None, rounds_known=False)
