"""Checks each field and each entry of the form alone, so that its message can stand beside it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from tiewise.analysis.players import find_among_all
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.tournament import Tournament
from tiewise.readers.regulations import regulations_from
from tiewise.web.form.document import (
    Document,
    Texts,
    document_of_entry,
    document_of_field,
    entries_in,
    table_of_entry,
)
from tiewise.web.form.fields import FIELDS, REPEATED_SECTIONS, FormField
from tiewise.web.form.syntax import ORDER, PLAYER, PLAYERS
from tiewise.wording import Message

# By the name of their field.
Errors = dict[str, TiewiseError]


def checked(tournament: Tournament, typed: Texts) -> tuple[Texts, Errors]:
    """Check the form: its syntax and its players first, and then its values.

    Gives the texts as they are to be saved, and the errors.
    """
    texts, errors = dict(typed), {}
    for name, field in _filled_fields(typed):
        try:
            texts[name] = _with_players_found(tournament, field, typed[name].strip())
        except TiewiseError as error:
            errors[name] = error
    return texts, errors or dict(_refused_values(texts))


def _filled_fields(texts: Texts) -> Iterator[tuple[str, FormField]]:
    """Each field that has a text, with its name."""
    fields = {field.path: field for field in FIELDS}
    for section in REPEATED_SECTIONS:
        for entry in entries_in(texts, section):
            fields |= {entry.name_of(field): field for field in section.fields}
    return ((name, field) for name, field in fields.items() if texts.get(name, "").strip())


def _with_players_found(tournament: Tournament, field: FormField, text: str) -> str:
    """A field's text as it is to be saved. Refuses bad syntax, and a player who is not in the event.

    An order is kept as numbers, which is how the regulations take it.
    """

    def numbered(players: Any) -> Any:
        if isinstance(players, list):
            return list(map(numbered, players))
        return find_among_all(tournament, players).number

    if field.syntax not in (PLAYER, PLAYERS, ORDER):
        field.syntax.read(text)
        return text
    text = _without_commas_in_names(tournament, text)
    numbers = numbered(field.syntax.read(text))
    return ORDER.write(numbers) if field.syntax is ORDER else text


def _without_commas_in_names(tournament: Tournament, text: str) -> str:
    """Take the comma out of `Lebedev, Leo` if a player has that name, so that it is read as one."""
    for participant in tournament.participants:
        words = participant.name.replace(",", " ").split()
        if len(words) > 1 and words[0].casefold() in text.casefold():
            name = "[, ]+".join(map(re.escape, words))
            text = re.sub(rf"(?i)(?<!\w){name}(?!\w)", lambda found: found[0].replace(",", " "), text)
    return " ".join(filter(None, text.split(" ")))


def _refused_values(texts: Texts) -> Iterator[tuple[str, TiewiseError]]:
    """What the reader of regulations refuses in each field and entry, with the name of the field."""
    for field in FIELDS:
        for problem in _problems(document_of_field(texts, field)):
            yield field.path, _reworded(problem, field)
    for section in REPEATED_SECTIONS:
        by_path = {field.path: field for field in section.fields}
        for entry in entries_in(texts, section):
            for problem in _problems(document_of_entry(section, table_of_entry(texts, entry))):
                field = by_path.get(problem.args.get("key", ""), section.fields[0])
                yield entry.name_of(field), _reworded(problem, field)


def _problems(document: Document) -> tuple[Message, ...]:
    """Everything that the reader of regulations finds wrong with a document."""
    try:
        regulations_from(document)
    except TiewiseError as error:
        return error.problems or (error.message,)
    return ()


def _reworded(problem: Message, field: FormField) -> TiewiseError:
    """A problem of a regulations file in the form's words, which speak of no keys."""
    if field.syntax.advice:
        return refusal(field.syntax.advice)
    if "expected" in problem.args:
        return refusal("page.expected", expected=problem.args["expected"])
    return refusal("page.required") if "key" in problem.args else TiewiseError(problem)
