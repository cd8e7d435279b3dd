"""Mends the rows that a browser breaks when a page is copied as text.

A cell with a flag ends its line, as on Chess-Results. A cell of several boxes puts each on a line of its
own, as on Vega's pages: the games are then stacked, and the empty cells between them are lost.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tiewise.model import limits
from tiewise.model.games import Slot, answering_position
from tiewise.readers.sheets.sheet import Sheet, SheetRow, filled_rows
from tiewise.readers.vocabulary.headings import numbered_columns
from tiewise.readers.vocabulary.notations import score_of
from tiewise.readers.vocabulary.programs import Program
from tiewise.readers.vocabulary.round_cells import is_game
from tiewise.readers.vocabulary.rows import is_header
from tiewise.readers.vocabulary.values import whole_in

# A header with fewer cells has no room for a number, a name and rounds.
_FEWEST_HEADINGS = 4
# A stacked game is two lines: the score and the opponent.
_LINES_OF_A_GAME = 2
# No stacked row has more lines than this beside those of its games.
_OTHER_LINES = 12
# Before a flag stand a place and a start number at most, in a few cells.
_MOST_NUMBERS_BEFORE_A_FLAG, _MOST_CELLS_TO_A_FLAG = 2, 4
# Without a header, a whole row is taken to be so much wider than the widest line.
_CELLS_LOST_AT_A_FLAG = 2


class _StackedGame(NamedTuple):
    """A game whose round is not known yet. `opponent` is a row's position from 1, or None for a bye."""

    score: str
    opponent: int | None


class _StackedRow(NamedTuple):
    """The cells before a row's games, the games, and the cells after them."""

    line: int
    before: list[str]
    games: list[_StackedGame]
    after: list[str]


def copied_sheet(rows: list[SheetRow], program: Program | None) -> Sheet:
    """The sheet of a text that was cut at its tabs. Rows that are whole stay as they are."""
    rows = [row._replace(cells=[cell.strip() for cell in row.cells]) for row in rows]
    headers = (
        at for at, row in enumerate(rows) if is_header(row.cells) and len(row.cells) >= _FEWEST_HEADINGS
    )
    at = next(headers, None)
    if at is not None and (unstacked := _unstacked(rows[at], rows[at + 1 :])):
        return Sheet(filled_rows(rows[: at + 1] + unstacked), program=program, was_stacked=True)
    return Sheet(filled_rows(_joined_at_flags(rows)), program=program)


def _joined_at_flags(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """Join each line that ends at a flag to the next.

    The line after a flag has lost its empty first cells, so it is lined up from the right.
    """
    mended: list[SheetRow] = []
    width = max((len(row.cells) for row in rows), default=0) + _CELLS_LOST_AT_A_FLAG
    broken: SheetRow | None = None
    has_flags = False
    for row in rows:
        if is_header(row.cells):
            width, has_flags = len(row.cells), False
        if broken and sum(map(bool, row.cells)) > 1:
            start = _before_the_flag(broken)
            gap = [""] * (width - len(start) - len(row.cells))
            mended[-1], has_flags = SheetRow(broken.line, [*start, *gap, *row.cells]), True
        elif has_flags and _lacks_its_start(row, width):
            # A shared place is blank, so nothing is left of the row's first line.
            mended.append(row._replace(cells=[""] * (width - len(row.cells)) + row.cells))
        else:
            mended.append(row)
        broken = row if _ends_at_a_flag(row, width) else None
    return mended


def _before_the_flag(row: SheetRow) -> list[str]:
    """The numbers of a line that ends at a flag. A start number may follow the blank of a shared place."""
    numbers = [cell for cell in row.cells if cell]
    return numbers if row.cells[0] else ["", *numbers]


def _ends_at_a_flag(row: SheetRow, width: int) -> bool:
    """Whether the line is a number or two and then an empty cell, well short of the table's width."""
    if len(row.cells) >= width or len(row.cells) > _MOST_CELLS_TO_A_FLAG:
        return False
    filled = [cell for cell in row.cells if cell]
    if not 0 < len(filled) <= _MOST_NUMBERS_BEFORE_A_FLAG or row.cells[-1]:
        return False
    return all(whole_in(cell) is not None for cell in filled)


def _lacks_its_start(row: SheetRow, width: int) -> bool:
    """Whether the line has games, but is short and starts with no number."""
    if len(row.cells) >= width or not row.cells[0]:
        return False
    return any(map(is_game, row.cells)) and whole_in(row.cells[0]) is None


def _unstacked(header: SheetRow, rows: Sequence[SheetRow]) -> list[SheetRow] | None:
    """The rows under the header with each participant on one, or None if they are not stacked."""
    rounds = numbered_columns(header.cells)
    if not rounds:
        return None
    records: list[list[SheetRow]] = []
    for row in rows:
        has_the_next_number = len(row.cells) > 1 and row.cells[0] == str(len(records) + 1)
        if has_the_next_number and (not row.cells[-1] or len(row.cells) > rounds[0]):
            records.append([row])
        elif records:
            records[-1].append(row)
    if not records:
        return None
    after = len(header.cells) - rounds[-1] - 1
    last, rest = _cut_at_the_footer(records[-1], _LINES_OF_A_GAME * len(rounds) + _OTHER_LINES)
    stacks = [_stacked_row(record, rounds[0], after) for record in [*records[:-1], last]]
    read = [stack for stack in stacks if stack]
    stacked = sum(len(record) > _LINES_OF_A_GAME for record in records)
    if len(read) < len(stacks) or stacked < len(records) / 2:
        return None
    games = _placed_in_rounds([stack.games for stack in read], len(rounds))
    if games is None:
        return None
    table = [
        SheetRow(stack.line, stack.before + cells + stack.after)
        for stack, cells in zip(read, games, strict=True)
    ]
    return table + rest


def _cut_at_the_footer(record: list[SheetRow], longest: int) -> tuple[list[SheetRow], list[SheetRow]]:
    """The last participant's lines and those after the table. The row ends where its numbers do."""
    games_start = max((at for at, row in enumerate(record[:longest]) if not row.cells[-1]), default=0) + 1
    for at in range(games_start, len(record)):
        if not all(_is_part_of_a_game(cell) for cell in record[at].cells if cell):
            return record[:at], record[at:]
    return record, []


def _is_part_of_a_game(text: str) -> bool:
    return score_of(text) is not None or text.upper() == "BYE"


def _stacked_row(record: Sequence[SheetRow], before: int, after: int) -> _StackedRow | None:
    """One participant's lines as a row with so many cells `before` and `after` its games, if they fit."""
    cells, pieces = list(record[0].cells), []
    lines = list(record[1:])
    # The boxes of the name come first. The line that ends in a tab again has the cells after the name.
    if len(cells) <= before:
        name = []
        while lines and len(lines[0].cells) == 1:
            name += lines.pop(0).cells
        cells = [*cells[:-1], " ".join(name), *(lines.pop(0).cells if lines else [])]
    if lines:
        if len(cells) <= before + 1:
            head = cells[:-1]
        else:
            # A heading that spans two columns is copied as one.
            head = [*cells[: before - 1], *list(filter(None, cells))[-1:]]
        pieces = [cell for line in lines for cell in line.cells if cell]
    else:
        head, pieces = cells[:before], [cell for cell in cells[before:] if cell]
    games, tail = pieces[: len(pieces) - after], pieces[len(pieces) - after :]
    if len(head) != before or len(tail) != after or len(games) % 2 or not all(map(_is_part_of_a_game, games)):
        return None
    pairs = zip(games[::2], games[1::2], strict=True)
    return _StackedRow(
        record[0].line, head, [_StackedGame(score, whole_in(other)) for score, other in pairs], tail
    )


def _placed_in_rounds(players: Sequence[Sequence[_StackedGame]], rounds: int) -> list[list[str]] | None:
    """Each player's cells by round, or None if the games do not fit.

    Each game goes into the earliest round that keeps both players' games in their order. That is its true
    round whenever either player missed none before it.
    """
    limits.ROUNDS.check(rounds)
    if any(len(games) > rounds for games in players):
        return None
    opponents = [[game.opponent for game in games] for games in players]
    cells: list[list[str]] = [[] for _ in players]
    # The position of each player's first game that has no round yet.
    waiting = [0] * len(players)

    def is_ready(player: int) -> bool:
        if waiting[player] == len(players[player]):
            return False
        opponent = opponents[player][waiting[player]]
        if not opponent or opponent > len(players):
            return True
        slot = Slot(player + 1, waiting[player])
        return answering_position(slot, opponents[player], opponents[opponent - 1]) == waiting[opponent - 1]

    for _ in range(rounds):
        ready = set(filter(is_ready, range(len(players))))
        for player, games in enumerate(players):
            if player in ready:
                game = games[waiting[player]]
                cells[player].append(f"{game.score} {game.opponent or 'BYE'}")
                waiting[player] += 1
            else:
                cells[player].append("")
    return cells if waiting == list(map(len, players)) else None
