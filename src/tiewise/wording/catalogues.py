"""Looks entries up in the catalogues.

They are written as gettext's `.po` files, and the build checks each and compiles it to JSON, with its
language's plural rules from CLDR. That loads in a tenth of the time that gettext takes for a `.mo` file, and
start-up is most of a short run.
"""

import json
import os
from functools import cache
from typing import Any

from tiewise.wording.plurals import category_of

LOCALE_FOLDER = os.path.join(os.path.dirname(__file__), "locale")
_COMPILED = os.path.join("LC_MESSAGES", "tiewise.json")
# English stands in for whatever another catalogue lacks.
ENGLISH = "en"
# As browsers write them: the folder `pt_BR` is the language `pt-BR`.
LANGUAGES = (
    ENGLISH,
    *sorted(
        folder.name.replace("_", "-")
        for folder in os.scandir(LOCALE_FOLDER)
        # A catalogue that has just been started is not compiled yet.
        if folder.name != ENGLISH and os.path.exists(os.path.join(folder.path, _COMPILED))
    ),
)
# Between a key and the name of one of its other forms, as in `name.BH@dative`.
FORM_SIGN = "@"


def language_named(name: str) -> str | None:
    """The language for a name such as `RU`, `pt-br` or `ru_RU.UTF-8`, or else one of another country."""
    tag = name.partition(".")[0].strip().lower().replace("_", "-")
    base = tag.partition("-")[0]
    alike = [each for each in LANGUAGES if each.partition("-")[0] == base]
    return next((each for each in alike if each.lower() == tag), next(iter(alike), None))


def entry(key: str, lang: str, form: str = "") -> str:
    """The text of an entry, in a form if the language has it. A key that English lacks is a `KeyError`."""
    own: dict[str, str] = _catalogue(lang)["entries"]
    text = (form and own.get(f"{key}{FORM_SIGN}{form}")) or own.get(key)
    if text:
        return text
    if lang == ENGLISH:
        raise KeyError(key)
    return entry(key, ENGLISH, form)


@cache
def counted_entry(key: str, lang: str, number: str, kind: str = "cardinal") -> str:
    """The entry that goes with a number as it is printed, such as `unit.point.few` for `3`.

    `kind` is `cardinal` or `ordinal`. A category that the catalogue lacks is taken to be `other`.
    """
    catalogue = _catalogue(lang)
    own: dict[str, str] = catalogue["entries"]
    text = own.get(f"{key}.{category_of(number, catalogue[kind])}") or own.get(f"{key}.other")
    return text or counted_entry(key, ENGLISH, number, kind)


@cache
def _catalogue(lang: str) -> Any:
    path = os.path.join(LOCALE_FOLDER, lang.replace("-", "_"), _COMPILED)
    with open(path, encoding="utf-8") as file:
        return json.load(file)
