"""What an event's regulations, or a user's options, say about ranking it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tiewise.model.results import Number


class Playoff(NamedTuple):
    """Games for the places `first` to `last`, after so many tie-breaks (Art. 3.1).

    `result` lists those who played, best first; an inner list of several is a tie that remained.
    """

    first: int
    last: int
    after: int = 0
    result: Sequence[Sequence[int]] = ()


@dataclass(frozen=True, kw_only=True)
class Regulations:
    """The content of a regulations file. Whatever is left out is taken from the source."""

    tiebreaks: str | Sequence[str] | None = None
    rules: str | None = None
    system: str | None = None
    round: int | None = None
    unrated: int | None = None
    fide_rated: bool = True
    scoring: Mapping[str, Number] = field(default_factory=dict)
    match_scoring: Mapping[str, Number] = field(default_factory=dict)
    primary: str | None = None
    choices: Mapping[str, str | bool] = field(default_factory=dict)
    ties: str | None = None
    playoffs: Sequence[Playoff] = ()
    lots: Sequence[int] = ()
