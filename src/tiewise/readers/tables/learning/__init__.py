"""Lets a table teach its own notation, so that one which nobody has described is still read.

A crosstable says every game twice, and then adds it up.

1. `opponents` finds the columns whose cells name one another: if row 3 has a 12 there, row 12 has a 3.
   Those are the rounds, whatever their headings. What is left of a cell beside that number is its mark.
2. `marks` parts each mark into a colour and a result, and finds what the results are worth: the two sides
   of a game share one point, and the results add up to the totals.
3. The cells are written again as a typed table has them, `12w1`, for the steps that follow to read.

A table that a known notation reads in the same way is left as it is.
"""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.results import Outcome
from tiewise.model.validation import outcome_in_words
from tiewise.readers.sheets.sheet import LearntNotation, Sheet, SheetRow
from tiewise.readers.tables.learning.marks import MarkReading, reading_of
from tiewise.readers.tables.learning.opponents import RoundColumns, rounds_in, sections_of
from tiewise.readers.vocabulary.notations import LETTERS, Notation, normalised, round_cell
from tiewise.readers.vocabulary.programs import NOTATIONS
from tiewise.wording import Message

# What a result brings, as a typed table writes a bye of unstated kind.
_BYES = {"1": "-1", "+": "-1", "=": "-½", "½": "-½", "0": "-0", "-": "-0"}


def with_learnt_notations(sheet: Sheet) -> Sheet:
    """The sheet with the games of each table that has a notation of its own written in the usual one."""
    rewritten: dict[int, SheetRow] = {}
    for rows in sections_of(sheet.rows):
        rounds = rounds_in(rows)
        if rounds is None or any(_reads(notation, rounds) for notation in NOTATIONS):
            continue
        if reading := reading_of(rounds, sheet.meanings):
            learnt = LearntNotation(tuple(_notices(rounds, reading)), tuple(reading.questions))
            for at, row in enumerate(rows):
                rewritten[id(row)] = row._replace(cells=_rewritten(rounds, at, reading), learnt=learnt)
    return sheet._replace(rows=[rewritten.get(id(row), row) for row in sheet.rows]) if rewritten else sheet


def _reads(notation: Notation, rounds: RoundColumns) -> bool:
    """Whether a known notation finds the same opponent in every game, and a win in its usual letter."""
    texts = {cell.text: cell.opponent for cell in rounds.sides()}
    if not all(
        (cell := round_cell(text, notation)) and cell.opponent == other for text, other in texts.items()
    ):
        return False
    # The rarer US letters are other results in other languages: `S` is a loss there, and a Sieg here.
    letters = {normalised(text)[0] for text in texts}
    return not letters.issubset("dxfnrs") or letters.issubset({"x", "f", *LETTERS})


def _rewritten(rounds: RoundColumns, at: int, reading: MarkReading) -> list[str]:
    """One row's cells. Those that are no games stay as they are."""
    cells = list(rounds.rows[at].cells)
    for column in rounds.columns:
        cell = rounds.cell(at, column)
        if cell is None or cell.mark not in reading.typed:
            continue
        colour, result = reading.typed[cell.mark]
        if not cell.opponent:
            cells[column] = _BYES.get(result, cell.text)
        elif not cell.is_a_score or rounds.answer(at, column):
            cells[column] = f"{cell.opponent}{colour or ':'}{result}"
    return cells


def _notices(rounds: RoundColumns, reading: MarkReading) -> Iterator[Notice]:
    """Say how the cells were read, by an example of each result."""
    examples = {reading.typed[cell.mark][1]: cell for cell in reversed(list(rounds.sides()))}
    cells = [
        Message("learnt.game", cell=cell.text, opponent=cell.opponent, outcome=_outcome(result))
        for result, cell in sorted(examples.items(), key=lambda each: "1=½0+-*".find(each[0]))
        if result in ("1", "=", "½", "0", "+", "-")
    ]
    yield info(NoticeKind.READING, "notice.notation_learnt", cells=cells)
    if reading.unknown_colours:
        one, other = reading.unknown_colours
        yield caution(NoticeKind.READING, "notice.colours_unknown", one=one, other=other)


def _outcome(result: str) -> Message:
    return outcome_in_words(Outcome(result.replace("½", "=")))
