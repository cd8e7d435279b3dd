"""Messages as data, and the catalogues that turn them into English or Russian."""

from __future__ import annotations

import gettext
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "ru")
LOCALE_FOLDER = Path(__file__).parent / "locale"
# Enough to tell apart any two averages of a real event.
_DECIMALS = 3


class Message:
    """A sentence not yet put into a language: a stable key and its arguments.

    In a catalogue, `{n:round}` prints a number with the right form of the entry `unit.round`,
    `{n:+}` prints its sign, and `{xs:and}`, `{xs:or}` or `{xs:plus}` join a list.
    """

    __slots__ = ("args", "key")

    def __init__(self, key: str, /, **args: Any) -> None:
        self.key = key
        self.args = args

    def text(self, lang: str = "en") -> str:
        template = _catalogue(lang).gettext(self.key)
        if template == self.key:
            raise LookupError(f"the {lang} catalogue has no entry {self.key}")
        return template.format_map({name: _Argument(value, lang) for name, value in self.args.items()})

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.args!r})"


def say(value: object, lang: str, style: str = "") -> str:
    """Put a message, a number, a list, or anything that has a `label`, into words."""
    if isinstance(value, str):
        return value
    if isinstance(value, Message):
        return value.text(lang)
    if isinstance(value, int | Fraction):
        return _quantity(value, lang, style)
    if isinstance(value, list | tuple) and not hasattr(value, "label"):
        return _join([say(item, lang) for item in value], lang, style)
    return "–" if value is None else say(getattr(value, "label", None) or str(value), lang)


def decimal(value: int | Fraction, lang: str = "en") -> str:
    """A number without trailing zeros, with the language's decimal mark."""
    if value.denominator == 1:
        return str(value.numerator)
    scale = 10**_DECIMALS
    whole, part = divmod((abs(value.numerator) * 2 * scale // value.denominator + 1) // 2, scale)
    digits = f"{whole}.{part:0{_DECIMALS}}".rstrip("0").rstrip(".")
    return ("-" if value < 0 else "") + digits.replace(".", "," if lang == "ru" else ".")


def _quantity(value: int | Fraction, lang: str, style: str) -> str:
    number = decimal(value, lang)
    if style == "+":
        return f"+{number}" if value >= 0 else number.replace("-", "−")
    if not style:
        return number
    # In both languages a fraction takes the form that goes with 2: "1.5 points", «1,5 очка».
    count = abs(value.numerator) if value.denominator == 1 else 2
    return f"{number} {_catalogue(lang).ngettext(f'unit.{style}', f'unit.{style}', count)}"


def _join(items: list[str], lang: str, style: str) -> str:
    if style in ("and", "or") and len(items) > 1:
        return Message(f"list.{style}", head=items[:-1], last=items[-1]).text(lang)
    return {"plus": " + ", "space": " ", "clauses": "; ", "dots": " · "}.get(style, ", ").join(items)


class _Argument:
    __slots__ = ("lang", "value")

    def __init__(self, value: object, lang: str) -> None:
        self.value = value
        self.lang = lang

    def __format__(self, style: str) -> str:
        return say(self.value, self.lang, style)


@cache
def _catalogue(lang: str) -> gettext.GNUTranslations:
    return gettext.translation("tiewise", LOCALE_FOLDER, [lang])
