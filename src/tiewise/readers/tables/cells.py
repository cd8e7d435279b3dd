"""What a single cell of a crosstable says."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tiewise.model.results import Colour, Outcome
from tiewise.readers.text import number

_COLOURS: dict[str, Colour] = {"w": "w", "б": "w", "b": "b", "ч": "b", "s": "b"}
_SCORE = r"1/2|[0-9]{0,2}½|[0-9]{1,2}(?:[.,][05]0?)?|[.,]5|[=+*-]"
_WITH_COLOUR = re.compile(rf"([0-9]{{1,4}}) ?([wbsбч]) ?({_SCORE})?")
_WITHOUT_COLOUR = re.compile(rf"([1-9][0-9]{{0,3}})(?: ?[:/ -] ?({_SCORE})|([=+*-]))")
_BARE_DRAW = re.compile(r"([1-9][0-9]{0,3})½")
_RESULT_FIRST = re.compile(r"([+=wdl-]) ?([wbбч]?)([1-9][0-9]{0,3})([wbбч]?)")
_RESULT_LETTERS = {"+": "1", "w": "1", "=": "½", "d": "½", "-": "0", "l": "0"}
_NAMED_BYES = {
    **dict.fromkeys(("u", "bye", "pab", "+", "бай"), Outcome.PAIRING_BYE),
    "f": Outcome.FULL_BYE,
    "h": Outcome.HALF_BYE,
    **dict.fromkeys(("z", "", "-", "--", "zwz", "0wz", "0w0"), Outcome.ZERO_BYE),
}
_MARKS = {
    "+": Outcome.FORFEIT_WIN,
    "-": Outcome.FORFEIT_LOSS,
    "": Outcome.UNFINISHED,
    "*": Outcome.UNFINISHED,
}
_DIAGONAL = re.compile(r"[*xх×#\\■]( ?[*xх×#\\■]){0,3}", re.IGNORECASE)
_GRID_RESULT = re.compile(r"1/2|0?[.,]5|[01](?:[.,]0)?|[½=+*.-]")
_ROLES = {
    "rank": r"rk\.?|rg\.?|rank|place|pl\.?|pos\.?|clas\.?|место|м\.?|ст\.ном|sija",
    "number": r"s?no\.?|s?nr\.?|n[º°]\.?|№( ?п/п)?|#|number|start ?(no\.?|number)|"
    r"ном\.?|номер|ст\. ?ном\.|ст\. ?№",
    "team": r"teams?|mannschaft|equipo|equipe|équipe|команда|lag",
    "name": r"name|player|имя|фио|ф\.и\.о\.?|фамилия.{0,16}|участник|игрок|"
    r"nimi|nombre|nome|nom|namn|naam|ім'я",
    "rating": r"rtg[in]?|rating|elo[in]?|рейт\.?|рейтинг|эло",
    "federation": r"fed\.?|фед\.?|land|federation",
    "title": r"title|tit\.?|звание|разряд",
    "points": r"pts\.?|points?|score|total|pkt\.?|p\.|очки|сумма|итого|puntos|poäng|mp",
    "white": r"white|белые|weiß|blancas|brancas",
    "black": r"black|ч[её]рные|schwarz|negras|pretas",
    "result": r"result|res\.|результат|рез\.|ergebnis|resultado",
    "round": r"[0-9]{1,3}(\.| |-й )? ?(rd|round|тур|rde|ronda|krs)\.?|(r|rd|round|тур|т)\.? ?[0-9]{1,3}",
    "tiebreak": r"(tb|доп|wtg|desp?|дп)\.? ?[0-9]{1,2}",
    "ignored": r"rp|n|w|we|w-we|k|rtg ?\+/-|bo\.|fide-?id|id|sex|typ|gr|games|"
    r"\+|=|-|год.{0,10}|г\.? ?р\.?|year|age|born|"
    r"(new|нов\w+|итог\w+|изм\w*\.?) (rating|рейтинг\w*)|rating change|"
    r".*(birth|рожд|phone|тел[е.]|mail|почта).*",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _ROLES.items()))
TITLES = frozenset(
    [
        "GM",
        "IM",
        "FM",
        "CM",
        "NM",
        "WGM",
        "WIM",
        "WFM",
        "WCM",
        "AGM",
        "AIM",
        "AFM",
        "ACM",
        "MK",
        "I",
        "II",
        "III",
        "МГ",
        "ММ",
        "МФ",
        "МС",
        "КМС",
    ]
)


class Cell(NamedTuple):
    """A round as written. `outcome` is None where only a score is given."""

    opponent: int | None
    colour: Colour | None
    outcome: Outcome | None
    score: Fraction = Fraction(0)


def _normal(text: str) -> str:
    return text.lower().replace("−", "-").replace("–", "-").replace("—", "-").lstrip("'")


def heading_role(text: str) -> str | None:
    """The dot matters: in Russian it alone tells the start number from the rank."""
    match = _ROLE.fullmatch(text.lower()) if len(text) < 30 else None
    return match.lastgroup if match else None


def is_diagonal(text: str) -> bool:
    return bool(_DIAGONAL.fullmatch(text))


def is_game(text: str) -> bool:
    """Whether a cell can be nothing but a game against a numbered opponent."""
    if len(text) > 14:
        return False
    text = _normal(text)
    return bool(_WITH_COLOUR.fullmatch(text) or _WITHOUT_COLOUR.fullmatch(text) or is_result_first(text))


def is_result_first(text: str) -> bool:
    """`+12`, `=7` or `W12`. `-3` alone proves nothing, because `-1` is also a bye."""
    text = _normal(text)
    return not text.startswith("-") and bool(_RESULT_FIRST.fullmatch(text))


def score_of(text: str) -> Fraction | None:
    return Fraction(1, 2) if text in ("=", "1/2") else number(text)


@lru_cache(maxsize=1 << 16)
def round_cell(text: str, *, result_first: bool = False) -> Cell | None:
    text = _normal(text)
    if text in _NAMED_BYES:
        return Cell(None, None, _NAMED_BYES[text])
    if result_first and (match := _RESULT_FIRST.fullmatch(text)):
        return _game(match[3], match[2] or match[4], _RESULT_LETTERS[match[1]])
    if match := _WITH_COLOUR.fullmatch(text):
        return _game(match[1], match[2], match[3] or "")
    if text.removeprefix("-") != "1/2" and (match := _WITHOUT_COLOUR.fullmatch(text)):
        return _game(match[1], "", match[2] or match[3])
    if match := _BARE_DRAW.fullmatch(text):
        return _game(match[1], "", "½")
    score = score_of(text.removeprefix("-").strip())
    return None if score is None else Cell(None, None, None, score)


def grid_cells(text: str, opponent: int, games: int) -> list[Cell] | None:
    """The results against one opponent; a double round robin has two in a cell."""
    text = _normal(text)
    if games == 1:
        marks = [text]
    else:
        marks = _GRID_RESULT.findall(text)
        if len(marks) > games or _GRID_RESULT.sub("", text).strip(" /;,"):
            return None
    cells = [
        _game(str(opponent), "", mark.strip(".") if mark == "." else mark)
        for mark in [*marks, "", ""][:games]
    ]
    return [cell for cell in cells if cell] if all(cells) else None


def results_in(text: str) -> int:
    return len(_GRID_RESULT.findall(_normal(text)))


def _game(opponent: str, colour: str, result: str) -> Cell | None:
    if result in _MARKS:
        return Cell(int(opponent), _COLOURS.get(colour), _MARKS[result])
    score = score_of(result)
    return None if score is None else Cell(int(opponent), _COLOURS.get(colour), None, score)
