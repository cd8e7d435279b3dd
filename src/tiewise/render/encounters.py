"""The working of a tie-break that orders a group: mini-tables, step by step."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from tiewise.analysis.accounts import Account
from tiewise.model.results import FORFEITS
from tiewise.render.document import Block, Cell, Column, Paragraph, Row, Table, Text, cells
from tiewise.rules.encounter import mean_points, meetings
from tiewise.rules.groups import Step
from tiewise.wording import Message

_WIDEST_GRID = 8
_LONGEST_TABLE = 12
_MOST_STEPS = 8


def group_working(account: Account) -> list[Block]:
    if account.split is None:
        return [Paragraph(Message("step.not_reached"))]
    steps = [step for step in account.split.steps if account.number in step.scores]
    blocks: list[Block] = []
    for position, step in enumerate(steps):
        if position < _MOST_STEPS or position == len(steps) - 1:
            blocks += _step(account, step, again=position > 0)
    return [*blocks, Paragraph(group_total(account), "total")]


def group_total(account: Account) -> Message:
    size = sum(map(len, account.split.parts)) if account.split else 0
    return (
        Message("total.group", place=account.value, size=size)
        if account.value
        else Message("total.group_level")
    )


def _step(account: Account, step: Step, *, again: bool) -> Iterator[Block]:
    names = account.field.event.tournament.by_number
    if step.kind in ("BC", "TBR", "BBE"):
        scope = Message("step.mutual" if step.mutual else "step.whole_event")
        yield Paragraph(Message(f"step.{step.kind}", boards=step.boards, scope=scope))
    else:
        on = Message(f"step.on_{step.score}") if step.score else ""
        yield Paragraph(Message("step.again" if again else "step.first", size=len(step.members), on=on))
    yield _mini_table(account, step)
    if step.kind == "6.3" and step.best:
        *placed, rest = step.parts
        if placed:
            yield Paragraph(Message("step.leaders", names=[names[part[0]] for part in placed[:_WIDEST_GRID]]))
        else:
            leader = max(rest, key=step.scores.__getitem__)
            chaser = max((number for number in rest if number != leader), key=step.best.__getitem__)
            score, best = Fraction(step.scores[leader], step.unit), Fraction(step.best[chaser], step.unit)
            key = "step.no_leader" if any(step.scores.values()) else "step.no_games"
            yield Paragraph(Message(key, leader=names[leader], score=score, chaser=names[chaser], best=best))
    elif step.kind in ("6.2", "incomplete"):
        outcome = (
            "incomplete" if step.kind == "incomplete" else "all_met" if len(step.parts) > 1 else "all_level"
        )
        yield Paragraph(Message(f"step.{outcome}"))
    if step.kind in ("6.2", "6.3") and not again:
        yield from map(Paragraph, _remarks(account, step))


def _remarks(account: Account, step: Step) -> Iterator[Message]:
    field, members = account.field, frozenset(step.members)
    met = [meetings(field, number, members, account.tiebreak) for number in step.members]
    if any(len(games) > 1 for opponents in met for games in opponents.values()):
        yield Message("step.averaged")
    results = (result for number in members for result in field.cards[number].results)
    if any(result.opponent in members and result.outcome in FORFEITS for result in results):
        counted = account.tiebreak.forfeits or field.event.round_robin
        yield Message("step.forfeits_in" if counted else "step.forfeits_out")


def _mini_table(account: Account, step: Step) -> Table:
    field, names = account.field.on(step.score), account.field.event.tournament.by_number
    members = [
        number for part in step.parts for number in sorted(part, key=step.scores.__getitem__, reverse=True)
    ]
    with_grid = step.kind in ("6.2", "6.3", "incomplete") and len(members) <= _WIDEST_GRID
    columns = [
        Column(Message("column.number")),
        Column(Message("column.team" if field.score else "column.name"), "name"),
    ]
    columns += [Column(number) for number in members if with_grid]
    columns += [Column(Message("column.total")), *([Column(Message("column.at_best"))] if step.best else [])]
    rows = []
    for position, number in enumerate(members):
        if position < _LONGEST_TABLE or number == account.number:
            met = meetings(field, number, frozenset(members), account.tiebreak)
            grid: list[Text] = [
                "×"
                if other == number
                else Fraction(mean_points(field.cards[number].points, met[other]), step.unit)
                if other in met
                else "·"
                for other in members
                if with_grid
            ]
            totals = [Fraction(values[number], step.unit) for values in (step.scores, step.best) if values]
            rows.append(
                Row(
                    cells(number, Cell(names[number], player=number), *grid, *totals),
                    own=number == account.number,
                )
            )
    return Table(columns, rows)
