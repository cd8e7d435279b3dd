"""The ways in which programs and people write a round in a cell.

A `Notation` is a set of patterns, and `round_cell` parses a cell by one of them. While a table's structure
is being found its notation is not known yet, so `is_game` and its kin ask all the `NOTATIONS`.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tiewise.model.results import Colour, Outcome
from tiewise.readers.text import number

HALF = Fraction(1, 2)
GAME_BY_SCORE = {Fraction(1): Outcome.WIN, HALF: Outcome.DRAW, Fraction(0): Outcome.LOSS}
_WHITE_LETTERS, _BLACK_LETTERS = "wбvh", "sznчpcčц"
# Black in English, but White in French, Spanish, Polish, Czech and Turkish.
_LETTER_B = "b"
_SAME_SIGNS = str.maketrans(
    {
        **dict.fromkeys("−–—", "-"),
        **dict.fromkeys("()", " "),
        # The byte of ½ as the other code pages have it: too few letters may be left to tell which is right.
        **dict.fromkeys("˝Ѕ╜", "½"),
    }
)
_LONGEST_CELL = 24

_OPPONENT = r"(?P<opponent>[0-9]{1,4})"
_COLOUR = rf"(?P<colour>[{_WHITE_LETTERS}{_BLACK_LETTERS}{_LETTER_B}])"
_POINTS = r"1/2|[0-9]{0,2}½|[0-9]{1,2}(?:[.,][05]0?)?|[.,]5"
_RESULT = rf"(?P<result>{_POINTS}|[01][fk]|[=+*-])"
_MATCH = rf"(?P<result>{_POINTS}) ?[:-] ?(?P<conceded>{_POINTS})"
_COLOUR_ALONE = re.compile(rf"{_COLOUR}|white|black|бел(ые|\.)?|ч[её]рн?(ые|\.)?")
_MATCH_SCORE = re.compile(_MATCH)
_DIAGONAL = re.compile(r"(?:[*xх×#\\/]|[\u2580-\u27bf] ?){1,8}|[*xх]( [*xх]){1,3}", re.IGNORECASE)
_GRID_RESULT = re.compile(r"1/2|0?[.,]5|[01](?:[.,]0)?|[½=+*.-]")


class RoundCell(NamedTuple):
    """A round as written: with an `outcome`, or with a `score` whose meaning depends on the table."""

    opponent: int | None = None
    colour: str = ""
    outcome: Outcome | None = None
    score: Fraction | None = None
    # The other side's points, where the cell has the whole score of a match.
    conceded: Fraction | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Notation:
    """One way of writing a round in a cell.

    `games` are patterns with the groups `opponent` and, if written, `colour`, `result` and `forfeit`.
    `results` has the results that are no number, and `byes` the whole cells without an opponent.
    """

    games: tuple[str, ...]
    results: Mapping[str, Outcome | Fraction]
    byes: Mapping[str, Outcome] = field(default_factory=dict)


_SIGNS: dict[str, Outcome | Fraction] = {
    **dict.fromkeys(("+", "1f", "1k"), Outcome.FORFEIT_WIN),
    **dict.fromkeys(("-", "0f", "0k"), Outcome.FORFEIT_LOSS),
    **dict.fromkeys(("", "*"), Outcome.UNFINISHED),
    "=": Outcome.DRAW,
}
_LETTERS = {"w": Outcome.WIN, "d": Outcome.DRAW, "l": Outcome.LOSS}
_COMMON_BYES = {
    **dict.fromkeys(
        ("bye", "pab", "+", "бай", "spielfrei", "своб", "своб.", "свободен"), Outcome.PAIRING_BYE
    ),
    **dict.fromkeys(("h", "hpb"), Outcome.HALF_BYE),
    **dict.fromkeys(("z", "zpb", "", "-", "--", "---", "zwz", "0wz", "0w0"), Outcome.ZERO_BYE),
}
_TRF_BYES = _COMMON_BYES | {"u": Outcome.PAIRING_BYE, "f": Outcome.FULL_BYE}
_US_BYE_LETTERS = {
    **dict.fromkeys("bx", Outcome.PAIRING_BYE),
    "h": Outcome.HALF_BYE,
    **dict.fromkeys("ufz", Outcome.ZERO_BYE),
}

# `12w1`, `12:½`, `б12 1`, `12w+`, `12w2,5:1,5`: Chess-Results, Swiss-Chess and most typed tables.
OPPONENT_FIRST = Notation(
    games=(
        rf"{_OPPONENT} ?{_COLOUR}(?: ?[:/]? ?{_RESULT})?",
        rf"{_OPPONENT}(?: ?{_COLOUR} ?| ){_MATCH}",
        # A spreadsheet that has taken `3:1` for a time saves it as `3:01:00`.
        rf"(?!1/2$){_OPPONENT} ?[:/ -] ?{_RESULT}(?::00)?(?: ?{_COLOUR})?",
        rf"{_OPPONENT}(?P<result>[½=+*-])(?: ?{_COLOUR})?",
        rf"{_COLOUR} ?{_OPPONENT}[ :/]+{_RESULT}",
        # A forfeited match that brings other game points than all or none.
        rf"{_OPPONENT}(?:{_COLOUR}|[ /])(?P<result>{_POINTS})(?P<forfeit>[+-])",
    ),
    results=_SIGNS,
    byes=_TRF_BYES,
)
# `+12`, `= 6B`, `-W5`, `> 3N`, `+F8`: Papi, Vega's text files and typed tables.
SIGN_FIRST = Notation(
    games=(
        # `-0` is a bye's score and no game. This also rules out `+07`.
        rf"(?P<result>[+=<>-]) ?(?!0){_OPPONENT}(?: ?{_COLOUR})?",
        rf"(?P<result>[+=<>-]) ?(?:{_COLOUR}|(?P<forfeit>f)) ?{_OPPONENT}",
        rf"(?P<result>){_OPPONENT}(?P<colour>[bn])",
    ),
    results={
        "+": Outcome.WIN,
        "=": Outcome.DRAW,
        "-": Outcome.LOSS,
        ">": Outcome.FORFEIT_WIN,
        "<": Outcome.FORFEIT_LOSS,
        "": Outcome.UNFINISHED,
    },
    byes=_TRF_BYES
    | dict.fromkeys(("exe", "+ exe", "+bye", "+pab"), Outcome.PAIRING_BYE)
    | dict.fromkeys((">", "+fpb"), Outcome.FULL_BYE)
    | dict.fromkeys(("=", "=bye", "=hpb"), Outcome.HALF_BYE)
    | dict.fromkeys(("<", "-bye", "-zpb"), Outcome.ZERO_BYE),
)
# `W 39`, `D12`, `X7`, `B---`. Here `U` is unplayed and `F` a forfeit lost, and both are worth nothing.
US_LETTERS = Notation(
    games=(
        rf"(?P<result>[wdlxfnrs]) ?{_OPPONENT}(?: ?(?P<colour>[wb]))?",
        rf"(?P<result>[wdl]) ?(?P<colour>[wbбч]){_OPPONENT}",
    ),
    results={
        **_LETTERS,
        # A game whose result is rated otherwise than it is scored.
        "n": Outcome.WIN,
        "r": Outcome.DRAW,
        "s": Outcome.LOSS,
        "x": Outcome.FORFEIT_WIN,
        "f": Outcome.FORFEIT_LOSS,
    },
    byes=_COMMON_BYES
    | {
        spelling.format(letter): bye
        for letter, bye in _US_BYE_LETTERS.items()
        for spelling in ("{}", "{}-", "{}--", "{}---", "-{}-", "{} w", "{} b")
    },
)
# The same letters for games, in a typed table whose byes are those of a TRF.
LETTERS_WITH_TRF_BYES = Notation(games=US_LETTERS.games, results=US_LETTERS.results, byes=_TRF_BYES)
# `12:W`, `7:+`, `0:D`: Swiss Perfect.
COLON_AND_LETTER = Notation(
    games=(rf"{_OPPONENT} ?: ?(?P<result>[wdl+=-]?)", rf"{_OPPONENT} (?:{_COLOUR} )?(?P<result>[wdl])"),
    results={**_SIGNS, **_LETTERS},
    byes=_COMMON_BYES | {":": Outcome.ZERO_BYE},
)
# `½ w 17`, `1 f BYE`, `3.5 4`: Vega's pages, where the letter comes from a CSS class (`Program.marks`).
SCORE_FIRST = Notation(
    games=(
        rf"(?P<result>{_POINTS}|[=+-]) (?:(?:{_COLOUR}|(?P<forfeit>f)) )?(?:{_OPPONENT}|bye)",
        rf"(?P<result>)(?:- )?{_COLOUR} {_OPPONENT}",
    ),
    results=_SIGNS,
    byes=_COMMON_BYES,
)
# In order of preference, where several of them read a whole table.
NOTATIONS = (OPPONENT_FIRST, SIGN_FIRST, US_LETTERS, LETTERS_WITH_TRF_BYES, COLON_AND_LETTER, SCORE_FIRST)

_PATTERNS = {notation: tuple(map(re.compile, notation.games)) for notation in NOTATIONS}
_WORTH = {
    **dict.fromkeys((Outcome.WIN, Outcome.FORFEIT_WIN), Fraction(1)),
    Outcome.DRAW: HALF,
    **dict.fromkeys((Outcome.LOSS, Outcome.FORFEIT_LOSS, Outcome.UNFINISHED), Fraction(0)),
}


def _normalised(text: str) -> str:
    return " ".join(text.translate(_SAME_SIGNS).lower().lstrip("'").split())


@lru_cache(maxsize=1 << 16)
def round_cell(text: str, notation: Notation) -> RoundCell | None:
    """Parse a cell as a game or a bye. None if the notation has no such cell."""
    if len(text) > _LONGEST_CELL:
        return None
    text = _normalised(text)
    if text in notation.byes:
        return RoundCell(outcome=notation.byes[text])
    for pattern in _PATTERNS[notation]:
        if match := pattern.fullmatch(text):
            return _game(match.groupdict(""), notation)
    # Points without an opponent: `-1`, `-½`, `1`, `bye 1`.
    score = score_of(text.removeprefix("bye").removeprefix("-").strip())
    return None if score is None else RoundCell(score=score)


def _game(parts: Mapping[str, str], notation: Notation) -> RoundCell | None:
    written, opponent = parts.get("result", ""), int(parts["opponent"] or 0)
    result = notation.results.get(written) or score_of(written)
    if result is None:
        return None
    score = _WORTH[result] if isinstance(result, Outcome) else result
    if not opponent:
        return RoundCell(score=score)
    if parts.get("forfeit"):
        is_won = parts["forfeit"] == "+" or (parts["forfeit"] == "f" and score > 0)
        return RoundCell(opponent, "", Outcome.FORFEIT_WIN if is_won else Outcome.FORFEIT_LOSS, score)
    colour = parts.get("colour", "")
    if isinstance(result, Outcome):
        return RoundCell(opponent, colour, result)
    return RoundCell(opponent, colour, None, score, score_of(parts.get("conceded", "")))


def score_of(text: str) -> Fraction | None:
    """The points in a cell, which may be written `=` or `1/2`. None for anything else."""
    score = HALF if text in ("=", "1/2") else number(text)
    return None if score is None or score < 0 else score


@lru_cache(maxsize=1 << 16)
def opponent_in(text: str) -> int | None:
    """The opponent, in a cell that can be nothing but a game. `-1` may be a bye, and `1½` a score."""
    if number(_normalised(text)) is not None and not text.startswith("+"):
        return None
    for notation in NOTATIONS:
        if (cell := round_cell(text, notation)) and cell.opponent:
            return cell.opponent
    return None


def is_game(text: str) -> bool:
    return opponent_in(text) is not None


def is_a_round(text: str) -> bool:
    """Whether any notation has this cell, as a game or as a bye."""
    return any(round_cell(text, notation) for notation in NOTATIONS)


@lru_cache(maxsize=1 << 12)
def is_a_bye(text: str) -> bool:
    """Whether any notation has this as a player's round without an opponent."""
    cells = filter(None, (round_cell(text, notation) for notation in NOTATIONS))
    return any(not cell.opponent and (cell.score or 0) <= 1 for cell in cells)


def is_finished_game(text: str) -> bool:
    cells = filter(None, (round_cell(text, notation) for notation in NOTATIONS))
    return is_game(text) and any(cell.opponent and cell.outcome is not Outcome.UNFINISHED for cell in cells)


def is_colour(text: str) -> bool:
    return bool(_COLOUR_ALONE.fullmatch(text.lower()))


def colours_of(letters: Collection[str]) -> dict[str, Colour | None]:
    """What each letter of one table means."""
    colours: dict[str, Colour | None] = {"": None}
    colours |= dict.fromkeys(_WHITE_LETTERS, "w")
    colours |= dict.fromkeys(_BLACK_LETTERS, "b")
    others = {colours[letter] for letter in letters if letter != _LETTER_B}
    colours[_LETTER_B] = "w" if "b" in others and "w" not in others else "b"
    return colours


def is_diagonal(text: str) -> bool:
    """Whether the text is a mark that a grid has where a participant would meet themselves."""
    return bool(_DIAGONAL.fullmatch(text))


def match_score(text: str) -> tuple[Fraction, Fraction] | None:
    """The points of each side in a score such as `2,5:1,5`."""
    normalised = _normalised(text)
    if text.count(":") > 1:  # a spreadsheet has taken it for a time
        normalised = normalised.removesuffix(":00")
    match = _MATCH_SCORE.fullmatch(normalised)
    if match is None:
        return None
    scored, conceded = score_of(match["result"]), score_of(match["conceded"])
    return None if scored is None or conceded is None else (scored, conceded)


@lru_cache(maxsize=1024)
def grid_cells(text: str, games: int) -> tuple[RoundCell, ...] | None:
    """The results against one opponent, without that opponent. A double round robin has two in a cell."""
    text = _normalised(text)
    if games == 1:
        marks = [text]
    else:
        marks = _GRID_RESULT.findall(text)
        if len(marks) > games or _GRID_RESULT.sub("", text).strip(" /;,"):
            return None
    cells = []
    for mark in [*marks, "", ""][:games]:
        if isinstance(outcome := _SIGNS.get(mark.strip(".")), Outcome):
            cells.append(RoundCell(outcome=outcome))
        elif (score := score_of(mark)) is not None:
            cells.append(RoundCell(score=score))
        elif scores := match_score(mark):
            cells.append(RoundCell(score=scores[0], conceded=scores[1]))
        else:
            return None
    return tuple(cells)


def holds_two_results(text: str) -> bool:
    return len(_GRID_RESULT.findall(_normalised(text))) == 2 and not match_score(text)
