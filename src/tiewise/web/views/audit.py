"""The check of the published table, and the note to the arbiter."""

from __future__ import annotations

from tiewise.analysis.audit.appeal import Effect, effect_of, published_places
from tiewise.analysis.audit.check import Audit
from tiewise.analysis.audit.verdict import Verdict
from tiewise.render.audit.document import audit_answer, audit_details
from tiewise.render.audit.note import note_document, note_for
from tiewise.render.audit.verdict import next_step, short_verdict
from tiewise.web.event_cache import audit_of
from tiewise.web.views.reading import games_page
from tiewise.web.visit import Reply, Visit
from tiewise.wording import Front, say

_NOTES_OFFERED = 6


def audit_page(visit: Visit) -> Reply:
    """The audit, with links to a note for the first few participants whom it concerns."""
    audit = audit_of(visit)
    return visit.page(
        "audit.html",
        standings=audit.standings,
        opening=audit_answer(audit),
        document=audit_details(audit),
        tone=audit.verdict,
        topics=[
            topic
            for message in (*short_verdict(audit), *audit.doubts, *next_step(audit))
            for topic in message.topics
        ],
        notes_for=[
            audit.standings.tournament.by_number[number] for number in _with_ground(audit)[:_NOTES_OFFERED]
        ],
        games_page=games_page(audit.standings.tournament),
    )


def _with_ground(audit: Audit) -> list[int]:
    """Those who would move up, and then the others who have a wrong number."""
    if audit.verdict is Verdict.CONFIRMED:
        return []
    published, due = published_places(audit), audit.due.places.spans
    rising = [
        number for number in audit.changed if effect_of(published.get(number), due[number]) is Effect.UP
    ]
    faulted = [finding.number for finding in audit.findings if finding.number]
    return list(dict.fromkeys([*rising, *faulted]))


def note_page(visit: Visit, number: int) -> Reply:
    """A note to the chief arbiter for one participant or, where there is none to write, the reason."""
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
