"""Reads the text layer of a PDF: as the rows of its tables, or as running text.

A PDF has no cells, only glyphs and strokes at positions. Its extracted text would lose the empty cells and
fuse neighbours, so the cells are built again from where things stand:

1. `size` measures the file before it is opened.
2. `drawing` has playa-pdf give each page's glyphs and ruled lines, turned so that the text is upright.
3. `lines` joins the glyphs into words, phrases and lines, and `phrases` joins those of a wrapped cell.
4. `layout` tells the lines of a table from other text, and follows a table from page to page.
   `columns` finds its columns, and puts each word into one.

The result is a sheet like any other. Only `drawing` knows the library, which is imported when a PDF comes.
"""

from __future__ import annotations

from tiewise.model.errors import refusal
from tiewise.model.notices import NoticeKind, caution, first_of
from tiewise.readers.sheets.pdf.drawing import drawings_in
from tiewise.readers.sheets.pdf.layout import rows_of
from tiewise.readers.sheets.pdf.lines import Line, lines_of, runs_off_the_page
from tiewise.readers.sheets.sheet import Sheet, filled_rows
from tiewise.readers.vocabulary.programs import program_by_signs

# A gap of so many times the size of the type parts two paragraphs.
_PARAGRAPH_GAP = 2
# A scanned page may still have a header and a footer.
_LINES_AROUND_A_SCAN = 3


def pdf_sheet(data: bytes) -> Sheet:
    """All the pages as one sheet. Its rows are numbered in order, as those of a web page are."""
    pages, scanned = [], []
    for number, drawing in enumerate(drawings_in(data), 1):
        lines = lines_of(drawing)
        if runs_off_the_page(lines, drawing):
            raise refusal("error.pdf_cut_off", page=number)
        pages.append(lines)
        if drawing.has_a_picture and len(lines) <= _LINES_AROUND_A_SCAN:
            scanned.append(number)
    rows = filled_rows(rows_of(pages))
    program = program_by_signs("\n".join(line.text for lines in pages for line in lines))
    notices = (caution(NoticeKind.UNREAD, "notice.pdf_pictures", pages=first_of(scanned)),) if scanned else ()
    return Sheet(
        [row._replace(line=line) for line, row in enumerate(rows, 1)], program=program, notices=notices
    )


def pdf_text(data: bytes) -> str:
    """The text line by line, with an empty line between paragraphs."""
    texts = []
    for drawing in drawings_in(data):
        above: Line | None = None
        for line in lines_of(drawing):
            if above is None or line.baseline - above.baseline > _PARAGRAPH_GAP * line.size:
                texts.append("")
            texts.append(line.text)
            above = line
    return "\n".join(texts).strip()
