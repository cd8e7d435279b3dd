"""The pages that tiewise adds to an upload's files, so that neither store needs a place for what they hold.

- The meanings: what the uploader has said that words in the table's cells mean, as JSON.
- A stage: a further section or stage, which came as a file of its own. Its tables follow those of the main
  file. The page has a line with the length of that file and of each companion, and then the files.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from types import MappingProxyType
from typing import NamedTuple

from tiewise.model.errors import refusal

# Each page starts with its signature. A NUL keeps any table that can be read from starting so.
_MEANINGS = b"\0tiewise meanings 1\n"
_STAGE = b"\0tiewise stage 1\n"


class Meanings(NamedTuple):
    """The meanings by their words. An upload is not `accepted` while its first table still asks for some."""

    cells: Mapping[str, str] = MappingProxyType({})
    accepted: bool = True


def files_among(pages: Sequence[bytes]) -> list[bytes]:
    """The main file and its companions, as they were sent or fetched."""
    return [page for page in pages if not page.startswith((_MEANINGS, _STAGE))]


def meanings_among(pages: Sequence[bytes]) -> Meanings:
    for page in pages:
        if page.startswith(_MEANINGS):
            return Meanings(**json.loads(page.removeprefix(_MEANINGS)))
    return Meanings()


def with_meanings(files: Sequence[bytes], meanings: Meanings) -> list[bytes]:
    """The pages to store for these files. Refuses a file that would later be taken for a page of ours."""
    if files_among(files) != list(files):
        raise refusal("error.encoding")
    if meanings == Meanings():
        return list(files)
    content = {"cells": dict(meanings.cells), "accepted": meanings.accepted}
    return [*files, _MEANINGS + json.dumps(content).encode()]


def stage_page(files: Sequence[bytes]) -> bytes:
    """The page that keeps a main file and its companions."""
    lengths = " ".join(str(len(each)) for each in files)
    return b"".join([_STAGE, f"{lengths}\n".encode(), *files])


def stage_pages_among(pages: Sequence[bytes]) -> list[bytes]:
    return [page for page in pages if page.startswith(_STAGE)]


def files_in(page: bytes) -> list[bytes]:
    lengths, _, content = page.removeprefix(_STAGE).partition(b"\n")
    return [content[start:end] for start, end in pairwise(accumulate(map(int, lengths.split()), initial=0))]
