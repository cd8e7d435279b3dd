"""The words that people meet in a table or an explanation, and that are no tie-break's own name."""

from __future__ import annotations

from tiewise.model.enums import Word
from tiewise.wording import Message


class Keyword(Word):
    """A term that the glossary explains. They are in the glossary's order."""

    CUT = "cut"
    MEDIAN = "median"
    COLUMNS = "TB"
    BYE = "bye"
    FORFEIT = "forfeit"
    WITHDRAWAL = "withdrawal"
    DUMMY = "dummy"
    ADJUSTED = "adjusted"
    VOLUNTARY = "voluntary"
    PLAYOFF = "playoff"
    HORT = "hort"

    @property
    def is_of_fide(self) -> bool:
        """Whether its meaning, as worded, holds under FIDE's rules alone."""
        return self not in (Keyword.COLUMNS, Keyword.BYE, Keyword.FORFEIT, Keyword.PLAYOFF, Keyword.HORT)

    @property
    def heading(self) -> Message:
        return Message(f"word.{self}")

    @property
    def meaning(self) -> Message:
        return Message(f"word.{self}_means")

    @property
    def other_names(self) -> Message:
        """What else people call it, which is only searched."""
        return Message(f"word.{self}_also")
