"""How a pasted text was read, to be shown before its list is applied."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tiewise.analysis.settings.options import Options
from tiewise.analysis.settings.stated import state
from tiewise.model.errors import TiewiseError
from tiewise.model.notices import Notice, cautions_among
from tiewise.model.regulations import Playoff
from tiewise.model.tournament import Tournament
from tiewise.rules.applicability import for_event
from tiewise.rules.parsed import Answer, ListDoubtError, Mark
from tiewise.rules.points import POINTS
from tiewise.rules.tiebreak import TieBreak

# Of a long text, about so many characters are shown on each side of the marked words.
_SURROUNDINGS = 250


class Piece(NamedTuple):
    """A run of the text. `number` is that of its entry in the list."""

    text: str
    is_marked: bool = False
    number: int | None = None
    is_doubtful: bool = False


class Preview(NamedTuple):
    """The text in pieces, with the list that it gives, or else with the `error` and its `answers`."""

    pieces: Sequence[Piece] = ()
    entries: Sequence[TieBreak] = ()
    cautions: Sequence[Notice] = ()
    short_text: str = ""
    playoff: Playoff | None = None
    has_lots: bool = False
    error: TiewiseError | None = None
    answers: Sequence[Answer] = ()

    @property
    def playoff_places(self) -> str:
        """The places of the play-off, as the form's field takes them."""
        return (
            "-".join(map(str, dict.fromkeys((self.playoff.first, self.playoff.last)))) if self.playoff else ""
        )


def preview_of(text: str, tournament: Tournament, options: Options) -> Preview:
    """Read a list in words as this event would, under these other options."""
    try:
        stated = state(tournament, {**options, "tiebreaks": text})
        assert stated.parsed_list and stated.tiebreaks  # the list is an option, so it is never set aside
        listed = [for_event(stated.event, tiebreak) for tiebreak in stated.tiebreaks.value]
    except ListDoubtError as doubt:
        return Preview(list(_pieces(text, doubt.marks, {})), error=doubt, answers=doubt.choices)
    except TiewiseError as error:
        return Preview(error=error)
    parsed = stated.parsed_list
    # The score goes without saying where it comes first.
    shown = range(1 if listed[:1] == [POINTS] else 0, len(listed))
    return Preview(
        pieces=list(_pieces(text, parsed.marks, {at: number for number, at in enumerate(shown, 1)})),
        entries=[listed[at] for at in shown],
        cautions=cautions_among(parsed.notices),
        short_text=parsed.short_text,
        playoff=parsed.playoff,
        has_lots=parsed.has_lots,
    )


def _pieces(text: str, marks: Sequence[Mark], numbers: Mapping[int, int]) -> Iterator[Piece]:
    """The marked runs, and what stands near them. `numbers` are by the places of the entries."""
    if not marks:
        return
    end = 0
    for mark in sorted(marks, key=lambda each: each.start):
        if mark.start >= end:
            yield Piece(_shortened(text[end : mark.start], keeps_start=end > 0, keeps_end=True))
            number = None if mark.entry is None else numbers.get(mark.entry)
            yield Piece(text[mark.start : mark.end], True, number, mark.is_doubtful)
            end = mark.end
    yield Piece(_shortened(text[end:], keeps_start=True, keeps_end=False))


def _shortened(text: str, *, keeps_start: bool, keeps_end: bool) -> str:
    """A text without its blank lines and, if it is long, without the words that are far from a mark."""
    text = re.sub(r"\s+", lambda space: "\n" if "\n" in space[0] else " ", text)
    if len(text) <= _SURROUNDINGS * (keeps_start + keeps_end + 1):
        return text
    start = text[:_SURROUNDINGS].rpartition(" ")[0] if keeps_start else ""
    end = text[-_SURROUNDINGS:].partition(" ")[2] if keeps_end else ""
    return f"{start} … {end}"
