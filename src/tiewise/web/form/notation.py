"""How each kind of value is typed into a field, and written there again."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from tiewise.readers.regulations.checks import as_list

_NUMBER = re.compile(r"-?[0-9]{1,12}([.,][0-9]{1,2})?")
_WORTH = re.compile(r"(?P<item>.+?) *= *(?P<value>[0-9][0-9 .,]*)")


class Notation(NamedTuple):
    """What `read` cannot make sense of it passes on, so that the regulations' own checks name it."""

    read: Callable[[str], Any]
    write: Callable[[Any], str]


def _number(text: str) -> int | float | str:
    digits = "0.5" if text == "½" else text.replace(" ", "").replace("½", ".5").replace(",", ".")
    match = _NUMBER.fullmatch(digits)
    if not match:
        return text
    return float(match[0]) if match[1] else int(match[0])


def _parts(text: str, separators: str) -> list[str]:
    return [part.strip() for part in re.split(f"[{separators}]", text) if part.strip()]


def _players(text: str) -> list[int | str]:
    """`3, 7` or `3 7`, or names between commas."""
    parts = _parts(text, r",;\s" if re.fullmatch(r"[0-9,;\s]*", text) else ",;\n")
    return [int(part) if part.isdecimal() and len(part) < 10 else part for part in parts]


def _write_players(players: Any) -> str:
    return ", ".join(str(each).replace(",", "") for each in as_list(players))


def _order(text: str) -> list[Any]:
    """`4, 2 = 9`, where 2 and 9 stayed level."""
    places = [_players(part.replace("=", ",")) if "=" in part else part for part in _parts(text, ",;\n")]
    return [each for place in places for each in (_players(place) if isinstance(place, str) else [place])]


def _write_order(order: Any) -> str:
    return ", ".join(" = ".join(map(str, as_list(place))) for place in as_list(order))


def _prize(line: str) -> Any:
    """`100`, `a book`, `100 + a cup`, or `a clock = 40` for a thing with its value."""
    parts = [_number(part) for part in _parts(line, "+")]
    if parts and isinstance(parts[-1], str) and (worth := _WORTH.fullmatch(parts[-1])) and len(parts) < 3:
        amount = {"amount": parts[0]} if len(parts) > 1 else {}
        return {**amount, "item": worth["item"], "value": _number(worth["value"])}
    return parts[0] if len(parts) == 1 else parts


def _prizes(text: str) -> list[Any]:
    """One to a line. Sums alone may stand on one line, with a space after each comma."""
    lines = re.split(r"[,;] +|;", text) if re.fullmatch(r"[0-9.,; ]*", text) else text.splitlines()
    return [_prize(line.strip()) for line in lines if line.strip()]


def _write_prize(prize: Any) -> str:
    if not isinstance(prize, dict):
        return " + ".join(map(str, as_list(prize)))
    thing = f"{prize.get('item', '')} = {prize['value']}" if "value" in prize else prize.get("item")
    return " + ".join(str(part) for part in (prize.get("amount"), thing) if part)


def _columns(text: str) -> Any:
    """`School = No. 1 | No. 2; Grade = 3`."""
    pairs = [part.partition("=") for part in _parts(text, ";")]
    if not all(heading and cells for heading, _, cells in pairs):
        return text
    return {heading.strip(): _parts(cells, "|") for heading, _, cells in pairs}


def _write_columns(columns: Any) -> str:
    return "; ".join(
        f"{heading} = {' | '.join(map(str, as_list(cells)))}" for heading, cells in columns.items()
    )


TEXT = Notation(str, lambda value: ", ".join(map(str, as_list(value))))
NUMBER = Notation(_number, str)
FLAG = Notation(bool, lambda value: "1" if str(value).lower() == "true" else "")
PLAYER = Notation(lambda text: int(text[:9]) if text.isdecimal() else text, str)
PLAYERS = Notation(_players, _write_players)
ORDER = Notation(_order, _write_order)
PRIZES = Notation(_prizes, lambda prizes: "\n".join(map(_write_prize, as_list(prizes))))
COLUMNS = Notation(_columns, _write_columns)
