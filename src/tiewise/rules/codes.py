"""Reads and spells tie-break codes such as `BH/C1`, `bh-c1` or `EMGSB/C1/P`."""

from __future__ import annotations

import re
from typing import Any

from tiewise.model.editions import LATEST, Edition
from tiewise.model.errors import refusal
from tiewise.rules.definition import Rule
from tiewise.rules.modifiers import CutSizes, Modifiers, Option
from tiewise.rules.registry import REGISTRY, RULE_SETS, is_foreign, is_local
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import UNIDENTIFIED, TieBreak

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
# How a TRF names a tie-break of ours that C.07 does not have.
_BEYOND_C07 = f"{UNIDENTIFIED}TIEWISE_"
# A hyphen separates options, except as the sign of a Koya limit.
_SEPARATOR = re.compile(r"/|(?<![/-]L)-")
_DASHES_TO_HYPHENS = str.maketrans("–−‑", "---")
_COUNT = r"[1-9][0-9]?"
_AMOUNTS = {
    Option.CUT: _COUNT,
    Option.MEDIAN: _COUNT,
    Option.DIVISOR: _COUNT,
    Option.LIMIT: r"[+-]?[0-9]{1,2}",
    Option.UNRATED: r"[1-9][0-9]{2,3}",
}
_EDITION_OPTIONS = {
    "V2023": Edition.SEPTEMBER_2023,
    "V2024": Edition.AUGUST_2024,
    "V2026": Edition.MARCH_2026,
}


def looks_like_code(word: str) -> bool:
    head = _parts(word)[0]
    name = head.partition(":")[0]
    return head in _ALIASES or name == "ESB" or _rule_named(name) is not None or head.startswith(UNIDENTIFIED)


def parse_codes(text: str) -> list[TieBreak]:
    return [parse_code(code) for code in text.split()]


def parse_code(text: str) -> TieBreak:
    head, *written = _parts(text)
    head, *implied = _ALIASES.get(head, head).split("/")
    name, colon, score = head.partition(":")
    rule = _rule_named(name)
    if rule is None:
        if name.startswith(UNIDENTIFIED):
            raise refusal("error.code_other", code=text)
        raise refusal("error.code_esb" if name == "ESB" else "error.code_unknown", code=text)
    if colon and score not in rule.scores:
        raise refusal("error.code_option", code=text, option=f":{score}", name=rule.name)
    settings: dict[str, Any] = {"score": score or None}
    for option in [*implied, *written]:
        setting = _setting(rule, option)
        if setting is None:
            raise refusal("error.code_option", code=text, option=f"/{option}", name=rule.name)
        if setting.keys() & settings.keys():
            raise refusal("error.code_repeated", code=text)
        settings |= setting
    rules: Rules | None = settings.pop("rules", None)
    return TieBreak(rule, Modifiers(**settings), rules)


def spell(tiebreak: TieBreak) -> str:
    """The code with the options that only one column has, so that it parses back to the same entry."""
    parts = [tiebreak.code]
    if tiebreak.modifiers.unrated:
        parts.append(f"U{tiebreak.modifiers.unrated}")
    if tiebreak.rules:
        parts += [option for option, edition in _EDITION_OPTIONS.items() if edition == tiebreak.rules.edition]
    return "/".join(parts)


def spell_for_trf(tiebreak: TieBreak) -> str:
    is_beyond = is_local(tiebreak.name) or is_foreign(tiebreak.name, RULE_SETS[LATEST])
    return _BEYOND_C07 + spell(tiebreak) if is_beyond else spell(tiebreak)


def _parts(text: str) -> list[str]:
    return _SEPARATOR.split(text.strip().upper().translate(_DASHES_TO_HYPHENS))


def _rule_named(name: str) -> Rule | None:
    name = name.removeprefix(_BEYOND_C07)
    return next((rule for rule in REGISTRY.values() if rule.name.upper() == name), None)


def _setting(rule: Rule, written: str) -> dict[str, Any] | None:
    """What an option sets, or None if this tie-break has no such option."""
    if written in _EDITION_OPTIONS:
        rule_set = RULE_SETS[_EDITION_OPTIONS[written]]
        return None if is_foreign(rule.name, rule_set) else {"rules": rule_set.rules}
    letter, amount = written[:1], written[1:]
    for option in rule.options:
        if option.value == letter and re.fullmatch(_AMOUNTS.get(option, ""), amount):
            return _modifier(option, int(amount or 0))
    return None


def _modifier(option: Option, amount: int) -> dict[str, Any]:
    match option:
        case Option.CUT:
            return {"cut": CutSizes(low=amount)}
        case Option.MEDIAN:
            return {"cut": CutSizes(low=amount, high=amount)}
        case Option.LIMIT:
            return {"limit": amount}
        case Option.DIVISOR:
            return {"divisor": amount}
        case Option.UNRATED:
            return {"unrated": amount}
        case Option.FORE:
            return {"fore": True}
        case Option.FORFEITS:
            return {"forfeits": True}
        case Option.REVERSE:
            return {"reverse": True}
