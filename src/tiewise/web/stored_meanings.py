"""What an uploader has said that words in the table's cells mean.

The meanings are kept as one more of the upload's pages, so they reach every visitor, and neither store
needs a place for them.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from tiewise.model.errors import refusal
from tiewise.web import stored_stages

# A NUL keeps any table that can be read from starting so.
_SIGNATURE = b"\0tiewise meanings 1\n"


class Meanings(NamedTuple):
    """The meanings by their words. An upload is not `accepted` while its first table still asks for some."""

    cells: Mapping[str, str] = MappingProxyType({})
    accepted: bool = True


def files_among(pages: Sequence[bytes]) -> list[bytes]:
    """The main file and its companions, as they were sent or fetched."""
    return [page for page in pages if not page.startswith((_SIGNATURE, stored_stages.SIGNATURE))]


def meanings_among(pages: Sequence[bytes]) -> Meanings:
    for page in pages:
        if page.startswith(_SIGNATURE):
            return Meanings(**json.loads(page.removeprefix(_SIGNATURE)))
    return Meanings()


def with_meanings(files: Sequence[bytes], meanings: Meanings) -> list[bytes]:
    """The pages to store for these files. Refuses a file that would later be taken for a page of ours."""
    if files_among(files) != list(files):
        raise refusal("error.encoding")
    if meanings == Meanings():
        return list(files)
    content = {"cells": dict(meanings.cells), "accepted": meanings.accepted}
    return [*files, _SIGNATURE + json.dumps(content).encode()]
