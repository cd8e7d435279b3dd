"""A participant's explanation, two participants side by side, and a card from the calculator."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tiewise.analysis.accounts import Account, account_of
from tiewise.analysis.explain import Explanation
from tiewise.analysis.standings import Standings, places
from tiewise.model.results import Outcome
from tiewise.render.answer import answer, decider, value_at
from tiewise.render.document import (
    Block,
    Cell,
    Column,
    Funnel,
    Items,
    Paragraph,
    Part,
    Row,
    Section,
    Table,
    cells,
)
from tiewise.render.encounters import group_working
from tiewise.render.standings import game_name, heading, name_title, points_title, settings_lines, shown_value
from tiewise.render.working import MARKS, opponent_cell, result_text, working
from tiewise.rules.ranking import Split
from tiewise.rules.registry import definition
from tiewise.rules.tiebreak import POINTS
from tiewise.wording import Message

if TYPE_CHECKING:
    from tiewise.analysis.calc import Calculation

_NEIGHBOURS = 3
_PARTS_DRAWN = 2


def explanation_document(explanation: Explanation) -> list[Block]:
    return [*explanation_body(explanation), context_section(explanation.standings)]


def explanation_body(explanation: Explanation, *, brief: bool = False) -> list[Block]:
    """`brief` names only the nearest of those level on points, for a report that holds everybody."""
    standings = explanation.standings
    blocks = answer(explanation)
    if standings.provisional:
        blocks.append(Paragraph(Message("explain.provisional"), "note"))
    if explanation.against:
        blocks += _side_by_side(explanation, explanation.against)
    else:
        if explanation.versus:
            blocks.append(Section(Message("explain.split"), [_funnel(explanation)]))
        said: set[str] = set()
        blocks += [_account_section(account, said) for account in explanation.tiebreaks]
        if explanation.versus:
            blocks.append(_rivals_section(explanation, brief))
        if standings.field.score:
            blocks.append(_matches_section(standings, explanation.number))
    games = dict.fromkeys(
        [*explanation.open_games, *(explanation.against.open_games if explanation.against else ())]
    )
    if games:
        listed = Items([game_name(standings.tournament, game) for game in games])
        blocks.append(
            Section(Message("explain.open_games"), [Paragraph(Message("explain.open_why")), listed])
        )
    return blocks


def context_section(standings: Standings) -> Section:
    blocks: list[Block] = [
        Paragraph(heading(standings)),
        Items(settings_lines(standings)),
        Items([notice for notice in standings.notices if notice.key != "notice.shared"], "note"),
        Paragraph(Message("explain.disclaimer"), "note"),
    ]
    return Section(Message("explain.basis"), blocks)


def account_blocks(account: Account) -> list[Block]:
    return group_working(account) if definition(account.tiebreak).order else working(account)


def _account_section(account: Account, said: set[str]) -> Section:
    """A reason that an earlier tie-break has given is not given again."""
    blocks = account_blocks(account)
    for at, block in enumerate(blocks):
        if isinstance(block, Items) and not block.tone:
            blocks[at] = Items(
                [item for item in block.items if str(item) not in said or "cut" in getattr(item, "key", "")]
            )
            said.update(map(str, block.items))
    value = shown_value(account.tiebreak, account.value)
    separated = account.split is not None and len(account.split.parts) > 1
    return Section(
        account.tiebreak, blocks, "" if value is None else value, _status(account.split), separated
    )


def _status(split: Split | None) -> Message:
    if split is None:
        return Message("status.not_reached")
    if any(step.kind == "unequal" for step in split.steps):
        return Message("status.skipped")
    return Message("status.separated" if len(split.parts) > 1 else "status.level")


def _funnel(explanation: Explanation) -> Funnel:
    standings, stages = explanation.standings, []
    for split in standings.splits_of[explanation.number]:
        tiebreak = decider(standings, split)
        own = next(at for at, part in enumerate(split.parts) if explanation.number in part)
        if tiebreak == POINTS:
            stages.append((points_title(standings), [Part(explanation.points, len(split.parts[own]), True)]))
            continue
        first, last = max(0, own - _PARTS_DRAWN), own + _PARTS_DRAWN + 1
        parts, place = [], 1 + sum(map(len, split.parts[:first]))
        for at, part in enumerate(split.parts[first:last], first):
            value = value_at(standings, split, standings.row(part[0]))
            caption = (
                value
                if value != ""
                else Message("funnel.place", place=place)
                if len(split.parts) > 1
                else "="
            )
            parts.append(Part(caption, len(part), at == own))
            place += len(part)
        higher, lower = (sum(map(len, side)) for side in (split.parts[:first], split.parts[last:]))
        ends = [
            [Part(Message(key), size, False)] * bool(size)
            for key, size in (("funnel.higher", higher), ("funnel.lower", lower))
        ]
        stages.append((tiebreak, [*ends[0], *parts, *ends[1]]))  # type: ignore[arg-type]
    return Funnel(stages)


def _rivals_section(explanation: Explanation, brief: bool) -> Section:
    standings, own = explanation.standings, explanation.standings.row(explanation.number)
    versus = list(explanation.versus)
    if brief:
        position = sum(standings.row(rival.number).place < own.place for rival in versus)
        versus = versus[max(0, position - _NEIGHBOURS) : position + _NEIGHBOURS]
    rows = []
    for number, _, split in versus:
        row = standings.row(number)
        verdict = Message("versus.tied")
        if split:
            theirs, ours = value_at(standings, split, row), value_at(standings, split, own)
            key = ("versus.higher" if row.place < own.place else "versus.lower") + (
                "_by" if ours == "" else ""
            )
            verdict = Message(key, tiebreak=decider(standings, split), theirs=theirs, own=ours)
        rows.append(
            Row(cells(places(row), Cell(standings.tournament.by_number[number], player=number), verdict))
        )
    columns = [
        Column(Message("column.place")),
        Column(name_title(standings), "name"),
        Column(Message("column.decided"), "text"),
    ]
    title = Message("explain.rivals" if len(versus) == len(explanation.versus) else "explain.nearest")
    return Section(title, [Table(columns, rows)], len(explanation.versus), important=False)


def _side_by_side(one: Explanation, other: Explanation) -> Iterator[Block]:
    standings, split = one.standings, one.versus[0].split
    both = [standings.row(side.number) for side in (one, other)]
    names = [standings.tournament.by_number[row.number] for row in both]
    deciding = standings.key_of(split) if split else None
    rows, status = [], "status.equal"
    for key, tiebreak in zip(standings.keys, standings.settings.order, strict=True):
        if (
            split
            and isinstance(split.by, str)
            and not any(standings.key_of(s) == key for s in _before(standings, one.number, split))
        ):
            status = "status.not_reached"
        values = [shown_value(tiebreak, row.values.get(key, row.points)) for row in both]
        line = [
            Cell(value, key == deciding and row.place == min(r.place for r in both))
            for value, row in zip(values, both, strict=True)
        ]
        label = points_title(standings) if tiebreak == POINTS else tiebreak
        rows.append(Row(cells(label, *line, Message("status.decides" if key == deciding else status))))
        status = "status.not_reached" if key == deciding else status
    columns = [Column("", "name"), *(Column(name, "value") for name in names), Column("", "text")]
    yield Table(columns, rows)
    for position, key in enumerate(standings.columns):
        accounts = [side.tiebreaks[position] for side in (one, other)]
        shared = definition(accounts[0].tiebreak).order and accounts[0].split is accounts[1].split
        inner: list[Block] = [
            Section(name, account_blocks(account), shown_value(account.tiebreak, account.value) or "")
            for name, account in zip(names, accounts, strict=True)
        ]
        verdict = Message("status.decides") if key == deciding else ""
        yield Section(
            accounts[0].tiebreak,
            account_blocks(accounts[0]) if shared else inner,
            "",
            verdict,
            key == deciding,
        )


def _before(standings: Standings, number: int, split: Split) -> list[Split]:
    splits = standings.splits_of[number]
    return splits[: splits.index(split)]


def _matches_section(standings: Standings, number: int) -> Section:
    account = account_of(standings.field.on("MP"), POINTS, number)
    rows = []
    for term in account.terms:
        assert term.result is not None
        boards = " ".join(
            "·" if b.outcome == Outcome.ZERO_BYE else MARKS.get(b.outcome, b.outcome)
            for b in term.result.boards
        )
        rows.append(
            Row(
                cells(
                    term.round,
                    opponent_cell(account, term.result),
                    boards,
                    result_text(account, term.position),
                    term.value,
                )
            )
        )
    kinds = {"round": "number", "opponent": "name", "boards": "number", "result": "number", "MP": "number"}
    table = Table([Column(Message(f"column.{key}"), kind) for key, kind in kinds.items()], rows)
    return Section(Message("explain.matches"), [table], important=False)


def calculation_document(calculation: Calculation) -> list[Block]:
    basis = calculation.basis
    blocks: list[Block] = []
    if calculation.points is not None:
        blocks.append(
            Paragraph(Message("calc.points", points=calculation.points, rounds=calculation.rounds), "lead")
        )
    for account in calculation.tiebreaks:
        body = working(account, results_known=lambda index: index not in calculation.guessed)
        blocks.append(Section(account.tiebreak, body, account.value))
    rules = Message("settings.rules", rules=basis.field.rules, origin=basis.origins["rules"])
    return [*blocks, Items([rules, *calculation.notices], "note")]
