"""Asks the uploader what the words mean that a table cannot settle, and keeps the answers."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from tiewise.model.errors import TiewiseError, UnknownCellsError
from tiewise.model.results import Outcome
from tiewise.readers.tables.meanings import meanings_in
from tiewise.web.errors import NotOwnerError
from tiewise.web.event_cache import files_of, meanings_of, pages_with, read_files, tournament_of
from tiewise.web.stored_pages import Meanings
from tiewise.web.views.reading import reading_page
from tiewise.web.visit import Form, Reply, Visit, redirect
from tiewise.wording import Message


def question_page(
    visit: Visit,
    question: UnknownCellsError,
    error: TiewiseError | None = None,
    answers: Mapping[str, str] | None = None,
) -> Reply:
    """A choice for each word. `error` says why the `answers` that were given cannot be right."""
    return visit.page(
        "cells.html", 400, question=question, error=error, answers=answers or {}, label_of=_label_of
    )


def explain_cells(visit: Visit, form: Form) -> Reply:
    """Keep what the uploader says that words mean, and lead on to the standings or to the next question.

    The answers to a question, each a `word.N` with its `meaning.N`, add to the meanings. The text `cells`
    replaces them all. Meanings under which the table cannot be read are not kept.
    """
    if not (visit.upload and visit.is_owner):
        raise NotOwnerError(Message("error.cells_not_owner"))
    stored, files = meanings_of(visit), files_of(visit)
    try:
        meanings = _tried(visit, files, stored._replace(cells=_meanings_sent(form, stored)))
    except TiewiseError as error:
        if "cells" in form.fields:
            return reading_page(visit, {"cells": error}, {"cells": form.get("cells")})
        return _ask_again(visit, error, form)
    visit.store.replace_pages(visit.upload.id, pages_with(visit, files, meanings), visit.upload.fetched)
    return redirect(visit.event())


def _meanings_sent(form: Form, stored: Meanings) -> dict[str, str]:
    if "cells" in form.fields:
        return meanings_in(form.get("cells").splitlines())
    numbers = [name.removeprefix("word.") for name in form.fields if name.startswith("word.")]
    return {**stored.cells, **{form.get(f"word.{at}"): form.get(f"meaning.{at}") for at in numbers}}


def _tried(visit: Visit, files: list[bytes], meanings: Meanings) -> Meanings:
    """Read the first table and the visit's own with these meanings. A further question is no refusal."""
    encoding = visit.get("encoding") or None
    try:
        read_files(files, meanings, encoding, table=None)
    except UnknownCellsError:
        return meanings._replace(accepted=False)
    if visit.get("table"):
        with suppress(UnknownCellsError):
            read_files(files, meanings._replace(accepted=False), encoding, visit.get("table"))
    return meanings._replace(accepted=True)


def _ask_again(visit: Visit, wrong: TiewiseError, form: Form) -> Reply:
    """The question with the answers that were given, under the reason why they cannot be right."""
    try:
        tournament_of(visit)
    except UnknownCellsError as question:
        return question_page(visit.on(""), question, wrong, form.fields)
    raise wrong


def _label_of(meaning: str) -> Message | str:
    """A meaning in words. The result of a listed game, such as `1-0`, speaks for itself."""
    return Message(f"outcome.{Outcome(meaning).name.lower()}") if len(meaning) == 1 else meaning
