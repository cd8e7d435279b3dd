"""An audit in words: the verdict, the columns, the findings, and who would move."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.audit import Audit, ColumnCheck
from tiewise.render.document import Block, Column, Items, Paragraph, Row, Section, Table, cells
from tiewise.render.standings import heading, moves_table, settings_lines
from tiewise.rules.registry import ARTICLE_16
from tiewise.wording import Message

_FINDINGS_SHOWN = 60


def verdict_line(audit: Audit) -> Message:
    key = f"verdict.{audit.verdict}"
    if audit.verdict == "confirmed" and not audit.complete:
        key = "verdict.partly"
    elif (
        audit.verdict == "other-rules"
        and audit.columns
        and all(c.fit.is_as_claimed for c in audit.columns)
        and not audit.moves
    ):
        key = "verdict.other_reading"
    elif audit.verdict == "nothing-to-check" and audit.standings.tournament.provenance.published.places:
        key = "verdict.no_list"
    return Message(key, count=len(audit.findings))


def audit_document(audit: Audit) -> list[Block]:
    standings = audit.standings
    blocks: list[Block] = [Paragraph(verdict_line(audit), "lead"), Paragraph(heading(standings))]
    if audit.findings:
        causes = {str(finding.cause): finding.cause for finding in audit.findings if finding.cause}
        messages = [finding.message for finding in audit.findings[:_FINDINGS_SHOWN]]
        if len(audit.findings) > len(messages):
            messages.append(Message("error.more", count=len(audit.findings) - len(messages)))
        found: list[Block] = [Items(messages)]
        found += [Paragraph(cause) for cause in causes.values()]
        blocks.append(Section(Message("audit.findings"), found))
    remarks = [remark for column in audit.columns for remark in _column_remarks(audit, column)]
    checked: list[Block] = [_columns_table(audit)] if audit.columns else []
    checked.append(Items([*remarks, *_order_remarks(audit)]))
    blocks.append(Section(Message("audit.checked"), checked))
    if audit.moves:
        table: Block = moves_table(
            standings, audit.moves, Message("column.as_made"), Message("column.as_due")
        )
        intro = Message(
            "audit.moves_why", rules=audit.due.field.rules, tiebreaks=list(audit.due.columns.values())
        )
        blocks.append(Section(Message("audit.moves"), [Paragraph(intro), table], len(audit.moves)))
    elif audit.verdict == "other-rules":
        blocks.append(Paragraph(Message("audit.no_moves")))
    basis = settings_lines(audit.due)[0 if audit.due.settings.origins["tiebreaks"].kind != "default" else 1 :]
    closing: list[Block] = [
        Items(basis),
        Items(audit.notices, "note"),
        Paragraph(Message("explain.disclaimer"), "note"),
    ]
    return [*blocks, Section(Message("audit.basis"), closing)]


def _columns_table(audit: Audit) -> Table:
    rows = []
    for column in audit.columns:
        tiebreak = column.fit.tiebreak or column.fit.claim.stated
        matched = Message("audit.matched", matched=column.matched, total=column.total)
        if column.fit.tiebreak is None:
            matched = Message("audit.unchecked" if column.fit.unchecked else "audit.not_found")
        rules = column.rules if tiebreak and tiebreak.name in ARTICLE_16 else ""
        rows.append(Row(cells(column.header, tiebreak or "?", rules or "", matched)))
    kinds = {"column": "text", "tiebreak": "name", "rules": "number", "matched": "number"}
    return Table([Column(Message(f"column.{key}"), kind) for key, kind in kinds.items()], rows)


def _column_remarks(audit: Audit, column: ColumnCheck) -> Iterator[Message]:
    fit, header = column.fit, column.header
    tiebreak, claim = fit.tiebreak, fit.claim
    if fit.unchecked:
        yield Message("audit.why_unchecked", header=header, why=Message(f"lack.{fit.unchecked}"))
    if tiebreak is None or not fit.convincing:
        return
    if claim.codes and not claim.allows(tiebreak._replace(rules=claim.rules)):
        yield Message("audit.other_code", header=header, stated=claim.codes[0], tiebreak=tiebreak)
    elif tiebreak.forfeits and not claim.codes:
        yield Message("audit.forfeits", header=header)
    if tiebreak.rules != claim.rules:
        yield Message("audit.other_rules", header=header, rules=tiebreak.rules, due=claim.rules)
    elif claim.rules != audit.due.field.rules and tiebreak.name in ARTICLE_16:
        yield Message("audit.stated_rules", header=header, rules=claim.rules, due=audit.due.field.rules)
    if tiebreak.unrated and not claim.exact:
        yield Message("audit.unrated", header=header, rating=tiebreak.unrated)
    plain = [
        other for other in fit.equal if other.rules and not other.rules.departures() and not other.forfeits
    ]
    codes = {other.code: other for other in plain if other.code != tiebreak.code and other.name != "FB"}
    if codes and not claim.exact:
        yield Message("audit.equal_codes", header=header, tiebreaks=list(codes.values())[:4])
    editions = [other.rules.edition for other in plain if other.code == tiebreak.code and other.rules]
    if editions and not claim.names_edition:
        yield Message("audit.equal_rules", header=header, editions=list(dict.fromkeys(editions)))


def _order_remarks(audit: Audit) -> Iterator[Message]:
    standings = audit.standings
    published = standings.tournament.provenance.published
    faulty = {finding.column for finding in audit.findings}
    if not (published.points or published.game_points):
        yield Message("audit.no_points")
    elif "points" not in faulty:
        yield Message("audit.points_agree")
    if not published.places:
        yield Message("audit.no_places")
    elif not audit.order_checked:
        yield Message("audit.order_unknown")
    elif "place" not in faulty:
        yield Message("audit.order_agrees")
        if audit.columns and audit.due.tiebreaks != standings.tiebreaks:
            yield Message("audit.other_list", tiebreaks=list(standings.columns.values()))
        if standings.settings.origins["tiebreaks"].kind == "places":
            yield Message(
                "audit.order_found", tiebreaks=list(standings.columns.values()), rules=standings.field.rules
            )
