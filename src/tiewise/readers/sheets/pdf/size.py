"""Measures what a PDF unpacks to. The library would unpack a stream whole, however large it is."""

from __future__ import annotations

import re
import zlib
from base64 import a85decode
from contextlib import suppress

from tiewise.model import limits

_STREAM = re.compile(rb"(?<!end)stream(?:\r\n|\r|\n)")
_PICTURE = re.compile(rb"/Subtype\s*/Image")
_ASCII85 = re.compile(rb"[!-z\s]++~>")
# A stream's dictionary stands within so many bytes before it.
_DICTIONARY_BYTES = 1000
# A stream may be packed several times over.
_MOST_LAYERS = 4
# Packed data is fed in pieces, since each try keeps a copy of what it has not used.
_PIECE_BYTES = 4096


def check_unpacked_size(data: bytes) -> None:
    """Refuse a file whose streams unpack to more than the limit. Pictures are never unpacked."""
    size = 0
    for count, found in enumerate(_STREAM.finditer(data)):
        limits.PDF_PARTS.check(count)
        dictionary = data[max(found.start() - _DICTIONARY_BYTES, 0) : found.start()].rpartition(b" obj")[2]
        if not _PICTURE.search(dictionary):
            size += unpacked_size(memoryview(data)[found.end() :])
            limits.PDF_BYTES.check(size)


def unpacked_size(stream: bytes | memoryview) -> int:
    """The bytes of all the layers of the stream that starts here, or 0 if it is not packed."""
    size = 0
    for _ in range(_MOST_LAYERS):
        if written := _ASCII85.match(stream):
            size += written.end()
            with suppress(ValueError):
                stream = a85decode(written[0], adobe=True)
        stream = _inflated(stream)
        size += len(stream)
        if not stream:
            return size
    raise limits.PDF_BYTES.refusal()


def _inflated(stream: bytes | memoryview) -> bytes:
    """As much as can be unpacked of a stream. Refuses one that is past the limit by itself."""
    inflater, unpacked = zlib.decompressobj(), bytearray()
    with suppress(zlib.error):
        for start in range(0, len(stream), _PIECE_BYTES):
            unpacked += inflater.decompress(stream[start : start + _PIECE_BYTES])
            limits.PDF_BYTES.check(len(unpacked))
            if inflater.eof:
                break
    return bytes(unpacked)
