"""The page of everybody who can still reach a place, for the screen in the playing hall."""

from __future__ import annotations

from tiewise.analysis.whatif.ask import odds_named, target_in
from tiewise.analysis.whatif.contenders import contenders_from
from tiewise.model.errors import TiewiseError
from tiewise.render.media.html import Links
from tiewise.render.whatif.contenders import contenders_body
from tiewise.web.event_cache import position_of
from tiewise.web.visit import SEARCH_SECONDS, Reply, Visit


def contenders_page(visit: Visit) -> Reply:
    """The contenders for the address's `target`, each with a link to their own what-if."""
    position, errors, target = position_of(visit, to_the_end=True), {}, 1
    try:
        target = target_in(position.standings, visit.get("target") or None) or 1
    except TiewiseError as error:
        errors["target"] = error
    race = contenders_from(position, target, odds_named(visit.get("odds")), SEARCH_SECONDS)
    return visit.page(
        "contenders.html",
        standings=race.standings,
        document=contenders_body(race),
        errors=errors,
        links=Links(lambda number: visit.event(f"/whatif/{number}", target=target)),
        is_over=not (race.standings.open_games or race.later_rounds),
    )
