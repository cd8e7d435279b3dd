"""A document as an xlsx workbook that prints on A4. All text is written as text, so none of it can run."""

from __future__ import annotations

import io
import math
import re
import textwrap
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import xlsxwriter

from tiewise.render.media.blocks import (
    Block,
    Cell,
    Holds,
    Money,
    Paragraph,
    Table,
    TableColumn,
    Text,
    Tone,
    longest_in,
    sentence,
)
from tiewise.render.media.json import plain_number

# Excel's code for the size of paper.
_A4 = 9
_LONGEST_SHEET_NAME = 31
# In characters, as Excel measures columns.
_WIDEST_TEXT, _WIDEST_DETAIL, _PORTRAIT_WIDTH = 70, 24, 100
# In points.
_LINE_HEIGHT, _USUAL_FONT_SIZE = 15, 11
_TONES: dict[Tone, dict[str, Any]] = {
    Tone.TITLE: {"bold": True, "font_size": 14, "align": "center"},
    Tone.SUBTITLE: {"align": "center"},
    Tone.TOTAL: {"bold": True},
    Tone.NOTE: {"font_size": 9},
    Tone.SIGNATURE: {"valign": "bottom"},
    Tone.SMALL_PRINT: {"font_size": 7, "font_color": "#565F66"},
}
# The height that is added to a paragraph, in points.
_TALLER = {Tone.TITLE: 8, Tone.SIGNATURE: 18}


def workbook_bytes(sheets: Iterable[tuple[Text, Sequence[Block]]], lang: str) -> bytes:
    """Write a workbook with a sheet for each name. Each has paragraphs and at most one table."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as workbook:
        for name, blocks in sheets:
            taken = [each.name for each in workbook.worksheets()]
            _Sheet(workbook, _sheet_name(sentence(name, lang), taken), lang).write(blocks)
    return data.getvalue()


def _sheet_name(wanted: str, taken: Sequence[str]) -> str:
    """The nearest name that Excel allows: short, without some signs, and like no other."""
    name = " ".join(re.sub(r"[][:*?/\\']", " ", wanted).split())[:_LONGEST_SHEET_NAME].strip()
    is_free = name and name.casefold() not in ("history", *map(str.casefold, taken))
    return name if is_free else f"{name[: _LONGEST_SHEET_NAME - 7]} ({len(taken) + 1})".strip()


class _Sheet:
    """Writes one worksheet from the top down. `line` is the next that is free."""

    def __init__(self, workbook: Any, name: str, lang: str) -> None:
        self.workbook, self.lang = workbook, lang
        self.sheet = workbook.add_worksheet(name)
        self.line = 0
        self.widths: list[float] = [_PORTRAIT_WIDTH]
        self._formats: dict[tuple[Any, ...], Any] = {}

    def write(self, blocks: Sequence[Block]) -> None:
        if table := next((block for block in blocks if isinstance(block, Table)), None):
            self.widths = [self._width(table, at) for at in range(len(table.columns))]
        for at, width in enumerate(self.widths):
            self.sheet.set_column(at, at, width)
        for block in blocks:
            if isinstance(block, Table):
                self._table(block)
            elif isinstance(block, Paragraph):
                self._paragraph(block)
        self.sheet.set_paper(_A4)
        self.sheet.set_margins(0.4, 0.4, 0.5, 0.6)
        self.sheet.fit_to_pages(1, 0)
        self.sheet.center_horizontally()
        self.sheet.set_footer("&R&8&P / &N")
        if sum(self.widths) > _PORTRAIT_WIDTH:
            self.sheet.set_landscape()

    def _width(self, table: Table, at: int) -> float:
        heading, longest = longest_in(table, at, self.lang)
        widest = _WIDEST_DETAIL if table.columns[at].holds is Holds.DETAIL else _WIDEST_TEXT
        return max(heading * 0.95, min(longest, widest), 2) + 1.5

    def _paragraph(self, paragraph: Paragraph) -> None:
        text, style = sentence(paragraph.text, self.lang), _TONES.get(paragraph.tone, {})
        look = self._format(**{"text_wrap": True, "valign": "top", **style})
        if len(self.widths) > 1:
            self.sheet.merge_range(self.line, 0, self.line, len(self.widths) - 1, "", look)
        self.sheet.write_string(self.line, 0, text, look)
        # Excel does not fit the height of merged cells.
        size = style.get("font_size", _USUAL_FONT_SIZE) / _USUAL_FONT_SIZE
        lines = math.ceil(len(text) * size / sum(self.widths))
        self.sheet.set_row(self.line, lines * _LINE_HEIGHT * size + _TALLER.get(paragraph.tone, 0))
        self.line += 1

    def _table(self, table: Table) -> None:
        heading = self._format(
            bold=True, border=1, text_wrap=True, align="center", valign="vcenter", font_size=9
        )
        for at, column in enumerate(table.columns):
            self.sheet.write_string(self.line, at, sentence(column.title, self.lang), heading)
        self._fit_height(self.line, [column.title for column in table.columns])
        self.sheet.repeat_rows(self.line)
        self.sheet.freeze_panes(self.line + 1, 0)
        for line, row in enumerate(table.rows, self.line + 1):
            for at, (cell, column) in enumerate(zip(row.cells, table.columns, strict=True)):
                self._cell(line, at, cell, column)
            self._fit_height(line, [cell.text for cell in row.cells])
        self.line += len(table.rows) + 2

    def _fit_height(self, line: int, texts: Sequence[Text]) -> None:
        """Make a row as tall as its wrapped text, as not every program does on opening a file."""
        wrapped = (
            textwrap.wrap(text, int(width), break_long_words=False)
            for text, width in zip((sentence(each, self.lang) for each in texts), self.widths, strict=True)
            if len(text) > width
        )
        self.sheet.set_row(line, max(map(len, wrapped), default=1) * _LINE_HEIGHT)

    def _cell(self, line: int, at: int, cell: Cell, column: TableColumn) -> None:
        style: dict[str, Any] = {"border": 1, "valign": "top"}
        style |= {"text_wrap": True} if column.is_wordy else {"align": "center"}
        if cell.decided:
            style |= {"bold": True, "bg_color": "#FFF1B8"}
        if cell.dropped:
            style |= {"font_strikeout": True}
        value = cell.text.amount if isinstance(cell.text, Money) else cell.text
        if isinstance(value, int | Fraction):
            if isinstance(cell.text, Money):
                style |= {"num_format": "#,##0.00", "align": "right"}
            self.sheet.write_number(line, at, plain_number(round(Fraction(value), 3)), self._format(**style))
        else:
            self.sheet.write_string(line, at, sentence(value, self.lang), self._format(**style))

    def _format(self, **style: Any) -> Any:
        """The workbook's format for a style, made once."""
        key = tuple(style.items())
        if key not in self._formats:
            self._formats[key] = self.workbook.add_format(style)
        return self._formats[key]
