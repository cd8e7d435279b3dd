"""A table with one row for each participant, as the steps of reading hand it on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.readers.sheets.sheet import LearntNotation, Sheet, SheetRow
from tiewise.readers.vocabulary.headings import Role, names_a_tiebreak
from tiewise.readers.vocabulary.legends import national_legend
from tiewise.readers.vocabulary.notations import is_diagonal
from tiewise.readers.vocabulary.programs import Program
from tiewise.wording import Message

_QUOTED_CHARACTERS = 40


@dataclass(kw_only=True)
class ParticipantTable:
    """A crosstable, a ranking or a start list, with what is known of its rows and columns."""

    sheet: Sheet
    program: Program
    # Empty where the table has no header.
    headings: list[str]
    rows: list[SheetRow]
    # One for each round in their order, or in a grid one or two for each opponent.
    game_columns: list[int] = field(default_factory=list)
    is_grid: bool = False
    # For each column that is understood and holds no games.
    roles: dict[int, Role] = field(default_factory=dict)
    # The rows in the table that are no participant's.
    other_rows: list[SheetRow] = field(default_factory=list)
    # Where these are the players of a list of games: the headings of that list that are not read.
    unused_headings: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    def column(self, column: int | None) -> list[str]:
        """The participants' cells in a column. They are empty for None, which is a column that is lacking."""
        return [row.cell(column) for row in self.rows]

    def columns_of(self, *roles: Role) -> list[int]:
        return sorted(column for column, role in self.roles.items() if role in roles)

    def first_column_of(self, *roles: Role) -> int | None:
        return next(iter(self.columns_of(*roles)), None)

    def name_of(self, column: int) -> Message:
        """What a message calls the column: by its heading, or else by its position."""
        if heading := self.heading(column):
            return Message("where.heading", heading=heading)
        return Message("where.column", column=column + 1)

    def is_headed_as_a_tiebreak(self, column: int) -> bool:
        """Whether the heading is one such as TB1, or names a tie-break."""
        heading = self.heading(column)
        if self.program.role(heading) is Role.TIEBREAK or names_a_tiebreak(heading):
            return True
        return bool(self.program.legend(heading) or national_legend(heading, self.headings))

    def game_texts(self, rows: int | None = None) -> Iterator[str]:
        """The cells of the games' columns, row by row, in so many first `rows` or in all."""
        return (row.cell(column) for row in self.rows[:rows] for column in self.game_columns)

    @property
    def learnt(self) -> LearntNotation | None:
        """How its notation was read, if that is one of its own."""
        return next(filter(None, (row.learnt for row in self.rows)), None)

    @property
    def width(self) -> int:
        """The number of cells in the longest row."""
        return max(len(row.cells) for row in self.rows)

    @property
    def width_with_headings(self) -> int:
        """The number of cells in the longest row, or in the header if that is longer."""
        return max(self.width, len(self.headings))

    @property
    def other_columns(self) -> list[int]:
        """The columns that hold something, and no games."""
        columns = range(self.width)
        return [column for column in columns if column not in self.game_columns and any(self.column(column))]

    @property
    def has_results(self) -> bool:
        return any(text and not is_diagonal(text) for text in self.game_texts())


def mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    """Whether more than half of the filled cells pass."""
    filled = [cell for cell in cells if cell]
    return 2 * sum(map(bool, map(test, filled))) > len(filled)


def set_aside_notices(rows: Sequence[SheetRow], could_count: Callable[[SheetRow], bool]) -> list[Notice]:
    """The notices that these rows were not read.

    Those that `could_count`, as a participant or a game, keep an audit from being complete.
    """
    doubtful = [row for row in rows if could_count(row)]
    harmless = [row for row in rows if not could_count(row)]
    notices = []
    if doubtful:
        line, text = doubtful[0].line, doubtful[0].text[:_QUOTED_CHARACTERS]
        notices.append(
            caution(NoticeKind.UNREAD, "notice.unread_rows", count=len(doubtful), line=line, text=text)
        )
    if harmless:
        line, text = harmless[0].line, harmless[0].text[:_QUOTED_CHARACTERS]
        notices.append(
            info(NoticeKind.READING, "notice.rows_set_aside", count=len(harmless), line=line, text=text)
        )
    return notices
