"""Checks for the keys of a TOML document. Each gives the value as the model has it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any

from tiewise.model import limits
from tiewise.model.awards import Who
from tiewise.readers.text import tidy, whole
from tiewise.wording import Message

Check = Callable[[Any], Any]
Values = dict[str, Any]


class UnexpectedError(Exception):
    """Carries a description of what a key should hold."""


class Checker:
    """Gathers the problems of a whole file, so that one round of mending is enough."""

    def __init__(self) -> None:
        self.problems: list[Message] = []

    def values(self, table: Any, checks: Mapping[str, Check], prefix: str = "") -> Values:
        if not isinstance(table, dict):
            raise UnexpectedError(Message("expected.section"))
        values = {}
        for written, value in table.items():
            key, name = written.lower().replace("-", "_"), prefix + tidy(written)
            if key not in checks or key in values:
                self.problems.append(Message("problem.key_unknown", key=name, known=list(checks)))
                continue
            try:
                values[key] = checks[key](value)
            except UnexpectedError as unexpected:
                self.expect(name, unexpected.args[0])
        return values

    def expect(self, key: str, expected: Message) -> None:
        self.problems.append(Message("problem.key_value", key=key, expected=expected))

    def section(self, name: str, checks: Mapping[str, Check], build: Callable[..., Any] = dict) -> Check:
        return lambda table: build(**self.values(table, checks, f"{name}."))

    def sections(
        self, name: str, checks: Mapping[str, Check], build: Callable[..., Any], required: Collection[str]
    ) -> Check:
        """`[[name]]`, or a single `[name]`."""

        def check(tables: Any) -> list[Any]:
            built = []
            for table in as_list(tables):
                problems_before = len(self.problems)
                values = self.values(table, checks, f"{name}.")
                missing = [key for key in required if key not in values]
                if not missing:
                    built.append(build(**values))
                elif len(self.problems) == problems_before:
                    self.problems.append(Message("problem.key_missing", key=f"{name}.{missing[0]}"))
            return built

        return check


def as_list(value: Any) -> list[Any]:
    items = value if isinstance(value, list) else [value]
    if len(items) > limits.PARTICIPANTS.most:
        raise UnexpectedError(Message("expected.shorter_list", most=limits.PARTICIPANTS.most))
    return items


def one_of(allowed: Collection[str | bool], also: Mapping[str, str] | None = None) -> Check:
    spellings = {str(choice).lower(): choice for choice in allowed} | dict(also or {})

    def check(value: Any) -> str | bool:
        if str(value).strip().lower() not in spellings:
            shown = [f'"{choice}"' if isinstance(choice, str) else str(choice).lower() for choice in allowed]
            raise UnexpectedError(Message("expected.one_of", choices=shown))
        return spellings[str(value).strip().lower()]

    return check


truth = one_of((True, False))


def whole_between(least: int, most: int) -> Check:
    def check(value: Any) -> int:
        found = whole(str(value))
        if found is None or not least <= found <= most:
            raise UnexpectedError(Message("expected.whole", least=least, most=most))
        return found

    return check


def words(value: Any) -> str:
    """A number or a date without quotation marks is taken as it was typed."""
    if isinstance(value, bool | list | dict) or not tidy(str(value)):
        raise UnexpectedError(Message("expected.text"))
    return tidy(str(value))


def player(value: Any) -> Who:
    if type(value) is not int and not (isinstance(value, str) and tidy(value)):
        raise UnexpectedError(Message("expected.player"))
    return value if isinstance(value, int) else tidy(value)


def players(value: Any) -> list[Who]:
    return list(map(player, as_list(value)))
