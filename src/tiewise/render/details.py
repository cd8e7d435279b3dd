"""What the source says of each participant, as the columns of a printed table."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tiewise.analysis.standings import Standings
from tiewise.model.participant import Participant
from tiewise.readers.text import year_in
from tiewise.readers.vocabulary.headings import Role, role_of
from tiewise.render.document import Column, Holds, Text, column
from tiewise.wording import Message

_SEXES = {"m": "sex.m", "f": "sex.f"}
# Columns that the source worked out from its own results, and that other results would make untrue.
_FROM_RESULTS = re.compile(
    r"rp|n|w|we|w-we|games|%|[+=-]|.*\+/-|.*(post|new|change|нов|изм|итог|prize|приз).*"
)


class Detail(NamedTuple):
    column: Column
    cells: Sequence[Text]


def details_of(standings: Standings, people: Sequence[Participant], *, birth_years: bool) -> list[Detail]:
    details = [
        Detail(column("column.title", Holds.EXTRA), [each.title for each in people]),
        Detail(column("column.rating"), [each.rating or "" for each in people]),
        Detail(column("column.federation", Holds.EXTRA), [each.federation for each in people]),
        Detail(
            column("column.sex", Holds.EXTRA),
            [Message(_SEXES[each.sex]) if each.sex else "" for each in people],
        ),
    ]
    if birth_years:
        details.append(Detail(column("column.born"), [each.born or "" for each in people]))
    for heading in _other_headings(standings):
        cells = [each.columns.get(heading, "") for each in people]
        if birth_years or not _could_be_birth_years(heading, cells):
            details.append(Detail(Column(heading, Holds.DETAIL), cells))
    return [detail for detail in details if any(detail.cells)]


def _other_headings(standings: Standings) -> list[str]:
    source = (standings.tournament.original or standings.tournament).source
    shown = {each.heading for each in source.ratings[:1]} | {each.header for each in source.published.columns}
    return [
        heading
        for heading in standings.register.headings
        if heading not in shown
        and role_of(heading) not in (Role.TITLE, Role.FEDERATION, Role.SEX)
        and (standings.is_of_published_games or not _FROM_RESULTS.fullmatch(heading.lower()))
    ]


def _could_be_birth_years(heading: str, cells: Sequence[str]) -> bool:
    """Under a heading that is not understood."""
    return role_of(heading) is None and all(str(year_in(cell)) == cell for cell in cells if cell)
