"""Documents as plain text of a given width."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from tiewise.render.document import Block, Items, Paragraph, Section, Table, sentence
from tiewise.wording import Message, say

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NARROWEST_NAME = 14
_GAP = "  "


def printable(text: str) -> str:
    """Text from a file or a user can neither move the cursor nor send the terminal a command."""
    return _CONTROL.sub("\ufffd", text)


class Terminal:
    def __init__(self, lang: str, width: int = 80, *, bold: bool = False) -> None:
        self.lang, self.width, self.bold = lang, max(width, 40), bold

    def text(self, blocks: Sequence[Block]) -> str:
        return "\n\n".join(filter(None, ("\n".join(self._lines(block)) for block in blocks))) + "\n"

    def _lines(self, block: Block) -> Iterator[str]:
        if isinstance(block, Paragraph):
            text = self._words(block.text)
            lines = text.split("\n") if block.tone == "verbatim" else self._wrap(text)
            yield from map(self._strong, lines) if block.tone == "lead" else lines
        elif isinstance(block, Items):
            for item in block.items:
                yield from self._wrap(self._words(item), "- ", "  ")
        elif isinstance(block, Table):
            yield from self._table(block)
        elif isinstance(block, Section):
            body = self.text(block.blocks).rstrip("\n")
            if not body:
                return
            title, value, status = map(self._words, (block.title, block.value, block.status))
            heading = self._wrap(title + (f": {value}" if value else "") + (f" ({status})" if status else ""))
            yield from map(self._strong, heading)
            yield "-" * max(map(len, heading), default=0)
            yield body

    def _table(self, table: Table) -> Iterator[str]:
        kinds = [column.kind for column in table.columns]
        marked = {at for row in table.rows for at, cell in enumerate(row.cells) if cell.decided}
        grid = [[self._words(c.title) + " " * (at in marked) for at, c in enumerate(table.columns)]]
        for row in table.rows:
            marks = ("*" if cell.decided else " " * (at in marked) for at, cell in enumerate(row.cells))
            grid.append([self._words(cell.text) + mark for cell, mark in zip(row.cells, marks, strict=True)])
        if any(row.tags or row.own for row in table.rows):
            kinds.append("text")
            notes = [
                say([Message(f"tag.{tag}") for tag in row.tags], self.lang) or "<" * row.own
                for row in table.rows
            ]
            grid = [[*line, note] for line, note in zip(grid, ["", *notes], strict=True)]
        widths = self._widths(grid, kinds)
        for line in grid:
            shown = [(text, kinds[at], widths[at]) for at, text in enumerate(line) if widths[at]]
            wrapped = [
                [text] if _width(text) <= width else textwrap.wrap(text, width) for text, _, width in shown
            ]
            for pieces in zip_longest(*wrapped, fillvalue=""):
                yield _GAP.join(
                    self._pad(piece, *cell[1:]) for piece, cell in zip(pieces, shown, strict=True)
                ).rstrip()

    def _widths(self, grid: list[list[str]], kinds: list[str]) -> list[int]:
        widths = [max(_width(line[at]) for line in grid) for at in range(len(kinds))]

        def excess() -> int:
            return sum(width + len(_GAP) for width in widths if width) - len(_GAP) - self.width

        for kind in ("extra", "value", "text", "name"):
            for at in (at for at, own in enumerate(kinds) if own == kind and excess() > 0):
                widths[at] = (
                    0 if kind == "extra" else max(min(widths[at], _NARROWEST_NAME), widths[at] - excess())
                )
        return widths

    def _pad(self, text: str, kind: str, width: int) -> str:
        padding = " " * (width - _width(text))
        if kind in ("text", "name"):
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


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
