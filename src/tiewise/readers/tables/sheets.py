"""Rows of cells from a workbook, a web page or separated text."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.readers.tables.cells import heading_role, is_diagonal, is_game
from tiewise.readers.text import tidy

_HTML = re.compile(r"<(!doctype html|html|body|table)\b", re.IGNORECASE)
_SEPARATORS = "\t;,|"
_WORD = re.compile(r"[0-9]{1,2} тур\b|round [0-9]{1,2}\b|\S+", re.IGNORECASE)
_SAMPLE_LINES = 200


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def text(self) -> str:
        # An export repeats a merged cell in every column.
        return " ".join(dict.fromkeys(filter(None, self.cells)))


Sheet = list[Row]


def sheet_of(content: str | bytes) -> Sheet:
    """The rows that are not empty, each with its line or row number."""
    rows: Iterable[list[str]]
    if isinstance(content, bytes):
        from tiewise.readers.tables.workbook import workbook_rows

        rows = workbook_rows(content)
    elif _HTML.search(content):
        from tiewise.readers.tables.html import page_rows

        rows = page_rows(content)
    else:
        rows = _text_rows(content)
    sheet, count = [], 0
    for line, cells in enumerate(rows, 1):
        count += len(cells)
        limits.TABLE_CELLS.check(count)
        limits.TABLE_ROWS.check(line)
        if any(tidied := [tidy(cell) if cell else "" for cell in cells]):
            sheet.append(Row(line, tidied))
    return sheet


def _text_rows(text: str) -> Iterable[list[str]]:
    limits.TABLE_ROWS.check(text.count("\n"))
    limits.TABLE_CELLS.check(max(map(text.count, _SEPARATORS)))
    sample = [line[:2000] for line in islice(filter(str.strip, io.StringIO(text)), _SAMPLE_LINES)]

    def recognised(separator: str) -> int:
        cells = (
            cell.strip(' "\t\n') for line in sample if separator in line for cell in line.split(separator)
        )
        return sum(is_game(cell) or is_diagonal(cell) or bool(heading_role(cell)) for cell in cells)

    separator = max(_SEPARATORS, key=recognised)
    if 2 * recognised(separator) < max(4, recognised(" ")):
        # Messengers turn tabs into spaces; the layout joins the words of a name again.
        limits.TABLE_CELLS.check(text.count(" ") // 4)
        return (_WORD.findall(line) for line in text.split("\n"))
    try:
        quoting: Any = csv.QUOTE_NONE if separator == "\t" and '\t"' not in text else csv.QUOTE_MINIMAL
        return list(
            csv.reader(io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True)
        )
    except csv.Error:
        raise refusal("error.page_unknown") from None
