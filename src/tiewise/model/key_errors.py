"""Errors of regulations that carry the key which they are about.

A file's reader is told the key, and a form marks the key's field. So each has two wordings: one that names
the key, and one that can stand beside a field.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tiewise.model.errors import RegulationsError, TiewiseError
from tiewise.wording import Message

# The keys from the top of the regulations, with the position of an entry among its like, from 0:
# `("penalty", 1, "player")`.
KeyPath = tuple[str | int, ...]


class KeyProblem(Message):
    """A message about one key. `by_its_field` says the same where the key need not be named."""

    __slots__ = ("by_its_field", "path")

    def __init__(self, path: KeyPath, by_its_field: TiewiseError, key: str, /, **args: Any) -> None:
        super().__init__(key, **args)
        self.path, self.by_its_field = path, by_its_field


def key_name(path: KeyPath) -> str:
    return ".".join(step for step in path if isinstance(step, str))


def _in_key(path: KeyPath, error: TiewiseError) -> TiewiseError:
    """The same error, said of a key of the regulations."""
    problem = KeyProblem(path, error, "error.in_key", key=key_name(path), problem=error.message)
    return TiewiseError(problem, error.problems)


def about(path: KeyPath, error: TiewiseError, by_its_field: TiewiseError | None = None) -> TiewiseError:
    """An error that needs no key's name to be understood, with the key that it is about."""
    return TiewiseError(
        KeyProblem(path, by_its_field or error, error.key, **error.message.args), error.problems
    )


def key_problems_of(error: TiewiseError) -> list[KeyProblem]:
    return [each for each in (error.message, *error.problems) if isinstance(each, KeyProblem)]


def refusal_of_all(problems: list[Message]) -> RegulationsError:
    cause = Message("advice.regulations")
    return RegulationsError(Message("error.problems", cause=cause, count=len(problems)), problems)


class KeyErrors:
    """Gathers the errors of several keys, so that one round of mending is enough."""

    def __init__(self) -> None:
        self.errors: list[TiewiseError] = []

    @contextmanager
    def of(self, *path: str | int) -> Iterator[None]:
        """Note an error of the block as one of this key, and go on."""
        try:
            yield
        except TiewiseError as error:
            self.errors.append(error if isinstance(error.message, KeyProblem) else _in_key(path, error))

    def refuse_if_any(self) -> None:
        if len(self.errors) > 1:
            raise refusal_of_all([error.message for error in self.errors])
        if self.errors:
            raise self.errors[0]
