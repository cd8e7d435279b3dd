"""An audit as JSON. Scripts depend on these keys: add, but never rename or remove."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tiewise.analysis.fit.columns import UncheckedColumn
from tiewise.render.audit.verdict import verdict_line
from tiewise.render.media.json import Data, notices_data
from tiewise.render.standings.data import moves_data, settings_data

if TYPE_CHECKING:
    from tiewise.analysis.audit.check import Audit, ColumnCheck
    from tiewise.render.audit.note import Note


def audit_data(audit: Audit, note: Note | None = None) -> Data:
    """The settings are the due ones, and `tiebreaks` is the list that the table was made by."""
    return {
        **settings_data(audit.due),
        "verdict": audit.verdict,
        "message": verdict_line(audit),
        "complete": audit.complete,
        "unchecked": audit.doubts,
        "changed": audit.changed,
        "tiebreaks": audit.standings.tiebreaks,
        "columns": list(map(_column_data, audit.columns)),
        "findings": [finding._asdict() for finding in audit.findings],
        "moves": moves_data(audit.moves),
        "note": note if note and note.lines else None,
        "note_effect": {"kind": note.effect, "message": note.warning} if note else None,
        "notices": notices_data(audit.notices),
    }


def _column_data(check: ColumnCheck) -> Data:
    fit = check.fit
    data: Data = {
        "header": check.header,
        "code": check.code,
        "rules": check.rules,
        "matched": check.matched,
        "total": check.total,
    }
    if fit is None or isinstance(fit, UncheckedColumn):
        return {**data, "checked": False, "rule_changes": {}, "also_fits": []}
    return {
        **data,
        "checked": True,
        "rule_changes": fit.tiebreak.rules.departures() if fit.tiebreak.rules else {},
        "also_fits": [
            {"code": each.code, "rules": each.rules.edition} for each in fit.also_fits if each.rules
        ],
    }
