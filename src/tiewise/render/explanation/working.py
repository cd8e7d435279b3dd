"""The working of one tie-break.

For one that gives a value, it is a table of the terms, the reasons for the unusual ones, and the total. For
one that orders a group, such as direct encounter, it is a small table for each step.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tiewise.analysis.breakdown import Account, AdjustedOpponent, DummyWorking, MiniTable, TableLine, Term
from tiewise.model.results import UNPLAYED, Outcome
from tiewise.render.explanation.keywords import Keyword
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Holds,
    Items,
    Paragraph,
    Row,
    Table,
    TableColumn,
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
_DUMMY_REASONS = {
    DummyKind.FORFEIT: "why.dummy_forfeit",
    DummyKind.BYE: "why.dummy_bye",
    DummyKind.OWN_SCORE: "why.dummy_own-score",
    DummyKind.OWN_ADJUSTED: "why.dummy_own-adjusted",
    DummyKind.VIRTUAL: "why.dummy_virtual",
    DummyKind.LICHESS: "why.dummy_lichess",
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
# Limits for a group tie-break: the opponents in a grid, the rows of a table, and the steps shown.
_WIDEST_GRID, _WIDEST_ON_A_PHONE = 8, 4
_LONGEST_TABLE = 12
_MOST_STEPS = 8
_ON_SCORE = {None: "", "MP": "_on_MP", "GP": "_on_GP"}


class _ExtraColumn(NamedTuple):
    """A column between a round's result and what the round counts."""

    heading: str
    text: Callable[[Term], Text]


_OFFICIAL = _ExtraColumn("column.score", lambda term: term.official)
_COLOUR = _ExtraColumn("column.colour", lambda term: term.played and colour_text(term.played))
_SO_FAR = _ExtraColumn("column.running", lambda term: term.played and term.played.score_so_far)
_EXTRAS = {
    TermKind.COUNT_BY_COLOUR: [_COLOUR],
    TermKind.RUNNING_SCORES: [_SO_FAR],
    TermKind.OPPONENTS_SCORES: [_OFFICIAL],
    TermKind.POINTS_BY_OPPONENT: [_OFFICIAL],
}


def working(account: Account) -> list[Block]:
    """The blocks that show how one tie-break's value or order comes about."""
    if account.tiebreak.orders_groups:
        return _group_working(account)
    return _value_working(account, [*account.remarks, *term_reasons(account)], list(_simpler_sums(account)))


def workings(accounts: Sequence[Account]) -> list[list[Block]]:
    """The working of each of a participant's tie-breaks, without what another one has already said.

    Those that decide say it first, as the others are folded away.
    """
    reasons_said: set[str] = set()
    sums_said: set[str] = set()
    found: dict[int, list[Block]] = {}
    for at, account in sorted(enumerate(accounts), key=lambda each: not each[1].separates):
        if account.tiebreak.orders_groups:
            found[at] = _group_working(account)
            continue
        reasons = [
            each for each in (*account.remarks, *term_reasons(account)) if str(each) not in reasons_said
        ]
        reasons_said.update(map(str, reasons))
        # With a cut and without, the sums are the same, though their sentences differ.
        sums = [each for each in _simpler_sums(account) if repr(each.args) not in sums_said]
        sums_said.update(repr(each.args) for each in sums)
        found[at] = _value_working(account, reasons, sums)
    return [found[at] for at in range(len(accounts))]


def closing_line(account: Account) -> Message:
    """The last line of a working, which can stand for the whole of it."""
    return _group_total(account) if account.tiebreak.orders_groups else _total_line(account)


def glossary_term(tiebreak: TieBreak) -> str:
    """What the glossary has a tie-break under. Buchholz with a cut has an entry of its own."""
    cut = tiebreak.modifiers.cut
    if tiebreak.name == BH.name and cut.low:
        return Keyword.MEDIAN if cut.high else Keyword.CUT
    return tiebreak.name if tiebreak.is_identified else Keyword.COLUMNS


# A value: its terms and its total


def _value_working(account: Account, reasons: Sequence[Message], sums: Sequence[Message]) -> list[Block]:
    blocks: list[Block] = []
    if account.terms:
        blocks.append(_boards_table(account) if account.layout is TermKind.BOARDS else _rounds_table(account))
    return [
        *blocks,
        Items([*reasons, *cut_reasons(account)]),
        Paragraph(_total_line(account), Tone.TOTAL),
        Items(sums, Tone.NOTE),
    ]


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
        bar = max(0, int(100 * term.value / largest)) if has_bars else None
        rows.append(Row(line, _tags(term), bar=bar))
    return Table(columns, rows)


def _boards_table(account: Account) -> Table:
    columns = [column("column.board", Holds.NAME), column("column.points"), column(account.heading)]
    return Table(columns, [Row(cells(term.board, term.basis, term.value)) for term in account.terms])


def _counted(account: Account, term: Term) -> Text:
    """What a round adds: a number, or the product that gives it."""
    if account.layout is TermKind.PRODUCTS:
        return Message("term.product", score=term.basis, weight=points_text(term.weight), value=term.value)
    return term.value


def _tags(term: Term) -> list[Tag]:
    applies = {
        Tag.DUMMY: term.dummy is not None,
        Tag.ADJUSTED: not term.dummy and term.basis != term.official,
        Tag.OPEN: term.played is not None and term.played.result.outcome == Outcome.UNFINISHED,
        Tag.CUT: term.cut,
    }
    return [tag for tag, present in applies.items() if present]


def _total_line(account: Account) -> Message:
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


def _simpler_sums(account: Account) -> Iterator[Message]:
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


# The reasons for its terms


def term_reasons(account: Account) -> Iterator[Message]:
    """The reasons for adjusted scores and unplayed rounds, which several tie-breaks may have in common."""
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
    """Why each term that is cut was the one to go."""

    def order_of_cutting(term: Term) -> tuple[object, ...]:
        return term.cut_reason is not CutReason.VOLUNTARY, term.basis or 0, term.value

    for term in sorted(account.terms, key=order_of_cutting):
        if term.cut_reason:
            cite = account.rules.cite(_cut_provision(account, term.cut_reason))
            yield Message(_CUT_REASONS[term.cut_reason], where=_where(term), value=term.value, cite=cite)


def _adjusted(account: Account, term: Term, adjustment: AdjustedOpponent) -> Message:
    """Why an opponent counts with another score than the table's."""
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
    """What an unplayed round of their own counts as, and why."""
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


def _where(term: Term) -> Message:
    """The round of a term, or "one game" where the source has no rounds."""
    return Message("term.round", round=term.round) if term.round else Message("term.game")


# The order of a group


def _group_working(account: Account) -> list[Block]:
    if not account.reached:
        return [Paragraph(Message("step.not_reached"))]
    blocks: list[Block] = []
    for position, table in enumerate(account.tables):
        if position < _MOST_STEPS or table is account.tables[-1]:
            blocks += _step(account, table, is_first=position == 0)
    return [*blocks, Paragraph(_group_total(account), Tone.TOTAL)]


def _group_total(account: Account) -> Message:
    if account.split and account.value:
        return Message("total.group", place=ordinal(int(account.value)), size=len(account.split.members))
    return Message("total.group_level")


def _step(account: Account, table: MiniTable, *, is_first: bool) -> Iterator[Block]:
    """One step of a group tie-break: who is compared, their table, and what follows from it."""
    mutual_games = Message(
        ("step.first" if is_first else "step.again") + _ON_SCORE[table.score],
        size=len(table.lines),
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
    """The table of one step. A long one is cut short, but keeps the participant's own row."""
    first = table.lines[0]
    has_grid = first.against is not None and len(table.lines) <= _WIDEST_GRID
    grid = [line.participant.number for line in table.lines] if has_grid else []
    columns = [
        column("column.number"),
        column("column.team" if account.for_teams else "column.name", Holds.NAME),
    ]
    holds = Holds.NUMBER if len(grid) <= _WIDEST_ON_A_PHONE else Holds.EXTRA
    columns += [*(TableColumn(number, holds) for number in grid), column("column.total")]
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
    """One cell of the grid of mutual games."""
    if other == line.participant.number:
        return "×"
    results = (line.against or {}).get(other)
    return list(map(points_text, results)) if results else "·"
