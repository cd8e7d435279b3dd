"""The table of clubs: to read, to sign, and as data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tiewise.analysis.clubs import Club, ClubTable, place_counted
from tiewise.model.awards import ClubScore
from tiewise.model.notices import NoticeKind, Severity, first_of, without
from tiewise.render.media.blocks import (
    Block,
    Column,
    Holds,
    Items,
    Paragraph,
    Row,
    Section,
    Table,
    Text,
    Tone,
    cells,
    column,
)
from tiewise.render.media.json import Data, notices_data
from tiewise.render.standings.data import moves_data, settings_data
from tiewise.render.standings.document import place_text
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

_QUOTAS = {"f": "clubs.quota_f", "m": "clubs.quota_m"}
_UNFILLED = {"f": "clubs.unfilled_f", "m": "clubs.unfilled_m"}
_RESERVES_NAMED = 6


def clubs_document(table: ClubTable) -> list[Block]:
    """The table to read: a title, the body, and what it was computed with."""
    title = titled(table.standings, _subject(table))
    basis: list[Block] = [
        Items(settings_lines(table.standings)),
        Items(
            [each for each in without(table.notices, NoticeKind.SHARED) if each.severity is Severity.INFO],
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
        list_line(standings),
        *rules_lines(standings),
    ]
    with_workings = Table([*plain.columns, column("clubs.who_counts", Holds.TEXT)], rows)
    return paper_to_sign(standings, _subject(table), [with_workings], notes)


def clubs_data(table: ClubTable) -> Data:
    rules = table.rules
    return {
        **settings_data(table.standings),
        "by": rules.by,
        "best": rules.best,
        "at_least": rules.at_least,
        "score": rules.score,
        "ties": rules.ties,
        "clubs": [
            {
                **club._asdict(),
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


def _subject(table: ClubTable) -> Message:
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
    later = [each.name for each in table.tie_measures]
    return [*lines, Message("clubs.ties" if later else "clubs.no_ties", measures=later)]


def _table(table: ClubTable) -> Table:
    """The clubs and their values. A measure has a column if it is the score, or has decided something."""
    used = [table.separation(*pair) for pair in pairwise(table.clubs)]
    score = "places" if table.rules.score is ClubScore.PLACES else "points"
    shown = [each for each in table.measures if each.key == score or each in used]
    columns = [column("column.place"), Column(table.rules.by, Holds.NAME)]
    columns += [Column(each.name, Holds.VALUE) for each in shown]
    rows = [
        Row(
            cells(
                place_text(club.place, club.last_place), club.name, *(club.values[each.key] for each in shown)
            )
        )
        for club in table.clubs
    ]
    return Table(columns, rows)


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
        reserves = [table.standings.tournament.by_number[number] for number in club.reserves]
        working.append(Message("clubs.reserves", names=first_of(reserves, _RESERVES_NAMED)))
    return working


def _sum(table: ClubTable, club: Club) -> Message:
    people = table.standings.tournament.by_number
    rows = [table.standings.row(number) for number in club.members]
    if table.rules.score is ClubScore.PLACES:
        terms = [
            Message("clubs.place_term", name=people[row.number], place=place_counted(row)) for row in rows
        ]
        return Message("clubs.sum", terms=terms, total=club.values["places"])
    terms = [
        Message("clubs.term", name=people[row.number], points=row.points, place=row.places) for row in rows
    ]
    return Message("clubs.sum", terms=terms, total=club.points)


def _decided_by(table: ClubTable, at: int) -> str | None:
    """The last measure that it takes to set a club apart from both neighbours."""
    club = table.clubs[at]
    if club.place != club.last_place:
        return None
    neighbours = [other for other in table.clubs[max(0, at - 1) : at + 2] if other is not club]
    deciding = [table.separation(club, other) for other in neighbours]
    return next((each.key for each in reversed(table.measures) if each in deciding), table.measures[0].key)
