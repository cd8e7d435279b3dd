"""A visitor's copy of an event. They come to own it, so it holds only what they could see."""

from __future__ import annotations

from typing import NamedTuple

from tiewise.analysis.standings.categories import Register
from tiewise.model.errors import TiewiseError
from tiewise.model.tournament import Tournament
from tiewise.readers.regulations import parse_regulations
from tiewise.web.addresses import packed
from tiewise.web.event_cache import check_age_limits, reading_of, regulations_text, tournament_of
from tiewise.web.snapshot.privacy import (
    as_visitors_see,
    headings_in,
    unclassed_by_age,
    with_age_groups_listed,
)
from tiewise.web.snapshot.writing import copy_page
from tiewise.web.visit import Visit


class Copy(NamedTuple):
    """What is stored in place of the uploader's files and regulations."""

    page: bytes
    # As TOML, by the number of the table.
    regulations: dict[int, str]


def copy_of(visit: Visit) -> Copy:
    """Copy every table of the event as this visitor sees it. One that cannot be read keeps only its name."""
    tables: list[tuple[str, Tournament | None]] = []
    texts = {}
    for number, name in enumerate(reading_of(visit).tables or [""], 1):
        query = (*visit.without("table", "regulations").query, ("table", str(number)))
        at_table = visit._replace(query=query)
        try:
            tournament = tournament_of(at_table)
        except TiewiseError:
            tables.append((name, None))
            continue
        text, register = regulations_text(at_table), Register(tournament, None)
        regulations = parse_regulations(text)
        public = as_visitors_see(tournament, regulations, headings_in(tournament))
        tables.append((name, public.with_notices(*unclassed_by_age(regulations, register))))
        if text:
            texts[number] = with_age_groups_listed(text, register)
    return Copy(copy_page(tables), texts)


def own_regulations_for_a_copy(visit: Visit) -> str:
    """The visitor's own regulations as the copy's address has them; empty if they have none."""
    if not visit.get("regulations"):
        return ""
    text = regulations_text(visit)
    check_age_limits(visit, parse_regulations(text))
    return packed(with_age_groups_listed(text, Register(tournament_of(visit), None)))


def refreshed_copy(visit: Visit, fetched: Tournament, copied: Tournament) -> bytes:
    """The page of a copy whose event has been fetched again. It gains no column that could be private."""
    regulations = parse_regulations(regulations_text(visit.without("regulations")))
    return copy_page([(fetched.name, as_visitors_see(fetched, regulations, headings_in(copied)))])
