"""Reads tie-break codes such as `BH/C1`, `bh-c1` or `EMGSB/C1/P`."""

from __future__ import annotations

import re
from typing import Any

from tiewise.model.editions import EDITIONS
from tiewise.model.errors import refusal
from tiewise.rules.registry import REGISTRY
from tiewise.rules.tiebreak import UNIDENTIFIED, TieBreak

_NAMES = {name.upper(): name for name in REGISTRY}
_ALIASES = {
    "GE": "REP",
    "AROC": "ARO/C1",
    "MPTS": "PTS:MP",
    "GPTS": "PTS:GP",
    "MP": "PTS:MP",
    "GP": "PTS:GP",
    "ESB:MM": "EMMSB",
    "ESB:MG": "EMGSB",
    "ESB:GM": "EGMSB",
    "ESB:GG": "EGGSB",
    "SB:MP": "EMMSB",
    "SB:GP": "EGGSB",
}
# A hyphen separates options, except as the sign of a Koya limit.
_SEPARATOR = re.compile(r"/|(?<![/-]L)-")
_OPTION = re.compile(
    r"([CMK])([1-9][0-9]?)|(L)([+-]?[0-9]{1,2})|(U)([1-9][0-9]{2,3})|(V)(202[346])|([FPR])()"
)
_EDITION_OF_YEAR = {"2023": "2023-09", "2024": "2024-08", "2026": "2026-03"}
_FLAGS = {"F": "fore", "P": "forfeits", "R": "reverse"}
_AMOUNTS = {"C": "low", "L": "limit", "K": "divisor", "U": "unrated"}


def looks_like_code(word: str) -> bool:
    head = _parts(word)[0]
    return head in _ALIASES or head.partition(":")[0] in {*_NAMES, "ESB"} or head.startswith(UNIDENTIFIED)


def parse_code(text: str) -> TieBreak:
    head, *options = _parts(text)
    head, *implied = _ALIASES.get(head, head).split("/")
    upper, _, score = head.partition(":")
    if upper.startswith(UNIDENTIFIED):
        raise refusal("error.code_other", code=text)
    if upper not in _NAMES:
        raise refusal("error.code_esb" if upper == "ESB" else "error.code_unknown", code=text)
    name = _NAMES[upper]
    allowed = REGISTRY[name].options
    scores = ("MP",) if name in ("WIN", "WON") else ("MP", "GP") if ":" in allowed else ()
    if ":" in head and score not in scores:
        raise refusal("error.code_option", code=text, option=f":{score}", name=name)
    settings: dict[str, Any] = {"score": score or None}
    for option in [*implied, *options]:
        match = _OPTION.fullmatch(option)
        letter, amount = [group for group in match.groups() if group is not None] if match else ("?", "")
        if letter not in allowed + "V":
            raise refusal("error.code_option", code=text, option=f"/{option}", name=name)
        setting = _setting(letter, amount)
        if setting.keys() & settings.keys():
            raise refusal("error.code_repeated", code=text)
        settings |= setting
    return TieBreak(name, **settings)


def spell(tiebreak: TieBreak) -> str:
    """The code with the options that only one column has, so that it parses back to the same entry."""
    years = {edition: year for year, edition in _EDITION_OF_YEAR.items()}
    year = years.get(tiebreak.rules.edition) if tiebreak.rules else None
    return (
        tiebreak.code + (f"/U{tiebreak.unrated}" if tiebreak.unrated else "") + (f"/V{year}" if year else "")
    )


def _parts(text: str) -> list[str]:
    return _SEPARATOR.split(re.sub("[–−‑]", "-", text.strip().upper()))


def _setting(letter: str, amount: str) -> dict[str, Any]:
    if letter == "M":
        return {"low": int(amount), "high": int(amount)}
    if letter == "V":
        return {"rules": EDITIONS[_EDITION_OF_YEAR[amount]]}
    return {_FLAGS[letter]: True} if letter in _FLAGS else {_AMOUNTS[letter]: int(amount)}
