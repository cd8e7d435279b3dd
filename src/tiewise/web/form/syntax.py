"""How each kind of value is typed into a field, and written there again."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from tiewise.model.errors import refusal
from tiewise.readers.regulations.checks import as_list

_NUMBER = re.compile(r"-?[0-9]{1,12}([.,][0-9]{1,2})?")
# `12 500` and `100 000` are one number, but `500 300` may be two.
_GROUPED = re.compile(r"[0-9]{1,2}(\s[0-9]{3})+|[0-9]{3}(\s[0-9]{3})*\s000")
# `100,50` may be one prize or two.
_TWO_SUMS_OR_CENTS = re.compile(r"[0-9]+,[0-9]{2}")
_PRIZE = re.compile(r"(?:(?P<amount>[0-9.,\s]+)\+)?(?P<item>.+?)(?:=(?P<value>[0-9.,\s]+))?")
# Taken for one thing, "5000 tenge" would never be shared, and "cup, medal" might be two prizes.
_UNCLEAR_IN_AN_ITEM = "[0-9,;]"
_QUOTED = re.compile('["“«](.+)["”»]')


class FieldSyntax(NamedTuple):
    """How a field's text is read into a value of the regulations, and how that is written back.

    `read` refuses a text that has two meanings, and passes on one that has none, for the regulations' own
    checks to refuse. `advice` is the key of what is then said, in place of their example in TOML.
    """

    read: Callable[[str], Any]
    write: Callable[[Any], str]
    advice: str = ""


def _number(text: str) -> int | float | str:
    """Read `2`, `0,5`, `1½` or `12 500`. Any other text is given back."""
    text = text.strip()
    if text in ("½", "1/2"):
        return 0.5
    digits = "".join(text.split()) if _GROUPED.fullmatch(text) else text.replace("½", ".5").replace(",", ".")
    if not (match := _NUMBER.fullmatch(digits)):
        return text
    return float(digits) if match[1] else int(digits)


def _split(text: str, separators: str) -> list[str]:
    return [part.strip() for part in re.split(f"[{separators}]", text) if part.strip()]


def _player(text: str) -> int | str:
    """Read a start number, or else a name."""
    return int(text) if text.isdecimal() and len(text) < 10 else text


def _listed(text: str) -> list[str]:
    """Split a list of players. Names stand between commas, and between numbers a space is enough."""
    return _split(text, r",;\s" if re.fullmatch(r"[0-9#,;=\s]*", text) else ",;\n")


def _players(text: str) -> list[int | str]:
    return list(map(_player, _listed(text)))


def _write_players(players: Any) -> str:
    return ", ".join(map(str, as_list(players)))


def _order(text: str) -> list[Any]:
    """Read a finishing order such as `4, 2 = 9`, where 2 and 9 stayed level."""
    places = _listed("=".join(part.strip() for part in text.split("=")))
    return [list(map(_player, _split(each, "="))) if "=" in each else _player(each) for each in places]


def _write_order(order: Any) -> str:
    return ", ".join(" = ".join(map(str, as_list(place))) for place in as_list(order))


def _money(text: str) -> int | float:
    amount = _number(text)
    if isinstance(amount, str) or _TWO_SUMS_OR_CENTS.fullmatch(text.strip()):
        raise refusal("page.prize_unclear", text=text.strip()[:60])
    return amount


def _prize(line: str) -> Any:
    """Read `100`, `a book`, `100 + a cup`, or `a clock = 40` for a thing with its value."""
    parts = _PRIZE.fullmatch(line)
    if not parts or re.fullmatch(r"[0-9.,\s]+", line):
        return _money(line)
    item = parts["item"].strip()
    if quoted := _QUOTED.fullmatch(item):
        item = quoted[1]
    elif re.search(_UNCLEAR_IN_AN_ITEM, item):
        raise refusal("page.prize_unclear", text=line[:60])
    amount = {"amount": _money(parts["amount"])} if parts["amount"] else {}
    if parts["value"]:
        return {**amount, "item": item, "value": _money(parts["value"])}
    return [amount["amount"], item] if amount else item


def _prizes(text: str) -> list[Any]:
    """Read prizes, one to a line. Sums alone may share a line, with a space after each comma."""
    prizes: list[str] = []
    for line in text.splitlines():
        prizes += re.split(r",\s+|;", line) if re.fullmatch(r"[0-9.,;\s]*", line) else [line]
    return [_prize(prize.strip()) for prize in prizes if prize.strip()]


def _write_part(part: Any) -> str:
    """Write a sum or a thing. A thing that would be refused as unclear is quoted."""
    return f'"{part}"' if isinstance(part, str) and re.search(_UNCLEAR_IN_AN_ITEM, part) else str(part)


def _write_prize(prize: Any) -> str:
    if not isinstance(prize, dict):
        return " + ".join(map(_write_part, as_list(prize)))
    text = " + ".join(_write_part(prize[key]) for key in ("amount", "item") if key in prize)
    return f"{text} = {prize['value']}" if "value" in prize else text


def _write_prizes(prizes: Any) -> str:
    return "\n".join(map(_write_prize, as_list(prizes)))


def _numbers(text: str) -> list[int | float | str]:
    """Read `10, 7, 5` or `1 1,5 2`: a comma parts two numbers only before a space, or where there is none."""
    parts = re.split(r",?[;\s]+" if re.search(r"[;\s]", text.strip()) else ",", text.strip())
    return [_number(part) for part in parts if part]


def _columns(text: str) -> Any:
    """Read the cells wanted under each heading: `School = No. 1 | No. 2; Grade = 3`."""
    columns: dict[str, list[str]] = {}
    for heading, _, cells in (part.partition("=") for part in _split(text, ";")):
        if not (heading and cells):
            return text
        columns.setdefault(heading.strip(), []).extend(_split(cells, "|"))
    return columns


def _write_columns(columns: Any) -> str:
    return "; ".join(
        f"{heading} = {' | '.join(map(str, as_list(cells)))}" for heading, cells in columns.items()
    )


TEXT = FieldSyntax(str, str)
NUMBER = FieldSyntax(_number, str)
FLAG = FieldSyntax(bool, lambda value: "1" if str(value).lower() == "true" else "")
PLAYER = FieldSyntax(_player, str)
GAME = FieldSyntax(str.strip, str)
PLAYERS = FieldSyntax(_players, _write_players)
ORDER = FieldSyntax(_order, _write_order, "page.advice_order")
PRIZES = FieldSyntax(_prizes, _write_prizes, "page.advice_prizes")
COLUMNS = FieldSyntax(_columns, _write_columns, "page.advice_columns")
NUMBERS = FieldSyntax(_numbers, _write_players)
WORDS = FieldSyntax(str.split, lambda words: " ".join(as_list(words)))
LINES = FieldSyntax(lambda text: _split(text, "\n"), lambda lines: "\n".join(map(str, as_list(lines))))
