"""Tied groups, and the record of one attempt to split one."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tiewise.model.event_kinds import Score
from tiewise.model.results import Outcome
from tiewise.rules.cards import Amount, Card
from tiewise.wording import Message

Group = list[int]
# For one participant: the positions of their games against each member of a group whom they met.
PositionsByOpponent = Mapping[int, Sequence[int]]


class Step(NamedTuple):
    """One pass of a group tie-break. Its numbers are counted `unit` to a point."""

    # Names the pass in JSON; nothing goes by it.
    kind: str
    parts: list[Group]
    scores: Mapping[int, Amount]
    unit: int
    score: Score | None = None
    # For a table of mutual games: what each member took from each other member whom they met.
    against: Mapping[int, Mapping[int, Amount]] | None = None
    # Art. 6.3: the scores with every missing game won.
    best: Mapping[int, Amount] | None = None
    # What is compared, unless it is the mutual games; what came of it; and what is said only once.
    opening: Message | None = None
    conclusion: Message | None = None
    remarks: Sequence[Message] = ()


class Ordering(NamedTuple):
    """A group in parts, the best first, and the steps that led there."""

    parts: list[Group]
    steps: Sequence[Step] = ()
    # The tie-break's own proviso rules it out for this group.
    skipped: bool = False

    @property
    def separates(self) -> bool:
        return len(self.parts) > 1


def members_of(parts: Sequence[Group]) -> Group:
    return [number for part in parts for number in part]


def places_within(parts: Sequence[Group]) -> dict[int, int]:
    """A group tie-break's column: the place within the group, or 0 where it separated nobody."""
    if len(parts) == 1:
        return dict.fromkeys(parts[0], 0)
    places: dict[int, int] = {}
    for part in parts:
        places |= dict.fromkeys(part, len(places) + 1)
    return places


def split_by(group: Group, values: Mapping[int, Amount | None], *, lowest_first: bool = False) -> list[Group]:
    """Order a group by a value; an undefined value ranks last."""
    by_value: dict[Amount, Group] = {}
    undefined = []
    for number in group:
        value = values[number]
        if value is None:
            undefined.append(number)
        else:
            by_value.setdefault(value, []).append(number)
    parts = [by_value[value] for value in sorted(by_value, reverse=not lowest_first)]
    return [*parts, undefined] if undefined else parts


def games_against(card: Card, members: Collection[int], counted: frozenset[Outcome]) -> PositionsByOpponent:
    met: dict[int, list[int]] = {}
    for position, opponent in enumerate(card.opponents):
        if opponent in members and card.outcomes[position] in counted:
            met.setdefault(opponent, []).append(position)
    return met
