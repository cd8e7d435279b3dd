"""The prize list, the table of clubs or schools, and the players of each board."""

from __future__ import annotations

from typing import Any

from tiewise.analysis.boards import BoardMeasure, BoardTable, boards
from tiewise.analysis.combined.clubs import ClubTable, club_headings, clubs
from tiewise.analysis.prizes.prize_list import prizes
from tiewise.model.errors import TiewiseError
from tiewise.render.boards import boards_body, boards_printout
from tiewise.render.clubs import clubs_body, clubs_printout
from tiewise.render.prizes.document import prizes_body, prizes_printout, sharing_section
from tiewise.web.event_cache import standings_of
from tiewise.web.visit import Reply, Visit
from tiewise.wording import Message


def prizes_page(visit: Visit) -> Reply:
    """The prize list of the whole event, whichever category the visitor was looking at."""
    visit = visit.without("category")
    standings = standings_of(visit)
    if not standings.settings.regulations.has_prizes:
        return visit.page("prizes.html", standings=standings, document=[], topics=[])
    result = prizes(standings)
    topics = [topic for notice in result.notices for topic in notice.topics]
    return visit.page(
        "prizes.html",
        standings=standings,
        document=[*prizes_body(result), sharing_section(result)],
        to_sign=prizes_printout(result),
        topics=["ties", *topics] if result.withheld or result.undecided else topics,
    )


def clubs_page(visit: Visit) -> Reply:
    """The table of clubs, under the form that chooses it. A refusal is shown beside that form."""
    visit = visit.without("category")
    standings, table, error = standings_of(visit), None, None
    try:
        table = clubs_of(visit)
    except TiewiseError as refused:
        error = refused
    headings = club_headings(standings)
    if any(each.federation for each in standings.tournament.participants):
        headings = list(dict.fromkeys([*headings, Message("column.federation").text(visit.lang)]))
    if table and table.rules.by not in headings:
        headings.insert(0, table.rules.by or "")
    return visit.page(
        "clubs.html",
        standings=standings,
        error=error,
        headings=headings,
        **clubs_context(visit, table),
    )


def clubs_context(visit: Visit, table: ClubTable | None) -> dict[str, Any]:
    """What a page of clubs shows: the form's two fields, and the table unless it was refused."""
    if table is None:
        return {"by": visit.get("by"), "best": visit.get("best"), "document": [], "to_sign": []}
    return {
        "by": table.rules.by,
        "best": table.rules.best,
        "document": clubs_body(table),
        "to_sign": clubs_printout(table),
    }


def clubs_of(visit: Visit) -> ClubTable:
    """The whole event's table of clubs, by the column and the number of members that the address asks for."""
    return clubs(
        standings_of(visit.without("category")),
        by=visit.get("by") or None,
        best=visit.number("best", Message("field.clubs.best")),
    )


def boards_page(visit: Visit) -> Reply:
    """The players of each board, under the form that says how they are ranked."""
    visit = visit.without("category")
    table, error = None, None
    try:
        table = boards_of(visit)
    except TiewiseError as refused:
        error = refused
    return visit.page(
        "boards.html",
        standings=standings_of(visit),
        error=error,
        measures=[(each, Message(f"value.boards.{each}")) for each in BoardMeasure],
        document=boards_body(table) if table else [],
        to_sign=boards_printout(table) if table else [],
    )


def boards_of(visit: Visit) -> BoardTable:
    return boards(standings_of(visit), by=visit.get("by") or None, minimum=visit.get("minimum") or None)
