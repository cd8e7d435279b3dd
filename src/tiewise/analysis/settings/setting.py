"""A setting, with where it came from."""

from datetime import date
from typing import Generic, NamedTuple, TypeVar

from tiewise.model.enums import Word
from tiewise.wording import Message

_T = TypeVar("_T")


class Origin(Word):
    """Where a setting came from."""

    OPTION = "option"
    REGULATIONS = "regulations"
    SOURCE = "source"
    PROGRAM = "program"  # the rules of the country whose program wrote the source
    LIST = "list"  # the rules to which the tie-break list belongs
    FIT = "fit"  # found to reproduce the published table
    PLACES = "places"  # found from the published places
    DATE = "date"
    UPDATED = "updated"  # the day of the source's last update
    GAMES = "games"  # who met whom
    DEFAULT = "default"

    def reason(self, day: date | None = None) -> Message:
        return Message(f"origin.{self}", date=day.isoformat() if day else "")


class Setting(NamedTuple, Generic[_T]):
    """A value with its origin, so that every output can say why it was used."""

    value: _T
    origin: Origin
    # The date that chose it, if one did.
    day: date | None = None

    @property
    def is_users(self) -> bool:
        return self.origin in (Origin.OPTION, Origin.REGULATIONS)

    @property
    def is_assumed(self) -> bool:
        """Whether nobody says so: it goes by a date, or by nothing at all."""
        return self.origin in (Origin.DATE, Origin.UPDATED, Origin.DEFAULT)

    @property
    def reason(self) -> Message:
        return self.origin.reason(self.day)
