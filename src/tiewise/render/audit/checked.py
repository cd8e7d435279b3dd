"""The section "What was checked": the table of columns, then remarks on the columns, points and places."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.audit.check import Audit, ColumnCheck
from tiewise.analysis.audit.findings import Subject
from tiewise.analysis.fit.claims import BlankClaim, ExactClaim
from tiewise.analysis.fit.columns import RecomputedColumn, UncheckedColumn, is_identified
from tiewise.analysis.settings.setting import Origin
from tiewise.render.media.blocks import Block, Holds, Items, Row, Section, Table, Text, cells, column
from tiewise.rules.citations import Provision
from tiewise.rules.fide.buchholz import FB
from tiewise.rules.registry import is_local
from tiewise.rules.rule_set import Rules
from tiewise.wording import Message, Name

_EQUAL_FITS_SHOWN = 4


def checked_section(audit: Audit) -> Section:
    blocks: list[Block] = [_columns_table(audit.columns)] if audit.columns else []
    remarks = [*_said_once(_column_remarks(audit)), *_points_remarks(audit), *_places_remarks(audit)]
    return Section(Message("audit.checked"), [*blocks, Items(remarks)])


def _columns_table(checks: list[ColumnCheck]) -> Table:
    columns = [
        column("column.column", Holds.TEXT),
        column("column.tiebreak", Holds.NAME),
        column("column.matched"),
    ]
    return Table(columns, list(map(_column_row, checks)))


def _column_row(check: ColumnCheck) -> Row:
    fit = check.fit
    assert fit is not None  # a ranking without games has no such section
    if isinstance(fit, UncheckedColumn):
        return Row(cells(check.header, fit.claim.stated or "?", Message("audit.unchecked")))
    name: Text = fit.tiebreak
    if check.rules and fit.tiebreak.follows_unplayed_rules and not is_local(fit.tiebreak.name):
        name = Name("audit.under_rules", tiebreak=fit.tiebreak, rules=check.rules.short_name)
    return Row(cells(check.header, name, Message("audit.matched", matched=check.matched, total=check.total)))


def _column_remarks(audit: Audit) -> Iterator[Message]:
    """What is worth saying of each column whose values show which tie-break it is."""
    due = audit.due.settings.rules.value
    for fit in audit.fits:
        if not isinstance(fit, UncheckedColumn) and is_identified(fit):
            yield from _departures(fit, due)
            yield from _equal_fits(fit)


def _departures(fit: RecomputedColumn, due: Rules) -> Iterator[Message]:
    """Where a column is not what it is said to be, or needs the regulations to allow it."""
    claim, header, tiebreak = fit.claim, fit.header, fit.tiebreak
    as_claimed = claim.under_its_rules(tiebreak)
    if isinstance(claim, BlankClaim):
        if tiebreak.modifiers.forfeits:
            yield Message("audit.forfeits", header=header, cite=due.cite(Provision.ALTERNATIVES))
    elif not claim.allows(as_claimed):
        yield Message("audit.other_code", header=header, stated=claim.codes[0], tiebreak=tiebreak)
    is_foreign = as_claimed.rules != claim.rules and not claim.names(tiebreak)
    if claim.column.is_national:
        yield Message("audit.national", header=header)
    elif tiebreak != as_claimed and claim.is_under_its_rules(tiebreak):
        yield Message("audit.other_reading", header=header, rules=tiebreak.rules)
    elif tiebreak != as_claimed or is_foreign:
        yield Message("audit.other_rules", headers=[header], rules=tiebreak.rules, due=claim.rules)
    elif claim.rules != due and tiebreak.follows_unplayed_rules:
        yield Message("audit.stated_rules", header=header, rules=claim.rules, due=due)
    if tiebreak.modifiers.unrated and not isinstance(claim, ExactClaim):
        rating = tiebreak.modifiers.unrated
        yield Message("audit.unrated", header=header, rating=rating, cite=due.cite(Provision.RATINGS))


def _equal_fits(fit: RecomputedColumn) -> Iterator[Message]:
    """The other tie-breaks and editions that would give the same values, unless the column names its own."""
    code, others = fit.tiebreak.code, fit.also_fits
    # Fore Buchholz equals Buchholz until the last round, which is not worth saying.
    by_code = {other.code: other for other in others if other.code != code and other.rule is not FB}
    if by_code and not isinstance(fit.claim, ExactClaim):
        tiebreaks = list(by_code.values())[:_EQUAL_FITS_SHOWN]
        yield Message("audit.equal_codes", header=fit.header, tiebreaks=tiebreaks)
    editions = [other.rules.edition for other in others if other.code == code and other.rules]
    if editions and not fit.claim.names_edition:
        yield Message(
            "audit.equal_rules",
            header=fit.header,
            editions=[each.short_name for each in dict.fromkeys(editions)],
        )


def _said_once(remarks: Iterator[Message]) -> list[Message]:
    """The remarks, with one sentence for all the columns that follow the same other rules."""
    merged: dict[object, Message] = {}
    for remark in remarks:
        if "headers" not in remark.args:
            merged[remark] = remark
            continue
        same_rules = (remark.args["rules"], remark.args["due"])
        if same_rules in merged:
            merged[same_rules].args["headers"] += remark.args["headers"]
        else:
            merged[same_rules] = remark
    return list(merged.values())


def _points_remarks(audit: Audit) -> Iterator[Message]:
    published = audit.standings.tournament.source.published
    if not (published.points or published.game_points):
        yield Message("audit.no_points")
    elif not _has_findings(audit, Subject.POINTS):
        yield Message("audit.points_agree")


def _places_remarks(audit: Audit) -> Iterator[Message]:
    reconstructed = audit.standings
    if not reconstructed.tournament.source.published.places:
        return
    if not audit.order_checked:
        yield Message("audit.order_unknown")
    elif not _has_findings(audit, Subject.PLACE):
        yield Message("audit.order_agrees")
        tiebreaks = list(reconstructed.columns.values())
        if reconstructed.settings.order.origin is Origin.PLACES:
            yield Message("audit.order_found", tiebreaks=tiebreaks, rules=reconstructed.settings.rules.value)


def _has_findings(audit: Audit, subject: Subject) -> bool:
    return any(finding.column is subject for finding in audit.findings)
