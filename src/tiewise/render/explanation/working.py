"""The working of one tie-break: its terms in a table, the reasons, and the total."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tiewise.analysis.breakdown import Account, AdjustedOpponent, DummyWorking, MiniTable, TableLine, Term
from tiewise.model.results import UNPLAYED, Outcome
from tiewise.render.explanation.keywords import Keyword
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Column,
    Holds,
    Items,
    Paragraph,
    Row,
    Table,
    Tag,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.rounds import colour_text, kind_of, opponent_cell, points_text, result_text
from tiewise.rules.citations import Provision
from tiewise.rules.cuts import provision_of
from tiewise.rules.definition import TermKind
from tiewise.rules.fide.buchholz import BH
from tiewise.rules.tiebreak import TieBreak
from tiewise.rules.working import CutReason, DummyKind
from tiewise.wording import Message, ordinal

_COUNTS = (TermKind.COUNT, TermKind.COUNT_BY_COLOUR)
_WITHOUT_BARS = (*_COUNTS, TermKind.POINTS)


class _Extra(NamedTuple):
    """A column between a round's result and what the round counts."""

    heading: str
    text: Callable[[Term], Text]


_OFFICIAL = _Extra("column.score", lambda term: term.official)
_COLOUR = _Extra("column.colour", lambda term: term.played and colour_text(term.played))
_SO_FAR = _Extra("column.running", lambda term: term.played and term.played.score_so_far)
_EXTRAS = {
    TermKind.COUNT_BY_COLOUR: [_COLOUR],
    TermKind.RUNNING_SCORES: [_SO_FAR],
    TermKind.OPPONENTS_SCORES: [_OFFICIAL],
    TermKind.POINTS_BY_OPPONENT: [_OFFICIAL],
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
        blocks.append(_boards_table(account) if account.layout is TermKind.BOARDS else _rounds_table(account))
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
    if account.layout is TermKind.PRODUCTS:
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


_DUMMY_REASONS = {
    DummyKind.FORFEIT: "why.dummy_forfeit",
    DummyKind.BYE: "why.dummy_bye",
    DummyKind.OWN_SCORE: "why.dummy_own-score",
    DummyKind.OWN_ADJUSTED: "why.dummy_own-adjusted",
    DummyKind.VIRTUAL: "why.dummy_virtual",
    DummyKind.ZERO: "why.dummy_zero",
}
_CUT_REASONS = {
    CutReason.LOWEST: "why.cut_lowest",
    CutReason.HIGHEST: "why.cut_highest",
    CutReason.WEAKEST_OPPONENT: "why.cut_weakest",
    CutReason.STRONGEST_OPPONENT: "why.cut_strongest",
    CutReason.VOLUNTARY: "why.cut_voluntary",
    CutReason.EARLIEST: "why.cut_first",
}


def term_reasons(account: Account) -> Iterator[Message]:
    """Those about adjusted scores and unplayed rounds, which several tie-breaks may have in common."""
    for term in account.terms:
        played = term.played
        if played is None or term.basis is None:
            continue
        if term.adjustment and term.adjustment.score != term.official:
            yield _adjusted(account, term, term.adjustment)
        elif played.opponent and not (term.dummy or term.adjustment) and term.basis != term.official:
            yield Message(
                "why.penalty", opponent=played.opponent, official=term.official, adjusted=term.basis
            )
        if term.dummy:
            yield _dummy(account, term, term.dummy, kind_of(played.result))
        elif played.result.outcome in UNPLAYED and account.tiebreak.follows_unplayed_rules:
            key = "why.forfeit_round_robin" if account.round_robin else "why.forfeit_counts"
            yield Message(key, where=_where(term), cite=account.rules.cite(Provision.ROUND_ROBIN_FORFEITS))


def cut_reasons(account: Account) -> Iterator[Message]:
    def order_of_cutting(term: Term) -> tuple[object, ...]:
        return term.cut_reason is not CutReason.VOLUNTARY, term.basis or 0, term.value

    for term in sorted(account.terms, key=order_of_cutting):
        if term.cut_reason:
            cite = account.rules.cite(_cut_provision(account, term.cut_reason))
            yield Message(_CUT_REASONS[term.cut_reason], where=_where(term), value=term.value, cite=cite)


def total_line(account: Account) -> Message:
    if account.summary:
        return account.summary
    kept, value = account.kept, account.value
    if value is None:
        return Message("total.undefined")
    if cut := [term.value for term in account.terms if term.cut]:
        return Message("total.cut", sum=sum(kept) + sum(cut), cut=sum(cut), value=value)
    addends = [amount for amount in kept if amount] if account.layout in _COUNTS else kept
    if len(addends) > 1:
        return Message("total.sum", terms=addends, value=value)
    return Message("total.value", value=value)


def simpler_sums(account: Account) -> Iterator[Message]:
    """What someone who works from the crosstable alone would get, and why it differs."""
    if naive := account.naive_sum:
        gaps = []
        if naive.adjustments:
            gaps.append(Message("gap.adjustments", amount=naive.adjustments))
        if naive.dummies:
            gaps.append(Message("gap.dummies", amount=naive.dummies))
        key = "naive.sum_before_cut" if any(term.cut for term in account.terms) else "naive.sum"
        yield Message(key, naive=naive.total, gaps=gaps, sum=sum(term.value for term in account.terms))
    if smallest := account.naive_cut:
        yield Message("naive.cut", values=smallest.values, total=smallest.total)


def _where(term: Term) -> Message:
    return Message("term.round", round=term.round) if term.round else Message("term.game")


def _adjusted(account: Account, term: Term, adjustment: AdjustedOpponent) -> Message:
    first, *others = adjustment.rounds
    rounds = (
        Message("term.rounds", rounds=adjustment.rounds)
        if others
        else Message("term.rounds_one", round=first)
    )
    opponent = term.played.opponent if term.played else None
    return Message(
        "why.adjusted" if adjustment.provision is Provision.FINAL_BYES_ARE_DRAWS else "why.adjusted_older",
        opponent=opponent or Message("term.opponent_of_round", round=term.round),
        official=term.official,
        adjusted=adjustment.score,
        rounds=rounds,
        cite=account.rules.cite(adjustment.provision),
    )


def _dummy(account: Account, term: Term, dummy: DummyWorking, kind: Message) -> Message:
    return Message(
        _DUMMY_REASONS[dummy.kind],
        where=_where(term),
        kind=kind,
        category=account.rules.cite(dummy.category).clause,
        score=term.basis,
        start=dummy.start,
        cap=dummy.cap,
        rounds=dummy.capping_rounds,
        later=dummy.later_rounds,
        draw=dummy.draw,
        cite=account.rules.cite(dummy.provision) if dummy.provision else "",
    )


def _cut_provision(account: Account, reason: CutReason) -> Provision:
    if reason is CutReason.VOLUNTARY:
        return Provision.VOLUNTARY_ROUND_IS_CUT
    if reason is CutReason.WEAKEST_OPPONENT and account.for_teams:
        return Provision.LEAST_SIGNIFICANT_FOR_TEAMS
    if reason in (CutReason.WEAKEST_OPPONENT, CutReason.EARLIEST):
        return Provision.LEAST_SIGNIFICANT
    return provision_of(account.tiebreak.modifiers.cut)


_WIDEST_GRID, _WIDEST_ON_A_PHONE = 8, 4
_LONGEST_TABLE = 12
_MOST_STEPS = 8
_ON_SCORE = {None: "", "MP": Message("step.on_MP"), "GP": Message("step.on_GP")}


def group_working(account: Account) -> list[Block]:
    if not account.reached:
        return [Paragraph(Message("step.not_reached"))]
    blocks: list[Block] = []
    for position, table in enumerate(account.tables):
        if position < _MOST_STEPS or table is account.tables[-1]:
            blocks += _step(account, table, is_first=position == 0)
    return [*blocks, Paragraph(group_total(account), Tone.TOTAL)]


def group_total(account: Account) -> Message:
    if account.split and account.value:
        return Message("total.group", place=ordinal(int(account.value)), size=len(account.split.members))
    return Message("total.group_level")


def _step(account: Account, table: MiniTable, *, is_first: bool) -> Iterator[Block]:
    mutual_games = Message(
        "step.first" if is_first else "step.again",
        size=len(table.lines),
        on=_ON_SCORE[table.score],
        cite=account.rules.cite(Provision.MINI_TABLE),
    )
    yield Paragraph(table.opening or mutual_games)
    own = next(line for line in table.lines if line.participant.number == account.participant.number)
    # A table of nothing but noughts and dots would say less than the conclusion does.
    if any(line.against is None or line.against for line in table.lines):
        grid = _mini_table(account, table)
        yield grid
        if len(grid.rows) < len(table.lines):
            yield Paragraph(
                Message("step.rows_shown", shown=len(grid.rows), size=len(table.lines)), Tone.NOTE
            )
    if own.against and len(table.lines) > _WIDEST_ON_A_PHONE:
        people = {line.participant.number: line.participant for line in table.lines}
        games = [
            Message("step.own_game", opponent=people[other], results=each)
            for other, each in own.against.items()
        ]
        yield Paragraph(Message("step.own_games", name=own.participant, games=games))
    if table.conclusion:
        yield Paragraph(table.conclusion)
    if is_first:
        yield from map(Paragraph, table.remarks)


def _mini_table(account: Account, table: MiniTable) -> Table:
    first = table.lines[0]
    has_grid = first.against is not None and len(table.lines) <= _WIDEST_GRID
    grid = [line.participant.number for line in table.lines] if has_grid else []
    columns = [
        column("column.number"),
        column("column.team" if account.for_teams else "column.name", Holds.NAME),
    ]
    holds = Holds.NUMBER if len(grid) <= _WIDEST_ON_A_PHONE else Holds.EXTRA
    columns += [*(Column(number, holds) for number in grid), column("column.total")]
    # What could be reached is shown only where it is the reason for an order.
    has_best = first.best is not None and len(table.parts) > 1
    if has_best:
        columns.append(column("column.at_best"))
    rows = []
    for position, line in enumerate(table.lines):
        participant = line.participant
        is_own = participant.number == account.participant.number
        if position < _LONGEST_TABLE or is_own:
            row = cells(participant.number, Cell(participant, player=participant.number))
            row += cells(*(_against(line, other) for other in grid), line.total)
            if has_best:
                row.append(Cell(line.best))
            rows.append(Row(row, own=is_own))
    return Table(columns, rows)


def _against(line: TableLine, other: int) -> Text:
    if other == line.participant.number:
        return "×"
    results = (line.against or {}).get(other)
    return list(map(points_text, results)) if results else "·"
