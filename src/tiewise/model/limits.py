"""Limits on input. Each is well above the largest real event."""

from typing import NamedTuple

from tiewise.model.errors import TiewiseError, TooLargeError
from tiewise.wording import Message

MEGABYTE = 1024 * 1024


class Limit(NamedTuple):
    """The `most` that is accepted of something, and the catalogue's entry that refuses more."""

    key: str
    most: int
    error: type[TiewiseError] = TiewiseError

    def check(self, found: int) -> None:
        if found > self.most:
            raise self.refusal()

    def refusal(self) -> TiewiseError:
        return self.error(Message(self.key, most=self.most, megabytes=self.most // MEGABYTE))


FILE_BYTES = Limit("limit.file", 20 * MEGABYTE, TooLargeError)
REGULATIONS_BYTES = Limit("limit.regulations", MEGABYTE)
WORKBOOK_BYTES = Limit("limit.workbook", 50 * MEGABYTE)
PDF_PAGES = Limit("limit.pdf_pages", 200)
# Unpacked and without its pictures: all of a file, and the instructions that draw one page.
PDF_BYTES = Limit("limit.pdf", 20 * MEGABYTE)
PDF_PAGE_BYTES = Limit("limit.pdf_page", 2 * MEGABYTE)
PDF_PARTS = Limit("limit.pdf_parts", 20_000)
PDF_LETTERS = Limit("limit.pdf_letters", 1_000_000)
TABLE_ROWS = Limit("limit.rows", 50_000)
TABLE_CELLS = Limit("limit.cells", 1_000_000)
TABLE_TEXT = Limit("limit.text", 50_000_000)
TABLES = Limit("limit.tables", 500)
# On a page that has them all.
SECTIONS = Limit("limit.sections", 60)
HTML_DEPTH = Limit("limit.nesting", 200)
HTML_ATTRIBUTES = Limit("limit.attributes", 500)
PARTICIPANTS = Limit("limit.participants", 9_999)
ROUNDS = Limit("limit.rounds", 120)
RESULTS = Limit("limit.results", 300_000)
BOARDS = Limit("limit.boards", 50)
LIST_LENGTH = Limit("limit.list", 60)
LIST_CHARACTERS = Limit("limit.list_text", 100_000)
# Of a text, the clauses that stand near its words on ties.
LIST_PASSAGES = Limit("limit.list_passages", 1_000)
CATEGORIES = Limit("limit.categories", 200)
COMPANIONS = Limit("limit.companions", 30)
CELL_MEANINGS = Limit("limit.meanings", 100)
