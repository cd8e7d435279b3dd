"""A sentence as a key and its arguments, and the error that carries one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from tiewise.wording.catalogues import ENGLISH, FORM_SIGN, LANGUAGES, counted_entry, entry, language_named
from tiewise.wording.hints import Front, hint

# Enough to tell apart any two averages of a real event.
_DECIMALS = 3
_GROUPED_FROM = 10_000
_SEPARATORS = {"plus": " + ", "space": " ", "clauses": "; ", "lines": "\n"}
# What may follow the colon of a placeholder, beside the name of a unit.
STYLES = ("", "+", "money", "ordinal", "and", "or", *_SEPARATORS)


class Message:
    """A sentence that is not yet in a language. `text(lang)` gives it in `"en"` or `"ru"`.

    Attributes:
        key: A name for the sentence that stays the same in every language and release.

    Example:
        >>> try:
        ...     tiewise.read("examples/riverside.trf").participant(99)
        ... except tiewise.TiewiseError as error:
        ...     message = error.message
        >>> message.key, message.text("en")
        ('error.player_number', 'Nobody has the number 99.')
    """

    __slots__ = ("args", "key")

    def __init__(self, key: str, /, **args: Any) -> None:
        self.key = key
        self.args = args

    def text(self, lang: str = "en", front: Front = Front.COMMAND) -> str:
        """The sentence in a language.

        Raises:
            TiewiseError: There is no catalogue for the language.
        """
        return self.in_form("", known_language(lang), front)

    def in_form(self, form: str, lang: str, front: Front) -> str:
        """The words in one of the language's own forms, such as a case, or else in the usual one."""
        template = entry(self.key, lang, form)
        arguments: dict[str, object] = {
            name: _Argument(value, lang, front) for name, value in self.args.items()
        }
        arguments |= {"hint": _Hint(front), "command": _ForTheCommand(front)}
        text = template.format_map(arguments)
        return _with_one_full_stop(template, arguments) if ".." in text else text

    @property
    def topics(self) -> list[str]:
        """What its hints are about, and those of the messages in it. A page offers their controls."""
        topics = re.findall(r"{hint:(\w+)}", entry(self.key, ENGLISH))
        for value in self.args.values():
            for item in value if isinstance(value, list) else [value]:
                topics += item.topics if isinstance(item, Message) else []
        return topics

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.args!r})"


class Name(Message):
    """A message that names something. It is in lower case for use in sentences, and gets a capital alone."""

    __slots__ = ()


class TiewiseError(ValueError):
    """Input or an argument that cannot be used. It is a `ValueError`.

    For an argument that is not of the kind expected it is a `TypeError` too, unless that is one of a few
    words, and for an unknown number a `KeyError`.
    `text(lang)` gives the cause and the next step in `"en"` or `"ru"`, and `str` gives them in English.

    Attributes:
        key: A name for the cause that stays the same in every language and release.

    Example:
        >>> try:
        ...     tiewise.read("examples/missing.trf")
        ... except tiewise.TiewiseError as error:
        ...     print(error.key)
        error.no_file
    """

    problems_shown = 5
    # What else there is to know, after the problems.
    postscript: Message | None = None

    def __init__(self, message: Message, problems: Iterable[Message] = ()) -> None:
        self.message = message
        self.problems = tuple(problems)
        super().__init__(message, self.problems)

    @property
    def key(self) -> str:
        return self.message.key

    @property
    def topics(self) -> list[str]:
        return [topic for message in (self.message, *self.problems) for topic in message.topics]

    def text(self, lang: str = "en", front: Front = Front.COMMAND) -> str:
        """The message in a language, with the first few of its problems."""
        shown = list(self.problems[: self.problems_shown])
        if len(self.problems) > len(shown):
            shown.append(Message("error.more", count=len(self.problems) - len(shown)))
        listed = [f"  - {problem.text(lang, front)}" for problem in shown]
        after = [self.postscript.text(lang, front)] if self.postscript else []
        return "\n".join([self.message.text(lang, front), *listed, *after])

    def __str__(self) -> str:
        return self.text()


def known_language(lang: str) -> str:
    """The code of the catalogue for a language: `RU`, `ru-RU` and `ru_RU.UTF-8` are all `ru`."""
    if lang in LANGUAGES:
        return lang
    known = language_named(str(lang))
    if known is None:
        raise TiewiseError(Message("error.choice", name="lang", value=str(lang), choices=LANGUAGES))
    return known


def say(value: object, lang: str, style: str = "", front: Front = Front.COMMAND) -> str:
    """Put a message, a number, a list, or anything that has a `label`, into words.

    A style may end in the form that is wanted of each message, as `and@dative` does.
    """
    if isinstance(value, str):
        return value
    plain_style, sign, form = style.partition(FORM_SIGN)
    if isinstance(value, Message):
        return value.in_form(form, known_language(lang), front)
    if isinstance(value, int | Fraction):
        return _quantity(value, lang, plain_style)
    if value is None:
        return "–"
    if hasattr(value, "label"):
        return say(value.label, lang, sign + form, front)
    if isinstance(value, list | tuple):
        return _join([say(item, lang, sign + form, front) for item in value], lang, plain_style)
    return str(value)


def decimal(value: int | Fraction, lang: str = "en") -> str:
    """A number without trailing zeros, with the language's decimal mark."""
    if value.denominator == 1:
        return str(value.numerator)
    scale = 10**_DECIMALS
    whole, part = divmod((abs(value.numerator) * 2 * scale // value.denominator + 1) // 2, scale)
    digits = f"{whole}.{part:0{_DECIMALS}}".rstrip("0").rstrip(".")
    return ("-" if value < 0 else "") + digits.replace(".", _decimal_mark(lang))


def _decimal_mark(lang: str) -> str:
    return entry("number.decimal_mark", lang)


def ordinal(number: int) -> Message:
    """The number as "1st", "2nd" and so on."""
    return Message("number.ordinal", number=number)


def _quantity(value: int | Fraction, lang: str, style: str) -> str:
    if style == "money":
        return _money(value, lang)
    number = decimal(value, lang)
    if style == "+":
        return f"+{number}" if value >= 0 else number.replace("-", "−")
    if not style:
        return number
    if style == "ordinal":
        return counted_entry("ordinal", lang, number, "ordinal").format(n=number)
    return f"{number} {counted_entry(f'unit.{style}', lang, decimal(value))}"


def _money(value: int | Fraction, lang: str) -> str:
    whole, cents = divmod(round(value * 100), 100)
    digits = f"{whole:,}".replace(",", "\u00a0") if whole >= _GROUPED_FROM else str(whole)
    return f"{digits}{_decimal_mark(lang)}{cents:02}" if cents else digits


def _join(items: list[str], lang: str, style: str) -> str:
    if style in ("and", "or") and len(items) > 1:
        key = "list.and" if style == "and" else "list.or"
        return Message(key, head=items[:-1], last=items[-1]).text(lang)
    return _SEPARATORS.get(style, ", ").join(items)


def _with_one_full_stop(template: str, arguments: dict[str, object]) -> str:
    """Fill in a template whose own full stop may follow that of an abbreviation, as in «600 руб.»."""
    from string import Formatter

    text = ""
    for literal, name, style, _ in Formatter().parse(template):
        text += literal.removeprefix(".") if text.endswith(".") else literal
        if name:
            text += format(arguments[name], style or "")
    return text


class _Argument:
    """One argument of a message, which is put into words in the style that the catalogue asks for.

    `{n:round}` prints a number with the right form of the entry `unit.round`, `{n:+}` prints its sign, and
    `{n:money}` its cents. `{xs:and}`, `{xs:or}` or `{xs:plus}` join a list. `{x:@dative}` takes the
    entry's form of that name.
    """

    __slots__ = ("front", "lang", "value")

    def __init__(self, value: object, lang: str, front: Front) -> None:
        self.value = value
        self.lang = lang
        self.front = front

    def __format__(self, style: str) -> str:
        return say(self.value, self.lang, style, self.front)


class _Hint:
    """`{hint:rules}` in a catalogue: the way to choose the rules, where the message is shown."""

    def __init__(self, front: Front) -> None:
        self.front = front

    def __format__(self, topic: str) -> str:
        return hint(topic, self.front)


class _ForTheCommand(_Hint):
    """`{command: words}` in a catalogue: words that are left off a page."""

    def __format__(self, words: str) -> str:
        return words if self.front is Front.COMMAND else ""
