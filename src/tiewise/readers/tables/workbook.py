"""The rows of an xlsx workbook."""

from __future__ import annotations

import io
import re
import zipfile

from python_calamine import CalamineWorkbook

from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.readers.tables.cells import is_diagonal, is_game

_REFERENCE = re.compile(rb"""\br\s*=\s*["']([A-Za-z]*)([0-9]+)["']""")


def workbook_rows(data: bytes) -> list[list[str]]:
    """The first sheet that holds games, or else the first sheet."""
    try:
        _check_size(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            [
                [_text(cell) for cell in row]
                for row in workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            ]
            for name in workbook.sheet_names[:20]
        ]
    except (TiewiseError, KeyboardInterrupt):
        raise
    except BaseException:  # a damaged archive fails in many ways, a panic of the native reader among them
        raise refusal("error.workbook") from None
    with_games = (
        rows for rows in sheets if any(is_game(c.strip()) or is_diagonal(c) for row in rows for c in row)
    )
    return next(with_games, sheets[0] if sheets else [])


def _check_size(data: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one far-away cell could exhaust the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise refusal("error.workbook")
        limits.WORKBOOK_BYTES.check(sum(member.file_size for member in archive.infolist()))
        cells = 0
        for member in archive.infolist():
            with archive.open(member) as file:
                xml = file.read(member.file_size + 1)
            limits.TABLE_CELLS.check(xml.count(b"<c ") + xml.count(b"<c>"))
            references = _REFERENCE.findall(xml)
            last_row = max((int(row[:9]) for column, row in references if column), default=0)
            limits.TABLE_ROWS.check(max(last_row, xml.count(b"<row")))
            cells += last_row * max(map(_column_number, {column for column, _ in references}), default=0)
            limits.TABLE_CELLS.check(cells)


def _column_number(letters: bytes) -> int:
    return sum(
        (letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper()[:4]))
    )


def _text(cell: object) -> str:
    return f"{cell:.10g}" if isinstance(cell, float) else str(cell)
