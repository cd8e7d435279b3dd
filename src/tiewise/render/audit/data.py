"""Results as JSON. Scripts depend on these keys: add, but never rename or remove."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tiewise.render.media.json import (
    Data,
    notices_data,
)
from tiewise.render.standings.data import (
    moves_data,
    settings_data,
)

if TYPE_CHECKING:
    from tiewise.analysis.audit.check import Audit, ColumnCheck
    from tiewise.render.audit.note import Note


def _column(column: ColumnCheck) -> Data:
    judged = column.fit.tiebreak
    return {
        "header": column.header,
        "code": column.code,
        "rules": column.rules,
        "matched": column.matched,
        "total": column.total,
        "checked": not column.fit.unchecked,
        "rule_changes": judged.rules.departures() if judged and judged.rules else {},
        "also_fits": [
            {"code": other.code, "rules": other.rules.edition}
            for other in column.fit.also_fits
            if other.rules
        ],
    }


def audit_data(audit: Audit, note: Note | None = None) -> Data:
    from tiewise.render.audit.verdict import verdict_line

    return {
        **settings_data(audit.due),
        "verdict": audit.verdict,
        "message": verdict_line(audit),
        "complete": audit.complete,
        "unchecked": audit.doubts,
        "changed": audit.changed,
        "tiebreaks": audit.standings.tiebreaks,
        "columns": list(map(_column, audit.columns)),
        "findings": [finding._asdict() for finding in audit.findings],
        "moves": moves_data(audit.moves),
        "note": note if note and note.lines else None,
        "note_effect": {"kind": note.effect, "message": note.warning} if note else None,
        "notices": notices_data(audit.notices),
    }
