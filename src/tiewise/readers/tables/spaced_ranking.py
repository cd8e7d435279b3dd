"""Puts the words of a ranking that has only single spaces back under their headings.

A name or a club may have any number of words. So the numbers before the name are counted from the left, the
points and the tie-breaks from the right, and what lies between is told by its form.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from tiewise.model.errors import refusal
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.blocks import Block
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.readers.vocabulary.values import (
    TITLES,
    has_a_word,
    is_blank,
    is_federation,
    place_in,
    rating_in,
    sex_in,
    value_in,
    whole_in,
)

# The later words of a heading such as `Tie Break 1` or `Buchholz Cut 1`.
_REST_OF_A_HEADING = re.compile(r"break[0-9]*|[0-9]|cut-?[0-9]?|\(.*\)|усеч\S*", re.IGNORECASE)
_NAME_ROLES = (Role.NAME, Role.TEAM)
# A number that is higher is a rating or a year, and no score.
_HIGHEST_SCORE = 300
_FORMS: dict[Role | None, Callable[[str], object]] = {
    Role.FEDERATION: is_federation,
    Role.SEX: sex_in,
    Role.RATING: lambda word: word[0].isdigit() and rating_in(word) is not None,
    Role.BORN: lambda word: word[0].isdigit() and len(word) >= len("2015"),
}


def under_headings(block: Block) -> Block:
    """The block with one cell for each heading. One whose cells were not cut at spaces is left as it is."""
    if block.header is None or not all(row.was_cut_at_spaces for row in block.rows):
        return block
    headings = _joined_headings(block.headings)
    roles = list(map(block.program.role, headings))
    name = next((at for at, role in enumerate(roles) if role in _NAME_ROLES), None)
    scores = [at for at, role in enumerate(roles) if role is Role.POINTS]
    scores += [at for at, role in enumerate(roles) if role is Role.TIEBREAK]
    if name is None or not scores or scores[0] < name:
        return block
    rows = [_row(row, roles, name, scores[0]) for row in block.rows]
    # Where a row lacks a value, its last words are those of other columns.
    numbers_at_the_end = {len(list(takewhile(_is_a_value, reversed(row.cells)))) for row in block.rows}
    points = [value_in(row.cell(scores[0])) or 0 for row in rows]
    if len(numbers_at_the_end) > 1 and points != sorted(points, reverse=True):
        line = next(
            row.line for row, own, above in zip(rows[1:], points[1:], points, strict=False) if own > above
        )
        raise refusal("error.spaced_ranking", line=line)
    return replace(block, header=block.header._replace(cells=headings), rows=rows)


def _joined_headings(words: Sequence[str]) -> list[str]:
    headings: list[str] = []
    for word in words:
        is_second_name = bool(headings) and role_of(word) is role_of(headings[-1]) is Role.NAME
        if headings and _REST_OF_A_HEADING.fullmatch(word):
            headings[-1] += f" {word}"
        elif not is_second_name:
            headings.append(word)
    return headings


def _is_a_value(word: str) -> bool:
    return is_blank(word) or value_in(word.lstrip("+")) is not None


def _row(row: SheetRow, roles: Sequence[Role | None], name: int, points: int) -> SheetRow:
    """One row's cells. `name` and `points` are the positions of those headings."""
    count = len(roles) - points
    words, values = row.cells[:-count], row.cells[-count:]
    score = value_in(values[0])
    if not words or score is None or score > _HIGHEST_SCORE or not all(map(_is_a_value, values)):
        raise refusal("error.spaced_ranking", line=row.line)
    counters = [at for at in range(name) if roles[at] is not Role.TITLE]
    numbers = list(takewhile(_is_a_counter, words[: min(len(counters), len(words) - 1)]))
    cells = [""] * points
    # A shared place is left blank, so the numbers that are there are the later ones.
    for at, number in zip(reversed(counters), reversed(numbers), strict=False):
        cells[at] = number
    words = words[len(numbers) :]
    if Role.TITLE in roles[:name] and words[0] in TITLES and words[1:]:
        cells[roles.index(Role.TITLE)] = words.pop(0)
    details = roles[name + 1 : points]
    own = [words[0], *takewhile(lambda word: _continues_a_name(word, details), words[1:])]
    cells[name:] = [" ".join(own), *_details(words[len(own) :], details)]
    return row._replace(cells=[*cells, *values], was_cut_at_spaces=False)


def _is_a_counter(word: str) -> bool:
    return word == "=" or (word[0].isdigit() and place_in(word) is not None)


def _continues_a_name(word: str, details: Sequence[Role | None]) -> bool:
    """Whether a word is a part of the name, and not the first of the `details` that follow it."""
    if not details:
        return True
    is_a_detail = any(role in details and _FORMS[role](word) for role in (Role.FEDERATION, Role.SEX))
    return has_a_word(word) and not word[0].isdigit() and not is_a_detail


def _details(words: Sequence[str], roles: Sequence[Role | None]) -> list[str]:
    """The cells between the name and the points. Those that cannot be told apart are left empty."""
    cells, left = [""] * len(roles), list(words)
    for at, role in enumerate(roles):
        found = next((word for word in left if _FORMS[role](word)), None) if role in _FORMS else None
        if found:
            cells[at] = found
            left.remove(found)
    others = [at for at, role in enumerate(roles) if role not in _FORMS]
    if len(others) == 1:
        cells[others[0]] = " ".join(left)
    elif len(others) == len(left) and all(whole_in(word) is not None for word in left):
        for at, word in zip(others, left, strict=True):
            cells[at] = word
    return cells
