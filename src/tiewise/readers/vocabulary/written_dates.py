"""Finds the first day of an event in a line that people wrote."""

from __future__ import annotations

import re

from tiewise.readers.vocabulary.languages import MONTHS, WORDS

# A name may be cut after three letters or more.
_MONTHS = {name[:length]: month for name, month in MONTHS.items() for length in range(3, len(name) + 1)}
_MONTH = r"[^\W\d]{3,10}\.?"
_WEEKDAY = re.compile(r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,? |[«»\"]")
_DAY = rf"[0-9]{{1,2}}(?:\.|{WORDS.day_ending})?"
_UNTIL = rf" ?(?:[-–—/&]|{WORDS.until}) ?"
_YEAR = r",? (?:de )?(?P<year>(?:19|20)[0-9]{2})"
_IN_WORDS = (
    # 10-12 April 2025; 28 April - 2 May 2025
    re.compile(
        rf"\b(?P<day>{_DAY})(?:{_UNTIL}{_DAY})? ?(?:of |de )?(?P<month>{_MONTH})"
        rf"(?:{_UNTIL}{_DAY} ?(?:of |de )?(?P<last_month>{_MONTH}))?{_YEAR}"
    ),
    # April 10-12, 2025; April 28 - May 2, 2025
    re.compile(
        rf"\b(?P<month>{_MONTH}) (?P<day>{_DAY})(?:{_UNTIL}(?:(?P<last_month>{_MONTH}) )?{_DAY})?{_YEAR}"
    ),
)
# 10-12.04.2025; 28.04-02.05.2025
_RANGE_IN_DIGITS = re.compile(
    rf"(?<![0-9./-])(?P<day>[0-9]{{1,2}})(?:\.(?P<month>[0-9]{{1,2}}))?\.?{_UNTIL}"
    r"[0-9]{1,2}\.(?P<last_month>[0-9]{1,2})\.(?P<year>[0-9]{4})"
)
_IN_DIGITS = re.compile(
    r"(?<![0-9])(?:[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-/.]) ?[0-9]{1,2}\2 ?[0-9]{4})(?![0-9])"
)
# A time to the second is that of printing.
_OTHER_DATE = re.compile(rf"{WORDS.other_date}|[0-9]:[0-9]{{2}}:[0-9]", re.IGNORECASE)


def is_about_another_date(line: str) -> bool:
    """Whether a line says that its date is no start: an age limit, a rating list's, the day of printing.

    No list of words is whole, so a date that passes is still only a guess.
    """
    return bool(_OTHER_DATE.search(line))


def first_day_in(line: str) -> str | None:
    """The first date in a line that has its day and its year in full, as digits.

    A date that the line has in digits is returned as it stands, and may still be ambiguous.
    """
    line = _WEEKDAY.sub("", line.lower())
    matches = [
        match for pattern in (*_IN_WORDS, _RANGE_IN_DIGITS, _IN_DIGITS) for match in pattern.finditer(line)
    ]
    match = min(filter(_names_real_months, matches), key=lambda each: each.start(), default=None)
    if match is None:
        return None
    if match.re is _IN_DIGITS:
        return match[0]
    month = _month(match["month"] or match["last_month"])
    ends_next_year = month > _month(match["last_month"] or match["month"])
    day = int(re.sub("[^0-9]", "", match["day"]))
    return f"{int(match['year']) - ends_next_year}-{month:02}-{day:02}"


def _names_real_months(match: re.Match[str]) -> bool:
    parts = match.groupdict()
    return all(_month(text) for text in (parts.get("month"), parts.get("last_month")) if text)


def _month(text: str) -> int:
    """The number of a month that is given by name or in digits, or 0 for another word."""
    return int(text) if text.isdigit() else _MONTHS.get(text.rstrip("."), 0)
