"""Starts the catalogue of a language, or adds what one lacks: python -m tools.catalogue pt_BR"""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from hatch_build import CATEGORIES, COUNTED, entries_in, locale_named
from tiewise.wording import LOCALE_FOLDER
from tiewise.wording.catalogues import ENGLISH

# Enough numbers to show each category of any language by a few.
_NUMBERS = (*range(31), 100, 101, 102, 1_000_000, 1.5)
_EXAMPLES = 5


def write_template(folder: Path, code: str) -> Path:
    """Write the language's catalogue with the English beside each entry. What is translated stays."""
    path = folder / code / "LC_MESSAGES" / "tiewise.po"
    translated = entries_in(path) if path.exists() else {}
    with (folder / ENGLISH / "LC_MESSAGES" / "tiewise.po").open("rb") as source:
        english = read_po(source)
    catalogue = Catalog(
        header_comment=english.header_comment,
        project="tiewise",
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )
    texts = {str(entry.id): str(entry.string) for entry in english if entry.id}
    for entry in english:
        for key, comment in _wanted(str(entry.id), texts, code):
            comments = [*entry.auto_comments, *comment.split("\n")]
            catalogue.add(key, translated.pop(key, ""), auto_comments=comments)
    # What is left are the language's own forms, and entries that English no longer has.
    for key, text in translated.items():
        catalogue.add(key, text)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as target:
        write_po(target, catalogue, width=0)
    return path


def _wanted(key: str, english: Mapping[str, str], code: str) -> Iterator[tuple[str, str]]:
    """The keys that a language needs for one of English's, each with its comment."""
    stem, _, category = key.rpartition(".")
    if not key.startswith(COUNTED):
        if key:
            yield key, f"English: {english[key]}"
    elif category == "other":
        locale = locale_named(code)
        rule = locale.ordinal_form if stem == "ordinal" else locale.plural_form
        for own in CATEGORIES:
            if numbers := [str(number) for number in _NUMBERS if rule(number) == own]:
                yield f"{stem}.{own}", f"English: {english[key]}\nAfter {', '.join(numbers[:_EXAMPLES])}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.catalogue", description=__doc__)
    parser.add_argument("code", help="the language, such as de or pt_BR")
    code = parser.parse_args().code.replace("-", "_")
    if code == ENGLISH or not re.fullmatch(r"[a-z]{2,3}(_[A-Z][A-Za-z]{1,3})?", code):
        parser.error("the code is that of another language than English, such as de or pt_BR")
    print(write_template(Path(LOCALE_FOLDER), code))


if __name__ == "__main__":
    main()
