"""Documents as plain text of a given width."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tiewise.render.media.blocks import (
    Block,
    Cell,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    SideBySide,
    Table,
    Tone,
    sentence,
)
from tiewise.wording import say

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Anything but Latin and Cyrillic letters and the usual signs, which each take one cell.
_MAYBE_NOT_ONE_CELL = re.compile("[^ -~¡-¬®-ɏЀ-џ–—…−№†]")
_NARROWEST_NAME = 14
_GAP = "  "
_PER_CENT_IN_A_SIGN = 8
_NARROWEST_TERMINAL = 40
# In a table that is too wide, columns of the first kinds are left out, and then those of the others wrap.
_LEFT_OUT = (Holds.DETAIL, Holds.EXTRA)
_WRAPPED = (Holds.VALUE, Holds.TEXT, Holds.NAME)


class Terminal:
    """Writes documents as text in one language. With `bold`, headings and deciding values stand out."""

    def __init__(self, lang: str, width: int = 80, *, bold: bool = False) -> None:
        self.lang, self.width, self.bold = lang, max(width, _NARROWEST_TERMINAL), bold

    def text(self, blocks: Sequence[Block]) -> str:
        return "\n\n".join(filter(None, ("\n".join(self._lines(block)) for block in blocks))) + "\n"

    def _lines(self, block: Block) -> Iterator[str]:
        if isinstance(block, Paragraph):
            yield from self._paragraph(block)
        elif isinstance(block, Items):
            for item in block.items:
                yield from self._wrap(self._words(item), "- ", "  ")
        elif isinstance(block, Table):
            yield from self._table(block)
        elif isinstance(block, SideBySide):
            yield self.text(block.sections).rstrip("\n")
        elif isinstance(block, Section):
            yield from self._section(block)

    def _paragraph(self, paragraph: Paragraph) -> list[str]:
        text = self._words(paragraph.text)
        keeps_its_lines = paragraph.tone in (Tone.VERBATIM, Tone.SMALL_PRINT)
        lines = text.split("\n") if keeps_its_lines else self._wrap(text)
        return list(map(self._strong, lines)) if paragraph.tone in (Tone.LEAD, Tone.TITLE) else lines

    def _section(self, section: Section) -> Iterator[str]:
        body = self.text(section.blocks).rstrip("\n")
        if not body:
            return
        title = self._words(section.title)
        if value := self._words(section.value):
            title += f": {value}"
        if status := self._words(section.status):
            title += f" ({status})"
        heading = self._wrap(title)
        yield from map(self._strong, heading)
        yield "-" * max(map(len, heading), default=0)
        yield body

    def _table(self, table: Table) -> Iterator[str]:
        kinds = [column.holds for column in table.columns]
        grid = self._grid(table)
        if any(row.tags or row.own for row in table.rows):
            kinds.append(Holds.TEXT)
            for line, note in zip(grid, ["", *map(self._note, table.rows)], strict=True):
                line.append(note)
        widths = self._widths(grid, kinds)
        shown = [at for at, width in enumerate(widths) if width]
        for line in grid:
            wrapped = [_fitted(line[at], widths[at]) for at in shown]
            for pieces in zip_longest(*wrapped, fillvalue=""):
                padded = [
                    self._pad(piece, kinds[at], widths[at]) for piece, at in zip(pieces, shown, strict=True)
                ]
                yield _GAP.join(padded).rstrip()

    def _grid(self, table: Table) -> list[list[str]]:
        """The words of the headings and of each row, with a star after each value that decided."""
        # Every cell of a column that has a mark leaves room for it.
        marked = {at for row in table.rows for at, cell in enumerate(row.cells) if cell.decided}
        room = [" " if at in marked else "" for at in range(len(table.columns))]
        headings = [
            self._words(column.title) + blank for column, blank in zip(table.columns, room, strict=True)
        ]
        lines = []
        for row in table.rows:
            marks = ["*" if cell.decided else blank for cell, blank in zip(row.cells, room, strict=True)]
            lines.append([self._cell(cell) + mark for cell, mark in zip(row.cells, marks, strict=True)])
        for at, column in enumerate(table.columns):
            if column.holds is Holds.GAME:
                for line in lines:
                    line[at] = line[at].replace(" ", "/")  # a space would read as the start of another column
        return [headings, *lines]

    def _cell(self, cell: Cell) -> str:
        words = f"({self._words(cell.text)})" if cell.dropped else self._words(cell.text)
        return words if cell.bar is None else f"{words:>4} {'#' * round(cell.bar / _PER_CENT_IN_A_SIGN)}"

    def _note(self, row: Row) -> str:
        """What stands after a row: its tags, or an arrow at the participant's own."""
        if row.tags:
            return say([tag.caption for tag in row.tags], self.lang)
        return "<" if row.own else ""

    def _widths(self, grid: list[list[str]], kinds: list[Holds]) -> list[int]:
        """The width of each column, narrowed until the table fits. A column of no width is left out."""
        widths = [max(_width(line[at]) for line in grid) for at in range(len(kinds))]
        if Holds.GAME in kinds:
            return widths  # a crosstable is wider than any terminal, and is read by scrolling
        for giving_way in (*_LEFT_OUT, *_WRAPPED):
            for at, kind in enumerate(kinds):
                excess = sum(width + len(_GAP) for width in widths if width) - len(_GAP) - self.width
                if kind is giving_way and excess > 0:
                    narrowest = min(widths[at], _NARROWEST_NAME)
                    widths[at] = 0 if kind in _LEFT_OUT else max(narrowest, widths[at] - excess)
        return widths

    def _pad(self, text: str, kind: Holds, width: int) -> str:
        padding = " " * (width - _width(text))
        if kind in (Holds.TEXT, Holds.NAME, Holds.DETAIL, Holds.BAR):
            return text + padding
        return padding + (self._strong(text) if text.endswith("*") else text)

    def _words(self, text: object) -> str:
        return printable(sentence(text, self.lang))

    def _wrap(self, text: str, first: str = "", rest: str = "") -> list[str]:
        return textwrap.wrap(
            text, self.width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
        )

    def _strong(self, text: str) -> str:
        return f"\x1b[1m{text}\x1b[0m" if self.bold else text


def printable(text: str) -> str:
    """Replace control characters, so that text from a file or a user cannot send the terminal a command."""
    return text if text.isprintable() else _CONTROL.sub("\ufffd", text)


def _fitted(text: str, width: int) -> list[str]:
    return [text] if _width(text) <= width else textwrap.wrap(text, width)


def _width(text: str) -> int:
    """How many cells of the terminal a text takes."""
    if text.isascii() or not _MAYBE_NOT_ONE_CELL.search(text):
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
