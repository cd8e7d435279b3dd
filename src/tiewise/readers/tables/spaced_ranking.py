"""Puts the words of a ranking that has only single spaces back under their headings.

A name, a club or a heading may have any number of words. So the numbers before the name are counted from the
left, the points and the tie-breaks from the right, and what lies between is told by its form. A row that
could be cut in two ways is refused, since a shifted row would have other points.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise, takewhile

from tiewise.model.errors import TiewiseError, refusal
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.blocks import Block
from tiewise.readers.vocabulary.headings import Role, names_a_tiebreak, role_of
from tiewise.readers.vocabulary.languages import WORDS, has_word, is_word
from tiewise.readers.vocabulary.programs import Program
from tiewise.readers.vocabulary.values import (
    TITLES,
    is_blank,
    is_federation,
    joined_values,
    place_in,
    sex_in,
    value_in,
)

_ROMAN = re.compile(r"[IVX]{1,4}(-[IVX]{1,4})?")
_RATING = re.compile(r"0|[0-9]{3,4}\*?")
_BIRTH = re.compile(r"(19[2-9]|20[0-3])[0-9]|[0-9]{1,2}[./][0-9]{1,2}[./][0-9]{2,4}")
# A number that is higher is a rating or a year, and no score.
_HIGHEST_SCORE = 300
# With more words, a name has probably run on into a club.
_MOST_WORDS_OF_A_NAME = 3


class _Detail(Enum):
    """The form of a column between the name and the points."""

    FEDERATION = auto()
    SEX = auto()
    TITLE = auto()
    RATING = auto()
    BORN = auto()
    TEXT = auto()  # any number of words
    NUMBER = auto()  # such as a class or a count of wins, and so any column that is not understood


_BY_ROLE: dict[Role | None, _Detail] = {
    Role.FEDERATION: _Detail.FEDERATION,
    Role.SEX: _Detail.SEX,
    Role.TITLE: _Detail.TITLE,
    Role.RATING: _Detail.RATING,
    Role.BORN: _Detail.BORN,
    Role.TEAM: _Detail.TEXT,
}
_FORMS: dict[_Detail, Callable[[str], object]] = {
    _Detail.FEDERATION: is_federation,
    _Detail.SEX: sex_in,
    _Detail.TITLE: TITLES.__contains__,
    _Detail.RATING: _RATING.fullmatch,
    _Detail.BORN: _BIRTH.fullmatch,
    _Detail.NUMBER: re.compile(r"[0-9]{1,2}(-?[^\W\d])?").fullmatch,
}


def under_headings(block: Block) -> Block:
    """The block with one cell for each heading. One whose cells were not cut at spaces is left as it is."""
    if block.header is None or not all(row.was_cut_at_spaces for row in block.rows):
        return block
    headings = _joined_headings(block.headings)
    roles = list(map(block.program.role, headings))
    name = next((at for at, role in enumerate(roles) if role in (Role.NAME, Role.TEAM)), None)
    scores = [
        at for wanted in (Role.POINTS, Role.TIEBREAK) for at, role in enumerate(roles) if role is wanted
    ]
    if name is None or not scores or scores[0] < name:
        return block
    header = _Header(headings, block.program, name, scores[0])
    rows = [header.cut(row) for row in block.rows]
    header.refuse_shifted([row for row in rows if row.has_several_cells])
    return replace(block, header=block.header._replace(cells=headings), rows=rows)


def _joined_headings(words: Sequence[str]) -> list[str]:
    headings: list[str] = []
    for before, word in pairwise(["", *words]):
        if before and (is_word(WORDS.opens_a_heading, before) or is_word(WORDS.ends_a_heading, word)):
            headings[-1] += f" {word}"
        elif not (before and role_of(word) is role_of(before) is Role.NAME):
            headings.append(word)
    return headings


class _Header:
    """Cuts rows by one header. `name` and `points` are the positions of those headings."""

    def __init__(self, headings: Sequence[str], program: Program, name: int, points: int) -> None:
        self.headings, self.program, self.name, self.points = headings, program, name, points
        self.roles = list(map(program.role, headings))
        self.details = {
            at: _BY_ROLE.get(self.roles[at])
            or (_Detail.TEXT if has_word(WORDS.free_text, headings[at]) else _Detail.NUMBER)
            for at in range(name + 1, points)
        }

    def cut(self, row: SheetRow) -> SheetRow:
        """The row with a cell for each heading. A line that is no row, such as a footer, has one cell."""
        # An initial before a number, as in `Lee D 5`, was taken for a crosstable's cell.
        words = " ".join(row.cells).split()
        cells = self._cells(words) or self._cells(joined_values(words))
        if cells:
            return row._replace(cells=cells, was_cut_at_spaces=False)
        if _is_a_counter(row.cells[0]) or all(map(_is_a_value, row.cells[-2:])):
            raise _refusal(row)
        return row._replace(cells=[row.text], was_cut_at_spaces=False)

    def refuse_shifted(self, rows: Sequence[SheetRow]) -> None:
        """Refuse the table where the number that was taken for the points could be the cell before them."""
        last = self.points - 1
        is_understood = all(map(self._is_understood, self.headings[self.points :]))
        numeric = [
            at for at, form in self.details.items() if form in (_Detail.NUMBER, _Detail.RATING, _Detail.BORN)
        ]
        # A heading of two words that were counted as two columns shifts every row alike.
        if rows and not is_understood and any(not any(row.cell(at) for row in rows) for at in numeric):
            raise refusal("error.spaced_headings", headings=" ".join(self.headings[self.points :]))
        if last in numeric and not self._may_be_blank(last, rows):
            for row in rows:
                if not row.cell(last) and _FORMS[self.details[last]](row.cell(self.points)):
                    raise _refusal(row)
        has_every_number = all(row.cell(at) for row in rows for at in numeric)
        if not (is_understood and has_every_number and self.details.get(last) is not _Detail.TEXT):
            self._refuse_rising_points(rows)

    def _may_be_blank(self, column: int, rows: Sequence[SheetRow]) -> bool:
        """Whether a blank there is the table's habit: in every row, or for the unrated, who get no 0."""
        cells = [row.cell(column) for row in rows]
        is_for_the_unrated = (
            self.details[column] is _Detail.RATING and "0" not in cells and cells.count("") > 1
        )
        return is_for_the_unrated or not any(cells)

    def _refuse_rising_points(self, rows: Sequence[SheetRow]) -> None:
        """Where the cut is in doubt, points that rise show a wrong cut, and no fault of the ranking's."""
        for above, row in pairwise(rows):
            rises = (value_in(row.cell(self.points)) or 0) > (value_in(above.cell(self.points)) or 0)
            if rises and place_in(row.cells[0]) != 1:
                raise _refusal(row)

    def _is_understood(self, heading: str) -> bool:
        return bool(self.program.role(heading) or self.program.legend(heading) or names_a_tiebreak(heading))

    def _cells(self, all_words: Sequence[str]) -> list[str] | None:
        """One row's cells, or None if its words do not fit the headings."""
        count = len(self.headings) - self.points
        words, values = list(all_words[:-count]), all_words[-count:]
        score = value_in(values[0])
        if not words or score is None or score > _HIGHEST_SCORE or not all(map(_is_a_value, values)):
            return None
        cells = [""] * self.points
        self._take_counters(words, cells)
        self._take_details(words, cells)
        # A number that is left over belongs to no heading. Only a team or a club has one in its name.
        may_have_numbers = self.roles[self.name] is Role.TEAM or _Detail.TEXT in self.details.values()
        if not words or (not may_have_numbers and any(word[0].isdigit() for word in words[1:])):
            return None
        cells[self.name] = " ".join(words)
        return [*cells, *values]

    def _take_counters(self, words: list[str], cells: list[str]) -> None:
        """Move the place, the start number and the title from the start of `words` into their cells."""
        counters = [at for at in range(self.name) if self.roles[at] is not Role.TITLE]
        numbers = list(takewhile(_is_a_counter, words[: min(len(counters), len(words) - 1)]))
        del words[: len(numbers)]
        # A shared place is left blank, so the numbers that are there are the later ones.
        for at, number in zip(reversed(counters), reversed(numbers), strict=False):
            cells[at] = number
        if Role.TITLE in self.roles[: self.name] and words[0] in TITLES and words[1:]:
            cells[self.roles.index(Role.TITLE)] = words.pop(0)

    def _take_details(self, words: list[str], cells: list[str]) -> None:
        """Move the details from `words` to their cells. A club that nothing parts from the name stays."""
        left = dict(self.details)
        forms = list(left.values())
        # A year is taken first, lest it pass for the rating of an unrated child.
        for at in [at for at, form in left.items() if form is _Detail.BORN]:
            years = [index for index, word in enumerate(words) if index and _BIRTH.fullmatch(word)]
            is_after_rating = _Detail.RATING in forms[: forms.index(_Detail.BORN)]
            cells[at] = words.pop(years[-1 if is_after_rating else 0]) if years else ""
            del left[at]
        for at in reversed(list(left)):
            if left[at] is _Detail.TEXT:
                break
            if _FORMS[left.pop(at)](words[-1]) and words[1:]:
                cells[at] = words.pop()
        texts = [at for at, form in left.items() if form is _Detail.TEXT]
        before_text = [at for at in left if at < texts[0]] if texts else []
        end = _end_of_name(words, [left[at] for at in before_text])
        if end is None:
            return
        rest = words[end:]
        del words[end:]
        for at in before_text:
            if rest and _FORMS[left[at]](rest[0]):
                cells[at] = rest.pop(0)
        if texts == [max(left)]:
            cells[texts[0]] = " ".join(rest)


def _end_of_name(words: Sequence[str], details: Sequence[_Detail]) -> int | None:
    """The position of the first word after the name that is one of the details."""
    for at, word in enumerate(words[1:], 1):
        # Further on, a number may be a part of a club's name.
        possible = details if at <= _MOST_WORDS_OF_A_NAME else {_Detail.FEDERATION}.intersection(details)
        if any(_FORMS[detail](word) for detail in possible):
            return at
    return None


def _refusal(row: SheetRow) -> TiewiseError:
    return refusal("error.spaced_ranking", line=row.line)


def _is_a_counter(word: str) -> bool:
    return word == "=" or bool(_ROMAN.fullmatch(word)) or (word[0].isdigit() and place_in(word) is not None)


def _is_a_value(word: str) -> bool:
    return is_blank(word) or value_in(word.lstrip("+")) is not None or bool(_ROMAN.fullmatch(word))
