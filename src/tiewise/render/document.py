"""A result laid out as headings, sentences and tables, in no language or medium yet.

The terminal, the web pages and the report all print these, so they cannot say different things.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tiewise.wording import say

# Anything that `wording.say` takes.
Text = object


class Paragraph(NamedTuple):
    """The tone is `lead`, `total`, `note`, `verbatim` or plain."""

    text: Text
    tone: str = ""


class Items(NamedTuple):
    items: Sequence[Text]
    tone: str = ""


class Cell(NamedTuple):
    """`decided` marks the value that decided a place; `player` makes the text a link to that participant."""

    text: Text
    decided: bool = False
    player: int | None = None


class Column(NamedTuple):
    """The kind is `number`, `value` (a number under a long title), `text`, `name`, or `extra` (optional)."""

    title: Text
    kind: str = "number"


class Row(NamedTuple):
    """`tags` are of `adjusted`, `dummy`, `open` and `cut`; `bar` is a share in per cent."""

    cells: Sequence[Cell]
    tags: Sequence[str] = ()
    bar: int | None = None
    own: bool = False


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Row]


class Part(NamedTuple):
    caption: Text
    size: int
    own: bool


class Funnel(NamedTuple):
    """How a tied group splits, step by step. It is a picture, so only HTML shows it."""

    stages: Sequence[tuple[Text, Sequence[Part]]]


class Section(NamedTuple):
    """A page may show a section that is not `important` folded."""

    title: Text
    blocks: Sequence[Block]
    value: Text = ""
    status: Text = ""
    important: bool = True


Block = Paragraph | Items | Table | Funnel | Section


def cells(*texts: Text) -> list[Cell]:
    return [text if isinstance(text, Cell) else Cell(text) for text in texts]


def sentence(text: Text, lang: str) -> str:
    """Names of tie-breaks and rules are kept in lower case for use inside sentences."""
    words = say(text, lang, "space" if isinstance(text, list) else "")
    is_name = getattr(text, "key", "").startswith(("name.", "rules.")) or hasattr(text, "code")
    return words[:1].upper() + words[1:] if is_name else words
