"""A participant's page, the audit, and the note to the arbiter."""

from __future__ import annotations

from tiewise.analysis.audit.appeal import Effect, appeal_of
from tiewise.analysis.explain import explain
from tiewise.analysis.prizes.prize_list import prizes
from tiewise.analysis.standings import Standings
from tiewise.analysis.whatif.position import can_follow_other_results
from tiewise.render.audit.document import audit_document
from tiewise.render.audit.note import note_document, note_for
from tiewise.render.audit.verdict import short_verdict
from tiewise.render.explanation.document import card_section, context_section, explanation_body
from tiewise.render.media.blocks import Section, Table
from tiewise.render.prizes.reasons import Reasons
from tiewise.render.standings.document import rows_around
from tiewise.web.events import as_published, audit_of, published_audit, standings_of, with_everybody_in
from tiewise.web.views.finding import Found, found_by
from tiewise.web.visit import Reply, Visit
from tiewise.wording import Front, Message, say

_NOTES_OFFERED = 6


def player_page(visit: Visit, number: int) -> Reply:
    visit = with_everybody_in(visit, number)
    standings, audit = standings_of(visit), published_audit(visit)
    found = _rival(standings, number, visit.get("against"))
    explanation = explain(standings, number, against=found.number if found else None)
    names, rival = standings.tournament.by_number, explanation.against
    body = explanation_body(explanation)
    opening = next((at for at, block in enumerate(body) if isinstance(block, Section | Table)), len(body))
    is_audited = audit is not None and number in audit.standings.places.spans
    return visit.page(
        "player.html",
        standings=standings,
        number=number,
        heading=Message("page.pair", one=names[number], other=names[rival.number])
        if rival
        else names[number],
        answer=body[:opening],
        prizes=_prizes_of(standings, number),
        card=None if rival else card_section(explanation),
        working=body[opening:],
        context=context_section(standings)._replace(important=False),
        found=None if rival else found,
        neighbours=[
            names[row.number]
            for row in rows_around(standings, number, 1)
            if row.number != number and row.points == explanation.points and not rival
        ],
        is_audited=is_audited,
        disputed=bool(audit and is_audited and appeal_of(audit, number).has_ground),
        published=as_published(visit),
        has_whatif=can_follow_other_results(standings.settings),
    )


def _rival(standings: Standings, number: int, query: str) -> Found | None:
    """In an address a bare number is a start number."""
    if not query:
        return None
    found = found_by(standings, f"#{query}" if query.isdecimal() else query)
    if found.number == number:
        return Found(None, Message("error.against_self"), {})
    found.candidates.pop(number, None)
    return found


def _prizes_of(standings: Standings, number: int) -> list[Message]:
    if not (standings.settings.regulations.has_prizes and standings.tournament.started_rounds):
        return []
    reasons = Reasons(prizes(standings))
    key = "page.prize_so_far" if standings.provisional else "page.prize"
    return [
        Message(key, prize=reasons.prize(award.amount, award.item), reasons=reasons.of(award))
        for award in reasons.awards_of.get(number, ())
    ]


def audit_page(visit: Visit) -> Reply:
    audit = audit_of(visit)
    concerned = dict.fromkeys(finding.number for finding in audit.findings if finding.number)
    return visit.page(
        "audit.html",
        standings=audit.standings,
        document=audit_document(audit),
        tone=audit.verdict,
        topics=[topic for message in (*short_verdict(audit), *audit.doubts) for topic in message.topics],
        notes_for=[audit.standings.tournament.by_number[number] for number in concerned][:_NOTES_OFFERED],
    )


def note_page(visit: Visit, number: int) -> Reply:
    audit = audit_of(visit)
    note = note_for(audit, number)
    return visit.page(
        "note.html",
        number=number,
        document=[] if note.lines else note_document(audit, note),
        letter=say(note, visit.lang, front=Front.PAGE),
        warning=note.warning,
        is_risky=note.effect is Effect.DOWN,
    )
