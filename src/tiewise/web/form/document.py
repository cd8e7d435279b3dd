"""From a regulations document to the texts in the form's fields, and back. No key is lost on the way."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

import tomli_w

from tiewise.readers.regulations import toml_document
from tiewise.readers.regulations.checks import as_list
from tiewise.web.form.fields import ENTRIES, FIELDS, Entries, Field

Document = dict[str, Any]
Texts = Mapping[str, str]
# The field that holds, as TOML, the keys that have no field of their own.
REST = "rest"


class Entry(NamedTuple):
    """One of a repeated section. Its fields' names start with `prefix`."""

    entries: Entries
    prefix: str

    def name_of(self, field: Field) -> str:
        return f"{self.prefix}.{_own_key(field)}"

    def has_any_of(self, names: Iterable[str]) -> bool:
        return any(name.startswith(f"{self.prefix}.") for name in names)

    def is_filled(self, texts: Texts) -> bool:
        return any(texts.get(self.name_of(field), "").strip() for field in self.entries.fields)


def entries_in(texts: Texts, entries: Entries) -> Iterator[Entry]:
    """Those that are filled in."""
    names = (name.rpartition(".")[0] for name in texts if name.startswith(f"{entries.key}."))
    for prefix in dict.fromkeys(names):
        if (entry := Entry(entries, prefix)).is_filled(texts):
            yield entry


def texts_of(document: Document) -> dict[str, str]:
    rest, texts = _with_plain_keys(deepcopy(document)), {}
    rest.pop("format", None)
    for field in FIELDS:
        texts[field.path] = _taken(rest, field.path.split("."), field)
    for entries in ENTRIES:
        tables = as_list(rest.get(entries.key, []))
        known = set(map(_own_key, entries.fields))
        # An entry with a key that the form lacks stays whole among the rest.
        rest[entries.key] = [table for table in tables if not table.keys() <= known]
        for position, table in enumerate(table for table in tables if table.keys() <= known):
            entry = Entry(entries, f"{entries.key}.{position}")
            texts |= {
                entry.name_of(field): _taken(table, [_own_key(field)], field) for field in entries.fields
            }
    return texts | {REST: tomli_w.dumps({key: value for key, value in rest.items() if value not in ({}, [])})}


def document_of(texts: Texts) -> Document:
    document: Document = _with_plain_keys(toml_document(texts.get(REST, "")))
    for field in FIELDS:
        document = _merged(document, of_field(texts, field))
    for entries in ENTRIES:
        if tables := [of_entry(texts, entry) for entry in entries_in(texts, entries)]:
            document[entries.key] = [*tables, *as_list(document.get(entries.key, []))]
    return document


def of_field(texts: Texts, field: Field) -> Document:
    """A document that has this field alone."""
    if not (text := texts.get(field.path, "").strip()):
        return {}
    value = field.notation.read(text)
    for key in reversed(field.path.split(".")):
        value = {key: value}
    return dict(value)


def of_entry(texts: Texts, entry: Entry) -> Document:
    filled = ((field, texts.get(entry.name_of(field), "").strip()) for field in entry.entries.fields)
    return {_own_key(field): field.notation.read(text) for field, text in filled if text}


def as_toml(document: Document) -> str:
    return tomli_w.dumps({"format": 1, **document})


def _own_key(field: Field) -> str:
    return field.path.rpartition(".")[2]


def _taken(table: Document, path: list[str], field: Field) -> str:
    """The text of a key, which is then removed. A value that is none of a field's choices stays."""
    key, *inner = path
    if key not in table:
        return ""
    if inner:
        text = _taken(table[key], inner, field)
        if not table[key]:
            del table[key]
        return text
    text = field.notation.write(table[key])
    if field.choices:
        text = next((value for value, _ in field.choices if value.lower() == text.lower()), "")
    if text or field.is_flag:
        del table[key]
    return text


def _merged(document: Document, addition: Document) -> Document:
    merged = dict(document)
    for key, value in addition.items():
        are_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merged(merged[key], value) if are_tables else value
    return merged


def _with_plain_keys(value: Any, *, are_headings: bool = False) -> Any:
    """The regulations take keys in any letter case, and with a hyphen."""
    if isinstance(value, list):
        return list(map(_with_plain_keys, value))
    if not isinstance(value, dict) or are_headings:
        return value
    return {
        key.lower().replace("-", "_"): _with_plain_keys(inner, are_headings=key.lower() == "column")
        for key, inner in value.items()
    }
