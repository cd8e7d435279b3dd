"""The audit from start to end, and the `Audit` that it returns."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Unpack

from tiewise.analysis.audit.as_published import check_ranking
from tiewise.analysis.audit.examination import examine
from tiewise.analysis.audit.findings import Finding, Subject
from tiewise.analysis.audit.tables import RecomputedTables
from tiewise.analysis.audit.verdict import Departure, Verdict, departures_of, doubts_of, verdict_of
from tiewise.analysis.fit.columns import ColumnFit, UncheckedColumn, count_misses
from tiewise.analysis.settings.options import Options, regulations_in
from tiewise.analysis.settings.resolved import Settings
from tiewise.analysis.settings.stated import state
from tiewise.analysis.standings import Move, Standings
from tiewise.analysis.standings.as_published import published_standings
from tiewise.analysis.standings.disputes import dispute_notice
from tiewise.analysis.standings.notices import withdrawal_notices
from tiewise.model import arguments
from tiewise.model.editions import Edition
from tiewise.model.errors import refusal
from tiewise.model.notices import Notice, NoticeKind, caution, without
from tiewise.model.tournament import Tournament
from tiewise.wording import Message


@dataclass(frozen=True, kw_only=True)
class ColumnCheck:
    """How one published tie-break column fared in an audit.

    Attributes:
        header: The column's heading, as the source has it.
        code: The tie-break that it is judged by. For a column that is not checked, it is the one that is
            stated, or None.
        rules: The rule set under which it was recomputed, or None if it is not checked.
        matched: How many of its values are right, or 0 if it is not checked.
        total: How many values it has.

    Its other attributes are internal.

    Example:
        >>> table = b'''No;Name;1;2;3;Points;SB
        ... 1;Ann;4w1;2b1;3w1;3;3
        ... 2;Ben;3w1;1w0;4b1;2;1
        ... 3;Cy;2b0;4w1;1b0;1;0
        ... 4;Di;1b0;3b0;2w0;0;0'''
        >>> (column,) = tiewise.audit(tiewise.read(table)).columns
        >>> column.code, column.matched, column.total
        ('SB', 4, 4)
    """

    header: str
    code: str | None
    rules: Edition | None
    matched: int
    total: int
    # None in a ranking without games.
    fit: ColumnFit | None

    def __repr__(self) -> str:
        return f"<ColumnCheck {self.header!r}: {self.code}, {self.matched} of {self.total}>"


@dataclass(frozen=True, kw_only=True)
class Audit:
    """The check of a published table, as `audit` returns it.

    Attributes:
        verdict: The `Verdict`.
        complete: Whether everything that the table shows could be checked.
        columns: A `ColumnCheck` for each tie-break column.
        findings: A `Finding` for each published number that does not follow from the results.
        moves: A `Move` for each participant whose place differs between the table as it was made and as
            it should have been.
        notices: Each `Notice` that a reader has to know beside the verdict.

    Its other attributes are internal.

    Example:
        >>> audit = tiewise.audit(tiewise.read("examples/riverside.trf"))
        >>> print(audit.verdict, audit.complete, audit.findings, audit.moves)
        confirmed True [] []
    """

    verdict: Verdict
    columns: list[ColumnCheck]
    findings: list[Finding]
    moves: list[Move]
    notices: list[Notice]
    # The reconstructed table: recomputed the way the published one was made.
    standings: Standings
    # The table as it should have been.
    due: Standings
    # What the published places were held to: `standings`, or the points alone where no list is known.
    places_held_to: Standings
    # False where there are no places, or no list explains them.
    order_checked: bool
    # The numbers of those whose published place would change.
    changed: list[int]
    # What could not be settled.
    doubts: list[Message]
    # How the table is made otherwise than it should be, apart from its findings.
    departures: list[Departure]

    @property
    def complete(self) -> bool:
        return not self.doubts

    @property
    def fits(self) -> list[ColumnFit]:
        """What the games show of each column."""
        return [check.fit for check in self.columns if check.fit]


def audit(tournament: Tournament, **options: Unpack[Options]) -> Audit:
    """Check the table that the source published: its points, its tie-break columns and its places.

    The table is checked against the source's own results, whatever was replaced, assumed or ruled since.
    A ranking without games is checked against itself, and is never `complete`.

    Args:
        tournament: What `read` returned.
        options: As for `rank`. A table that follows from other rules, another list or another system
            than those given here is `other-rules`. `category` is ignored, since the whole table is checked.

    Returns:
        The `Audit`.

    Raises:
        TiewiseError: An option is unknown or cannot be used, or `round` is not that of the published table.

    Example:
        >>> tournament = tiewise.read("examples/riverside.trf")
        >>> print(tiewise.audit(tournament).verdict)
        confirmed
        >>> print(tiewise.audit(tournament, tiebreaks="SB").verdict)
        other-rules
    """
    if arguments.instance("tournament", tournament, Tournament).is_ranking:
        return _audit_of_ranking(tournament, options)
    original = tournament.original
    stated = state(original or tournament, options, with_rulings=False)
    if stated.event.rounds != stated.published_event.rounds:
        raise refusal("error.audit_round", round=stated.published_event.rounds)
    examination = examine(stated)
    tables = examination.tables
    notices = _notices(examination.settings, tables)
    if original:
        notices.append(caution(NoticeKind.PUBLISHED, "notice.audit_of_original"))
    return Audit(
        verdict=verdict_of(examination),
        columns=list(map(_column_check, examination.fit.columns)),
        findings=examination.findings,
        moves=tables.moves,
        notices=notices,
        standings=tables.reconstructed,
        due=tables.due,
        places_held_to=tables.places_held_to,
        order_checked=tables.order_is_checked,
        changed=tables.changed,
        doubts=list(doubts_of(examination)),
        departures=departures_of(examination),
    )


def _audit_of_ranking(tournament: Tournament, options: Options) -> Audit:
    """Audit a ranking without games. It is the only table there is, and no column of it is recomputed."""
    regulations = replace(regulations_in(options).for_places().without_rulings(), lots=(), playoffs=())
    standings = published_standings(
        tournament, {**options, "regulations": regulations, "assume": None, "category": None}
    )
    check = check_ranking(standings)
    verdict = Verdict.CONFIRMED if check.order_follows else Verdict.NOTHING_TO_CHECK
    columns = [
        ColumnCheck(
            header=each.header,
            code=each.meaning.code if each.meaning else None,
            rules=None,
            matched=0,
            total=len(each.values),
            fit=None,
        )
        for each in standings.ranked.columns
    ]
    return Audit(
        verdict=Verdict.DISCREPANCY if check.findings else verdict,
        columns=columns,
        findings=check.findings,
        moves=[],
        notices=without(standings.notices, NoticeKind.SHARED),
        standings=standings,
        due=standings,
        places_held_to=standings,
        order_checked=check.order_follows,
        changed=[each.number for each in check.findings if each.number and each.column is Subject.PLACE],
        doubts=check.doubts,
        departures=[],
    )


def _column_check(fit: ColumnFit) -> ColumnCheck:
    total = len(fit.claim.column.values)
    if isinstance(fit, UncheckedColumn):
        code = fit.claim.stated.code if fit.claim.stated else None
        return ColumnCheck(header=fit.header, code=code, rules=None, matched=0, total=total, fit=fit)
    return ColumnCheck(
        header=fit.header,
        code=fit.tiebreak.code,
        rules=fit.tiebreak.rules.edition if fit.tiebreak.rules else None,
        matched=total - count_misses(fit),
        total=total,
        fit=fit,
    )


def _notices(settings: Settings, tables: RecomputedTables) -> list[Notice]:
    """The ranking's notices, without those that the audit says otherwise, or that concern an assumed list."""
    table = tables.reconstructed
    notices = without(
        settings.notices, NoticeKind.TOTAL, NoticeKind.COLUMN, NoticeKind.DEFAULT_LIST, NoticeKind.SHOWN
    )
    if not tables.list_is_known:
        return [*without(notices, NoticeKind.DROPPED), *withdrawal_notices(table.ranked)]
    disputes = (dispute_notice(table.ranked, dispute) for dispute in table.disputes)
    return [*notices, *withdrawal_notices(table.ranked), *disputes]
