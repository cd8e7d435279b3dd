"""The working of a tie-break that orders a group: mini-tables, step by step."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.accounts import Account, MiniTable, TableLine
from tiewise.render.document import (
    Block,
    Cell,
    Column,
    Holds,
    Paragraph,
    Row,
    Table,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.rounds import points_text
from tiewise.rules.citations import Provision
from tiewise.wording import Message, ordinal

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
