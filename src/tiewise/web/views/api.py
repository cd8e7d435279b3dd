"""The answers of the HTTP API: the JSON of the commands."""

from __future__ import annotations

from typing import Any

import tiewise
from tiewise.analysis.basis import Options
from tiewise.analysis.players import find_player
from tiewise.model.errors import TiewiseError
from tiewise.render import data
from tiewise.render.note import note_for
from tiewise.web.visit import OPTIONS, SEARCH_SECONDS, Reply, Visit
from tiewise.wording import Message


def json_refusal(error: TiewiseError, lang: str, status: int = 400) -> Reply:
    return Reply(data.to_json(data.error_data(error, lang), lang), status, "application/json")


def answer(visit: Visit, command: str, pages: list[bytes], fields: dict[str, Any]) -> Reply:
    tournament = tiewise.read(pages[0], companions=pages[1:], encoding=fields["encoding"])
    options: Options = {name: fields[name] for name in OPTIONS}  # type: ignore[assignment]
    if fields["regulations"]:
        options["regulations"] = tiewise.read_regulations(fields["regulations"])
    if command == "standings":
        result = data.standings_data(tiewise.rank(tournament, **options))
    elif command == "explain":
        result = data.explanation_data(
            tiewise.explain(tournament, fields["player"], against=fields["against"], **options)
        )
    elif command == "audit":
        audit = tiewise.audit(tournament, **options)
        note = note_for(audit, find_player(tournament, fields["note"]).number) if fields["note"] else None
        result = data.audit_data(audit, visit.lang, note)
    else:
        asked = {name: fields[name] for name in ("target", "assume", "replay")}
        result = data.whatif_data(
            tiewise.whatif(tournament, fields["player"], time_limit=SEARCH_SECONDS, **asked, **options)
        )
    if fields["unknown"]:
        result["notices"] += data.notices_data([Message("notice.unknown_fields", fields=fields["unknown"])])
    return Reply(data.to_json(result, visit.lang), 200, "application/json")
