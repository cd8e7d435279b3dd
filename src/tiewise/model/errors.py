"""The one error that bad input raises."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from tiewise.wording import Message

_PROBLEMS_SHOWN = 50


class TiewiseError(ValueError):
    """Input that cannot be used. `key` is stable; `text(lang)` is the message for a person."""

    def __init__(self, message: Message, problems: Iterable[Message] = ()) -> None:
        self.message = message
        self.problems = tuple(problems)
        super().__init__(message, self.problems)

    @property
    def key(self) -> str:
        return self.message.key

    def text(self, lang: str = "en") -> str:
        shown = list(self.problems[:_PROBLEMS_SHOWN])
        if len(self.problems) > len(shown):
            shown.append(Message("error.more", count=len(self.problems) - len(shown)))
        return "\n".join([self.message.text(lang), *(f"  - {problem.text(lang)}" for problem in shown)])

    def __str__(self) -> str:
        return self.text()


def refusal(key: str, /, **args: Any) -> TiewiseError:
    return TiewiseError(Message(key, **args))


def at_line(line: int | None, problem: Message) -> Message:
    return problem if line is None else Message("problem.at_line", line=line, problem=problem)


def refuse_if_any(problems: list[Message]) -> None:
    if problems:
        raise TiewiseError(Message("error.problems", count=len(problems)), problems)
