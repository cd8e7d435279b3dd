"""Tells a table's header and its participants' rows from other lines."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from tiewise.model.games import written_result
from tiewise.readers.vocabulary.headings import Role, column_number, role_of
from tiewise.readers.vocabulary.languages import WORDS
from tiewise.readers.vocabulary.notations import is_diagonal, match_score
from tiewise.readers.vocabulary.programs import program_by_headings
from tiewise.readers.vocabulary.round_cells import is_game
from tiewise.readers.vocabulary.values import whole_in

# A header has one of these. The other headings are too like the cells below them: `м`, `+`, `W`.
_TELLING_ROLES = frozenset(
    {Role.NAME, Role.TEAM, Role.WHITE, Role.ROUND, Role.NUMBER, Role.POINTS, Role.RATING}
)
# The words of a line such as `3rd round results` or `Group A, 7 rounds`.
_OF_A_ROUNDS_TITLE = frozenset({Role.ROUND, Role.ROUND_NUMBER, Role.RESULT, Role.SECTION})
# One known heading may be a word in any line. Numbers that rise as over the rounds count as one more.
_FEWEST_SIGNS_OF_A_HEADER = 2
# As in `1-0`. A shorter result is one side's alone.
SHORTEST_RESULT_OF_BOTH_SIDES = 3
_SUM = re.compile(rf"\b{WORDS.sum}\b", re.IGNORECASE)


def is_header(cells: Sequence[str]) -> bool:
    """Whether a row is a program's header, or has enough known headings and neither games nor results."""
    filled = [cell for cell in cells if cell]
    if len(filled) < _FEWEST_SIGNS_OF_A_HEADER:
        return False
    # A header starts with a number only where the rounds come first.
    if whole_in(filled[0]) is not None and not (whole_in(filled[1]) and has_rising_numbers(filled)):
        return False
    if program_by_headings(cells):
        return True
    roles = {role for role in map(role_of, filled) if role and role is not Role.DETAIL}
    if roles <= _OF_A_ROUNDS_TITLE and not has_rising_numbers(filled):
        return False
    numbers_columns = has_rising_numbers(filled) and not any(map(is_diagonal, filled[1:]))
    if len(roles) + numbers_columns < _FEWEST_SIGNS_OF_A_HEADER or _TELLING_ROLES.isdisjoint(roles):
        return False
    # `R1` is a draw with no. 1 only to US Chess.
    # And `1b` is a game with Black only where no `1a` stands before it.
    of_matches = {
        second
        for first, second in pairwise(filled)
        if first != second and column_number(first) == column_number(second) is not None
    }
    others = [cell for cell in filled if not (role_of(cell) or cell in of_matches)]
    return not any(is_game(cell) or is_result_of_both_sides(cell) for cell in others)


def is_participant_row(cells: Sequence[str]) -> bool:
    """Whether a row has games, and so is a participant's."""
    games = sum(map(is_game, cells))
    starts_with_number = not cells[0] or whole_in(cells[0]) is not None
    return games > 1 or (starts_with_number and bool(games or any(map(is_diagonal, cells[1:]))))


def names_a_sum(text: str) -> bool:
    """Whether the text, in the place of a name, starts a row of sums or averages."""
    return bool(_SUM.search(text))


def has_rising_numbers(cells: Sequence[str]) -> bool:
    """Whether the numbers among the cells are 1, 2 and so on, from either side, as over the rounds."""
    numbers = list(dict.fromkeys(filter(None, map(column_number, cells))))
    return len(numbers) > 1 and list(range(1, len(numbers) + 1)) in (numbers, numbers[::-1])


def is_result_of_both_sides(text: str) -> bool:
    """Whether the text is a game's `1-0` or a match's `2,5:1,5`."""
    return len(text) >= SHORTEST_RESULT_OF_BOTH_SIDES and bool(written_result(text) or match_score(text))
