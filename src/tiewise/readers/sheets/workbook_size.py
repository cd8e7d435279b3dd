"""Measures a workbook before it is loaded, as the native reader ends the process if memory runs out.

Two things cost memory: the rectangle that holds a sheet's filled cells, and their text, of which
every cell gets a copy. A cell that is only formatted costs nothing.
"""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Sequence
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import refusal

_TAG = rb"<(?:\w+:)?"
_SHARED_TEXT = re.compile(_TAG + rb"si\b")
_ROW = re.compile(_TAG + rb"row\b([^<>]*+)")
_ANY_CELL = re.compile(_TAG + rb"c\b")
_FILLED_CELL = re.compile(_TAG + rb"c\b([^<>]*+)(?<!/)>(?!\s*+</)(?:\s*+<v>([0-9]{1,9})</v>\s*+</c>)?")
_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)([0-9]+)["']""")
_IS_SHARED = re.compile(rb"""\st\s*=\s*["']s["']""")
_ODS_PART = re.compile(rb"<table:(table-row|table-cell|covered-table-cell|table)(?![\w-])([^<>]*+)>")
_ODS_REPEATS = re.compile(rb"""-repeated\s*=\s*["']\+?([0-9]+)""")
_ODS_SPACES = re.compile(rb"""\stext:c\s*=\s*["']\+?([0-9]+)""")
# Longer numbers are far beyond every limit already, so the rest of them is not read.
_MOST_DIGITS, _MOST_COLUMN_LETTERS = 12, 8


class _Cost(NamedTuple):
    """What loading one part of a workbook would take."""

    cells: int
    characters: int


def check_workbook_size(data: bytes) -> None:
    """Refuse an archive that is no xlsx or ods workbook, or that is too large to load."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.WORKBOOK_BYTES.check(sum(member.file_size for member in archive.infolist()))
        parts = [(member.filename, archive.read(member)) for member in archive.infolist()]
    names = {name for name, _ in parts}
    if names.isdisjoint({"xl/workbook.xml", "content.xml"}) or "xl/workbook.bin" in names:
        raise refusal("error.workbook")
    shared = [len(text) for _, xml in parts for text in _SHARED_TEXT.split(xml)[1:]]
    costs = [_ods_cost(xml) if name == "content.xml" else _xlsx_cost(xml, shared) for name, xml in parts]
    limits.TABLE_CELLS.check(sum(cost.cells for cost in costs))
    limits.TABLE_TEXT.check(sum(cost.characters for cost in costs))


def _xlsx_cost(xml: bytes, shared: Sequence[int]) -> _Cost:
    """Measure one part of an xlsx. `shared` has the length of each text that cells refer to."""
    last_row = characters = 0
    columns = set()
    longest = max(shared, default=0)
    all_have_references = True
    for count, cell in enumerate(_FILLED_CELL.finditer(xml), 1):
        limits.TABLE_CELLS.check(count)
        attributes, index = cell.groups()
        references = _REFERENCE.findall(attributes)
        all_have_references &= bool(references)
        for column, row in references:
            columns.add(column)
            last_row = max(last_row, _number(row))
        if _IS_SHARED.search(attributes):
            characters += shared[int(index)] if index and int(index) < len(shared) else longest
    last_column = max(map(_column_number, columns), default=0)
    if not all_have_references:
        # Such a cell follows the one before it, filled or not.
        before, *rows_and_contents = _ROW.split(xml)
        rows, contents = rows_and_contents[::2], rows_and_contents[1::2]
        last_row += max((_number(row) for _, row in _REFERENCE.findall(b" ".join(rows))), default=0)
        last_row += sum(not _REFERENCE.search(row) for row in rows) + 1
        last_column += max(len(_ANY_CELL.findall(content)) for content in [before, *contents])
        last_column += max((_column_number(column) for column, _ in _REFERENCE.findall(xml)), default=0)
    return _Cost(last_row * last_column, characters)


def _ods_cost(xml: bytes) -> _Cost:
    """Measure the sheets of an ods.

    One tag stands for a run of equal rows or cells, and most sheets end in a vast empty run.
    """
    cells = characters = 0
    row = column = last_row = last_column = 0
    rows_alike = 1
    _, *pieces = _ODS_PART.split(xml)
    for kind, attributes, content in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        repeats = max(map(_number, _ODS_REPEATS.findall(attributes)), default=1)
        if kind == b"table":
            cells += last_row * last_column
            row = last_row = last_column = 0
        elif kind == b"table-row":
            row, column, rows_alike = row + repeats, 0, repeats
        else:
            column += repeats
            if b"value" in attributes or b"formula" in attributes or b"<text:" in content:
                last_row, last_column = max(row, 1), max(last_column, column)
                size = len(attributes) + len(content) + sum(map(_number, _ODS_SPACES.findall(content)))
                characters += size * repeats * rows_alike
    return _Cost(cells + last_row * last_column, characters)


def _number(digits: bytes) -> int:
    return int(digits.lstrip(b"0")[:_MOST_DIGITS] or 0)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper()[:_MOST_COLUMN_LETTERS]:
        number = 26 * number + letter - ord("A") + 1
    return number
