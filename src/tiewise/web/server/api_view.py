"""The view behind every route of the HTTP API. It runs in a worker process, and gives the commands' JSON."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, cast

import tiewise
from tiewise.analysis.combined.sections import audits_of_each, prizes_of_each, standings_of_each
from tiewise.analysis.settings.options import SETTING_NAMES, Options
from tiewise.model import arguments
from tiewise.model.errors import refusal
from tiewise.model.notices import Notice, NoticeKind, caution, info
from tiewise.model.tournament import Tournament
from tiewise.readers.choice import all_or_the_one_named_so, asks_for_all
from tiewise.readers.tables.meanings import meanings_in
from tiewise.render.audit.data import audit_data
from tiewise.render.audit.note import note_for
from tiewise.render.glossary import glossary_data, looked_up
from tiewise.render.media.formats import MEDIA_TYPES, TABLE_FORMATS, Format
from tiewise.render.media.json import json_bytes, notices_data
from tiewise.render.results import Result, Several, data_of, to_bytes
from tiewise.web.visit import SEARCH_SECONDS, Reply, Visit


class ApiCommand(Enum):
    """The command whose output a route of the API gives."""

    STANDINGS = auto()
    EXPLAIN = auto()
    AUDIT = auto()
    WHATIF = auto()
    CONTENDERS = auto()
    PRIZES = auto()
    CLUBS = auto()
    SERIES = auto()
    BOARDS = auto()
    CALC = auto()


# Those that take `table=all`.
_FOR_SEVERAL = (ApiCommand.STANDINGS, ApiCommand.AUDIT, ApiCommand.PRIZES, ApiCommand.CLUBS)
_WITH_FORMATS = (ApiCommand.PRIZES, ApiCommand.CLUBS, ApiCommand.SERIES, ApiCommand.BOARDS)


def answer(visit: Visit, command: ApiCommand, pages: list[bytes], fields: dict[str, Any]) -> Reply:
    """Read the files that were sent, run a command on them, and write out its result.

    `fields` has those of the command's form, and under `unknown` the names of any others.
    """
    options = cast(Options, {name: fields.get(name) for name in (*SETTING_NAMES, "category")})
    options["assume"] = list(filter(None, fields.get("assume", ())))
    if fields["regulations"]:
        options["regulations"] = tiewise.read_regulations(fields["regulations"])
    result: Result | Several
    if command is ApiCommand.CALC:
        result = _calculation(pages, fields, options)
    elif isinstance(tournaments := _read(command, pages, fields), list):
        result = _of_several(command, tournaments, fields, options)
    else:
        result = _result(command, tournaments, fields, options)
    layout = {name: fields.get(name, False) for name in ("crosstable", "birth_years")}
    wanted = _format_wanted(command, fields)
    if wanted is not Format.JSON:
        content = to_bytes(result, wanted, visit.lang, full=fields.get("full", False), **layout)
        return Reply(content, 200, MEDIA_TYPES[wanted])
    if isinstance(result, tiewise.Audit) and fields["note"]:
        answered = audit_data(result, note_for(result, fields["note"]))
    else:
        answered = data_of(result, **layout)
    if unused := list(_unused_notices(pages, fields)):
        answered["notices"] = answered.get("notices", []) + notices_data(unused)
    return Reply(json_bytes(answered, visit.lang), 200, MEDIA_TYPES[Format.JSON])


def glossary(visit: Visit, code: str | None, rules: str | None) -> Reply:
    data = glossary_data(*looked_up(code or "", visit.lang, rules or None))
    return Reply(json_bytes(data, visit.lang), 200, MEDIA_TYPES[Format.JSON])


def _unused_notices(pages: list[bytes], fields: dict[str, Any]) -> Iterator[Notice]:
    if unknown := [*fields["unknown"], *(["rounds"] if pages and fields.get("rounds") else [])]:
        yield info(NoticeKind.REQUEST, "notice.unknown_fields", fields=unknown)
    if fields["files_sent"] > 1:
        yield caution(NoticeKind.REQUEST, "notice.several_files", count=fields["files_sent"])


def _calculation(pages: list[bytes], fields: dict[str, Any], options: Options) -> tiewise.Calculation:
    if not (pages or fields["rounds"]):
        raise refusal("error.fields", fields=["rounds"])
    return tiewise.calc(
        pages[0] if pages else " ".join(fields["rounds"]),
        points=fields["points"],
        tiebreaks=options["tiebreaks"],
        rules=options["rules"],
        system=options["system"],
        regulations=options.get("regulations"),
    )


def _read(command: ApiCommand, pages: list[bytes], fields: dict[str, Any]) -> Tournament | list[Tournament]:
    """The tournament that is asked for, or a list of them for a series and for `table=all`."""
    reading = {"companions": pages[1:], "encoding": fields["encoding"], "cells": meanings_in(fields["cell"])}
    if command is ApiCommand.SERIES:
        return [each for page in (pages[0], *fields["stages"]) for each in tiewise.read_all(page, **reading)]
    if command in _FOR_SEVERAL and asks_for_all(fields["table"]):
        return all_or_the_one_named_so(tiewise.read_all(pages[0], **reading))
    return tiewise.read(pages[0], table=fields["table"], **reading)


def _of_several(
    command: ApiCommand, tournaments: list[Tournament], fields: dict[str, Any], options: Options
) -> Result | Several:
    match command:
        case ApiCommand.SERIES:
            return tiewise.series(tournaments, **options)
        case ApiCommand.CLUBS:
            return tiewise.clubs(tournaments, by=fields["by"], best=fields["best"], **options)
        case ApiCommand.AUDIT:
            return audits_of_each(tournaments, options)
        case ApiCommand.PRIZES:
            return prizes_of_each(standings_of_each(tournaments, options))
        case _:
            return standings_of_each(tournaments, options)


def _result(command: ApiCommand, tournament: Tournament, fields: dict[str, Any], options: Options) -> Result:
    match command:
        case ApiCommand.STANDINGS:
            return tiewise.rank(tournament, **options)
        case ApiCommand.EXPLAIN:
            others = {"against": fields["against"], "opponents": fields["opponents"] or None}
            return tiewise.explain(tournament, fields["player"], **others, **options)
        case ApiCommand.AUDIT:
            return tiewise.audit(tournament, **options)
        case ApiCommand.PRIZES:
            return tiewise.prizes(tournament, **options)
        case ApiCommand.CLUBS:
            return tiewise.clubs(tournament, by=fields["by"], best=fields["best"], **options)
        case ApiCommand.BOARDS:
            return tiewise.boards(tournament, by=fields["by"], minimum=fields["minimum"], **options)
        case ApiCommand.WHATIF:
            return tiewise.whatif(tournament, fields["player"], **_search(fields), **options)
        case _:
            return tiewise.contenders(tournament, **_search(fields), **options)


def _search(fields: dict[str, Any]) -> dict[str, Any]:
    """The arguments with which the open games are searched."""
    return {"time_limit": SEARCH_SECONDS, **{name: fields[name] for name in ("target", "replay", "odds")}}


def _format_wanted(command: ApiCommand, fields: dict[str, Any]) -> Format:
    # Programs may have sent a format to the other routes, and count on getting JSON.
    takes_a_format = command in _WITH_FORMATS or fields.get("crosstable")
    if not takes_a_format:
        return Format.JSON
    return arguments.one_of("format", fields["format"] or "json", TABLE_FORMATS)
