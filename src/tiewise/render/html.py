"""The Jinja environment that the web pages and the report share. Everything is escaped."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from tiewise.analysis.standings import Standing, Standings, places
from tiewise.render.document import sentence
from tiewise.render.standings import name_title, points_title, shown_value
from tiewise.rules.registry import definition
from tiewise.wording import Message


def without_flags(text: str) -> str:
    """A message names the command-line option in brackets, which means nothing on a page."""
    return re.sub(r" \((--?[a-z]+|audit|calc|tiebreaks)\)", "", text)


@cache
def environment(lang: str, *packages: str) -> Environment:
    loaders = [PackageLoader(package) for package in (*packages, "tiewise.render")]
    jinja = Environment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters["say"] = lambda text: without_flags(sentence(text, lang))
    jinja.filters["without_flags"] = without_flags
    jinja.filters["kind"] = lambda block: type(block).__name__
    helpers: Mapping[str, Any] = {
        "lang": lang,
        "t": lambda key, **args: Message(key, **args).text(lang),
        "places": places,
        "point_groups": point_groups,
        "points_title": points_title,
        "name_title": name_title,
        "shown_value": shown_value,
        "is_group": lambda tiebreak: definition(tiebreak).order is not None,
    }
    jinja.globals.update(helpers)
    return jinja


@cache
def stylesheet() -> str:
    return (files("tiewise.render") / "templates" / "style.css").read_text(encoding="utf-8")


def point_groups(standings: Standings) -> Sequence[list[Standing]]:
    return [list(group) for _, group in groupby(standings, lambda row: row.points)]
