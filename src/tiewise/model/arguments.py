"""Checks what a program passes in. What has one plain meaning is accepted, and the rest refused."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime
from fractions import Fraction
from typing import Any, TypeVar

from tiewise.model.errors import ArgumentError, refusal
from tiewise.wording import Message

_T = TypeVar("_T")
_Word = TypeVar("_Word", bound=str)
# Longer text is no number that an event has, and with an exponent it could take hours to expand.
_LONGEST_NUMBER = 40


def unexpected(name: str, value: object, expected: Message) -> ArgumentError:
    """The error for an argument that is not what was `expected`."""
    return ArgumentError(Message("error.argument", name=name, value=reprlib.repr(value), expected=expected))


def instance(name: str, value: object, kind: type[_T]) -> _T:
    """The value, if it is of this type."""
    if not isinstance(value, kind):
        raise unexpected(name, value, Message("expected.type", type=kind.__name__))
    return value


def amount(name: str, value: object) -> Fraction:
    """An exact number from any finite one, or from digits. A float is the decimal that was typed."""
    if isinstance(value, Fraction):
        return value
    text = str(value).replace(",", ".")
    if len(text) <= _LONGEST_NUMBER and (isinstance(value, float) or "e" not in text.lower()):
        with suppress(ValueError, ZeroDivisionError):
            return Fraction(text)
    raise unexpected(name, value, Message("expected.number"))


def whole_number(name: str, value: object) -> int:
    """A whole number from `3`, `3.0` or `"3"`."""
    with suppress(ArgumentError):
        number = amount(name, value)
        if number.denominator == 1:
            return int(number)
    raise unexpected(name, value, Message("expected.whole_number"))


def one_of(
    name: str, value: object, choices: Iterable[_Word], also: Mapping[str, _Word] | None = None
) -> _Word:
    """The choice that a word names, in any letter case and with any separator. `also` has other spellings."""
    listed = list(choices)
    spellings: dict[str, _Word] = {**{choice: choice for choice in listed}, **(also or {})}
    for spelling, choice in spellings.items():
        if _letters(spelling) == _letters(str(value)):
            return choice
    raise refusal("error.choice", name=name, value=str(value)[:_LONGEST_NUMBER], choices=listed)


def day(name: str, value: object) -> date:
    """The day of a date, of a moment, or of either in ISO form."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = datetime.fromisoformat(value)
    if isinstance(value, datetime):
        value = value.date()
    # A data frame's missing date calls itself a datetime, but gives no date.
    if not isinstance(value, date) or isinstance(value, datetime):
        raise unexpected(name, value, Message("expected.date"))
    return value


def items(name: str, value: Any) -> list[Any]:
    """A list from any iterable but text or a mapping."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise unexpected(name, value, Message("expected.items"))
    return list(value)


def texts(name: str, value: object) -> list[str]:
    """A list from several strings, or from one alone."""
    if isinstance(value, str):
        return [value]
    return [instance(name, item, str) for item in items(name, value)]


def _letters(word: str) -> str:
    """A word without its case and separators. A sign alone, such as the `-` of a forfeit, stays."""
    word = word.strip().casefold()
    return word.replace("-", "").replace("_", "").replace(" ", "") or word
