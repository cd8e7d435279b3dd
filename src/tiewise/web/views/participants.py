"""A participant's page, the audit, and the note to the arbiter."""

from __future__ import annotations

from tiewise.analysis.audit.grievance import Effect, grievance_of
from tiewise.analysis.explain import explain
from tiewise.analysis.whatif.setup import can_follow_other_results
from tiewise.render.audit import audit_document
from tiewise.render.document import Section
from tiewise.render.explanation import context_section, explanation_body
from tiewise.render.note import note_document, note_for
from tiewise.web.events import as_published, audit_of, standings_of
from tiewise.web.visit import Reply, Visit
from tiewise.wording import Message, say

_NOTES_OFFERED = 6


def player_page(visit: Visit, number: int) -> Reply:
    standings, audit = standings_of(visit), audit_of(as_published(visit))
    explanation = explain(standings, number, against=visit.get("against") or None)
    names, rival = standings.tournament.by_number, explanation.against
    body = explanation_body(explanation)
    opening = next((at for at, block in enumerate(body) if isinstance(block, Section)), len(body))
    return visit.page(
        "player.html",
        standings=standings,
        number=number,
        heading=Message("page.pair", one=names[number], other=names[rival.number])
        if rival
        else names[number],
        answer=body[:opening],
        working=body[opening:],
        context=context_section(standings)._replace(important=standings.settings.list_is_assumed),
        neighbours=[
            names[row.number]
            for row in standings.around(number, 1)
            if row.number != number and row.points == explanation.points and not rival
        ],
        disputed=grievance_of(audit, number).has_ground if number in audit.standings.spans else False,
        published=as_published(visit),
        has_whatif=can_follow_other_results(standings.settings),
    )


def audit_page(visit: Visit) -> Reply:
    audit = audit_of(visit)
    concerned = dict.fromkeys(finding.number for finding in audit.findings if finding.number)
    players = [audit.standings.tournament.by_number[number] for number in concerned][:_NOTES_OFFERED]
    return visit.page(
        "document.html",
        heading=Message("page.audit"),
        document=audit_document(audit),
        tone=audit.verdict,
        letter=None,
        notes_for=players,
    )


def note_page(visit: Visit, number: int) -> Reply:
    audit = audit_of(visit)
    note = note_for(audit, number)
    document = [] if note.lines else note_document(audit, note)
    return visit.page(
        "document.html",
        heading=Message("page.note"),
        document=document,
        letter=say(note, visit.lang),
        warning=note.warning,
        is_risky=note.effect is Effect.DOWN,
        notes_for=(),
    )
