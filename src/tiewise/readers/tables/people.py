"""Who the participants of a table are: names, ratings and whatever else it says of them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.model.participant import Columns, Participant
from tiewise.model.source import RatingColumn
from tiewise.model.validation import problem_of
from tiewise.readers.sheets.rows import Row
from tiewise.readers.tables.layout import Layout
from tiewise.readers.text import year_in
from tiewise.readers.vocabulary.days import first_day_in
from tiewise.readers.vocabulary.headings import Role, names_a_tiebreak, rating_kind
from tiewise.readers.vocabulary.values import CHESS_TITLES, rating_in, sex_in
from tiewise.wording import Message

_SEX_SIGN = re.compile("[♂♀]")
_CONTACT = re.compile(r"@|://|\bt\.me\b|\+[0-9]{9}|[0-9]{2}[ .()-]+[0-9]{2,4}[ .-][0-9]{2}")
_DATE = re.compile(r"\b[0-9]{1,2}([./-])(?:[0-9]{1,2}|[^\W\d]{3})\1(?:[0-9]{2})?([0-9]{2})\b")
# A spreadsheet may format a year as it does any large number.
_GROUPED_YEAR = re.compile(r"^([12])[ ,.]([0-9]{3})$")
_BIRTH_AFTER_A_NAME = re.compile(
    r"[ ,(]+((?:[0-9]{1,2}\.){2}[0-9]{2,4}|(?:19|20)[0-9]{2})(?: ?г\.? ?р?\.?)?\)?$"
)
_KEPT_ROLES = (
    Role.RATING,
    Role.DETAIL,
    Role.SECTION,
    Role.AGE_AND_SEX,
    Role.TITLE,
    Role.FEDERATION,
    Role.SEX,
)


class _NameCell(NamedTuple):
    name: str
    title: str = ""
    rating: str = ""
    id: str = ""
    sex: str = ""
    born: str = ""


class People:
    """`participants` are numbered by their rows, and have no rounds yet."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._names = _name_columns(layout)
        self._names_have_births = any("рожд" in layout.heading(column).lower() for column in self._names)
        self._ratings = [column for column in layout.columns_of(Role.RATING) if _has_ratings(layout, column)]
        self._kept = _kept_columns(layout, self._names)
        self._title, self._federation = layout.first(Role.TITLE), layout.first(Role.FEDERATION)
        self._sex, self._born = layout.first(Role.SEX), layout.first(Role.BORN)
        self._age_and_sex = layout.first(Role.AGE_AND_SEX)
        self.participants = [self._participant(number, row) for number, row in enumerate(layout.rows, 1)]

    @property
    def used_columns(self) -> set[int]:
        """Those that a ranking shows or depends on."""
        shown = (self._title, self._federation)
        return {*self._names, *self._ratings[:1], *(column for column in shown if column is not None)}

    def rating_columns(self, numbers: Sequence[int]) -> tuple[RatingColumn, ...]:
        columns = []
        for column in self._ratings:
            ratings = zip(numbers, map(rating_in, self.layout.column(column)), strict=True)
            heading = self.layout.heading(column)
            columns.append(
                RatingColumn(heading, rating_kind(heading), {n: rating for n, rating in ratings if rating})
            )
        return tuple(columns)

    def unread_ratings(self, participants: Sequence[Participant]) -> list[Notice]:
        problems = [
            problem_of(participant, self.layout.name_of(column), Message("problem.quote", cell=text))
            for column in self._ratings[:1]
            for participant, text in zip(participants, self.layout.column(column), strict=True)
            if rating_in(text) is None
        ]
        if not problems:
            return []
        return [caution(NoticeKind.READING, "notice.unread_ratings", count=len(problems), first=problems[0])]

    def _participant(self, number: int, row: Row) -> Participant:
        cell = self._name_cell(" ".join(filter(None, map(row.cell, self._names))))
        columns = {heading: row.cell(column) for column, heading in self._kept.items() if row.cell(column)}
        if cell.id:
            columns["ID"] = cell.id
        rating = row.cell(self._ratings[0]) if self._ratings else cell.rating
        return Participant(
            number,
            cell.name,
            rating=rating_in(rating) or None,
            title=row.cell(self._title) or cell.title,
            federation=row.cell(self._federation),
            line=row.line,
            sex=sex_in(row.cell(self._sex) or cell.sex or row.cell(self._age_and_sex)[-1:]),
            born=_year_of_birth(row.cell(self._born) or cell.born),
            columns=Columns(columns),
        )

    def _name_cell(self, text: str) -> _NameCell:
        """Some programs put the title, the rating and more into the cell of the name."""
        sex = ""
        if sign := _SEX_SIGN.search(text):
            sex, text = sign[0], " ".join(_SEX_SIGN.sub(" ", text).split())
        for pattern in self.layout.program.name_cells:
            if match := re.fullmatch(pattern, text):
                return _NameCell(
                    **{part: value.strip("-") for part, value in match.groupdict("").items()}, sex=sex
                )
        if self._names_have_births and (birth := _BIRTH_AFTER_A_NAME.search(text)):
            return _NameCell(text[: birth.start()], born=birth[1])
        title, _, name = text.partition(" ")
        if title in CHESS_TITLES and name and self._title is None:
            return _NameCell(name, title=title, sex=sex)
        return _NameCell(text, sex=sex)


def _name_columns(layout: Layout) -> list[int]:
    """A family name, a given name and a patronymic may each have a column."""
    return layout.columns_of(Role.NAME)[:3] or layout.columns_of(Role.TEAM)[:1]


def _has_ratings(layout: Layout, column: int) -> bool:
    return any(map(rating_in, layout.column(column)))


def _kept_columns(layout: Layout, names: Sequence[int]) -> Mapping[int, str]:
    """By column, the heading under which a participant keeps its cell."""
    kept = {}
    for column in layout.other_columns:
        heading, role = layout.heading(column), layout.roles.get(column)
        is_unknown = role is None and not names_a_tiebreak(heading) and not layout.program.legend(heading)
        is_wanted = role in _KEPT_ROLES or is_unknown
        if heading and is_wanted and column not in names and not _is_private(layout, column):
            kept[column] = heading
    return kept


def _is_private(layout: Layout, column: int) -> bool:
    """Full dates and contacts are not kept, under whatever heading they stand."""
    is_an_id = re.search(r"id\b|код|fide|uscf", layout.heading(column), re.IGNORECASE)
    for cell in {cell for cell in layout.column(column) if len(cell) > 5}:
        could_be_a_phone = cell.isdigit() and len(cell) > 9 and not is_an_id
        if could_be_a_phone or _CONTACT.search(cell) or _DATE.search(cell) or first_day_in(cell):
            return True
    return False


def _year_of_birth(text: str) -> int | None:
    text = _GROUPED_YEAR.sub(r"\1\2", text)
    if (year := year_in(text)) or not (short := _DATE.search(text)):
        return year
    year = 2000 + int(short[2])
    return year if year <= date.today().year else year - 100
