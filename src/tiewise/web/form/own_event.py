"""Parts the regulations into what holds for any event, and what belongs to one alone.

That is its rulings, the results of its play-offs and lots, its name and dates, and start numbers in a
category. When a file is loaded, they are taken from it only if its user says so, and those that the form has
already stay.
"""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from tiewise.readers.regulations.checks import as_list
from tiewise.web.form.document import REST, Document, Texts, with_plain_keys
from tiewise.web.form.fields import REPEATED_SECTIONS
from tiewise.wording import Message

_RULINGS = ("correction", "penalty", "bonus", "excluded")
_IN_SECTIONS = (("ties", "lots"), ("event", "name"), ("event", "dates"))


class Parted(NamedTuple):
    """Regulations in two parts: what holds for any event, and what is of one alone."""

    general: Document
    own: Document


def parted(document: Document) -> Parted:
    """Split a document. A play-off that has a result is in both parts: in the general one without it."""
    general: Document = with_plain_keys(deepcopy(document))
    own = {key: as_list(general.pop(key)) for key in _RULINGS if key in general}
    playoffs = as_list(general.get("playoff", []))
    if any(playoff.get("result") for playoff in playoffs):
        own["playoff"] = deepcopy(playoffs)
        for playoff in playoffs:
            playoff.pop("result", None)
    categories = as_list(general.get("category", []))
    if any(map(_has_start_numbers, categories)):
        own["category"] = deepcopy(categories)
        general["category"] = [each for each in categories if not _numbers_in(each, "players")]
        for category in general["category"]:
            category.pop("also", None)
    sections: Document = {}
    for section, key in _IN_SECTIONS:
        if key in general.get(section, {}):
            sections.setdefault(section, {})[key] = general[section].pop(key)
    return Parted(general, {key: value for key, value in (own | sections).items() if value})


def own_texts(texts: Texts) -> Texts:
    """The form's fields that can hold something of its own event."""
    starts = (*_RULINGS, "playoff", REST, *(f"{section}.{key}" for section, key in _IN_SECTIONS))
    return {name: text for name, text in texts.items() if name.startswith(starts)}


def _has_start_numbers(category: Document) -> bool:
    return _numbers_in(category, "players") or _numbers_in(category, "also")


def _numbers_in(category: Document, key: str) -> bool:
    return any(str(each).isdecimal() for each in as_list(category.get(key, [])))


def joined(general: Document, *own_parts: Document) -> Document:
    """One document of the parts. Rulings add up; of anything else, the later part's stands."""
    document = deepcopy(general)
    for part in own_parts:
        for key, value in part.items():
            if key in _RULINGS:
                document[key] = [
                    *document.get(key, []),
                    *(each for each in value if each not in document.get(key, [])),
                ]
            else:
                document[key] = document.get(key, {}) | value if isinstance(value, dict) else value
    return document


def own_lines(own: Document) -> Iterator[Message]:
    """Each thing that belongs to one event, as the file has it, under the form's own label."""
    for section, key in _IN_SECTIONS:
        if key in own.get(section, {}):
            yield _line(Message(f"field.{section}.{key}"), own[section][key])
    if "excluded" in own:
        yield _line(Message("field.excluded"), own["excluded"])
    for repeated in REPEATED_SECTIONS:
        for entry in own.get(repeated.key, ()):
            if repeated.key == "category" and not _has_start_numbers(entry):
                continue
            values = [_line(field.label, entry[field.key]) for field in repeated.fields if field.key in entry]
            yield Message("page.entry_with", entry=repeated.label, values=values)


def _line(label: Message, value: Any) -> Message:
    return Message("page.entry", entry=label, name=_written(value))


def _written(value: Any) -> str:
    return ", ".join(map(_written, value)) if isinstance(value, list) else str(value)
