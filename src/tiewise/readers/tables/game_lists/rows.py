"""Reads the rows of a list of games: which column is which, and each row's round, names and result."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tiewise.model.games import written_result
from tiewise.model.results import AS_FORFEIT, PLAYED, Outcome
from tiewise.readers.sheets.sheet import SheetRow
from tiewise.readers.tables.blocks import Block
from tiewise.readers.tables.table import mostly
from tiewise.readers.text import name_key
from tiewise.readers.vocabulary.headings import Role, column_number, round_named_in
from tiewise.readers.vocabulary.languages import WORDS, is_word
from tiewise.readers.vocabulary.notations import (
    GAME_BY_SCORE,
    RoundCell,
    match_score,
    normalised,
    score_of,
    worth_of,
)
from tiewise.readers.vocabulary.rows import SHORTEST_RESULT_OF_BOTH_SIDES
from tiewise.readers.vocabulary.values import bye_points, has_a_word, is_a_bye_name, place_in, whole_in

# A round's name and a section's stand in the last lines above their games.
_LINES_ABOVE = 2
# A longer line among the games is a remark, and no section's name.
_LONGEST_TITLE_WORDS = 6
# What a bye of a double Swiss may bring.
_BYES_OF_A_MATCH = (Fraction(3, 2), Fraction(2))
# Two columns are the two sides' results if they have the same sum in this share of the rows. Byes and
# double forfeits make the rest.
_SHARE_WITH_THE_SAME_SUM = Fraction(4, 5)
_FORFEIT_WORD = re.compile(rf"\(?\b{WORDS.forfeit}\b\)?|(?<=[01])f\b", re.IGNORECASE)
# `def-1`: the word stands for the score of the side that did not come.
_ABSENT_SIDE = re.compile(rf"({WORDS.forfeit}|1) ?[-–:] ?({WORDS.forfeit}|1)", re.IGNORECASE)
# `Ashby (1850)`. A program may add the colours and the points so far.
_NAME_AND_RATING = re.compile(r"(.+?) ?\(([0-9]{3,4}|unr\.?)(?: [^()]*)?\)")
# Signs are in `model.games`. A line without separators must also match `sheets.game_lines`, and `checks`
# spots the lines that were not read.
_RESULT_WORDS = {WORDS.win: "1", WORDS.draw: "=", WORDS.loss: "0", WORDS.pending: "*"}
# A dash alone leaves the result open.
_RESULT_SIGNS = {**dict.fromkeys(("", "-", "–", "—"), "*"), "+--": "+/-", "--+": "-/+", "---": "-/-"}


class ListedPlayer(NamedTuple):
    """A player or a team, as one row names them."""

    name: str
    rating: str

    @property
    def key(self) -> str:
        return name_key(self.name)


class ListedResult(NamedTuple):
    """A game's result as the cells of its two sides. Neither has its opponent yet."""

    first: RoundCell
    second: RoundCell

    @property
    def is_open(self) -> bool:
        return self.first.outcome is Outcome.UNFINISHED


class ListedGame(NamedTuple):
    """One row of a list: a game or a bye, with where it stands in the file."""

    block: Block
    row: SheetRow
    round: int | None
    section: str
    # The last short line above the game that names no round.
    title: str
    # Games with no line of text between them have the same stretch.
    stretch: int
    white: ListedPlayer
    # None for a bye.
    black: ListedPlayer | None
    result_text: str
    # White's side first. None if the result is not understood.
    result: ListedResult | None

    @property
    def players(self) -> list[ListedPlayer]:
        return [self.white, self.black] if self.black else [self.white]

    @property
    def colours_known(self) -> bool:
        return Role.WHITE in self.block.roles or not self.block.header


class _RowContent(NamedTuple):
    """What one row says without the lines around it. The fields are those of `ListedGame`."""

    white: ListedPlayer
    black: ListedPlayer | None
    result_text: str
    result: ListedResult | None


class ListColumns(NamedTuple):
    """What each column of a list of games holds."""

    white: int
    black: int
    # One column, or White's and then Black's.
    results: list[int]
    ratings: list[int]
    round: int | None
    section: int | None
    # The others that hold something.
    unused: list[int]


def listed_games(block: Block) -> Iterator[ListedGame]:
    """The games of one list. A round is named by a cell, by a line above the game, or by the sheet."""
    columns, above = list_columns(block), block.above[-_LINES_ABOVE:]
    aside = {row.line for row in (*above, *block.within, *rows_without_games(block))}
    round = round_named_in(block.sheet.name) or column_number(block.sheet.name)
    title, stretch = "" if round else block.sheet.name, 0
    for row in sorted([*above, *block.rows, *block.within], key=lambda row: row.line):
        if row.line in aside:
            named_round = round_named_in(row.text)
            if not (named_round or row.has_several_cells or len(row.text.split()) > _LONGEST_TITLE_WORDS):
                title = row.text
            round, stretch = named_round or round, row.line
            continue
        # A merged cell names the round once for all its games.
        if written := row.cell(columns.round):
            round = column_number(written) or place_in(written) or _round_before_board(written)
        content = _content_of(row, columns, block.sheet.meanings)
        yield ListedGame(
            block=block,
            row=row,
            round=round,
            section=row.cell(columns.section),
            title=title,
            stretch=stretch,
            white=content.white,
            black=content.black,
            result_text=content.result_text,
            result=content.result,
        )


def _content_of(row: SheetRow, columns: ListColumns, meanings: Mapping[str, str]) -> _RowContent:
    """The row's players and result. The player who has a bye counts as White, in whichever column."""
    ratings = [*map(row.cell, columns.ratings), "", ""]
    white = _player(row.cell(columns.white), ratings[0])
    black = _player(row.cell(columns.black), ratings[1])
    text = _result_text(row, columns)
    is_forfeit = any(_FORFEIT_WORD.fullmatch(row.cell(column)) for column in columns.unused)
    meant = meanings.get(normalised(text), text)
    result = _listed_result(f"{meant} forfeit" if is_forfeit else meant)
    if _is_nobody(white.name):
        white, black = black, white
        if result and is_a_whole_result(text):
            result = ListedResult(result.second, result.first)
    if not _is_nobody(black.name):
        return _RowContent(white, black, text, result)
    if result is None and score_of(text) in _BYES_OF_A_MATCH:
        result = ListedResult(RoundCell(score=score_of(text)), RoundCell(score=Fraction(0)))
    if (points := bye_points(black.name) or bye_points(text)) and (result is None or result.is_open):
        result = _listed_result(points)
    return _RowContent(white, None, text, result)


def _player(text: str, rating: str) -> ListedPlayer:
    """A player from their cell, which may have the rating too."""
    match = None if rating else _NAME_AND_RATING.fullmatch(text)
    return ListedPlayer(match[1], match[2]) if match else ListedPlayer(text, rating)


def rows_without_games(block: Block) -> list[SheetRow]:
    """The rows of a list that are neither a game nor a bye.

    Signatures and sums look like games without a result, between people who play no other.
    """
    columns = list_columns(block)
    names = {row.line: (row.cell(columns.white), row.cell(columns.black)) for row in block.rows}
    results = {row.line: _listed_result(_result_text(row, columns)) for row in block.rows}
    finished = {line for line, result in results.items() if result and not result.is_open}
    playing = {name for line in finished for name in names[line]}

    def is_a_game(row: SheetRow) -> bool:
        people = [name for name in names[row.line] if not _is_nobody(name)]
        if not people or row.line in finished or not playing.isdisjoint(people):
            return bool(people)
        if not all(map(has_a_word, people)):
            return False
        is_counted = any(map(whole_in, row.cells)) and all(names[row.line])
        return is_counted or (len(people) == 2 and row.line < max(finished, default=0))

    return [row for row in block.rows if not is_a_game(row)]


def _is_nobody(name: str) -> bool:
    return not name or is_a_bye_name(name)


def _round_before_board(text: str) -> int | None:
    """The round in `3.12`, which is round 3 and board 12, as in a PGN."""
    match = re.fullmatch(r"([0-9]{1,2})\.[0-9]{1,3}", text)
    return int(match[1]) if match else None


def _result_text(row: SheetRow, columns: ListColumns) -> str:
    return ":".join(filter(None, map(row.cell, columns.results)))


# The columns


def list_columns(block: Block) -> ListColumns:
    white, black = block.name_columns() or (0, 1)
    results, ratings = _result_columns(block, min(white, black)), _headed(block, Role.RATING)
    if len(ratings) != 2:
        ratings = []
    if black < white:
        results, ratings = results[::-1], ratings[::-1]
    round, section = (next(iter(_headed(block, role)), None) for role in (Role.ROUND_NUMBER, Role.SECTION))
    if not block.header:
        round = _round_column(block, white, black)
    used = {white, black, round, section, *results, *ratings}
    unused = [column for column in range(block.width) if column not in used and any(block.column(column))]
    return ListColumns(white, black, results, ratings, round, section, unused)


def _round_column(block: Block, white: int, black: int) -> int | None:
    """Without a header, the column whose numbers rise from 1 by ones, each for several games."""
    for column in range(min(white, black)):
        numbers = list(filter(None, map(whole_in, block.column(column))))
        rises_by_ones = all(later - earlier in (0, 1) for earlier, later in pairwise(numbers))
        if len(numbers) >= len(block.rows) - 1 and numbers[:2] == [1, 1] and rises_by_ones:
            return column
    return None


def _headed(block: Block, role: Role) -> list[int]:
    return [column for column, each in enumerate(block.roles) if each is role]


def _result_columns(block: Block, first_name: int) -> list[int]:
    """The column of whole results or the two of each side's points, by heading or else by content."""
    results, points = _headed(block, Role.RESULT), _headed(block, Role.POINTS)
    if results and mostly(block.column(results[0]), is_a_whole_result):
        return results[:1]
    if len(results) > 1:
        return results[:2]
    if results or len(points) == 1:
        column = (results or points)[0]
        return [column, column + 1] if _has_second_half(block, column) else [column]
    later = range(first_name, block.width)
    whole = [column for column in later if mostly(block.column(column), is_a_whole_result)]
    if not whole and not block.header:
        return [block.width - 1]
    return whole[:1] or (points if len(points) == 2 and _have_a_constant_sum(block, points) else [])


def _has_second_half(block: Block, column: int) -> bool:
    """Whether the column's heading spans White's points and Black's."""
    is_unheaded = not any(block.headings[column + 1 : column + 2])
    cells = block.column(column + 1)
    return is_unheaded and sum(score_of(cell) is not None for cell in cells) > len(cells) / 2


def _have_a_constant_sum(block: Block, columns: list[int]) -> bool:
    """Whether two columns of points are a result. If their sum varies, they are the points so far."""
    sums = Counter(sum(score_of(row.cell(column)) or 0 for column in columns) for row in block.rows)
    usual, count = sums.most_common(1)[0]
    return usual > 0 and count >= _SHARE_WITH_THE_SAME_SUM * len(block.rows)


# The result of one game, as people write it


@lru_cache(maxsize=1024)
def _listed_result(result: str) -> ListedResult | None:
    """Parse `1-0`, `½`, `draw`, `1-0 ff` or a match's `2,5:1,5`. None for anything else."""
    if (sides := _ABSENT_SIDE.fullmatch(result)) and sides.groups() != ("1", "1"):
        result = "/".join("+" if side == "1" else "-" for side in sides.groups())
    is_forfeit = bool(_FORFEIT_WORD.search(result))
    text = _FORFEIT_WORD.sub("", result).lower().replace(" ", "")
    in_signs = next((sign for words, sign in _RESULT_WORDS.items() if is_word(words, text)), text)
    if known := written_result(_RESULT_SIGNS.get(text, in_signs)):
        return ListedResult(_cell(known.white, is_forfeit), _cell(known.black, is_forfeit))
    if scores := match_score(text):
        scored, conceded = scores
        return ListedResult(
            RoundCell(score=scored, conceded=conceded), RoundCell(score=conceded, conceded=scored)
        )
    # One number is the points of the first.
    score = score_of(text)
    if score is not None and score in GAME_BY_SCORE:
        return ListedResult(RoundCell(score=score), RoundCell(score=1 - score))
    return None


def is_a_whole_result(text: str) -> bool:
    """Whether the text is a result with no need of a second column, as `1-0` is and `1` is not."""
    return len(text) >= SHORTEST_RESULT_OF_BOTH_SIDES and _listed_result(text) is not None


def _cell(outcome: Outcome, is_forfeit: bool) -> RoundCell:
    if is_forfeit and outcome in AS_FORFEIT:
        return RoundCell(outcome=AS_FORFEIT[outcome])
    return RoundCell(score=worth_of(outcome)) if outcome in PLAYED else RoundCell(outcome=outcome)
