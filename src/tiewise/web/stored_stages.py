"""The further sections or stages of an upload, each of which came as a file of its own.

Each is kept, with its companions, as one more of the upload's pages, so neither store needs a place for them.
Their tables follow those of the main file. The page is the signature, a line with the length of each file,
and then the files as they were sent.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, pairwise

# A NUL keeps any table that can be read from starting so.
SIGNATURE = b"\0tiewise stage 1\n"


def stage_page(files: Sequence[bytes]) -> bytes:
    """The page that keeps a main file and its companions."""
    lengths = " ".join(str(len(each)) for each in files)
    return b"".join([SIGNATURE, f"{lengths}\n".encode(), *files])


def stage_pages_among(pages: Sequence[bytes]) -> list[bytes]:
    return [page for page in pages if page.startswith(SIGNATURE)]


def files_in(page: bytes) -> list[bytes]:
    lengths, _, content = page.removeprefix(SIGNATURE).partition(b"\n")
    return [content[start:end] for start, end in pairwise(accumulate(map(int, lengths.split()), initial=0))]
