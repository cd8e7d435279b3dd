"""Tied groups, and the record of one attempt to split one."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from tiewise.model.tournament import Score
from tiewise.rules.working import Amount

Group = list[int]


class Step(NamedTuple):
    """One pass of a group tie-break: `6.2`, `6.3`, `incomplete`, or a board tie-break's name."""

    kind: str
    parts: list[Group]
    scores: Mapping[int, Amount]
    unit: int
    score: Score | None = None
    best: Mapping[int, Amount] | None = None  # Art. 6.3: with every missing game won
    boards: int = 0  # Art. 12: the board compared, or the last of those added up
    mutual: bool = False

    @property
    def members(self) -> Group:
        return [number for part in self.parts for number in part]


def split_by(group: Group, values: Mapping[int, Amount | None], *, lowest_first: bool = False) -> list[Group]:
    """Order a group by a value; an undefined value ranks last."""
    defined = [number for number in group if values[number] is not None]
    value = values.__getitem__
    defined.sort(key=value, reverse=not lowest_first)  # type: ignore[arg-type]
    parts = [list(part) for _, part in groupby(defined, value)]
    if len(defined) < len(group):
        parts.append([number for number in group if values[number] is None])
    return parts
