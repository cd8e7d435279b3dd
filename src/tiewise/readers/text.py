"""Bytes, names and numbers as every reader needs them."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

from tiewise.model.errors import refusal
from tiewise.model.limits import Limit

_ENCODINGS = ["utf_8", "utf_8_sig", "utf_16", "cp1252", "cp1251", "cp866"]
_NUMBER = re.compile(r"([+-]?)([0-9]{0,6})(?:[.,]([0-9]{0,18})|\s?(½))?")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_LONGEST_TEXT = 300


def read_bytes(path: Path, limit: Limit) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit.most + 1)
    except FileNotFoundError:
        raise refusal("error.no_file", path=str(path)) from None
    except (OSError, ValueError):
        raise refusal("error.unreadable_file", path=str(path)) from None
    limit.check(len(data))
    return data


def table_encoding(data: bytes) -> str | None:
    """chardet, because charset-normalizer takes the `7w½` of a UTF-8 crosstable for Cyrillic."""
    from chardet import detect

    return detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]


def trf_encoding(data: bytes) -> str | None:
    """charset-normalizer, because chardet misses Cyrillic names among a TRF's columns of digits."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    return match.encoding if match else None


def decode(
    data: bytes, encoding: str | None = None, detect: Callable[[bytes], str | None] = table_encoding
) -> str:
    """Text with `\\n` line ends."""
    try:
        text = data.decode(encoding or detect(data) or "")
    except (LookupError, ValueError):
        raise refusal("error.given_encoding" if encoding else "error.encoding", encoding=encoding) from None
    if not text.strip():
        raise refusal("error.empty")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def tidy(text: str) -> str:
    """One line of visible text."""
    return " ".join(_INVISIBLE.sub(" ", text[: 4 * _LONGEST_TEXT]).split())[:_LONGEST_TEXT]


@lru_cache(maxsize=4096)
def number(text: str) -> Fraction | None:
    """`4.5`, `4,5` or `4½`; None for anything else."""
    match = _NUMBER.fullmatch(text.strip())
    if not match or not any(match.groups()[1:]):
        return None
    sign, whole, decimals, half = match.groups()
    return Fraction(f"{sign}{whole or 0}.{'5' if half else decimals or 0}")


def whole(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
