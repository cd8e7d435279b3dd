"""A participant's explanation."""

from __future__ import annotations

from collections.abc import Iterator

from tiewise.analysis.breakdown import Account
from tiewise.analysis.explain import Explanation, Versus
from tiewise.analysis.standings import Standings
from tiewise.model.notices import NoticeKind, without
from tiewise.model.results import Outcome
from tiewise.render.explanation.opening import answer, compares_numbers, decider, rivals_above, value_at
from tiewise.render.explanation.working import glossary_term, working
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Column,
    Funnel,
    Holds,
    Items,
    Paragraph,
    Part,
    Row,
    Section,
    SideBySide,
    Stage,
    Table,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.rounds import colour_text, mark_of, opponent_cell, result_text
from tiewise.render.standings.document import name_title, points_title, shown_value
from tiewise.render.standings.heading import heading, settings_lines
from tiewise.rules.definition import ValueRule
from tiewise.rules.groups import Group, members_of, places_within
from tiewise.rules.points import POINTS
from tiewise.rules.ranking import Split
from tiewise.wording import Message, ordinal

_NEIGHBOURS = 3


def explanation_document(explanation: Explanation) -> list[Block]:
    card = card_section(explanation)
    return [*explanation_body(explanation), card, context_section(explanation.standings)]


def explanation_body(explanation: Explanation, *, brief: bool = False) -> list[Block]:
    """`brief` names only the nearest of those level on points, for a report that holds everybody."""
    standings = explanation.standings
    blocks = answer(explanation)
    if standings.corrected:
        blocks.append(Paragraph(_correction(explanation), Tone.CAUTION))
    if standings.provisional:
        blocks.append(Paragraph(Message("explain.provisional"), Tone.NOTE))
    games = list(explanation.open_games)
    if explanation.against:
        blocks += side_by_side(explanation, explanation.against)
        games += explanation.against.open_games
    else:
        blocks += _own_sections(explanation, brief=brief)
    if games:
        listed = Items([standings.tournament.name_of(game) for game in dict.fromkeys(games)])
        blocks.append(
            Section(Message("explain.open_games"), [Paragraph(Message("explain.open_why")), listed])
        )
    return blocks


def _correction(explanation: Explanation) -> Message:
    move = next((move for move in explanation.standings.moves if move.number == explanation.number), None)
    return (
        Message("explain.corrected_move", place=move.before.places) if move else Message("explain.corrected")
    )


def context_section(standings: Standings) -> Section:
    blocks: list[Block] = [
        Paragraph(heading(standings)),
        Items(settings_lines(standings)),
        # The answer says what concerns a shared or disputed place, where it is the participant's own.
        Items(without(standings.notices, NoticeKind.SHARED, NoticeKind.DISPUTED), Tone.NOTE),
        Paragraph(Message("explain.disclaimer"), Tone.NOTE),
    ]
    return Section(Message("explain.basis"), blocks)


def _own_sections(explanation: Explanation, *, brief: bool) -> list[Section]:
    said: set[str] = set()
    sections = [_account_section(account, said) for account in explanation.tiebreaks]
    if explanation.versus:
        sections.insert(0, Section(Message("explain.split"), [funnel(explanation)]))
        sections.append(_rivals_section(explanation, brief=brief))
    return sections


def _account_section(account: Account, said: set[str]) -> Section:
    value = shown_value(account.tiebreak, account.value)
    return Section(
        account.tiebreak,
        working(account, said),
        value="" if value is None else value,
        status=_status(account),
        important=account.separates,
        term=glossary_term(account.tiebreak),
    )


def _status(account: Account) -> Message:
    rule = account.tiebreak.rule
    if account.split is None:
        return Message("status.not_reached")
    if account.split.skipped and isinstance(rule, ValueRule) and rule.proviso:
        return Message(rule.proviso.status, cite=account.article.clause)
    return Message("status.separated" if account.separates else "status.level")


def _rivals_section(explanation: Explanation, *, brief: bool) -> Section:
    standings = explanation.standings
    shown = explanation.versus
    if brief:
        above = rivals_above(explanation)
        shown = shown[max(0, above - _NEIGHBOURS) : above + _NEIGHBOURS]
    rows = []
    for rival in shown:
        name = Cell(standings.tournament.by_number[rival.number], player=rival.number)
        rows.append(Row(cells(standings.row(rival.number).places, name, _how_they_stand(explanation, rival))))
    columns = [
        column("column.place"),
        Column(name_title(standings), Holds.NAME),
        column("column.decided", Holds.TEXT),
    ]
    title = Message("explain.rivals" if len(shown) == len(explanation.versus) else "explain.nearest")
    return Section(title, [Table(columns, rows)], value=len(explanation.versus), important=False)


def _how_they_stand(explanation: Explanation, rival: Versus) -> Message:
    standings, split = explanation.standings, rival.split
    if split is None:
        return Message("versus.tied")
    own, theirs = standings.row(explanation.number), standings.row(rival.number)
    is_higher = theirs.place < own.place
    if not compares_numbers(standings, split):
        return Message(
            "versus.higher_by" if is_higher else "versus.lower_by", tiebreak=decider(standings, split)
        )
    return Message(
        "versus.higher" if is_higher else "versus.lower",
        tiebreak=decider(standings, split),
        theirs=value_at(standings, split, theirs),
        own=value_at(standings, split, own),
    )


def card_section(explanation: Explanation) -> Section:
    """The participant's own rounds, to check against their card."""
    card, has_matches = explanation.card, bool(explanation.standings.tournament.match_format)
    rounds = [(term, term.played) for term in card.terms if term.played]
    columns = [column("column.round"), column("column.opponent", Holds.NAME)]
    if has_matches:
        columns += [column("column.boards", Holds.EXTRA), column("column.match_score"), column("column.MP")]
        game_points = explanation.standings.ranked.field.on("GP")
        total = Message(
            "explain.matches_total",
            match=card.value,
            game=game_points.scale.in_points(game_points.cards[explanation.number].total),
        )
    else:
        columns += [column("column.colour"), column("column.result"), column("column.running")]
        total = Message("explain.games_total", points=Message("answer.points_own", points=card.value))
    rows = []
    for term, played in rounds:
        if has_matches:
            outcomes = [board.outcome for board in played.result.boards]
            boards = " ".join(
                "·" if outcome == Outcome.ZERO_BYE else mark_of(outcome) for outcome in outcomes
            )
            rows.append(
                Row(cells(term.round, opponent_cell(played), boards, result_text(played), term.value))
            )
        else:
            rows.append(
                Row(
                    cells(
                        term.round,
                        opponent_cell(played),
                        colour_text(played),
                        result_text(played),
                        played.score_so_far,
                    )
                )
            )
    title = Message("explain.matches" if has_matches else "explain.games")
    return Section(title, [Table(columns, rows), Paragraph(card.summary or total, Tone.TOTAL)])


def side_by_side(one: Explanation, other: Explanation) -> Iterator[Block]:
    standings = one.standings
    split = standings.places.separation(one.number, other.number)
    deciding = standings.ranked.key_of(split) if split else None
    yield _values_table(standings, one.number, other.number, deciding)
    for key, ours, theirs in zip(standings.columns, one.tiebreaks, other.tiebreaks, strict=True):
        blocks: list[Block]
        if ours.tiebreak.orders_groups and ours.split is theirs.split:
            blocks = working(ours)  # one table has them both
        else:
            both = [
                Section(each.participant, working(each), shown_value(each.tiebreak, each.value) or "")
                for each in (ours, theirs)
            ]
            blocks = [SideBySide(both)]
        decides = key == deciding
        yield Section(
            ours.tiebreak,
            blocks,
            status=Message("status.decides") if decides else "",
            important=decides,
            term=glossary_term(ours.tiebreak),
        )


def _values_table(standings: Standings, one: int, other: int, deciding: str | None) -> Table:
    both = [standings.row(one), standings.row(other)]
    best = min(row.place for row in both)
    equal = _equal_on(standings, one, other)
    rows = []
    for key, tiebreak in zip(standings.ranked.keys, standings.ranked.order, strict=True):
        status = "status.not_needed"
        if key == deciding:
            status = "status.decides"
        elif key in equal:
            status = "status.no_decision" if tiebreak.orders_groups else "status.equal"
        values = [
            Cell(
                shown_value(tiebreak, row.values.get(key, row.points)),
                decided=key == deciding and row.place == best,
            )
            for row in both
        ]
        rows.append(
            Row(cells(points_title(standings) if tiebreak == POINTS else tiebreak, *values, Message(status)))
        )
    names = [Column(standings.tournament.by_number[row.number], Holds.VALUE) for row in both]
    return Table([Column("", Holds.NAME), *names, Column("", Holds.TEXT)], rows)


def _equal_on(standings: Standings, one: int, other: int) -> set[str]:
    """The keys of the steps that were applied to both and left them together."""
    return {
        standings.ranked.key_of(split)
        for split in standings.places.splits_of[one]
        if any(one in part and other in part for part in split.parts)
    }


# On each side of the participant's own part; the rest are drawn as one.
_PARTS_DRAWN = 2


def funnel(explanation: Explanation) -> Funnel:
    return Funnel(
        [_stage(explanation, split) for split in explanation.standings.places.splits_of[explanation.number]]
    )


def _stage(explanation: Explanation, split: Split) -> Stage:
    standings = explanation.standings
    own = next(position for position, part in enumerate(split.parts) if explanation.number in part)
    if standings.ranked.tiebreak_of(split) == POINTS:
        return Stage(points_title(standings), [Part(explanation.points, len(split.parts[own]), own=True)])
    start, stop = max(0, own - _PARTS_DRAWN), own + _PARTS_DRAWN + 1
    parts = []
    if higher := members_of(split.parts[:start]):
        parts.append(Part(Message("funnel.higher"), len(higher)))
    for part in split.parts[start:stop]:
        parts.append(Part(_caption(standings, split, part), len(part), own=explanation.number in part))
    if lower := members_of(split.parts[stop:]):
        parts.append(Part(Message("funnel.lower"), len(lower)))
    return Stage(decider(standings, split), parts)


def _caption(standings: Standings, split: Split, part: Group) -> Text:
    if compares_numbers(standings, split):
        return value_at(standings, split, standings.row(part[0]))
    if split.separates:
        return ordinal(places_within(split.parts)[part[0]])
    return "="
