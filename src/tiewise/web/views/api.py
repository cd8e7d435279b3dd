"""The answers of the HTTP API: the JSON of the commands."""

from __future__ import annotations

from typing import Any, cast

import tiewise
from tiewise.analysis.settings.options import SETTING_NAMES, Options
from tiewise.model import arguments
from tiewise.model.errors import TiewiseError
from tiewise.model.notices import NoticeKind, info
from tiewise.render.audit.data import audit_data
from tiewise.render.audit.note import note_for
from tiewise.render.media.formats import MEDIA_TYPES, TABLE_FORMATS, Format
from tiewise.render.media.json import error_data, json_bytes, notices_data
from tiewise.render.results import Result, data_of, to_bytes
from tiewise.web.visit import SEARCH_SECONDS, Reply, Visit


def json_refusal(error: TiewiseError, lang: str, status: int = 400) -> Reply:
    return Reply(json_bytes(error_data(error, lang), lang), status, "application/json")


def answer(visit: Visit, command: str, pages: list[bytes], fields: dict[str, Any]) -> Reply:
    """`fields` has those of the command's form, and under `unknown` the names of any others."""
    tournament = tiewise.read(
        pages[0], companions=pages[1:], encoding=fields["encoding"], table=fields["table"]
    )
    options = cast(Options, {name: fields.get(name) for name in (*SETTING_NAMES, "category")})
    options["assume"] = list(filter(None, fields.get("assume", ())))
    if fields["regulations"]:
        options["regulations"] = tiewise.read_regulations(fields["regulations"])
    result = _result(command, tournament, fields, options)
    layout = {name: fields.get(name, False) for name in ("crosstable", "birth_years")}
    # Programs may have sent a format to the other routes, and count on getting JSON.
    takes_a_format = command in ("prizes", "clubs") or layout["crosstable"]
    wanted = (
        arguments.one_of("format", fields["format"] or "json", TABLE_FORMATS)
        if takes_a_format
        else Format.JSON
    )
    if wanted is not Format.JSON:
        return Reply(to_bytes(result, wanted, visit.lang, **layout), 200, MEDIA_TYPES[wanted])
    if isinstance(result, tiewise.Audit) and fields["note"]:
        answered = audit_data(result, note_for(result, fields["note"]))
    else:
        answered = data_of(result, **layout)
    if fields["unknown"]:
        answered["notices"] += notices_data(
            [info(NoticeKind.REQUEST, "notice.unknown_fields", fields=fields["unknown"])]
        )
    return Reply(json_bytes(answered, visit.lang), 200, MEDIA_TYPES[Format.JSON])


def _result(command: str, tournament: tiewise.Tournament, fields: dict[str, Any], options: Options) -> Result:
    match command:
        case "standings":
            return tiewise.rank(tournament, **options)
        case "explain":
            return tiewise.explain(tournament, fields["player"], against=fields["against"], **options)
        case "audit":
            return tiewise.audit(tournament, **options)
        case "prizes":
            return tiewise.prizes(tournament, **options)
        case "clubs":
            return tiewise.clubs(tournament, by=fields["by"], best=fields["best"], **options)
    asked = {name: fields[name] for name in ("target", "replay", "odds")}
    return tiewise.whatif(tournament, fields["player"], time_limit=SEARCH_SECONDS, **asked, **options)
