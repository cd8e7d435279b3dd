"""Text that travels in an address."""

from __future__ import annotations

import base64
import binascii
import zlib

from tiewise.model.errors import refusal
from tiewise.model.limits import Limit


def packed(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(code: str, limit: Limit) -> str:
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.urlsafe_b64decode(code.encode() + b"=="), limit.most + 1)
        limit.check(len(data))
        if unpacker.eof:
            return data.decode()
    except (zlib.error, binascii.Error, UnicodeError):
        pass
    raise refusal("error.address_damaged")
