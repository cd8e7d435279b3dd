"""The records that describe the event: system, rounds, scoring and tie-break list."""

from __future__ import annotations

import re
from fractions import Fraction

from tiewise.model import limits
from tiewise.model.editions import Edition
from tiewise.model.event_kinds import Score, System
from tiewise.model.notices import Notice, NoticeKind, info
from tiewise.model.participant import Participant
from tiewise.model.results import Colour, Outcome, Scoring
from tiewise.model.tournament import last_round
from tiewise.readers.trf.records import Records

ByColour = dict[tuple[Colour | None, Outcome], Fraction]

_FIXED_PAIRINGS = re.compile(r"ROBIN|BERGER|SCHEVENINGEN|SCHILLER|ALL.PLAY.ALL|\bD?RR\b|КРУГОВ|RUNDENTURNIER")
_SWISS = re.compile(r"SWISS|DUTCH|DUBOV|BURSTEIN|FIDE.TEAM|ШВЕЙЦАР|SCHWEIZER|SUIZO|SUISSE")
_INDIVIDUAL_CODE = r"(FIDE|CUSTOM|BERGER)_(DUTCH|DUBOV|BURSTEIN|SWISS|(DOUBLE)?ROUNDROBIN)"
_RECORD_162 = {
    "W": ("win",),
    "D": ("draw",),
    "L": ("loss",),
    "A": ("zero_bye", "forfeit_loss"),
    "Z": ("zero_bye", "forfeit_loss"),
    "P": ("pairing_bye",),
    "X": (),
}
_BB_RECORDS = {"W": "win", "D": "draw", "L": "loss", "Z": "zero_bye", "F": "forfeit_loss", "U": "pairing_bye"}
_XXS_KEYS = {
    "WW": "win",
    "WD": "draw",
    "WL": "loss",
    "FW": "forfeit_win",
    "FL": "forfeit_loss",
    "FPB": "full_bye",
    "HPB": "half_bye",
    "ZPB": "zero_bye",
    "PAB": "pairing_bye",
}
_XXS_SHORTCUTS = {"W": ("WW", "BW", "FW", "FPB"), "D": ("WD", "BD", "HPB")}
_XXS_BLACK = {"BW": Outcome.WIN, "BD": Outcome.DRAW, "BL": Outcome.LOSS}


def system(records: Records) -> System | None:
    return system_in(records.value("192")) or system_in(records.value("092"))


def is_double_swiss(records: Records) -> bool:
    return "DOUBLESWISS" in records.value("192").upper()


def usual_rules(records: Records) -> Edition | None:
    """Lichess names itself where others name the federation."""
    return Edition.LICHESS if records.value("032").casefold() == "lichess" else None


def system_in(text: str) -> System | None:
    """The system that a code or a description names, if it names one."""
    # The name of one pairing program says nothing about the system.
    kind = text.upper().replace("SWISS-MANAGER", "")
    if _FIXED_PAIRINGS.search(kind):
        return "round-robin"
    return "swiss" if _SWISS.search(kind) else None


def primary_in(record_192: str) -> Score:
    """A team event's primary score: the first that its code names."""
    return "GP" if re.findall(r"_(MP|GP)", record_192.upper())[:1] == ["GP"] else "MP"


def has_teams(records: Records, players: int) -> bool:
    """Whether the 013 lines are teams. An individual event may list its players' clubs in them."""
    if not (records.has("013") and players):
        return False
    code = records.value("192").upper()
    return "INDIVIDUAL" not in (code or records.value("092").upper()) and not re.match(_INDIVIDUAL_CODE, code)


def scheduled_rounds(records: Records) -> int | None:
    lines = records.lines("142") or records.lines("XXR")
    return (records.whole(lines[0], lines[0].text[3:].strip(), "rounds") or None) if lines else None


def round_notices(players: list[Participant], scheduled: int) -> list[Notice]:
    """Where the players' lines have more rounds than are scheduled or paired."""
    paired = last_round(players, finished=False)
    if 0 < scheduled < paired:
        return [info(NoticeKind.READING, "notice.extra_rounds", scheduled=scheduled, paired=paired)]
    longest = max((len(player.rounds) for player in players), default=0)
    return [info(NoticeKind.READING, "notice.announced_byes", round=paired + 1)] if longest > paired else []


def tiebreaks(records: Records) -> tuple[str, ...]:
    """The list of record 212, which has the score in it, or else that of 202."""
    after_points, whole_order = (
        tuple(filter(None, map(str.strip, records.value(code).split(",")))) for code in ("202", "212")
    )
    if (
        whole_order
        and after_points
        and ",".join(whole_order).upper() != ",".join(("PTS", *after_points)).upper()
    ):
        records.notices.append(info(NoticeKind.READING, "notice.list_conflict"))
    return whole_order or after_points


def pairs(records: Records, code: str, keys: set[str]) -> list[tuple[str, Fraction]]:
    """The `KEY value` or `KEY=value` pairs of a record, in order."""
    found, count = [], 0
    for line in records.lines(code):
        words = line.text[3:].upper().replace("=", " ").split()
        count += len(words)
        limits.TABLE_CELLS.check(count)
        for key, text in zip(words[::2], [*words[1::2], "?"], strict=False):
            if key not in keys:
                records.complain(line, "scoring", key)
            elif (value := records.amount(line, text)) is not None:
                found.append((key, value))
    return found


def scoring(records: Records) -> tuple[Scoring | None, ByColour]:
    """The stated scoring, and the results that XXS values differently for Black."""
    values = {
        name: value for key, value in pairs(records, "162", set(_RECORD_162)) for name in _RECORD_162[key]
    }
    if not values and records.has("XXS"):
        return _xxs_scoring(records)
    if not values:
        for letter, name in _BB_RECORDS.items():
            for line in records.lines(f"BB{letter}"):
                if (value := records.amount(line, line.text[3:].strip())) is not None:
                    values[name] = value
    return Scoring(**values) if values else None, {}


def _xxs_scoring(records: Records) -> tuple[Scoring, ByColour]:
    usual = Scoring().table()
    values = {key: usual[Outcome[name.upper()]] for key, name in _XXS_KEYS.items()}
    values |= {key: usual[outcome] for key, outcome in _XXS_BLACK.items()}
    for key, value in pairs(records, "XXS", {*values, *_XXS_SHORTCUTS}):
        values |= dict.fromkeys(_XXS_SHORTCUTS.get(key, (key,)), value)
    stated = Scoring(**{name: values[key] for key, name in _XXS_KEYS.items()})
    white = stated.table()
    return stated, {
        ("b", outcome): values[key] for key, outcome in _XXS_BLACK.items() if values[key] != white[outcome]
    }
