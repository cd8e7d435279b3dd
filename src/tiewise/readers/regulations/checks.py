"""Checks the tables of a TOML document key by key, and has the checks for the common kinds of value."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from tiewise.model import limits
from tiewise.model.awards import Who
from tiewise.model.errors import refusal
from tiewise.model.key_errors import KeyPath, KeyProblem
from tiewise.readers.text import number, tidy, whole
from tiewise.wording import Message

# Takes a key's value as TOML gives it, and returns it as the model has it or raises `WrongValueError`.
Check = Callable[[Any], Any]
Values = dict[str, Any]
_MOST_POINTS = 100


class WrongValueError(Exception):
    """A check has refused a value. The argument is a message that says what the key should hold."""


class Checker:
    """Runs the checks on a file and gathers its problems, so that one round of mending is enough."""

    def __init__(self) -> None:
        self.problems: list[Message] = []
        # For each repeated section, the position in the file of each entry that could be built.
        self.positions: dict[str, list[int]] = {}
        # Of the key that is being checked.
        self._path: KeyPath = ()

    def values(self, table: Any, checks: Mapping[str, Check], prefix: str = "") -> Values:
        """The checked values of a table, by plain key. An unknown or a wrong one is noted and left out.

        `prefix` stands before a key's name in a problem.
        """
        if not isinstance(table, dict):
            raise WrongValueError(Message("expected.section"))
        values = {}
        for written, value in table.items():
            key, name = plain_key(written), prefix + tidy(written)
            if key not in checks or key in values:
                self.problems.append(Message("problem.key_unknown", key=name, known=list(checks)))
                continue
            with self._within(key):
                try:
                    values[key] = checks[key](value)
                except WrongValueError as error:
                    (expected,) = error.args
                    alone = refusal("error.expected", expected=expected)
                    self.problems.append(
                        KeyProblem(self._path, alone, "problem.key_value", key=name, expected=expected)
                    )
        return values

    def section(self, name: str, checks: Mapping[str, Check], build: Callable[..., Any] = dict) -> Check:
        """The check of `[name]`, which passes the checked values to `build` as keywords."""
        return lambda table: build(**self.values(table, checks, f"{name}."))

    def sections(
        self, name: str, checks: Mapping[str, Check], build: Callable[..., Any], required: Collection[str]
    ) -> Check:
        """The check of a repeated `[[name]]`, or a single `[name]`, which builds a list."""

        def check(tables: Any) -> list[Any]:
            built = {}
            for position, table in enumerate(as_list(tables)):
                with self._within(position):
                    values = self.values(table, checks, f"{name}.")
                    self._require(name, required, set(map(plain_key, table)), checks)
                if all(key in values for key in required):
                    built[position] = build(**values)
            self.positions[name] = list(built)
            return list(built.values())

        return check

    def _require(self, name: str, required: Collection[str], given: set[str], known: Collection[str]) -> None:
        # An unknown key is most likely the missing one, misspelt.
        for key in required if given <= set(known) else ():
            if key not in given:
                path, alone = (*self._path, key), refusal("error.required")
                self.problems.append(KeyProblem(path, alone, "problem.key_missing", key=f"{name}.{key}"))

    @contextmanager
    def _within(self, step: str | int) -> Iterator[None]:
        outer, self._path = self._path, (*self._path, step)
        try:
            yield
        finally:
            self._path = outer


def plain_key(written: str) -> str:
    """A key in its plain spelling. A file may have it in any letter case, and with hyphens."""
    return written.lower().replace("-", "_")


def as_list(value: Any) -> list[Any]:
    """A value as a list, since one item may be written without brackets."""
    items = value if isinstance(value, list) else [value]
    if len(items) > limits.PARTICIPANTS.most:
        raise WrongValueError(Message("expected.shorter_list", most=limits.PARTICIPANTS.most))
    return items


def one_of(allowed: Collection[str | bool], also: Mapping[str, str] | None = None) -> Check:
    """The check of a choice, in any letter case. `also` gives the choice for each other spelling."""
    spellings = {str(choice).lower(): choice for choice in allowed} | dict(also or {})

    def check(value: Any) -> str | bool:
        if str(value).strip().lower() not in spellings:
            shown = [f'"{choice}"' if isinstance(choice, str) else str(choice).lower() for choice in allowed]
            raise WrongValueError(Message("expected.one_of", choices=shown))
        return spellings[str(value).strip().lower()]

    return check


boolean = one_of((True, False))


def whole_between(least: int, most: int) -> Check:
    def check(value: Any) -> int:
        found = whole(str(value))
        if found is None or not least <= found <= most:
            raise WrongValueError(Message("expected.whole", least=least, most=most))
        return found

    return check


def points(value: Any) -> Fraction:
    """Check points that are not negative, with two decimals at most."""
    found = number(str(value))
    if found is None or not 0 <= found <= _MOST_POINTS or 100 % found.denominator:
        raise WrongValueError(Message("expected.points"))
    return found


def words(value: Any) -> str:
    """Check a text. A number or a date without quotation marks is taken as it was typed."""
    if isinstance(value, bool | list | dict) or not tidy(str(value)):
        raise WrongValueError(Message("expected.text"))
    return tidy(str(value))


def player(value: Any) -> Who:
    """Check a start number or a name."""
    if type(value) is not int and not (isinstance(value, str) and tidy(value)):
        raise WrongValueError(Message("expected.player"))
    return value if isinstance(value, int) else tidy(value)


def players(value: Any) -> list[Who]:
    return list(map(player, as_list(value)))
