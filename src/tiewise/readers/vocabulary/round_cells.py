"""Whether a cell is a game or a bye in any known notation.

While a table's structure is being found its notation is not known yet, so these ask those of all programs.
"""

from __future__ import annotations

from functools import lru_cache

from tiewise.model.results import Outcome
from tiewise.readers.text import number
from tiewise.readers.vocabulary.notations import normalised, round_cell
from tiewise.readers.vocabulary.programs import NOTATIONS


@lru_cache(maxsize=1 << 16)
def opponent_in(text: str) -> int | None:
    """The opponent, in a cell that can be nothing but a game. `-1` may be a bye, and `1½` a score."""
    if number(normalised(text)) is not None and not text.startswith("+"):
        return None
    for notation in NOTATIONS:
        if (cell := round_cell(text, notation)) and cell.opponent:
            return cell.opponent
    return None


def is_game(text: str) -> bool:
    return opponent_in(text) is not None


def is_a_round(text: str) -> bool:
    """Whether any notation has this cell, as a game or as a bye."""
    return any(round_cell(text, notation) for notation in NOTATIONS)


@lru_cache(maxsize=1 << 12)
def is_a_bye(text: str) -> bool:
    """Whether any notation has this as a player's round without an opponent."""
    cells = filter(None, (round_cell(text, notation) for notation in NOTATIONS))
    return any(not cell.opponent and (cell.score or 0) <= 1 for cell in cells)


def is_finished_game(text: str) -> bool:
    cells = filter(None, (round_cell(text, notation) for notation in NOTATIONS))
    return is_game(text) and any(cell.opponent and cell.outcome is not Outcome.UNFINISHED for cell in cells)
