"""JSON as a medium, and the parts that every answer has. Keys may be added, never renamed or removed."""

from __future__ import annotations

import json
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from tiewise.model.errors import UnknownCellsError
from tiewise.rules.parsed import ListDoubtError
from tiewise.wording import say

if TYPE_CHECKING:
    from tiewise.model.errors import TiewiseError
    from tiewise.model.games import Game
    from tiewise.model.notices import Notice


Data = dict[str, Any]
SCHEMA = 1


def plain_number(value: Fraction) -> int | float:
    """A fraction as JSON and spreadsheets have numbers."""
    numerator, denominator = value.as_integer_ratio()
    return numerator if denominator == 1 else numerator / denominator


def json_text(data: Data, lang: str) -> str:
    """Data as one line of JSON, with fractions as numbers and messages in a language."""

    def plain(value: object) -> object:
        return plain_number(value) if type(value) is Fraction else say(value, lang)

    return json.dumps(data, default=plain, ensure_ascii=False, check_circular=False) + "\n"


def json_bytes(data: Data, lang: str) -> bytes:
    return json_text(data, lang).encode(errors="replace")


def error_data(error: TiewiseError, lang: str) -> Data:
    data: Data = {"key": error.key, "message": error.text(lang)}
    if isinstance(error, ListDoubtError):
        data["choices"] = [{"caption": each.caption, "tiebreaks": each.tiebreaks} for each in error.choices]
    if isinstance(error, UnknownCellsError):
        data["cells"] = [{"word": cell.word, "meanings": list(cell.meanings)} for cell in error.cells]
    return {"error": data}


def notices_data(notices: Iterable[Notice]) -> list[Data]:
    return [{"key": notice.key, "message": notice} for notice in notices]


def game_data(game: Game) -> Data:
    return {"white": game.white, "black": game.black}
