"""What the lines around a table say: the event's name, number, dates, system and legend."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property

from tiewise.model.editions import edition_on
from tiewise.model.event_kinds import System
from tiewise.model.notices import Notice, NoticeKind, info
from tiewise.model.regulations import Regulations
from tiewise.model.source import Legend
from tiewise.readers.carried import carried_in, footer_text
from tiewise.readers.dates import DateOrder, end_date, start_date
from tiewise.readers.sheets.rows import Row
from tiewise.readers.tables.blocks import Block
from tiewise.readers.tables.legends import legend_of
from tiewise.readers.text import year_in
from tiewise.readers.vocabulary.days import first_day_in
from tiewise.readers.vocabulary.header import is_header
from tiewise.readers.vocabulary.headings import round_named_in
from tiewise.readers.vocabulary.values import has_a_word

_NO_TITLE = re.compile(
    # A site's banner, a file's own settings, and contacts.
    r"chess.results|^sep=|^---|^(?-i:[a-z_]+): |^logged on|^servertime|^last update| : |@|[0-9() -]{11}$|"
    # The name of the view.
    r"cross ?table|ranking|^(final )?(standings|results|pairings)\b|таблица участников|положение после|"
    r"^(итоговая|турнирная) таблица$|tabelle\b|^paarung|^rangliste|^grille|classement",
    re.IGNORECASE,
)
# tiewise's own table starts with its title, or else with this.
_STATE_OF_A_TABLE = re.compile("(Final|Provisional) standings|(Итоговая|Предварительная) таблица")
_DATE_LABEL = re.compile(
    r"[# ]*(?:(?:start(?:ing)?|event|tournament) )?"
    r"(?:dates?|дат[аы](?:\(ы\))?(?: (?:начала|проведения|турнира))?|сроки?(?: проведения)?|начало|"
    r"datum|termin|fecha|data)(?:\s*:\s*|\s+(?=[0-9]|с ))(.*[0-9].*)",
    re.IGNORECASE,
)
_UNTIL = re.compile(r" (?:to|по|bis|-) .*")
_OTHER_DATE = re.compile(
    r"updat|обновл|aktualis|servertime|generated|printed|version|received|rated|as of|\bend|оконч|рожд|"
    r"born|печат|posted|publish|опублик|regulat|положени|памяти|честь|memory|"
    r"состояни|утвержд|приказ|[0-9]:[0-9]{2}:[0-9]",
    re.IGNORECASE,
)
_UPDATED = re.compile(r"([0-9]{2})\.([0-9]{2})\.([0-9]{4}) [0-9]{2}:[0-9]{2}:[0-9]{2}")
_ROUNDS = re.compile(
    r"(?:number of rounds|(?:число|количество) туров)\s*:?\s+([0-9]{1,2})\b|Rd\.[0-9]+/([0-9]{1,2})\b",
    re.IGNORECASE,
)
_SYSTEM = re.compile(r"(?:tournament type|система)\s*:?\s+(.*)", re.IGNORECASE)
_LEGEND = re.compile(r"[# ]*(?:[^\W\d][^\d:]{1,24})([0-9]{1,2}) ?: ?(.+)")
# Lines further from the table than this are a site's menus.
_NEAR = 6
_FIRST_ROWS = 200
_LONGEST_TITLE = 200
# An older date in a title is somebody's birthday or an anniversary.
_EARLIEST = 1989


class Details:
    """`others` are the rows of the block that are no participant's."""

    def __init__(
        self,
        block: Block,
        others: Sequence[Row] = (),
        *,
        shares_sheet: bool = False,
        shares_file: bool = False,
        own_name: str = "",
    ) -> None:
        self.block, self.shares_sheet, self.shares_file = block, shares_sheet, shares_file
        self.own_name = own_name
        aside = {row.line for row in others}
        first = next((row.line for row in block.rows if row.line not in aside), 0)
        self.above = [*block.above, *(row for row in others if row.line < first)]
        self.below = [*(row for row in others if row.line > first), *block.below]
        self.top = [] if block.top is block.above else block.top
        # What stands in the other tables above, such as a page's table of details, if none is a tournament.
        self.earlier = (
            [] if shares_sheet else [row for row in block.sheet.rows[:_FIRST_ROWS] if row.line < first]
        )

    @cached_property
    def lines(self) -> list[str]:
        return [row.text for row in (*self.above, *self.top, *self.earlier, *self.below)]

    @property
    def label(self) -> str:
        """What tells this table from the file's others."""
        if self.shares_file and not self.shares_sheet and self.block.sheet.name:
            return self.block.sheet.name
        return self.name

    @cached_property
    def name(self) -> str:
        if self.regulations and self.above and not self.shares_sheet:
            return "" if _STATE_OF_A_TABLE.match(self.above[0].text) else self.above[0].text
        title = self.own_name or (self._own_heading() if self.shares_sheet else self._title())
        return title or (self.block.sheet.name if self.shares_file else "")

    @property
    def event_id(self) -> str | None:
        matches = (re.search(r"tnr([0-9]{1,9})\b|[?&]tno=([0-9]{1,9})\b", line) for line in self.lines)
        return next((match[1] or match[2] for match in matches if match), None)

    @property
    def updated(self) -> date | None:
        lines = (line for line in self.lines if not line.startswith("Servertime"))
        for match in filter(None, map(_UPDATED.search, lines)):
            with suppress(ValueError):
                return date(int(match[3]), int(match[2]), int(match[1]))
        return None

    @property
    def scheduled_rounds(self) -> int | None:
        return next((int(match[1] or match[2]) for match in map(_ROUNDS.search, self.lines) if match), None)

    @property
    def system(self) -> System | None:
        kind = next((match[1].lower() for match in map(_SYSTEM.fullmatch, self.lines) if match), "")
        if "robin" in kind or "кругов" in kind:
            return "round-robin"
        return "swiss" if "swiss" in kind or "швейцар" in kind else None

    def start_date(self, notices: list[Notice]) -> date | None:
        """A line that says it is the date, or else a full date just above the table."""
        # On a page of several events, the lines below a table belong to the next.
        rows = [*self.above, *self.top, *self.earlier, *([] if self.shares_sheet else self.below)]
        labelled = (match[1] for row in rows if (match := _DATE_LABEL.fullmatch(row.text)))
        order = self.block.program.date_order
        if text := next(labelled, ""):
            day = first_day_in(text) or _UNTIL.sub("", text)[:40]
            # With dots, people write the year last.
            order = order or (DateOrder.DAY_FIRST if "." in day else None)
            return start_date(day, notices, order, first_day_in(text.partition(day)[2]) or "")
        near = (row.text for row in [*self.top[-_NEAR:-1], *self.above[-_NEAR:]])
        lines = [line for line in near if not _OTHER_DATE.search(line) and round_named_in(line) in (None, 1)]
        dated = [(first_day_in(line) or "", line) for line in lines]
        days = [(day, line) for day, line in dated if (year_in(day) or 0) > _EARLIEST]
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
        """The second date of the line that says it is the date."""
        labelled = next((match[1] for match in map(_DATE_LABEL.fullmatch, self.lines) if match), "")
        after_the_start = labelled.partition(first_day_in(labelled) or labelled or " ")[2]
        return end_date(start, first_day_in(after_the_start) or "")

    @cached_property
    def regulations(self) -> Regulations | None:
        return carried_in(self.regulations_text)

    @property
    def regulations_text(self) -> str:
        return footer_text(row.text for row in self.below)

    def legends(self) -> dict[int, Legend]:
        """By the number of the tie-break column."""
        matches = (_LEGEND.fullmatch(row.text) for row in self.below)
        return {int(match[1]): legend_of(match[2]) for match in matches if match}

    def _title(self) -> str:
        rows = [*self.top, *self.above]
        if heading := _main_heading(rows):
            return heading
        pattern = self.block.program.title
        if pattern and (match := re.search(pattern, "\n".join(row.text for row in rows) + "\n")):
            return match["title"]
        titles = [row.text.strip("# ") for row in rows if _could_be_title(row)]
        if len(titles) <= _NEAR:
            return titles[0] if titles else ""
        # So many lines are a site's menu. A program's page has nothing else there.
        return "" if pattern else titles[-1]

    def _own_heading(self) -> str:
        near = [row for row in self.above[-_NEAR:] if _could_be_title(row)]
        headings = [row for row in near if row.is_heading] or near
        return headings[-1].text.strip("# ") if headings else ""


def _main_heading(rows: Sequence[Row]) -> str:
    """The first heading, unless a menu follows it: that one is the site's own."""
    heading, lines_since = "", 0
    for row in rows:
        if row.is_heading and _could_be_title(row) and (not heading or lines_since > _NEAR):
            heading, lines_since = row.text, 0
        elif not row.table:
            lines_since += 1
    return heading


def _could_be_title(row: Row) -> bool:
    text = row.text
    if len(text) > _LONGEST_TITLE or not has_a_word(text) or is_header(row.cells) or len(set(row.cells)) > 4:
        return False
    names_a_round = round_named_in(text) is not None and (not row.is_heading or len(text.split()) < 3)
    is_a_date = _DATE_LABEL.fullmatch(text) or (first_day_in(text) and len(re.findall(r"[^\W\d]", text)) < 12)
    return not (_NO_TITLE.search(text) or is_a_date or (names_a_round and len(text.split()) < 6))
