"""A result laid out as headings, sentences and tables, in no language or medium yet.

The terminal, the web pages and the report all print these, so they cannot say different things.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tiewise.model.enums import Word
from tiewise.wording import Front, Message, Name, say

# Anything that `wording.say` takes.
Text = object


class Tone(Word):
    """The values are the classes of the pages."""

    PLAIN = ""
    LEAD = "lead"
    TOTAL = "total"
    NOTE = "note"
    CAUTION = "caution"
    VERBATIM = "verbatim"
    # The parts of a paper that is signed.
    TITLE = "title"
    SUBTITLE = "subtitle"
    SIGNATURE = "signature"
    SMALL_PRINT = "small-print"


class Holds(Word):
    """What a column holds, which decides how it is aligned and what gives way on a narrow screen."""

    NUMBER = "number"
    VALUE = "value"  # a number under a long title
    TEXT = "text"
    NAME = "name"
    GAME = "game"
    BAR = "bar"  # a share, with a bar beside it
    EXTRA = "extra"  # may be left out
    DETAIL = "detail"  # words that may be left out


class Tag(Word):
    DUMMY = "dummy"
    ADJUSTED = "adjusted"
    OPEN = "open"
    CUT = "cut"

    @property
    def caption(self) -> Message:
        return Message(f"tag.{self}")


class Money(NamedTuple):
    amount: Fraction
    currency: str

    @property
    def label(self) -> Message:
        if self.currency:
            return Message("money.in_currency", amount=self.amount, currency=self.currency)
        return Message("money.plain", amount=self.amount)


class Paragraph(NamedTuple):
    text: Text
    tone: Tone = Tone.PLAIN


class Items(NamedTuple):
    items: Sequence[Text]
    tone: Tone = Tone.PLAIN


class Cell(NamedTuple):
    """`decided` marks the value that decided a place; `player` makes the text a link to that participant."""

    text: Text
    decided: bool = False
    player: int | None = None
    # In per cent.
    bar: int | None = None


class Column(NamedTuple):
    title: Text
    holds: Holds = Holds.NUMBER

    @property
    def is_wordy(self) -> bool:
        return self.holds in (Holds.TEXT, Holds.NAME, Holds.DETAIL)


class Row(NamedTuple):
    """`bar` is a share in per cent; `own` marks the participant who is being explained."""

    cells: Sequence[Cell]
    tags: Sequence[Tag] = ()
    bar: int | None = None
    own: bool = False


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Row]


class Part(NamedTuple):
    caption: Text
    size: int
    own: bool = False


class Stage(NamedTuple):
    title: Text
    parts: Sequence[Part]


class Funnel(NamedTuple):
    """How a tied group splits, step by step. It is a picture, so only HTML shows it."""

    stages: Sequence[Stage]


class Section(NamedTuple):
    """A page may show a section that is not `important` folded."""

    title: Text
    blocks: Sequence[Block]
    value: Text = ""
    status: Text = ""
    important: bool = True
    # What the glossary has it under.
    term: str = ""


class SideBySide(NamedTuple):
    """One under the other where there is no room."""

    sections: Sequence[Section]


Block = Paragraph | Items | Table | Funnel | Section | SideBySide


def cells(*texts: Text) -> list[Cell]:
    return [text if isinstance(text, Cell) else Cell(text) for text in texts]


def column(key: str, holds: Holds = Holds.NUMBER) -> Column:
    return Column(Message(key), holds)


def longest_in(table: Table, at: int, lang: str) -> tuple[int, int]:
    """In characters: the longest word of a column's heading, which may wrap, and its longest cell."""
    heading = max(map(len, sentence(table.columns[at].title, lang).split()), default=0)
    return heading, max((len(sentence(row.cells[at].text, lang)) for row in table.rows), default=0)


def sentence(text: Text, lang: str, front: Front = Front.COMMAND) -> str:
    if isinstance(text, str):
        return text
    words = say(text, lang, "space" if isinstance(text, list) else "", front)
    is_name = isinstance(getattr(text, "label", text), Name)
    return words[:1].upper() + words[1:] if is_name else words
