"""Parses the cells of a table by rounds, which name the opponent in one of several notations."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tiewise.model.results import Outcome
from tiewise.readers.tables.table import ParticipantTable
from tiewise.readers.vocabulary.notations import OPPONENT_FIRST, Notation, RoundCell, normalised, round_cell
from tiewise.readers.vocabulary.programs import notations_of

# Enough rows to tell the notations apart.
_SAMPLE_ROWS = 60
# A notation may read every cell by taking games for byes, so it must find nearly as many games as the best.
_LEAST_SHARE_OF_THE_GAMES = Fraction(4, 5)
# A spreadsheet's error, such as `#REF!`, is no word.
_WORD = re.compile(r"(?!#)[^0-9]{1,24}|[^\W\d][^0-9]{1,20}(?:[01]|0[.,]5)\)?")
# The notation that a table's own is rewritten in. Its letters for byes are still the table's, and unknown.
_LEARNT = replace(OPPONENT_FIRST, byes=dict.fromkeys(("", "-", "--", "---"), Outcome.ZERO_BYE))


class WrittenCell(NamedTuple):
    """A game's cell with its text, which messages quote. `cell` is None if the text is not understood."""

    text: str
    cell: RoundCell | None

    @property
    def may_be_a_word(self) -> bool:
        """Whether it is not understood, and has no number that could be an opponent's."""
        return self.cell is None and bool(_WORD.fullmatch(self.text))


def likely_notations(table: ParticipantTable) -> list[Notation]:
    """Of the notations that find about as many games as any, those that leave the fewest cells unread."""
    if table.learnt:
        return [_LEARNT]
    texts = list(table.game_texts(_SAMPLE_ROWS))
    read = {each: [round_cell(text, each) for text in texts] for each in notations_of(table.program)}
    games = {each: sum(bool(cell and cell.opponent) for cell in cells) for each, cells in read.items()}
    enough = _LEAST_SHARE_OF_THE_GAMES * max(games.values())
    unread = {each: cells.count(None) for each, cells in read.items() if games[each] >= enough}
    return [each for each, count in unread.items() if count == min(unread.values())]


def written_rounds(table: ParticipantTable, notation: Notation) -> list[list[WrittenCell]]:
    """Each participant's cells in a table by rounds, as one notation reads them."""

    @cache
    def written(text: str) -> WrittenCell:
        if meaning := table.sheet.meanings.get(normalised(text)):
            return WrittenCell(text, round_cell(meaning, OPPONENT_FIRST))
        return WrittenCell(text, round_cell(text, notation))

    return [[written(row.cell(column)) for column in table.game_columns] for row in table.rows]
