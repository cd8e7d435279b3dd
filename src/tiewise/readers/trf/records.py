"""The lines of a TRF by record code, and the problems found while reading them."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.errors import at_line, refuse_if_any
from tiewise.model.notices import Notice, NoticeKind, info
from tiewise.readers.text import number, tidy, whole
from tiewise.wording import Message

# The codes that get no notice of an unknown record. Listing one here does not read it.
# fmt: off
_KNOWN = frozenset({
    "001", "012", "013", "022", "032", "042", "052", "062", "072", "082", "092",
    "102", "112", "122", "123", "132", "142", "152", "162", "172", "182", "192",
    "202", "212", "222", "240", "250", "260", "299",
    "300", "310", "320", "330", "352", "362", "801", "802",
})
# fmt: on


class Line(NamedTuple):
    """One record, with the number of its line in the file."""

    number: int
    text: str

    def columns(self, first: int, last: int) -> str:
        """The text of some columns, which count from 1 and include both ends, as in the specification."""
        return self.text[first - 1 : last].strip()


class Records:
    """A file's records by code. Its readers add their problems and notices here."""

    def __init__(self, text: str, first_line: int) -> None:
        self.problems: list[Message] = []
        self.notices: list[Notice] = []
        self._by_code: dict[str, list[Line]] = defaultdict(list)
        limits.TABLE_ROWS.check(text.count("\n") // 4)
        for line_number, line in enumerate(text.split("\n"), first_line):
            if len(line) > 3:
                self._by_code[line[:3].upper()].append(Line(line_number, line.rstrip()))
        # Rulers, comments and programs' own lines, some with addresses, start with other characters.
        if unknown := sorted(code for code in self._by_code if whole(code) and code not in _KNOWN):
            self.notices.append(info(NoticeKind.READING, "notice.unknown_records", codes=unknown[:10]))

    def has(self, code: str) -> bool:
        return code in self._by_code

    def lines(self, code: str) -> list[Line]:
        return self._by_code.get(code, [])

    def value(self, code: str) -> str:
        """The text of the first record with this code."""
        return next((tidy(line.text[3:]) for line in self.lines(code)), "")

    def refuse_problems(self) -> None:
        refuse_if_any(self.problems, Message("advice.trf"))

    def complain(self, line: Line, field: str, found: str) -> None:
        """Note that a field cannot be read, and go on."""
        problem = Message("problem.field", field=Message(f"field.{field}"), found=tidy(found))
        self.problems.append(at_line(line.number, problem))

    def whole(self, line: Line, text: str, field: str) -> int:
        """The whole number in a field. A blank is 0, and anything else a problem."""
        value = whole(text or "0")
        if value is None:
            self.complain(line, field, text)
        return value or 0

    def amount(self, line: Line, text: str) -> Fraction | None:
        """The points in a field. A blank is None, and anything else a problem."""
        value = number(text)
        if text and value is None:
            self.complain(line, "points", text)
        return value

    def wholes(self, line: Line, first_column: int) -> list[int]:
        """The whole numbers from a column to the end of the line."""
        words = line.text[first_column - 1 :].split()
        limits.PARTICIPANTS.check(len(words))
        return [self.whole(line, word, "number") for word in words]
