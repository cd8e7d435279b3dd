"""The table of clubs: to read, to sign, and as data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tiewise.analysis.combined.clubs import Club, ClubTable, Member
from tiewise.analysis.combined.sections import short_names
from tiewise.model.awards import ClubScore, Prize, PrizeRules
from tiewise.model.notices import NoticeKind, Severity, first_of, infos_among, without
from tiewise.render.media.blocks import (
    Block,
    FilledColumn,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    Table,
    TableColumn,
    Text,
    Tone,
    cells,
    column,
    prize_in_words,
    table_of,
)
from tiewise.render.media.json import Data, notices_data
from tiewise.render.standings.data import moves_data, settings_data
from tiewise.render.standings.document import place_text
from tiewise.render.standings.heading import (
    heading,
    list_line,
    rules_lines,
    settings_lines,
    state_of,
    titled,
    top_blocks,
)
from tiewise.render.standings.paper import paper_to_sign
from tiewise.wording import Message

_QUOTAS = {"f": "clubs.quota_f", "m": "clubs.quota_m"}
_UNFILLED = {"f": "clubs.unfilled_f", "m": "clubs.unfilled_m"}
_RESERVES_NAMED = 6


def clubs_document(table: ClubTable) -> list[Block]:
    """The table to read: a title, the body, and what it was computed with."""
    title = titled(table.standings, _subject(table))
    if _is_of_several(table):
        title = (
            Message("standings.named", name=table.name, state=_subject(table))
            if table.name
            else _subject(table)
        )
    basis: list[Block] = [
        Items(
            list(map(heading, table.sections)) if _is_of_several(table) else settings_lines(table.standings)
        ),
        Items(
            infos_among(without(table.notices, NoticeKind.SHARED)),
            Tone.NOTE,
        ),
    ]
    return [
        Paragraph(title, Tone.LEAD),
        *top_blocks(table.standings),
        *clubs_body(table),
        Section(Message("explain.basis"), basis),
    ]


def clubs_body(table: ClubTable) -> list[Block]:
    """The cautions, the rules, the table, its ties, and who counts. Pages show this too."""
    sums = [Message("clubs.line", name=club.name, working=_working(table, club)) for club in table.clubs]
    return [
        *(Paragraph(notice, Tone.CAUTION) for notice in _cautions(table)),
        Paragraph(_rule_lines(table)),
        _table(table),
        Items(list(_ties(table))),
        Section(Message("clubs.who_counts"), [Items(sums)]),
    ]


def clubs_printout(table: ClubTable) -> list[Block]:
    """The table to sign, with each club's working in a last column."""
    plain, standings = _table(table), table.standings
    rows = [
        Row(cells(*row.cells, _working(table, club)))
        for row, club in zip(plain.rows, table.clubs, strict=True)
    ]
    notes = [
        *_rule_lines(table),
        *_ties(table),
        *_cautions(table),
        *([] if _is_of_several(table) else [list_line(standings), *rules_lines(standings)]),
    ]
    with_workings = Table([*plain.columns, column("clubs.who_counts", Holds.TEXT)], rows)
    return paper_to_sign(
        standings, _subject(table), [with_workings], notes, table.name if _is_of_several(table) else None
    )


def clubs_data(table: ClubTable) -> Data:
    rules = table.rules
    return {
        **settings_data(table.standings),
        **(
            {
                "tournament": table.name,
                "provisional": any(each.provisional for each in table.sections),
                "final": all(each.final for each in table.sections),
            }
            if _is_of_several(table)
            else {}
        ),
        "by": rules.by,
        "best": rules.best,
        "at_least": rules.at_least,
        "score": rules.score,
        "ties": rules.ties,
        "minimum": rules.minimum,
        "section_names": [each.tournament.table_name for each in table.sections],
        "clubs": [
            {
                **club._asdict(),
                "member_sections": [each.section + 1 for each in table.squads[club.name].counted],
                "reserve_sections": [each.section + 1 for each in table.squads[club.name].reserves],
                "amount": table.prizes.get(club.name, Prize()).amount,
                "item": table.prizes.get(club.name, Prize()).item or None,
                "decided_by": _decided_by(table, at),
                "reason": Message("verdict.line", parts=_working(table, club)),
            }
            for at, club in enumerate(table.clubs)
        ],
        "moves": moves_data(table.standings.moves),
        "notices": notices_data(table.notices),
    }


def clubs_csv_rows(table: ClubTable) -> Iterator[Sequence[Text]]:
    keys = [measure.key for measure in table.measures if measure.key != "points"]
    yield ["place", "last_place", "name", "points", *keys, "members"]
    for club in table.clubs:
        values = (club.values[key] for key in keys)
        yield [club.place, club.last_place, club.name, club.points, *values, club.members]


def clubs_remarks(table: ClubTable) -> list[Message]:
    """The lines that are said beside a CSV, which has no room for them."""
    return [*_rule_lines(table), *table.notices]


def _is_of_several(table: ClubTable) -> bool:
    return len(table.sections) > 1


def _subject(table: ClubTable) -> Message:
    if _is_of_several(table):
        return Message("clubs.over_sections", names=short_names(table.sections))
    return Message("clubs.title", state=state_of(table.standings))


def _cautions(table: ClubTable) -> list[Message]:
    return [
        each
        for each in table.notices
        if each.severity is Severity.CAUTION or each.kind is NoticeKind.PROVISIONAL
    ]


def _rule_lines(table: ClubTable) -> list[Message]:
    """How clubs are scored, the quota, and how ties are broken."""
    rules = table.rules
    by_places = rules.score is ClubScore.PLACES
    lines = [
        Message("clubs.by_places" if by_places else "clubs.by_points", heading=rules.by, best=rules.best)
    ]
    if quotas := [Message(_QUOTAS[sex], count=count) for sex, count in rules.at_least.items() if count]:
        lines.append(Message("clubs.quota", quotas=quotas))
    if rules.weights and _is_of_several(table) and not by_places:
        weighted = zip(short_names(table.sections), rules.weights, strict=True)
        lines.append(
            Message(
                "clubs.weights",
                weights=[Message("clubs.weight", name=name, weight=weight) for name, weight in weighted],
            )
        )
    later = [each.name for each in table.tie_measures]
    return [
        *lines,
        Message("clubs.ties" if later[1:] else "clubs.tie" if later else "clubs.no_ties", measures=later),
    ]


def _table(table: ClubTable) -> Table:
    """The clubs and their values. A measure has a column if it is the score, or has decided something."""
    used = [table.separation(*pair) for pair in pairwise(table.clubs)]
    score = "places" if table.rules.score is ClubScore.PLACES else "points"
    # Prizes take the room of the others, which the sentences under the table name.
    shown = [each for each in table.measures if each.key == score or (each in used and not table.prizes)]
    clubs = table.clubs
    columns = [
        FilledColumn(column("column.place"), [place_text(club.place, club.last_place) for club in clubs]),
        FilledColumn(TableColumn(table.rules.by, Holds.NAME), [club.name for club in clubs]),
        *(
            FilledColumn(TableColumn(each.name, Holds.VALUE), [club.values[each.key] for club in clubs])
            for each in shown
        ),
    ]
    if table.prizes:
        currency = (table.standings.settings.regulations.prizes or PrizeRules()).currency
        won = (table.prizes.get(club.name) for club in clubs)
        prizes = [prize_in_words(each.amount, each.item, currency) if each else "" for each in won]
        columns.append(FilledColumn(column("column.prize", Holds.TEXT), prizes))
    return table_of(columns)


def _ties(table: ClubTable) -> Iterator[Message]:
    """For each two neighbours with the same score: what parted them, or that nothing did."""
    for higher, lower in pairwise(table.clubs):
        measure, names = table.separation(higher, lower), {"higher": higher.name, "lower": lower.name}
        if measure is None:
            yield Message("clubs.level", **names)
        elif measure in table.tie_measures:
            key = "answer.by_lowest" if measure.lowest_first else "answer.by_value"
            yield Message(
                key,
                tiebreak=measure.name,
                own=higher.values[measure.key],
                theirs=lower.values[measure.key],
                **names,
            )


def _working(table: ClubTable, club: Club) -> list[Message]:
    """The sum that gives a club's score, its empty seats, and who does not count."""
    working = [_sum(table, club)] if club.members else []
    working += [Message(_UNFILLED[sex], count=count) for sex, count in club.unfilled.items()]
    if club.reserves:
        reserves = [each.participant for each in table.squads[club.name].reserves]
        working.append(Message("clubs.reserves", names=first_of(reserves, _RESERVES_NAMED)))
    return working


def _sum(table: ClubTable, club: Club) -> Message:
    names = short_names(table.sections) if _is_of_several(table) else []
    terms = [_term(table, each, names) for each in table.squads[club.name].counted]
    total = club.values["places"] if table.rules.score is ClubScore.PLACES else club.points
    return Message("clubs.sum", terms=terms, total=total)


def _term(table: ClubTable, member: Member, sections: Sequence[Text]) -> Message:
    """What one member adds. Over several sections it says in which, and with what weight."""
    name: Text = member.participant
    if sections:
        name = Message("clubs.in_section", name=name, section=sections[member.section])
    if table.rules.score is ClubScore.PLACES:
        return Message("clubs.place_term", name=name, place=member.place)
    points: Text = member.row.points
    if member.points != member.row.points:
        points = Message("clubs.weighted", points=points, weight=table.rules.weights[member.section])
    return Message("clubs.term", name=name, points=points, place=member.row.places)


def _decided_by(table: ClubTable, at: int) -> str | None:
    """The last measure that it takes to set a club apart from both neighbours."""
    club = table.clubs[at]
    if club.place != club.last_place:
        return None
    neighbours = [other for other in table.clubs[max(0, at - 1) : at + 2] if other is not club]
    deciding = [table.separation(club, other) for other in neighbours]
    return next((each.key for each in reversed(table.measures) if each in deciding), table.measures[0].key)
