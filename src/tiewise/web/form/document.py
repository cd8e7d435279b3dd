"""From a regulations document to the texts in the form's fields, and back. No key is lost on the way."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import tomli_w

from tiewise.model.errors import TiewiseError
from tiewise.model.key_errors import KeyPath, key_name
from tiewise.readers.regulations import regulations_from, toml_document
from tiewise.readers.regulations.checks import as_list, plain_key
from tiewise.web.form.fields import FIELDS, REPEATED_SECTIONS, FormField, RepeatedSection

# Regulations as TOML's tables, and the form's texts by the names of their fields.
Document = dict[str, Any]
Texts = Mapping[str, str]
# The field that holds, as TOML, the keys that have no field of their own.
REST = "rest"


class FormEntry(NamedTuple):
    """One entry of a repeated section, such as one category. Its fields' names start with `prefix`."""

    section: RepeatedSection
    prefix: str

    def name_of(self, field: FormField) -> str:
        """The name that a field has in this entry, such as `category.0.sex`."""
        return f"{self.prefix}.{field.key}"

    def has_any_of(self, names: Iterable[str]) -> bool:
        """Whether any of these names is that of a field of this entry."""
        return any(name.startswith(f"{self.prefix}.") for name in names)

    def is_filled(self, texts: Texts) -> bool:
        return any(texts.get(self.name_of(field), "").strip() for field in self.section.fields)


def texts_of(document: Document) -> dict[str, str]:
    """Fill the form from a document.

    A value goes into its field only if it means the same when read back. Otherwise it stays as TOML.
    """
    regulations_from(document)  # refuses TOML of another shape, which the steps below would trip over
    rest = with_plain_keys(deepcopy(document))
    rest.pop("format", None)
    if isinstance(rest.get("tiebreaks"), list):
        rest["tiebreaks"] = ", ".join(rest["tiebreaks"])
    texts: dict[str, str] = {}
    for field in FIELDS:
        texts |= _take_field(rest, field)
    for section in REPEATED_SECTIONS:
        texts |= _take_entries(rest, section)
    return texts | {REST: tomli_w.dumps(_without_empty_tables(rest))}


def document_of(texts: Texts) -> Document:
    """The document that the form stands for: its fields, laid over what it holds as TOML."""
    document: Document = with_plain_keys(toml_document(texts.get(REST, "")))
    for field in FIELDS:
        document = _merged(document, _document_of_field(texts, field))
    for section in REPEATED_SECTIONS:
        if tables := [_table_of_entry(texts, entry) for entry in entries_in(texts, section)]:
            typed = document.get(section.key, [])
            document[section.key] = [*typed, *tables] if isinstance(typed, list) else [typed, *tables]
    return document


def entries_in(texts: Texts, section: RepeatedSection) -> Iterator[FormEntry]:
    """The entries of a section that are filled in."""
    names = (name.rpartition(".")[0] for name in texts if name.startswith(f"{section.key}."))
    for prefix in dict.fromkeys(names):
        if (entry := FormEntry(section, prefix)).is_filled(texts):
            yield entry


def with_entry_raised(texts: Texts, prefix: str) -> Texts:
    """The texts with an entry and the one above it in each other's place."""
    for section in REPEATED_SECTIONS:
        for above, entry in pairwise(entries_in(texts, section)):
            if entry.prefix == prefix:
                pairs = [(above.name_of(field), entry.name_of(field)) for field in section.fields]
                return {
                    **texts,
                    **{one: texts.get(other, "") for pair in pairs for one, other in (pair, pair[::-1])},
                }
    return texts


def filled_fields(texts: Texts) -> Iterator[tuple[str, FormField]]:
    """Each field that has a text, with its name."""
    fields = {field.path: field for field in FIELDS}
    for section in REPEATED_SECTIONS:
        for entry in entries_in(texts, section):
            fields |= {entry.name_of(field): field for field in section.fields}
    return ((name, field) for name, field in fields.items() if texts.get(name, "").strip())


def field_at(texts: Texts, path: KeyPath) -> tuple[str, FormField] | None:
    """The field, with its name, that stands for a key of the form's document. None if that is in the TOML."""
    rest = with_plain_keys(toml_document(texts.get(REST, "")))
    fields = {field.path: field for field in FIELDS}
    for section in REPEATED_SECTIONS:
        if path[0] == section.key and len(path) > 1:
            # `document_of` puts the entries of the TOML first.
            position = int(path[1]) - len(as_list(rest.get(section.key, [])))
            entries = list(entries_in(texts, section))
            if not 0 <= position < len(entries):
                return None
            fields = {entries[position].name_of(field): field for field in section.fields}
    key = key_name(path)
    # A key may be within a field, as a prize's value is, or have several fields, as a quota has.
    near = [
        name
        for name, field in fields.items()
        if f"{key}.".startswith(f"{field.path}.") or field.path.startswith(f"{key}.")
    ]
    filled = [name for name in near if texts.get(name, "").strip()]
    if filled or (near and (len(near) == 1 and (path[0] not in rest or len(path) > 2))):
        return (filled or near)[0], fields[(filled or near)[0]]
    return None


def _document_of_field(texts: Texts, field: FormField) -> Document:
    """A document that has this field alone."""
    if not (text := texts.get(field.path, "").strip()):
        return {}
    *outer_keys, key = field.path.split(".")
    return _nested(outer_keys, {key: field.syntax.read(text)})


def _table_of_entry(texts: Texts, entry: FormEntry) -> Document:
    """The TOML table of one entry."""
    filled = ((field, texts.get(entry.name_of(field), "").strip()) for field in entry.section.fields)
    return {field.key: field.syntax.read(text) for field, text in filled if text}


def _document_of_entry(section: RepeatedSection, table: Document) -> Document:
    """A document that has this entry alone, and nothing that could stand in its way."""
    # A category may share its prizes only where they go together with the main ones.
    return {section.key: [table], "prizes": {"together": True}}


def as_toml(document: Document) -> str:
    """A document as the text of a regulations file."""
    return tomli_w.dumps({"format": 1, **document})


def with_plain_keys(value: Any, *, are_headings: bool = False) -> Any:
    """A document with every key in its plain spelling. A source's headings, under `column`, stay."""
    if isinstance(value, list):
        return list(map(with_plain_keys, value))
    if not isinstance(value, dict) or are_headings:
        return value
    return {
        plain_key(key): with_plain_keys(inner, are_headings=key.lower() == "column")
        for key, inner in value.items()
    }


def _nested(outer_keys: Sequence[str], table: Document) -> Document:
    """A document that has this table under a path of keys."""
    return {outer_keys[0]: _nested(outer_keys[1:], table)} if outer_keys else table


def _take_field(rest: Document, field: FormField) -> dict[str, str]:
    """Take a field's value out of the document and give its text, if the field can hold it."""
    *outer_keys, key = field.path.split(".")
    table = rest
    for outer_key in outer_keys:
        table = table.get(outer_key, {})
    if key not in table or (text := _text_of(field, table[key], partial(_nested, outer_keys))) is None:
        return {}
    del table[key]
    return {field.path: text}


def _take_entries(rest: Document, section: RepeatedSection) -> dict[str, str]:
    """Take a section's entries out of the document and give their texts: all or none, as order matters."""
    texts: dict[str, str] = {}
    for position, table in enumerate(as_list(rest.get(section.key, []))):
        if not (entry_texts := _entry_texts(section, table)):
            return {}
        texts |= {f"{section.key}.{position}.{key}": text for key, text in entry_texts.items()}
    rest.pop(section.key, None)
    return texts


def _text_of(field: FormField, value: Any, document_with: Callable[[Document], Document]) -> str | None:
    """The text that stands for a value in this field, or None if no text is read back as the same.

    `document_with` makes whole regulations of a table that has the field's key, or lacks it.
    """
    key = field.key
    for text in [choice for choice, _ in field.choices] or [field.syntax.write(value)]:
        with suppress(TiewiseError):
            again = {key: field.syntax.read(text)} if text else {}
            if regulations_from(document_with(again)) == regulations_from(document_with({key: value})):
                return str(text)
    return None


def _entry_texts(section: RepeatedSection, table: Document) -> dict[str, str] | None:
    """An entry's texts by their keys, or None if the form cannot hold all of it."""

    def in_place_of(key: str, own: Document) -> Document:
        others = {other: value for other, value in table.items() if other != key}
        return _document_of_entry(section, others | own)

    fields, texts = {field.key: field for field in section.fields}, {}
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
    """A document with another laid over it, table by table."""
    merged = dict(document)
    for key, value in addition.items():
        are_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merged(merged[key], value) if are_tables else value
    return merged
