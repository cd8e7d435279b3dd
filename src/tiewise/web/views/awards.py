"""What follows the places: categories, prizes, clubs and the table to print."""

from __future__ import annotations

from tiewise.analysis.clubs import ClubTable, clubs
from tiewise.analysis.prizes.prize_list import prizes
from tiewise.model.errors import TiewiseError
from tiewise.render.clubs import clubs_body
from tiewise.render.media.blocks import Items, Section, Tone
from tiewise.render.prizes.document import prizes_body, rule_lines
from tiewise.render.standings.crosstable import Printout, printout_document
from tiewise.render.standings.document import category_table
from tiewise.web.events import standings_of
from tiewise.web.visit import Reply, Visit
from tiewise.wording import Message


def categories_page(visit: Visit) -> Reply:
    visit = visit.without("category")
    standings = standings_of(visit)
    return visit.page(
        "categories.html",
        standings=standings,
        notices=standings.categories.unclassed_notices(standings.categories.by_name),
        tables={name: category_table(standings, name) for name in standings.categories.by_name},
    )


def prizes_page(visit: Visit) -> Reply:
    visit = visit.without("category")
    standings = standings_of(visit)
    if not standings.settings.regulations.has_prizes:
        return visit.page("prizes.html", standings=standings, document=[], topics=[])
    result = prizes(standings)
    document = [
        *prizes_body(result),
        Section(Message("explain.basis"), [Items(rule_lines(result), Tone.NOTE)]),
    ]
    topics = [topic for notice in result.notices for topic in notice.topics]
    return visit.page(
        "prizes.html",
        standings=standings,
        document=document,
        topics=["ties", *topics] if result.withheld or result.undecided else topics,
    )


def clubs_of(visit: Visit) -> ClubTable:
    return clubs(
        standings_of(visit),
        by=visit.get("by") or None,
        best=visit.number("best", Message("field.clubs.best")),
    )


def clubs_page(visit: Visit) -> Reply:
    standings, table, error = standings_of(visit), None, None
    try:
        table = clubs_of(visit)
    except TiewiseError as refused:
        error = refused
    headings = list(standings.categories.register.headings)
    if any(each.federation for each in standings.tournament.participants):
        headings = list(dict.fromkeys([*headings, Message("column.federation").text(visit.lang)]))
    return visit.page(
        "clubs.html",
        standings=standings,
        error=error,
        headings=headings,
        by=table.rules.by if table else visit.get("by"),
        best=table.rules.best if table else visit.get("best"),
        document=clubs_body(table) if table else [],
    )


def shows_birth_years(visit: Visit) -> bool:
    return visit.is_owner and bool(visit.get("birth_years"))


def crosstable_page(visit: Visit) -> Reply:
    standings, birth_years = standings_of(visit), shows_birth_years(visit)
    return visit.page(
        "crosstable.html",
        standings=standings,
        document=printout_document(Printout(standings, birth_years=birth_years)),
        birth_years=birth_years,
        has_birth_years=visit.is_owner and any(each.born for each in standings.tournament.participants),
    )
