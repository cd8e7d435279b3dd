"""Holds a published table to what is stated and, before faulting it by the user's word, to its own terms."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from tiewise.analysis.audit.findings import Finding, findings_of
from tiewise.analysis.audit.tables import ListStatus, RecomputedTables, recompute
from tiewise.analysis.fit.columns import MismatchedColumn, ReproducedColumn, is_identified, recomputed
from tiewise.analysis.fit.settled import settle
from tiewise.analysis.fit.table import TableFit
from tiewise.analysis.settings.resolved import Settings
from tiewise.analysis.settings.stated import Stated
from tiewise.model.errors import TiewiseError


class Examination(NamedTuple):
    """A published table's fit, the tables that it is compared with, and what is wrong in it."""

    fit: TableFit
    settings: Settings
    tables: RecomputedTables
    findings: list[Finding]
    # Whether it had to be judged by another list or system than the user's.
    is_on_its_own_terms: bool = False

    @property
    def checks_anything(self) -> bool:
        return bool(recomputed(self.fit.columns)) or self.tables.order_is_checked


def examine(stated: Stated) -> Examination:
    """Find what is wrong in a table. What follows from another list or system than the user's is not."""
    asked = _examine_as(stated)
    has_users_list = stated.tiebreaks is not None and stated.tiebreaks.is_users
    # Under a wrong system the columns may not even be recognised.
    if not (stated.system.is_users or (has_users_list and asked.findings)):
        return asked
    try:
        own = _examine_as(stated.without_users_list_and_system())
    except TiewiseError:
        return asked  # the source's own list cannot be used
    if not _explains_more(own, asked):
        return asked
    list_status = ListStatus.STATED if has_users_list else own.tables.list_status
    tables = replace(own.tables, due=asked.tables.due, list_status=list_status)
    return own._replace(tables=tables, is_on_its_own_terms=True)


def _examine_as(stated: Stated) -> Examination:
    stated, fit, settings = settle(stated)
    tables = recompute(stated, fit, settings)
    return Examination(fit, settings, tables, findings_of(fit, tables))


def _explains_more(own: Examination, asked: Examination) -> bool:
    """Whether a table has fewer faults on its own terms, and not because less of it is then checked."""
    if not own.checks_anything:
        return False
    has_fewer_findings = len(own.findings) < len(asked.findings)
    if own.settings.system.value != asked.settings.system.value:
        reproduces_more = _count_reproduced(own) > _count_reproduced(asked)
        return has_fewer_findings or (reproduces_more and not own.findings)
    if not has_fewer_findings:
        return False
    identified = {column.header for column in own.fit.columns if is_identified(column)}
    return all(
        column.header in identified
        for column in asked.fit.columns
        if isinstance(column, MismatchedColumn) and column.convincing
    )


def _count_reproduced(examination: Examination) -> int:
    return sum(isinstance(each, ReproducedColumn) and each.is_as_claimed for each in examination.fit.columns)
