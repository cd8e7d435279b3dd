"""Prints rows or lines to a PDF, without any of the product's code or its library."""

import zlib
from itertools import accumulate, pairwise

SIZE, LINE, MARGIN = 9, 14, 40
# In thousandths of the size. Unequal letters keep columns from lining up by their count.
_WIDTHS = {**dict.fromkeys(" .,:;!'ijlIf-", 280), **dict.fromkeys("mwMWшщжюШЩЖЮ½", 850)}
_USUAL_WIDTH = 560
_IN_A_CELL = 11


def width_of(text):
    widths = (sum(_WIDTHS.get(letter, _USUAL_WIDTH) for letter in line) for line in text.split("\n"))
    return max(widths) * SIZE / 1000


def text_at(x, y, text):
    return f"BT /F1 {SIZE} Tf {x:.2f} {y:.2f} Td <{text.encode('utf-16-be').hex()}> Tj ET"


def stream(content, details=""):
    packed = zlib.compress(content if isinstance(content, bytes) else content.encode())
    head = f"<< /Length {len(packed)} /Filter /FlateDecode {details} >>\nstream\n"
    return head.encode() + packed + b"\nendstream"


def _font(letters):
    """The objects of a font whose codes are Unicode's, numbered from 3."""
    codes = sorted(map(ord, set(letters)))
    widths = " ".join(f"{code} [{_WIDTHS.get(chr(code), _USUAL_WIDTH)}]" for code in codes)
    meanings = "\n".join(f"1 beginbfchar <{code:04x}> <{code:04x}> endbfchar" for code in codes)
    return [
        "<< /Type /Font /Subtype /Type0 /BaseFont /Plain /Encoding /Identity-H"
        " /DescendantFonts [4 0 R] /ToUnicode 5 0 R >>",
        "<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Plain"
        f" /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> /W [{widths}] >>",
        stream(f"begincmap 1 begincodespacerange <0000> <ffff> endcodespacerange\n{meanings}\nendcmap"),
    ]


def document(contents, letters="", size=(595, 842), rotate=0, trailer=""):
    """A PDF with a page for each of these streams of instructions."""
    pages = " ".join(f"{6 + 2 * at} 0 R" for at in range(len(contents)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{pages}] /Count {len(contents)} >>",
        *_font(letters),
    ]
    for at, content in enumerate(contents):
        page = f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {size[0]:.0f} {size[1]:.0f}] /Rotate {rotate}"
        page += f" /Resources << /Font << /F1 3 0 R >> >> /Contents {7 + 2 * at} 0 R >>"
        objects += [page, stream(content)]
    parts = [b"%PDF-1.7\n"]
    for number, each in enumerate(objects, 1):
        parts.append(b"%d 0 obj\n%s\nendobj\n" % (number, each if isinstance(each, bytes) else each.encode()))
    *starts, end = accumulate(map(len, parts))
    index = "".join(f"{start:010} 00000 n \n" for start in starts)
    ending = f"xref\n0 {len(parts)}\n0000000000 65535 f \n{index}"
    ending += f"trailer\n<< /Size {len(parts)} /Root 1 0 R {trailer} >>\nstartxref\n{end}\n%%EOF\n"
    return b"".join(parts) + ending.encode()


def of_lines(lines, **details):
    """Running text, with fifty lines on a page."""
    contents = [
        "\n".join(text_at(MARGIN, 800 - LINE * at, line) for at, line in enumerate(lines[start : start + 50]))
        for start in range(0, len(lines), 50)
    ]
    return document(contents, "".join(lines), **details)


def of_table(rows, ruled=False, turned=0, rows_a_page=50, repeats_header=True, centred=False, width=None):
    """A table on as many pages as it takes, each with its number at the foot.

    The rows with fewer than three cells are titles or remarks, and the first of the others is the header.
    A cell with line breaks is wrapped, around the middle of its row.
    `turned` is 90 or 270 for a table that runs up or down its page, and 1 for a page that says so itself.
    """
    rows = [row for row in rows if any(row)]
    in_table = [row for row in rows if _has_cells(row)]
    columns = range(max(map(len, in_table)))
    widths = [max(width_of(row[at]) for row in in_table if at < len(row)) + 8 for at in columns]
    borders = list(accumulate(widths, initial=MARGIN))
    line = LINE + _IN_A_CELL * max(cell.count("\n") for row in rows for cell in row)
    width, height = width or max(borders[-1] + MARGIN, 595), 2 * MARGIN + line * (rows_a_page + 3)
    turn = {0: "", 270: f"0 -1 1 0 0 {width:.0f} cm\n"}.get(turned, f"0 1 -1 0 {height} 0 cm\n")
    contents = []
    for start in range(0, len(rows), rows_a_page):
        own = rows[start : start + rows_a_page]
        if repeats_header and in_table[0] in rows[:start] and _has_cells(own[0]):
            own.insert(0, in_table[0])
        drawn = [
            _row(row, height - MARGIN - line * at, borders, line if ruled else 0, centred)
            for at, row in enumerate(own)
        ]
        contents.append(turn + "\n".join([*drawn, text_at(width / 2, 20, f"Page {len(contents) + 1}")]))
    letters = "Page 0123456789" + "".join(cell for row in rows for cell in row)
    size = (height, width) if turned else (width, height)
    return document(contents, letters, size, rotate=90 if turned == 1 else 0)


def _has_cells(row):
    return sum(map(bool, row)) >= 3


def _row(row, y, borders, box_height, centred):
    if not _has_cells(row):
        return text_at(MARGIN, y, " ".join(filter(None, row)))
    drawn = []
    for at, (left, right) in enumerate(pairwise(borders)):
        lines = "".join(row[at : at + 1]).splitlines()
        for position, text in enumerate(lines):
            x = (left + right - width_of(text)) / 2 if centred else left + 3
            drawn.append(text_at(x, y + _IN_A_CELL * ((len(lines) - 1) / 2 - position), text))
        if box_height:
            drawn.append(f"{left:.2f} {y + 3 - box_height / 2} {right - left:.2f} {box_height} re S")
    return "\n".join(drawn)
