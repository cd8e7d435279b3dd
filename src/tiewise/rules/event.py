"""A tournament as it stood after some round, and the rounds that then count."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tiewise.model.double_swiss import pairs_rounds_as_matches
from tiewise.model.event_kinds import EventKind, Score
from tiewise.model.evidence import Evidence
from tiewise.model.games import Game, Slot
from tiewise.model.meetings import Meetings
from tiewise.model.results import ABSENT, BYES, Outcome, RoundResult
from tiewise.model.tournament import Tournament

FREE_ROUND = RoundResult(Outcome.ZERO_BYE, points=0, game_points=0)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Event:
    """A tournament after so many `rounds`, with its system and its scoring settled."""

    tournament: Tournament
    rounds: int
    round_robin: bool
    # The rating that the regulations give unrated players (Art. 10).
    unrated: int | None = None
    # An arena has no rounds and no rules in C.07. It is computed as a Swiss is.
    is_arena: bool = False

    @property
    def scheduled(self) -> int:
        return max(self.tournament.scheduled_rounds or 0, self.tournament.paired_rounds)

    @cached_property
    def meetings(self) -> Meetings:
        return Meetings(self.tournament.participants)

    @property
    def lacks_round_robin_rounds(self) -> bool:
        """Whether it is a round robin with whole rounds still to be paired, by the size of its field."""
        tournament = self.tournament
        if not self.round_robin or tournament.source.is_headed_final or not self.meetings.missing_games:
            return False
        if tournament.stated_rounds:
            return tournament.paired_rounds < tournament.stated_rounds
        if tournament.rounds_known:
            return tournament.paired_rounds < self.meetings.cycles * self.meetings.rounds_per_cycle
        return self.meetings.usual_games < self.meetings.cycles * self.meetings.others

    @property
    def is_unfinished(self) -> bool:
        """Whether rounds or games are known to be still to come."""
        if self.tournament.is_ranking:
            return 0 < self.rounds < self.scheduled
        paired = self.tournament.paired_rounds
        rounds_remain = min(self.rounds, paired) < self.scheduled or self.lacks_round_robin_rounds
        return rounds_remain or bool(self.open_games) or not paired

    @property
    def end_evidence(self) -> Evidence | None:
        """What says that the event is over, or None if it is unfinished. A guess makes no table final."""
        tournament = self.tournament
        if self.is_unfinished:
            return None
        if tournament.stated_rounds == self.rounds or tournament.source.is_headed_final:
            return Evidence.STATED
        if self.round_robin and self.meetings.are_all_play_all:
            return Evidence.SHOWN
        return Evidence.GUESSED

    @property
    def primary(self) -> Score | None:
        """The score that ranks teams; players have only one."""
        return self.tournament.match_format.primary if self.tournament.match_format else None

    @property
    def kind(self) -> EventKind:
        if self.tournament.is_team_event:
            return EventKind.TEAM_ROUND_ROBIN if self.round_robin else EventKind.TEAM_SWISS
        return EventKind.ROUND_ROBIN if self.round_robin else EventKind.SWISS

    @cached_property
    def has_double_rounds(self) -> bool:
        """Whether it is a double Swiss with each game as a round, which can be read by game or by match."""
        return not (
            self.round_robin or self.tournament.source.rounds_are_matches
        ) and pairs_rounds_as_matches(self.tournament)

    @property
    def has_earlier_round(self) -> bool:
        return self.tournament.rounds_known and self.rounds > 1

    @cached_property
    def open_games(self) -> list[Game]:
        return [game for game in self.tournament.open_games if game.white_position < self.rounds]

    @cached_property
    def results(self) -> Mapping[int, Sequence[RoundResult]]:
        """Everybody's rounds that count, with the free round of an odd round robin worth nothing."""
        self.tournament.require_games("purpose.this")
        results = {each.number: self._counted(each.rounds) for each in self.tournament.participants}
        for slot in self.free_rounds:
            rounds = list(results[slot.number])
            rounds[slot.position] = FREE_ROUND
            results[slot.number] = rounds
        return results

    @cached_property
    def free_rounds(self) -> list[Slot]:
        """In a round robin, each round in which one participant alone had no opponent."""
        tournament = self.tournament
        if not (self.round_robin and tournament.rounds_known):
            return []
        free = []
        for position in range(self.rounds):
            slots = [Slot(number, position) for number in tournament.by_number]
            idle = [slot for slot in slots if tournament.result(slot).outcome in BYES]
            if len(idle) == 1:
                free += idle
        return free

    def _counted(self, rounds: Sequence[RoundResult]) -> Sequence[RoundResult]:
        if len(rounds) == self.rounds or not self.tournament.rounds_known:
            return rounds
        return [*rounds[: self.rounds], *[ABSENT] * (self.rounds - len(rounds))]
