"""Rows as CSV, and the standings as a spreadsheet has them."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from tiewise.render.media.blocks import (
    Block,
    Paragraph,
    Table,
    Text,
    sentence,
)
from tiewise.render.media.json import plain_number

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_bytes(rows: Iterable[Sequence[Text]], lang: str, *, for_excel: bool) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_csv_cell(cell, lang) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig" if for_excel and not text.getvalue().isascii() else "utf-8")


def _csv_cell(cell: Text, lang: str) -> object:
    """A spreadsheet would run a name such as "=cmd|…"; an apostrophe keeps it text."""
    if cell is None or isinstance(cell, int | Fraction):
        return cell if cell is None else plain_number(Fraction(cell))
    text = sentence(cell, lang)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def document_rows(blocks: Iterable[Block]) -> Iterator[list[Text]]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield [block.text]
        elif isinstance(block, Table):
            yield [each.title for each in block.columns]
            yield from ([_as_printed(cell.text) for cell in row.cells] for row in block.rows)


def _as_printed(text: Text) -> Text:
    return round(text, 3) if isinstance(text, Fraction) else text
