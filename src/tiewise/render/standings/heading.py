"""TODO"""

from __future__ import annotations

from tiewise.analysis.settings.setting import Setting
from tiewise.analysis.standings import Standings
from tiewise.model.regulations import Masthead
from tiewise.model.results import Scoring, exact
from tiewise.render.media.blocks import Block, Paragraph, Text, Tone
from tiewise.render.standings.reading import reading_lines
from tiewise.rules.rule_set import Rules
from tiewise.rules.tiebreak import SCORE_NAMES
from tiewise.wording import Message

_SYSTEM_NAMES = {"swiss": "system.swiss", "round-robin": "system.round-robin"}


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
    if teams := tournament.match_format:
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


def masthead(standings: Standings, subject: Message | None = None) -> list[Block]:
    stated, tournament = _stated(standings), standings.tournament
    dates: Text = stated.dates
    if not dates and tournament.start_date:
        first, last = tournament.start_date.isoformat(), tournament.source.end_date
        is_a_span = last is not None and last > tournament.start_date
        dates = Message("masthead.span", first=first, last=last.isoformat()) if last and is_a_span else first
    lines: list[Text] = [subject or state_of(standings)]
    if dates:
        lines.append(Message("masthead.dates", dates=dates))
    if stated.venue:
        lines.append(Message("masthead.venue", venue=stated.venue))
    title = [Paragraph(event_name(standings), Tone.TITLE)] if event_name(standings) else []
    return [*title, *(Paragraph(line, Tone.SUBTITLE) for line in lines)]


def signatures(standings: Standings) -> list[Block]:
    stated = _stated(standings)
    return [
        Paragraph(Message("masthead.chief_arbiter", name=stated.chief_arbiter), Tone.SIGNATURE),
        Paragraph(Message("masthead.secretary", name=stated.secretary), Tone.SIGNATURE),
    ]


def _stated(standings: Standings) -> Masthead:
    return standings.settings.regulations.event or Masthead()
