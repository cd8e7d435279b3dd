"""A tournament as it stood after some round, and the rounds that then count."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tiewise.model.event_kinds import EventKind, Score
from tiewise.model.games import Game, Slot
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

    @property
    def scheduled(self) -> int:
        return max(self.tournament.scheduled_rounds or 0, self.tournament.paired_rounds)

    @property
    def primary(self) -> Score | None:
        """The score that ranks teams; players have only one."""
        return self.tournament.match_format.primary if self.tournament.match_format else None

    @property
    def kind(self) -> EventKind:
        if self.tournament.is_team_event:
            return EventKind.TEAM_ROUND_ROBIN if self.round_robin else EventKind.TEAM_SWISS
        return EventKind.ROUND_ROBIN if self.round_robin else EventKind.SWISS

    @property
    def has_earlier_round(self) -> bool:
        return self.tournament.rounds_known and self.rounds > 1

    @cached_property
    def open_games(self) -> list[Game]:
        return [game for game in self.tournament.open_games if game.white_position < self.rounds]

    @cached_property
    def results(self) -> Mapping[int, Sequence[RoundResult]]:
        """Everybody's rounds that count, with the free round of an odd round robin worth nothing."""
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
