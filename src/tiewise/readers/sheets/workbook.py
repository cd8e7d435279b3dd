"""Reads the sheets of a workbook, with each value as the text that was typed.

Each format has its own library, which is imported only when such a file comes.
"""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from datetime import datetime, time, timedelta
from typing import Any

from tiewise.model import limits
from tiewise.model.errors import TiewiseError, refusal
from tiewise.readers.sheets.sheet import Sheet, SheetRow, filled_rows
from tiewise.readers.vocabulary.programs import program_by_signs

# A program names itself in the first lines or the last.
_SIGNED_ROWS = 30
# A smaller number of days is a typed `37:1`, and no date of a tournament.
_FIRST_DATE = 1000


def zipped_workbook_sheets(data: bytes) -> list[Sheet]:
    """The sheets of an xlsx or ods workbook."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from tiewise.readers.sheets.workbook_size import check_workbook_size

    try:
        check_workbook_size(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        limits.TABLES.check(len(workbook.sheets_metadata))
        sheets, cells = [], 0
        for each in workbook.sheets_metadata:
            if each.typ == SheetTypeEnum.WorkSheet:
                values = workbook.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
                # Several sheets can be made of one part of the archive, which was measured once.
                cells += sum(map(len, values))
                limits.TABLE_CELLS.check(cells)
                sheets.append(
                    _sheet_of_values(each.name, values, is_hidden=each.visible != SheetVisibleEnum.Visible)
                )
    except (TiewiseError, KeyboardInterrupt):
        raise
    except BaseException:  # a damaged archive fails in many ways, a panic of the native reader among them
        raise refusal("error.workbook") from None
    return sheets


def xls_sheets(data: bytes) -> list[Sheet]:
    """The sheets of a workbook in Excel's old format.

    This format cannot be measured before it is read, so it gets a reader that shares a repeated text and
    fails with an exception.
    """
    import xlrd

    def value_of(cell: Any, date_mode: int) -> object:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype != xlrd.XL_CELL_DATE:
            return cell.value
        if cell.value < _FIRST_DATE:
            return timedelta(days=cell.value)
        return xlrd.xldate_as_datetime(cell.value, date_mode)

    try:
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), on_demand=True, ragged_rows=True)
        limits.TABLES.check(book.nsheets)
        sheets, cells = [], 0
        for index in range(book.nsheets):
            sheet = book.sheet_by_index(index)
            cells += sum(map(sheet.row_len, range(sheet.nrows)))
            limits.TABLE_CELLS.check(cells)
            values = ([value_of(cell, book.datemode) for cell in row] for row in sheet.get_rows())
            sheets.append(_sheet_of_values(sheet.name, values, is_hidden=bool(sheet.visibility)))
    except TiewiseError:
        raise
    except Exception:  # a damaged file fails in many ways
        raise refusal("error.xls") from None
    return sheets


def _sheet_of_values(name: str, values: Iterable[Sequence[object]], *, is_hidden: bool) -> Sheet:
    rows = filled_rows(SheetRow(line, list(map(_text, cells))) for line, cells in enumerate(values, 1))
    edges = "\n".join(row.text for row in rows[:_SIGNED_ROWS] + rows[-_SIGNED_ROWS:])
    return Sheet(rows, name=name, is_hidden=is_hidden, program=program_by_signs(edges))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return f"{value:.10g}"
    if isinstance(value, time):
        value = timedelta(
            hours=value.hour, minutes=value.minute, seconds=value.second, microseconds=value.microsecond
        )
    if isinstance(value, timedelta):
        return _typed_with_a_colon(value)
    if isinstance(value, datetime) and value.time() == time.min:
        return value.date().isoformat()
    return str(value)


def _typed_with_a_colon(duration: timedelta) -> str:
    """The cell that became this duration.

    A spreadsheet takes `3:1` for hours and minutes, and `3:0.5` for minutes and seconds.
    """
    half_seconds = round(2 * duration.total_seconds())
    minutes, left = divmod(half_seconds, 120)
    if left:
        return f"{minutes}:{left / 2:g}"
    return f"{minutes // 60}:{minutes % 60}"
