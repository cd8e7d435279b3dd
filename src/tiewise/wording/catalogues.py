"""Looks entries up in the catalogues.

They are written as gettext's `.po` files, and the build compiles each to JSON. That loads in a tenth of the
time that gettext takes for a `.mo` file, and start-up is most of a short run.
"""

import gettext
import json
import os
from collections.abc import Callable
from functools import cache
from typing import Any

LOCALE_FOLDER = os.path.join(os.path.dirname(__file__), "locale")
# English stands in for whatever another catalogue lacks.
ENGLISH = "en"
LANGUAGES = (
    ENGLISH,
    *sorted(entry.name for entry in os.scandir(LOCALE_FOLDER) if entry.is_dir() and entry.name != ENGLISH),
)


def entry(key: str, lang: str) -> str:
    """The text of an entry, with its placeholders. A key that no catalogue has is a `KeyError`."""
    text: str = _catalogue(lang)["entries"].get(key) or _catalogue(ENGLISH)["entries"][key]
    return text


def plural_entry(key: str, lang: str, count: int) -> str:
    """The form of an entry that goes with a number."""
    if key not in _catalogue(lang)["plurals"]:
        lang = ENGLISH
    forms: list[str] = _catalogue(lang)["plurals"][key]
    return forms[_plural_rule(lang)(count)]


@cache
def _catalogue(lang: str) -> Any:
    with open(os.path.join(LOCALE_FOLDER, lang, "LC_MESSAGES", "tiewise.json"), encoding="utf-8") as file:
        return json.load(file)


@cache
def _plural_rule(lang: str) -> Callable[[int], int]:
    """From a number to the position of its form, by the catalogue's `Plural-Forms`."""
    return gettext.c2py(_catalogue(lang)["plural_rule"])
