"""The audit from start to end, and what it answers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Unpack

from tiewise.analysis.audit.doubts import doubts_of
from tiewise.analysis.audit.findings import Finding, column_findings, place_findings, points_findings
from tiewise.analysis.audit.tables import as_due, as_made
from tiewise.analysis.audit.verdict import Evidence, Verdict
from tiewise.analysis.fit.inference import infer
from tiewise.analysis.fit.judgement import ColumnFit
from tiewise.analysis.fit.table import fit_table
from tiewise.analysis.settings.options import Options
from tiewise.analysis.settings.resolved import Settings, resolve
from tiewise.analysis.settings.stated import state
from tiewise.analysis.standings import Move, Standings
from tiewise.analysis.standings.disputes import dispute_notice
from tiewise.analysis.standings.notices import withdrawal_notices
from tiewise.model import arguments
from tiewise.model.editions import Edition
from tiewise.model.errors import refusal
from tiewise.model.notices import Notice, NoticeKind, caution, without
from tiewise.model.regulations import Regulations
from tiewise.model.tournament import Tournament
from tiewise.rules.points import POINTS
from tiewise.wording import Message


@dataclass(frozen=True, kw_only=True)
class ColumnCheck:
    """`code` and `rules` are None for a column that nothing reproduces."""

    header: str
    code: str | None
    rules: Edition | None
    matched: int
    total: int
    fit: ColumnFit

    def __repr__(self) -> str:
        return f"<ColumnCheck {self.header!r}: {self.code}, {self.matched} of {self.total}>"


@dataclass(frozen=True, kw_only=True)
class Audit:
    """`standings` is the table recomputed the way it was made, and `due` the way it should have been.

    `moves` leads from the first to the second, and `changed` are those whose published place would change.
    `order_checked` is False where no list explains the places. `doubts` is what could not be settled.
    """

    verdict: Verdict
    columns: list[ColumnCheck]
    findings: list[Finding]
    moves: list[Move]
    notices: list[Notice]
    standings: Standings
    due: Standings
    # What the published places were held to: `standings`, or the points alone where no list is known.
    placed_by: Standings
    order_checked: bool
    changed: list[int]
    doubts: list[Message]

    @property
    def complete(self) -> bool:
        return not self.doubts


def audit(tournament: Tournament, **options: Unpack[Options]) -> Audit:
    """Check the table that the source published. It is of the source's own results, whatever was replaced."""
    original = arguments.instance("tournament", tournament, Tournament).original
    stated = state(original or tournament, options, with_rulings=False)
    if stated.event.rounds != stated.published_event.rounds:
        raise refusal("error.audit_round", round=stated.published_event.rounds)
    fit = fit_table(stated)
    settings = resolve(stated, infer(stated, fit))
    due = as_due(stated, fit, settings)
    made = as_made(stated, fit, settings, due)
    by_points = Standings(settings.ordered_by([POINTS])._replace(regulations=Regulations()))
    list_is_known = bool(fit.table_list and fit.table_list.shows_a_list) or not settings.list_is_assumed
    placed_by = made if list_is_known else by_points
    findings = [
        *points_findings(fit.field),
        *column_findings(fit.columns, made),
        *place_findings(placed_by),
    ]
    evidence = Evidence(
        fit=fit,
        made=made,
        due=due,
        findings=findings,
        list_is_stated=stated.tiebreaks is not None,
        list_is_known=list_is_known,
        has_ties=len(by_points.ranked.ranking.groups) < len(by_points),
    )
    notices = _notices(settings, list_is_known=list_is_known)
    notices += withdrawal_notices(made.ranked)
    if list_is_known:
        notices += [dispute_notice(made.ranked, dispute) for dispute in made.disputes]
    if original:
        notices.append(caution(NoticeKind.PUBLISHED, "notice.audit_of_original"))
    return Audit(
        verdict=evidence.verdict,
        columns=list(map(_check, fit.columns)),
        findings=findings,
        moves=evidence.moves,
        notices=notices,
        standings=made,
        due=due,
        placed_by=placed_by,
        order_checked=evidence.order_is_checked,
        changed=_changed(due if list_is_known else by_points, evidence.moves),
        doubts=list(doubts_of(fit, placed_by, order_is_checked=evidence.order_is_checked)),
    )


def _changed(due: Standings, moves: list[Move]) -> list[int]:
    if due.tournament.source.published.places:
        return due.published.misplaced
    return [move.number for move in moves]


def _check(fit: ColumnFit) -> ColumnCheck:
    column, judged = fit.claim.column, fit.tiebreak
    named = judged or fit.claim.stated
    return ColumnCheck(
        header=column.header,
        code=named.code if named else None,
        rules=judged.rules.edition if judged and judged.rules else None,
        matched=len(column.values) - len(fit.misses) if judged else 0,
        total=len(column.values),
        fit=fit,
    )


def _notices(settings: Settings, *, list_is_known: bool) -> list[Notice]:
    """Without what the findings and the columns say already, or what concerns an assumed list."""
    notices = without(settings.notices, NoticeKind.TOTAL, NoticeKind.COLUMN, NoticeKind.DEFAULT_LIST)
    return notices if list_is_known else without(notices, NoticeKind.DROPPED)
