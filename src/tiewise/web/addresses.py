"""Writes the address of a page, and packs a long text, such as regulations, to travel in one."""

from __future__ import annotations

import base64
import binascii
import zlib
from collections.abc import Mapping
from urllib.parse import urlencode

from tiewise.model.errors import refusal
from tiewise.model.limits import Limit


def address_of(path: str, query: Mapping[str, object]) -> str:
    """Join a path and a query. An empty value is left out, and a list repeats its name."""
    encoded = urlencode({name: value for name, value in query.items() if value}, doseq=True, safe="/")
    return f"{path}?{encoded}" if encoded else path


def packed(text: str) -> str:
    """Compress a text into characters that are safe in an address."""
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(code: str, limit: Limit) -> str:
    """Undo `packed`. Refuses a damaged code, and a text past the limit without unpacking all of it."""
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.urlsafe_b64decode(code.encode() + b"=="), limit.most + 1)
        limit.check(len(data))
        if unpacker.eof:
            return data.decode()
    except (zlib.error, binascii.Error, UnicodeError):
        pass
    raise refusal("error.address_damaged")
