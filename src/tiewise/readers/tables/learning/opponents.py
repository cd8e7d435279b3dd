"""Finds the columns of a table in which the rows name one another, without knowing what a cell means."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.vocabulary.notations import normalised
from tiewise.readers.vocabulary.rows import has_rising_numbers, is_header
from tiewise.readers.vocabulary.values import has_a_word, place_in, whole_in

# With a second slash, `1/2/w` is a win against no. 2.
_HALF = re.compile(r"(?<![0-9])0[.,]5(?![0-9])|(?<![0-9/])1/2(?![0-9/])")
_NO_DECIMALS = re.compile(r"(?<=\b[01])[.,]0\b")
_DECIMAL = re.compile(r"[0-9]+[.,][0-9]+")
_NUMBER = re.compile(r"[0-9]+")
# Letters, a score, or one sign. What only parts these is left out.
_TOKEN = re.compile(r"[^\W\d_½]+|[0-9]+(?:[.,]5|½)?|[^\s:/,;_|\[\]]")
_LONGEST_CELL = 16
# A row's own number stands in one of the first columns.
_NUMBER_COLUMNS = 3
# Enough rows to see which columns are rounds, and so many columns are looked at.
_SAMPLE_ROWS, _MOST_COLUMNS = 24, 200
# Fewer columns, or fewer cells that answer, could be chance.
_FEWEST_ROUNDS, _FEWEST_ANSWERS = 2, 8
_FEWEST_ROWS = 3

# The parts of a cell beside its opponent.
Mark = tuple[str, ...]


class MarkedCell(NamedTuple):
    """A cell as its opponent's number and its mark."""

    text: str
    opponent: int
    mark: Mark

    @property
    def is_a_score(self) -> bool:
        """Whether it may also be a bye's points, as `-1` and `1/2` may."""
        return self.text == "1/2" or (self.opponent == 1 and self.mark in ((), ("-",), ("+",)))


@dataclass
class RoundColumns:
    """The columns in which a table's rows name one another, under one numbering of the rows."""

    rows: Sequence[SheetRow]
    # Each row's number, or 0 for a row that has none.
    numbers: Sequence[int]
    # Whether the opponent is a cell's last number, and not its first.
    is_last: bool
    columns: Sequence[int] = ()

    @cached_property
    def _positions(self) -> dict[int, int]:
        return {number: at for at, number in enumerate(self.numbers) if number}

    def cell(self, at: int, column: int) -> MarkedCell | None:
        return _cell(self.rows[at].cell(column), self.is_last)

    def answer(self, at: int, column: int) -> MarkedCell | None:
        """The other side of a game: the cell of the row that this one names, if it names this one."""
        own = self.cell(at, column)
        other = self._positions.get(own.opponent, at) if own else at
        theirs = None if other == at else self.cell(other, column)
        return theirs if theirs and theirs.opponent == self.numbers[at] > 0 else None

    @cached_property
    def games(self) -> list[list[tuple[MarkedCell, MarkedCell]]]:
        """Each row's games, as its own side and the other."""
        return [
            [
                (own, theirs)
                for column in self.columns
                if (theirs := self.answer(at, column)) and (own := self.cell(at, column))
            ]
            for at in range(len(self.rows))
        ]

    def sides(self) -> Iterator[MarkedCell]:
        return (own for games in self.games for own, _ in games)


@lru_cache(maxsize=1 << 16)
def _cell(text: str, is_last: bool) -> MarkedCell | None:
    if not text or len(text) > _LONGEST_CELL or _DECIMAL.fullmatch(text):
        return None
    if text == "1/2" and is_last:
        return MarkedCell(text, 2, ("1",))
    spelled = _NO_DECIMALS.sub("", _HALF.sub("½", normalised(text)))
    numbers = list(_NUMBER.finditer(spelled))
    if not numbers:
        return None
    found = numbers[-1 if is_last else 0]
    mark = _TOKEN.findall(f"{spelled[: found.start()]} {spelled[found.end() :]}")
    return MarkedCell(text, int(found[0]), tuple(mark))


def sections_of(rows: Sequence[SheetRow]) -> list[list[SheetRow]]:
    """The rows that may be participants', parted wherever their count starts again."""
    named = [row for row in rows if len(row.cells) > _FEWEST_ROUNDS and _may_be_a_participant(row)]
    counts = [place_in(row.first) for row in named]
    is_counted = 2 * sum(map(bool, counts)) > len(counts)
    sections: list[list[SheetRow]] = [[]]
    last = 0
    for row, count in zip(named, counts, strict=True):
        # A shared place is left blank.
        if is_counted and not count and row.cells[0]:
            continue
        if (count == 1 and last > 1) or (sections[-1] and row.table_number != sections[-1][-1].table_number):
            sections.append([])
        sections[-1].append(row)
        last = count or last
    return [section for section in sections if len(section) >= _FEWEST_ROWS]


def _may_be_a_participant(row: SheetRow) -> bool:
    if place_in(row.first):
        return any(map(has_a_word, row.cells))
    return any(map(_NUMBER.search, row.cells)) and not (is_header(row.cells) or has_rising_numbers(row.cells))


def rounds_in(rows: Sequence[SheetRow]) -> RoundColumns | None:
    """The reading under which most cells are answered, or None if the rows do not name one another."""
    width = min(max(len(row.cells) for row in rows), _MOST_COLUMNS)
    best, most = None, _FEWEST_ANSWERS - 1
    for numbers in _numberings(rows):
        for is_last in (False, True):
            rounds = RoundColumns(rows, numbers, is_last)
            answers = {column: count for column in range(width) if (count := _answers_in(rounds, column))}
            if len(answers) >= _FEWEST_ROUNDS and sum(answers.values()) > most:
                rounds.columns = range(min(answers), max(answers) + 1)
                best, most = rounds, sum(answers.values())
    return best


def _numberings(rows: Sequence[SheetRow]) -> list[list[int]]:
    """What the rows' numbers may be: those of a column in which none repeats, or their positions."""
    numberings = []
    for column in range(_NUMBER_COLUMNS):
        numbers = [whole_in(row.cell(column)) or 0 for row in rows]
        filled = list(filter(None, numbers))
        if 2 * len(filled) > len(rows) and len(set(filled)) == len(filled) and numbers not in numberings:
            numberings.append(numbers)
    positions = list(range(1, len(rows) + 1))
    return numberings if positions in numberings else [*numberings, positions]


def _answers_in(rounds: RoundColumns, column: int) -> int:
    """How many of a column's first cells are answered, if nearly all are that name a row and have a mark."""
    cells = {
        at: cell for at in range(min(len(rounds.rows), _SAMPLE_ROWS)) if (cell := rounds.cell(at, column))
    }
    answered = [at for at, cell in cells.items() if cell.mark and rounds.answer(at, column)]
    unanswered = [at for at, cell in cells.items() if cell.opponent > 1 and not rounds.answer(at, column)]
    return len(answered) if len(answered) > 2 * len(unanswered) + 1 else 0
