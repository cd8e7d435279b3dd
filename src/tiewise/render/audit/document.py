"""The audit's page: the verdict, the differences, who would move, what was checked, and the rules."""

from __future__ import annotations

from tiewise.analysis.audit.appeal import Effect, effect_of, published_places
from tiewise.analysis.audit.check import Audit
from tiewise.analysis.audit.findings import Finding, causes_of
from tiewise.analysis.standings import Move
from tiewise.model.notices import NoticeKind, cautions_among, first_of, infos_among, without
from tiewise.render.audit.checked import checked_section
from tiewise.render.audit.verdict import doubt_lines, next_step, short_verdict
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    Table,
    TableColumn,
    Tone,
    cells,
    column,
    in_view_and_folded,
    the_rest,
)
from tiewise.render.standings.basis import DISCLAIMER
from tiewise.render.standings.document import name_title
from tiewise.render.standings.heading import heading, list_line, rules_lines, settings_lines, top_blocks
from tiewise.render.standings.reading import reading_lines
from tiewise.wording import Message

_FINDINGS_SHOWN = 60
# So many differences, and so many moves, are in view. The others are folded away.
_IN_VIEW = 10
_WAYS = {Effect.UP: "audit.move_up", Effect.DOWN: "audit.move_down", Effect.NONE: "audit.move_level"}


def audit_document(audit: Audit) -> list[Block]:
    return [*top_blocks(audit.due), *audit_answer(audit), *audit_details(audit)]


def audit_answer(audit: Audit) -> list[Block]:
    """The verdict, the doubts and the next step, which a page shows above its links."""
    return [
        Paragraph(short_verdict(audit), Tone.LEAD),
        Items(doubt_lines(audit)),
        *map(Paragraph, next_step(audit)),
    ]


def audit_details(audit: Audit) -> list[Block]:
    """The event's heading, and the sections under the answer."""
    blocks: list[Block] = [Paragraph(heading(audit.standings))]
    if audit.findings:
        blocks.append(_differences_section(audit.findings))
    # Whoever would only share their place with more or fewer others keeps it.
    changed = set(audit.changed)
    if moves := [move for move in audit.moves if move.number in changed]:
        blocks.append(_moves_section(audit, moves))
    if not audit.standings.recomputed:
        return [*blocks, _ranking_section(audit)]
    cautions = [Paragraph(each, Tone.CAUTION) for each in cautions_among(audit.notices)]
    return [*blocks, checked_section(audit), *cautions, _rules_section(audit)]


def _differences_section(findings: list[Finding]) -> Section:
    """The section "Differences": the findings, and then their likely causes."""
    messages = first_of([finding.message for finding in findings], _FINDINGS_SHOWN)
    blocks: list[Block] = [Items(messages[:_IN_VIEW])]
    if others := messages[_IN_VIEW:]:
        blocks.append(the_rest(Items(others), len(findings) - _IN_VIEW))
    return Section(Message("audit.findings"), [*blocks, *map(Paragraph, causes_of(findings))])


def _moves_section(audit: Audit, moves: list[Move]) -> Section:
    """The section "Places that would change"."""
    due = audit.due
    intro = Message("audit.moves_why", rules=due.settings.rules.value, tiebreaks=list(due.columns.values()))
    columns = [TableColumn(name_title(due), Holds.NAME), column("column.as_made"), column("column.as_due")]
    published, rows = published_places(audit), []
    for move in moves:
        before, after = published[move.number], due.places.spans[move.number]
        name = Cell(due.tournament.by_number[move.number], player=move.number)
        rows.append(
            Row(cells(name, before.label, Message(_WAYS[effect_of(before, after)], place=after.label)))
        )
    blocks = [Paragraph(intro), *in_view_and_folded(Table(columns, rows), _IN_VIEW)]
    return Section(Message("audit.moves"), blocks, value=len(moves))


def _ranking_section(audit: Audit) -> Section:
    """The section "What was checked" of a ranking without games."""
    notices = without(audit.notices, NoticeKind.RANKING)
    blocks: list[Block] = [
        Paragraph(Message("audit.ranking_checked")),
        Items([*settings_lines(audit.standings), *notices], Tone.NOTE),
        DISCLAIMER,
    ]
    return Section(Message("audit.checked"), blocks)


def _rules_section(audit: Audit) -> Section:
    """The section "The rules and tie-breaks in force", with the notices that are no cautions."""
    # An assumed list is nothing that the table should follow.
    lines = [] if audit.due.settings.list_is_assumed else [list_line(audit.due)]
    rules, *others = rules_lines(audit.due)
    blocks: list[Block] = [
        Items([*lines, rules, *others, *reading_lines(audit.due.tournament)]),
        Items(infos_among(audit.notices), Tone.NOTE),
        DISCLAIMER,
    ]
    gist = [Paragraph([*lines, rules]), DISCLAIMER]
    return Section(Message("audit.basis"), blocks, important=False, gist=gist)
