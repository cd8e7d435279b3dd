"""The working of one tie-break: its terms in a table, the reasons, and the total."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tiewise.analysis.accounts import Account, Term
from tiewise.model.results import Outcome
from tiewise.render.document import Block, Holds, Items, Paragraph, Row, Table, Tag, Text, Tone, cells, column
from tiewise.render.encounters import group_total, group_working
from tiewise.render.reasons import COUNTS, cut_reasons, simpler_sums, term_reasons, total_line
from tiewise.render.rounds import colour_text, opponent_cell, points_text, result_text
from tiewise.render.words import Keyword
from tiewise.rules.definition import Layout
from tiewise.rules.fide.buchholz import BH
from tiewise.rules.tiebreak import TieBreak
from tiewise.wording import Message

_WITHOUT_BARS = (*COUNTS, Layout.POINTS)


class _Extra(NamedTuple):
    """A column between a round's result and what the round counts."""

    heading: str
    text: Callable[[Term], Text]


_OFFICIAL = _Extra("column.score", lambda term: term.official)
_COLOUR = _Extra("column.colour", lambda term: term.played and colour_text(term.played))
_SO_FAR = _Extra("column.running", lambda term: term.played and term.played.score_so_far)
_EXTRAS = {
    Layout.COUNT_BY_COLOUR: [_COLOUR],
    Layout.RUNNING_SCORES: [_SO_FAR],
    Layout.OPPONENTS_SCORES: [_OFFICIAL],
    Layout.POINTS_BY_OPPONENT: [_OFFICIAL],
}


def working(account: Account, said: set[str] | None = None) -> list[Block]:
    """`said` holds the reasons that earlier tie-breaks have given, which are not given again."""
    if account.tiebreak.orders_groups:
        return group_working(account)
    reasons = [*account.remarks, *term_reasons(account)]
    sums = list(simpler_sums(account))
    if said is not None:
        reasons = [reason for reason in reasons if str(reason) not in said]
        said.update(map(str, reasons))
        # With a cut and without, the sums are the same.
        sums = [each for each in sums if repr(each.args) not in said]
        said.update(repr(each.args) for each in sums)
    blocks: list[Block] = []
    if account.terms:
        blocks.append(_boards_table(account) if account.layout is Layout.BOARDS else _rounds_table(account))
    return [
        *blocks,
        Items([*reasons, *cut_reasons(account)]),
        Paragraph(total_line(account), Tone.TOTAL),
        Items(sums, Tone.NOTE),
    ]


def closing_line(account: Account) -> Message:
    return group_total(account) if account.tiebreak.orders_groups else total_line(account)


def _boards_table(account: Account) -> Table:
    columns = [column("column.board", Holds.NAME), column("column.points"), column(account.heading)]
    return Table(columns, [Row(cells(term.board, term.basis, term.value)) for term in account.terms])


def _rounds_table(account: Account) -> Table:
    terms = account.terms
    extras = list(_EXTRAS.get(account.layout, ())) if account.layout else []
    columns = [column("column.round"), column("column.opponent", Holds.NAME), column("column.result")]
    columns += [*(column(extra.heading) for extra in extras), column(account.heading)]
    largest = max(term.value for term in terms)
    has_bars = account.layout not in _WITHOUT_BARS and largest > 0
    rows = []
    for term in terms:
        assert term.played is not None
        line = cells(term.round, opponent_cell(term.played), result_text(term.played))
        line += cells(*(extra.text(term) for extra in extras), _counted(account, term))
        rows.append(Row(line, _tags(term), bar=max(0, int(100 * term.value / largest)) if has_bars else None))
    return Table(columns, rows)


def _counted(account: Account, term: Term) -> Text:
    if account.layout is Layout.PRODUCTS:
        return Message("term.product", score=term.basis, weight=points_text(term.weight), value=term.value)
    return term.value


def glossary_term(tiebreak: TieBreak) -> str:
    """Buchholz with a cut has an entry of its own."""
    cut = tiebreak.modifiers.cut
    if tiebreak.name == BH.name and cut.low:
        return Keyword.MEDIAN if cut.high else Keyword.CUT
    return tiebreak.name if tiebreak.is_identified else Keyword.COLUMNS


def _tags(term: Term) -> list[Tag]:
    applies = {
        Tag.DUMMY: term.dummy is not None,
        Tag.ADJUSTED: not term.dummy and term.basis != term.official,
        Tag.OPEN: term.played is not None and term.played.result.outcome == Outcome.UNFINISHED,
        Tag.CUT: term.cut,
    }
    return [tag for tag, present in applies.items() if present]
