"""Rows of tidy cells, whatever they came from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import UnknownCell
from tiewise.model.notices import Notice
from tiewise.readers.text import tidy
from tiewise.readers.vocabulary.programs import Program


class LearntNotation(NamedTuple):
    """How a table's own notation was read: the notices that say so, and what is left to ask."""

    notices: tuple[Notice, ...]
    questions: tuple[UnknownCell, ...]


class SheetRow(NamedTuple):
    """A row of a table, or a line of text as a row of one cell."""

    # Where the file's owner will find it.
    line: int
    cells: list[str]
    # Whether the markup makes it a title, as `<h2>` does. A table's header is no such row.
    is_title: bool = False
    # Which of a page's tables it is in, or 0 outside them.
    table_number: int = 0
    # Whether the cells are words between spaces, which need not stand in their columns.
    was_cut_at_spaces: bool = False
    # Set if its games were in a notation of their own, and now stand in that of a typed table.
    learnt: LearntNotation | None = None

    def cell(self, column: int | None) -> str:
        """The cell's text, which is empty beyond the row's end and for a column that is lacking."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def first(self) -> str:
        """The first cell that is filled."""
        return next(filter(None, self.cells), "")

    @property
    def has_several_cells(self) -> bool:
        # An export repeats a merged cell in every column.
        return len(set(filter(None, self.cells))) > 1

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells)) if self.has_several_cells else self.first


class Sheet(NamedTuple):
    """A worksheet, a page or a text. It may hold several tables, and lines between them."""

    rows: list[SheetRow]
    name: str = ""
    is_hidden: bool = False
    # The program that has left its name or its markup on the sheet.
    program: Program | None = None
    # Whether copying has stacked the parts of each game, which loses colours, forfeits and empty rounds.
    was_stacked: bool = False
    # What could not be read of the file.
    notices: tuple[Notice, ...] = ()
    # What the user says that words in its cells mean, in the letters of a typed table.
    meanings: Mapping[str, str] = MappingProxyType({})


def filled_rows(rows: Iterable[SheetRow]) -> list[SheetRow]:
    """Tidy the cells, and drop empty rows and the empty cells at the end of a row."""
    filled, cells = [], 0
    for row in rows:
        tidied = [tidy(cell) if cell else "" for cell in row.cells]
        while tidied and not tidied[-1]:
            tidied.pop()
        if tidied:
            filled.append(row._replace(cells=tidied))
            cells += len(tidied)
            limits.TABLE_CELLS.check(cells)
            limits.TABLE_ROWS.check(len(filled))
    return filled
