"""Reads the lines and the tables of a saved web page, as a browser would show them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.readers.sheets.plain_text import text_sheet
from tiewise.readers.sheets.sheet import Sheet, SheetRow, filled_rows
from tiewise.readers.text import whole
from tiewise.readers.vocabulary.programs import NO_PROGRAM, Program, program_by_signs

_ATTRIBUTE = r"""[\s/]*+[^\s/=<>]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s<>]*+))?+"""
_CROWDED_TAG = re.compile(rf"<[a-zA-Z]++(?:{_ATTRIBUTE}){{{limits.HTML_ATTRIBUTES.most + 1}}}")
# From one cell to the next, where that spans nothing.
_PLAIN_BORDER = re.compile(r"""</td>\s*+<td\b(?![^<>]*span\s*=)(?:[^<>"']++|"[^<>"]*+")*+>""", re.IGNORECASE)
_UNSEEN = frozenset({"script", "style", "title", "select", "template", "noscript"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "caption"})
_BLOCKS = _HEADINGS | {"br", "div", "p", "li", "h5", "h6", "pre", "section", "header", "footer", "hr"}
_SIGN_AND_NUMBER = re.compile(r"[+=Ww-] ?[0-9]+")
_WIDEST_SPAN = 300
_Attributes = dict[str, str | None]


def page_sheet(text: str) -> Sheet:
    """The sheet of a page. Its rows are numbered in order, since the lines of markup tell nobody much."""
    limits.TABLE_CELLS.check(text.count("<") // 2)
    if _CROWDED_TAG.search(text):
        raise limits.HTML_ATTRIBUTES.refusal()
    program = program_by_signs(text)
    page = _PageParser(program or NO_PROGRAM)
    if not page.program.marks and not page.program.unseen_classes:
        # Parsing these tags and their attributes would be half the time of reading a large table.
        text = _PLAIN_BORDER.sub("<td>", text)
    try:
        # What is left unclosed at the end is no content, and `close` would rescan it again and again.
        page.feed(text)
    except TiewiseError:
        raise
    except (AssertionError, ValueError):  # how the parser gives up on `<![x` and on an endless `&#123…`
        raise refusal("error.page_markup") from None
    rows = filled_rows(page.finish())
    return Sheet([row._replace(line=line) for line, row in enumerate(rows, 1)], program=program)


def archived_page(data: bytes) -> bytes:
    """The page inside an MHTML file, which is how a phone saves one."""
    from email import message_from_bytes

    limits.TABLE_ROWS.check(data.count(b"\n--"))
    try:
        parts = message_from_bytes(data).walk()
        page = next((part for part in parts if part.get_content_type() == "text/html"), None)
    except RecursionError:
        page = None
    content = page.get_payload(decode=True) if page is not None else None
    if not isinstance(content, bytes):
        raise refusal("error.page_markup")
    return content


@dataclass
class _Box:
    """The page itself or a cell: what is finished in it, and the line that is being written."""

    rows: list[SheetRow] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    # What a picture says of itself, which stands for a cell that has nothing else, as a flag does.
    picture: str = ""
    holds_a_table: bool = False
    in_heading: bool = False
    # Set only where bold type stands for White.
    is_bold: bool = False

    def end_line(self) -> None:
        text = "".join(self.words)
        self.words = []
        if text.strip():
            self.rows.append(SheetRow(0, [text], is_title=self.in_heading))

    @property
    def text(self) -> str:
        text = " ".join(cell for row in self.rows for cell in row.cells) or self.picture
        return f"{text} w" if self.is_bold and _SIGN_AND_NUMBER.fullmatch(text.strip()) else text


@dataclass
class _OpenTable:
    """A table whose end tag has not come yet."""

    number: int
    rows: list[SheetRow] = field(default_factory=list)
    # The row that is being written. None stands where a cell to the left or above reaches.
    cells: list[_Box | None] = field(default_factory=list)
    cell: _Box | None = None
    # By column, how many more rows a cell from above covers.
    covered: dict[int, int] = field(default_factory=dict)

    def start_cell(self, columns: int, rows: int) -> None:
        self.end_cell()
        while self.covered.get(len(self.cells)):
            self.cells.append(None)
        if rows > 1:
            self.covered |= dict.fromkeys(range(len(self.cells), len(self.cells) + columns), rows)
        self.cell = _Box()
        self.cells += [self.cell, *[None] * (columns - 1)]

    def end_cell(self) -> None:
        if self.cell:
            self.cell.end_line()
        self.cell = None

    def end_row(self) -> None:
        self.end_cell()
        boxes = [box for box in self.cells if box and box.rows]
        is_a_title = len(boxes) == 1 and self.cells[0] is boxes[0] and not any(self.cells[1:])
        if is_a_title or any(box.holds_a_table for box in boxes):
            # Such a row only lays the page out.
            self.rows += [row for box in boxes for row in box.rows]
        elif self.cells:
            self.rows.append(
                SheetRow(0, [box.text if box else "" for box in self.cells], table_number=self.number)
            )
        if self.cells and self.covered:
            self.covered = {column: rows - 1 for column, rows in self.covered.items() if rows > 1}
        self.cells = []


class _PageParser(HTMLParser):
    """Gathers a page's rows. Tables may be nested, and tags left unclosed."""

    def __init__(self, program: Program) -> None:
        super().__init__()
        self.program = program
        self.page = _Box()
        self.tables: list[_OpenTable] = []
        self.tables_seen = self.cells_seen = 0
        # The element whose content nobody sees, and how many of its kind are open.
        self.unseen_tag, self.unseen_depth = "", 0
        self.preformatted: list[str] | None = None

    @property
    def box(self) -> _Box:
        """The cell that text goes into, or else the page.

        Text that stands in a table but in no cell goes before the table, as in a browser.
        """
        for table in reversed(self.tables):
            if table.cell:
                return table.cell
        return self.page

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self.unseen_depth:
            self.unseen_depth += tag == self.unseen_tag
            return
        attributes = dict(attrs)
        classes = (attributes.get("class") or "").split()
        is_an_announcement = tag in _HEADINGS and self.program.announcement_class in classes
        if tag in _UNSEEN or is_an_announcement or not self.program.unseen_classes.isdisjoint(classes):
            self.unseen_tag, self.unseen_depth = tag, 1
            return
        if tag in ("table", "tr", "td", "th"):
            self._start_table_part(tag, attributes)
        else:
            self._start_element(tag, attributes)
        for name in classes:
            if name in self.program.marks:
                self.box.words.append(f" {self.program.marks[name]} ")

    def handle_endtag(self, tag: str) -> None:
        if self.unseen_depth:
            self.unseen_depth -= tag == self.unseen_tag
        elif tag in _BLOCKS:
            self._end_block(tag)
        elif self.tables and tag in ("td", "th"):
            self.tables[-1].end_cell()
        elif self.tables and tag == "tr":
            self.tables[-1].end_row()
        elif self.tables and tag == "table":
            self._end_table()

    def handle_data(self, data: str) -> None:
        if self.unseen_depth:
            return
        if self.preformatted is not None:
            self.preformatted.append(data)
        else:
            self.box.words.append(data)

    def finish(self) -> list[SheetRow]:
        """Close whatever is still open, and give the page's rows."""
        self._end_block("pre")
        while self.tables:
            self._end_table()
        self.page.end_line()
        return self.page.rows

    def _start_table_part(self, tag: str, attributes: _Attributes) -> None:
        if tag == "table":
            self.tables_seen += 1
            self.box.end_line()
            self.tables.append(_OpenTable(self.tables_seen))
            limits.HTML_DEPTH.check(len(self.tables))
        elif self.tables and tag == "tr":
            self.tables[-1].end_row()
        elif self.tables:
            columns, rows = _span(attributes.get("colspan")), _span(attributes.get("rowspan"))
            self.cells_seen += columns * rows
            limits.TABLE_CELLS.check(self.cells_seen)
            self.tables[-1].start_cell(columns, rows)

    def _start_element(self, tag: str, attributes: _Attributes) -> None:
        box = self.box
        if self.preformatted is not None:
            self.preformatted.append("\n" if tag == "br" else "")
        elif tag == "br" and box.in_heading:
            box.words.append(" ")
        elif tag in _BLOCKS:
            box.end_line()
            box.in_heading = tag in _HEADINGS
            self.preformatted = [] if tag == "pre" else None
        elif tag in ("b", "strong"):
            box.is_bold = self.program.bold_is_white
        elif tag == "img":
            box.picture = attributes.get("alt") or ""
        elif tag == "form" and "tnr" in (action := attributes.get("action") or ""):
            # Only its form tells which event a Chess-Results page is of.
            self.page.rows.append(SheetRow(0, [f"chess-results.com/{action.rpartition('/')[2]}"]))

    def _end_block(self, tag: str) -> None:
        box = self.box
        if tag == "pre" and self.preformatted is not None:
            rows = text_sheet("".join(self.preformatted)).rows
            self.preformatted = None
            self.cells_seen += sum(len(row.cells) for row in rows)
            limits.TABLE_CELLS.check(self.cells_seen)
            box.rows += rows
            box.holds_a_table |= len(rows) > 1
        elif tag != "br":
            box.end_line()
            box.in_heading = False

    def _end_table(self) -> None:
        table = self.tables.pop()
        table.end_row()
        box = self.box
        box.end_line()
        box.rows += table.rows
        limits.TABLE_ROWS.check(len(box.rows))
        # One row is no table: a result may sit in a small one of its own.
        box.holds_a_table |= len(table.rows) > 1


def _span(value: str | None) -> int:
    """How many columns or rows a cell covers."""
    return min(whole(value) or 1, _WIDEST_SPAN) if value else 1
