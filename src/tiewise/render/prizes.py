"""The prize list: to read, to sign, and as data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tiewise.analysis.prizes.answer import Award, PrizeList, Undecided
from tiewise.model.awards import Sharing
from tiewise.model.notices import Severity, first_of
from tiewise.render.data import Data, moves_data, notices_data, settings_data
from tiewise.render.document import (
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
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.masthead import masthead, signatures
from tiewise.render.prize_reasons import Reasons, list_name
from tiewise.render.standings import list_line, rules_lines, settings_lines, state_of, titled
from tiewise.render.table import name_title, place_text, points_title
from tiewise.wording import Message

CSV_KEYS = ("category", "place", "last_place", "number", "name", "amount", "item", "reason")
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
        blocks.append(Section(Message("prizes.undecided"), [Items(_undecided_lines(reasons))]))
    for category, awards in reasons.by_list.items():
        why = [
            Message("prize.line", name=reasons.people[award.number], reasons=reasons.of(award))
            for award in awards
        ]
        blocks.append(Section(list_name(category), [_table(reasons, awards), Items(why, Tone.NOTE)]))
    return [*blocks, Paragraph(_totals(reasons), Tone.TOTAL), *map(Paragraph, _unawarded(reasons))]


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
        *_undecided_lines(reasons),
        *_unawarded(reasons),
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


def prizes_data(prizes: PrizeList) -> Data:
    reasons, standings = Reasons(prizes), prizes.standings
    undecided = [
        {
            "number": each.number,
            "name": reasons.people[each.number].name,
            "least": min(option.amount for option in each.options),
            "most": max(option.amount for option in each.options),
            "message": _options(reasons, each),
        }
        for each in prizes.undecided
    ]
    return {
        **settings_data(standings),
        "tiebreaks": standings.tiebreaks,
        "sharing": prizes.rules.sharing,
        "currency": prizes.rules.currency or None,
        "prizes": [_award_data(reasons, award) for award in prizes.prizes],
        "total": prizes.total,
        "fund": prizes.fund,
        "withheld": prizes.withheld,
        "undecided": undecided,
        "unawarded": [
            {
                "category": rung.category,
                "place": rung.place,
                "amount": rung.prize.amount,
                "item": rung.prize.item or None,
            }
            for rung in prizes.unawarded
        ],
        "unclassed": {
            name: list(each.unclassed) for name, each in standings.memberships.items() if each.unclassed
        },
        "moves": moves_data(standings.moves),
        "notices": notices_data(prizes.notices),
    }


def prizes_csv_rows(prizes: PrizeList) -> list[Sequence[Text]]:
    reasons = Reasons(prizes)
    rows = (_award_data(reasons, award) for award in prizes.prizes)
    return [CSV_KEYS, *([row[key] for key in CSV_KEYS] for row in rows)]


def prizes_remarks(prizes: PrizeList) -> list[Message]:
    """What a CSV has no room for."""
    reasons = Reasons(prizes)
    return [*_undecided_lines(reasons), *_unawarded(reasons), *rule_lines(prizes), *prizes.notices]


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


def _award_data(reasons: Reasons, award: Award) -> Data:
    return {
        "number": award.number,
        "name": award.name,
        "category": award.category,
        "place": award.place,
        "last_place": award.last_place,
        "overall_place": reasons.standings.spans[award.number].first,
        "amount": award.amount,
        "item": award.item or None,
        "reason": Message("verdict.line", parts=reasons.of(award)),
    }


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


def _undecided_lines(reasons: Reasons) -> list[Message]:
    standings, undecided = reasons.standings, reasons.prizes.undecided
    lines = []
    for number in dict.fromkeys(number for each in undecided for number in each.ties):
        span = standings.spans[number]
        tied = [reasons.people[other] for other, own in standings.spans.items() if own == span]
        lines.append(
            Message("prizes.tie", places=span.label, names=first_of(tied), ending=standings.ending(number))
        )
    return [*lines, *(_options(reasons, each) for each in undecided)]


def _options(reasons: Reasons, undecided: Undecided) -> Message:
    options = list(map(reasons.option, undecided.options))
    return Message("prizes.may_win", name=reasons.people[undecided.number], options=options)


def _unawarded(reasons: Reasons) -> Iterator[Message]:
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
