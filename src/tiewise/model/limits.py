"""Limits on input. Each is well above the largest real event."""

from typing import NamedTuple

from tiewise.model.errors import refusal

MEGABYTE = 1024 * 1024


class Limit(NamedTuple):
    name: str
    most: int

    def check(self, found: int) -> None:
        if found > self.most:
            raise refusal(f"limit.{self.name}", most=self.most, megabytes=self.most // MEGABYTE)


FILE_BYTES = Limit("file", 20 * MEGABYTE)
REGULATIONS_BYTES = Limit("regulations", MEGABYTE)
WORKBOOK_BYTES = Limit("workbook", 50 * MEGABYTE)
TABLE_ROWS = Limit("rows", 50_000)
TABLE_CELLS = Limit("cells", 1_000_000)
HTML_DEPTH = Limit("nesting", 200)
HTML_ATTRIBUTES = Limit("attributes", 500)
PARTICIPANTS = Limit("participants", 9_999)
ROUNDS = Limit("rounds", 120)
RESULTS = Limit("results", 300_000)
BOARDS = Limit("boards", 50)
LIST_LENGTH = Limit("list", 60)
LIST_CHARACTERS = Limit("list_text", 2_000)
COMPANIONS = Limit("companions", 30)
