"""The prize list as a document: one to read, and one to sign."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from tiewise.analysis.prizes.prize_list import Award, PrizeList, Undecided
from tiewise.analysis.standings import Standings
from tiewise.model.awards import Preference, Sharing
from tiewise.model.notices import MOST_NAMED, cautions_among, first_of, infos_among
from tiewise.render.media.blocks import (
    Block,
    Cell,
    FilledColumn,
    Holds,
    Items,
    Money,
    Paragraph,
    Row,
    Section,
    Table,
    TableColumn,
    Tone,
    cells,
    column,
    table_of,
)
from tiewise.render.prizes.reasons import Compare, Reasons, list_name
from tiewise.render.standings.basis import DISCLAIMER
from tiewise.render.standings.document import name_title, place_text, points_title
from tiewise.render.standings.heading import (
    list_line,
    rules_lines,
    settings_lines,
    state_of,
    titled,
    top_blocks,
)
from tiewise.render.standings.paper import paper_to_sign
from tiewise.wording import Message

_SHARING = {
    Sharing.NONE: "sharing.none",
    Sharing.EQUAL: "sharing.equal",
    Sharing.HORT: "sharing.hort",
    Sharing.US_CHESS: "sharing.uschess",
}


def prizes_document(prizes: PrizeList) -> list[Block]:
    """The list to read: a title, the body, and what it was computed with. In short it is for the ceremony."""
    standings = prizes.standings
    title = titled(standings, _subject(prizes))
    basis: list[Block] = [
        Items([*sharing_lines(prizes), *settings_lines(standings)]),
        Items(infos_among(prizes.notices), Tone.NOTE),
        DISCLAIMER,
    ]
    return [
        Paragraph(title, Tone.LEAD),
        *top_blocks(standings),
        *prizes_body(prizes),
        Section(Message("explain.basis"), basis, important=False),
    ]


def prizes_body(prizes: PrizeList, compare: Compare | None = None) -> list[Block]:
    """The cautions, what is undecided, a section for each list, and the totals. Pages show this too."""
    reasons = Reasons(prizes, compare)
    blocks: list[Block] = [Paragraph(notice, Tone.CAUTION) for notice in cautions_among(prizes.notices)]
    if prizes.undecided:
        blocks.append(Section(Message("prizes.undecided"), [Items(undecided_lines(reasons))]))
    for category, awards in reasons.by_list.items():
        why = [
            Message("prize.line", name=reasons.people[award.number], reasons=reasons.of(award))
            for award in awards
        ]
        grounds = Section(Message("prizes.why"), [Items(why, Tone.NOTE)], important=False)
        blocks.append(Section(list_name(category), [_table_of_a_list(reasons, awards), grounds]))
    blocks += [Paragraph(_totals(reasons), Tone.TOTAL), *map(Paragraph, unawarded_lines(reasons))]
    categories = [each.category for schedules in prizes.schedule_sets for each in schedules if each.category]
    return [*blocks, _unclassed_section(prizes.standings, categories)]


def prizes_printout(prizes: PrizeList) -> list[Block]:
    """The list to sign: one table of all the awards, each with its reasons."""
    reasons, standings = Reasons(prizes), prizes.standings
    body: list[Block] = [table_to_sign(reasons), Paragraph(_totals(reasons), Tone.TOTAL)]
    notes = [
        *undecided_lines(reasons),
        *unawarded_lines(reasons),
        *cautions_among(prizes.notices),
        *sharing_lines(prizes),
        list_line(standings),
        *rules_lines(standings),
    ]
    return paper_to_sign(standings, _subject(prizes), body, notes)


def sharing_section(prizes: PrizeList) -> Section:
    """The basis of a prize list that stands on a page with other things: how the prizes are shared."""
    return Section(Message("explain.basis"), [Items(sharing_lines(prizes), Tone.NOTE)], important=False)


def sharing_lines(prizes: PrizeList) -> list[Message]:
    """The readings of the regulations that were used."""
    rules = prizes.rules
    main, *apart = prizes.schedule_sets
    lines = [Message(_SHARING[rules.sharing])]
    is_by_place = rules.prefer is Preference.HIGHER_PLACE
    if len(main) > 1 and rules.sharing is not Sharing.US_CHESS:
        lines.append(Message("sharing.one_each_by_place" if is_by_place else "sharing.one_each"))
    for (schedule,) in apart:
        sharing = Message(_SHARING[schedule.sharing])
        lines.append(Message("sharing.together", category=schedule.category, sharing=sharing))
    if rules.must_finish:
        lines.append(Message("sharing.must_finish"))
    if rules.smallest_share:
        lines.append(Message("sharing.smallest", amount=Money(rules.smallest_share, rules.currency)))
    return lines


def undecided_lines(reasons: Reasons) -> list[Message]:
    """A line for each tie that holds a prize up, and then one for each participant who waits."""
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
    """What one participant may yet win."""
    options = list(map(reasons.option, undecided.options))
    return Message("prizes.may_win", name=reasons.people[undecided.number], options=options)


def unawarded_lines(reasons: Reasons) -> Iterator[Message]:
    """The prizes that nobody wins, apart from each other where the source's silence may be the cause."""
    by_cause: dict[str, tuple[Message | None, list[Message]]] = {}
    for listed in reasons.prizes.unawarded:
        view = reasons.standings.categories.by_name.get(listed.category or "")
        lack = next(iter(view.unclassed.values()), None) if view else None
        by_cause.setdefault(repr(lack), (lack, []))[1].append(reasons.listed_prize(listed))
    for lack, named in by_cause.values():
        yield Message(
            "prizes.unawarded_for_lack" if lack else "prizes.unawarded", prizes=first_of(named), lack=lack
        )


def _unclassed_section(standings: Standings, names: Iterable[str]) -> Section:
    """Everybody who is left out of these categories, where the cautions could not name them all."""
    people, lines = standings.tournament.by_number, []
    for name in names:
        unclassed = standings.categories.by_name[name].unclassed
        if len(unclassed) > MOST_NAMED:
            left_out = [people[number] for number in standings.places.spans if number in unclassed]
            lines.append(Message("prizes.left_out", category=name, names=left_out))
    return Section(Message("prizes.unclassed"), [Items(lines)] if lines else [], important=False)


def _subject(prizes: PrizeList) -> Message:
    return Message("prizes.title", state=state_of(prizes.standings))


def _table_of_a_list(reasons: Reasons, awards: Sequence[Award]) -> Table:
    standings = reasons.standings
    columns = [
        column("column.prize_place"),
        TableColumn(name_title(standings), Holds.NAME),
        TableColumn(points_title(standings)),
        column("column.prize", Holds.TEXT),
    ]
    rows = []
    for award in awards:
        place = place_text(award.place, award.last_place)
        name = Cell(reasons.people[award.number], player=award.number)
        points = standings.row(award.number).points
        rows.append(Row(cells(place, name, points, reasons.prize(award.amount, award.item))))
    return Table(columns, rows)


def table_to_sign(reasons: Reasons) -> Table:
    standings, currency, awards = reasons.standings, reasons.prizes.rules.currency, reasons.prizes.prizes
    money = Message("column.amount_in", currency=currency) if currency else Message("column.amount")
    columns = [
        FilledColumn(column("column.prize_list", Holds.TEXT), [list_name(each.category) for each in awards]),
        FilledColumn(
            column("column.prize_place"), [place_text(each.place, each.last_place) for each in awards]
        ),
        FilledColumn(TableColumn(name_title(standings), Holds.NAME), [each.name for each in awards]),
        FilledColumn(
            TableColumn(points_title(standings)), [standings.row(each.number).points for each in awards]
        ),
        FilledColumn(TableColumn(money), [Money(each.amount, "") if each.amount else "" for each in awards]),
        FilledColumn(column("column.item", Holds.DETAIL), [each.item for each in awards]),
        FilledColumn(column("column.why", Holds.TEXT), list(map(reasons.of, awards))),
    ]
    # A list of money alone, or of items alone, leaves the other column's room to the reasons.
    return table_of([each for each in columns if not awards or any(cell != "" for cell in each.cells)])


def _totals(reasons: Reasons) -> list[Message]:
    prizes = reasons.prizes
    if not prizes.fund:
        return []
    totals = [Message("prizes.total", total=reasons.money(prizes.total), fund=reasons.money(prizes.fund))]
    if prizes.withheld:
        totals.append(Message("prizes.withheld", amount=reasons.money(prizes.withheld)))
    return totals
