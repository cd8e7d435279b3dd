"""The table, and the statement of what it was computed with."""

from __future__ import annotations

from tiewise.analysis.settings.setting import Setting
from tiewise.analysis.standings import Standings
from tiewise.model.notices import NoticeKind, without
from tiewise.model.results import Scoring, exact
from tiewise.render.document import Block, Items, Paragraph, Section, Tone
from tiewise.render.reading import reading_lines
from tiewise.render.table import moves_table, standings_layout
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import SCORE_NAMES
from tiewise.wording import Message

_SAID_FIRST = (NoticeKind.WITHDRAWAL, NoticeKind.RULING, NoticeKind.UNCLASSED)
_SYSTEM_NAMES = {"swiss": "system.swiss", "round-robin": "system.round-robin"}


def standings_document(standings: Standings) -> list[Block]:
    layout = standings_layout(standings)
    return [
        Paragraph(heading(standings), Tone.LEAD),
        *(Paragraph(notice) for notice in standings.notices if notice.kind in _SAID_FIRST),
        Items(settings_lines(standings)),
        layout.as_table(),
        Paragraph(layout.key, Tone.NOTE),
        *moves_blocks(standings),
        Items(without(standings.notices, *_SAID_FIRST, NoticeKind.MOVES), Tone.NOTE),
    ]


def moves_blocks(standings: Standings) -> list[Block]:
    if not standings.corrected:
        return []
    if not standings.moves:
        return [Paragraph(Message("ruling.no_moves"))]
    table = moves_table(standings, standings.moves, Message("column.before"), Message("column.after"))
    return [Section(Message("ruling.who_moves"), [table])]


def event_name(standings: Standings) -> str:
    stated = standings.settings.regulations.event
    return (stated and stated.name) or standings.tournament.name


def titled(standings: Standings, subject: Message) -> Message:
    name = event_name(standings)
    return Message("standings.named", name=name, state=subject) if name else subject


def heading(standings: Standings) -> Message:
    return titled(standings, state_of(standings))


def state_of(standings: Standings) -> Message:
    state = _progress(standings)
    if standings.category:
        state = Message("standings.of_category", state=state, category=standings.category)
    return Message("standings.corrected", state=state) if standings.corrected else state


def _progress(standings: Standings) -> Message:
    if not standings.tournament.paired_rounds:
        return Message("standings.not_started")
    if not standings.tournament.rounds_known:
        return Message("standings.provisional_games" if standings.provisional else "standings.final_games")
    return Message(
        "standings.provisional" if standings.provisional else "standings.final", round=standings.round
    )


def settings_lines(standings: Standings) -> list[Message]:
    return [list_line(standings), *rules_lines(standings), *reading_lines(standings.tournament)]


def list_line(standings: Standings) -> Message:
    named = [
        Message("settings.entry", tiebreak=each, code=each.short_code) for each in standings.columns.values()
    ]
    origin = standings.settings.order.reason
    return Message("settings.list", tiebreaks=named or Message("settings.no_list"), origin=origin)


def rules_line(rules: Setting[Rules]) -> Message:
    return Message("settings.rules", rules=rules.value, origin=rules.reason)


def rules_lines(standings: Standings) -> list[Message]:
    settings, tournament = standings.settings, standings.tournament
    system = Message(_SYSTEM_NAMES[settings.system.value])
    lines = [
        rules_line(settings.rules),
        Message("settings.system", system=system, origin=settings.system.reason),
    ]
    if teams := tournament.teams:
        lines.append(
            Message("settings.teams", primary=SCORE_NAMES[teams.primary], **_scale(teams.match_scoring))
        )
    if _scale(tournament.scoring) != _scale(Scoring()):
        lines.append(Message("settings.scoring", **_scale(tournament.scoring)))
    if settings.unrated:
        lines.append(
            Message("settings.unrated", rating=settings.unrated.value, origin=settings.unrated.reason)
        )
    return lines


def _scale(scoring: Scoring) -> dict[str, object]:
    return {"win": exact(scoring.win), "draw": exact(scoring.draw), "loss": exact(scoring.loss)}
