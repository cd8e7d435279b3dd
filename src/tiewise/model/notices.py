"""What a reader of a result has to know beside it. Programs go by the kind and the severity."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from tiewise.model.enums import Word
from tiewise.wording import Message

# How many names a sentence can hold.
MOST_NAMED = 12


class NoticeKind(Word):
    """What a notice is about, by which a page decides where to show it."""

    READING = "reading"  # how something in the source was read
    WORDS = "words"  # what the totals show that words for rounds without an opponent bring
    TABLES = "tables"  # the file has other tournaments too
    RANKING = "ranking"  # the source has no games, and how to get them
    NO_PLACES = "no-places"  # a list of points that shows no order among those who are level
    TOTAL = "total"  # a printed total that the results do not give
    UNREAD = "unread"  # published values that could not be read, and so are not checked
    COLUMN = "column"  # a published column that ranks in a way of its own
    LIST = "list"  # how the tie-break list was read, or is applied
    DEFAULT_LIST = "default-list"
    DROPPED = "dropped"  # an entry of the list that this event cannot use
    RULES = "rules"
    SYSTEM = "system"  # an event of a system that is not ranked by its own rules here
    SHOWN = "shown"  # a guess that the published table has overturned
    ROUND = "round"  # which rounds count
    PROVISIONAL = "provisional"
    SHARED = "shared"  # places that stay shared
    OFF_BOARD = "off-board"  # play-offs and lots
    DISPUTED = "disputed"  # places that another reading of the rules would change
    WITHDRAWAL = "withdrawal"  # games of a round robin that do not count, or might not
    RULING = "ruling"  # a corrected result, a penalty or an exclusion
    MOVES = "moves"  # whose places the rulings change
    UNCLASSED = "unclassed"  # those of whom the source says too little for a category or a club
    PRIZES = "prizes"  # what the regulations' own rules make of the prizes
    PUBLISHED = "published"  # how this table stands to the published one
    REQUEST = "request"  # what became of the question that was asked


class Severity(Word):
    """Whether a notice may be folded away."""

    INFO = "info"
    # The result is not what its reader would take it for, so the notice must stay in view.
    CAUTION = "caution"


class Notice(Message):
    """Something that a reader has to know beside a result, such as an assumption. It is a `Message`.

    Attributes:
        key: A name for it that stays the same in every language and release.

    Example:
        >>> (notice, *_) = tiewise.rank(tiewise.read("examples/riverside-last-round.trf")).notices
        >>> notice.key
        'notice.round_not_started'
        >>> isinstance(notice.text("ru"), str)
        True
    """

    __slots__ = ("kind", "severity")

    def __init__(self, kind: NoticeKind, severity: Severity, key: str, /, **args: Any) -> None:
        super().__init__(key, **args)
        self.kind = kind
        self.severity = severity


def info(kind: NoticeKind, key: str, /, **args: Any) -> Notice:
    return Notice(kind, Severity.INFO, key, **args)


def caution(kind: NoticeKind, key: str, /, **args: Any) -> Notice:
    return Notice(kind, Severity.CAUTION, key, **args)


def without(notices: Iterable[Notice], *kinds: NoticeKind) -> list[Notice]:
    return [notice for notice in notices if notice.kind not in kinds]


def cautions_among(notices: Iterable[Notice]) -> list[Notice]:
    """The notices that must stay in view."""
    return [each for each in notices if each.severity is Severity.CAUTION]


def infos_among(notices: Iterable[Notice]) -> list[Notice]:
    """The notices that may be folded away."""
    return [each for each in notices if each.severity is Severity.INFO]


def first_of(items: Sequence[object], most: int = MOST_NAMED) -> list[object]:
    """As many as a sentence can hold, and the number of the rest."""
    if len(items) <= most:
        return list(items)
    return [*items[:most], Message("error.more", count=len(items) - most)]
