"""The regulations that an export carries: in a TRF's comments, or in small print under a table."""

from __future__ import annotations

from collections.abc import Iterable

from tiewise.model import limits
from tiewise.model.errors import TiewiseError
from tiewise.model.regulations import Regulations
from tiewise.wording import Message

# Under a table, the mark starts each line of statements of a regulations file. One may span two lines.
MARK, SEPARATOR = "tiewise: ", ";"


def footer_regulations(lines: Iterable[str]) -> Regulations | None:
    marked = [line.removeprefix(MARK) for line in lines if line.startswith(MARK)]
    if not marked or not marked[0].startswith("rules="):
        return None
    return carried_in(" ".join(marked).split(SEPARATOR), MARK)


def carried_in(statements: Iterable[str], mark: str) -> Regulations:
    from tiewise.readers.regulations import parse_regulations

    text = "\n".join(statements)
    limits.REGULATIONS_BYTES.check(len(text))
    try:
        return parse_regulations(text)
    except TiewiseError as error:
        problems = error.problems or [error.message]
        raise TiewiseError(Message("error.trf_comments", mark=mark.strip()), problems) from None
