"""Gives each game a column of its own, where a double Swiss has both games of a match in one cell."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction

from tiewise.readers.tables.table import ParticipantTable, mostly
from tiewise.readers.vocabulary.headings import column_number
from tiewise.readers.vocabulary.notations import normalised, score_of
from tiewise.readers.vocabulary.round_cells import opponent_in
from tiewise.readers.vocabulary.values import is_a_bye_name

# A slash or a comma between digits belongs to a half point.
_BETWEEN_GAMES = re.compile(r"\s*[;|]\s*|\s*[/,]\s+|\s+|(?<![0-9])[/,]")
# A bye's points for the match, as those of its two games.
_BYES = {
    Fraction(2): ("1", "1"),
    Fraction(3, 2): ("1", "½"),
    Fraction(1): ("½", "½"),
    Fraction(1, 2): ("½", "0"),
}
_SAMPLE_ROWS = 20


def with_a_column_for_each_game(table: ParticipantTable) -> ParticipantTable:
    """The table with each round's column as two, if most of their cells are like `4w1 4b½`."""
    rounds = {column for column, heading in enumerate(table.headings) if column_number(heading)}
    if not mostly([row.cell(column) for row in table.rows[:_SAMPLE_ROWS] for column in rounds], _is_a_match):
        return table
    columns = range(max(table.width, len(table.headings)))
    rows = [
        row._replace(
            cells=[
                cell
                for at in columns
                for cell in (_games_in(row.cell(at)) if at in rounds else [row.cell(at)])
            ]
        )
        for row in table.rows
    ]
    headings = [heading for at in columns for heading in [table.heading(at)] * (1 + (at in rounds))]
    return replace(table, headings=headings, rows=rows)


def _is_a_match(text: str) -> bool:
    first, second = _games_in(text)
    return first != text and opponent_in(first) == opponent_in(second) is not None


def _games_in(text: str) -> tuple[str, str]:
    """The halves of a cell. A bye that is written once is for both games, and a lone game is the first."""
    words = _BETWEEN_GAMES.split(text)
    if len(words) == 2 and is_a_bye_name(words[0]) and score_of(words[1]) in _BYES:
        return _games_in(words[1])
    half = len(words) // 2
    if len(words) % 2 == 0:
        return " ".join(words[:half]), " ".join(words[half:])
    if opponent_in(text):
        return text, ""
    points = score_of(normalised(text).removeprefix("-"))
    return _BYES.get(points or Fraction(0), (text, text))
