"""Everybody's cards on one score under one set of rules: what a tie-break is computed from."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from tiewise.model.double_swiss import in_matches, match_of
from tiewise.model.event_kinds import Score
from tiewise.model.games import Changes, Slot
from tiewise.model.results import Outcome, RoundResult
from tiewise.rules.cards import Card, Scale
from tiewise.rules.event import Event
from tiewise.rules.rule_set import Rules

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Field:
    """All the cards of an event, on one `score` and under one `Rules`. A team event has two fields."""

    def __init__(
        self, *, event: Event, rules: Rules, score: Score | None, scale: Scale, cards: Mapping[int, Card]
    ) -> None:
        self.event = event
        self.rules = rules
        self.choices = rules.choices
        self.score = score
        self.scale = scale
        self.cards = cards
        # Filled by the functions that are marked `once_per_field`.
        self.memo: dict[Hashable, Any] = {}

    @staticmethod
    def of(event: Event, rules: Rules) -> Field:
        """The field on the primary score."""
        return _built(event, rules, event.primary, event.results)

    def on(self, score: Score | None) -> Field:
        """The same event on match points or game points."""
        return self if score is None or score == self.score else _rescored(self, score)

    def under(self, rules: Rules) -> Field:
        """The same cards under other rules."""
        return self if rules == self.rules else _under_other_rules(self, rules)

    def changed(self, changes: Changes) -> Field:
        """The field with other results in some slots."""
        results = {slot.number: list(self.cards[slot.number].results) for slot in changes}
        for slot, result in changes.items():
            results[slot.number][slot.position] = result
        cards = dict(self.cards)
        for number, rounds in results.items():
            cards[number] = self.scale.card(self.event.tournament.by_number[number], rounds)
        return Field(event=self.event, rules=self.rules, score=self.score, scale=self.scale, cards=cards)

    @property
    def other(self) -> Field:
        """A team event's other score."""
        return self.on("MP" if self.score == "GP" else "GP")

    def points_of_opponent(self, slot: Slot) -> int:
        """What the other side took from the same game."""
        opposite = self.event.tournament.opposite(slot)
        return self.cards[opposite.number].points[opposite.position]


def once_per_field(compute: Callable[Concatenate[Field, _P], _T]) -> Callable[Concatenate[Field, _P], _T]:
    """Keeps an answer that many participants' tie-breaks need. The arguments go by position."""

    @wraps(compute)
    def remembered(field: Field, *arguments: Any) -> Any:
        key = (compute, arguments)
        if key not in field.memo:
            field.memo[key] = compute(field, *arguments)  # type: ignore[call-arg]
        return field.memo[key]

    return remembered  # type: ignore[return-value]


@once_per_field
def most_games(field: Field) -> int:
    """How many rounds a participant can have scored in; a free round is not one."""
    if not field.event.round_robin:
        return field.event.rounds
    return max(len(card.opponents) - card.opponents.count(0) for card in field.cards.values())


def maximum_score(field: Field) -> int:
    """The score of one who wins every game."""
    return field.scale.win * most_games(field)


@once_per_field
def with_last_round_drawn(field: Field) -> Field:
    """Art. 8.3: every pairing of the last scheduled round as a draw, forfeits too."""
    last = field.event.scheduled - 1
    if not 0 <= last < field.event.rounds:
        return field
    draws = {
        Slot(number, last): RoundResult(Outcome.DRAW, card.opponents[last], card.results[last].colour)
        for number, card in field.cards.items()
        if card.opponents[last]
    }
    return field.changed(draws)


@once_per_field
def by_match(field: Field) -> Field:
    """The field of a double Swiss with each match as one round."""
    tournament = in_matches(
        field.event.tournament, {number: card.results for number, card in field.cards.items()}
    )
    return Field.of(
        replace(field.event, tournament=tournament, rounds=match_of(field.event.rounds)), field.rules
    )


@once_per_field
def _rescored(field: Field, score: Score) -> Field:
    results = {number: card.results for number, card in field.cards.items()}
    return _built(field.event, field.rules, score, results)


@once_per_field
def _under_other_rules(field: Field, rules: Rules) -> Field:
    return Field(event=field.event, rules=rules, score=field.score, scale=field.scale, cards=field.cards)


def _built(
    event: Event, rules: Rules, score: Score | None, results: Mapping[int, Sequence[RoundResult]]
) -> Field:
    scale = Scale(event.tournament, score)
    cards = {each.number: scale.card(each, results[each.number]) for each in event.tournament.participants}
    return Field(event=event, rules=rules, score=score, scale=scale, cards=cards)
