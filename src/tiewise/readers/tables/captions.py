"""Reads the lines around a table: the event's name, number, dates and system, and the legend."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from tiewise.model.editions import edition_on
from tiewise.model.event_kinds import System
from tiewise.model.evidence import Evidence
from tiewise.model.notices import Notice, NoticeKind, info
from tiewise.model.regulations import Regulations
from tiewise.model.source import Legend
from tiewise.readers.carried import carried_in, footer_text
from tiewise.readers.dates import DateOrder, end_date, start_date
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.blocks import Block
from tiewise.readers.text import year_in
from tiewise.readers.vocabulary.headings import round_named_in
from tiewise.readers.vocabulary.languages import WORDS, has_word, is_word
from tiewise.readers.vocabulary.legends import legend_of
from tiewise.readers.vocabulary.programs import OWN_TABLE_WITHOUT_A_TITLE
from tiewise.readers.vocabulary.rows import is_header
from tiewise.readers.vocabulary.values import has_a_word
from tiewise.readers.vocabulary.written_dates import first_day_in, is_about_another_date

_NO_TITLE = re.compile(
    # A site's banner, a file's own settings, and contacts.
    r"chess.results|^sep=|^---|^(?-i:[a-z_]+): |^logged on|^servertime|^last update| : |@|[0-9() -]{11}$|"
    # The name of the view.
    rf"{WORDS.view}",
    re.IGNORECASE,
)
_DATE_LABEL = re.compile(
    rf"[# ]*(?P<label>{WORDS.start_label}|{WORDS.date_label})(?:\s*:\s*|\s+(?=[0-9]|с ))(?P<dates>.*[0-9].*)",
    re.IGNORECASE,
)
# `Start: 10:00` gives the hour.
_HOUR = re.compile(r"[0-9]{1,2}[:.][0-9]{2}(?![0-9./-])")
_UNTIL = re.compile(rf" (?:{WORDS.until}|-) .*")
_UPDATED = re.compile(r"([0-9]{2})\.([0-9]{2})\.([0-9]{4}) [0-9]{2}:[0-9]{2}:[0-9]{2}")
_ROUNDS = re.compile(
    rf"{WORDS.number_of_rounds}\s*:?\s+([0-9]{{1,2}})\b|Rd\.[0-9]+/([0-9]{{1,2}})\b", re.IGNORECASE
)
# A label of one word needs its colon, or a title that starts with that word would pass for a field.
_SYSTEM_LABEL = re.compile(
    rf"[# ]*(?:{WORDS.system_label}(?:\s*:\s*|\s+)|{WORDS.system_word}\s*:\s*)(.+)", re.IGNORECASE
)
_SYSTEM_WORDS: dict[System, str] = {"round-robin": WORDS.round_robin, "swiss": WORDS.swiss}
# A heading that calls the table final, with the number of rounds if it gives one.
_FINAL_HEADING = (
    rf"(?i)(?<![\w-])(?P<denial>{WORDS.not_before_final} )?{WORDS.final_table}\b"
    rf"(?:\D{{0,20}}\b{WORDS.after}\b\D{{1,16}}(?P<rounds>[0-9]{{1,3}}))?"
)
# `Rank after Round 8`, `Stand nach der 6. Runde`, `Standings at round 5`.
_AFTER_ROUND = (
    rf"(?i)\b{WORDS.after}\b(?: \w{{1,3}}){{0,2}} "
    rf"(?:{WORDS.round}\.? ?([0-9]{{1,2}})\b|([0-9]{{1,2}})(?:\.|{WORDS.ordinal_ending})? ?{WORDS.round})"
)
# `Tie Break1: Buchholz`. In `BH/C1: Buchholz Cut 1` the digit is no column's number.
_LEGEND = re.compile(r"[# ]*(?:[^\W\d][^\d:/]{1,24})([0-9]{1,2}) ?: ?(.+)")
# A Chess-Results address.
_EVENT_ID = re.compile(r"tnr([0-9]{1,9})\b|[?&]tno=([0-9]{1,9})\b")

# Lines further from the table than this are a site's menus.
_NEAR_LINES = 6
_LINES_OF_A_HEADING = 3
# A page's table of details stands within so many rows of its top.
_FIRST_ROWS = 200
# An older date in a title is somebody's birthday or an anniversary.
_EARLIEST_YEAR = 1990
_LONGEST_DATE = 40
# A title is one line in a few cells at most.
_LONGEST_TITLE, _MOST_CELLS_OF_A_TITLE = 200, 4
# A line with a date is a title only if it has more letters than a month's name would.
_FEWEST_LETTERS_OF_A_DATED_TITLE = 12
# A line that names a round is a title only if it says more. A marked heading needs to say less.
_FEWEST_WORDS_BESIDE_A_ROUND, _FEWEST_WORDS_IN_A_HEADING = 6, 3


class SharedWithOthers(Enum):
    """What a tournament shares with others, which decides how far its captions reach."""

    NOTHING = auto()
    FILE = auto()
    SHEET = auto()

    @classmethod
    def of(cls, on_its_sheet: int, in_the_file: int) -> SharedWithOthers:
        """What it shares, from how many tournaments there are on its sheet and in the file."""
        if on_its_sheet > 1:
            return cls.SHEET
        return cls.FILE if in_the_file > 1 else cls.NOTHING


class _DatesField(NamedTuple):
    """The text of a field that gives the event's dates, and how surely those are the event's."""

    text: str
    evidence: Evidence


class Captions:
    """What the lines around one table say of its event.

    `other_rows` are the rows of the block that are no participant's, and count as such lines. `own_name` is
    the event's name where a list of games gives it.
    """

    def __init__(
        self,
        block: Block,
        other_rows: Sequence[SheetRow] = (),
        *,
        shares: SharedWithOthers = SharedWithOthers.NOTHING,
        own_name: str = "",
    ) -> None:
        self.block, self.shares, self.own_name = block, shares, own_name
        aside = {row.line for row in other_rows}
        first = next((row.line for row in block.rows if row.line not in aside), 0)
        self.above = [*block.above, *(row for row in other_rows if row.line < first)]
        self.below = [*(row for row in other_rows if row.line > first), *block.below]
        # The lines at the head of the sheet, where those are not the ones above this table.
        self.top = [] if block.top is block.above else block.top
        # What stands in the other tables above, such as a page's table of details, if none is a tournament.
        self.earlier: list[SheetRow] = []
        if not self._shares_sheet:
            self.earlier = [row for row in block.sheet.rows[:_FIRST_ROWS] if row.line < first]

    @property
    def _shares_sheet(self) -> bool:
        return self.shares is SharedWithOthers.SHEET

    @cached_property
    def lines(self) -> list[str]:
        return [row.text for row in (*self.above, *self.top, *self.earlier, *self.below)]

    @property
    def label(self) -> str:
        """What tells this table from the file's others."""
        if self.shares is SharedWithOthers.FILE and self.block.sheet.name:
            return self.block.sheet.name
        return self.name

    @cached_property
    def name(self) -> str:
        """The event's name, or an empty text."""
        if self.regulations and self.above and not self._shares_sheet:
            return "" if re.match(OWN_TABLE_WITHOUT_A_TITLE, self.above[0].text) else self.above[0].text
        title = self.own_name or (self._own_heading() if self._shares_sheet else self._title())
        title = self._without_banner(title)
        return title or ("" if self.shares is SharedWithOthers.NOTHING else self.block.sheet.name)

    @property
    def event_id(self) -> str | None:
        """The event's number on Chess-Results."""
        matches = map(_EVENT_ID.search, self.lines)
        return next((match[1] or match[2] for match in matches if match), None)

    @property
    def updated(self) -> date | None:
        """The day on which the page was last updated."""
        lines = (line for line in self.lines if not line.startswith("Servertime"))
        for match in filter(None, map(_UPDATED.search, lines)):
            with suppress(ValueError):
                return date(int(match[3]), int(match[2]), int(match[1]))
        return None

    @property
    def scheduled_rounds(self) -> int | None:
        return next((int(match[1] or match[2]) for match in map(_ROUNDS.search, self.lines) if match), None)

    @property
    def after_round(self) -> int | None:
        """The round after which the table stands, by the line just above it. A site's menu names others."""
        matches = (re.search(_AFTER_ROUND, row.text) for row in reversed(self.above[-_LINES_OF_A_HEADING:]))
        return next((int(match[1] or match[2]) or None for match in matches if match), None)

    def is_headed_final(self, rounds: int | None) -> bool:
        """Whether a line above the table calls it final. A site's menu may name a later round's table so.

        `rounds` are those that the table has, if that is known.
        """
        headings = filter(None, (re.search(_FINAL_HEADING, row.text) for row in self.above))
        counts = [each["rounds"] for each in headings if not each["denial"]]
        return any(not count or rounds in (None, int(count)) for count in counts)

    @property
    def system(self) -> System | None:
        """The system that a labelled field states. A word in a title, as in "Swiss Open", states none."""
        fields = (field for row in (*self._rows_before, *self._rows_after) for field in _fields_in(row))
        for match in filter(None, map(_SYSTEM_LABEL.fullmatch, fields)):
            named = [system for system, words in _SYSTEM_WORDS.items() if has_word(words, match[1])]
            if len(named) == 1:
                return named[0]
        return None

    def start_date(self, notices: list[Notice]) -> date | None:
        """The first day: from a field that says it is the date, or else a full date just above the table."""
        if self._dates_field is None:
            return self._date_above(notices)
        text = self._dates_field.text
        day = first_day_in(text) or _UNTIL.sub("", text)[:_LONGEST_DATE]
        # With dots, people write the year last.
        order = self.block.program.date_order or (DateOrder.DAY_FIRST if "." in day else None)
        return start_date(day, notices, order, first_day_in(text.partition(day)[2]) or "")

    @property
    def start_date_evidence(self) -> Evidence:
        """What speaks for the start date, if there is one. Only a field of dates states it."""
        return self._dates_field.evidence if self._dates_field else Evidence.GUESSED

    @property
    def _rows_before(self) -> list[SheetRow]:
        return [*self.above, *self.top, *self.earlier]

    @property
    def _rows_after(self) -> list[SheetRow]:
        # On a page of several events, the lines below a table belong to the next.
        return [] if self._shares_sheet else self.below

    @cached_property
    def _dates_field(self) -> _DatesField | None:
        """The first field of the event's dates: one with a label, or the program's own line for them."""
        own_line = self.block.program.dates
        for row in self._rows_before:
            if match := _dates_label_in(row):
                return _DatesField(match["dates"], Evidence.STATED)
            if own_line and re.fullmatch(own_line, row.text):
                return _DatesField(row.text, Evidence.STATED)
        for match in filter(None, map(_dates_label_in, self._rows_after)):
            may_be_of_signing = is_word(WORDS.date_label, match["label"])
            return _DatesField(match["dates"], Evidence.GUESSED if may_be_of_signing else Evidence.STATED)
        return None

    def _date_above(self, notices: list[Notice]) -> date | None:
        """The nearest full date above the table or in its title, unless another means another edition."""
        order = self.block.program.date_order
        near = (row.text for row in [*self.top[-_NEAR_LINES:-1], *self.above[-_NEAR_LINES:]])
        lines = [
            line for line in near if not is_about_another_date(line) and round_named_in(line) in (None, 1)
        ]
        dated = [(first_day_in(line) or "", line) for line in lines]
        days = [(day, line) for day, line in dated if (year_in(day) or 0) >= _EARLIEST_YEAR]
        if not days:
            return None
        day, line = days[-1]
        found = start_date(day, notices, order, first_day_in(line.partition(day)[2]) or "")
        others = (start_date(other, [], order) for other, _ in days[:-1])
        if found and any(other and edition_on(other) != edition_on(found) for other in others):
            notices.append(info(NoticeKind.READING, "notice.several_dates", dates=[day for day, _ in days]))
            return None
        return found

    def end_date(self, start: date | None) -> date | None:
        """The last day: the second date of the line that says it is the date."""
        labelled = self._dates_field.text if self._dates_field else ""
        after_the_start = labelled.partition(first_day_in(labelled) or labelled or " ")[2]
        return end_date(start, first_day_in(after_the_start) or "")

    @cached_property
    def regulations(self) -> Regulations | None:
        """The regulations in the footer, which only a table that tiewise wrote has."""
        return carried_in(self.regulations_text)

    @property
    def regulations_text(self) -> str:
        return footer_text(row.text for row in self.below)

    def legends(self) -> dict[int, Legend]:
        """What the lines below the table say of each tie-break column, by its number."""
        matches = (_LEGEND.fullmatch(row.text) for row in self.below)
        return {int(match[1]): legend_of(match[2]) for match in matches if match}

    @cached_property
    def described(self) -> dict[str, str]:
        """By heading, what a program's own legend says of each criterion, in the order in which they rank."""
        pattern = self.block.program.legend_line
        matches = (re.fullmatch(pattern, row.text) for row in self.below) if pattern else ()
        return {match["heading"]: match["text"] for match in matches if match}

    def _title(self) -> str:
        """The title of the only tournament on a sheet."""
        rows = [*self.top, *self.above]
        banner = self.block.program.banner
        if banner and self.above and re.search(banner, self.above[-1].text):
            return self.above[-1].text
        if heading := _main_heading(rows) or self._title_by_program(rows):
            return heading
        pattern = self.block.program.title
        titles = [row.text.strip("# ") for row in rows if _could_be_title(row)]
        if len(titles) <= _NEAR_LINES:
            return titles[0] if titles else ""
        # So many lines are a site's menu. A program's page has nothing else there.
        return "" if pattern else titles[-1]

    def _own_heading(self) -> str:
        """The nearest title above one of a sheet's several tournaments."""
        near = [row for row in self.above[-_NEAR_LINES:] if _could_be_title(row)]
        headings = [row for row in near if row.is_title] or near
        return headings[-1].text.strip("# ") if headings else ""

    def _without_banner(self, title: str) -> str:
        banner = self.block.program.banner
        return re.sub(banner, "", title) if banner else title

    def _title_by_program(self, rows: Sequence[SheetRow]) -> str:
        pattern = self.block.program.title
        match = re.search(pattern, "\n".join(row.text for row in rows) + "\n") if pattern else None
        return match["title"] if match else ""


def _fields_in(row: SheetRow) -> Iterator[str]:
    """The texts that may be a label with its value: each pair of cells, and the whole row.

    A table of details may have two fields in a row, as Sevilla's does.
    """
    if row.has_several_cells:
        cells = row.cells if row.cells[0] else row.cells[row.cells.index(row.first) :]
        for label, value in zip(cells[::2], cells[1::2], strict=False):
            yield f"{label.rstrip(': ')}: {value}"
    yield row.text


def _dates_label_in(row: SheetRow) -> re.Match[str] | None:
    """The row's field of dates. Beside another field it must have a full date, and no other is spoken of."""
    match = _DATE_LABEL.fullmatch(row.text)
    if match is None and not is_about_another_date(row.text):
        matches = filter(None, map(_DATE_LABEL.fullmatch, _fields_in(row)))
        match = next((each for each in matches if first_day_in(each["dates"])), None)
    if match and _HOUR.match(match["dates"]) and not first_day_in(match["dates"]):
        return None
    return match


def _main_heading(rows: Sequence[SheetRow]) -> str:
    """The first heading, unless a menu follows it: that one is the site's own."""
    heading, lines_since = "", 0
    for row in rows:
        if row.is_title and _could_be_title(row) and (not heading or lines_since > _NEAR_LINES):
            heading, lines_since = row.text, 0
        elif not row.table_number:
            lines_since += 1
    return heading


def _could_be_title(row: SheetRow) -> bool:
    text = row.text
    if len(text) > _LONGEST_TITLE or len(set(row.cells)) > _MOST_CELLS_OF_A_TITLE:
        return False
    if not has_a_word(text) or is_header(row.cells):
        return False
    if _SYSTEM_LABEL.fullmatch(text) and ":" in text:
        return False
    return not (_NO_TITLE.search(text) or _is_only_a_date(text) or _is_only_a_round(row))


def _is_only_a_date(text: str) -> bool:
    if _DATE_LABEL.fullmatch(text):
        return True
    return bool(first_day_in(text)) and len(re.findall(r"[^\W\d]", text)) < _FEWEST_LETTERS_OF_A_DATED_TITLE


def _is_only_a_round(row: SheetRow) -> bool:
    fewest_words = _FEWEST_WORDS_IN_A_HEADING if row.is_title else _FEWEST_WORDS_BESIDE_A_ROUND
    return round_named_in(row.text) is not None and len(row.text.split()) < fewest_words
