"""Keeps regulations open that were saved or shared while a sum such as `500 Kč` passed for an item.

A file that has one is refused. Here it stays the item that it was, and the prize list says so at its top.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import tomli_w

from tiewise.model.errors import TiewiseError
from tiewise.readers.regulations import regulations_from, toml_document
from tiewise.readers.regulations.checks import plain_key


@lru_cache(maxsize=8)
def with_items_kept(text: str) -> str:
    """The regulations, with each item written as one beyond doubt if that makes them readable."""
    try:
        regulations_from(toml_document(text))
    except TiewiseError:
        try:
            document = _with_items_marked(toml_document(text))
            regulations_from(document)
        except TiewiseError:
            return text
        return tomli_w.dumps(document)
    return text


def _with_items_marked(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_with_items_marked, value))
    if not isinstance(value, dict):
        return value
    marked = {key: _with_items_marked(inner) for key, inner in value.items()}
    for key, inner in value.items():
        # A play-off has `places` too, and `prizes` is also the section.
        is_of_prizes = plain_key(key) in ("places", "prizes") and isinstance(inner, list)
        if is_of_prizes:
            marked[key] = list(map(_marked, inner))
    return marked


def _marked(prize: Any) -> Any:
    parts = prize if isinstance(prize, list) else [prize]
    items = [part for part in parts if isinstance(part, str) and any(map(str.isalpha, part))]
    amounts = [part for part in parts if part not in items]
    if not items or len(amounts) > 1:
        return prize
    return {"item": ", ".join(items), **({"amount": amounts[0]} if amounts else {})}
