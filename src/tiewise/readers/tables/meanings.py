"""What a user may say that a cell means, and how they are asked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tiewise.model.errors import TiewiseError, UnknownCell, UnknownCellsError, refusal
from tiewise.model.games import written_result
from tiewise.readers.text import tidy
from tiewise.readers.vocabulary.notations import OPPONENT_FIRST, normalised, round_cell
from tiewise.wording import Message

# In the letters of a typed table: what a round without an opponent may be, and what a result may be.
OF_A_BYE = ("U", "F", "H", "Z")
OF_A_RESULT = ("1", "=", "0", "+", "-")
OF_A_COLOUR = ("w", "b")
OF_A_LISTED_GAME = ("1-0", "½-½", "0-1", "+/-", "-/+", "0-0", "*")
# With more words than these a table is not in doubt, but not understood.
MOST_QUESTIONS = UnknownCellsError.problems_shown
_KINDS = {OF_A_BYE: "bye", OF_A_RESULT: "result", OF_A_LISTED_GAME: "game"}


def checked_meanings(given: Mapping[str, str]) -> dict[str, str]:
    """The meanings by the spelling of their words that cells are compared in. Refuses an unknown meaning."""
    meanings = {}
    for word, meaning in given.items():
        meaning = normalised(tidy(meaning))
        is_known = meaning in OF_A_COLOUR or round_cell(meaning, OPPONENT_FIRST) or written_result(meaning)
        if not (meaning and is_known):
            raise refusal("error.cell_meaning", word=tidy(word), meaning=meaning)
        meanings[normalised(tidy(word))] = meaning
    return meanings


def question_about(cells: Sequence[UnknownCell]) -> TiewiseError:
    """The refusal that asks once about each of these words."""
    problems = [
        Message(f"problem.unknown_{_KINDS[cell.meanings]}", word=cell.word, example=cell.example)
        for cell in cells
    ]
    error = UnknownCellsError(Message("error.unknown_cells"), problems)
    error.cells = tuple(cells)
    return error
