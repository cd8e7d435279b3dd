"""Finds the columns of a table's lines, and puts each word into one.

A column is a strip that no gap runs through from top to bottom, and that no vertical rule parts. Strips
that belong together are then joined: a given name with its family name, or a heading with the values that
stand to its right.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from tiewise.readers.sheets.pdf.lines import Line
from tiewise.readers.vocabulary.headings import role_of
from tiewise.readers.vocabulary.rows import is_header
from tiewise.readers.vocabulary.values import value_in

# In points: text is taken to end so far before its cell's border, and a border to be so wide.
_MARGIN = 1.5


class _Extent(NamedTuple):
    """A word, or between rules a whole phrase, with the room that it takes."""

    text: str
    left: float
    right: float
    # Its phrase's position in the line.
    phrase: int


@dataclass
class _Strip:
    """A stretch from left to right, with the extents of each line that stand in it."""

    left: float
    right: float
    extents: dict[Line, list[_Extent]] = field(default_factory=lambda: defaultdict(list))

    def text(self, line: Line) -> str:
        return " ".join(extent.text for extent in self.extents.get(line, ()))

    def take_in(self, following: _Strip) -> None:
        self.right = following.right
        for line, extents in following.extents.items():
            self.extents[line] += extents


class TableColumns:
    """The columns of one table, as its fuller lines show them. A title among the lines would bridge them."""

    def __init__(self, lines: Sequence[Line]) -> None:
        usual = median_high(len(line.phrases) for line in lines)
        self.full_lines = [line for line in lines if 2 * len(line.phrases) > usual]
        self._header = self.full_lines[0]
        self._has_headings = is_header(self._header.texts) or is_header(self._header.words)
        self._borders = sorted({round(at) for line in self.full_lines for at in line.borders})
        self._is_ruled = any(line.borders for line in self.full_lines)
        self._strips = self._joined(_strips_of(self.full_lines))
        self._lefts = [strip.left for strip in self._strips]

    def __len__(self) -> int:
        return len(self._strips)

    def cells(self, line: Line) -> list[str]:
        """The line's text by column."""
        cells: list[list[str]] = [[] for _ in self._strips]
        for extent in _extents(line):
            cells[self._nearest(extent)].append(extent.text)
        return [" ".join(words) for words in cells]

    def fit(self, line: Line) -> bool:
        """Whether each of the line's words stands in at most one column, and most of them in one."""
        touched = [self._touched(extent) for extent in _extents(line)]
        return max(touched) == 1 and 4 * touched.count(0) <= len(touched)

    def bridged_by(self, line: Line) -> bool:
        """Whether a phrase runs over several columns, as a title or a remark does."""
        extents = (_Extent(phrase.text, phrase.left, phrase.right, 0) for phrase in line.phrases)
        return not line.borders and any(self._touched(extent) > 1 for extent in extents)

    def _touched(self, extent: _Extent) -> int:
        """How many columns an extent reaches into."""
        first = max(bisect_right(self._lefts, extent.left) - 1, 0)
        last = bisect_right(self._lefts, extent.right)
        return sum(strip.right > extent.left for strip in self._strips[first:last])

    def _nearest(self, extent: _Extent) -> int:
        at = max(bisect_right(self._lefts, extent.left) - 1, 0)
        if at + 1 == len(self._strips) or extent.left <= self._strips[at].right:
            return at
        own, following = self._strips[at : at + 2]
        if self._is_parted(own.right, extent.left) != self._is_parted(extent.right, following.left):
            return at + self._is_parted(own.right, extent.left)
        return at + (following.left - extent.right < extent.left - own.right)

    def _is_parted(self, left: float, right: float) -> bool:
        """Whether a vertical rule stands between two places."""
        return bisect_right(self._borders, left - _MARGIN) < bisect_right(self._borders, right + _MARGIN)

    def _joined(self, strips: list[_Strip]) -> list[_Strip]:
        joined = strips[:1]
        for strip in strips[1:]:
            if self._are_one_column(joined[-1], strip):
                joined[-1].take_in(strip)
            else:
                joined.append(strip)
        return self._with_headings_over_values(joined)

    def _are_one_column(self, left: _Strip, right: _Strip) -> bool:
        if self._is_parted(left.right, right.left):
            return False
        headings = left.text(self._header), right.text(self._header)
        both = [line for line in right.extents if line in left.extents]
        are_phrases = bool(both) and all(
            left.extents[line][-1].phrase == right.extents[line][0].phrase for line in both
        )
        if self._is_ruled:
            # In one ruled cell, only headings show that there are two columns.
            return not (self._has_headings and all(headings))
        if not are_phrases:
            return False
        # Cells may be only one space apart, as a number is from the name after it.
        values = [left.text(line) for line in both if line is not self._header]
        are_numbers = bool(values) and all(value_in(text.rstrip(".")) is not None for text in values)
        are_headed_apart = all(map(role_of, headings)) and not role_of(" ".join(headings))
        return not (are_numbers or are_headed_apart)

    def _with_headings_over_values(self, strips: list[_Strip]) -> list[_Strip]:
        """Join each heading with nothing under it to the values beside it that have no heading."""
        gaps = sorted(enumerate(pairwise(strips)), key=lambda gap: gap[1][1].left - gap[1][0].right)
        paired: set[int] = set()
        taken_in: set[int] = set()
        for at, (left, right) in gaps:
            heading, values = (left, right) if self._header in left.extents else (right, left)
            is_a_pair = list(heading.extents) == [self._header] and self._header not in values.extents
            if is_a_pair and paired.isdisjoint((at, at + 1)) and not self._is_parted(left.right, right.left):
                left.take_in(right)
                paired |= {at, at + 1}
                taken_in.add(at + 1)
        return [strip for at, strip in enumerate(strips) if at not in taken_in]


def _extents(line: Line) -> Iterator[_Extent]:
    """What takes up room in a line. Text that overflows a ruled cell is cut off there, as on the page."""
    for at, phrase in enumerate(line.phrases):
        if not line.borders:
            yield from (_Extent(word.text, word.left, word.right, at) for word in phrase.words)
            continue
        # Centred text may overflow to the left too.
        inside = min(phrase.left + phrase.size, (phrase.left + phrase.right) / 2)
        cell = bisect_right(line.borders, inside)
        left = max(phrase.left, line.borders[cell - 1] + _MARGIN) if cell else phrase.left
        right = (
            min(phrase.right, line.borders[cell] - _MARGIN / 2) if cell < len(line.borders) else phrase.right
        )
        yield _Extent(phrase.text, left, max(left, right), at)


def _strips_of(lines: Sequence[Line]) -> list[_Strip]:
    strips: list[_Strip] = []
    placed = [(extent, line) for line in lines for extent in _extents(line)]
    for extent, line in sorted(placed, key=lambda each: each[0].left):
        if not strips or extent.left > strips[-1].right:
            strips.append(_Strip(extent.left, extent.right))
        strips[-1].right = max(strips[-1].right, extent.right)
        strips[-1].extents[line].append(extent)
    return strips
