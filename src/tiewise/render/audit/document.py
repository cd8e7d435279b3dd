"""The audit's page: the verdict, the differences, what was checked, who would move, and the rules."""

from __future__ import annotations

from tiewise.analysis.audit.check import Audit
from tiewise.analysis.audit.findings import Finding, causes_of
from tiewise.analysis.standings import Move
from tiewise.model.notices import first_of
from tiewise.render.audit.checked import checked_section
from tiewise.render.audit.verdict import doubt_lines, short_verdict
from tiewise.render.media.blocks import Block, Items, Paragraph, Section, Tone
from tiewise.render.standings.document import moves_table
from tiewise.render.standings.heading import heading, list_line, rules_lines
from tiewise.render.standings.reading import reading_lines
from tiewise.wording import Message

_FINDINGS_SHOWN = 60


def audit_document(audit: Audit) -> list[Block]:
    blocks: list[Block] = [
        Paragraph(short_verdict(audit), Tone.LEAD),
        Items(doubt_lines(audit)),
        Paragraph(heading(audit.standings)),
    ]
    if audit.findings:
        blocks.append(_differences_section(audit.findings))
    blocks.append(checked_section(audit))
    # Whoever would only share their place with more or fewer others keeps it.
    changed = set(audit.changed)
    if moves := [move for move in audit.moves if move.number in changed]:
        blocks.append(_moves_section(audit, moves))
    return [*blocks, _rules_section(audit)]


def _differences_section(findings: list[Finding]) -> Section:
    """The section "Differences": the findings, and then their likely causes."""
    messages = first_of([finding.message for finding in findings], _FINDINGS_SHOWN)
    return Section(Message("audit.findings"), [Items(messages), *map(Paragraph, causes_of(findings))])


def _moves_section(audit: Audit, moves: list[Move]) -> Section:
    """The section "Places that would change"."""
    due = audit.due
    intro = Message("audit.moves_why", rules=due.settings.rules.value, tiebreaks=list(due.columns.values()))
    table = moves_table(audit.standings, moves, Message("column.as_made"), Message("column.as_due"))
    return Section(Message("audit.moves"), [Paragraph(intro), table], value=len(moves))


def _rules_section(audit: Audit) -> Section:
    """The section "The rules and tie-breaks in force", which also has the notices."""
    # An assumed list is nothing that the table should follow.
    lines = [] if audit.due.settings.list_is_assumed else [list_line(audit.due)]
    lines += [*rules_lines(audit.due), *reading_lines(audit.due.tournament)]
    blocks: list[Block] = [
        Items(lines),
        Items(audit.notices, Tone.NOTE),
        Paragraph(Message("explain.disclaimer"), Tone.NOTE),
    ]
    return Section(Message("audit.basis"), blocks)
