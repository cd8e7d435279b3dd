"""Reads who the participants of a table are: names, ratings and whatever else it says of them.

Contacts and full dates of birth are not kept.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from tiewise.model.notices import Notice, NoticeKind, caution
from tiewise.model.participant import Columns, Participant
from tiewise.model.source import RatingColumn
from tiewise.model.validation import problem_of
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.table import ParticipantTable
from tiewise.readers.text import year_in
from tiewise.readers.vocabulary.headings import Role, is_an_id, rating_kind
from tiewise.readers.vocabulary.languages import WORDS, has_word
from tiewise.readers.vocabulary.values import CHESS_TITLES, rating_in, sex_in, sexes_in
from tiewise.readers.vocabulary.written_dates import first_day_in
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
# A family name, a given name and a patronymic may each have a column.
_MOST_NAME_COLUMNS = 3
# A shorter cell is neither a date nor a contact, and fewer digits are no telephone number.
_SHORTEST_PRIVATE_TEXT, _FEWEST_DIGITS_OF_A_PHONE = 6, 10


class _NameCell(NamedTuple):
    """The parts of a name's cell. The fields are the groups of a `Program`'s `name_cells`, and two more."""

    name: str
    title: str = ""
    rating: str = ""
    id: str = ""
    sex: str = ""
    born: str = ""


class ParticipantList:
    """The participants of a table, and the columns that describe them.

    `participants` are numbered by their rows, and have no rounds yet.
    """

    def __init__(self, table: ParticipantTable) -> None:
        self.table = table
        self._names = _name_columns(table)
        self._names_have_births = any(has_word(WORDS.birth, table.heading(column)) for column in self._names)
        self._ratings = [column for column in table.columns_of(Role.RATING) if _has_ratings(table, column)]
        self._kept = _kept_columns(table, self._names)
        self._title, self._federation = (
            table.first_column_of(Role.TITLE),
            table.first_column_of(Role.FEDERATION),
        )
        self._sex, self._born = table.first_column_of(Role.SEX), table.first_column_of(Role.BORN)
        self._sexes = sexes_in(table.column(self._sex), "" if self._sex is None else table.heading(self._sex))
        self._age_and_sex = table.first_column_of(Role.AGE_AND_SEX)
        self.participants = [self._participant(number, row) for number, row in enumerate(table.rows, 1)]

    def headings_set_aside(self, also_used: Iterable[int | None]) -> list[str]:
        """The headings of the columns that a ranking neither shows nor depends on."""
        table = self.table
        used = {*self._names, *self._ratings[:1], self._title, self._federation, *also_used}
        return [table.heading(at) or f"#{at + 1}" for at in table.other_columns if at not in used]

    @property
    def heading_of_grades(self) -> str:
        """The heading of the column of titles, if it has other ones than FIDE's."""
        if self._title is None or all(
            each in CHESS_TITLES for each in self.table.column(self._title) if each
        ):
            return ""
        return self.table.heading(self._title)

    def rating_columns(self, numbers: Sequence[int]) -> tuple[RatingColumn, ...]:
        """Every column of ratings, for the regulations to choose from. `numbers` has each row's number."""
        columns = []
        for column in self._ratings:
            ratings = zip(numbers, map(rating_in, self.table.column(column)), strict=True)
            heading = self.table.heading(column)
            columns.append(
                RatingColumn(heading, rating_kind(heading), {n: rating for n, rating in ratings if rating})
            )
        return tuple(columns)

    def unread_ratings(self, participants: Sequence[Participant]) -> list[Notice]:
        """The notice about the cells in the first column of ratings that are no ratings."""
        problems = [
            problem_of(participant, self.table.name_of(column), Message("problem.quote", cell=text))
            for column in self._ratings[:1]
            for participant, text in zip(participants, self.table.column(column), strict=True)
            if rating_in(text) is None
        ]
        if not problems:
            return []
        return [caution(NoticeKind.READING, "notice.unread_ratings", count=len(problems), first=problems[0])]

    def _participant(self, number: int, row: SheetRow) -> Participant:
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
            sex=self._sexes[row.cell(self._sex)] or sex_in(cell.sex or row.cell(self._age_and_sex)[-1:]),
            born=_year_of_birth(row.cell(self._born) or cell.born),
            columns=Columns(columns),
        )

    def _name_cell(self, text: str) -> _NameCell:
        """Split the cell of the name, into which some programs put the title, the rating and more."""
        sex = ""
        if sign := _SEX_SIGN.search(text):
            sex, text = sign[0], " ".join(_SEX_SIGN.sub(" ", text).split())
        for pattern in self.table.program.name_cells:
            if match := re.fullmatch(pattern, text):
                return _NameCell(
                    **{part: value.strip("-") for part, value in match.groupdict("").items()}, sex=sex
                )
        if self._names_have_births and (birth := _BIRTH_AFTER_A_NAME.search(text)):
            return _NameCell(text[: birth.start()], sex=sex, born=birth[1])
        title, _, name = text.partition(" ")
        if title in CHESS_TITLES and name and self._title is None:
            return _NameCell(name, title=title, sex=sex)
        return _NameCell(text, sex=sex)


def _name_columns(table: ParticipantTable) -> list[int]:
    return table.columns_of(Role.NAME)[:_MOST_NAME_COLUMNS] or table.columns_of(Role.TEAM)[:1]


def _has_ratings(table: ParticipantTable, column: int) -> bool:
    return any(map(rating_in, table.column(column)))


def _kept_columns(table: ParticipantTable, names: Sequence[int]) -> Mapping[int, str]:
    """By column, the heading under which a participant keeps its cell."""
    kept = {}
    for column in table.other_columns:
        heading, role = table.heading(column), table.roles.get(column)
        is_unknown = role is None and not table.is_headed_as_a_tiebreak(column)
        is_wanted = role in _KEPT_ROLES or is_unknown
        if heading and is_wanted and column not in names and not _is_private(table, column):
            kept[column] = heading
    return kept


def _is_private(table: ParticipantTable, column: int) -> bool:
    """Whether the column has full dates or contacts, under whatever heading they stand."""
    has_ids = is_an_id(table.heading(column))
    for cell in {cell for cell in table.column(column) if len(cell) >= _SHORTEST_PRIVATE_TEXT}:
        could_be_a_phone = cell.isdigit() and len(cell) >= _FEWEST_DIGITS_OF_A_PHONE and not has_ids
        if could_be_a_phone or _CONTACT.search(cell) or _DATE.search(cell) or first_day_in(cell):
            return True
    return False


def _year_of_birth(text: str) -> int | None:
    """The year in a date. One of two digits is the latest that is not in the future."""
    text = _GROUPED_YEAR.sub(r"\1\2", text)
    if (year := year_in(text)) or not (short := _DATE.search(text)):
        return year
    year = 2000 + int(short[2])
    return year if year <= date.today().year else year - 100
