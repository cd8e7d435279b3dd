"""The places of some of an event's participants: all who have a place, or the members of a category."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import TypeVar

from tiewise.rules.groups import Group
from tiewise.rules.ranking import Ranking, Span, Split, groups_among, spans_of

_Row = TypeVar("_Row")


class Places:
    """The ranking of the whole field, with those who are not among `members` left out.

    Nothing is ranked again, so two members stand in the same order, for the same reason, in every table.
    `numbered` gives the places where they cannot be counted from the top, as in a part of a ranking.
    """

    def __init__(
        self, ranking: Ranking, members: Container[int] | None = None, numbered: dict[int, Span] | None = None
    ) -> None:
        self._numbered = numbered
        self._ranking = ranking
        self._members = members

    @cached_property
    def groups(self) -> list[Group]:
        """Those who take or share each place, from the first."""
        if self._members is None:
            return self._ranking.groups
        return groups_among(self._ranking.groups, self._members)

    @cached_property
    def spans(self) -> dict[int, Span]:
        """Each member's places, by number and in the table's order."""
        return self._numbered or spans_of(self.groups)

    @cached_property
    def splits(self) -> list[Split]:
        """The first step of the ranking, and the later ones that were applied to two members or more."""
        if self._members is None:
            return self._ranking.splits
        splits = (split.among(self.spans) for split in self._ranking.splits)
        first = next(splits, None)
        return [first, *(split for split in splits if len(split.members) > 1)] if first else []

    @cached_property
    def splits_of(self) -> dict[int, list[Split]]:
        """For each member, every step that was applied to a group with them in it, in order."""
        splits: dict[int, list[Split]] = {number: [] for number in self.spans}
        for split in self.splits:
            for number in split.members:
                splits[number].append(split)
        return splits

    def separation(self, one: int, other: int) -> Split | None:
        """The step that put one of two members above the other, or None if they share a place."""
        for split in self.splits_of[one]:
            if other not in next(part for part in split.parts if one in part):
                return split
        return None

    def split_in_whole_field(self, number: int, position: int) -> Split | None:
        """What the list's entry at `position` did to a member's tied group, with nobody left out.

        Direct encounter compares everybody who is tied, whatever their categories.
        """
        splits = self.splits_of[number] if self._members is None else self._ranking.splits
        return next((split for split in splits if split.by == position and number in split.members), None)


def with_places(in_order: Iterable[_Row], measure: Callable[[_Row], object]) -> Iterator[tuple[_Row, Span]]:
    """Number sorted rows, such as clubs, from the top. Neighbours with an equal `measure` share places."""
    above = 0
    for _, equals in groupby(in_order, measure):
        group = list(equals)
        yield from ((row, Span(above + 1, above + len(group))) for row in group)
        above += len(group)
