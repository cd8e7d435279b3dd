"""Turns a file, bytes or a link into a tournament. The kind is known by the content.

Each reader is imported when it is needed, because start-up is most of a short command's time.
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.model.tournament import Tournament
from tiewise.readers.text import decode, read_bytes, table_encoding, trf_encoding

Source = str | os.PathLike[str] | bytes | IO[bytes]

_LINK = re.compile(r"\s*(https?://|(\w+\.)?chess-results\.com/)", re.IGNORECASE)
_TRF = re.compile(r"^(001|310) [ 0-9]{2}[0-9 ]{2}[^;\t]{9}", re.MULTILINE)
_PGN = re.compile(r'\[(White|Black)\s+"', re.IGNORECASE)
_WORKBOOK = b"PK\x03\x04"
_UNREADABLE = {
    b"%PDF": "error.pdf",
    b"\xd0\xcf\x11\xe0": "error.xls",
    b"\x89PNG": "error.image",
    b"\xff\xd8\xff": "error.image",
}


def read(source: Source, *, companions: Sequence[Source] = (), encoding: str | None = None) -> Tournament:
    """Read a TRF, a crosstable or a PGN from a path, bytes, a binary file or a Chess-Results link.

    `companions` are Chess-Results pages that add to a crosstable: the start list, the pairings or
    the not-paired list.
    """
    limits.COMPANIONS.check(len(companions))
    pages = [_bytes_of(companion) for companion in companions]
    if isinstance(source, str) and is_link(source):
        from tiewise.readers.chess_results import fetch

        main, *fetched = fetch(source).pages
        return _parse(main, [*fetched, *pages], encoding)
    return _parse(_bytes_of(source), pages, encoding)


def is_link(text: str) -> bool:
    return bool(_LINK.match(text)) and len(text.split()) == 1


def _bytes_of(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        return read_bytes(Path(source), limits.FILE_BYTES)
    data = source if isinstance(source, bytes) else source.read(limits.FILE_BYTES.most + 1)
    limits.FILE_BYTES.check(len(data))
    return data


def _parse(data: bytes, companions: Sequence[bytes], encoding: str | None) -> Tournament:
    content = _content(data, encoding)
    if isinstance(content, str) and (_TRF.search(content) or _PGN.search(content)):
        if companions:
            raise refusal("error.companion_source")
        if _TRF.search(content):
            from tiewise.readers.trf import read_trf

            return read_trf(content)
        from tiewise.readers.pgn import read_pgn

        return read_pgn(content)
    from tiewise.readers.tables import read_table

    return read_table(content, [_content(page, encoding) for page in companions])


def _content(data: bytes, encoding: str | None) -> str | bytes:
    """Text, or the bytes of a workbook."""
    for signature, key in _UNREADABLE.items():
        if data.startswith(signature):
            raise refusal(key)
    if data.startswith(_WORKBOOK):
        return data
    return decode(data, encoding, trf_encoding if b"\n001 " in data else table_encoding)
