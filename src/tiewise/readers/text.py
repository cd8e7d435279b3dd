"""Bytes, names and numbers as every reader needs them."""

import codecs
import os
import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import IO, NamedTuple

from tiewise.model import arguments
from tiewise.model.errors import refusal
from tiewise.model.limits import Limit
from tiewise.wording import Message

Input = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1250", "cp1251", "cp1252", "cp1254", "cp866", "koi8-r"]
_NUMBER = re.compile(r"([+-]?)([0-9]{0,6})(?:[.,]([0-9]{0,18})|\s?(½))?")
_INVISIBLE = (
    "\x1b\\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_WORD = rb"[A-Za-z\x80-\xff]{3,}|[\x80-\xff]+"
_CHARSET = re.compile(rb"""<meta\s[^<>]{0,200}?charset\s*=\s*["']?([\w-]{1,20})""", re.IGNORECASE)
_HEAD_BYTES = 8000
PDF_START_BYTES = 100
_LONGEST_TEXT = 300


class Decoded(NamedTuple):
    """Text with `\\n` line ends, and the encoding of the bytes that it came from."""

    text: str
    encoding: str | None

    @property
    def code_page(self) -> str | None:
        """The encoding, if it is one of those that nothing in a file tells apart for certain."""
        if self.encoding is None or self.text.isascii():
            return None
        name = codecs.lookup(self.encoding).name
        return None if name.startswith("utf") else name


def content_of(name: str, source: Input, limit: Limit) -> bytes | str:
    """The content of a path, bytes or an open file, up to a limit. A file in text mode gives text."""
    content: bytes | str
    if isinstance(source, str | os.PathLike):
        content = _read_path(os.fspath(source), limit)
    elif isinstance(source, bytes | bytearray | memoryview):
        content = bytes(source)
    elif hasattr(source, "read"):
        content = _read_file(source, limit)
    else:
        raise arguments.unexpected(name, source, Message("expected.file"))
    limit.check(len(content))
    return content


def _read_path(path: str, limit: Limit) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(limit.most + 1)
    except FileNotFoundError:
        raise refusal("error.no_file", path=path) from None
    except (OSError, ValueError):
        raise refusal("error.unreadable_file", path=path) from None


def _read_file(file: IO[bytes] | IO[str], limit: Limit) -> bytes | str:
    try:
        return file.read(limit.most + 1)
    except UnicodeError:
        raise refusal("error.text_mode") from None
    except (OSError, ValueError):
        raise refusal("error.unreadable_file", path=str(getattr(file, "name", ""))) from None


def is_a_pdf(content: bytes | str) -> bool:
    """Whether the content starts as a PDF does. A careless server may have put a few bytes before that."""
    return isinstance(content, bytes) and content[:PDF_START_BYTES].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(
        b"%PDF"
    )


def _encoding_of(data: bytes) -> str | None:
    if data.isascii() and b"\0" not in data:
        return "utf-8"  # loading the detector would double the time of a short command
    if declared := _declared_encoding(data):
        return declared
    from chardet import detect

    # A table's few letters would be lost among its digits, so the detector gets its words alone.
    sample = data if b"\0" in data else b" ".join(dict.fromkeys(re.findall(_WORD, data)))
    return detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample) + 1)["encoding"]


def _declared_encoding(data: bytes) -> str | None:
    """The `charset` of a page, unless its bytes belie it: a page that is saved again keeps its old one."""
    found = _CHARSET.search(data[:_HEAD_BYTES])
    if found is None:
        return None
    # Browsers take Latin-1 for its Windows superset.
    declared = re.sub("(?i)^(iso-8859-1|latin-?1)$", "cp1252", found[1].decode())
    for encoding in ("utf-8", declared):
        with suppress(LookupError, ValueError):
            return encoding if "<meta" in data.decode(encoding).lower() else None
    return None


def decode(content: bytes | str) -> str:
    """Bytes as text, in the encoding that they are found to have."""
    return decode_with_encoding(content, None).text


def decode_with_encoding(content: bytes | str, given: str | None) -> Decoded:
    """Bytes as text with the encoding that was used: the `given` one, or else the one detected."""
    encoding = None
    if isinstance(content, bytes):
        encoding = given or _encoding_of(content) or ""
        try:
            content = content.decode(encoding)
        except (LookupError, ValueError):
            raise refusal("error.given_encoding" if given else "error.encoding", encoding=given) from None
    if not content.strip():
        raise refusal("error.empty")
    return Decoded(content.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), encoding)


def tidy(text: str) -> str:
    """A cell or a name as one line of visible text, of bounded length."""
    text = text[: 4 * _LONGEST_TEXT]
    if not text.isprintable():
        text = re.sub(_INVISIBLE, " ", text)
    return " ".join(text.split())[:_LONGEST_TEXT]


def name_key(name: str) -> str:
    """A key that is the same for spellings that differ in letter case, commas or the dots of ё."""
    if not name.isascii():
        from unicodedata import normalize

        name = normalize("NFC", name)  # text from a Mac may have an accent as a sign of its own
    return " ".join(name.casefold().replace(",", " ").replace("ё", "е").split())


def name_words(name: str) -> frozenset[str]:
    """A key that is the same for spellings that also differ in the order of the words."""
    return frozenset(re.findall(r"\w+", name_key(name)))


@lru_cache(maxsize=4096)
def number(text: str) -> Fraction | None:
    """The number in `4.5`, `4,5` or `4½`; None for anything else."""
    match = _NUMBER.fullmatch(text.strip())
    if not match or not any(match.groups()[1:]):
        return None
    sign, whole, decimals, half = match.groups()
    return Fraction(f"{sign}{whole or 0}.{'5' if half else decimals or 0}")


@lru_cache(maxsize=4096)
def whole(text: str) -> int | None:
    """The number in a text of nothing but digits; None for anything else."""
    text = text.strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def year_in(text: str) -> int | None:
    """The year of a date in any spelling that has all four digits of it."""
    match = re.search(r"(?<![0-9])(19|20)[0-9]{2}(?![0-9])", text)
    return int(match[0]) if match else None
