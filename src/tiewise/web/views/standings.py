"""The pages that show the table: the standings, the categories, and the crosstable to print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from tiewise.analysis.audit.verdict import Verdict
from tiewise.analysis.standings import Move, Standings
from tiewise.model.errors import TiewiseError
from tiewise.model.event_kinds import SCORE_CODES, EventKind
from tiewise.model.notices import NoticeKind, cautions_among, infos_among, without
from tiewise.model.regulations import Ending
from tiewise.render.audit.verdict import banner_line
from tiewise.render.standings.crosstable import Printout, printout_document
from tiewise.render.standings.document import category_table, standings_layout
from tiewise.render.standings.heading import settings_lines
from tiewise.rules.applicability import for_event
from tiewise.rules.codes import parse_codes, spell
from tiewise.rules.points import POINTS
from tiewise.rules.registry import is_foreign
from tiewise.rules.tiebreak import TieBreak
from tiewise.web.event_cache import published_audit, reading_of, standings_of, without_own_settings
from tiewise.web.views.search import search_players
from tiewise.web.visit import Reply, Visit, redirect
from tiewise.wording import Message

# Lists that regulations often have, beside the default.
_PRESETS = {
    EventKind.SWISS: ("DE BH/C1 BH SB", "BH SB DE WIN", "BH/C1 BH PS WIN"),
    EventKind.ROUND_ROBIN: ("SB DE WIN", "DE BPG WIN SB"),
    EventKind.TEAM_SWISS: ("MPvGP EDE BH:MP", "EDE MPvGP EMMSB"),
    EventKind.TEAM_ROUND_ROBIN: ("EDE MPvGP EMMSB",),
}


class _ListButton(NamedTuple):
    """A button beside an entry of the list, and the list that it leads to."""

    sign: str
    caption: str
    codes: str


def standings_page(visit: Visit, error: TiewiseError | None = None) -> Reply:
    """The standings, under the audit's verdict and the controls that change the list.

    `find` in the address leads on to a participant's page. `error` is that of a refresh which has failed.
    """
    standings = standings_of(visit)
    found = search_players(standings, visit.get("find")) if visit.get("find") else None
    if found and found.number:
        return redirect(visit.player(found.number))
    # The published table is of other games than an earlier round or entered results.
    audit = published_audit(visit) if not (visit.get("round") or visit.has_results) else None
    moves, fetched = _moves(visit, standings), visit.upload.fetched if visit.upload else None
    # The file's other tournaments have buttons, and the moves have marks.
    notices = without(standings.notices, NoticeKind.TABLES, NoticeKind.MOVES)
    topics = [topic for notice in notices for topic in notice.topics if topic == "companions"]
    return visit.page(
        "standings.html",
        502 if error else 200,
        standings=standings,
        layout=standings_layout(standings, moves=moves or standings.moves),
        error=error,
        found=found,
        settings=settings_lines(standings),
        notices=infos_among(notices),
        cautions=cautions_among(notices),
        topics=topics,
        awaits_an_ending=_awaits_an_ending(standings),
        verdict=audit.verdict
        if audit and (audit.verdict is not Verdict.NOTHING_TO_CHECK or not standings.recomputed)
        else None,
        verdict_line=audit and banner_line(audit),
        published=without_own_settings(visit),
        reading=reading_of(visit),
        moves=moves,
        # A ranking keeps its published order, whatever the list.
        reorderings=list(_list_buttons(standings)) if standings.recomputed else [],
        presets=list(_presets(standings)) if standings.recomputed else [],
        fetched=fetched and f"{datetime.fromtimestamp(fetched, UTC):%Y-%m-%d %H:%M} UTC",
    )


def categories_page(visit: Visit) -> Reply:
    """The table of every category of the regulations."""
    visit = visit.without("category")
    standings = standings_of(visit)
    return visit.page(
        "categories.html",
        standings=standings,
        notices=standings.categories.unclassed_notices(standings.categories.by_name),
        tables={name: category_table(standings, name) for name in standings.categories.by_name},
    )


def crosstable_page(visit: Visit) -> Reply:
    """The final table with each round's games, to be printed and signed. It is of the whole event."""
    visit = visit.without("category")
    standings, birth_years = standings_of(visit), shows_birth_years(visit)
    return visit.page(
        "crosstable.html",
        standings=standings,
        document=printout_document(Printout(standings, standings.recomputed, birth_years)),
        birth_years=birth_years,
        has_birth_years=visit.is_owner and any(each.born for each in standings.tournament.participants),
    )


def shows_birth_years(visit: Visit) -> bool:
    """Years of birth are shown only to the uploader, and only when asked for."""
    return visit.is_owner and bool(visit.get("birth_years"))


def _awaits_an_ending(standings: Standings) -> bool:
    """Whether a finished event has a tie that a play-off or lots have still to end."""
    shared = (group[0] for group in standings.places.groups if len(group) > 1)
    return not standings.provisional and any(
        standings.ranked.ending_of(number) is not Ending.SHARED for number in shared
    )


def _presets(standings: Standings) -> Iterator[tuple[str, Message]]:
    """Usual lists that the event's rule set can compute, each as codes and as a button's caption."""
    rule_set, kind = standings.settings.rules.value.rule_set, standings.settings.event.kind
    for codes in (rule_set.default_lists[kind], *_PRESETS[kind]):
        tiebreaks = parse_codes(codes)
        if not any(is_foreign(tiebreak.name, rule_set) for tiebreak in tiebreaks):
            named = [for_event(standings.settings.event, tiebreak) for tiebreak in tiebreaks]
            yield _as_codes(standings, [POINTS, *tiebreaks]), Message("page.preset", tiebreaks=named)


def _moves(visit: Visit, standings: Standings) -> list[Move]:
    """The places that the visitor's own settings change.

    They are taken against the same round and category without the other settings, if that can be ranked.
    """
    with suppress(TiewiseError):
        usual = visit.without("tiebreaks", "rules", "system", "unrated", "rating", "regulations")
        return standings.moves_from(standings_of(usual))
    return []


def _as_codes(standings: Standings, order: Sequence[TieBreak]) -> str:
    """Write a list as codes. A team list names its score, lest its first tie-break be taken for that."""
    primary = standings.settings.event.primary
    score = SCORE_CODES[primary] if primary else POINTS.code
    codes = [score if tiebreak == POINTS else spell(tiebreak) for tiebreak in order]
    return " ".join(codes[1:] if codes[0] == POINTS.code and codes[1:] else codes)


def _list_buttons(standings: Standings) -> Iterator[tuple[TieBreak, list[_ListButton]]]:
    """Each entry of the list, with the buttons that move it up, move it down and remove it."""
    order = [tiebreak for tiebreak in standings.ranked.order if tiebreak.is_identified]
    movable = [at for at, tiebreak in enumerate(order) if tiebreak != POINTS]

    def swapped(one: int, other: int) -> str:
        changed = list(order)
        changed[one], changed[other] = order[other], order[one]
        return _as_codes(standings, changed)

    for turn, at in enumerate(movable):
        buttons = []
        if turn > 0:
            buttons.append(_ListButton("↑", "page.move_up", swapped(at, movable[turn - 1])))
        if turn + 1 < len(movable):
            buttons.append(_ListButton("↓", "page.move_down", swapped(at, movable[turn + 1])))
        buttons.append(_ListButton("×", "page.remove", _as_codes(standings, order[:at] + order[at + 1 :])))
        yield order[at], buttons
