"""Rows of cells from text: separated, in Markdown, or lined up with spaces."""

from __future__ import annotations

import csv
import html
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.readers.sheets.copied import rejoined
from tiewise.readers.sheets.rows import Row, Sheet, filled_rows
from tiewise.readers.sheets.spaced import spaced_rows
from tiewise.readers.vocabulary.header import is_header
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.readers.vocabulary.notations import is_diagonal, is_game
from tiewise.readers.vocabulary.programs import program_signing

_SEPARATORS = "\t;,|"
_NAMES = frozenset({Role.NAME, Role.TEAM, Role.WHITE})
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 200, 2000
_EMPTY_END = re.compile(r"(?<![;,\t ])[;,\t ]{50,}+$", re.MULTILINE)
_RULER = re.compile(r"^(?=.*(?:---|===|:-|-:))[ |:+=_-]++$", re.MULTILINE)
_MARKDOWN_RULER = re.compile(r"^[ |]*+:?-++:? *+\|[ |:-]*+$", re.MULTILINE)
_MARKDOWN_BORDER = re.compile(r"(?<!\\)\|")
_MARKDOWN_LINK = re.compile(r"\[([^][]*+)\]\([^()]*+\)")
_MARKDOWN_EMPHASIS = re.compile(r"(\*{1,3}|__?|`)([^*_`]++)\1")
_MARKDOWN_HEADING = re.compile(r"#{1,6} ")


def text_sheet(text: str) -> Sheet:
    # A spreadsheet saves its formatted empty cells too.
    text = _EMPTY_END.sub("", text).rstrip(";, \n")
    limits.TABLE_ROWS.check(text.count("\n") // 4)
    limits.TABLE_CELLS.check(max(map(text.count, _SEPARATORS)))
    program = program_signing(text)
    is_markdown = bool(_MARKDOWN_RULER.search(text))
    text = _RULER.sub("", text)
    separator = "|" if is_markdown else _separator(text)
    if separator == "|":
        return Sheet(filled_rows(_markdown_rows(text)), program=program)
    if separator is None:
        limits.TABLE_CELLS.check(text.count(" ") // 8)
        return Sheet(filled_rows(spaced_rows(text)), program=program)
    rows, was_stacked = _separated_rows(text, separator), False
    if separator == "\t":
        rows, was_stacked = rejoined(rows)
    return Sheet(filled_rows(rows), program=program, was_stacked=was_stacked)


def _separator(text: str) -> str | None:
    """The one that cuts out a header, or else the most games. None if spaces do much better."""
    for separator in _SEPARATORS:
        for cells in _sample(text, separator):
            if len(cells) > 2 and is_header(cells) and not _NAMES.isdisjoint(map(role_of, cells)):
                return separator

    def recognised(separator: str) -> int:
        # Between two decimal commas of a spaced table, `5    4` is no game.
        cells = (cell for cells in _sample(text, separator) for cell in cells if "  " not in cell)
        return sum(bool(role_of(cell) or is_game(cell) or is_diagonal(cell)) for cell in cells)

    counts = {separator: recognised(separator) for separator in _SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    return best if 2 * counts[best] >= max(4, recognised(" ")) else None


def _sample(text: str, separator: str) -> Iterator[list[str]]:
    for line in islice((line for line in io.StringIO(text) if separator in line), _SAMPLE_LINES):
        yield [cell.strip(' "\t\n') for cell in line[:_SAMPLE_CHARACTERS].split(separator)]


def _separated_rows(text: str, separator: str) -> list[Row]:
    quoting: Any = csv.QUOTE_NONE if separator == "\t" and '\t"' not in text else csv.QUOTE_MINIMAL
    reader = csv.reader(io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            # A cell may have a line break, but a quotation that is never closed takes in the rows after it.
            if reader.line_num > line and any(cell.partition("\n")[2].count(separator) > 2 for cell in cells):
                raise refusal("error.open_quote", line=line)
            rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise refusal("error.open_quote", line=line) from None
    return [row for row in rows if row.cells]


def _markdown_rows(text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if _MARKDOWN_HEADING.match(line) and "|" not in line:
            yield Row(number, _plain([line.strip("# ")]), is_heading=True)
        else:
            yield Row(number, _plain(_MARKDOWN_BORDER.split(line.strip().removeprefix("|"))))


def _plain(cells: Iterable[str]) -> list[str]:
    """Without links, emphasis and entities. A lone `*` is a diagonal, and stays."""
    unlinked = (_MARKDOWN_LINK.sub(r"\1", cell[:_SAMPLE_CHARACTERS]) for cell in cells)
    return [
        html.unescape(_MARKDOWN_EMPHASIS.sub(_emphasised, cell).replace("\\", "").replace("<br>", " "))
        for cell in unlinked
    ]


def _emphasised(match: re.Match[str]) -> str:
    return match[2] if match[2].strip() else match[0]
