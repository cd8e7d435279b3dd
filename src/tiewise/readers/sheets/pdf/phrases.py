"""Words and phrases, and the cells whose text is wrapped over several phrases.

Nearly every program draws a table cell by cell. So the lines of a wrapped cell follow one another downwards,
and the next cell then starts further right. Distances are in sizes of the type.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import median_low
from typing import NamedTuple

# The least and the greatest distance between the lines of one cell.
_NEAREST_LINE, _FURTHEST_LINE = 0.7, 2.2
# Baselines that differ by less are level.
_LEVEL = 0.3
# Beside a wrapped cell, so many of one line show that it is one row, and not a column of many.
_PLAIN_CELLS_OF_A_ROW = 2
_WORD = re.compile(r"[^\W\d]{2}")


class PlacedWord(NamedTuple):
    """A word with its distances from the left."""

    text: str
    left: float
    right: float


class Phrase(NamedTuple):
    """Words with one ordinary space between each two. A cell has at least one."""

    words: list[PlacedWord]
    baseline: float
    size: float

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right


# The lines of one cell, from the top.
_Cell = list[Phrase]


def with_cells_unwrapped(phrases: Iterable[Phrase]) -> Iterator[Phrase]:
    """The phrases, with each wrapped cell as one, on the same baseline as the others of its row."""
    for row in _rows(phrases):
        plain = [cell[0].baseline for cell in row if len(cell) == 1]
        # A title that stands right above the first cell looks like a part of it.
        if plain and len(row[0]) > 1 and _are_level(row[0][-1], plain):
            yield from row[0][:-1]
            row[0] = row[0][-1:]
        if len(plain) < _PLAIN_CELLS_OF_A_ROW or _has_two_rows_of_values(row):
            yield from (phrase for cell in row for phrase in cell)
        elif all(len(cell) == 1 for cell in row):
            yield from (cell[0] for cell in row)
        else:
            yield from (_as_one(cell, median_low(plain)) for cell in row)


def joined_text(texts: Sequence[str]) -> str:
    """The lines of a cell as one. A double name may be broken after its hyphen, or before its comma."""
    return re.sub(r"(?<=[^\W\d]-)\n|\n(?=,)", "", "\n".join(filter(None, texts))).replace("\n", " ")


def _rows(phrases: Iterable[Phrase]) -> Iterator[list[_Cell]]:
    """Each run of cells that is drawn from left to right at one height."""
    row: list[_Cell] = []
    for phrase in phrases:
        if row and _goes_on_below(row, phrase):
            row[-1].append(phrase)
        elif row and _is_the_next_cell(row, phrase):
            row.append([phrase])
        else:
            if row:
                yield row
            row = [[phrase]]
    if row:
        yield row


def _goes_on_below(row: Sequence[_Cell], phrase: Phrase) -> bool:
    last = row[-1][-1]
    is_next_line = _NEAREST_LINE < (phrase.baseline - last.baseline) / last.size < _FURTHEST_LINE
    is_under_it = phrase.left < max(each.right for each in row[-1]) and phrase.right > last.left - last.size
    return is_next_line and is_under_it and (len(row) == 1 or phrase.left > row[-2][0].right)


def _is_the_next_cell(row: Sequence[_Cell], phrase: Phrase) -> bool:
    """Whether a phrase starts a cell to the right. A taller cell that is centred starts above the others."""
    if phrase.left <= row[-1][-1].left:
        return False
    lowest = max(cell[-1].baseline for cell in row)
    return (
        row[0][0].baseline - 3 * _FURTHEST_LINE * phrase.size
        < phrase.baseline
        < lowest + _LEVEL * phrase.size
    )


def _are_level(phrase: Phrase, baselines: Sequence[float]) -> bool:
    return all(abs(phrase.baseline - baseline) < _LEVEL * phrase.size for baseline in baselines)


def _has_two_rows_of_values(row: Sequence[_Cell]) -> bool:
    """Whether several cells have a number or a result over another, and so a value in each line."""
    return sum(len(cell) > 1 and not any(_WORD.search(each.text) for each in cell) for cell in row) > 1


def _as_one(cell: _Cell, baseline: float) -> Phrase:
    if len(cell) == 1:
        return cell[0]._replace(baseline=baseline)
    left, right = min(each.left for each in cell), max(each.right for each in cell)
    return Phrase(
        [PlacedWord(joined_text([each.text for each in cell]), left, right)], baseline, cell[0].size
    )
