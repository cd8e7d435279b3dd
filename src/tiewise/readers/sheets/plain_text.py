"""Cuts text into rows of cells: at a separator, as Markdown, or where it has nothing but spaces."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.readers.sheets.copied_page import copied_sheet
from tiewise.readers.sheets.game_lines import games_in_lines
from tiewise.readers.sheets.sheet import Sheet, SheetRow, filled_rows
from tiewise.readers.vocabulary.headings import Role, column_number, role_of
from tiewise.readers.vocabulary.languages import WORDS
from tiewise.readers.vocabulary.notations import is_diagonal
from tiewise.readers.vocabulary.programs import NOTATIONS, PROGRAMS, program_by_signs
from tiewise.readers.vocabulary.round_cells import is_game
from tiewise.readers.vocabulary.rows import is_header, is_participant_row
from tiewise.readers.vocabulary.values import value_in, whole_in

_SEPARATORS = "\t;,|"
_NAME_ROLES = frozenset({Role.NAME, Role.TEAM, Role.WHITE})
# Enough of a text to find its separator.
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 200, 2000
# A separator that cuts out a header of so many cells is the right one.
_FEWEST_HEADINGS = 3
# Otherwise it must cut out some known cells, and a fair share of those that spaces would. Spaces also find
# the cells of a table that has separators, and words inside them.
_FEWEST_KNOWN_CELLS, _LEAST_SHARE_BESIDE_SPACES = 2, Fraction(1, 2)
# More separators than this after a line break in a cell are another row.
_MOST_SEPARATORS_IN_A_CELL = 2
# For a first check of a text's size: a row may be copied as several lines, and a cell padded with spaces.
_LINES_OF_A_ROW, _SPACES_OF_A_CELL = 4, 8
_EMPTY_END = re.compile(r"(?<![;,\t ])[;,\t ]{50,}+$", re.MULTILINE)
_RULER = re.compile(r"^(?=.*(?:---|===|:-|-:))[ |:+=_-]++$", re.MULTILINE)

_MARKDOWN_RULER = re.compile(r"^[ |]*+:?-++:? *+\|[ |:-]*+$", re.MULTILINE)
_MARKDOWN_BORDER = re.compile(r"(?<!\\)\|")
_MARKDOWN_LINK = re.compile(r"\[([^][]*+)\]\([^()]*+\)")
_MARKDOWN_EMPHASIS = re.compile(r"(\*{1,3}|__?|`)([^*_`]++)\1")
_MARKDOWN_HEADING = re.compile(r"#{1,6} ")

# Some headings and games have a space inside: `Rd 1`, `+ 21N`, `W  39`.
_SPACED_HEADINGS = "|".join(filter(None, (program.spaced_headings for program in PROGRAMS)))
_SPACED_GAMES = "|".join(dict.fromkeys(filter(None, (notation.spaced for notation in NOTATIONS))))
_WORD = re.compile(
    rf"(?i:[0-9]{{1,2}} {WORDS.round}\b(?! [0-9]\b(?! {WORDS.round}))|(?:{WORDS.round}|r) [0-9]{{1,2}}\b|"
    rf"(?:{_SPACED_HEADINGS})\b)|{_SPACED_GAMES}|\S+"
)
# A rating and a federation lose the gap between them when a PDF's text is copied: `1960SWE`.
_BEFORE_A_FEDERATION = re.compile(r"(?<!\S)(0|[0-9]{3,4}|Rtg[IN]?)(?=[A-Z]{3}(?!\S))")
_LONGEST_LINE = 3000
# A participant without games has a number, a name and something more.
_FEWEST_WORDS_OF_A_ROW = 3
# It takes a header and two rows to show that columns line up.
_FEWEST_LINES_IN_COLUMNS = 3


def text_sheet(text: str) -> Sheet:
    """The sheet of a CSV file, a paste or any other text."""
    # A spreadsheet saves its formatted empty cells too.
    text = _EMPTY_END.sub("", text.replace("\xa0", " ")).rstrip(";, \n")
    limits.TABLE_ROWS.check(text.count("\n") // _LINES_OF_A_ROW)
    limits.TABLE_CELLS.check(max(map(text.count, _SEPARATORS)))
    program = program_by_signs(text)
    is_markdown = bool(_MARKDOWN_RULER.search(text))
    text = _RULER.sub("", text)
    separator = "|" if is_markdown else _separator(text)
    if separator == "|":
        return Sheet(filled_rows(_markdown_rows(text)), program=program)
    if separator is None:
        limits.TABLE_CELLS.check(text.count(" ") // _SPACES_OF_A_CELL)
        return Sheet(filled_rows(spaced_rows(text)), program=program)
    rows = _separated_rows(text, separator)
    if separator == "\t":
        return copied_sheet(rows, program)
    return Sheet(filled_rows(rows), program=program)


def _separator(text: str) -> str | None:
    """The separator that cuts out a header, or else the most games, or else even rows. None for spaces."""
    for separator in _SEPARATORS:
        for cells in _sample(text, separator):
            if (
                len(cells) >= _FEWEST_HEADINGS
                and is_header(cells)
                and not _NAME_ROLES.isdisjoint(map(role_of, cells))
            ):
                return separator

    def recognised(separator: str) -> int:
        # Between two decimal commas of a spaced table, `5    4` is no game.
        cells = (cell for cells in _sample(text, separator) for cell in cells if "  " not in cell)
        return sum(bool(role_of(cell) or is_game(cell) or is_diagonal(cell)) for cell in cells)

    counts = {separator: recognised(separator) for separator in _SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    enough = _LEAST_SHARE_BESIDE_SPACES * recognised(" ")
    if counts[best] >= _FEWEST_KNOWN_CELLS and counts[best] >= enough:
        return best
    return next((separator for separator in _SEPARATORS if _cuts_evenly(text, separator)), None)


def _cuts_evenly(text: str, separator: str) -> bool:
    """Whether nearly all lines have equally many cells, and one of those is a number alone."""
    rows = [cells for cells in _sample(text, separator) if sum(map(bool, cells)) >= _FEWEST_HEADINGS]
    counted = [cells for cells in rows if value_in(next(filter(None, cells))) is not None]
    # A line that only ends in a number may have been cut at its decimal commas.
    if separator != ",":
        counted += [cells for cells in rows if value_in(cells[-1]) is not None and cells not in counted]
    widths = Counter(map(len, counted))
    most = max(widths.values(), default=0)
    return most >= _FEWEST_LINES_IN_COLUMNS and 4 * most >= 3 * len(rows)


def _sample(text: str, separator: str) -> Iterator[list[str]]:
    for line in islice((line for line in io.StringIO(text) if separator in line), _SAMPLE_LINES):
        yield [cell.strip(' "\t\n') for cell in line[:_SAMPLE_CHARACTERS].split(separator)]


def _separated_rows(text: str, separator: str) -> list[SheetRow]:
    quoting: Any = csv.QUOTE_NONE if separator == "\t" and '\t"' not in text else csv.QUOTE_MINIMAL
    reader = csv.reader(io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if reader.line_num > line and _has_swallowed_rows(cells, separator):
                raise refusal("error.open_quote", line=line)
            rows.append(SheetRow(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise refusal("error.open_quote", line=line) from None
    return [row for row in rows if row.cells]


def _has_swallowed_rows(cells: Sequence[str], separator: str) -> bool:
    """Whether a quotation is never closed, and so has taken in the rows after it.

    A line break alone does not show that, since a cell may have one.
    """
    return any(cell.partition("\n")[2].count(separator) > _MOST_SEPARATORS_IN_A_CELL for cell in cells)


# Markdown


def _markdown_rows(text: str) -> Iterator[SheetRow]:
    for number, line in enumerate(text.split("\n"), 1):
        if _MARKDOWN_HEADING.match(line) and "|" not in line:
            yield SheetRow(number, _without_markdown([line.strip("# ")]), is_title=True)
        else:
            yield SheetRow(number, _without_markdown(_MARKDOWN_BORDER.split(line.strip().removeprefix("|"))))


def _without_markdown(cells: Iterable[str]) -> list[str]:
    """The cells without links, emphasis and entities. A lone `*` is a diagonal, and stays."""
    from html import unescape  # a CSV file has no need of its table of entities

    unlinked = (_MARKDOWN_LINK.sub(r"\1", cell[:_SAMPLE_CHARACTERS]) for cell in cells)
    return [
        unescape(_MARKDOWN_EMPHASIS.sub(_emphasised, cell).replace("\\", "").replace("<br>", " "))
        for cell in unlinked
    ]


def _emphasised(match: re.Match[str]) -> str:
    return match[2] if match[2].strip() else match[0]


# Text with nothing but spaces between its cells


class _SpacedLine(NamedTuple):
    """A line with its words, each of which knows where it stands."""

    number: int
    text: str
    words: list[re.Match[str]]

    @property
    def cells(self) -> list[str]:
        return [word[0] for word in self.words]


def spaced_rows(text: str) -> Iterator[SheetRow]:
    """The rows of tables, listed games and lines of text.

    A table keeps its columns if they line up. Otherwise each word is a cell, for `tables.alignment` to
    join.
    """
    table: list[_SpacedLine] = []
    lines = [line[:_LONGEST_LINE].expandtabs().rstrip() for line in text.replace("|", " ").split("\n")]
    for number, (written, game) in enumerate(zip(lines, games_in_lines(lines), strict=True), 1):
        written = _BEFORE_A_FEDERATION.sub(r"\1 ", written)
        line = _SpacedLine(number, written, list(_WORD.finditer(written)))
        if not line.words:
            continue
        cells = line.cells
        follows = bool(table) and whole_in(cells[0]) is not None and len(cells) >= _FEWEST_WORDS_OF_A_ROW
        follows = follows or (bool(table) and _is_a_row_of_a_ranking(cells, table[0].cells))
        if not game and not is_header(cells) and (follows or is_participant_row(cells)):
            table.append(line)
            continue
        yield from _table_rows(table)
        table = []
        if game:
            yield SheetRow(number, list(game))
        elif is_header(cells):
            table.append(line)
        else:
            yield SheetRow(number, [written])
    yield from _table_rows(table)


def _is_a_row_of_a_ranking(cells: Sequence[str], headings: Sequence[str]) -> bool:
    """Whether the line ends in a value, under a header without rounds. Its place may be shared, or blank."""
    ends_in_a_value = len(cells) > 1 and value_in(cells[-1]) is not None and ":" not in "".join(cells)
    return ends_in_a_value and is_header(headings) and not any(map(column_number, headings))


def _table_rows(lines: Sequence[_SpacedLine]) -> list[SheetRow]:
    columns = (
        _columns(lines) if len(lines) >= _FEWEST_LINES_IN_COLUMNS and is_header(lines[0].cells) else None
    )
    if columns is None:
        return [SheetRow(line.number, line.cells, was_cut_at_spaces=True) for line in lines]
    return [SheetRow(line.number, [line.text[column] for column in columns]) for line in lines]


def _columns(lines: Sequence[_SpacedLine]) -> list[slice] | None:
    """The stretches between the gaps that run through every line, if each has at most one heading."""
    spans = sorted({word.span() for line in lines for word in line.words})
    columns: list[slice] = []
    for start, end in spans:
        if columns and start <= columns[-1].stop:
            columns[-1] = slice(columns[-1].start, max(end, columns[-1].stop))
        else:
            columns.append(slice(start, end))
    header = lines[0].text
    for heading in (header[column].strip() for column in columns):
        if not role_of(heading) and len(_WORD.findall(heading)) > 1 and any(map(role_of, heading.split())):
            return None
    joined = columns[:1]
    for column in columns[1:]:
        # First names of equal length leave a gap before the family names, and so does `12 1/2` in its middle.
        goes_on = not header[column].strip() or _are_halves_of_values(lines, joined[-1], column)
        if goes_on and column.start == joined[-1].stop + 1:
            joined[-1] = slice(joined[-1].start, column.stop)
        else:
            joined.append(column)
    # Equal cells line up by chance. Columns that were set out have wider gaps somewhere.
    return joined if any("  " in line.text.strip() for line in lines) else None


def _are_halves_of_values(lines: Sequence[_SpacedLine], left: slice, right: slice) -> bool:
    """Whether the left stretch has no heading, and holds the whole numbers of values such as `12 1/2`."""
    header, *rows = lines
    if header.text[left].strip():
        return False
    cells = [row.text[left.start : right.stop].strip() for row in rows if row.text[left].strip()]
    return all(value_in(cell) is not None for cell in cells)
