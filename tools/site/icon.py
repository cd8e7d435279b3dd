"""The icon as a PNG, which a home screen needs."""

from __future__ import annotations

import struct
import zlib

COLOUR = "#14604f"
# The three bars of `icon.svg`, in sixteenths, drawn in a little so that a round mask cuts none of them.
_BARS = {range(4, 6): range(4, 12), range(7, 9): range(4, 10), range(10, 12): range(4, 8)}
_GRID = 16


def icon_png(size: int) -> bytes:
    def row(y: int) -> bytes:
        bar = next((across for down, across in _BARS.items() if y * _GRID // size in down), range(0))
        return bytes(x * _GRID // size in bar for x in range(size))

    # Eight bits a pixel, which index a palette. Each row starts with its filter, which is none.
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", size, size, 8, 3, 0, 0, 0),
        b"PLTE": bytes.fromhex(f"{COLOUR[1:]}ffffff"),
        b"IDAT": zlib.compress(b"".join(b"\0" + row(y) for y in range(size))),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
