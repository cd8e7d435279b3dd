"""A result laid out as headings, sentences and tables, in no language or medium yet.

The terminal, the web pages and the report all print these, so they cannot say different things.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from tiewise.model.enums import Word
from tiewise.wording import Front, Message, Name, say

# Anything that `wording.say` takes.
Text = object


class Tone(Word):
    """The part that a paragraph or a list plays. The values are the CSS classes of the pages."""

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
    """A label on a round of a working, which says how the round was treated."""

    DUMMY = "dummy"
    ADJUSTED = "adjusted"
    OPEN = "open"
    CUT = "cut"

    @property
    def caption(self) -> Message:
        return Message(f"tag.{self}")


class Money(NamedTuple):
    """An amount to be written as money. With an empty `currency` it is the number alone."""

    amount: Fraction
    currency: str

    @property
    def label(self) -> Message:
        if self.currency:
            return Message("money.in_currency", amount=self.amount, currency=self.currency)
        return Message("money.plain", amount=self.amount)


def prize_in_words(amount: Fraction, item: str, currency: str) -> Text:
    """Money, an item or both, as in "200 EUR and a cup"."""
    if amount and item:
        return Message("prize.both", money=Money(amount, currency), item=item)
    return item or Money(amount, currency)


class Paragraph(NamedTuple):
    """A sentence, or a list of sentences that run on."""

    text: Text
    tone: Tone = Tone.PLAIN


class Items(NamedTuple):
    """A bulleted list. An empty one is not shown."""

    items: Sequence[Text]
    tone: Tone = Tone.PLAIN


class Table(NamedTuple):
    """Rows of cells under headings."""

    columns: Sequence[TableColumn]
    rows: Sequence[Row]


class TableColumn(NamedTuple):
    """A column's heading, and what kind of thing stands under it."""

    title: Text
    holds: Holds = Holds.NUMBER

    @property
    def is_wordy(self) -> bool:
        return self.holds in (Holds.TEXT, Holds.NAME, Holds.DETAIL)


class Row(NamedTuple):
    """One row of a table, with a cell for each column."""

    cells: Sequence[Cell]
    tags: Sequence[Tag] = ()
    # The length of a bar under the name, in per cent.
    bar: int | None = None
    # Whether it is of the participant who is being explained.
    own: bool = False


class Cell(NamedTuple):
    """One entry of a table."""

    text: Text
    # Whether it is the value that decided a place.
    decided: bool = False
    # The number of the participant to whom the text links.
    player: int | None = None
    # The length of a bar beside the text, in per cent.
    bar: int | None = None
    # Whether it does not count, and is struck out, or in brackets where it cannot be.
    dropped: bool = False


class Chart(NamedTuple):
    """Lines that rise over some steps, each with a caption. It is a picture, so only HTML shows it."""

    captions: Sequence[Text]
    lines: Sequence[Sequence[Fraction]]


class Funnel(NamedTuple):
    """How a tied group splits, step by step. It is a picture, so only HTML shows it."""

    steps: Sequence[FunnelStep]


class FunnelStep(NamedTuple):
    """One step of the ranking, with the groups into which it parts a tie, the highest first."""

    title: Text
    groups: Sequence[FunnelGroup]


class FunnelGroup(NamedTuple):
    """Those whom one step leaves together, captioned with the value that they have."""

    caption: Text
    size: int
    # Whether the participant who is being explained is in it.
    own: bool = False


class Section(NamedTuple):
    """Blocks under a title. One with no blocks is not shown."""

    title: Text
    blocks: Sequence[Block]
    # These two follow the title, unless they are blank: a tie-break's value, and whether it decided.
    value: Text = ""
    status: Text = ""
    # Otherwise a page shows it folded, and a short text has only its `gist`.
    important: bool = True
    # What the glossary has it under, if anything.
    term: str = ""
    gist: Sequence[Block] = ()


class SideBySide(NamedTuple):
    """Sections beside each other, or one under the other where there is no room."""

    sections: Sequence[Section]


Block = Paragraph | Items | Table | Chart | Funnel | Section | SideBySide


class FilledColumn(NamedTuple):
    """A column with its cells from the top, for a table whose columns come and go."""

    column: TableColumn
    cells: Sequence[Text]


def table_of(columns: Sequence[FilledColumn]) -> Table:
    """Set columns side by side. One that is shorter than the others ends in blanks."""
    rows = zip_longest(*(each.cells for each in columns), fillvalue="")
    return Table([each.column for each in columns], [Row(cells(*texts)) for texts in rows])


def in_short(document: Sequence[Block]) -> list[Block]:
    """A document with the gist of each section that is not important, and then how to get the rest."""
    short = _without_details(document)
    return short if short == list(document) else [*short, Paragraph(Message("text.in_full"), Tone.NOTE)]


def in_view_and_folded(table: Table, most: int) -> list[Block]:
    """A table's first rows, and the others in a section that is not important."""
    blocks: list[Block] = [table._replace(rows=table.rows[:most])]
    if others := table.rows[most:]:
        blocks.append(the_rest(table._replace(rows=others), len(others)))
    return blocks


def the_rest(block: Block, count: int) -> Section:
    """The section with so many lines that there was no room for."""
    gist = Paragraph(Message("text.so_many_more", count=count))
    return Section(Message("text.the_rest"), [block], value=count, important=False, gist=[gist])


def _without_details(blocks: Sequence[Block]) -> list[Block]:
    kept: list[Block] = []
    for block in blocks:
        if not isinstance(block, Section) or not block.blocks:
            kept.append(block)
        elif block.important:
            kept.append(block._replace(blocks=_without_details(block.blocks)))
        else:
            for part in block.gist:
                # The lines that stand for neighbouring sections make one list.
                if isinstance(part, Items) and kept and isinstance(last := kept[-1], Items):
                    kept[-1] = Items([*last.items, *part.items])
                else:
                    kept.append(part)
    return kept


def cells(*texts: Text) -> list[Cell]:
    """Wrap each text in a `Cell`, unless it is one already."""
    return [text if isinstance(text, Cell) else Cell(text) for text in texts]


def column(key: str, holds: Holds = Holds.NUMBER) -> TableColumn:
    """A column that is headed by the message with this key."""
    return TableColumn(Message(key), holds)


def longest_in(table: Table, at: int, lang: str) -> tuple[int, int]:
    """The lengths of the longest word of a column's heading, which may wrap, and of its longest cell."""
    heading = max(map(len, sentence(table.columns[at].title, lang).split()), default=0)
    return heading, max((len(sentence(row.cells[at].text, lang)) for row in table.rows), default=0)


def sentence(text: Text, lang: str, front: Front = Front.COMMAND) -> str:
    """Put a text into words. A list runs on as sentences, and a name that stands alone gets a capital."""
    if isinstance(text, str):
        return text
    words = say(text, lang, "space" if isinstance(text, list) else "", front)
    is_name = isinstance(getattr(text, "label", text), Name)
    return words[:1].upper() + words[1:] if is_name else words
