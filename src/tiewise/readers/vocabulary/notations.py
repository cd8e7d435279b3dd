"""The ways in which programs and people write a round in a cell.

A `Notation` is a set of patterns, and `round_cell` parses a cell by one of them. Here are those that people
type and many programs share. One program's own is a part of its description, in `programs`.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from tiewise.model.results import HALF_POINTS, Colour, Outcome
from tiewise.readers.text import number
from tiewise.readers.vocabulary.languages import BLACK_LETTERS, WHITE_LETTERS, WORDS

HALF = Fraction(1, 2)
GAME_BY_SCORE = {Fraction(1): Outcome.WIN, HALF: Outcome.DRAW, Fraction(0): Outcome.LOSS}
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

OPPONENT = r"(?P<opponent>[0-9]{1,4})"
COLOUR = rf"(?P<colour>[{WHITE_LETTERS}{BLACK_LETTERS}{_LETTER_B}])"
POINTS = r"1/2|[0-9]{0,2}½|[0-9]{1,2}(?:[.,][05]0?)?|[.,]5"
_RESULT = rf"(?P<result>{POINTS}|[01][fk]|[=+*-])"
_MATCH = rf"(?P<result>{POINTS}) ?[:-] ?(?P<conceded>{POINTS})"
_COLOUR_ALONE = re.compile(f"{COLOUR}|{WORDS.white_word}|{WORDS.black_word}")
_BYE_WORD = re.compile(WORDS.bye_cell, re.IGNORECASE)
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
    # Words whose points only the totals can give for certain, with what they usually are.
    usual_byes: Mapping[str, Outcome] = field(default_factory=dict)
    # The pattern of its games that have a space inside, for a text with nothing else between the cells.
    spaced: str | None = None
    # Whether a capital means something else than a small letter. Otherwise the patterns see small ones.
    has_capitals: bool = False
    # Whether only White's side of a game shows a colour.
    marks_only_white: bool = False

    @cached_property
    def patterns(self) -> list[re.Pattern[str]]:
        return list(map(re.compile, self.games))


SIGNS: dict[str, Outcome | Fraction] = {
    **dict.fromkeys(("+", "1f", "1k"), Outcome.FORFEIT_WIN),
    **dict.fromkeys(("-", "0f", "0k"), Outcome.FORFEIT_LOSS),
    **dict.fromkeys(("", "*"), Outcome.UNFINISHED),
    "=": Outcome.DRAW,
}
LETTERS = {"w": Outcome.WIN, "d": Outcome.DRAW, "l": Outcome.LOSS}
# Beside the languages' own words for a bye, which count in every notation.
COMMON_BYES = {
    "+": Outcome.PAIRING_BYE,
    **dict.fromkeys(("h", "hpb"), Outcome.HALF_BYE),
    **dict.fromkeys(("z", "zpb", "", "-", "--", "---", "- -", "zwz", "0wz", "0w0"), Outcome.ZERO_BYE),
}
TRF_BYES = COMMON_BYES | {"u": Outcome.PAIRING_BYE, "f": Outcome.FULL_BYE}

# `12w1`, `12:½`, `б12 1`, `12w+`, `12w2,5:1,5`: Chess-Results, Swiss-Chess and most typed tables.
OPPONENT_FIRST = Notation(
    games=(
        rf"{OPPONENT} ?{COLOUR}(?: ?[:/]? ?{_RESULT})?",
        rf"{OPPONENT}(?: ?{COLOUR} ?| ){_MATCH}",
        # A spreadsheet that has taken `3:1` for a time saves it as `3:01:00`.
        rf"(?!1/2$){OPPONENT} ?[:/ -] ?{_RESULT}(?::00)?(?: ?{COLOUR})?",
        rf"{OPPONENT}(?P<result>[½=+*-])(?: ?{COLOUR})?",
        rf"{COLOUR} ?{OPPONENT}[ :/]+{_RESULT}",
        # A forfeited match that brings other game points than all or none.
        rf"{OPPONENT}(?:{COLOUR}|[ /])(?P<result>{POINTS})(?P<forfeit>[+-])",
    ),
    results=SIGNS,
    byes=TRF_BYES,
)
# `+12`, `= 6B`, `-W5`, `> 3N`, `+F8`: Papi, Vega's text files and typed tables.
SIGN_FIRST = Notation(
    games=(
        # `-0` is a bye's score and no game, but `-07` is one.
        rf"(?P<result>[+=<>-]) ?(?!0+\b){OPPONENT}(?: ?{COLOUR})?",
        rf"(?P<result>[+=<>-]) ?(?:{COLOUR}|(?P<forfeit>f)) ?{OPPONENT}",
        rf"(?P<result>){OPPONENT}(?P<colour>[bn])",
    ),
    results={
        "+": Outcome.WIN,
        "=": Outcome.DRAW,
        "-": Outcome.LOSS,
        ">": Outcome.FORFEIT_WIN,
        "<": Outcome.FORFEIT_LOSS,
        "": Outcome.UNFINISHED,
    },
    byes=TRF_BYES
    | dict.fromkeys(("exe", "+ exe", "+bye", "+pab"), Outcome.PAIRING_BYE)
    | dict.fromkeys((">", "+fpb"), Outcome.FULL_BYE)
    | dict.fromkeys(("=", "=bye", "=hpb"), Outcome.HALF_BYE)
    | dict.fromkeys(("<", "-bye", "-zpb"), Outcome.ZERO_BYE),
    spaced=r"[+=<>-] {1,3}[0-9]{1,3}[BN]\b",
)
# `W 39`, `D12`, `X7`: the US letters, in a typed table whose byes are those of a TRF.
LETTER_FIRST = Notation(
    games=(
        rf"(?P<result>[wdlxfnrs]) ?{OPPONENT}(?: ?(?P<colour>[wb]))?",
        rf"(?P<result>[wdl]) ?(?P<colour>[wbбч]){OPPONENT}",
    ),
    results={
        **LETTERS,
        # A game whose result is rated otherwise than it is scored.
        "n": Outcome.WIN,
        "r": Outcome.DRAW,
        "s": Outcome.LOSS,
        "x": Outcome.FORFEIT_WIN,
        "f": Outcome.FORFEIT_LOSS,
    },
    byes=TRF_BYES,
    spaced=r"[WDLXF] {1,3}[0-9]{1,3}(?!\S)",
)


def normalised(text: str, *, has_capitals: bool = False) -> str:
    """A cell in the spelling that the notations and the meanings of words go by."""
    text = " ".join(text.translate(_SAME_SIGNS).lstrip("'").split())
    return text if has_capitals else text.lower()


@lru_cache(maxsize=1 << 16)
def round_cell(text: str, notation: Notation) -> RoundCell | None:
    """Parse a cell as a game or a bye. None if the notation has no such cell."""
    if len(text) > _LONGEST_CELL:
        return None
    text = normalised(text, has_capitals=notation.has_capitals)
    if text in notation.byes:
        return RoundCell(outcome=notation.byes[text])
    for pattern in notation.patterns:
        if match := pattern.fullmatch(text):
            return _game(match.groupdict(""), notation)
    if _BYE_WORD.fullmatch(text):
        return RoundCell(outcome=Outcome.PAIRING_BYE)
    # Points without an opponent: `-1`, `-½`, `1`, `bye 1`.
    score = score_of(text.removeprefix("bye").removeprefix("-").strip())
    return None if score is None else RoundCell(score=score)


def _game(parts: Mapping[str, str], notation: Notation) -> RoundCell | None:
    written, opponent = parts.get("result", ""), int(parts["opponent"] or 0)
    result = notation.results.get(written) or score_of(written)
    if result is None:
        return None
    score = worth_of(result) if isinstance(result, Outcome) else result
    if not opponent:
        return RoundCell(score=score)
    if parts.get("forfeit"):
        is_won = parts["forfeit"] == "+" or (parts["forfeit"] == "f" and score > 0)
        return RoundCell(opponent, "", Outcome.FORFEIT_WIN if is_won else Outcome.FORFEIT_LOSS, score)
    colour = parts.get("colour", "")
    if isinstance(result, Outcome):
        return RoundCell(opponent, colour, result)
    return RoundCell(opponent, colour, None, score, score_of(parts.get("conceded", "")))


def worth_of(outcome: Outcome) -> Fraction:
    """The points of a game under 1-½-0. One without a result has none."""
    return HALF * HALF_POINTS.get(outcome, 0)


def score_of(text: str) -> Fraction | None:
    """The points in a cell, which may be written `=` or `1/2`. None for anything else."""
    score = HALF if text in ("=", "1/2") else number(text)
    return None if score is None or score < 0 else score


def is_colour(text: str) -> bool:
    return bool(_COLOUR_ALONE.fullmatch(text.lower()))


def colours_of(letters: Collection[str]) -> dict[str, Colour | None]:
    """What each letter of one table means."""
    colours: dict[str, Colour | None] = {"": None}
    colours |= dict.fromkeys(WHITE_LETTERS, "w")
    colours |= dict.fromkeys(BLACK_LETTERS, "b")
    others = {colours[letter] for letter in letters if letter != _LETTER_B}
    colours[_LETTER_B] = "w" if "b" in others and "w" not in others else "b"
    return colours


def is_diagonal(text: str) -> bool:
    """Whether the text is a mark that a grid has where a participant would meet themselves."""
    return bool(_DIAGONAL.fullmatch(text))


def match_score(text: str) -> tuple[Fraction, Fraction] | None:
    """The points of each side in a score such as `2,5:1,5`."""
    score = normalised(text)
    if text.count(":") > 1:  # a spreadsheet has taken it for a time
        score = score.removesuffix(":00")
    match = _MATCH_SCORE.fullmatch(score)
    if match is None:
        return None
    scored, conceded = score_of(match["result"]), score_of(match["conceded"])
    return None if scored is None or conceded is None else (scored, conceded)


@lru_cache(maxsize=1024)
def grid_cells(text: str, games: int) -> tuple[RoundCell, ...] | None:
    """The results against one opponent, without that opponent. A double round robin has two in a cell."""
    text = normalised(text)
    if games == 1:
        marks = [text]
    else:
        marks = _GRID_RESULT.findall(text)
        if len(marks) > games or _GRID_RESULT.sub("", text).strip(" /;,"):
            return None
    cells = []
    for mark in [*marks, "", ""][:games]:
        if isinstance(outcome := SIGNS.get(mark.strip(".")), Outcome):
            cells.append(RoundCell(outcome=outcome))
        elif (score := score_of(mark)) is not None:
            cells.append(RoundCell(score=score))
        elif scores := match_score(mark):
            cells.append(RoundCell(score=scores[0], conceded=scores[1]))
        else:
            return None
    return tuple(cells)


def holds_two_results(text: str) -> bool:
    return len(_GRID_RESULT.findall(normalised(text))) == 2 and not match_score(text)
