"""The keys of a regulations file on the event itself: its masthead, how it is ranked, and the rulings."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from tiewise.model import limits
from tiewise.model.awards import Who
from tiewise.model.choices import UNPLAYED_CHOICES, Switch
from tiewise.model.editions import Edition
from tiewise.model.event_kinds import SCORES, SYSTEMS
from tiewise.model.regulations import (
    HIGHEST_RATING,
    Correction,
    Ending,
    Masthead,
    Penalty,
    Playoff,
    Withdrawn,
)
from tiewise.model.results import SCORING_KEYS
from tiewise.readers.regulations.checks import (
    Check,
    Checker,
    WrongValueError,
    boolean,
    one_of,
    player,
    players,
    points,
    whole_between,
    words,
)
from tiewise.wording import Message

_PLACES = re.compile(r"([0-9]{1,4})(?:\s*[-–]\s*([0-9]{1,4}))?")
_round = whole_between(1, limits.ROUNDS.most)


def ranking_checks(checker: Checker) -> dict[str, Check]:
    """The check of each key on the list, the rules, the scoring and the ending of ties."""
    scoring = dict.fromkeys(SCORING_KEYS, points)
    unplayed = {key: one_of(values) for key, values in UNPLAYED_CHOICES.items()}
    playoff = {
        "places": _places,
        "after": whole_between(0, limits.LIST_LENGTH.most),
        "result": _finishing_order,
    }
    return {
        "tiebreaks": _tiebreak_list,
        "rules": one_of(list(Edition)),
        "system": one_of(SYSTEMS),
        "round": _round,
        "unrated": whole_between(1, HIGHEST_RATING),
        "rating": _rating_column,
        "fide_rated": boolean,
        "withdrawn": one_of(list(Withdrawn)),
        "primary": one_of(SCORES),
        "scoring": checker.section("scoring", scoring),
        "match_scoring": checker.section("match_scoring", scoring),
        "unplayed": checker.section("unplayed", unplayed),
        "switches": checker.section("switches", {switch.value: boolean for switch in Switch}),
        "ties": checker.section("ties", {"end": one_of((Ending.LOTS, Ending.SHARED)), "lots": _drawn_order}),
        "playoff": checker.sections("playoff", playoff, _playoff, required=["places"]),
    }


def ruling_checks(checker: Checker) -> dict[str, Check]:
    """The check of each key on corrections, penalties, bonuses and exclusions, and of `[event]`."""
    correction = {"game": words, "result": words, "round": _round, "reason": words}
    bonus = {"player": player, "points": points, "game_points": points, "round": _round, "reason": words}
    penalty = bonus | {"points": _deducted, "game_points": _deducted}
    return {
        "correction": checker.sections("correction", correction, Correction, required=["game", "result"]),
        "penalty": checker.sections("penalty", penalty, Penalty, required=["player", "points"]),
        "bonus": checker.sections("bonus", bonus, Penalty, required=["player", "points"]),
        "excluded": players,
        "event": checker.section("event", dict.fromkeys(Masthead._fields, words), Masthead),
    }


def _playoff(places: tuple[int, int], **details: Any) -> Playoff:
    return Playoff(*places, **details)


def _deducted(value: Any) -> Fraction:
    """A penalty's points, as a negative number whether or not they are written with a minus."""
    return -points(str(value).strip().lstrip("-−"))


def _rating_column(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise WrongValueError(Message("expected.rating_column"))
    return value


def _tiebreak_list(value: Any) -> str | list[str]:
    if isinstance(value, str) or (isinstance(value, list) and all(isinstance(item, str) for item in value)):
        return value
    raise WrongValueError(Message("expected.list"))


def _places(value: Any) -> tuple[int, int]:
    """The first and the last place of `3` or `1-3`."""
    match = _PLACES.fullmatch(str(value).strip())
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise WrongValueError(Message("expected.places"))
    return int(match[1]), int(match[2] or match[1])


def _drawn_order(value: Any) -> list[Who]:
    """The order of the lots, as one for everybody. Several draws may be written as lists of their own."""
    return [participant for part in _finishing_order(value) for participant in part]


def _finishing_order(value: Any) -> list[list[Who]]:
    """Numbers or names, best first, with those who stayed level in a list of their own: `[4, [2, 9]]`."""
    if not isinstance(value, list):
        raise WrongValueError(Message("expected.numbers"))
    parts = [players(item) for item in value]
    named = [participant for part in parts for participant in part]
    if len(set(named)) < len(named):
        raise WrongValueError(Message("expected.numbers"))
    return parts
