"""Cuts a game that is typed as a line, `1. Ashby - School 42 1-0`, into its two names and its result."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tiewise.readers.vocabulary.languages import WORDS
from tiewise.readers.vocabulary.round_cells import is_finished_game

# A name has a word, and any numbers: a school's own, or a rating in brackets.
_NAME = r"(?=[^½:]{0,8}?[^\W\d])[^\s½:+=-][^½:]{0,70}?"
_SCORE = r"(?:1/2|[0-9]{0,2}½|[0-9]{1,2}(?:[.,][05])?|[+-])"
_FORFEIT = rf"(?i: ?\(?{WORDS.forfeit}\)?)"
_RESULT = (
    rf"[0-9] 1/2 ?[-–—:] ?[0-9] 1/2|{_SCORE} ?[-–—:/] ?{_SCORE}{_FORFEIT}?|½|0[.,]5|=|\*|"
    rf"(?i:(?=\w\w){WORDS.draw}|{WORDS.pending})"
)
_AGAINST = rf"(?: +(?:[-–—]|(?i:{WORDS.versus})) +|[–—])"
_GAMES = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?P<white>{_NAME}){_AGAINST}(?P<black>{_NAME})"
        rf"(?:[:,]| +[-–—])? +\(?(?P<result>{_RESULT})\)?[.;,]?",
        # With both sides before the result, what follows it is a remark and no name.
        rf"(?!.*{_AGAINST}.* {_SCORE} ?[-–—:/] ?{_SCORE} )"
        rf"(?P<white>{_NAME}) +(?P<result>(?=[^ ]{{3}}|. [-–:] .){_SCORE} ?[-–—:/] ?{_SCORE}) +"
        rf"(?P<black>{_NAME})",
        rf"(?P<white>{_NAME}){_AGAINST}(?P<black>(?i:{WORDS.bye}))(?P<result>)",
    )
)
# Without a dot or a bracket, such a number may also be the start of a school's name.
_BOARD = re.compile(r" *([0-9]{1,3})(?:(?P<mark>[.)]) *| +)(?=\S)(?![0-9]+\b.?[0-9])")
_LONGEST_LINE = 200


class GameLine(NamedTuple):
    white: str
    black: str
    result: str


def games_in_lines(lines: Sequence[str]) -> list[GameLine | None]:
    """The game that each line is, if any. Numbers before the names are boards if they count the lines."""
    games = [game_in(line, is_numbered=True) for line in lines]
    boards = [_BOARD.match(line) for line, game in zip(lines, games, strict=True) if game]
    numbers = [int(board[1]) if board else 0 for board in boards]
    counted = sum(number in (1, before + 1) for before, number in zip([0, *numbers], numbers, strict=False))
    if 4 * counted >= 3 * len(numbers):
        return games
    return [game and game_in(line, is_numbered=False) for line, game in zip(lines, games, strict=True)]


def game_in(line: str, *, is_numbered: bool) -> GameLine | None:
    if len(line) > _LONGEST_LINE:
        return None
    board = _BOARD.match(line)
    text = line[board.end() :] if board and (is_numbered or board["mark"]) else line.lstrip(" •*-–—")
    for match in filter(None, (pattern.fullmatch(text) for pattern in _GAMES)):
        words = f"{match['white']} {match['black']}".split()
        # A crosstable's row may have a dash and a score too. A school's `5б` is no finished game.
        if not any(map(is_finished_game, words)) and "1/2" not in words:
            return GameLine(
                match["white"].strip(), match["black"].strip(), re.sub("(?<=[0-9]) 1/2", "½", match["result"])
            )
    return None
