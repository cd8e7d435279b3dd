"""From a regulations document to the texts in the form's fields, and back. No key is lost on the way."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial, reduce
from typing import Any, NamedTuple

import tomli_w

from tiewise.model.errors import TiewiseError
from tiewise.readers.regulations import regulations_from, toml_document
from tiewise.readers.regulations.checks import as_list
from tiewise.web.form.fields import ENTRIES, FIELDS, Entries, FormField

Document = dict[str, Any]
Texts = Mapping[str, str]
# The field that holds, as TOML, the keys that have no field of their own.
REST = "rest"


class Entry(NamedTuple):
    """One of a repeated section. Its fields' names start with `prefix`."""

    entries: Entries
    prefix: str

    def name_of(self, field: FormField) -> str:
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
    """A value goes into its field only if it means the same when read back. Otherwise it stays as TOML."""
    regulations_from(document)  # refuses TOML of another shape, which the steps below would trip over
    rest, texts = with_plain_keys(deepcopy(document)), {}
    rest.pop("format", None)
    if isinstance(rest.get("tiebreaks"), list):
        rest["tiebreaks"] = ", ".join(rest["tiebreaks"])
    for field in FIELDS:
        *sections, key = field.path.split(".")
        table = reduce(lambda outer, section: outer.get(section, {}), sections, rest)
        if key in table and (text := _text_of(field, table[key], partial(_nested, sections))) is not None:
            texts[field.path] = text
            del table[key]
    for entries in ENTRIES:
        # Their order matters, so they go into the form all or none.
        tables = as_list(rest.get(entries.key, []))
        held = [each for table in tables if (each := _entry_texts(entries, table))]
        if len(held) == len(tables):
            rest.pop(entries.key, None)
            for position, each in enumerate(held):
                texts |= {f"{entries.key}.{position}.{key}": text for key, text in each.items()}
    return texts | {REST: tomli_w.dumps(_without_empty_tables(rest))}


def document_of(texts: Texts) -> Document:
    document: Document = with_plain_keys(toml_document(texts.get(REST, "")))
    for field in FIELDS:
        document = _merged(document, of_field(texts, field))
    for entries in ENTRIES:
        if tables := [of_entry(texts, entry) for entry in entries_in(texts, entries)]:
            typed = document.get(entries.key, [])
            document[entries.key] = [*typed, *tables] if isinstance(typed, list) else [typed, *tables]
    return document


def of_field(texts: Texts, field: FormField) -> Document:
    """A document that has this field alone."""
    if not (text := texts.get(field.path, "").strip()):
        return {}
    *sections, key = field.path.split(".")
    return _nested(sections, {key: field.notation.read(text)})


def of_entry(texts: Texts, entry: Entry) -> Document:
    filled = ((field, texts.get(entry.name_of(field), "").strip()) for field in entry.entries.fields)
    return {_own_key(field): field.notation.read(text) for field, text in filled if text}


def alone(entries: Entries, table: Document) -> Document:
    """A document that has this entry, and nothing that could stand in its way."""
    return {entries.key: [table], "prizes": {"together": True}}


def as_toml(document: Document) -> str:
    return tomli_w.dumps({"format": 1, **document})


def _own_key(field: FormField) -> str:
    return field.path.rpartition(".")[2]


def _nested(sections: Sequence[str], table: Document) -> Document:
    return {sections[0]: _nested(sections[1:], table)} if sections else table


def _text_of(field: FormField, value: Any, document_with: Callable[[Document], Document]) -> str | None:
    """`document_with` makes whole regulations of a table that has the field's key, or lacks it."""
    key = _own_key(field)
    for text in [choice for choice, _ in field.choices] or [field.notation.write(value)]:
        with suppress(TiewiseError):
            again = {key: field.notation.read(text)} if text else {}
            if regulations_from(document_with(again)) == regulations_from(document_with({key: value})):
                return str(text)
    return None


def _entry_texts(entries: Entries, table: Document) -> dict[str, str] | None:
    """None if the form cannot hold all of it."""

    def in_place_of(key: str, own: Document) -> Document:
        return alone(entries, {other: value for other, value in table.items() if other != key} | own)

    fields, texts = {_own_key(field): field for field in entries.fields}, {}
    for key, value in table.items():
        if key not in fields or (text := _text_of(fields[key], value, partial(in_place_of, key))) is None:
            return None
        texts[key] = text
    return texts


def _without_empty_tables(table: Document) -> Document:
    pruned = {
        key: _without_empty_tables(value) if isinstance(value, dict) else value
        for key, value in table.items()
    }
    return {key: value for key, value in pruned.items() if value != {}}


def _merged(document: Document, addition: Document) -> Document:
    merged = dict(document)
    for key, value in addition.items():
        are_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merged(merged[key], value) if are_tables else value
    return merged


def with_plain_keys(value: Any, *, are_headings: bool = False) -> Any:
    """The regulations take keys in any letter case, and with a hyphen."""
    if isinstance(value, list):
        return list(map(with_plain_keys, value))
    if not isinstance(value, dict) or are_headings:
        return value
    return {
        key.lower().replace("-", "_"): with_plain_keys(inner, are_headings=key.lower() == "column")
        for key, inner in value.items()
    }
