"""The prize list: to read, to sign, and as data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tiewise.analysis.prizes.prize_list import Award, PrizeList, Undecided
from tiewise.model.awards import Sharing
from tiewise.model.notices import Severity, first_of
from tiewise.render.media.blocks import (
    Block,
    Cell,
    Column,
    Holds,
    Items,
    Money,
    Paragraph,
    Row,
    Section,
    Table,
    Tone,
    cells,
    column,
)
from tiewise.render.prizes.reasons import Reasons, list_name
from tiewise.render.standings.document import name_title, place_text, points_title
from tiewise.render.standings.heading import (
    list_line,
    masthead,
    rules_lines,
    settings_lines,
    signatures,
    state_of,
    titled,
)
from tiewise.wording import Message

_SHARING = {
    Sharing.NONE: "sharing.none",
    Sharing.EQUAL: "sharing.equal",
    Sharing.HORT: "sharing.hort",
    Sharing.US_CHESS: "sharing.uschess",
}


def prizes_document(prizes: PrizeList) -> list[Block]:
    standings = prizes.standings
    title = titled(standings, _subject(prizes))
    basis: list[Block] = [
        Items([*rule_lines(prizes), *settings_lines(standings)]),
        Items([notice for notice in prizes.notices if notice.severity is Severity.INFO], Tone.NOTE),
        Paragraph(Message("explain.disclaimer"), Tone.NOTE),
    ]
    return [Paragraph(title, Tone.LEAD), *prizes_body(prizes), Section(Message("explain.basis"), basis)]


def prizes_body(prizes: PrizeList) -> list[Block]:
    reasons = Reasons(prizes)
    blocks: list[Block] = [Paragraph(notice, Tone.CAUTION) for notice in _cautions(prizes)]
    if prizes.undecided:
        blocks.append(Section(Message("prizes.undecided"), [Items(undecided_lines(reasons))]))
    for category, awards in reasons.by_list.items():
        why = [
            Message("prize.line", name=reasons.people[award.number], reasons=reasons.of(award))
            for award in awards
        ]
        blocks.append(Section(list_name(category), [_table(reasons, awards), Items(why, Tone.NOTE)]))
    return [*blocks, Paragraph(_totals(reasons), Tone.TOTAL), *map(Paragraph, unawarded_lines(reasons))]


def prizes_printout(prizes: PrizeList) -> list[Block]:
    reasons, standings = Reasons(prizes), prizes.standings
    currency = prizes.rules.currency
    columns = [
        column("column.prize_list", Holds.TEXT),
        column("column.prize_place"),
        Column(name_title(standings), Holds.NAME),
        Column(points_title(standings)),
        Column(Message("column.amount_in", currency=currency) if currency else Message("column.amount")),
        column("column.item", Holds.DETAIL),
        column("column.why", Holds.TEXT),
    ]
    rows = [
        Row(
            cells(
                list_name(award.category),
                place_text(award.place, award.last_place),
                award.name,
                standings.row(award.number).points,
                Money(award.amount, "") if award.amount else "",
                award.item,
                reasons.of(award),
            )
        )
        for award in prizes.prizes
    ]
    notes = [
        *undecided_lines(reasons),
        *unawarded_lines(reasons),
        *_cautions(prizes),
        *rule_lines(prizes),
        list_line(standings),
        *rules_lines(standings),
    ]
    return [
        *masthead(standings, _subject(prizes)),
        Table(columns, rows),
        Paragraph(_totals(reasons), Tone.TOTAL),
        *(Paragraph(note, Tone.NOTE) for note in notes),
        *signatures(standings),
    ]


def rule_lines(prizes: PrizeList) -> list[Message]:
    """The readings of the regulations that were used."""
    rules, (main, *apart) = prizes.rules, prizes.contests
    lines = [Message(_SHARING[rules.sharing])]
    if len(main) > 1 and rules.sharing is not Sharing.US_CHESS:
        lines.append(Message("sharing.one_each"))
    for (ladder,) in apart:
        lines.append(
            Message("sharing.together", category=ladder.category, sharing=Message(_SHARING[ladder.sharing]))
        )
    if rules.smallest_share:
        lines.append(Message("sharing.smallest", amount=Money(rules.smallest_share, rules.currency)))
    return lines


def _subject(prizes: PrizeList) -> Message:
    return Message("prizes.title", state=state_of(prizes.standings))


def _cautions(prizes: PrizeList) -> list[Message]:
    return [notice for notice in prizes.notices if notice.severity is Severity.CAUTION]


def _table(reasons: Reasons, awards: Sequence[Award]) -> Table:
    standings = reasons.standings
    columns = [
        column("column.prize_place"),
        Column(name_title(standings), Holds.NAME),
        Column(points_title(standings)),
        column("column.prize", Holds.TEXT),
    ]
    rows = []
    for award in awards:
        name = Cell(reasons.people[award.number], player=award.number)
        points = standings.row(award.number).points
        rows.append(
            Row(
                cells(
                    place_text(award.place, award.last_place),
                    name,
                    points,
                    reasons.prize(award.amount, award.item),
                )
            )
        )
    return Table(columns, rows)


def undecided_lines(reasons: Reasons) -> list[Message]:
    standings, undecided = reasons.standings, reasons.prizes.undecided
    lines = []
    for number in dict.fromkeys(number for each in undecided for number in each.ties):
        span = standings.places.spans[number]
        tied = [reasons.people[other] for other, own in standings.places.spans.items() if own == span]
        lines.append(
            Message(
                "prizes.tie",
                places=span.label,
                names=first_of(tied),
                ending=standings.ranked.ending_in_words(number),
            )
        )
    return [*lines, *(options_line(reasons, each) for each in undecided)]


def options_line(reasons: Reasons, undecided: Undecided) -> Message:
    options = list(map(reasons.option, undecided.options))
    return Message("prizes.may_win", name=reasons.people[undecided.number], options=options)


def unawarded_lines(reasons: Reasons) -> Iterator[Message]:
    if rungs := reasons.prizes.unawarded:
        yield Message("prizes.unawarded", prizes=first_of(list(map(reasons.rung, rungs))))


def _totals(reasons: Reasons) -> list[Message]:
    prizes = reasons.prizes
    if not prizes.fund:
        return []
    totals = [Message("prizes.total", total=reasons.money(prizes.total), fund=reasons.money(prizes.fund))]
    if prizes.withheld:
        totals.append(Message("prizes.withheld", amount=reasons.money(prizes.withheld)))
    return totals
