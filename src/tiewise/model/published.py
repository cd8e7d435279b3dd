"""What a source itself says about the result, kept so that it can be checked."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import NamedTuple


class Legend(NamedTuple):
    """What a column's caption means: the likeliest code first, and the edition if it names one.

    A vague caption names a family and hides its options.
    """

    text: str
    codes: tuple[str, ...] = ()
    edition: str | None = None
    vague: bool = False


class Column(NamedTuple):
    header: str
    values: Mapping[int, Fraction]
    decimals: int
    legend: Legend | None = None

    @property
    def is_headed_by_name(self) -> bool:
        """Whether it has a typed heading, and not TB1 or none, which would promise a tie-break."""
        return self.legend is not None and self.legend.codes == (self.header,)


class Published(NamedTuple):
    """Points, places and tie-break columns by participant number; a team's points are its match points."""

    points: Mapping[int, Fraction] = MappingProxyType({})
    places: Mapping[int, int] = MappingProxyType({})
    columns: tuple[Column, ...] = ()
    game_points: Mapping[int, Fraction] = MappingProxyType({})
