"""Tells the lines of a PDF's tables from its other text, and makes rows of both.

A stretch of lines with several phrases is a part of a table. A part whose words stand in the columns of the
table before it goes on with that table, after a remark or on the next page. Lines that only continue a
row's cells are joined to that row.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, groupby, pairwise, takewhile
from statistics import median_high

from tiewise.readers.sheets.game_lines import game_in
from tiewise.readers.sheets.pdf.columns import TableColumns
from tiewise.readers.sheets.pdf.lines import Line
from tiewise.readers.sheets.pdf.phrases import joined_text
from tiewise.readers.sheets.plain_text import spaced_rows
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.readers.vocabulary.round_cells import is_game
from tiewise.readers.vocabulary.rows import is_header, is_participant_row
from tiewise.readers.vocabulary.values import value_in

# In sizes of the type: the widest gap between the rows of a table without rules, the widest between the
# lines of one cell, and how far apart two lines may start and still be flush.
_BETWEEN_ROWS, _INSIDE_A_CELL, _FLUSH = 3.5, 1.5, 0.2
# A title's type is so much larger than the usual.
_LARGER = 1.15
# The rest of a cell stands within so many lines of a row that shows its column.
_LINES_AROUND = 4
_LINES_OF_A_LETTERHEAD = 4
# A game that is typed as a line has at most so many phrases: two names, a dash and the result.
_PHRASES_OF_A_GAME = 4
# Unlike a title or a page's footer, a row has so many at least.
_PHRASES_OF_A_ROW = 4
# Unlike a game's letters, a federation or a title.
_NAME = re.compile(r"[^\W\d]{2}[^\W\dA-Z]|[^\W\d]{4}")
_WORD = re.compile(r"[^\W\d]{2}")


@dataclass(eq=False)
class _Table:
    """The lines of one table, and the columns of its first part, by which a further part is known."""

    number: int
    lines: list[Line]
    first_columns: TableColumns
    # The lines of the further columns of a table that is too wide for one page.
    overleaf: dict[Line, list[str]] = field(default_factory=dict)
    # Whether it is only those further columns of the table before, and so has no rows of its own.
    is_overleaf: bool = False


def rows_of(pages: Sequence[Sequence[Line]]) -> Iterator[SheetRow]:
    """The rows of all the pages, in order. They have no numbers yet."""
    pages = _without_running_heads(pages)
    lines = [line for page in pages for line in page]
    rows: dict[Line, SheetRow | None] = {}
    heads_games = any(Role.WHITE in map(role_of, line.texts) and _is_a_header(line) for line in lines)
    for table in _tables([part for page in pages for part in _parts(page, heads_games=heads_games)]):
        rows |= _table_rows(table)
    usual_size = median_high([line.size for line in lines] or [0])
    for is_in_a_table, stretch in groupby(lines, rows.__contains__):
        if is_in_a_table:
            yield from filter(None, map(rows.__getitem__, stretch))
        else:
            yield from _text_rows(list(stretch), usual_size)


def _without_running_heads(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """The pages without the lines that only repeat the top of the first, such as a letterhead."""
    top = takewhile(lambda line: not (line.borders or _is_a_header(line)), pages[0][:_LINES_OF_A_LETTERHEAD])
    repeated = {(line.text, round(line.baseline)) for line in top if not line.text[0].isdigit()}
    later = [
        list(dropwhile(lambda line: (line.text, round(line.baseline)) in repeated, page))
        for page in pages[1:]
    ]
    return [list(pages[0]), *later]


def _text_rows(lines: Sequence[Line], usual_size: float) -> Iterator[SheetRow]:
    """Lines outside any columns are read as pasted text is, which may still have games or a table."""
    for row in spaced_rows("\n".join(line.text for line in lines)):
        is_a_title = len(row.cells) == 1 and lines[row.line - 1].size > _LARGER * usual_size
        yield row._replace(is_title=is_a_title)


# Which lines are a table's


def _parts(lines: Sequence[Line], *, heads_games: bool) -> list[list[Line]]:
    """The stretches of a page's lines that have cells, cut at each header and at each wide gap.

    A game is a line of text, unless a header of the file `heads_games`.
    """
    parts: list[list[Line]] = [[]]
    for at, line in enumerate(lines):
        around = lines[max(at - _LINES_AROUND, 0) : at + _LINES_AROUND + 1]
        if not _has_cells(line, heads_games) and not _is_rest_of_a_cell(line, around):
            parts.append([])
            continue
        if parts[-1] and _starts_anew(parts[-1], line):
            parts.append([])
        parts[-1].append(line)
    return [part for part in parts if any(len(line.phrases) > 1 for line in part)]


def _has_cells(line: Line, heads_games: bool) -> bool:
    if line.borders:
        return True
    if not heads_games and len(line.phrases) <= _PHRASES_OF_A_GAME and game_in(line.text, is_numbered=True):
        return False
    return len(line.phrases) > 1 or is_participant_row(line.words)


def _is_rest_of_a_cell(line: Line, around: Sequence[Line]) -> bool:
    """Whether a line of one phrase starts where a cell of a row near it does, and not at the margin."""
    starts = (phrase.left for other in around if len(other.phrases) > 2 for phrase in other.phrases[1:])
    is_flush = any(abs(start - line.phrases[0].left) < _FLUSH * line.size for start in starts)
    return is_flush and any(other is not line and _are_close(line, other) for other in around)


def _are_close(one: Line, other: Line) -> bool:
    return abs(one.baseline - other.baseline) < _INSIDE_A_CELL * max(one.size, other.size)


def _starts_anew(part: Sequence[Line], line: Line) -> bool:
    above = part[-1]
    if above.borders and line.borders and not line.rule_above:
        return line.baseline - above.baseline > _BETWEEN_ROWS * line.size
    if _is_a_header(line):
        return not (_is_a_header(above) and _are_close(above, line))
    if above.borders and line.borders:
        return False
    # A header may stand above the rules.
    is_ruled_otherwise = bool(above.borders) != bool(line.borders) and not _is_a_header(above)
    # Rows with wrapped cells stand far apart.
    are_rows = min(len(above.phrases), len(line.phrases)) >= _PHRASES_OF_A_ROW
    return is_ruled_otherwise or (not are_rows and line.baseline - above.baseline > _BETWEEN_ROWS * line.size)


def _is_a_header(line: Line) -> bool:
    return is_header(line.texts) or (not line.borders and len(line.phrases) > 1 and is_header(line.words))


def _tables(parts: Sequence[list[Line]]) -> list[_Table]:
    tables: list[_Table] = []
    for part in parts:
        columns = TableColumns(part)
        # A page's own header or footer may look like a small table, and stand between.
        earlier = next((each for each in reversed(tables[-3:]) if _goes_on_with(each, columns)), None)
        if earlier:
            earlier.lines += part
        elif tables and _are_further_columns(tables[-1], part):
            for line, further in zip(tables[-1].lines[-len(part) :], part, strict=True):
                tables[-1].overleaf[line] = columns.cells(further)
            tables.append(_Table(len(tables) + 1, part, columns, is_overleaf=True))
        elif (len(part) > 1 or part[0].borders) and not _has_fused_games(part, columns):
            tables.append(_Table(len(tables) + 1, part, columns))
    return tables


def _goes_on_with(table: _Table, columns: TableColumns) -> bool:
    """Whether a part with these columns is more of the table, perhaps under the same header again."""
    first, own_first = columns.full_lines[0], table.first_columns.full_lines[0]
    if _is_a_header(first) and not _is_repeated(first, own_first):
        return False
    has_enough_cells = 2 * len(columns) > len(table.first_columns) or bool(first.borders)
    return (
        len(table.first_columns) > 2
        and has_enough_cells
        and all(map(table.first_columns.fit, columns.full_lines))
    )


def _is_repeated(header: Line, earlier: Line) -> bool:
    """Whether a header has the same words in the same places. Each round's pairings may have own widths."""
    pairs = zip(header.phrases, earlier.phrases, strict=False)
    return header.texts == earlier.texts and all(
        abs(one.left - other.left) < one.size for one, other in pairs
    )


def _are_further_columns(table: _Table, part: Sequence[Line]) -> bool:
    """Whether a part has no names, and its lines are level with the table's last ones."""
    own = table.lines[-len(part) :]
    if len(own) != len(part) or len(part) < 3 or any(_NAME.search(line.text) for line in part[1:]):
        return False
    return all(abs(one.baseline - other.baseline) < 1 for one, other in zip(own, part, strict=True))


def _has_fused_games(lines: Sequence[Line], columns: TableColumns) -> bool:
    """Whether the columns do not line up, as in text with spaces in a type of unequal letters."""

    def has_two_games(line: Line) -> bool:
        return any(sum(map(is_game, cell.split())) > 1 for cell in columns.cells(line))

    return not any(line.borders for line in lines) and 3 * sum(map(has_two_games, lines)) > len(lines)


# A table's rows


def _table_rows(table: _Table) -> dict[Line, SheetRow | None]:
    """By line, the row that it starts, or None if it is a part of another. A remark is left out."""
    if table.is_overleaf:
        return dict.fromkeys(table.lines)
    columns = TableColumns(table.lines)
    full = set(columns.full_lines)
    lines = [line for line in table.lines if line in full or not columns.bridged_by(line)]
    cells = {line: columns.cells(line) + table.overleaf.get(line, []) for line in lines}
    rows: dict[Line, SheetRow | None] = dict.fromkeys(lines)
    for record in _across_pages(_records(lines, cells), cells):
        width = max(len(cells[line]) for line in record)
        joined = [
            joined_text([text for line in record for text in cells[line][at : at + 1]]) for at in range(width)
        ]
        rows[record[0]] = SheetRow(0, joined, table_number=table.number)
    return rows


def _records(lines: Sequence[Line], cells: dict[Line, list[str]]) -> Iterator[list[Line]]:
    """The lines of each row: all those between two rules, or else one with the rest of its cells."""
    bands = [[lines[0]]]
    for above, line in pairwise(lines):
        # What follows a repeated header may be the rest of a row of the page before.
        is_under_a_header = above is not lines[0] and above.texts == lines[0].texts
        is_cut_off = line.baseline < above.baseline or (is_under_a_header and line.texts != lines[1].texts)
        if line.rule_above or above.rule_below or is_cut_off:
            bands.append([])
        bands[-1].append(line)
    for band in bands:
        is_closed = band[0].rule_above and band[-1].rule_below
        if (
            is_closed
            and sum(_is_a_whole_row(cells[line]) for line in band) <= 1
            and not _has_a_header(band, cells)
        ):
            yield band
        else:
            yield from _with_wrapped_cells(band, cells)


def _across_pages(records: Iterable[list[Line]], cells: dict[Line, list[str]]) -> list[list[Line]]:
    """The records, with the words at the top of a page given to the row that the page before has cut."""
    joined: list[list[Line]] = []
    for record in records:
        before = next((each for each in reversed(joined[-2:]) if not _is_a_header(each[0])), None)
        is_rest = all(_is_only_words(cells[line]) for line in record)
        if before and is_rest and record[0].baseline < before[0].baseline:
            before += record
        else:
            joined.append(record)
    return joined


def _is_only_words(cells: Sequence[str]) -> bool:
    filled = list(filter(None, cells))
    return not cells[0] and len(filled) <= 2 and all(map(_WORD.search, filled))


def _has_a_header(band: Sequence[Line], cells: dict[Line, list[str]]) -> bool:
    """Whether a header stands with a participant between the same two rules."""
    return _is_a_header(band[0]) and any(
        is_participant_row(line.texts) or cells[line][0].isdigit() for line in band[1:]
    )


def _is_a_whole_row(cells: Sequence[str]) -> bool:
    """Whether a line has a name, and a number or a result of its own."""
    return any(map(_NAME.search, cells)) and any(cell[:1].isdigit() or value_in(cell) for cell in cells)


def _with_wrapped_cells(lines: Sequence[Line], cells: dict[Line, list[str]]) -> list[list[Line]]:
    """Each line as a row, but for one with only words, which goes with the nearest row that is close."""
    records = {line: [line] for line in lines}
    for at, line in enumerate(lines):
        beside = [each for each in lines[max(at - 1, 0) : at + 2] if not _is_only_words(cells[each])]
        close = [each for each in beside if _are_close(each, line)]
        if _is_only_words(cells[line]) and close:
            # Of two rows that are about as near, it is the upper one's.
            row = min(close, key=lambda each: abs(each.baseline - line.baseline + line.size / 20))
            records[row] = sorted(records[row] + records.pop(line), key=lambda each: each.baseline)
    return list(records.values())
