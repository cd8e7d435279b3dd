"""Cuts a sheet into its tables and the lines between them.

The sheet is first cut into pieces wherever a table might end. A piece that turns out to continue the table
before it is then joined to that one, and a piece that is no table becomes lines of text.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from tiewise.model import limits
from tiewise.readers.sheets.sheet import Sheet, SheetRow
from tiewise.readers.tables.grids import square_of_results
from tiewise.readers.tables.table import mostly
from tiewise.readers.vocabulary.headings import COUNTING_ROLES, PARTS_OF_A_ROUND, Role, column_number, role_of
from tiewise.readers.vocabulary.notations import GAME_BY_SCORE, is_diagonal, score_of
from tiewise.readers.vocabulary.programs import NO_PROGRAM, Program, program_by_headings
from tiewise.readers.vocabulary.round_cells import is_a_round, is_game, opponent_in
from tiewise.readers.vocabulary.rows import (
    has_rising_numbers,
    is_header,
    is_participant_row,
    is_result_of_both_sides,
)
from tiewise.readers.vocabulary.values import TITLES, has_a_word, is_in_thousands, whole_in

# A participant's number stands in one of the first columns, if it is to tell where a table ends.
_NUMBER_COLUMNS = 3
# Enough rows to tell a list of games from a crosstable.
_SAMPLE_ROWS = 20
# In a list of games a cell or two may look like a crosstable's game, as `1-0` does.
_MOST_GAMES_IN_A_LISTED_ROW = 2
# A list of games has few columns of no known role. More of them are likelier a crosstable's rounds.
_MOST_UNKNOWN_COLUMNS_OF_A_LIST = 2


class NameColumns(NamedTuple):
    """Where a list of games has its two names."""

    white: int
    black: int


@dataclass(eq=False)
class Block:
    """One table of a sheet, with the lines of text around it.

    `above` has the lines since the table before, and `below` those until the next.
    """

    sheet: Sheet
    header: SheetRow | None = None
    rows: list[SheetRow] = field(default_factory=list)
    above: list[SheetRow] = field(default_factory=list)
    below: list[SheetRow] = field(default_factory=list)
    # The lines between parts of this table, such as the name of a round in a list of games.
    within: list[SheetRow] = field(default_factory=list)
    # The lines above the sheet's first table, which speak of all its tables.
    top: list[SheetRow] = field(default_factory=list)

    @property
    def headings(self) -> list[str]:
        return self.header.cells if self.header else []

    @property
    def program(self) -> Program:
        return self.sheet.program or program_by_headings(self.headings) or NO_PROGRAM

    @property
    def roles(self) -> list[Role | None]:
        return list(map(self.program.role, self.headings))

    @property
    def lists_games(self) -> bool:
        return self.name_columns() is not None

    @cached_property
    def number_column(self) -> int | None:
        return next((column for column, role in enumerate(self.roles) if role in COUNTING_ROLES), None)

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    def column(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.rows]

    def number_of(self, row: SheetRow) -> int | None:
        """The participant's number or place. Without a known heading, that is the row's first cell."""
        return whole_in(row.first if self.number_column is None else row.cell(self.number_column))

    def name_columns(self) -> NameColumns | None:
        """White's column and Black's, if each row is one game."""
        roles = self.roles
        return _name_columns_by_roles(roles, self.rows) if roles else _name_columns_by_content(self.rows)


def blocks_of(sheet: Sheet) -> list[Block]:
    """The tables of a sheet, from top to bottom."""
    blocks: list[Block] = []
    lines: list[SheetRow] = []
    for piece in _pieces(sheet):
        lines += piece.above
        previous = blocks[-1] if blocks else None
        if previous and piece.rows and _continues(previous, piece):
            previous.rows += piece.rows
            previous.within += [*lines, piece.header] if piece.header else lines
            lines = []
        elif _is_a_table(piece) or (previous and _is_another_section(previous, piece)):
            if previous and not piece.header and _has_the_columns_of(previous, piece):
                piece.header = previous.header
            piece.above, lines = lines, []
            blocks.append(piece)
            # A list of games may have a block for every round.
            limits.TABLES.check(len(blocks) // limits.ROUNDS.most)
        else:
            lines += [piece.header, *piece.rows] if piece.header else piece.rows
    for block, following in zip_longest(blocks, blocks[1:]):
        block.below = following.above if following else lines
        block.top = blocks[0].above
    return blocks


def _is_a_table(piece: Block) -> bool:
    if not piece.rows:
        return False
    if piece.header or piece.lists_games or any(is_participant_row(row.cells) for row in piece.rows):
        return True
    return square_of_results(piece.rows) is not None


def _is_another_section(block: Block, piece: Block) -> bool:
    """Whether rows without games or a header count from 1 again, in the columns of the table above."""
    return len(piece.rows) > 1 and block.number_of(piece.rows[0]) == 1 and _has_the_columns_of(block, piece)


def _pieces(sheet: Sheet) -> list[Block]:
    """Runs of rows, cut at every header, every line of text and every new start of the count."""
    pieces = [Block(sheet)]
    for row in sheet.rows:
        piece = pieces[-1]
        last = piece.rows[-1] if piece.rows else piece.header
        if piece.header and not piece.rows and _is_second_heading_row(piece.header, row):
            piece.header = _joined_headings(piece.header, row)
        elif is_header(row.cells):
            if last:
                pieces.append(Block(sheet))
            pieces[-1].header = row
        elif _is_a_line_of_text(row) and not (last is piece.header and _is_a_lower_heading(piece, row)):
            if piece.rows:
                pieces.append(Block(sheet))
            pieces[-1].above.append(row)
        elif piece.rows and (row.table_number != piece.rows[-1].table_number or _counts_anew(piece, row)):
            pieces.append(Block(sheet, rows=[row]))
        else:
            piece.rows.append(row)
    return pieces


def _is_a_line_of_text(row: SheetRow) -> bool:
    """Whether the row is a title or a remark.

    A lone result or number belongs to a table: it may be the second row of a player.
    """
    if row.has_several_cells:
        return False
    return len(row.cells) == 1 or (has_a_word(row.first) and not is_a_round(row.first))


def _is_a_lower_heading(piece: Block, row: SheetRow) -> bool:
    """Whether a lone word under an unknown heading is that of the values in the participants' second rows."""
    column = len(row.cells) - 1
    is_under_one = column > 1 and any(piece.headings[column : column + 1]) and piece.roles[column] is None
    return is_under_one and row.cells.count("") == column and " " not in row.first


def _is_second_heading_row(header: SheetRow, row: SheetRow) -> bool:
    """Whether the row is the lower half of the header: the rounds' numbers, or the parts of each round."""
    filled = [cell for cell in row.cells if cell]
    if is_header(row.cells):
        # `Round` stands over `1`.
        pairs = zip(header.cells, row.cells, strict=False)
        return any(role_of(upper) is Role.ROUND_NUMBER and whole_in(lower) for upper, lower in pairs)
    if row.cells[0]:
        return False
    names_parts = mostly(filled, lambda cell: role_of(cell) in PARTS_OF_A_ROUND)
    numbers_rounds = has_rising_numbers(filled) and mostly(filled, column_number)
    return names_parts or (numbers_rounds and not has_rising_numbers(header.cells))


def _joined_headings(header: SheetRow, row: SheetRow) -> SheetRow:
    def heading(upper: str, lower: str) -> str:
        if column_number(lower) and not column_number(upper):
            return lower
        return upper or lower

    pairs = zip_longest(header.cells, row.cells, fillvalue="")
    return header._replace(cells=[heading(upper, lower) for upper, lower in pairs])


def _counts_anew(piece: Block, row: SheetRow) -> bool:
    """Whether the row is no. 1 of another table, directly under rows that are numbered from 1."""
    rows = piece.rows
    if piece.number_of(row) != 1 or len(rows) < 2 or piece.number_of(rows[-1]) != len(rows):
        return False
    return is_participant_row(row.cells) and all(
        piece.number_of(each) == at for at, each in enumerate(rows, 1)
    )


def _continues(block: Block, piece: Block) -> bool:
    """Whether a page break or a remark has cut one table in two."""
    if piece.header and piece.headings != block.headings:
        return False
    if names := block.name_columns():
        return any(
            has_a_word(row.cell(names.white)) and has_a_word(row.cell(names.black)) for row in piece.rows
        )
    first = piece.rows[0]
    number = block.number_of(first)
    if _starts_a_grid(block, first):
        return False
    if number == block.number_of(block.rows[0]) == 1:
        # The places may start anew for each class of one field.
        is_adjoining = not (piece.header or piece.above) and _has_the_columns_of(block, piece)
        has_games = _have_many_games(block.rows) and _have_many_games(piece.rows)
        return is_adjoining and has_games and not _play_among_themselves(block, block.rows)
    if not any(is_participant_row(row.cells) or any(map(is_diagonal, row.cells)) for row in piece.rows):
        return number is not None and number - 1 == block.number_of(block.rows[-1])
    return not (_play_among_themselves(block, piece.rows) and _play_among_themselves(block, block.rows))


def _starts_a_grid(block: Block, row: SheetRow) -> bool:
    """Whether the row has its diagonal where the block's first row does."""
    pairs = zip(block.rows[0].cells, row.cells, strict=False)
    return any(is_diagonal(upper) and is_diagonal(lower) for upper, lower in pairs)


def _play_among_themselves(block: Block, rows: Sequence[SheetRow]) -> bool:
    """Whether the rows have games, and those are among themselves."""
    opponents = {opponent_in(cell) for row in rows for cell in row.cells} - {None}
    columns = [*range(_NUMBER_COLUMNS), block.number_column]
    numberings = [{whole_in(row.cell(column)) for row in rows} for column in columns]
    named = sum(any(map(has_a_word, row.cells)) for row in rows)
    numberings.append(set(range(1, named + 1)))
    return len(rows) > 1 and len(opponents) > 1 and any(opponents <= numbers for numbers in numberings)


def _has_the_columns_of(block: Block, piece: Block) -> bool:
    """Whether the piece can share the block's header, as a second section under the first does."""
    same_table = block.rows[0].table_number == piece.rows[0].table_number
    return same_table and block.width == piece.width


def _name_columns_by_roles(roles: Sequence[Role | None], rows: Sequence[SheetRow]) -> NameColumns | None:
    # A crosstable may count its players' games with White and with Black.
    if Role.ROUND in roles or _have_many_games(rows[:_SAMPLE_ROWS]):
        return None
    if Role.WHITE in roles and Role.BLACK in roles:
        return NameColumns(roles.index(Role.WHITE), roles.index(Role.BLACK))
    names = [at for at, role in enumerate(roles) if role is Role.NAME]
    if len(names) == 1 and {Role.OPPONENT, Role.RESULT, Role.ROUND_NUMBER} <= set(roles):
        # One player's card has the same columns, and one name in the first.
        has_several_players = len({row.cell(names[0]) for row in rows}) > 1
        return NameColumns(names[0], roles.index(Role.OPPONENT)) if has_several_players else None
    names = names or [at for at, role in enumerate(roles) if role is Role.TEAM]
    has_a_result = Role.RESULT in roles or (Role.ROUND_NUMBER in roles and Role.POINTS in roles)
    if len(names) == 2 and has_a_result and Role.OPPONENT not in roles and not _are_one_name(roles, *names):
        return NameColumns(*names)
    return None


def _have_many_games(rows: Sequence[SheetRow]) -> bool:
    """Whether most rows have several games, as those of a crosstable do."""
    games = (sum(is_game(cell) and not is_in_thousands(cell) for cell in row.cells) for row in rows)
    with_many = sum(count > _MOST_GAMES_IN_A_LISTED_ROW for count in games)
    return with_many > len(rows) / 2


def _are_one_name(roles: Sequence[Role | None], first: int, second: int) -> bool:
    """Whether two columns are a family name and a given name, in a table whose result is the points."""
    has_rounds = None in roles[second:] and roles.count(None) > _MOST_UNKNOWN_COLUMNS_OF_A_LIST
    return roles[first] is Role.NAME and second == first + 1 and (Role.RANK in roles or has_rounds)


def _name_columns_by_content(rows: Sequence[SheetRow]) -> NameColumns | None:
    """Without a header, most rows must have two names and one result, with the names in the same columns."""
    shapes = Counter(map(_names_beside_a_result, rows[:_SAMPLE_ROWS]))
    shape, count = shapes.most_common(1)[0]
    return shape if shape and count > shapes.total() / 2 else _names_before_a_score(rows)


def _names_before_a_score(rows: Sequence[SheetRow]) -> NameColumns | None:
    """Two columns that have the same names, where the last cell of each row is White's points alone."""
    width = len(rows[-1].cells)
    if width < 3 or not all(score_of(row.cell(width - 1)) in GAME_BY_SCORE for row in rows[1:]):
        return None
    white, black = ({row.cell(column) for row in rows} for column in (width - 3, width - 2))
    are_shared = 2 * sum(map(has_a_word, white & black)) > max(len(white), len(black))
    return NameColumns(width - 3, width - 2) if are_shared else None


def _names_beside_a_result(row: SheetRow) -> NameColumns | None:
    results = [cell for cell in row.cells if is_result_of_both_sides(cell)]
    names = [
        at
        for at, cell in enumerate(row.cells)
        if has_a_word(cell) and cell not in TITLES and not is_a_round(cell)
    ]
    return NameColumns(*names) if len(results) == 1 and len(names) == 2 else None
