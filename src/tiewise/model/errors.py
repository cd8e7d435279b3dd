"""The error that bad input raises, and those kinds of it that a caller treats in a way of their own."""

from __future__ import annotations

from typing import Any, NamedTuple

from tiewise.wording import Message
from tiewise.wording import TiewiseError as TiewiseError


class ArgumentError(TiewiseError, TypeError):
    """A function was called with something that it does not take."""


class UnknownNumberError(TiewiseError, KeyError):
    """No participant has that number."""


class NoGamesError(TiewiseError):
    """A page without games. It may still be of use as a companion."""


class TotalsError(TiewiseError):
    """Most printed totals disagree with the games as they were read."""


class UnknownCell(NamedTuple):
    """A word of a table that has to be explained, a cell that has it, and what it may mean."""

    word: str
    example: str
    meanings: tuple[str, ...]


class UnknownCellsError(TiewiseError):
    """A table that can be read once its user says what these `cells` mean."""

    cells: tuple[UnknownCell, ...] = ()
    event_name = ""
    # Each is a question, and they are few.
    problems_shown = 12


class RegulationsError(TiewiseError):
    """Regulations that cannot be used. Each problem is a mistake of its own, so many are shown."""

    problems_shown = 50


class TooLargeError(TiewiseError):
    """A file of more bytes than are accepted."""


def refusal(key: str, /, **args: Any) -> TiewiseError:
    """The error whose message is this entry of the catalogue."""
    return TiewiseError(Message(key, **args))


def at_line(line: int | None, problem: Message) -> Message:
    """A problem with its line of the source, if that is known."""
    return problem if line is None else Message("problem.at_line", line=line, problem=problem)


def refuse_if_any(problems: list[Message], cause: Message) -> None:
    """Raise all the problems as one error, led by their likely `cause` and the next step."""
    if problems:
        raise TiewiseError(Message("error.problems", cause=cause, count=len(problems)), problems)
