"""Checks and compiles the catalogues whenever a wheel or an editable install is built."""

import json
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).parent / "src"))
from tiewise.wording.catalogues import ENGLISH, FORM_SIGN
from tiewise.wording.hints import COMMAND_HINTS
from tiewise.wording.messages import STYLES

CATEGORIES = ("zero", "one", "two", "few", "many", "other")
# The groups whose entries have a key for each plural category.
COUNTED = ("unit.", "ordinal.")


class CatalogueError(Exception):
    """A catalogue has entries that would fail, or lose a part, when they are shown."""


class CompileCatalogues(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        for path in Path(self.root, "src").rglob("tiewise.po"):
            compile_to_json(path)
        # argparse looks its own messages up through gettext.
        for path in Path(self.root, "src").rglob("argparse.po"):
            with path.open("rb") as source, path.with_suffix(".mo").open("wb") as target:
                write_mo(target, read_po(source))


def compile_to_json(path: Path) -> None:
    """Check a catalogue against the English one, and write it as `tiewise.wording.catalogues` reads it."""
    entries, locale = entries_in(path), locale_named(path.parents[1].name)
    english = entries_in(path.parents[2] / ENGLISH / "LC_MESSAGES" / path.name)
    problems = [
        f"{key}: {each}" for key, text in entries.items() for each in _problems(key, text, english, entries)
    ]
    if problems:
        raise CatalogueError("\n".join([f"{path} cannot be used:", *problems]))
    compiled = {
        "entries": {"number.decimal_mark": get_decimal_symbol(locale), **entries},
        "cardinal": locale.plural_form.abstract,
        "ordinal": locale.ordinal_form.abstract,
    }
    path.with_suffix(".json").write_text(json.dumps(compiled, ensure_ascii=False), encoding="utf-8")


def entries_in(path: Path) -> dict[str, str]:
    """The texts by key, without what is not translated yet."""
    with path.open("rb") as source:
        ready = [each for each in read_po(source) if each.id and any(each.string or "") and not each.fuzzy]
    if plural := next((each for each in ready if each.pluralizable), None):
        raise CatalogueError(
            f"{path}: {plural.id[0]} needs an entry for each category, as {plural.id[0]}.one."
        )
    return {str(each.id): str(each.string) for each in ready}


def locale_named(code: str) -> Locale:
    """CLDR's data of a language. One that it does not know has the single plural category `other`."""
    try:
        return Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        return Locale("root")


def _problems(key: str, text: str, english: Mapping[str, str], own: Mapping[str, str]) -> Iterator[str]:
    base, _, form = key.partition(FORM_SIGN)
    stem, _, category = base.rpartition(".")
    if base.startswith(COUNTED) and category in CATEGORIES:
        base = f"{stem}.other"
    if base not in english:
        yield "English has no such entry."
        return
    try:
        placeholders = _placeholders(text)
    except ValueError as error:
        yield f"its braces are wrong ({error})."
        return
    names = {name for name, _ in placeholders} - {"hint", "command"}
    wanted = {name for name, _ in _placeholders(english[base])} - {"hint", "command"}
    yield from (f"{{{name}}} is not among English's placeholders." for name in sorted(names - wanted))
    # A short form may leave a part out.
    yield from (f"{{{name}}} is missing." for name in sorted(wanted - names) if not form)
    for name, style in placeholders:
        if not _is_known(name, style, english, own):
            yield f"{{{name}:{style}}} names no style, unit, form or hint."


def _placeholders(text: str) -> list[tuple[str, str]]:
    """The name and the style of each placeholder. Raises `ValueError` where one could not be filled in."""
    found = []
    for _, name, style, conversion in Formatter().parse(text):
        if conversion or "{" in (style or ""):
            raise ValueError("a placeholder has only a name and a style")
        if name is not None:
            found.append((name, style or ""))
    return found


def _is_known(name: str, style: str, english: Mapping[str, str], own: Mapping[str, str]) -> bool:
    if name == "hint":
        return style in COMMAND_HINTS
    if name == "command":
        return True
    plain, sign, form = style.partition(FORM_SIGN)
    has_the_form = not sign or any(key.endswith(sign + form) for key in (*own, *english))
    return has_the_form and (plain in STYLES or f"unit.{plain}.other" in english)
