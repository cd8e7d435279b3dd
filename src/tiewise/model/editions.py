"""The names of the rule sets, and the day from which each of FIDE's is in force."""

from __future__ import annotations

from datetime import date

from tiewise.model.enums import Word
from tiewise.wording import Message


class Edition(Word):
    """The name of a rule set: an edition of C.07, or another rulebook. The values are those of `--rules`."""

    MARCH_2026 = "2026-03"
    AUGUST_2024 = "2024-08"
    APRIL_2024 = "2024-04"
    SEPTEMBER_2023 = "2023-09"
    BEFORE_2023 = "pre-2023"
    PLAIN = "plain"
    US_CHESS = "uschess"
    LICHESS = "lichess"

    @property
    def short_name(self) -> Message:
        return Message(f"edition.{self}")

    @property
    def full_name(self) -> Message:
        return Message(f"rules.{self}")


LATEST = Edition.MARCH_2026
# The latest first. No date chooses the others.
IN_FORCE_FROM = {
    Edition.MARCH_2026: date(2026, 3, 1),
    Edition.AUGUST_2024: date(2024, 8, 1),
    Edition.APRIL_2024: date(2024, 4, 1),
    Edition.SEPTEMBER_2023: date(2023, 9, 1),
    Edition.BEFORE_2023: date.min,
}


def edition_on(day: date) -> Edition:
    """The edition of C.07 that is in force on a day."""
    return next(edition for edition, first in IN_FORCE_FROM.items() if day >= first)
