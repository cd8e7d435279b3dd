"""The regulations file: TOML, checked key by key."""

from __future__ import annotations

import re
import tomllib
from fractions import Fraction
from typing import Any

from tiewise.model import limits
from tiewise.model.choices import UNPLAYED_CHOICES, Switch
from tiewise.model.editions import Edition
from tiewise.model.errors import RegulationsError, refusal
from tiewise.model.event_kinds import SCORES, SYSTEMS
from tiewise.model.regulations import (
    HIGHEST_RATING,
    Correction,
    Ending,
    Masthead,
    Penalty,
    Playoff,
    Regulations,
    Withdrawn,
)
from tiewise.model.results import SCORING_KEYS
from tiewise.readers.regulations.awards import award_checks, award_contradictions
from tiewise.readers.regulations.checks import (
    Check,
    Checker,
    UnexpectedError,
    one_of,
    player,
    players,
    truth,
    whole_between,
    words,
)
from tiewise.readers.text import Input, content_of, decode, number, tidy
from tiewise.wording import Message

FORMAT = 1
_PLACES = re.compile(r"([0-9]{1,4})(?:\s*[-–]\s*([0-9]{1,4}))?")
_round = whole_between(1, limits.ROUNDS.most)


def read_regulations(source: Input) -> Regulations:
    """Read a regulations file from a path, from its bytes or from an open file."""
    content = content_of("regulations", source, limits.REGULATIONS_BYTES)
    return parse_regulations(decode(content))


def parse_regulations(text: str) -> Regulations:
    return regulations_from(toml_document(text))


def toml_document(text: str) -> dict[str, Any]:
    text = text.replace("\xa0", " ")  # as pasted from a word processor
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise _syntax_error(text, str(error)) from None


def regulations_from(document: dict[str, Any]) -> Regulations:
    checker = Checker()
    values = checker.values(
        document, _ranking_checks(checker) | _ruling_checks(checker) | award_checks(checker)
    )
    values.pop("format", None)
    ties = values.pop("ties", {})
    regulations = Regulations(
        choices=values.pop("unplayed", {}) | values.pop("switches", {}),
        playoffs=values.pop("playoff", ()),
        ties=ties.get("end"),
        lots=ties.get("lots", ()),
        corrections=values.pop("correction", ()),
        penalties=[*values.pop("penalty", ()), *values.pop("bonus", ())] or (),
        categories=values.pop("category", ()),
        **values,
    )
    problems = [*checker.problems, *award_contradictions(regulations)]
    if regulations.ties is Ending.SHARED and regulations.lots:
        problems.append(Message("problem.lots_shared"))
    if problems:
        cause = Message("advice.regulations")
        raise RegulationsError(Message("error.problems", cause=cause, count=len(problems)), problems)
    return regulations


def _syntax_error(text: str, report: str) -> Exception:
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", report)
    line = min(int(found[1]), len(lines)) if found else len(lines)
    return refusal("error.toml", line=line, text=tidy(lines[line - 1]))


def _ranking_checks(checker: Checker) -> dict[str, Check]:
    scoring = dict.fromkeys(SCORING_KEYS, _points)
    unplayed = {key: one_of(values) for key, values in UNPLAYED_CHOICES.items()}
    playoff = {"places": _places, "after": whole_between(0, limits.LIST_LENGTH.most), "result": _outcome}
    return {
        "format": _format,
        "tiebreaks": _list,
        "rules": one_of(list(Edition)),
        "system": one_of(SYSTEMS),
        "round": _round,
        "unrated": whole_between(1, HIGHEST_RATING),
        "rating": _heading,
        "fide_rated": truth,
        "withdrawn": one_of(list(Withdrawn)),
        "primary": one_of(SCORES),
        "scoring": checker.section("scoring", scoring),
        "match_scoring": checker.section("match_scoring", scoring),
        "unplayed": checker.section("unplayed", unplayed),
        "switches": checker.section("switches", {switch.value: truth for switch in Switch}),
        "ties": checker.section("ties", {"end": one_of((Ending.LOTS, Ending.SHARED)), "lots": _drawn_order}),
        "playoff": checker.sections("playoff", playoff, _playoff, required=["places"]),
    }


def _ruling_checks(checker: Checker) -> dict[str, Check]:
    correction = {"game": words, "result": words, "round": _round, "reason": words}
    bonus = {"player": player, "points": _points, "game_points": _points, "round": _round, "reason": words}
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
    """A penalty takes points away, whether or not it is written with a minus."""
    return -_points(str(value).strip().lstrip("-−"))


def _format(value: Any) -> int:
    if type(value) is not int or value != FORMAT:
        raise UnexpectedError(Message("expected.format", format=FORMAT))
    return FORMAT


def _points(value: Any) -> Fraction:
    points = number(str(value))
    if points is None or not 0 <= points <= 100 or 100 % points.denominator:
        raise UnexpectedError(Message("expected.points"))
    return points


def _heading(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise UnexpectedError(Message("expected.rating_column"))
    return value


def _list(value: Any) -> str | list[str]:
    if isinstance(value, str) or (isinstance(value, list) and all(isinstance(item, str) for item in value)):
        return value
    raise UnexpectedError(Message("expected.list"))


def _places(value: Any) -> tuple[int, int]:
    match = _PLACES.fullmatch(str(value).strip())
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise UnexpectedError(Message("expected.places"))
    return int(match[1]), int(match[2] or match[1])


def _drawn_order(value: Any) -> list[int]:
    """One order for everybody; several draws may be written as lists of their own."""
    return [participant for part in _outcome(value) for participant in part]


def _outcome(value: Any) -> list[list[int]]:
    parts: list[list[Any]] = (
        [item if isinstance(item, list) else [item] for item in value]
        if isinstance(value, list)
        else [[None]]
    )
    numbers = [participant for part in parts for participant in part]
    if any(type(participant) is not int for participant in numbers) or len(set(numbers)) < len(numbers):
        raise UnexpectedError(Message("expected.numbers"))
    return parts
