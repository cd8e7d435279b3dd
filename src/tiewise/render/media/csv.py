"""Rows, or the paragraphs and tables of a document, as CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from tiewise.render.media.blocks import Block, Paragraph, Table, Text, sentence
from tiewise.render.media.json import plain_number

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_bytes(rows: Iterable[Sequence[Text]], lang: str, *, for_excel: bool) -> bytes:
    """Write rows as UTF-8. `for_excel` adds the byte-order mark that Excel needs for text beyond ASCII."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_csv_cell(cell, lang) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig" if for_excel and not text.getvalue().isascii() else "utf-8")


def document_rows(blocks: Iterable[Block]) -> Iterator[list[Text]]:
    """A row for each paragraph, and the headings and rows of each table."""
    for block in blocks:
        if isinstance(block, Paragraph):
            yield [block.text]
        elif isinstance(block, Table):
            yield [each.title for each in block.columns]
            yield from ([_as_printed(cell.text) for cell in row.cells] for row in block.rows)


def joined_rows(tables: Iterable[tuple[Text, Iterable[Sequence[Text]]]]) -> Iterator[Sequence[Text]]:
    """Several tables under one row of headings, with each row's table in a first column, `section`."""
    records = []
    headings: dict[Text, None] = {"section": None}
    for name, (own, *rows) in tables:
        headings |= dict.fromkeys(own)
        records += [{"section": name, **dict(zip(own, row, strict=True))} for row in rows]
    yield list(headings)
    yield from ([record.get(heading) for heading in headings] for record in records)


def _csv_cell(cell: Text, lang: str) -> object:
    """A number or words. A spreadsheet would run a name such as "=cmd|…", so an apostrophe keeps it text."""
    if cell is None or isinstance(cell, int | Fraction):
        return cell if cell is None else plain_number(Fraction(cell))
    text = sentence(cell, lang)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _as_printed(text: Text) -> Text:
    return round(text, 3) if isinstance(text, Fraction) else text
