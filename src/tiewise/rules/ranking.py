"""Splits tied groups down the list (Art. 4.2) and records every split."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tiewise.model.regulations import Playoff, Regulations
from tiewise.rules.boards import board_count_applies
from tiewise.rules.field import Field
from tiewise.rules.groups import Group, Step, split_by
from tiewise.rules.registry import calculator, definition, everybodys_values, field_for
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import Amount

PLAYOFF, LOTS = "PLAYOFF", "LOTS"
Values = Mapping[int, Amount | None]


class Split(NamedTuple):
    """What one entry of the list (by position), a play-off or the lots did to the group at `place`.

    A play-off or lots that left one part are still to be held.
    """

    by: int | str
    place: int
    parts: list[Group]
    steps: Sequence[Step] = ()


class Ranking(NamedTuple):
    groups: list[Group]
    splits: list[Split]
    # By position in the list: each value, counted in 1/unit, and that unit.
    values: list[tuple[Values, int]]


def rank_field(field: Field, order: Sequence[TieBreak], regulations: Regulations) -> Ranking:
    everybody = sorted(field.cards)
    ties = _Ties(everybody)
    values: list[tuple[Values, int]] = []
    points_at = next(at for at, tiebreak in enumerate(order) if tiebreak.name == "PTS")
    for position, tiebreak in enumerate(order):
        if definition(tiebreak).order:
            ties.apply(position, _splitter(field, tiebreak, {}))
            values.append((_places_within(everybody, ties.splits, position), 1))
        else:
            column, unit = everybodys_values(field, tiebreak)
            ties.apply(position, _splitter(field, tiebreak, column))
            values.append((column, unit))
        for playoff in regulations.playoffs:
            if position == min(points_at + playoff.after, len(order) - 1):
                ties.play_off(playoff)
    if regulations.lots:
        ties.apply(LOTS, lambda group: (_as_entered(group, [[number] for number in regulations.lots]), ()))
    return Ranking(ties.groups(), ties.splits, values)


def place_of(field: Field, order: Sequence[TieBreak], number: int) -> tuple[int, int]:
    """One participant's first and last place by the list, working out only the values that takes."""
    group, place = list(field.cards), 1
    for tiebreak in order:
        for part in split_group(field, tiebreak, group):
            if number in part:
                group = part
                break
            place += len(part)
        if len(group) == 1:
            break
    return place, place + len(group) - 1


def split_group(field: Field, tiebreak: TieBreak, group: Group) -> list[Group]:
    values = {}
    if definition(tiebreak).compute:
        work = calculator(field, tiebreak)
        values = {number: work(number).value for number in group}
    return _splitter(field, tiebreak, values)(group)[0]


_Splitter = Callable[[Group], tuple[list[Group], Sequence[Step]]]


def _splitter(field: Field, tiebreak: TieBreak, values: Values) -> _Splitter:
    rule, scored = definition(tiebreak), field_for(field, tiebreak)

    def split(group: Group) -> tuple[list[Group], Sequence[Step]]:
        if rule.order:
            return rule.order(scored, group, tiebreak)
        if rule.family == "boards" and not board_count_applies(scored, group):
            return [group], [Step("unequal", [group], {}, 1)]
        return split_by(group, values, lowest_first=rule.lowest_first != tiebreak.reverse), ()

    return split


class _Ties:
    """Groups by their first place: those still to be split, and those that are final."""

    def __init__(self, everybody: Group) -> None:
        self.open = {1: everybody} if len(everybody) > 1 else {}
        self.final = {} if self.open else {1: everybody}
        self.splits: list[Split] = []

    def apply(self, by: int | str, split: _Splitter) -> None:
        for place, group in list(self.open.items()):
            self._record(Split(by, place, *split(group)))

    def play_off(self, playoff: Playoff) -> None:
        for place, group in list(self.open.items()):
            if place <= playoff.last and place + len(group) > playoff.first:
                parts = _as_entered(group, playoff.result)
                self._record(Split(PLAYOFF, place, parts))
                if not set(group) <= {number for part in playoff.result for number in part}:
                    # Until the games are played, later tie-breaks must not decide these places.
                    self.final[place] = self.open.pop(place)

    def groups(self) -> list[Group]:
        return [group for _, group in sorted((self.final | self.open).items())]

    def _record(self, split: Split) -> None:
        self.splits.append(split)
        place = split.place
        del self.open[place]
        for part in split.parts:
            (self.open if len(part) > 1 else self.final)[place] = part
            place += len(part)


def _as_entered(group: Group, order: Sequence[Sequence[int]]) -> list[Group]:
    """The group in an order decided off the board, provided that it names every member."""
    position = {number: at for at, part in enumerate(order) for number in part}
    if any(number not in position for number in group):
        return [group]
    return split_by(group, position, lowest_first=True)


def _places_within(everybody: Group, splits: list[Split], position: int) -> dict[int, int]:
    """A group tie-break's column: the place within the group, or 0 where it separated nobody."""
    places = dict.fromkeys(everybody, 0)
    for split in splits:
        if split.by == position and len(split.parts) > 1:
            place = 1
            for part in split.parts:
                places.update(dict.fromkeys(part, place))
                place += len(part)
    return places
