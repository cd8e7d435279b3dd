"""A setting, with where it came from and how far it may be relied on."""

from datetime import date
from typing import Generic, NamedTuple, TypeVar

from tiewise.model.enums import Word
from tiewise.model.evidence import Evidence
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
    GUESSED_DATE = "guessed_date"  # a date that nothing labels as the start
    UPDATED = "updated"  # the day of the source's last update
    GAMES = "games"  # who met whom
    DEFAULT = "default"

    @property
    def evidence(self) -> Evidence:
        match self:
            case Origin.OPTION | Origin.REGULATIONS | Origin.SOURCE | Origin.LIST | Origin.DATE:
                return Evidence.STATED
            case Origin.FIT | Origin.PLACES:
                return Evidence.SHOWN
            case Origin.PROGRAM | Origin.GUESSED_DATE | Origin.UPDATED | Origin.GAMES | Origin.DEFAULT:
                return Evidence.GUESSED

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
    def is_guessed(self) -> bool:
        """Whether it may only choose what to display, so that no table is held to it."""
        return self.origin.evidence is Evidence.GUESSED

    @property
    def is_assumed(self) -> bool:
        """Whether nobody names it: it is guessed, or follows from the start date."""
        return self.is_guessed or self.origin is Origin.DATE

    @property
    def reason(self) -> Message:
        return self.origin.reason(self.day)
