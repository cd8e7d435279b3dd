"""Each field and each entry is checked alone, so that its message can stand beside it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from tiewise.analysis.players import find_among_all
from tiewise.model.errors import TiewiseError, refusal
from tiewise.model.tournament import Tournament
from tiewise.readers.regulations import regulations_from
from tiewise.web.form.document import Document, Texts, alone, entries_in, of_entry, of_field
from tiewise.web.form.fields import ENTRIES, FIELDS, FormField
from tiewise.web.form.notation import ORDER, PLAYER, PLAYERS
from tiewise.wording import Message

Errors = dict[str, TiewiseError]


def checked(tournament: Tournament, typed: Texts) -> tuple[Texts, Errors]:
    """The texts as they are to be saved, and the errors by the name of their field."""
    texts, errors = dict(typed), {}
    for name, field in _filled_fields(typed):
        try:
            texts[name] = _with_players_found(tournament, field, typed[name].strip())
        except TiewiseError as error:
            errors[name] = error
    return texts, errors or dict(_refused_values(texts))


def _filled_fields(texts: Texts) -> Iterator[tuple[str, FormField]]:
    fields = {field.path: field for field in FIELDS}
    for entry in (entry for entries in ENTRIES for entry in entries_in(texts, entries)):
        fields |= {entry.name_of(field): field for field in entry.entries.fields}
    return ((name, field) for name, field in fields.items() if texts.get(name, "").strip())


def _with_players_found(tournament: Tournament, field: FormField, text: str) -> str:
    """An order is kept as numbers, which is how the regulations take it."""

    def numbered(players: Any) -> Any:
        if isinstance(players, list):
            return list(map(numbered, players))
        return find_among_all(tournament, players).number

    if field.notation not in (PLAYER, PLAYERS, ORDER):
        field.notation.read(text)
        return text
    text = _without_commas_in_names(tournament, text)
    numbers = numbered(field.notation.read(text))
    return ORDER.write(numbers) if field.notation is ORDER else text


def _without_commas_in_names(tournament: Tournament, text: str) -> str:
    """`Lebedev, Leo` is one player, if there is one of that name."""
    for participant in tournament.participants:
        words = participant.name.replace(",", " ").split()
        if len(words) > 1 and words[0].casefold() in text.casefold():
            name = "[, ]+".join(map(re.escape, words))
            text = re.sub(rf"(?i)(?<!\w){name}(?!\w)", lambda found: found[0].replace(",", " "), text)
    return " ".join(filter(None, text.split(" ")))


def _refused_values(texts: Texts) -> Iterator[tuple[str, TiewiseError]]:
    for field in FIELDS:
        for problem in _problems(of_field(texts, field)):
            yield field.path, _in_the_forms_words(problem, field)
    for entries in ENTRIES:
        by_path = {field.path: field for field in entries.fields}
        for entry in entries_in(texts, entries):
            for problem in _problems(alone(entries, of_entry(texts, entry))):
                field = by_path.get(problem.args.get("key", ""), entries.fields[0])
                yield entry.name_of(field), _in_the_forms_words(problem, field)


def _problems(document: Document) -> tuple[Message, ...]:
    try:
        regulations_from(document)
    except TiewiseError as error:
        return error.problems or (error.message,)
    return ()


def _in_the_forms_words(problem: Message, field: FormField) -> TiewiseError:
    if field.notation.advice:
        return refusal(field.notation.advice)
    if "expected" in problem.args:
        return refusal("page.expected", expected=problem.args["expected"])
    return refusal("page.required") if "key" in problem.args else TiewiseError(problem)
