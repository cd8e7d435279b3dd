"""Asks what unknown words in a table's cells mean, and checks the answers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from tiewise.model import limits
from tiewise.model.errors import TiewiseError, UnknownCell, UnknownCellsError, refusal
from tiewise.model.games import written_result
from tiewise.model.notices import Notice, NoticeKind, caution, first_of
from tiewise.readers.sheets.sheet import Sheet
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
# Either side may itself be the sign of a draw.
_WORD_AND_MEANING = re.compile(r"(?P<word>.+?) ?= ?(?P<meaning>=|[^= ][^=]*)")


def meanings_in(texts: Iterable[str]) -> dict[str, str]:
    """The meanings by their words, from texts such as `nomem=Z` or `remis==`. An empty text is skipped."""
    meanings = {}
    for text in filter(None, map(tidy, texts)):
        found = _WORD_AND_MEANING.fullmatch(text)
        if found is None:
            raise refusal("error.cell_spelling", text=text)
        meanings[found["word"]] = found["meaning"]
    return meanings


def checked_meanings(given: Mapping[str, str]) -> dict[str, str]:
    """The meanings by the spelling of their words that cells are compared in. Refuses an unknown meaning."""
    limits.CELL_MEANINGS.check(len(given))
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


def notices_of(given: Mapping[str, str], sheets: Sequence[Sheet]) -> Iterator[Notice]:
    """Say that the reading rests on the user's meanings, and which of their words no cell has."""
    cells = "\n".join({normalised(cell) for sheet in sheets for row in sheet.rows for cell in row.cells})
    used = {word: meaning for word, meaning in given.items() if normalised(tidy(word)) in cells}
    if used:
        pairs = [f"{tidy(word)}={tidy(meaning)}" for word, meaning in used.items()]
        yield caution(NoticeKind.READING, "notice.cells_given", meanings=first_of(pairs))
    if unused := [tidy(word) for word in given if word not in used]:
        yield caution(NoticeKind.READING, "notice.cells_unused", words=first_of(unused))
