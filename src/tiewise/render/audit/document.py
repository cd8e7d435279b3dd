"""An audit in words: the verdict, the columns, the findings, and who would move."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.audit.check import Audit, ColumnCheck
from tiewise.analysis.audit.findings import Finding, Subject, causes_of
from tiewise.analysis.audit.verdict import Verdict
from tiewise.analysis.settings.setting import Origin
from tiewise.analysis.standings import Move
from tiewise.model.notices import first_of
from tiewise.render.audit.verdict import open_points, short_verdict
from tiewise.render.media.blocks import (
    Block,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    Table,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.standings.document import moves_table
from tiewise.render.standings.heading import heading, list_line, rules_lines
from tiewise.render.standings.reading import reading_lines
from tiewise.rules.citations import Provision
from tiewise.rules.fide.buchholz import FB
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message, Name

_FINDINGS_SHOWN = 60
_EQUAL_FITS_SHOWN = 4


def audit_document(audit: Audit) -> list[Block]:
    blocks: list[Block] = [
        Paragraph(short_verdict(audit), Tone.LEAD),
        Items(open_points(audit)),
        Paragraph(heading(audit.standings)),
    ]
    if audit.findings:
        blocks.append(_findings_section(audit.findings))
    remarks = _said_once([remark for check in audit.columns for remark in _column_remarks(audit, check)])
    checked: list[Block] = [_columns_table(audit)] if audit.columns else []
    checked.append(Items([*remarks, *_order_remarks(audit)]))
    blocks.append(Section(Message("audit.checked"), checked))
    # Whoever would only share their place with more or fewer others keeps it.
    changed = set(audit.changed)
    if moves := [move for move in audit.moves if move.number in changed]:
        blocks.append(_moves_section(audit, moves))
    # An assumed list is nothing that the table should follow.
    basis = [] if audit.due.settings.list_is_assumed else [list_line(audit.due)]
    basis += [*rules_lines(audit.due), *reading_lines(audit.due.tournament)]
    closing: list[Block] = [
        Items(basis),
        Items(audit.notices, Tone.NOTE),
        Paragraph(Message("explain.disclaimer"), Tone.NOTE),
    ]
    return [*blocks, Section(Message("audit.basis"), closing)]


def _said_once(remarks: list[Message]) -> list[Message]:
    """Columns that follow the same other rules share one sentence."""
    merged: dict[object, Message] = {}
    for remark in remarks:
        if "headers" not in remark.args:
            merged[remark] = remark
        elif (first := merged.setdefault((remark.args["rules"], remark.args["due"]), remark)) is not remark:
            first.args["headers"] += remark.args["headers"]
    return list(merged.values())


def _findings_section(findings: list[Finding]) -> Section:
    messages = first_of([finding.message for finding in findings], _FINDINGS_SHOWN)
    return Section(Message("audit.findings"), [Items(messages), *map(Paragraph, causes_of(findings))])


def _moves_section(audit: Audit, moves: list[Move]) -> Section:
    due = audit.due
    intro = Message("audit.moves_why", rules=due.settings.rules.value, tiebreaks=list(due.columns.values()))
    table = moves_table(audit.standings, moves, Message("column.as_made"), Message("column.as_due"))
    return Section(Message("audit.moves"), [Paragraph(intro), table], value=len(moves))


def _columns_table(audit: Audit) -> Table:
    rows = []
    for check in audit.columns:
        tiebreak = check.fit.tiebreak or check.fit.claim.stated
        matched = Message("audit.matched", matched=check.matched, total=check.total)
        if check.fit.tiebreak is None:
            matched = Message("audit.unchecked")
        name: Text = tiebreak or "?"
        if check.rules and tiebreak and tiebreak.follows_unplayed_rules:
            name = Name("audit.under_rules", tiebreak=tiebreak, rules=check.rules.short_name)
        rows.append(Row(cells(check.header, name, matched)))
    columns = [
        column("column.column", Holds.TEXT),
        column("column.tiebreak", Holds.NAME),
        column("column.matched"),
    ]
    return Table(columns, rows)


def _column_remarks(audit: Audit, check: ColumnCheck) -> Iterator[Message]:
    fit = check.fit
    if fit.tiebreak and fit.convincing:
        yield from _departures(audit, check, fit.tiebreak)
        yield from _equal_fits(check, fit.tiebreak)


def _departures(audit: Audit, check: ColumnCheck, tiebreak: TieBreak) -> Iterator[Message]:
    """Where a column is not what it is said to be, or needs the regulations to allow it."""
    claim, header, due = check.fit.claim, check.header, audit.due.settings.rules.value
    as_claimed = claim.under_its_rules(tiebreak)
    if claim.codes and not claim.allows(as_claimed):
        yield Message("audit.other_code", header=header, stated=claim.codes[0], tiebreak=tiebreak)
    elif tiebreak.modifiers.forfeits and not claim.codes:
        yield Message("audit.forfeits", header=header, cite=due.cite(Provision.ALTERNATIVES))
    is_foreign = as_claimed.rules != claim.rules and not claim.names(tiebreak)
    if tiebreak != as_claimed and claim.is_under_its_rules(tiebreak):
        yield Message("audit.other_reading", header=header, rules=tiebreak.rules)
    elif tiebreak != as_claimed or is_foreign:
        yield Message("audit.other_rules", headers=[header], rules=tiebreak.rules, due=claim.rules)
    elif claim.rules != due and tiebreak.follows_unplayed_rules:
        yield Message("audit.stated_rules", header=header, rules=claim.rules, due=due)
    if tiebreak.modifiers.unrated and not claim.exact:
        rating = tiebreak.modifiers.unrated
        yield Message("audit.unrated", header=header, rating=rating, cite=due.cite(Provision.RATINGS))


def _equal_fits(check: ColumnCheck, tiebreak: TieBreak) -> Iterator[Message]:
    claim, others = check.fit.claim, check.fit.also_fits
    # Fore Buchholz equals Buchholz until the last round, which is not worth saying.
    codes = {other.code: other for other in others if other.code != tiebreak.code and other.rule is not FB}
    if codes and not claim.exact:
        yield Message(
            "audit.equal_codes", header=check.header, tiebreaks=list(codes.values())[:_EQUAL_FITS_SHOWN]
        )
    editions = [other.rules.edition for other in others if other.code == tiebreak.code and other.rules]
    if editions and not claim.names_edition:
        yield Message("audit.equal_rules", header=check.header, editions=list(dict.fromkeys(editions)))


def _order_remarks(audit: Audit) -> Iterator[Message]:
    made = audit.standings
    published = made.tournament.source.published
    if not (published.points or published.game_points):
        yield Message("audit.no_points")
    elif not any(finding.column is Subject.POINTS for finding in audit.findings):
        yield Message("audit.points_agree")
    if published.places and not audit.order_checked:
        yield Message("audit.order_unknown")
    elif published.places and not any(finding.column is Subject.PLACE for finding in audit.findings):
        yield Message("audit.order_agrees")
        tiebreaks = list(made.columns.values())
        if audit.columns and audit.verdict is Verdict.OTHER_RULES and audit.due.tiebreaks != made.tiebreaks:
            yield Message("audit.other_list", tiebreaks=tiebreaks)
        if made.settings.order.origin is Origin.PLACES:
            yield Message("audit.order_found", tiebreaks=tiebreaks, rules=made.settings.rules.value)
