"""Finds which columns of a table hold games and which rows are participants, or that it is no crosstable."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import compress

from tiewise.model import limits
from tiewise.model.errors import refusal
from tiewise.model.notices import NoticeKind, caution
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.alignment import aligned, take_numbers_from_names
from tiewise.readers.tables.blocks import Block
from tiewise.readers.tables.game_parts import with_a_cell_for_each_game
from tiewise.readers.tables.grids import has_the_shape_of_a_grid, square_of_results
from tiewise.readers.tables.roles import USUAL_RATINGS, add_roles_by_content, could_be_names, roles_by_heading
from tiewise.readers.tables.table import ParticipantTable, mostly, set_aside_notices
from tiewise.readers.text import number
from tiewise.readers.vocabulary.headings import Role, column_number, numbered_columns
from tiewise.readers.vocabulary.notations import HALF, grid_cells, is_diagonal, score_of
from tiewise.readers.vocabulary.round_cells import is_a_bye, is_finished_game, is_game, opponent_in
from tiewise.readers.vocabulary.rows import is_participant_row, names_a_sum
from tiewise.readers.vocabulary.values import has_a_word, is_in_thousands, place_in, value_in, whole_in

# Enough rows to tell which columns hold games.
_SAMPLE_ROWS = 300
# Until a table is aligned a participant may have two rows, and there are rows of nobody's.
_ROWS_OF_A_PARTICIPANT, _SPARE_ROWS = 2, 100
_FEWEST_PARTICIPANTS = 2

# A diagonal crosses each column once. One more mark may be a slip, but more are open games or absences.
_MOST_DIAGONAL_MARKS_IN_A_COLUMN = 2
# A grid has a marked column for every participant, though a typed one may lack some of the marks.
_LEAST_MARKED_COLUMNS_PER_PARTICIPANT = Fraction(1, 2)
# A column without a heading is a round if it has this share of the fullest column's games.
_LEAST_SHARE_OF_A_FULL_ROUND = Fraction(1, 4)
# A game is written in both players' rows, so a lone cell that looks like one is not.
_CELLS_OF_A_GAME = 2
_MISSING_ROUNDS_NAMED = 10


def crosstable_in(block: Block) -> ParticipantTable | None:
    """The block as a crosstable, or None if it is none. One that would be misread is refused."""
    if block.lists_games:
        return None
    limits.PARTICIPANTS.check(len(block.rows) // _ROWS_OF_A_PARTICIPANT - _SPARE_ROWS)
    table = with_a_cell_for_each_game(aligned(_as_table(block)))
    _find_game_columns(table)
    if not table.game_columns:
        return None
    table.roles = roles_by_heading(table)
    _set_other_rows_aside(table)
    if len(table.rows) < _FEWEST_PARTICIPANTS or not _has_opponents(table):
        return None
    limits.ROUNDS.check(len(table.game_columns))
    limits.TABLE_CELLS.check(len(table.rows) * table.width)
    _refuse_totals_among_games(table)
    if not table.is_grid:
        _refuse_results_apart(table)
        _put_rounds_in_order(table)
    add_roles_by_content(table)
    take_numbers_from_names(table)
    return table


def _has_opponents(table: ParticipantTable) -> bool:
    """Whether its games can be among its rows. In a table of prizes, `2000+` only looks like a game."""
    if table.is_grid:
        return has_the_shape_of_a_grid(table)
    if any(column_number(table.heading(column)) for column in table.game_columns):
        return True
    opponents = set(filter(None, map(opponent_in, table.game_texts(_SAMPLE_ROWS))))
    numbers = {whole_in(cell) for row in table.rows for cell in row.cells[:2]}
    return not opponents or min(opponents) < USUAL_RATINGS.start or not opponents.isdisjoint(numbers)


def table_without_games(block: Block) -> ParticipantTable:
    """The block as a list of participants, such as a ranking or a start list."""
    table = _as_table(block)
    table.roles = roles_by_heading(table)
    add_roles_by_content(table)
    name = table.first_column_of(Role.NAME, Role.TEAM)
    table.rows = [row for row in block.rows if row.cell(name) and row.has_several_cells] or block.rows
    return table


def _as_table(block: Block) -> ParticipantTable:
    return ParticipantTable(
        sheet=block.sheet, program=block.program, headings=block.headings, rows=block.rows
    )


# The columns of games


def _find_game_columns(table: ParticipantTable) -> None:
    """Set `game_columns` and `is_grid`: by a diagonal, by numbered headings, or else by the cells alone."""
    rows = table.rows[:_SAMPLE_ROWS]
    numbered = numbered_columns(table.headings)
    understood = {column for column, heading in enumerate(table.headings) if table.program.role(heading)}
    cells = [(column, cell) for row in rows for column, cell in enumerate(row.cells) if cell]
    # By column, how many cells look like a diagonal's mark, and how many like a game.
    marks = Counter(column for column, cell in cells if is_diagonal(cell) and column not in understood)
    games = Counter(
        column for column, cell in cells if (column in numbered or column not in understood) and is_game(cell)
    )
    for column in games.keys() - set(numbered):
        if _holds_values_with_fractions(table, column) or _holds_only_numbers(table, column):
            del games[column]
    if not numbered and (square := square_of_results(rows)):
        # Its headings are letters or initials, some of which are other columns' headings too.
        table.game_columns, table.is_grid = list(square), True
    elif _form_a_diagonal(marks, rows):
        columns = [*marks, *numbered]
        table.game_columns = [at for at in range(min(columns), max(columns) + 1) if at not in understood]
        table.is_grid = True
    elif any(games[column] for column in numbered):
        table.game_columns = _with_unnumbered_rounds(table, numbered, games)
        _put_headings_over_games(table)
    elif len(numbered) > 1:
        # Numbered headings over bare results make a grid.
        table.game_columns = [column for column in numbered if column not in understood]
        table.is_grid = True
    elif games:
        table.game_columns = [column for column in _span_of_rounds(games) if column not in understood]
        if _may_be_changes_of_rating(table):
            table.game_columns = []


def _holds_values_with_fractions(table: ParticipantTable, column: int) -> bool:
    """Whether the column's cells such as `12 1/2` are values, though they look like games."""
    cells = [cell for cell in table.column(column) if cell]
    if not any("/" in cell or " " in cell for cell in cells if value_in(cell) is not None):
        return False
    if table.is_headed_as_a_tiebreak(column):
        return True
    # No round has a bare number above a game's point, or a quarter.
    values = {cell: value for cell in cells if (value := value_in(cell)) is not None}
    has_no_game = any((value > 1 and not is_game(cell)) or value % HALF for cell, value in values.items())
    return has_no_game and mostly(cells, values.__contains__)


def _holds_only_numbers(table: ParticipantTable, column: int) -> bool:
    """Whether all of a column's cells are plain numbers. Alone, `1.5` could be a draw with no. 1."""
    cells = filter(None, table.column(column))
    return all(is_in_thousands(cell) or (cell[0].isdigit() and number(cell) is not None) for cell in cells)


def _form_a_diagonal(marks: Counter[int], rows: Sequence[SheetRow]) -> bool:
    """Whether the marks are spread as a grid's diagonal is: over many columns, and few in each."""
    if len(marks) <= 1 or max(marks.values()) > _MOST_DIAGONAL_MARKS_IN_A_COLUMN:
        return False
    participants = sum(is_participant_row(row.cells) for row in rows)
    return len(marks) >= _LEAST_MARKED_COLUMNS_PER_PARTICIPANT * participants


def _with_unnumbered_rounds(
    table: ParticipantTable, numbered: Sequence[int], games: Counter[int]
) -> list[int]:
    """The numbered rounds, and those that lack their heading. Games under another heading get a notice."""
    rounds, full = list(numbered), _full_columns(games)
    for column in games.keys() - set(numbered):
        cells, heading = table.column(column), table.heading(column)
        if mostly(cells, _is_surely_a_finished_game):
            if heading:
                table.notices.append(caution(NoticeKind.UNREAD, "notice.games_set_aside", heading=heading))
            elif column in full:
                rounds.append(column)
        elif not heading and column == max(numbered) + 1 and mostly(cells, _is_surely_a_game):
            rounds.append(column)  # the next round, which is paired and not yet played
    return sorted(rounds)


def _put_headings_over_games(table: ParticipantTable) -> None:
    """Move the rounds' headings if they stand beside their cells. The empty columns are then no rounds."""
    columns = table.game_columns
    filled = [column for column in columns if any(table.column(column))]
    has_empty_rounds = any(column not in filled for column in columns if column < filled[-1] + 2)
    if not has_empty_rounds or all(column_number(table.heading(column)) for column in filled):
        return
    rounds = [table.heading(column) for column in columns if column_number(table.heading(column))]
    if len(rounds) < len(filled):
        raise refusal("error.headings_apart")
    table.headings = ["" if at in columns else table.heading(at) for at in range(table.width_with_headings)]
    for column, heading in zip(filled, rounds, strict=False):
        table.headings[column] = heading
    table.game_columns = filled


def _is_surely_a_game(cell: str) -> bool:
    """Whether the cell is a game and no number. A change of rating, `+12`, looks like both."""
    return is_game(cell) and number(cell) is None


def _is_surely_a_finished_game(cell: str) -> bool:
    return is_finished_game(cell) and number(cell) is None


def _full_columns(games: Counter[int]) -> set[int]:
    """The columns that have enough games to be rounds."""
    enough = _LEAST_SHARE_OF_A_FULL_ROUND * max(games.values())
    return {column for column, count in games.items() if count >= enough}


def _span_of_rounds(games: Counter[int]) -> range:
    """The columns from the first round to the last, where no heading numbers them.

    A stray cell that looks like a game makes no round, but a round that is being entered does.
    """
    full = _full_columns(games)
    first, last = min(full), max(full)
    while games[last + 1] >= _CELLS_OF_A_GAME:
        last += 1
    while games[first - 1] >= _CELLS_OF_A_GAME:
        first -= 1
    return range(first, last + 1)


def _may_be_changes_of_rating(table: ParticipantTable) -> bool:
    """Whether the supposed games are a lone column of numbers, such as the `+12` and `-7` of a ranking."""
    if len(table.game_columns) > 1:
        return False
    return all(number(text) is not None for text in table.game_texts(_SAMPLE_ROWS) if text)


# The participants' rows


def _set_other_rows_aside(table: ParticipantTable) -> None:
    """Keep the participants' rows, and set aside a form's spare rows, sums, signatures and footnotes.

    A row without games is a participant's if it has a name, and also a number of its own, byes, or in a
    table without numbers a position among those who play.
    """
    names = table.columns_of(Role.NAME) or table.columns_of(Role.TEAM)
    counters = table.columns_of(Role.NUMBER, Role.POSITION) or table.columns_of(Role.RANK) or [0]
    playing = [_has_games(table, row) for row in table.rows]
    last_playing = max((at for at, plays in enumerate(playing) if plays), default=0)
    counts = [place_in(row.cell(counters[0])) for row in table.rows]
    taken = {count for count, plays in zip(counts, playing, strict=True) if plays}
    is_unnumbered = taken == {None}
    highest = max(filter(None, taken), default=0) + len(table.rows) + _SPARE_ROWS
    likely_names = names or _columns_like_names(table, list(compress(table.rows, playing)))
    rows: list[SheetRow] = []
    others = []
    for at, row in enumerate(table.rows):
        cells = [cell for column in table.game_columns if (cell := row.cell(column))]
        is_named = any(map(row.cell, likely_names)) if likely_names else any(map(has_a_word, row.cells))
        # A far higher number is a footer's, such as a year.
        is_counted = 0 < (counts[at] or 0) <= highest and (counts[at] not in taken or at < last_playing)
        has_byes = bool(cells) and all(map(is_a_bye, cells))
        stands_among_them = not cells and is_unnumbered and bool(rows) and at < last_playing
        if playing[at] or (is_named and (is_counted or has_byes or stands_among_them)):
            rows.append(row)
        else:
            others.append(row)
    table.rows, table.other_rows = rows, [*table.other_rows, *others]
    could_count = partial(_could_be_a_participant, table, names)
    # The rows above the first participant are mostly captions.
    reported = [row for row in others if rows and (row.line > rows[0].line or could_count(row))]
    table.notices += set_aside_notices(reported, could_count)


def _columns_like_names(table: ParticipantTable, playing: Sequence[SheetRow]) -> list[int]:
    """Under a header that has no known word for the names, the columns in which these rows may have them."""
    columns = table.other_columns if table.headings else []
    return [column for column in columns if could_be_names([row.cell(column) for row in playing])]


def _could_be_a_participant(table: ParticipantTable, names: Sequence[int], row: SheetRow) -> bool:
    """Whether a row that is set aside has a name, and a number where the games or the results stand."""
    first_game = table.game_columns[0]
    name = " ".join(map(row.cell, names or range(first_game)))
    if not has_a_word(name) or names_a_sum(name):
        return False
    results = [*row.cells[first_game:], *map(row.cell, table.columns_of(Role.POINTS, Role.RANK))]
    return any(value_in(cell) is not None or is_game(cell) for cell in results)


def _has_games(table: ParticipantTable, row: SheetRow) -> bool:
    cells = [row.cell(column) for column in table.game_columns]
    if not table.is_grid:
        return any(map(is_game, cells))
    if table.program.grid_result:
        return any(map(is_diagonal, cells))
    # A spare row has a diagonal and no results. A row of sums has no gap where its diagonal would be.
    return 0 < sum(bool(cell) and _is_a_grid_result(cell) for cell in cells) < len(cells)


def _is_a_grid_result(text: str) -> bool:
    cells = None if is_diagonal(text) else grid_cells(text, 1) or grid_cells(text, 2)
    return cells is not None and (cells[0].score or 0) <= limits.BOARDS.most


# The order of the rounds, and the tables that would be misread


def _put_rounds_in_order(table: ParticipantTable) -> None:
    """Sort the games' columns: a heading's number is the round, wherever the column stands."""
    rounds = [column_number(table.heading(column)) or 0 for column in table.game_columns]
    repeated = [round for round, count in Counter(rounds).items() if round and count > 1]
    if repeated and len(table.columns_of(Role.NAME, Role.TEAM)) > 1 and _has_names_between(table):
        raise refusal("error.side_by_side", round=repeated[0])
    if repeated or not all(rounds):
        return
    table.game_columns = [column for _, column in sorted(zip(rounds, table.game_columns, strict=True))]
    if missing := sorted(set(range(1, max(rounds))) - set(rounds)):
        table.notices.append(
            caution(NoticeKind.UNREAD, "notice.rounds_missing", rounds=missing[:_MISSING_ROUNDS_NAMED])
        )


def _refuse_totals_among_games(table: ParticipantTable) -> None:
    """Refuse a row whose points have slid to the left, under a round.

    Between spaces an empty cell leaves no trace, so the points after it would be read as a bye.
    """
    width = table.width
    if width <= table.game_columns[-1] + 1:
        return
    for row in table.rows:
        is_short = row.was_cut_at_spaces and len(row.cells) < width
        ends_under_a_round = len(row.cells) - 1 in table.game_columns
        if is_short and ends_under_a_round and number(row.cells[-1]) is not None:
            raise refusal("error.short_row", line=row.line)


def _refuse_results_apart(table: ParticipantTable) -> None:
    """Refuse results that stand apart from their opponents, since they must not be passed over."""
    first, last = table.game_columns[0], table.game_columns[-1]
    unheaded = [column for column in table.other_columns if not table.heading(column)]
    if any(map(is_finished_game, table.game_texts())):
        between = [column for column in unheaded if first < column < last]
        if between and not _has_names_between(table):
            raise refusal("error.column_between", column=between[0] + 1)
        return
    # No game has a result, so the results may be in the columns beside the games or in the rows between.
    beside = [column for column in unheaded if first - 1 <= column <= last + 1] if table.headings else []
    loose = [cell for column in beside for cell in table.column(column)]
    loose += [row.cell(column) for row in table.other_rows for column in table.game_columns]
    if any(score_of(cell) in (HALF, 1) for cell in loose):
        raise refusal("error.results_apart")


def _has_names_between(table: ParticipantTable) -> bool:
    """Whether names stand among the games, as they do where two tables are side by side."""
    first, last = table.game_columns[0], table.game_columns[-1]
    return any(first < column < last for column in table.columns_of(Role.NAME, Role.TEAM))
