"""The result of one listed game, as people write it."""

from __future__ import annotations

import re
from typing import NamedTuple

from tiewise.model.games import written_result
from tiewise.model.results import Outcome
from tiewise.readers.vocabulary.notations import GAME_BY_SCORE, Cell, match_score, score_of

FORFEIT_WORD = re.compile(
    r"\(?\b(?:forfeit|default|ff|w/?o|kampflos|неявка)\b\)?|(?<=[01])f\b", re.IGNORECASE
)
_SCORES = {outcome: score for score, outcome in GAME_BY_SCORE.items()}
_WORDS = {
    **dict.fromkeys(("w", "win", "won", "победа"), "1"),
    **dict.fromkeys(("d", "draw", "remis", "ничья"), "="),
    **dict.fromkeys(("l", "loss", "lost", "поражение"), "0"),
    # A dash alone leaves the result open.
    **dict.fromkeys(("", "-", "–", "—"), "*"),
    **{"+--": "+/-", "--+": "-/+", "---": "-/-"},
}


class Sides(NamedTuple):
    """Neither has its opponent yet."""

    first: Cell
    second: Cell

    @property
    def is_open(self) -> bool:
        return self.first.outcome is Outcome.UNFINISHED


def sides_of(result: str) -> Sides | None:
    is_forfeit = bool(FORFEIT_WORD.search(result))
    text = FORFEIT_WORD.sub("", result).lower().replace(" ", "")
    if known := written_result(_WORDS.get(text, text)):
        return Sides(_cell(known.white, is_forfeit), _cell(known.black, is_forfeit))
    if scores := match_score(text):
        scored, conceded = scores
        return Sides(Cell(score=scored, conceded=conceded), Cell(score=conceded, conceded=scored))
    # One number is the points of the first.
    score = score_of(text)
    if score is not None and score in GAME_BY_SCORE:
        return Sides(Cell(score=score), Cell(score=1 - score))
    return None


def is_a_whole_result(text: str) -> bool:
    return len(text) > 2 and sides_of(text) is not None


def _cell(outcome: Outcome, is_forfeit: bool) -> Cell:
    if is_forfeit and outcome in (Outcome.WIN, Outcome.LOSS):
        return Cell(outcome=Outcome.FORFEIT_WIN if outcome is Outcome.WIN else Outcome.FORFEIT_LOSS)
    return Cell(score=_SCORES[outcome]) if outcome in _SCORES else Cell(outcome=outcome)
