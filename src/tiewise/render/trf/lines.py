"""The lines of a TRF that is being written, and the way that it spells numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

from tiewise.readers.trf.players import lined_up

_PARTICIPANTS = ("001", "310", "013")
_POINTS_WIDTH = 4


class TrfLines:
    """The lines of a file, edited by the three-character code of their records."""

    def __init__(self, text: str) -> None:
        self.lines = text.rstrip("\n").split("\n")

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    @property
    def names_line_up_as_bytes(self) -> bool:
        """Whether a program that does not decode UTF-8 finds the columns after a name in their places."""
        players = [line for line in self.lines if _code(line) == "001"]
        return all(line.isascii() or lined_up(line) != line for line in players)

    def value(self, code: str) -> str:
        """What the first record with this code says, or "" if there is none."""
        return next((line[3:].strip() for line in self.lines if _code(line) == code), "")

    def remove(self, *codes: str) -> None:
        self.lines = [line for line in self.lines if _code(line) not in codes]

    def set(self, code: str, value: str) -> None:
        """Set a record about the whole event, in the place of the old one or before the participants."""
        old = next((at for at, line in enumerate(self.lines) if _code(line) == code), None)
        self.remove(code)
        self.lines.insert(self._header_end() if old is None else old, f"{code} {value}")

    def has_comments(self, mark: str) -> bool:
        return any(line.startswith(mark) for line in self.lines)

    def set_comments(self, mark: str, comments: Sequence[str]) -> None:
        """Replace the comments that begin with `mark`. The new ones go at the end."""
        self.lines = [line for line in self.lines if not line.startswith(mark)]
        self.lines += [mark + comment for comment in comments]

    def rewrite(self, code: str, rewritten: Callable[[str], str]) -> None:
        self.lines = [rewritten(line) if _code(line) == code else line for line in self.lines]

    def _header_end(self) -> int:
        return next(
            (at for at, line in enumerate(self.lines) if _code(line) in _PARTICIPANTS), len(self.lines)
        )


def points_field(points: Fraction, width: int = _POINTS_WIDTH) -> str:
    """Points for a field of fixed width: with one decimal, or two where needed, as far as there is room."""
    decimals = 1 if (10 * points).denominator == 1 else 2
    return f"{float(points):.{decimals}f}"[:width].rstrip(".").rjust(width)


def _code(line: str) -> str:
    return line[:3].upper()
