"""Finds a grid by its cells alone: a square of results that mirror one another across its diagonal."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from tiewise.model import limits
from tiewise.model.results import Outcome
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.vocabulary.notations import HALF, grid_cells, is_diagonal
from tiewise.readers.vocabulary.values import has_a_word

_FEWEST_ROWS = 3
# The grid starts after a number, a name and a few details.
_MOST_COLUMNS_BEFORE = 10
_WORTHS = {Outcome.FORFEIT_WIN: Fraction(1), Outcome.DRAW: HALF, Outcome.FORFEIT_LOSS: Fraction(0)}


def square_of_results(all_rows: Sequence[SheetRow]) -> range | None:
    """The columns of a grid, one for each named row, whatever their headings and the diagonal's mark."""
    rows = [row for row in all_rows[: limits.ROUNDS.most + 2] if any(map(has_a_word, row.cells))]
    # A header in an unknown language may still be among them.
    for players in (rows, rows[1:]):
        for start in range(1, _MOST_COLUMNS_BEFORE) if len(players) >= _FEWEST_ROWS else ():
            own_cells = [row.cell(start + at) for at, row in enumerate(players)]
            if all(map(_is_a_gap, own_cells)) and (
                all(map(is_diagonal, own_cells)) or _mirror(players, start)
            ):
                return range(start, start + len(players))
    return None


def _is_a_gap(text: str) -> bool:
    return not text.strip("-–—.") or is_diagonal(text)


def _mirror(rows: Sequence[SheetRow], start: int) -> bool:
    """Whether there are more games than rows, and nearly all bring one point to their two sides."""
    whole = others = 0
    for upper, lower in combinations(range(len(rows)), 2):
        texts = rows[upper].cell(start + lower), rows[lower].cell(start + upper)
        if any(texts):
            one, other = map(_worth, texts)
            is_whole = one is not None and other is not None and one + other == 1
            whole, others = whole + is_whole, others + (not is_whole)
    return whole >= len(rows) and 4 * others <= whole


def _worth(text: str) -> Fraction | None:
    (cell,) = grid_cells(text, 1) or (None,)
    return None if cell is None else _WORTHS.get(cell.outcome) if cell.outcome else cell.score
