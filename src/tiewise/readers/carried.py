"""The regulations that an export carries: in a TRF's comments, or in small print under a table."""

from __future__ import annotations

from collections.abc import Iterable

from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.model.regulations import Regulations
from tiewise.wording import Message

# Under a table, the mark starts each line of statements of a regulations file. One may span two lines.
MARK, SEPARATOR = "tiewise: ", ";"


def footer_text(lines: Iterable[str]) -> str:
    """The regulations in the small print under a table, as TOML; empty if it has none."""
    marked = [line.removeprefix(MARK) for line in lines if line.startswith(MARK)]
    if not marked or not marked[0].startswith("rules="):
        return ""
    return " ".join(marked).replace(SEPARATOR, "\n")


def carried_in(text: str, mark: str = MARK) -> Regulations | None:
    """Read the regulations that an export carries. `mark` names their lines in a refusal."""
    if not text:
        return None
    from tiewise.readers.regulations import parse_regulations

    limits.REGULATIONS_BYTES.check(len(text))
    try:
        return parse_regulations(text)
    except TiewiseError as error:
        problems = error.problems or [error.message]
        raise TiewiseError(Message("error.trf_comments", mark=mark.strip()), problems) from None
