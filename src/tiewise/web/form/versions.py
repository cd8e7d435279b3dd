"""Keeps a form from erasing what was saved after it was opened, as in another tab or before Back."""

from __future__ import annotations

from tiewise.web.form.document import REST, Texts, filled_fields
from tiewise.web.form.fields import PARTS, FormPart
from tiewise.web.store import digest
from tiewise.wording import Message

# The hidden field that says which saved regulations the form was filled from.
VERSION = "version"


def version_of(text: str) -> str:
    return digest(text)[:16]


def parts_erased(saved: Texts, new: Texts) -> list[Message]:
    """The headings of the parts in which something that is saved would be changed or lost."""
    erased = [
        part.label
        for part in PARTS
        # A ruling that is no longer saved may have been withdrawn.
        if _values(part, saved) != _values(part, new) and (_values(part, saved) or part.id == "rulings")
    ]
    is_toml_lost = saved.get(REST, "").split() not in ([], new.get(REST, "").split())
    return [*erased, Message("part.file")] if is_toml_lost else erased


def _values(part: FormPart, texts: Texts) -> list[tuple[str, list[str]]]:
    """What a part's fields hold, entry after entry."""
    fields = (*part.fields, *(each for section in part.sections for each in section.fields))
    return [(field.path, texts[name].split()) for name, field in filled_fields(texts) if field in fields]
