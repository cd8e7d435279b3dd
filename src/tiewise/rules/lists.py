"""Reads a tie-break list, however it is written."""

from __future__ import annotations

from collections.abc import Sequence

from tiewise.model import limits
from tiewise.rules.codes import looks_like_code, parse_code
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message


def parse_list(written: str | Sequence[str]) -> tuple[list[TieBreak], list[Message]]:
    """The list, and notices that echo how any words in it were read."""
    text = written if isinstance(written, str) else ",".join(written)
    limits.LIST_CHARACTERS.check(len(text))
    codes = text.replace(",", " ").split()
    if ";" not in text and all(map(looks_like_code, codes)):
        tiebreaks, notices = list(map(parse_code, codes)), list[Message]()
    else:
        from tiewise.rules.words import parse_words

        tiebreaks, notices = parse_words(text)
    limits.LIST_LENGTH.check(len(tiebreaks))
    return tiebreaks, notices
