"""Finds the participants' rows of a crosstable and what each column holds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from tiewise.model import limits
from tiewise.readers.tables.cells import TITLES, heading_role, is_diagonal, is_game, round_cell
from tiewise.readers.tables.sheets import Row, Sheet
from tiewise.readers.text import number, whole

_FEDERATION = re.compile("[A-Z]{3}")
_NAME_THEN_RATING = re.compile(r"(?<=[^\W\d]{2}) (?=[0-9]{4}$)")
_TIEBREAK = re.compile(r"^(BH|FB|SB|DE|WIN|WON|BPG|BWG|PS|KS|ARO)\b|buchh|berger|бухг|бергер", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]")


@dataclass
class Layout:
    rows: list[Row]
    header: Row | None
    # The columns of games: one a round, or in a grid one or two for each opponent.
    games: range
    is_grid: bool
    roles: dict[str, int] = field(default_factory=dict)

    def column(self, column: int | None) -> list[str]:
        return [row.cell(column) for row in self.rows]

    def name_columns(self) -> list[int]:
        """A family name and a given name may each have a column."""
        first = self.roles.get("name")
        if first is None:
            return []
        return (
            [first, first + 1]
            if self.header and heading_role(self.header.cell(first + 1)) == "name"
            else [first]
        )

    def numeric_columns(self) -> list[int]:
        """The columns of numbers after the games, and those before them that are headed as tie-breaks."""
        labels = self.header.cells[: self.games.start] if self.header else []
        before = [
            at
            for at, label in enumerate(labels)
            if heading_role(label) == "tiebreak" or _TIEBREAK.search(label)
        ]
        after = range(self.games.stop, max(len(row.cells) for row in self.rows))
        return [
            at for at in (*before, *after) if _mostly(self.column(at), lambda cell: number(cell) is not None)
        ]


def find_layout(sheet: Sheet) -> Layout | None:
    wide = [row for row in sheet if len(set(filter(None, row.cells))) > 1]
    limits.PARTICIPANTS.check(len(wide) - 100)
    first = next((at for at, row in enumerate(wide) if _is_entry(row) and not is_header(row)), None)
    header = next((row for row in wide[: first if first is not None else 30][::-1] if is_header(row)), None)
    if header:
        body = [row for row in wide if row.line > header.line and row.cells != header.cells]
        layout = _locate(body, header)
        if layout and _fits_header(layout):
            return layout
    if first is None:
        return None
    # A first row of nothing but byes still starts with its number.
    while first and wide[first - 1].cells[0] == "1" and not is_header(wide[first - 1]):
        first -= 1
    body = [row for row in wide[first:] if not is_header(row)]
    entries = [row for row in body if _is_entry(row)]
    lined_up = len({len(row.cells) for row in entries}) == 1 and any(
        " " in c or not c for r in entries for c in r.cells
    )
    return _locate(body if lined_up else [_squeezed(row) for row in body], None)


def is_header(row: Row) -> bool:
    roles = [heading_role(cell) for cell in row.cells]
    return len([role for role in roles if role and role != "ignored"]) >= 2 and not any(
        map(_is_swiss_game, row.cells)
    )


def _is_swiss_game(cell: str) -> bool:
    return is_game(cell) and not heading_role(cell)


def _is_entry(row: Row) -> bool:
    games = sum(map(is_game, row.cells))
    starts_with_number = whole(row.cells[0].rstrip(".")) is not None or not row.cells[0]
    return games > 1 or (starts_with_number and bool(games or any(map(is_diagonal, row.cells[1:]))))


def _mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and 2 * sum(map(bool, map(test, filled))) > len(filled)


def _squeezed(row: Row) -> Row:
    """A row aligned by hand or split at spaces, as: number, title, name, and the rest without gaps."""
    cells = [part for cell in row.cells if cell for part in _NAME_THEN_RATING.split(cell)]
    position = cells.pop(0) if whole(cells[0].rstrip(".")) is not None else ""
    title = cells.pop(0) if cells and cells[0] in TITLES else ""
    words = cells[:1]
    for cell in cells[1:]:
        if (
            not _WORD.search(cell)
            or (round_cell(cell) and len(cell) > 1)
            or is_diagonal(cell)
            or _FEDERATION.fullmatch(cell)
        ):
            break
        words.append(cell)
    return Row(row.line, [position, title, " ".join(words), *cells[len(words) :]])


def _locate(body: list[Row], header: Row | None) -> Layout | None:
    diagonals = Counter(at for row in body for at, cell in enumerate(row.cells) if at and is_diagonal(cell))
    games = Counter(at for row in body for at, cell in enumerate(row.cells) if is_game(cell))
    labels = header.cells if header else []
    named = [at for at, label in enumerate(labels) if heading_role(label) == "round"]
    numbered = [at for at, label in enumerate(labels) if whole(label)]
    is_grid = (
        len(diagonals) > 1 and 2 * len(diagonals) >= sum(map(_is_entry, body)) and max(diagonals.values()) < 3
    )
    if is_grid:
        columns = [*diagonals, *numbered]
    elif games:
        # A stray cell that looks like a game, such as a rating change, makes no round.
        usual = [at for at, count in games.items() if 4 * count >= max(games.values())]
        columns = named + numbered + [at for at in usual if not (header and heading_role(header.cell(at)))]
        if not columns:
            return None
    elif len(numbered) > 1:
        columns, is_grid = numbered, True
    else:
        return None
    if not is_grid and not (named or numbered):
        columns = _widened(columns, games)
    span = range(min(columns), max(columns) + 1)
    limits.ROUNDS.check(len(span))
    rows = _participant_rows(body, span)
    if len(rows) < 2:
        return None
    limits.TABLE_CELLS.check(len(rows) * max(len(row.cells) for row in rows))
    layout = Layout(rows, header, span, is_grid)
    _assign_roles(layout)
    return layout


def _widened(columns: list[int], games: Counter[int]) -> list[int]:
    """Take in neighbouring columns with only a few games, such as a round still being entered."""
    first, last = min(columns), max(columns)
    while games[last + 1] > 1:
        last += 1
    while games[first - 1] > 1:
        first -= 1
    return [first, last]


def _participant_rows(body: list[Row], span: range) -> list[Row]:
    def is_participant(row: Row) -> bool:
        cells = [cell for cell in row.cells[span.start : span.stop] if cell]
        readable = sum(bool(round_cell(cell) or is_game(cell) or is_diagonal(cell)) for cell in cells)
        numbered = whole(row.cells[0].rstrip(".")) is not None
        return 2 * readable > len(cells) or (numbered and (readable > 0 or not cells))

    return [row for row in body if is_participant(row)]


def _fits_header(layout: Layout) -> bool:
    """Text split at spaces has a header too, but its columns have moved."""
    name = layout.roles.get("name")
    if name is None:
        return True
    following = layout.column(name + 1)
    label = layout.header.cell(name + 1) if layout.header else ""
    rated = heading_role(label) == "rating" or layout.games.start == name + 1
    spilt = rated and _mostly(following, lambda cell: cell.isalpha() and not round_cell(cell))
    return not spilt and _mostly(layout.column(name), _WORD.search)


def _assign_roles(layout: Layout) -> None:
    roles = layout.roles
    for at, label in enumerate(layout.header.cells if layout.header else []):
        role = heading_role(label)
        # Of an international and a national rating, take the first that is filled in.
        if role and at not in layout.games and (role != "rating" or any(map(whole, layout.column(at)))):
            roles.setdefault(role, at)
    if "team" in roles:
        roles.setdefault("name", roles["team"])
    for at in range(layout.games.start):
        label = layout.header.cell(at) if layout.header else ""
        if at not in roles.values() and not heading_role(label) and not _TIEBREAK.search(label):
            role = _role_by_content(layout.column(at), named="name" in roles)
            if role and not (role == "position" and ("rank" in roles or "number" in roles) and at):
                roles.setdefault(role, at)


def _role_by_content(cells: list[str], *, named: bool) -> str | None:
    if _mostly(cells, TITLES.__contains__):
        return "title"
    if _mostly(cells, lambda cell: whole(cell.rstrip(".")) is not None):
        if not named:
            return "position"
        return (
            "rating"
            if _mostly(cells, lambda cell: cell == "0" or 400 <= (whole(cell) or 0) <= 3500)
            else None
        )
    if named and _mostly(cells, _FEDERATION.fullmatch):
        return "federation"
    return "name" if not named and _mostly(cells, _WORD.search) else None
