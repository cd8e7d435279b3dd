"""Recognises a file's format by its content, and hands the file to that format's reader.

A TRF and a PGN have readers of their own. A page, a workbook, a PDF or any other text first becomes `sheets`
of cells, in which `tables` finds the tournaments. One of a file's tournaments is then chosen and read.

Each reader is imported when it is needed, because start-up is most of a short command's time.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from tiewise.model.errors import NoGamesError, TiewiseError, UnknownCellsError, refusal
from tiewise.model.source import Reading
from tiewise.model.tournament import Tournament
from tiewise.readers.choice import FoundTournament, read_chosen, read_first_readable
from tiewise.readers.text import Decoded, decode_with_encoding, is_a_pdf
from tiewise.wording import Message

if TYPE_CHECKING:
    from tiewise.readers.sheets.sheet import Sheet


class FileFormat(Enum):
    """The kinds of file that are read."""

    ZIPPED_WORKBOOK = auto()  # xlsx and ods
    OLD_WORKBOOK = auto()  # xls
    PDF = auto()
    TRF = auto()
    PAGE = auto()
    PGN = auto()
    TEXT_TABLE = auto()


_SIGNATURES = {b"PK\x03\x04": FileFormat.ZIPPED_WORKBOOK, b"\xd0\xcf\x11\xe0": FileFormat.OLD_WORKBOOK}
# PNG, JPEG, GIF, TIFF, WebP, and a phone's HEIC or AVIF.
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp", re.DOTALL)
_WEB_ARCHIVE = re.compile(rb"(?:[\w-]+:.*\n|[ \t].*\n){0,20}content-type: multipart/related", re.IGNORECASE)
# An archive or a binary file says what it is within so many bytes.
_FIRST_BYTES = 4000
_NO_TEXT = Decoded("", None)
# In order of trial. A page with a table may also show some of its games in PGN.
_EVIDENCE = (
    (re.compile(r"^(001|310) [ 0-9]{2}[0-9 ]{2}[^;\t]{9}", re.MULTILINE), FileFormat.TRF),
    (re.compile(r"<table\b", re.IGNORECASE), FileFormat.PAGE),
    (re.compile(r'\[\s*(White|Black)\s*"', re.IGNORECASE), FileFormat.PGN),
    (re.compile(r"<(!doctype html|html|body|pre)\b", re.IGNORECASE), FileFormat.PAGE),
)


class ReadOptions(NamedTuple):
    """How a file is to be read."""

    # The contents of the pages that add to a crosstable.
    companions: Sequence[bytes | str] = ()
    encoding: str | None = None
    # Which of the file's tournaments, by its number from 1 or by its name.
    table: int | str | None = None
    # An upload that was accepted once must open again, though today's stricter checks would refuse it.
    accepted_before: bool = False
    # By word, what the user says that a table's unknown cells mean.
    cells: Mapping[str, str] = MappingProxyType({})


class RecognisedFile:
    """A file of a known format: the `data` of a workbook or a PDF, or the `decoded` text of any other."""

    def __init__(self, format: FileFormat, data: bytes = b"", decoded: Decoded = _NO_TEXT) -> None:
        self.format = format
        self.data = data
        self.decoded = decoded
        self._found: list[FoundTournament] | None = None

    @property
    def has_tables(self) -> bool:
        return self.format not in (FileFormat.TRF, FileFormat.PGN)

    def tournaments(self, options: ReadOptions) -> list[FoundTournament]:
        """Those that it has, not yet read. They are looked for once, whichever of them is then asked for."""
        if self._found is None:
            self._found = _tournaments_in(self, options)
        return self._found

    @cached_property
    def sheets(self) -> list[Sheet]:
        return _sheets(self) if self.has_tables else []


def read_file(file: RecognisedFile, options: ReadOptions) -> Tournament:
    """Read the tournament that is wanted of one file, without its companions."""
    found = file.tournaments(options)
    is_as_stored = options.accepted_before and options.table is None
    try:
        tournament = read_first_readable(found) if is_as_stored else read_chosen(found, options.table)
    except TiewiseError as error:
        if file.format is FileFormat.PDF and not (error.postscript or isinstance(error, UnknownCellsError)):
            error.postscript = Message("advice.pdf_layout")
        raise
    if unread := [notice for sheet in file.sheets for notice in sheet.notices]:
        tournament = tournament.with_source(
            tournament.source._replace(notices=(*unread, *tournament.source.notices))
        )
    return _with_encoding(tournament, file.decoded)


def recognise(content: bytes | str, encoding: str | None) -> RecognisedFile:
    """Tell the format, and refuse a picture or a program's own file. Any other text is a table."""
    if isinstance(content, bytes):
        if is_a_pdf(content):
            return RecognisedFile(FileFormat.PDF, data=content)
        if _PICTURE.match(content):
            raise refusal("error.image")
        for signature, format in _SIGNATURES.items():
            if content.startswith(signature):
                return RecognisedFile(format, data=content)
        if b"\0" in content[:_FIRST_BYTES]:
            _refuse_a_programs_own_file(content)
        if _WEB_ARCHIVE.match(content[:_FIRST_BYTES]):
            from tiewise.readers.sheets.html import archived_page

            content = archived_page(content)
    text = decode_with_encoding(content, encoding)
    shown = (format for evidence, format in _EVIDENCE if evidence.search(text.text))
    return RecognisedFile(next(shown, FileFormat.TEXT_TABLE), decoded=text)


def _refuse_a_programs_own_file(data: bytes) -> None:
    from tiewise.readers.vocabulary.programs import program_by_own_file

    if program := program_by_own_file(data):
        raise refusal("error.own_file", program=program.name)


def _tournaments_in(file: RecognisedFile, options: ReadOptions) -> list[FoundTournament]:
    if file.format is FileFormat.TRF:
        from tiewise.readers.trf import tournaments_in_trf

        return tournaments_in_trf(file.decoded)
    if file.format is FileFormat.PGN:
        from tiewise.readers.pgn import tournaments_in_pgn

        return tournaments_in_pgn(file.decoded.text)
    from tiewise.readers.tables import tournaments_in_sheets
    from tiewise.readers.tables.meanings import checked_meanings

    meanings = checked_meanings(options.cells)
    sheets = [sheet._replace(meanings=meanings) for sheet in file.sheets]
    try:
        return tournaments_in_sheets(sheets, is_strict=not options.accepted_before)
    except NoGamesError as error:
        if file.format is FileFormat.PDF and error.key == "error.page_unknown":
            error.postscript = Message("advice.pdf_of_regulations")
        raise


def _sheets(file: RecognisedFile) -> list[Sheet]:
    if file.format is FileFormat.ZIPPED_WORKBOOK:
        from tiewise.readers.sheets.workbook import zipped_workbook_sheets

        return zipped_workbook_sheets(file.data)
    if file.format is FileFormat.OLD_WORKBOOK:
        from tiewise.readers.sheets.workbook import xls_sheets

        return xls_sheets(file.data)
    if file.format is FileFormat.PDF:
        from tiewise.readers.sheets.pdf import pdf_sheet

        return [pdf_sheet(file.data)]
    if file.format is FileFormat.PAGE:
        from tiewise.readers.sheets.html import page_sheet

        return [page_sheet(file.decoded.text)]
    from tiewise.readers.sheets.plain_text import text_sheet

    return [text_sheet(file.decoded.text)]


def _with_encoding(tournament: Tournament, text: Decoded) -> Tournament:
    """Record the encoding, and for a code page a name by which the user can check it."""
    if text.text.isascii():
        return tournament
    source = tournament.source._replace(encoding=text.encoding)
    if text.code_page:
        names = [each.name for each in tournament.participants] + [tournament.name]
        sample = next((name for name in names if not name.isascii()), "")
        reading = (source.reading or Reading())._replace(code_page=text.code_page, sample=sample)
        source = source._replace(reading=reading)
    return tournament.with_source(source)
