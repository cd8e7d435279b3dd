"""Everybody's cards on one score under one set of rules: what a tie-break is computed from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from tiewise.model.editions import Rules
from tiewise.model.results import Outcome, RoundResult
from tiewise.model.tournament import Changes, Score, Tournament
from tiewise.rules.cards import Card, Scale, counted_rounds
from tiewise.rules.unplayed import adjusted_score
from tiewise.rules.working import Opposition

_T = TypeVar("_T")


class Event(NamedTuple):
    """A tournament as it stood after `rounds` rounds."""

    tournament: Tournament
    rounds: int
    round_robin: bool
    unrated: int | None = None

    @property
    def scheduled(self) -> int:
        return max(self.tournament.scheduled_rounds or 0, self.tournament.paired_rounds)


class Field:
    def __init__(
        self, event: Event, rules: Rules, score: Score | None, scale: Scale, cards: dict[int, Card]
    ) -> None:
        self.event = event
        self.rules = rules
        self.score = score
        self.scale = scale
        self.cards = cards
        # The terms of those with unplayed rounds, by whether forfeits count as games.
        self.oppositions: dict[bool, dict[int, Opposition]] = {False: {}, True: {}}
        self.ratings: dict[int, dict[int, int]] = {}  # by the rating of the unrated
        self._memo: dict[object, Any] = {}
        self._same_cards: Field | None = None

    @classmethod
    def of(cls, event: Event, rules: Rules) -> Field:
        """The field on the primary score."""
        teams = event.tournament.teams
        results = counted_rounds(event.tournament, event.rounds, event.round_robin)
        return cls._build(event, rules, teams.primary if teams else None, results)

    @classmethod
    def _build(
        cls, event: Event, rules: Rules, score: Score | None, results: Mapping[int, Sequence[RoundResult]]
    ) -> Field:
        scale = Scale(event.tournament, score)
        cards = {p.number: scale.card(p, results[p.number]) for p in event.tournament.participants}
        return cls(event, rules, score, scale, cards)

    def once(self, key: object, compute: Callable[[], _T]) -> _T:
        """Keep a value that many participants' tie-breaks need."""
        if key not in self._memo:
            self._memo[key] = compute()
        value: _T = self._memo[key]
        return value

    def on(self, score: Score | None) -> Field:
        if score is None or score == self.score:
            return self
        if self._same_cards:
            return self._same_cards.on(score).under(self.rules)
        return self.once(score, lambda: self._build(self.event, self.rules, score, self._results()))

    def under(self, rules: Rules | None) -> Field:
        if rules is None or rules == self.rules:
            return self
        field = self.once(rules, lambda: Field(self.event, rules, self.score, self.scale, self.cards))
        field._same_cards = self
        return field

    def changed(self, changes: Changes) -> Field:
        """The field with other results in some (number, round index) cells."""
        cards = dict(self.cards)
        results = {number: list(cards[number].results) for number, _ in changes}
        for (number, index), result in changes.items():
            results[number][index] = result
        for number, rounds in results.items():
            cards[number] = self.scale.card(self.event.tournament.by_number[number], rounds)
        return Field(self.event, self.rules, self.score, self.scale, cards)

    @property
    def other(self) -> Field:
        """A team event's other score."""
        return self.on("MP" if self.score == "GP" else "GP")

    @cached_property
    def adjusted(self) -> dict[int, int]:
        """The scores that opponents' tie-breaks use (Art. 16.3); a round robin adjusts nothing (15.2)."""
        method = "official" if self.event.round_robin else self.rules.adjusted_score
        draw = self.scale.draw
        scores = {number: adjusted_score(card, method, draw) for number, card in self.cards.items()}
        return {0: 0, **scores}  # a bye's opponent is number 0

    @cached_property
    def fore(self) -> Field:
        """The field with every pairing of the last scheduled round drawn (Art. 8.3)."""
        last = self.event.scheduled - 1
        if not 0 <= last < self.event.rounds:
            return self
        if self._same_cards:
            return self._same_cards.fore.under(self.rules)
        return self.changed(
            {
                (number, last): RoundResult(Outcome.DRAW, card.opponents[last], card.results[last].colour)
                for number, card in self.cards.items()
                if card.opponents[last]
            }
        )

    @cached_property
    def games(self) -> int:
        """How many rounds a participant can have scored in; a free round is not one."""
        if not self.event.round_robin:
            return self.event.rounds
        return max(len(card.opponents) - card.opponents.count(0) for card in self.cards.values())

    def _results(self) -> dict[int, Sequence[RoundResult]]:
        return {number: card.results for number, card in self.cards.items()}
