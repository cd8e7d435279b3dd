"""The regulations of one table, from the texts that an upload keeps: the table's own, and the common ones."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import tomli_w

from tiewise.model.errors import TiewiseError
from tiewise.readers.regulations import laid_over, regulations_from, toml_document
from tiewise.readers.regulations.checks import plain_key

# The number under which those for all of an upload's tables are kept.
COMMON = 0
# In the regulations of a series, these are about its totals.
_OF_A_SERIES = ("category", "prizes", "clubs")


@lru_cache(maxsize=32)
def for_one_table(common: str, own: str) -> str:
    """A table's own regulations, laid over the common ones."""
    if not common:
        return with_items_kept(own)
    for_each, of_its_own = for_each_table(common), laid_over(toml_document(with_items_kept(own)), {})
    if "series" in of_its_own:
        for_each["series"] = laid_over(toml_document(common), {}).get("series", {})
    return tomli_w.dumps(laid_over(for_each, of_its_own))


def for_each_table(common: str) -> dict[str, Any]:
    """The common regulations, without what is about the whole."""
    document = laid_over(toml_document(common), {})
    for key in ("series", "person", *(_OF_A_SERIES if "series" in document else ())):
        document.pop(key, None)
    if "event" in document:
        document["event"] = {key: text for key, text in document["event"].items() if plain_key(key) != "name"}
    return document


@lru_cache(maxsize=8)
def with_items_kept(text: str) -> str:
    """Keep regulations open that were saved or shared while a sum such as `500 Kč` passed for an item.

    A file that has one is refused. Here it stays the item that it was, and the prize list says so at its top.
    """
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
