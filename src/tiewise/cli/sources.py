"""From a command's sources and options to its tournaments."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from dataclasses import replace
from typing import Any

import tiewise
from tiewise.analysis.settings.options import Options
from tiewise.model.errors import TiewiseError
from tiewise.model.tournament import Tournament
from tiewise.readers.choice import all_or_the_one_named_so, asks_for_all
from tiewise.wording import Message


def tournament_of(options: Namespace) -> Tournament:
    """The one tournament that a command is about."""
    return tiewise.read(input_of(options.source[0]), table=options.table, **reading_of(options))


def tournaments_of(options: Namespace) -> Tournament | list[Tournament]:
    """That one, or a list where the command has several sources, `--table all`, or is about a series.

    A table that is really named "all" comes first.
    """
    if not (asks_for_all(options.table) or options.source[1:] or options.command == "series"):
        return tournament_of(options)
    found = [each for source in options.source for each in _tables_of(options, source)]
    return all_or_the_one_named_so(found) if asks_for_all(options.table) and not options.source[1:] else found


def settings_of(options: Namespace) -> Options:
    return Options(
        tiebreaks=options.tiebreaks,
        rules=options.rules,
        system=options.system,
        round=options.round,
        unrated=options.unrated,
        rating=options.rating,
        regulations=options.regulations,
        assume=getattr(options, "assume", None),
        category=getattr(options, "category", None),
    )


def _tables_of(options: Namespace, source: str) -> list[Tournament]:
    """The tables that are wanted of one source. One that has no name is called as its file is."""
    try:
        if options.table and not asks_for_all(options.table):
            found = [tiewise.read(input_of(source), table=options.table, **reading_of(options))]
        else:
            found = tiewise.read_all(input_of(source), **reading_of(options))
    except TiewiseError as error:
        if options.source[1:]:
            error.postscript = Message("sections.in_file", path=source, more=error.postscript or "")
        raise
    stem = os.path.splitext(os.path.basename(source))[0]  # noqa: PTH119, PTH122
    is_a_file = source != "-" and len(found) == 1
    return [
        replace(each, name=stem, from_a_reader=True) if is_a_file and not each.name else each
        for each in found
    ]


def input_of(source: str) -> Any:
    return sys.stdin.buffer if source == "-" else source


def reading_of(options: Namespace) -> dict[str, Any]:
    cells = None
    if options.cell:
        from tiewise.readers.tables.meanings import meanings_in

        cells = meanings_in(options.cell)
    return {"companions": options.companions, "encoding": options.encoding, "cells": cells}
