"""Reads an event's dates. The start chooses the edition, and the end is only printed."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, datetime
from enum import Enum, auto

from tiewise.model.editions import edition_on
from tiewise.model.notices import Notice, NoticeKind, info

_YEAR_FIRST = re.compile(r"([0-9]{4})[-/. ]+([0-9]{1,2})[-/. ]+([0-9]{1,2})(?![0-9])")
_LONGEST_EVENT_DAYS = 400


class DateOrder(Enum):
    """Which part of a date in digits comes first."""

    DAY_FIRST = auto()
    MONTH_FIRST = auto()
    YEAR_FIRST = auto()


def start_date(
    text: str, notices: list[Notice], order: DateOrder | None = None, end: str = ""
) -> date | None:
    """The date, or None with a notice if it is unreadable or its readings fall under different editions.

    `order` is that of the program that wrote it. The `end` of the event can rule some readings out.
    """
    if not text.strip(" ?./-0"):
        return None
    orders = [order] if order else _possible_orders(text)
    if end and len(orders) > 1:
        orders = [each for each in orders if _is_a_span(text, end, each)] or orders
    readings = [day for each in orders for day in _readings(text, each)]
    if len({edition_on(day) for day in readings}) == 1:
        if len(set(readings)) > 1:
            notices.append(
                info(NoticeKind.READING, "notice.date_guessed", text=text, date=readings[0].isoformat())
            )
        return readings[0]
    key = "notice.date_ambiguous" if readings else "notice.date_unreadable"
    notices.append(info(NoticeKind.READING, key, text=text))
    return None


def end_date(start: date | None, text: str) -> date | None:
    """The last day, if just one reading of the text can end an event that starts on `start`."""
    if start is None or not text.strip(" ?./-0"):
        return None
    readings = {day for order in _possible_orders(text) for day in _readings(text, order)}
    possible = [day for day in readings if 0 <= (day - start).days <= _LONGEST_EVENT_DAYS]
    return possible[0] if len(possible) == 1 else None


def _possible_orders(text: str) -> list[DateOrder]:
    # With dots nobody writes the month first.
    orders = [DateOrder.DAY_FIRST] if "." in text else [DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST]
    return orders if re.search("[0-9]{4}", text) else [*orders, DateOrder.YEAR_FIRST]


def _is_a_span(start: str, end: str, order: DateOrder) -> bool:
    """Whether two dates, read in this order, can be the first and the last day of an event."""
    return any(
        0 <= (last - first).days <= _LONGEST_EVENT_DAYS
        for first in _readings(start, order)
        for last in _readings(end, order)
    )


def _readings(text: str, order: DateOrder) -> list[date]:
    """The days that a text can mean in this order, if an event can have been held on them."""
    # One exporter writes dates a century ahead.
    return [day for day in _parsed(text.strip(), order) if 1850 < day.year <= date.today().year + 5]


def _parsed(text: str, order: DateOrder) -> list[date]:
    """The day that a text means, or the earliest and the latest where a part of it is missing."""
    with suppress(ValueError):
        if match := _YEAR_FIRST.match(text):
            return [date(*map(int, match.groups()))]
    from dateutil.parser import parse

    text = re.sub(r"(?<=[0-9])\. +(?=[0-9])", ".", text.replace(".??", ""))
    day_first, year_first = order is DateOrder.DAY_FIRST, order is DateOrder.YEAR_FIRST
    days = []
    # A missing part may be anywhere in its range.
    for default in (datetime(1, 1, 1), datetime(1, 12, 28)):
        with suppress(ValueError, ArithmeticError):
            days.append(
                parse(text, default=default, dayfirst=day_first, yearfirst=year_first, ignoretz=True).date()
            )
    return days
